//! Proof-number search between two iterations. Forced captures make lines too long and narrow for a search by depth.

use super::lines::Found;
use super::score::{Score, WIN, is_forced};
use super::worker::{MAX_PLY, Worker, side};
use crate::solve::Prover;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};

/// Each of the two provers gets one node for so many of the search's, once that is enough to prove anything.
const THRIFT: u64 = 8;
const MIN_NODES: u64 = 400;
/// How many positions a prover opens between two looks at the clock, and how many it may keep.
const STINT: u64 = 24;
const ROOM: usize = 1 << 18;

#[derive(Default)]
pub struct Proofs<'a, const W: usize> {
    /// For a win from the root, and for a win by the opponent after the best step.
    attack: Option<Prover<'a, W>>,
    defence: Option<(Step, Prover<'a, W>)>,
    /// Steps from the root whose end is known, each with its score for the opponent and the steps that follow.
    settled: Vec<(Step, Score, Vec<Step>)>,
}

impl<'a, const W: usize> Worker<'a, W> {
    /// Whether it has settled a step, after an iteration of so many `nodes` that ended with `best`.
    pub(super) fn seek_proof(&mut self, best: &Found, nodes: u64) -> bool {
        let (root, quota) = (self.task.root, nodes / THRIFT);
        if quota < MIN_NODES || is_forced(best.score) || !self.may_prove() {
            return false;
        }
        let mut attack = self.proofs.attack.take().unwrap_or_else(|| self.prover(side(root), &[]));
        if let Some(line) = self.prove(&mut attack, root, quota) {
            return self.settle(line[0], -1, &line[1..]);
        }
        self.proofs.attack = Some(attack);

        let (step, kept) = (best.steps[0], self.proofs.defence.take());
        let mut defence = match kept {
            Some((earlier, prover)) if earlier == step => prover,
            _ => self.prover(side(root).opponent(), &[root.key()]),
        };
        let after = self.rules.play(root, step);
        if let Some(line) = self.rules.has_step(&after).then(|| self.prove(&mut defence, &after, quota)).flatten() {
            return self.settle(step, 1, &line);
        }
        self.proofs.defence = Some((step, defence));
        false
    }

    /// The score of a position next to the root, if it has been proved.
    #[cold]
    pub(super) fn settled_score(&mut self) -> Option<Score> {
        let step = self.frame_before(1).step;
        let (_, score, line) = self.proofs.settled.iter().find(|settled| settled.0 == step)?.clone();
        self.frame_mut().line = line;
        Some(score)
    }

    /// A proof is seldom the shortest win, so it has no place in a search for that, or to a given depth.
    fn may_prove(&self) -> bool {
        let (spec, limits) = (&self.rules.spec, self.task.limits);
        let is_plain_duel = !self.rules.is_crowded() && !spec.has_chance && self.steps_in(3) == 3;
        let is_open_ended = limits.depth.is_none() && limits.mate.is_none() && limits.search_moves.is_empty();
        let is_in_earnest = self.number == 0 && self.crew.lines == 1 && self.crew.handicap.blur == 0;
        spec.profile.forces_captures && !spec.profile.has_long_turns && is_plain_duel && is_open_ended && is_in_earnest
    }

    fn prover(&self, side: Army, since_root: &[u64]) -> Prover<'a, W> {
        Prover::new(self.rules, side, ROOM).after([self.task.earlier_turns, since_root].concat())
    }

    fn prove(&mut self, prover: &mut Prover<W>, pos: &Position<W>, quota: u64) -> Option<Vec<Step>> {
        let end = self.nodes + quota;
        while prover.is_open() && self.nodes < end && !self.is_stopped {
            (0..prover.work(pos, STINT)).for_each(|_| self.count_node());
        }
        prover.winning_line(pos).filter(|line| line.len() < MAX_PLY)
    }

    /// `sign` is 1 if the step loses.
    fn settle(&mut self, step: Step, sign: Score, line: &[Step]) -> bool {
        let mut positions = line.iter().scan(self.rules.play(self.task.root, step), |pos, &step| {
            Some(std::mem::replace(pos, self.rules.play(pos, step)))
        });
        // Some rules lengthen a turn in mid-game, and a score counts turns.
        let is_sound = positions.all(|pos| self.rules.is_between_turns(&pos));
        self.proofs.settled.extend(is_sound.then(|| (step, sign * (WIN - 1 - line.len() as Score), line.to_vec())));
        is_sound
    }
}
