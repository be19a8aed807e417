//! Shogi and xiangqi in USI, UCCI and XBoard.

use crate::program::{HENSOKU, Session, assert_has, json, output, save};
use tempfile::TempDir;

const AFTER_BISHOP_TRADE: &str = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/4B4/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
/// A gold dropped on 5b mates.
const TSUME_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";
const TSUME_IN_THREE: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
/// With XBoard's letters. Only the chariot's move to d5 mates.
const XIANGQI_MATE: &str = "3k5/9/9/9/R8/9/9/9/9/1HE1K4";

fn engine(greeting: &str) -> Session {
    let mut session = Session::start(&[]);
    session.ask(greeting, &format!("{greeting}ok"));
    session
}

#[test]
fn usi_has_its_own_options_moves_and_positions() {
    let mut session = Session::start(&[]);
    let options = session.ask("usi", "usiok");
    assert_has(
        &options,
        &["name USI_Hash", "name USI_Ponder", "USI_Variant type combo default shogi", "Move_Overhead"],
    );
    let set_up =
        "setoption name USI_Hash value 2\nsetoption name USI_MultiPV value 1\nusinewgame\ngameover win\nisready";
    assert_eq!(session.ask(set_up, "readyok"), "readyok");

    let shown = session.ask("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e\nd", "Sfen");
    assert_has(&shown, &["[b] b - - ", AFTER_BISHOP_TRADE]);
    assert_has(&session.ask(format!("position sfen {AFTER_BISHOP_TRADE}\nd"), "Sfen"), &[AFTER_BISHOP_TRADE]);
    assert_has(&session.ask("position startpos moves 7g7e\ngo", "bestmove"), &["'7g7e'", "bestmove resign"]);

    let small_board = "setoption name USI_Variant value minishogi\nposition startpos moves 5d5c\ngo perft 1";
    assert_has(&session.ask(small_board, "Nodes"), &["1b1c: 1"]);
}

#[test]
fn usi_gives_each_side_its_clock_and_byoyomi() {
    let mut session = engine("usi");
    // The wrong side's clock would outlast the test.
    session.ask("position startpos\ngo btime 0 wtime 9000000000 byoyomi 30", "bestmove");
    session.ask("position startpos moves 7g7f\ngo btime 9000000000 wtime 30 binc 9000000000 winc 0", "bestmove");
    session.ask("go ponder btime 0 wtime 0 byoyomi 30\nponderhit", "bestmove");

    let mate = session.ask(format!("position sfen {TSUME_IN_ONE}\ngo depth 2"), "bestmove");
    assert_has(&mate, &["score mate 1 ", "bestmove G*5b"]);
    assert_eq!(session.answer(&format!("position sfen {TSUME_IN_ONE} moves G*5b\ngo depth 1"), "bestmove"), "resign");
}

#[test]
fn usi_solves_mating_problems_by_checks_alone() {
    let mut session = engine("usi");
    let mut solve = |position: &str, time| session.ask(format!("position {position}\ngo mate {time}"), "checkmate");
    assert_eq!(solve(&format!("sfen {TSUME_IN_ONE}"), "infinite"), "checkmate G*5b");
    let line = solve(&format!("sfen {TSUME_IN_THREE}"), "100000");
    assert!(line.starts_with("checkmate 1f5b+ ") && line.split(' ').count() == 4, "{line}");
    assert_eq!(solve("startpos", "infinite"), "checkmate nomate");
    assert_eq!(solve(&format!("sfen {TSUME_IN_THREE}"), "0"), "checkmate timeout");
}

#[test]
fn an_sfen_is_read_wherever_a_fen_is() {
    let count = |fen| output(&["perft", "--variant", "shogi", "--fen", fen, "--depth", "1", "--divide"]);
    assert_has(&count(AFTER_BISHOP_TRADE), &["B@a5: 1"]);
    assert_has(&count("4k4/9/9/9/9/9/9/9/4K4[G] w - - 0 1"), &["G@a5: 1"]);
}

