//! The networks that are built into the program, and which of them a game gets.

use super::{Identity, Weights};
use crate::game::{Hooks, Shortcuts};
use crate::rules::{Aspect, Declaration};
use crate::variant::{Catalogue, DEFAULT_GAME, Variant};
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
    let is_related = |game: &Identity| game.cells == cells && game.rules.iter().all(|rule| rules.contains(rule));
    files().map(read).filter(|weights| is_related(&weights.header.game)).max_by_key(|weights| {
        let game = &weights.header.game;
        let shared_pieces = game.pieces.iter().filter(|piece| pieces.contains(piece)).count();
        (game.rules.len(), shared_pieces, weights.header.provenance.games)
    })
}

fn files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "net"))
}

fn read(file: &File) -> Weights {
    Weights::from_bytes(file.contents()).expect("a test loads every network")
}

fn of_game(name: &str) -> Option<Weights> {
    FILES.get_file(format!("{name}.net")).map(read)
}

/// The network of the part with the most rules, and then the most games, if the other parts leave its men, its board
/// and its tactics alone.
fn for_combination(variant: &Variant) -> Option<Weights> {
    let identity = Identity::of(variant);
    let is_mild = |rule: &Declaration| rule.keeps.contains(Shortcuts::PRUNING) && !rule.owns.contains(&Aspect::Turn);
    let knows = |weights: &Weights, rule: &Declaration| weights.header.game.rules.iter().any(|name| name == rule.name);
    let fits = |weights: &Weights| {
        let Identity { cells, pieces, .. } = &weights.header.game;
        (cells, pieces) == (&identity.cells, &identity.pieces)
            && variant.rules.iter().all(|rule| is_mild(rule) || knows(weights, rule))
    };
    let names = [DEFAULT_GAME].into_iter().chain(variant.parts.iter().map(|part| part.name.as_str()));
    let knowledge = |Weights { header, .. }: &Weights| (header.game.rules.len(), header.provenance.games);
    let mut weights = names.filter_map(of_game).filter(fits).max_by_key(knowledge)?;
    if variant.rules.iter().any(|rule| rule.hooks.contains(Hooks::APPRAISE) && !knows(&weights, rule)) {
        weights.trust_rules();
    }
    Some(weights)
}

/// A user's game may differ from a built-in one in any way, so it gets a network only if it differs in none.
fn for_copy(variant: &Variant) -> Option<Weights> {
    let (identity, catalogue) = (Identity::of(variant), Catalogue::default());
    let is_original = |weights: &Weights| {
        let game = &weights.header.game;
        (&game.cells, &game.pieces, &game.rules) == (&identity.cells, &identity.pieces, &identity.rules)
            && catalogue.load(&game.name, false).is_ok_and(|original| original.plays_like(variant))
    };
    files().map(read).find(is_original)
}

#[cfg(test)]
mod tests {
    use super::super::tests::start_of;
    use super::*;

    #[test]
    fn every_network_is_for_its_game_and_all_fit_in_a_crate() {
        for file in files() {
            let mut start = start_of(file.path().file_stem().unwrap().to_str().unwrap());
            assert!(
                read(file).has_network(),
                "{} has terms alone, which no other game can borrow",
                file.path().display()
            );
            assert_eq!(start.use_weights(Some(&read(file))), Ok(()));
            let there_and_back = read(file).adapted(&start.inputs().layout).unwrap().adapted(&read(file).header.layout);
            assert!(there_and_back == Ok(read(file)), "{} has inputs that its game lacks", file.path().display());
        }
        assert!((1..8 << 20).contains(&files().map(|file| file.contents().len()).sum::<usize>()));
    }

    #[test]
    fn a_combination_borrows_only_a_network_that_suits_it() {
        let numbers = |name: &str| shipped(&start_of(name).variant).map(|weights| weights.numbers);
        assert!(numbers("circe").is_some() && numbers("circe+grid") == numbers("circe"));
        assert!(numbers("chess960+circe") == numbers("circe") && numbers("circe+chess960") == numbers("circe"));
        assert!(numbers("glinski+giveaway").is_none());
        let some_row = |name: &str| shipped(&start_of(name).variant).unwrap().row(100).to_vec();
        assert!(some_row("circe+kingofthehill") == some_row("circe") && some_row("circe") != some_row("kingofthehill"));
    }

    #[test]
    fn a_borrowed_network_leaves_the_advice_of_a_new_rule_whole() {
        let mut record = start_of("crazyhouse+3check");
        let mut worth_of_two_checks = |weights: Option<&Weights>| {
            record.use_weights(weights).unwrap();
            let [before, after] = ["3+3", "1+3"].map(|checks| {
                record
                    .set_fen(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - {checks} 0 1"))
                    .unwrap();
                record.evaluation(record.turn().seat)
            });
            after - before
        };
        let borrowed = shipped(&start_of("crazyhouse+3check").variant).expect("crazyhouse has a network");
        let (derived, learned) = (worth_of_two_checks(None), worth_of_two_checks(Some(&borrowed)));
        assert!(derived > 100 && (learned - derived).abs() < derived / 10, "{learned} and {derived}");
    }
}
