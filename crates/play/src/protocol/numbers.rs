//! Numbers and times as GUIs write them.

use hensoku_core::words::quoted;
use std::time::Duration;

/// About a year.
const MAX_SECONDS: f64 = 3e7;

#[derive(Debug, thiserror::Error)]
#[error("{name} needs a number, not {}", quoted(text))]
pub struct NumberError {
    name: String,
    text: String,
}

/// Reads a number that may have a fraction or a sign, as clocks do. `name` is the command or argument that needs it.
pub fn read_number(name: &str, text: &str) -> Result<f64, NumberError> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(NumberError { name: name.into(), text: text.into() }),
    }
}

/// A negative time is none, and none is longer than a year.
pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
}

pub fn centiseconds(centiseconds: f64) -> Duration {
    seconds(centiseconds / 100.0)
}

pub fn milliseconds(milliseconds: f64) -> Duration {
    seconds(milliseconds / 1000.0)
}
