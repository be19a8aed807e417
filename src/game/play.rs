//! Playing a step, and passing the turn on.

use super::{Game, Hooks, Made, Shortcuts};
use crate::board::{Army, Cell, Cells};
use crate::cpu::tuned;
use crate::piece::{Flag, Man};
use crate::position::{Passing, Position, Step, Tag, Turn};

impl<const W: usize> Game<W> {
    /// The position after a candidate step.
    #[inline(always)]
    pub fn play(&self, before: &Position<W>, step: Step) -> Position<W> {
        if self.has(Hooks::INTERCEPT) && step.tag() != Tag::Verb && !before.turn.is_placing {
            let mut pos = *before;
            if self.rules_with(Hooks::INTERCEPT).iter().any(|rule| rule.intercepts(self, &mut pos, step)) {
                return pos;
            }
        }
        let mut pos = self.enact(before, step);
        self.succeed(&mut pos, before.turn.seat);
        pos
    }

    /// The position by which a step is judged: no opponent has a say in it, and no seat is skipped after it.
    #[inline(always)]
    pub fn enact(&self, before: &Position<W>, step: Step) -> Position<W> {
        tuned(
            #[inline(always)]
            || {
                let mut pos = *before;
                match step.tag() {
                    Tag::Roll | Tag::Verb => self.perform(&mut pos, step),
                    Tag::Drop if pos.turn.is_placing => self.perform(&mut pos, step),
                    _ => self.make(&mut pos, before, step),
                }
                pos
            },
        )
    }

    /// The position if the seat let its whole turn go by.
    pub fn pass(&self, before: &Position<W>) -> Position<W> {
        let mut pos = *before;
        self.end_turn(&mut pos);
        self.succeed(&mut pos, before.turn.seat);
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
        self.begin_turn(pos, next, Some(pos.turn));
        if !pos.passings.is_empty() {
            self.prune_passings(pos);
        }
    }

    #[inline(always)]
    pub fn begin_turn(&self, pos: &mut Position<W>, seat: Army, previous: Option<Turn>) {
        pos.turn = Turn::of(seat);
        self.rules_with(Hooks::BEGIN_TURN).iter().for_each(|rule| rule.begin_turn(self, pos, previous));
    }

    fn perform(&self, pos: &mut Position<W>, step: Step) {
        self.own_step_rules(pos).iter().for_each(|rule| rule.perform(self, pos, step));
    }

    #[inline(always)]
    fn make(&self, pos: &mut Position<W>, before: &Position<W>, step: Step) {
        let has_swept = self.has(Hooks::SWEEP) && self.sweep(pos, step);
        let (mover, victim) = match step.tag() {
            Tag::Token => (Man::NOBODY, None),
            Tag::Castle => (self.castle(pos, step), None),
            Tag::Drop => (self.drop(pos, step), None),
            _ => self.move_man(pos, step),
        };
        let empties_a_hand = step.tag() == Tag::Drop && self.keeps(Shortcuts::IRREVERSIBLE);
        let is_irreversible = victim.is_some() | has_swept | empties_a_hand | self.is_pawn(mover) & self.advances(step);
        let idle_turns = pos.idle_turns.saturating_add(u16::from(pos.turn.made == 0));
        pos.idle_turns = if is_irreversible { 0 } else { idle_turns };
        pos.turn.made += 1;
        let made = Made { before, step, victim };
        self.rules_with(Hooks::EFFECT).iter().for_each(|rule| rule.effect(self, pos, &made));
        if (pos.flagged(Flag::Unmoved) ^ before.flagged(Flag::Unmoved)).meets(self.castles.cells) {
            self.forget_lost_rights(pos);
        }
        self.rules_with(Hooks::SETTLE).iter().for_each(|rule| rule.settle(self, pos, &made));
        if pos.turn.left() == 0 {
            self.end_turn(pos);
        }
    }

