//! One game's turn in the queue: some training, and then a match against the network that is built in.

use super::standing::{Standing, Verdict};
use super::{Event, Queue, QueueError};
use crate::train::{
    Challenger, Contender, Control, Learner, Match, MatchResult, News, Parent, Settings, TrainError, Wishes, built_in,
};
use hensoku_core::game::Game;
use hensoku_engine::net::Weights;
use hensoku_play::files::{FileError, read_weights, write_weights};
use std::sync::Mutex;
use std::time::Duration;

/// How sure a slice has to make it that the game is still gaining.
const CONFIDENCE_IN_GAIN: f64 = 0.75;
/// A game starts anew from its parent once that has learnt from so many times the positions that it has itself.
const PARENT_LEAD: u64 = 3;

/// Short searches flatter a network, so the match against the built-in one has so many times the nodes of self-play.
const VERDICT_NODES: u64 = 5;
/// That match ends after so many rounds, or this share of a slice.
const VERDICT_ROUNDS: usize = 500;
const VERDICT_TIME: f64 = 0.08;
/// One that is still too short to show a gain goes on for up to so many times as long again.
const VERDICT_OVERTIME: f64 = 5.0;
/// A network is ready to be built in if it wins so surely, by so much, and over so many rounds.
const CONFIDENCE_TO_SHIP: f64 = 0.975;
const ELO_TO_SHIP: f64 = 20.0;
const ROUNDS_TO_SHIP: usize = 40;

/// The standing on disk is never older than this, in processor time, so a kill loses little of the count.
const SAVE_INTERVAL: f64 = 20.0;

impl Verdict {
    pub fn is_clear_gain(&self) -> bool {
        self.result.rounds() >= ROUNDS_TO_SHIP
            && self.result.is_won(CONFIDENCE_TO_SHIP)
            && self.result.elo() >= ELO_TO_SHIP
    }
}

