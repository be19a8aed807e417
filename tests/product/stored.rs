//! Files as earlier versions wrote them. They are never edited: a new format gets a new file beside them.

use crate::program::{assert_has, fixtures, json, output, run_in};
use hensoku::Game;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_position_of_every_game_reads_back() {
    for row in include_str!("../fixtures/positions.tsv").lines().skip(1) {
        let [name, fen, steps] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mut game = Game::new(name).unwrap();
        game.set_fen(fen).unwrap();
        assert_eq!(game.fen(), fen, "{name}");
        assert_eq!(game.steps().len().to_string(), steps, "{name}");
    }
}

#[test]
fn games_keep_their_steps_tags_and_notes() {
    let path = fixture("games.pgn");
    assert_has(&output(&["pgn", &path, "--check"]), &["3 games, 13 steps"]);
    let written = output(&["pgn", &path]).replace('\n', " ");
    assert_has(&written, &["Müller", r#"René \"R\""#, "{A trap}", "Bc4 $1", "(3. -- Nxe4)", "roll2,e4,d4", "R@a8#"]);
}

#[test]
fn a_suite_and_a_variant_file_mean_what_they_did() {
    assert_has(&output(&["analyse", "--epd", &fixture("suite.epd"), "--nodes", "50000"]), &["Solved: 2/2"]);
    assert_has(&output(&["perft", "--variant-file", &fixture("amazon.toml"), "--depth", "2"]), &["searched: 484"]);
}

#[test]
fn a_match_merges_and_is_not_mixed_with_the_games_of_another_build() {
    let folder = fixtures();
    assert_has(&run_in(&folder, "merge match.pgn --pgn all.pgn"), &["Games: 2 "]);
    assert_has(&run_in(&folder, "pgn all.pgn --check"), &["2 games"]);

    let settings = "--variant dice --engine hensoku --engine hensoku --nodes 300 --max-moves 12";
    let report = run_in(&folder, &format!("match {settings} --games 4 --pgn match.pgn"));
    assert_has(&report, &["not counted: 2", "Games: 4 "]);
    assert_has(&run_in(&folder, "merge match.pgn --match bae7000a484f8357"), &["Games: 2 "]);
}

#[test]
fn training_goes_on_from_weights_and_their_games() {
    let report = run_in(&fixtures(), "train --variant mini5x6 --time 0.1 --out tiny.net --games tiny.games");
    assert_has(&report, &["from the network of generation 2, trained on 4729 games, with 2 games"]);
}

/// The centipawns of a shallow search in the game of the stored networks.
fn score_with(eval_file: &str) -> i64 {
    let report = json(&["analyse", "--variant", "mini5x6", "--depth", "1", "--eval-file", eval_file]);
    report["score"]["cp"].as_i64().unwrap()
}

#[test]
fn weights_of_both_formats_score_as_they_did() {
    let first_format = score_with(&fixture("tiny.net"));
    assert_eq!(first_format, 39);
    assert_ne!(first_format, score_with("derived"));
    assert_eq!(score_with(&fixture("format2.net")), 23);
}
