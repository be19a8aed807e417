//! Games from Fairy-Stockfish's `variants.ini`.

use crate::program::{Session, assert_has, output, refusal, save};
use hensoku_core::Random;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::{Catalogue, with_ruleset};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use std::path::Path;
use tempfile::TempDir;

/// The games that a section can inherit from.
const PARENTS: &str = include_str!("../../../crates/core/src/variant/fairy/built_in.ini");
const NO_GAMES_OF_OURS: [&str; 5] = ["defaults", "fairy", "bughouse", "koedem", "supply"];
const STEPS_OF_A_GAME: usize = 40;

/// `screen` is also the name of a built-in game.
const GAMES: &str = "\
[camels:chess]
customPiece1 = n:C
promotionPieceTypes = qrbn

[screen:crazyhouse]
twoBoards = true

[heir:screen]
twoBoards = false

[slip:chess]
castling = True

[orphan:nobody]

[circle:circle]

[twins:chess]
startFen = 4k3/8/8/8/8/8/8/3KK3 w
";

/// The legal moves at the start of the one game of a file.
fn moves(ini: &str) -> String {
    let folder = TempDir::new().unwrap();
    let text = output(&["perft", "--depth", "1", "--divide", "--variant-file", &save(&folder, "variants.ini", ini)]);
    let mut moves: Vec<&str> = text.lines().filter_map(|line| line.strip_suffix(": 1")).collect();
    moves.retain(|step| !step.contains(' '));
    moves.sort_unstable();
    moves.join(" ")
}

#[test]
fn a_refused_section_names_its_key_and_line_and_the_others_load() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "variants.ini", GAMES);
    for (game, place, cause) in [
        ("screen", "section 'screen', line 6: key 'twoBoards'", "second board"),
        ("slip", "section 'slip', line 12: key 'castling'", "true or false"),
        ("orphan", "section 'orphan', line 14", "'nobody'"),
        ("circle", "section 'circle', line 16", "inherits from itself"),
        ("twins", "section 'twins', line 19: key 'startFen'", "king"),
    ] {
        assert_has(&refusal(&["rules", game, "--variant-file", &file]), &[place, cause]);
    }

    let mut engine = Session::start(&[]);
    engine.send(format!("uci\nsetoption name VariantPath value {file}\nsetoption name UCI_Variant value heir\n"));
    assert_has(&engine.ask("position startpos moves e2e4 d7d5 e4d5 d8d5\ngo perft 1\n", "Nodes"), &["P@e4"]);
}

#[test]
fn a_file_loads_as_its_author_keeps_it() {
    let ini = "\u{feff}; mine\r\n[ old : chess ] # a comment\r\n  promotionRank=7 \r\npromotionPieceTypes = q\r\n\
               promotionPieceTypes = r ; only rooks\r\nnoSuchKey = 1\r\nstartFen = k/8/7P/8/8/8/PP/KB\r\n\
               doubleStep = false\r\nmobilityRegionWhiteBishop = c2\r\n";
    assert_eq!(moves(ini), "a2a3 b1c2 b2b3 h6h7r");
}

#[test]
fn betza_has_the_meaning_that_fairy_stockfish_gives_it() {
    for (betza, expected) in
        [("flN", "c3a4"), ("hrN", "c3a4 c3b1 c3d5 c3e2"), ("fsK", "c3b3 c3b4 c3d3 c3d4"), ("fWnHDD", "c3c4")]
    {
        let ini = format!("[t]\nmaxRank = 5\nmaxFile = e\ncustomPiece1 = x:{betza}\nstartFen = 5/5/2X2/5/5 w");
        assert_eq!(moves(&ini), expected, "{betza}");
    }
}

#[test]
fn converted_files_play_alike_and_nothing_is_overwritten() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "variants.ini", GAMES);
    let out = folder.path().join("games");
    let convert = ["convert", &file, "--out", out.to_str().unwrap()];
    assert_has(&output(&convert), &["Converted 2 of 7"]);

    let rules = |path: &str| output(&["rules", "camels", "--variant-file", path]);
    assert_eq!(rules(out.to_str().unwrap()), rules(&file));

    std::fs::write(out.join("heir.toml"), "mine").unwrap();
    std::fs::remove_file(out.join("camels.toml")).unwrap();
    assert_has(&refusal(&convert), &["heir.toml is there already"]);
    assert_eq!(std::fs::read_to_string(out.join("heir.toml")).unwrap(), "mine");
    assert!(!out.join("camels.toml").exists());
}

#[test]
fn a_pawn_does_not_promote_en_passant_and_a_cannon_hops_over_a_star() {
    let zone = "[t:chess]\npromotionRegionWhite = *6\npromotionPieceTypes = q\nstartFen = 8/8/8/Pp6/8/8/8/8 w - b6";
    assert_eq!(moves(zone), "a5a6q a5b6");
    assert_eq!(moves("[t]\nmaxRank = 1\nmaxFile = d\ncannon = c\nstartFen = C*1c w"), "a1d1");
}

#[test]
fn a_section_without_a_parent_has_nothing_to_promote_to() {
    assert_eq!(moves("[t]\npawn = p\nqueen = q\nstartFen = 8/P7/1P6 w"), "b6b7");
}

#[test]
fn a_second_king_by_promotion_is_no_answer_to_check() {
    assert_eq!(moves("[t:shoshogi]\nstartFen = 4r3k/9/9/E8/9/9/9/9/4K4 w"), "e1d1 e1d2 e1f1 e1f2");
}

#[test]
fn must_drop_type_is_the_only_type_that_may_be_dropped() {
    let ini = "[t]\nmaxRank = 1\nmaxFile = b\nrook = r\nwazir = w\npieceDrops = true\nmustDrop = true\n\
               mustDropType = w\nstartFen = r1[RW] w";
    assert_eq!(moves(ini), "W@b1");
}

/// The legal steps, as text, in each position of a random game.
fn steps_along<const W: usize>(rules: &Ruleset<W>) -> Vec<Vec<String>> {
    let mut random = Random::seed_from_u64(1);
    let mut pos = rules.start;
    let mut all = Vec::new();
    for _ in 0..STEPS_OF_A_GAME {
        let mut steps = rules.steps(&pos);
        steps.sort_by_cached_key(|&step| rules.step_text(step));
        all.push(steps.iter().map(|&step| rules.step_text(step).to_string()).collect());
        let Some(&step) = steps.choose(&mut random) else { break };
        pos = rules.play(&pos, step);
    }
    all
}

#[test]
fn an_empty_section_plays_like_our_game_with_the_name_of_its_parent() {
    let headings = PARENTS.lines().filter_map(|line| line.strip_prefix('[')?.split([':', ']']).next());
    let parents: Vec<&str> = headings.filter(|name| !NO_GAMES_OF_OURS.contains(name)).collect();
    let ini: String = parents.iter().map(|name| format!("[heir-of-{name}:{name}]\n")).collect();
    let mut catalogue = Catalogue::default();
    catalogue.add(Path::new("variants.ini"), ini.as_bytes()).unwrap();

    let play = |name: &str| {
        let variant = catalogue.load(name, false).unwrap_or_else(|error| panic!("{error}"));
        with_ruleset!(&variant.ruleset, rules => steps_along(rules))
    };
    let different: Vec<_> = parents.par_iter().filter(|name| play(&format!("heir-of-{name}")) != play(name)).collect();
    assert!(parents.len() > 100 && different.is_empty(), "{different:?}");
}
