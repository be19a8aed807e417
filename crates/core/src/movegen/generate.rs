//! Moves of a set of men to a set of targets, with no regard for check.

use super::pawns::Volley;
use super::{FAMILIES, Reach, Sink, Tables};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Kinds};
use crate::position::{MoveClass, Position, Step, Tag};

/// The cells on which moves are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Targets<const W: usize> {
    /// Men that may be captured.
    pub victims: Cells<W>,
    /// Empty cells for moves that do not promote.
    pub vacant: Cells<W>,
    /// Empty cells for moves into a promotion zone.
    pub promoting: Cells<W>,
}

impl<const W: usize> Targets<W> {
    #[inline(always)]
    pub fn within(self, cells: Cells<W>) -> Self {
        Self { victims: self.victims & cells, vacant: self.vacant & cells, promoting: self.promoting & cells }
    }

    /// The empty cells that are wanted for a man with this promotion zone.
    #[inline(always)]
    pub fn empty_for(self, zone: Cells<W>) -> Cells<W> {
        self.vacant & !zone | self.promoting & zone
    }
}

/// What a man may become as it enters its promotion zone. With no choice at all, it may not enter.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub kinds: Kinds,
    pub may_stay: bool,
}

impl Choices {
    /// It enters, and does not promote.
    pub const STAY: Self = Self { kinds: Kinds::NONE, may_stay: true };
}

/// Lets a game change the choices of a step.
pub type Promoter<'a> = &'a dyn Fn(Step, &mut Choices);

impl<const W: usize> Tables<W> {
    #[inline(always)]
    pub fn generate(
        &self,
        pos: &Position<W>,
        mut movers: Cells<W>,
        blockers: Cells<W>,
        targets: Targets<W>,
        promoter: Promoter,
        sink: &mut impl Sink<W>,
    ) {
        let mut singly = movers & pos.of_class(MoveClass::Odd);
        if W == 4 && self.lines_overlap {
            // Two ways of one man could give the same move twice.
            let (straight, diagonal) = (pos.of_class(MoveClass::Straight), pos.of_class(MoveClass::Diagonal));
            let leapers = MoveClass::LEAPS.iter().fold(Cells::NONE, |all, &way| all | pos.of_class(way));
            singly |= movers & (straight & diagonal | (straight | diagonal) & leapers);
            movers &= !singly;
        }
        let mut pawns = movers & pos.of_class(MoveClass::Pawn);
        let mut army = pos.turn.seat;
        loop {
            let own = pawns & pos.army(army);
            let near_promotion = own & self.pawns[army].near_promotion;
            self.shift_pawns(pos, army, own ^ near_promotion, blockers, targets, sink);
            singly |= near_promotion;
            pawns ^= own;
            let Some(inherited) = pawns.first().filter(|_| W > 1) else { break };
            army = pos.at(inherited).army();
        }
        let wanted = targets.victims | targets.vacant;
        for (leaps, way) in self.leaps.iter().zip(MoveClass::LEAPS) {
            for from in movers & pos.of_class(way) {
                sink.spread(Step::plain(from, 0), leaps[from] & wanted);
            }
        }
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            for from in movers & pos.of_class(way) {
                sink.spread(Step::plain(from, 0), self.sliders.reach(family, from, blockers) & wanted);
            }
        }
        // On a small board these are mostly pawns about to promote. On the others, whole armies can be odd.
        if W > 1 || rarely(singly.any()) {
            for from in singly {
                self.emit(pos, from, self.reach(pos.at(from), from, blockers), targets, promoter, sink);
            }
        }
    }

    /// The moves of one man whose reach is known.
    #[inline(always)]
    pub fn emit(
        &self,
        pos: &Position<W>,
        from: Cell,
        reach: Reach<W>,
        targets: Targets<W>,
        promoter: Promoter,
        sink: &mut impl Sink<W>,
    ) {
        let move_table = self.move_table(pos.at(from));
        let zone = move_table.promotion_zone;
        let empty = targets.empty_for(zone);
        let plain = reach.moves & empty | reach.attacks & targets.victims;
        sink.spread(Step::plain(from, 0), plain & !zone);
        if rarely((plain & zone | reach.doubles & empty).any()) {
            let mut put = |step: Step| self.promote(pos, step, promoter, &mut |step| sink.one(step));
            (plain & zone).iter().for_each(|to| put(Step::plain(from, to)));
            for to in reach.doubles & empty {
                let double = move_table.doubles[from].iter().find(|double| double.to == to);
                put(double.map_or(Step::plain(from, to), |double| Step::new(Tag::DoubleStep, from, to, double.crossed)));
            }
        }
    }

    /// Passes on a step once for each thing that its man may become.
    pub fn promote(&self, pos: &Position<W>, step: Step, promoter: Promoter, put: &mut dyn FnMut(Step)) {
        let move_table = self.move_table(pos.at(step.from()));
        if !move_table.promotion_zone.contains(step.to()) {
            return put(step);
        }
        let mut choices =
            Choices { kinds: move_table.promotes_to, may_stay: move_table.optional_zone.contains(step.to()) };
        promoter(step, &mut choices);
        choices.kinds.into_iter().for_each(|kind| put(step.with_kind(kind)));
        if choices.may_stay {
            put(step);
        }
    }

    #[inline(always)]
    fn shift_pawns(
        &self,
        pos: &Position<W>,
        army: Army,
        pawns: Cells<W>,
        blockers: Cells<W>,
        targets: Targets<W>,
        sink: &mut impl Sink<W>,
    ) {
        let shifts = &self.pawns[army];
        for Volley { captures: [left, right], push, double, .. } in shifts.volleys() {
            sink.shifted(left.delta, left.of(pawns) & targets.victims);
            sink.shifted(right.delta, right.of(pawns) & targets.victims);
            if targets.vacant.any() {
                sink.shifted(push.delta, push.of(pawns) & targets.vacant);
                let fresh = if shifts.needs_unmoved { pawns & pos.flagged(Flag::Unmoved) } else { pawns };
                let halfway = (fresh & double.from).shifted(double.half) & !blockers;
                let ends = halfway.shifted(double.delta.wrapping_sub(double.half));
                sink.doubled(double.delta, double.half, ends & targets.vacant);
            }
        }
    }
}
