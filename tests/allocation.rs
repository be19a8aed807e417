//! The search allocates nothing for each node. This is a program of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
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
static ALLOCATOR: Counting = Counting;

#[test]
fn a_search_allocates_only_for_each_depth() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/core/variants")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_string();
        let mut game = hensoku::Game::new(&name).unwrap();
        while let Some(roll) = game.steps().into_iter().find(|step| step.starts_with("roll")) {
            game.play(&roll).unwrap();
        }
        // A player that cannot see keeps a sample of worlds instead of searching a tree.
        if game.fen().contains("placing") || name.starts_with("krieg") {
            continue;
        }
        let before = ALLOCATIONS.get();
        game.best_turn(200_000).unwrap().unwrap();
        let allocations = ALLOCATIONS.get() - before;
        assert!((1..2000).contains(&allocations), "{name}: {allocations} allocations in 200,000 nodes");
    }
}
