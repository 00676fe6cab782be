//! The treatments of sampling zeros, their lab, and the files of SPAM and BAYES.

mod files;
mod real_data;
mod treatments;
mod views;

use riffle::{
    Result,
    views::{File, Input, Job, Parameters, Report, Step, View, data},
};

fn inputs<'a>(query: &'a str, files: &[(&'a str, &[u8])]) -> Vec<(&'a str, Input)> {
    let values =
        query.split('&').filter_map(|pair| pair.split_once('=')).map(|(name, value)| (name, value.into()));
    values.chain(files.iter().map(|&(name, bytes)| (name, File::new(name, bytes).into()))).collect()
}

/// Runs a view with parameters written as in a link, and with `files`.
fn run(view: &str, query: &str, files: &[(&str, &[u8])]) -> Result<Report> {
    riffle::views::run(view, &inputs(query, files))
}

thread_local! {
    static LOADED: std::cell::Cell<Option<data::Counts>> = Default::default();
}

/// What the data step makes of a baseline of counts and its mixture.
fn load(query: &str, files: &[(&str, &[u8])]) -> Result<data::Counts> {
    const VIEW: View = View {
        name: "load",
        title: "",
        question: "",
        parameters: &[
            &[data::BASELINE, data::MIXTURE, data::CONTROL],
            data::MIXTURE_READING,
            data::SOURCES,
            data::FILTERS,
        ],
        presets: &[],
        example: None,
        run: |parameters, runner| {
            Box::pin(async move {
                let counts = data::load_counts(&parameters, &runner).await?;
                LOADED.set(Some((*counts).clone()));
                Ok(Report::default())
            })
        },
    };
    let mut job = Job::new(&VIEW, Parameters::resolve(&VIEW, &inputs(query, files))?);
    loop {
        if let Step::Done(report) = job.step() {
            return report.map(|_| LOADED.take().unwrap());
        }
    }
}

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64], tolerance: f64) {
    let is_close = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= tolerance);
    assert!(is_close && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}
