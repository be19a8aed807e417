//! Who has won and why, for the people at a sitting to read.

use super::record::{ABANDONED, ADJUDICATION, INFRACTION};
use super::{RESIGNATION, Sitting, TIME_FORFEIT, TOO_LONG};
use hensoku_core::board::Army;
use hensoku_core::ruleset::Outcome;
use hensoku_core::words::list;

impl Sitting {
    /// Such as "You won: Black's commander was captured (1-0).", once the game is over.
    pub fn verdict(&self) -> Option<String> {
        let outcome = self.outcome()?;
        let spec = self.game.variant.spec();
        let cause = match self.conclusion {
            Some(conclusion) => self.conclusion_in_words(conclusion),
            None => self.game.end_in_words()?,
        };
        let cause = format!("{cause} ({})", outcome.score());

        let (leaders, others) = self.leaders_and_others(outcome);
        if others.is_empty() {
            return Some(format!("Drawn: {cause}."));
        }
        let is_shared = leaders.iter().any(|&seat| spec.side_of(seat) != spec.side_of(leaders[0]));
        let verb = match (is_shared, leaders.len()) {
            (true, _) => "share the point",
            (false, 1) => "wins",
            (false, _) => "win",
        };
        let result = format!("{} {verb}", self.names(&leaders));

        Some(match self.only_persons_side() {
            None => format!("{result}: {cause}."),
            Some(side) if leaders.contains(&side) && is_shared => format!("You drew: {cause}. {result}."),
            Some(side) if leaders.contains(&side) => format!("You won: {cause}."),
            Some(_) if spec.sides() > 2 => format!("You lost: {cause}. {result}."),
            Some(_) => format!("You lost: {cause}."),
        })
    }

    /// The side that the people play for, unless there are none or they play against each other.
    fn only_persons_side(&self) -> Option<Army> {
        let spec = self.game.variant.spec();
        let side = self.persons_side()?;
        self.persons.iter().all(|&seat| spec.side_of(seat) == side).then_some(side)
    }

    fn leaders_and_others(&self, outcome: Outcome) -> (Vec<Army>, Vec<Army>) {
        let seats = self.game.variant.spec().board.armies();
        let largest_share = seats.clone().map(|seat| outcome.share(seat)).max();
        seats.partition(|&seat| Some(outcome.share(seat)) == largest_share)
    }

    fn names(&self, seats: &[Army]) -> String {
        let board = &self.game.variant.spec().board;
        list(&seats.iter().map(|&seat| board.army_name(seat)).collect::<Vec<_>>(), "and")
    }

    /// An end that the board does not show.
    fn conclusion_in_words(&self, outcome: Outcome) -> String {
        let (_, mut losers) = self.leaders_and_others(outcome);
        losers.retain(|&seat| !self.game.is_out(seat));
        let to_act = self.game.seat_to_act();
        let on_the_clock = self.names(&[to_act]);

        match outcome.reason {
            TIME_FORFEIT if losers.is_empty() => {
                format!("{on_the_clock} ran out of time, but the other side lacks the men to win")
            }
            TIME_FORFEIT if losers.contains(&to_act) => format!("{on_the_clock} ran out of time"),
            TIME_FORFEIT => format!("{} ran out of time", self.names(&losers)),
            RESIGNATION if !losers.is_empty() => format!("{} resigned", self.names(&losers)),
            INFRACTION if !losers.is_empty() => format!("{} broke the rules", self.names(&losers)),
            TOO_LONG => "the game grew too long".into(),
            ABANDONED => "the game was abandoned".into(),
            ADJUDICATION => "the game was adjudicated".into(),
            _ => "that is the recorded result".into(),
        }
    }
}
