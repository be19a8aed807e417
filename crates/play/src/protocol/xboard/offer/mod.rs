//! The games that XBoard can show, their names there, and how it is told the rules of those that it can follow.

mod definition;
mod naming;

use super::adapter::{Layout, LayoutError};
use hensoku_core::rules::Aspect;
use hensoku_core::ruleset::{Hooks, Outcome, THREEFOLD};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, Listing, Variant};

pub(super) use definition::definition;
pub use naming::name;

/// The name under which the `Game` option decides what is played. XBoard's own `fairy` would be renamed by `setup`.
pub const ANY_GAME: &str = "custom";

const FIFTY_MOVES: u16 = 50;

/// The built-in games that XBoard cannot show. To find them takes compiling every game, which is too slow for each
/// greeting, so a test does it.
const NOT_SHOWN: &str = include_str!("not_shown.txt");

/// A game that XBoard can neither follow nor be made to draw.
#[derive(Debug, thiserror::Error)]
#[error("XBoard cannot show {game}, since {reason}; use hensoku serve")]
pub struct CannotShow {
    game: String,
    reason: LayoutError,
}

impl CannotShow {
    pub(super) fn new(variant: &Variant, reason: LayoutError) -> Self {
        Self { game: variant.name(), reason }
    }
}

/// Why XBoard cannot show a game, if it cannot.
pub fn refusal(variant: &Variant) -> Option<CannotShow> {
    if is_followed(variant) {
        return None;
    }
    Layout::new(variant.spec()).err().map(|reason| CannotShow::new(variant, reason))
}

/// The games that XBoard can show. Its dialog has room for few, so a user's own come first, and then the catalogue's.
pub(super) fn games(catalogue: &Catalogue) -> Vec<&Listing> {
    let is_offered = |listing: &&Listing| {
        if listing.built_in {
            return !NOT_SHOWN.lines().any(|name| name == listing.name);
        }
        can_show(catalogue, listing)
    };
    let mut games: Vec<&Listing> = catalogue.listings().filter(is_offered).collect();
    games.sort_by_key(|listing| (listing.name != DEFAULT_GAME, listing.built_in, !listing.in_catalogue));
    games
}

fn can_show(catalogue: &Catalogue, listing: &Listing) -> bool {
    catalogue.load(&listing.name, false).is_ok_and(|variant| refusal(&variant).is_none())
}

/// The names for `feature variants`.
pub(super) fn names(games: &[&Listing]) -> Vec<String> {
    let mut names: Vec<String> = games.iter().filter_map(|listing| name(listing)).collect();
    names.insert(1, ANY_GAME.into());
    names
}

/// Whether XBoard can follow a game by itself, with legality testing on.
pub fn is_followed(variant: &Variant) -> bool {
    is_native(variant) || definition::can_define(variant)
}

/// Whether XBoard can check a claim to have won. It misjudges mates even in its own games if they redefine check.
pub(super) fn can_check_claims(variant: &Variant) -> bool {
    is_native(variant) && !variant.rules.iter().any(|rule| rule.owns.contains(&Aspect::Attacks))
}

/// Whether XBoard would see a draw too. It counts fifty moves from the last capture or advance of a pawn.
pub(super) fn can_check_draw(variant: &Variant, outcome: Outcome) -> bool {
    let spec = variant.spec();
    let has_own_count = variant.rules.iter().any(|rule| rule.hooks.contains(Hooks::LACKS_PROGRESS));
    let counts_as_xboard = !has_own_count && spec.pieces.iter().all(|piece| piece.makes_progress || !piece.pawn);
    match outcome.reason {
        "repetition" => spec.repetitions >= Some(THREEFOLD),
        "no progress" => counts_as_xboard && spec.no_progress >= Some(FIFTY_MOVES),
        _ => false,
    }
}

/// Whether XBoard has the game built in.
pub(super) fn is_native(variant: &Variant) -> bool {
    matches!(&variant.parts[..], [part] if part.xboard.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_games_that_are_not_shown_is_true() {
        let catalogue = Catalogue::default();
        let refused = catalogue.listings().filter(|listing| !can_show(&catalogue, listing));
        let names: Vec<&str> = refused.map(|listing| listing.name.as_str()).collect();
        assert!(NOT_SHOWN.lines().eq(names.iter().copied()), "not_shown.txt should read:\n{}", names.join("\n"));
    }
}
