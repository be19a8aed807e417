//! Direct, self and reflex play: an AND/OR search. Nearly all of it goes to refuting attacks, so its speed lies in
//! finding a good defence first.

use super::sieve::Sieve;
use super::solver::{Solver, scope};
use super::stipulation::Ending;
use super::table::Bounds;
use crate::solve::side_to_act;
use hensoku_core::board::Cells;
use hensoku_core::position::{Position, Step, mix64};
use hensoku_core::ruleset::Scope;

/// The size of the table of counter-moves.
const COUNTERS: usize = 1 << 12;

// With fewer moves left, it costs less to try the steps than to rank them.
const MIN_MOVES_TO_RANK_ATTACKS: u8 = 4;
const MIN_MOVES_TO_RANK_DEFENCES: u8 = 2;
/// With fewer moves left, sharing the attacks among threads costs more than it gains.
const MIN_MOVES_TO_SPLIT: u8 = 4;

// What a defence is worth, in replies that it takes from the attacker.
const BONUS_PER_MOVE_SURVIVED: i32 = 10;
const COUNTER_BONUS: i32 = 4;
const KILLER_BONUS: i32 = 2;

/// What one thread has learnt about defences.
pub struct Memory {
    /// The defence that last refuted each attack, by a hash of the attack and the moves left.
    counters: Vec<Step>,
    /// The defence that last refuted any attack, by the moves left.
    killers: [Step; 256],
    /// The steps of each node on the path that ranks them.
    ranked: Vec<Ranked>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { counters: vec![Step::NONE; COUNTERS], killers: [Step::NONE; 256], ranked: Vec::new() }
    }
}

/// The defences that have worked in like positions.
#[derive(Clone, Copy)]
struct Hints {
    counter: Step,
    killer: Step,
}

/// Sorts the likeliest step first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    cost: i32,
    step: Step,
    key: u64,
}

