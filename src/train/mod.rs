//! Learning a game: fit a network to the games so far, and play it against the best one, over and over.
//!
//! The match that decides between the two is also the self-play, so no time goes into testing alone.

mod archive;
mod fit;
mod lessons;
mod model;
mod outcome;
mod self_play;
#[cfg(test)]
mod tests;

use crate::files::FileError;
use crate::net::{Inputs, Weights};
use crate::record::Record;
use crate::search::Random;
use archive::Archive;
use fit::Fitter;
pub use fit::Reach;
use lessons::{Lessons, samples_of};
pub use outcome::Outcome;
use rand::RngExt;
use rayon::prelude::*;
use self_play::Pairing;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How sure a match has to make it that a network is stronger than the one that the run began with.
const CONFIDENCE: f64 = 0.95;
/// Less will do against one from the same run, since the challenger has learnt from all its games and more.
const CONFIDENCE_IN_HEIR: f64 = 0.75;
/// The parts of the whole time that the first match and the last one take.
const FIRST_MATCH: f64 = 0.1;
const LAST_MATCH: f64 = 0.1;
/// Later matches last this part of the time so far, since small gains take more games to make and to see.
const GROWTH: f64 = 0.35;
const LONGEST_MATCH: Duration = Duration::from_secs(600);
/// Fitting may take this part of a match's time.
const FITTING: f64 = 0.25;

pub enum News {
    /// A game has been played and saved.
    Game,
    /// A network has met the best one: one that was fitted to so many games, or else the relative's.
    Challenge { games: Option<usize>, outcome: Outcome, is_kept: bool },
}

/// What fitting may begin with: another game's network, unless that plays clearly worse than the game's own.
pub struct Seeds {
    pub own: Weights,
    pub relative: Option<Weights>,
    pub reach: Reach,
}

pub struct Trainer<'a> {
    /// The start of the game, with the best evaluation.
    best: Record,
    inputs: Inputs,
    turn_time: Duration,
    archive: Archive,
    lessons: Lessons,
    random: Random,
    is_interrupted: &'a AtomicBool,
    tell: &'a (dyn Fn(News) + Sync),
}

/// Where the games that trained a network are kept.
pub fn archive_of(weights: &Path) -> PathBuf {
    weights.with_added_extension("games")
}

impl<'a> Trainer<'a> {
    /// Takes up the games of the archive, if it exists. Everything runs on the current rayon pool.
    pub fn new(
        start: Record,
        archive: &Path,
        (turn_time, random): (Duration, Random),
        is_interrupted: &'a AtomicBool,
        tell: &'a (dyn Fn(News) + Sync),
    ) -> Result<Self, Box<dyn Error>> {
        let (inputs, mut lessons) = (start.inputs(), Lessons::default());
        let archive = Archive::open(archive, &start.variant, |game| {
            samples_of(&game, &start, &inputs).map(|samples| lessons.add(samples))
        })?;
        Ok(Self { best: start, inputs, turn_time, archive, lessons, random, is_interrupted, tell })
    }

    /// Also learns from the games of another archive.
    pub fn borrow_games(&mut self, path: &Path) -> Result<(), String> {
        Archive::read(path, &self.best.variant, |game| {
            samples_of(&game, &self.best, &self.inputs).map(|samples| self.lessons.add(samples))
        })
    }

    pub fn games(&self) -> usize {
        self.lessons.games()
    }

    /// Adds games of the best evaluation against itself to the archive.
    pub fn play(&mut self, time: Duration) -> Result<(), String> {
        self.play_match([&self.best.clone(), &self.best.clone()], Instant::now() + time).map(drop)
    }

