//! Reads a variant file's pieces.

use crate::definition::{Read, Setting};
use crate::piece::{Facings, Motion, Piece, Promotion, betza};
use crate::ruleset::Spec;

const KEYS: [&str; 11] = [
    "name",
    "moves",
    "walks",
    "also",
    "facings",
    "royal",
    "pawn",
    "first_move_from",
    "promotes_to",
    "must_promote_on",
    "may_promote_on",
];

/// Reads the table `[pieces]` into the spec.
pub(super) fn read(table: &Setting, spec: &mut Spec) -> Read<()> {
    let entries: Vec<_> = table.expect_table()?.entries().filter(|(_, setting)| !setting.is_switch(false)).collect();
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
    let letter = match key.parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => letter.to_ascii_uppercase(),
        _ => return Err(setting.error("a piece is known by one letter from A to Z")),
    };
    setting.allow(&KEYS)?;

    let walks = setting.enabled("walks");
    let moves = if walks.is_some() { setting.enabled("moves") } else { Some(setting.require("moves")?) };
    let name = setting.read_or("name", "", Setting::text)?.replace(char::is_control, " ");
    let notation = moves.map(Setting::text).transpose()?.unwrap_or_default();
    let motions = moves.map(|moves| spec.read_motions(moves)).transpose()?.unwrap_or_default();
    let walks = match walks {
        Some(walks) => betza::parse_walks(walks.text()?, &spec.board).map_err(|cause| walks.error(cause))?,
        None => Default::default(),
    };

    let mut piece = Piece {
        letter,
        name: if name.is_empty() { format!("piece {letter}") } else { name },
        notation: notation.split_whitespace().collect::<Vec<_>>().join(" "),
        motions,
        local_motions: vec![],
        walks,
        facings: Facings::FIXED,
        is_ruled: false,
        wording: None,
        royal: setting.read_or("royal", false, Setting::switch)?,
        pawn: setting.read_or("pawn", false, Setting::switch)?,
        first_move_from: setting.enabled("first_move_from").map(|cells| spec.read_regions(cells)).transpose()?,
        promotion: Promotion::default(),
    };

    if let Some(also) = setting.enabled("also") {
        also.allow(&["from", "moves"])?;
        let cells = spec.read_regions(also.require("from")?)?;
        for motion in spec.read_motions(also.require("moves")?)? {
            piece.local_motions.push((cells, Motion { first_move_only: false, ..motion }));
        }
    }
    if let Some(facings) = setting.enabled("facings") {
        piece.facings = read_facings(facings, &piece, spec)?;
    }
    Ok(piece)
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
    let kinds = spec.read_kinds(letters)?;
    if let Some(&royal) = kinds.iter().find(|&&kind| spec.piece(kind).royal) {
        return Err(letters.error(format!("nothing can promote to the {}, which is royal", spec.piece(royal).name)));
    }
    if setting.enabled("must_promote_on").is_none() && setting.enabled("may_promote_on").is_none() {
        return Err(letters.error("say where it promotes, with must_promote_on or may_promote_on"));
    }

    let zone = |key: &str| setting.read_or(key, Default::default(), |cells| spec.read_regions(cells));
    Ok(Promotion {
        kinds: kinds.into_iter().collect(),
        compulsory: zone("must_promote_on")?,
        optional: zone("may_promote_on")?,
    })
}
