//! What a network should say of each position of a game: the share of the point that each side could expect.

use hensoku_core::board::{Army, MAX_ARMIES, PerArmy};
use hensoku_core::ruleset::{Spec, WHOLE};
use hensoku_engine::search::HALF_WON;

/// The lead that multiplies the odds of winning by e.
pub const CENTIPAWNS_PER_LOGIT: f32 = 200.0;

/// λ is how much of a target comes from later in the game. Young networks have this one.
const FIRST_LAMBDA: f32 = 0.7;
const MAX_LAMBDA: f32 = 0.92;
const NOISY_LAMBDA: f32 = 0.3;
/// From so many positions on, how far a target looks ahead grows with their cube root.
const POSITIONS_AT_FIRST_LAMBDA: f32 = 1e6;

/// How a lead is turned into a share of the point.
#[derive(Clone, Copy)]
pub enum Curve {
    /// Among so many sides.
    Logistic { sides: u8 },
    /// That of the search, which averages these shares over the rolls. A network has to mean the same by a lead.
    Expectimax,
}

impl Curve {
    pub fn of(spec: &Spec) -> Self {
        if spec.has_chance && spec.sides() == 2 { Self::Expectimax } else { Self::Logistic { sides: spec.sides() } }
    }

    /// The share of the point that a lead is worth.
    #[inline(always)]
    pub fn share(self, centipawns: f32) -> f32 {
        match self {
            Self::Logistic { sides } => 1.0 / (1.0 + f32::from(sides - 1) * (-centipawns / CENTIPAWNS_PER_LOGIT).exp()),
            Self::Expectimax => 0.5 + 0.5 * centipawns / (centipawns.abs() + HALF_WON as f32),
        }
    }
}

/// Whether a roll or one long turn can overturn any lead, so that most of what comes later in a game is noise.
pub fn is_noisy(spec: &Spec) -> bool {
    spec.has_chance || spec.profile.has_long_turns
}

/// A target that looks further ahead teaches what a shallow search cannot see. But it is noisier, so it needs more data.
pub fn lambda_for(spec: &Spec, positions: u64) -> f32 {
    if is_noisy(spec) {
        return NOISY_LAMBDA;
    }
    let growth = (positions as f32 / POSITIONS_AT_FIRST_LAMBDA).cbrt();
    (1.0 - (1.0 - FIRST_LAMBDA) / growth).clamp(FIRST_LAMBDA, MAX_LAMBDA)
}

/// TD(λ): a turn's target is its own score, mixed with λ times the next turn's target. The last has the result.
///
/// `searches` has the side and its score for each step at which there was a search.
pub fn targets(spec: &Spec, lambda: f32, searches: &[Option<(Army, i16)>], shares: &[u8]) -> Vec<PerArmy<f32>> {
    let mut target = [0.0; MAX_ARMIES];
    for (side, &share) in shares.iter().enumerate() {
        target[side] = f32::from(share) / f32::from(WHOLE);
    }
    let mut targets = vec![target; searches.len()];
    for (index, search) in searches.iter().enumerate().rev() {
        if let Some((side, score)) = *search {
            target[side] = lambda * target[side] + (1.0 - lambda) * Curve::of(spec).share(score.into());
            if spec.sides() == 2 {
                target[side.opponent()] = 1.0 - target[side];
            }
        }
        targets[index] = target;
    }
    targets
}
