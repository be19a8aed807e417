//! A run of generations. Each plays games with the best network, trains the next on the games so far, and gates it.

use super::checkpoint::Checkpoint;
use super::control::{Challenger, Control, News};
use super::data::{Amount, DataSet, GameWriter};
use super::gate::{Contender, Match, MatchResult};
use super::generate::generate;
use super::lesson::Lesson;
use super::parent::Parent;
use super::self_play::{Finished, nodes_for};
use super::student::{Student, Wishes, save};
use super::{TrainError, random_for};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_engine::net::Weights;
use hensoku_engine::tables::Tablebase;
use hensoku_play::files::{read_weights, write_weights};
use rand::RngExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A generation adds this share to the data that there is, within these bounds.
const GROWTH: f64 = 0.4;
const MIN_NEW_POSITIONS: u64 = 30_000;
const MAX_NEW_POSITIONS: u64 = 20_000_000;

/// How sure a match has to make it that a network is stronger than one that it does not descend from.
const CONFIDENCE: f64 = 0.95;
/// Against its own forebear any lead will do, since it has learnt from the same games and more.
const CONFIDENCE_IN_HEIR: f64 = 0.5;
/// Unless it is clear sooner, a match has a round for so many games of data, within these bounds. Its games are data too.
const GAMES_PER_ROUND: u64 = 30;
const MATCH_ROUNDS: std::ops::RangeInclusive<u64> = 100..=2000;

// Shares of a run's time.
const LAST_GATE: f64 = 0.03;
const GATE_FOR_FIRST_WIN: f64 = 0.2;
const FINAL_MATCH: f64 = 0.03;
const PARENT_MATCH: f64 = 0.1;
const MAX_FOR_LAST_TRAINING: f64 = 0.5;

const LONGEST_GATE_FOR_FIRST_WIN: Duration = Duration::from_secs(60);
const LONGEST_FINAL_MATCH: Duration = Duration::from_secs(120);

/// The files of a run.
pub struct Files {
    pub weights: PathBuf,
    pub games: PathBuf,
    pub checkpoint: PathBuf,
}

impl Files {
    pub fn of(weights: &Path) -> Self {
        Self {
            weights: weights.into(),
            games: weights.with_added_extension("games"),
            checkpoint: weights.with_added_extension("checkpoint"),
        }
    }
}

pub struct Settings {
    /// What to beat first, unless the weights file exists.
    pub first: Weights,
    pub parent: Option<Parent>,
    pub wishes: Wishes,
    /// Other files of games to learn from.
    pub shards: Vec<PathBuf>,
    /// For each turn of self-play, if they are not to grow with the network.
    pub nodes: Option<u64>,
    pub seed: u64,
}

pub struct Learner<'a> {
    /// Self-play uses them. The matches between networks do not.
    pub tables: Option<Arc<Tablebase>>,
    files: Files,
    control: Control<'a>,
    wishes: Wishes,
    nodes: Option<u64>,
    seed: u64,
    random: Random,
    data: DataSet,
    best: Contender,
    student: Student,
    /// Until it has played the best network.
    parent: Option<Parent>,
}

impl<'a> Learner<'a> {
    /// Takes up whichever of the files exist. Everything runs on the current rayon pool.
    pub fn open(start: &Game, files: Files, settings: Settings, control: Control<'a>) -> Result<Self, TrainError> {
        let Settings { first, parent, wishes, shards, nodes, seed } = settings;
        let unusable = |cause| TrainError::Weights { path: files.weights.clone(), cause };
        let resumes = files.weights.exists();
        let weights = if resumes { read_weights(&files.weights).map_err(unusable)? } else { first };
        let best = Contender::new(start, weights).map_err(unusable)?;
        let mut parent = parent.map(|parent| parent.adopted_by(start)).transpose()?;
        let data = DataSet::open(GameWriter::open(&files.games, start)?, &shards, start)?;
        let checkpoint = Checkpoint::read(&files.checkpoint)?;
        if !resumes {
            write_weights(&best.weights, &files.weights)?;
        }

        let mut random = random_for(!seed, data.amount().games);
        let has_this_parent = |student: &Student| {
            parent
                .as_ref()
                .is_none_or(|parent| parent.is_guess || student.lineage.parent == Some(parent.weights.checksum()))
        };
        let resumed =
            checkpoint.and_then(|checkpoint| Student::resume(checkpoint, &start.variant, &best.weights, wishes));
        let student = match resumed.filter(|student| has_this_parent(student) && student.lineage.has_its_games(&data)) {
            Some(student) => {
                parent = None;
                student
            }
            None => Student::new(&start.variant, &best.weights, None, wishes, data.amount(), &mut random),
        };
        Ok(Self { tables: None, files, control, wishes, nodes, seed, random, data, best, student, parent })
    }

