//! Zobrist hashing: a position's hash is the XOR of a key for each of its parts.
//!
//! The keys are computed, from one stored number for each cell, so they cost little cache however large the game.

use super::{EpTarget, Seats};
use crate::board::{Army, Cell, MAX_CELLS};
use crate::piece::{Kind, Man};

/// Spreads a number over 64 bits by a folded multiplication, so that keys of like inputs do not cancel.
#[inline(always)]
pub const fn mix64(input: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    const LEFT_SALT: u64 = 0x5851_f42d_4c95_7f2d;
    const RIGHT_SALT: u64 = 0xd6e8_feb8_6659_fd93;
    const ROTATION: u32 = 29;

    let spread = input.wrapping_mul(GOLDEN_RATIO);
    let left = spread ^ LEFT_SALT;
    let right = spread.rotate_left(ROTATION) ^ RIGHT_SALT;
    let product = left as u128 * right as u128;
    (product as u64) ^ ((product >> 64) as u64)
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
    mix64(((part as u64) << 32) | value as u64)
}

/// Odd numbers, so that no two men on a cell get the same product.
static CELL_KEYS: [u64; MAX_CELLS] = {
    let mut keys = [0; MAX_CELLS];
    let mut cell = 0;
    while cell < MAX_CELLS {
        keys[cell] = key(Part::Man, cell as u32) | 1;
        cell += 1;
    }
    keys
};

/// The low bits of a product are poor, so `Position::key` scrambles the hash before use.
#[inline]
pub(super) fn man(man: Man, cell: Cell) -> u64 {
    CELL_KEYS[usize::from(cell)].wrapping_mul(2 * u64::from(man.bits()) + 1)
}

#[inline]
pub(super) fn hand(army: Army, kind: Kind, count: u8) -> u64 {
    if count == 0 { 0 } else { key(Part::Hand, u32::from_le_bytes([army.0, kind, count, 0])) }
}

#[inline]
pub(super) fn slot(index: usize, value: u32) -> u64 {
    if value == 0 { 0 } else { mix64(key(Part::Slot, value) ^ index as u64) }
}

pub(super) fn seats(seats: Seats) -> u64 {
    key(Part::Seats, seats.bits())
}

pub(super) fn ep_target(target: EpTarget) -> u64 {
    key(Part::EpTarget, u32::from_le_bytes([target.crossed, target.victim, 0, 0]))
}
