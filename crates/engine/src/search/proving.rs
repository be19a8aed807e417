//! Proof-number search (PNS) between two iterations. Compulsory captures make lines too long and narrow for a search
//! by depth.

use super::params;
use super::pv::RootLine;
use super::score::{Score, is_forced, loss_in, win_in};
use super::stack::MAX_PLY;
use super::worker::Worker;
use crate::solve::Prover;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};

/// The provers, which go on where they stopped after the last iteration, and what they have proved.
#[derive(Default)]
pub struct Proofs<'a, const W: usize> {
    /// Looks for a win from the root.
    attack: Option<Prover<'a, W>>,
    refutation: Option<Refutation<'a, W>>,
    proved: Vec<ProvedStep>,
}

/// Looks for a win by the opponent after a step from the root.
struct Refutation<'a, const W: usize> {
    step: Step,
    prover: Prover<'a, W>,
}

/// A step from the root whose end is known.
struct ProvedStep {
    step: Step,
    /// For the opponent.
    score: Score,
    /// The steps that follow.
    pv: Vec<Step>,
}

impl<'a, const W: usize> Worker<'a, W> {
    /// Whether a step is proved to win or to lose, after an iteration of so many `nodes` that ended with `best`.
    pub(super) fn try_to_prove(&mut self, best: &RootLine, nodes: u64) -> bool {
        let quota = nodes / params::PROOF_NODES_DIVISOR;
        if quota < params::PROOF_MIN_NODES || is_forced(best.score) || !self.may_prove() {
            return false;
        }
        let root = self.task.root;

        let mut attack = self.proofs.attack.take().unwrap_or_else(|| self.new_prover(self.root_seat(), &[]));
        if let Some(line) = self.run_prover(&mut attack, root, quota) {
            let score = loss_in(line.len() as i32);
            return self.record_proof(ProvedStep { step: line[0], score, pv: line[1..].to_vec() });
        }
        self.proofs.attack = Some(attack);

        let step = best.steps[0];
        let mut prover = match self.proofs.refutation.take() {
            Some(refutation) if refutation.step == step => refutation.prover,
            _ => self.new_prover(self.root_seat().opponent(), &[root.key()]),
        };
        let after = self.rules.play(root, step);
        if self.rules.has_step(&after)
            && let Some(pv) = self.run_prover(&mut prover, &after, quota)
        {
            let score = win_in(1 + pv.len() as i32);
            return self.record_proof(ProvedStep { step, score, pv });
        }
        self.proofs.refutation = Some(Refutation { step, prover });
        false
    }

    /// The score of a position next to the root, if it has been proved. The proof becomes its PV.
    #[cold]
    pub(super) fn proved_score(&mut self) -> Option<Score> {
        let step = self.frame_before(1).step;
        let proved = self.proofs.proved.iter().find(|proved| proved.step == step)?;
        let score = proved.score;
        self.frame_mut().pv = proved.pv.clone();
        Some(score)
    }

    /// A proof is seldom the shortest win, so it has no place in a search for that, or to a given depth.
    fn may_prove(&self) -> bool {
        /// Enough turns to see whether they grow.
        const SAMPLE_TURNS: u32 = 3;

        let spec = &self.rules.spec;
        let limits = self.task.limits;
        let has_single_steps = !spec.profile.has_long_turns && self.depth_of_turns(SAMPLE_TURNS) == SAMPLE_TURNS as i32;
        let is_plain_duel = !self.rules.is_multiplayer() && !spec.has_chance && has_single_steps;
        let is_open_ended = limits.depth.is_none() && limits.mate.is_none() && limits.search_moves.is_empty();
        spec.profile.forces_captures && is_plain_duel && is_open_ended && self.thread_id == 0 && self.is_at_full_skill()
    }

    fn new_prover(&self, side: Army, keys_since_root: &[u64]) -> Prover<'a, W> {
        let earlier_keys = [self.task.earlier_turns, keys_since_root].concat();
        Prover::new(self.rules, side, params::PROOF_CAPACITY, earlier_keys)
    }

    /// Spends about `quota` nodes, and returns the winning line if there is a proof.
    fn run_prover(&mut self, prover: &mut Prover<W>, pos: &Position<W>, quota: u64) -> Option<Vec<Step>> {
        let end = self.nodes + quota;
        while prover.can_go_on() && self.nodes < end && !self.is_stopped() {
            for _ in 0..prover.work(pos, params::PROOF_BATCH, &mut self.meter) {
                self.count_paid_node();
            }
        }
        prover.winning_line(pos).filter(|line| line.len() < MAX_PLY)
    }

    /// Keeps a proof if each of its steps is a whole turn: some rules lengthen a turn in mid-game, and a score counts
    /// turns. Returns whether it was kept.
    fn record_proof(&mut self, proved: ProvedStep) -> bool {
        let mut pos = self.rules.play(self.task.root, proved.step);
        for &step in &proved.pv {
            if !self.rules.is_between_turns(&pos) {
                return false;
            }
            pos = self.rules.play(&pos, step);
        }
        self.proofs.proved.push(proved);
        true
    }
}
