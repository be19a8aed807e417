//! A clock for each seat.

use hensoku_core::board::{Army, MAX_ARMIES, PerArmy};
use hensoku_engine::deadline::Instant;
use hensoku_engine::search::Clock;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Deserialize, Serialize)]
pub struct Clocks {
    pub(super) increment: Duration,
    /// Without what the running clock has used.
    left: PerArmy<Duration>,
    /// A person's clock. The engine pays for its searches alone, since it cannot think while the page is closed.
    #[serde(skip)]
    running: Option<Running>,
    /// From the oldest.
    readings: Vec<Reading>,
}

#[derive(Clone, Copy)]
struct Running {
    seat: Army,
    since: Instant,
}

/// What the clocks showed when so many steps had been played.
#[derive(Clone, Deserialize, Serialize)]
struct Reading {
    played: usize,
    left: PerArmy<Duration>,
}

impl Clocks {
    pub fn new(base: Duration, increment: Duration, played: usize) -> Self {
        Self::resume(&[base; MAX_ARMIES], increment, played)
    }

    /// With a time for each seat.
    pub fn resume(times: &[Duration], increment: Duration, played: usize) -> Self {
        let left = std::array::from_fn(|seat| times.get(seat).copied().unwrap_or_default());
        Self { increment, left, running: None, readings: vec![Reading { played, left }] }
    }

    pub fn left(&self, seat: Army) -> Duration {
        match self.running {
            Some(running) if running.seat == seat => self.left[seat].saturating_sub(running.since.elapsed()),
            _ => self.left[seat],
        }
    }

    pub fn for_search(&self, seat: Army) -> Clock {
        Clock { left: self.left(seat), increment: self.increment, turns_to_go: None }
    }

    pub fn running_seat(&self) -> Option<Army> {
        self.running.map(|running| running.seat)
    }

    /// Stops the clock that runs, if one does.
    pub fn stop(&mut self) {
        if let Some(seat) = self.running_seat() {
            self.left[seat] = self.left(seat);
        }
        self.running = None;
    }

    pub fn start(&mut self, seat: Army) {
        self.stop();
        self.running = Some(Running { seat, since: Instant::now() });
    }

    pub fn charge(&mut self, seat: Army, time: Duration) {
        self.left[seat] = self.left[seat].saturating_sub(time);
    }

    /// A seat's turn has ended with so many steps played.
    pub fn press(&mut self, seat: Army, played: usize) {
        self.stop();
        self.left[seat] = self.left[seat].saturating_add(self.increment);
        self.readings.push(Reading { played, left: self.left });
    }

    /// Restores the times of when so many steps had been played, or the first times if that was before them.
    pub fn go_back_to(&mut self, played: usize) {
        let kept = self.readings.partition_point(|reading| reading.played <= played).max(1);
        self.readings.truncate(kept);

        if let Some(reading) = self.readings.last_mut() {
            reading.played = reading.played.min(played);
            self.left = reading.left;
        }
        self.running = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(clocks: &Clocks) -> [u64; 2] {
        [Army::WHITE, Army::BLACK].map(|seat| clocks.left(seat).as_secs())
    }

    #[test]
    fn a_take_back_restores_the_times_of_that_moment() {
        let mut clocks = Clocks::new(Duration::from_secs(60), Duration::from_secs(2), 0);
        for (played, seat) in (1..).zip([Army::WHITE, Army::BLACK, Army::WHITE]) {
            clocks.charge(seat, Duration::from_secs(10));
            clocks.press(seat, played);
        }
        assert_eq!(seconds_left(&clocks), [44, 52]);

        clocks.go_back_to(1);
        assert_eq!(seconds_left(&clocks), [52, 60]);
    }
}
