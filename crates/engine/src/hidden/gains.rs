//! What each Kriegspiel try gains, over the particles in which it is legal.

use hensoku_core::position::Step;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Gains {
    by_try: BTreeMap<Step, Gain>,
    /// What it took to find them.
    pub nodes: u64,
}

impl Gains {
    /// Notes what a try gains in one particle.
    pub fn record(&mut self, attempt: Step, centipawns: i32) {
        self.by_try.entry(attempt).or_default().add(Gain { total: centipawns.into(), particles: 1 });
    }

    pub fn averages(&self) -> impl Iterator<Item = (Step, i32)> {
        self.by_try.iter().map(|(&attempt, gain)| (attempt, gain.cautious_average()))
    }

    pub fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        for (attempt, gain) in other.by_try {
            self.by_try.entry(attempt).or_default().add(gain);
        }
    }
}

/// What one try gains, summed over the particles in which it is legal.
#[derive(Default)]
struct Gain {
    total: i64,
    particles: i64,
}

impl Gain {
    fn add(&mut self, other: Self) {
        self.total += other.total;
        self.particles += other.particles;
    }

    /// With one more particle in which the try gains nothing, so that a few lucky ones do not decide.
    fn cautious_average(&self) -> i32 {
        (self.total / (self.particles + 1)) as i32
    }
}
