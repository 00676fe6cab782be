//! What fuzzing found, cut down.

use crate::support::*;

#[test]
fn a_structure_file_of_comments_alone() {
    refusal("A\n#a 1 824\n", &["starts with #"]);
}
