//! `hensoku match`

use super::files::{Progress, ensure_distinct};
use super::position::GameArguments;
use super::{CommandResult, count, interrupt_flag};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Note, Scoresheet};
use hensoku_engine::search::MAX_THREADS;
use hensoku_lab::matches::{
    ConfigError, EngineConfig, EngineLimits, GameSummary, Openings, PgnFile, Schedule, Shard, Sprt, Standings,
    Tournament, ensure_log_or_absent, read_seconds,
};
use hensoku_lab::referee::{Adjudication, BalancedOpenings, Streak, TimeControl, TimeLimit};
use hensoku_play::files::{FileError, ensure_pgn_or_absent};
use hensoku_play::output::say;
use std::error::Error;
use std::num::{NonZeroU32, NonZeroU64};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const ENGINE_HELP: &str = "An engine's command line, and then any of name=NAME proto=uci|xboard|extended option.NAME=VALUE \
    tc=CONTROL st=SECONDS depth=N nodes=N variant=NAME dir=FOLDER log=FILE. Give it once for each engine";

const ENGINE_COUNT: RangeInclusive<usize> = 2..=100;
/// In centipawns.
const DEFAULT_RESIGN_SCORE: u16 = 600;
const DEFAULT_DRAW_SCORE: u16 = 10;
/// Shards have to agree on their seed without being told it.
const DEFAULT_SHARD_SEED: u64 = 1;
/// As a shell reports an interrupt.
const INTERRUPTED_EXIT_CODE: i32 = 130;

#[derive(Args)]
pub struct MatchArguments {
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    engines: Engines,
    /// Settings for every engine, as after --engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// How many games each meeting of engines has. With three seats it is rounded up to whole cycles
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = count(100_000_000))]
    games: usize,
    /// A clock, in seconds: 2+0.02, 40/60 or 1:30+1
    #[arg(long, value_name = "CONTROL")]
    tc: Option<TimeControl>,
    /// A time for each turn
    #[arg(long, visible_alias = "st", value_name = "SECONDS", conflicts_with = "tc", value_parser = read_seconds)]
    time: Option<Duration>,
    /// A depth for each turn
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU32>,
    /// A number of nodes for each turn
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Each game is added to this file as it ends. The same command goes on from there
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How many games run at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(MAX_THREADS))]
    concurrency: usize,
    /// For the openings and the dice [default: that of the games in the file, or else fresh; 1 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// An EPD file, or one whose name ends in .pgn [default: random, balanced openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// How many turns an opening has, counting those of all seats. With 0, games begin at the start
    #[arg(long, value_name = "N")]
    opening_turns: Option<u8>,
    /// Only the first engine meets each of the others [default: all meet all]
    #[arg(long)]
    gauntlet: bool,
    /// Play only part I of N of the match; merge joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// End a game when all agree who wins: score=600 movecount=5 movenumber=0
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    resign: Option<Vec<String>>,
    /// End a game when all find it level: score=10 movecount=5 movenumber=0
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    draw: Option<Vec<String>>,
    /// A game is drawn after so many moves
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count(10_000))]
    max_moves: usize,
    /// How far an engine may overstep its time
    #[arg(long, value_name = "SECONDS", default_value = "0.2", value_parser = read_seconds)]
    margin: Duration,
    /// How long a turn may take where there is no limit on time
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_seconds)]
    timeout: Duration,
    #[command(flatten)]
    summary: Summary,
}

