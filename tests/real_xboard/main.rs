//! Games in the real XBoard. They need `xboard`, `Xvfb` and `xdotool`, so they run only with `--ignored`.
//!
//! `XBOARD_GAMES` names the games to play in place of the samples, `XBOARD_SEED` varies the play, and `XBOARD_PICTURES`
//! names a folder for screenshots.

mod desk;
mod mouse;
mod truth;

use desk::Desk;
use mouse::Mouse;

/// One for each mechanism.
const BETWEEN_ENGINES: &str = "progressive twodice dicecount refusal circe replacement kamikaze frankfurt revolving alice \
                               cappedpawn glinski threelevel fourhanded superchess leapfrog grid+doublemove";
const BY_CLICKS: &str = "chess marseillais dice refusal circe replacement alice cappedpawn glinski fourhanded superchess \
                         kriegspiel deployment";

fn games(sample: &str) -> Vec<String> {
    std::env::var("XBOARD_GAMES").unwrap_or(sample.into()).split_whitespace().map(String::from).collect()
}

#[test]
#[ignore = "needs XBoard"]
fn two_engines_keep_the_board_true() {
    for game in games(BETWEEN_ENGINES) {
        let second = format!("Game={game},Skill Level=0,GameFile=second.pgn,Seed={}", desk::seed());
        let mut desk = Desk::open(&game, 6, &["-mg", "1", "-mps", "40", "-tc", "0:20", "-secondOptions", &second]);
        desk.wait_for_exit();
        let [first, second] = ["first.pgn", "second.pgn"].map(|name| truth::read_game(&desk.path(name)));
        assert_eq!(first["steps"], second["steps"], "{game}");
        // XBoard ends a game by itself at 1,000 plies, perhaps in the middle of a step.
        if !first["outcome"].is_null() || desk.log().matches(": move ").count() < 990 {
            assert!(first["outcome"].is_string(), "{game} was cut short: {}", desk.read("xboard.pgn"));
            truth::assert_same_board(&game, &first, &desk.read("xboard.fen"), None);
        }
    }
}

#[test]
#[ignore = "needs XBoard"]
fn a_person_plays_by_clicks() {
    let sides = std::env::var("XBOARD_GAMES").map_or(1, |_| 2);
    for (number, game) in games(BY_CLICKS).into_iter().enumerate() {
        for is_black in (number..number + sides).map(|number| number % 2 == 1) {
            let mode = if is_black { &["-initialMode", "MachineWhite"][..] } else { &[] };
            let mut desk = Desk::open(&game, 3, &[mode, &["-autoFlipView", "false", "-depth", "2"]].concat());
            let mut mouse = Mouse::new(&desk, is_black);
            let gestures = (0..14).take_while(|_| mouse.make_gesture()).count();
            mouse.take_back();
            (0..3).take_while(|_| mouse.make_gesture()).count();
            desk.photograph(&format!("{game}-{}", if is_black { "black" } else { "white" }));
            mouse.resign();
            desk.wait_for_file("first.pgn");
            let record = truth::read_game(&desk.path("first.pgn"));
            assert!(gestures == 14 || record["outcome"].is_string(), "{game} stalled: {}", desk.log());
            let viewer = (game.starts_with("krieg") && record["outcome"].is_null()).then_some(is_black);
            truth::assert_same_board(&game, &record, &desk.read("xboard.fen"), viewer);
            desk.close();
        }
    }
}
