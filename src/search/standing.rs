//! The evaluation as the search uses it.

use super::score::{self, Score};
use super::worker::Worker;
use crate::eval::LARGEST;
use crate::position::{Position, scramble};

impl<const W: usize> Worker<'_, W> {
    /// The evaluation for the side to act, on this game's scale.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> Score {
        let mut centipawns = self.centipawns(pos);
        let blur = self.crew.handicap.blur;
        if blur > 0 {
            centipawns += (scramble(self.key(pos)) % (2 * blur as u64)) as Score - blur;
        }
        if self.game.spec.has_chance { score::squash(centipawns) } else { centipawns }
    }

    /// An evaluation with what the search has learnt of its errors, fading as a draw by no progress nears.
    #[inline(always)]
    pub fn corrected(&self, pos: &Position<W>, eval: Score) -> Score {
        if self.is_exact {
            return eval;
        }
        let span = 2
            * Score::from(self.game.seat_count(pos))
            * Score::from(self.game.spec.no_progress.unwrap_or(u16::MAX).clamp(50, 10_000));
        let faded = eval * (span - Score::from(pos.idle_turns).min(span / 2)) / span;
        if self.game.spec.has_chance { faded } else { (faded + self.history.correction(pos)).clamp(-LARGEST, LARGEST) }
    }
}
