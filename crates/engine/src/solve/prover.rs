//! Proof-number search (PNS), with the thresholds of its depth-first form (df-pn).
//!
//! It keeps a tree and no transposition table, so a repetition is judged on the path that it lies on.
//! Once half the memory is used, a leaf is judged by a search of its own, of which only the first steps are kept (PN²).

use super::{has_won, is_hopeless, side_to_act};
use crate::deadline::Meter;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Ruleset, WHOLE};
use std::cmp::Reverse;
use std::ops::Range;

/// The memory that one position of the tree takes.
pub const NODE_BYTES: usize = size_of::<Node>();

const INFINITE: u32 = u32::MAX;
const ROOT: usize = 0;
/// Bounds the recursion.
const MAX_PATH: usize = 1500;
/// A repetition is looked for so many steps back for each turn without progress.
const STEPS_PER_IDLE_TURN: usize = 8;
/// The 1+ε trick: a child may pass the second best by one part in so many before the search leaves it.
const EPSILON_DIVISOR: u32 = 8;
/// PN²: a nested search expands the square of this over the free part of the memory.
const NESTED_EFFORT: usize = 4;
/// The most positions that a nested search expands.
const MAX_NESTED_EFFORT: usize = 4096;

/// About how many more leaves it takes to prove the attacker's win, and to disprove it.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

/// The same numbers as the seat to act sees them: φ and δ in the literature.
#[derive(Clone, Copy)]
struct Relative {
    /// The number that the seat wants small.
    own: u32,
    other: u32,
}

impl Numbers {
    const WON: Self = Self { proof: 0, disproof: INFINITE };
    const FAILED: Self = Self { proof: INFINITE, disproof: 0 };
    const UNKNOWN: Self = Self { proof: 1, disproof: 1 };
    const NO_THRESHOLDS: Self = Self { proof: INFINITE, disproof: INFINITE };

    #[inline]
    fn relative(self, attacks: bool) -> Relative {
        if attacks {
            Relative { own: self.proof, other: self.disproof }
        } else {
            Relative { own: self.disproof, other: self.proof }
        }
    }
}

impl Relative {
    #[inline]
    fn absolute(self, attacks: bool) -> Numbers {
        if attacks {
            Numbers { proof: self.own, disproof: self.other }
        } else {
            Numbers { proof: self.other, disproof: self.own }
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The step that leads here.
    step: Step,
    numbers: Numbers,
    first_child: u32,
    child_count: u16,
    /// Of a proved win: the steps to the end.
    length: u16,
}

impl Node {
    #[inline]
    fn leaf(step: Step, numbers: Numbers) -> Self {
        Self { step, numbers, first_child: 0, child_count: 0, length: 0 }
    }

    #[inline]
    fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.child_count)
    }

    #[inline]
    fn is_proved(&self) -> bool {
        self.numbers.proof == 0
    }
}

/// The child to work on.
struct Selection {
    /// The most-proving child.
    best: usize,
    /// The number that the seat to act wants small, of the next best.
    runner_up: u32,
}

/// Tries to prove that one side wins. It can be paused, and has to be given the same root each time.
pub struct Prover<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    attacker: Army,
    tree: Vec<Node>,
    /// How many nodes the tree may have.
    capacity: usize,
    /// The keys of the positions before the root, and then of the current path.
    path: Vec<u64>,
    /// A buffer to list steps in.
    steps: Vec<Step>,
    expanded: u64,
    /// Since `work` last returned.
    steps_made: u64,
    /// The search unwinds when so many positions have been expanded.
    pause_at: u64,
    is_nested: bool,
    /// A line was given up before its end, so a disproof is not sound.
    has_cut_path: bool,
}

impl<'a, const W: usize> Prover<'a, W> {
    /// `earlier_keys` are those of the positions before the root, which count for a repetition.
    pub fn new(rules: &'a Ruleset<W>, attacker: Army, capacity: usize, earlier_keys: Vec<u64>) -> Self {
        Self {
            rules,
            attacker,
            tree: vec![Node::leaf(Step::NONE, Numbers::UNKNOWN)],
            capacity,
            path: earlier_keys,
            steps: Vec::new(),
            expanded: 0,
            steps_made: 0,
            pause_at: 0,
            is_nested: false,
            has_cut_path: false,
        }
    }

