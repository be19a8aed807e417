//! Pawn moves as shifts of the whole set of pawns.

use super::move_table::MoveTable;

use crate::board::{Cell, CellMap, Cells};

/// The cells from which a move adds `delta` to the cell's number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift<const W: usize> {
    pub from: Cells<W>,
    pub delta: u8,
    /// For a double step, what its first half adds.
    pub half: u8,
}

impl<const W: usize> Shift<W> {
    /// Where it takes some pawns.
    #[inline(always)]
    pub fn of(&self, pawns: Cells<W>) -> Cells<W> {
        (pawns & self.from).shifted(self.delta)
    }
}

/// As many shifts as a chess pawn has, so that they need no loop. A pawn with more has a chain of these.
#[derive(Clone, Debug, Default)]
pub struct Volley<const W: usize> {
    pub captures: [Shift<W>; 2],
    pub push: Shift<W>,
    pub double: Shift<W>,
    pub next: Option<Box<Self>>,
}

impl<const W: usize> Volley<W> {
    /// Takes all the shifts out of the lists.
    fn new(pushes: &mut Vec<Shift<W>>, doubles: &mut Vec<Shift<W>>, captures: &mut Vec<Shift<W>>) -> Self {
        Self {
            push: pushes.pop().unwrap_or_default(),
            double: doubles.pop().unwrap_or_default(),
            captures: [captures.pop(), captures.pop()].map(Option::unwrap_or_default),
            next: (pushes.len() + doubles.len() + captures.len() > 0)
                .then(|| Box::new(Self::new(pushes, doubles, captures))),
        }
    }
}

/// The pawn moves of one army.
#[derive(Clone, Debug, Default)]
pub struct PawnShifts<const W: usize> {
    first: Volley<W>,
    /// The cells from which some move promotes. Pawns there are handled one by one.
    pub near_promotion: Cells<W>,
    pub needs_unmoved: bool,
    /// The cells from which a pawn attacks each cell.
    pub attackers: CellMap<W>,
}

impl<const W: usize> PawnShifts<W> {
    /// `None` if the gait has moves that shifts cannot express.
    pub fn new(move_table: &MoveTable<W>) -> Option<Self> {
        let attackers = move_table.leap_attacks.reversed();
        let mut shifts = Self { needs_unmoved: move_table.needs_unmoved, attackers, ..Self::default() };
        let [mut pushes, mut doubles, mut captures] = Default::default();
        for from in Cells::<W>::ALL {
            let mut targets = move_table.leap_moves[from];
            targets.iter().for_each(|to| add(&mut pushes, from, to, from));
            for double in &move_table.doubles[from] {
                if targets.contains(double.to) {
                    return None;
                }
                targets |= Cells::one(double.to);
                add(&mut doubles, from, double.to, double.crossed);
            }
            move_table.leap_attacks[from].iter().for_each(|to| add(&mut captures, from, to, from));
            let promotes = move_table.promotion_zone.intersects(targets | move_table.leap_attacks[from]);
            shifts.near_promotion |= Cells::one(from).when(promotes);
        }
        shifts.first = Volley::new(&mut pushes, &mut doubles, &mut captures);
        (!move_table.has_paths && move_table.rides == [false; 2]).then_some(shifts)
    }

    #[inline(always)]
    pub fn volleys(&self) -> impl Iterator<Item = &Volley<W>> {
        std::iter::successors(Some(&self.first), |volley| volley.next.as_deref().inspect(|_| std::hint::cold_path()))
    }

    #[inline(always)]
    pub fn attacks(&self, pawns: Cells<W>) -> Cells<W> {
        let mut attacks = Cells::NONE;
        for Volley { captures: [left, right], .. } in self.volleys() {
            attacks |= left.of(pawns) | right.of(pawns);
        }
        attacks
    }
}

fn add<const W: usize>(shifts: &mut Vec<Shift<W>>, from: Cell, to: Cell, crossed: Cell) {
    let (delta, half) = (to.wrapping_sub(from), crossed.wrapping_sub(from));
    match shifts.iter_mut().find(|shift| (shift.delta, shift.half) == (delta, half)) {
        Some(shift) => shift.from |= Cells::one(from),
        None => shifts.push(Shift { from: Cells::one(from), delta, half }),
    }
}
