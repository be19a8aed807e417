//! Kriegspiel on several threads. Each keeps a belief state of its own, and a try is rated in the particles of all.

use super::Choice;
use super::effort::Effort;
use super::gains::Gains;
use super::kriegspiel::KriegspielPlayer;
use crate::deadline::{Deadline, Meter};
use crate::eval::Evaluator;
use crate::search::Engine;
use hensoku_core::Random;
use hensoku_core::umpire::Testimony;
use rand::SeedableRng;
use std::sync::mpsc;

const MIN_NODES: u64 = 100;
/// Of all threads.
const MAX_NODES: u64 = 2_000_000;
/// The belief states of all threads together grow with the nodes only up to so many, which bounds their memory.
const MAX_NODES_FOR_BELIEF: u64 = 500_000;
/// A helper that would get fewer nodes is not worth its start.
const MIN_NODES_OF_HELPER: u64 = 1000;

/// On a slow machine the belief state would take all the time, and leave none to rate the tries. So it gets this share.
const TIME_FOR_BELIEF: f64 = 0.85;

/// What the engine keeps from try to try, so that no player has to hear the game again. The first is the main thread's.
type Players<const W: usize> = Vec<Option<KriegspielPlayer<W>>>;

/// How many threads work on a try, and the nodes of each.
#[derive(Clone, Copy)]
struct Budget {
    threads: usize,
    nodes: u64,
    nodes_for_belief: u64,
}

/// What a try is chosen from.
#[derive(Clone, Copy)]
pub struct Hearing<'a, const W: usize> {
    pub evaluator: &'a Evaluator<W>,
    pub testimony: &'a Testimony<W>,
    pub deadline: &'a Deadline<'a>,
}

impl<const W: usize> Hearing<'_, W> {
    /// One try, or none if all have been refused.
    pub fn next_try(self, engine: &mut Engine, effort: Effort, meter: &mut Meter) -> Choice {
        let budget = share_out(effort, engine.muster_threads());
        let kept = &mut engine.blind_players[self.testimony.briefing.seat.index()];
        let mut players = kept.take().and_then(|kept| kept.downcast::<Players<W>>().ok()).unwrap_or_default();
        players.resize_with(players.len().max(budget.threads), || None);
        let (main, helpers) = players[..budget.threads].split_first_mut().expect("there is at least one thread");
        let random = &mut engine.random;

        let job_for = |player| {
            let random = Random::from_rng(random);
            let (sender, receiver) = mpsc::channel();
            // The main thread may have decided without these gains.
            (move || drop(sender.send(self.help(player, budget, random))), receiver)
        };
        let (jobs, receivers): (Vec<_>, Vec<_>) = helpers.iter_mut().map(job_for).unzip();
        let choice = engine.helpers.run(jobs, || {
            let other_gains = receivers.iter().map(|gains| gains.recv().expect("a helper does not panic"));
            self.informed(main, budget, random).choose(self.evaluator, budget.nodes, other_gains, random, meter)
        });
        *kept = Some(players);
        choice
    }

    fn help(self, player: &mut Option<KriegspielPlayer<W>>, budget: Budget, mut random: Random) -> Gains {
        let meter = &mut self.deadline.meter(&self.evaluator.rules);
        self.informed(player, budget, &mut random).gains_by_try(self.evaluator, budget.nodes, meter)
    }

    /// The player, once it has heard all the testimony. One that has heard another game is replaced.
    fn informed<'p>(
        self,
        player: &'p mut Option<KriegspielPlayer<W>>,
        budget: Budget,
        random: &mut Random,
    ) -> &'p mut KriegspielPlayer<W> {
        let meter = &mut self.deadline.early_meter(&self.evaluator.rules, TIME_FOR_BELIEF);
        player.take_if(|player| !player.is_behind(self.testimony));
        let nodes = budget.nodes_for_belief;
        let new = || KriegspielPlayer::new(&self.evaluator.rules, self.testimony, nodes, random, meter);
        let player = player.get_or_insert_with(new);
        player.catch_up(self.evaluator, self.testimony, nodes, random, meter);
        player
    }
}

/// The threads share a limit on nodes, but each has the whole of a time.
fn share_out(effort: Effort, threads: usize) -> Budget {
    let is_worth_helpers = effort.by_time.is_none_or(|nodes| nodes >= MIN_NODES_OF_HELPER);
    let available = if is_worth_helpers { threads.max(1) as u64 } else { 1 };

    let total = effort.nodes(available).clamp(MIN_NODES, MAX_NODES);
    let threads = available.min(total / MIN_NODES_OF_HELPER).max(1);
    Budget {
        threads: threads as usize,
        nodes: total / threads,
        nodes_for_belief: total.min(MAX_NODES_FOR_BELIEF) / threads,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::AnyEvaluator;
    use crate::search::Limits;
    use crate::testing::start_of;
    use std::time::Duration;

    #[test]
    fn more_threads_rate_more_tries_in_a_long_time_but_keep_no_more_particles() {
        let variant = start_of("kriegspiel").variant;
        let engine = Engine::new(AnyEvaluator::built_in(&variant), 1).unwrap();
        let effort = Effort::new(&Limits::default(), Some(Duration::from_secs(1)), &engine);
        let [one, four] = [1, 4].map(|threads| share_out(effort, threads));
        assert!(4 * four.nodes > 2 * one.nodes);
        assert_eq!(4 * four.nodes_for_belief, one.nodes_for_belief);
    }
}
