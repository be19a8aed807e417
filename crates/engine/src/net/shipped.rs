//! The networks that are built into the program, and which of them a game gets.

use super::loans::lender_of;
use super::shipped_files::{FILES, read_weights};
use super::{Form, Header, Identity, Weights};
use hensoku_core::rules::{Aspect, Declaration};
use hensoku_core::ruleset::{Hooks, Shortcuts};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, Variant};
use include_dir::File;

/// The built-in network for a game: its own, or one that it can borrow.
pub fn shipped(variant: &Variant) -> Option<Weights> {
    let mut weights = match &variant.parts[..] {
        [game] if game.built_in => match of_game(&game.name) {
            Some(own) => return Some(own),
            None => of_game(lender_of(&game.name)?)?,
        },
        parts if parts.iter().all(|part| part.built_in) => for_combination(variant)?,
        _ => for_copy(variant)?,
    };
    weights.header.game = Identity::of(variant);
    Some(weights)
}

/// What training may start from: of the networks for this board and for no other rules, the one that knows the most.
pub fn nearest(variant: &Variant) -> Option<Weights> {
    let Identity { cells, pieces, rules, .. } = Identity::of(variant);
    let is_related = |header: &Header| {
        header.game.cells == cells
            && header.layout.armies == variant.spec().board.armies().len()
            && header.game.rules.iter().all(|rule| rules.contains(rule))
    };
    let knowledge = |header: &Header| {
        let shared_pieces = header.game.pieces.iter().filter(|piece| pieces.contains(piece)).count();
        (header.game.rules.len(), shared_pieces, header.provenance.positions)
    };
    let nearest = files().map(read_header).filter(is_related).max_by_key(knowledge)?;
    of_game(&nearest.game.name)
}

fn files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "net"))
}

fn file_of(game: &str) -> Option<&'static File<'static>> {
    FILES.get_file(format!("{game}.net"))
}

/// Choosing among networks takes only their headers, so a game unpacks none but its own.
fn read_header(file: &File) -> Header {
    Header::from_bytes(file.contents()).expect("a test loads every network")
}

fn of_game(name: &str) -> Option<Weights> {
    file_of(name).and_then(read_weights)
}

/// The network of the part with the most rules, and then the most positions, if the other parts leave its men, its board
/// and its tactics alone.
fn for_combination(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let is_suitable = |header: &Header| {
        header.game.cells == identity.cells
            && header.game.pieces == identity.pieces
            && copes_with_rules(header, variant)
    };
    let knowledge = |header: &Header| (header.game.rules.len(), header.provenance.positions);
    let names = std::iter::once(DEFAULT_GAME).chain(variant.parts.iter().map(|part| part.name.as_str()));
    let lender = names.filter_map(file_of).map(read_header).filter(is_suitable).max_by_key(knowledge)?;

    let mut weights = of_game(&lender.game.name)?;
    if needs_rules_term(&lender, variant) {
        weights.restore_rules_term();
    }
    Some(weights)
}

fn copes_with_rules(header: &Header, variant: &Variant) -> bool {
    // A standalone network never hears of the term that a rule adds to the derived evaluation.
    if header.architecture.form == Form::Standalone && needs_rules_term(header, variant) {
        return false;
    }
    variant.rules.iter().all(|rule| keeps_tactics(rule) || was_trained_with(header, rule))
}

/// Whether a rule that the network has not been trained with adds a term to the derived evaluation.
fn needs_rules_term(header: &Header, variant: &Variant) -> bool {
    variant.rules.iter().any(|rule| rule.hooks.contains(Hooks::EVAL_TERM) && !was_trained_with(header, rule))
}

fn keeps_tactics(rule: &Declaration) -> bool {
    rule.keeps.contains(Shortcuts::PRUNING)
        && ![Aspect::Turn, Aspect::Victim].iter().any(|aspect| rule.owns.contains(aspect))
}

fn was_trained_with(header: &Header, rule: &Declaration) -> bool {
    header.game.rules.iter().any(|name| name == rule.name)
}

