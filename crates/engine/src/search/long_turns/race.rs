//! The root's turns race over the same rolls, and one that falls clearly behind the leader is dropped.
//!
//! Star1 can cut only when even certain wins would not help, so without this every bad turn costs every roll.

use crate::search::score::{CERTAIN, Score};
use hensoku_core::position::Step;

const MIN_ROLLS: usize = 3;
/// The square of how many standard errors a turn must be behind.
const CONFIDENCE: f64 = 1.8;

/// Scores are for the side that rolls, so the leader has the lowest.
#[derive(Default)]
pub struct Race {
    leader: Vec<(Step, Score)>,
    runner: Vec<(Step, Score)>,
    /// The sum of the runner's weighted lags, and of their squares.
    lag: f64,
    spread: f64,
}

impl Race {
    pub fn restart(&mut self) {
        self.leader.clear();
    }

    pub fn enter(&mut self) {
        self.runner.clear();
        (self.lag, self.spread) = (0.0, 0.0);
    }

    pub fn take_lead(&mut self) {
        std::mem::swap(&mut self.leader, &mut self.runner);
        self.leader.sort_unstable();
    }

    /// Notes the runner's score after one of so many rolls, and says whether it is beaten.
    pub fn is_lost_after(&mut self, (roll, odds): (Step, i32), score: Score, rolls: usize) -> bool {
        let score = score.clamp(-CERTAIN, CERTAIN);
        self.runner.push((roll, score));
        if let Ok(index) = self.leader.binary_search_by_key(&roll, |&(roll, _)| roll) {
            let lag = f64::from(odds) * f64::from(score - self.leader[index].1);
            (self.lag, self.spread) = (self.lag + lag, self.spread + lag * lag);
        }
        let (seen, unseen) = (self.runner.len(), rolls - self.runner.len());
        let doubt = self.spread * unseen as f64 / rolls as f64;
        seen >= MIN_ROLLS && unseen > 0 && self.lag > 0.0 && self.lag * self.lag > CONFIDENCE * doubt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::position::Tag;

    /// After how many of 30 rolls a runner is dropped, against a leader that scores 0 on each.
    fn dropped_after(score: impl Fn(u8) -> Score) -> Option<u8> {
        let (mut race, roll) = (Race::default(), |face: u8| (Step::new(Tag::Roll, face, 0, 0), 1));
        assert!(!(1..=30).any(|face| race.is_lost_after(roll(face), 0, 30)));
        race.take_lead();
        race.enter();
        (1..=30).find(|&face| race.is_lost_after(roll(face), score(face), 30))
    }

    #[test]
    fn a_turn_is_dropped_only_on_evidence() {
        assert_eq!(dropped_after(|_| 50), Some(3));
        assert_eq!(dropped_after(|_| -50), None);
        assert_eq!(dropped_after(|face| [CERTAIN, -CERTAIN, -CERTAIN][usize::from(face - 1) % 3]), None);
    }
}
