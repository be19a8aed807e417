//! The transposition table of a problem, which all threads share. It holds only what is proved.
//!
//! To clear a large table takes longer than to solve most problems, so it starts small and moves on to larger tiers.

use crate::cpu::{prefer_large_pages, prefetch};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// A bucket fills one cache line.
const BUCKET_SLOTS: usize = 8;
/// The bits of an entry that hold its bounds. The others are the key's, and the key's low bits choose the bucket.
const BOUNDS: u64 = 0xffff;
/// With so many buckets, an entry's place tells the bits of the key that it lacks, so it can move to a larger tier.
const FIRST_BUCKETS: usize = BOUNDS as usize + 1;
/// How much larger each tier is than the last.
const GROWTH: usize = 4;
/// A tier is about half full when it has lost one entry for so many buckets.
const BUCKETS_PER_EVICTION: usize = 64;

/// What is known of a position, in moves or steps.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// So many are too few.
    pub too_few: u8,
    /// So many are enough.
    pub enough: u8,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { too_few: 0, enough: u8::MAX };

    /// An empty slot reads as `UNKNOWN`.
    #[inline]
    fn of(entry: u64) -> Self {
        let [too_few, inverted, ..] = entry.to_le_bytes();
        Self { too_few, enough: !inverted }
    }

    #[inline]
    fn bits(self) -> u64 {
        u16::from_le_bytes([self.too_few, !self.enough]).into()
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU64; BUCKET_SLOTS]);

/// A power of two of buckets.
struct Tier {
    buckets: Vec<Bucket>,
    evictions: AtomicUsize,
}

impl Tier {
    /// `None` if the memory is denied.
    fn new(count: usize) -> Option<Self> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        prefer_large_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Some(Self { buckets, evictions: AtomicUsize::new(0) })
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[key as usize & (self.buckets.len() - 1)]
    }

    /// Takes the position's own slot, or an empty one, or else the one that took the least work, and says if it did so.
    #[inline]
    fn store(&self, key: u64, bounds: Bounds) -> bool {
        let slots = &self.bucket(key).0;
        let entry = (key & !BOUNDS) | bounds.bits();
        let is_usable = |entry: u64| entry == 0 || is_for(entry, key);
        if let Some(slot) = slots.iter().find(|slot| is_usable(slot.load(Relaxed))) {
            slot.store(entry, Relaxed);
            return false;
        }
        if let Some(slot) = slots.iter().min_by_key(|slot| Bounds::of(slot.load(Relaxed)).too_few) {
            slot.store(entry, Relaxed);
        }
        true
    }

    fn copy_to(&self, larger: &Self) {
        for (index, bucket) in (0..).zip(&self.buckets) {
            for entry in bucket.0.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0) {
                larger.store((entry & !BOUNDS) | (index & BOUNDS), Bounds::of(entry));
            }
        }
    }
}

pub struct Table {
    /// Each tier that the memory allows, with its number of buckets.
    tiers: Vec<(usize, OnceLock<Tier>)>,
    in_use: AtomicUsize,
}

impl Table {
    /// All tiers together keep within `bytes`.
    pub fn new(bytes: usize) -> Self {
        let mut room = (bytes / size_of::<Bucket>()).max(1);
        let mut tiers: Vec<(usize, OnceLock<Tier>)> = Vec::new();
        let mut last = 0;
        while room >= (2 * last).max(1) {
            last = (GROWTH * last).max(FIRST_BUCKETS).min(1 << room.ilog2());
            room -= last;
            tiers.push((last, OnceLock::new()));
        }

        let table = Self { tiers, in_use: AtomicUsize::new(0) };
        table.open(0);
        table
    }

    #[inline]
    fn tier(&self) -> Option<&Tier> {
        self.tiers[self.in_use.load(Relaxed)].1.get()
    }

    /// Moves on to a tier, if there is memory for it. What other threads store meanwhile may be lost.
    #[cold]
    fn open(&self, index: usize) {
        let Some((count, place)) = self.tiers.get(index) else { return };
        let Some(tier) = Tier::new(*count) else { return };
        if let Some(smaller) = self.tier() {
            smaller.copy_to(&tier);
        }
        place.get_or_init(|| tier);
        self.in_use.store(index, Relaxed);
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        if let Some(tier) = self.tier() {
            prefetch(tier.bucket(key));
        }
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Bounds {
        let Some(tier) = self.tier() else { return Bounds::UNKNOWN };
        let mut entries = tier.bucket(key).0.iter().map(|slot| slot.load(Relaxed));
        entries.find(|&entry| is_for(entry, key)).map_or(Bounds::UNKNOWN, Bounds::of)
    }

    #[inline]
    pub fn store(&self, key: u64, bounds: Bounds) {
        let index = self.in_use.load(Relaxed);
        let Some(tier) = self.tiers[index].1.get() else { return };
        let is_last = index + 1 == self.tiers.len();
        let has_evicted = tier.store(key, bounds);
        if has_evicted && !is_last && tier.evictions.fetch_add(1, Relaxed) == tier.buckets.len() / BUCKETS_PER_EVICTION
        {
            self.open(index + 1);
        }
    }
}

#[inline]
fn is_for(entry: u64, key: u64) -> bool {
    entry ^ key <= BOUNDS
}
