//! Dates as field sheets write them, read only as far as is needed to put them in order.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A number that sorts as the date in `cell` does, to the minute if a time follows it. `is_day_first`
/// settles dates such as 01/02/2024. Years of two digits run from 1969 to 2068.
///
/// ```
/// use riffle::formats::dates::sort_key;
/// let key = sort_key("2005-06-08", true);
/// assert_eq!([sort_key("6/8/05", false), sort_key("8-Jun-05", false), sort_key("June 8, 2005", true)], [key; 3]);
/// assert!(sort_key("8.6.2005 14:30", true) > key && sort_key("6/25/2018", true).is_none());
/// ```
pub fn sort_key(cell: &str, is_day_first: bool) -> Option<f64> {
    let cell = cell.to_ascii_lowercase();
    let numbers = cell.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<u32> = numbers.map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    let named_month = (1..).zip(MONTHS).find(|(_, name)| cell.contains(name)).map(|(month, _)| month);
    let (year, month, day, time) = match (named_month, numbers.as_slice()) {
        (Some(month), &[year @ (100..), day, ref time @ ..] | &[day, year, ref time @ ..]) => {
            (year, month, day, time)
        }
        (None, &[year @ (100..), month, day, ref time @ ..]) => (year, month, day, time),
        (None, &[day, month, year, ref time @ ..]) if is_day_first => (year, month, day, time),
        (None, &[month, day, year, ref time @ ..]) => (year, month, day, time),
        _ => return None,
    };
    let year = match year {
        0..69 => year + 2000,
        69..100 => year + 1900,
        _ => year,
    };
    let (hour, minute) = match *time {
        [hour, minute, ..] if cell.ends_with("pm") => (hour % 12 + 12, minute),
        [hour, minute, ..] if cell.ends_with("am") => (hour % 12, minute),
        [hour, minute, ..] => (hour, minute),
        _ => (0, 0),
    };
    let is_date = (1..=12).contains(&month) && (1..=31).contains(&day);
    is_date.then(|| {
        [year, month, day, hour, minute].iter().fold(0.0, |key, &part| 100.0 * key + f64::from(part))
    })
}
