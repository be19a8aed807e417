//! The review of a game. The page hands each turn back, to be kept.

use super::{Progress, Reply, Service};
use crate::review::{Reviewer, judged_turns};
use hensoku_engine::search::Limits;
use std::time::Duration;

/// For each turn, and again if it was not the best. The time bounds the games whose nodes are dear.
const NODES: u64 = 300_000;
const MAX_TIME: Duration = Duration::from_millis(400);

impl Service {
    /// Sends each turn of the main line that the kept review lacks.
    pub(super) fn review(&self, table: &str, progress: &Progress) -> Reply<()> {
        let (game, known) = self.in_room(table, |kept| Ok(kept.room.game_to_review()?))?;
        let evaluator = self.in_room(table, |kept| Ok(kept.room.searcher.evaluator().clone()))?;
        let limits = Limits { nodes: Some(NODES), time: Some(MAX_TIME), ..Limits::default() };

        self.with_engine(&evaluator, |engine| {
            let reviewer = Reviewer::with_engine(engine, &limits);
            for turn in judged_turns(&reviewer, &game, known).take_while(|_| !progress.is_stopped()) {
                progress.send(&turn);
            }
            Ok(())
        })
    }
}
