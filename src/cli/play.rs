//! `hensoku play`

use super::CommandResult;
use super::position::{EvalArgument, PositionArguments};
use super::prompt::Prompt;
use super::saved_game;
use super::tables::TablesArgument;
use crate::review::Score;
use clap::Args;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::EventKind;
use hensoku_core::words::{list, quoted, split_word};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine, FULL_SKILL, Limits, Report, Signals};
use hensoku_lab::matches::read_seconds;
use hensoku_play::drawing;
use hensoku_play::output::say;
use hensoku_play::sitting::{Sitting, SittingError};
use rand::SeedableRng;
use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

/// Each with what `help` says of it.
const COMMANDS: [(&str, &str); 12] = [
    ("hint", "suggest a turn"),
    ("go", "let the engine play this turn for you"),
    ("undo", "take back your last turn"),
    ("moves", "list what you can play"),
    ("board", "draw the board again"),
    ("fen", "print the position"),
    ("save", "save FILE adds the game to a PGN file"),
    ("load", "load FILE goes on with the last game of a PGN file"),
    ("rules", "explain the game"),
    ("resign", "give up"),
    ("help", "show this list"),
    ("quit", "leave"),
];

/// The columns that the list of moves fills.
const LIST_WIDTH: usize = 79;

/// Clears the screen, and what has scrolled off it.
const CLEAR_TERMINAL: &str = "\x1b[H\x1b[2J\x1b[3J";

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    eval: EvalArgument,
    #[command(flatten)]
    tables: TablesArgument,
    /// The seats that people have, such as black or south,north, or all or none [default: the side to act]
    #[arg(long, value_name = "SEATS", value_delimiter = ',')]
    seat: Vec<String>,
    /// From 0, for a beginner, to 20
    #[arg(long, value_name = "LEVEL", default_value_t = FULL_SKILL, value_parser = clap::value_parser!(u32).range(..=i64::from(FULL_SKILL)))]
    skill: u32,
    /// How long the engine thinks
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = read_seconds)]
    time: Duration,
    /// How many nodes it searches, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// For the dice, a shuffled array and the engine's random choices [default: fresh]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
enum PlayError {
    #[error("{} is no seat of this game, which has {}", quoted(name), list(seats, "and"))]
    UnknownSeat { name: String, seats: Vec<String> },
    #[error("say which file")]
    MissingFile,
}

impl Play {
    pub fn run(&self) -> CommandResult {
        let mut random = Random::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        let game = self.position.game_to_play(&mut random)?;
        let mut engine = Engine::new(self.evaluator(&game)?, DEFAULT_HASH)?;
        engine.skill = self.skill;
        engine.random = random;
        let limits = match self.nodes {
            Some(nodes) => Limits { nodes: Some(nodes), ..Limits::default() },
            None => Limits { time: Some(self.time), ..Limits::default() },
        };
        let persons = self.persons(&game)?;

        say!("{}. Type a move, or help.", game.variant.title());
        Terminal { arguments: self, sitting: Sitting::new(game, persons), engine, limits, needs_drawing: true }.run()
    }

    /// The seats that `--seat` gives to people.
    fn persons(&self, game: &Game) -> Result<Vec<Army>, PlayError> {
        let spec = game.variant.spec();
        let board = &spec.board;
        if self.seat.is_empty() {
            return Ok(board.armies().filter(|&seat| spec.side_of(seat) == game.side_to_act()).collect());
        }

        let seats: Vec<String> = board.armies().map(|seat| board.army_name(seat).to_lowercase()).collect();
        let wanted: Vec<String> = self.seat.iter().map(|name| name.trim().to_lowercase()).collect();
        let is_known = |name: &String| name == "all" || name == "none" || seats.contains(name);
        if let Some(name) = wanted.iter().find(|name| !is_known(name)) {
            return Err(PlayError::UnknownSeat { name: name.clone(), seats });
        }
        let is_wanted = |seat: &Army| wanted.iter().any(|name| name == "all" || *name == seats[seat.index()]);
        Ok(board.armies().filter(is_wanted).collect())
    }

