//! USI's `go mate`: the shortest mate in which every move of the attacker checks, against the longest defence.

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::WHOLE;
use std::collections::HashMap;

/// Bounds the recursion.
const MAX_CHECKS: u8 = 200;
/// Bounds the memory, to some 150 MB.
const MAX_POSITIONS: usize = 3_000_000;

pub enum Solution {
    Mate(Vec<Step>),
    NoMate,
    Unknown,
}

/// What a search with a limited number of checks shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Mate,
    /// More checks might mate.
    NotYet,
    Never,
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Bounds {
    /// So many checks do not mate.
    too_few: u8,
    enough: Option<u8>,
    is_hopeless: bool,
}

/// Iterative deepening. Its searches return `None` once it has to stop.
struct Solver<'a> {
    game: Game,
    bounds: HashMap<u64, Bounds>,
    /// The positions on the path in which the attacker is to move.
    path: Vec<u64>,
    /// How often a line has come back to one of them.
    repetitions: u64,
    /// The defence that last held, by the number of checks that were left.
    killers: [Step; MAX_CHECKS as usize + 1],
    must_stop: &'a dyn Fn() -> bool,
}

/// The game's turns have to be single steps of two sides.
pub fn solve(game: Game, must_stop: &dyn Fn() -> bool) -> Solution {
    let killers = [Step::NONE; _];
    let mut solver = Solver { game, bounds: HashMap::new(), path: Vec::new(), repetitions: 0, killers, must_stop };
    for checks in 1..=MAX_CHECKS {
        match solver.attack(checks) {
            Some(Verdict::Mate) => return solver.main_line(checks).map_or(Solution::Unknown, Solution::Mate),
            Some(Verdict::Never) => return Solution::NoMate,
            Some(Verdict::NotYet) => {}
            None => break,
        }
    }
    Solution::Unknown
}

impl Solver<'_> {
    /// Whether the side to move mates with so many checks.
    fn attack(&mut self, checks: u8) -> Option<Verdict> {
        let key = self.game.key();
        // A mate never needs to come back to a position.
        if self.path.contains(&key) {
            self.repetitions += 1;
            return Some(Verdict::Never);
        }
        let mut bounds = self.bounds.get(&key).copied().unwrap_or_default();
        if bounds.is_hopeless {
            return Some(Verdict::Never);
        }
        if bounds.enough.is_some_and(|enough| enough <= checks) {
            return Some(Verdict::Mate);
        }
        if checks <= bounds.too_few {
            return Some(Verdict::NotYet);
        }
        if (self.must_stop)() {
            return None;
        }

        let repetitions_before = self.repetitions;
        self.path.push(key);
        let verdict = self.try_checks(checks)?;
        self.path.pop();

        // A failure that rests on the path may not hold for another.
        let holds_on_any_path = self.repetitions == repetitions_before;
        match verdict {
            Verdict::Mate => bounds.enough = Some(checks),
            Verdict::NotYet => bounds.too_few = checks,
            Verdict::Never => bounds.is_hopeless = holds_on_any_path,
        }
        if self.bounds.len() == MAX_POSITIONS {
            self.bounds.clear();
        }
        self.bounds.insert(key, bounds);
        Some(verdict)
    }

    fn try_checks(&mut self, checks: u8) -> Option<Verdict> {
        let mut verdict = Verdict::Never;
        for step in self.game.steps() {
            match self.after(step, |solver| solver.defend(checks - 1))? {
                Verdict::Mate => return Some(Verdict::Mate),
                Verdict::NotYet => verdict = Verdict::NotYet,
                Verdict::Never => {}
            }
        }
        Some(verdict)
    }

    /// Whether the side to move is in check, and is mated with so many more.
    fn defend(&mut self, checks: u8) -> Option<Verdict> {
        if !self.game.is_in_check() {
            return Some(Verdict::Never);
        }
        let mut defences = self.game.steps();
        if defences.is_empty() {
            let attacker = self.game.side_to_act().opponent();
            let has_won = self.game.outcome().is_some_and(|outcome| outcome.share(attacker) == WHOLE);
            return Some(if has_won { Verdict::Mate } else { Verdict::Never });
        }
        if checks == 0 {
            return Some(Verdict::NotYet);
        }

        // A capture of the checker is the likeliest to hold for good.
        let killer = self.killers[usize::from(checks)];
        let checker = self.game.steps_in(self.game.played() - 1..self.game.played())[0].to();
        defences.sort_by_key(|&defence| (defence.to() != checker, defence != killer));
        for defence in defences {
            let verdict = self.after(defence, |solver| solver.attack(checks))?;
            if verdict != Verdict::Mate {
                self.killers[usize::from(checks)] = defence;
                return Some(verdict);
            }
        }
        Some(Verdict::Mate)
    }

    /// The line of a mate that takes just so many checks.
    fn main_line(&mut self, checks: u8) -> Option<Vec<Step>> {
        let start = self.game.played();
        for left in (0..checks).rev() {
            self.play_first(|solver| Some(solver.defend(left)? == Verdict::Mate))?;
            if self.game.steps().is_empty() {
                break;
            }
            // The longest defence holds out against one check fewer. A repetition may have hidden a shorter mate.
            self.play_first(|solver| Some(solver.attack(left - 1)? != Verdict::Mate))
                .or_else(|| self.play_first(|_| Some(true)))?;
        }
        Some(self.game.steps_in(start..self.game.played()))
    }

    /// Plays the first step after which a test is met.
    fn play_first(&mut self, test: impl Fn(&mut Self) -> Option<bool>) -> Option<()> {
        for step in self.game.steps() {
            if self.after(step, &test)? {
                self.game.play(&[step]);
                return Some(());
            }
        }
        None
    }

    fn after<T>(&mut self, step: Step, search: impl FnOnce(&mut Self) -> T) -> T {
        let played = self.game.played();
        self.game.play(&[step]);
        let result = search(self);
        self.game.go_back_to(played);
        result
    }
}
