//! Proof-number search. It keeps a tree and no table, so a repetition is judged on the path that it lies on.
//!
//! Once half the memory is used, a leaf is judged by a search of its own, of which only the first steps are kept (PN²).

use super::{Budget, has_won, is_hopeless, side_to_act};
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;

const INFINITE: u32 = u32::MAX;
/// It bounds the recursion.
const LONGEST_PATH: usize = 1500;
/// How many positions one side's search opens before the other's has its turn.
const STINT: u64 = 4096;

pub struct Proof {
    pub verdict: Verdict,
    /// How a win begins, against the most stubborn defence.
    pub line: Vec<Step>,
    /// The positions that were opened.
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WinFor(Army),
    /// No side can force a win against all the others.
    NoWin,
    OutOfTime,
    OutOfMemory,
}

/// Looks for a win for each side by turns.
pub fn prove<const W: usize>(rules: &Ruleset<W>, root: &Position<W>, budget: &Budget) -> Proof {
    let sides = rules.spec.sides();
    let room = ((budget.megabytes << 20) / size_of::<Node>() / usize::from(sides)).min(u32::MAX as usize / 2);
    let mut provers: Vec<Prover<W>> = (0..sides).map(|side| Prover::new(rules, Army(side), room)).collect();
    let verdict = loop {
        for prover in provers.iter_mut().filter(|prover| prover.is_open()) {
            prover.work(root, STINT);
        }
        budget.look_at_clock();
        match provers.iter().find(|prover| prover.tree[0].proof == 0) {
            Some(winner) => break Verdict::WinFor(winner.side),
            None if provers.iter().all(|prover| prover.tree[0].disproof == 0 && !prover.has_cut_path) => {
                break Verdict::NoWin;
            }
            None if !provers.iter().any(Prover::is_open) => break Verdict::OutOfMemory,
            None if budget.is_spent() => break Verdict::OutOfTime,
            None => {}
        }
    };
    let line = provers.iter().find_map(|prover| prover.winning_line(root));
    Proof { verdict, line: line.unwrap_or_default(), nodes: provers.iter().map(|prover| prover.opened).sum() }
}

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    /// About how many more leaves it takes to prove the win, and to disprove it.
    proof: u32,
    disproof: u32,
    first_child: u32,
    children: u16,
    /// Of a proved win: the steps to the end.
    length: u16,
}

impl Node {
    fn leaf(step: Step, (proof, disproof): (u32, u32)) -> Self {
        Self { step, proof, disproof, first_child: 0, children: 0, length: 0 }
    }

    fn child_range(&self) -> std::ops::Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    /// The number that the seat to act wants small, and the other.
    fn numbers(&self, attacks: bool) -> (u32, u32) {
        oriented((self.proof, self.disproof), attacks)
    }
}

fn oriented((proof, disproof): (u32, u32), attacks: bool) -> (u32, u32) {
    if attacks { (proof, disproof) } else { (disproof, proof) }
}

pub struct Prover<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    side: Army,
    tree: Vec<Node>,
    room: usize,
    path: Vec<u64>,
    spare_list: Vec<Step>,
    opened: u64,
    reached: u64,
    /// The search unwinds when so many positions have been opened.
    pause_at: u64,
    is_nested: bool,
    /// A line was given up for its length, so a disproof is not sound.
    has_cut_path: bool,
}

