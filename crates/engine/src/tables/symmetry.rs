//! The symmetries of a table.
//!
//! A symmetry of the board has to hold for the move tables of the men. Rules have geometry of their own, such as goals
//! and cells of rebirth, so it also has to give the same steps and results in a sample of positions.

use super::state::{State, exchange_sides, habitat, is_between_turns, is_valid, turncoat, unmoved_on};
use hensoku_core::board::{Army, Board, Cell, Cells, MAX_CELLS, Vector};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{EpTarget, Position, Step, mix64};
use hensoku_core::ruleset::{Hooks, Ruleset, SlotForm};

/// How many placements test a symmetry: in a game with rules of its own, and in one without.
const SAMPLES: usize = 1024;
const SAMPLES_WITHOUT_RULES: usize = 128;
const MIN_SAMPLES_PER_STATE: usize = 16;
/// How many steps into a turn a sample is followed.
const MAX_STEPS_FOLLOWED: usize = 4;

/// Where each cell goes.
pub type CellMapping = [Cell; MAX_CELLS];

#[derive(Clone, Debug)]
pub struct Symmetries {
    /// Those that leave each side its men. They are a group, and the identity is the first.
    pub maps: Vec<CellMapping>,
    /// One that exchanges the sides.
    pub flip: Option<CellMapping>,
}

impl Symmetries {
    /// The symmetries of some states, which lead to tables with the symmetries `below`.
    pub fn find<const W: usize>(rules: &Ruleset<W>, states: &[State], below: &[&Self]) -> Self {
        let candidates = of_board(&rules.spec.board);
        let holds = |map: &CellMapping, flips: bool| {
            let symmetry = Symmetry { rules, map, flips };
            below.iter().all(|other| other.has(map, flips)) && symmetry.holds_for(states)
        };

        let mut maps = vec![identity()];
        maps.extend(candidates.iter().filter(|&map| *map != identity() && holds(map, false)));
        let is_group = maps.iter().all(|a| maps.iter().all(|b| maps.contains(&compose(a, b))));
        // The index takes its bearings from two men.
        if !is_group || states.iter().any(|state| state.men.len() < 2) {
            maps.truncate(1);
        }
        Self { maps, flip: candidates.into_iter().find(|map| holds(map, true)) }
    }

    /// For each of `maps`, which one undoes it.
    pub fn inverses(&self) -> Vec<u8> {
        let inverse = |map: &CellMapping| self.maps.iter().position(|other| compose(map, other) == identity());
        self.maps.iter().map(|map| inverse(map).unwrap_or(0) as u8).collect()
    }

    fn has(&self, map: &CellMapping, flips: bool) -> bool {
        match &self.flip {
            Some(flip) if flips => self.maps.iter().any(|other| compose(flip, other) == *map),
            _ => !flips && self.maps.contains(map),
        }
    }
}

pub fn identity() -> CellMapping {
    std::array::from_fn(|cell| cell as Cell)
}

fn compose(first: &CellMapping, second: &CellMapping) -> CellMapping {
    first.map(|cell| second[usize::from(cell)])
}

/// The rotations and reflections that take a board to itself.
pub fn of_board(board: &Board) -> Vec<CellMapping> {
    const COEFFICIENTS: [i32; 3] = [1, 0, -1];
    let rows = COEFFICIENTS.into_iter().flat_map(|x| COEFFICIENTS.map(|y| [x, y, 0]));

    let mut maps = vec![identity()];
    for first in rows.clone() {
        for second in rows.clone() {
            for third in [[0, 0, 1], [0, 0, -1]] {
                maps.extend(about_the_middle(board, [first, second, third]).filter(|map| !maps.contains(map)));
            }
        }
    }
    maps
}

/// Applies a matrix to the cells, as seen from the middle of the board. Fails unless that permutes them.
fn about_the_middle(board: &Board, matrix: [Vector; 3]) -> Option<CellMapping> {
    // All coordinates are multiplied by the number of cells, so that the middle has whole ones.
    let count = board.cells.count() as i32;
    let middle: Vector = std::array::from_fn(|axis| board.cells.iter().map(|cell| board.point(cell)[axis]).sum());

    let mut map = identity();
    for cell in board.cells {
        let offset = |axis: usize| count * board.point(cell)[axis] - middle[axis];
        let turned = matrix.map(|row| (0..row.len()).map(|axis| row[axis] * offset(axis)).sum::<i32>());
        let scaled: Vector = std::array::from_fn(|axis| turned[axis] + middle[axis]);
        if scaled.iter().any(|coordinate| coordinate % count != 0) {
            return None;
        }
        map[usize::from(cell)] = board.cell_at(scaled.map(|coordinate| coordinate / count))?;
    }
    (image_of(&map, board.cells) == board.cells).then_some(map)
}

pub fn image_of<const W: usize>(map: &CellMapping, cells: Cells<W>) -> Cells<W> {
    cells.iter().map(|cell| map[usize::from(cell)]).collect()
}

/// One symmetry on trial.
struct Symmetry<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    map: &'a CellMapping,
    /// It exchanges the sides.
    flips: bool,
}

