//! The native part of the Python package. `hensoku/_native.pyi` has its types, and doc comments here are docstrings.

mod arguments;
mod game;
mod records;
mod variant;
mod watch;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use crate::value_error;
    use crate::variant::VariantOrName;
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::variant::Variant;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The names of the built-in games, in alphabetical order.
    #[pyfunction]
    fn variants() -> Vec<String> {
        hensoku::Variant::names()
    }

    /// The games of a text in PGN, each at its end.
    ///
    /// A game without a Variant tag is of `variant`, and a tag may name any game of that variant's files.
    #[pyfunction]
    #[pyo3(signature = (pgn, variant = VariantOrName::Default), text_signature = "(pgn, variant='chess')")]
    fn read_pgn(py: Python, pgn: &str, variant: VariantOrName) -> PyResult<Vec<Game>> {
        let variant = variant.load()?;
        let games = py.detach(|| variant.read_pgn(pgn)).map_err(value_error)?;
        Ok(games.into_iter().map(Game).collect())
    }

    /// Runs the `hensoku` program, and returns its exit status. `command` starts it again.
    #[pyfunction]
    fn run(py: Python, command: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| hensoku::run_as(command, arguments))
    }
}

fn value_error(error: hensoku::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
