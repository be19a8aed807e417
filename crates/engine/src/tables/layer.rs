//! The index: a number for each placement of a state's men.
//!
//! The first two men are the *lead*. Of the pairs of cells that symmetry makes alike, one stands for all, so two kings
//! on a chessboard have 518 pairs. Each other man adds a digit. Placements in which men collide keep their numbers.

use super::state::{State, habitat, turncoat, unmoved_on};
use super::symmetry::{CellMapping, Symmetries};
use hensoku_core::board::{Cell, MAX_CELLS, Region};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use std::sync::Arc;

/// The most men on the board of one table.
pub const MAX_MEN: usize = 8;
const LEAD: usize = 2;

/// The cell of each of a state's men, in their order. The rest is 0.
pub type Placement = [Cell; MAX_MEN];

/// One man's digit.
struct Digit {
    cells: Vec<Cell>,
    /// The place of each cell in `cells`.
    numbers: [u8; MAX_CELLS],
    habitat: Region,
    unmoved_on: Region,
    stride: usize,
}

/// What is known of one pair of cells for the lead.
#[derive(Clone, Copy, Default)]
struct Pair {
    /// The number of the pair that stands for it.
    class: u32,
    /// A bit for each symmetry that takes it there. The index uses the lowest.
    symmetries: u32,
}

pub struct Layer {
    pub state: State,
    /// The number of its first entry, in its table.
    pub start: usize,
    /// At least two. One that has no man is always on cell 0.
    digits: Vec<Digit>,
    pairs: Vec<Pair>,
    /// The pair that stands for each class.
    classes: Vec<[Cell; LEAD]>,
    class_size: usize,
    symmetries: Arc<Symmetries>,
    inverses: Vec<u8>,
}

impl Layer {
    /// The layers of a table, one after another.
    pub fn all<const W: usize>(rules: &Ruleset<W>, states: &[State], symmetries: &Arc<Symmetries>) -> Vec<Self> {
        let inverses = symmetries.inverses();
        let mut layers: Vec<Self> = Vec::new();
        for state in states {
            let mut digits: Vec<Digit> = state.men.iter().map(|&man| Digit::of(rules, man)).collect();
            digits.resize_with(digits.len().max(LEAD), || Digit::new(Region::one(0), Region::NONE));
            let mut class_size = 1;
            for digit in digits[LEAD..].iter_mut().rev() {
                digit.stride = class_size;
                class_size *= digit.cells.len();
            }

            let mut layer = Self {
                state: state.clone(),
                start: layers.last().map_or(0, Self::end),
                digits,
                pairs: Vec::new(),
                classes: Vec::new(),
                class_size,
                symmetries: symmetries.clone(),
                inverses: inverses.clone(),
            };
            layer.classify_pairs();
            layers.push(layer);
        }
        layers
    }

    fn classify_pairs(&mut self) {
        self.pairs = vec![Pair::default(); self.digits[0].cells.len() * self.digits[1].cells.len()];
        for &first in &self.digits[0].cells {
            for &second in &self.digits[1].cells {
                let collide = first == second && self.state.men.len() >= LEAD;
                if collide || self.pair(first, second).symmetries != 0 {
                    continue;
                }
                for (map, &inverse) in self.symmetries.maps.iter().zip(&self.inverses) {
                    let number = self.pair_number(map[usize::from(first)], map[usize::from(second)]);
                    self.pairs[number].class = self.classes.len() as u32;
                    self.pairs[number].symmetries |= 1 << inverse;
                }
                self.classes.push([first, second]);
            }
        }
    }

    /// One more than the number of its last entry.
    pub fn end(&self) -> usize {
        self.start + self.classes.len() * self.class_size
    }

    #[inline]
    pub fn placement(&self, entry: usize) -> Placement {
        // Division in 32 bits is faster, and a table has no more entries.
        let number = (entry - self.start) as u32;
        let mut rest = number % self.class_size as u32;
        let mut placement = [0; MAX_MEN];
        placement[..LEAD].copy_from_slice(&self.classes[(number / self.class_size as u32) as usize]);
        for (cell, digit) in placement.iter_mut().zip(&self.digits).skip(LEAD) {
            *cell = digit.cells[(rest / digit.stride as u32) as usize];
            rest %= digit.stride as u32;
        }
        placement
    }

    /// Puts the men on the state's `bare` position, unless two of them collide.
    #[inline(always)]
    pub fn put_men<const W: usize>(&self, rules: &Ruleset<W>, bare: &mut Position<W>, placement: &Placement) -> bool {
        for ((&man, digit), &cell) in self.state.men.iter().zip(&self.digits).zip(placement) {
            if bare.occupied().contains(cell) {
                return false;
            }
            bare.put(rules.move_classes(), cell, man.with(Flag::Unmoved, digit.unmoved_on.contains(cell)));
        }
        true
    }

