//! Files of class probabilities: `aa-PofZ.txt`, any table with a column for each class, or a long table
//! with a row for each fish and class.

use super::class_names::{from_proportions, generation};
use crate::{
    Error, Result,
    formats::{Names, Table, is_missing, is_number},
    words::quoted,
};

/// The headers of a long table's columns, simplified.
const PROBABILITY: &[&str] = &["postprob", "probability", "posterior", "prob", "pofz"];
const CLASS: &[&str] = &["inferredhybcat", "class", "inferredclass", "inferred", "category"];
const TRUTH: &[&str] = &["truehybcat", "trueclass", "truth", "true", "truecategory", "knownclass"];
const NAME: &[&str] = &["indivname", "individual", "indiv", "id", "name", "fish", "sample", "idx"];
const POPULATION: &[&str] = &["pop", "population", "collection"];
const LOCI: &[&str] = &["numloci", "loci", "nloci"];
const REPEAT: [&str; 6] = ["split", "sim", "rep", "replicate", "row", "idx"];

/// How far from one rounding may take a fish's probabilities.
const ROUNDING: f64 = 0.031;
const MOST_CLASSES: usize = 30;

/// One fish in one analysis. Text that the file does not give is blank.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredFish {
    /// Its identifier.
    pub name: String,
    /// Its population.
    pub population: String,
    /// The size of the panel.
    pub loci: String,
    /// Its true class, as written.
    pub truth: String,
    /// One for each class; `None` if the analysis failed for this fish, as shown by `-nan`.
    pub probabilities: Option<Vec<f64>>,
}

/// The content of such a file.
#[derive(Clone, Debug)]
pub struct Posteriors {
    /// In the order of the file.
    pub classes: Names,
    /// In the order of the file.
    pub fish: Vec<ScoredFish>,
}

impl Posteriors {
    /// Reads any of the three layouts.
    ///
    /// # Errors
    /// Names the line of a value that is no probability, or of a fish whose values do not add up to one.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let table = Table::read(bytes, "")?;
        let find = |names: &[&str]| names.iter().find_map(|name| table.find(name));
        let labels = [NAME, POPULATION, LOCI, TRUTH].map(find);
        let (classes, records) = match find(CLASS).zip(find(PROBABILITY)) {
            Some((class, probability)) => {
                let keys = labels.into_iter().chain(REPEAT.map(|name| table.find(name))).flatten();
                long(&table, class, probability, &keys.collect::<Vec<_>>())?
            }
            None => wide(&table)?,
        };
        let fish = |(row, probabilities): Record| {
            let total: f64 = probabilities.iter().sum();
            if (total - 1.0).abs() > ROUNDING {
                let line = table.line(row);
                return Err(Error::new(format!(
                    "Line {line}: this fish's probabilities add up to {total:.3}, not 1."
                )));
            }
            let [name, population, loci, truth] = labels.map(|column| {
                let cell = column.map_or("", |column| table.columns[column].get(row));
                if is_missing(cell) || cell.eq_ignore_ascii_case("NoName") {
                    String::new()
                } else {
                    cell.to_owned()
                }
            });
            Ok(ScoredFish {
                name,
                population,
                loci,
                truth,
                probabilities: total.is_finite().then_some(probabilities),
            })
        };
        Ok(Self { classes, fish: records.into_iter().map(fish).collect::<Result<_>>()? })
    }
}

/// A fish's first row and its probabilities.
type Record = (usize, Vec<f64>);

fn check_classes(count: usize) -> Result<()> {
    if (2..=MOST_CLASSES).contains(&count) {
        return Ok(());
    }
    Err(Error::new(format!(
        "The file should hold probabilities of 2 to {MOST_CLASSES} classes: as in aa-PofZ.txt, in a column for each \
         class, or in rows with the columns individual, class and probability."
    )))
}

/// A column's values, with NaN where the program failed.
fn probabilities(table: &Table, column: usize) -> Result<Vec<f64>> {
    let column = &table.columns[column];
    let read = |(code, cell): (usize, &String)| {
        let has_failed =
            is_missing(cell) || ["nan", "#ind"].iter().any(|mark| cell.to_lowercase().contains(mark));
        let number = cell
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number| is_number(cell) && (0.0..=1.001).contains(number));
        number.or(has_failed.then_some(f64::NAN)).ok_or_else(|| {
            let line = table.line(column.first_row(code));
            Error::new(format!("Line {line}: {} is not a probability.", quoted(cell)))
        })
    };
    let values = column.values().iter().enumerate().map(read).collect::<Result<Vec<f64>>>()?;
    Ok(column.look_up(&values))
}

fn wide(table: &Table) -> Result<(Names, Vec<Record>)> {
    let (mut classes, mut columns) = (Names::default(), Vec::new());
    for (index, header) in table.names().enumerate() {
        if let Some(name) = from_proportions(header).or(generation(header).map(|_| header)) {
            columns.push((classes.add(name), index));
        }
    }
    check_classes(classes.len())?;
    let mut records: Vec<Record> = (0..table.len()).map(|row| (row, vec![0.0; classes.len()])).collect();
    for (class, index) in columns {
        // Schemes of later generations can list one set of proportions twice.
        records
            .iter_mut()
            .zip(probabilities(table, index)?)
            .for_each(|(record, value)| record.1[class] += value);
    }
    Ok((classes, records))
}

/// Rows that agree in the columns `keys` are of one fish, until a class comes round again.
fn long(table: &Table, class: usize, probability: usize, keys: &[usize]) -> Result<(Names, Vec<Record>)> {
    let column = &table.columns[class];
    check_classes(column.values().len())?;
    let (mut latest, mut records) = (foldhash::HashMap::default(), Vec::<Record>::new());
    for (row, value) in probabilities(table, probability)?.into_iter().enumerate() {
        let key: Vec<usize> = keys.iter().map(|&key| table.columns[key].code(row)).collect();
        let (place, seen) = latest.entry(key).or_insert((0, u32::MAX));
        let bit = 1 << column.code(row);
        if *seen & bit != 0 {
            (*place, *seen) = (records.len(), 0);
            records.push((row, vec![0.0; column.values().len()]));
        }
        *seen |= bit;
        records[*place].1[column.code(row)] = value;
    }
    Ok((column.values().iter().collect(), records))
}
