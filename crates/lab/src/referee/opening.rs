//! Random starts: shuffled arrays, and random openings that a short search finds balanced.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::ruleset::Secrets;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use rand::SeedableRng;

/// Unless its length is given, an opening ends before a turn that would take it beyond so many steps.
/// Any more, and in Progressive Chess half of them would allow a mate at once.
const MAX_STEPS: usize = 4;
const MAX_CANDIDATES: usize = 10;
const NODES_PER_CANDIDATE: u64 = 1500;
const HASH_MEGABYTES: usize = 1;
/// The largest lead of a balanced opening, in centipawns.
const MAX_LEAD: i32 = 60;

/// A random array, if the game begins with one as Chess960 does.
pub fn shuffled_array(start: &Game, random: &mut Random) -> Option<Game> {
    start.variant.spec().is_shuffled().then(|| start.shuffled(random))
}

/// A source of random openings for one game.
pub struct BalancedOpenings {
    turns: Option<usize>,
    /// `None` where openings have no steps.
    evaluator: Option<AnyEvaluator>,
}

impl BalancedOpenings {
    /// Without a number of `turns`, a game that dice or secrets vary begins at its start.
    pub fn new(start: &Game, turns: Option<usize>) -> Self {
        let spec = start.variant.spec();
        let has_steps = match turns {
            Some(turns) => turns > 0 && spec.secrets != Secrets::Array,
            None => !spec.varies_by_itself(),
        };
        Self { turns, evaluator: has_steps.then(|| AnyEvaluator::built_in(&start.variant)) }
    }

    pub fn turns(&self) -> Option<usize> {
        self.turns
    }

    pub fn generate(&self, start: &Game, random: &mut Random) -> Game {
        let start = shuffled_array(start, random).unwrap_or_else(|| start.clone());
        self.play_from(start, random)
    }

    /// The first candidate that is balanced, or else the most balanced.
    pub fn play_from(&self, start: Game, random: &mut Random) -> Game {
        let Some(evaluator) = &self.evaluator else { return start };
        // With a fresh engine, an opening does not depend on those before it.
        let Ok(mut engine) = Engine::new(evaluator.clone(), HASH_MEGABYTES) else { return start };
        engine.random = Random::from_rng(random);
        let limits = Limits { nodes: Some(NODES_PER_CANDIDATE), ..Limits::default() };

        let mut best = start.clone();
        let mut best_lead = i32::MAX;
        for _ in 0..MAX_CANDIDATES {
            let candidate = self.candidate(&start, random);
            let lead = engine.think_alone(&candidate, &limits).assessment.centipawns.abs();
            if lead < best_lead && candidate.outcome().is_none() {
                best = candidate;
                best_lead = lead;
            }
            if best_lead <= MAX_LEAD {
                break;
            }
        }
        best
    }

    fn candidate(&self, start: &Game, random: &mut Random) -> Game {
        let mut game = start.clone();
        while game.play_at_random(random).is_some() {
            let is_long_enough = match self.turns {
                Some(turns) => game.turns_since(0).len() >= turns,
                None => game.played() + usize::from(game.turn().left()) > MAX_STEPS,
            };
            if is_long_enough && game.begins_turn(game.played()) {
                break;
            }
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_engine::testing::start_of;

    #[test]
    fn an_opening_has_the_whole_turns_that_fit() {
        for (name, steps) in [("chess", 4), ("progressive", 3), ("doublemove", 4), ("duck", 4)] {
            let start = start_of(name);
            let opening = BalancedOpenings::new(&start, None).generate(&start, &mut Random::seed_from_u64(1));
            assert_eq!(opening.played(), steps, "{name}");
        }
    }
}