    /// The entry of a position that has this state, or has it once `flip` has exchanged the sides.
    /// There is none if a man is outside its habitat, or may still castle.
    pub fn entry_of<const W: usize>(&self, pos: &Position<W>, flip: Option<&CellMapping>) -> Option<usize> {
        let mut placement = [0; MAX_MEN];
        let mut unplaced = (1_u32 << self.state.men.len()) - 1;
        for cell in pos.men() {
            let man = if flip.is_some() { turncoat(pos.at(cell)) } else { pos.at(cell) };
            let cell = flip.map_or(cell, |flip| flip[usize::from(cell)]);
            let fits = |index: usize| {
                let digit = &self.digits[index];
                let expected = self.state.men[index].with(Flag::Unmoved, digit.unmoved_on.contains(cell));
                unplaced & (1 << index) != 0 && man == expected && digit.habitat.contains(cell)
            };
            let index = (0..self.state.men.len()).find(|&index| fits(index))?;
            placement[index] = cell;
            unplaced ^= 1 << index;
        }
        let pair = self.pair(placement[0], placement[1]);
        Some(self.entry(pair, pair.symmetries.trailing_zeros(), &placement))
    }

    /// How many placements an entry stands for.
    pub fn weight(&self, entry: usize) -> u32 {
        let [first, second] = self.classes[(entry - self.start) / self.class_size];
        self.symmetries.maps.len() as u32 / self.pair(first, second).symmetries.count_ones()
    }

    /// Gives the entries in which a move of one man from `from` leads to the `entry` of `placement`. Over all entries,
    /// each move of each entry is given exactly once.
    #[inline(always)]
    pub fn unmove(&self, entry: usize, placement: &Placement, man: usize, from: Cell, mut put: impl FnMut(usize)) {
        if man >= LEAD {
            let digit = &self.digits[man];
            put(entry + digit.offset(from) - digit.offset(placement[man]));
            return;
        }

        let mut before = *placement;
        before[man] = from;
        let pair = self.pair(before[0], before[1]);
        let mut symmetries = pair.symmetries;
        while symmetries != 0 {
            let symmetry = symmetries.trailing_zeros();
            symmetries &= symmetries - 1;
            // Where the lead lies on an axis, two entries are alike, and the move counts for the one that it is indexed to.
            let map = &self.symmetries.maps[symmetry as usize];
            let after = self.pair(map[usize::from(placement[0])], map[usize::from(placement[1])]);
            if after.symmetries.trailing_zeros() == u32::from(self.inverses[symmetry as usize]) {
                put(self.entry(pair, symmetry, &before));
            }
        }
    }

    #[inline(always)]
    fn entry(&self, pair: Pair, symmetry: u32, placement: &Placement) -> usize {
        let map = &self.symmetries.maps[symmetry as usize];
        let mut entry = self.start + pair.class as usize * self.class_size;
        for (digit, &cell) in self.digits[LEAD..].iter().zip(&placement[LEAD..]) {
            entry += digit.offset(map[usize::from(cell)]);
        }
        entry
    }

    #[inline(always)]
    fn pair(&self, first: Cell, second: Cell) -> Pair {
        self.pairs[self.pair_number(first, second)]
    }

    #[inline(always)]
    fn pair_number(&self, first: Cell, second: Cell) -> usize {
        self.digits[0].number(first) * self.digits[1].cells.len() + self.digits[1].number(second)
    }
}

/// The layer that has an entry.
#[inline]
pub fn layer_of(layers: &[Layer], entry: usize) -> usize {
    layers.partition_point(|layer| layer.start <= entry) - 1
}

impl Digit {
    fn of<const W: usize>(rules: &Ruleset<W>, man: Man) -> Self {
        Self::new(habitat(rules, man).resized(), unmoved_on(rules, man).resized())
    }

    fn new(habitat: Region, unmoved_on: Region) -> Self {
        let cells: Vec<Cell> = habitat.iter().collect();
        let mut numbers = [0; MAX_CELLS];
        for (number, &cell) in cells.iter().enumerate() {
            numbers[usize::from(cell)] = number as u8;
        }
        Self { cells, numbers, habitat, unmoved_on, stride: 0 }
    }

    #[inline(always)]
    fn number(&self, cell: Cell) -> usize {
        self.numbers[usize::from(cell)].into()
    }

    #[inline(always)]
    fn offset(&self, cell: Cell) -> usize {
        self.number(cell) * self.stride
    }
}
