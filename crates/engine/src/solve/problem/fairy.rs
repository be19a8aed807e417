//! The problemists' fairy pieces, which a problem can add to any game.

use hensoku_core::piece::{Kinds, Piece, kind_of_letter};
use hensoku_core::ruleset::Spec;
use hensoku_core::variant::{Catalogue, Variant, VariantError};
use hensoku_core::words::{did_you_mean, quoted};
use serde_json::Value;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// Each piece's name and its moves in Betza notation, after the letter that means it in a game with no such letter.
const KNOWN: [(Option<char>, &str, &str); 33] = [
    (Some('G'), "grasshopper", "gQ"),
    (Some('H'), "nightrider", "NN"),
    (Some('C'), "camel", "C"),
    (Some('Z'), "zebra", "Z"),
    (Some('J'), "giraffe", "(4,1)"),
    (Some('W'), "wazir", "W"),
    (Some('F'), "fers", "F"),
    (Some('D'), "dabbaba", "D"),
    (Some('A'), "alfil", "A"),
    (Some('M'), "amazon", "QN"),
    (Some('E'), "empress", "RN"),
    (Some('I'), "princess", "BN"),
    (Some('L'), "lion", "pQ"),
    (Some('T'), "rookhopper", "gR"),
    (Some('Y'), "bishophopper", "gB"),
    (Some('O'), "leo", "mQ cpQ"),
    (Some('X'), "pao", "mR cpR"),
    (Some('V'), "vao", "mB cpB"),
    (Some('U'), "mao", "nN"),
    (None, "knight", "N"),
    (None, "antelope", "(4,3)"),
    (None, "flamingo", "(6,1)"),
    (None, "gnu", "NC"),
    (None, "bison", "CZ"),
    (None, "squirrel", "NDA"),
    (None, "erlking", "K"),
    (None, "camelrider", "CC"),
    (None, "zebrarider", "ZZ"),
    (None, "waran", "R NN"),
    (None, "rooklion", "pR"),
    (None, "bishoplion", "pB"),
    (None, "nightriderhopper", "gNN"),
    (None, "nao", "mNN cpNN"),
];

/// What a game with added pieces is called.
const GAME_NAME: &str = "with-fairy-pieces";
const TITLE_SUFFIX: &str = " with fairy pieces";

/// A piece that a problem adds to its game.
#[derive(Clone, Debug)]
pub struct FairyPiece {
    pub letter: char,
    pub name: String,
    moves: String,
}

#[derive(Debug, thiserror::Error)]
pub enum PieceError {
    #[error("{} is no piece; write a letter and a name or Betza notation, as in G=grasshopper or G=gQ", quoted(.0))]
    Syntax(String),
    #[error("unknown piece {}{hint}", quoted(.name))]
    Unknown { name: String, hint: String },
    #[error("{letter} is the {name}, which cannot be replaced")]
    Taken { letter: char, name: String },
    #[error("the fairy pieces do not fit this game: {0}")]
    Unfit(String),
}

impl FromStr for FairyPiece {
    type Err = PieceError;

    /// Reads `G=grasshopper` or `G=gQ`.
    fn from_str(text: &str) -> Result<Self, PieceError> {
        let syntax = || PieceError::Syntax(text.into());
        let (letter, meaning) = text.split_once('=').ok_or_else(syntax)?;
        let letter = letter.trim().parse().ok().filter(char::is_ascii_alphabetic).ok_or_else(syntax)?;
        let letter = letter.to_ascii_uppercase();
        let meaning = meaning.trim();

        if let Some(&(_, name, moves)) = KNOWN.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(meaning)) {
            return Ok(Self { letter, name: name.into(), moves: moves.into() });
        }
        // Betza notation ends in an atom or a range.
        if meaning.is_empty() || meaning.ends_with(char::is_lowercase) {
            let hint = did_you_mean(meaning, KNOWN.map(|(_, name, _)| name));
            return Err(PieceError::Unknown { name: meaning.into(), hint });
        }
        Ok(Self { letter, name: meaning.into(), moves: meaning.into() })
    }
}

/// As `from_str` reads it.
impl fmt::Display for FairyPiece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.letter, self.name)
    }
}

/// The pieces that a FEN names by their usual letters, and that a game lacks.
pub fn fairy_pieces_in(fen: &str, variant: &Variant) -> Vec<FairyPiece> {
    let men = fen.split_whitespace().next().unwrap_or_default().to_uppercase();
    let is_new = |letter: char| men.contains(letter) && kind_of_letter(&variant.spec().pieces, letter).is_none();
    let piece = |(letter, name, moves): (Option<char>, &str, &str)| {
        Some(FairyPiece { letter: letter.filter(|&letter| is_new(letter))?, name: name.into(), moves: moves.into() })
    };
    KNOWN.into_iter().filter_map(piece).collect()
}

/// Whether a piece is a pawn that promotes as in chess, to pieces that are the same for all armies.
fn chooses_promotion(spec: &Spec, piece: &Piece) -> bool {
    let mut kinds = piece.promotion.kinds;
    let is_alike_for_all = spec.board.armies().all(|army| piece.promotion.barred[army] == Kinds::NONE);
    piece.pawn && kinds != Kinds::NONE && is_alike_for_all && kinds.all(|kind| spec.piece(kind).base.is_none())
}

/// The game that gets pieces may itself be one that has got some.
fn free_name(catalogue: &Catalogue) -> String {
    let mut name = GAME_NAME.to_string();
    let mut number = 1;
    while catalogue.own().iter().any(|listing| listing.name == name) {
        number += 1;
        name = format!("{GAME_NAME}-{number}");
    }
    name
}

/// A game with more pieces, to which its pawns can promote. Of two with one letter, the first counts.
pub fn with_pieces(catalogue: &Catalogue, variant: &Variant, pieces: &[FairyPiece]) -> Result<Variant, PieceError> {
    let spec = variant.spec();
    let string = |text: &str| Value::from(text).to_string();
    let game_name = free_name(catalogue);
    let title = variant.title().trim_end_matches(TITLE_SUFFIX).to_string() + TITLE_SUFFIX;
    let mut file = format!("name = {}\ninherits = {}\n", string(&game_name), string(&variant.name()));
    file += &format!("title = {}\n[pieces]\n", string(&title));

    let mut letters = Vec::new();
    for FairyPiece { letter, name, moves } in pieces {
        let old = kind_of_letter(&spec.pieces, *letter).map(|kind| spec.piece(kind));
        if let Some(old) = old.filter(|old| old.pawn || old.royal) {
            return Err(PieceError::Taken { letter: *letter, name: old.name.clone() });
        }
        if !letters.contains(letter) {
            letters.push(*letter);
            file += &format!("{letter} = {{ name = {}, moves = {}, guest = true }}\n", string(name), string(moves));
        }
    }

    for pawn in spec.pieces.iter().filter(|piece| chooses_promotion(spec, piece)) {
        let own = pawn.promotion.kinds.map(|kind| spec.piece(kind).letter).filter(|letter| !letters.contains(letter));
        let choices: String = own.chain(letters.iter().copied()).collect();
        file += &format!("{} = {{ promotes_to = {} }}\n", pawn.letter, string(&choices));
    }

    let mut catalogue = catalogue.clone();
    let added = catalogue.add(Path::new(&game_name), file.as_bytes()).map_err(VariantError::from);
    added.and_then(|()| catalogue.load(&game_name, false)).map_err(|error| match error {
        VariantError::Definition(error) => PieceError::Unfit(error.cause),
        other => PieceError::Unfit(other.to_string()),
    })
}
