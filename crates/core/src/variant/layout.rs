//! Reads all of a variant file but its rules: the board, the pieces, the start and castling.

use crate::board::{Army, Board, MAX_CELLS, Shape, TRIANGLES, Vector};
use crate::definition::{Read, Setting};
use crate::ruleset::{Spec, THREEFOLD, WHOLE, fen};
use std::collections::HashSet;

/// The most files or ranks of a board.
pub(super) const MAX_SIDE: i32 = 16;
const MAX_LEVELS: i32 = 9;
const MAX_ARMY_NAME_LENGTH: usize = 20;

/// The fifty-move rule.
const DEFAULT_NO_PROGRESS: i32 = 50;
const MAX_NO_PROGRESS: i32 = 10_000;

const MAX_REPETITIONS: i32 = 99;

const SHAPES: [(&str, Shape); 4] = [
    ("square", Shape::Square),
    ("hexagon", Shape::Hexagon),
    ("hexagon rows", Shape::HexagonRows),
    ("triangle", Shape::Triangle),
];

/// What a player who cannot move can score.
const SHARES: [(&str, u8); 5] =
    [("draw", WHOLE / 2), ("loss", 0), ("win", WHOLE), ("1/4", WHOLE / 4), ("3/4", WHOLE / 4 * 3)];

/// The spec of a game before any rule edits it.
pub(super) fn read(settings: &Setting) -> Read<Spec> {
    let board = settings.require("board")?;
    let mut spec = Spec::new(read_board(board)?);
    if let Some(holes) = board.enabled("holes") {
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
    let placement = fen::read_men(&spec.board, &spec.pieces, men).map_err(|error| start.error(error))?;
    if placement.walls.any() {
        spec.has_walls = true;
        spec.scenery.wall_name = Some("wall");
    }
    spec.array = placement.men;
    spec.reserve = placement.held;

    if let Some(castling) = settings.enabled("castling") {
        spec.castling = Some(super::castling::read(castling, &spec)?);
    }
    spec.en_passant = match settings.enabled("en_passant") {
        Some(setting) if setting.is_switch(true) => [spec.board.cells; _],
        Some(setting) => spec.read_regions(setting)?,
        None => Default::default(),
    };

    spec.stalemate_share = settings.read_or("stalemate", WHOLE / 2, |setting| setting.choice(&SHARES))?;
    spec.checkmate_share = settings.read_or("checkmate", 0, |setting| setting.choice(&SHARES))?;
    spec.repetitions = match settings.get("repetitions") {
        Some(setting) if setting.is_switch(false) => None,
        Some(setting) => Some(setting.number(2..=MAX_REPETITIONS)? as u8),
        None => Some(THREEFOLD),
    };
    spec.no_progress = match settings.get("no_progress") {
        Some(setting) if setting.is_switch(false) => None,
        Some(setting) => Some(setting.number(1..=MAX_NO_PROGRESS)? as u16),
        None => Some(DEFAULT_NO_PROGRESS as u16),
    };
    spec.is_no_progress_given = settings.get("no_progress").is_some();
    spec.has_dead_positions &= settings.read_or("insufficient_material", true, Setting::switch)?;
    Ok(spec)
}

fn read_board(setting: &Setting) -> Read<Board> {
    setting.allow(&["shape", "files", "ranks", "levels", "side", "holes", "stacked", "armies"])?;
    let shape = setting.read_or("shape", Shape::Square, |shape| shape.choice(&SHAPES))?;
    let extent = read_extent(setting, shape)?;
    let armies = read_armies(setting, shape, extent)?;

    let [files, ranks, levels] = extent;
    let Some(mut board) = Board::for_armies(shape, extent, armies) else {
        let cells = files * ranks * levels;
        return Err(setting.error(format!("{cells} cells are past the limit of {MAX_CELLS}")));
    };
    board.is_stacked = setting.read_or("stacked", false, Setting::switch)? && levels > 1;
    Ok(board)
}

/// The files, ranks and levels of the lattice that holds the board.
fn read_extent(board: &Setting, shape: Shape) -> Read<Vector> {
    Ok(match shape {
        Shape::Square => [
            board.require("files")?.number(1..=MAX_SIDE)?,
            board.require("ranks")?.number(1..=MAX_SIDE)?,
            board.read_or("levels", 1, |levels| levels.number(1..=MAX_LEVELS))?,
        ],
        Shape::Hexagon | Shape::HexagonRows => {
            let width = 2 * board.require("side")?.number(2..=MAX_SIDE / 2)? - 1;
            [width, width, 1]
        }
        Shape::Triangle => TRIANGLES,
    })
}

fn read_armies(board: &Setting, shape: Shape, extent: Vector) -> Read<Vec<String>> {
    let names = board.read_or("armies", vec!["White".into(), "Black".into()], Setting::texts)?;
    let setting = board.get("armies").unwrap_or(board);

    let initials: HashSet<char> = names.iter().filter_map(|name| name.to_lowercase().chars().next()).collect();
    if !names.iter().all(|name| is_army_name(name)) || initials.len() < names.len() {
        return Err(setting.error("each army's name is one word of the letters A to Z, with a first letter of its own"));
    }
    if !can_seat(shape, extent, names.len()) {
        return Err(setting.error("squares seat two armies, or four if there are as many files as ranks; hexagons two or three; triangles three"));
    }
    Ok(names)
}

fn is_army_name(name: &str) -> bool {
    (1..=MAX_ARMY_NAME_LENGTH).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphabetic())
}

fn can_seat(shape: Shape, extent: Vector, armies: usize) -> bool {
    if armies == 2 {
        return shape != Shape::Triangle;
    }
    let [files, ranks, _] = extent;
    armies == shape.sides() && (shape != Shape::Square || files == ranks)
}
