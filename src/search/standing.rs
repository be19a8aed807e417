//! The evaluation as the search uses it.

use super::score::{self, Score};
use super::table::Entry;
use super::worker::Worker;
use crate::cpu::rarely;
use crate::eval::LARGEST;
use crate::game::{Game, Scope};
use crate::position::{Position, scramble};

/// What an evaluation would have faded by when nothing was left of it.
const WHOLE_FADE: Score = 1 << 16;

/// How much an evaluation fades with each idle turn: by half when the game is drawn.
pub fn fading<const W: usize>(game: &Game<W>, root: &Position<W>) -> Score {
    let turns = Score::from(game.spec.no_progress.unwrap_or(u16::MAX).max(50));
    WHOLE_FADE / (2 * Score::from(game.seat_count(root)) * turns)
}

impl<const W: usize> Worker<'_, W> {
    /// The evaluation for the side to act, on this game's scale.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> Score {
        let mut centipawns = self.centipawns(pos);
        let blur = self.crew.handicap.blur;
        if rarely(blur > 0) {
            centipawns += (scramble(self.key(pos)) % (2 * blur as u64)) as Score - blur;
        }
        if rarely(self.game.spec.has_chance) { score::squash(centipawns) } else { centipawns }
    }

    /// The evaluation, from the table if it is there, unless it means nothing in this position.
    #[inline(always)]
    pub fn raw_eval(&self, pos: &Position<W>, scope: &Scope<W>, hit: Option<Entry>) -> Option<Score> {
        match hit {
            _ if !self.is_calm(pos, scope) => None,
            Some(hit) => Some(hit.eval),
            None => Some(self.evaluate(pos)),
        }
    }

    /// An evaluation with what the search has learnt of its errors, fading as a draw by no progress nears.
    #[inline(always)]
    pub fn corrected(&self, pos: &Position<W>, eval: Score) -> Score {
        if rarely(self.is_exact) {
            return eval;
        }
        let faded = eval - eval * (Score::from(pos.idle_turns) * self.fading).min(WHOLE_FADE / 2) / WHOLE_FADE;
        if rarely(self.game.spec.has_chance) {
            faded
        } else {
            (faded + self.history.correction(pos)).clamp(-LARGEST, LARGEST)
        }
    }
}
