//! One generation's training, within its time. Now and then, rivals of other architectures are trained beside it.

use super::TrainError;
use super::checkpoint::Lineage;
use super::control::{Challenger, Control, News, Training};
use super::data::DataSet;
use super::gate::{Contender, Match, node_cost};
use super::optimiser::Optimiser;
use super::samples::sampler;
use super::shrinkage::shrink;
use super::student::{Student, Wishes, save};
use super::trainer::{Schedule, Trainer, loss, positions_to_train};
use hensoku_core::Random;
use hensoku_engine::net::Form;
use rand::RngExt;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);
/// A training is given this much more than the time that it is expected to take.
const TIME_MARGIN: f64 = 1.2;

/// Rivals are first tried at so many positions, and then each time that those have grown by this factor.
const FIRST_TRIAL: u64 = 1_000_000;
const GROWTH_FOR_TRIAL: u64 = 3;
/// With fewer positions at hand, a standalone network has no chance.
const MIN_FOR_STANDALONE: u64 = 8_000_000;

// What each part of a trial takes, where the student's own training takes 1.
const WIDER_TIME: f64 = 1.2;
const STANDALONE_TIME: f64 = 1.2;
const FORM_MATCH_TIME: f64 = 0.8;

/// A wider network is kept if each percent that it adds to the time of a node takes so many percent off the loss.
/// In chess this takes width 128 over 64, and leaves 256, as timed matches do.
const LOSS_FOR_TIME: f64 = 0.1;
/// Losses say little across forms, so those play a match. Threat features count for less in a deeper search, so it has
/// so many times the nodes of self-play.
const FORM_MATCH_NODES: u64 = 5;
const FORM_MATCH_ROUNDS: usize = 1000;
const CONFIDENCE_IN_FORM: f64 = 0.75;

/// The rivals that a generation trains.
#[derive(Clone, Copy, Default)]
struct Trial {
    wider: bool,
    standalone: bool,
}

impl Trial {
    fn time(self) -> f64 {
        let wider = if self.wider { WIDER_TIME } else { 0.0 };
        let standalone = if self.standalone { STANDALONE_TIME + FORM_MATCH_TIME } else { 0.0 };
        wider + standalone
    }
}

impl Lineage {
    fn trial(&self, positions: u64, wishes: Wishes) -> Trial {
        let form = self.header.architecture.form;
        let due = self.last_trial.saturating_mul(GROWTH_FOR_TRIAL).max(FIRST_TRIAL);
        if self.inherited.positions.saturating_add(positions) < due || form == Form::Terms || wishes.width.is_some() {
            return Trial::default();
        }
        let is_form_open = form == Form::Correction && wishes.form.is_none();
        Trial { wider: true, standalone: is_form_open && positions >= MIN_FOR_STANDALONE }
    }

    /// What a generation's training is expected to take.
    pub fn training_time(&self, positions: u64, wishes: Wishes) -> Duration {
        let own =
            positions_to_train(positions) as f64 * self.seconds_per_position / rayon::current_num_threads() as f64;
        let seconds = own * (1.0 + self.trial(positions, wishes).time()) * TIME_MARGIN;
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }

    /// Without them it would forget what they taught it, so a new one has to begin from the best network.
    pub fn has_its_games(&self, data: &DataSet) -> bool {
        self.trained_on <= data.amount().positions && self.schedule.as_ref().is_none_or(|schedule| schedule.fits(data))
    }
}

pub struct Lesson<'a> {
    pub data: &'a DataSet,
    pub best: &'a Contender,
    pub control: Control<'a>,
    pub checkpoint: &'a Path,
    pub wishes: Wishes,
    /// Of self-play.
    pub nodes: u64,
    pub deadline: Duration,
}

/// A training that came to its end.
struct Trained {
    loss: Option<f64>,
}

