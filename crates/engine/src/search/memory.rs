//! Whether a hash table fits. The system may promise memory that it lacks, and end the process when that is touched.

/// A hash size that cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum OutOfMemory {
    #[error("a hash table of {megabytes} MB does not fit in the {available} MB of memory that are free")]
    Lacking { megabytes: usize, available: u64 },
    #[error("a hash table of {0} MB does not fit in the memory that this process may have")]
    Denied(usize),
}

/// Fails unless so much memory is free.
pub fn ensure_room(megabytes: usize) -> Result<(), OutOfMemory> {
    ensure_room_replacing(megabytes, 0)
}

/// The same for a table that takes the place of one of `old_megabytes`.
pub fn ensure_room_replacing(megabytes: usize, old_megabytes: usize) -> Result<(), OutOfMemory> {
    let available = free_megabytes().saturating_add(old_megabytes as u64);
    if megabytes as u64 > available {
        return Err(OutOfMemory::Lacking { megabytes, available });
    }
    Ok(())
}

/// WebAssembly cannot ask. It has 4 GB of addresses, and no allocation may take half of those.
#[cfg(target_family = "wasm")]
pub fn free_megabytes() -> u64 {
    (isize::MAX >> 20) as u64
}

#[cfg(not(target_family = "wasm"))]
pub fn free_megabytes() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(allowed) >> 20
}