impl<'a, const W: usize> Prover<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, side: Army, room: usize) -> Self {
        let tree = vec![Node::leaf(Step::NONE, (1, 1))];
        Self {
            rules,
            side,
            tree,
            room,
            path: Vec::new(),
            spare_list: Vec::new(),
            opened: 0,
            reached: 0,
            pause_at: 0,
            is_nested: false,
            has_cut_path: false,
        }
    }

    /// Takes the keys of the positions before the root, which count for a repetition.
    pub fn after(self, path: Vec<u64>) -> Self {
        Self { path, ..self }
    }

    pub fn is_open(&self) -> bool {
        self.tree[0].proof != 0 && self.tree[0].disproof != 0 && self.tree.len() < self.room
    }

    /// Opens about so many positions, and returns how many steps it made for them.
    pub fn work(&mut self, root: &Position<W>, positions: u64) -> u64 {
        self.pause_at = self.opened + positions;
        self.develop(0, root, (INFINITE, INFINITE));
        std::mem::take(&mut self.reached)
    }

    /// Works below a node until its proof or its disproof number reaches a limit.
    fn develop(&mut self, index: usize, pos: &Position<W>, limits: (u32, u32)) {
        let attacks = side_to_act(self.rules, pos) == self.side;
        let (own_limit, other_limit) = oriented(limits, attacks);
        self.path.push(pos.key());
        if self.tree[index].children == 0 {
            self.open(index, pos);
        }
        loop {
            let (best, second_best) = self.update(index, attacks);
            let (own, other) = self.tree[index].numbers(attacks);
            if own >= own_limit || other >= other_limit || self.opened >= self.pause_at || self.tree.len() >= self.room
            {
                break;
            }
            // A margin over the second best keeps the search from going to and fro between two children.
            let child = self.tree[best];
            let own_limit = own_limit.min(second_best.saturating_add(1 + second_best / 8));
            let limits = oriented((own_limit, other_limit - other + child.numbers(attacks).1), attacks);
            self.develop(best, &self.rules.play(pos, child.step), limits);
        }
        self.path.pop();
    }

    fn open(&mut self, index: usize, pos: &Position<W>) {
        let (first, steps) = (self.tree.len(), self.rules.steps_over(pos, std::mem::take(&mut self.spare_list)));
        for &step in &steps {
            let numbers = self.first_numbers(&self.rules.play(pos, step));
            self.tree.push(Node::leaf(step, numbers));
        }
        (self.tree[index].first_child, self.tree[index].children) = (first as u32, steps.len() as u16);
        self.opened += 1;
        self.reached += steps.len() as u64;
        self.spare_list = steps;
        if self.is_nested || 2 * first < self.room {
            return;
        }
        let (kept, pause_at) = (self.tree.len(), self.pause_at);
        // The fuller the tree, the more work each node that is kept has to stand for.
        let effort = (4 * self.room / (self.room - first.min(self.room - 1))).pow(2).min(STINT as usize);
        (self.is_nested, self.pause_at) = (true, self.opened + effort as u64);
        self.path.pop();
        self.develop(index, pos, (INFINITE, INFINITE));
        self.path.push(pos.key());
        (self.is_nested, self.pause_at) = (false, pause_at);
        self.tree.truncate(kept);
        self.tree[first..].iter_mut().for_each(|child| child.children = 0);
    }

    /// A position with few steps is quick to settle against the seat that has them.
    fn first_numbers(&mut self, pos: &Position<W>) -> (u32, u32) {
        let (rules, steps, lost) = (self.rules, self.rules.count_steps(pos), (INFINITE, 0));
        let mut since_progress = self.path.iter().rev().take(8 * (usize::from(pos.halfmove_clock) + 1));
        self.has_cut_path |= self.path.len() >= LONGEST_PATH;
        match steps {
            0 => oriented(lost, !has_won(rules, pos, self.side)),
            _ if self.path.len() >= LONGEST_PATH || is_hopeless(rules, pos, self.side) => lost,
            _ if since_progress.any(|&earlier| earlier == pos.key()) => lost,
            _ => oriented((1, steps), side_to_act(rules, pos) == self.side),
        }
    }

    /// Works out a node from its children. Returns the most promising of them, and the number of the next best.
    fn update(&mut self, index: usize, attacks: bool) -> (usize, u32) {
        let range = self.tree[index].child_range();
        let (mut best, mut least, mut second, mut sum) = (range.start, INFINITE, INFINITE, 0_u32);
        for (child, (own, other)) in range.clone().map(|child| (child, self.tree[child].numbers(attacks))) {
            second = second.min(own.max(least));
            if own < least {
                (best, least) = (child, own);
            }
            sum = sum.saturating_add(other);
        }
        // Only a settled node may have an infinite number.
        let (proof, disproof) = oriented((least, sum.min(INFINITE - u32::from(least > 0))), attacks);
        let length = if proof == 0 {
            self.decisive_child(index, attacks).map_or(0, |child| self.tree[child].length + 1)
        } else {
            0
        };
        self.tree[index] = Node { proof, disproof, length, ..self.tree[index] };
        (best, second)
    }

    /// The quickest proved win, or the longest defence.
    fn decisive_child(&self, index: usize, attacks: bool) -> Option<usize> {
        let proved = self.tree[index].child_range().filter(|&child| self.tree[child].proof == 0);
        proved.min_by_key(|&child| if attacks { self.tree[child].length } else { !self.tree[child].length })
    }

    pub fn winning_line(&self, root: &Position<W>) -> Option<Vec<Step>> {
        let (mut line, mut pos, mut index) = (Vec::new(), *root, 0);
        while let Some(child) = self.decisive_child(index, side_to_act(self.rules, &pos) == self.side) {
            line.push(self.tree[child].step);
            (index, pos) = (child, self.rules.play(&pos, self.tree[child].step));
        }
        (self.tree[0].proof == 0).then_some(line)
    }
}
