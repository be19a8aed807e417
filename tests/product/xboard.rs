//! The XBoard protocol, in the games that XBoard follows by itself.

use crate::program::{self, Session, assert_has, save};
use hensoku_core::Random;
use hensoku_engine::testing::start_of;
use rand::SeedableRng;

/// An engine at the start of a game, which has then been sent some commands.
pub fn engine(commands: &str) -> Session {
    let mut session = Session::start(&[]);
    session.ask("xboard\nprotover 2", "feature done=1");
    session.ask(format!("memory 8\ncores 1\nnew\nrandom\nlevel 0 0:30 0.5\nsd 4\n{commands}\nping 0"), "pong 0");
    session
}

/// The output of some commands, without the closing `pong`.
pub fn output(session: &mut Session, commands: &str) -> String {
    session.ask(format!("{commands}\nping 9"), "pong 9").trim_end_matches("pong 9").trim_end().into()
}

#[test]
fn it_offers_only_games_that_xboard_can_show() {
    let features = Session::start(&[]).ask("xboard\r\nprotover 2\r", "feature done=1");
    assert_has(&features, &["ping=1", "sigint=0", "variants=\"normal,", "capablanca", "fischerandom", "kingofthehill"]);
    assert_has(&features, &[",glinski,", ",krieg-spiel,", ",custom,", "/// circe ///"]);
    assert!(["ploy,", "chakra", "wellisch", "trichess"].iter().all(|name| !features.contains(name)));
    assert_has(
        &output(&mut engine(""), "variant trichess"),
        &["tellusererror XBoard cannot show trichess, since it has only two"],
    );
}

#[test]
fn it_describes_a_game_that_xboard_does_not_know() {
    let setup = output(&mut engine(""), "variant mini5x6");
    assert_has(&setup, &["setup (PNBRQKpnbrqk) 5x6+0_fairy rnbkq/ppppp/5/5/PPPPP/QKBNR w - - 0 1", "piece N& N"]);
}

#[test]
fn it_answers_a_move_before_the_pong_and_takes_moves_back() {
    let mut session = engine("");
    assert_has(&output(&mut session, "undo\nremove"), &["Error (no move to take back): undo", "): remove"]);
    assert!(output(&mut session, "?\ntime 3000\notim 3000\nusermove e2e4").starts_with("move "));
    assert!(output(&mut session, "hint").starts_with("Hint: "));
    assert!(output(&mut session, "remove\nusermove e2e4").starts_with("move "));
    assert_eq!(output(&mut session, "force\nundo\nusermove e7e5\ng1f3"), "");
    assert_eq!(output(&mut session, "usermove e5e4"), "Illegal move (the pawn on e5 cannot move to e4): e5e4");
}

#[test]
fn it_claims_results() {
    let mut session = engine("force\nsetboard 7k/8/6K1/8/8/8/8/R7 w - - 0 1\npost");
    assert_has(&output(&mut session, "go"), &["1 100001 ", "move a1a8\n1-0 {checkmate}"]);
    assert_eq!(output(&mut session, "go"), "1-0 {checkmate}");
    let repeats = "new\nforce\ng1f3\ng8f6\nf3g1\nf6g8\ng1f3\ng8f6\nf3g1\nplayother\nf6g8";
    assert_eq!(output(&mut session, repeats), "1/2-1/2 {repetition}");
}

#[test]
fn it_leaves_a_claim_that_xboard_cannot_check_to_the_losing_engine() {
    let position = "variant kingofthehill\nforce\nsetboard 7k/8/8/8/8/4K3/8/8 w - - 0 1";
    assert_has(&output(&mut engine(position), "go"), &["1-0 {king in the goal}"]);
    assert!(!output(&mut engine(position), "computer\ngo").contains("1-0"));
    assert_eq!(output(&mut engine(position), "computer\nplayother\nusermove e3e4"), "1-0 {king in the goal}");
}

#[test]
fn a_refused_position_is_not_played() {
    let mut session = engine("force");
    let replies = output(&mut session, "setboard 4k3/8/8/8/8/8/8/R7 w - - 0 1\nusermove a1a2\ngo\nvariant gothik\nfoo");
    assert_has(
        &replies,
        &[
            "tellusererror Illegal position: White has no king",
            "Illegal move",
            "Error (unknown game",
            "Error (unknown command): foo",
        ],
    );
    assert!(!replies.contains("\nmove "));
}

#[test]
fn it_speaks_xboards_ranks_and_castling() {
    let mut session = engine("variant grand\nforce");
    assert_eq!(
        output(&mut session, "usermove e2e4\nsetboard 9k/10/8K1/10/10/10/10/10/10/R9[q] w - 0 2\ngo"),
        "move a0a9\n1-0 {checkmate}"
    );
    let castles = "new\nsd 3\nvariant fischerandom\nforce\nsetboard 4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1\nusermove O-O";
    assert_eq!(output(&mut session, castles), "");
}

#[test]
fn analysis_follows_the_moves_until_exit() {
    let mut session = engine("force\nsetboard 7k/8/5K2/8/8/8/8/R7 w - - 0 1");
    session.send("analyze\n.");
    while !session.read_to("").contains(" 100002 ") {}
    session.ask("usermove f6g6\nusermove h8g8\nping 1", "pong 1");
    session.send("undo\nundo\nusermove f6f7\nusermove h8h7");
    // The earlier position's one line may still be on its way.
    assert!((0..2).any(|_| session.read_to("1 100001 ").ends_with("a1h1")));
    session.ask("exit\nping 2", "pong 2");
    assert_eq!(session.close(), "");
}