    /// Returns whether the step takes men on its way.
    fn sweep(&self, pos: &mut Position<W>, step: Step) -> bool {
        let swept = self.swept(pos, step);
        for cell in swept {
            pos.remove(self.roster(), cell);
        }
        swept.any()
    }

    /// A pawn can go to and fro between levels for ever, so that is no progress.
    #[inline(always)]
    fn advances(&self, step: Step) -> bool {
        let board = &self.spec.board;
        board.extent[2] == 1 || step.kind().is_some() || board.point(step.from())[1] != board.point(step.to())[1]
    }

    #[inline(always)]
    fn move_man(&self, pos: &mut Position<W>, step: Step) -> (Man, Option<(Man, Cell)>) {
        let roster = self.roster();
        let taken = step.struck();
        let mover = pos.remove(roster, step.from());
        let victim = if pos.occupied().has(taken) { Some((pos.remove(roster, taken), taken)) } else { None };
        let mut man = mover.with(Flag::Unmoved, false);
        if let Some(kind) = step.kind() {
            man = man.as_kind(kind).with(Flag::Promoted, self.spec.flags.contains(&Flag::Promoted));
        }
        if step.notches() != 0 {
            man = man.with_facing((man.facing() + step.notches()) % self.spec.piece(man.kind()).facings.distinct);
        }
        pos.put(roster, step.to(), man);
        if step.tag() == Tag::DoubleStep && self.may_be_taken(pos, step, mover) {
            pos.passings.push(Passing { crossed: step.via(), victim: step.to() });
        }
        (mover, victim)
    }

    /// Whether a double step is worth recording. Unless more happens in this turn, a captor must be in place.
    #[inline(always)]
    fn may_be_taken(&self, pos: &Position<W>, step: Step, mover: Man) -> bool {
        let captors = self.tables.passing_captors[step.via()] & self.foes_of(pos, pos.turn.seat);
        (captors.any() || self.has(Hooks::EFFECT | Hooks::POSTPONE | Hooks::PASSING) || self.spec.late_en_passant)
            && step.kind().is_none()
            && self.spec.en_passant[mover.army()].has(step.via())
    }

    fn castle(&self, pos: &mut Position<W>, step: Step) -> Man {
        let [king, rook] = [step.from(), step.via()].map(|cell| pos.remove(self.roster(), cell));
        pos.put(self.roster(), step.to(), king.with(Flag::Unmoved, false));
        pos.put(self.roster(), self.rook_target(step), rook.with(Flag::Unmoved, false));
        king
    }

    fn drop(&self, pos: &mut Position<W>, step: Step) -> Man {
        let (seat, kind) = (pos.turn.seat, step.kind().unwrap_or_default());
        let supplier = self.rules_with(Hooks::DROPS).iter().find_map(|rule| rule.supplier(pos));
        let man = self.newcomer(supplier.unwrap_or(seat), kind, step.to());
        if supplier.is_none() {
            pos.add_to_hand(seat, kind, -1);
        }
        pos.put(self.roster(), step.to(), man);
        man
    }

    /// Forgets double steps that cannot be taken in the turn that begins, since they must not tell positions apart.
    pub(super) fn prune_passings(&self, pos: &mut Position<W>) {
        let (movers, foes) = (self.men_of(pos, pos.turn.seat), self.foes_of(pos, pos.turn.seat));
        if self.is_crowded() {
            // Each opponent has a turn in which to capture.
            return pos.passings.retain(|passing| !movers.has(passing.victim));
        }
        let is_one_plain_move = pos.turn == Turn::of(pos.turn.seat);
        let mut takeable = foes.when(self.spec.late_en_passant);
        self.en_passant(pos, movers, foes, &mut |step| {
            takeable |= Cells::one(step.via()).when(!is_one_plain_move || self.passes_test(pos, step));
        });
        pos.passings.retain(|passing| takeable.has(passing.victim));
    }
}
