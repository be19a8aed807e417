//! Skill levels. As a person does, a weaker engine looks less far ahead, judges roughly, and overlooks long moves.

use super::params;
use super::score::Score;
use super::worker::Worker;
use hensoku_core::position::{Position, Step, mix64};

/// The highest skill level, which has no handicap.
pub const FULL_SKILL: u32 = 20;

const PER_MILLE: u64 = 1000;

/// How one search falls short.
pub struct Handicap {
    pub max_nodes: u64,
    /// Positions are misjudged by up to so many centipawns.
    pub noise: Score,
    /// The chance in a thousand of overlooking a move, for each cell that it goes.
    pub blindness: u64,
    pub seed: u64,
}

impl Handicap {
    pub const NONE: Self = Self { max_nodes: u64::MAX, noise: 0, blindness: 0, seed: 0 };

    /// For a level below `FULL_SKILL`.
    pub fn of(skill: u32, seed: u64) -> Self {
        debug_assert!(skill < FULL_SKILL);
        let handicap = FULL_SKILL - skill;
        Self {
            max_nodes: max_nodes(skill),
            noise: (handicap * (handicap + params::SKILL_NOISE_OFFSET) / params::SKILL_NOISE_DIVISOR) as Score,
            blindness: u64::from(handicap.pow(3) / params::SKILL_BLINDNESS_DIVISOR),
            seed,
        }
    }
}

/// What a level below `FULL_SKILL` may search for a turn.
pub fn max_nodes(skill: u32) -> u64 {
    (params::SKILL_BASE_NODES * libm::pow(params::SKILL_NODES_GROWTH, skill.into())) as u64
}

impl<const W: usize> Worker<'_, W> {
    /// A move that is overlooked stays so throughout the search, as a blind spot does.
    #[inline]
    pub(super) fn overlooks(&self, pos: &Position<W>, step: Step) -> bool {
        self.shared.handicap.blindness > 0 && self.is_blind_spot(pos, step)
    }

    #[cold]
    fn is_blind_spot(&self, pos: &Position<W>, step: Step) -> bool {
        if !step.is_move() {
            return false;
        }
        let board = &self.rules.spec.board;
        let from = board.point(step.from());
        let to = board.point(step.to());
        let forward = board.facing(pos.turn.seat, [0, 1, 0]);
        let advance: i32 = (0..2).map(|axis| (to[axis] - from[axis]) * forward[axis]).sum();

        let mut difficulty = board.distance(step.from(), step.to()).min(params::SKILL_MAX_DISTANCE) as u64;
        if advance < 0 {
            // Retreats are the moves that people miss most.
            difficulty += 1;
        }

        let handicap = &self.shared.handicap;
        let chance = (handicap.blindness * difficulty).min(params::SKILL_MAX_BLINDNESS);
        mix64(handicap.seed ^ u64::from(step.bits())) % PER_MILLE < chance
    }
}
