//! Reads all of a variant file but its rules: the board, the pieces, the start and castling.

use crate::board::{Army, Board, Cell, MAX_CELLS, Shape};
use crate::definition::{Entry, Read};
use crate::game::{Blueprint, Castling, WHOLE, Wing, fen};
use crate::piece::{Kind, Piece, Promotion, betza};

const LONGEST_SIDE: i32 = 16;

pub fn read(settings: &Entry) -> Read<Blueprint> {
    let mut spec = Blueprint::new(read_board(settings.require("board")?)?);
    if let Some(holes) = settings.require("board")?.enabled("holes") {
        spec.board.punch_holes(spec.read_regions(holes)?[Army::WHITE]);
    }
    if let Some(regions) = settings.enabled("regions") {
        for (name, entry) in regions.expect_table()?.entries() {
            spec.regions.push((name.into(), spec.read_regions(entry)?));
        }
    }
    read_pieces(settings.require("pieces")?, &mut spec)?;
    let start = settings.require("start")?;
    let men = start.text()?.split_whitespace().next().unwrap_or_default();
    spec.array = fen::read_men(&spec.board, &spec.pieces, men).map_err(|error| start.error(error))?.men;
    spec.castling = settings.enabled("castling").map(|entry| read_castling(entry, &spec)).transpose()?.flatten();
    spec.en_passant = match settings.enabled("en_passant") {
        Some(entry) if entry.is_switch(true) => [spec.board.cells; _],
        Some(entry) => spec.read_regions(entry)?,
        None => Default::default(),
    };
    let shares = [("draw", WHOLE / 2), ("loss", 0), ("win", WHOLE), ("1/4", WHOLE / 4), ("3/4", WHOLE / 4 * 3)];
    spec.stalemate_share = settings.read_or("stalemate", WHOLE / 2, |entry| entry.choice(&shares))?;
    spec.no_progress = match settings.get("no_progress") {
        Some(entry) if entry.is_switch(false) => None,
        _ => Some(settings.read_or("no_progress", 50, |entry| entry.number(1..=10_000))? as u16),
    };
    Ok(spec)
}

fn read_board(entry: &Entry) -> Read<Board> {
    entry.allow(&["shape", "files", "ranks", "levels", "side", "holes"])?;
    let shapes = [("square", Shape::Square), ("hexagon", Shape::Hexagon)];
    let shape = entry.read_or("shape", Shape::Square, |shape| shape.choice(&shapes))?;
    let extent = match shape {
        Shape::Square => [
            entry.require("files")?.number(1..=LONGEST_SIDE)?,
            entry.require("ranks")?.number(1..=LONGEST_SIDE)?,
            entry.read_or("levels", 1, |levels| levels.number(1..=9))?,
        ],
        Shape::Hexagon => {
            let width = 2 * entry.require("side")?.number(2..=LONGEST_SIDE / 2)? - 1;
            [width, width, 1]
        }
    };
    let cells: i32 = extent.iter().product();
    Board::new(shape, extent).ok_or_else(|| entry.error(format!("{cells} cells are past the limit of {MAX_CELLS}")))
}

fn read_pieces(table: &Entry, spec: &mut Blueprint) -> Read<()> {
    let entries: Vec<(&str, &Entry)> =
        table.expect_table()?.entries().filter(|(_, entry)| !entry.is_switch(false)).collect();
    for &(key, entry) in &entries {
        spec.pieces.push(read_piece(key, entry, spec)?);
    }
    for (kind, (_, entry)) in entries.into_iter().enumerate() {
        spec.pieces[kind].promotion = read_promotion(entry, spec)?;
    }
    Ok(())
}

fn read_piece(key: &str, entry: &Entry, spec: &Blueprint) -> Read<Piece> {
    let letter = key.parse::<char>().ok().filter(char::is_ascii_alphabetic);
    let letter = letter.ok_or_else(|| entry.error("a piece is known by one letter from A to Z"))?.to_ascii_uppercase();
    entry.allow(&[
        "name",
        "moves",
        "royal",
        "pawn",
        "first_move_from",
        "promotes_to",
        "must_promote_on",
        "may_promote_on",
    ])?;
    let moves = entry.require("moves")?;
    let name = entry.read_or("name", "", Entry::text)?.replace(char::is_control, " ");
    Ok(Piece {
        letter,
        name: if name.is_empty() { format!("piece {letter}") } else { name },
        notation: moves.text()?.split_whitespace().collect::<Vec<_>>().join(" "),
        motions: betza::parse(moves.text()?, &spec.board).map_err(|cause| moves.error(cause))?,
        royal: entry.read_or("royal", false, Entry::switch)?,
        pawn: entry.read_or("pawn", false, Entry::switch)?,
        first_move_from: entry.enabled("first_move_from").map(|cells| spec.read_regions(cells)).transpose()?,
        promotion: Promotion::default(),
    })
}

fn read_promotion(entry: &Entry, spec: &Blueprint) -> Read<Promotion> {
    let Some(letters) = entry.enabled("promotes_to") else { return Ok(Promotion::default()) };
    let kinds = spec.read_kinds(letters)?;
    if let Some(&royal) = kinds.iter().find(|&&kind| spec.piece(kind).royal) {
        return Err(letters.error(format!("nothing can promote to the {}, which is royal", spec.piece(royal).name)));
    }
    if entry.enabled("must_promote_on").or(entry.enabled("may_promote_on")).is_none() {
        return Err(letters.error("say where it promotes, with must_promote_on or may_promote_on"));
    }
    let zone = |key: &str| entry.read_or(key, Default::default(), |cells| spec.read_regions(cells));
    Ok(Promotion {
        kinds: kinds.into_iter().collect(),
        compulsory: zone("must_promote_on")?,
        optional: zone("may_promote_on")?,
    })
}

/// The wings follow from the start position: the king, and the outermost rook on each side of it.
fn read_castling(entry: &Entry, spec: &Blueprint) -> Read<Option<Castling>> {
    entry.allow(&["king", "rook", "steps"])?;
    let [king, rook] = [spec.read_kind(entry.require("king")?)?, spec.read_kind(entry.require("rook")?)?];
    let steps = entry.require("steps")?;
    let steps = match steps.items() {
        [both] => [both, both],
        [high, low] => [high, low],
        _ => return Err(steps.error("give one number, or one for each wing")),
    };
    let mut castling = Castling { king, rook, wings: Default::default(), shuffled: false, rooks_return: false };
    for army in spec.board.armies() {
        for (side, way) in [1, -1].into_iter().enumerate() {
            let steps = steps[side].number(1..=LONGEST_SIDE)? as usize;
            castling.wings[army][side] =
                spec.homes(army, king).first().and_then(|king| wing(spec, army, king, rook, way, steps));
        }
    }
    Ok(Some(castling))
}

fn wing(spec: &Blueprint, army: Army, king: Cell, rook: Kind, way: i32, steps: usize) -> Option<Wing> {
    let row: Vec<Cell> = std::iter::once(king).chain(spec.board.ray(king, [way, 0, 0])).collect();
    let rook = *row[1..].iter().rfind(|&&cell| spec.homes(army, rook).has(cell))?;
    Some(Wing { king, rook, king_to: *row.get(steps)?, rook_to: row[steps - 1] })
}
