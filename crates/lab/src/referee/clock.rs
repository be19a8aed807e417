//! Time controls, and the clocks of a game.

use hensoku_core::board::Army;
use hensoku_core::game::Game;
use std::time::Duration;

/// A timeout that no turn reaches, and that can still be added to an `Instant`.
const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    /// The base is given again after so many moves.
    pub session: Option<u16>,
    pub base: Duration,
    pub increment: Duration,
}

/// How a side's time is limited.
#[derive(Clone, Copy, Debug, Default)]
pub enum TimeLimit {
    #[default]
    None,
    PerTurn(Duration),
    Clock(TimeControl),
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
    fn new(control: TimeControl) -> Self {
        Self { control, left: control.base, moves_to_go: control.session, sessions_ended: 0 }
    }

    /// Readies the clock for the move after so many.
    fn begin_move(&mut self, moves_made: u16) {
        let Some(session) = self.control.session else { return };
        let sessions_ended = moves_made / session;
        self.left += self.control.base * u32::from(sessions_ended - self.sessions_ended);
        self.sessions_ended = sessions_ended;
        self.moves_to_go = Some(session - moves_made % session);
    }

    fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }

    fn add_increment(&mut self) {
        self.left += self.control.increment;
    }
}

#[derive(Clone, Copy)]
enum Timer {
    None,
    PerTurn(Duration),
    Clock(Clock),
}

/// The time of each seat at the board. Partners have the same limit, and a clock each.
pub struct Clocks {
    timers: Vec<Timer>,
    /// The number of the game's first move. An opening's moves count towards a session, as they do for XBoard engines.
    first_move: u16,
    margin: Duration,
    timeout: Duration,
}

impl Clocks {
    /// `limits` are by side. A side may overstep its time by `margin`, and one without a limit may take `timeout`.
    pub fn new(game: &Game, limits: &[TimeLimit], margin: Duration, timeout: Duration) -> Self {
        let spec = game.variant.spec();
        let timer = |seat: Army| match limits[spec.side_of(seat).index()] {
            TimeLimit::None => Timer::None,
            TimeLimit::PerTurn(time) => Timer::PerTurn(time),
            TimeLimit::Clock(control) => Timer::Clock(Clock::new(control)),
        };
        let timers = spec.board.armies().map(timer).collect();
        Self { timers, first_move: game.truncated(0).move_number(), margin, timeout }
    }

    pub(super) fn untimed(game: &Game) -> Self {
        let limits = vec![TimeLimit::None; game.variant.spec().sides().into()];
        Self::new(game, &limits, Duration::ZERO, NO_TIMEOUT)
    }

    pub fn of(&self, seat: Army) -> Option<Clock> {
        match self.timers[seat.index()] {
            Timer::Clock(clock) => Some(clock),
            Timer::None | Timer::PerTurn(_) => None,
        }
    }

    /// How long a seat may take over its next answer.
    pub(super) fn allowance(&self, seat: Army) -> Duration {
        match self.timers[seat.index()] {
            Timer::None => self.timeout,
            Timer::PerTurn(time) => time + self.margin,
            Timer::Clock(clock) => clock.left + self.margin,
        }
    }

    pub(super) fn begin_turn(&mut self, seat: Army, move_number: u16) {
        if let Timer::Clock(clock) = &mut self.timers[seat.index()] {
            clock.begin_move(move_number - self.first_move);
        }
    }

    pub(super) fn spend(&mut self, seat: Army, time: Duration) {
        if let Timer::Clock(clock) = &mut self.timers[seat.index()] {
            clock.spend(time);
        }
    }

    pub(super) fn add_increment(&mut self, seat: Army) {
        if let Timer::Clock(clock) = &mut self.timers[seat.index()] {
            clock.add_increment();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_session_is_given_once() {
        let control =
            TimeControl { session: Some(2), base: Duration::from_secs(10), increment: Duration::from_secs(1) };
        let mut clock = Clock::new(control);
        let readings = [0, 1, 2, 2, 3].map(|moves_made| {
            clock.begin_move(moves_made);
            clock.spend(Duration::from_secs(3));
            clock.add_increment();
            (clock.left.as_secs(), clock.moves_to_go.unwrap())
        });
        assert_eq!(readings, [(8, 2), (6, 1), (14, 2), (12, 2), (10, 1)]);
    }
}
