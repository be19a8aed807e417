//! What the referee asks of whoever plays a side.

use super::{Clock, Clocks, FailedTry, SeatError};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::deadline::Instant;
use std::fmt;

/// A larger score from an engine is cut to this.
const MAX_SCORE: i64 = 32_000;
/// What a mate counts for in adjudication.
const MATE_CENTIPAWNS: i32 = 100_000;

/// Whoever chooses the steps of a side: a search, a random mover or an engine process.
pub trait Seat {
    /// Chooses what to play in `request.game`.
    ///
    /// The game is not over, no roll is due, and a side of this seat is to act. Nothing else announces what has been
    /// played, so a seat catches up from the game, which only grows between requests. The game is the true one: where
    /// it has secrets, the seat must keep them from whatever does its choosing.
    ///
    /// A seat that waits for something must give up at `request.deadline`, with [`SeatError::OutOfTime`]. Any error
    /// ends the game, and the seat is not asked again.
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError>;

    /// Whether an [`Answer::Text`] may hold only the start of a turn. The seat is then asked for the rest, on the same
    /// clock. Otherwise such an answer forfeits the game.
    fn answers_by_step(&self) -> bool {
        false
    }
}

/// Which seat plays which side.
pub enum Seating<'a> {
    /// One seat plays every side.
    Alone(&'a mut dyn Seat),
    /// The challenger has one side, and the holder all the others.
    Challenge { challenger: &'a mut dyn Seat, side: Army, holder: &'a mut dyn Seat },
    /// A seat for each side, in order.
    BySide(Vec<&'a mut dyn Seat>),
}

impl Seating<'_> {
    pub(super) fn seat_of(&mut self, side_to_act: Army) -> &mut dyn Seat {
        match self {
            Self::Alone(seat) => *seat,
            Self::Challenge { challenger, side, .. } if *side == side_to_act => *challenger,
            Self::Challenge { holder, .. } => *holder,
            Self::BySide(seats) => seats[side_to_act.index()],
        }
    }
}

pub struct Request<'a> {
    pub game: &'a Game,
    pub clocks: &'a Clocks,
    /// Those of all sides, in order.
    pub failed_tries: &'a [FailedTry],
    pub deadline: Instant,
}

impl Request<'_> {
    /// The clock that is running, if the seat plays on one.
    pub fn own_clock(&self) -> Option<Clock> {
        self.clocks.of(self.game.seat_to_act())
    }
}

/// Steps from this process are trusted to be legal, and only text is judged.
pub enum Answer {
    /// A step that took no thought. It is not recorded as a turn, and adjudication passes over it.
    Step(Step),
    /// The rest of the turn.
    Turn { steps: Vec<Step>, evaluation: Evaluation },
    /// Steps in any notation, joined by commas.
    Text { text: String, evaluation: Option<Evaluation> },
}

/// What a seat thinks of the position, for its own side. It prints as in a PGN comment: `+0.25/12` or `-M3/9`.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub depth: u32,
    /// Centipawns, or turns to mate.
    pub score: i16,
    pub is_mate: bool,
}

impl Evaluation {
    /// From the numbers that an engine has sent, however large.
    pub fn reported(depth: u32, score: i64, is_mate: bool) -> Self {
        Self { depth, score: score.clamp(-MAX_SCORE, MAX_SCORE) as i16, is_mate }
    }

    pub(super) fn centipawns(self) -> i32 {
        if self.is_mate { i32::from(self.score.signum()) * MATE_CENTIPAWNS } else { self.score.into() }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_mate {
            let sign = if self.score > 0 { '+' } else { '-' };
            write!(f, "{sign}M{}/{}", self.score.abs(), self.depth)
        } else {
            write!(f, "{:+.2}/{}", f64::from(self.score) / 100.0, self.depth)
        }
    }
}
