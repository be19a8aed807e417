//! A record's network, and what its positions can teach one.

use super::course::Course;
use super::{AnyCourse, Record};
use crate::board::Army;
use crate::eval::Evaluator;
use crate::net::{Appraisal, Inputs, Network, Remarks, Weights};
use std::path::Path;
use std::sync::Arc;

/// The name that stands for no network, in place of a file's.
const NO_NETWORK: &str = "derived";

/// A position as a network is shown it.
pub struct Sighting {
    pub viewer: Army,
    pub inputs: Box<[u32]>,
    pub appraisal: Appraisal,
}

/// What a user has chosen to evaluate with.
#[derive(Clone)]
pub struct EvalFile {
    name: String,
    pub weights: Option<Arc<Weights>>,
}

impl EvalFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut file = Self { name: path.display().to_string(), weights: None };
        if !file.name.eq_ignore_ascii_case(NO_NETWORK) {
            file.weights = Some(Weights::read(path).map_err(|cause| file.refusal(cause))?.into());
        }
        Ok(file)
    }

    /// After an error the record is as it was.
    pub fn apply(&self, record: &mut Record) -> Result<(), String> {
        record.use_weights(self.weights.as_deref()).map_err(|cause| self.refusal(cause))
    }

    fn refusal(&self, cause: String) -> String {
        format!("cannot use {}: {cause}", self.name)
    }
}

impl Record {
    pub fn inputs(&self) -> Inputs {
        with!(&self.course, course => Inputs::new(course.game()))
    }

    /// Evaluates with a network from now on, or with none.
    pub fn use_weights(&mut self, weights: Option<&Weights>) -> Result<(), String> {
        weights.map_or(Ok(()), |weights| weights.header.game.admit(&self.variant))?;
        with!(&mut self.course, course => course.evaluator = evaluator(&course.evaluator.game, weights)?);
        Ok(())
    }

    /// For each seat that a search might judge it for, the position after so many steps, unless the next step
    /// shows that it is not at rest.
    pub fn sightings(&self, inputs: &Inputs, played: usize) -> Vec<Sighting> {
        with!(&self.course, course => sightings(course, inputs, played))
    }

    #[cfg(test)]
    pub fn evaluation(&self, seat: Army) -> i32 {
        with!(&self.course, course => course.evaluator.evaluate_for(&course.now, seat))
    }
}

pub(super) fn evaluator<const W: usize>(
    game: &Arc<crate::game::Game<W>>,
    weights: Option<&Weights>,
) -> Result<Arc<Evaluator<W>>, String> {
    let mut evaluator = Evaluator::new(game.clone());
    if let Some(weights) = weights.filter(|weights| !weights.is_neutral()) {
        let inputs = Inputs::new(game);
        let weights = weights.adapted(&inputs.layout)?;
        evaluator.network = Some(Network::new(inputs, &weights));
    }
    Ok(evaluator.into())
}

fn sightings<const W: usize>(course: &Course<W>, inputs: &Inputs, played: usize) -> Vec<Sighting> {
    let (game, (pos, step)) = (course.game(), &course.past[played]);
    let scope = game.scope(pos);
    let is_quiet = game.victim(pos, *step).is_none() && !(step.is_move() && step.kind().is_some());
    // A long turn is planned without quiescence, so its evaluation has to allow for the captures to come.
    let is_at_rest = (is_quiet || game.spec.profile.has_long_turns) && !scope.in_check() && !scope.compelled;
    if pos.turn.is_placing || pos.turn.actor.is_some() && !is_at_rest {
        return Vec::new();
    }
    let viewers = game.survivors(pos).filter(|&seat| game.is_crowded() || seat == pos.turn.seat);
    let sight = |viewer| {
        let mut remarks = Remarks::new(pos.turn.seat);
        let appraisal = course.evaluator.appraise(pos, viewer, &mut remarks);
        Sighting { viewer, inputs: inputs.of(pos, &remarks).into(), appraisal }
    };
    viewers.map(sight).collect()
}
