//! A game for the board in the browser, which draws labels, lines and rays too, and explains the rules.

use super::game_json::{CellJson, GameJson, PieceJson};
use super::likeness::{Likeness, likeness};
use super::page_rules::{PageRules, rules_for_page};
use super::tradition::{Lattice, Tradition};
use hensoku_core::board::{Board, Cell};
use hensoku_core::game::Game;
use hensoku_core::piece::{Motion, Piece};
use hensoku_core::ruleset::Spec;
use hensoku_core::variant::OwnFile;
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
    tradition: Tradition,
    lattice: Option<Lattice>,
    wall_name: Option<&'static str>,
    summary: String,
    rules: Option<PageRules>,
    /// The user's variant files. The page sends them back with the name, which may since have come to mean another game.
    files: Vec<OwnFile>,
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
    royal: bool,
    pawn: bool,
    likeness: Option<Likeness>,
    /// Only on a flat board of squares.
    leaps: Option<Vec<Leap>>,
    rays: Vec<Ray>,
}

/// One direction of a piece, for a chart of its moves.
#[derive(Serialize)]
struct Leap {
    /// To the right, and ahead.
    x: i32,
    y: i32,
    rides: bool,
}

/// Where a piece that can turn points.
#[derive(Serialize)]
struct Ray {
    /// In degrees, clockwise from the piece's forward.
    angle: f64,
    range: usize,
}

/// `game_as_json`, with the scenery and the rules in words and pictures.
pub fn game_for_page(game: &Game) -> PageGame {
    PageGame { rules: Some(rules_for_page(&game.variant)), ..game_for_picture(game) }
}

/// Without the rules, which take the most work.
pub fn game_for_picture(game: &Game) -> PageGame {
    let variant = &game.variant;
    let spec = variant.spec();
    let tradition = Tradition::of(spec);
    PageGame {
        game: GameJson::new(game, |cell| page_cell(spec, cell), |piece| page_piece(piece, &spec.board)),
        boards: if spec.has_two_boards() { 2 } else { 1 },
        hands: spec.has_hands,
        tradition,
        lattice: tradition.lattice(spec),
        wall_name: spec.scenery.wall_name,
        summary: variant.summary(),
        rules: None,
        files: variant.own_files.clone(),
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

fn page_piece(piece: &Piece, board: &Board) -> PagePiece {
    let mut rays = Vec::new();
    if piece.facings.notches > 1 {
        for motion in &piece.motions {
            let [x, y, _] = motion.vector.map(f64::from);
            rays.push(Ray { angle: x.atan2(y).to_degrees().round(), range: motion.range.min(MAX_RAY_RANGE) });
        }
    }
    PagePiece {
        piece: PieceJson::new(piece),
        royal: piece.royal,
        pawn: piece.pawn,
        likeness: likeness(piece, board),
        leaps: board.is_flat_square().then(|| leaps(piece)),
        rays,
    }
}

/// None for a piece that walks, since a chart of its other moves would mislead.
fn leaps(piece: &Piece) -> Vec<Leap> {
    let leap = |motion: &Motion| Leap { x: motion.vector[0], y: motion.vector[1], rides: motion.range > 1 };
    piece.motions.iter().filter(|motion| piece.walks.is_empty() && !motion.first_move_only).map(leap).collect()
}
