//! The networks that are built into the program, and which of them a game gets.

use super::loans::{lender_of, loans};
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

/// A built-in game, and the network that it plays with.
struct Pairing {
    /// For a loan it is the borrower, and not the game in the header.
    game: Identity,
    network: Header,
}

impl Pairing {
    fn of(name: &str) -> Option<Self> {
        if let Some(network) = file_of(name).map(read_header) {
            return Some(Self { game: network.game.clone(), network });
        }
        let network = read_header(file_of(lender_of(name)?)?);
        Some(Self { game: Identity::of(&built_in(name)?), network })
    }

    fn copes_with_rules(&self, variant: &Variant) -> bool {
        // A standalone network never hears of the term that a rule adds to the derived evaluation.
        if self.network.architecture.form == Form::Standalone && self.needs_rules_term(variant) {
            return false;
        }
        variant.rules.iter().all(|rule| keeps_tactics(rule) || self.has_rule(rule))
    }

    /// Whether a rule that is new to the network adds a term to the derived evaluation.
    fn needs_rules_term(&self, variant: &Variant) -> bool {
        variant.rules.iter().any(|rule| rule.hooks.contains(Hooks::EVAL_TERM) && !self.has_rule(rule))
    }

    fn has_rule(&self, rule: &Declaration) -> bool {
        self.game.rules.iter().any(|name| name == rule.name)
    }
}

fn built_in(name: &str) -> Option<Variant> {
    Catalogue::default().load(name, false).ok()
}

/// Of the parts' networks, the one that has learnt the most rules, and then the most positions, if the other parts leave
/// that part's men, board and tactics alone.
fn for_combination(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let is_suitable = |part: &Pairing| {
        part.game.cells == identity.cells && part.game.pieces == identity.pieces && part.copes_with_rules(variant)
    };
    let knowledge = |part: &Pairing| (part.network.game.rules.len(), part.network.provenance.positions);
    let names = std::iter::once(DEFAULT_GAME).chain(variant.parts.iter().map(|part| part.name.as_str()));
    let part = names.filter_map(Pairing::of).filter(is_suitable).max_by_key(knowledge)?;

    let mut weights = of_game(&part.network.game.name)?;
    if part.needs_rules_term(variant) {
        weights.restore_rules_term();
    }
    Some(weights)
}

fn keeps_tactics(rule: &Declaration) -> bool {
    rule.keeps.contains(Shortcuts::PRUNING)
        && ![Aspect::Turn, Aspect::Victim].iter().any(|aspect| rule.owns.contains(aspect))
}

/// A user's game may differ from a built-in one in any way, so it gets a network only if it differs in none.
fn for_copy(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let is_alike = |game: &Identity| game.first_difference(&identity).is_none();
    let is_original =
        |name: &str| built_in(name).is_some_and(|game| is_alike(&Identity::of(&game)) && game.plays_like(variant));

    // The headers rule out most games without compiling them. Borrowers have none.
    let mut owners = files().map(|file| read_header(file).game).filter(is_alike);
    match owners.find(|owner| is_original(&owner.name)) {
        Some(owner) => of_game(&owner.name),
        None => of_game(loans().find(|(borrower, _)| is_original(borrower))?.1),
    }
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
        for (game, lender) in loans() {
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

    #[test]
    fn a_loan_holds_for_the_borrowers_combinations_and_copies() {
        let some_row = |weights: Option<Weights>| weights.unwrap().feature_weights(100).to_vec();
        for (combination, lender) in [("capahouse+3check", "crazyhouse"), ("torpedo+chess960", "chess")] {
            assert_eq!(some_row(shipped_for(combination)), some_row(of_game(lender)), "{combination}");
        }
        assert_eq!(some_row(shipped_for("chess960+kingofthehill")), some_row(of_game("kingofthehill")));

        let heir = |lines: &str| {
            let mut catalogue = Catalogue::default();
            catalogue.add("mine.toml".as_ref(), format!("format = 1\n{lines}").as_bytes()).unwrap();
            shipped(&catalogue.load("mine", false).unwrap())
        };
        assert_eq!(some_row(heir("inherits = 'capahouse'")), some_row(of_game("crazyhouse")));
        assert!(heir("inherits = 'torpedo'\nstart = '4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1'").is_none());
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
