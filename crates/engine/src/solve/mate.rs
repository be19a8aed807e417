//! Direct mates, by an AND/OR search. Every step is tried, and only proved results are remembered.

use super::{Budget, has_won, is_hopeless, side_to_act};
use crate::deadline::Meter;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step, mix64};
use hensoku_core::ruleset::{Hooks, Ruleset};
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The bit of a TT entry that says that the state is won. The others are the state's key.
const WON: u64 = 1;
/// The killer moves for each number of turns left.
const KILLERS_PER_TURN: usize = 256;

/// The solutions of a problem.
pub struct Mates {
    /// The first turns that mate in time.
    pub keys: Vec<Branch>,
    /// Otherwise the budget ran out.
    pub is_complete: bool,
}

/// A turn, and if they were asked for, the turns that follow: every defence, or the quickest ways on.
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
    let problem = &Problem::new(rules, root, turns, budget);
    // An answer to a provisional move is no turn of the attacker's own.
    let is_own_turn = rules.spec.side_of(root.turn.seat) == problem.attacker;
    let start = State { pos: *root, turns_left: if is_own_turn { turns - 1 } else { turns } };

    let keys_with = |first: Step| {
        if budget.is_spent() {
            return Vec::new();
        }
        let mut list = TurnList::new(Wanted::AllWins);
        Solver::new(problem).list_turns(&start, vec![first], &mut list);
        list.turns
    };
    let mut keys: Vec<Turn<W>> = rules.steps(root).into_par_iter().flat_map_iter(keys_with).collect();

    // Of the series that reach one position, only the first is a key.
    let mut ends = HashSet::new();
    keys.retain(|key| ends.insert(key.end.pos.key()) || key.steps.len() == 1);

    let to_branch = |key: Turn<W>| {
        let sequels = if with_play { Solver::new(problem).play_from(key.end) } else { Vec::new() };
        Branch { steps: key.steps, sequels }
    };
    let keys = keys.into_par_iter().map(to_branch).collect();
    Mates { keys, is_complete: !budget.is_spent() }
}

#[derive(Clone, Copy)]
struct State<const W: usize> {
    pos: Position<W>,
    /// How many more turns the attacker may begin after the one in progress.
    turns_left: u8,
}

/// What a step leads to.
enum Successor<const W: usize> {
    Open(State<W>),
    Won,
    /// The attacker can no longer win in time.
    Failed,
}

/// What all threads share.
struct Problem<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    attacker: Army,
    /// The transposition table.
    tt: Vec<AtomicU64>,
    /// A draw by no progress is within reach, so the count belongs in the key.
    counts_progress: bool,
    budget: &'a Budget<'a>,
}

impl<'a, const W: usize> Problem<'a, W> {
    fn new(rules: &'a Ruleset<W>, root: &Position<W>, turns: u8, budget: &'a Budget) -> Self {
        let mut idlest = *root;
        idlest.halfmove_clock = root.halfmove_clock.saturating_add(rules.seat_count(root) * u16::from(turns));
        Self {
            rules,
            attacker: side_to_act(rules, root),
            tt: (0..budget.bytes() / size_of::<AtomicU64>()).map(|_| AtomicU64::new(0)).collect(),
            counts_progress: rules.lacks_progress(&idlest) || rules.has_hook(Hooks::LACKS_PROGRESS),
            budget,
        }
    }

    /// A state's key, without the bit `WON`, and its slot in the TT.
    #[inline]
    fn locate(&self, state: &State<W>) -> (u64, &AtomicU64) {
        let clock = if self.counts_progress { state.pos.halfmove_clock } else { 0 };
        let key = state.pos.key() ^ mix64((u64::from(state.turns_left) << u16::BITS) | u64::from(clock));
        let index = (u128::from(key.rotate_left(u32::BITS)) * self.tt.len() as u128) >> u64::BITS;
        (key & !WON, &self.tt[index as usize])
    }
}

/// Sorts by the replies that it leaves: the step that leaves the fewest is the likeliest, for either side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedStep {
    replies: u32,
    step: Step,
}

/// A whole turn. One that ends the game leaves no turns.
struct Turn<const W: usize> {
    steps: Vec<Step>,
    end: State<W>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    AllTurns,
    AllWins,
    OneWin,
}

/// The turns from one state.
struct TurnList<const W: usize> {
    wanted: Wanted,
    turns: Vec<Turn<W>>,
    /// The positions that need no second visit.
    seen: HashSet<u64>,
}

impl<const W: usize> TurnList<W> {
    fn new(wanted: Wanted) -> Self {
        Self { wanted, turns: Vec::new(), seen: HashSet::new() }
    }

    fn is_full(&self) -> bool {
        self.wanted == Wanted::OneWin && !self.turns.is_empty()
    }
}

/// One thread's state.
struct Solver<'a, const W: usize> {
    problem: &'a Problem<'a, W>,
    rules: &'a Ruleset<W>,
    /// The steps of each node on the path.
    stack: Vec<RankedStep>,
    /// By turns left, place in the turn and camp: the step that last decided a position.
    killers: Vec<Step>,
    meter: Meter<'a>,
}

impl<'a, const W: usize> Solver<'a, W> {
    fn new(problem: &'a Problem<W>) -> Self {
        let killers = vec![Step::NONE; (usize::from(u8::MAX) + 1) * KILLERS_PER_TURN];
        Self {
            problem,
            rules: problem.rules,
            stack: Vec::new(),
            killers,
            meter: problem.budget.deadline.meter(problem.rules),
        }
    }

