//! XBoard's time controls.

use crate::protocol::{Refusal, read_number, seconds};
use hensoku_engine::search::{Clock, Limits};
use std::time::Duration;

pub struct TimeControl {
    /// Moves to each session, or 0 if the base is for the whole game.
    session: u32,
    base: Duration,
    increment: Duration,
    /// Set by `st`, in place of the rest.
    pub per_turn: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub left: Duration,
}

impl TimeControl {
    /// XBoard's own default: 40 moves in 5 minutes.
    pub fn new() -> Self {
        let base = Duration::from_secs(300);
        Self { session: 40, base, increment: Duration::ZERO, per_turn: None, depth: None, nodes: None, left: base }
    }

    /// Reads `level 40 5 0` or `level 0 0:30 0.5`.
    pub fn set_level(&mut self, text: &str) -> Result<(), Refusal> {
        let [session, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("level needs moves, minutes and an increment".into());
        };
        let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
        let [session, minutes, rest, increment] =
            [session, minutes, rest, increment].map(|text| read_number("level", text));
        let (session, base, increment) = (session? as u32, seconds(60.0 * minutes? + rest?), seconds(increment?));
        *self = Self { session, base, increment, per_turn: None, left: base, ..*self };
        Ok(())
    }

    pub fn begin_game(&mut self) {
        (self.left, self.depth, self.nodes) = (self.base, None, None);
    }

    /// Keeps the clock until the GUI next gives its own reading.
    pub fn spend(&mut self, time: Duration, move_number: u16) {
        let refill = if self.turns_to_go(move_number) == Some(1) { self.base } else { Duration::ZERO };
        self.left = self.left.saturating_sub(time) + self.increment + refill;
    }

    /// The limits of the engine's move with this number, counted from the start of play.
    pub fn limits(&self, move_number: u16, overhead: Duration) -> Limits {
        let clock = Clock { left: self.left, increment: self.increment, turns_to_go: self.turns_to_go(move_number) };
        let time = self.per_turn.map(|time| time - overhead.min(time / 4));
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            time,
            clock: time.is_none().then_some(clock),
            ..Limits::default()
        }
    }

    fn turns_to_go(&self, move_number: u16) -> Option<u32> {
        u32::from(move_number.saturating_sub(1)).checked_rem(self.session).map(|made| self.session - made)
    }
}
