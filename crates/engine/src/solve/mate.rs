//! Direct mates. Every step is tried, and only proved results are remembered.

use super::{Budget, has_won, is_hopeless, side_to_act};
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step, splitmix};
use hensoku_core::ruleset::Hooks;
use hensoku_core::ruleset::Ruleset;
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const POLL_INTERVAL: u64 = 1024;

pub struct Mates {
    pub keys: Vec<Branch>,
    /// Otherwise the budget ran out.
    pub is_complete: bool,
}

/// A turn, and if they were asked for, the turns that follow: every defence, or one quickest way on.
pub struct Branch {
    pub steps: Vec<Step>,
    pub sequels: Vec<Branch>,
}

pub fn mates<const W: usize>(
    rules: &Ruleset<W>,
    root: &Position<W>,
    turns: u8,
    with_play: bool,
    budget: &Budget,
) -> Mates {
    let table: Vec<AtomicU64> = (0..budget.megabytes << 17).map(|_| AtomicU64::new(0)).collect();
    let mut idlest = *root;
    idlest.halfmove_clock = root.halfmove_clock.saturating_add(rules.seat_count(root) * u16::from(turns));
    let counts_progress = rules.lacks_progress(&idlest) || rules.has_hook(Hooks::LACKS_PROGRESS);
    let problem = &Problem { rules, side: side_to_act(rules, root), table, counts_progress, budget };
    // An answer to a proposal is no turn of the side's own.
    let turns = turns - u8::from(rules.spec.side_of(root.turn.seat) == problem.side);
    let keys_after = |first: Step| {
        let (mut solver, mut keys) = (Solver::new(problem), Vec::new());
        solver.each_turn((root, turns), vec![first], &mut HashSet::new(), true, &mut |steps, end| {
            keys.push((steps.to_vec(), end));
            false
        });
        keys
    };
    let mut keys: Vec<_> = rules.steps(root).into_par_iter().flat_map_iter(keys_after).collect();
    let mut ends = HashSet::new();
    keys.retain(|(steps, (end, _))| ends.insert(end.key()) || steps.len() == 1);
    let branch = |(steps, end): (Vec<Step>, State<W>)| Branch {
        steps,
        sequels: if with_play { Solver::new(problem).play_from(&end) } else { Vec::new() },
    };
    Mates { keys: keys.into_par_iter().map(branch).collect(), is_complete: !budget.is_spent() }
}

/// A position, and how many more turns the side may begin after the one in progress.
type State<const W: usize> = (Position<W>, u8);

struct Problem<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    side: Army,
    /// Each entry is a state's key, with whether it is won in the last bit.
    table: Vec<AtomicU64>,
    /// A draw by no progress is within reach, so the count belongs in the key.
    counts_progress: bool,
    budget: &'a Budget<'a>,
}

struct Solver<'a, const W: usize> {
    problem: &'a Problem<'a, W>,
    rules: &'a Ruleset<W>,
    stack: Vec<(u32, Step)>,
    /// For each number of turns left, each actor and each place in the turn, the step that last settled a position.
    killers: Vec<Step>,
    nodes: u64,
}

impl<'a, const W: usize> Solver<'a, W> {
    fn new(problem: &'a Problem<W>) -> Self {
        Self { problem, rules: problem.rules, stack: Vec::new(), killers: vec![Step::NONE; 1 << 16], nodes: 0 }
    }

