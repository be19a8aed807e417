//! What is known about a position's steps before any is generated.

use super::{Hooks, Ruleset};
use crate::board::{Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::movegen::{Targets, Threats, Way};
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
    /// Whether quiet moves are wanted that do not end on an empty cell, such as rotating in place.
    pub quiets: bool,
    /// The men whose moves only rules give. They are always in doubt.
    pub ruled: Cells<W>,
    /// Every move of a man on one of these cells is in doubt.
    pub doubt_from: Cells<W>,
    /// Every move or drop to one of these cells is in doubt.
    pub doubt_to: Cells<W>,
    /// The checks and pins on the mover's royal man.
    pub threats: Threats<W>,
    /// Where the mover's royal man stands, if it has one.
    pub royal: Option<Cell>,
    /// A rule compels the steps that are left, so the seat cannot count on a quiet one.
    pub compelled: bool,
    /// No move may check the royal man on this cell. It bears only on steps that are not in doubt.
    pub spared: Option<Cell>,
    /// A rule's verdict has ended the game.
    pub over: bool,
}

impl<const W: usize> Scope<W> {
    #[inline]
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
        self.movers = Cells::NONE;
        self.droppable = Kinds::NONE;
    }

    #[inline(always)]
    pub(super) fn has_doubts(&self) -> bool {
        rarely((self.doubt_from | self.doubt_to).any())
    }

    /// Whether a generated step has yet to be tested.
    #[inline(always)]
    pub fn doubts(&self, step: Step) -> bool {
        let by_cells = self.has_doubts() && (self.doubt_from.contains(step.from()) | self.doubt_to.contains(step.to()));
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

    /// The part of the scope that captures.
    #[inline]
    pub fn captures(mut self) -> Self {
        self.targets.promoting = Cells::NONE;
        self.noisy()
    }

    /// The part of the scope that captures or promotes.
    #[inline]
    pub fn noisy(mut self) -> Self {
        self.targets.vacant = Cells::NONE;
        self.specials = false;
        self.quiets = false;
        self
    }

    /// The part of the scope that is not noisy.
    #[inline]
    pub fn quiet(mut self) -> Self {
        self.targets.victims = Cells::NONE;
        self.targets.promoting = Cells::NONE;
        self
    }

    /// A small part of the scope, which has `step` if the whole has.
    #[inline(always)]
    pub(super) fn around(mut self, step: Step) -> Self {
        let mover = Cells::one(step.from());
        let castling_rook = Cells::one(step.via()).when(step.tag() == Tag::Castle);
        self.movers &= (mover | castling_rook).when(step.is_move());
        if !self.ruled.contains(step.from()) {
            self.targets = self.targets.within(Cells::one(step.capture_cell()));
        }
        self.specials &= matches!(step.tag(), Tag::Castle | Tag::Drop | Tag::Roll | Tag::Verb);
        self
    }
}

impl<const W: usize> Ruleset<W> {
    /// The scope of a position, as the rules have narrowed it.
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
        let foes = self.foes_of(pos, seat);
        let royal = pos.royal(seat);
        let vacant = self.tables.cells & !pos.occupied();
        let threats = match royal {
            Some(royal) => self.threats(pos, royal),
            None => Threats::NONE,
        };
        let movers = self.men_of(pos, seat);
        let ruled = if !self.has_hook(Hooks::MOVES) {
            Cells::NONE
        } else if self.ruled_kinds == Kinds::ALL {
            movers
        } else {
            self.of_kinds(pos, self.ruled_kinds, movers)
        };

        let mut doubts = Way { leaving: Cells::NONE, entering: Cells::ALL.when(self.has_hook(Hooks::SIGHT)) };
        if rarely(threats.uncertain)
            && let Some(royal) = royal
        {
            doubts = self.uncertain_cells(pos, royal, &threats);
        }

        Scope {
            movers,
            targets: Targets { victims: foes, vacant, promoting: vacant },
            droppable: Kinds::ALL,
            specials: true,
            quiets: true,
            ruled,
            doubt_from: ruled | (doubts.leaving & movers),
            doubt_to: doubts.entering,
            threats,
            royal,
            compelled: false,
            spared: None,
            over: false,
        }
    }

    /// The cells from and to which a move has to be played, since the checks and pins do not tell if it is safe.
    #[inline(always)]
    fn uncertain_cells(&self, pos: &Position<W>, royal: Cell, threats: &Threats<W>) -> Way<W> {
        if threats.checkers.any() || threats.check_mask != Cells::ALL {
            return Way { leaving: Cells::NONE, entering: Cells::ALL };
        }
        let ways = self.tables.tricky_ways(pos, royal, self.foes_of(pos, pos.turn.seat));
        // A rule may have disarmed a pinner.
        Way { leaving: ways.leaving | threats.pinned, ..ways }
    }

    /// Narrows an open scope for the placing of men, for a verdict, or as the rules ask.
    #[inline(always)]
    pub(super) fn apply_rules(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        if pos.turn.is_placing {
            scope.hold_men();
            scope.doubt_from = Cells::NONE;
            scope.doubt_to = Cells::NONE;
            return;
        }
        if self.is_over(pos) {
            scope.hold_men();
            scope.specials = false;
            scope.quiets = false;
            scope.over = true;
            return;
        }
        self.narrow_by_rules(pos, scope);
    }

    #[inline(always)]
    pub(super) fn narrow_by_rules(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        for rule in self.rules_with(Hooks::NARROW) {
            rule.narrow(self, pos, scope);
        }
        for rule in self.rules_with(Hooks::PREFER) {
            rule.prefer(self, pos, scope);
        }
    }
}
