//! The umpire of a game in which a player cannot see the other's men, such as Kriegspiel.
//!
//! The [`Umpire`] holds the true position, and hands out only what the rules let a player know: an [`Announcement`]
//! for both players, and for each a [`Sight`] of its own men. A [`Testimony`] is all that one seat has been told.
//! None of these types can reach the true position, so a player that is given only them cannot cheat.

mod announcement;
mod knowledge;
mod message;
mod tries;

use crate::board::Army;
use crate::position::{Position, Step};
use crate::ruleset::StepText;
use crate::ruleset::{Ruleset, Secrets};

pub use announcement::{Announcement, Capture};
pub use knowledge::{Briefing, News, Sight, Testimony};
pub use message::UmpireError;
pub(crate) use message::{illegal_line, moved_line, start_line};
pub use tries::{Tries, attempt_at, resolve, tries};

/// An attempt that the umpire turns down.
#[derive(Debug, thiserror::Error)]
#[error("{attempt} is illegal ({})", if *is_public { "both players are told" } else { "only the mover is told" })]
pub struct IllegalTry {
    attempt: StepText,
    is_public: bool,
}

/// Whether the umpire tells little: not where a man is taken, from where a check comes, or how many pawns can capture.
pub fn is_sparse<const W: usize>(rules: &Ruleset<W>) -> bool {
    rules.spec.secrets == Secrets::Men { is_sparse: true }
}

/// Judges and plays the steps of a game, and tells each seat what it may know.
pub struct Umpire<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    truth: Position<W>,
}

impl<'a, const W: usize> Umpire<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, start: Position<W>) -> Self {
        Self { rules, truth: start }
    }

    /// What a seat is told before the first move.
    pub fn brief(&self, seat: Army) -> Briefing<W> {
        let Self { rules, truth } = self;
        let news =
            News { attempt: None, announcement: Announcement::of(rules, truth), sight: Sight::of(rules, truth, seat) };

        let foes = rules.foes_of(truth, seat);
        let enemy_pawns = foes.select(|cell| rules.is_pawn(truth.at(cell))).count();
        Briefing { seat, news, enemy_pawns, enemy_pieces: foes.count() - enemy_pawns }
    }

    /// The legal step that an attempt comes to, or the words in which the umpire turns it down.
    pub fn judge(&self, attempt: Step) -> Result<Step, IllegalTry> {
        resolve(self.rules, &self.truth, attempt)
            .ok_or_else(|| IllegalTry { attempt: self.rules.step_text(attempt), is_public: is_sparse(self.rules) })
    }

    /// Plays a legal step, and tells one seat of it.
    pub fn play(&mut self, step: Step, hearer: Army) -> News<W> {
        let before = self.truth;
        self.truth = self.rules.play(&before, step);
        News {
            attempt: (before.turn.seat == hearer).then(|| attempt_at(step)),
            announcement: Announcement::after(self.rules, &before, step, &self.truth),
            sight: Sight::of(self.rules, &self.truth, hearer),
        }
    }
}
