//! The horse and the elephant of xiangqi, which are N and B to some programs and H and E to others.

use hensoku_core::piece::kind_of_letter;
use hensoku_core::ruleset::Spec;

/// Those pieces are known by their lame leaps.
const INITIALS: [(&str, char); 3] = [("nN", 'H'), ("nA", 'E'), ("nZ", 'E')];

/// A piece's letter in the game, and its initial. Both are capitals.
struct Synonym {
    letter: char,
    initial: char,
}

/// Leaves out an initial that is another piece's letter.
fn synonyms(spec: &Spec) -> impl Iterator<Item = Synonym> {
    let free_initials = INITIALS.into_iter().filter(|&(_, initial)| kind_of_letter(&spec.pieces, initial).is_none());
    free_initials.filter_map(|(moves, initial)| {
        let piece = spec.pieces.iter().find(|piece| piece.notation == moves && piece.base.is_none())?;
        Some(Synonym { letter: piece.letter, initial })
    })
}

/// Some men, with the game's own letters in place of any initials.
pub fn without_initials(spec: &Spec, men: &str) -> String {
    synonyms(spec).fold(men.into(), |men, synonym| respell(&men, synonym.initial, synonym.letter))
}

pub fn with_initials(spec: &Spec, men: &str) -> String {
    synonyms(spec).fold(men.into(), |men, synonym| respell(&men, synonym.letter, synonym.initial))
}

/// Replaces a letter in both colours.
fn respell(men: &str, old: char, new: char) -> String {
    men.replace(old, &new.to_string()).replace(old.to_ascii_lowercase(), &new.to_ascii_lowercase().to_string())
}
