use riffle::views::{Column, Table};

fn scores() -> Table {
    let fish = Column::new("fish", ["b", "A"]).each(2);
    let source = Column::new("source", ["=1+1", "-9"]);
    Table::of("scores", "", vec![fish, source, Column::numbers("score", vec![-2.5, f64::NAN, 1e-7, 3.0])])
}

#[test]
fn csv_repeats_short_columns_and_disarms_formulas() {
    assert_eq!(scores().csv(0..9), "fish,source,score\nb,'=1+1,-2.5\nb,-9,\nA,'=1+1,1e-7\nA,-9,3\n");
    assert_eq!(scores().csv(3..4), "A,-9,3\n");
}

#[test]
fn rows_sort_with_absent_values_last_and_filter_by_words() {
    assert_eq!(scores().arrange("", Some((2, false))), [0, 2, 3, 1]);
    assert_eq!(scores().arrange("", Some((2, true))), [3, 2, 0, 1]);
    assert_eq!(scores().arrange("", Some((0, false))), [2, 3, 0, 1]);
    assert_eq!(scores().arrange("a -9", None), [3]);
}
