//! The Universal Chess Interface.

use crate::program::{Session, assert_has};

fn engine(game: &str) -> Session {
    let mut session = Session::start(&[]);
    session.ask("uci", "uciok");
    assert_eq!(session.ask(format!("setoption name UCI_Variant value {game}\nisready"), "readyok"), "readyok");
    session
}

#[test]
fn it_lists_its_options_and_games() {
    let options = Session::start(&[]).ask("\u{feff}uci\r", "uciok");
    assert_has(&options, &["id name Hensoku", "var glinski", "name UCI_Chess960", "name Move Overhead", "name Seed"]);
}

#[test]
fn it_plays_whole_games_against_itself() {
    for name in [
        "chess",
        "giveaway",
        "doublemove",
        "dice",
        "glinski+circe",
        "refusal",
        "dicechess",
        "screen",
        "grid+kriegspiel",
    ] {
        let mut session = engine(name);
        let mut game = hensoku::Game::new(name).unwrap();
        let mut moves = String::new();
        while game.result().is_none() {
            let turn = session.answer(&format!("position startpos moves {moves}\ngo nodes 1000"), "bestmove");
            game.play(&turn).unwrap();
            moves += &format!(" {turn}");
        }
        let result = session.ask(format!("position startpos moves {moves}\nresult"), "result");
        assert_eq!(result, format!("result {}", game.result().unwrap()));
    }
}

#[test]
fn perft_lists_each_step_and_d_gives_a_fen_that_reads_back() {
    let mut session = engine("doublemove");
    let counts = session.ask("position startpos moves e2e4\ngo perft 1", "Nodes searched");
    assert_has(&counts, &["e4e5: 1\n", "Nodes searched: 30"]);

    let diagram = session.ask("d", "Fen: ");
    let (_, fen) = diagram.rsplit_once("Fen: ").unwrap();
    assert_eq!(session.ask(format!("position fen {fen}\ngo perft 1"), "Nodes searched"), counts);
}

#[test]
fn bad_input_names_its_cause_and_the_engine_carries_on() {
    let mut session = engine("chess");
    let cases: [(&[u8], &str); 13] = [
        (b"position fen 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "side not to move (Black) is in check"),
        (b"position fen 4k3/8/8/8/8/8/8/R7 w - - 0 1", "White has no king"),
        (b"position fen 4k3/9/8/8/8/8/8/4K3 w", "rank 7 has 9 cells"),
        (b"position startpos moves e2e5", "the pawn on e2 cannot move to e5"),
        (b"position startpos moves \xff\xfe", "illegal step"),
        (b"position", "startpos or fen"),
        (b"setoption name Hsah value 1", "did you mean Hash?"),
        (b"setoption name Threads value 0", "from 1 to"),
        (b"setoption name Hash value 33000000", "does not fit"),
        (b"setoption name UCI_Variant value circee", "did you mean circe"),
        (b"setoption name UCI_Variant value circe+atomic", "circe and atomic cannot be combined"),
        (b"position startpos\ngo depth x", "depth needs a number"),
        (b"isredy", "did you mean isready?"),
    ];
    for (command, cause) in cases {
        assert_has(&session.ask([command, b"\nisready"].concat(), "readyok"), &["info string error: ", cause]);
    }
    assert_eq!(session.answer("position startpos moves e2e4 e2e4\ngo depth 1", "bestmove"), "(none)");
    assert_eq!(session.answer("position fen 7k/8/6K1/8/8/8/8/R7 w\ngo depth 3", "bestmove"), "a1a8");
}

#[test]
fn rights_that_cannot_exist_are_dropped_with_a_warning() {
    let mut session = engine("chess");
    let shown = session.ask("position fen r2k3r/8/8/8/8/8/8/R3K2R b KQkq - 0 1\nd", "Fen:");
    assert_has(&shown, &["warning: castling rights 'kq' dropped", " b KQ - "]);
    let shown = session.ask("position fen  \"k7/8/8/4P3/8/8/5K2/8  w - d6\"\nd", "Fen:");
    assert_has(&shown, &["warning: en passant cell 'd6' dropped", " w - - 0 1"]);
}

#[test]
fn it_listens_while_it_searches_and_holds_an_unbounded_answer() {
    let mut session = engine("chess");
    assert_eq!(session.ask("stop\nisready", "readyok"), "readyok");
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 100 btime 100", "ponderhit")] {
        // The pawns keep it from being an ending that a table answers at once.
        session.ask(format!("position fen 7k/8/6K1/8/8/8/6PP/R7 w\n{go}"), "info depth 5");
        assert!(!session.ask("isready", "readyok").contains("bestmove"));
        assert_eq!(session.answer(release, "bestmove"), "a1a8");
    }
    session.send("position startpos\ngo infinite");
    assert_has(&session.close(), &["bestmove"]);
}