#[derive(Args)]
pub struct Summary {
    /// Test the first of two engines, and stop when that is decided: elo0=0 elo1=5 alpha=0.05 beta=0.05
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Summary {
    pub fn sprt(&self) -> Result<Option<Sprt>, ConfigError> {
        self.sprt.as_deref().map(Sprt::read).transpose()
    }

    pub fn show(&self, standings: &Standings) {
        if self.json { say!("{:#}", standings.as_json()) } else { say!("{}", standings.summary()) }
    }
}

/// The words after each `--engine`. The derived parser would run them all together.
struct Engines(Vec<Vec<String>>);

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let occurrences = matches.get_occurrences("engine").unwrap_or_default();
        Ok(Self(occurrences.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("CMD").help(ENGINE_HELP);
        command.arg(engine.required(true).num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl MatchArguments {
    pub fn run(&self) -> CommandResult {
        let mut tournament = self.tournament()?;
        let sprt = self.summary.sprt()?;
        let stop = interrupt_flag()?;
        let sides = usize::from(tournament.start.variant.spec().sides());
        if sprt.is_some() && (sides != 2 || tournament.engines.len() != 2) {
            return Err("an SPRT needs two engines, and a game of two sides".into());
        }

        let field = tournament.check_engines(stop)?;
        let mut standings = Standings::new(field.participants.iter().map(|engine| engine.name.clone()), sides, sprt);
        let mut pgn = self.resume(&mut tournament, &field.fingerprint, &mut standings)?;
        let played = standings.rounds();
        let pairings = || tournament.schedule.pairings(self.shard).filter(|pairing| !played.contains(&pairing.round));
        let to_play = if standings.is_decided() { 0 } else { pairings().count() };

        let progress = Progress::new("games", Some(to_play as u64));
        progress.tell(heading(&tournament, to_play, played.len()));
        tournament.play(&field, pairings().take(to_play), self.concurrency.min(to_play), stop, |game| {
            record_game(&game, pgn.as_mut(), &mut standings, &progress)
        })?;
        progress.bar.finish_and_clear();

        self.summary.show(&standings);
        if stop.load(Relaxed) {
            let advice = if pgn.is_some() { " The same command goes on with it." } else { "" };
            eprintln!("The match was interrupted.{advice}");
            std::process::exit(INTERRUPTED_EXIT_CODE);
        }
        Ok(())
    }

    fn tournament(&self) -> Result<Tournament, Box<dyn Error>> {
        let start = self.game.start()?;
        let engines = self.engine_configs()?;
        if !ENGINE_COUNT.contains(&engines.len()) {
            return Err("a match needs from 2 to 100 engines, each after its own --engine".into());
        }
        self.protect_inputs(&engines)?;

        let sides = start.variant.spec().sides().into();
        Ok(Tournament {
            schedule: Schedule::new(engines.len(), sides, self.games as u64, self.gauntlet),
            openings: self.openings(&start)?,
            adjudication: self.adjudication()?,
            variant_files: self.game.files.paths.clone(),
            seed: self.initial_seed(),
            margin: self.margin,
            timeout: self.timeout,
            engines,
            start,
        })
    }

    fn engine_configs(&self) -> Result<Vec<EngineConfig>, ConfigError> {
        let time = match (self.tc, self.time) {
            (Some(control), _) => TimeLimit::Clock(control),
            (None, Some(time)) => TimeLimit::PerTurn(time),
            (None, None) => TimeLimit::None,
        };
        let limits = EngineLimits { time, depth: self.depth, nodes: self.nodes };
        self.engines.0.iter().map(|words| EngineConfig::read(words, &self.each, limits)).collect()
    }

    /// Refuses logs and a PGN file that would be added to another of the match's files, or to one of another kind.
    fn protect_inputs(&self, engines: &[EngineConfig]) -> CommandResult {
        let mut inputs = self.game.files.inputs();
        inputs.extend(self.openings.clone());
        inputs.extend(engines.iter().flat_map(EngineConfig::files));
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let logs: Vec<&Path> = engines.iter().filter_map(|engine| engine.log.as_deref()).collect();

        if let Some(pgn) = &self.pgn {
            ensure_distinct(pgn, &[&inputs[..], &logs].concat())?;
            ensure_pgn_or_absent(pgn)?;
        }
        for log in logs {
            ensure_distinct(log, &inputs)?;
            ensure_log_or_absent(log)?;
        }
        Ok(())
    }

    fn openings(&self, start: &Game) -> Result<Openings, Box<dyn Error>> {
        let turns = self.opening_turns.map(usize::from);
        match &self.openings {
            Some(path) => Ok(Openings::read(path, start, self.game.files.catalogue()?, turns)?),
            None => Ok(Openings::Random(BalancedOpenings::new(start, turns))),
        }
    }

    fn adjudication(&self) -> Result<Adjudication, ConfigError> {
        Ok(Adjudication {
            win: self.resign.as_ref().map(|words| Streak::read(words, DEFAULT_RESIGN_SCORE)).transpose()?,
            draw: self.draw.as_ref().map(|words| Streak::read(words, DEFAULT_DRAW_SCORE)).transpose()?,
            max_moves: self.max_moves as u16,
        })
    }

    /// The seed, unless the PGN file turns out to have one.
    fn initial_seed(&self) -> u64 {
        match self.seed {
            Some(seed) => seed,
            None if self.shard.is_some() => DEFAULT_SHARD_SEED,
            None => super::random_seed(),
        }
    }

    /// Opens the PGN file, and counts the games of this match that it has already.
    fn resume(
        &self,
        tournament: &mut Tournament,
        fingerprint: &str,
        standings: &mut Standings,
    ) -> Result<Option<PgnFile>, FileError> {
        let Some(path) = &self.pgn else { return Ok(None) };
        let (pgn, mut entries) = PgnFile::open(path)?;
        let games_in_file = entries.len();
        entries.retain(|entry| entry.fingerprint == fingerprint);
        if entries.len() < games_in_file {
            let others = games_in_file - entries.len();
            eprintln!("{}: games with other rules, engines or settings are not counted: {others}", path.display());
        }

        if self.seed.is_none()
            && let Some(last) = entries.last()
        {
            tournament.seed = last.seed;
        }
        for entry in entries.iter().filter(|entry| entry.seed == tournament.seed) {
            standings.count(entry);
        }
        Ok(Some(pgn))
    }
}

fn heading(tournament: &Tournament, to_play: usize, played: usize) -> String {
    let mut text = format!("{}, seed {}: {to_play} games", tournament.start.variant.title(), tournament.seed);
    if played > 0 {
        text += &format!(", after the {played} that the file has");
    }
    text
}

/// Saves, counts and reports a game. Breaks once the SPRT is decided.
fn record_game(
    game: &Scoresheet,
    pgn: Option<&mut PgnFile>,
    standings: &mut Standings,
    progress: &Progress,
) -> Result<ControlFlow<()>, FileError> {
    if let Some(pgn) = pgn {
        pgn.add(game)?;
    }
    if let Some(entry) = GameSummary::of(&game.tags, Some(&game.result)) {
        standings.count(&entry);
    }

    progress.bar.set_message(standings.headline());
    progress.bar.inc(1);
    let is_forfeit = !matches!(game.tags.get("Termination"), Some("normal" | "adjudication"));
    if is_forfeit || progress.bar.is_hidden() {
        progress.tell(format_args!("{}  {}", game_in_words(game), standings.headline()));
    }
    Ok(if standings.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

fn game_in_words(game: &Scoresheet) -> String {
    let round = game.tags.get("Round").unwrap_or_default();
    let names: Vec<&str> = game.tags.player_tags().into_iter().filter_map(|tag| game.tags.get(tag)).collect();
    let reason = if let Some((_, Note::Comment(reason))) = game.notes.last() { reason } else { "" };
    format!("Round {round}: {}, {} {{{reason}}}", names.join(" - "), game.result)
}
