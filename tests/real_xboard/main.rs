//! Games in the real XBoard. They need `xboard`, `Xvfb` and `xdotool`, so they run only with `--ignored`.
//!
//! `XBOARD_GAMES` names the games to play in place of the samples, `XBOARD_SEED` varies the play, and `XBOARD_PICTURES`
//! names a folder for screenshots.

mod board;
mod desktop;
mod mouse;
mod truth;

use board::Colour;
use desktop::Desktop;
use mouse::Mouse;

/// One for each mechanism.
const BETWEEN_ENGINES: &str = "progressive twodice dicecount refusal circe replacement kamikaze frankfurt revolving alice \
                               cappedpawn glinski threelevel fourhanded superchess leapfrog grid+doublemove";
/// XBoard's own games that have their own notation.
const WITH_LEGALITY_TESTING: &str = "shogi xiangqi makruk seirawan";
const BY_CLICKS: &str = "chess marseillais dice refusal circe replacement alice cappedpawn glinski fourhanded superchess \
                         kriegspiel deployment";

/// XBoard ends a game by itself at 1,000 plies, perhaps in the middle of a step.
const NEARLY_MAX_PLIES: usize = 990;
/// A shorter game would show little.
const MIN_STEPS: usize = 10;
const GESTURES_BEFORE_TAKE_BACK: usize = 14;
const GESTURES_AFTER_TAKE_BACK: usize = 3;

fn games(sample: &str) -> Vec<String> {
    std::env::var("XBOARD_GAMES").unwrap_or(sample.into()).split_whitespace().map(String::from).collect()
}

#[test]
#[ignore = "needs XBoard"]
fn two_engines_keep_the_board_true() {
    for game in games(BETWEEN_ENGINES) {
        let options = format!("Game={game},Skill Level=0,GameFile=second.pgn,Seed={}", desktop::seed());
        let mut desktop =
            Desktop::open(&game, 6, &["-mg", "1", "-mps", "40", "-tc", "0:20", "-secondOptions", &options]);
        desktop.wait_for_exit();

        let first = truth::read_game(&desktop.path("first.pgn"));
        let second = truth::read_game(&desktop.path("second.pgn"));
        assert_eq!(first["steps"], second["steps"], "{game}");

        let is_too_long = first["outcome"].is_null() && desktop.log().matches(": move ").count() >= NEARLY_MAX_PLIES;
        if !is_too_long {
            assert!(first["outcome"].is_string(), "{game} was cut short: {}", desktop.read("xboard.pgn"));
            truth::assert_same_board(&game, &first, &desktop.read("xboard.fen"), None);
        }
    }
}

#[test]
#[ignore = "needs XBoard"]
fn xboard_finds_every_move_legal() {
    for game in games(WITH_LEGALITY_TESTING) {
        let flags = "-testLegality true -testClaims true -mg 1 -depth 1 -adjudicateDrawMoves 40";
        let mut desktop = Desktop::open(&game, 6, &flags.split(' ').collect::<Vec<_>>());
        desktop.wait_for_exit();

        let xboards_game = desktop.read("xboard.pgn");
        let has_fault = ["Forfeit", "False", "on time"].iter().any(|word| xboards_game.contains(word));
        assert!(!has_fault && !desktop.log().contains("Illegal move"), "{game}: {xboards_game}");
        let steps = &truth::read_game(&desktop.path("first.pgn"))["steps"];
        assert!(steps.as_array().unwrap().len() > MIN_STEPS, "{game}: {xboards_game}");
    }
}

/// The samples take the colours in turn. A game that is asked for is played with both.
#[test]
#[ignore = "needs XBoard"]
fn a_person_plays_by_clicks() {
    let colour_count = if std::env::var("XBOARD_GAMES").is_ok() { 2 } else { 1 };
    for (index, game) in games(BY_CLICKS).into_iter().enumerate() {
        for colour in [Colour::White, Colour::Black].into_iter().cycle().skip(index).take(colour_count) {
            play_by_clicks(&game, colour);
        }
    }
}

fn play_by_clicks(game: &str, colour: Colour) {
    let mut flags = Vec::new();
    if colour == Colour::Black {
        flags.extend(["-initialMode", "MachineWhite"]);
    }
    flags.extend(["-autoFlipView", "false", "-depth", "2"]);
    let desktop = Desktop::open(game, 3, &flags);

    let mut mouse = Mouse::new(&desktop, colour);
    let has_made_all = mouse.make_gestures(GESTURES_BEFORE_TAKE_BACK);
    mouse.take_back();
    mouse.make_gestures(GESTURES_AFTER_TAKE_BACK);
    desktop.take_screenshot(&format!("{game}-{}", colour.name()));
    mouse.resign();

    desktop.wait_for_file("first.pgn");
    let saved = truth::read_game(&desktop.path("first.pgn"));
    assert!(has_made_all || saved["outcome"].is_string(), "{game} stalled: {}", desktop.log());
    let hides_men = game.starts_with("krieg") && saved["outcome"].is_null();
    truth::assert_same_board(game, &saved, &desktop.read("xboard.fen"), hides_men.then_some(colour));
}
