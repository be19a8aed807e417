//! A sitting as PGN has it, with an end that the board does not show.

use super::{RESIGNATION, Sitting};
use hensoku_core::board::Army;
use hensoku_core::pgn::{Note, Scoresheet, Tags, parse_result};
use hensoku_core::ruleset::Outcome;

pub(crate) const TIME_FORFEIT: &str = "time forfeit";
pub(crate) const TOO_LONG: &str = "too long a game";
pub(super) const ABANDONED: &str = "abandoned";
pub(super) const ADJUDICATION: &str = "adjudication";
pub(super) const INFRACTION: &str = "rules infraction";

/// The tag that says how a game has ended.
const TERMINATION: &str = "Termination";
const REASONS: [&str; 6] = [RESIGNATION, TIME_FORFEIT, TOO_LONG, ABANDONED, ADJUDICATION, INFRACTION];
/// For a result whose tags give none of the `REASONS`.
const UNKNOWN_REASON: &str = "as recorded";

impl Sitting {
    /// Takes up a saved game. One with a result is over.
    pub fn resume(sheet: &Scoresheet, persons: Vec<Army>) -> Self {
        let mut sitting = Self::new(sheet.game.clone(), persons);
        if sitting.result() != sheet.result {
            sitting.conclusion = recorded_outcome(sheet);
        }
        sitting
    }

    /// The game for saving. Its moves are sealed while they would give a secret away.
    pub fn sealed_scoresheet(&self, tags: Tags) -> Scoresheet {
        let mut sheet = self.true_scoresheet(tags, Vec::new());
        if self.viewer().is_some() {
            sheet.seal();
        }
        sheet
    }

    /// With any hidden men.
    pub(crate) fn true_scoresheet(&self, mut tags: Tags, notes: Vec<(usize, Note)>) -> Scoresheet {
        if let Some(termination) = self.new_termination(&tags) {
            tags.set(TERMINATION, termination);
        }
        Scoresheet { tags, game: self.game.clone(), notes, result: self.result() }
    }

    /// `None` if the tags are right as they are. They may tell of an end that has since been taken back.
    fn new_termination(&self, tags: &Tags) -> Option<&'static str> {
        if let Some(conclusion) = self.conclusion {
            return Some(conclusion.reason).filter(|&reason| reason != recorded_reason(tags));
        }
        if self.outcome().is_none() {
            return tags.get(TERMINATION).map(|_| "unterminated");
        }
        (recorded_reason(tags) != UNKNOWN_REASON).then_some("normal")
    }
}

/// With three sides, those with the largest share count as the winners.
fn recorded_outcome(sheet: &Scoresheet) -> Option<Outcome> {
    let sides = sheet.game.variant.spec().sides();
    let shares = parse_result(&sheet.result).filter(|shares| shares.len() == usize::from(sides))?;
    let reason = recorded_reason(&sheet.tags);
    if let [first_share, _] = shares[..] {
        return Some(Outcome::split(Army::WHITE, first_share, reason));
    }
    let largest = shares.iter().max();
    Some(Outcome::among(sides, |side| shares.get(side.index()) == largest, reason))
}

fn recorded_reason(tags: &Tags) -> &'static str {
    let termination = tags.get(TERMINATION).unwrap_or_default();
    REASONS.into_iter().find(|reason| reason.eq_ignore_ascii_case(termination)).unwrap_or(UNKNOWN_REASON)
}
