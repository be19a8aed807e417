//! Pruning, reductions and extensions. Each is used only where the game's rules keep it sound.

use super::exchange;
use super::node::{Node, Trial};
use super::picker::Picker;
use super::score::{FORCED, Score, Window, is_forced};
use super::table::Bound;
use super::worker::{Worker, side};
use hensoku_core::piece::Flag;
use hensoku_core::position::{MoveClass, Position, Step};
use hensoku_core::ruleset::Shortcuts;

// Margins in centipawns, for each step of depth.
const QUIET_LOSS: Score = 55;
const CAPTURE_LOSS: Score = 95;

/// A reduced step that loses its maker this much of the evaluation is reduced further.
const BAD_SWING: Score = 80;

/// One step of reduction, in the units that `reduction` adds up.
const STEP: i32 = 1024;

/// By depth and order. It grows with the product of their logarithms.
static REDUCTIONS: [[u16; 64]; 64] = {
    /// About 32 times the natural one.
    const fn logarithm(n: usize) -> u32 {
        if n == 0 { 0 } else { (n as u128).pow(20).ilog2() * 1115 / 1000 }
    }
    let (mut table, mut index) = ([[0; 64]; 64], 0);
    while index < 64 * 64 {
        table[index / 64][index % 64] = (700 + logarithm(index / 64) * logarithm(index % 64 + 1) * 10 / 24) as u16;
        index += 1;
    }
    table
};

