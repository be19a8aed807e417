//! What the board in the browser draws beyond cells and men: labels, lines, dice, and the state of the rules.

use super::json::layout;
use crate::drawing;
use hensoku_core::board::Army;
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Man, Piece};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, SlotForm, Spec};
use serde_json::{Value, json};

/// The longest ray that is drawn on a piece.
const LONGEST_RAY: usize = 3;

/// `game_as_json`, with the scenery and the rules in words.
pub fn game_for_page(game: &Game) -> Value {
    let (mut json, variant) = (drawing::game_as_json(game), &game.variant);
    let (spec, board) = (variant.spec(), &variant.spec().board);
    for (index, cell) in board.cells.iter().enumerate() {
        let ([file, rank, _], json) = (board.point(cell), &mut json["cells"][index]);
        (json["file"], json["rank"]) = (board.file_letter(file).to_string().into(), (board.rank(cell) + 1).into());
        json["block"] = spec.scenery.block_size.map(|size| format!("{} {}", file / size, rank / size)).into();
        json["landmark"] = spec.scenery.landmarks.contains(cell).into();
    }
    for (index, piece) in spec.pieces.iter().enumerate() {
        json["pieces"][index]["rays"] = rays(piece).into();
    }
    json["boards"] = (1 + u8::from(spec.has_two_boards())).into();
    json["hands"] = spec.has_hands.into();
    let summaries: Vec<&str> = variant.parts.iter().map(|part| part.summary.as_str()).collect();
    json["summary"] = summaries.join(" ").into();
    (json["specialRules"], json["basicRules"]) = (variant.special_rules().into(), variant.basic_rules().into());
    json
}

/// It holds no step and no result, so that one side's view of a secret game can be drawn too.
pub fn position_for_page(game: &Game) -> Value {
    let mut json = with_history!(game.history(), history => position(&history.rules, &history.now));
    let slots = with_history!(game.history(), history => slots(&history.rules, &history.now));
    let spec = game.variant.spec();
    let (mut dice, mut proposals) = (Vec::new(), Vec::new());
    for (name, form, value) in slots {
        match form {
            SlotForm::Number { .. } if spec.has_chance => dice = faces(spec, value),
            SlotForm::Step => {
                let step = Step::from_bits(value);
                proposals
                    .push(json!({ "state": name, "step": game.step_text(step), "cells": drawing::trail(game, step) }));
            }
            SlotForm::Kind => {
                let (army, piece) = (game.turn().seat.opponent(), spec.piece((value - 1) as u8));
                json["victim"] = json!({ "army": spec.board.army_name(army), "piece": piece.letter });
            }
            _ => {}
        }
    }
    (json["dice"], json["proposals"], json["fen"]) = (dice.into(), proposals.into(), game.fen().into());
    json
}

/// For a piece that can turn, where it points: degrees clockwise from its forward, and a range.
fn rays(piece: &Piece) -> Vec<Value> {
    let motions = piece.motions.iter().filter(|_| piece.facings.notches > 1);
    let angle = |[x, y, _]: [i32; 3]| f64::from(x).atan2(f64::from(y)).to_degrees().round();
    motions.map(|motion| json!({ "angle": angle(motion.vector), "range": motion.range.min(LONGEST_RAY) })).collect()
}

/// The slots that hold something.
fn slots<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<(&'static str, SlotForm, u32)> {
    let slots = rules.spec.each_slot().map(|(slot, spec)| (spec.name, spec.form, pos.slot(slot)));
    slots.filter(|&(.., value)| value != 0).collect()
}

fn faces(spec: &Spec, digits: u32) -> Vec<Value> {
    let faces: Vec<u8> = digits.to_string().bytes().map(|digit| digit - b'0').collect();
    let die = |(index, &face): (usize, &u8)| {
        let counts = spec.scenery.has_counting_die && index + 1 == faces.len();
        let piece = spec.pieces.get(usize::from(face).wrapping_sub(1)).filter(|_| !counts);
        json!({ "face": face, "piece": piece.map(|piece| piece.letter) })
    };
    faces.iter().enumerate().map(die).collect()
}

fn position<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Value {
    let (mut json, board) = (layout(rules, pos), &rules.spec.board);
    for (index, cell) in pos.occupied().iter().enumerate() {
        let man = pos.at(cell);
        let is_in_check = man.is(Flag::Royal) && !pos.turn.is_placing && rules.in_check(pos, man.army());
        let conditions = [(is_in_check, "in check"), (pos.seats().frozen[man.army()], "frozen")];
        let marks = conditions.into_iter().chain(badges(&rules.spec, man));
        json["men"][index]["marks"] = marks.filter_map(|(holds, mark)| holds.then_some(mark)).collect();
    }
    json["remarks"] = board.armies().map(|seat| remarks(rules, pos, seat)).collect();
    json
}

fn badges(spec: &Spec, man: Man) -> [(bool, &'static str); 3] {
    [
        (man.is(Flag::Royal) && !spec.piece(man.kind()).royal, "royal"),
        (man.is(Flag::Marked), "marked"),
        (man.is(Flag::Promoted), "promoted"),
    ]
}

/// What is to be said of a seat.
fn remarks<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Vec<String> {
    let (seats, slots) = (pos.seats(), || rules.spec.each_slot());
    let heir = rules.spec.board.army_name(seats.commander(seat));
    let mut remarks = Vec::from_iter(seats.is_out(seat).then(|| format!("out; {heir} has the men")));
    remarks.extend(seats.frozen[seat].then(|| "frozen".into()));
    let mut countdowns = slots().filter_map(|(slot, spec)| match spec.form {
        SlotForm::Countdown { from } => Some(format!("{}: {} of {from}", spec.name, pos.slot(slot))),
        _ => None,
    });
    remarks.extend(countdowns.nth(seat.index()));
    // Once the game is over, the result says who has won.
    let states = slots().filter(|(slot, spec)| spec.form == SlotForm::Seats && pos.has_seat_in(*slot, seat));
    remarks.extend(states.filter(|_| !rules.is_over(pos)).map(|(_, spec)| spec.name.into()));
    remarks
}
