//! An evaluator of whichever board class its variant needs.

use super::Evaluator;
use crate::net::{Weights, WeightsError, shipped};
use crate::search::Tunables;
use crate::tables::Tablebase;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::variant::{AnyRuleset, Variant};
use std::sync::Arc;

/// An evaluator takes milliseconds to make and nothing to clone, so engines that play one variant share one.
#[derive(Clone)]
pub struct AnyEvaluator {
    pub(crate) variant: Arc<Variant>,
    pub(crate) tables: Option<Arc<Tablebase>>,
    pub(crate) class: Class,
}

/// The evaluator itself, by the size of the board.
#[derive(Clone)]
pub(crate) enum Class {
    Small(Arc<Evaluator<1>>),
    Medium(Arc<Evaluator<2>>),
    Large(Arc<Evaluator<4>>),
}

/// Evaluates one expression for whichever class an evaluator has.
macro_rules! with_evaluator {
    ($any:expr, $evaluator:ident => $body:expr) => {
        match &$any.class {
            $crate::eval::Class::Small($evaluator) => $body,
            $crate::eval::Class::Medium($evaluator) => $body,
            $crate::eval::Class::Large($evaluator) => $body,
        }
    };
}

pub(crate) use with_evaluator;

impl AnyEvaluator {
    /// With the variant's built-in network, if it has one.
    pub fn built_in(variant: &Arc<Variant>) -> Self {
        Self::unchecked(variant, shipped(variant).as_ref()).expect("a test loads every network")
    }

    /// With some weights, or with the derived evaluation alone.
    pub fn with_weights(variant: &Arc<Variant>, weights: Option<&Weights>) -> Result<Self, WeightsError> {
        if let Some(weights) = weights {
            weights.header.game.admit(variant)?;
        }
        Self::unchecked(variant, weights)
    }

    /// Does not ask which game the weights are for.
    fn unchecked(variant: &Arc<Variant>, weights: Option<&Weights>) -> Result<Self, WeightsError> {
        let class = match &variant.ruleset {
            AnyRuleset::Small(rules) => Class::Small(Evaluator::with_weights(rules, weights)?.into()),
            AnyRuleset::Medium(rules) => Class::Medium(Evaluator::with_weights(rules, weights)?.into()),
            AnyRuleset::Large(rules) => Class::Large(Evaluator::with_weights(rules, weights)?.into()),
        };
        Ok(Self { variant: variant.clone(), tables: None, class })
    }

    /// The same with endgame tables, which have to be for its variant.
    pub fn with_tables(self, tables: Option<Arc<Tablebase>>) -> Self {
        Self { tables, ..self }
    }

    /// Whether the evaluator was made for this very compilation of a variant. A search plays by its evaluator's rules.
    pub fn is_for(&self, variant: &Arc<Variant>) -> bool {
        Arc::ptr_eq(&self.variant, variant)
    }

    pub fn tunables(&self) -> Tunables {
        with_evaluator!(self, evaluator => evaluator.tunables)
    }

    /// Whether one is a clone of the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        with_evaluator!(self, own => own.id) == with_evaluator!(other, theirs => theirs.id)
            && self.tables.as_ref().map(Arc::as_ptr) == other.tables.as_ref().map(Arc::as_ptr)
    }

    /// The static evaluation of a game's position, in centipawns for a seat.
    pub fn evaluate(&self, game: &Game, seat: Army) -> i32 {
        with_evaluator!(self, evaluator => {
            let history = game.history().of_class().expect("a variant has one board class");
            evaluator.evaluate_for(&history.now, seat)
        })
    }
}
