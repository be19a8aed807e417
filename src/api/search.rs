//! The engine's opinion of a game. Each search starts afresh, so on one thread the same nodes give the same answer.

use super::chance::Purpose;
use super::threads::{Stop, on_deep_stack};
use super::{Analysis, Error, Game, within};
use hensoku_engine::search::{DEFAULT_HASH, Engine, FULL_SKILL, Limits, MAX_HASH, MAX_LINES, MAX_THREADS, Report};
use std::time::Duration;

/// For a search that is given no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Stands for any longer time, so that the time manager's sums cannot overflow.
const MAX_TIME: Duration = Duration::from_secs(u32::MAX as u64);

/// How to search. It ends at the first limit that it meets, or after a second if it has none.
///
/// ```
/// # use hensoku::*;
/// let search = Search { depth: Some(6), lines: 3, ..Search::default() };
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    /// About how many positions to look at.
    pub nodes: Option<u64>,
    /// How long to think. With `Duration::MAX` it goes on until it is stopped.
    pub time: Option<Duration>,
    /// How many whole turns to look ahead.
    pub depth: Option<u32>,
    /// How many of the best turns get a line (MultiPV). The default is 1.
    pub lines: usize,
    /// From 0 to the default of 20, which is full strength.
    pub skill: u32,
    /// The default is 1.
    pub threads: usize,
    /// The transposition table's size in megabytes. The default is 16.
    pub hash: usize,
    /// Ends the search early.
    pub stop: Stop,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            nodes: None,
            time: None,
            depth: None,
            lines: 1,
            skill: FULL_SKILL,
            threads: 1,
            hash: DEFAULT_HASH,
            stop: Stop::default(),
        }
    }
}

impl Search {
    fn check(&self) -> Result<(), Error> {
        for (name, limit) in [("nodes", self.nodes), ("depth", self.depth.map(u64::from))] {
            if limit == Some(0) {
                return Err(Error(format!("{name} must be at least 1")));
            }
        }
        within("lines", self.lines, 1..=MAX_LINES)?;
        within("skill", self.skill, 0..=FULL_SKILL)?;
        within("threads", self.threads, 1..=MAX_THREADS)?;
        within("hash", self.hash, 1..=MAX_HASH)?;
        Ok(())
    }

    fn limits(&self) -> Limits {
        let time = self.time.map(|time| time.min(MAX_TIME));
        let limits = Limits { nodes: self.nodes, time, depth: self.depth, ..Limits::default() };
        if limits.is_bounded() { limits } else { Limits { time: Some(DEFAULT_TIME), ..limits } }
    }
}

impl Game {
    /// The best turn that a search of about so many nodes finds, or `None` if the game is over or a roll is due.
    /// It runs on the calling thread. [`choose_turn`](Self::choose_turn) has more settings, and rolls.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.set_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// assert_eq!(game.best_turn(1000)?.as_deref(), Some("a1a8"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_turn(&self, nodes: u64) -> Result<Option<String>, Error> {
        if self.game.turn().actor.is_none() {
            return Ok(None);
        }
        let report = self.think(&Search { nodes: Some(nodes), ..Search::default() }, &mut |_| {})?;
        Ok(self.game.turn_texts(&report.lines[0].steps).into_iter().next())
    }

    /// What the engine would play, or `None` if the game is over. If a roll is due, the turn begins with one.
    ///
    /// The search uses only what the seat knows. Under an umpire it tries steps until one is legal, and in a
    /// [view](Self::view) it gives the next try.
    ///
    /// ```
    /// use hensoku::{Game, Search};
    ///
    /// let mut game = Game::new("dice")?;
    /// while let Some(turn) = game.choose_turn(&Search { nodes: Some(200), hash: 1, ..Search::default() })? {
    ///     game.play(&turn)?;
    /// }
    /// println!("{}", game.pgn()?);
    /// # Ok::<(), hensoku::Error>(())
    /// ```
    pub fn choose_turn(&self, search: &Search) -> Result<Option<String>, Error> {
        if !self.is_roll_due() {
            return Ok(self.analyse(search)?.turn);
        }

        search.check()?;
        let mut rolled = self.clone();
        let roll = rolled.roll()?;
        if rolled.game.begins_turn(rolled.game.played()) {
            return Ok(Some(roll));
        }
        match rolled.choose_turn(search)? {
            Some(moves) => Ok(Some(format!("{roll},{moves}"))),
            None => Ok(Some(roll)),
        }
    }

    /// The score and the best lines.
    ///
    /// ```
    /// # use hensoku::*;
    /// let game = Game::new("chess")?;
    /// let analysis = game.analyse(&Search { depth: Some(4), lines: 3, ..Search::default() })?;
    /// for line in &analysis.lines {
    ///     println!("{} {}", line.score.centipawns, line.san.join(" "));
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn analyse(&self, search: &Search) -> Result<Analysis, Error> {
        self.run_search(search, &mut |_| {})
    }

    /// The same, and `progress` is called after each depth, on the search's thread.
    pub fn analyse_with_progress(
        &self,
        search: &Search,
        mut progress: impl FnMut(Analysis) + Send,
    ) -> Result<Analysis, Error> {
        self.run_search(search, &mut |report| progress(self.analysis_of(report)))
    }

    fn run_search(&self, search: &Search, on_iteration: &mut (dyn FnMut(&Report) + Send)) -> Result<Analysis, Error> {
        search.check()?;
        if let Some(outcome) = self.ending() {
            return Ok(Analysis::of_result(outcome.share(self.game.seat_to_act())));
        }
        let report = on_deep_stack(|| self.think(search, on_iteration))??;
        Ok(self.analysis_of(&report))
    }

    fn think(&self, search: &Search, on_iteration: &mut dyn FnMut(&Report)) -> Result<Report, Error> {
        if self.knowledge.as_ref().is_some_and(|knowledge| knowledge.seat() != self.game.seat_to_act()) {
            return Err(Error(format!("{} is to act, and this is another seat's view", self.turn())));
        }

        let mut engine = Engine::new(self.variant.evaluator().clone(), search.hash).map_err(Error::new)?;
        engine.lines = search.lines;
        engine.skill = search.skill;
        engine.threads = search.threads;
        engine.random = self.random(Purpose::Search);
        Ok(engine.think(&self.game, &search.limits(), search.stop.signals(), on_iteration))
    }
}