impl<const W: usize> Worker<'_, W> {
    /// Revises the last step's reduction, and its record, by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn depth_in_hindsight(&mut self, depth: i32) -> i32 {
        let (frame, last) = (self.frame(), self.frame_before(1));
        // Where having the move is a burden, a good step need not look like one.
        let is_telling = self.shortcuts.contains(Shortcuts::NULL_MOVE) && frame.excluded == Step::NONE;
        let (Some(eval), Some(earlier), true) = (frame.eval, last.eval, is_telling) else { return depth };
        let (swing, reduction) = (eval + earlier, last.reduction);
        self.learn_from_swing(swing);
        depth + i32::from(reduction >= 3 && swing < 0) - i32::from(reduction >= 2 && depth >= 2 && swing > BAD_SWING)
    }

    /// The score of a node that need not be searched. It may also take a step off the node's depth.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &mut Node<W>) -> Option<Score> {
        if self.is_exact || self.frame().excluded != Step::NONE || self.frame().height == 0 {
            return None;
        }
        if let Some(eval) = node.eval.filter(|_| !node.is_principal && !is_forced(node.window.beta)) {
            let sharper = node.hit.filter(|hit| !is_forced(hit.score) && hit.settles(Window::above(eval)));
            let estimate = sharper.map_or(eval, |hit| hit.score);
            if let Some(score) = self.futility(node, estimate).or_else(|| self.null_move(node, estimate)) {
                return Some(score);
            }
        }
        // A node with no stored step is probably unimportant, and is cheap to search again if not.
        let lacks_hint = node.hit.is_none_or(|hit| hit.step == Step::NONE);
        node.depth -= i32::from(lacks_hint && node.depth >= 4 && (node.is_principal || node.expects_cut));
        None
    }

    /// Reverse futility and razoring: the evaluation is too far from the window for the depth that is left.
    fn futility(&mut self, node: &Node<W>, estimate: Score) -> Option<Score> {
        let Window { alpha, beta } = node.window;
        if !self.shortcuts.contains(Shortcuts::FUTILITY) {
            return None;
        }
        let margin = self.tuning.standing_margin * (node.depth - i32::from(node.is_improving)) + 10;
        if node.depth <= 8 && estimate - margin >= beta {
            return Some((estimate + beta) / 2);
        }
        let is_hopeless = node.depth <= 3 && estimate + self.tuning.razor_margin * node.depth < alpha && alpha < 2000;
        let score = is_hopeless.then(|| self.quiesce(node.pos, node.window, 0));
        self.frame_mut().eval = node.eval;
        score.filter(|&score| score <= alpha)
    }

    /// If even a pass holds beta, some step will.
    fn null_move(&mut self, node: &Node<W>, estimate: Score) -> Option<Score> {
        let (pos, beta) = (node.pos, node.window.beta);
        let has_pieces = self
            .rules
            .men_of(pos, pos.turn.seat)
            .intersects(!pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal));
        let may_pass = self.shortcuts.contains(Shortcuts::NULL_MOVE) && self.rules.is_between_turns(pos) && has_pieces;
        if !may_pass || node.depth < 3 || estimate < beta || self.frame_before(1).step == Step::NONE {
            return None;
        }
        let (after, depth) = (self.rules.pass(pos), node.depth - 4 - node.depth / 3 - ((estimate - beta) / 200).min(3));
        self.table.prefetch(self.key(&after));
        let search = |worker: &mut Self, window| worker.search(&after, window, depth, !node.expects_cut);
        let score = self.descend((pos, Step::NONE, &after), node.window, search);
        (score >= beta).then_some(if is_forced(score) { beta } else { score })
    }

    #[inline(always)]
    fn may_prune(&self, node: &Node<W>, best: Score) -> bool {
        best > -FORCED && self.ply > 0 && node.window.alpha < FORCED
    }

    /// Ends the quiet steps, before they are listed, once those after the first `order` are late or futile.
    #[inline(always)]
    pub(super) fn prune_quiets(&self, node: &Node<W>, order: i32, best: Score, picker: &mut Picker<W>) {
        let (pos, depth, keeps) = (node.pos, node.depth, |shortcut| self.shortcuts.contains(shortcut));
        let reduced = reduced_depth(depth, order);
        let usual = (3 + depth * depth) * i32::from(pos.turn.left()).pow(2);
        let patience = (usual * self.tuning.patience / 8) >> i32::from(!node.is_improving);
        // On the principal line, the one defence that is missed becomes the score that is shown.
        let is_late = keeps(Shortcuts::LATE_PRUNING) && order >= patience && !node.is_principal;
        let is_futile = keeps(Shortcuts::FUTILITY)
            && reduced <= 7
            && node.eval.is_some_and(|eval| eval + self.tuning.futility_margin * (reduced + 1) <= node.window.alpha);
        if (is_late || is_futile) && self.may_prune(node, best) && !(node.scope.compelled && node.scope.movers.any()) {
            picker.keep_quiets_to(self.urgent_targets(pos));
        }
    }

    /// Whether a step may be skipped, given the `best` score so far.
    #[inline(always)]
    pub(super) fn prunes_step(&self, node: &Node<W>, trial: &Trial, best: Score) -> bool {
        if !self.may_prune(node, best) || node.scope.compelled && trial.step.is_move() {
            return false;
        }
        let (pos, depth, keeps) = (node.pos, node.depth, |shortcut| self.shortcuts.contains(shortcut));
        let loses = |margin: Score| {
            keeps(Shortcuts::EXCHANGES) && depth <= 8 && !exchange::wins(self.evaluator, pos, trial.step, -margin)
        };
        if trial.is_noisy {
            return self.is_spiteful(pos, trial.step) || loses(CAPTURE_LOSS * depth + trial.history / 64);
        }

        let has_bad_record = keeps(Shortcuts::LATE_PRUNING) && depth <= 4 && trial.history < -4000 * depth;
        has_bad_record
            || !self.rules.spec.profile.checks_matter && loses(QUIET_LOSS * reduced_depth(depth, trial.order))
    }

    /// How much deeper a step is searched. The error is a score that cuts the node, as several steps hold beta.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node<W>, step: Step, is_narrow: bool) -> Result<i32, Score> {
        let may_extend =
            !self.is_exact && !self.rules.spec.has_chance && self.ply > 0 && (self.ply as i32) < 2 * self.root_depth;
        if !may_extend || is_narrow {
            return Ok(may_extend.into());
        }
        let Some(hit) = node.hit.filter(|hit| hit.step == step && node.depth >= 7 && self.frame().height > 0) else {
            return Ok(0);
        };
        if self.rules.is_provisional(node.pos)
            || hit.depth < node.depth - 3
            || hit.bound == Bound::Upper
            || is_forced(hit.score)
        {
            return Ok(0);
        }
        // Singular extension: does every other step fall well short of the stored one?
        let bar = hit.score - 2 * node.depth;
        self.frame_mut().excluded = step;
        let rest = self.search(node.pos, Window::above(bar - 1), (node.depth - 1) / 2, node.expects_cut);
        self.frame_mut().excluded = Step::NONE;
        match () {
            () if rest < bar => {
                Ok(1 + i32::from(!node.is_principal && rest < bar - 25 && (self.ply as i32) < self.root_depth))
            }
            () if bar >= node.window.beta => Err(bar),
            () => Ok(-i32::from(hit.score >= node.window.beta || node.expects_cut)),
        }
    }

    /// How much shallower a late step is tried first.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node<W>, trial: &Trial, after: &Position<W>) -> i32 {
        // With a win in hand only a shorter one matters, and the search for that is short.
        if self.is_exact
            || node.window.alpha >= FORCED
            || node.depth < 3
            || trial.order < 1 + i32::from(node.is_principal)
        {
            return 0;
        }
        let gives_check = self.flips(node.pos, after) && self.rules.in_check(after, side(after));
        let reasons =
            i32::from(!node.is_improving) + i32::from(node.expects_cut) + i32::from(self.next_frame().cuts > 2)
                - i32::from(node.was_principal)
                - i32::from(gives_check)
                - i32::from(trial.is_noisy);
        let base = base_reduction(node.depth, trial.order) * self.tuning.haste / 8;
        let reduction = (base + STEP * reasons - trial.history / 9) / STEP;
        // Depth is dear where each turn of it is a layer of rolls.
        if self.rules.spec.has_chance { reduction.min(1) } else { reduction }
    }
}

#[inline(always)]
fn reduced_depth(depth: i32, order: i32) -> i32 {
    (depth - base_reduction(depth, order) / STEP).max(0)
}

#[inline(always)]
fn base_reduction(depth: i32, order: i32) -> i32 {
    REDUCTIONS[(depth as usize).min(63)][(order as usize).min(63)].into()
}