impl Lesson<'_> {
    /// Begins a schedule or goes on with one, and returns whether it came to the end of it.
    pub fn teach(&self, student: &mut Student, random: &mut Random) -> Result<bool, TrainError> {
        let variant = &self.best.game.variant;
        let mut trial = match &student.lineage.schedule {
            Some(schedule) if schedule.progress >= 1.0 => return Ok(true),
            Some(_) => Trial::default(),
            None => self.begin_schedule(student, random),
        };
        let is_trial = trial.wider;
        let wider = if trial.wider { student.widened(variant, random) } else { None };
        let standalone = trial.standalone.then(|| student.standalone_rival(variant, random));

        let Some(own) = self.train(student, 1.0 / (1.0 + trial.time()), Some(self.checkpoint))? else {
            return Ok(false);
        };
        if let Some(mut wider) = wider
            && let Some(rival) = self.train(&mut wider, WIDER_TIME / trial.time(), None)?
            && let (Some(own_loss), Some(rival_loss)) = (own.loss, rival.loss)
        {
            let added_time = node_cost(wider.architecture()) / node_cost(student.architecture()) - 1.0;
            if rival_loss < own_loss * (1.0 - LOSS_FOR_TIME * added_time) {
                *student = wider;
            }
        }
        trial.wider = false;
        if let Some(mut standalone) = standalone
            && self.train(&mut standalone, STANDALONE_TIME / trial.time(), None)?.is_some()
            && self.wins_form_match(&standalone, student, random)?
        {
            *student = standalone;
        }
        // A trial that is cut short stays due, so the next generation makes it.
        if is_trial && !self.control.is_interrupted() {
            let lineage = &mut student.lineage;
            lineage.last_trial = lineage.inherited.positions.saturating_add(lineage.trained_on);
        }
        Ok(true)
    }

    fn begin_schedule(&self, student: &mut Student, random: &mut Random) -> Trial {
        let positions = self.data.amount().positions;
        let lineage = &mut student.lineage;
        let trial = lineage.trial(positions, self.wishes);
        lineage.schedule = Some(Schedule::new(self.data, random.random()));
        lineage.trained_on = positions;
        student.loosen(&self.best.game.variant);
        student.optimiser.clear_moments();
        trial
    }

    fn wins_form_match(
        &self,
        standalone: &Student,
        correction: &Student,
        random: &mut Random,
    ) -> Result<bool, TrainError> {
        let challenger = standalone.contender(self.best, self.data.amount());
        let holder = correction.contender(self.best, self.data.amount());
        let nodes = self.nodes.saturating_mul(FORM_MATCH_NODES);
        let result = Match { challenger: &challenger, holder: &holder, nodes, seed: random.random() }.play(
            &|| self.control.is_past(self.deadline),
            |result| result.rounds() >= FORM_MATCH_ROUNDS || result.is_clear(),
            |_| Ok(()),
        )?;
        let is_kept = result.is_won(CONFIDENCE_IN_FORM);
        (self.control.tell)(News::Gated { challenger: Challenger::Standalone, result, is_kept });
        Ok(is_kept)
    }

    /// The learning rate falls faster if it has to, to reach 0 within a share of the time that is left.
    ///
    /// Returns `None` if it is interrupted.
    fn train(
        &self,
        student: &mut Student,
        share_of_time: f64,
        checkpoint: Option<&Path>,
    ) -> Result<Option<Trained>, TrainError> {
        let sampler = sampler(&self.best.game.variant, student.architecture(), student.lineage.trained_on);
        let trainer = Trainer { data: self.data, sampler: &*sampler };
        let held_out = trainer.held_out()?;
        let Student { lineage, optimiser } = student;
        let loss_before = loss(optimiser, &held_out);
        let mut schedule = lineage.schedule.clone().expect("a schedule has begun");
        let resumed = schedule.clone();
        let began = self.control.now();
        let allowed = self.deadline.saturating_sub(began).mul_f64(share_of_time);
        let mut saved_at = began;

        let watch = |optimiser: &Optimiser, schedule: &Schedule| {
            let now = self.control.now();
            let is_interrupted = self.control.is_interrupted();
            if let Some(path) = checkpoint
                && (is_interrupted || now >= saved_at + CHECKPOINT_INTERVAL)
            {
                lineage.schedule = Some(schedule.clone());
                save(lineage, optimiser, path)?;
                saved_at = now;
            }
            if is_interrupted {
                return Ok(ControlFlow::Break(()));
            }
            let time_used = if allowed.is_zero() { 1.0 } else { (now - began).div_duration_f32(allowed) };
            Ok(ControlFlow::Continue(resumed.progress + (1.0 - resumed.progress) * time_used))
        };
        if !trainer.train(optimiser, &mut schedule, watch)? {
            return Ok(None);
        }

        let seconds = (self.control.now() - began).as_secs_f64();
        let positions = schedule.positions - resumed.positions;
        if positions > 0 {
            lineage.seconds_per_position = seconds * rayon::current_num_threads() as f64 / positions as f64;
        }
        let loss = shrink(optimiser, &held_out);
        (self.control.tell)(News::Trained(Training {
            architecture: lineage.header.architecture,
            positions: lineage.trained_on,
            samples_per_second: (schedule.samples - resumed.samples) as f64 / seconds.max(f64::EPSILON),
            losses: loss_before.zip(loss).map(Into::into),
        }));
        lineage.schedule = Some(schedule);
        Ok(Some(Trained { loss }))
    }
}
