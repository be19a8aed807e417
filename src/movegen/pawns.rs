//! Pawn moves as shifts of the whole set of pawns.

use super::gait::Gait;
use crate::board::{Cell, CellMap, Cells};

/// The cells from which a move adds `delta` to the cell's number.
#[derive(Clone, Copy, Debug)]
pub struct Shift<const W: usize> {
    pub from: Cells<W>,
    pub delta: u8,
    /// For a double step, what its first half adds.
    pub half: u8,
}

/// The pawn moves of one army.
#[derive(Clone, Debug, Default)]
pub struct PawnShifts<const W: usize> {
    pub pushes: Vec<Shift<W>>,
    pub doubles: Vec<Shift<W>>,
    pub captures: Vec<Shift<W>>,
    /// The cells from which some move promotes. Pawns there are handled one by one.
    pub near_promotion: Cells<W>,
    pub needs_unmoved: bool,
    /// The cells from which a pawn attacks each cell.
    pub attackers: CellMap<W>,
}

impl<const W: usize> PawnShifts<W> {
    /// `None` if the gait has moves that shifts cannot express.
    pub fn new(gait: &Gait<W>) -> Option<Self> {
        let attackers = gait.leap_attacks.reversed();
        let mut shifts = Self { needs_unmoved: gait.needs_unmoved, attackers, ..Self::default() };
        for from in Cells::<W>::ALL {
            let mut targets = gait.leap_moves[from];
            targets.iter().for_each(|to| add(&mut shifts.pushes, from, to, from));
            for double in &gait.doubles[from] {
                if targets.has(double.to) {
                    return None;
                }
                targets |= Cells::one(double.to);
                add(&mut shifts.doubles, from, double.to, double.crossed);
            }
            gait.leap_attacks[from].iter().for_each(|to| add(&mut shifts.captures, from, to, from));
            let promotes = gait.promotion_zone.meets(targets | gait.leap_attacks[from]);
            shifts.near_promotion |= Cells::one(from).when(promotes);
        }
        (!gait.has_paths && gait.rides == [false; 2]).then_some(shifts)
    }

    #[inline(always)]
    pub fn attacks(&self, pawns: Cells<W>) -> Cells<W> {
        self.captures.iter().fold(Cells::NONE, |all, shift| all | (pawns & shift.from).shifted(shift.delta))
    }
}

fn add<const W: usize>(shifts: &mut Vec<Shift<W>>, from: Cell, to: Cell, crossed: Cell) {
    let (delta, half) = (to.wrapping_sub(from), crossed.wrapping_sub(from));
    match shifts.iter_mut().find(|shift| (shift.delta, shift.half) == (delta, half)) {
        Some(shift) => shift.from |= Cells::one(from),
        None => shifts.push(Shift { from: Cells::one(from), delta, half }),
    }
}
