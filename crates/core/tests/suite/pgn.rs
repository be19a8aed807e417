//! Reading and writing PGN.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::*;
use hensoku_core::testing::names;
use hensoku_core::variant::Catalogue;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde_json::Value;

fn start(name: &str) -> Game {
    Game::new(Catalogue::default().load(name, false).unwrap())
}

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Scoresheet, BadGame>> {
    let mut replayer = Replayer::new(Catalogue::default(), start("chess"));
    Lexer::new(text.as_ref()).map(|game| replayer.replay(game.unwrap(), &mut |_| {})).collect()
}

/// The game of a text that has exactly one.
fn only(text: impl AsRef<[u8]>) -> Scoresheet {
    let mut games = read(text);
    assert_eq!(games.len(), 1);
    games.remove(0).unwrap_or_else(|error| panic!("{error}"))
}

/// The movetext as it is written, on one line.
fn moves(sheet: &Scoresheet) -> String {
    let pgn = sheet.to_string();
    let (_tags, movetext) = pgn.split_once("\n\n").unwrap();
    movetext.trim().replace('\n', " ")
}

#[test]
fn moves_are_read_as_people_spell_them() {
    let ready = "[FEN \"r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQq d6 0 10\"]\n";
    let spellings = [
        ("1.e4 1....e5 2 Nf3+ nc6 3.♗b5 1-0", "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0"),
        ("1. e2-e4 e7e5 2. Ng1f3!? Nxc6 ½–½", "1. e4 e5 2. Nf3 $5 Nc6 1/2-1/2"),
        (
            "1. d4 d5$1 (1... Nf6 2. c4 (2. -- e5 $13) 2... g6) 2. c4 +=",
            "1. d4 d5 $1 (1... Nf6 2. c4 (2. -- e5 $13) 2... g6) 2. c4 $14 *",
        ),
        (
            "{start} 1. f3 {[%emt 0:0:4]} e5 ; a } b\r2. g4\n% escaped\nQh4",
            "{start} 1. f3 {[%emt 0:0:4]} 1... e5 {a ) b} 2. g4 Qh4# 0-1",
        ),
        (&format!("{ready}10. 0-0 Kd7 *"), "10. O-O Kd7 *"),
        (&format!("{ready}10. 0-0-0# Ke7 11. b8Q 0-1"), "10. O-O-O Ke7 11. b8=Q 0-1"),
        (&format!("{ready}10. exd6 e.p. Kd7 11. ba8=n"), "10. exd6 Kd7 11. bxa8=N *"),
        (&format!("{ready}10. ed6ep"), "10. exd6 *"),
        ("1. e4!N+- e5⩲ 1/2", "1. e4 $1 $146 $18 e5 $14 1/2-1/2"),
        (
            "[Variant \"dicecount\"] 1. roll2, e4 d4 roll1,Nf6 (roll2 a6,a5)",
            "1. roll2,e4,d4 roll1,Nf6 (1... roll2,a6,a5) *",
        ),
        ("[Variant \"refusal\"] e4 accept e5 refuse d5 exd5", "1. e4 accept e5 refuse d5 2. exd5 *"),
        ("[Variant \"threelevel\"] 1g12g3 3b83c6", "1. N2g3 N3c6 *"),
    ];
    for (text, clean) in spellings {
        assert_eq!(moves(&only(text)), clean);
    }
}

#[test]
fn san_names_the_file_or_else_the_rank_or_else_both() {
    let mut game = start("chess");
    game.set_fen("8/k7/8/3Q3Q/8/8/7K/7Q w - - 0 1").unwrap();
    let san = |text: &str| game.san(game.read_step(text).unwrap()).to_string();
    assert_eq!(["d5d1", "h1d1", "h5d1", "h1a1"].map(san), ["Qdd1", "Q1d1", "Qh5d1", "Qa1+"]);
    assert!(game.read_step("Qd1").unwrap_err().reason.contains("ambiguous"));
}

#[test]
fn tags_are_read_as_programs_write_them() {
    let sheet =
        only(b"\xef\xbb\xbf[White \"M\xfcller\"]\r\n\r\n[black \"Ren\xc3\xa9 \"R\" \\\\\"] [Round \"\"]\r\n1. e4");
    assert_eq!(sheet.tags.get("White"), Some("Müller"));
    assert_eq!(sheet.tags.get("Black"), Some("René \"R\" \\"));
    assert_eq!(sheet.tags.get("Round"), Some(""));
}