/// A user's game may differ from a built-in one in any way, so it gets a network only if it differs in none.
fn for_copy(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let catalogue = Catalogue::default();
    let is_original = |game: &Identity| {
        game.first_difference(&identity).is_none()
            && catalogue.load(&game.name, false).is_ok_and(|original| original.plays_like(variant))
    };
    files().find(|file| is_original(&read_header(file).game)).and_then(read_weights)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::AnyEvaluator;
    use crate::net::Features;
    use crate::packing::pack;
    use crate::testing::start_of;

    const MAX_BYTES: usize = 20_000_000;
    /// The registry takes a crate of 10 MB, as it is compressed. The rest is for the source.
    const MAX_PACKED_BYTES: usize = 9_500_000;

    fn shipped_for(name: &str) -> Option<Weights> {
        shipped(&start_of(name).variant)
    }

    #[test]
    fn every_network_is_for_its_game_and_all_fit_in_a_crate() {
        for file in files() {
            let name = file.path().file_stem().unwrap().to_str().unwrap();
            let variant = start_of(name).variant.clone();
            let weights = read_weights(file).unwrap();
            assert!(weights.has_network(), "{name}.net has terms alone, which no other game can borrow");
            assert!(AnyEvaluator::with_weights(&variant, Some(&weights)).is_ok());

            let adapted = weights.adapted(&Features::of(&variant).layout).unwrap();
            let there_and_back = adapted.adapted(&weights.header.layout).unwrap();
            assert!(there_and_back == weights, "{name}.net has features that its game lacks");
        }
        let bytes: usize = files().map(|file| file.contents().len()).sum();
        let packed_bytes: usize = files().map(|file| pack(file.contents()).len()).sum();
        assert!((1..MAX_BYTES).contains(&bytes), "{bytes}");
        assert!(packed_bytes < MAX_PACKED_BYTES, "{packed_bytes}");
    }

    #[test]
    fn each_borrower_lacks_a_network_and_can_play_with_its_lenders() {
        assert_eq!(lender_of("torpedo"), Some("chess"));
        for (game, lender) in crate::net::loans::loans() {
            assert!(file_of(game).is_none(), "{game} no longer needs its loan");
            let variant = start_of(game).variant.clone();
            let weights = shipped(&variant).unwrap();
            assert!(weights.numbers == of_game(lender).unwrap().numbers, "{game}");
            assert!(AnyEvaluator::with_weights(&variant, Some(&weights)).is_ok(), "{game}");
        }
    }

    #[test]
    fn a_combination_borrows_only_a_network_that_suits_it() {
        let numbers = |name: &str| shipped_for(name).unwrap().numbers;
        for combination in ["chess960+circe", "circe+chess960"] {
            assert!(numbers(combination) == numbers("circe"), "{combination}");
        }
        assert!(numbers("circe+grid") == numbers("circe"), "only its own network knows what becomes of a victim");
        assert!(shipped_for("glinski+giveaway").is_none());

        let some_row = |name: &str| shipped_for(name).unwrap().feature_weights(100).to_vec();
        assert_eq!(some_row("circe+kingofthehill"), some_row("circe"));
        assert_ne!(some_row("circe"), some_row("kingofthehill"));
    }

    fn value_of_two_checks(weights: Option<&Weights>) -> i32 {
        let mut game = start_of("crazyhouse+3check");
        let evaluator = AnyEvaluator::with_weights(&game.variant, weights).unwrap();
        let mut evaluate = |checks_left: &str| {
            game.set_fen(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - {checks_left} 0 1")).unwrap();
            evaluator.evaluate(&game, game.turn().seat)
        };
        evaluate("1+3") - evaluate("3+3")
    }

    #[test]
    fn a_borrowed_network_leaves_the_advice_of_a_new_rule_whole() {
        let borrowed = shipped_for("crazyhouse+3check").expect("crazyhouse has a network");
        let derived = value_of_two_checks(None);
        let learned = value_of_two_checks(Some(&borrowed));
        assert!(derived > 100, "{derived}");
        assert!((learned - derived).abs() < derived / 10, "{learned} and {derived}");
    }
}
