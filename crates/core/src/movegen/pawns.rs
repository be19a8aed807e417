//! Pawn moves generated set-wise, as shifts of the bitboard of pawns.

use super::MoveTable;
use crate::board::{Cell, CellMap, Cells};

/// The cells from which a move adds `delta` to the cell's number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift<const W: usize> {
    pub from: Cells<W>,
    pub delta: u8,
    /// For a double step, what its first half adds.
    pub(super) half: u8,
}

impl<const W: usize> Shift<W> {
    /// Where this move takes some pawns.
    #[inline(always)]
    pub fn of(&self, pawns: Cells<W>) -> Cells<W> {
        (pawns & self.from).shifted(self.delta)
    }
}

/// As many shifts as a chess pawn has, so that they need no loop. A pawn with more has a chain of groups.
#[derive(Clone, Debug, Default)]
pub struct ShiftGroup<const W: usize> {
    pub(super) captures: [Shift<W>; 2],
    pub push: Shift<W>,
    pub(super) double: Shift<W>,
    next: Option<Box<Self>>,
}

impl<const W: usize> ShiftGroup<W> {
    /// Deals all the shifts out into a chain of groups. A place that is left over gets a shift that moves nothing.
    fn chain(mut shifts: ShiftLists<W>) -> Self {
        let take = |list: &mut Vec<Shift<W>>| list.pop().unwrap_or_default();
        let push = take(&mut shifts.pushes);
        let double = take(&mut shifts.doubles);
        let captures = [take(&mut shifts.captures), take(&mut shifts.captures)];
        let next = if shifts.is_empty() { None } else { Some(Box::new(Self::chain(shifts))) };
        Self { captures, push, double, next }
    }

    #[inline(always)]
    fn next(&self) -> Option<&Self> {
        let next = self.next.as_deref()?;
        std::hint::cold_path();
        Some(next)
    }
}

/// A pawn's shifts, before they are grouped.
#[derive(Default)]
struct ShiftLists<const W: usize> {
    pushes: Vec<Shift<W>>,
    doubles: Vec<Shift<W>>,
    captures: Vec<Shift<W>>,
}

impl<const W: usize> ShiftLists<W> {
    fn is_empty(&self) -> bool {
        self.pushes.is_empty() && self.doubles.is_empty() && self.captures.is_empty()
    }
}

/// The pawn moves of one army.
#[derive(Clone, Debug, Default)]
pub struct PawnShifts<const W: usize> {
    first: ShiftGroup<W>,
    /// The cells from which some move promotes. Pawns there are handled one by one.
    pub near_promotion: Cells<W>,
    /// A double step needs `Flag::Unmoved`.
    pub needs_unmoved: bool,
    /// The cells from which a pawn attacks each cell.
    pub attackers: CellMap<W>,
}

impl<const W: usize> PawnShifts<W> {
    /// `None` if the man has moves that shifts cannot express.
    pub(super) fn new(move_table: &MoveTable<W>) -> Option<Self> {
        if move_table.has_blockable_moves || move_table.slides.contains(&true) {
            return None;
        }

        let mut lists = ShiftLists::default();
        let mut near_promotion = Cells::NONE;
        for from in Cells::<W>::ALL {
            let mut quiets = move_table.leap_moves[from];
            for to in quiets {
                add_move(&mut lists.pushes, from, to, from);
            }
            for double in &move_table.doubles[from] {
                // Two shifts to one cell would give the move twice.
                if quiets.contains(double.to) {
                    return None;
                }
                quiets |= Cells::one(double.to);
                add_move(&mut lists.doubles, from, double.to, double.crossed);
            }

            let attacks = move_table.leap_attacks[from];
            for to in attacks {
                add_move(&mut lists.captures, from, to, from);
            }
            if move_table.zone_from(from).intersects(quiets | attacks) {
                near_promotion |= Cells::one(from);
            }
        }

        Some(Self {
            first: ShiftGroup::chain(lists),
            near_promotion,
            needs_unmoved: move_table.needs_unmoved,
            attackers: move_table.leap_attacks.reversed(),
        })
    }

    /// The groups of shifts. Most pawns have only one.
    #[inline(always)]
    pub fn shift_groups(&self) -> impl Iterator<Item = &ShiftGroup<W>> {
        std::iter::successors(Some(&self.first), |group| group.next())
    }

    /// The cells that some of `pawns` would step to on an empty board.
    #[inline(always)]
    pub fn pushes(&self, pawns: Cells<W>) -> Cells<W> {
        self.shift_groups().fold(Cells::NONE, |cells, group| cells | group.push.of(pawns))
    }

    /// The cells that some of `pawns` attack.
    #[inline(always)]
    pub fn attacks(&self, pawns: Cells<W>) -> Cells<W> {
        let mut attacks = Cells::NONE;
        for ShiftGroup { captures: [left, right], .. } in self.shift_groups() {
            attacks |= left.of(pawns) | right.of(pawns);
        }
        attacks
    }
}

/// Adds a move to the shift that it fits, or else to a new one. `crossed` is `from` unless it is a double step.
fn add_move<const W: usize>(shifts: &mut Vec<Shift<W>>, from: Cell, to: Cell, crossed: Cell) {
    let delta = to.wrapping_sub(from);
    let half = crossed.wrapping_sub(from);
    match shifts.iter_mut().find(|shift| shift.delta == delta && shift.half == half) {
        Some(shift) => shift.from |= Cells::one(from),
        None => shifts.push(Shift { from: Cells::one(from), delta, half }),
    }
}
