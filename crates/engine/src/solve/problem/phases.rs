//! The phases of a direct, self or reflex problem: its keys and their play, its tries, and its set play.

use super::sieve::Sieve;
use super::solver::{Problem, Solver};
use super::stipulation::Ending;
use super::{Try, Variation};
use hensoku_core::position::{Position, Step};

impl<'a, const W: usize> Problem<'a, W> {
    /// If the work is stopped, they are some of the keys.
    pub fn keys(&'a self, root: &Position<W>) -> Vec<Step> {
        if self.solver().must_give_up(root) {
            return Vec::new();
        }
        let moves = self.stipulation.moves - 1;
        self.map_steps(root, |solver, step, after| {
            (solver.is_lost(after, step, moves) && !self.deadline.is_over()).then_some(step)
        })
    }

    pub fn actual_play(&'a self, root: &Position<W>, keys: &[Step]) -> Vec<Variation> {
        let moves = self.stipulation.moves - 1;
        self.map_steps(root, |solver, step, after| {
            keys.contains(&step).then(|| Variation { step, sequels: solver.variations(after, moves) })
        })
    }

    /// The first moves that just one of several defences refutes.
    pub fn tries(&'a self, root: &Position<W>, keys: &[Step]) -> Vec<Try> {
        let moves = self.stipulation.moves - 1;
        let has_defences = moves > 0 || self.stipulation.ending == Ending::Compel;
        if !has_defences || self.solver().must_give_up(root) {
            return Vec::new();
        }
        self.map_steps(root, |solver, step, after| {
            if keys.contains(&step) || self.rules.count_steps(after) < 2 {
                return None;
            }
            let refutation = solver.only_defence(after, moves)?;
            Some(Try { play: Variation { step, sequels: solver.variations(after, moves) }, refutation })
        })
    }

    /// The defences that would fail if the defender were to move.
    pub fn set_defences(&'a self, root: &Position<W>) -> Vec<Variation> {
        let Some(passed) = self.pass(root) else { return Vec::new() };
        self.solver().defences(&passed, self.stipulation.moves - 1, &Threat::default())
    }
}

/// What the attacker would do if the defender could pass.
#[derive(Default)]
struct Threat {
    steps: Vec<Step>,
    moves: u8,
}

impl<const W: usize> Solver<'_, W> {
    fn only_defence(&mut self, pos: &Position<W>, moves: u8) -> Option<Step> {
        let mut defence = None;
        let has_second = self.any_step(pos, Sieve::ALL, |solver, step, after| {
            solver.holds(after, moves) && defence.replace(step).is_some()
        });
        defence.filter(|_| !has_second)
    }

    /// The steps that succeed within so many moves.
    fn attacks(&mut self, pos: &Position<W>, moves: u8) -> Vec<Step> {
        let mut steps = Vec::new();
        self.any_step(pos, Sieve::ALL, |solver, step, after| {
            steps.extend(solver.is_lost(after, step, moves - 1).then_some(step));
            false
        });
        steps
    }

    /// Attacks that succeed within so many moves, each with its play.
    fn continuations(&mut self, pos: &Position<W>, attacks: &[Step], moves: u8) -> Vec<Variation> {
        let continuation = |&step: &Step| {
            self.problem.count_line();
            Variation { step, sequels: self.variations(&self.rules.play(pos, step), moves - 1) }
        };
        attacks.iter().map(continuation).collect()
    }

    /// What follows an attack: the threat, and the defences that fail within so many more moves.
    fn variations(&mut self, pos: &Position<W>, moves: u8) -> Vec<Variation> {
        let problem = self.problem;
        if problem.deadline.is_over() || !self.rules.has_step(pos) {
            return Vec::new();
        }
        let must_reach_goal = problem.stipulation.ending == Ending::Offer && self.has_goal(pos);
        let Some(passed) = problem.pass(pos).filter(|_| !must_reach_goal) else {
            return self.defences(pos, moves, &Threat::default());
        };

        let threat = match self.shortest_win(&passed, moves) {
            Some(moves) => Threat { steps: self.attacks(&passed, moves), moves },
            None => Threat::default(),
        };
        let sequels = self.continuations(&passed, &threat.steps, threat.moves);
        let mut variations = vec![Variation { step: Step::NONE, sequels }];
        variations.extend(self.defences(pos, moves, &threat));
        variations
    }

    /// The defences that fail, but not those that leave the threat as it is.
    fn defences(&mut self, pos: &Position<W>, moves: u8, threat: &Threat) -> Vec<Variation> {
        let ending = self.problem.stipulation.ending;
        let goals = if ending == Ending::Reach { Vec::new() } else { self.goals(pos) };
        let mut variations: Vec<Variation> = goals.iter().copied().map(Variation::leaf).collect();
        if ending == Ending::Offer && !goals.is_empty() {
            return variations;
        }

        self.any_step(pos, Sieve::ALL, |solver, step, after| {
            if !solver.leaves_threat(after, threat)
                && let Some(moves) = solver.shortest_win(after, moves)
            {
                let attacks = solver.attacks(after, moves);
                variations.push(Variation { step, sequels: solver.continuations(after, &attacks, moves) });
            }
            false
        });
        variations
    }

    /// Whether all that was threatened still works. One more way to end at once is a dual, and is worth showing.
    fn leaves_threat(&mut self, pos: &Position<W>, threat: &Threat) -> bool {
        if threat.steps.is_empty() || !self.wins(pos, threat.moves) {
            return false;
        }
        let attacks = self.attacks(pos, threat.moves);
        let has_dual = threat.moves == 1 && attacks.len() > threat.steps.len();
        !has_dual && threat.steps.iter().all(|step| attacks.contains(step))
    }
}