impl<const W: usize> Solver<'_, W> {
    /// The fewest moves in which the attacker, who is to move, succeeds, if they are at most `moves`.
    pub fn shortest_win(&mut self, pos: &Position<W>, moves: u8) -> Option<u8> {
        (1..=moves).find(|&moves| self.wins(pos, moves))
    }

    /// Whether the attacker, who is to move, succeeds within so many moves.
    pub fn wins(&mut self, pos: &Position<W>, moves: u8) -> bool {
        let problem = self.problem;
        if moves == 0 {
            return false;
        }
        if side_to_act(self.rules, pos) != problem.finisher {
            return self.is_lost(pos, Step::NONE, moves - 1);
        }
        if moves == 1 && problem.stipulation.ending == Ending::Reach {
            return self.has_goal(pos);
        }

        let key = pos.key();
        let mut bounds = problem.table.probe(key);
        if moves <= bounds.too_few || moves >= bounds.enough {
            return moves >= bounds.enough;
        }
        if bounds.too_few == 0 && self.must_give_up(pos) {
            return false;
        }

        // A short win is cheap to find, and the search for it shows which defences last.
        match (bounds.too_few + 1..=moves).find(|&moves| self.has_attack(pos, moves)) {
            Some(enough) => bounds = Bounds { too_few: enough - 1, enough },
            None => bounds.too_few = moves,
        }
        if problem.deadline.is_over() {
            return false;
        }
        problem.table.store(key, bounds);
        bounds.enough <= moves
    }

    /// In reflex play, an attacker who can reach the goal has to.
    pub fn must_give_up(&mut self, pos: &Position<W>) -> bool {
        self.problem.stipulation.ending == Ending::Offer && self.has_goal(pos)
    }

    fn has_attack(&mut self, pos: &Position<W>, moves: u8) -> bool {
        if moves == 1 {
            return self.any_ending(pos, |_| true);
        }
        if self.is_worth_splitting(moves) {
            let attack = |solver: &mut Self, step, after: &_| solver.is_lost(after, step, moves - 1).then_some(step);
            return !self.problem.map_steps(pos, attack).is_empty();
        }
        if moves < MIN_MOVES_TO_RANK_ATTACKS {
            return self.any_step(pos, Sieve::ALL, |solver, step, after| solver.is_lost(after, step, moves - 1));
        }
        let scope = scope(self.rules, pos);
        let base = self.rank_steps(pos, &scope);
        self.first_ranked(pos, base, |solver, step, after| solver.is_lost(after, step, moves - 1)).is_some()
    }

    /// Nearly all attacks fail, so threads that share out those of the second move waste little.
    fn is_worth_splitting(&self, moves: u8) -> bool {
        moves >= MIN_MOVES_TO_SPLIT && moves + 1 == self.problem.stipulation.moves && rayon::current_num_threads() > 1
    }

    /// Whether the defender, who is to move after `attack`, cannot hold out against so many more moves.
    pub fn is_lost(&mut self, pos: &Position<W>, attack: Step, moves: u8) -> bool {
        let ending = self.problem.stipulation.ending;
        if moves == 0 {
            return self.is_ending(pos);
        }
        if ending == Ending::Offer && self.is_ending(pos) {
            return true;
        }

        let scope = scope(self.rules, pos);
        if !scope.over && side_to_act(self.rules, pos) == self.problem.finisher {
            return self.wins(pos, moves);
        }
        let slot = mix64(u64::from(attack.bits()) << u8::BITS | u64::from(moves)) as usize % COUNTERS;
        let hints = Hints { counter: self.memory.counters[slot], killer: self.memory.killers[usize::from(moves)] };
        let defence = if moves < MIN_MOVES_TO_RANK_DEFENCES {
            self.quick_defence(pos, &scope, moves, hints)
        } else {
            self.ranked_defence(pos, &scope, moves, hints)
        };

        if let Some(step) = defence {
            self.memory.counters[slot] = step;
            self.memory.killers[usize::from(moves)] = step;
            return false;
        }
        self.rules.has_step_in(pos, &scope) || (ending == Ending::Reach && self.is_ending(pos))
    }

    /// Whether the defence that has led here holds out against so many moves.
    pub fn holds(&mut self, pos: &Position<W>, moves: u8) -> bool {
        let problem = self.problem;
        let has_complied = problem.stipulation.ending == Ending::Compel && self.is_goal(pos, problem.finisher);
        !has_complied && !self.wins(pos, moves)
    }

    /// Near the end any defence will do, and mostly a hint spares generating the others.
    fn quick_defence(&mut self, pos: &Position<W>, scope: &Scope<W>, moves: u8, hints: Hints) -> Option<Step> {
        let Hints { counter, killer } = hints;
        let mut after = *pos;
        for hint in [counter, if killer == counter { Step::NONE } else { killer }] {
            let is_candidate = hint != Step::NONE && self.rules.is_candidate(pos, scope, hint);
            if is_candidate && self.play(pos, scope, hint, &mut after) && self.holds(&after, moves) {
                return Some(hint);
            }
        }

        let mut defence = None;
        self.any_step_in(pos, scope, Sieve::ALL, |solver, step, after| {
            defence = (step != counter && step != killer && solver.holds(after, moves)).then_some(step);
            defence.is_some()
        });
        defence
    }

    /// A defence that the table knows to hold needs no search: an enhanced transposition cutoff.
    fn ranked_defence(&mut self, pos: &Position<W>, scope: &Scope<W>, moves: u8, hints: Hints) -> Option<Step> {
        let base = self.rank_steps(pos, scope);
        for index in base..self.memory.ranked.len() {
            let Ranked { cost, step, key } = self.memory.ranked[index];
            let survived = self.problem.table.probe(key).too_few;
            if survived >= moves {
                self.memory.ranked.truncate(base);
                return Some(step);
            }
            let bonus = BONUS_PER_MOVE_SURVIVED * i32::from(survived)
                + COUNTER_BONUS * i32::from(step == hints.counter)
                + KILLER_BONUS * i32::from(step == hints.killer);
            self.memory.ranked[index].cost = cost - bonus;
        }
        self.first_ranked(pos, base, |solver, _, after| solver.holds(after, moves))
    }

    /// Lists the legal steps by the replies that they leave, and returns where the list begins.
    fn rank_steps(&mut self, pos: &Position<W>, scope: &Scope<W>) -> usize {
        let base = self.memory.ranked.len();
        self.any_step_in(pos, scope, Sieve::ALL, |solver, step, after| {
            let key = after.key();
            solver.problem.table.prefetch(key);
            let cost = solver.mobility(after);
            solver.memory.ranked.push(Ranked { cost, step, key });
            false
        });
        base
    }

    /// About how many steps there are. Those in doubt are tested only in check, where most are illegal.
    fn mobility(&self, pos: &Position<W>) -> i32 {
        let mut scope = scope(self.rules, pos);
        if !scope.in_check() {
            scope.doubt_from = Cells::NONE;
            scope.doubt_to = Cells::NONE;
        }
        self.rules.count_steps_in(pos, &scope) as i32
    }

    /// The likeliest of the steps from `base` on that passes a test. The list is dropped.
    #[inline(always)]
    fn first_ranked(
        &mut self,
        pos: &Position<W>,
        base: usize,
        mut test: impl FnMut(&mut Self, Step, &Position<W>) -> bool,
    ) -> Option<Step> {
        self.memory.ranked[base..].sort_unstable();
        let mut found = None;
        for index in base..self.memory.ranked.len() {
            let step = self.memory.ranked[index].step;
            if self.meter.is_spent() || test(self, step, &self.rules.play(pos, step)) {
                found = Some(step);
                break;
            }
        }
        self.memory.ranked.truncate(base);
        found
    }
}
