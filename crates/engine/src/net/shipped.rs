//! The networks that are built into the program, and which of them a game gets.

use super::{Form, Header, Identity, Weights};
use hensoku_core::rules::{Aspect, Declaration};
use hensoku_core::ruleset::{Hooks, Shortcuts};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, Variant};
use include_dir::{Dir, File, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/nets");

pub fn shipped(variant: &Variant) -> Option<Weights> {
    let weights = match &variant.parts[..] {
        [game] if game.built_in => return of_game(&game.name),
        parts if parts.iter().all(|part| part.built_in) => for_combination(variant),
        _ => for_copy(variant),
    };
    weights.map(|mut weights| {
        weights.header.game = Identity::of(variant);
        weights
    })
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
        (header.game.rules.len(), shared_pieces, header.provenance.games)
    };
    let nearest = files().map(header).filter(is_related).max_by_key(knowledge)?;
    of_game(&nearest.game.name)
}

fn files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "net"))
}

fn file_of(game: &str) -> Option<&'static File<'static>> {
    FILES.get_file(format!("{game}.net"))
}

/// Choosing among networks takes only their headers, so a game unpacks none but its own.
fn header(file: &File) -> Header {
    Header::from_bytes(file.contents()).expect("a test loads every network")
}

fn read(file: &File) -> Weights {
    Weights::from_bytes(file.contents()).expect("a test loads every network")
}

fn of_game(name: &str) -> Option<Weights> {
    file_of(name).map(read)
}

/// The network of the part with the most rules, and then the most games, if the other parts leave its men, its board
/// and its tactics alone.
fn for_combination(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let is_mild = |rule: &Declaration| rule.keeps.contains(Shortcuts::PRUNING) && !rule.owns.contains(&Aspect::Turn);
    let knows = |header: &Header, rule: &Declaration| header.game.rules.iter().any(|name| name == rule.name);
    let needs_rules_term = |header: &Header| {
        variant.rules.iter().any(|rule| rule.hooks.contains(Hooks::EVAL_TERM) && !knows(header, rule))
    };
    let fits = |header: &Header| {
        let is_deaf_to_rules = header.architecture.form == Form::Standalone && needs_rules_term(header);
        header.game.cells == identity.cells
            && header.game.pieces == identity.pieces
            && variant.rules.iter().all(|rule| is_mild(rule) || knows(header, rule))
            && !is_deaf_to_rules
    };
    let names = [DEFAULT_GAME].into_iter().chain(variant.parts.iter().map(|part| part.name.as_str()));
    let knowledge = |header: &Header| (header.game.rules.len(), header.provenance.games);
    let lender = names.filter_map(file_of).map(header).filter(fits).max_by_key(knowledge)?;
    let mut weights = of_game(&lender.game.name)?;
    if needs_rules_term(&lender) {
        weights.trust_rules();
    }
    Some(weights)
}

/// A user's game may differ from a built-in one in any way, so it gets a network only if it differs in none.
fn for_copy(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let catalogue = Catalogue::default();
    let is_original = |game: &Identity| {
        (&game.cells, &game.pieces, &game.rules) == (&identity.cells, &identity.pieces, &identity.rules)
            && catalogue.load(&game.name, false).is_ok_and(|original| original.plays_like(variant))
    };
    files().find(|file| is_original(&header(file).game)).map(read)
}

#[cfg(test)]
mod tests {
    use super::super::Features;
    use super::*;
    use crate::eval::AnyEvaluator;
    use crate::testing::start_of;

    #[test]
    fn every_network_is_for_its_game_and_all_fit_in_a_crate() {
        for file in files() {
            let start = start_of(file.path().file_stem().unwrap().to_str().unwrap());
            assert!(
                read(file).has_network(),
                "{} has terms alone, which no other game can borrow",
                file.path().display()
            );
            assert!(AnyEvaluator::with_weights(&start.variant, Some(&read(file))).is_ok());
            let adapted = read(file).adapted(&Features::of(&start.variant).layout).unwrap();
            let there_and_back = adapted.adapted(&read(file).header.layout).unwrap();
            assert!(there_and_back == read(file), "{} has features that its game lacks", file.path().display());
        }
        assert!((1..8 << 20).contains(&files().map(|file| file.contents().len()).sum::<usize>()));
    }

    #[test]
    fn a_combination_borrows_only_a_network_that_suits_it() {
        let numbers = |name: &str| shipped(&start_of(name).variant).map(|weights| weights.numbers);
        assert!(numbers("circe").is_some() && numbers("circe+grid") == numbers("circe"));
        assert!(numbers("chess960+circe") == numbers("circe") && numbers("circe+chess960") == numbers("circe"));
        assert!(numbers("glinski+giveaway").is_none());
        let some_row = |name: &str| shipped(&start_of(name).variant).unwrap().feature_weights(100).to_vec();
        assert!(some_row("circe+kingofthehill") == some_row("circe") && some_row("circe") != some_row("kingofthehill"));
    }

    #[test]
    fn a_borrowed_network_leaves_the_advice_of_a_new_rule_whole() {
        let mut game = start_of("crazyhouse+3check");
        let mut worth_of_two_checks = |weights: Option<&Weights>| {
            let evaluator = AnyEvaluator::with_weights(&game.variant, weights).unwrap();
            let [before, after] = ["3+3", "1+3"].map(|checks| {
                game.set_fen(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - {checks} 0 1")).unwrap();
                evaluator.evaluate(&game, game.turn().seat)
            });
            after - before
        };
        let borrowed = shipped(&start_of("crazyhouse+3check").variant).expect("crazyhouse has a network");
        let (derived, learned) = (worth_of_two_checks(None), worth_of_two_checks(Some(&borrowed)));
        assert!(derived > 100 && (learned - derived).abs() < derived / 10, "{learned} and {derived}");
    }
}