#[test]
fn variants_are_known_by_other_programs_names() {
    let spellings = [
        ("Three-check", "3check"),
        ("fischerandom", "chess960"),
        ("From Position", "chess"),
        ("King of the Hill", "kingofthehill"),
        ("normal", "chess"),
    ];
    for (spelling, name) in spellings {
        assert_eq!(only(format!("[Variant \"{spelling}\"]\n\n1. e4")).game.variant.name(), name);
    }
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let errors = [
        ("1. e4\ne4 1-0", "line 4: illegal step 'e4': no pawn of Black's can move to e4"),
        ("1. e4 {never closed\n\n", "line 3: a comment is never closed"),
        ("1. e4 (1. d4 1-0", "line 3: a variation is never closed"),
        ("1. e4 ) *", "closes no variation"),
        ("1. e4 日本 *", "'日本' is no move"),
        ("[White]\n1. e4 *", "is no tag"),
        ("[Variant \"chses\"] *", "did you mean chess"),
        ("[FEN \"8/8 w\"] *", "bad FEN board"),
        ("1. e4 f5 2. Qh5 -- *", "null move"),
        (&format!("1. e4 {} *", "(e4 ".repeat(1000)), "nest at most"),
        (&format!("1. e4 {{{}}} e5 *", "x".repeat(9 << 20)), "at most 8 MB"),
    ];
    for (text, reason) in errors {
        let games = read(format!("1. d4 *\n[Event \"bad\"]\n{text}\n[Event \"good\"]\n1. c4 *"));
        let [Ok(_), Err(error), Ok(last)] = &games[..] else { panic!("{reason}") };
        assert_eq!(error.number, 2, "{error}");
        assert!(error.to_string().contains(reason), "{error}");
        assert_eq!(last.tags.get("Event"), Some("good"));
        assert_eq!(moves(last), "1. c4 *");
    }
}

#[test]
fn games_without_a_result_or_moves_stay_apart() {
    let games = read("1. e4 e5\n\n1. d4\n[Event \"a\"]\n\n[Event \"b\"]\n1. c4\n\u{feff}[Event \"c\"] * {the end}");
    assert_eq!(games.iter().flatten().count(), 5);
}

#[test]
fn any_text_stays_text() {
    let name = "a\"] \\ {b}\n[Event \"c\"]";
    let comment = format!("}} 1-0 {}", "% [Event \"x\"] ".repeat(30));
    let mut sheet = only("1. e4");
    sheet.tags.set("White", name);
    sheet.notes.push((1, Note::Comment(comment)));

    let again = only(sheet.to_string());
    assert_eq!(again.tags.get("White").unwrap(), name.replace('\n', " "));
    assert_eq!(again.game.played(), 1);
    assert_eq!(again.notes.len(), 1);
}

#[test]
fn json_has_the_tags_and_the_main_line() {
    let json = only("[White \"Ann\"] 1. e4 (1. d4) e5 *").as_json();
    assert_eq!(json["tags"]["White"], "Ann");
    assert_eq!(json["variant"], "chess");
    assert_eq!(json["fen"], start("chess").fen());
    assert_eq!(json["steps"], Value::from(["e2e4", "e7e5"]));
    assert_eq!(json["result"], "*");
    assert_eq!(json.get("outcome"), Some(&Value::Null));
}

/// A game of random steps, with a glyph and a variation now and then.
fn random_scoresheet(variant: &str) -> Scoresheet {
    const MAX_STEPS: usize = 300;
    const STEPS_BETWEEN_NOTES: usize = 40;

    let mut random = Random::seed_from_u64(5);
    let mut game = start(variant);
    let mut notes = Vec::new();
    while game.played() < MAX_STEPS
        && let Some(&step) = game.steps().choose(&mut random)
    {
        game.play(&[step]);
        if game.played().is_multiple_of(STEPS_BETWEEN_NOTES) {
            let other = game.truncated(game.start_of_last_turn()).steps()[0];
            notes.push((game.played(), Note::Glyph(2)));
            notes.push((game.played(), Note::Variation(vec![other], vec![])));
        }
    }

    let result = game.outcome().map_or("*".into(), |outcome| outcome.score());
    Scoresheet { tags: Tags::default(), game, notes, result }
}

#[test]
fn a_random_game_of_every_variant_survives_writing_and_reading() {
    /// A FEN tag can be longer than a line of moves.
    const MAX_TAG_LINES: usize = 10;

    let main_line = |sheet: &Scoresheet| sheet.game.steps_in(0..sheet.game.played());
    names().par_iter().for_each(|name| {
        let sheet = random_scoresheet(name);
        let pgn = sheet.to_string();
        assert!(pgn.lines().skip(MAX_TAG_LINES).all(|line| line.len() <= 80), "{pgn}");

        let again = only(pgn);
        assert_eq!(main_line(&again), main_line(&sheet), "{name}");
        assert_eq!(again.notes, sheet.notes, "{name}");
        assert_eq!(again.result, sheet.result, "{name}");
    });
}
