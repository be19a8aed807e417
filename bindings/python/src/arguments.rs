//! Python's numbers as Rust's. One that does not fit is a `ValueError` that names the argument.

use hensoku::{Budget, Search};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::time::Duration;

/// The keyword arguments that `best_turn` and `analyse` share.
pub struct SearchArguments {
    pub nodes: Option<i128>,
    pub time: Option<f64>,
    pub depth: Option<i128>,
    pub skill: i128,
    pub threads: i128,
    pub hash: i128,
}

impl SearchArguments {
    pub fn search(self) -> PyResult<Search> {
        Ok(Search {
            nodes: self.nodes.map(|nodes| count("nodes", nodes)).transpose()?,
            time: self.time.map(duration).transpose()?,
            depth: self.depth.map(|depth| count("depth", depth)).transpose()?,
            skill: count("skill", self.skill)?,
            threads: count("threads", self.threads)?,
            hash: count("hash", self.hash)?,
            ..Search::default()
        })
    }
}

pub fn budget(time: Option<f64>, threads: Option<i128>, hash: i128) -> PyResult<Budget> {
    Ok(Budget {
        time: time.map(duration).transpose()?,
        threads: threads.map(|threads| count("threads", threads)).transpose()?,
        hash: count("hash", hash)?,
        ..Budget::default()
    })
}

pub fn count<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    let fault = if value < 0 { "negative" } else { "so large" };
    T::try_from(value).map_err(|_| PyValueError::new_err(format!("{name} cannot be {fault}: {value}")))
}

/// Infinity is a time without end.
fn duration(seconds: f64) -> PyResult<Duration> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(PyValueError::new_err(format!("time must be 0 seconds or more, and not {seconds}")));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
