//! The transposition table (TT), which all threads share.
//!
//! It has no locks: a slot's key is XORed with its data, so a slot that two writers have torn matches no position.

use super::memory::{OutOfMemory, ensure_room_replacing};
use super::params;
use super::score::{Score, Window, is_forced};
use hensoku_core::cpu::rarely;
use hensoku_core::position::Step;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// In place of an entry's evaluation, if it has none.
pub const NO_EVAL: Score = i16::MIN as Score;

/// Searches are counted modulo this.
const GENERATIONS: u8 = 32;
const FIRST_GENERATION: u8 = 1;
/// A bucket fills one cache line.
const BUCKET_SLOTS: usize = 4;
/// A table of up to so many megabytes is made without asking the system what is free.
const SMALL_MEGABYTES: usize = 64;
/// `hashfull` looks at so many slots.
const HASHFULL_SAMPLE: usize = 1000;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The entry has only an evaluation.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// Of a score that a search in `window` has returned.
    #[inline]
    pub fn of(score: Score, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score <= window.alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// A TT entry, unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// The TT move, or `Step::NONE`.
    pub step: Step,
    pub score: Score,
    /// The static evaluation before correction, or `NO_EVAL`.
    pub eval: Score,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been a PV node.
    pub was_pv: bool,
}

impl TtEntry {
    #[inline]
    pub fn eval_only(eval: Score, was_pv: bool) -> Self {
        Self { step: Step::NONE, score: 0, eval, depth: 0, bound: Bound::None, was_pv }
    }

    /// Whether the score says all that the window asks.
    #[inline]
    pub fn cuts_off(&self, window: Window) -> bool {
        self.bound == Bound::Exact || self.bound == Bound::of(self.score, window)
    }

    /// Brings a forced result so many turns nearer. It is stored as a distance from its position, not from the root.
    #[inline]
    fn nearer_by(mut self, turns: i32) -> Self {
        if rarely(is_forced(self.score)) {
            self.score += turns * self.score.signum();
        }
        self
    }
}

/// The TT move of an entry that may be missing.
#[inline]
pub fn tt_move(entry: Option<TtEntry>) -> Step {
    entry.map_or(Step::NONE, |entry| entry.step)
}

/// A TT score is a better estimate than the evaluation, if its bound points away from that.
#[inline]
pub fn better_estimate(eval: Score, entry: Option<TtEntry>) -> Score {
    match entry {
        Some(entry) if !is_forced(entry.score) && entry.cuts_off(Window::null_above(eval)) => entry.score,
        _ => eval,
    }
}

/// A TT entry in two words.
#[derive(Clone, Copy)]
struct Packed {
    /// The low 48 bits of the key, above 16 of the evaluation.
    key_and_eval: u64,
    /// From the lowest bit: step (32), score (16), depth (8), bound (2), PV flag (1) and generation (5).
    data: u64,
}

impl Packed {
    const KEY_SHIFT: u32 = 16;
    const SCORE_SHIFT: u32 = 32;
    const DEPTH_SHIFT: u32 = 48;
    const BOUND_SHIFT: u32 = 56;
    const PV_SHIFT: u32 = 58;
    const GENERATION_SHIFT: u32 = 59;

    #[inline(always)]
    fn new(key: u64, entry: TtEntry, generation: u8) -> Self {
        let data = u64::from(entry.step.bits())
            | (u64::from(entry.score as u16) << Self::SCORE_SHIFT)
            | ((entry.depth.clamp(0, u8::MAX.into()) as u64) << Self::DEPTH_SHIFT)
            | ((entry.bound as u64) << Self::BOUND_SHIFT)
            | (u64::from(entry.was_pv) << Self::PV_SHIFT)
            | (u64::from(generation) << Self::GENERATION_SHIFT);
        Self { key_and_eval: (key << Self::KEY_SHIFT) | u64::from(entry.eval as u16), data }
    }

