//! The features for all of a position but its men: the turn, the seats that are out, the hands and the rules' slots.

use super::Features;
use crate::net::Feature;
use hensoku_core::board::{Army, MAX_ARMIES, MAX_CELLS};
use hensoku_core::position::{Position, Slot};
use hensoku_core::ruleset::{Ruleset, Secrets, SlotForm, Tokens};
use std::fmt::Display;
use std::mem::discriminant;

/// Higher counts of anything share the last mark.
const COUNT_MARKS: usize = 8;
/// Men in hand beyond so many of a kind are all worth the same.
const HAND_MARKS: usize = 3;
/// A number has a mark for each value of each of so many decimal digits.
const DIGITS: usize = 3;

// The marks that every game has.
const BIAS: usize = 0;
const TO_MOVE: usize = 1;
const TO_ROLL: usize = 2;
const FIRST_COMMANDED: usize = 3;
const FIRST_MOVES_LEFT: usize = FIRST_COMMANDED + MAX_ARMIES - 1;

/// Where a slot's features are.
#[derive(Clone, Copy)]
pub struct SlotFeatures {
    slot: Slot,
    form: SlotForm,
    /// The first plane or mark, according to the form.
    first: usize,
}

impl Features {
    pub(super) fn add_state<const W: usize>(&mut self, rules: &Ruleset<W>) {
        let spec = &rules.spec;
        self.layout.marks = ["always", "to move", "to roll"].map(String::from).into();
        let first_commanded = self.add_marks("commanded", 1..MAX_ARMIES);
        let first_moves_left = self.add_marks("moves left", 1..=COUNT_MARKS);
        debug_assert_eq!(first_commanded, FIRST_COMMANDED);
        debug_assert_eq!(first_moves_left, FIRST_MOVES_LEFT);

        let symbols = || spec.pieces.iter().map(|piece| &piece.symbol);
        if spec.has_hands {
            let held = symbols().flat_map(|symbol| (1..=HAND_MARKS).map(move |count| format!("{count}{symbol}")));
            self.first_hand_mark = Some(self.add_marks("held", held));
        }

        if rules.start.turn.is_placing && spec.secrets == Secrets::None {
            self.placing_mark = Some(self.add_marks("placing", ["men"]));
        }

        for (slot, declared) in spec.each_slot() {
            let name = declared.name;
            let form = declared.form;
            let first = self.shared_with_previous_slot(form).unwrap_or_else(|| match form {
                SlotForm::Countdown { .. } => self.add_marks(name, 0..COUNT_MARKS),
                SlotForm::Tokens { .. } => self.add_planes(["token", "flipped token"].map(String::from)),
                SlotForm::Number { .. } => self.add_marks(name, 0..10 * DIGITS),
                SlotForm::Cell => self.add_planes([name.into()]),
                SlotForm::Seats => self.add_marks(name, ["has"]),
                SlotForm::Kind => self.add_marks(name, symbols()),
                SlotForm::Step => self.add_marks(name, ["is set"]),
                SlotForm::Count | SlotForm::Memory => self.layout.marks.len(),
            });
            self.slots.push(SlotFeatures { slot, form, first });
        }
    }

    /// Adds a mark for each value, and returns the index of the first.
    fn add_marks(&mut self, name: &str, values: impl IntoIterator<Item = impl Display>) -> usize {
        let first = self.layout.marks.len();
        self.layout.marks.extend(values.into_iter().map(|value| format!("{name} {value}")));
        first
    }

    /// Countdowns and tokens have a slot for each army, and the first army's planes or marks serve them all.
    fn shared_with_previous_slot(&self, form: SlotForm) -> Option<usize> {
        let previous = self.slots.last()?;
        let is_per_army = matches!(form, SlotForm::Countdown { .. } | SlotForm::Tokens { .. });
        (is_per_army && discriminant(&previous.form) == discriminant(&form)).then_some(previous.first)
    }

    /// The feature that is active in every position.
    pub fn bias(&self) -> usize {
        self.layout.index(Feature::Mark { mark: BIAS, army: 0 })
    }

    /// The feature that is active while the men are being placed in the open.
    pub fn placing(&self) -> Option<usize> {
        self.placing_mark.map(|mark| self.layout.index(Feature::Mark { mark, army: 0 }))
    }

