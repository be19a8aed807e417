//! The network that a record is evaluated with.

use super::{AnyCourse, Record};
use crate::eval::Evaluator;
use crate::net::{Weights, WeightsError};
use std::path::Path;
use std::sync::Arc;

/// What a user has chosen to evaluate with.
#[derive(Clone)]
pub struct EvalFile {
    name: String,
    pub weights: Option<Arc<Weights>>,
}

impl EvalFile {
    /// Whether a name stands for no network, in place of a file.
    pub fn means_derived(name: &str) -> bool {
        name.eq_ignore_ascii_case("derived")
    }

    pub fn open(path: &Path) -> Result<Self, String> {
        let mut file = Self { name: path.display().to_string(), weights: None };
        if !Self::means_derived(&file.name) {
            file.weights = Some(Weights::read(path).map_err(|cause| file.refusal(&cause))?.into());
        }
        Ok(file)
    }

    /// After an error the record is as it was.
    pub fn apply(&self, record: &mut Record) -> Result<(), String> {
        record.use_weights(self.weights.as_deref()).map_err(|cause| self.refusal(&cause))
    }

    fn refusal(&self, cause: &WeightsError) -> String {
        format!("cannot use {}: {cause}", self.name)
    }
}

impl Record {
    /// Evaluates with a network from now on, or with none.
    pub fn use_weights(&mut self, weights: Option<&Weights>) -> Result<(), WeightsError> {
        if let Some(weights) = weights {
            weights.header.game.admit(&self.variant)?;
        }
        with!(&mut self.course, course => {
            course.evaluator = Evaluator::with_weights(&course.evaluator.game, weights)?.into();
        });
        Ok(())
    }

    #[cfg(test)]
    pub fn evaluation(&self, seat: crate::board::Army) -> i32 {
        with!(&self.course, course => course.evaluator.evaluate_for(&course.now, seat))
    }
}
