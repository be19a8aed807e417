//! Making a step. Positions are copied and changed (copy-make), so there is no unmake.

use super::{Hooks, Made, Ruleset, Shortcuts};
use crate::board::{Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::{Flag, Man};
use crate::position::{EpTarget, Position, Step, Tag};

/// What the bookkeeping after a step needs to know of it.
struct Moved {
    /// The man taken, and the cell where it stood.
    victim: Option<(Man, Cell)>,
    /// The step resets the halfmove clock.
    is_irreversible: bool,
}

impl<const W: usize> Ruleset<W> {
    /// The position after a candidate step.
    #[inline(always)]
    pub fn play(&self, before: &Position<W>, step: Step) -> Position<W> {
        if self.has_hook(Hooks::INTERCEPT) && step.may_be_provisional() && !before.turn.is_placing {
            let mut pos = *before;
            if self.rules_with(Hooks::INTERCEPT).iter().any(|rule| rule.intercepts(self, &mut pos, step)) {
                return pos;
            }
        }

        let mut pos = self.make_step(before, step);
        self.hand_over(&mut pos, before.turn.seat);
        pos
    }

    /// The position by which a step is judged: the step is not provisional, and no seat is skipped after it.
    #[inline(always)]
    pub fn make_step(&self, before: &Position<W>, step: Step) -> Position<W> {
        let mut pos = *before;
        self.make_step_on(&mut pos, before, step);
        pos
    }

    /// `make_step` on a copy of `before` that the caller has made, which saves copying it again.
    #[inline(always)]
    pub fn make_step_on(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        tuned(
            #[inline(always)]
            move || self.make_step_kernel(pos, before, step),
        );
    }

    /// The man that a step takes, if any.
    #[inline(always)]
    pub fn victim(&self, pos: &Position<W>, step: Step) -> Option<Man> {
        let man = if step.is_plain() {
            pos.at(step.to())
        } else {
            match step.tag() {
                Tag::Move if step.from() != step.to() => pos.at(step.to()),
                Tag::EnPassant | Tag::Via => pos.at(self.capture_cell(pos, step)),
                _ => Man::NOBODY,
            }
        };
        (man != Man::NOBODY).then_some(man)
    }

    /// The cell on which a move captures, if it does. A man that goes by way of another takes that one.
    #[inline(always)]
    pub fn capture_cell(&self, pos: &Position<W>, step: Step) -> Cell {
        let takes_on_its_way = step.tag() == Tag::Via && pos.occupied().contains(step.via());
        if takes_on_its_way { step.via() } else { step.capture_cell() }
    }

    /// `make_step_on`, for a caller that is already `tuned`.
    #[inline(always)]
    pub(super) fn make_step_kernel(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        if !step.is_ordinary() || self.has_hook(Hooks::AFTERMATH) {
            self.make_any_step(pos, before, step);
            return;
        }

        // With no rule to say otherwise, the move is the whole turn.
        let moved = self.move_man(pos, step, step.to());
        pos.halfmove_clock = if moved.is_irreversible { 0 } else { pos.halfmove_clock.saturating_add(1) };
        self.update_castling_rights(pos, before);
        self.end_turn(pos);
    }

    /// The slow path, which is kept out of line so that the fast one stays small.
    #[inline(never)]
    fn make_any_step(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        match step.tag() {
            Tag::Roll | Tag::Verb => self.make_own_step(pos, step),
            Tag::Drop if pos.turn.is_placing => self.make_own_step(pos, step),
            _ => self.make_move_with_hooks(pos, before, step),
        }
    }

    /// Leaves a step to the rule that added it.
    fn make_own_step(&self, pos: &mut Position<W>, step: Step) {
        for rule in self.own_step_rules(pos) {
            rule.perform(self, pos, step);
        }
    }

    /// Makes a move or a drop, and all that the rules let follow from it.
    #[inline(always)]
    fn make_move_with_hooks(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        let victim = self.make_bare_move(pos, before, step);
        let made = Made { before, step, victim };
        for rule in self.rules_with(Hooks::EFFECT) {
            rule.effect(self, pos, &made);
        }
        self.update_castling_rights(pos, before);
        for rule in self.rules_with(Hooks::SETTLE) {
            rule.settle(self, pos, &made);
        }
        if pos.turn.left() == 0 {
            self.end_turn(pos);
        }
    }

    /// Makes a move or a drop with no effect of a rule. Returns the man taken, and the cell where it stood.
    #[inline(always)]
    pub(super) fn make_bare_move(
        &self,
        pos: &mut Position<W>,
        before: &Position<W>,
        step: Step,
    ) -> Option<(Man, Cell)> {
        let has_swept = self.has_hook(Hooks::SWEEP) && self.sweep(pos, step);
        let Moved { victim, is_irreversible } = match step.tag() {
            Tag::Token => Moved { victim: None, is_irreversible: false },
            Tag::Castle => self.castle(pos, step),
            Tag::Drop => self.drop_man(pos, step),
            _ => self.move_man(pos, step, self.capture_cell(before, step)),
        };

        // The clock counts turns, so only a turn's first move adds to it. Branch-free, since this is hot.
        let halfmove_clock = pos.halfmove_clock.saturating_add(u16::from(pos.turn.made == 0));
        pos.halfmove_clock = if is_irreversible | has_swept { 0 } else { halfmove_clock };
        pos.turn.made += 1;
        victim
    }

    /// Removes the men that the step takes on its way, and returns whether there were any.
    fn sweep(&self, pos: &mut Position<W>, step: Step) -> bool {
        let swept = self.swept(pos, step);
        for cell in swept {
            pos.remove(self.move_classes(), cell);
        }
        swept.any()
    }

    /// Moves a man, which takes whatever other man stands on `struck`.
    #[inline(always)]
    fn move_man(&self, pos: &mut Position<W>, step: Step, capture_cell: Cell) -> Moved {
        let is_capture = pos.occupied().contains(capture_cell) && capture_cell != step.from();
        let victim =
            if is_capture { Some((pos.remove(self.move_classes(), capture_cell), capture_cell)) } else { None };

        let mover = pos.relocate(self.move_classes(), step.from(), step.to());
        if rarely(mover.is(Flag::Unmoved)) {
            pos.set_flag(step.to(), Flag::Unmoved, false);
        }
        let mut changes_form = false;
        if !step.is_plain() {
            if step.kind().is_some() || (step.tag() == Tag::Move && step.via() != 0) {
                changes_form = self.finish_move(pos, step);
            } else if step.tag() == Tag::DoubleStep && self.may_be_taken_en_passant(pos, step, mover) {
                pos.ep_targets.push(EpTarget { crossed: step.via(), victim: step.to() });
            }
        }

        // `|` and `&` do not branch, and neither condition is predictable.
        Moved {
            victim,
            is_irreversible: is_capture
                | changes_form
                | (self.progress_kinds.contains(mover.kind()) & self.advances(mover, step)),
        }
    }

    /// Whether a pawn's step is progress. One that it can take back is not, and nor is one between levels.
    #[inline(always)]
    fn advances(&self, pawn: Man, step: Step) -> bool {
        let board = &self.spec.board;
        let [_, _, levels] = board.extent;
        if W == 1 || levels == 1 || step.kind().is_some() {
            let can_return = || self.tables.move_table(pawn).leap_moves[step.to()].contains(step.from());
            return !rarely(self.has_reversible_pawns) || step.kind().is_some() || !can_return();
        }
        let [_, from_rank, _] = board.point(step.from());
        let [_, to_rank, _] = board.point(step.to());
        from_rank != to_rank
    }

    /// Changes the kind and the facing of the man that has arrived, and gates another, as the step says.
    /// Returns whether it has taken a promoted form for good.
    #[inline(never)]
    fn finish_move(&self, pos: &mut Position<W>, step: Step) -> bool {
        let mut man = pos.at(step.to());
        if let Some(kind) = step.kind() {
            // A promoted form shows what it was, and needs no flag.
            let changes_form = self.spec.piece(kind).base.is_some() || self.spec.piece(man.kind()).base.is_some();
            man = man.as_kind(kind).with(Flag::Promoted, !changes_form && self.spec.flags.contains(&Flag::Promoted));
        }
        if step.notches() != 0 {
            let facings = self.spec.piece(man.kind()).facings;
            man = man.with_facing((man.facing() + step.notches()) % facings.distinct);
        }
        if man != pos.at(step.to()) {
            pos.replace(self.move_classes(), step.to(), man);
        }
        if let Some(gate) = step.gate() {
            self.enter_gate(pos, gate);
        }
        step.kind().and_then(|kind| self.spec.piece(kind).base).is_some_and(|base| !self.demoted_kinds.contains(base))
    }

    fn castle(&self, pos: &mut Position<W>, step: Step) -> Moved {
        // Both men are lifted first, since either may land where the other stood.
        let king = pos.remove(self.move_classes(), step.from());
        let rook = pos.remove(self.move_classes(), step.via());
        pos.put(self.move_classes(), step.to(), king.with(Flag::Unmoved, false));
        pos.put(self.move_classes(), self.rook_target(step), rook.with(Flag::Unmoved, false));
        if let Some(gate) = step.gate() {
            self.enter_gate(pos, gate);
        }

        Moved { victim: None, is_irreversible: self.is_pawn(king) }
    }

    fn drop_man(&self, pos: &mut Position<W>, step: Step) -> Moved {
        let seat = pos.turn.seat;
        let kind = step.kind().unwrap_or_default();
        let supplier = self.rules_with(Hooks::SUPPLY).iter().find_map(|rule| rule.supplier(pos));
        if supplier.is_none() {
            pos.add_to_hand(seat, self.spec.piece(kind).base.unwrap_or(kind), -1);
        }
        let man = self.newcomer(supplier.unwrap_or(seat), kind, step.to());
        pos.put(self.move_classes(), step.to(), man);
        if self.spec.castling.as_ref().is_some_and(|castling| castling.after_drops) {
            self.grant_castling_with(pos, Cells::one(step.to()));
        }

        let is_irreversible = (self.progress_kinds.contains(kind) && self.advances(man, step))
            || self.spec.drops_make_progress
            || self.keeps(Shortcuts::IRREVERSIBLE);
        Moved { victim: None, is_irreversible }
    }
}