impl<const W: usize> Symmetry<'_, W> {
    fn holds_for(&self, states: &[State]) -> bool {
        let rules = self.rules;
        let mut men: Vec<Man> = states.iter().flat_map(|state| state.men.iter().copied()).collect();
        men.sort_by_key(|man| man.bits());
        men.dedup();

        let landmarks = rules.spec.scenery.landmarks;
        let samples = if rules.has_hook(Hooks::all()) { SAMPLES } else { SAMPLES_WITHOUT_RULES };
        let per_state = (samples / states.len()).max(MIN_SAMPLES_PER_STATE);
        image_of(self.map, landmarks) == landmarks
            && image_of(self.map, rules.start.walls()) == rules.start.walls()
            && men.into_iter().all(|man| self.keeps_moves_of(man))
            && states.iter().all(|state| state.samples(rules, per_state).all(|pos| self.keeps_turn_at(pos)))
    }

    fn keeps_moves_of(&self, man: Man) -> bool {
        let rules = self.rules;
        let regions = |man: Man| {
            let table = rules.tables.move_table(man);
            [habitat(rules, man), unmoved_on(rules, man), table.promotion_zone, table.promotion_origins]
        };
        let moves = |man: Man, from: Cell| {
            let reach = rules.tables.reach(man.with(Flag::Unmoved, true), from, Cells::NONE);
            [reach.moves, reach.attacks, reach.doubles, rules.tables.move_table(man).threats[from]]
        };
        let image = |sets: [Cells<W>; 4]| sets.map(|cells| image_of(self.map, cells));

        let other = self.man(man);
        image(regions(man)) == regions(other)
            && habitat(rules, man).iter().all(|from| image(moves(man, from)) == moves(other, self.cell(from)))
    }

    /// Whether a position and its image have the same future, along one way through the turn.
    fn keeps_turn_at(&self, mut pos: Position<W>) -> bool {
        let rules = self.rules;
        for _ in 0..MAX_STEPS_FOLLOWED {
            let image = self.position(&pos);
            let steps = rules.steps(&pos);
            let expected = self.fingerprint(&pos, &steps, self.army(Army::WHITE), |after| self.position(after).key());
            if expected != self.fingerprint(&image, &rules.steps(&image), Army::WHITE, Position::key) {
                return false;
            }

            let Some(&step) = steps.get((pos.key() % steps.len().max(1) as u64) as usize) else { break };
            pos = rules.play(&pos, step);
            if is_between_turns(rules, &pos) {
                break;
            }
        }
        true
    }

    /// Sums up a position's result for a seat, and where its steps lead.
    fn fingerprint(&self, pos: &Position<W>, steps: &[Step], seat: Army, key: impl Fn(&Position<W>) -> u64) -> u64 {
        let rules = self.rules;
        let result = |pos: &Position<W>| rules.outcome(pos, &[]).map_or(u64::MAX, |end| end.share(seat).into());

        let mut sum = mix64(result(pos)) ^ u64::from(is_valid(rules, pos));
        for &step in steps {
            let after = rules.play(pos, step);
            // An ending that is over at once has no table whose symmetries could be asked.
            let conversion =
                if after.halfmove_clock == 0 { mix64(result(&after)) } else { after.halfmove_clock.into() };
            let odds = if pos.turn.actor.is_none() { rules.odds(step) } else { 1 };
            sum = sum.wrapping_add(mix64(key(&after) ^ conversion).wrapping_mul(odds.into()));
        }
        sum
    }

    /// A position's image. What is not known here stays as it is, so that at worst a true symmetry is rejected.
    #[inline(never)]
    fn position(&self, pos: &Position<W>) -> Position<W> {
        let rules = self.rules;
        let mut image = *pos;
        for cell in pos.men() {
            image.remove(rules.move_classes(), cell);
        }
        for cell in pos.men() {
            image.put(rules.move_classes(), self.cell(cell), self.man(pos.at(cell)));
        }
        for target in pos.ep_targets.as_slice() {
            image.ep_targets.push(EpTarget { crossed: self.cell(target.crossed), victim: self.cell(target.victim) });
        }
        if self.flips {
            exchange_sides(rules, &mut image);
        }
        // Between turns the slots are part of a layer, and the index moves only the men.
        if !is_between_turns(rules, pos) {
            self.move_slots(&mut image);
        }
        image
    }

    fn move_slots(&self, pos: &mut Position<W>) {
        for (slot, spec) in self.rules.spec.each_slot() {
            if spec.form == SlotForm::Cell {
                pos.set_cell_in(slot, pos.cell_in(slot).map(|cell| self.cell(cell)));
            }
            let step = Step::from_bits(pos.slot(slot));
            if spec.form == SlotForm::Step && step != Step::NONE && step.is_plain() {
                pos.set_slot(slot, Step::plain(self.cell(step.from()), self.cell(step.to())).bits());
            }
        }
    }

    fn cell(&self, cell: Cell) -> Cell {
        self.map[usize::from(cell)]
    }

    fn man(&self, man: Man) -> Man {
        if self.flips { turncoat(man) } else { man }
    }

    fn army(&self, army: Army) -> Army {
        if self.flips { army.opponent() } else { army }
    }
}
