use super::*;
use hensoku_core::Random;
use hensoku_engine::search::thread_pool;
use rand::SeedableRng;
use serde_json::{Value, json};
use std::sync::atomic::AtomicBool;

fn read<T: serde::de::DeserializeOwned>(fields: Value) -> T {
    serde_json::from_value(fields).unwrap()
}

fn open(diagram: &Value) -> Value {
    json!(read::<Diagram>(diagram.clone()).open(&Catalogue::default()).unwrap())
}

/// The draft after a change to the sketch of a diagram.
fn edit(diagram: Value, change: impl FnOnce(&mut Value)) -> Result<Value, EditorError> {
    let mut sketch = open(&diagram)["draft"]["sketch"].take();
    change(&mut sketch);
    Ok(json!(read::<Edit>(json!({ "diagram": diagram, "sketch": sketch })).apply(&Catalogue::default())?))
}

fn solve(diagram: &Value, stipulation: &str) -> Result<Value, String> {
    let problem: Problem = read(json!({ "diagram": diagram, "stipulation": stipulation }));
    let solution = problem.solve(&Catalogue::default(), &AtomicBool::new(false));
    solution.map(|solution| json!(solution)).map_err(|error| error.to_string())
}

#[test]
fn every_game_has_its_start_and_its_men_back_from_a_sketch_and_an_empty_board_is_no_panic() {
    // The largest boards need the stack that the server's threads have.
    thread_pool(1).unwrap().install(sketch_every_game);
}

fn sketch_every_game() {
    let catalogue = Catalogue::default();
    let mut random = Random::seed_from_u64(1);
    for listing in catalogue.listings() {
        let start = start_of(&catalogue, &listing.name).unwrap();
        let mut later = start.clone();
        for _ in 0..30 {
            later.play_at_random(&mut random);
        }
        let men = |fen: &str| fen.split(' ').next().unwrap().to_string();

        with_history!(start.history(), history => {
            let rules = &history.rules;
            let redrawn = |fen: &str| {
                let pos = rules.read_unvalidated(fen).unwrap();
                Draft::new(&start, rules, &Sketch::of(rules, &pos).position(rules, &pos).unwrap())
            };
            // An edit ends a secret set-up.
            if !start.turn().is_placing {
                let draft = redrawn(&start.fen());
                assert_eq!((draft.fen, draft.fault), (start.fen(), None), "{}", listing.name);
            }
            assert_eq!(men(&redrawn(&later.fen()).fen), men(&later.fen()), "{}", listing.name);

            let empty = json!({ "men": [], "hands": [], "tokens": [], "walls": [], "seat": 1, "number": 1, "moved": [] });
            let draft = Draft::new(&start, rules, &read::<Sketch>(empty).position(rules, &rules.start).unwrap());
            assert_ne!(draft.fault.is_some(), draft.situation.is_some(), "{}", listing.name);
        });
    }
}

#[test]
fn rights_are_given_up_one_by_one_with_any_number_of_seats() {
    let without = |game: &str, cell: &str| edit(json!({ "game": game }), |sketch| sketch["moved"] = json!([cell]));
    let rights =
        |game, cell| without(game, cell).unwrap()["fen"].as_str().unwrap().split(' ').nth(2).unwrap().to_string();
    assert_eq!(rights("chess", "h1"), "Qkq");
    assert_eq!(rights("chess", "e8"), "KQ");
    assert_eq!(rights("seirawan", "b1"), "KQCDFGkqbcdfg");

    let start = open(&json!({ "game": "wellisch" }));
    let rook = start["draft"]["rights"][0]["cells"][0].as_str().unwrap();
    let reopened = open(&json!({ "game": "wellisch", "fen": without("wellisch", rook).unwrap()["fen"] }));
    let held: Vec<&Value> =
        reopened["draft"]["rights"].as_array().unwrap().iter().map(|right| &right["isHeld"]).collect();
    assert_eq!(held, [false, true, true, true, true, true]);
}

