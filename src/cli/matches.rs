//! `hensoku match`

use super::files::{Progress, keep_apart};
use super::position::GameArguments;
use super::{Done, count, interruption};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use hensoku_core::pgn::{Note, Scoresheet};
use hensoku_engine::search::MAX_THREADS;
use hensoku_lab::matches::{
    Adjudication, Entrant, Entry, Journal, Match, Openings, Pace, Schedule, Shard, Sprt, Standings, Streak,
    TimeControl, read_seconds,
};
use hensoku_play::output::say;
use std::error::Error;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const ENGINE_HELP: &str = "An engine's command line, and then any of name=NAME proto=uci|xboard|extended option.NAME=VALUE \
    tc=CONTROL st=SECONDS depth=N nodes=N variant=NAME dir=FOLDER log=FILE. Give it once for each engine";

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
    pub fn sprt(&self) -> Result<Option<Sprt>, String> {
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
        Ok(Self(
            matches.get_occurrences("engine").into_iter().flatten().map(|words| words.cloned().collect()).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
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
    pub fn run(&self) -> Done {
        let (mut rules, sprt, stop) = (self.rules()?, self.summary.sprt()?, interruption()?);
        let sides = usize::from(rules.start.variant.spec().sides());
        if sprt.is_some() && (sides, rules.entrants.len()) != (2, 2) {
            return Err("an SPRT needs two engines, and a game of two sides".into());
        }
        let contestants = rules.admit(stop)?;
        let mut standings = Standings::new(contestants.iter().map(|contestant| contestant.name.clone()), sides, sprt);
        let mut journal = self.resume(&mut rules, &mut standings)?;
        let played = standings.rounds();
        let fixtures = || rules.schedule.fixtures(self.shard).filter(|fixture| !played.contains(&fixture.round));
        let to_play = if standings.accepted().is_some() { 0 } else { fixtures().count() };
        let progress = Progress::new("games", Some(to_play as u64));
        let resumed =
            if played.is_empty() { String::new() } else { format!(", after the {} that the file has", played.len()) };
        progress.tell(format_args!("{}, seed {}: {to_play} games{resumed}", rules.start.variant.title(), rules.seed));
        rules.play(&contestants, fixtures().take(to_play), (self.concurrency.min(to_play), stop), &mut |game| {
            journal.iter_mut().try_for_each(|journal| journal.add(&game))?;
            Entry::of(&game.tags, Some(&game.result)).iter().for_each(|entry| standings.count(entry));
            progress.bar.set_message(standings.headline());
            progress.bar.inc(1);
            if progress.bar.is_hidden() || !matches!(game.tags.get("Termination"), Some("normal" | "adjudication")) {
                progress.tell(format_args!("{}  {}", game_in_words(&game), standings.headline()));
            }
            Ok(standings.accepted().is_none())
        })?;
        progress.bar.finish_and_clear();
        self.summary.show(&standings);
        if stop.load(Relaxed) {
            eprintln!(
                "The match was interrupted.{}",
                if journal.is_some() { " The same command goes on with it." } else { "" }
            );
            std::process::exit(130);
        }
        Ok(())
    }

    fn rules(&self) -> Result<Match, Box<dyn Error>> {
        let (start, turns) = (self.game.start()?, self.opening_turns.map(usize::from));
        let pace = Pace { control: self.tc, per_turn: self.time, depth: self.depth, nodes: self.nodes };
        let entrants =
            self.engines.0.iter().map(|words| Entrant::read(words, &self.each, pace)).collect::<Result<Vec<_>, _>>()?;
        if !(2..=100).contains(&entrants.len()) {
            return Err("a match needs from 2 to 100 engines, each after its own --engine".into());
        }
        let inputs: Vec<&Path> = self.openings.iter().chain(&self.game.files.paths).map(PathBuf::as_path).collect();
        let logs: Vec<&Path> = entrants.iter().filter_map(|entrant| entrant.log.as_deref()).collect();
        logs.iter().try_for_each(|log| keep_apart(log, &inputs))?;
        self.pgn.iter().try_for_each(|pgn| keep_apart(pgn, &[&inputs[..], &logs].concat()))?;
        let streak =
            |words: &Option<Vec<String>>, score| words.as_ref().map(|words| Streak::read(words, score)).transpose();
        Ok(Match {
            schedule: Schedule::new(
                entrants.len(),
                start.variant.spec().sides().into(),
                self.games as u64,
                self.gauntlet,
            ),
            openings: match &self.openings {
                Some(path) => Openings::read(path, &start, self.game.files.catalogue()?, turns)?,
                None => Openings::Random(turns),
            },
            adjudication: Adjudication {
                win: streak(&self.resign, 600)?,
                draw: streak(&self.draw, 10)?,
                most_moves: self.max_moves as u16,
            },
            variant_files: self.game.files.paths.clone(),
            seed: self.seed.or(self.shard.map(|_| 1)).unwrap_or_else(|| rand::random::<u32>().into()),
            margin: self.margin,
            patience: self.timeout,
            entrants,
            start,
        })
    }

    /// Counts the games of this match that the file has already.
    fn resume(&self, rules: &mut Match, standings: &mut Standings) -> Result<Option<Journal>, Box<dyn Error>> {
        let Some((journal, mut entries)) = self.pgn.as_deref().map(Journal::open).transpose()? else { return Ok(None) };
        let fingerprint = rules.fingerprint();
        entries.retain(|entry| entry.fingerprint == fingerprint);
        rules.seed = self.seed.or(entries.last().map(|entry| entry.seed)).unwrap_or(rules.seed);
        entries.iter().filter(|entry| entry.seed == rules.seed).for_each(|entry| standings.count(entry));
        Ok(Some(journal))
    }
}

fn game_in_words(game: &Scoresheet) -> String {
    let names: Vec<&str> = game.tags.player_tags().into_iter().filter_map(|seat| game.tags.get(seat)).collect();
    let reason = if let Some((_, Note::Comment(reason))) = game.notes.last() { reason } else { "" };
    format!("Round {}: {}, {} {{{reason}}}", game.tags.get("Round").unwrap_or_default(), names.join(" - "), game.result)
}