    fn evaluator(&self, game: &Game) -> Result<AnyEvaluator, Box<dyn std::error::Error>> {
        Ok(self.eval.evaluator(game)?.with_tables(self.tables.of(&game.variant)?))
    }
}

/// A sitting at the terminal, and the engine that has the other seats.
struct Terminal<'a> {
    arguments: &'a Play,
    sitting: Sitting,
    engine: Engine,
    limits: Limits,
    /// The board is drawn before the next prompt.
    needs_drawing: bool,
}

impl Terminal<'_> {
    fn run(&mut self) -> CommandResult {
        let mut prompt = Prompt::new()?;
        let mut last_viewer = None;
        loop {
            self.play_until_person();
            let viewer = self.sitting.viewer();
            if last_viewer.zip(viewer).is_some_and(|(last, next)| last != next) {
                self.hand_over(&mut prompt)?;
            }
            last_viewer = viewer;
            if self.needs_drawing {
                self.draw()?;
                self.needs_drawing = false;
            }

            let completions = COMMANDS.iter().map(|(name, _)| name.to_string()).chain(self.sitting.choices()).collect();
            let Some(line) = prompt.read("> ", completions)? else { return Ok(()) };
            let (command, argument) = split_word(&line);
            if command == "quit" || command == "exit" {
                return Ok(());
            }
            if let Err(error) = self.execute(&command, argument, &line) {
                eprintln!("error: {error}");
            }
        }
    }

    /// Keeps two people at one terminal from seeing each other's men, or the steps in the prompt's history.
    fn hand_over(&self, prompt: &mut Prompt) -> CommandResult {
        if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
            return Ok(());
        }
        *prompt = Prompt::new()?;
        say!("{CLEAR_TERMINAL}");
        self.announce();
        let truth = self.sitting.truth();
        let seat = truth.variant.spec().board.army_name(truth.seat_to_act());
        prompt.read(&format!("{seat}, press Enter to see your men. "), Vec::new())?;
        Ok(())
    }

    /// Makes the rolls and the engine's turns, until a person has to act or the game is over.
    fn play_until_person(&mut self) {
        loop {
            let played_before = self.sitting.truth().played();
            if let Some(roll) = self.sitting.roll(&mut self.engine.random) {
                say!("{roll}");
            } else if self.sitting.is_engine_due() {
                self.let_engine_play();
            } else {
                break;
            }
            self.tell_since(played_before);
            self.announce();
        }
        if self.sitting.needs_array() {
            let report = self.search_truth();
            self.sitting.propose_array(&report);
        }
    }

    fn execute(&mut self, command: &str, argument: &str, line: &str) -> CommandResult {
        match command {
            "" => {}
            "help" => {
                for (name, description) in COMMANDS {
                    say!("{name:<8}{description}");
                }
            }
            "rules" => {
                let name = self.sitting.truth().variant.name();
                say!("{}", drawing::manual(&self.arguments.position.game.files.start_of(Some(&name))?));
            }
            "moves" => say!("{}", textwrap::fill(&self.sitting.choices().join(" "), LIST_WIDTH)),
            "fen" => say!("{}", self.sitting.view()?.fen()),
            "save" => saved_game::save(&self.sitting, file_argument(argument)?)?,
            "hint" => self.hint()?,
            _ => self.execute_and_draw(command, argument, line)?,
        }
        Ok(())
    }

    /// The commands after which the board is drawn again. Whatever is no command is a move.
    fn execute_and_draw(&mut self, command: &str, argument: &str, line: &str) -> CommandResult {
        let played_before = self.sitting.truth().played();
        match command {
            "board" => {}
            "undo" => {
                self.sitting.take_back()?;
                self.engine.clear();
            }
            "resign" => self.sitting.resign()?,
            "go" => {
                self.sitting.ensure_open()?;
                self.let_engine_play();
            }
            "load" => self.load(file_argument(argument)?)?,
            _ => self.sitting.submit(line.trim())?,
        }
        if self.sitting.truth().played() > played_before {
            if command != "load" {
                self.tell_since(played_before);
            }
            self.announce();
        }
        self.needs_drawing = true;
        Ok(())
    }

    fn search_truth(&mut self) -> Report {
        self.engine.think(self.sitting.truth(), &self.limits, &Signals::default(), &mut |_| {})
    }

    /// The engine plays the turn that is due, whoever's seat it is.
    fn let_engine_play(&mut self) {
        let report = self.search_truth();
        say!("{}", self.sitting.play_best_turn(&report));
    }

    /// Searches what the person knows, at full skill.
    fn hint(&mut self) -> Result<(), SittingError> {
        self.sitting.ensure_open()?;
        let known = self.sitting.knowledge()?;
        self.engine.skill = FULL_SKILL;
        let report = self.engine.think(&known, &self.limits, &Signals::default(), &mut |_| {});
        self.engine.skill = self.arguments.skill;

        let steps = &report.lines[0].steps;
        let turn = if known.has_secrets() {
            known.turn_text(steps)
        } else {
            known.san_turns(steps).into_iter().next().unwrap_or_default()
        };
        say!("Hint: {turn} ({})", Score::of_report(&known, &report));
        Ok(())
    }

    /// Says what the notation of the last steps does not. While men are hidden, the one who moved may still be looking.
    fn tell_since(&self, played_before: usize) {
        if self.sitting.viewer().is_some() {
            return;
        }
        for played in played_before + 1..=self.sitting.truth().played() {
            for event in self.sitting.events(played) {
                let is_shown_already = match event.kind {
                    EventKind::Move | EventKind::Check | EventKind::Announcement => true,
                    EventKind::Capture => event.marks.is_empty(),
                    _ => false,
                };
                if !is_shown_already {
                    say!("{}", event.sentence);
                }
            }
        }
    }

    fn announce(&self) {
        if let Some(announcement) = self.sitting.truth().announcement() {
            say!("The umpire: {announcement}");
        }
    }

    fn draw(&self) -> Result<(), SittingError> {
        let view = self.sitting.view()?;
        if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
            say!("\n{}", drawing::diagram(&view));
        } else {
            let last_turn = view.choices().pop().map(|turn| view.steps_in(turn)).unwrap_or_default();
            say!("\n{}", drawing::coloured_diagram(&view, &last_turn));
        }

        let truth = self.sitting.truth();
        if let Some(outcome) = self.sitting.outcome() {
            say!("The game is over: {outcome}");
            say!("{}", self.sitting.verdict().unwrap_or_default());
        } else if self.sitting.is_arranging() {
            say!("Move any of your men, as in K@g1, and then type done.");
        } else if truth.is_in_check() && !truth.has_secrets() {
            say!("Check. {}", truth.situation());
        } else {
            say!("{}", truth.situation());
        }
        Ok(())
    }

    /// Goes on with the last game of a file. Without `--seat`, people have the seats that they had in it.
    fn load(&mut self, path: &Path) -> CommandResult {
        let sheet = saved_game::last_in(path, self.arguments.position.game.replayer()?)?;
        let game = &sheet.game;
        let is_same_variant = game.variant.name() == self.sitting.truth().variant.name();
        let persons = match saved_game::persons_in(&sheet) {
            Some(persons) if self.arguments.seat.is_empty() => persons,
            _ if is_same_variant => {
                game.variant.spec().board.armies().filter(|&seat| self.sitting.has_person_at(seat)).collect()
            }
            _ => self.arguments.persons(game)?,
        };

        self.engine.set_evaluator(&self.arguments.evaluator(game)?);
        self.engine.clear();
        self.sitting = Sitting::resume(&sheet, persons);
        Ok(())
    }
}

/// A file's name, which may be in quotation marks.
fn file_argument(argument: &str) -> Result<&Path, PlayError> {
    if argument.is_empty() {
        return Err(PlayError::MissingFile);
    }
    Ok(Path::new(argument.trim_matches(['"', '\''])))
}
