//! Who wins a position by force: a prover for each side, which work by turns.

use super::Budget;
use super::prover::{NODE_BYTES, Prover};
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;

/// How many positions one side's prover expands before the next has its turn.
const BATCH: u64 = 4096;
/// Nodes are indexed by a `u32`, and a tree may grow a little beyond its capacity.
const MAX_CAPACITY: usize = u32::MAX as usize / 2;

/// What proof-number search has found.
pub struct Proof {
    pub verdict: Verdict,
    /// How a win begins, against the most stubborn defence.
    pub line: Vec<Step>,
    /// The positions that were expanded.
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

pub fn prove<const W: usize>(rules: &Ruleset<W>, root: &Position<W>, budget: &Budget) -> Proof {
    let sides = rules.spec.sides();
    let capacity = (budget.bytes() / NODE_BYTES / usize::from(sides)).min(MAX_CAPACITY);
    let mut provers: Vec<_> = (0..sides).map(|side| Prover::new(rules, Army(side), capacity, Vec::new())).collect();

    let mut meter = budget.deadline.meter(rules);
    let verdict = loop {
        for prover in &mut provers {
            if prover.can_go_on() {
                prover.work(root, BATCH, &mut meter);
            }
        }
        if let Some(verdict) = verdict(&provers, budget) {
            break verdict;
        }
    };

    let line = provers.iter().find_map(|prover| prover.winning_line(root)).unwrap_or_default();
    Proof { verdict, line, nodes: provers.iter().map(Prover::expanded).sum() }
}

/// The verdict, if the work is over.
fn verdict<const W: usize>(provers: &[Prover<W>], budget: &Budget) -> Option<Verdict> {
    if let Some(winner) = provers.iter().find(|prover| prover.is_proved()) {
        return Some(Verdict::WinFor(winner.attacker()));
    }
    if provers.iter().all(Prover::is_disproved) {
        return Some(Verdict::NoWin);
    }
    if !provers.iter().any(Prover::can_go_on) {
        return Some(Verdict::OutOfMemory);
    }
    budget.is_spent().then_some(Verdict::OutOfTime)
}