#[test]
fn piped_searches_are_answered_in_order() {
    let mut session = engine("chess");
    session.send("go depth 7\nposition fen 7k/8/6K1/8/8/8/8/R7 w\nsetoption name HASH value 2\ngo depth 2\nresult");
    let output = session.close();
    assert!(output.find("info depth 7") < output.find("bestmove a1a8"), "{output}");
    assert!(output.ends_with("result *"), "{output}");
}

#[test]
fn an_empty_clock_still_gets_a_legal_move() {
    let mut session = engine("chess");
    for limits in ["wtime 0 btime 0", "wtime -50 btime 1000", "winc 100", "movetime 0", "depth 0", "nodes 0"] {
        let step = session.answer(&format!("go {limits}"), "bestmove");
        assert!(hensoku::Game::new("chess").unwrap().steps().contains(&step), "{limits}");
    }
    assert_eq!(session.answer("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3", "bestmove"), "(none)");
}

#[test]
fn there_are_no_more_lines_than_turns() {
    let mut session = engine("giveaway");
    session.send("setoption name multipv value 50\nsetoption name Threads value 3");
    let output = session.ask("position startpos moves e2e4 a7a5 c2c4 d7d5\ngo depth 5", "bestmove");
    assert!(output.contains("multipv 2") && !output.contains("multipv 3"), "{output}");
}

#[test]
fn mates_have_their_distance_and_searchmoves_limits_the_choice() {
    let mut session = engine("chess");
    session.send("position fen 7k/8/8/8/8/8/1R6/R3K3 w");
    assert_has(&session.ask("go depth 8", "bestmove"), &["score mate 2 "]);
    assert_has(&session.ask("go mate 2", "bestmove"), &["score mate 2 "]);
    assert_eq!(session.answer("go searchmoves e1d1 depth 6", "bestmove"), "e1d1");
}

