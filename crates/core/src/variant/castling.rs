//! Reads a variant file's castling.

use super::layout::MAX_SIDE;
use crate::board::{Army, Cell, PerArmy, Region, Vector};
use crate::definition::{Read, Setting};
use crate::ruleset::{Castling, Spec, Wing};

/// The direction of each wing along the rank, the king's side first.
const WING_DIRECTIONS: [i32; 2] = [1, -1];

/// Where the king goes on one wing.
#[derive(Clone, Copy)]
enum KingTarget {
    /// So many cells towards the rook.
    Steps(usize),
    /// To this file, counted from 0.
    File(i32),
    /// King and rook change places.
    Exchange,
}

/// The wings follow from the start position: the king, and the outermost rook on each side of it.
pub(super) fn read(setting: &Setting, spec: &Spec) -> Read<Castling> {
    setting.allow(&["king", "rook", "steps", "files", "exchange", "king_on", "rooks_on", "after_drops"])?;
    let mut castling = Castling {
        king: spec.read_kind(setting.require("king")?)?,
        rooks: spec.read_kind_set(setting.require("rook")?)?,
        wings: Default::default(),
        shuffled: false,
        rooks_return: false,
        after_drops: setting.read_or("after_drops", false, Setting::switch)?,
    };
    let targets = read_targets(setting, spec)?;
    let read_cells = |key: &str| -> Read<Option<PerArmy<Region>>> {
        setting.enabled(key).map(|cells| spec.read_regions(cells)).transpose()
    };
    let king_on = read_cells("king_on")?;
    let rooks_on = read_cells("rooks_on")?;

    for army in spec.board.armies() {
        let king_homes = king_on.map_or_else(|| spec.homes(army, castling.king), |cells| cells[army]);
        let Some(king) = king_homes.first() else { continue };
        let rook_homes = || castling.rooks.flat_map(|kind| spec.homes(army, kind)).collect();
        let rooks = rooks_on.map_or_else(rook_homes, |cells| cells[army]);
        for (wing, direction) in WING_DIRECTIONS.into_iter().enumerate() {
            castling.wings[army][wing] = find_wing(spec, king, rooks, sideways(spec, army, direction), targets[wing]);
        }
    }
    Ok(castling)
}

fn read_targets(castling: &Setting, spec: &Spec) -> Read<[KingTarget; 2]> {
    if castling.read_or("exchange", false, Setting::switch)? {
        return Ok([KingTarget::Exchange; 2]);
    }
    if let Some(files) = castling.enabled("files") {
        let [high, low] = files.items() else { return Err(files.error("give the letter of a file for each wing")) };
        return Ok([read_file(high, spec)?, read_file(low, spec)?]);
    }

    let read = |setting: &Setting| setting.number(1..=MAX_SIDE).map(|steps| KingTarget::Steps(steps as usize));
    let steps = castling.require("steps")?;
    match steps.items() {
        [both] => Ok([read(both)?; 2]),
        [high, low] => Ok([read(high)?, read(low)?]),
        _ => Err(steps.error("give one number, or one for each wing")),
    }
}

fn read_file(setting: &Setting, spec: &Spec) -> Read<KingTarget> {
    let board = &spec.board;
    let [files, _, _] = board.extent;
    let letter = setting.text()?.to_lowercase();
    match (0..files).find(|&file| letter.parse() == Ok(board.file_letter(file))) {
        Some(file) if !board.is_multiplayer() => Ok(KingTarget::File(file)),
        _ => Err(setting.error("expected the letter of a file, on a board for two armies")),
    }
}

/// Two armies mirror each other, and more are turned copies.
fn sideways(spec: &Spec, army: Army, direction: i32) -> Vector {
    let vector = [direction, 0, 0];
    if spec.board.is_multiplayer() { spec.board.facing(army, vector) } else { vector }
}

fn find_wing(spec: &Spec, king: Cell, rooks: Region, sideways: Vector, target: KingTarget) -> Option<Wing> {
    let board = &spec.board;
    let row: Vec<Cell> = std::iter::once(king).chain(board.ray(king, sideways)).collect();
    let rook = *row[1..].iter().rfind(|&&cell| rooks.contains(cell))?;
    match target {
        KingTarget::Steps(steps) => Some(Wing { king, rook, king_to: *row.get(steps)?, rook_to: row[steps - 1] }),
        KingTarget::File(file) => {
            let [_, rank, level] = board.point(king);
            let king_to = board.cell_at([file, rank, level])?;
            Some(Wing { king, rook, king_to, rook_to: board.offset(king_to, sideways.map(|axis| -axis))? })
        }
        KingTarget::Exchange => Some(Wing { king, rook, king_to: rook, rook_to: king }),
    }
}