    pub fn best(&self) -> &Contender {
        &self.best
    }

    /// For each turn of self-play.
    pub fn nodes(&self) -> u64 {
        self.nodes.unwrap_or_else(|| nodes_for(&self.best.weights))
    }

    /// The best network, with the tables.
    fn self_player(&self) -> Contender {
        Contender { evaluator: self.best.evaluator.clone().with_tables(self.tables.clone()), ..self.best.clone() }
    }

    pub fn data(&self) -> Amount {
        self.data.amount()
    }

    /// Saves each network that beats the best. If any did, returns how the last fares against the run's first.
    pub fn run(&mut self, time: Duration) -> Result<Option<MatchResult>, TrainError> {
        let end = self.control.now() + time;
        let first = self.best.clone();
        if let Some(parent) = self.parent.take() {
            self.try_parent(parent, self.control.now() + time.mul_f64(PARENT_MATCH))?;
        }
        let last_gate_ends = end - time.mul_f64(FINAL_MATCH).min(LONGEST_FINAL_MATCH);
        while !self.control.is_past(last_gate_ends) {
            self.generation(time, last_gate_ends)?;
        }
        if self.best.weights == first.weights {
            return Ok(None);
        }
        let final_match =
            Match { challenger: &self.best, holder: &first, nodes: self.nodes(), seed: self.random.random() };
        final_match.play(&|| self.control.is_past(end), |_| false, |_| Ok(())).map(Some)
    }

    /// The last generation takes all the time that is left, so that its network has learnt from every game.
    fn generation(&mut self, whole_time: Duration, end: Duration) -> Result<(), TrainError> {
        let training_ends = end.saturating_sub(self.last_gate_time(whole_time));
        let is_last = self.student.lineage.schedule.is_none() && self.play(whole_time, training_ends)?;
        if self.control.is_interrupted() {
            return Ok(());
        }
        if self.data.blocks() == 0 {
            return generate(
                self.self_player().searcher(self.nodes()),
                self.seed,
                &mut self.data.own,
                self.control,
                end,
                |_| true,
            );
        }
        let lesson = Lesson {
            data: &self.data,
            best: &self.best,
            control: self.control,
            checkpoint: &self.files.checkpoint,
            wishes: self.wishes,
            nodes: self.nodes(),
            deadline: training_ends,
        };
        if lesson.teach(&mut self.student, &mut self.random)? {
            self.gate(is_last || self.control.is_past(training_ends), end)?;
        }
        Ok(())
    }

    /// A first win has to be a sure one, which takes more games than a short run would leave it.
    fn last_gate_time(&self, whole_time: Duration) -> Duration {
        let usual = whole_time.mul_f64(LAST_GATE);
        if self.student.lineage.has_won {
            return usual;
        }
        whole_time.mul_f64(GATE_FOR_FIRST_WIN).min(LONGEST_GATE_FOR_FIRST_WIN).max(usual)
    }