impl Queue<'_> {
    /// Trains a game for so much time on the queue's clock, in which each thread is taken to have a core.
    pub(super) fn run_slice(&self, game: &str, time: Duration) -> Result<(), QueueError> {
        let start = Game::new(self.catalogue.load(game, false)?);
        let path = self.standing_path(game);
        let mut standing = Standing::read(&path)?;
        let settings = self.settings(game, &start, &standing)?;
        let parent_positions = settings.parent.as_ref().map_or(0, Parent::positions);
        write_weights(&settings.first, &self.files(game).weights)?;
        standing.built_in = Some(built_in(&start.variant).checksum());
        standing.write(&path)?;

        let threads = rayon::current_num_threads() as f64;
        let origin = self.control.now().as_secs_f64() * threads - standing.seconds;
        let seconds = || self.control.now().as_secs_f64() * threads - origin;
        let shared = Mutex::new(standing);
        let tell = |news: News| {
            let mut standing = shared.lock().expect("saving does not panic");
            match &news {
                News::Trained(training) => standing.positions = training.positions,
                News::Gated { challenger: Challenger::Parent(_), .. } => standing.parent_positions = parent_positions,
                _ => {}
            }
            if !matches!(news, News::Game) || seconds() >= standing.seconds + SAVE_INTERVAL {
                standing.seconds = seconds();
                // A disk that fails is reported by the next write of games.
                let _ = standing.write(&path);
            }
            (self.report)(Event::News { game, news });
        };

        let mut learner = Learner::open(&start, self.files(game), settings, Control { tell: &tell, ..self.control })?;
        let gain = learner.run(time.mul_f64(1.0 - VERDICT_TIME))?;
        let mut standing = shared.lock().expect("saving does not panic").clone();
        if !self.control.is_interrupted() {
            let has_gained = gain.is_some_and(|result| result.is_won(CONFIDENCE_IN_GAIN));
            standing.stalls = if has_gained { 0 } else { standing.stalls.saturating_add(1) };
            self.judge(game, learner.best(), learner.nodes(), time.mul_f64(VERDICT_TIME), &mut standing)?;
        }
        standing.seconds = seconds();
        standing.positions = learner.data().positions;
        Ok(standing.write(&path)?)
    }

    fn settings(&self, game: &str, start: &Game, standing: &Standing) -> Result<Settings, QueueError> {
        let options = self.plan.options(game);
        let best = self.best_weights(game)?;
        let wishes = Wishes { form: options.form, width: options.width };
        let mut parent = None;
        if let Some(name) = &options.from {
            let candidate = Parent { weights: self.best_weights(name)?, is_guess: false };
            let own = best.header.provenance.positions.max(standing.positions);
            let known = own.max(best.header.provenance.parent_positions).max(standing.parent_positions);
            if candidate.weights.has_network() && candidate.positions() > PARENT_LEAD.saturating_mul(known) {
                parent = Some(candidate);
            }
        } else {
            parent = Parent::guess(&start.variant, &best, wishes);
        }
        Ok(Settings {
            first: best,
            parent,
            wishes,
            shards: self.shards(game)?,
            nodes: options.nodes,
            seed: rand::random(),
        })
    }

    /// The queue's own network, unless the program has since been built with one that has learnt from more.
    fn best_weights(&self, game: &str) -> Result<Weights, QueueError> {
        let variant = self.catalogue.load(game, false)?;
        let built_in = built_in(&variant);
        let path = self.files(game).weights;
        if !path.exists() {
            return Ok(built_in);
        }
        let unusable = |cause| TrainError::Weights { path: path.clone(), cause };
        let mut own = read_weights(&path).map_err(unusable)?;
        own.header.game.admit(&variant).map_err(|cause| unusable(cause.into()))?;
        if own.header.search.is_empty() {
            own.header.search.clone_from(&built_in.header.search);
        }
        let is_new =
            Standing::read(&self.standing_path(game))?.built_in.is_some_and(|seen| seen != built_in.checksum());
        let knows_more = built_in.header.provenance.positions > own.header.provenance.positions;
        Ok(if is_new && knows_more { built_in } else { own })
    }

    /// Plays the best network against the built-in one, and puts it among the ready ones if it is clearly stronger.
    fn judge(
        &self,
        name: &str,
        best: &Contender,
        nodes: u64,
        time: Duration,
        standing: &mut Standing,
    ) -> Result<(), QueueError> {
        let holder = Contender::new(&best.game, built_in(&best.game.variant)).expect("a test loads every network");
        let networks = [best.weights.checksum(), holder.weights.checksum()];
        let is_known = standing.verdict.as_ref().is_some_and(|verdict| verdict.networks == networks);
        if is_known {
            return Ok(());
        }
        if networks[0] == networks[1] {
            return Ok(self.withdraw(name)?);
        }
        let deadline = self.control.now() + time;
        let last_deadline = deadline + time.mul_f64(VERDICT_OVERTIME);
        let is_enough = |result: &MatchResult| {
            let rounds = if self.control.is_past(deadline) { ROUNDS_TO_SHIP } else { VERDICT_ROUNDS };
            result.rounds() >= rounds
        };
        let nodes = nodes.saturating_mul(VERDICT_NODES);
        let result = Match { challenger: best, holder: &holder, nodes, seed: rand::random() }.play(
            &|| self.control.is_past(last_deadline),
            is_enough,
            |_| Ok(()),
        )?;
        if result.rounds() == 0 {
            return Ok(());
        }
        let verdict = Verdict { networks, result };
        if verdict.is_clear_gain() {
            let folder = self.ready_folder();
            std::fs::create_dir_all(&folder).map_err(FileError::to("write", &folder))?;
            write_weights(&best.weights, &self.ready_path(name))?;
        } else {
            self.withdraw(name)?;
        }
        (self.report)(Event::Judged { game: name, verdict: &verdict });
        standing.verdict = Some(verdict);
        Ok(())
    }

    /// A network that was ready once may be no gain on the one that is built in now.
    fn withdraw(&self, game: &str) -> Result<(), FileError> {
        let path = self.ready_path(game);
        if path.exists() { std::fs::remove_file(&path).map_err(FileError::to("remove", &path)) } else { Ok(()) }
    }
}
