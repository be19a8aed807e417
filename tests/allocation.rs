//! The search allocates nothing for each node. This is a program of its own, since it replaces the allocator.

use hensoku::Game;
use hensoku_engine::testing::{sample_games, start_of};
use rayon::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const NODES: u64 = 50_000;
/// Enough for the engine and for the report of each iteration.
const MAX_ALLOCATIONS: u64 = 2000;

struct CountingAllocator;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps this method's contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps this method's contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A player that cannot see, or that sets up an array, keeps a sample of positions instead of searching a tree.
fn searches_a_tree(name: &str) -> bool {
    let start = start_of(name);
    !start.has_secrets() && !start.turn().is_placing
}

fn allocations_in_search(name: &str) -> u64 {
    let mut game = Game::new(name).unwrap();
    while let Some(roll) = game.steps().into_iter().find(|step| step.starts_with("roll")) {
        game.play(&roll).unwrap();
    }

    // The first search builds the evaluator.
    game.best_turn(1).unwrap();
    let before = ALLOCATIONS.get();
    game.best_turn(NODES).unwrap().unwrap();
    ALLOCATIONS.get() - before
}

#[test]
fn a_search_allocates_only_for_each_depth() {
    sample_games(50).par_iter().filter(|name| searches_a_tree(name)).for_each(|name| {
        let allocations = allocations_in_search(name);
        assert!((1..MAX_ALLOCATIONS).contains(&allocations), "{name}: {allocations} allocations in {NODES} nodes");
    });
}
