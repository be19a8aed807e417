//! What the program asks of the operating system: idle priority, and one heap.

use std::io;

#[cfg(unix)]
const MAX_NICENESS: i32 = 19;

/// Makes the calling thread, and those that it starts, run only when nothing else wants a core.
#[cfg(target_os = "linux")]
pub fn run_when_idle() -> io::Result<()> {
    // SAFETY: the parameters are plain numbers, and all zeros is what this policy takes.
    let status = unsafe { libc::sched_setscheduler(0, libc::SCHED_IDLE, &std::mem::zeroed()) };
    if status != 0 {
        return Err(io::Error::last_os_error());
    }
    yield_to_other_sessions()
}

/// Linux can share the cores between login sessions first (autogroups), and then an idle thread yields only within its own.
/// The session's share is given up if this process leads it, as after `setsid`. Otherwise it is the user's terminal's too.
#[cfg(target_os = "linux")]
fn yield_to_other_sessions() -> io::Result<()> {
    const AUTOGROUP: &str = "/proc/self/autogroup";

    // SAFETY: the calls take only numbers.
    let leads_session = unsafe { libc::getsid(0) == libc::getpid() };
    if leads_session && std::path::Path::new(AUTOGROUP).exists() {
        std::fs::write(AUTOGROUP, MAX_NICENESS.to_string())?;
    }
    Ok(())
}

/// Gives this process the lowest priority.
#[cfg(all(unix, not(target_os = "linux")))]
pub fn run_when_idle() -> io::Result<()> {
    // SAFETY: the call takes only numbers.
    let status = unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, MAX_NICENESS) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Gives this process the lowest priority.
#[cfg(windows)]
pub fn run_when_idle() -> io::Result<()> {
    const IDLE_PRIORITY_CLASS: u32 = 0x40;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentProcess() -> isize;
        fn SetPriorityClass(process: isize, class: u32) -> i32;
    }

    // SAFETY: a process's handle to itself is always valid.
    let status = unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
    if status != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Offers the core to other threads, if this one runs at the lowest priority.
///
/// Linux lets even such a thread run on until the next tick, which may be 4 ms away. An engine beside it would wait so
/// long at each hand-over between threads, and that drains a fast clock.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: the calls take only numbers.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_IDLE || libc::getpriority(libc::PRIO_PROCESS, 0) == MAX_NICENESS {
            libc::sched_yield();
        }
    }
}

/// Makes all threads that start later share one heap. Otherwise glibc hands each search one of several arenas, and all
/// of them grow to the size that the largest search needed.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this sets a limit of the allocator, and frees nothing.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
