//! What is known about a position's steps before any is generated.

use super::{Hooks, Ruleset};
use crate::board::{Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::movegen::{Targets, Threats};
use crate::piece::Kinds;
use crate::position::{Position, Step, Tag};

/// Which men may move where, and which steps have to be played to know whether they are legal.
///
/// Steps that are not in doubt are proved legal by the checkers and pins in `threats` alone.
#[derive(Clone, Copy, Debug)]
pub struct Scope<const W: usize> {
    pub movers: Cells<W>,
    pub targets: Targets<W>,
    /// The kinds that may be dropped.
    pub droppable: Kinds,
    /// Whether castling, rolls and verbs are wanted.
    pub specials: bool,
    /// Whether quiet moves are wanted that do not end on an empty cell, such as a turn in place.
    pub quiets: bool,
    /// The men whose moves only rules give. They are always in doubt.
    pub ruled: Cells<W>,
    pub doubt_from: Cells<W>,
    pub doubt_to: Cells<W>,
    pub threats: Threats<W>,
    pub royal: Option<Cell>,
    /// A rule compels the steps that are left, so the seat cannot count on a quiet one.
    pub compelled: bool,
    /// No move may check the royal man on this cell. It bears only on steps that are not in doubt.
    pub spared: Option<Cell>,
    /// A rule's verdict has ended the game.
    pub over: bool,
}

impl<const W: usize> Scope<W> {
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.threats.checkers.any()
    }

    pub fn doubt_all(&mut self) {
        self.doubt_to = Cells::ALL;
    }

    pub fn doubt_captures(&mut self) {
        self.doubt_to |= self.targets.victims;
    }

    /// Leaves only rolls and verbs.
    pub fn hold_men(&mut self) {
        (self.movers, self.droppable) = (Cells::NONE, Kinds::NONE);
    }

    #[inline(always)]
    pub(super) fn has_doubts(&self) -> bool {
        rarely((self.doubt_from | self.doubt_to).any())
    }

    /// Whether a generated step has yet to be tested.
    #[inline(always)]
    pub fn doubts(&self, step: Step) -> bool {
        let by_cells = self.has_doubts() && self.doubt_from.contains(step.from()) | self.doubt_to.contains(step.to());
        if step.is_ordinary() {
            return by_cells;
        }
        match step.tag() {
            Tag::Move | Tag::DoubleStep => by_cells,
            Tag::EnPassant | Tag::Via | Tag::Token => true,
            Tag::Castle => self.has_doubts(),
            Tag::Drop => self.doubt_to.contains(step.to()),
            Tag::Roll | Tag::Verb => false,
        }
    }

    #[inline(always)]
    pub fn captures(mut self) -> Self {
        self.targets.promoting = Cells::NONE;
        self.noisy()
    }

    /// Captures and promotions.
    #[inline(always)]
    pub fn noisy(mut self) -> Self {
        (self.targets.vacant, self.specials, self.quiets) = (Cells::NONE, false, false);
        self
    }

    /// All that is not noisy.
    #[inline(always)]
    pub fn quiet(mut self) -> Self {
        (self.targets.victims, self.targets.promoting) = (Cells::NONE, Cells::NONE);
        self
    }

    /// A few steps, among which is `step` if this scope has it.
    #[inline(always)]
    pub(super) fn around(mut self, step: Step) -> Self {
        let (from, via) = (Cells::one(step.from()), Cells::one(step.via()));
        self.movers &= (from | via.when(step.tag() == Tag::Castle)).when(step.is_move());
        if !self.ruled.contains(step.from()) {
            self.targets = self.targets.within(Cells::one(step.struck()));
        }
        self.specials &= matches!(step.tag(), Tag::Castle | Tag::Drop | Tag::Roll | Tag::Verb);
        self
    }
}

impl<const W: usize> Ruleset<W> {
    #[inline(always)]
    pub fn scope(&self, pos: &Position<W>) -> Scope<W> {
        let mut scope = tuned(
            #[inline(always)]
            || self.open_scope(pos),
        );
        if self.has_hook(Hooks::SCOPE) {
            self.apply_rules(pos, &mut scope);
        }
        scope
    }

    /// The scope before any rule narrows it.
    #[inline(always)]
    pub(super) fn open_scope(&self, pos: &Position<W>) -> Scope<W> {
        let seat = pos.turn.seat;
        let (foes, royal, vacant) = (self.foes_of(pos, seat), pos.royal(seat), self.tables.cells & !pos.occupied());
        let threats = match royal {
            Some(royal) => self.threats(pos, royal),
            None => Threats::NONE,
        };
        let movers = self.men_of(pos, seat);
        let ruled = match self.ruled_kinds {
            _ if !self.has_hook(Hooks::MOVES) => Cells::NONE,
            Kinds::ALL => movers,
            kinds => self.of_kinds(pos, kinds, movers),
        };
        Scope {
            movers,
            targets: Targets { victims: foes, vacant, promoting: vacant },
            droppable: Kinds::ALL,
            specials: true,
            quiets: true,
            ruled,
            doubt_from: ruled,
            doubt_to: Cells::ALL.when(threats.uncertain || self.has_hook(Hooks::SIGHT)),
            threats,
            royal,
            compelled: false,
            spared: None,
            over: false,
        }
    }

    #[inline(always)]
    pub(super) fn apply_rules(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        if pos.turn.is_placing {
            (scope.doubt_from, scope.doubt_to) = (Cells::NONE, Cells::NONE);
            return scope.hold_men();
        }
        if self.is_over(pos) {
            scope.hold_men();
            (scope.specials, scope.quiets, scope.over) = (false, false, true);
            return;
        }
        self.rules_with(Hooks::NARROW).iter().for_each(|rule| rule.narrow(self, pos, scope));
        self.rules_with(Hooks::PREFER).iter().for_each(|rule| rule.prefer(self, pos, scope));
    }
}