    /// Plays the games of a generation, and returns whether the time allows no other after it.
    fn play(&mut self, whole_time: Duration, training_ends: Duration) -> Result<bool, TrainError> {
        let lineage = &self.student.lineage;
        let known = lineage.inherited.positions.saturating_add(lineage.trained_on);
        let new_positions = ((known as f64 * GROWTH) as u64).clamp(MIN_NEW_POSITIONS, MAX_NEW_POSITIONS);
        let borrowed = self.data.amount().saturating_sub(self.data.own.amount()).positions;
        let wishes = self.wishes;
        let control = self.control;
        let training_time =
            |positions: u64| lineage.training_time(positions, wishes).min(whole_time.mul_f64(MAX_FOR_LAST_TRAINING));
        let time_left = || training_ends.saturating_sub(control.now());
        // Otherwise the next generation would add too few games to be worth its training.
        let has_room_for_another =
            |positions: u64| time_left() > 4 * training_time(positions) + whole_time.mul_f64(2.0 * LAST_GATE);
        let is_enough = |own: Amount| {
            let positions = borrowed + own.positions;
            let has_grown = positions >= lineage.trained_on + new_positions;
            (has_grown && has_room_for_another(positions)) || time_left() <= training_time(positions)
        };
        if !is_enough(self.data.own.amount()) {
            generate(
                self.self_player().searcher(self.nodes()),
                self.seed,
                &mut self.data.own,
                control,
                training_ends,
                is_enough,
            )?;
        }
        let positions = self.data.amount().positions;
        Ok(time_left() <= training_time(positions))
    }

    fn gate(&mut self, is_last: bool, end: Duration) -> Result<(), TrainError> {
        let challenger = self.student.contender(&self.best, self.data.amount());
        self.student.lineage.networks = [self.best.weights.checksum(), challenger.weights.checksum()];
        self.save()?;
        let result = self.play_best(&challenger, is_last, end)?;
        if self.control.is_interrupted() {
            return Ok(());
        }
        let is_kept = result.is_won(if self.student.lineage.has_won { CONFIDENCE_IN_HEIR } else { CONFIDENCE });
        if is_kept {
            self.crown(challenger)?;
            self.student.lineage.has_won = true;
        }
        // A network that had no time for its match plays it in the next run.
        if result.superiority().is_some() {
            self.student.lineage.schedule = None;
        }
        self.save()?;
        (self.control.tell)(News::Gated { challenger: Challenger::New, result, is_kept });
        Ok(())
    }

    fn try_parent(&mut self, mut parent: Parent, deadline: Duration) -> Result<(), TrainError> {
        // The search stays tuned for this game.
        parent.weights.header.search.clone_from(&self.best.weights.header.search);
        let challenger = Contender::new(&self.best.game, parent.weights).expect("it was adopted for this game");
        let result = self.play_best(&challenger, false, deadline)?;
        let name = challenger.weights.header.provenance.parent.clone().unwrap_or_default();
        if !(parent.is_guess && result.is_lost(CONFIDENCE)) {
            let variant = &self.best.game.variant;
            let parent = Some(&challenger.weights);
            self.student =
                Student::new(variant, &self.best.weights, parent, self.wishes, self.data.amount(), &mut self.random);
        }
        let is_kept = result.is_won(CONFIDENCE);
        if is_kept {
            self.student.lineage.networks[1] = challenger.weights.checksum();
            self.crown(challenger)?;
        }
        self.save()?;
        (self.control.tell)(News::Gated { challenger: Challenger::Parent(name), result, is_kept });
        Ok(())
    }

    /// A match whose games join the data.
    fn play_best(
        &mut self,
        challenger: &Contender,
        takes_all_time: bool,
        end: Duration,
    ) -> Result<MatchResult, TrainError> {
        let rounds = (self.data.amount().games / GAMES_PER_ROUND).clamp(*MATCH_ROUNDS.start(), *MATCH_ROUNDS.end());
        let is_enough =
            |result: &MatchResult| !takes_all_time && (result.rounds() as u64 >= rounds || result.is_clear());
        let control = self.control;
        let nodes = self.nodes();
        let keep = |Finished { game, nodes }| {
            (control.tell)(News::Game);
            Ok(self.data.own.add(game, nodes)?)
        };
        let gate = Match { challenger, holder: &self.best, nodes, seed: self.random.random() };
        let result = gate.play(&|| control.is_past(end), is_enough, keep)?;
        self.data.own.flush()?;
        Ok(result)
    }

    fn crown(&mut self, winner: Contender) -> Result<(), TrainError> {
        write_weights(&winner.weights, &self.files.weights)?;
        self.best = winner;
        Ok(())
    }

    fn save(&self) -> Result<(), TrainError> {
        Ok(save(&self.student.lineage, &self.student.optimiser, &self.files.checkpoint)?)
    }
}
