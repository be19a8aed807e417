//! A network's inputs, as they follow from a game's definition.

use super::layout::{Input, Layout};
use super::remarks::{self, ON_ARMIES, ON_EACH_KIND, Remarks};
use super::symmetry::{moves_alike, reflections};
use crate::board::{Army, Cell, MAX_ARMIES, MAX_CELLS};
use crate::game::{Blueprint, Game, SlotForm, Tokens};
use crate::piece::{Flag, Man};
use crate::position::{Position, Slot};

/// Higher counts of anything share the last mark.
const COUNTS: usize = 8;
/// Men in hand beyond so many of a kind are all worth the same.
const HELD: usize = 3;
const DIGITS: usize = 3;

/// The marks that every game has, before those for the moves that are left.
const ALWAYS: usize = 0;
const TO_MOVE: usize = 1;
const TO_ROLL: usize = 2;
const COMMANDED: usize = 3;
const MOVES_LEFT: usize = COMMANDED + MAX_ARMIES - 1;

pub struct Inputs {
    pub layout: Layout,
    /// For each plane, the first of those for the same piece or token.
    pub kin: Vec<usize>,
    /// For each place, its rank and level as one number.
    pub rows: Vec<usize>,
    /// For each place, the one across the middle file, if the men move alike to the left and to the right.
    pub mirror: Option<Vec<usize>>,
    /// For each seat and place, where it would be if that seat had the first army.
    views: Vec<Vec<usize>>,
    /// What each view's direct lanes count for, in halves, starting with the viewer's own.
    pub stakes: Vec<i32>,
    places: [u8; MAX_CELLS],
    /// A man's input is the sum of these two and its place. Nobody's lie beyond the last input.
    by_pose: Box<[u32; Man::POSES]>,
    by_flags: [u32; 1 << Flag::ALL.len()],
    first_held: Option<usize>,
    /// The marks from here on are remarks.
    first_remark: usize,
    /// Each slot, with its first plane or mark.
    slots: Vec<(Slot, SlotForm, usize)>,
}

impl Inputs {
    pub fn new<const W: usize>(game: &Game<W>) -> Self {
        let (spec, board) = (&game.spec, &game.spec.board);
        let (cells, armies) = (Vec::from_iter(board.cells), board.armies().len());
        let mut places = [0; MAX_CELLS];
        cells.iter().enumerate().for_each(|(place, &cell)| places[usize::from(cell)] = place as u8);
        let place_of = |cell: Cell| usize::from(places[usize::from(cell)]);
        let reflections = reflections(board);
        let reflect = |cell: Cell| reflections[usize::from(cell)];
        let is_two_handed = !board.is_crowded() && moves_alike(game, reflect);
        let view = |seat: Army| {
            let mut view = vec![0; cells.len()];
            for (place, &cell) in cells.iter().enumerate() {
                // Black's moves are White's turned about, which is not a mirror image unless they are even-handed.
                let turns = seat == Army::BLACK && !board.is_crowded() && !is_two_handed;
                view[place_of(board.counterpart(seat, if turns { reflect(cell) } else { cell }))] = place;
            }
            view
        };
        let enemies = board.armies().filter(|&seat| spec.side_of(seat) != Army::WHITE).count() as i32;
        let stake =
            |seat: Army| if spec.side_of(seat) == Army::WHITE { 2 / (armies as i32 - enemies) } else { -2 / enemies };
        let mut inputs = Self {
            layout: Layout {
                armies,
                cells: cells.iter().map(|&cell| board.name(cell).into()).collect(),
                planes: Vec::new(),
                marks: ["always", "to move", "to roll"].map(String::from).into(),
            },
            kin: Vec::new(),
            rows: cells.iter().map(|&cell| (board.point(cell)[2] * 32 + board.rank(cell)) as usize).collect(),
            mirror: is_two_handed.then(|| cells.iter().map(|&cell| place_of(reflect(cell))).collect()),
            views: board.armies().map(view).collect(),
            stakes: board.armies().map(stake).collect(),
            places,
            by_pose: Box::new([0; Man::POSES]),
            by_flags: Default::default(),
            first_held: None,
            first_remark: 0,
            slots: Vec::new(),
        };
        inputs.add_marks("commanded", 1..MAX_ARMIES);
        inputs.add_marks("moves left", 1..=COUNTS);
        inputs.add_men(spec);
        inputs.add_state(spec);
        inputs.first_remark = inputs.layout.marks.len();
        if !board.is_crowded() {
            inputs.layout.marks.extend(remarks::names(spec.pieces.iter().map(|piece| piece.letter)));
        }
        inputs.by_pose[Man::NOBODY.pose()] = inputs.layout.size() as u32;
        inputs
    }

