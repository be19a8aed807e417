//! What has to hold in every position of every game. The tests and the fuzzer both check it.

use crate::game::Game;
use crate::position::{Position, Step};

fn sorted(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort();
    steps
}

/// Panics unless all ways to find, write and read the steps agree. `strangers` are steps of some other position.
pub fn check_position<const W: usize>(name: &str, game: &Game<W>, pos: &Position<W>, strangers: &[Step]) {
    let (fen, steps, scope) = (game.fen(pos), sorted(game.steps(pos)), game.scope(pos));
    let texts = |steps: &[Step]| steps.iter().map(|&step| game.step_text(step)).collect::<Vec<_>>();
    assert_eq!(texts(&steps), texts(&sorted(game.plain_steps(pos))), "{name}: fast and plain steps of {fen}");
    assert_eq!(game.count_steps(pos) as usize, steps.len(), "{name}: count of {fen}");
    assert_eq!(game.has_step(pos), !steps.is_empty(), "{name}: {fen}");

    let is_legal = |&step: &Step| game.allows(pos, &scope, step, &game.enact(pos, step));
    let mut staged = Vec::new();
    [scope.noisy(), scope.quiet()].iter().for_each(|stage| game.candidates(pos, stage, &mut staged));
    assert_eq!(sorted(staged.into_iter().filter(is_legal).collect()), steps, "{name}: stages of {fen}");
    for step in steps.iter().chain(strangers) {
        let is_accepted = game.is_candidate(pos, &scope, *step) && is_legal(step);
        assert_eq!(is_accepted, steps.contains(step), "{name}: {} in {fen}", game.step_text(*step));
    }

    for &step in steps.iter().step_by(5) {
        assert_eq!(game.read_step(pos, &game.san(pos, step)).ok(), Some(step), "{name}: SAN in {fen}");
        assert_eq!(game.read_step(pos, &game.step_text(step)).ok(), Some(step), "{name}: {fen}");
    }

    let mut unique = texts(&steps);
    unique.sort();
    unique.dedup();
    assert_eq!(unique.len(), steps.len(), "{name}: two steps share a text in {fen}");

    let mut warnings = Vec::new();
    let fresh = game.read_fen(&fen, &mut warnings).unwrap_or_else(|error| panic!("{name}: {fen}: {error}"));
    assert_eq!((game.fen(&fresh), warnings), (fen.clone(), vec![]), "{name}: FEN round trip");
    assert_eq!(fresh.key(), pos.key(), "{name}: fresh and incremental keys of {fen}");
    assert_eq!(sorted(game.steps(&fresh)), steps, "{name}: steps after reading {fen}");
}
