//! The steps that a player can try, to judge by its own men alone.

use super::umpire::{Sight, attempt_at};
use crate::game::Game;
use crate::position::{Position, Step};

/// The steps that the men have on an empty board, and then every move of every man to every cell.
pub fn conceivable<'a, const W: usize>(game: &'a Game<W>, own: &'a Position<W>) -> impl Iterator<Item = Step> + 'a {
    let vacant = game.tables.cells & !own.occupied();
    let moves = own.occupied().iter().flat_map(move |from| vacant.iter().map(move |to| Step::plain(from, to)));
    let promotions =
        |step: Step| game.spec.piece(own.at(step.from()).kind()).promotion.kinds.map(move |kind| step.with_kind(kind));
    game.steps(own).into_iter().map(attempt_at).chain(moves.flat_map(move |step| promotions(step).chain([step])))
}

/// The conceivable steps of the seat to move: those that its men could well have, and the rest.
pub fn tries<const W: usize>(game: &Game<W>, truth: &Position<W>) -> [Vec<Step>; 2] {
    let own = *Sight::of(game, truth, truth.turn.seat).position();
    let open: Vec<Step> = game.steps(&own).into_iter().map(attempt_at).collect();
    let is_in_reach = |step: &Step| {
        let man = own.at(step.from());
        let may_promote = game.tables.gait(man).promotion_zone.has(step.to());
        let reach = game.tables.reach(man, step.from(), own.occupied());
        // Where a side without men has won or lost, the view looks like a finished game and has no steps.
        (reach.attacks.has(step.to()) || open.is_empty() && reach.moves.has(step.to()))
            && step.kind().is_some() == may_promote
    };
    let (captures, rest): (Vec<Step>, Vec<Step>) =
        conceivable(game, &own).filter(|step| !open.contains(step)).partition(is_in_reach);
    [[open, captures].concat(), rest]
}
