//! The games that stock XBoard can show, their names there, and how it is told the rules of those that it can follow.

use super::stock::Layout;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::piece::{Kinds, Piece};
use hensoku_core::rules::Aspect;
use hensoku_core::ruleset::Spec;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, Listing, Variant};

/// XBoard's first slots, which choose the pictures. The king's slot is always the last.
const SLOTS: [char; 5] = ['P', 'N', 'B', 'R', 'Q'];

/// XBoard takes a name with one of these in it for a game of its own.
const RESERVED_PARTS: [&str; 16] = [
    "normal",
    "wildcastle",
    "nocastle",
    "fischerandom",
    "bughouse",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "twokings",
    "kriegspiel",
    "atomic",
    "3check",
    "shatranj",
    "frc",
    "960",
];

/// The same for a name that starts with one of these, unless a letter follows.
const RESERVED_STARTS: [&str; 24] = [
    "shogi",
    "chu",
    "courier",
    "gothic",
    "capablanca",
    "knightmate",
    "fairy",
    "cylinder",
    "falcon",
    "caparandom",
    "berolina",
    "janus",
    "super",
    "great",
    "twilight",
    "makruk",
    "seirawan",
    "grand",
    "spartan",
    "xiangqi",
    "asean",
    "lion",
    "elven",
    "unknown",
];

/// The name under which the `Ruleset` option decides what is played. XBoard's own `fairy` would be renamed by `setup`.
pub const ANY_GAME: &str = "custom";

/// The games that XBoard can show. Its dialog has room for few, so a user's own come first, and then the catalogue's.
pub fn games(catalogue: &Catalogue) -> Vec<&Listing> {
    let is_shown = |listing: &&Listing| catalogue.load(&listing.name, false).is_ok_and(|game| refusal(&game).is_none());
    let mut games: Vec<&Listing> = catalogue.listings().filter(is_shown).collect();
    games.sort_by_key(|listing| (listing.name != DEFAULT_GAME, listing.built_in, !listing.in_catalogue));
    games
}

/// The names for `feature variants`.
pub fn names(games: &[&Listing]) -> Vec<String> {
    let mut names: Vec<String> = games.iter().filter_map(|listing| name(listing)).collect();
    names.insert(1, ANY_GAME.into());
    names
}

/// A name that XBoard would take for another game's gets a hyphen in the middle, which the engine ignores.
pub fn name(listing: &Listing) -> Option<String> {
    let (start, end) = listing.name.split_at_checked(listing.name.len() / 2)?;
    let spellings = [listing.name.clone(), format!("{start}-{end}")];
    listing.xboard.clone().or_else(|| spellings.into_iter().find(|name| is_free_name(name)))
}

/// Why XBoard cannot show a game, if it cannot.
pub fn refusal(variant: &Variant) -> Option<String> {
    Layout::of(variant.spec()).err().filter(|_| !is_followed(variant)).map(|why| excuse(variant, why))
}

pub(super) fn excuse(variant: &Variant, why: &str) -> String {
    format!("XBoard cannot show {}, since {why}; use hensoku serve", variant.name())
}

/// Whether XBoard can follow a game by itself, with legality testing on.
pub fn is_followed(variant: &Variant) -> bool {
    is_native(variant) || looks_like_chess(variant)
}

/// Whether XBoard can check a claim to have won. It misjudges mates even in its own games if they redefine check.
pub fn can_check_claims(variant: &Variant) -> bool {
    is_native(variant) && !variant.rules.iter().any(|rule| rule.owns.contains(&Aspect::Attacks))
}

fn is_native(variant: &Variant) -> bool {
    matches!(&variant.parts[..], [part] if part.xboard.is_some())
}

