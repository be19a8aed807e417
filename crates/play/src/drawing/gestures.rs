//! How a person makes each step on a drawn board, so that the board need know no rule.

use hensoku_core::board::Cell;
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::Man;
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::Ruleset;
use serde_json::{Value, json};

/// One or more gestures for each step. `clicks` names cells, or a man in hand as `White@N`. Where gestures have
/// the same clicks, the person chooses by `label`, and by the `man` or `token` that the step leaves.
pub fn gestures(game: &Game, steps: &[Step]) -> Vec<Value> {
    with_history!(game.history(), history => steps.iter().flat_map(|&step| gestures_of(&history.rules, &history.now, step)).collect())
}

/// The cells that a step passes, in order.
pub fn trail(game: &Game, step: Step) -> Vec<&str> {
    let spec = game.variant.spec();
    let mut cells = match step.tag() {
        _ if step == Step::NONE => vec![],
        Tag::Roll => vec![],
        Tag::Verb if !spec.verbs[usize::from(step.via())].names_a_cell => vec![],
        Tag::Verb | Tag::Drop => vec![step.to()],
        Tag::Via if step.from() == step.to() => vec![step.from(), step.via()],
        Tag::Via => vec![step.from(), step.via(), step.to()],
        _ => vec![step.from(), step.to()],
    };
    cells.dedup();
    cells.into_iter().map(|cell| spec.board.name(cell)).collect()
}

fn gestures_of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Vec<Value> {
    let (spec, board) = (&rules.spec, &rules.spec.board);
    let (from, to, via) = (step.from(), step.to(), step.via());
    let cells = |cells: &[Cell]| cells.iter().map(|&cell| board.name(cell).to_string()).collect::<Vec<_>>();
    let (ways, deed) = match step.tag() {
        Tag::Roll => return Vec::new(),
        Tag::Verb => {
            let verb = &spec.verbs[usize::from(via)];
            (vec![if verb.names_a_cell { cells(&[to]) } else { vec![] }], verb.word)
        }
        Tag::Drop => {
            let held = pos.held(pos.turn.seat).find(|&(kind, _)| Some(kind) == step.kind());
            let hand = held.map(|(kind, _)| format!("{}@{}", board.army_name(pos.turn.seat), spec.piece(kind).letter));
            (vec![hand.into_iter().chain(cells(&[to])).collect()], "place")
        }
        Tag::Castle if to == from || to == via => (vec![cells(&[from, via])], "castle"),
        Tag::Castle => (vec![cells(&[from, to]), cells(&[from, via])], "castle"),
        Tag::Via if from == to => (vec![cells(&[from, via])], "shoot"),
        Tag::Via => (vec![cells(&[from, to]), cells(&[from, via])], spec.scenery.via_verb.unwrap_or("move")),
        Tag::Token if step.notches() > 0 => (vec![cells(&[from, to])], "flip"),
        _ if step.notches() > 0 => (vec![cells(&[from, to])], "turn"),
        _ => (vec![cells(&[from, to])], "move"),
    };
    // A click on the cell that a man goes by may begin several steps, so the label names the end.
    let deed = if step.tag() == Tag::Via && from != to { format!("{deed} to {}", board.name(to)) } else { deed.into() };
    let mut gesture = json!({ "step": rules.step_text(step).as_str(), "label": deed });
    if step.tag() == Tag::Token {
        let mut tokens = rules.layers(pos).flat_map(|(.., tokens)| tokens.iter());
        let is_flipped = tokens.any(|token| token.cell == from && token.is_flipped) != (step.notches() > 0);
        gesture["token"] = json!({ "army": board.army_name(pos.turn.seat), "flipped": is_flipped });
    } else if step.is_move() && pos.at(from) != Man::NOBODY {
        let man = step.kind().map_or(pos.at(from), |kind| pos.at(from).as_kind(kind));
        let piece = spec.piece(man.kind());
        let facing = (man.facing() + step.notches()) % piece.facings.distinct;
        gesture["man"] = json!({ "army": board.army_name(man.army()), "piece": piece.letter, "facing": facing });
        match deed.as_str() {
            _ if step.kind().is_none() => {}
            "move" | "turn" => gesture["label"] = piece.name.as_str().into(),
            _ => gesture["label"] = format!("{deed}, {}", piece.name).into(),
        }
    }
    let with_clicks = |clicks: Vec<String>| {
        let mut gesture = gesture.clone();
        gesture["clicks"] = clicks.into();
        gesture
    };
    ways.into_iter().map(with_clicks).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::Random;
    use hensoku_core::variant::Catalogue;
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use std::collections::HashSet;

    #[test]
    fn every_step_of_every_game_has_a_gesture_that_no_other_step_hides() {
        let (catalogue, mut random) = (Catalogue::default(), Random::seed_from_u64(1));
        for name in catalogue.listings().map(|listing| &listing.name) {
            let mut game = Game::new(catalogue.load(name, false).unwrap());
            while game.played() < 120 && game.outcome().is_none() {
                if game.roll(&mut random).is_some() {
                    continue;
                }
                let steps = game.steps();
                let gestures = gestures(&game, &steps);
                let distinct = |key: &dyn Fn(&Value) -> String| gestures.iter().map(key).collect::<HashSet<_>>();
                assert_eq!(distinct(&|gesture| gesture["step"].to_string()).len(), steps.len(), "{name}");
                let looks = |gesture: &Value| ["clicks", "label", "man", "token"].map(|key| gesture[key].to_string());
                assert_eq!(distinct(&|gesture| looks(gesture).concat()).len(), gestures.len(), "{name} {}", game.fen());
                let lone_clicks = distinct(&|gesture| gesture["clicks"].to_string());
                let mut pairs = gestures.iter().filter(|gesture| gesture["clicks"][1].is_string());
                assert!(
                    pairs.all(|gesture| !lone_clicks.contains(&json!([gesture["clicks"][0]]).to_string())),
                    "{name}"
                );
                game.play(&[*steps.choose(&mut random).unwrap()]);
            }
        }
    }
}