    /// Calls `add` with each active feature but the men, the bias and the threats. One may come more than once.
    #[inline(always)]
    pub fn for_each_state_feature<const W: usize>(&self, pos: &Position<W>, mut add: impl FnMut(usize)) {
        let mut add_mark = |mark: usize, army: Army| add(self.layout.index(Feature::Mark { mark, army: army.index() }));
        self.for_each_turn_feature(pos, &mut add_mark);
        self.for_each_hand_feature(pos, &mut add_mark);
        for &slot in &self.slots {
            self.for_each_slot_feature(pos, slot, &mut |feature| add(self.layout.index(feature)));
        }
    }

    #[inline(always)]
    fn for_each_turn_feature<const W: usize>(&self, pos: &Position<W>, add_mark: &mut impl FnMut(usize, Army)) {
        let turn = pos.turn;
        if turn.actor.is_none() {
            add_mark(TO_ROLL, turn.seat);
        }
        if turn.is_placing
            && let Some(mark) = self.placing_mark
        {
            add_mark(mark, turn.seat);
        }
        if turn.length > 1 {
            add_mark(FIRST_MOVES_LEFT + usize::from(turn.left()).clamp(1, COUNT_MARKS) - 1, turn.seat);
        }

        // With two seats the viewer is the one to move, and nobody takes over another's army.
        let armies = self.layout.armies;
        if W > 1 && armies > 2 {
            add_mark(TO_MOVE, turn.seat);
            for army in (0..armies as u8).map(Army) {
                if pos.seats().is_out(army) {
                    let seats_to_commander = (pos.seats().commander(army).index() + armies - army.index()) % armies;
                    add_mark(FIRST_COMMANDED + seats_to_commander - 1, army);
                }
            }
        }
    }

    #[inline(always)]
    fn for_each_hand_feature<const W: usize>(&self, pos: &Position<W>, add_mark: &mut impl FnMut(usize, Army)) {
        let Some(first) = self.first_hand_mark else { return };
        for army in [Army::WHITE, Army::BLACK] {
            for (kind, count) in pos.held(army) {
                for nth in 0..usize::from(count) {
                    add_mark(first + usize::from(kind) * HAND_MARKS + nth.min(HAND_MARKS - 1), army);
                }
            }
        }
    }

    #[inline(always)]
    fn for_each_slot_feature<const W: usize>(
        &self,
        pos: &Position<W>,
        features: SlotFeatures,
        add: &mut impl FnMut(Feature),
    ) {
        let SlotFeatures { slot, form, first } = features;
        let value = pos.slot(slot) as usize;
        // Only a countdown has something to say when it is 0.
        if value == 0 && !matches!(form, SlotForm::Countdown { .. }) {
            return;
        }

        let mover = pos.turn.seat.index();
        let mark = |offset: usize, army: usize| Feature::Mark { mark: first + offset, army };
        let placed = |offset: usize, army: usize, cell: usize| Feature::Placed {
            plane: first + offset,
            army,
            place: self.places[cell % MAX_CELLS].into(),
        };
        match form {
            SlotForm::Countdown { from } => {
                let army = self.slots[..slot.0.into()].iter().filter(|earlier| earlier.form == form).count();
                let elapsed = (from as usize).saturating_sub(value);
                add(mark(elapsed.min(COUNT_MARKS - 1), army));
            }
            // The digits of a roll are its dice.
            SlotForm::Number { .. } => {
                let mut rest = value;
                for digit in 0..DIGITS {
                    if rest > 0 {
                        add(mark(10 * digit + rest % 10, mover));
                    }
                    rest /= 10;
                }
            }
            SlotForm::Cell => add(placed(0, mover, value - 1)),
            SlotForm::Seats => {
                for army in 0..self.layout.armies {
                    if (value >> army) & 1 != 0 {
                        add(mark(0, army));
                    }
                }
            }
            SlotForm::Kind => add(mark(value - 1, mover)),
            SlotForm::Tokens { army, .. } => {
                for token in Tokens(value as u32).iter() {
                    add(placed(token.is_flipped.into(), army.index(), token.cell.into()));
                }
            }
            SlotForm::Step => add(mark(0, mover)),
            // They are no part of the key, by which evaluations are stored.
            SlotForm::Count | SlotForm::Memory => {}
        }
    }
}
