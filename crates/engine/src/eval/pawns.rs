//! Pawn structure, and the pawn hash table that remembers it.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::tapered::{Tapered, tapered};
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Army, Cells, Region};
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, mix64};
use std::cell::Cell;

const DOUBLED: Tapered = tapered(-8, -18);
const ISOLATED: Tapered = tapered(-9, -10);
/// For a pawn that another defends.
const SUPPORTED: Tapered = tapered(10, 8);

const PAWN_HASH_ENTRIES: usize = 4096;

/// What the pawns of both armies decide by themselves.
#[derive(Clone, Copy)]
pub struct PawnEntry {
    key: u64,
    /// White's lead, with the pawns' piece values and piece-square tables.
    pub score: Tapered,
    /// Of both armies.
    pub passed_pawns: Region,
    /// For White and Black.
    weaknesses: [Weaknesses; 2],
}

impl PawnEntry {
    const EMPTY: Self =
        Self { key: 0, score: Tapered::ZERO, passed_pawns: Region::NONE, weaknesses: [Weaknesses::NONE; 2] };

    #[inline(always)]
    pub fn add_details(&self, sink: &mut impl ThreatSink) {
        for (army, weaknesses) in [Army::WHITE, Army::BLACK].into_iter().zip(self.weaknesses) {
            sink.add_count(army, ThreatType::IsolatedPawns, weaknesses.isolated.into());
            sink.add_count(army, ThreatType::DoubledPawns, weaknesses.doubled.into());
        }
    }
}

/// How many of an army's pawns have each.
#[derive(Clone, Copy)]
struct Weaknesses {
    isolated: u8,
    doubled: u8,
}

impl Weaknesses {
    const NONE: Self = Self { isolated: 0, doubled: 0 };
}

thread_local! {
    /// Few steps move a pawn, so most evaluations find their entry here.
    static PAWN_HASH_TABLE: [Cell<PawnEntry>; PAWN_HASH_ENTRIES] =
        const { [const { Cell::new(PawnEntry::EMPTY) }; PAWN_HASH_ENTRIES] };
}

/// One army's part of a `PawnEntry`.
struct PawnStructure<const W: usize> {
    score: Tapered,
    passed_pawns: Cells<W>,
    weaknesses: Weaknesses,
}

impl<const W: usize> Evaluator<W> {
    /// Looks the pawns up in the pawn hash table. On a miss it evaluates and stores them.
    #[inline(always)]
    pub(super) fn probe_pawns(&self, pos: &Position<W>, us: &ArmyInfo<W>, them: &ArmyInfo<W>) -> PawnEntry {
        let key = self.pawn_key(us.pawns | them.pawns, pos.army(Army::WHITE));
        let index = (key >> 32) as usize % PAWN_HASH_ENTRIES;
        let mut entry = PAWN_HASH_TABLE.with(|table| table[index].get());

        if rarely(entry.key != key) {
            let ours = self.pawn_structure(pos, us, them);
            let theirs = self.pawn_structure(pos, them, us);
            let (white, black) = if us.army == Army::WHITE { (ours, theirs) } else { (theirs, ours) };
            entry = PawnEntry {
                key,
                score: white.score - black.score,
                passed_pawns: (white.passed_pawns | black.passed_pawns).resized(),
                weaknesses: [white.weaknesses, black.weaknesses],
            };
            PAWN_HASH_TABLE.with(|table| table[index].set(entry));
        }
        entry
    }

    #[inline(always)]
    fn pawn_key(&self, pawns: Cells<W>, white_men: Cells<W>) -> u64 {
        let mut key = self.id;
        for (pawn_bits, white_bits) in pawns.0.into_iter().zip(white_men.0) {
            key = mix64(key ^ pawn_bits);
            key = mix64(key ^ (pawn_bits & white_bits));
        }
        key
    }

    #[inline(always)]
    fn pawn_structure(&self, pos: &Position<W>, us: &ArmyInfo<W>, them: &ArmyInfo<W>) -> PawnStructure<W> {
        let paths = self.promotion_paths(us.army);
        let mut psqt = Tapered::ZERO;
        let mut structure = SUPPORTED.times((us.pawns & us.pawn_attacks).count());
        let mut passed_pawns = Cells::NONE;
        let mut weaknesses = Weaknesses::NONE;

        for cell in us.pawns {
            let is_doubled = paths.front_span[cell].intersects(us.pawns);
            let is_isolated = !self.geometry.adjacent_files[cell].intersects(us.pawns);
            let is_passed = !is_doubled && !paths.passed_pawn_mask[cell].intersects(them.pawns);
            psqt += self.piece(pos.at(cell)).psqt[cell];
            structure += DOUBLED.when(is_doubled) + ISOLATED.when(is_isolated);
            passed_pawns |= Cells::one(cell).when(is_passed);
            weaknesses.isolated += u8::from(is_isolated);
            weaknesses.doubled += u8::from(is_doubled);
        }
        PawnStructure { score: psqt + structure.when(self.rules.spec.profile.material > 0), passed_pawns, weaknesses }
    }
}
