//! `hensoku solve --stipulation`, and the problemists' conditions.

use crate::program::{assert_has, command, output, refusal, save};
use hensoku::Game;
use tempfile::TempDir;

const QUEEN: &str = "7k/8/5K2/8/8/8/8/Q7 w";
const ROOK: &str = "k7/8/2K5/8/8/8/8/1R6 b";

fn solve(game: &str, fen: &str, stipulation: &str, more: &[&str]) -> String {
    output(&[&["solve", "--variant", game, "--fen", fen, "--stipulation", stipulation], more].concat())
}

fn answers(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with("key ") || line.starts_with("solution ")).collect()
}

fn game_after(name: &str, fen: &str, steps: &str) -> Game {
    let mut game = Game::new(name).unwrap();
    game.set_fen(fen).unwrap();
    game.play(steps).unwrap();
    game
}

#[test]
fn a_direct_mate_has_the_keys_of_solve_mate_on_any_number_of_threads() {
    let fen = "8/8/8/8/8/1K6/3p4/k1N2R2 w";
    let keys = output(&["solve", "--fen", fen, "--mate", "5"]);
    for threads in ["1", "3"] {
        assert_eq!(answers(&solve("chess", fen, "#5", &["--threads", threads])), answers(&keys));
    }
    assert!(answers(&keys).len() > 1, "{keys}");
}

#[test]
fn a_helpmate_has_the_same_solutions_with_any_threads_and_table() {
    let on_one = solve("chess", ROOK, "h#3", &["--threads", "1"]);
    assert_eq!(solve("chess", ROOK, "h#3", &["--threads", "3", "--hash", "1"]), on_one);
    assert_has(&on_one, &["solution a8a7 b1b2 a7a6 b2a2\n", "1.Ka7 Rb2 2.Ka6 Ra2#"]);
}

#[test]
fn duals_are_marked() {
    assert_has(&solve("chess", QUEEN, "#2", &[]), &["1.Kf7+!", "1...Kh7 2.", "Qg7#", "Qh1#", "(dual)"]);
    assert_has(&output(&["solve", "--fen", QUEEN, "--mate", "2", "--lines"]), &["Qg7# (dual)", "Qh1# (dual)"]);
}

#[test]
fn the_counting_draws_play_no_part() {
    assert!(!answers(&solve("chess", &format!("{QUEEN} - - 100 90"), "#2", &[])).is_empty());
}

#[test]
fn a_search_that_is_stopped_says_so() {
    for stipulation in ["#40", "h#40", "s#40"] {
        assert_has(&output(&["solve", "--stipulation", stipulation, "--time", "0.02"]), &["incomplete"]);
    }
}

#[test]
fn fairy_pieces_need_no_file_and_pawns_promote_to_them() {
    let fen = "k7/2P5/1K6/8/8/8/8/7H w";
    let stalemates = solve("chess", fen, "=1", &[]);
    assert_has(&stalemates, &["key h1e7\n", "1.He7=!"]);
    let by_name = solve("chess", &fen.replace('H', "S"), "=1", &["--piece", "S=nightrider"]);
    assert_eq!(answers(&by_name), answers(&stalemates));
    assert_has(&solve("chess", fen, "#1", &["--moves", "c8=H"]), &["no solution"]);
}

#[test]
fn a_bad_line_of_a_file_costs_no_other() {
    let folder = TempDir::new().unwrap();
    let lines = [
        format!("{QUEEN} - - dm 2; id \"first\";"),
        format!("{QUEEN} - - stip x#2;"),
        format!("{ROOK} - - stip h#2; variant circe;"),
    ];
    let run = command(&["solve", "--epd", &save(&folder, "problems.epd", lines.join("\n"))]).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&run.stderr), &["line 2: 'x#2' is no stipulation"]);
    let expected = ["problem first: #2 in chess\nkey ", "problem line 3: h#2 in circe\nsolution "];
    assert_has(&String::from_utf8_lossy(&run.stdout), &expected);
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let cases: [(&[&str], &str); 8] = [
        (&["--stipulation", "mate"], "is no stipulation"),
        (&["--stipulation", "#0"], "from 1 to"),
        (&["--stipulation", "s#2.5"], "half a move"),
        (&["--stipulation", "#2", "--variant", "progressive"], "turns of one move"),
        (&["--stipulation", "#2", "--variant", "wellisch"], "two sides"),
        (&["--stipulation", "#2", "--variant", "dice"], "has dice"),
        (&["--stipulation", "#2", "--piece", "G=grashopper"], "did you mean grasshopper"),
        (&["--stipulation", "#2", "--piece", "K=camel"], "cannot be replaced"),
    ];
    for (arguments, reason) in cases {
        assert_has(&refusal(&[&["solve"], arguments].concat()), &[reason]);
    }
}

#[test]
fn a_madrasi_pawn_gives_no_check_just_after_its_double_step() {
    let game = game_after("madrasi", "8/6K1/8/7k/5p2/4PN1P/6P1/8 w", "g2g4");
    assert_eq!(game.result().as_deref(), Some("1/2-1/2 {stalemate}"));
}

#[test]
fn an_anticirce_rook_stays_unmoved_until_its_king_is_reborn() {
    let away = game_after("anticirce", "k7/8/8/8/8/8/3p4/4K2R w K", "e1e2 a8a7");
    let reborn = game_after("anticirce", &away.fen(), "e2d2 a7a8");
    assert!(reborn.steps().contains(&"e1g1".into()), "{}", reborn.fen());
}
