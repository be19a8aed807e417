//! Which well-known piece a piece moves like. Letters and names mean different pieces in different games.

use hensoku_core::board::Board;
use hensoku_core::piece::{Motion, Piece, betza};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Likeness {
    Pawn,
    Soldier,
    Knight,
    Bishop,
    Rook,
    Queen,
    Man,
    Ferz,
    Wazir,
    Elephant,
    Cannon,
    Archbishop,
    Chancellor,
    Amazon,
    Centaur,
    Nightrider,
    Grasshopper,
    Lance,
    ShogiKnight,
    Silver,
    Gold,
    DragonHorse,
    DragonKing,
}

/// Each with its forms in Betza notation.
const LIKENESSES: [(Likeness, &[&str]); 23] = [
    (Likeness::Pawn, &["fmW fcF ifmnD", "fmW fcF"]),
    (Likeness::Soldier, &["fW", "fsW"]),
    (Likeness::Knight, &["N", "nN", "mN"]),
    (Likeness::Bishop, &["B"]),
    (Likeness::Rook, &["R"]),
    (Likeness::Queen, &["Q", "mQ"]),
    (Likeness::Man, &["K", "mK"]),
    (Likeness::Ferz, &["F"]),
    (Likeness::Wazir, &["W"]),
    (Likeness::Elephant, &["A", "nA", "FA", "nZ"]),
    (Likeness::Cannon, &["mR cpR", "pR"]),
    (Likeness::Archbishop, &["BN"]),
    (Likeness::Chancellor, &["RN"]),
    (Likeness::Amazon, &["QN"]),
    (Likeness::Centaur, &["KN"]),
    (Likeness::Nightrider, &["NN"]),
    (Likeness::Grasshopper, &["gQ"]),
    (Likeness::Lance, &["fR"]),
    (Likeness::ShogiKnight, &["fN"]),
    (Likeness::Silver, &["F fW"]),
    (Likeness::Gold, &["W fF"]),
    (Likeness::DragonHorse, &["BW"]),
    (Likeness::DragonKing, &["RF"]),
];

/// It goes by the piece's own notation, so a rule that bends every bishop's lines leaves it a bishop.
pub(super) fn likeness(piece: &Piece, board: &Board) -> Option<Likeness> {
    if !piece.walks.is_empty() {
        return None;
    }
    let own = traits(&piece.notation, board)?;
    let is_own = |form: &&str| traits(form, board).is_some_and(|traits| traits == own);
    LIKENESSES.iter().find(|(_, forms)| forms.iter().any(is_own)).map(|&(likeness, _)| likeness)
}

/// What a player can tell of each motion, in no order. Not every notation has a meaning on every board.
fn traits(notation: &str, board: &Board) -> Option<BTreeSet<impl Ord + use<>>> {
    let traits_of = |motion: Motion| {
        (motion.vector, motion.range, motion.moves, motion.captures, motion.first_move_only, motion.passage as u8)
    };
    Some(betza::parse(notation, board).ok()?.into_iter().map(traits_of).collect())
}
