//! The public API, with the examples of its documentation.

use hensoku::{Budget, Game, Search, Stop, Variant, VariantFile};
use hensoku_engine::testing::sample_games;
use rayon::prelude::*;
use std::time::Duration;

const OWN_GAME: &str = "inherits = \"chess\"\n[pieces]\nN = { name = \"<b>&\", moves = \"NW\" }\n";

fn after(name: &str, steps: &str) -> Game {
    let mut game = Game::new(name).unwrap();
    game.play(steps).unwrap();
    game
}

fn at(name: &str, fen: &str) -> Game {
    let mut game = Game::new(name).unwrap();
    game.set_fen(fen).unwrap();
    game
}

fn nodes(nodes: u64) -> Search {
    Search { nodes: Some(nodes), hash: 1, ..Search::default() }
}

#[track_caller]
fn assert_refused<T>(result: Result<T, hensoku::Error>, cause: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_game_tells_of_its_men_steps_and_end() {
    let mut game = Game::new("chess").unwrap();
    let man = game.man_at("g8").unwrap().unwrap();
    assert_eq!([man.seat, man.piece, man.name, man.text], ["Black", "N", "knight", "n"]);
    assert!(game.step_details().iter().any(|step| step.san == "Nf3" && step.cells == ["g1", "f3"]));
    assert_refused(game.man_at("j9"), "has no cell");
    assert_refused(game.hand("Red"), "White or Black");
    assert_eq!(Game::new("pocketknight").unwrap().hand("w").unwrap(), ["N"]);

    game.play("f3 e5 g4 Qh4#").unwrap();
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.shares, outcome.winners), (vec![0.0, 1.0], vec!["Black".to_string()]));
    assert!(game.is_check());
    assert_eq!(game.choose_turn(&nodes(100)).unwrap(), None);
    assert_eq!(game.san_history(), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(game.undo().as_deref(), Some("d8h4"));
    assert_eq!((game.turn().as_str(), game.result()), ("Black", None));
}

#[test]
fn turns_of_several_steps_are_written_and_taken_back_whole() {
    let mut game = Game::new("doublemove").unwrap();
    assert_eq!(game.san("e2e4 g1f3 e7e5").unwrap(), "e4,Nf3 e5");
    game.play("e4 Nf3 e5").unwrap();
    assert_eq!(game.moves_left(), 1);
    assert_eq!(game.undo_turn().as_deref(), Some("e7e5"));
    assert_eq!(game.undo_turn().as_deref(), Some("e2e4,g1f3"));
    assert_eq!((game.undo_turn(), game.undo()), (None, None));
}

#[test]
fn a_users_variant_is_played_saved_and_drawn() {
    let ini = "[coffeehouse:crazyhouse]\nmustCapture = true\n[other:chess]\n";
    assert_refused(Variant::from_text(ini, None), "coffeehouse or other");
    let mut game = Game::of(&Variant::from_text(ini, Some("coffeehouse")).unwrap());
    game.play("e4 d5").unwrap();
    assert_eq!(Game::restore(&game.save()).unwrap().steps(), ["e4d5"]);
    assert_eq!(game.variant().read_pgn(&game.pgn().unwrap()).unwrap()[0].steps(), ["e4d5"]);

    let own = Game::of(&Variant::from_text(OWN_GAME, Some("custom+atomic")).unwrap());
    assert!(own.svg(None).unwrap().contains("White &lt;b&gt;&amp; g1"));
    let broken = VariantFile { name: "mine.toml".into(), text: "inherits = \"chess\"\nboards = 2".into() };
    assert_refused(Variant::from_files(&[broken], None), "mine.toml");
}

#[test]
fn a_seed_fixes_the_rolls_and_a_view_lacks_it() {
    assert_eq!(Game::new("dicecount").unwrap().chances()[3], ("roll4".into(), 0.5));
    assert_refused(Game::new("chess").unwrap().roll(), "no roll is due");

    let play = |seed| {
        let mut game = Game::new("dice").unwrap();
        game.set_seed(Some(seed));
        for _ in 0..12 {
            game = Game::restore(&game.save()).unwrap();
            game.play(&game.choose_turn(&nodes(50)).unwrap().unwrap_or_default()).unwrap();
        }
        game
    };
    assert_eq!(play(7).history(), play(7).history());
    assert_ne!(play(7).history(), play(8).history());
    assert!(!play(424_242).view("White").unwrap().save().contains("424242"));
}

#[test]
fn a_view_and_a_search_know_nothing_of_the_hidden_men() {
    let [mut one, mut other] = ["e4 a6", "e4 Nf6"].map(|steps| after("kriegspiel", steps));
    let seen = |game: &Game| {
        let view = game.view("White").unwrap();
        (view.save(), view.svg(None).unwrap(), view.to_string(), view.steps(), view.history(), view.result())
    };
    assert_eq!(seen(&one), seen(&other));
    one.set_seed(Some(1));
    other.set_seed(Some(1));
    assert_eq!(one.choose_turn(&nodes(300)).unwrap(), other.choose_turn(&nodes(300)).unwrap());

    let mut view = one.view("White").unwrap();
    assert_eq!(view.men().len(), 16);
    assert_refused(view.play("d4"), "hidden men");
    assert_refused(view.pgn(), "hidden men");
    assert_refused(view.view("Black"), "own seat");
    assert_refused(one.view("Black").unwrap().analyse(&nodes(100)), "White is to act");

    let placed = after("deployment", "B@a1,B@b1").view("Black").unwrap();
    assert!(placed.men().iter().all(|man| man.seat == "Black") && placed.steps().is_empty());
}