/// The nodes of a search to a fixed depth, after an option has been set.
fn nodes_after(session: &mut Session, option: &str) -> u64 {
    let output = session.ask(format!("setoption name {option}\ngo depth 8"), "bestmove");
    assert!(!output.contains("error"), "{output}");
    let (_, rest) = output.rsplit_once(" nodes ").unwrap();
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn clear_hash_makes_a_search_repeat_and_a_skill_level_bounds_it() {
    let mut session = engine("chess");
    let first = nodes_after(&mut session, "Ponder value true");
    assert_ne!(nodes_after(&mut session, "Ponder value false"), first);
    assert_eq!(nodes_after(&mut session, "Clear Hash"), first);
    assert!(nodes_after(&mut session, "Skill Level value 0") < first);
}

#[test]
fn chess960_changes_how_castling_is_written() {
    let mut session = engine("chess");
    assert_has(&session.ask("position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo perft 1", "Nodes"), &["e1g1"]);
    assert_has(&session.ask("setoption name UCI_Chess960 value true\ngo perft 1", "Nodes"), &["e1h1"]);
}

#[test]
fn a_seed_makes_the_rolls_repeat() {
    let mut session = engine("dice");
    let mut rolls = |seed: u32| {
        session.send(format!("setoption name Seed value {seed}"));
        (0..24).map(|_| session.answer("go depth 1", "bestmove")[.."roll1".len()].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(rolls(7), rolls(7));
    assert_ne!(rolls(7), rolls(8));
}

#[test]
fn a_game_of_two_thousand_steps_can_be_searched() {
    let mut session = engine("chess");
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(500);
    assert_eq!(
        session.ask(format!("position startpos moves {moves}\nresult"), "result"),
        "result 1/2-1/2 {repetition}"
    );
    assert_ne!(session.answer("go depth 4", "bestmove"), "(none)");
}

#[test]
fn the_engine_rolls_with_the_right_chances() {
    let mut session = engine("dicecount");
    session.send("setoption name Seed value 1\nposition fen 7k/8/8/8/8/8/P7/K7 w");
    let fours = (0..600).filter(|_| session.answer("go nodes 1", "bestmove").starts_with("roll4")).count();
    assert!((260..340).contains(&fours), "{fours}");
}

#[test]
fn a_roll_that_is_the_whole_turn_is_held_like_any_answer() {
    let mut session = engine("threedice");
    session.send("setoption name Seed value 1");
    let mut whole_turns = 0;
    for (go, release) in [("go infinite", "stop"), ("go ponder depth 1", "ponderhit")].repeat(25) {
        assert!(!session.ask(format!("{go}\nisready"), "readyok").contains("bestmove"));
        whole_turns += u32::from(!session.answer(release, "bestmove").contains(','));
    }
    assert!(whole_turns > 1);
}

#[test]
fn unknown_words_are_skipped_and_the_rest_is_obeyed() {
    let mut session = engine("chess");
    assert_has(&session.ask("joho isready", "readyok"), &["unknown command 'joho'"]);
    assert_eq!(session.ask("debug on\risready", "readyok"), "readyok");
    session.send("joho position foo fen 7k/8/6K1/8/8/8/8/R7 w\nsetoption foo name MultiPV value 2");
    assert_has(&session.ask("go foo depth 1 bar", "bestmove"), &["multipv 2", "bestmove a1a8"]);
    assert_eq!(session.answer("go searchmoves foo a1a2 DEPTH 1", "bestmove"), "a1a2");
    assert_has(&session.ask("position startpos foo moves e2e4\nd", "Fen:"), &["/4P3/"]);
    assert_eq!(session.answer("position startpos e2e4\ngo depth 1", "bestmove"), "(none)");
    assert_has(&session.ask("position startpos\ngo btime 1 depth 6", "bestmove"), &["info depth 6 ", " ponder "]);
}

#[test]
fn a_null_move_lets_the_turn_go_by() {
    let mut session = engine("chess");
    assert_has(&session.ask("position startpos moves e2e4 0000\nd", "Fen:"), &["/RNBQKBNR w KQkq - "]);
    assert_eq!(session.answer("position startpos moves f2f3 e7e5 g2g4 0000 0000\ngo depth 2", "bestmove"), "d8h4");
    let in_check = session.ask("position startpos moves e2e4 f7f5 d1h5 0000\ngo depth 1", "bestmove");
    assert_has(&in_check, &["null move cannot be made in check", "bestmove (none)"]);
}

#[test]
fn stop_ends_all_that_was_asked_for_before_it_and_nothing_later() {
    let mut session = engine("chess");
    session.send("go depth 99\ngo perft 20\ngo depth 99\ngo infinite\nstop\ngo depth 7");
    let stopped: String = (0..3).map(|_| session.read_to("bestmove")).collect();
    assert!(!stopped.contains("Nodes searched"), "{stopped}");
    assert_has(&session.read_to("bestmove"), &["info depth 7 "]);
}

#[test]
fn a_perft_can_be_stopped_and_then_has_no_count() {
    let mut session = engine("glinski+replacement+checkless");
    assert_eq!(session.ask("go perft 20\nisready", "readyok"), "readyok");
    assert_eq!(session.ask("stop\nisready", "readyok"), "info string perft was stopped, and has no count\nreadyok");
    session.ask("go perft 20\nisready", "readyok");
    session.send("quit");
    assert!(!session.close().contains("Nodes searched"));
}

#[test]
fn a_script_gets_its_whole_counts() {
    for ending in ["", "quit", "isready\nquit"] {
        let mut session = Session::start(&[]);
        session.send(format!("go perft 4\nposition startpos moves e2e4\ngo perft 4\n{ending}"));
        assert_has(&session.close(), &["Nodes searched: 197281", "Nodes searched: 405385"]);
    }
}

#[test]
fn a_limited_elo_takes_the_place_of_the_skill_level() {
    let mut session = engine("chess");
    let full = nodes_after(&mut session, "UCI_Elo value 1000");
    session.send("ucinewgame");
    assert!(nodes_after(&mut session, "UCI_LimitStrength value true") < full / 4);
    assert!(nodes_after(&mut session, "Skill Level value 20") < full / 4);
    session.send("ucinewgame");
    assert_eq!(nodes_after(&mut session, "UCI_LimitStrength value false"), full);
}

#[test]
fn wdl_agrees_with_the_score() {
    let mut session = engine("chess");
    assert!(!session.ask("go depth 1", "bestmove").contains("wdl"));
    session.send("setoption name UCI_ShowWDL value true");
    let mut wdl = |fen: &str| -> Vec<u32> {
        let output = session.ask(format!("position fen {fen}\ngo depth 5"), "bestmove");
        let (_, rest) = output.rsplit_once(" wdl ").unwrap();
        rest.split_whitespace().take(3).map(|number| number.parse().unwrap()).collect()
    };
    assert_eq!(wdl("7k/8/6K1/8/8/8/8/R7 w"), [1000, 0, 0]);
    assert_eq!(wdl("7k/8/6K1/8/8/8/8/R7 b"), [0, 0, 1000]);
    assert_eq!(wdl("R6k/8/6K1/8/8/8/8/8 b"), [0, 0, 1000]);
    assert_eq!(wdl("7k/8/6K1/8/8/8/8/B7 b"), [0, 1000, 0]);
    assert_eq!(wdl("7k/8/6QK/8/8/8/8/8 b"), [0, 1000, 0]);

    let ahead = wdl("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w");
    assert_eq!(ahead.iter().sum::<u32>(), 1000);
    assert!(ahead[0] > ahead[1] && ahead[1] > ahead[2], "{ahead:?}");
}

#[test]
fn a_position_that_continues_the_last_is_the_same_as_a_fresh_one() {
    let fen_after = |session: &mut Session, commands: &str| session.ask(format!("{commands}\nd\nisready"), "readyok");
    let whole = "position startpos moves e2e4 e7e5 g1f3";
    let fresh = fen_after(&mut engine("chess"), whole);
    assert_has(&fresh, &["5N2/PPPP1PPP/RNBQKB1R b"]);

    let mut session = engine("chess");
    for before in ["", "position startpos moves e2e4", "position startpos moves e2e4 e7e5 g1f3 b8c6", whole] {
        assert_eq!(fen_after(&mut session, &format!("{before}\n{whole}")), fresh, "{before}");
    }
    let recompiled = format!("position startpos moves e2e4\nsetoption name UCI_Chess960 value true\n{whole}");
    assert_has(&fen_after(&mut session, &recompiled), &["5N2/PPPP1PPP/RNBQKB1R b"]);
}

#[test]
fn a_position_does_not_depend_on_the_one_before() {
    let commands = [
        "startpos moves e2e4 e7e5 g1f3",
        "startpos moves e2e4 e7e5 f1c4 0000 d1h5",
        "startpos moves e2e4 e7e5 2. g1f3",
        "startpos moves e2e4 e7e5 d2d4",
        "startpos moves e2e4,e7e5",
        "startpos moves e2e4 e7e5 e1e3",
        "startpos moves e2e4 c7c5",
        "fen 4k3/2p5/8/8/8/8/4P3/4K3 w - - 0 1 moves e2e4 c7c5",
    ];
    let mut session = engine("chess");
    for command in commands {
        let script = format!("position {command}\nd\nisready");
        assert_eq!(session.ask(&script, "readyok"), engine("chess").ask(&script, "readyok"));
    }
}

/// The chariot has checked the general to and fro, and the start has come round once.
const PERPETUAL_CHECK: &str = "i9i10 d10d9 i10i9 d9d10 i9i10 d10d9";

#[test]
fn it_lets_a_perpetual_check_lose() {
    let position = format!("position fen 3k5/8R/9/9/9/9/9/9/9/4K4 w - - 0 1 moves {PERPETUAL_CHECK} i10i9");
    let reply = engine("xiangqi").ask(format!("{position}\ngo depth 2"), "bestmove");
    assert_has(&reply, &["score mate 1 ", "bestmove d9d10"]);
}

#[test]
fn it_seeks_no_draw_in_a_perpetual_check() {
    let position = format!("position fen 3k5/8R/9/9/r8/1r7/9/9/9/4K4 w - - 0 1 moves {PERPETUAL_CHECK}");
    let mut session = engine("xiangqi");
    assert_has(&session.ask(format!("{position}\ngo depth 3 searchmoves i10i9"), "bestmove"), &["score mate -1 "]);
    assert_ne!(session.answer("go depth 3", "bestmove"), "i10i9");
}

#[test]
fn it_sees_who_wins_a_draw_on_points() {
    let mut session = engine("janggi");
    for (army, score) in [("w", "score mate 1 "), ("b", "score mate -1 ")] {
        let position = format!("position fen 3k5/9/9/9/9/9/9/9/R8/5K3 {army} - - 99 80");
        assert_has(&session.ask(format!("{position}\ngo depth 2"), "bestmove"), &[score]);
    }
}

#[test]
fn it_shields_a_capture_with_the_duck() {
    let position = "position fen 3r2k1/5ppp/8/3n4/8/8/5PPP/3Q2K1 w - - 0 1";
    let turn = engine("duck").answer(&format!("{position}\ngo depth 3"), "bestmove");
    assert!(["d1d5,d5d6", "d1d5,d5d7"].contains(&turn.as_str()), "{turn}");
}
