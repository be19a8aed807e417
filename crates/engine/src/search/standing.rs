//! The evaluation as the search uses it.

use super::score::{self, Score, Window};
use super::table::{Entry, UNEVALUATED};
use super::worker::Worker;
use crate::eval::MAX_EVAL;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, splitmix};
use hensoku_core::ruleset::{Hooks, Ruleset, Scope, Shortcuts};

/// What an evaluation would have faded by when nothing was left of it.
const WHOLE_FADE: Score = 1 << 16;

/// How much a step can change the evaluation, besides by what it wins.
const FORECAST_DOUBT: Score = 100;

/// Whether every step hands the turn to the one opponent, and changes the evaluation by little but what it wins.
pub fn can_forecast<const W: usize>(rules: &Ruleset<W>) -> bool {
    rules.keeps(Shortcuts::FUTILITY | Shortcuts::EXCHANGES)
        && !rules.has_hook(Hooks::EFFECT | Hooks::SETTLE | Hooks::BEGIN_TURN | Hooks::EVAL_TERM | Hooks::PLACING)
        && !rules.is_crowded()
}

/// How much an evaluation fades with each idle turn: by half when the game is drawn.
pub fn fading<const W: usize>(rules: &Ruleset<W>, root: &Position<W>) -> Score {
    let turns = Score::from(rules.spec.no_progress.unwrap_or(u16::MAX).max(50));
    WHOLE_FADE / (2 * Score::from(rules.seat_count(root)) * turns)
}

impl<const W: usize> Worker<'_, W> {
    /// The evaluation for the side to act, on this game's scale.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> Score {
        let mut centipawns = self.centipawns(pos);
        let blur = self.crew.handicap.blur;
        if rarely(blur > 0) {
            centipawns += (splitmix(self.key(pos)) % (2 * blur as u64)) as Score - blur;
        }
        if rarely(self.rules.spec.has_chance) { score::squash(centipawns) } else { centipawns }
    }

    /// The evaluation, from the table if it is there, unless it means nothing in this position.
    #[inline(always)]
    pub fn raw_eval(&self, pos: &Position<W>, scope: &Scope<W>, hit: Option<Entry>) -> Option<Score> {
        match hit {
            _ if !self.is_calm(pos, scope) => None,
            Some(hit) if hit.eval != UNEVALUATED => Some(hit.eval),
            _ => Some(self.evaluate(pos)),
        }
    }

    /// The range in which the evaluation very probably lies, to judge by the last one and by what the step won.
    #[inline(always)]
    pub fn forecast(&self) -> Option<Window> {
        let last = self.frame_before(1);
        let (eval, gain) = (last.eval.filter(|_| self.forecasts)?, Score::from(last.gain));
        let doubt = FORECAST_DOUBT + gain.abs() / 4;
        Some(Window { alpha: -eval - gain - doubt, beta: -eval - gain + doubt })
    }

    /// An evaluation with what the search has learnt of its errors, fading as a draw by no progress nears.
    #[inline(always)]
    pub fn corrected(&self, pos: &Position<W>, eval: Score) -> Score {
        if rarely(self.is_exact) {
            return eval;
        }
        let faded = eval - eval * (Score::from(pos.halfmove_clock) * self.fading).min(WHOLE_FADE / 2) / WHOLE_FADE;
        if rarely(self.rules.spec.has_chance) {
            faded
        } else {
            (faded + self.history.correction(pos)).clamp(-MAX_EVAL, MAX_EVAL)
        }
    }
}
