//! The steps that a player can try, to judge by its own men alone, and what they mean on the true board.

use super::Sight;
use crate::board::Cells;
use crate::piece::Kinds;
use crate::position::{Position, Step, Tag};
use crate::ruleset::{Hooks, Ruleset};

/// A step as a player tries it, with no knowledge of whether it has to do with en passant.
pub fn attempt_at(step: Step) -> Step {
    if !matches!(step.tag(), Tag::DoubleStep | Tag::EnPassant) {
        return step;
    }
    let plain = Step::plain(step.from(), step.to());
    match step.kind() {
        Some(promotion) => plain.with_kind(promotion),
        None => plain,
    }
}

/// The legal step that an attempt means in a position, if there is one.
pub fn resolve<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, attempt: Step) -> Option<Step> {
    let mut scope = rules.scope(pos);
    if attempt.is_move() {
        scope.movers &= Cells::one(attempt.from());
    }

    let mut found = None;
    rules.any_step(pos, &scope, |step| {
        if attempt_at(step) == attempt {
            found = Some(step);
        }
        found.is_some()
    });
    found
}

/// The steps that a seat can try, to judge by its own men alone.
pub struct Tries {
    /// Those that its men could well have.
    pub likely: Vec<Step>,
    /// Every other move of one of its men to a cell that none of them holds.
    pub unlikely: Vec<Step>,
}

/// What the seat to move can try.
pub fn tries<const W: usize>(rules: &Ruleset<W>, truth: &Position<W>) -> Tries {
    let sight = Sight::of(rules, truth, truth.turn.seat);
    let own = sight.position();
    let mut likely: Vec<Step> = rules.steps(own).into_iter().map(attempt_at).collect();

    // Where a side without men has won or lost, the view looks like a finished game and has no steps.
    let looks_finished = likely.is_empty();
    let is_in_reach = |step: &Step| {
        if !step.is_move() {
            return false;
        }
        let man = own.at(step.from());
        let reach = rules.tables.reach(man, step.from(), own.occupied());
        let targets = if looks_finished { reach.attacks | reach.moves } else { reach.attacks };
        let move_table = rules.tables.move_table(man);
        let fitting_ends =
            if step.kind().is_some() { move_table.zone_from(step.from()) } else { move_table.may_stay_on(step.from()) };
        (targets & fitting_ends).contains(step.to())
    };

    let others = conceivable(rules, own).filter(|step| !likely.contains(step));
    let (in_reach, unlikely): (Vec<Step>, Vec<Step>) = others.partition(is_in_reach);
    likely.extend(in_reach);
    Tries { likely, unlikely }
}

/// The steps that the men have with no enemy on the board, and then every move and drop of every man to every cell.
pub(super) fn conceivable<'a, const W: usize>(
    rules: &'a Ruleset<W>,
    own: &'a Position<W>,
) -> impl Iterator<Item = Step> + 'a {
    let vacant = rules.tables.cells & !own.occupied();
    let moves = own.men().iter().flat_map(move |from| vacant.iter().map(move |to| Step::plain(from, to)));
    let with_promotions = move |step: Step| {
        let kinds = rules.spec.piece(own.at(step.from()).kind()).promotion.kinds;
        kinds.map(move |kind| step.with_kind(kind)).chain([step])
    };
    // Where a man may be dropped can depend on men that are not seen.
    let droppable = if rules.has_hook(Hooks::DROP_CELLS) { rules.spec.kinds().collect() } else { Kinds::NONE };
    let drops = droppable.flat_map(move |kind| vacant.iter().map(move |to| Step::drop(kind, to)));
    rules.steps(own).into_iter().map(attempt_at).chain(moves.flat_map(with_promotions)).chain(drops)
}
