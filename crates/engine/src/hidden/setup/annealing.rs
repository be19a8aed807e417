//! Simulated annealing of an array against a sample of enemy arrays. Scores are expectations, as in games of chance,
//! so that one lucky meeting cannot outweigh many sound ones.

use super::array::Array;
use crate::deadline::Meter;
use crate::eval::Evaluator;
use crate::search::score::{self, CERTAIN, Score, to_expectation};
use crate::search::see;
use hensoku_core::Random;
use hensoku_core::position::{Position, Step};
use rand::RngExt;

/// How much worse a change may be and still be kept, at first and at last. The last keeps the arrays varied.
const START_TEMPERATURE: Score = to_expectation(18);
const END_TEMPERATURE: Score = to_expectation(8);
/// About the standard deviation of what a change gains against one enemy array.
const SPREAD: Score = to_expectation(130);
/// The penalty for each man that no other defends. A small sample misses most attacks on such men.
const UNDEFENDED: Score = to_expectation(8);

pub struct Annealer<'a, 'm, const W: usize> {
    evaluator: &'a Evaluator<W>,
    pub random: &'a mut Random,
    pub meter: Meter<'m>,
    /// One for each meeting of two arrays, and for each change that is tried.
    pub nodes: u64,
    captures: Vec<Step>,
}

impl<'a, 'm, const W: usize> Annealer<'a, 'm, W> {
    pub fn new(evaluator: &'a Evaluator<W>, random: &'a mut Random, meter: Meter<'m>) -> Self {
        Self { evaluator, random, meter, nodes: 0, captures: Vec::new() }
    }

    /// Improves a random array for so many `nodes`. Returns it with its average score against the `enemies`.
    pub fn anneal(&mut self, start: &Position<W>, enemies: &[Array<W>], nodes: u64) -> (Array<W>, Score) {
        let last_node = self.nodes + nodes;
        let mut array = Array::random(&self.evaluator.rules, start, self.random);
        let penalty = self.penalty(&array);
        let mut scores: Vec<Score> = enemies.iter().map(|enemy| self.score(&array, enemy) - penalty).collect();

        while self.nodes < last_node && !self.meter.is_spent() {
            let heat = (last_node - self.nodes) as f64 / nodes as f64;
            let temperature = END_TEMPERATURE + (heat * f64::from(START_TEMPERATURE - END_TEMPERATURE)) as Score;
            let allowance = self.random.random_range(0..=temperature);

            self.pay_for(&array);
            if let Some(changed) = array.mutated(self.evaluator, start, self.random)
                && let Some(new_scores) = self.race(&changed, enemies, &scores, allowance)
            {
                array = changed;
                scores = new_scores;
            }
        }
        (array, scores.iter().sum::<Score>() / scores.len() as Score)
    }

    /// The array's scores, unless their average is more than `allowance` below that of `to_beat`.
    /// Most changes are bad, so the array drops out as soon as the enemies that are left are unlikely to save it.
    fn race(
        &mut self,
        array: &Array<W>,
        enemies: &[Array<W>],
        to_beat: &[Score],
        allowance: Score,
    ) -> Option<Vec<Score>> {
        let count = enemies.len();
        let first = self.random.random_range(..count);
        let penalty = self.penalty(array);
        let mut scores = vec![0; count];
        let mut lead = 0;
        for met in 1..=count {
            let index = (first + met) % count;
            scores[index] = self.score(array, &enemies[index]) - penalty;
            lead += scores[index] - to_beat[index] + allowance;

            let deviation = f64::from(SPREAD) * ((met * (count - met)) as f64 / count as f64).sqrt();
            if f64::from(lead) < -deviation {
                return None;
            }
        }
        Some(scores)
    }

    fn penalty(&self, array: &Array<W>) -> Score {
        UNDEFENDED * array.undefended(&self.evaluator.rules) as Score
    }

    fn score(&mut self, array: &Array<W>, enemy: &Array<W>) -> Score {
        self.pay_for(enemy);
        let pos = array.meet(&self.evaluator.rules, enemy);
        let for_mover = self.score_for_mover(&pos);
        if pos.turn.seat == array.seat { for_mover } else { -for_mover }
    }

    /// The evaluation, with the best exchange that the first move can begin. Quiescence chooses no better arrays.
    fn score_for_mover(&mut self, pos: &Position<W>) -> Score {
        let rules = &*self.evaluator.rules;
        let scope = rules.scope(pos);
        if scope.in_check() && !rules.has_step_in(pos, &scope) {
            return score::of_share(rules.ending(pos).share(pos.turn.seat), 0, true).clamp(-CERTAIN, CERTAIN);
        }
        self.captures.clear();
        rules.candidates(pos, &scope.captures(), &mut self.captures);
        let exchanges = self.captures.iter().map(|&capture| see::value(self.evaluator, pos, capture));
        to_expectation(self.evaluator.evaluate(pos) + exchanges.fold(0, Score::max))
    }

    /// A node, which takes about as long as a step for each man of an array.
    fn pay_for(&mut self, array: &Array<W>) {
        self.nodes += 1;
        array.steps.iter().for_each(|_| self.meter.pay());
    }
}
