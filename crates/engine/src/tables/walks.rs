//! Walks: quiet moves that do nothing but take a man to another cell, and that the man could take back.
//!
//! Most steps of most endings are walks. The graph only counts them, since retrograde analysis can find them again by
//! un-moving. Every other step is stored, and so are the walks of a position in which a rule bears on one of them.

use super::layer::{Layer, Placement, layer_of};
use super::state::{State, habitat, is_valid};
use super::suitability::has_plain_moves;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::piece::{Kinds, Man};
use hensoku_core::position::{MoveClass, Position, Step, Turn};
use hensoku_core::ruleset::{Hooks, Ruleset};

/// How many placements have to confirm that a game's quiet moves are plain.
const SAMPLES: usize = 256;

/// The men of a state's side to move whose quiet moves may be walks.
pub fn walkers_of<const W: usize>(rules: &Ruleset<W>, state: &State) -> Vec<Man> {
    let next = state.with_turn_of(rules, state.turn.seat.opponent());
    let is_one_move = |turn: Turn| turn == Turn::of(turn.seat);
    if !is_one_move(state.turn) || !is_one_move(next.turn) || rules.has_hook(Hooks::INTERCEPT | Hooks::SIGHT) {
        return Vec::new();
    }
    state.men.iter().copied().filter(|&man| man.army() == state.turn.seat && can_walk(rules, man)).collect()
}

fn can_walk<const W: usize>(rules: &Ruleset<W>, man: Man) -> bool {
    let table = rules.tables.move_table(man);
    let is_irregular = |class: MoveClass| matches!(class, MoveClass::Pawn | MoveClass::Odd);
    let moves = |from| rules.tables.reach(man, from, Cells::NONE).moves;
    let is_reversible = |from| moves(from).iter().all(|to| moves(to).contains(from));

    !rules.move_classes().ways(man.kind()).into_iter().any(is_irregular)
        && !rules.spec.piece(man.kind()).is_ruled
        && !rules.is_pawn(man)
        && !table.needs_unmoved
        && table.promotes_to == Kinds::NONE
        && rules.tables.cells.iter().all(is_reversible)
}

/// The walks of one table.
pub struct Walks<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    layers: &'a [Layer],
    /// For each layer, the places in its state of the men that walk.
    walkers: Vec<Vec<usize>>,
    /// For each layer, the one with the other side to move.
    twins: Vec<Option<usize>>,
    /// No rule bears on a walk, so none has to be tested.
    are_plain: bool,
}

impl<'a, const W: usize> Walks<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, layers: &'a [Layer]) -> Self {
        let mut walks = Self { rules, layers, walkers: Vec::new(), twins: Vec::new(), are_plain: false };
        for Layer { state, .. } in layers {
            let is_twin = |other: &Layer| {
                let is_other_turn = other.state.turn == Turn::of(state.turn.seat.opponent());
                is_other_turn && State { turn: state.turn, ..other.state.clone() } == *state
            };
            let twin = if state.turn == Turn::of(state.turn.seat) { layers.iter().position(is_twin) } else { None };
            let men = if twin.is_some() { walkers_of(rules, state) } else { Vec::new() };
            walks.walkers.push((0..state.men.len()).filter(|&man| men.contains(&state.men[man])).collect());
            walks.twins.push(twin);
        }
        walks.are_plain = has_plain_moves(rules) && (0..layers.len()).all(|layer| walks.pass_in_samples(layer));
        walks
    }

    fn pass_in_samples(&self, layer: usize) -> bool {
        let state = &self.layers[layer].state;
        let men: Vec<Man> = self.walkers[layer].iter().map(|&man| state.men[man]).collect();
        state.samples(self.rules, SAMPLES).all(|pos| {
            let steps = self.rules.steps(&pos);
            steps.is_empty() || self.are_true(&pos, pos.men().select(|cell| men.contains(&pos.at(cell))), &steps)
        })
    }

    /// Takes the walks out of an entry's legal steps, and returns how many there are.
    #[inline(always)]
    pub fn take(&self, layer: usize, placement: &Placement, pos: &Position<W>, steps: &mut Vec<Step>) -> u8 {
        let walking: Cells<W> = self.walkers[layer].iter().map(|&man| placement[man]).collect();
        let count = steps.iter().filter(|&&step| is_quiet_move(pos, walking, step)).count();
        let Ok(count @ 1..) = u8::try_from(count) else { return 0 };
        if !self.are_plain && !self.are_true(pos, walking, steps) {
            return 0;
        }

        if usize::from(count) == steps.len() {
            steps.clear();
        } else {
            steps.retain(|&step| !is_quiet_move(pos, walking, step));
        }
        count
    }

    /// Whether the quiet moves of some men are walks, and are all that un-moving would find.
    fn are_true(&self, pos: &Position<W>, walking: Cells<W>, steps: &[Step]) -> bool {
        let rules = self.rules;
        let walked = |step: Step| {
            let mut after = *pos;
            after.relocate(rules.move_classes(), step.from(), step.to());
            after.turn = Turn::of(pos.turn.seat.opponent());
            after
        };
        let is_walk = |step: Step| {
            let after = rules.play(pos, step);
            after.key() == pos.likely_key_after(step)
                && after.halfmove_clock == pos.halfmove_clock + 1
                && rules.spec.each_slot().all(|(slot, _)| after.slot(slot) == pos.slot(slot))
        };

        walking.iter().all(|from| {
            let mut expected = self.targets(pos.at(from), from, pos.occupied());
            for &step in steps.iter().filter(|&&step| is_quiet_move(pos, Cells::one(from), step)) {
                if !expected.contains(step.to()) || !is_walk(step) {
                    return false;
                }
                expected ^= Cells::one(step.to());
            }
            // Un-moving never starts from a position that cannot occur.
            expected.iter().all(|to| !is_valid(rules, &walked(Step::plain(from, to))))
        })
    }

    /// Gives each entry from which a walk may lead to this one. Those whose walks were not taken have to be ignored.
    #[inline(always)]
    pub fn unmoves(&self, entry: usize, mut put: impl FnMut(usize)) {
        let index = layer_of(self.layers, entry);
        let Some(twin) = self.twins[index] else { return };
        let before = &self.layers[twin];
        let entry = entry - self.layers[index].start + before.start;
        let placement = before.placement(entry);
        let men: Cells<W> = placement[..before.state.men.len()].iter().copied().collect();
        let occupied = men | self.rules.start.walls();

        for &man in &self.walkers[twin] {
            for from in self.targets(before.state.men[man], placement[man], occupied) {
                before.unmove(entry, &placement, man, from, &mut put);
            }
        }
    }

    #[inline(always)]
    fn targets(&self, man: Man, from: Cell, occupied: Cells<W>) -> Cells<W> {
        self.rules.tables.reach(man, from, occupied).moves & habitat(self.rules, man) & !occupied
    }
}

#[inline(always)]
fn is_quiet_move<const W: usize>(pos: &Position<W>, men: Cells<W>, step: Step) -> bool {
    step.is_plain() & men.contains(step.from()) & !pos.occupied().contains(step.to())
}
