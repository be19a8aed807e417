//! The steps that a player can try, to judge by its own men alone.

use super::{Sight, attempt_at};
use crate::position::{Position, Step};
use crate::ruleset::Ruleset;

/// The steps that the men have on an empty board, and then every move of every man to every cell.
pub fn conceivable<'a, const W: usize>(rules: &'a Ruleset<W>, own: &'a Position<W>) -> impl Iterator<Item = Step> + 'a {
    let vacant = rules.tables.cells & !own.occupied();
    let moves = own.occupied().iter().flat_map(move |from| vacant.iter().map(move |to| Step::plain(from, to)));
    let promotions =
        |step: Step| rules.spec.piece(own.at(step.from()).kind()).promotion.kinds.map(move |kind| step.with_kind(kind));
    rules.steps(own).into_iter().map(attempt_at).chain(moves.flat_map(move |step| promotions(step).chain([step])))
}

/// The conceivable steps of the seat to move: those that its men could well have, and the rest.
pub fn tries<const W: usize>(rules: &Ruleset<W>, truth: &Position<W>) -> [Vec<Step>; 2] {
    let own = *Sight::of(rules, truth, truth.turn.seat).position();
    let open: Vec<Step> = rules.steps(&own).into_iter().map(attempt_at).collect();
    let is_in_reach = |step: &Step| {
        let man = own.at(step.from());
        let may_promote = rules.tables.move_table(man).promotion_zone.contains(step.to());
        let reach = rules.tables.reach(man, step.from(), own.occupied());
        // Where a side without men has won or lost, the view looks like a finished game and has no steps.
        (reach.attacks.contains(step.to()) || open.is_empty() && reach.moves.contains(step.to()))
            && step.kind().is_some() == may_promote
    };
    let (captures, rest): (Vec<Step>, Vec<Step>) =
        conceivable(rules, &own).filter(|step| !open.contains(step)).partition(is_in_reach);
    [[open, captures].concat(), rest]
}
