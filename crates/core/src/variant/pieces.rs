//! Reads a variant file's pieces.

use crate::board::{PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::piece::{
    Facings, Kinds, LocalMotions, MAX_KINDS, Motion, PROMOTED_SIGN, Piece, Promotion, betza, kind_of_letter,
};
use crate::ruleset::Spec;

const KEYS: [&str; 19] = [
    "name",
    "moves",
    "walks",
    "also",
    "confined_to",
    "facings",
    "royal",
    "guest",
    "pawn",
    "progress",
    "first_move_from",
    "promotes_to",
    "must_promote_on",
    "may_promote_on",
    "must_promote_from",
    "may_promote_from",
    "promotes_en_passant",
    "drop_on",
    "per_file",
];

const MAX_PER_FILE: i32 = 16;

/// Reads the table `[pieces]` into the spec.
pub(super) fn read(table: &Setting, spec: &mut Spec) -> Read<()> {
    let mut entries: Vec<_> =
        table.expect_table()?.entries().filter(|(_, setting)| !setting.is_switch(false)).collect();
    if entries.len() >= MAX_KINDS {
        return Err(table.error(format!("a game has at most {} kinds of piece", MAX_KINDS - 1)));
    }
    // Promoted forms come last, since a hand has room only for the first kinds.
    entries.sort_by_key(|(key, _)| key.starts_with(PROMOTED_SIGN));
    for &(key, setting) in &entries {
        spec.pieces.push(read_piece(key, setting, spec)?);
    }

    // A promotion can name any piece, so all must be known first.
    for (kind, (_, setting)) in entries.into_iter().enumerate() {
        spec.pieces[kind].promotion = read_promotion(setting, spec)?;
    }
    Ok(())
}

fn read_piece(key: &str, setting: &Setting, spec: &Spec) -> Read<Piece> {
    let symbol = key.to_ascii_uppercase();
    let letter = match symbol.strip_prefix(PROMOTED_SIGN).unwrap_or(&symbol).parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => letter,
        _ => return Err(setting.error("a piece is known by one letter from A to Z, after a + for a promoted form")),
    };
    let mut base = None;
    if symbol.starts_with(PROMOTED_SIGN) {
        let missing = || setting.error(format!("no piece has the letter {letter:?}, so it has no promoted form"));
        base = Some(kind_of_letter(&spec.pieces, letter).ok_or_else(missing)?);
    }
    setting.allow(&KEYS)?;

    let walks = setting.enabled("walks");
    let moves = if walks.is_some() { setting.enabled("moves") } else { Some(setting.require("moves")?) };
    let name = setting.read_or("name", "", Setting::text)?.replace(char::is_control, " ");
    let notation = moves.map(Setting::text).transpose()?.unwrap_or_default();
    let walks = match walks {
        Some(walks) => betza::parse_walks(walks.text()?, &spec.board).map_err(|cause| walks.error(cause))?,
        None => Default::default(),
    };
    let pawn = setting.read_or("pawn", false, Setting::switch)?;
    let per_file = setting.enabled("per_file").map(|limit| limit.number(0..=MAX_PER_FILE)).transpose()?;

    let mut piece = Piece {
        letter,
        name: if name.is_empty() { format!("piece {symbol}") } else { name },
        symbol,
        base,
        notation: notation.split_whitespace().collect::<Vec<_>>().join(" "),
        motions: moves.map(|moves| spec.read_motions(moves)).transpose()?.unwrap_or_default(),
        local_motions: read_local_motions(setting, spec)?,
        walks,
        facings: Facings::FIXED,
        is_ruled: false,
        wording: None,
        royal: setting.read_or("royal", false, Setting::switch)?,
        glares: false,
        is_guest: setting.read_or("guest", false, Setting::switch)?,
        pawn,
        makes_progress: setting.read_or("progress", pawn, Setting::switch)?,
        confined_to: read_cells(setting, "confined_to", spec)?,
        drop_on: read_cells(setting, "drop_on", spec)?,
        per_file: per_file.map(|limit| limit as u32),
        first_move_from: read_cells(setting, "first_move_from", spec)?,
        promotion: Promotion::default(),
    };
    if let Some(facings) = setting.enabled("facings") {
        piece.facings = read_facings(facings, &piece, spec)?;
    }
    Ok(piece)
}

/// The cells of a key that may be missing.
fn read_cells(table: &Setting, key: &str, spec: &Spec) -> Read<Option<PerArmy<Region>>> {
    table.enabled(key).map(|cells| spec.read_regions(cells)).transpose()
}

fn read_local_motions(piece: &Setting, spec: &Spec) -> Read<Vec<LocalMotions>> {
    let mut all = Vec::new();
    for also in piece.enabled("also").map(Setting::items).unwrap_or_default() {
        also.allow(&["from", "to", "moves"])?;
        let from = spec.read_regions(also.require("from")?)?;
        let motions = spec.read_motions(also.require("moves")?)?;
        let motions = motions.into_iter().map(|motion| Motion { first_move_only: false, ..motion }).collect();
        all.push(LocalMotions { from, to: read_cells(also, "to", spec)?, motions });
    }
    Ok(all)
}

fn read_facings(setting: &Setting, piece: &Piece, spec: &Spec) -> Read<Facings> {
    let notches = setting.number(1..=8)? as u8;
    if !matches!(notches, 4 | 8) {
        return Err(setting.error("a piece has 4 or 8 facings"));
    }

    let has_only_moves = piece.walks.is_empty() && piece.local_motions.is_empty();
    if !spec.board.has_square_moves() || piece.pawn || !has_only_moves {
        return Err(
            setting.error("facings need a flat board of squares, and a piece with only 'moves' that is no pawn")
        );
    }
    Facings::of(&piece.motions, notches)
        .ok_or_else(|| setting.error("with 8 facings, every move must be straight or diagonal"))
}

fn read_promotion(setting: &Setting, spec: &Spec) -> Read<Promotion> {
    let Some(letters) = setting.enabled("promotes_to") else { return Ok(Promotion::default()) };
    let by_army = spec.read_kinds_by_army(letters)?;
    let kinds: Kinds = by_army.into_iter().flatten().collect();
    if let Some(royal) = kinds.map(|kind| spec.piece(kind)).find(|piece| piece.royal) {
        return Err(letters.error(format!("nothing can promote to the {}, which is royal", royal.name)));
    }

    let zones = ["must_promote_on", "may_promote_on", "must_promote_from", "may_promote_from"];
    if zones.iter().all(|key| setting.enabled(key).is_none()) {
        return Err(letters.error("say where it promotes, with must_promote_on or may_promote_on"));
    }
    let zone = |key: &str| read_cells(setting, key, spec).map(Option::unwrap_or_default);
    Ok(Promotion {
        kinds,
        barred: by_army.map(|own| kinds.without(own)),
        compulsory: zone("must_promote_on")?,
        optional: zone("may_promote_on")?,
        compulsory_from: zone("must_promote_from")?,
        optional_from: zone("may_promote_from")?,
        skips_en_passant: !setting.read_or("promotes_en_passant", true, Setting::switch)?,
    })
}
