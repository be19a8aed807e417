//! The files that people keep: PGN, EPD, a match's games, variant files and weights.

use super::Target;
use super::exercise::exercise;
use super::starts::{Start, random_playout};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, Lexer, Replayer, Scoresheet};
use hensoku_core::variant::{self, Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{Identity, Weights};
use hensoku_lab::matches::{GameSummary, Sprt, Standings};
use hensoku_play::protocol::offer;
use hensoku_play::{drawing, files};
use std::hint::black_box;

/// PGN, with or without a match's tags, and EPD.
pub const RECORDS: Target = Target { name: "records", examples: record_examples, check: check_records };

/// Variant files.
pub const VARIANTS: Target = Target { name: "variants", examples: variant_examples, check: check_variant };

/// Weights files. An input lacks the checksum, which no mutation would get past.
pub const WEIGHTS: Target = Target { name: "weights", examples: weights_examples, check: check_weights };

// How many random steps are played in each target.
const RECORD_STEPS: usize = 40;
const VARIANT_STEPS: usize = 60;
const WEIGHTS_STEPS: usize = 20;

const MAX_EPD_LINES: usize = 20;

/// The game of the example's network, and one with another board and with hands.
const WEIGHTS_GAMES: [&str; 2] = ["mini5x6", "crazyhouse"];

fn record_examples() -> Vec<Vec<u8>> {
    let stored = [
        include_str!("../../tests/fixtures/games.pgn"),
        include_str!("../../tests/fixtures/match.pgn"),
        include_str!("../../tests/fixtures/suite.epd"),
    ];
    Start::for_examples().map(random_pgn).chain(stored.map(String::from)).map(Vec::from).collect()
}

fn random_pgn(start: &Start) -> String {
    let game = random_playout(start.game(), RECORD_STEPS);
    let tags = files::tags_for("Example", &game);
    Scoresheet { tags, game, notes: Vec::new(), result: "*".into() }.to_string()
}

fn check_records(input: &[u8]) {
    let chess = Start::named(DEFAULT_GAME).expect("it is built in");
    check_pgn(input, chess);
    check_standings(input);
    check_epd(input, chess);
}

/// Each game that replays must read back with the same steps once it is written.
fn check_pgn(input: &[u8], start: &Start) {
    let mut replayer = Replayer::new(Catalogue::default(), start.game().clone());
    for text in Lexer::new(input).flatten() {
        let Ok(sheet) = replayer.replay(text, &mut drop) else { continue };
        black_box(sheet.as_json());

        let written = sheet.to_string();
        let text = Lexer::new(written.as_bytes()).flatten().next().expect("a game was written");
        let read_back = replayer.replay(text, &mut drop).unwrap_or_else(|error| panic!("{error} in {written}"));
        assert_eq!(step_texts(&read_back.game), step_texts(&sheet.game), "{written}");
    }
}

fn step_texts(game: &Game) -> Vec<String> {
    game.steps_in(0..game.played()).into_iter().map(|step| game.step_text(step)).collect()
}

/// Sums up the games as `hensoku merge` does.
fn check_standings(input: &[u8]) {
    let games = Lexer::new(input).flatten();
    let entries: Vec<GameSummary> =
        games.filter_map(|text| GameSummary::of(&text.tags, text.result.as_deref())).collect();
    let Some(first) = entries.first() else { return };

    let mut standings = Standings::new([], first.shares.len(), Sprt::read(&[]).ok());
    for entry in &entries {
        standings.count(entry);
    }
    black_box(standings.summary());
    black_box(standings.as_json());
}

fn check_epd(input: &[u8], start: &Start) {
    let mut game = start.game().clone();
    let text = String::from_utf8_lossy(input);
    for epd in text.lines().filter_map(|line| Epd::read(1, line)).take(MAX_EPD_LINES) {
        if game.set_fen(&epd.fen).is_ok() {
            exercise(&game, start.evaluator());
        }
    }
}

/// Some built-in files, and those in the manual.
fn variant_examples() -> Vec<Vec<u8>> {
    let files = Start::for_examples().filter_map(|start| variant::FILES.get_file(format!("{}.toml", start.name)));
    let built_in = files.map(|file| file.contents());
    let blocks = include_str!("../../docs/variants.md").split("```toml").skip(1);
    let in_manual = blocks.filter_map(|rest| rest.split("```").next()).map(str::as_bytes);
    built_in.chain(in_manual).map(Vec::from).collect()
}

fn check_variant(input: &[u8]) {
    let mut catalogue = Catalogue::default();
    if catalogue.add("mine.toml".as_ref(), input).is_err() {
        return;
    }
    let Ok(variant) = catalogue.load(&catalogue.own()[0].name, false) else { return };

    let start = Game::new(variant);
    black_box(drawing::manual(&start));
    black_box(drawing::game_for_page(&start));
    black_box(offer::refusal(&start.variant));

    let evaluator = AnyEvaluator::built_in(&start.variant);
    exercise(&start, &evaluator);
    exercise(&random_playout(&start, VARIANT_STEPS), &evaluator);
}

/// One network, in the first format and in the present one.
fn weights_examples() -> Vec<Vec<u8>> {
    let stored = include_bytes!("../../tests/fixtures/tiny.net");
    let rewritten = Weights::from_bytes(stored).expect("a test opens it").to_bytes();
    vec![without_checksum(stored), without_checksum(&rewritten)]
}

fn without_checksum(file: &[u8]) -> Vec<u8> {
    file[..file.len() - size_of::<u32>()].into()
}

fn check_weights(input: &[u8]) {
    let checksum = crc32fast::hash(input).to_le_bytes();
    let Ok(mut weights) = Weights::from_bytes(&[input, &checksum].concat()) else { return };

    for name in WEIGHTS_GAMES {
        let start = Start::named(name).expect("it is built in").game();
        black_box(weights.header.game.admit(&start.variant).is_ok());

        // As when training starts from another game's network.
        weights.header.game = Identity::of(&start.variant);
        if let Ok(evaluator) = AnyEvaluator::with_weights(&start.variant, Some(&weights)) {
            exercise(&random_playout(start, WEIGHTS_STEPS), &evaluator);
        }
    }
}
