//! Reads all of a variant file but its rules: the board, the pieces, the start and castling.

use crate::board::{Army, Board, Cell, MAX_CELLS, Shape, TRIANGLES, Vector};
use crate::definition::{Read, Setting};
use crate::piece::Kind;
use crate::ruleset::{Castling, Spec, WHOLE, Wing, fen};
use std::collections::HashSet;

const LONGEST_SIDE: i32 = 16;

pub fn read(settings: &Setting) -> Read<Spec> {
    let mut spec = Spec::new(read_board(settings.require("board")?)?);
    if let Some(holes) = settings.require("board")?.enabled("holes") {
        spec.board.punch_holes(spec.read_regions(holes)?[Army::WHITE]);
    }
    if let Some(regions) = settings.enabled("regions") {
        for (name, setting) in regions.expect_table()?.entries() {
            spec.regions.push((name.into(), spec.read_regions(setting)?));
        }
    }
    super::pieces::read(settings.require("pieces")?, &mut spec)?;
    let start = settings.require("start")?;
    let men = start.text()?.split_whitespace().next().unwrap_or_default();
    spec.array = fen::read_men(&spec.board, &spec.pieces, men).map_err(|error| start.error(error))?.men;
    spec.castling = settings.enabled("castling").map(|setting| read_castling(setting, &spec)).transpose()?.flatten();
    spec.en_passant = match settings.enabled("en_passant") {
        Some(setting) if setting.is_switch(true) => [spec.board.cells; _],
        Some(setting) => spec.read_regions(setting)?,
        None => Default::default(),
    };
    let shares = [("draw", WHOLE / 2), ("loss", 0), ("win", WHOLE), ("1/4", WHOLE / 4), ("3/4", WHOLE / 4 * 3)];
    spec.stalemate_share = settings.read_or("stalemate", WHOLE / 2, |setting| setting.choice(&shares))?;
    spec.no_progress = match settings.get("no_progress") {
        Some(setting) if setting.is_switch(false) => None,
        _ => Some(settings.read_or("no_progress", 50, |setting| setting.number(1..=10_000))? as u16),
    };
    spec.has_dead_positions &= settings.read_or("insufficient_material", true, Setting::switch)?;
    Ok(spec)
}

fn read_board(setting: &Setting) -> Read<Board> {
    setting.allow(&["shape", "files", "ranks", "levels", "side", "holes", "stacked", "armies"])?;
    let shapes = [
        ("square", Shape::Square),
        ("hexagon", Shape::Hexagon),
        ("hexagon rows", Shape::HexagonRows),
        ("triangle", Shape::Triangle),
    ];
    let shape = setting.read_or("shape", Shape::Square, |shape| shape.choice(&shapes))?;
    let extent = match shape {
        Shape::Square => [
            setting.require("files")?.number(1..=LONGEST_SIDE)?,
            setting.require("ranks")?.number(1..=LONGEST_SIDE)?,
            setting.read_or("levels", 1, |levels| levels.number(1..=9))?,
        ],
        Shape::Hexagon | Shape::HexagonRows => {
            let width = 2 * setting.require("side")?.number(2..=LONGEST_SIDE / 2)? - 1;
            [width, width, 1]
        }
        Shape::Triangle => TRIANGLES,
    };
    let (armies, cells) = (read_armies(setting, shape, extent)?, extent.iter().product::<i32>());
    let board = Board::for_armies(shape, extent, armies);
    let mut board = board.ok_or_else(|| setting.error(format!("{cells} cells are past the limit of {MAX_CELLS}")))?;
    board.is_stacked = setting.read_or("stacked", false, Setting::switch)? && extent[2] > 1;
    Ok(board)
}

fn read_armies(board: &Setting, shape: Shape, extent: Vector) -> Read<Vec<String>> {
    let names = board.read_or("armies", vec!["White".into(), "Black".into()], Setting::texts)?;
    let is_word = |name: &String| (1..=20).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphabetic());
    let initials: HashSet<char> = names.iter().filter_map(|name| name.to_lowercase().chars().next()).collect();
    let fault = match names.len() {
        count if !names.iter().all(is_word) || initials.len() < count => {
            "each army's name is one word of the letters A to Z, with a first letter of its own"
        }
        2 if shape != Shape::Triangle => return Ok(names),
        count if count == shape.sides() && (shape != Shape::Square || extent[0] == extent[1]) => return Ok(names),
        _ => {
            "squares seat two armies, or four if there are as many files as ranks; hexagons two or three; triangles three"
        }
    };
    Err(board.get("armies").unwrap_or(board).error(fault))
}

/// The wings follow from the start position: the king, and the outermost rook on each side of it.
fn read_castling(setting: &Setting, spec: &Spec) -> Read<Option<Castling>> {
    setting.allow(&["king", "rook", "steps", "exchange"])?;
    let [king, rook] = [spec.read_kind(setting.require("king")?)?, spec.read_kind(setting.require("rook")?)?];
    let steps = match setting.read_or("exchange", false, Setting::switch)? {
        true => [None; 2],
        false => match setting.require("steps")?.items() {
            [both] => [Some(both); 2],
            [high, low] => [Some(high), Some(low)],
            _ => return Err(setting.require("steps")?.error("give one number, or one for each wing")),
        },
    };
    let mut castling = Castling { king, rook, wings: Default::default(), shuffled: false, rooks_return: false };
    for army in spec.board.armies() {
        for (side, way) in [1, -1].into_iter().enumerate() {
            let steps = steps[side].map(|steps| steps.number(1..=LONGEST_SIDE)).transpose()?;
            castling.wings[army][side] =
                spec.homes(army, king).first().and_then(|king| wing(spec, army, king, rook, way, steps));
        }
    }
    Ok(Some(castling))
}

/// Without a number of `steps`, king and rook change places.
fn wing(spec: &Spec, army: Army, king: Cell, rook: Kind, way: i32, steps: Option<i32>) -> Option<Wing> {
    // Two armies mirror each other, and more are turned copies.
    let sideways = if spec.board.is_crowded() { spec.board.facing(army, [way, 0, 0]) } else { [way, 0, 0] };
    let row: Vec<Cell> = std::iter::once(king).chain(spec.board.ray(king, sideways)).collect();
    let rook = *row[1..].iter().rfind(|&&cell| spec.homes(army, rook).contains(cell))?;
    match steps.map(|steps| steps as usize) {
        Some(steps) => Some(Wing { king, rook, king_to: *row.get(steps)?, rook_to: row[steps - 1] }),
        None => Some(Wing { king, rook, king_to: rook, rook_to: king }),
    }
}
