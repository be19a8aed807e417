//! A position: bitboards and a mailbox, kept in step with each other and with the hash.

mod key;
mod move_classes;
mod seats;
mod step;
mod turn;

use crate::board::{Army, Cell, Cells, PerArmy, PerCell};
use crate::piece::{Flag, Kind, Man};
pub use key::splitmix;
pub use move_classes::{MoveClass, MoveClasses};
pub use seats::Seats;
pub use step::{Step, Tag};
pub use turn::{EpTarget, EpTargets, Turn};

/// Only the first so many kinds of a game can be held in hand.
pub const HAND_KINDS: usize = 16;

/// How many numbers the rules of one game may keep in a position.
pub const SLOTS: usize = 6;

/// A number in the position that a rule has reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

/// Everything that decides what may happen next. It is copied, never undone.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Position<const W: usize> {
    occupied: Cells<W>,
    armies: PerArmy<Cells<W>>,
    ways: [Cells<W>; MoveClass::COUNT],
    flags: [Cells<W>; Flag::ALL.len()],
    mailbox: PerCell<Man, W>,
    hands: [[u8; HAND_KINDS]; 2],
    slots: [u32; SLOTS],
    seats: Seats,
    /// Covers the men, hands, slots and seats; `key` adds the rest.
    hash: u64,
    pub ep_targets: EpTargets,
    pub turn: Turn,
    /// Turns begun since the last irreversible step.
    pub halfmove_clock: u16,
    /// The move number, as FEN counts it.
    pub number: u16,
    /// How many rules are looking ahead through this position to judge an earlier step.
    pub nesting: u8,
}

impl<const W: usize> Position<W> {
    pub fn empty() -> Self {
        Self {
            occupied: Cells::NONE,
            armies: Default::default(),
            ways: Default::default(),
            flags: Default::default(),
            mailbox: PerCell::from_fn(|_| Man::NOBODY),
            hands: Default::default(),
            slots: Default::default(),
            seats: Seats::AT_START,
            hash: 0,
            ep_targets: EpTargets::default(),
            turn: Turn::of(Army::WHITE),
            halfmove_clock: 0,
            number: 1,
            nesting: 0,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Cells<W> {
        self.occupied
    }

    #[inline(always)]
    pub fn army(&self, army: Army) -> Cells<W> {
        self.armies[army]
    }

    #[inline(always)]
    pub fn of_class(&self, way: MoveClass) -> Cells<W> {
        self.ways[way as usize]
    }

    #[inline(always)]
    pub fn flagged(&self, flag: Flag) -> Cells<W> {
        self.flags[flag as usize]
    }

    /// The man on a cell, or `Man::NOBODY`.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Man {
        self.mailbox[cell]
    }

    #[inline(always)]
    pub fn mailbox(&self) -> &[[Man; 64]; W] {
        self.mailbox.words()
    }

    /// Where an army's royal man stands, if it has one.
    #[inline(always)]
    pub fn royal(&self, army: Army) -> Option<Cell> {
        (self.flagged(Flag::Royal) & self.army(army)).first()
    }

    /// Those of `men` that are of one kind.
    #[inline(always)]
    pub fn of_kind(&self, move_classes: &MoveClasses, kind: Kind, men: Cells<W>) -> Cells<W> {
        (self.of_class(move_classes.ways(kind)[0]) & men).select(|cell| self.at(cell).kind() == kind)
    }

    /// Whether the same turn goes on as in an earlier position. After skips, the same seat can have the next.
    #[inline(always)]
    pub fn is_in_turn_of(&self, earlier: &Self) -> bool {
        self.turn.seat == earlier.turn.seat && self.number == earlier.number
    }

    /// Identifies the position for repetition and hashing. The move counters are no part of it.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let ep_targets = if self.ep_targets.is_empty() { 0 } else { self.key_of_passings() };
        splitmix(self.hash ^ u64::from(self.turn.bits()) ^ ep_targets)
    }

    /// The key after a step that just moves a man and hands the turn over. For any other it is a bad guess.
    #[inline(always)]
    pub fn likely_key_after(&self, step: Step) -> u64 {
        let (mover, victim) = (self.at(step.from()), self.at(step.to()));
        let capture = if victim == Man::NOBODY { 0 } else { key::man(victim, step.to()) };
        let change = key::man(mover, step.from()) ^ key::man(mover, step.to()) ^ capture;
        splitmix(self.hash ^ change ^ u64::from(Turn::of(self.turn.seat.opponent()).bits()))
    }

    #[cold]
    fn key_of_passings(&self) -> u64 {
        self.ep_targets
            .as_slice()
            .iter()
            .fold(0, |all, ep_target| all ^ key::ep_target(ep_target.crossed, ep_target.victim))
    }

    /// Puts a man on an empty cell.
    #[inline(always)]
    pub fn put(&mut self, move_classes: &MoveClasses, cell: Cell, man: Man) {
        debug_assert_eq!(self.at(cell), Man::NOBODY);
        self.toggle(move_classes, man, Cells::one(cell));
        self.mailbox[cell] = man;
        self.hash ^= key::man(man, cell);
    }

    /// Takes the man off an occupied cell. Nobody can take it en passant afterwards.
    #[inline(always)]
    pub fn remove(&mut self, move_classes: &MoveClasses, cell: Cell) -> Man {
        self.ep_targets.clear(cell);
        self.lift(move_classes, cell)
    }

