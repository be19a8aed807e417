//! Hash keys. They are computed, not looked up, so they cost no cache however large the game.

use super::Seats;
use crate::board::{Army, Cell};
use crate::piece::{Kind, Man};

/// Spreads a number over 64 bits, so that keys of like inputs do not cancel.
#[inline(always)]
pub fn scramble(input: u64) -> u64 {
    let spread = input.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product =
        u128::from(spread ^ 0x5851_f42d_4c95_7f2d) * u128::from(spread.rotate_left(29) ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// Keeps the inputs of the parts of a position apart.
#[derive(Clone, Copy)]
enum Part {
    Man,
    Hand,
    Slot,
    Passing,
    Turn,
    Seats,
}

#[inline(always)]
fn key(part: Part, value: u32) -> u64 {
    scramble((part as u64) << 32 | u64::from(value))
}

#[inline(always)]
pub(super) fn man(man: Man, cell: Cell) -> u64 {
    key(Part::Man, u32::from(man.bits()) << 8 | u32::from(cell))
}

pub(super) fn hand(army: Army, kind: Kind, count: u8) -> u64 {
    if count == 0 { 0 } else { key(Part::Hand, u32::from_le_bytes([army.0, kind, count, 0])) }
}

pub(super) fn slot(index: usize, value: u32) -> u64 {
    if value == 0 { 0 } else { scramble(key(Part::Slot, value) ^ index as u64) }
}

pub(super) fn seats(seats: Seats) -> u64 {
    key(Part::Seats, seats.bits())
}

pub(super) fn passing(crossed: Cell, victim: Cell) -> u64 {
    key(Part::Passing, u32::from_le_bytes([crossed, victim, 0, 0]))
}

#[inline(always)]
pub(super) fn turn(bytes: [u8; 4]) -> u64 {
    key(Part::Turn, u32::from_le_bytes(bytes))
}
