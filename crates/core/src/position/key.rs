//! Hash keys. They are computed from one number for each cell, so they cost little cache however large the game.

use super::Seats;
use crate::board::{Army, Cell, MAX_CELLS};
use crate::piece::{Kind, Man};

/// Spreads a number over 64 bits, so that keys of like inputs do not cancel.
#[inline(always)]
pub const fn splitmix(input: u64) -> u64 {
    let spread = input.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = (spread ^ 0x5851_f42d_4c95_7f2d) as u128 * (spread.rotate_left(29) ^ 0xd6e8_feb8_6659_fd93) as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Keeps the inputs of the parts of a position apart.
#[derive(Clone, Copy)]
enum Part {
    Man,
    Hand,
    Slot,
    EpTarget,
    Seats,
}

#[inline(always)]
const fn key(part: Part, value: u32) -> u64 {
    splitmix((part as u64) << 32 | value as u64)
}

static CELLS: [u64; MAX_CELLS] = {
    let (mut keys, mut cell) = ([0; MAX_CELLS], 0);
    while cell < MAX_CELLS {
        keys[cell] = key(Part::Man, cell as u32) | 1;
        cell += 1;
    }
    keys
};

/// Its low bits are poor, so the sum of these keys is scrambled before use.
#[inline(always)]
pub(super) fn man(man: Man, cell: Cell) -> u64 {
    CELLS[usize::from(cell)].wrapping_mul(2 * u64::from(man.bits()) + 1)
}

pub(super) fn hand(army: Army, kind: Kind, count: u8) -> u64 {
    if count == 0 { 0 } else { key(Part::Hand, u32::from_le_bytes([army.0, kind, count, 0])) }
}

pub(super) fn slot(index: usize, value: u32) -> u64 {
    if value == 0 { 0 } else { splitmix(key(Part::Slot, value) ^ index as u64) }
}

pub(super) fn seats(seats: Seats) -> u64 {
    key(Part::Seats, seats.bits())
}

pub(super) fn ep_target(crossed: Cell, victim: Cell) -> u64 {
    key(Part::EpTarget, u32::from_le_bytes([crossed, victim, 0, 0]))
}
