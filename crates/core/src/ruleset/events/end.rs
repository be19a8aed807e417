//! Why a game has ended, in its own terms. `Outcome::reason` is the short form, for programs.

use crate::board::Army;
use crate::piece::Flag;
use crate::position::{Position, Step};
use crate::ruleset::{Cycle, Outcome, Rule, Ruleset, WHOLE};
use crate::words::list;
use std::sync::Arc;

/// Stands for the winner and for the loser where both have done the same.
const EACH_SIDE: &str = "each side";

/// A game that is over, for the rule that has ended it to say why.
pub struct End<'a, const W: usize> {
    pub rules: &'a Ruleset<W>,
    pub pos: &'a Position<W>,
    pub outcome: Outcome,
}

impl<const W: usize> End<'_, W> {
    pub fn name(&self, seat: Army) -> &str {
        self.rules.spec.board.army_name(seat)
    }

    /// The seats that have the whole point, or "each side" after a draw.
    pub fn winner(&self) -> String {
        self.names_with_share(WHOLE)
    }

    /// The seats that have none of it, or "each side" after a draw.
    pub fn loser(&self) -> String {
        self.names_with_share(0)
    }

    pub fn is_draw(&self) -> bool {
        self.seats_with_share(WHOLE).next().is_none()
    }

    /// Which of two seats has made the last move.
    pub fn last_mover(&self) -> &str {
        self.name(self.rules.last_mover(self.pos))
    }

    /// What the winner's royal piece is called.
    pub fn winners_king(&self) -> &str {
        self.king_of(self.seats_with_share(WHOLE).next())
    }

    pub fn losers_king(&self) -> &str {
        self.king_of(self.seats_with_share(0).next())
    }

    /// For a stalemate that goes to the side with "more" or "fewer" men.
    pub fn head_count(&self, amount: &str) -> String {
        let count = |seat: Army| self.rules.men_of(self.pos, seat).count();
        let Some(winner) = self.seats_with_share(WHOLE).next() else {
            return format!("{}, and the sides have equally many men", self.stalemate());
        };
        let counts = format!("{} to {}", count(winner), count(winner.opponent()));
        format!("{}, and {} has {amount} men, {counts}", self.stalemate(), self.name(winner))
    }

    pub fn repetition(&self) -> String {
        format!("the same position occurred {} times", self.rules.spec.repetitions.unwrap_or_default())
    }

    fn stalemate(&self) -> String {
        let seat = self.pos.turn.seat;
        let fate = if self.pos.royal(seat).is_some() { "was stalemated" } else { "had no legal move" };
        format!("{} {fate}", self.name(seat))
    }

    fn seats_with_share(&self, share: u8) -> impl Iterator<Item = Army> {
        self.rules.spec.board.armies().filter(move |&seat| self.outcome.share(seat) == share)
    }

    fn names_with_share(&self, share: u8) -> String {
        let names: Vec<&str> = self.seats_with_share(share).map(|seat| self.name(seat)).collect();
        if names.is_empty() { EACH_SIDE.into() } else { list(&names, "and") }
    }

    /// By the start position, since the man may be gone.
    fn king_of(&self, seat: Option<Army>) -> &str {
        let spec = &self.rules.spec;
        let men = spec.array.iter().map(|(_, man)| man).chain(&spec.reserve);
        let mut own = men.filter(|man| man.army() == seat.unwrap_or(Army::WHITE));
        let king = own
            .find(|man| man.is(Flag::Royal) || spec.piece(man.kind()).royal || spec.profile.vital.contains(man.kind()));
        king.map_or("king", |man| &spec.piece(man.kind()).name)
    }

    /// The endings of chess.
    fn usual_words(&self) -> Option<String> {
        Some(match self.outcome.reason {
            "checkmate" => format!("{} was checkmated", self.name(self.pos.turn.seat)),
            "stalemate" => self.stalemate(),
            "insufficient material" => "neither side has the men to win".into(),
            "repetition" => self.repetition(),
            "no progress" => format!("each player made {} moves without progress", self.rules.spec.no_progress?),
            _ => return None,
        })
    }
}

impl<const W: usize> Ruleset<W> {
    /// Why the game is over, if it is, as a clause such as "Black's commander was captured".
    pub fn end_in_words(&self, pos: &Position<W>, past: &[(Position<W>, Step)]) -> Option<String> {
        let outcome = self.outcome(pos, past)?;
        let words = self.outcome_in_words(pos, past, outcome);
        if self.has_step(pos) {
            return Some(words);
        }

        // A tiebreak hides why play has stopped.
        let draw = self.ending_before_tiebreak(pos);
        Some(if draw == outcome { words } else { format!("{}, and {words}", self.outcome_in_words(pos, past, draw)) })
    }

    fn outcome_in_words(&self, pos: &Position<W>, past: &[(Position<W>, Step)], outcome: Outcome) -> String {
        let cycle = self.spec.repetitions.and_then(|times| Cycle::find(self, past, pos, times));
        let has_ended_it = |rule: &&Arc<dyn Rule<W>>| {
            let repetition = cycle.as_ref().and_then(|cycle| rule.repetition(self, cycle));
            let count = rule.lacks_progress(self, pos).then(|| self.shared(pos, "no progress"));
            let outcomes =
                [rule.verdict(self, pos), rule.stuck(self, pos), rule.break_tie(self, pos), repetition, count];
            outcomes.contains(&Some(outcome))
        };

        let end = End { rules: self, pos, outcome };
        let by_rule = self.rules.iter().find(has_ended_it).and_then(|rule| rule.tell_end(&end));
        by_rule.or_else(|| end.usual_words()).unwrap_or_else(|| outcome.reason.into())
    }
}
