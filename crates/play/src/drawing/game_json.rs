//! A game's board, seats and pieces as JSON, with all that a program needs to draw them.

use hensoku_core::board::{Board, Cell, Shape};
use hensoku_core::game::Game;
use hensoku_core::piece::Piece;
use hensoku_core::ruleset::Secrets;
use serde::Serialize;

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;

/// The extended protocol's `game`. The page's has more to say of each cell and piece.
#[derive(Serialize)]
pub struct GameJson<C = CellJson, P = PieceJson> {
    name: String,
    title: String,
    cells: Vec<C>,
    seats: Vec<SeatJson>,
    pieces: Vec<P>,
    dice: bool,
    secrets: &'static str,
}

#[derive(Serialize)]
pub struct CellJson {
    name: String,
    /// From 1.
    level: i32,
    shade: i32,
    corners: Vec<[f64; 2]>,
}

#[derive(Serialize)]
struct SeatJson {
    name: String,
    /// From 1.
    side: usize,
}

#[derive(Serialize)]
pub struct PieceJson {
    letter: char,
    /// The letter, after a `+` for a promoted form.
    symbol: String,
    name: String,
    /// In Betza notation.
    moves: String,
    facings: u8,
}

/// The answer to the extended protocol's `describe`.
pub fn game_as_json(game: &Game) -> GameJson {
    GameJson::new(game, |cell| CellJson::new(&game.variant.spec().board, cell), PieceJson::new)
}

impl<C, P> GameJson<C, P> {
    pub(super) fn new(game: &Game, describe_cell: impl Fn(Cell) -> C, describe_piece: impl Fn(&Piece) -> P) -> Self {
        let spec = game.variant.spec();
        let board = &spec.board;
        let seat = |seat| SeatJson { name: board.army_name(seat).into(), side: spec.side_of(seat).index() + 1 };
        Self {
            name: game.variant.name(),
            title: game.variant.title(),
            cells: board.cells.iter().map(describe_cell).collect(),
            seats: board.armies().map(seat).collect(),
            pieces: spec.pieces.iter().map(describe_piece).collect(),
            dice: spec.has_chance,
            secrets: match spec.secrets {
                Secrets::None => "none",
                Secrets::Array => "array",
                Secrets::Men { .. } => "men",
            },
        }
    }
}

impl CellJson {
    pub(super) fn new(board: &Board, cell: Cell) -> Self {
        let [_, _, level] = board.point(cell);
        Self {
            name: board.name(cell).into(),
            level: level + 1,
            shade: board.colour(cell),
            corners: corners(board, cell),
        }
    }
}

impl PieceJson {
    pub(super) fn new(piece: &Piece) -> Self {
        Self {
            letter: piece.letter,
            symbol: piece.symbol.clone(),
            name: piece.name.clone(),
            moves: piece.notation.clone(),
            facings: piece.facings.notches,
        }
    }
}

/// A cell's outline, with x to the first seat's right and y away from it.
fn corners(board: &Board, cell: Cell) -> Vec<[f64; 2]> {
    let [x, y] = centre(board, cell);
    corner_offsets(board, cell).into_iter().map(|[dx, dy]| [rounded(x + dx), rounded(y + dy)]).collect()
}

fn centre(board: &Board, cell: Cell) -> [f64; 2] {
    let [file, rank, _] = board.point(cell).map(f64::from);
    match board.shape {
        Shape::Square => [file + 0.5, rank + 0.5],
        Shape::Hexagon => [file * HALF_ROOT_3, rank + file / 2.0],
        Shape::HexagonRows => [file - rank / 2.0, rank * HALF_ROOT_3],
        Shape::Triangle => [file / 2.0, rank * HALF_ROOT_3],
    }
}

fn corner_offsets(board: &Board, cell: Cell) -> Vec<[f64; 2]> {
    let flat_topped_hexagon = [[1.0, 0.0], [0.5, 1.0], [-0.5, 1.0], [-1.0, 0.0], [-0.5, -1.0], [0.5, -1.0]]
        .map(|[x, y]| [x / 2.0 / HALF_ROOT_3, y / 2.0]);
    match board.shape {
        Shape::Square => vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
        Shape::Hexagon => flat_topped_hexagon.into(),
        Shape::HexagonRows => flat_topped_hexagon.map(|[x, y]| [y, x]).into(),
        Shape::Triangle => {
            let points_up = board.colour(cell) == 1;
            let apex = if points_up { HALF_ROOT_3 / 2.0 } else { -HALF_ROOT_3 / 2.0 };
            vec![[-0.5, -apex], [0.5, -apex], [0.0, apex]]
        }
    }
}

/// To three places. Adding 0 turns -0 into 0.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 1000.0).round() / 1000.0 + 0.0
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

            let mut shared_edges = 0;
            for (index, outline) in outlines.iter().enumerate() {
                for other in &outlines[..index] {
                    let shared_corners = outline.iter().filter(|corner| other.contains(corner)).count();
                    assert!(shared_corners <= 2, "{name}");
                    if shared_corners == 2 {
                        shared_edges += 1;
                    }
                }
            }
            assert_eq!(shared_edges, inner_edges, "{name}");
        }
    }
}
