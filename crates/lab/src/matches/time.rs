//! Times and time controls as text. A control is written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.

use crate::referee::TimeControl;
use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// No time is longer than a year, so that sums of times cannot overflow.
const SECONDS: RangeInclusive<f64> = 1e-6..=3e7;

pub fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a positive number of seconds, and less than a year"),
    }
}

fn read_seconds_or_zero(text: &str) -> Result<Duration, ParseTimeControlError> {
    if text.parse() == Ok(0.0) {
        return Ok(Duration::ZERO);
    }
    read_seconds(text).map_err(|_| ParseTimeControlError)
}

#[derive(Debug, thiserror::Error)]
#[error("expected a time control in seconds, such as 2+0.02, 40/60 or 1:30+1")]
pub struct ParseTimeControlError;

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut text = text.trim();
        let mut session = None;
        if let Some((moves, rest)) = text.split_once('/') {
            let moves: NonZeroU16 = moves.parse().map_err(|_| ParseTimeControlError)?;
            session = Some(moves.get());
            text = rest;
        }

        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let increment = read_seconds_or_zero(increment)?;
        let mut base = 60 * read_seconds_or_zero(minutes)? + read_seconds_or_zero(seconds)?;
        if base.is_zero() {
            base = increment;
        }
        if base.is_zero() {
            return Err(ParseTimeControlError);
        }
        Ok(Self { session, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(moves) = self.session {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", self.base.as_secs_f64())?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, clean) in [("2+0.02", "2+0.02"), ("40/1:30", "40/90"), ("0:05+0", "5"), ("0+1", "1+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), clean);
        }
        for text in ["", "0", "-1", "0/5", "1+x", "nan", "1e99"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