#[test]
fn an_edit_keeps_what_only_the_fen_shows_and_begins_a_turn() {
    let diagram = json!({ "game": "3check", "fen": "4k3/8/8/3pP3/8/8/8/4K3 w - d6 1+2 0 9" });
    let draft = edit(diagram, |sketch| sketch["seat"] = json!(1)).unwrap();
    assert_eq!(draft["fen"], "4k3/8/8/3pP3/8/8/8/4K3 b - - 1+2 0 9");
}

#[test]
fn an_illegal_position_has_its_reason_and_a_bad_sketch_is_an_error() {
    let opened = open(&json!({ "game": "chess", "fen": "8/8/8/8/8/8/8/4K3 w" }));
    assert_eq!(opened["draft"]["fault"], "Black has no king");

    let error = |change: fn(&mut Value)| edit(json!({ "game": "chess" }), change).unwrap_err().to_string();
    assert!(error(|sketch| sketch["men"][0]["cell"] = json!("z9")).contains("no cell"));
    assert!(error(|sketch| sketch["men"][0]["piece"] = json!("X")).contains("no piece"));
    assert!(error(|sketch| sketch["men"][0]["board"] = json!(2)).contains("means nothing"));
    assert!(error(|sketch| sketch["seat"] = json!(2)).contains("no seat"));
}

#[test]
fn a_fen_brings_its_fairy_pieces_and_each_move_of_a_solution_can_be_shown() {
    let diagram = json!({ "game": "chess", "fen": "k7/2P5/1K6/8/8/8/8/7G w" });
    assert_eq!(open(&diagram)["pieces"], json!(["G=grasshopper"]));
    assert_eq!(solve(&diagram, "#1").unwrap()["summary"], "#1 has 2 keys.");

    let diagram = json!({ "game": "chess", "fen": "7k/8/5K2/8/8/8/8/Q7 w" });
    let solution = solve(&diagram, "#2").unwrap();
    let words = solution["lines"].as_array().unwrap().iter().flat_map(|line| line.as_array().unwrap());
    let mut threats = 0;
    for word in words.filter(|word| word["steps"].is_array()) {
        let preview: Preview = read(json!({ "diagram": diagram, "steps": word["steps"] }));
        let shown = json!(preview.show(&Catalogue::default()).unwrap());
        let target = shown["lastTurn"][0][1].as_str().unwrap();
        assert!(word["text"].as_str().unwrap().contains(target), "{word}");
        threats += usize::from(word["steps"].as_array().unwrap().contains(&Value::Null));
    }
    assert_eq!(threats, 2);
}

#[test]
fn a_game_with_fairy_pieces_loads_from_its_files_and_takes_more() {
    let first = open(&json!({ "game": "circe", "pieces": ["S=nightrider"] }));
    let game = &first["game"];
    let second = open(&json!({ "game": game["name"], "files": game["files"], "pieces": ["G=gQ"] }));
    let letters: String =
        second["game"]["pieces"].as_array().unwrap().iter().map(|piece| piece["letter"].as_str().unwrap()).collect();
    assert_eq!(letters, "PNBRQKSG");
    assert_eq!(second["game"]["title"], game["title"]);
}

#[test]
fn long_turns_take_only_direct_mates_and_dice_and_secrets_take_none() {
    let mut game = start_of(&Catalogue::default(), "progressive").unwrap();
    game.play_text("e4 f6,g5").unwrap();
    let diagram = json!({ "game": "progressive", "fen": game.fen() });
    let solution = solve(&diagram, "#1").unwrap();
    assert!(solution["lines"].as_array().unwrap().iter().any(|line| line[0]["text"] == "Qh5#"));
    assert!(solve(&diagram, "h#2").unwrap_err().contains("only a direct mate"));

    assert!(solve(&json!({ "game": "dice" }), "#2").unwrap_err().contains("has dice"));
    let view = json!({ "game": "kriegspiel", "fen": "8/8/8/8/8/8/8/4K3 w" });
    assert!(solve(&view, "#2").unwrap_err().contains("has secrets"));
}
