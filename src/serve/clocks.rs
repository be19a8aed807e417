//! A clock for each seat.

use hensoku_core::board::{Army, MAX_ARMIES, PerArmy};
use hensoku_engine::search::Clock;
use std::time::{Duration, Instant};

pub struct Clocks {
    increment: Duration,
    left: PerArmy<Duration>,
    /// A person's clock. The engine pays for its searches alone, since it cannot think while the page is closed.
    running: Option<(Army, Instant)>,
    /// What the clocks showed when so many steps had been played, from the oldest.
    readings: Vec<(usize, PerArmy<Duration>)>,
}

impl Clocks {
    pub fn new(base: Duration, increment: Duration, played: usize) -> Self {
        Self { increment, left: [base; MAX_ARMIES], running: None, readings: vec![(played, [base; MAX_ARMIES])] }
    }

    pub fn left(&self, seat: Army) -> Duration {
        let running = self.running.filter(|&(owner, _)| owner == seat);
        self.left[seat].saturating_sub(running.map_or(Duration::ZERO, |(_, since)| since.elapsed()))
    }

    pub fn for_search(&self, seat: Army) -> Clock {
        Clock { left: self.left(seat), increment: self.increment, turns_to_go: None }
    }

    pub fn running(&self) -> Option<Army> {
        self.running.map(|(seat, _)| seat)
    }

    /// Stops the clock that runs, and starts another, or none.
    pub fn run_for(&mut self, seat: Option<Army>) {
        if let Some(owner) = self.running() {
            self.left[owner] = self.left(owner);
        }
        self.running = seat.map(|seat| (seat, Instant::now()));
    }

    pub fn charge(&mut self, seat: Army, time: Duration) {
        self.left[seat] = self.left[seat].saturating_sub(time);
    }

    /// A seat's turn has ended with so many steps played.
    pub fn press(&mut self, seat: Army, played: usize) {
        self.run_for(None);
        self.left[seat] += self.increment;
        self.readings.push((played, self.left));
    }

    pub fn go_back_to(&mut self, played: usize) {
        self.readings.truncate(self.readings.partition_point(|&(then, _)| then <= played).max(1));
        if let Some((then, left)) = self.readings.last_mut() {
            (*then, self.left, self.running) = (played.min(*then), *left, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_take_back_restores_the_times_of_that_moment() {
        let mut clocks = Clocks::new(Duration::from_secs(60), Duration::from_secs(2), 0);
        let times = |clocks: &Clocks| [Army::WHITE, Army::BLACK].map(|seat| clocks.left(seat).as_secs());
        for (played, seat) in (1..).zip([Army::WHITE, Army::BLACK, Army::WHITE]) {
            clocks.charge(seat, Duration::from_secs(10));
            clocks.press(seat, played);
        }
        assert_eq!(times(&clocks), [44, 52]);
        clocks.go_back_to(1);
        assert_eq!(times(&clocks), [52, 60]);
    }
}