    fn add_marks<T: std::fmt::Display>(&mut self, name: &str, values: impl IntoIterator<Item = T>) -> usize {
        let first = self.layout.marks.len();
        self.layout.marks.extend(values.into_iter().map(|value| format!("{name} {value}")));
        first
    }

    fn add_planes(&mut self, names: impl IntoIterator<Item = String>) -> usize {
        let first = self.layout.planes.len();
        self.layout.planes.extend(names);
        self.kin.resize(self.layout.planes.len(), first);
        first
    }

    /// A plane for each kind, facing and set of the flags that matter in this game.
    fn add_men(&mut self, spec: &Blueprint) {
        let (armies, cells, sets) = (self.layout.armies, self.layout.cells.len(), 1_usize << spec.flags.len());
        for (bits, offset) in self.by_flags.iter_mut().enumerate() {
            let set = spec.flags.iter().rev().fold(0, |set, &flag| 2 * set + (bits >> flag as usize & 1));
            *offset = (set * armies * cells) as u32;
        }
        for kind in spec.kinds() {
            let (letter, facings) = (spec.piece(kind).letter, usize::from(spec.piece(kind).facings.distinct));
            let name = |form: usize| {
                let flags = spec.flags.iter().enumerate().filter(|(bit, _)| (form % sets) >> bit & 1 != 0);
                flags.fold(format!("{letter}{}", form / sets), |name, (_, flag)| format!("{name} {flag:?}"))
            };
            let first = self.add_planes((0..facings * sets).map(name));
            for (army, facing) in (0..armies).flat_map(|army| (0..8).map(move |facing| (army, facing))) {
                let input = Input::Placed { plane: first + facing % facings * sets, army, place: 0 };
                let man = Man::new(Army(army as u8), kind).with_facing(facing as u8);
                self.by_pose[man.pose()] = self.layout.index(input) as u32;
            }
        }
    }

    fn add_state(&mut self, spec: &Blueprint) {
        let letters = || spec.pieces.iter().map(|piece| piece.letter);
        if spec.has_hands {
            let held = letters().flat_map(|letter| (1..=HELD).map(move |count| format!("{count}{letter}")));
            self.first_held = Some(self.add_marks("held", held));
        }
        for (place, slot) in spec.each_slot() {
            // Each army has a slot of these forms, and the first army's inputs serve them all.
            let twin = self
                .slots
                .last()
                .filter(|(_, form, _)| std::mem::discriminant(form) == std::mem::discriminant(&slot.form));
            let first = match (slot.form, twin) {
                (SlotForm::Countdown { .. } | SlotForm::Tokens { .. }, Some(&(_, _, first))) => first,
                (SlotForm::Countdown { .. }, None) => self.add_marks(slot.name, 0..COUNTS),
                (SlotForm::Tokens { .. }, None) => self.add_planes(["token", "flipped token"].map(String::from)),
                (SlotForm::Number { .. }, _) => self.add_marks(slot.name, 0..10 * DIGITS),
                (SlotForm::Cell, _) => self.add_planes([slot.name.into()]),
                (SlotForm::Seats, _) => self.add_marks(slot.name, ["has"]),
                (SlotForm::Kind, _) => self.add_marks(slot.name, letters()),
                (SlotForm::Step, _) => self.add_marks(slot.name, ["is set"]),
            };
            self.slots.push((place, slot.form, first));
        }
    }

    /// The input that is on in every position.
    pub fn bias(&self) -> usize {
        self.layout.index(Input::Mark { mark: ALWAYS, army: 0 })
    }

    #[inline(always)]
    pub fn of_man(&self, man: Man, cell: Cell) -> usize {
        let plane = self.by_pose[man.pose()] + self.by_flags[man.flags() as usize % self.by_flags.len()];
        plane as usize + usize::from(self.places[usize::from(cell)])
    }

    /// The input for the first remark.
    #[inline(always)]
    pub fn remarks(&self) -> usize {
        self.layout.index(Input::Mark { mark: self.first_remark, army: 0 })
    }

    /// If a mark is a remark, the mark that says the same of the first kind of man.
    pub fn gist(&self, mark: usize) -> Option<usize> {
        let on_men = self.first_remark + ON_ARMIES;
        (mark >= self.first_remark).then(|| mark.checked_sub(on_men).map_or(mark, |nth| on_men + nth % ON_EACH_KIND))
    }