/// The `setup` and `piece` lines that answer `variant`.
pub fn announcement(game: &Game) -> Vec<String> {
    let spec = game.variant.spec();
    if is_native(&game.variant) {
        return Vec::new();
    }
    let slots = slots(spec);
    let letters: String = slots.iter().map(|slot| slot.map_or('.', |piece| piece.letter)).collect();
    let [files, ranks, _] = spec.board.extent;
    let (hand, parent) = if spec.has_hands { (slots.len() - 1, "bughouse") } else { (0, "fairy") };
    let fen: Vec<String> = game.fen().split(' ').take(4).map(String::from).collect();
    let mut lines = vec![format!(
        "setup ({letters}{}) {files}x{ranks}+{hand}_{parent} {} 0 1",
        letters.to_lowercase(),
        fen.join(" ")
    )];
    lines.extend(slots.iter().flatten().map(|piece| format!("piece {}& {}", piece.letter, betza(spec, piece))));
    lines
}

fn slots(spec: &Spec) -> Vec<Option<&Piece>> {
    let is_in_slot = |piece: &Piece, letter: char| {
        !piece.royal && if letter == 'P' { piece.pawn } else { !piece.pawn && piece.letter == letter }
    };
    let mut slots: Vec<Option<&Piece>> =
        SLOTS.iter().map(|&letter| spec.pieces.iter().find(|piece| is_in_slot(piece, letter))).collect();
    let is_placed = |piece: &&Piece| piece.royal || slots.iter().flatten().any(|placed| placed.letter == piece.letter);
    let others: Vec<&Piece> = spec.pieces.iter().filter(|piece| !is_placed(piece)).collect();
    slots.extend(others.into_iter().map(Some).chain([spec.pieces.iter().find(|piece| piece.royal)]));
    slots
}

fn betza(spec: &Spec, piece: &Piece) -> String {
    let mut text = piece.notation.replace(' ', "");
    let wings = spec
        .castling
        .iter()
        .filter(|castling| spec.piece(castling.king).letter == piece.letter)
        .flat_map(|castling| castling.wings);
    if let Some(wing) = wings.flatten().flatten().next() {
        text += &format!("isO{}", spec.board.distance(wing.king, wing.king_to));
    }
    text
}

/// Whether a board that knows only Betza moves, check and promotion on the last rank can follow the game.
fn looks_like_chess(variant: &Variant) -> bool {
    let (spec, board) = (variant.spec(), &variant.spec().board);
    let promotes_as_usual = |piece: &Piece| {
        let zones = &piece.promotion;
        let is_last_rank =
            Some(zones.compulsory[Army::WHITE]) == board.region_named("last") && zones.optional[Army::WHITE].is_empty();
        if piece.pawn { is_last_rank } else { zones.kinds == Kinds::NONE }
    };
    let is_plain = |piece: &Piece| {
        !piece.notation.contains(['[', '('])
            && piece.walks.is_empty()
            && piece.local_motions.is_empty()
            && piece.facings.notches == 1
            && piece.letter != 'X'
            && promotes_as_usual(piece)
    };
    let are_single = [|piece: &&Piece| piece.pawn, |piece: &&Piece| piece.royal]
        .map(|is| spec.pieces.iter().filter(is).count() <= 1);
    board.is_flat_square()
        && board.armies().all(|army| spec.starts_with_royal(army))
        && board.holes.is_empty()
        && board.extent[0] <= if spec.has_hands { 12 } else { 16 }
        && spec.stalemate_share == hensoku_core::ruleset::WHOLE / 2
        && are_single == [true; 2]
        && spec.pieces.len() < 18
        && spec.pieces.iter().all(is_plain)
        && variant.rules.iter().all(|rule| rule.looks_orthodox)
}

fn is_free_name(name: &str) -> bool {
    let starts_reserved =
        |start: &&str| name.strip_prefix(start).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let is_wild = ["w", "wild"]
        .iter()
        .any(|word| name.split(word).skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())));
    name.is_ascii()
        && !is_wild
        && !RESERVED_PARTS.iter().any(|part| name.contains(part))
        && !RESERVED_STARTS.iter().any(starts_reserved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_xboard_would_misread_are_not_offered() {
        assert!(["alice", "grandx", "chuck", "two"].into_iter().all(is_free_name));
        assert!(!["atomic2", "grand-x", "anti960", "new2"].into_iter().any(is_free_name));
    }
}
