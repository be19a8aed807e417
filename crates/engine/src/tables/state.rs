//! A state: all of a position but where its men stand.

use super::ending::Ending;
use super::suitability::LATE_MOVE;
use hensoku_core::Random;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Slot, Turn, mix64};
use hensoku_core::ruleset::{Ruleset, SlotForm, SlotSpec};
use rand::{RngExt, SeedableRng};

/// The halfmove clock of every position that the generator looks at, so that a step shows whether it resets the count.
pub const SOME_CLOCK: u16 = 1;
/// How many placements are tried before a state is taken not to arise.
const PLACEMENT_TRIES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The men on the board, the royal ones first. None has `Flag::Unmoved`, which follows from its cell.
    pub men: Vec<Man>,
    pub held: Vec<Man>,
    pub slots: Vec<u32>,
    pub turn: Turn,
}

impl State {
    pub fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Self {
        let mut held = Vec::new();
        for army in rules.spec.board.armies() {
            for (kind, count) in pos.held(army) {
                held.extend(std::iter::repeat_n(Man::new(army, kind), count.into()));
            }
        }
        let men = pos.men().iter().map(|cell| pos.at(cell).with(Flag::Unmoved, false));
        let slots = rules.spec.each_slot().map(|(slot, _)| pos.slot(slot)).collect();
        Self { men: in_order(men.collect()), held, slots, turn: pos.turn }
    }

    /// An ending with White to move, and all else as the game begins.
    pub fn first<const W: usize>(rules: &Ruleset<W>, ending: &Ending) -> Self {
        let state = Self { men: in_order(ending.men(&rules.spec)), ..Self::of(rules, &empty_board(rules)) };
        state.with_turn_of(rules, Army::WHITE)
    }

    /// The same state as a seat's turn begins.
    pub fn with_turn_of<const W: usize>(&self, rules: &Ruleset<W>, seat: Army) -> Self {
        let mut bare = self.bare(rules);
        rules.begin_turn(&mut bare, seat, None);
        Self { men: self.men.clone(), ..Self::of(rules, &bare) }
    }

    /// The same state with the sides exchanged.
    pub fn flipped<const W: usize>(&self, rules: &Ruleset<W>) -> Self {
        let mut bare = self.bare(rules);
        exchange_sides(rules, &mut bare);
        Self { men: in_order(self.men.iter().copied().map(turncoat).collect()), ..Self::of(rules, &bare) }
    }

    pub fn ending(&self) -> Ending {
        Ending::of(self.men.iter().chain(&self.held).copied())
    }

    /// The position without its men. What a state does not know of, it has as at the start.
    pub fn bare<const W: usize>(&self, rules: &Ruleset<W>) -> Position<W> {
        let mut pos = empty_board(rules);
        for man in &self.held {
            pos.add_to_hand(man.army(), man.kind(), 1);
        }
        for ((slot, _), &value) in rules.spec.each_slot().zip(&self.slots) {
            pos.set_slot(slot, value);
        }
        pos.turn = self.turn;
        pos
    }

    pub fn key<const W: usize>(&self, rules: &Ruleset<W>) -> u64 {
        join_keys(rules, &self.bare(rules), self.men.iter().copied())
    }

    pub fn is_between_turns<const W: usize>(&self, rules: &Ruleset<W>) -> bool {
        is_between_turns(rules, &self.bare(rules))
    }

    /// Up to `count` random placements that `is_valid` accepts. They are the same each time.
    pub fn samples<const W: usize>(&self, rules: &Ruleset<W>, count: usize) -> impl Iterator<Item = Position<W>> {
        let bare = self.bare(rules);
        let habitats: Vec<Vec<Cell>> = self.men.iter().map(|&man| habitat(rules, man).iter().collect()).collect();
        let mut random = Random::seed_from_u64(self.key(rules));
        let place = move |_| {
            let mut pos = bare;
            for (&man, cells) in self.men.iter().zip(&habitats) {
                let cell = *cells.get(random.random_range(0..cells.len().max(1)))?;
                if pos.occupied().contains(cell) {
                    return None;
                }
                pos.put(rules.move_classes(), cell, man.with(Flag::Unmoved, unmoved_on(rules, man).contains(cell)));
            }
            is_valid(rules, &pos).then_some(pos)
        };
        (0..count).filter_map(place)
    }

    /// Fails, with the cause, unless a game can be going on in this state.
    pub fn arises<const W: usize>(&self, rules: &Ruleset<W>) -> Result<(), String> {
        let mut cause = "its men have no legal placement".to_string();
        for pos in self.samples(rules, PLACEMENT_TRIES) {
            match rules.read_fen(&rules.fen(&pos), &mut Vec::new()) {
                Ok(_) if rules.is_over(&pos) => cause = format!("the game is over ({})", rules.ending(&pos).reason),
                Ok(_) => return Ok(()),
                Err(error) => cause = error.to_string(),
            }
        }
        Err(cause)
    }
}

