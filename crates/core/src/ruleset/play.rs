//! Playing a step, and passing the turn on.

use super::{Hooks, Made, Ruleset, Shortcuts};
use crate::board::{Army, Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::{Flag, Man};
use crate::position::{EpTarget, Position, Step, Tag, Turn};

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

    /// The position by which a step is judged: no opponent has a say in it, and no seat is skipped after it.
    #[inline(always)]
    pub fn make_step(&self, before: &Position<W>, step: Step) -> Position<W> {
        let mut pos = *before;
        self.make_step_on(&mut pos, before, step);
        pos
    }

    /// The same on a copy of `before` that the caller has made, which saves copying it again.
    #[inline(always)]
    pub fn make_step_on(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        tuned(
            #[inline(always)]
            move || self.carry_out(pos, before, step),
        );
    }

    #[inline(always)]
    pub(super) fn carry_out(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        if !step.is_ordinary() || self.has_hook(Hooks::AFTERMATH) {
            return self.carry_out_any(pos, before, step);
        }
        // With no rule to say otherwise, the move is the whole turn.
        let (_, is_irreversible) = self.move_man(pos, step, step.to());
        pos.halfmove_clock = if is_irreversible { 0 } else { pos.halfmove_clock.saturating_add(1) };
        self.update_rights(pos, before);
        self.end_turn(pos);
    }

    #[inline(never)]
    fn carry_out_any(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        match step.tag() {
            Tag::Roll | Tag::Verb => self.perform(pos, step),
            Tag::Drop if pos.turn.is_placing => self.perform(pos, step),
            _ => self.make(pos, before, step),
        }
    }

    /// The position if the seat let its whole turn go by.
    pub fn pass(&self, before: &Position<W>) -> Position<W> {
        let mut pos = *before;
        self.end_turn(&mut pos);
        self.hand_over(&mut pos, before.turn.seat);
        pos
    }

    /// How many of `steps` the seat to act plays, its roll included, before another seat or another roll is due.
    pub fn turn_length(&self, start: &Position<W>, steps: &[Step]) -> usize {
        let (actor, mut pos) = (start.turn.actor.or(Some(start.turn.seat)), *start);
        let last = steps.iter().position(|&step| {
            pos = self.play(&pos, step);
            pos.turn.actor != actor
        });
        last.map_or(steps.len(), |last| last + 1)
    }

    /// The man that a step takes, if any.
    #[inline(always)]
    pub fn victim(&self, pos: &Position<W>, step: Step) -> Option<Man> {
        let man = match step.tag() {
            _ if step.is_plain() => pos.at(step.to()),
            Tag::Move if step.from() != step.to() => pos.at(step.to()),
            Tag::EnPassant | Tag::Via => pos.at(step.struck()),
            _ => Man::NOBODY,
        };
        (man != Man::NOBODY).then_some(man)
    }

    #[inline(always)]
    pub fn end_turn(&self, pos: &mut Position<W>) {
        let next = self.next_seat(pos);
        pos.number = pos.number.saturating_add(u16::from(next <= pos.turn.seat));
        if self.has_hook(Hooks::BEGIN_TURN) {
            self.begin_turn(pos, next, Some(pos.turn));
        } else {
            pos.turn = Turn::of(next);
        }
        if !pos.ep_targets.is_empty() {
            self.prune_passings(pos);
        }
    }

    pub fn begin_turn(&self, pos: &mut Position<W>, seat: Army, previous: Option<Turn>) {
        pos.turn = Turn::of(seat);
        self.rules_with(Hooks::BEGIN_TURN).iter().for_each(|rule| rule.begin_turn(self, pos, previous));
    }

    fn perform(&self, pos: &mut Position<W>, step: Step) {
        self.own_step_rules(pos).iter().for_each(|rule| rule.perform(self, pos, step));
    }

    #[inline(always)]
    fn make(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        let has_swept = self.has_hook(Hooks::SWEEP) && self.sweep(pos, step);
        let (victim, is_irreversible) = match step.tag() {
            Tag::Token => (None, false),
            Tag::Castle => (None, self.is_pawn(self.castle(pos, step))),
            Tag::Drop => {
                (None, self.is_pawn(self.drop(pos, step)) && self.advances(step) || self.keeps(Shortcuts::IRREVERSIBLE))
            }
            _ => self.move_man(pos, step, step.struck()),
        };
        let halfmove_clock = pos.halfmove_clock.saturating_add(u16::from(pos.turn.made == 0));
        pos.halfmove_clock = if is_irreversible | has_swept { 0 } else { halfmove_clock };
        pos.turn.made += 1;
        let made = Made { before, step, victim };
        self.rules_with(Hooks::EFFECT).iter().for_each(|rule| rule.effect(self, pos, &made));
        self.update_rights(pos, before);
        self.rules_with(Hooks::SETTLE).iter().for_each(|rule| rule.settle(self, pos, &made));
        if pos.turn.left() == 0 {
            self.end_turn(pos);
        }
    }

    #[inline(always)]
    fn update_rights(&self, pos: &mut Position<W>, before: &Position<W>) {
        if rarely((pos.flagged(Flag::Unmoved) ^ before.flagged(Flag::Unmoved)).intersects(self.castles.cells)) {
            self.forget_lost_rights(pos);
        }
    }

    /// Returns whether the step takes men on its way.
    fn sweep(&self, pos: &mut Position<W>, step: Step) -> bool {
        let swept = self.swept(pos, step);
        for cell in swept {
            pos.remove(self.move_classes(), cell);
        }
        swept.any()
    }

    /// A pawn can go to and fro between levels for ever, so that is no progress.
    #[inline(always)]
    fn advances(&self, step: Step) -> bool {
        let board = &self.spec.board;
        W == 1
            || board.extent[2] == 1
            || step.kind().is_some()
            || board.point(step.from())[1] != board.point(step.to())[1]
    }

    /// Returns the man taken, with its cell, and whether the move is irreversible.
    #[inline(always)]
    fn move_man(&self, pos: &mut Position<W>, step: Step, struck: Cell) -> (Option<(Man, Cell)>, bool) {
        let captures = pos.occupied().contains(struck) && struck != step.from();
        let victim = if captures { Some((pos.remove(self.move_classes(), struck), struck)) } else { None };
        let mover = pos.relocate(self.move_classes(), step.from(), step.to());
        if rarely(mover.is(Flag::Unmoved)) {
            pos.set_flag(step.to(), Flag::Unmoved, false);
        }
        if !step.is_plain() {
            if step.kind().is_some() || step.notches() != 0 {
                self.transform(pos, step);
            } else if step.tag() == Tag::DoubleStep && self.may_be_taken(pos, step, mover) {
                pos.ep_targets.push(EpTarget { crossed: step.via(), victim: step.to() });
            }
        }
        (victim, captures | self.is_pawn(mover) & self.advances(step))
    }

    /// Promotes and turns the man that has arrived.
    #[inline(never)]
    fn transform(&self, pos: &mut Position<W>, step: Step) {
        let mut man = pos.at(step.to());
        if let Some(kind) = step.kind() {
            man = man.as_kind(kind).with(Flag::Promoted, self.spec.flags.contains(&Flag::Promoted));
        }
        if step.notches() != 0 {
            man = man.with_facing((man.facing() + step.notches()) % self.spec.piece(man.kind()).facings.distinct);
        }
        pos.replace(self.move_classes(), step.to(), man);
    }

    /// Whether a double step is worth recording. Unless more happens in this turn, a captor must be in place.
    #[inline(always)]
    fn may_be_taken(&self, pos: &Position<W>, step: Step, mover: Man) -> bool {
        let captors = self.tables.ep_captors[step.via()] & self.foes_of(pos, pos.turn.seat);
        (captors.any()
            || self.has_hook(Hooks::EFFECT | Hooks::POSTPONE | Hooks::EN_PASSANT)
            || self.spec.late_en_passant)
            && self.spec.en_passant[mover.army()].contains(step.via())
    }

    fn castle(&self, pos: &mut Position<W>, step: Step) -> Man {
        let [king, rook] = [step.from(), step.via()].map(|cell| pos.remove(self.move_classes(), cell));
        pos.put(self.move_classes(), step.to(), king.with(Flag::Unmoved, false));
        pos.put(self.move_classes(), self.rook_target(step), rook.with(Flag::Unmoved, false));
        king
    }

    fn drop(&self, pos: &mut Position<W>, step: Step) -> Man {
        let (seat, kind) = (pos.turn.seat, step.kind().unwrap_or_default());
        let supplier = self.rules_with(Hooks::SUPPLY).iter().find_map(|rule| rule.supplier(pos));
        let man = self.newcomer(supplier.unwrap_or(seat), kind, step.to());
        if supplier.is_none() {
            pos.add_to_hand(seat, kind, -1);
        }
        pos.put(self.move_classes(), step.to(), man);
        man
    }

    /// Forgets double steps that cannot be taken in the turn that begins, since they must not tell positions apart.
    pub(super) fn prune_passings(&self, pos: &mut Position<W>) {
        let (movers, foes) = (self.men_of(pos, pos.turn.seat), self.foes_of(pos, pos.turn.seat));
        if self.is_crowded() {
            // Each opponent has a turn in which to capture.
            return pos.ep_targets.retain(|ep_target| !movers.contains(ep_target.victim));
        }
        let is_one_plain_move = pos.turn == Turn::of(pos.turn.seat);
        let mut takeable = foes.when(self.spec.late_en_passant);
        self.en_passant(pos, movers, foes, &mut |step| {
            takeable |= Cells::one(step.via()).when(!is_one_plain_move || self.passes_test(pos, step));
        });
        pos.ep_targets.retain(|ep_target| takeable.contains(ep_target.victim));
    }
}
