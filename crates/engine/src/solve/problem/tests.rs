//! The solver against a plain search, which sieves nothing, orders nothing and remembers nothing.

use super::stipulation::{Ending, Goal, Play};
use super::{Insight, Stipulation, has_long_turns, solve_with};
use crate::deadline::{Deadline, TimeSource};
use crate::solve::Budget;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, Secrets};
use hensoku_core::testing::random_game;
use hensoku_core::variant::{Catalogue, distinct_games, with_ruleset};
use rayon::prelude::*;
use std::sync::atomic::AtomicBool;

const STIPULATIONS: [&str; 10] = ["#2", "=2", "s#1", "r#1", "h#1", "h=1", "h#1.5", "ser-#2", "ser-h#2", "ser-s#2"];
/// The plain search of a position with more steps takes too long.
const MAX_STEPS: u32 = 40;

struct Plain<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    stipulation: Stipulation,
}

impl<const W: usize> Plain<'_, W> {
    fn successors(&self, pos: &Position<W>) -> impl Iterator<Item = (Step, Position<W>)> {
        self.rules.steps(pos).into_iter().map(move |step| (step, self.rules.play(pos, step)))
    }

    fn is_goal(&self, pos: &Position<W>) -> bool {
        let rules = self.rules;
        if rules.has_step(pos) {
            return false;
        }
        let is_stalemate = !rules.is_over(pos) && !rules.in_check(pos, pos.turn.seat);
        match self.stipulation.goal {
            Goal::Mate => !is_stalemate && rules.ending(pos).share(pos.turn.seat) == 0,
            Goal::Stalemate => is_stalemate,
        }
    }

    fn goals(&self, pos: &Position<W>) -> Vec<Step> {
        self.successors(pos).filter(|(_, after)| self.is_goal(after)).map(|(step, _)| step).collect()
    }

    fn is_ending(&self, pos: &Position<W>) -> bool {
        match self.stipulation.ending {
            Ending::Reach => self.is_goal(pos),
            Ending::Compel => self.rules.has_step(pos) && self.successors(pos).all(|(_, after)| self.is_goal(&after)),
            Ending::Offer => !self.goals(pos).is_empty(),
        }
    }

    fn keys(&self, pos: &Position<W>, moves: u8) -> Vec<Vec<Step>> {
        if self.stipulation.ending == Ending::Offer && !self.goals(pos).is_empty() {
            return Vec::new();
        }
        let fails = |(_, after): (Step, Position<W>)| !self.keys(&after, moves - 1).is_empty();
        let is_lost = |pos: &Position<W>| {
            self.is_ending(pos) || (moves > 1 && self.rules.has_step(pos) && self.successors(pos).all(fails))
        };
        self.successors(pos).filter(|(_, after)| is_lost(after)).map(|(step, _)| vec![step]).collect()
    }

    fn lines(&self, pos: &Position<W>, steps: u8) -> Vec<Vec<Step>> {
        let is_series = self.stipulation.play == Play::Series;
        let mut lines = Vec::new();
        for (step, after) in self.successors(pos) {
            if (is_series || steps % 2 == 1) && self.is_ending(&after) {
                match self.stipulation.ending {
                    Ending::Offer => lines.extend(self.goals(&after).into_iter().map(|goal| vec![step, goal])),
                    _ => lines.push(vec![step]),
                }
            }
            let next = if is_series { self.rules.pass(&after) } else { after };
            if steps > 1 && !(is_series && self.rules.in_check(&next, after.turn.seat)) {
                lines.extend(self.lines(&next, steps - 1).into_iter().map(|line| [vec![step], line].concat()));
            }
        }
        lines
    }

    fn answers(&self, pos: &Position<W>) -> Vec<Vec<Step>> {
        if self.stipulation.has_keys() {
            return self.keys(pos, self.stipulation.moves);
        }
        let unhelped = if self.stipulation.has_half_move { self.goals(pos) } else { Vec::new() };
        unhelped.into_iter().map(|step| vec![step]).chain(self.lines(pos, self.stipulation.steps())).collect()
    }
}

/// Compares the answers near the end of a random game, and returns how many there are.
fn compare<const W: usize>(name: &str, rules: &Ruleset<W>, insight: Insight, seed: u64) -> usize {
    let positions = random_game(rules, seed, 200);
    let is_small = |pos: &&Position<W>| !pos.turn.is_placing && rules.count_steps(pos) <= MAX_STEPS;
    let never = AtomicBool::new(false);
    let budget = Budget { megabytes: 1, deadline: Deadline::start(TimeSource::Work, None, &never) };
    let mut count = 0;
    for pos in positions.iter().rev().skip(1).take(3).filter(is_small) {
        for text in STIPULATIONS {
            let stipulation = text.parse().unwrap();
            let mut found = solve_with(rules, pos, insight, stipulation, false, &budget).answers();
            let mut expected = Plain { rules, stipulation }.answers(pos);
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{name}: {text} in {}", rules.fen(pos));
            count += found.len();
        }
    }
    count
}

#[test]
fn the_answers_are_those_of_a_plain_search_under_every_rule() {
    let count_answers = |name: &String| {
        let variant = Catalogue::default().load(name, false).unwrap();
        let spec = variant.spec();
        if has_long_turns(&variant) || spec.has_chance || spec.secrets != Secrets::None || spec.board.is_multiplayer() {
            return 0;
        }
        with_ruleset!(&variant.ruleset, rules => {
            let insight = Insight::of(rules, &variant.rules);
            let games = if insight.nets { 6 } else { 1 };
            (0..games).map(|seed| compare(name, rules, insight, seed)).sum()
        })
    };
    assert!(distinct_games().par_iter().map(count_answers).sum::<usize>() > 1000);
}
