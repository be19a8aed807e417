//! `hensoku play`

use super::Done;
use super::position::{EvalArgument, PositionArguments};
use super::prompt::Prompt;
use crate::review::score_text;
use clap::Args;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_core::words::{list, quoted, split_word};
use hensoku_engine::search::{DEFAULT_HASH, Engine, FULL_SKILL, Limits, Signals};
use hensoku_lab::matches::read_seconds;
use hensoku_play::drawing;
use hensoku_play::files;
use hensoku_play::files::games_in;
use hensoku_play::output::say;
use hensoku_play::sitting::Sitting;
use rand::SeedableRng;
use std::path::Path;
use std::time::Duration;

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

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    eval: EvalArgument,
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
    /// For the dice and the engine's random choices [default: fresh]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub fn run(&self) -> Done {
        let game = self.position.game()?;
        let mut engine = Engine::new(self.eval.evaluator(&game)?, DEFAULT_HASH)?;
        engine.skill = self.skill;
        self.seed.iter().for_each(|&seed| engine.random = Random::seed_from_u64(seed));
        let limits = Limits { nodes: self.nodes, time: self.nodes.is_none().then_some(self.time), ..Limits::default() };
        let persons = self.persons(&game)?;
        say!("{}. Type a move, or help.", game.variant.title());
        let (mut sitting, mut prompt, mut has_changed) =
            (Sitting::new(game, persons, engine, limits), Prompt::new()?, true);
        loop {
            while let Some(deed) = sitting.advance(&Signals::default()) {
                say!("{deed}");
                announce(&sitting);
            }
            if has_changed {
                show(&sitting)?;
            }
            let words = COMMANDS.iter().map(|(name, _)| name.to_string()).chain(sitting.choices()).collect();
            let Some(line) =
                prompt.read("> ", words)?.filter(|line| !["quit", "exit"].contains(&split_word(line).0.as_str()))
            else {
                return Ok(());
            };
            has_changed =
                self.obey(&mut sitting, &line).inspect_err(|cause| eprintln!("error: {cause}")).unwrap_or(false);
        }
    }

    fn persons(&self, game: &Game) -> Result<Vec<Army>, String> {
        let spec = game.variant.spec();
        let names: Vec<String> = spec.board.armies().map(|seat| spec.board.army_name(seat).to_lowercase()).collect();
        let wanted: Vec<String> = self.seat.iter().map(|name| name.trim().to_lowercase()).collect();
        if let Some(name) =
            wanted.iter().find(|name| !names.contains(name) && !["all", "none"].contains(&name.as_str()))
        {
            return Err(format!("{} is no seat of this game, which has {}", quoted(name), list(&names, "and")));
        }
        let is_wanted = |seat: &Army| match wanted.is_empty() {
            true => spec.side_of(*seat) == game.side_to_act(),
            false => wanted.iter().any(|name| name == "all" || *name == names[seat.index()]),
        };
        Ok(spec.board.armies().filter(is_wanted).collect())
    }

    /// Returns whether the board has to be drawn again.
    fn obey(&self, sitting: &mut Sitting, line: &str) -> Result<bool, Box<dyn std::error::Error>> {
        let (command, rest) = split_word(line);
        let path = Some(Path::new(rest.trim_matches(['"', '\'']))).filter(|_| !rest.is_empty()).ok_or("say which file");
        match command.as_str() {
            "" => {}
            "help" => COMMANDS.iter().for_each(|(name, job)| say!("{name:<8}{job}")),
            "rules" => {
                say!("{}", drawing::manual(&self.position.game.files.start_of(Some(&sitting.truth().variant.name()))?))
            }
            "moves" => say!("{}", textwrap::fill(&sitting.choices().join(" "), 79)),
            "fen" => say!("{}", sitting.view()?.fen()),
            "save" => save(sitting, path?)?,
            "hint" => {
                let (known, report) = sitting.hint(&Signals::default())?;
                let turns = if known.has_secrets() {
                    vec![known.turn_text(&report.lines[0].steps)]
                } else {
                    known.san_turns(&report.lines[0].steps)
                };
                say!("Hint: {} ({})", turns.first().map_or("", String::as_str), score_text(&known, report.assessment));
            }
            _ => return self.change(sitting, &command, line, path).map(|()| true),
        }
        Ok(false)
    }

    fn change(&self, sitting: &mut Sitting, command: &str, line: &str, path: Result<&Path, &str>) -> Done {
        let played = sitting.truth().played();
        match command {
            "board" => {}
            "undo" => sitting.take_back()?,
            "resign" => sitting.resign()?,
            "go" if sitting.outcome().is_none() => say!("{}", sitting.let_engine_play(&Signals::default())),
            "load" => {
                let last = games_in(path?)?.last().ok_or("the file has no game")??;
                let sheet =
                    self.position.game.replayer()?.replay(last, &mut |warning| eprintln!("warning: {warning}"))?;
                sitting.engine.set_evaluator(&self.eval.evaluator(&sheet.game)?);
                sitting.take_up(sheet.game);
            }
            _ => sitting.submit(line.trim())?,
        }
        if sitting.truth().played() > played {
            announce(sitting);
        }
        Ok(())
    }
}

fn announce(sitting: &Sitting) {
    sitting.truth().announcement().iter().for_each(|words| say!("The umpire: {words}"));
}

fn show(sitting: &Sitting) -> Done {
    let (view, truth) = (sitting.view()?, sitting.truth());
    let is_coloured = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let last_turn = view.choices().pop().map_or(Vec::new(), |turn| view.steps_in(turn));
    say!("\n{}", if is_coloured { drawing::coloured_diagram(&view, &last_turn) } else { drawing::diagram(&view) });
    match sitting.outcome() {
        Some(outcome) => say!("The game is over: {outcome}"),
        None if sitting.is_arranging() => say!("Move any of your men, as in K@g1, and then type done."),
        None if truth.is_in_check() && !truth.has_secrets() => say!("Check. {}", truth.situation()),
        None => say!("{}", truth.situation()),
    }
    Ok(())
}

/// The file holds the whole game, hidden men included.
fn save(sitting: &Sitting, path: &Path) -> Done {
    let (game, mut tags) = (sitting.truth().clone(), files::tags_for("Casual game", sitting.truth()));
    for seat in game.variant.spec().board.armies() {
        tags.set_player(
            seat.index(),
            if sitting.has_person_at(seat) { "Player" } else { hensoku_play::NAME_AND_VERSION },
        );
    }
    let result = sitting.outcome().map_or("*".into(), |outcome| outcome.score());
    files::append_game(&Scoresheet { tags, game, notes: Vec::new(), result }, path)?;
    say!("The game is saved in {}.", path.display());
    Ok(())
}
