//! `hensoku balance` for the game editor.

use super::{Progress, Reply, Service, ServiceError, lock};
use crate::review::{BalanceReport, PageBalance};
use hensoku_core::variant::OwnFile;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::thread_pool;
use hensoku_lab::balance::{Findings, GameRecord, Study};
use hensoku_play::browser::{start_of, with_files};
use serde::{Deserialize, Serialize};
use std::sync::Mutex;

const MAX_GAMES: usize = 10_000;
/// A stop waits for the turns that are being searched.
const MAX_NODES: u64 = 1_000_000;

// As the command's defaults, so that it gives the same findings.
const MAX_MOVES: u16 = 300;
const SEED: u64 = 1;

/// The games are summed up again when they have grown by one part in so many, since a sum takes time too.
const GROWTH_DIVISOR: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BalanceOrder {
    game: String,
    #[serde(default)]
    files: Vec<OwnFile>,
    games: usize,
    nodes: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("a study has 1 to {MAX_GAMES} games, at 1 to {MAX_NODES} nodes a turn")]
struct OutOfRange;

/// A page that stops the job hears no more, so the findings come along the way.
#[derive(Serialize)]
struct BalanceLine {
    played: usize,
    findings: Option<PageBalance>,
}

#[derive(Default)]
struct EndedGames {
    records: Vec<GameRecord>,
    /// How many there were at the last sum.
    summed: usize,
}

impl Service {
    pub(super) fn balance(&self, order: &BalanceOrder, progress: &Progress) -> Reply<()> {
        if !(1..=MAX_GAMES).contains(&order.games) || !(1..=MAX_NODES).contains(&order.nodes) {
            return Err(ServiceError::refused(OutOfRange));
        }
        let catalogue = with_files(&self.catalogue(), &order.files)?;
        let start = start_of(&catalogue, &order.game)?;
        let study = Study {
            evaluator: AnyEvaluator::built_in(&start.variant),
            start,
            is_start_given: false,
            games: order.games,
            nodes: order.nodes,
            max_moves: MAX_MOVES,
            seed: SEED,
        };

        let ended = Mutex::new(EndedGames::default());
        let on_game = |record: &GameRecord| {
            // The lock is held while the line is sent, so that the counts come in order.
            let mut ended = lock(&ended);
            progress.send(&ended.add(&study, record));
        };
        let play = || study.run_watched(&|| progress.is_stopped(), &on_game);
        let findings = match thread_pool(0) {
            Ok(threads) => threads.install(play),
            // WebAssembly has no threads.
            Err(_) => play(),
        };

        let findings = findings.map_err(ServiceError::refused)?;
        progress.send(&BalanceLine { played: findings.games, findings: Some(for_page(&study, &findings)) });
        Ok(())
    }
}

impl EndedGames {
    fn add(&mut self, study: &Study, record: &GameRecord) -> BalanceLine {
        self.records.push(record.clone());
        let played = self.records.len();
        if played <= self.summed + self.summed / GROWTH_DIVISOR {
            return BalanceLine { played, findings: None };
        }
        self.summed = played;
        BalanceLine { played, findings: Some(for_page(study, &Findings::new(study, &self.records))) }
    }
}

fn for_page(study: &Study, findings: &Findings) -> PageBalance {
    BalanceReport { title: &study.start.variant.title(), findings }.for_page()
}