    /// The same as `remove` and then `put`, for less work. The cells may be one.
    #[inline(always)]
    pub fn relocate(&mut self, move_classes: &MoveClasses, from: Cell, to: Cell) -> Man {
        self.ep_targets.clear(from);
        let man = std::mem::replace(&mut self.mailbox[from], Man::NOBODY);
        self.mailbox[to] = man;
        self.toggle(move_classes, man, Cells::one(from) ^ Cells::one(to));
        self.hash ^= key::man(man, from) ^ key::man(man, to);
        man
    }

    /// Changes the man on an occupied cell into another.
    #[inline(always)]
    pub fn replace(&mut self, move_classes: &MoveClasses, cell: Cell, man: Man) {
        self.lift(move_classes, cell);
        self.put(move_classes, cell, man);
    }

    #[inline(always)]
    pub fn set_flag(&mut self, cell: Cell, flag: Flag, on: bool) {
        let (was, man) = (self.at(cell), self.at(cell).with(flag, on));
        self.flags[flag as usize] ^= Cells::one(cell).when(man != was);
        self.mailbox[cell] = man;
        self.hash ^= key::man(was, cell) ^ key::man(man, cell);
    }

    /// Exchanges the contents of two cells. Flags, and the risk of en passant, go with the men.
    pub fn swap(&mut self, move_classes: &MoveClasses, a: Cell, b: Cell) {
        let men = [a, b].map(|cell| self.occupied.contains(cell).then(|| self.lift(move_classes, cell)));
        for (man, cell) in men.into_iter().zip([b, a]) {
            if let Some(man) = man {
                self.put(move_classes, cell, man);
            }
        }
        self.ep_targets.retain(|ep_target| {
            if ep_target.victim == a || ep_target.victim == b {
                ep_target.victim ^= a ^ b;
            }
            true
        });
    }

    /// How many men of each kind an army holds.
    #[inline(always)]
    pub fn hand(&self, army: Army) -> &[u8; HAND_KINDS] {
        &self.hands[army.index() % 2]
    }

    #[inline(always)]
    pub fn holds_men(&self, army: Army) -> bool {
        *self.hand(army) != [0; HAND_KINDS]
    }

    /// The kinds that an army holds, each with its count.
    #[inline(always)]
    pub fn held(&self, army: Army) -> impl Iterator<Item = (Kind, u8)> + use<W> {
        let mut counts = u128::from_le_bytes(*self.hand(army));
        std::iter::from_fn(move || {
            let kind = (counts != 0).then(|| counts.trailing_zeros() / 8)?;
            let count = (counts >> (8 * kind)) as u8;
            counts &= !(0xff << (8 * kind));
            Some((kind as Kind, count))
        })
    }

    pub fn add_to_hand(&mut self, army: Army, kind: Kind, change: i8) {
        let count = &mut self.hands[army.index() % 2][usize::from(kind)];
        let before = std::mem::replace(count, count.saturating_add_signed(change));
        self.hash ^= key::hand(army, kind, before) ^ key::hand(army, kind, *count);
    }

    #[inline(always)]
    pub fn slot(&self, slot: Slot) -> u32 {
        self.slots[usize::from(slot.0)]
    }

    pub fn set_slot(&mut self, slot: Slot, value: u32) {
        let index = usize::from(slot.0);
        self.hash ^= key::slot(index, self.slots[index]) ^ key::slot(index, value);
        self.slots[index] = value;
    }

    #[inline(always)]
    pub fn seats(&self) -> Seats {
        self.seats
    }

    pub fn change_seats(&mut self, change: impl FnOnce(&mut Seats)) {
        self.hash ^= key::seats(self.seats);
        change(&mut self.seats);
        self.hash ^= key::seats(self.seats);
    }

    /// The cell that a slot holds, if any.
    #[inline(always)]
    pub fn cell_in(&self, slot: Slot) -> Option<Cell> {
        self.slot(slot).checked_sub(1).map(|cell| cell as Cell)
    }

    pub fn set_cell_in(&mut self, slot: Slot, cell: Option<Cell>) {
        self.set_slot(slot, cell.map_or(0, |cell| u32::from(cell) + 1));
    }

    /// Whether a slot that holds a set of seats has this one.
    #[inline(always)]
    pub fn has_seat_in(&self, slot: Slot, seat: Army) -> bool {
        self.slot(slot) >> seat.0 & 1 != 0
    }

    pub fn set_seat_in(&mut self, slot: Slot, seat: Army, on: bool) {
        self.set_slot(slot, self.slot(slot) & !(1 << seat.0) | u32::from(on) << seat.0);
    }

    #[inline(always)]
    fn lift(&mut self, move_classes: &MoveClasses, cell: Cell) -> Man {
        let man = std::mem::replace(&mut self.mailbox[cell], Man::NOBODY);
        debug_assert_ne!(man, Man::NOBODY);
        self.toggle(move_classes, man, Cells::one(cell));
        self.hash ^= key::man(man, cell);
        man
    }

    #[inline(always)]
    fn toggle(&mut self, move_classes: &MoveClasses, man: Man, cell: Cells<W>) {
        self.occupied ^= cell;
        self.armies[man.army()] ^= cell;
        for way in move_classes.ways(man.kind()) {
            self.ways[way as usize] ^= cell;
        }
        let mut flags = man.flags();
        while flags != 0 {
            self.flags[flags.trailing_zeros() as usize] ^= cell;
            flags &= flags - 1;
        }
    }
}
