//! Chooses the games and combinations that slow tests play, so that their cost follows the number of rules and not of games.

use super::{Catalogue, Listing, layout};
use crate::board::Shape;
use crate::ruleset::Spec;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

/// Names of combinations of built-in games, such as `glinski+atomic+grid`. They all load, and are the same on each call.
///
/// Whatever any combination of two games has, one of these has too: each pair of rules, each rule on each type of
/// board, and each way to set a rule. A combination has up to three games, since three cover three pairs in one run.
pub fn rule_pairs() -> Vec<String> {
    let catalogue = Catalogue::default();
    let mut games: Vec<Candidate> = catalogue.listings().map(|listing| Candidate::new(&catalogue, listing)).collect();
    // A game with its own board has to be played with each rule anyway, and covers many other pairs on the way.
    games.sort_by_key(|game| game.can_be_added);

    let mut chooser = Chooser { catalogue: &catalogue, covered: HashSet::new(), chosen: Vec::new() };
    let mut additions: Vec<&Candidate> = games.iter().filter(|game| game.can_be_added).collect();
    for base in &games {
        // The games that set one rule in different ways take turns.
        additions.sort_by_cached_key(|game| chooser.uses(game));
        for addition in &additions {
            let pair = [base, *addition];
            if chooser.gain(&pair) > 0 && chooser.loads(&pair) {
                let combination = chooser.with_best_third(&pair, &additions);
                chooser.choose(combination);
            }
        }
    }
    chooser.chosen.iter().map(|combination| name_of(combination)).collect()
}

/// Names of built-in games that between them have every rule and every type of board.
pub fn distinct_games() -> Vec<String> {
    let catalogue = Catalogue::default();
    let mut games: Vec<Candidate> = catalogue.listings().map(|listing| Candidate::new(&catalogue, listing)).collect();
    games.sort_by_key(|game| Reverse(game.rules.len()));

    let mut rules = HashSet::new();
    let mut boards = HashSet::new();
    let mut chosen = Vec::new();
    for game in &games {
        let covered = rules.len() + boards.len();
        rules.extend(game.rules.iter().map(|rule| rule.name));
        boards.insert(&game.board);
        if rules.len() + boards.len() > covered {
            chosen.push(game.name.clone());
        }
    }
    chosen
}

/// A built-in game, with what it can bring to a combination.
struct Candidate {
    name: String,
    rules: Vec<SetRule>,
    board: BoardType,
    /// The game brings only rules, so it can follow a `+`.
    can_be_added: bool,
}

/// A rule as one game sets it.
#[derive(PartialEq, Eq, Hash)]
struct SetRule {
    name: &'static str,
    settings: String,
}

/// The properties of a board and its armies for which the engine has separate code.
#[derive(PartialEq, Eq, Hash)]
struct BoardType {
    words: usize,
    shape: Discriminant<Shape>,
    has_levels: bool,
    armies: usize,
    armies_with_king: usize,
}

/// Something that some combination has to have.
#[derive(PartialEq, Eq, Hash)]
enum Case<'a> {
    /// The names of two rules, in alphabetical order.
    Pair(&'a str, &'a str),
    OnBoard(&'a str, &'a BoardType),
    Settings(&'a SetRule),
}

/// A greedy set cover of the cases.
struct Chooser<'a> {
    catalogue: &'a Catalogue,
    covered: HashSet<Case<'a>>,
    chosen: Vec<Vec<&'a Candidate>>,
}

impl Candidate {
    fn new(catalogue: &Catalogue, listing: &Listing) -> Self {
        let recipe = catalogue.recipe(&listing.name, &mut Vec::new()).expect("a test loads every game");
        let spec = layout::read(&recipe.settings).expect("a test loads every game");
        let rules = recipe
            .rules
            .iter()
            .map(|rule| SetRule { name: rule.declaration.name, settings: rule.settings.to_json().to_string() })
            .collect();
        Self { name: listing.name.clone(), rules, board: BoardType::of(&spec), can_be_added: recipe.can_be_added() }
    }
}

impl BoardType {
    fn of(spec: &Spec) -> Self {
        let board = &spec.board;
        let [_, _, levels] = board.extent;
        Self {
            words: board.words(),
            shape: discriminant(&board.shape),
            has_levels: levels > 1,
            armies: board.armies().len(),
            armies_with_king: board.armies().filter(|&army| spec.starts_with_royal(army)).count(),
        }
    }
}

impl<'a> Chooser<'a> {
    /// How many cases a combination would add.
    fn gain(&self, combination: &[&'a Candidate]) -> usize {
        cases(combination).difference(&self.covered).count()
    }

    fn loads(&self, combination: &[&Candidate]) -> bool {
        self.catalogue.load(&name_of(combination), false).is_ok()
    }

    /// How many of the chosen combinations have a game in them.
    fn uses(&self, game: &Candidate) -> usize {
        self.chosen.iter().flatten().filter(|part| part.name == game.name).count()
    }

    /// The pair with the game that adds most to it, or the pair alone if none that fits adds anything.
    fn with_best_third(&self, pair: &[&'a Candidate], additions: &[&'a Candidate]) -> Vec<&'a Candidate> {
        let pair_gain = self.gain(pair);
        let mut triples: Vec<_> = additions.iter().map(|&third| [pair, &[third]].concat()).collect();
        triples.retain(|triple| self.gain(triple) > pair_gain);
        triples.sort_by_cached_key(|triple| Reverse(self.gain(triple)));
        triples.into_iter().find(|triple| self.loads(triple)).unwrap_or_else(|| pair.to_vec())
    }

    fn choose(&mut self, combination: Vec<&'a Candidate>) {
        self.covered.extend(cases(&combination));
        self.chosen.push(combination);
    }
}

fn cases<'a>(combination: &[&'a Candidate]) -> HashSet<Case<'a>> {
    let board = &combination[0].board;
    let rules: Vec<&SetRule> = combination.iter().flat_map(|&game| &game.rules).collect();

    let mut cases = HashSet::new();
    for &rule in &rules {
        cases.insert(Case::Settings(rule));
        cases.insert(Case::OnBoard(rule.name, board));
        for other in rules.iter().filter(|other| rule.name < other.name) {
            cases.insert(Case::Pair(rule.name, other.name));
        }
    }
    cases
}

fn name_of(combination: &[&Candidate]) -> String {
    let names: Vec<&str> = combination.iter().map(|game| game.name.as_str()).collect();
    names.join("+")
}
