//! One die names the kind of man that must move, or the number of moves, or one die does each.

use super::prelude::*;
use crate::ruleset::Die;

pub const RULE: Declaration = Declaration {
    settings: &["kind", "count"],
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, SETTLE, BEGIN_TURN),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    ..Declaration::new("dice", build)
};

/// The higher faces of the die that counts all mean this many moves.
const MAX_MOVES: u8 = 4;

/// How many faces mean that: 4, 5 and 6.
const FACES_FOR_MAX_MOVES: u32 = 3;

/// The face in a game whose dice name no kind. Any other face is one more than its kind.
const ANY_KIND: u8 = 0;

struct Dice {
    /// The roll's decimal digits, or 0 before it.
    roll: Slot,
    /// The highest face of the die that names a kind, or `ANY_KIND` if there is no such die.
    max_face: u8,
    /// A die gives the number of moves.
    counts: bool,
}

#[derive(Clone, Copy)]
struct Roll {
    face: u8,
    moves: u8,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let names_kind = settings.read_or("kind", true, Setting::switch)?;
    let counts = settings.read_or("count", false, Setting::switch)?;
    if !names_kind && !counts {
        return Err(settings.error("a die must name the kind, the count, or both"));
    }

    spec.has_chance = true;
    spec.profile.has_long_turns = counts;
    spec.profile.has_one_die = names_kind != counts;

    let mut max_face = ANY_KIND;
    if names_kind {
        let (faces, names) = spec.die_faces(settings)?;
        max_face = faces;
        spec.explain("Each turn begins with the roll of a die, which names the kind of man that must move.");
        spec.explain_detail(format!(
            "The faces of the die are {names}. A face with no legal move is rolled again. Castling counts as a move of \
         the king or of the rook."
        ));
    }
    if counts {
        let die = if names_kind { "A second die" } else { "Each turn begins with the roll of a die, which" };
        spec.explain(format!(
            "{die} gives the number of moves in the turn: one, two, three, or four for any higher face."
        ));
        let of_kind = if names_kind { " for any man of that kind" } else { "" };
        spec.explain_house_rule(format!(
            "No move of a turn may leave the mover in check, and the turn ends on a check or when no move is \
         left{of_kind}. En passant is open only on the first move."
        ));
    }

    let roll = spec.reserve_slot(settings, "roll", SlotForm::Number { max: 99 })?;
    Ok(Arc::new(Dice { roll, max_face, counts }))
}

impl Dice {
    /// The step for a roll, less the die that this game does not have.
    fn step(&self, roll: Roll) -> Step {
        Step::new(Tag::Roll, roll.face, if self.counts { roll.moves } else { 0 }, 0)
    }

    /// This turn's roll, once it has been made.
    fn showing<const W: usize>(&self, pos: &Position<W>) -> Option<Roll> {
        let digits = pos.slot(self.roll) as u8;
        if digits == 0 {
            None
        } else if self.counts {
            Some(Roll { face: digits / 10, moves: digits % 10 })
        } else {
            Some(Roll { face: digits, moves: 1 })
        }
    }

    fn faces(&self) -> std::ops::RangeInclusive<u8> {
        if self.max_face == ANY_KIND { ANY_KIND..=ANY_KIND } else { 1..=self.max_face }
    }
}

impl<const W: usize> Rule<W> for Dice {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let showing = self.showing(pos);
        pos.turn.actor = showing.map(|_| pos.turn.seat);

        let roll = showing.unwrap_or(Roll { face: self.max_face, moves: 1 });
        if !self.faces().contains(&roll.face) || !(1..=MAX_MOVES).contains(&roll.moves) {
            return Err(InvalidState::new(format!("the dice cannot show {}", pos.slot(self.roll))));
        }
        if pos.turn.length != roll.moves && pos.turn.length > 1 {
            return Err(InvalidState::new("the turn must have as many moves as the roll gives"));
        }

        pos.turn.length = roll.moves;
        if showing.is_some() && !rules.has_step(pos) {
            return Err(InvalidState::new("the roll leaves no legal move"));
        }
        Ok(())
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: Option<Turn>) {
        pos.set_slot(self.roll, 0);
        pos.turn.actor = None;
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if pos.turn.actor.is_some() {
            return;
        }
        let max_moves = if self.counts { MAX_MOVES } else { 1 };
        for face in self.faces() {
            // A face with no legal move is rolled again, so it never comes up.
            if !rules.has_step(&rules.play(pos, self.step(Roll { face, moves: 1 }))) {
                continue;
            }
            for moves in 1..=max_moves {
                sink.one(self.step(Roll { face, moves }));
            }
        }
    }

    fn odds(&self, roll: Step) -> u32 {
        if roll.to() == MAX_MOVES { FACES_FOR_MAX_MOVES } else { 1 }
    }

    fn perform(&self, _: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.tag() != Tag::Roll {
            return;
        }
        let roll = Roll { face: step.from(), moves: step.to().max(1) };
        let digits = if self.counts { 10 * roll.face + roll.moves } else { roll.face };
        pos.set_slot(self.roll, digits.into());
        pos.turn.actor = Some(pos.turn.seat);
        pos.turn.length = roll.moves;
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        match self.showing(pos) {
            None => scope.hold_men(),
            Some(Roll { face: ANY_KIND, .. }) => {}
            Some(Roll { face, .. }) => rules.narrow_to_kinds(pos, scope, Kinds::NONE.with(face - 1)),
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        if pos.turn.left() == 0 {
            return;
        }
        rules.close_en_passant(pos);
        rules.end_turn_on_check(pos);
        if pos.turn.left() > 0 && !rules.can_go_on(pos) {
            pos.turn.made = pos.turn.length;
        }
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        match self.showing(pos) {
            Some(Roll { face, .. }) if face != ANY_KIND => {
                format!("the die shows {face}, so a {} must move", rules.spec.piece(face - 1).name)
            }
            _ => "the die has not been rolled".into(),
        }
    }

    fn dice(&self, _: &Ruleset<W>, turn: &[(Position<W>, Step)], now: &Position<W>) -> Vec<Die> {
        let Some(roll) = self.showing(now).or_else(|| self.showing(&turn.last()?.0)) else { return Vec::new() };
        let naming = (roll.face != ANY_KIND).then(|| Die::naming_kind(roll.face));
        naming.into_iter().chain(self.counts.then(|| Die::counting(roll.moves))).collect()
    }
}
