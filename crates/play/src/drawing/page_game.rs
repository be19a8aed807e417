//! A game for the board in the browser, which draws labels, lines and rays too, and explains the rules.

use super::game_json::{CellJson, GameJson, PieceJson};
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::Piece;
use hensoku_core::ruleset::Spec;
use serde::Serialize;

/// The longest ray that is drawn on a piece.
const MAX_RAY_RANGE: usize = 3;

/// All that the page knows of a game before it has a position.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageGame {
    #[serde(flatten)]
    game: GameJson<PageCell, PagePiece>,
    boards: u8,
    hands: bool,
    summary: String,
    special_rules: Vec<String>,
    basic_rules: Vec<String>,
}

#[derive(Serialize)]
struct PageCell {
    #[serde(flatten)]
    cell: CellJson,
    file: char,
    rank: i32,
    /// A line is drawn between cells whose blocks differ.
    block: Option<String>,
    landmark: bool,
}

#[derive(Serialize)]
struct PagePiece {
    #[serde(flatten)]
    piece: PieceJson,
    rays: Vec<Ray>,
}

/// Where a piece that can turn points.
#[derive(Serialize)]
struct Ray {
    /// In degrees, clockwise from the piece's forward.
    angle: f64,
    range: usize,
}

/// `game_as_json`, with the scenery and the rules in words.
pub fn game_for_page(game: &Game) -> PageGame {
    let variant = &game.variant;
    let spec = variant.spec();
    let summaries: Vec<&str> = variant.parts.iter().map(|part| part.summary.as_str()).collect();
    PageGame {
        game: GameJson::new(game, |cell| page_cell(spec, cell), page_piece),
        boards: if spec.has_two_boards() { 2 } else { 1 },
        hands: spec.has_hands,
        summary: summaries.join(" "),
        special_rules: variant.special_rules(),
        basic_rules: variant.basic_rules(),
    }
}

fn page_cell(spec: &Spec, cell: Cell) -> PageCell {
    let board = &spec.board;
    let [file, rank, _] = board.point(cell);
    PageCell {
        cell: CellJson::new(board, cell),
        file: board.file_letter(file),
        rank: board.rank(cell) + 1,
        block: spec.scenery.block_size.map(|size| format!("{} {}", file / size, rank / size)),
        landmark: spec.scenery.landmarks.contains(cell),
    }
}

fn page_piece(piece: &Piece) -> PagePiece {
    let mut rays = Vec::new();
    if piece.facings.notches > 1 {
        for motion in &piece.motions {
            let [x, y, _] = motion.vector.map(f64::from);
            rays.push(Ray { angle: x.atan2(y).to_degrees().round(), range: motion.range.min(MAX_RAY_RANGE) });
        }
    }
    PagePiece { piece: PieceJson::new(piece), rays }
}
