//! Lists of `key=value`, as several options of a match take them.

use hensoku_core::words::{did_you_mean, list, quoted};
use std::str::FromStr;
use std::time::Duration;

pub struct Settings<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Settings<'a> {
    /// A known key that ends in `.NAME` stands for every key that begins as it does.
    pub fn read(words: impl IntoIterator<Item = &'a String>, known: &[&str]) -> Result<Self, String> {
        let is_known = |key: &str| {
            known.iter().any(|known| known.strip_suffix("NAME").map_or(key == *known, |stem| key.starts_with(stem)))
        };
        let read = |word: &'a String| match word.split_once('=') {
            Some((key, value)) if is_known(key) => Ok((key, value)),
            Some((key, _)) => {
                let hint = did_you_mean(key, known.iter().copied());
                Err(format!(
                    "unknown setting {}{}",
                    quoted(key),
                    if hint.is_empty() { format!("; there are {}", list(known, "and")) } else { hint }
                ))
            }
            None => Err(format!("{} is not key=value, with a key such as {}", quoted(word), known[0])),
        };
        words.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Of several values, the last counts.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rev().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    pub fn parsed<T, E: ToString>(&self, key: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, String> {
        let read =
            |text| parse(text).map_err(|cause| format!("{key} cannot be {}: {}", quoted(text), cause.to_string()));
        self.text(key).map(read).transpose()
    }

    pub fn number<T: FromStr<Err: ToString>>(&self, key: &str) -> Result<Option<T>, String> {
        self.parsed(key, str::parse)
    }
}

/// No time is longer than a year, so that sums of times cannot overflow.
pub fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-6..=3e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds, and less than a year")
}