#[test]
fn ucci_counts_ranks_from_zero_and_obeys_bans() {
    let mut session = Session::start(&[]);
    assert_has(&session.ask("ucci", "ucciok"), &["option hashsize type spin", "option usemillisec type check"]);
    let set_up = "setoption hashsize 2\nsetoption usebook false\nsetoption newgame\nisready";
    assert_eq!(session.ask(set_up, "readyok"), "readyok");
    assert_has(&session.ask("position startpos moves h2e2 h9g7\nd", "Fen"), &["rnbakab1r/9/1c4nc1/", "/1C2C4/"]);

    let position = format!("position fen {XIANGQI_MATE} r - - 0 1");
    let banned = format!("{position}\nbanmoves a5d5 a5a8\ngo depth 1");
    assert!(!["a5d5", "a5a8"].contains(&session.answer(&banned, "bestmove").as_str()));
    let timed = format!("{position}\ngo time 9000 increment 0 opptime 10 oppincrement 0 depth 2");
    assert_has(&session.ask(timed, "bestmove"), &["score 29999 "]);
    session.ask(format!("{position} moves a5d5\ngo nodes 100"), "nobestmove");
    assert_eq!(session.ask("quit", "bye"), "bye");
}

#[test]
fn xboard_has_its_own_notation_for_them() {
    let mut session = Session::start(&[]);
    assert_has(
        &session.ask("xboard\nprotover 2", "feature done=1"),
        &[",shogi,", ",xiangqi", ",makruk,", ",seirawan,"],
    );
    let scripts = [
        "variant shogi\nforce\nusermove c3c4\nusermove g7g6\nusermove b2h8=\nusermove g9h8\nusermove B@e5",
        "variant shogi\nforce\nsetboard 4k4/9/9/9/4K4/9/9/+P8/9[PPGpr] w 0 1\nusermove a2b2",
        &format!("variant xiangqi\nforce\nsetboard {XIANGQI_MATE} w 0 1\nusermove b0c2"),
        "variant seirawan\nforce\nsetboard r3k2r/8/8/8/8/8/8/R3K2R[HEhe] w KQkq - 0 1\nusermove h1e1h",
    ];
    for script in scripts {
        assert_eq!(session.ask(format!("new\n{script}\nping 1"), "pong"), "pong 1", "{script}");
    }
}

#[test]
fn a_win_that_xboard_cannot_check_is_played_on_against_an_engine() {
    let checks = "usermove a8a9\nusermove e9e8\nusermove a9a8\nusermove e8e9\n".repeat(3);
    let game = format!("new\nvariant shogi\nforce\nsetboard 4k4/R8/9/9/9/9/9/9/4K4[-] w 0 1\n{checks}sd 1\nplayother");
    let mut session = Session::start(&[]);
    session.ask(format!("xboard\n{game}\nusermove a8a9"), "0-1 {perpetual check}");
    session.ask(format!("{game}\ncomputer\nusermove a8a9"), "move e9");
}

#[test]
fn matches_are_played_in_each_protocol() {
    let folder = TempDir::new().unwrap();
    let promoted = "4k4/9/4+P4/9/9/9/9/9/4K4[Gp] w - - 0 1";
    let xiangqi = "3k5/9/9/9/R8/9/9/9/9/1NB1K4 w - - 0 1";
    for (game, protocol, fen) in [("shogi", "proto=usi", promoted), ("xiangqi", "proto=ucci", xiangqi)] {
        let book = save(&folder, "book.epd", fen);
        let mut arguments = vec!["match", "--variant", game, "--games", "2", "--depth", "2", "--openings", &book];
        arguments.extend(["--engine", HENSOKU, protocol, "option.Hash=1", "--engine", HENSOKU, "proto=xboard"]);
        let summary = json(&arguments);
        for engine in summary["engines"].as_array().unwrap() {
            assert_eq!(engine["wins"], 1, "{summary}");
        }
    }
}
