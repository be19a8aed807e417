//! Weights files, and the one that a user has chosen to evaluate with.

use super::{FileError, replace_file};
use hensoku_core::variant::Variant;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{MAX_FILE, Weights, WeightsError};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub fn read_weights(path: &Path) -> Result<Weights, WeightsError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE as u64).read_to_end(&mut bytes)?;
    Weights::from_bytes(&bytes)
}

/// Replaces the file in one step.
pub fn write_weights(weights: &Weights, path: &Path) -> Result<(), FileError> {
    replace_file(path, &weights.to_bytes())
}

/// A weights file that cannot be read, or is for another game.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {name}: {cause}")]
pub struct EvalFileError {
    name: String,
    cause: WeightsError,
}

/// What a user has chosen to evaluate with: a weights file, or the derived evaluation.
#[derive(Clone)]
pub struct EvalFile {
    name: String,
    /// `None` for the derived evaluation.
    pub weights: Option<Arc<Weights>>,
}

impl EvalFile {
    /// Whether a name stands for no network, in place of a file.
    pub fn means_derived(name: &str) -> bool {
        name.eq_ignore_ascii_case("derived")
    }

    pub fn open(path: &Path) -> Result<Self, EvalFileError> {
        let name = path.display().to_string();
        if Self::means_derived(&name) {
            return Ok(Self { name, weights: None });
        }
        match read_weights(path) {
            Ok(weights) => Ok(Self { name, weights: Some(Arc::new(weights)) }),
            Err(cause) => Err(EvalFileError { name, cause }),
        }
    }

    /// Refuses a variant that the weights are not for.
    pub fn evaluator(&self, variant: &Arc<Variant>) -> Result<AnyEvaluator, EvalFileError> {
        AnyEvaluator::with_weights(variant, self.weights.as_deref())
            .map_err(|cause| EvalFileError { name: self.name.clone(), cause })
    }
}

/// The evaluator of a file if one has been chosen, and otherwise the built-in one.
pub fn evaluator_for(variant: &Arc<Variant>, file: Option<&EvalFile>) -> Result<AnyEvaluator, EvalFileError> {
    match file {
        Some(file) => file.evaluator(variant),
        None => Ok(AnyEvaluator::built_in(variant)),
    }
}
