//! Diagonal slides and knight's leaps bounce off the edge.

use super::prelude::*;
use crate::board::{Board, Vector};
use crate::piece::{Motion, Passage};

pub const RULE: Declaration = Declaration {
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    house_rules: &["A knight's leap bounces, and a rook's slide, which would come straight back, gains nothing."],
    allows_many_armies: true,
    ..Declaration::new("billiards", build)
};

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_flat_square() {
        return Err(settings.error("the rule billiards needs a flat board of squares"));
    }

    for motion in spec.pieces.iter_mut().flat_map(|piece| &mut piece.motions) {
        match (motion.vector.map(i32::abs), motion.range, motion.passage) {
            ([1, 1, _], Motion::UNLIMITED, _) => motion.tracer = Some(bouncing_slide),
            ([1, 2, _] | [2, 1, _], 1, Passage::Free) => motion.tracer = Some(bouncing_leap),
            _ => {}
        }
    }
    spec.explain(
        "A diagonal slide bounces off the edge at a right angle, and a knight's leap that would leave the board is \
         reflected back onto it.",
    );
    spec.explain_detail(
        "A slide bounces on the edge cell, as often as it likes, until it meets a man, a corner or its own start. A \
         knight's target is mirrored about the line of edge cells. Kings and pawns do not bounce. Bounced attacks \
         check, pin and bar castling.",
    );
    Ok(Arc::new(NoHooks))
}

/// The cells that a diagonal slide passes on an empty board, in order.
fn bouncing_slide(board: &Board, from: Cell, mut vector: Vector) -> Vec<Cell> {
    let mut path = Vec::new();
    let mut next = board.offset(from, vector);
    while let Some(cell) = next
        && cell != from
    {
        path.push(cell);
        let leaves_board = |axis: usize| !(0..board.extent[axis]).contains(&(board.point(cell)[axis] + vector[axis]));
        match [leaves_board(0), leaves_board(1)] {
            [true, true] => break,
            [true, false] => vector[0] *= -1,
            [false, true] => vector[1] *= -1,
            [false, false] => {}
        }
        next = board.offset(cell, vector);
    }
    path
}

/// The leap's target, if it has one, mirrored about each edge that it crosses.
fn bouncing_leap(board: &Board, from: Cell, vector: Vector) -> Vec<Cell> {
    let mirrored = std::array::from_fn(|axis| {
        let last = board.extent[axis] - 1;
        let off_near_edge = (board.point(from)[axis] + vector[axis]).abs();
        last - (last - off_near_edge).abs()
    });
    match board.cell_at(mirrored) {
        Some(to) if to != from => vec![to],
        _ => vec![],
    }
}
