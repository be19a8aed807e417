//! Time controls, and a seat's clock.

use super::read_seconds;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// It is written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    /// The base is given again after so many moves.
    pub session: Option<u16>,
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time = |text: &str| if text.parse() == Ok(0.0) { Some(Duration::ZERO) } else { read_seconds(text).ok() };
        let read = || {
            let (session, rest) =
                text.trim().split_once('/').map_or((None, text.trim()), |(moves, rest)| (Some(moves), rest));
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
            let session =
                session.map(|moves| moves.parse().ok().filter(|&moves| moves > 0).ok_or(())).transpose().ok()?;
            let (base, increment) = (60 * time(minutes)? + time(seconds)?, time(increment)?);
            Some(Self { session, base: if base.is_zero() { increment } else { base }, increment })
        };
        read()
            .filter(|control| !control.base.is_zero())
            .ok_or("expected a time control in seconds, such as 2+0.02, 40/60 or 1:30+1")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let session = self.session.map_or(String::new(), |moves| format!("{moves}/"));
        let increment =
            if self.increment.is_zero() { String::new() } else { format!("+{}", self.increment.as_secs_f64()) };
        write!(f, "{session}{}{increment}", self.base.as_secs_f64())
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub control: TimeControl,
    pub left: Duration,
    /// Moves until the next session.
    pub moves_to_go: Option<u16>,
    sessions_ended: u16,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: control.base, moves_to_go: control.session, sessions_ended: 0 }
    }

    /// Readies the clock for the move after so many. Those of the opening count, as they do for XBoard engines.
    pub fn begin_move(&mut self, moves_made: u16) {
        let Some(session) = self.control.session else { return };
        let ended = std::mem::replace(&mut self.sessions_ended, moves_made / session);
        self.left += self.control.base * u32::from(self.sessions_ended - ended);
        self.moves_to_go = Some(session - moves_made % session);
    }

    pub fn spend(&mut self, time: Duration, ends_turn: bool) {
        self.left = self.left.saturating_sub(time) + self.control.increment * u32::from(ends_turn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, clean) in [("2+0.02", "2+0.02"), ("40/1:30", "40/90"), ("0:05+0", "5"), ("0+1", "1+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), clean);
        }
        assert!(["", "0", "-1", "0/5", "1+x", "nan", "1e99"].iter().all(|text| text.parse::<TimeControl>().is_err()));
    }

    #[test]
    fn each_session_is_given_once() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        let readings = [0, 1, 2, 2, 3].map(|moves_made| {
            clock.begin_move(moves_made);
            clock.spend(Duration::from_secs(3), true);
            (clock.left.as_secs(), clock.moves_to_go.unwrap())
        });
        assert_eq!(readings, [(8, 2), (6, 1), (14, 2), (12, 2), (10, 1)]);
    }
}