#[test]
fn move_now_ends_a_long_think_and_force_calls_it_off() {
    let mut session = engine("sd 99\nst 1000\npost");
    session.ask("go", "5 ");
    session.ask("?", "move ");
    session.ask("go", "5 ");
    assert!(!output(&mut session, "force").contains("move "));
}

#[test]
fn it_ponders_on_the_reply_that_it_expects() {
    let mut session = engine("hard\nsd 6");
    let guess = session.answer("usermove e2e4", "Hint:");
    let reply = output(&mut session, &format!("usermove {guess}"));
    assert!(reply.starts_with("move "), "{reply}");
}

#[test]
fn it_takes_a_draw_only_when_it_stands_worse() {
    let mut session = engine("force\nsetboard 4k3/pppp4/8/8/8/8/8/4K3 w - - 0 1");
    assert!(output(&mut session, "go").starts_with("move "));
    assert_eq!(output(&mut session, "draw"), "offer draw");
    assert!(output(&mut session, "go").starts_with("move "));
    assert_eq!(output(&mut session, "draw"), "");
}

#[test]
fn level_ignores_what_follows_the_time() {
    let mut session = engine("");
    assert_eq!(output(&mut session, "level 40 25+5 0\nlevel 40 0:30+0:10 0\nwhite\nblack"), "");
    assert_has(&output(&mut session, "level 40 soon 0"), &["Error (level needs a number, not 'soon')"]);
}

#[test]
fn a_dummy_move_before_a_position_is_not_illegal() {
    let mut session = engine("variant racingkings\nforce");
    let position = "setboard 8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1";
    assert_has(&output(&mut session, "b2b3"), &["Illegal move"]);
    assert_has(&output(&mut session, &format!("b2b4\n{position}")), &["Illegal move"]);
    let reply = output(&mut session, &format!("new\nsd 1\nvariant racingkings\nforce\nb2b3\n{position}\ngo"));
    assert!(reply.contains("\nmove ") && !reply.contains("Illegal"), "{reply}");
}

#[test]
fn a_null_move_is_taken_only_while_the_engine_does_not_play() {
    let mut session = engine("");
    assert_has(&output(&mut session, "usermove @@@@"), &["Illegal move"]);
    assert_eq!(output(&mut session, "force\ne2e4\n@@@@\nd2d4\nundo\nundo\ne7e5"), "");
}

#[test]
fn move_now_reaches_a_search_that_waits_its_turn() {
    let mut session = engine("sd 99\nst 1000");
    assert_eq!(output(&mut session, "go\ngo\n?").matches("move ").count(), 2);
}

#[test]
fn games_for_xboard_have_its_ranks_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let kept = save(&folder, "kept.pgn", "");
    output(&mut engine(&format!("option GameFile={kept}")), "variant grand\nforce\ne2e4\nnew");
    assert_has(&std::fs::read_to_string(&kept).unwrap(), &["1. e4 *"]);
    // From 1, e4 would be legal too.
    let from_one = program::output(&["pgn", &kept]);
    assert!(from_one.contains("1. e5 *") && !from_one.contains("FirstRank"), "{from_one}");

    let games = "[Variant \"grand\"]\n[FEN \"R9/10/5k4/10/3pP5/10/10/10/4K5/R9 w - d7 0 1\"]\n1. exd7 Kf7 2. R10a5 *\n\
                 [Variant \"grand+dicecount\"]\n1. roll1,e5 *\n\
                 [Event \"Chess\"]\n1. e4 *";
    let ours = save(&folder, "ours.pgn", games);
    let written = program::output(&["pgn", "--xboard", &ours]);
    assert_has(&written, &["w d6 0 1", "1. exd6 Kf6 2. R9a4 *", "1. roll1,e4 *", "1. e4 *"]);
    assert_eq!(program::output(&["pgn", &save(&folder, "xboards.pgn", written)]), program::output(&["pgn", &ours]));
}

#[test]
fn a_lower_bound_is_marked_in_both_protocols() {
    const NODES: u32 = 256;
    let mut uci = Session::start(&[]);
    let mut ends_on_bound = |fen: &String| {
        let reply = uci.ask(format!("ucinewgame\nposition fen {fen}\ngo nodes {NODES}"), "bestmove");
        reply.lines().nth_back(1).unwrap().contains(" lowerbound ")
    };
    let mut game = start_of("chess");
    let mut random = Random::seed_from_u64(1);
    let mut fens = (0..1000).map(|_| {
        game.play_at_random(&mut random);
        if game.outcome().is_some() {
            game.restart();
        }
        game.fen()
    });
    let bounded = fens.find(&mut ends_on_bound).unwrap();
    let exact = fens.find(|fen| !ends_on_bound(fen)).unwrap();

    for (fen, is_bound) in [(bounded, true), (exact, false)] {
        let script = format!("xboard\naccepted hensoku\nnew\npost\nforce\nsetboard {fen}\nnodes {NODES}\ngo");
        let reply = Session::start(&[]).ask(script, "move ");
        assert_eq!(reply.lines().nth_back(1).unwrap().ends_with('!'), is_bound, "{reply}");
    }
}
