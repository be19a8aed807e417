//! The names of games in XBoard, which matches names against its own by their parts.

use hensoku_core::variant::Listing;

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

/// A game's name in XBoard, if it can have one. A name that XBoard would take for another game's gets a hyphen, in the
/// middle if that helps, which the engine ignores.
pub fn name(listing: &Listing) -> Option<String> {
    let name = &listing.name;
    let places = [name.len() / 2].into_iter().chain(1..name.len());
    let hyphenated =
        places.filter_map(|place| name.split_at_checked(place)).map(|(start, end)| format!("{start}-{end}"));
    listing.xboard.clone().or_else(|| [name.clone()].into_iter().chain(hyphenated).find(|name| is_free(name)))
}

fn is_free(name: &str) -> bool {
    let has_reserved_part = RESERVED_PARTS.iter().any(|part| name.contains(part));
    let has_reserved_start = RESERVED_STARTS
        .iter()
        .filter_map(|start| name.strip_prefix(start))
        .any(|rest| !rest.starts_with(char::is_alphabetic));
    // XBoard reads these as the numbered "wild" games of chess servers.
    let is_wild = has_digit_after(name, "w") || has_digit_after(name, "wild");
    name.is_ascii() && !has_reserved_part && !has_reserved_start && !is_wild
}

fn has_digit_after(name: &str, word: &str) -> bool {
    name.split(word).skip(1).any(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_xboard_would_misread_are_not_offered() {
        assert!(["alice", "grandx", "chuck", "two"].into_iter().all(is_free));
        assert!(!["atomic2", "grand-x", "anti960", "new2"].into_iter().any(is_free));
    }
}
