//! The engine's turn.

use super::{Progress, Reply, Service, lock};

impl Service {
    /// Plays the turn and sends the new scene. If the search is stopped, nothing is played or sent.
    ///
    /// The room is not locked during the search, so that the person can look through the game or take a turn back.
    /// Every change to the room stops its searches, and does so under the lock.
    pub(super) fn play_turn(&self, table: &str, progress: &Progress) -> Reply<()> {
        if progress.is_stopped() {
            return Ok(());
        }
        let shared = self.room(table)?;
        let evaluator = lock(&shared).room.searcher.evaluator().clone();
        self.with_engine(&evaluator, |engine| {
            let mut kept = lock(&shared);
            if progress.is_stopped() {
                return Ok(());
            }
            if let Some(search) = kept.room.begin_engine_turn(engine) {
                drop(kept);
                let report = engine.think(&search.game, &search.limits, progress.signals, &mut |_| {});
                kept = lock(&shared);
                if progress.is_stopped() || kept.is_stale() {
                    return Ok(());
                }
                kept.room.finish_engine_turn(engine, &report);
                kept.save();
            }
            progress.send(&kept.room.scene(None)?);
            Ok(())
        })
    }
}
