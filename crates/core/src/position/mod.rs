//! A position: bitboards and a mailbox, kept in agreement with each other and with the Zobrist hash.

mod en_passant;
mod hands;
mod move_classes;
mod seats;
mod slots;
mod step;
mod turn;
mod zobrist;

use crate::board::{Army, Cell, Cells, PerArmy, PerCell};
use crate::piece::{Flag, Kind, Man};

pub use en_passant::{EpTarget, EpTargets};
pub use hands::HAND_KINDS;
pub use move_classes::{MoveClass, MoveClasses};
pub use seats::Seats;
pub use slots::{SLOTS, Slot};
pub use step::{Gate, Step, Tag};
pub use turn::Turn;
pub use zobrist::mix64;

/// Everything that decides what may happen next. Steps are played by copy-make, and never undone.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Position<const W: usize> {
    occupied: Cells<W>,
    armies: PerArmy<Cells<W>>,
    classes: [Cells<W>; MoveClass::COUNT],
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
    /// An empty board, with White to move.
    pub fn empty() -> Self {
        Self {
            occupied: Cells::NONE,
            armies: Default::default(),
            classes: Default::default(),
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

    /// The cells of men and of walls.
    #[inline]
    pub fn occupied(&self) -> Cells<W> {
        self.occupied
    }

    /// The cells of the men of all armies.
    #[inline(always)]
    pub fn men(&self) -> Cells<W> {
        let [first, second, third, fourth] = self.armies;
        if W == 1 { first | second } else { first | second | third | fourth }
    }

    /// The cells that are blocked by no man. The mailbox has `Man::NOBODY` on them.
    #[inline(always)]
    pub fn walls(&self) -> Cells<W> {
        self.occupied ^ self.men()
    }

    /// Builds a wall on an empty cell, or takes one down.
    pub fn toggle_wall(&mut self, cell: Cell) {
        debug_assert_eq!(self.at(cell), Man::NOBODY, "a man stands on cell {cell}");
        self.occupied ^= Cells::one(cell);
        self.hash ^= zobrist::man(Man::NOBODY, cell);
    }

    #[inline]
    pub fn army(&self, army: Army) -> Cells<W> {
        self.armies[army]
    }

    #[inline]
    pub fn of_class(&self, class: MoveClass) -> Cells<W> {
        self.classes[class as usize]
    }

    #[inline]
    pub fn flagged(&self, flag: Flag) -> Cells<W> {
        self.flags[flag as usize]
    }

    /// Of two boards, the one that the man on a cell is on, as a mask that keeps its men and leaves out the other's.
    #[inline(always)]
    pub fn board_of(&self, cell: Cell) -> Cells<W> {
        let second = self.flagged(Flag::SecondBoard);
        second ^ Cells::all_if(!second.contains(cell))
    }

    /// The man on a cell, or `Man::NOBODY`.
    #[inline]
    pub fn at(&self, cell: Cell) -> Man {
        self.mailbox[cell]
    }

    /// The man on each cell, in rows of 64.
    #[inline]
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
        let candidates = self.of_class(move_classes.ways(kind)[0]) & men;
        candidates.select(|cell| self.at(cell).kind() == kind)
    }

    /// Whether the same turn goes on as in an earlier position. After skips, the same seat can have the next.
    #[inline]
    pub fn is_in_turn_of(&self, earlier: &Self) -> bool {
        self.turn.seat == earlier.turn.seat && self.number == earlier.number
    }

    /// The hash key, for repetitions and the transposition table. The move counters are no part of it.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let ep_targets = if self.ep_targets.is_empty() { 0 } else { self.ep_key() };
        mix64(self.hash ^ u64::from(self.turn.bits()) ^ ep_targets)
    }

    /// The key after a step that just moves a man and hands the turn over. For any other step it is a bad guess.
    #[inline(always)]
    pub fn likely_key_after(&self, step: Step) -> u64 {
        let mover = self.at(step.from());
        let victim = self.at(step.to());
        let capture = if victim == Man::NOBODY { 0 } else { zobrist::man(victim, step.to()) };
        let change = zobrist::man(mover, step.from()) ^ zobrist::man(mover, step.to()) ^ capture;
        let next_turn = Turn::of(self.turn.seat.opponent());
        mix64(self.hash ^ change ^ u64::from(next_turn.bits()))
    }

    #[cold]
    fn ep_key(&self) -> u64 {
        self.ep_targets.as_slice().iter().fold(0, |key, &target| key ^ zobrist::ep_target(target))
    }

    /// Puts a man on an empty cell.
    #[inline(always)]
    pub fn put(&mut self, move_classes: &MoveClasses, cell: Cell, man: Man) {
        debug_assert_eq!(self.at(cell), Man::NOBODY, "cell {cell} is occupied");
        debug_assert_ne!(man, Man::NOBODY);

        self.toggle(move_classes, man, Cells::one(cell));
        self.mailbox[cell] = man;
        self.hash ^= zobrist::man(man, cell);
    }

    /// Takes the man off an occupied cell. Nobody can take it en passant afterwards.
    #[inline(always)]
    pub fn remove(&mut self, move_classes: &MoveClasses, cell: Cell) -> Man {
        self.ep_targets.clear(cell);
        self.lift(move_classes, cell)
    }

    /// The same as `remove` and then `put`, for less work. `to` is empty, or is `from` itself.
    #[inline(always)]
    pub fn relocate(&mut self, move_classes: &MoveClasses, from: Cell, to: Cell) -> Man {
        debug_assert_ne!(self.at(from), Man::NOBODY, "cell {from} is empty");
        debug_assert!(to == from || self.at(to) == Man::NOBODY, "cell {to} is occupied");

        self.ep_targets.clear(from);
        let man = std::mem::replace(&mut self.mailbox[from], Man::NOBODY);
        self.mailbox[to] = man;
        self.toggle(move_classes, man, Cells::one(from) ^ Cells::one(to));
        self.hash ^= zobrist::man(man, from) ^ zobrist::man(man, to);
        man
    }

    /// Changes the man on an occupied cell into another.
    #[inline(always)]
    pub fn replace(&mut self, move_classes: &MoveClasses, cell: Cell, man: Man) {
        self.lift(move_classes, cell);
        self.put(move_classes, cell, man);
    }

    /// Sets or clears a flag of the man on an occupied cell.
    #[inline(always)]
    pub fn set_flag(&mut self, cell: Cell, flag: Flag, on: bool) {
        let old = self.at(cell);
        debug_assert_ne!(old, Man::NOBODY, "cell {cell} is empty");

        let new = old.with(flag, on);
        self.flags[flag as usize] ^= Cells::one(cell).when(new != old);
        self.mailbox[cell] = new;
        self.hash ^= zobrist::man(old, cell) ^ zobrist::man(new, cell);
    }

    /// Exchanges the contents of two cells. Flags, and the risk of en passant, go with the men.
    pub fn swap(&mut self, move_classes: &MoveClasses, a: Cell, b: Cell) {
        let from_a = self.lift_if_occupied(move_classes, a);
        let from_b = self.lift_if_occupied(move_classes, b);
        if self.walls().contains(a) != self.walls().contains(b) {
            self.toggle_wall(a);
            self.toggle_wall(b);
        }
        if let Some(man) = from_a {
            self.put(move_classes, b, man);
        }
        if let Some(man) = from_b {
            self.put(move_classes, a, man);
        }

        self.ep_targets.retain(|target| {
            if target.victim == a {
                target.victim = b;
            } else if target.victim == b {
                target.victim = a;
            }
            true
        });
    }

    #[inline]
    pub fn seats(&self) -> Seats {
        self.seats
    }

    /// Changes the seats, and the hash with them.
    pub fn change_seats(&mut self, change: impl FnOnce(&mut Seats)) {
        self.hash ^= zobrist::seats(self.seats);
        change(&mut self.seats);
        self.hash ^= zobrist::seats(self.seats);
    }

    fn lift_if_occupied(&mut self, move_classes: &MoveClasses, cell: Cell) -> Option<Man> {
        self.men().contains(cell).then(|| self.lift(move_classes, cell))
    }

    /// Takes the man off an occupied cell, and leaves the en passant targets as they are.
    #[inline(always)]
    fn lift(&mut self, move_classes: &MoveClasses, cell: Cell) -> Man {
        let man = std::mem::replace(&mut self.mailbox[cell], Man::NOBODY);
        debug_assert_ne!(man, Man::NOBODY, "cell {cell} is empty");
        self.toggle(move_classes, man, Cells::one(cell));
        self.hash ^= zobrist::man(man, cell);
        man
    }

    /// Flips `cells` in every bitboard that `man` belongs to.
    #[inline(always)]
    fn toggle(&mut self, move_classes: &MoveClasses, man: Man, cells: Cells<W>) {
        self.occupied ^= cells;
        self.armies[man.army()] ^= cells;
        for class in move_classes.ways(man.kind()) {
            self.classes[class as usize] ^= cells;
        }

        let mut flags = man.flags();
        while flags != 0 {
            self.flags[flags.trailing_zeros() as usize] ^= cells;
            flags &= flags - 1;
        }
    }
}