    #[inline(always)]
    fn play(&mut self, state: &State<W>, step: Step) -> Successor<W> {
        self.meter.pay();
        let rules = self.rules;
        let attacker = self.problem.attacker;
        let pos = rules.play(&state.pos, step);
        if !rules.has_step(&pos) {
            return if has_won(rules, &pos, attacker) { Successor::Won } else { Successor::Failed };
        }

        let begins_attack = !pos.is_in_turn_of(&state.pos) && rules.spec.side_of(pos.turn.seat) == attacker;
        if (begins_attack && state.turns_left == 0) || is_hopeless(rules, &pos, attacker) {
            return Successor::Failed;
        }
        let turns_left = if begins_attack { state.turns_left - 1 } else { state.turns_left };
        Successor::Open(State { pos, turns_left })
    }

    fn is_won_after(&mut self, state: &State<W>, step: Step) -> bool {
        match &self.play(state, step) {
            Successor::Open(next) => self.is_won(next),
            Successor::Won => true,
            Successor::Failed => false,
        }
    }

    /// Whether the attacker wins in time. Once the budget is spent this is false, so that no false key is ever given.
    fn is_won(&mut self, state: &State<W>) -> bool {
        let problem = self.problem;
        let attacks = side_to_act(self.rules, &state.pos) == problem.attacker;
        let (key, slot) = problem.locate(state);

        // The last defence is nearly always decided by its first step, and is not worth remembering.
        let uses_tt = attacks || state.turns_left > 0;
        if uses_tt {
            let entry = slot.load(Relaxed);
            if entry & !WON == key {
                return entry & WON != 0;
            }
        }
        if problem.budget.is_spent() {
            return false;
        }

        let place = (2 * usize::from(state.pos.turn.made) + usize::from(attacks)) % KILLERS_PER_TURN;
        let killer_index = usize::from(state.turns_left) * KILLERS_PER_TURN + place;
        let decisive = self.decisive_step(state, attacks, self.killers[killer_index]);
        if let Some(step) = decisive {
            self.killers[killer_index] = step;
        }
        if problem.budget.is_spent() {
            return false;
        }

        let is_won = decisive.is_some() == attacks;
        if uses_tt {
            slot.store(if is_won { key | WON } else { key }, Relaxed);
        }
        is_won
    }

    /// An attacking step that wins, or a defending one that does not lose.
    fn decisive_step(&mut self, state: &State<W>, attacks: bool, killer: Step) -> Option<Step> {
        let rules = self.rules;
        let pos = &state.pos;
        let scope = rules.scope(pos);

        let has_killer = killer != Step::NONE
            && rules.is_candidate(pos, &scope, killer)
            && (!scope.doubts(killer) || rules.allows(pos, &scope, killer, &rules.make_step(pos, killer)));
        if has_killer && self.is_won_after(state, killer) == attacks {
            return Some(killer);
        }

        let base = self.stack.len();
        let is_worth_sorting = state.turns_left > 0;
        rules.any_step(pos, &scope, |step| {
            if !has_killer || step != killer {
                let replies = if is_worth_sorting { self.count_replies(pos, step) } else { 0 };
                self.stack.push(RankedStep { replies, step });
            }
            self.meter.is_spent()
        });
        if is_worth_sorting {
            self.stack[base..].sort_unstable();
        }

        let mut decisive = None;
        for index in base..self.stack.len() {
            if self.meter.is_spent() {
                break;
            }
            let step = self.stack[index].step;
            if self.is_won_after(state, step) == attacks {
                decisive = Some(step);
                break;
            }
        }
        self.stack.truncate(base);
        decisive
    }

    fn count_replies(&mut self, pos: &Position<W>, step: Step) -> u32 {
        self.meter.pay();
        self.rules.count_steps(&self.rules.play(pos, step))
    }

    /// Adds the turns that begin with `steps` to a list. `state` is the one before the last of those steps.
    fn list_turns(&mut self, state: &State<W>, steps: Vec<Step>, list: &mut TurnList<W>) {
        let Some(&step) = steps.last() else { return };
        if list.is_full() || self.problem.budget.is_spent() {
            return;
        }
        if list.wanted != Wanted::AllTurns && !self.is_won_after(state, step) {
            return;
        }

        let Successor::Open(next) = self.play(state, step) else {
            let end = State { pos: self.rules.play(&state.pos, step), turns_left: 0 };
            list.turns.push(Turn { steps, end });
            return;
        };
        let is_new = list.seen.insert(next.pos.key());
        if !is_new && steps.len() > 1 {
            return;
        }
        if next.pos.turn.actor != state.pos.turn.actor || self.rules.is_between_turns(&next.pos) {
            list.turns.push(Turn { steps, end: next });
            return;
        }

        for following in self.rules.steps(&next.pos) {
            self.list_turns(&next, [&steps[..], &[following]].concat(), list);
        }
    }

    /// The play from a state that is won: every defence, or the quickest attacks. Of series, one is enough.
    fn play_from(&mut self, mut state: State<W>) -> Vec<Branch> {
        let attacks = side_to_act(self.rules, &state.pos) == self.problem.attacker;
        if attacks {
            let fewest = (0..state.turns_left).find(|&turns_left| self.is_won(&State { turns_left, ..state }));
            state.turns_left = fewest.unwrap_or(state.turns_left);
        }

        let wins = if state.pos.turn.length == 1 { Wanted::AllWins } else { Wanted::OneWin };
        let mut list = TurnList::new(if attacks { wins } else { Wanted::AllTurns });
        for first in self.rules.steps(&state.pos) {
            self.list_turns(&state, vec![first], &mut list);
        }
        list.turns.into_iter().map(|turn| Branch { steps: turn.steps, sequels: self.play_from(turn.end) }).collect()
    }
}