/// The key of a position's state. It differs from that of `State::of` if the position has more than a state holds.
#[inline(never)]
pub fn state_key<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Option<u64> {
    if !pos.ep_targets.is_empty() {
        return None;
    }
    let mut bare = *pos;
    for cell in pos.men() {
        bare.remove(rules.move_classes(), cell);
    }
    Some(join_keys(rules, &bare, pos.men().iter().map(|cell| pos.at(cell).with(Flag::Unmoved, false))))
}

fn join_keys<const W: usize>(rules: &Ruleset<W>, bare: &Position<W>, men: impl Iterator<Item = Man>) -> u64 {
    men.fold(full_key(rules, bare), |key, man| key.wrapping_add(mix64(!u64::from(man.bits()))))
}

/// The Zobrist key, with the slots that it leaves out.
pub fn full_key<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> u64 {
    rules.spec.each_slot().fold(pos.key(), |key, (slot, _)| mix64(key ^ u64::from(pos.slot(slot))))
}

/// Whether nothing has happened in this turn yet. A turn has begun once a slot holds one of its steps, such as one that
/// was refused.
#[inline]
pub fn is_between_turns<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let holds_step = |(slot, spec): (Slot, &SlotSpec)| spec.form == SlotForm::Step && pos.slot(slot) != 0;
    rules.is_between_turns(pos) && !rules.spec.each_slot().any(holds_step)
}

/// Whether a placement can occur: the side that waits is not in check.
#[inline]
pub fn is_valid<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    !rules.in_check(pos, pos.turn.seat.opponent())
}

/// Whether a position's state is worth a layer. In mid-turn it is not if it names a cell or a step, as it would take a
/// layer for each.
pub fn deserves_layer<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let is_small =
        |form: SlotForm| matches!(form, SlotForm::Number { .. } | SlotForm::Countdown { .. } | SlotForm::Seats);
    let has_small_slots = || rules.spec.each_slot().all(|(slot, spec)| is_small(spec.form) || pos.slot(slot) == 0);
    is_between_turns(rules, pos) || (has_small_slots() && is_valid(rules, pos))
}

/// The cells on which a table has a man.
pub fn habitat<const W: usize>(rules: &Ruleset<W>, man: Man) -> Cells<W> {
    if rules.spec.pawns_can_stray { rules.tables.cells } else { rules.habitat(man) }
}

/// The cells on which a table takes a man to have its first move still.
pub fn unmoved_on<const W: usize>(rules: &Ruleset<W>, man: Man) -> Cells<W> {
    if !rules.tables.move_table(man).needs_unmoved {
        return Cells::NONE;
    }
    rules.spec.homes(man.army(), man.kind()).resized()
}

/// The same man in the other army.
#[inline]
pub fn turncoat(man: Man) -> Man {
    let plain = Man::new(man.army().opponent(), man.kind()).with_facing(man.facing());
    Flag::ALL.into_iter().fold(plain, |other, flag| other.with(flag, man.is(flag)))
}

/// Gives each side the other's turn, hand and counts. The men on the board stay as they are.
pub fn exchange_sides<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>) {
    let before = *pos;
    pos.turn.seat = before.turn.seat.opponent();
    pos.turn.actor = before.turn.actor.map(Army::opponent);

    empty_hands(rules, pos);
    for army in rules.spec.board.armies() {
        for (kind, count) in before.held(army) {
            pos.add_to_hand(army.opponent(), kind, count as i8);
        }
    }

    let mut other_countdown = None;
    for (slot, spec) in rules.spec.each_slot() {
        if spec.form == SlotForm::Seats {
            for seat in rules.spec.board.armies() {
                pos.set_seat_in(slot, seat.opponent(), before.has_seat_in(slot, seat));
            }
        }
        if matches!(spec.form, SlotForm::Countdown { .. })
            && let Some(other) = other_countdown.replace(slot)
        {
            pos.set_slot(slot, before.slot(other));
            pos.set_slot(other, before.slot(slot));
        }
    }
}

fn in_order(mut men: Vec<Man>) -> Vec<Man> {
    men.sort_by_key(|man| (!man.is(Flag::Royal), man.kind(), man.army(), man.facing(), man.flags()));
    men
}

/// The start position without its men, late in the game.
fn empty_board<const W: usize>(rules: &Ruleset<W>) -> Position<W> {
    let mut pos = rules.start;
    for cell in rules.start.men() {
        pos.remove(rules.move_classes(), cell);
    }
    empty_hands(rules, &mut pos);
    pos.halfmove_clock = SOME_CLOCK;
    pos.number = LATE_MOVE;
    pos
}

fn empty_hands<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>) {
    for army in rules.spec.board.armies() {
        while let Some((kind, _)) = pos.held(army).next() {
            pos.add_to_hand(army, kind, i8::MIN);
        }
    }
}
