//! A network's input features, as they follow from a game's definition.

use super::FULL_PHASE;
use super::layout::{Feature, Layout};
use super::symmetry::{moves_alike, reflections};
use super::threats::{self, ON_ARMIES, ON_EACH_KIND};
use hensoku_core::board::{Army, Cell, MAX_ARMIES, MAX_CELLS};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{MoveClass, Position, Slot};
use hensoku_core::ruleset::{Ruleset, SlotForm, Spec, Tokens};
use hensoku_core::variant::{Variant, with_ruleset};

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

pub struct Features {
    pub layout: Layout,
    /// For each plane, the first of those for the same piece or token.
    pub kin: Vec<usize>,
    /// For each place, its rank and level as one number.
    pub rows: Vec<usize>,
    /// For each place, the one across the middle file, if the men move alike to the left and to the right.
    pub mirror: Option<Vec<usize>>,
    /// For each seat and place, where it would be if that seat had the first army.
    perspectives: Vec<Vec<usize>>,
    /// For each cell off the middle file, whether it is on the right, if there is a mirror.
    wings: [Option<bool>; MAX_CELLS],
    /// How many men a game begins with.
    all_men: usize,
    /// What each perspective's PSQT counts for, in halves, starting with the viewer's own.
    pub stakes: Vec<i32>,
    places: [u8; MAX_CELLS],
    /// A man's feature is the sum of these two and its place. Nobody's lie beyond the last feature.
    by_pose: Box<[u32; Man::POSES]>,
    by_flags: [u32; 1 << Flag::ALL.len()],
    first_held: Option<usize>,
    /// The marks from here on are threat features.
    first_threat_mark: usize,
    /// Each slot, with its first plane or mark.
    slots: Vec<(Slot, SlotForm, usize)>,
}

impl Features {
    pub fn of(variant: &Variant) -> Self {
        with_ruleset!(&variant.ruleset, rules => Self::new(rules))
    }