    pub fn attacker(&self) -> Army {
        self.attacker
    }

    /// How many positions have been expanded.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    pub fn is_proved(&self) -> bool {
        self.tree[ROOT].is_proved()
    }

    pub fn is_disproved(&self) -> bool {
        self.tree[ROOT].numbers.disproof == 0 && !self.has_cut_path
    }

    /// Whether the root is undecided, and there is memory left.
    pub fn can_go_on(&self) -> bool {
        let root = self.tree[ROOT].numbers;
        root.proof != 0 && root.disproof != 0 && self.tree.len() < self.capacity
    }

    /// Expands about so many positions, unless the meter is spent first, and returns how many steps it made for them.
    pub fn work(&mut self, root: &Position<W>, positions: u64, meter: &mut Meter) -> u64 {
        self.pause_at = self.expanded + positions;
        self.search(ROOT, root, Numbers::NO_THRESHOLDS, meter);
        std::mem::take(&mut self.steps_made)
    }

    /// The quickest proved win against the longest defence, as far as the tree has kept it.
    pub fn winning_line(&self, root: &Position<W>) -> Option<Vec<Step>> {
        if !self.is_proved() {
            return None;
        }
        let mut line = Vec::new();
        let mut pos = *root;
        let mut index = ROOT;
        while let Some(child) = self.principal_child(index, self.attacks_in(&pos)) {
            let step = self.tree[child].step;
            line.push(step);
            pos = self.rules.play(&pos, step);
            index = child;
        }
        Some(line)
    }

    #[inline]
    fn attacks_in(&self, pos: &Position<W>) -> bool {
        side_to_act(self.rules, pos) == self.attacker
    }

    /// Works below a node until its proof or its disproof number reaches a threshold.
    fn search(&mut self, index: usize, pos: &Position<W>, thresholds: Numbers, meter: &mut Meter) {
        let attacks = self.attacks_in(pos);
        let thresholds = thresholds.relative(attacks);
        self.path.push(pos.key());
        if self.tree[index].child_count == 0 {
            self.expand(index, pos, meter);
        }

        // A leaf stays one if the meter is spent before it has all its children.
        while self.tree[index].child_count > 0 || !meter.is_spent() {
            let Selection { best, runner_up } = self.update(index, attacks);
            let numbers = self.tree[index].numbers.relative(attacks);
            let has_reached_threshold = numbers.own >= thresholds.own || numbers.other >= thresholds.other;
            let has_to_pause = self.expanded >= self.pause_at || meter.is_spent();
            if has_reached_threshold || has_to_pause || self.tree.len() >= self.capacity {
                break;
            }

            // A margin over the second best keeps the search from going to and fro between two children.
            let child = self.tree[best];
            let child_thresholds = Relative {
                own: thresholds.own.min(runner_up.saturating_add(1 + runner_up / EPSILON_DIVISOR)),
                other: thresholds.other - numbers.other + child.numbers.relative(attacks).other,
            };
            self.search(best, &self.rules.play(pos, child.step), child_thresholds.absolute(attacks), meter);
        }
        self.path.pop();
    }

    /// Gives a leaf its children.
    fn expand(&mut self, index: usize, pos: &Position<W>, meter: &mut Meter) {
        let first_child = self.tree.len();
        let steps = self.rules.steps_reusing(pos, std::mem::take(&mut self.steps));
        for &step in &steps {
            meter.pay();
            if meter.is_spent() {
                self.tree.truncate(first_child);
                return;
            }
            let numbers = self.initial_numbers(&self.rules.play(pos, step));
            self.tree.push(Node::leaf(step, numbers));
        }
        self.tree[index].first_child = first_child as u32;
        self.tree[index].child_count = steps.len() as u16;
        self.expanded += 1;
        self.steps_made += steps.len() as u64;
        self.steps = steps;

        if !self.is_nested && 2 * first_child >= self.capacity {
            self.nested_search(index, pos, first_child, meter);
        }
    }

    /// PN²: searches below a node that has just been expanded, and keeps only the numbers of its children.
    fn nested_search(&mut self, index: usize, pos: &Position<W>, first_child: usize, meter: &mut Meter) {
        // The fuller the tree, the more work each node that is kept has to stand for.
        let free = self.capacity.saturating_sub(first_child).max(1);
        let effort = (NESTED_EFFORT * self.capacity / free).pow(2).min(MAX_NESTED_EFFORT);
        let kept = self.tree.len();
        let outer_pause_at = self.pause_at;

        self.is_nested = true;
        self.pause_at = self.expanded + effort as u64;
        // `search` puts this position on the path again.
        self.path.pop();
        self.search(index, pos, Numbers::NO_THRESHOLDS, meter);
        self.path.push(pos.key());
        self.pause_at = outer_pause_at;
        self.is_nested = false;

        self.tree.truncate(kept);
        for child in &mut self.tree[first_child..] {
            child.child_count = 0;
        }
    }

    /// Mobility initialisation: a position with few steps is quick to decide against the seat that has them.
    fn initial_numbers(&mut self, pos: &Position<W>) -> Numbers {
        let is_too_long = self.path.len() >= MAX_PATH;
        self.has_cut_path |= is_too_long;

        let mobility = self.rules.count_steps(pos);
        if mobility == 0 {
            return if has_won(self.rules, pos, self.attacker) { Numbers::WON } else { Numbers::FAILED };
        }
        if is_hopeless(self.rules, pos, self.attacker) {
            let wins_tiebreak =
                self.rules.has_hook(Hooks::TIEBREAK) && self.rules.drawn(pos, "draw").share(self.attacker) == WHOLE;
            return if wins_tiebreak { Numbers::WON } else { Numbers::FAILED };
        }
        if is_too_long {
            return Numbers::FAILED;
        }
        if self.is_repetition(pos) {
            // No proof rests on a repetition. Where one can win, a failure to prove is therefore no disproof.
            self.has_cut_path |= self.rules.has_hook(Hooks::REPETITION | Hooks::TIEBREAK);
            return Numbers::FAILED;
        }
        Relative { own: 1, other: mobility }.absolute(self.attacks_in(pos))
    }

    #[inline]
    fn is_repetition(&self, pos: &Position<W>) -> bool {
        let span = STEPS_PER_IDLE_TURN * (usize::from(pos.halfmove_clock) + 1);
        self.path.iter().rev().take(span).any(|&earlier| earlier == pos.key())
    }

    /// Works out a node's numbers from its children's.
    fn update(&mut self, index: usize, attacks: bool) -> Selection {
        let children = self.tree[index].children();
        let mut best = children.start;
        let mut least = INFINITE;
        let mut runner_up = INFINITE;
        let mut sum = 0_u32;
        for child in children {
            let numbers = self.tree[child].numbers.relative(attacks);
            runner_up = runner_up.min(numbers.own.max(least));
            if numbers.own < least {
                best = child;
                least = numbers.own;
            }
            sum = sum.saturating_add(numbers.other);
        }

        // Only a decided node may have an infinite number.
        if least > 0 {
            sum = sum.min(INFINITE - 1);
        }
        self.tree[index].numbers = Relative { own: least, other: sum }.absolute(attacks);
        if self.tree[index].is_proved()
            && let Some(child) = self.principal_child(index, attacks)
        {
            self.tree[index].length = self.tree[child].length + 1;
        } else {
            self.tree[index].length = 0;
        }
        Selection { best, runner_up }
    }

    /// The quickest proved win, or the longest defence.
    fn principal_child(&self, index: usize, attacks: bool) -> Option<usize> {
        let proved = self.tree[index].children().filter(|&child| self.tree[child].is_proved());
        if attacks {
            proved.min_by_key(|&child| self.tree[child].length)
        } else {
            proved.min_by_key(|&child| Reverse(self.tree[child].length))
        }
    }
}
