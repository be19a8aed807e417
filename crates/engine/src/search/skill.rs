//! Weaker play. As a person does, it looks less far ahead, judges roughly, and overlooks long moves.

use super::worker::Worker;
use hensoku_core::position::{Position, Step, splitmix};

pub const FULL_SKILL: u32 = 20;

/// How one search falls short.
pub struct Handicap {
    pub nodes: u64,
    /// Positions are misjudged by up to so many centipawns.
    pub blur: i32,
    /// The chance in a thousand of overlooking a move, for each cell that it goes, up to four.
    pub blindness: u64,
    pub seed: u64,
}

impl Handicap {
    pub const NONE: Self = Self { nodes: u64::MAX, blur: 0, blindness: 0, seed: 0 };

    /// For a level below `FULL_SKILL`.
    pub fn of(skill: u32, seed: u64) -> Self {
        let lack = FULL_SKILL - skill;
        Self {
            nodes: nodes(skill),
            blur: (lack * (lack + 10) / 5) as i32,
            blindness: u64::from(lack.pow(3) / 32),
            seed,
        }
    }
}

/// What a level below `FULL_SKILL` may search for a turn.
pub fn nodes(skill: u32) -> u64 {
    (64.0 * libm::pow(1.55, skill.into())) as u64
}

impl<const W: usize> Worker<'_, W> {
    /// A move that is overlooked stays so throughout the search, as a blind spot does.
    #[inline(always)]
    pub(super) fn overlooks(&self, pos: &Position<W>, step: Step) -> bool {
        self.crew.handicap.blindness > 0 && self.is_blind_spot(pos, step)
    }

    #[cold]
    fn is_blind_spot(&self, pos: &Position<W>, step: Step) -> bool {
        let (handicap, board) = (&self.crew.handicap, &self.rules.spec.board);
        if !step.is_move() {
            return false;
        }
        let forward = board.facing(pos.turn.seat, [0, 1, 0]);
        let advance: i32 =
            (0..2).map(|axis| (board.point(step.to())[axis] - board.point(step.from())[axis]) * forward[axis]).sum();
        // Retreats are the moves that people miss most.
        let remoteness = (board.distance(step.from(), step.to()).min(4) + i32::from(advance < 0)) as u64;
        splitmix(handicap.seed ^ u64::from(step.bits())) % 1000 < (handicap.blindness * remoteness).min(900)
    }
}
