use riffle::views::{self, Parameter, Parameters, join_list, split_list};

fn resolve(name: &str, text: &str) -> riffle::Result<Parameters> {
    Parameters::resolve(views::find("exclusion")?, &[(name, text.into())])
}

#[test]
fn lists_survive_commas_and_quotes() {
    let items = ["Smith, upper", "the \"big\" one", "Å"].map(String::from);
    assert_eq!(split_list(&join_list(&items)), items);
}

#[test]
fn values_are_read_as_people_type_them() {
    let named = |name| Parameter::file(name, "");
    assert_eq!(resolve("fst", " 0,125 ").unwrap().number(&named("fst")), 0.125);
    let designs = resolve("designs", "8 X 5, 1x20 2×5H, 8x5,").unwrap();
    assert_eq!(designs.texts(&named("designs")), ["8x5", "1x20+2x5h"]);
}

#[test]
fn doubtful_values_are_refused_by_name() {
    for (name, text) in
        [("loci", "1,000"), ("loci", ""), ("fst", "inf"), ("designs", "0x5"), ("designs", "999x999")]
    {
        assert_eq!(resolve(name, text).unwrap_err().parameter.as_deref(), Some(name), "{text}");
    }
}
