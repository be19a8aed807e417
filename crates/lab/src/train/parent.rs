//! What training starts from: a game's built-in network, or another game's.

use super::TrainError;
use super::student::Wishes;
use hensoku_core::game::Game;
use hensoku_core::variant::Variant;
use hensoku_engine::net::{Features, Identity, Provenance, Weights, nearest, shipped};

/// What a position of the parent's game counts for. Near games do best with more, and far ones with less.
const WEIGHT_OF_PARENT: f32 = 0.5;

/// What a network has from its parent, counted in positions of its own game.
pub(super) fn positions_from_parent(provenance: &Provenance) -> f32 {
    WEIGHT_OF_PARENT * provenance.parent_positions as f32
}

/// The weights that a game plays with by default. They do nothing if it has no network.
pub fn built_in(variant: &Variant) -> Weights {
    shipped(variant).unwrap_or_else(|| Weights::neutral(variant))
}

/// Another game's network to start from.
pub struct Parent {
    pub weights: Weights,
    /// Nobody has asked for it, so it is dropped if it plays clearly worse than the best network.
    pub is_guess: bool,
}

impl Parent {
    /// The nearest built-in network, for a game that has none and whose architecture is left open.
    pub fn guess(variant: &Variant, first: &Weights, wishes: Wishes) -> Option<Self> {
        if first.has_network() || wishes.form.is_some() || wishes.width.is_some() {
            return None;
        }
        Some(Self { weights: nearest(variant)?, is_guess: true })
    }

    /// The positions behind it, with those of its own parent. A network that was only fine-tuned knows mostly those.
    pub fn positions(&self) -> u64 {
        let provenance = &self.weights.header.provenance;
        provenance.positions.saturating_add(positions_from_parent(provenance) as u64)
    }

    /// With this game's features and name, and its own name as the parent's.
    pub(super) fn adopted_by(self, start: &Game) -> Result<Self, TrainError> {
        let parent = hensoku_core::words::one_line(&self.weights.header.game.name);
        let mut weights = match self.weights.adapted(&Features::of(&start.variant).layout) {
            Ok(weights) => weights,
            Err(cause) => return Err(TrainError::Parent { parent, cause }),
        };
        weights.header.game = Identity::of(&start.variant);
        weights.header.provenance = Provenance {
            trainer: hensoku_play::NAME_AND_VERSION.into(),
            parent: Some(parent),
            parent_positions: self.positions(),
            ..Provenance::default()
        };
        Ok(Self { weights, ..self })
    }
}
