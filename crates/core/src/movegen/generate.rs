//! Pseudo-legal move generation: the moves of a set of men to a set of targets, with no regard for check.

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
    /// Only the targets among `cells`.
    #[inline(always)]
    pub fn within(self, cells: Cells<W>) -> Self {
        Self { victims: self.victims & cells, vacant: self.vacant & cells, promoting: self.promoting & cells }
    }

    /// The empty cells that are wanted for a man with this promotion zone.
    #[inline(always)]
    pub fn empty_for(self, zone: Cells<W>) -> Cells<W> {
        (self.vacant & !zone) | (self.promoting & zone)
    }
}

/// What a man may become as it enters its promotion zone. With no choice at all, it may not enter.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub kinds: Kinds,
    pub may_stay: bool,
}

impl Choices {
    /// The man enters, and does not promote.
    pub const STAY: Self = Self { kinds: Kinds::NONE, may_stay: true };
}

/// Lets a game change the choices of a step. Without one, promotions are generated set-wise.
pub type Promoter<'a> = Option<&'a dyn Fn(Step, &mut Choices)>;

impl<const W: usize> Tables<W> {
    /// The moves of `movers`: pawns first, then leapers, sliders, and last the men that are handled one by one.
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
            // Two classes of one man could give the same move twice.
            singly |= movers & men_in_two_classes(pos);
            movers &= !singly;
        }

        // With more than two armies, a seat can also command pawns that go another way.
        let mut pawns = movers & pos.of_class(MoveClass::Pawn);
        let mut army = pos.turn.seat;
        loop {
            let own = pawns & pos.army(army);
            let near_promotion = own & self.pawns[army].near_promotion;
            self.shift_pawns(pos, army, own ^ near_promotion, blockers, targets, sink);
            singly |= near_promotion;
            pawns ^= own;
            if W == 1 {
                break;
            }
            let Some(inherited) = pawns.first() else { break };
            army = pos.at(inherited).army();
        }

        let wanted = targets.victims | targets.vacant;
        for (leaps, class) in self.leaps.iter().zip(MoveClass::LEAPS) {
            for from in movers & pos.of_class(class) {
                sink.spread(Step::plain(from, 0), leaps[from] & wanted);
            }
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for from in movers & pos.of_class(class) {
                sink.spread(Step::plain(from, 0), self.sliders.reach(family, from, blockers) & wanted);
            }
        }

        // On a small board these are mostly pawns about to promote. On the others, whole armies can be odd.
        if W > 1 || rarely(singly.any()) {
            for from in singly {
                let reach = self.reach(pos.at(from), from, blockers);
                self.emit(pos, from, reach, targets, promoter, sink);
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
        if move_table.is_simple && reach.doubles.is_empty() {
            sink.spread(Step::plain(from, 0), (reach.moves & targets.vacant) | (reach.attacks & targets.victims));
            return;
        }

        let zone = move_table.zone_from(from);
        let empty = targets.empty_for(zone);
        let ends = (reach.moves & empty) | (reach.attacks & targets.victims);
        sink.spread(Step::plain(from, 0), ends & !zone);

        let mut promotions = ends & zone;
        if promotions.any() && promoter.is_none() {
            for kind in move_table.promotes_to {
                sink.spread(Step::plain(from, 0).with_kind(kind), promotions);
            }
            sink.spread(Step::plain(from, 0), promotions & move_table.may_stay_on(from));
            promotions = Cells::NONE;
        }

        let double_steps = reach.doubles & empty;
        if rarely((promotions | double_steps).any()) {
            let mut put = |step: Step| sink.one(step);
            for to in promotions {
                self.promote(pos, Step::plain(from, to), promoter, &mut put);
            }
            for to in double_steps {
                let step = match move_table.doubles[from].iter().find(|double| double.to == to) {
                    Some(double) => Step::new(Tag::DoubleStep, from, to, double.crossed),
                    None => Step::plain(from, to),
                };
                self.promote(pos, step, promoter, &mut put);
            }
        }
    }

    /// Passes on a step once for each thing that its man may become.
    pub fn promote(&self, pos: &Position<W>, step: Step, promoter: Promoter, put: &mut dyn FnMut(Step)) {
        let move_table = self.move_table(pos.at(step.from()));
        if !move_table.zone_from(step.from()).contains(step.to()) {
            put(step);
            return;
        }

        let may_stay = move_table.may_stay_on(step.from()).contains(step.to());
        let mut choices = Choices { kinds: move_table.promotes_to, may_stay };
        if let Some(promoter) = promoter {
            promoter(step, &mut choices);
        }
        for kind in choices.kinds {
            put(step.with_kind(kind));
        }
        if choices.may_stay {
            put(step);
        }
    }

    /// The moves of one army's `pawns`, none of which can promote, generated set-wise.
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
        for group in shifts.shift_groups() {
            let [left, right] = &group.captures;
            sink.pawn_moves(left.delta, left.of(pawns) & targets.victims);
            sink.pawn_moves(right.delta, right.of(pawns) & targets.victims);
            if targets.vacant.is_empty() {
                continue;
            }
            sink.pawn_moves(group.push.delta, group.push.of(pawns) & targets.vacant);

            let double = &group.double;
            let unmoved = if shifts.needs_unmoved { pawns & pos.flagged(Flag::Unmoved) } else { pawns };
            let halfway = (unmoved & double.from).shifted(double.half) & !blockers;
            let ends = halfway.shifted(double.delta.wrapping_sub(double.half));
            sink.double_steps(double.delta, double.half, ends & targets.vacant);
        }
    }
}

/// The men that slide in both families, or that both slide and leap.
#[inline(always)]
fn men_in_two_classes<const W: usize>(pos: &Position<W>) -> Cells<W> {
    let straight = pos.of_class(MoveClass::Straight);
    let diagonal = pos.of_class(MoveClass::Diagonal);
    let leapers = MoveClass::LEAPS.iter().fold(Cells::NONE, |all, &class| all | pos.of_class(class));
    (straight & diagonal) | ((straight | diagonal) & leapers)
}