    /// The state after a step, or whether the side has won if nothing is left to try.
    #[inline(always)]
    fn advance(&mut self, (pos, turns): (&Position<W>, u8), step: Step) -> Result<State<W>, bool> {
        let (rules, side, after) = (self.rules, self.problem.side, self.rules.play(pos, step));
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.problem.budget.look_at_clock();
        }
        let is_new_turn = !after.is_in_turn_of(pos);
        let left = turns.checked_sub(u8::from(is_new_turn && rules.spec.side_of(after.turn.seat) == side));
        match left {
            _ if !rules.has_step(&after) => Err(has_won(rules, &after, side)),
            Some(left) if !is_hopeless(rules, &after, side) => Ok((after, left)),
            _ => Err(false),
        }
    }

    fn wins_after(&mut self, state: (&Position<W>, u8), step: Step) -> bool {
        self.advance(state, step).map_or_else(|has_won| has_won, |(after, turns)| self.wins(&after, turns))
    }

    /// Once the budget is spent this is false, so that no false key is ever given.
    fn wins(&mut self, pos: &Position<W>, turns: u8) -> bool {
        let Problem { table, budget, counts_progress, side, .. } = self.problem;
        let key =
            pos.key() ^ splitmix(u64::from(turns) << 16 | u64::from(pos.halfmove_clock * u16::from(*counts_progress)));
        let entry = &table[((u128::from(key.rotate_left(32)) * table.len() as u128) >> 64) as usize];
        let attacks = side_to_act(self.rules, pos) == *side;
        // The last defence is nearly always settled by its first step, and is not worth remembering.
        let is_remembered = attacks || turns > 0;
        match is_remembered.then(|| entry.load(Relaxed)) {
            Some(known) if known | 1 == key | 1 => return known & 1 != 0,
            _ if budget.is_spent() => return false,
            _ => {}
        }
        let place = usize::from(turns) << 8 | usize::from(pos.turn.made) << 1 & 0xff | usize::from(attacks);
        let settling = self.find_settling((pos, turns), attacks, self.killers[place]);
        self.killers[place] = settling.unwrap_or(self.killers[place]);
        let wins = settling.is_some() == attacks && !budget.is_spent();
        if is_remembered && !budget.is_spent() {
            entry.store(key & !1 | u64::from(wins), Relaxed);
        }
        wins
    }

    /// An attacking step that wins, or a defending one that does not lose.
    fn find_settling(&mut self, state @ (pos, turns): (&Position<W>, u8), attacks: bool, killer: Step) -> Option<Step> {
        let (rules, base, scope) = (self.rules, self.stack.len(), self.rules.scope(pos));
        let is_legal = |step: Step| !scope.doubts(step) || rules.allows(pos, &scope, step, &rules.make_step(pos, step));
        let has_killer = killer != Step::NONE && rules.is_candidate(pos, &scope, killer) && is_legal(killer);
        if has_killer && self.wins_after(state, killer) == attacks {
            return Some(killer);
        }
        rules.any_step(pos, &scope, |step| {
            if step != killer || !has_killer {
                // The step that leaves the fewest replies is the likeliest, for either side.
                self.stack.push((if turns > 0 { rules.count_steps(&rules.play(pos, step)) } else { 0 }, step));
            }
            false
        });
        if turns > 0 {
            self.stack[base..].sort_unstable();
        }
        let found = (base..self.stack.len()).find(|&index| self.wins_after(state, self.stack[index].1) == attacks);
        let step = found.map(|index| self.stack[index].1);
        self.stack.truncate(base);
        step
    }

    /// Shows `visit` the turns that go on from the last of `steps`, until it returns true. `seen` has the positions
    /// in mid-turn that need no second visit. A turn that ends the game leaves no turns.
    fn each_turn(
        &mut self,
        state @ (pos, _): (&Position<W>, u8),
        mut steps: Vec<Step>,
        seen: &mut HashSet<u64>,
        only_wins: bool,
        visit: &mut dyn FnMut(&[Step], State<W>) -> bool,
    ) -> bool {
        let Some(&step) = steps.last() else { return false };
        let (after, turns) = match self.advance(state, step) {
            _ if self.problem.budget.is_spent() || only_wins && !self.wins_after(state, step) => return false,
            Ok(next) => next,
            Err(_) => return visit(&steps, (self.rules.play(pos, step), 0)),
        };
        let goes_on = after.turn.actor == pos.turn.actor && !self.rules.is_between_turns(&after);
        if !seen.insert(after.key()) && steps.len() > 1 {
            return false;
        } else if !goes_on {
            return visit(&steps, (after, turns));
        }
        steps.push(Step::NONE);
        self.rules.steps(&after).into_iter().any(|next| {
            steps.splice(steps.len() - 1.., [next]);
            self.each_turn((&after, turns), steps.clone(), seen, only_wins, visit)
        })
    }

    /// The play from a state that is won.
    fn play_from(&mut self, (pos, turns): &State<W>) -> Vec<Branch> {
        let attacks = side_to_act(self.rules, pos) == self.problem.side;
        let turns = (0..*turns).find(|&fewer| attacks && self.wins(pos, fewer)).unwrap_or(*turns);
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        self.rules.steps(pos).into_iter().any(|first| {
            self.each_turn((pos, turns), vec![first], &mut seen, attacks, &mut |steps, end| {
                found.push((steps.to_vec(), end));
                attacks
            })
        });
        found.into_iter().map(|(steps, end)| Branch { steps, sequels: self.play_from(&end) }).collect()
    }
}