    /// Saves each network that beats the best. If any did, returns how the last fares against the first evaluation.
    pub fn train(&mut self, seeds: Seeds, out: &Path, time: Duration) -> Result<Option<Outcome>, String> {
        let (began, first, mut seedling) = (Instant::now(), self.best.clone(), seeds.own);
        let (end, mut has_gained) = (began + time, false);
        let next_span = || time.mul_f64(FIRST_MATCH).max(began.elapsed().mul_f64(GROWTH)).min(LONGEST_MATCH);
        if let Some(relative) = seeds.relative {
            let (outcome, is_kept) = self.challenge(&relative, CONFIDENCE, out, began + next_span())?;
            (self.tell)(News::Challenge { games: None, outcome, is_kept });
            has_gained = is_kept;
            if outcome.superiority() > 1.0 - CONFIDENCE {
                seedling = relative;
            }
        }
        let mut generation = seedling.header.provenance.generation;
        let mut fitter = Fitter::new(&self.inputs, first.variant.spec(), seedling, seeds.reach, &mut self.random);
        loop {
            let last_match = time.mul_f64(if has_gained { LAST_MATCH } else { 0.0 });
            let left = (end - last_match).saturating_duration_since(Instant::now());
            if left.is_zero() || self.is_interrupted.load(Relaxed) {
                return has_gained.then(|| self.play_match([&self.best.clone(), &first], end)).transpose();
            }
            let span = Some(next_span()).filter(|span| span.mul_f64(1.6) <= left).unwrap_or(left);
            let (fitting, games, samples) = (Instant::now(), self.games(), self.lessons.samples());
            if samples.is_empty() {
                self.play(span)?;
                continue;
            }
            let time_used = || match self.is_interrupted.load(Relaxed) {
                true => 1.0,
                false => fitting.elapsed().div_duration_f32(span.mul_f64(FITTING)),
            };
            let mut weights = fitter.fit(&samples, &mut self.random, time_used);
            let made = &mut weights.header.provenance;
            (made.generation, made.games, made.positions) = (generation + 1, games as u64, samples.len() as u64);
            let confidence = if has_gained { CONFIDENCE_IN_HEIR } else { CONFIDENCE };
            let (outcome, is_kept) = self.challenge(&weights, confidence, out, fitting + span)?;
            (self.tell)(News::Challenge { games: Some(games), outcome, is_kept });
            (has_gained, generation) = (has_gained || is_kept, generation + u32::from(is_kept));
        }
    }

    /// Plays a network against the best one, whose place it takes if it is surely the stronger.
    fn challenge(
        &mut self,
        weights: &Weights,
        confidence: f64,
        out: &Path,
        deadline: Instant,
    ) -> Result<(Outcome, bool), String> {
        let mut challenger = self.best.clone();
        challenger.use_weights(Some(weights))?;
        let outcome = self.play_match([&challenger, &self.best.clone()], deadline)?;
        let is_kept = outcome.superiority() >= confidence;
        if is_kept {
            weights.write(out).map_err(|cause| FileError::to("write", out)(cause).to_string())?;
            self.best = challenger;
        }
        Ok((outcome, is_kept))
    }

    fn play_match(&mut self, players: [&Record; 2], deadline: Instant) -> Result<Outcome, String> {
        let is_over = || Instant::now() >= deadline || self.is_interrupted.load(Relaxed);
        let (pairing, seed) =
            (Pairing { players, turn_time: self.turn_time, is_over: &is_over }, self.random.random::<u64>());
        let (sides, rounds) = (usize::from(players[0].variant.spec().sides()), Mutex::new(Vec::new()));
        let keeping = Mutex::new((&mut self.archive, &mut self.lessons));
        (0_u64..).take_while(|_| !is_over()).par_bridge().try_for_each(|round| {
            let games = pairing.play_round(seed.wrapping_add(round)).map_err(|error| error.to_string())?;
            for game in &games {
                let samples = samples_of(game, players[0], &self.inputs)?;
                let (archive, lessons) = &mut *keeping.lock().expect("saving does not panic");
                archive.add(game).map_err(|error| error.to_string())?;
                lessons.add(samples);
                (self.tell)(News::Game);
            }
            let points: f32 = games.iter().enumerate().map(|(side, game)| game.shares[side]).sum();
            rounds
                .lock()
                .expect("adding does not panic")
                .extend((games.len() == sides).then_some((points.into(), sides as f64)));
            Ok::<(), String>(())
        })?;
        Ok(Outcome::of(&rounds.into_inner().expect("adding does not panic"), sides))
    }
}
