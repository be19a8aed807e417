//! XBoard's time controls.

use crate::protocol::error::XBoardError;
use crate::protocol::numbers::{read_number, seconds};
use hensoku_engine::search::{Clock, Limits};
use std::time::Duration;

pub struct TimeControl {
    /// 0 if the base is for the whole game.
    moves_per_session: u32,
    /// The number of the move with which the first session began.
    first_move_number: u16,
    base: Duration,
    increment: Duration,
    /// Set by `st`, in place of the clock.
    pub per_turn: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub left: Duration,
}

impl Default for TimeControl {
    /// XBoard's own default: 40 moves in 5 minutes.
    fn default() -> Self {
        let base = Duration::from_secs(5 * 60);
        Self {
            moves_per_session: 40,
            first_move_number: 1,
            base,
            increment: Duration::ZERO,
            per_turn: None,
            depth: None,
            nodes: None,
            left: base,
        }
    }
}

impl TimeControl {
    /// Reads the arguments of `level 40 5 0` or `level 0 0:30 0.5`. After an error nothing has changed.
    /// The session begins with the engine's next move, which has `move_number`.
    pub fn set_level(&mut self, arguments: &str, move_number: u16) -> Result<(), XBoardError> {
        let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(XBoardError::BadLevel);
        };
        let base = without_suffix(base);
        let (base_minutes, base_seconds) = base.split_once(':').unwrap_or((base, "0"));
        let number = |text| read_number("level", text);
        let moves_per_session = number(moves)? as u32;
        let base = seconds(60.0 * number(base_minutes)? + number(base_seconds)?);
        let increment = seconds(number(increment)?);

        *self = Self {
            moves_per_session,
            first_move_number: move_number,
            base,
            increment,
            per_turn: None,
            left: base,
            ..*self
        };
        Ok(())
    }

    /// Moves are counted from 1 again, as after `setboard`.
    pub fn begin_play(&mut self) {
        self.first_move_number = 1;
    }

    pub fn begin_game(&mut self) {
        self.left = self.base;
        self.depth = None;
        self.nodes = None;
    }

    /// Keeps the clock until the GUI next gives its own reading.
    pub fn spend(&mut self, time: Duration, move_number: u16) {
        self.left = self.left.saturating_sub(time) + self.increment;
        if self.turns_to_go(move_number) == Some(1) {
            self.left += self.base;
        }
    }

    /// The limits of the engine's move with this number, counted from the start of play.
    pub fn limits(&self, move_number: u16, overhead: Duration) -> Limits {
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, ..Limits::default() };
        match self.per_turn {
            // The overhead takes at most a quarter of the time.
            Some(time) => limits.time = Some(time - overhead.min(time / 4)),
            None => {
                let turns_to_go = self.turns_to_go(move_number);
                limits.clock = Some(Clock { left: self.left, increment: self.increment, turns_to_go });
            }
        }
        limits
    }

    fn turns_to_go(&self, move_number: u16) -> Option<u32> {
        let made = move_number.saturating_sub(self.first_move_number);
        let made_in_session = u32::from(made).checked_rem(self.moves_per_session)?;
        Some(self.moves_per_session - made_in_session)
    }
}

/// `25` for `25+5`. The protocol keeps what follows the minutes or the seconds for later use.
fn without_suffix(base: &str) -> &str {
    let leading_time = base.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '.' && symbol != ':').next();
    let Some(time) = leading_time.filter(|time| !time.is_empty()) else { return base };
    let end = time.match_indices(':').nth(1).map_or(time.len(), |(second_colon, _)| second_colon);
    time[..end].trim_end_matches(':')
}
