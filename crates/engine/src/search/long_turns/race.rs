//! The root's turns race over the same rolls, and one that falls clearly behind the leader is dropped.
//!
//! Star1 can cut only when even certain wins would not help, so without this every bad turn costs every roll.

use crate::search::params;
use crate::search::score::{CERTAIN, Score};
use hensoku_core::position::Step;

/// A turn's score after one roll. It is for the side that rolls, so the leader has the lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sample {
    roll: Step,
    score: Score,
}

#[derive(Default)]
pub struct Race {
    /// The samples of the best turn so far, sorted by roll.
    leader: Vec<Sample>,
    /// The samples of the turn being searched.
    runner: Vec<Sample>,
    /// The sum of how far the runner is behind after each roll, weighted by the odds.
    lag: f64,
    /// The sum of the squares of the same.
    squared_lag: f64,
}

impl Race {
    /// Begins a race that has no leader.
    pub fn restart(&mut self) {
        self.leader.clear();
    }

    pub fn has_leader(&self) -> bool {
        !self.leader.is_empty()
    }

    /// Starts a new runner.
    pub fn enter(&mut self) {
        self.runner.clear();
        self.lag = 0.0;
        self.squared_lag = 0.0;
    }

    /// Makes the runner the leader.
    pub fn take_lead(&mut self) {
        std::mem::swap(&mut self.leader, &mut self.runner);
        self.leader.sort_unstable();
    }

    /// Notes the runner's score after a roll.
    pub fn record(&mut self, roll: Step, odds: i32, score: Score) {
        let score = score.clamp(-CERTAIN, CERTAIN);
        self.runner.push(Sample { roll, score });

        if let Ok(index) = self.leader.binary_search_by_key(&roll, |sample| sample.roll) {
            let lag = f64::from(odds) * f64::from(score - self.leader[index].score);
            self.lag += lag;
            self.squared_lag += lag * lag;
        }
    }

    /// Whether the runner is unlikely to catch up in what is left of so many rolls.
    pub fn is_lost(&self, rolls: usize) -> bool {
        let seen = self.runner.len();
        let unseen = rolls - seen;
        if seen < params::RACE_MIN_ROLLS || unseen == 0 {
            return false;
        }
        let variance = self.squared_lag * unseen as f64 / rolls as f64;
        self.lag > 0.0 && self.lag * self.lag > params::RACE_CONFIDENCE * variance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::position::Tag;

    const ROLLS: u8 = 30;

    /// Runs a turn that has a score for each face, and returns after how many rolls it is dropped.
    fn run(race: &mut Race, score: impl Fn(u8) -> Score) -> Option<u8> {
        race.enter();
        for face in 1..=ROLLS {
            race.record(Step::new(Tag::Roll, face, 0, 0), 1, score(face));
            if race.is_lost(ROLLS.into()) {
                return Some(face);
            }
        }
        None
    }

    /// The same against a leader that scores 0 on each roll.
    fn dropped_after(score: impl Fn(u8) -> Score) -> Option<u8> {
        let mut race = Race::default();
        assert_eq!(run(&mut race, |_| 0), None);
        race.take_lead();
        run(&mut race, score)
    }

    #[test]
    fn a_turn_is_dropped_only_on_evidence() {
        assert_eq!(dropped_after(|_| 50), Some(3));
        assert_eq!(dropped_after(|_| -50), None);
        assert_eq!(dropped_after(|face| [CERTAIN, -CERTAIN, -CERTAIN][usize::from(face - 1) % 3]), None);
    }
}
