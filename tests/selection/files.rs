//! One study, laid out as people really keep it, gives one answer.

use crate::{ASSAYS, FITNESS, assert_close, estimate, headline, number, rewritten};

#[track_caller]
fn assert_same(files: &[&str], query: &str) {
    let expected = headline(&estimate(&[ASSAYS, FITNESS], "").unwrap());
    assert_close(&headline(&estimate(files, query).unwrap()), &expected, 1e-7);
}

#[track_caller]
fn assert_refused(files: &[&str], query: &str, parameter: &str, words: &str) {
    let error = estimate(files, query).unwrap_err();
    assert!(error.parameter.as_deref() == Some(parameter) && error.message.contains(words), "{error:?}");
}

fn fitness_of(animal: &str) -> f64 {
    number(FITNESS.lines().find_map(|line| line.strip_prefix(animal)).unwrap().trim_start_matches(','))
}

fn reversed(file: &str) -> String {
    file.lines()
        .take(1)
        .chain(file.lines().skip(1).collect::<Vec<_>>().into_iter().rev())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn fitness_may_be_on_every_row_or_on_one() {
    let every =
        rewritten(ASSAYS, "ID,trial,boldness,LRS", |row| format!("{},{}", row.join(","), fitness_of(row[0])));
    assert_same(&[&every], "");
    assert_refused(&[&every], "fitness_rows=sum", "fitness_rows", "multiply");
    let first = rewritten(ASSAYS, "ID,trial,boldness,LRS", |row| match row[1] {
        "1" => format!("{},NA,NA,{}\n,,,\n{},", row[0], fitness_of(row[0]), row.join(",")),
        _ => format!("{},NA", row.join(",")),
    });
    assert_same(&[&first], "");
    assert_refused(&[ASSAYS], "", "fitness_column", "second file");
}

#[test]
fn yearly_rows_are_combined_only_as_asked() {
    let yearly = rewritten(FITNESS, "row,Squirrel ID,year,offspring", |row| {
        format!(
            "1,{0},2021,{1}\n2,{0},2020,{2}",
            row[0].to_lowercase(),
            0.25 * number(row[1]),
            0.75 * number(row[1])
        )
    });
    assert_refused(&[ASSAYS, &yearly], "", "fitness_rows", "sum, last, mean or count");
    for rule in ["sum", "mean", "last"] {
        assert_same(&[ASSAYS, &yearly], &format!("fitness_rows={rule}"));
    }
    let fitness = |files: &[&str], query| {
        estimate(files, query).unwrap().table("animals").unwrap().cell(1, "fitness").number()
    };
    let rules = ["fitness_rows=sum", "fitness_rows=mean", "fitness_rows=last", "fitness_rows=count"];
    assert_eq!(rules.map(|query| fitness(&[ASSAYS, &yearly], query)), [1.0, 0.5, 0.25, 2.0]);

    // One year's value is repeated on each of its assays, and the other year has no assay.
    let long = rewritten(ASSAYS, "id,trial,score,year,offspring", |row| {
        let fitness = fitness_of(row[0]);
        format!("{},2020,{}\n{},,,2021,{}", row.join(","), 0.75 * fitness, row[0], 0.25 * fitness)
    });
    assert_same(&[&long], "fitness_rows=sum");
    let blank_year = estimate(&[ASSAYS, &format!("{yearly}3,A001,2022,\n")], "fitness_rows=sum").unwrap();
    assert_eq!(blank_year.table("lost").unwrap().cell(0, "animal").text(), "A001");
}

#[test]
fn assays_are_ordered_by_trial_or_date() {
    assert_same(&[&reversed(ASSAYS), FITNESS], "");
    let dated = |date: fn(usize) -> String| {
        reversed(&rewritten(ASSAYS, "id,date,value", |row| {
            format!("{},{},{}", row[0], date(number(row[1]) as usize), row[2])
        }))
    };
    assert_same(&[&dated(|trial| format!("{trial}/{}/05", 28 - trial)), FITNESS], "");
    assert_same(
        &[&dated(|trial| if trial == 2 { "2005-02-01".into() } else { format!("15.{trial}.2005") }), FITNESS],
        "",
    );
    let either = dated(|trial| format!("{}/{trial}/2005", 12 - trial));
    assert_refused(&[&either, FITNESS], "", "dates", "day or its month");
    assert_same(&[&either, FITNESS], "dates=day-first");
}

#[test]
fn units_and_habituation_change_nothing() {
    let changes: [fn(f64, f64) -> f64; 3] = [
        |_, score| score * 1e-9,
        |_, score| 1e6 + 250.0 * score,
        |trial, score| score - 0.3 * trial + f64::from(trial == 1.0),
    ];
    for change in changes {
        let assays = rewritten(ASSAYS, "id,assay,value", |row| {
            format!("{},{},{}", row[0], row[1], change(number(row[1]), number(row[2])))
        });
        assert_same(&[&assays, FITNESS], "");
    }
}

#[test]
fn filters_flags_and_repeated_rows_leave_rows_out() {
    let assays = rewritten(ASSAYS, "id,assay,value,site,batch,exclude", |row| {
        let site = if row[1] == "1" { "North" } else { "south" };
        let kept = format!("{},{site},2010,N", row.join(","));
        format!("{kept}\n{kept}\n{0},11,9,East,2010,N\n{0},12,9,North,2009,N\n{0},13,9,North,2011,Y", row[0])
    });
    assert_same(&[&assays, FITNESS], "filters=site=north,site=South,batch>=2010");
    assert_same(&[&assays, FITNESS], "filters=site!=East,batch>2009");
    assert_refused(&[&assays, FITNESS], "filters=site=West", "filters", "never holds");
    assert_refused(&[&assays, FITNESS], "filters=site", "filters", "not a condition");
    let coded = format!("{ASSAYS}A001,2,-999\n");
    assert_refused(&[&coded, FITNESS], "", "filters", "value!=-999");
    assert_same(&[&coded, FITNESS], "filters=value!=-999");
}

#[test]
fn the_join_reports_who_was_lost() {
    let fitness = FITNESS.replace("A001,0\n", "").replace("A002,1", "A002,") + "Z9,3\n";
    let report = estimate(&[ASSAYS, &fitness], "").unwrap();
    let lost = report.table("lost").unwrap();
    assert_eq!(
        lost.csv(0..9),
        "animal,reason\nA001,no fitness\nA002,no fitness\nZ9,only in the fitness file\n"
    );
    assert_same(&[ASSAYS, &FITNESS.replace("A001,0\n", "")], "unlisted_zero=true");
    assert_refused(&[ASSAYS, &FITNESS.replace('A', "B")], "", "fitness_animal", "not an assayed animal");
    assert_refused(&[ASSAYS, &FITNESS.replace("A002,1", "A002,-1")], "", "fitness_column", "Line 3");
}

#[test]
fn survival_may_be_words_and_covariates_may_be_in_either_file() {
    let survived = |yes: &str, no: &str| {
        let fitness = rewritten(FITNESS, "id,survived", |row| {
            format!("{},{}", row[0], if row[1] == "0" { no } else { yes })
        });
        headline(&estimate(&[ASSAYS, &fitness], "").unwrap())
    };
    assert_eq!(survived("YES", "no"), survived("1", "0"));

    let plot = |animal: &str| number(&animal[1..]) % 3.0;
    let shifted = rewritten(ASSAYS, "id,assay,value", |row| {
        format!("{},{},{}", row[0], row[1], number(row[2]) + plot(row[0]).powi(2))
    });
    let plots = rewritten(FITNESS, "id,fitness,plot", |row| format!("{},{}", row.join(","), plot(row[0])));
    let [plain, shifted] = [ASSAYS, &shifted]
        .map(|assays| headline(&estimate(&[assays, &plots], "covariates=plot&categorical=plot").unwrap()));
    assert_close(&shifted, &plain, 1e-9);
    assert_refused(&[ASSAYS, &plots], "covariates=value", "covariates", "cannot be a covariate");
}