    /// Every input that is on.
    pub fn of<const W: usize>(&self, pos: &Position<W>, remarks: &Remarks) -> Vec<u32> {
        let men = pos.occupied().iter().map(|cell| self.of_man(pos.at(cell), cell));
        let remarks = remarks.heard().iter().map(|&remark| self.remarks() + usize::from(remark));
        let mut inputs: Vec<u32> = men.chain([self.bias()]).chain(remarks).map(|input| input as u32).collect();
        self.each_of_state(pos, |input| inputs.push(input as u32));
        inputs
    }

    /// Names the inputs that are on, but for the men, the bias and the remarks. One may be named more than once.
    #[inline(always)]
    pub fn each_of_state<const W: usize>(&self, pos: &Position<W>, mut take: impl FnMut(usize)) {
        let (turn, armies) = (pos.turn, self.layout.armies);
        let mut mark = |mark: usize, army: Army| take(self.layout.index(Input::Mark { mark, army: army.index() }));
        if turn.actor.is_none() {
            mark(TO_ROLL, turn.seat);
        }
        if turn.length > 1 {
            mark(MOVES_LEFT + usize::from(turn.left()).clamp(1, COUNTS) - 1, turn.seat);
        }
        if W > 1 && armies > 2 {
            mark(TO_MOVE, turn.seat);
            for army in (0..armies as u8).map(Army).filter(|&army| pos.seats().is_out(army)) {
                mark(COMMANDED + (pos.seats().commander(army).index() + armies - army.index()) % armies - 1, army);
            }
        }
        if let Some(first) = self.first_held {
            for army in [Army::WHITE, Army::BLACK] {
                for (kind, count) in pos.held(army) {
                    (0..count.into())
                        .for_each(|nth| mark(first + usize::from(kind) * HELD + (HELD - 1).min(nth), army));
                }
            }
        }
        for &(slot, form, first) in &self.slots {
            self.each_of_slot(pos, (slot, form, first), &mut |input| take(self.layout.index(input)));
        }
    }

    #[inline(always)]
    fn each_of_slot<const W: usize>(
        &self,
        pos: &Position<W>,
        (slot, form, first): (Slot, SlotForm, usize),
        take: &mut impl FnMut(Input),
    ) {
        let (value, mover) = (pos.slot(slot) as usize, pos.turn.seat.index());
        let mark = |offset: usize, army: usize| Input::Mark { mark: first + offset, army };
        let placed = |offset: usize, army: usize, cell: usize| Input::Placed {
            plane: first + offset,
            army,
            place: self.places[cell % MAX_CELLS].into(),
        };
        match form {
            SlotForm::Countdown { from } => {
                let army = self.slots[..slot.0.into()].iter().filter(|earlier| earlier.1 == form).count();
                take(mark((from as usize).saturating_sub(value).min(COUNTS - 1), army));
            }
            _ if value == 0 => {}
            // The digits of a roll are its dice.
            SlotForm::Number { .. } => {
                let digits = [value, value / 10, value / 100].into_iter().enumerate().filter(|&(_, rest)| rest > 0);
                digits.for_each(|(digit, rest)| take(mark(10 * digit + rest % 10, mover)));
            }
            SlotForm::Cell => take(placed(0, mover, value - 1)),
            SlotForm::Seats => {
                (0..self.layout.armies).filter(|army| value >> army & 1 != 0).for_each(|army| take(mark(0, army)))
            }
            SlotForm::Kind => take(mark(value - 1, mover)),
            SlotForm::Tokens { army, .. } => {
                for token in Tokens(value as u32).iter() {
                    take(placed(token.is_flipped.into(), army.index(), token.cell.into()));
                }
            }
            SlotForm::Step => take(mark(0, mover)),
        }
    }

    /// For each input, the one that it is to a seat, in the position as it is or in its mirror image.
    pub fn seen_by(&self, seat: usize, is_mirrored: bool) -> Vec<usize> {
        let (armies, mirror) = (self.layout.armies, self.mirror.as_ref().filter(|_| is_mirrored));
        let relative = |army: usize| (army + armies - seat) % armies;
        let see = |input: Input| match input {
            Input::Mark { mark, army } => Input::Mark { mark, army: relative(army) },
            Input::Placed { plane, army, place } => {
                let place = self.views[seat][mirror.map_or(place, |mirror| mirror[place])];
                Input::Placed { plane, army: relative(army), place }
            }
        };
        self.layout.all().map(|input| self.layout.index(see(input))).collect()
    }
}
