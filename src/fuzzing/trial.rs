//! The games that inputs are tried in, and what is done with any position that loads.

use crate::record::Record;
use crate::search::{Engine, Limits, Random};
use crate::variant::Catalogue;
use once_cell::sync::{Lazy, OnceCell};
use rand::SeedableRng;

/// Between them they give most rules another board, or another kind of turn.
const COMBINATIONS: [&str; 10] = [
    "circe+progressive",
    "glinski+doublemove",
    "crazyhouse+3check",
    "capablanca+atomic",
    "alice+pocketknight",
    "giveaway+dice",
    "chess960+kriegspiel",
    "threelevel+circe",
    "grand+refusal",
    "kamikaze+grid",
];

static STARTS: Lazy<Vec<(String, OnceCell<Record>)>> = Lazy::new(|| {
    let catalogue = Catalogue::default();
    let names = catalogue.listings().map(|listing| listing.name.as_str()).chain(COMBINATIONS);
    names.map(|name| (name.into(), OnceCell::new())).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    STARTS.iter().map(|(name, _)| name.as_str())
}

pub fn start_of(name: &str) -> Option<Record> {
    let (_, start) = STARTS.iter().find(|(known, _)| known == name)?;
    Some(start.get_or_init(|| Record::new(Catalogue::default().load(name, false).expect("it is built in"))).clone())
}

/// A game after so many random steps, or at its end.
pub fn played_on(mut record: Record, steps: usize) -> Record {
    let mut random = Random::seed_from_u64(record.key());
    for _ in 0..steps {
        record.play_at_random(&mut random);
    }
    record
}

/// Generates, prints and searches, and plays the turn that is found.
pub fn exercise(record: &Record) {
    let mut record = record.clone();
    record.check_properties();
    std::hint::black_box((record.diagram(), record.situation(), record.position_as_json(), record.position_for_page()));
    let (mut engine, limits) =
        (Engine::new(1).expect("a megabyte fits"), Limits { nodes: Some(1), ..Limits::default() });
    engine.random = Random::seed_from_u64(1);
    let report = record.think_alone(&mut engine, &limits);
    for &step in &report.lines[0].steps {
        assert!(record.steps().contains(&step), "{} in {}", record.step_text(step), record.fen());
        record.play(&[step]);
    }
    std::hint::black_box((record.diagram(), record.situation(), record.fen()));
}
