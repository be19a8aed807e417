//! The hash table that all threads share. It has no locks: an entry torn by two writers fails its own check.

use super::score::{FORCED, Score, Window};
use hensoku_core::cpu::rarely;
use hensoku_core::position::Step;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const AGES: u8 = 32;

/// In place of an entry's evaluation, if it has none.
pub const UNEVALUATED: Score = i16::MIN as Score;

/// A hash size that cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum OutOfMemory {
    #[error("a hash table of {megabytes} MB does not fit in the {available} MB of memory that are free")]
    Lacking { megabytes: usize, available: u64 },
    #[error("a hash table of {0} MB does not fit in the memory that this process may have")]
    Denied(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The entry has only an evaluation.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    pub fn of(score: Score, window: Window) -> Self {
        match score {
            _ if score >= window.beta => Self::Lower,
            _ if score <= window.alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub step: Step,
    pub score: Score,
    pub eval: Score,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the score says all that the window asks.
    pub fn settles(&self, window: Window) -> bool {
        self.bound == Bound::Exact || self.bound == Bound::of(self.score, window)
    }

    #[inline(always)]
    fn pack(&self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_principal) << 2 | age << 3;
        let upper = u32::from(self.score as u16) | (self.depth.clamp(0, 255) as u32) << 16 | u32::from(flags) << 24;
        u64::from(self.step.bits()) | u64::from(upper) << 32
    }

    fn unpack(data: u64, eval: i16) -> Self {
        Self {
            step: Step::from_bits(data as u32),
            score: ((data >> 32) as i16).into(),
            eval: eval.into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 56 & 3) as usize],
            was_principal: data >> 58 & 1 != 0,
        }
    }

    /// Forced wins are stored as distances from their own position, not from the root.
    fn shifted(mut self, turns: i32) -> Self {
        if rarely(self.score.abs() >= FORCED) {
            self.score += turns * self.score.signum();
        }
        self
    }
}

#[derive(Default)]
struct Slot {
    /// 48 bits of the key and the evaluation, XORed with `data`.
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// Its data, and its check with the data taken out again.
    #[inline(always)]
    fn words(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (data, self.check.load(Relaxed) ^ data)
    }

    #[inline(always)]
    fn fits(check: u64, key: u64) -> bool {
        check ^ key << 16 < 1 << 16
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    /// A table that holds next to nothing until it is resized.
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default()], age: 1 }
    }

    pub fn megabytes(&self) -> usize {
        (self.buckets.len() * size_of::<Bucket>()) >> 20
    }

    /// Empties the table and gives it a new size. If that fails, it stays as it is.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        // The system may promise memory that it does not have, and end the process when that is touched.
        let available = if megabytes > 64 { free_megabytes() + self.megabytes() as u64 } else { 64 };
        let (count, mut buckets) = (megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1), Vec::new());
        if megabytes as u64 > available {
            return Err(OutOfMemory::Lacking { megabytes, available });
        }
        buckets.try_reserve_exact(count).map_err(|_| OutOfMemory::Denied(megabytes))?;
        self.buckets = buckets;
        crate::cpu::prefer_large_pages(self.buckets.spare_capacity_mut());
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 1;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(self.bucket(key));
    }

    /// The entry of a position that is `height` turns from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, height: i32) -> Option<Entry> {
        let (data, check) = self.bucket(key).0.iter().map(Slot::words).find(|&(_, check)| Slot::fits(check, key))?;
        Some(Entry::unpack(data, check as i16).shifted(-height))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, height: i32, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut slot, mut least_merit) = (&slots[0], i32::MAX);
        for other in slots {
            let (data, check) = other.words();
            let (depth, staleness) = (i32::from((data >> 48) as u8), self.staleness(data));
            if Slot::fits(check, key) {
                if entry.bound != Bound::Exact && entry.depth + 4 <= depth && staleness == 0 {
                    return;
                }
                entry.step = if entry.step == Step::NONE { Step::from_bits(data as u32) } else { entry.step };
                slot = other;
                break;
            }
            if depth - 4 * staleness < least_merit {
                (slot, least_merit) = (other, depth - 4 * staleness);
            }
        }
        let data = entry.shifted(height).pack(self.age);
        slot.check.store((key << 16 | u64::from(entry.eval as u16)) ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    /// How much of the table this search has filled, in thousandths.
    pub fn hashfull(&self) -> usize {
        let sample = self.buckets.iter().take(250).flat_map(|bucket| &bucket.0);
        sample.map(Slot::words).filter(|&(data, _)| data != 0 && self.staleness(data) == 0).count()
    }

    #[inline(always)]
    fn staleness(&self, data: u64) -> i32 {
        (self.age.wrapping_sub((data >> 59) as u8) % AGES).into()
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

/// Whether a table of another kind would fit.
pub fn ensure_room(megabytes: usize) -> Result<(), OutOfMemory> {
    let available = free_megabytes();
    if megabytes as u64 > available { Err(OutOfMemory::Lacking { megabytes, available }) } else { Ok(()) }
}

fn free_megabytes() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(allowed) >> 20
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::WIN;

    #[test]
    fn a_forced_win_keeps_its_distance_from_the_position() {
        let table = Table::new();
        let entry = Entry {
            step: Step::plain(8, 16),
            score: WIN - 9,
            eval: -7,
            depth: 5,
            bound: Bound::Lower,
            was_principal: true,
        };
        table.store(0xfeed_beef, 4, entry);
        assert_eq!(table.probe(0xfeed_beef, 2), Some(Entry { score: WIN - 7, ..entry }));
        assert_eq!(table.probe(0xfeed_bee0, 2), None);
    }

    #[test]
    fn a_size_that_does_not_fit_leaves_the_table_as_it_is() {
        let mut table = Table::new();
        table.resize(2).unwrap();
        assert!(table.resize(1 << 30).is_err());
        assert_eq!(table.megabytes(), 2);
    }
}
