//! A game and a position as JSON, with all that a program needs to draw them.

use hensoku_core::board::{Army, Board, Cell, Shape};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Ruleset, Secrets, fen};
use serde_json::{Value, json};

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;

pub fn game_as_json(game: &Game) -> Value {
    let (spec, board) = (game.variant.spec(), &game.variant.spec().board);
    let cell = |cell: Cell| json!({ "name": board.name(cell), "level": board.point(cell)[2] + 1, "shade": board.colour(cell), "corners": corners(board, cell) });
    let seat = |seat: Army| json!({ "name": board.army_name(seat), "side": spec.side_of(seat).0 + 1 });
    let pieces = spec.pieces.iter().map(|piece| {
            json!({ "letter": piece.letter, "name": piece.name, "moves": piece.notation, "facings": piece.facings.notches })
        });
    json!({
        "name": game.variant.name(),
        "title": game.variant.title(),
        "cells": board.cells.iter().map(cell).collect::<Value>(),
        "seats": board.armies().map(seat).collect::<Value>(),
        "pieces": pieces.collect::<Value>(),
        "dice": spec.has_chance,
        "secrets": match spec.secrets {
            Secrets::None => "none",
            Secrets::Array => "array",
            Secrets::Men { .. } => "men",
        },
    })
}

pub fn position_as_json(game: &Game) -> Value {
    let mut json = with_history!(game.history(), history => layout(&history.rules, &history.now));
    json["fen"] = game.fen().into();
    json["seat"] = game.variant.spec().board.army_name(game.seat_to_act()).into();
    if !game.is_blind() {
        json["steps"] = game.steps().into_iter().map(|step| game.step_text(step)).collect();
        json["result"] = game.outcome().map_or("*".into(), |outcome| outcome.to_string()).into();
    }
    json
}

pub(super) fn layout<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Value {
    let (spec, board) = (&rules.spec, &rules.spec.board);
    let man = |man: Man| json!({ "army": board.army_name(man.army()), "piece": spec.piece(man.kind()).letter });
    let standing = pos.occupied().iter().map(|cell| {
        let (mut json, found) = (man(pos.at(cell)), pos.at(cell));
        (json["cell"], json["text"]) = (board.name(cell).into(), fen::man_text(spec, found).into());
        (json["facing"], json["board"]) = (found.facing().into(), (1 + u8::from(found.is(Flag::SecondBoard))).into());
        json
    });
    let held = board.armies().filter(|_| spec.has_hands).flat_map(|army| {
        pos.held(army).flat_map(move |(kind, count)| std::iter::repeat_n(man(Man::new(army, kind)), count.into()))
    });
    let tokens = rules.layers(pos).flat_map(|(army, _, tokens)| {
        tokens.iter().map(move |token| json!({ "army": board.army_name(army), "cell": board.name(token.cell), "flipped": token.is_flipped }))
    });
    json!({ "men": standing.collect::<Value>(), "hands": held.collect::<Value>(), "tokens": tokens.collect::<Value>() })
}

/// A cell's outline, with x to the first seat's right and y away from it.
fn corners(board: &Board, cell: Cell) -> Vec<[f64; 2]> {
    let [file, rank, _] = board.point(cell).map(f64::from);
    let hexagon = [(1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0)];
    let hexagon = hexagon.map(|(along, across)| (along / 2.0 / HALF_ROOT_3, across / 2.0));
    let up = if board.colour(cell) == 1 { HALF_ROOT_3 / 2.0 } else { -HALF_ROOT_3 / 2.0 };
    let ((x, y), offsets) = match board.shape {
        Shape::Square => ((file + 0.5, rank + 0.5), vec![(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
        Shape::Hexagon => ((file * HALF_ROOT_3, rank + file / 2.0), hexagon.into()),
        Shape::HexagonRows => {
            ((file - rank / 2.0, rank * HALF_ROOT_3), hexagon.map(|(along, across)| (across, along)).into())
        }
        Shape::Triangle => ((file / 2.0, rank * HALF_ROOT_3), vec![(-0.5, -up), (0.5, -up), (0.0, up)]),
    };
    offsets.into_iter().map(|(dx, dy)| [x + dx, y + dy].map(|axis| (axis * 1000.0).round() / 1000.0 + 0.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::variant::Catalogue;

    #[test]
    fn cells_that_touch_share_an_edge_and_no_cells_overlap() {
        for (name, inner_edges) in [("chess", 112), ("glinski", 240), ("wellisch", 240), ("trichess", 207)] {
            let board = Catalogue::default().load(name, false).unwrap().spec().board.clone();
            let outlines: Vec<_> = board.cells.iter().map(|cell| corners(&board, cell)).collect();
            let shared = |a: usize, b: usize| outlines[a].iter().filter(|corner| outlines[b].contains(corner)).count();
            let pairs: Vec<usize> = (0..outlines.len()).flat_map(|a| (0..a).map(move |b| shared(a, b))).collect();
            assert_eq!(
                (pairs.iter().max(), pairs.iter().filter(|&&corners| corners == 2).count()),
                (Some(&2), inner_edges),
                "{name}"
            );
        }
    }
}