    #[inline]
    fn unpack(self) -> TtEntry {
        const BOUNDS: [Bound; 4] = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];
        TtEntry {
            step: self.step(),
            score: ((self.data >> Self::SCORE_SHIFT) as i16).into(),
            eval: (self.key_and_eval as i16).into(),
            depth: self.depth(),
            bound: BOUNDS[(self.data >> Self::BOUND_SHIFT) as usize % BOUNDS.len()],
            was_pv: (self.data >> Self::PV_SHIFT) & 1 != 0,
        }
    }

    #[inline]
    fn matches(self, key: u64) -> bool {
        (self.key_and_eval ^ (key << Self::KEY_SHIFT)) < (1 << Self::KEY_SHIFT)
    }

    #[inline]
    fn step(self) -> Step {
        Step::from_bits(self.data as u32)
    }

    #[inline]
    fn depth(self) -> i32 {
        ((self.data >> Self::DEPTH_SHIFT) as u8).into()
    }

    /// How many searches before the one of `generation` it was stored.
    #[inline]
    fn age(self, generation: u8) -> i32 {
        let stored_in = (self.data >> Self::GENERATION_SHIFT) as u8;
        (generation.wrapping_sub(stored_in) % GENERATIONS).into()
    }
}

#[derive(Default)]
struct Slot {
    /// `Packed::key_and_eval`, XORed with `data`.
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn load(&self) -> Packed {
        let data = self.data.load(Relaxed);
        Packed { key_and_eval: self.check.load(Relaxed) ^ data, data }
    }

    #[inline]
    fn store(&self, packed: Packed) {
        self.check.store(packed.key_and_eval ^ packed.data, Relaxed);
        self.data.store(packed.data, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    slots: [Slot; BUCKET_SLOTS],
}

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl TranspositionTable {
    /// With 0 megabytes it has one bucket.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut tt = Self { buckets: Vec::new(), generation: FIRST_GENERATION };
        tt.resize(megabytes)?;
        Ok(tt)
    }

    pub fn megabytes(&self) -> usize {
        (self.buckets.len() * size_of::<Bucket>()) >> 20
    }

    /// Empties the table and gives it a new size. If that fails, it stays as it is.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes > SMALL_MEGABYTES {
            ensure_room_replacing(megabytes, self.megabytes())?;
        }
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| OutOfMemory::Denied(megabytes))?;

        // The old memory is given back before the new is touched.
        self.buckets = buckets;
        crate::cpu::prefer_large_pages(self.buckets.spare_capacity_mut());
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = FIRST_GENERATION;
    }

    /// Ages every entry.
    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(self.bucket(key));
    }

    /// The entry of a position that is `height` turns from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, height: i32) -> Option<TtEntry> {
        let packed = self.bucket(key).slots.iter().map(Slot::load).find(|packed| packed.matches(key))?;
        Some(packed.unpack().nearer_by(-height))
    }

    /// Replaces the position's own entry, or else the bucket's shallowest and oldest.
    #[inline(always)]
    pub fn store(&self, key: u64, height: i32, mut entry: TtEntry) {
        let slots = &self.bucket(key).slots;
        let mut target = &slots[0];
        let mut least_worth = i32::MAX;
        for slot in slots {
            let old = slot.load();
            let age = old.age(self.generation);
            if old.matches(key) {
                if entry.bound != Bound::Exact && entry.depth + params::TT_KEEP_DEPTH <= old.depth() && age == 0 {
                    return;
                }
                if entry.step == Step::NONE {
                    entry.step = old.step();
                }
                target = slot;
                break;
            }

            let worth = old.depth() - params::TT_AGE_WEIGHT * age;
            if worth < least_worth {
                target = slot;
                least_worth = worth;
            }
        }
        target.store(Packed::new(key, entry.nearer_by(height), self.generation));
    }

    /// How much of the table this search has filled, in thousandths.
    pub fn hashfull(&self) -> usize {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.slots).take(HASHFULL_SAMPLE);
        sample.map(Slot::load).filter(|packed| packed.data != 0 && packed.age(self.generation) == 0).count()
    }

    /// The high bits of a key choose its bucket.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> u64::BITS) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::win_in;

    #[test]
    fn a_forced_win_keeps_its_distance_from_the_position() {
        let tt = TranspositionTable::new(0).unwrap();
        let entry = TtEntry {
            step: Step::plain(8, 16),
            score: win_in(9),
            eval: -7,
            depth: 5,
            bound: Bound::Lower,
            was_pv: true,
        };
        tt.store(0xfeed_beef, 4, entry);
        assert_eq!(tt.probe(0xfeed_beef, 2), Some(TtEntry { score: win_in(7), ..entry }));
        assert_eq!(tt.probe(0xfeed_bee0, 2), None);
    }

    #[test]
    fn a_size_that_does_not_fit_leaves_the_table_as_it_is() {
        let mut tt = TranspositionTable::new(2).unwrap();
        assert!(tt.resize(1 << 30).is_err());
        assert_eq!(tt.megabytes(), 2);
    }
}