    pub fn new<const W: usize>(rules: &Ruleset<W>) -> Self {
        let (spec, board) = (&rules.spec, &rules.spec.board);
        let (cells, armies) = (Vec::from_iter(board.cells), board.armies().len());
        let mut places = [0; MAX_CELLS];
        cells.iter().enumerate().for_each(|(place, &cell)| places[usize::from(cell)] = place as u8);
        let place_of = |cell: Cell| usize::from(places[usize::from(cell)]);
        let reflections = reflections(board);
        let reflect = |cell: Cell| reflections[usize::from(cell)];
        let is_two_handed = !board.is_crowded() && moves_alike(rules, reflect);
        let perspective = |seat: Army| {
            let mut seen = vec![0; cells.len()];
            for (place, &cell) in cells.iter().enumerate() {
                // Black's moves are White's turned about, which is not a mirror image unless they are even-handed.
                let turns = seat == Army::BLACK && !board.is_crowded() && !is_two_handed;
                seen[place_of(board.counterpart(seat, if turns { reflect(cell) } else { cell }))] = place;
            }
            seen
        };
        let mut wings = [None; MAX_CELLS];
        for &cell in &cells {
            if is_two_handed && reflect(cell) != cell {
                wings[usize::from(cell)] = Some(board.point(cell)[0] > board.point(reflect(cell))[0]);
            }
        }
        let enemies = board.armies().filter(|&seat| spec.side_of(seat) != Army::WHITE).count() as i32;
        let stake =
            |seat: Army| if spec.side_of(seat) == Army::WHITE { 2 / (armies as i32 - enemies) } else { -2 / enemies };
        let mut features = Self {
            layout: Layout {
                armies,
                cells: cells.iter().map(|&cell| board.name(cell).into()).collect(),
                planes: Vec::new(),
                marks: ["always", "to move", "to roll"].map(String::from).into(),
            },
            kin: Vec::new(),
            rows: cells.iter().map(|&cell| (board.point(cell)[2] * 32 + board.rank(cell)) as usize).collect(),
            mirror: is_two_handed.then(|| cells.iter().map(|&cell| place_of(reflect(cell))).collect()),
            perspectives: board.armies().map(perspective).collect(),
            wings,
            all_men: men_at_start(rules),
            stakes: board.armies().map(stake).collect(),
            places,
            by_pose: Box::new([0; Man::POSES]),
            by_flags: Default::default(),
            first_held: None,
            first_threat_mark: 0,
            slots: Vec::new(),
        };
        features.add_marks("commanded", 1..MAX_ARMIES);
        features.add_marks("moves left", 1..=COUNTS);
        features.add_men(spec);
        features.add_state(spec);
        features.first_threat_mark = features.layout.marks.len();
        if !board.is_crowded() {
            features.layout.marks.extend(threats::names(spec.pieces.iter().map(|piece| piece.letter)));
        }
        features.by_pose[Man::NOBODY.pose()] = features.layout.size() as u32;
        features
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
    fn add_men(&mut self, spec: &Spec) {
        let (armies, cells, sets) = (self.layout.armies, self.layout.cells.len(), 1_usize << spec.flags.len());
        for (bits, offset) in self.by_flags.iter_mut().enumerate() {
            let set = spec.flags.iter().rev().fold(0, |set, &flag| 2 * set + (bits >> flag as usize & 1));
            *offset = (set * armies * cells) as u32;
        }
        for kind in spec.kinds() {
            let (letter, facings) = (spec.piece(kind).letter, usize::from(spec.piece(kind).facings.distinct));
            let name = |form: usize| {
                let flags = spec.flags.iter().enumerate().filter(|(bit, _)| (form % sets) >> bit & 1 != 0);
                flags.fold(format!("{letter}{}", form / sets), |name, (_, flag)| format!("{name} {}", flag_name(*flag)))
            };
            let first = self.add_planes((0..facings * sets).map(name));
            for (army, facing) in (0..armies).flat_map(|army| (0..8).map(move |facing| (army, facing))) {
                let feature = Feature::Placed { plane: first + facing % facings * sets, army, place: 0 };
                let man = Man::new(Army(army as u8), kind).with_facing(facing as u8);
                self.by_pose[man.pose()] = self.layout.index(feature) as u32;
            }
        }
    }

    fn add_state(&mut self, spec: &Spec) {
        let letters = || spec.pieces.iter().map(|piece| piece.letter);
        if spec.has_hands {
            let held = letters().flat_map(|letter| (1..=HELD).map(move |count| format!("{count}{letter}")));
            self.first_held = Some(self.add_marks("held", held));
        }
        for (place, slot) in spec.each_slot() {
            // Each army has a slot of these forms, and the first army's features serve them all.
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

    /// The feature that is on in every position.
    pub fn bias(&self) -> usize {
        self.layout.index(Feature::Mark { mark: ALWAYS, army: 0 })
    }

    #[inline(always)]
    pub fn of_man(&self, man: Man, cell: Cell) -> usize {
        let plane = self.by_pose[man.pose()] + self.by_flags[man.flags() as usize % self.by_flags.len()];
        plane as usize + usize::from(self.places[usize::from(cell)])
    }

    /// The threat features come last, from this one on.
    #[inline(always)]
    pub fn first_threat(&self) -> usize {
        self.layout.index(Feature::Mark { mark: self.first_threat_mark, army: 0 })
    }

    /// If a mark is a threat feature, the mark that says the same of the first kind of man.
    pub fn gist(&self, mark: usize) -> Option<usize> {
        let on_men = self.first_threat_mark + ON_ARMIES;
        (mark >= self.first_threat_mark)
            .then(|| mark.checked_sub(on_men).map_or(mark, |nth| on_men + nth % ON_EACH_KIND))
    }

    /// Whether an army's king is on the right. It is unknown in the middle, and without a king or a mirror.
    #[inline(always)]
    pub fn king_wing<const W: usize>(&self, pos: &Position<W>, army: Army) -> Option<bool> {
        let kings = pos.flagged(Flag::Royal) | pos.of_class(MoveClass::Vital);
        let king = (kings & pos.army(army)).first()?;
        self.wings[usize::from(king)]
    }

    /// The phase by the number of men alone, for where the derived evaluation is not asked.
    pub fn phase(&self, men: usize) -> i32 {
        FULL_PHASE * men.min(self.all_men) as i32 / self.all_men as i32
    }

    /// Which of so many output buckets serves positions with so many men on the board.
    pub fn output_bucket(&self, men: usize, buckets: usize) -> usize {
        (men.clamp(1, self.all_men) - 1) * buckets / self.all_men
    }

    /// Names the features that are on, but for the men, the bias and the threats. One may be named more than once.
    #[inline(always)]
    pub fn each_of_state<const W: usize>(&self, pos: &Position<W>, mut take: impl FnMut(usize)) {
        let (turn, armies) = (pos.turn, self.layout.armies);
        let mut mark = |mark: usize, army: Army| take(self.layout.index(Feature::Mark { mark, army: army.index() }));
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
            self.each_of_slot(pos, (slot, form, first), &mut |feature| take(self.layout.index(feature)));
        }
    }

    #[inline(always)]
    fn each_of_slot<const W: usize>(
        &self,
        pos: &Position<W>,
        (slot, form, first): (Slot, SlotForm, usize),
        take: &mut impl FnMut(Feature),
    ) {
        let (value, mover) = (pos.slot(slot) as usize, pos.turn.seat.index());
        let mark = |offset: usize, army: usize| Feature::Mark { mark: first + offset, army };
        let placed = |offset: usize, army: usize, cell: usize| Feature::Placed {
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

    /// For each feature, the one that it is to a seat, in the position as it is or in its mirror image.
    pub fn seen_by(&self, seat: usize, is_mirrored: bool) -> Vec<usize> {
        let (armies, mirror) = (self.layout.armies, self.mirror.as_ref().filter(|_| is_mirrored));
        let relative = |army: usize| (army + armies - seat) % armies;
        let see = |feature: Feature| match feature {
            Feature::Mark { mark, army } => Feature::Mark { mark, army: relative(army) },
            Feature::Placed { plane, army, place } => {
                let place = self.perspectives[seat][mirror.map_or(place, |mirror| mirror[place])];
                Feature::Placed { plane, army: relative(army), place }
            }
        };
        self.layout.all().map(|feature| self.layout.index(see(feature))).collect()
    }
}

/// Where the players set their men up themselves, half the board is taken to fill.
fn men_at_start<const W: usize>(rules: &Ruleset<W>) -> usize {
    let men =
        if rules.start.turn.is_placing { rules.spec.board.cells.count() / 2 } else { rules.start.occupied().count() };
    men.max(1) as usize
}

/// Weights files name their features, so these words are part of the format.
fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::Royal => "Royal",
        Flag::Unmoved => "Unmoved",
        Flag::Promoted => "Promoted",
        Flag::Marked => "Marked",
        Flag::SecondBoard => "Across",
    }
}
