//! The table reader that every lab shares.

use riffle::formats::{Column, Table};

use crate::support::*;

fn numbers(text: &str) -> riffle::Result<Vec<Option<f64>>> {
    let table = Table::read(text.as_bytes(), "")?;
    table.numbers(table.column("mass")?)
}

#[test]
fn decimal_marks_and_thousands() {
    let expected = [Some(1234.5), None, Some(-0.25)];
    for text in [
        "id,mass\na,1234.5\nb,\nc,-.25\n",
        "id;Mass\na;1234,5\nb;NA\nc;-0,25\n",
        "id;mass\na;1.234,5\nb;#N/A\nc;−0,25\n",
        "id,mass\na,\"1,234.5\"\nb,-\nc,-2.5e-1\n",
        "id\tmass\na\t1 234,5\nb\t\nc\t-0,25\n",
        "Masses, by hand\nid;mass\n\"Smith, J\";1234,5\nb;\nc;-0,25\n",
    ] {
        assert_eq!(numbers(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_doubtful_or_wrong_number_names_its_line() {
    mentioning(numbers("id,mass\na,7\nb,\"1,234\"\n").unwrap_err(), &["Line 3", "thousands"]);
    mentioning(numbers("id,mass\r\n\r\na,7\r\n\r\nb,heavy\r\n").unwrap_err(), &["Line 5", "\"heavy\""]);
    mentioning(numbers("id;mass\ra;7.5\rb;8,5\r").unwrap_err(), &["Line 3", "decimal mark"]);
    mentioning(numbers("id,size\na,7\n").unwrap_err(), &["\"id\" or \"size\""]);
}

#[test]
fn row_names_from_r_and_notes_over_lines() {
    let table = Table::parse("\"id\" \"mass\"\n\"1\" \"a b\" 3\n\"2\" \"c\" 4\n").unwrap();
    assert_eq!(table.names().collect::<Vec<_>>(), ["", "id", "mass"]);
    assert_eq!(table.columns[1].get(0), "a b");
    let table = Table::parse("id,note,mass\na,\"thin,\nand pale\",3\nb,,4\n").unwrap();
    assert_eq!((table.len(), table.line(1)), (2, 4));
}

#[test]
fn a_column_may_have_many_values() {
    let table =
        Table::parse(&(0..1000).fold("n,m\n".to_owned(), |text, row| format!("{text}{},x\n", row % 700)))
            .unwrap();
    assert_eq!(table.columns[0].values().len(), 700);
    assert!((0..1000).all(|row| table.columns[0].get(row) == (row % 700).to_string()));
}

#[test]
fn what_is_no_table_is_refused() {
    refusal("", &["empty"]);
    refusal("id,L1,L1\n", &["no rows"]);
    refusal(
        b"\x89PNG\r\n\x1a\n\0\0\0",
        &["riffle.js", "not a text file"][usize::from(cfg!(feature = "heavy-readers"))..][..1],
    );
    refusal(&gzip(SAMPLES[0].1.as_bytes())[..40], &["cut short"]);
    refusal("name,town\nAnn,Oslo\nBo,Bergen\n", &["No genotypes"]);
}

#[test]
fn quotes_of_every_kind() {
    let table =
        Table::parse("a,b,c\n\"x\",\"\",1\n\"y, \"\"z\"\"\",5\",2\r\n\"p\nq\",\"r\",3\ns,t,4").unwrap();
    assert_eq!(table.columns[0].values(), ["x", "y, \"z\"", "p\nq", "s"]);
    assert_eq!(table.columns[1].values(), ["", "5\"", "r", "t"]);
    assert_eq!([0, 1, 2, 3].map(|row| table.line(row)), [2, 3, 4, 6]);
}

#[test]
fn cells_that_share_their_ends_stay_apart() {
    let cells = ["a", "aa", "aaa", "aaaa", "aaaaa", "ab", "abb", "", "aaaaaaaa", "aaaaaaaaa", "baaaaaaaa"];
    let rows = || cells.into_iter().cycle().take(100);
    assert!(Column::new("", rows()).iter().eq(rows()));
    assert!(Column::new("", rows()).look_up(&cells).into_iter().eq(rows()));
}
