//! The static evaluation as the search uses it: raw, corrected, or lazily estimated.

use super::lone_king_endings;
use super::params;
use super::score::{self, Score};
use super::tt::{NO_EVAL, TtEntry};
use super::worker::Worker;
use crate::eval::MAX_EVAL;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, mix64};
use hensoku_core::ruleset::{Hooks, Ruleset, Scope, Shortcuts};

/// The fade that would leave nothing of an evaluation.
const WHOLE_FADE: Score = 1 << 16;

/// Where an evaluation very probably lies.
#[derive(Clone, Copy)]
pub struct EvalRange {
    pub low: Score,
    pub high: Score,
}

impl EvalRange {
    /// A point near the top, which prunes few captures that the true evaluation would not.
    #[inline]
    pub fn optimistic(self) -> Score {
        (self.low + params::LAZY_EVAL_TOP_WEIGHT * self.high) / (params::LAZY_EVAL_TOP_WEIGHT + 1)
    }
}

/// Whether every step hands the turn to the one opponent, and changes the evaluation by little but what it wins.
pub fn is_predictable<const W: usize>(rules: &Ruleset<W>) -> bool {
    rules.keeps(Shortcuts::FUTILITY | Shortcuts::EXCHANGES)
        && !rules.has_hook(Hooks::EFFECT | Hooks::SETTLE | Hooks::BEGIN_TURN | Hooks::EVAL_TERM | Hooks::PLACING)
        && !rules.is_multiplayer()
}

/// How much an evaluation fades with each idle turn, so as to be halved when the game is drawn by no progress.
pub fn fade_rate<const W: usize>(rules: &Ruleset<W>, root: &Position<W>) -> Score {
    let turns = Score::from(rules.spec.no_progress.unwrap_or(u16::MAX).max(params::FADE_MIN_TURNS));
    WHOLE_FADE / (2 * Score::from(rules.seat_count(root)) * turns)
}

impl<const W: usize> Worker<'_, W> {
    /// The evaluation for the camp to act, on this game's scale.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> Score {
        let mut centipawns = match lone_king_endings::evaluate(self.rules, pos) {
            Some(known) => known,
            None => self.evaluate_for_camp(pos),
        };
        let noise = self.shared.handicap.noise;
        if rarely(noise > 0) {
            centipawns += (mix64(self.tt_key(pos)) % (2 * noise as u64)) as Score - noise;
        }
        if rarely(self.rules.spec.has_chance) { score::to_expectation(centipawns) } else { centipawns }
    }

    /// Whether the evaluation means anything here.
    #[inline(always)]
    pub fn is_calm(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        !scope.in_check() && !scope.compelled && pos.turn.actor.is_some() && !self.is_king_threatened(pos)
    }

    /// The evaluation of a calm position, from its TT entry if that has one.
    #[inline(always)]
    pub fn raw_eval(&self, pos: &Position<W>, scope: &Scope<W>, tt_entry: Option<TtEntry>) -> Option<Score> {
        if !self.is_calm(pos, scope) {
            return None;
        }
        match tt_entry {
            Some(entry) if entry.eval != NO_EVAL => Some(entry.eval),
            _ => Some(self.evaluate(pos)),
        }
    }

    /// Lazy evaluation: an estimate from the parent's evaluation and from what the last step won.
    #[inline(always)]
    pub fn lazy_eval(&self) -> Option<EvalRange> {
        if !self.is_predictable {
            return None;
        }
        let parent = self.frame_before(1);
        let gain = Score::from(parent.gain);
        let estimate = -parent.eval? - gain;
        let margin = self.tunables.lazy_eval_margin + gain.abs() / params::LAZY_EVAL_GAIN_DIVISOR;
        Some(EvalRange { low: estimate - margin, high: estimate + margin })
    }

    /// An evaluation that fades as a draw by no progress nears, with what correction history knows of its errors.
    #[inline(always)]
    pub fn corrected_eval(&self, pos: &Position<W>, raw_eval: Score) -> Score {
        if rarely(self.is_exact) {
            return raw_eval;
        }
        // Correction history would spread the values of won positions to a known draw with the same pawns.
        if rarely(raw_eval == 0) && lone_king_endings::evaluate(self.rules, pos) == Some(0) {
            return 0;
        }
        let fade = (Score::from(pos.halfmove_clock) * self.fade_rate).min(WHOLE_FADE / 2);
        let faded = raw_eval - raw_eval * fade / WHOLE_FADE;
        if rarely(self.rules.spec.has_chance) {
            return faded;
        }
        let correction = self.history.correction(pos, self.last_two_steps()) * self.tunables.correction_weight;
        (faded + correction / params::HISTORY_MAX).clamp(-MAX_EVAL, MAX_EVAL)
    }
}
