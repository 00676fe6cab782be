//! Runs a view from the command line: `cargo run --example run -- assign baseline=@fish.csv alpha=0.01`.
//! With `--tables` it also prints the tables.

use std::time::Instant;

use riffle::views::{self, File, Input};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let view = arguments.first().ok_or("usage: run VIEW [NAME=VALUE | NAME=@FILE | --tables]...")?;
    let mut inputs = Vec::new();
    for (name, text) in arguments.iter().filter_map(|setting| setting.split_once('=')) {
        let input = match text.strip_prefix('@') {
            Some(path) => Input::File(File::new(name, std::fs::read(path)?)),
            None => text.into(),
        };
        inputs.push((name, input));
    }
    let started = Instant::now();
    let report = views::run(view, &inputs);
    eprintln!("Took {:.1} ms", started.elapsed().as_secs_f64() * 1000.0);
    let report = report.map_err(|error| error.message)?;
    println!("{}", report.summary);
    report.notices.iter().for_each(|notice| println!("- {notice}"));
    if arguments.iter().any(|argument| argument == "--tables") {
        report.tables.iter().for_each(|table| println!("\n# {}\n{}", table.name, table.csv(0..table.rows())));
    }
    Ok(())
}
