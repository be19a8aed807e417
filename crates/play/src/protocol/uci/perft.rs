//! `go perft`. A script that ends with `quit` wants its counts, but whoever says `quit` later wants to leave.

use super::Uci;
use crate::output::say;
use crate::protocol::error::UciError;
use hensoku_core::game::Game;
use hensoku_engine::search::thread_pool;
use std::time::{Duration, Instant};

/// A script writes its `quit` within this time of its last `go`.
const SCRIPT_PACE: Duration = Duration::from_millis(50);

impl Uci {
    pub(super) fn start_perft(&mut self, game: Game, depth: u32) -> Result<(), UciError> {
        if depth == 0 {
            say!("\nNodes searched: 1");
            return Ok(());
        }
        let pool = thread_pool(self.session.engine().threads)?;
        self.events.start_perft(pool, game, depth)?;
        if self.events.is_overruled() {
            self.stop_perft();
        }
        Ok(())
    }

    pub(super) fn stop_perft(&mut self) {
        if self.events.abandon_perft() {
            say!("info string perft was stopped, and has no count");
        }
    }

    pub(super) fn on_perft_finished(&mut self) {
        let Some(counts) = self.events.finish_perft() else { return };
        let written = |step| self.dialect.write_steps(self.session.game(), step);
        let listing: String = counts.iter().map(|(step, leaves)| format!("{}: {leaves}\n", written(step))).collect();
        let total: u64 = counts.iter().map(|(_, leaves)| leaves).sum();
        say!("{listing}\nNodes searched: {total}");
    }

    pub(super) fn watch_for_script(&mut self, command: &str) {
        match command {
            "go" => self.script_ends_by = self.events.last_line_came_at() + SCRIPT_PACE,
            // What comes after `readyok` is an answer to it.
            "isready" if self.events.is_counting() && !self.events.has_backlog() => {
                self.script_ends_by = self.script_ends_by.min(Instant::now());
            }
            _ => {}
        }
    }

    /// Whether the last line was sent along with the last `go`.
    pub(super) fn is_in_script(&self) -> bool {
        self.events.last_line_came_at() <= self.script_ends_by
    }
}
