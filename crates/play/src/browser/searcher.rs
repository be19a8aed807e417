//! What a room keeps for the engines that it borrows, which remember nothing of it.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, Report, Signals};
use rand::SeedableRng;
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A room runs at most one search for a turn, and one analysis.
pub struct Searcher {
    evaluator: AnyEvaluator,
    /// For the dice too.
    pub(super) random: Random,
    /// For each seat, what the engine has worked out about the hidden men.
    blind_players: [Option<Box<dyn Any + Send>>; 2],
    turn_signals: Arc<Signals>,
    analysis_signals: Arc<Signals>,
}

/// What an engine has to search for its turn. It is a copy, so the room need not be locked meanwhile.
pub struct TurnSearch {
    pub game: Game,
    pub limits: Limits,
}

impl Searcher {
    pub(super) fn new(game: &Game, random: Random) -> Self {
        Self {
            evaluator: AnyEvaluator::built_in(&game.variant),
            random,
            blind_players: Default::default(),
            turn_signals: Arc::default(),
            analysis_signals: Arc::default(),
        }
    }

    pub fn evaluator(&self) -> &AnyEvaluator {
        &self.evaluator
    }

    /// Stops the search for a turn, and returns the signals for the one that takes its place.
    pub fn replace_turn_search(&mut self) -> Arc<Signals> {
        renew(&mut self.turn_signals)
    }

    /// Stops the analysis, and returns the signals for the one that takes its place.
    pub fn replace_analysis(&mut self) -> Arc<Signals> {
        renew(&mut self.analysis_signals)
    }

    pub fn stop_all(&self) {
        self.turn_signals.stop.store(true, Relaxed);
        self.analysis_signals.stop.store(true, Relaxed);
    }

    /// Makes an engine this room's for one turn.
    pub(super) fn brief(&mut self, engine: &mut Engine, skill: u32) {
        engine.lines = 1;
        engine.skill = skill;
        engine.random = Random::from_rng(&mut self.random);
        engine.blind_players = std::mem::take(&mut self.blind_players);
    }

    /// Keeps what the engine has learnt in that turn.
    pub fn debrief(&mut self, engine: &mut Engine) {
        self.blind_players = std::mem::take(&mut engine.blind_players);
    }

    /// Takes over what was learnt in an earlier copy of the room. A player that does not fit the game starts afresh.
    pub fn inherit(&mut self, earlier: &mut Self) {
        self.blind_players = std::mem::take(&mut earlier.blind_players);
    }

    /// After a take-back, what was worked out may no longer hold.
    pub(super) fn forget(&mut self) {
        self.blind_players = Default::default();
    }

    /// Finds a secret array. That needs no transposition table, and so no borrowed engine.
    pub(super) fn find_array(&mut self, game: &Game) -> Report {
        let mut engine = Engine::new(self.evaluator.clone(), 0).expect("an empty transposition table fits");
        std::mem::swap(&mut engine.random, &mut self.random);
        let report = engine.think(game, &Limits::default(), &Signals::default(), &mut |_| {});
        self.random = engine.random;
        report
    }
}

fn renew(signals: &mut Arc<Signals>) -> Arc<Signals> {
    signals.stop.store(true, Relaxed);
    *signals = Arc::default();
    signals.clone()
}