#[test]
fn the_umpire_refuses_tries_and_tells_the_news() {
    let mut game = after("kriegspiel", "e4 e5");
    assert!(!game.try_step("e4e5").unwrap());
    assert_refused(game.try_step("e5e6"), "is no try");
    let view = Game::restore(&game.view("White").unwrap().save()).unwrap();
    assert_eq!(view.refused(), ["e4e5"]);
    assert!(view.steps().contains(&"e4d5".into()) && !view.steps().contains(&"e4e5".into()));
    assert!(game.view("Black").unwrap().refused().is_empty());

    assert!(game.try_step("d4").unwrap() && game.try_step("exd4").unwrap());
    let news = game.view("White").unwrap().news();
    assert_eq!((news[2].step.as_deref(), news[2].text.as_str()), (Some("d2d4"), "1 pawn try"));
    assert_eq!((news[3].step.as_deref(), news[3].capture.as_deref()), (None, Some("d4")));
}

#[test]
fn a_pgn_keeps_its_tags_and_notes() {
    let mut game = Game::from_pgn("[Variant \"Atomic\"]\n[Result \"1-0\"]\n\n1. Nf3 {usual} f6 (1... e6) 1-0").unwrap();
    game.set_tag("White", "a \"b\"\n[c").unwrap();
    let mut game = Game::restore(&game.save()).unwrap();
    assert_eq!(game.history(), ["g1f3", "f7f6"]);
    assert_eq!(game.tags()["White"], "a \"b\" [c");
    assert!(game.pgn().unwrap().ends_with("1. Nf3 {usual} 1... f6 (1... e6) 1-0\n"));
    game.undo();
    assert!(game.pgn().unwrap().ends_with("1. Nf3 {usual} *\n"));

    assert_refused(game.set_tag("a b", ""), "no name for a tag");
    assert_refused(game.set_tag("Result", "1-0-0"), "2 sides");
    assert_refused(Game::from_pgn("1. e5"), "e5");
    assert_refused(Game::restore("{}"), "no saved game");
}

#[test]
fn a_search_obeys_its_limits_and_its_stop() {
    let game = Game::new("chess").unwrap();
    let analysis = game.analyse(&Search { depth: Some(3), lines: 3, ..Search::default() }).unwrap();
    assert_eq!((analysis.depth, analysis.lines.len()), (3, 3));
    assert_eq!(game.san(&analysis.turn.unwrap()).unwrap(), analysis.lines[0].san[0]);

    let endless = Search { time: Some(Duration::MAX), threads: 2, ..Search::default() };
    let stopped = game.analyse_with_progress(&endless, |_| endless.stop.stop()).unwrap();
    assert!(game.steps().contains(&stopped.turn.unwrap()));
    assert!(game.choose_turn(&endless).unwrap().is_some());
    assert_eq!(game.perft_until(9, &endless.stop).unwrap(), None);
    assert_eq!(game.perft_until(3, &Stop::default()).unwrap(), Some(8902));

    assert_refused(game.analyse(&Search { skill: 21, ..Search::default() }), "skill must be from 0 to 20");
    assert_eq!(at("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w").analyse(&nodes(1000)).unwrap().score.mate, Some(1));
}

#[test]
fn the_solver_finds_keys_and_proofs() {
    let budget = Budget::default();
    let solution = at("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w").solve("#2", &budget).unwrap();
    assert!(solution.answers == ["a1a6"] && solution.is_complete && solution.text.contains("Ra6"));
    let series = at("doublemove", "k7/8/1K6/8/8/8/8/1R6 w").solve("#1", &budget).unwrap();
    assert!(series.answers.contains(&"b1h1,h1h8".into()));
    assert_refused(Game::new("kriegspiel").unwrap().solve("#1", &budget), "secrets");
    assert_eq!(after("antichess", "e4").prove(&budget).unwrap().winner.as_deref(), Some("Black"));
}

#[test]
fn every_game_is_drawn_viewed_and_restored() {
    Variant::names().par_iter().for_each(|name| {
        let mut game = Game::new(name).unwrap();
        for _ in 0..5 {
            let Some(step) = game.step_details().pop() else { break };
            game.play(&step.san).unwrap();
        }
        let view = game.view(&game.turn()).unwrap();
        assert_eq!(view.svg(Some(&game.turn())).unwrap().matches("<title>").count(), view.men().len(), "{name}");
        for original in [game, view] {
            let restored = Game::restore(&original.save()).unwrap();
            assert_eq!((restored.fen(), restored.steps()), (original.fen(), original.steps()), "{name}");
        }
    });
}

#[test]
fn the_engine_plays_a_sample_of_games_from_each_seats_view() {
    let always = ["kriegspiel", "screen", "dicechess", "refusal", "trichess"].map(String::from);
    [&always[..], &sample_games(6)].concat().par_iter().for_each(|name| {
        let mut game = Game::new(name).unwrap();
        for _ in 0..6 {
            let Some(turn) = game.view(&game.turn()).unwrap().choose_turn(&nodes(100)).unwrap() else { break };
            let is_played = game.try_step(&turn).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(is_played, game.refused().is_empty(), "{name}");
        }
        assert!(!game.history().is_empty(), "{name}");
    });
}
