//! One die names the kind of man that must move, or the number of moves, or one die does each.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["kind", "count"],
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, SETTLE, BEGIN_TURN),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    ..Declaration::new("dice", build)
};

/// The higher faces of the die that counts all mean this many moves.
const MAX_MOVES: u8 = 4;

struct Dice {
    /// The roll's digits, or 0 before it.
    roll: Slot,
    /// Of the die that names a kind, or 0 if there is none.
    faces: u8,
    counts: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let names_kind = settings.read_or("kind", true, Setting::switch)?;
    let counts = settings.read_or("count", false, Setting::switch)?;
    if !names_kind && !counts {
        return Err(settings.error("a die must name the kind, the count, or both"));
    }
    (spec.has_chance, spec.profile.has_long_turns) = (true, counts);
    spec.scenery.has_counting_die = counts;
    let mut faces = 0;
    if names_kind {
        let (count, names) = spec.die_faces(settings)?;
        faces = count;
        spec.explain(format!(
            "Each turn begins with a roll that names the kind of man to move: {names}. A face with no legal move is \
             rolled again. Castling counts as a move of the king or of the rook."
        ));
    }
    if counts {
        spec.explain(format!(
            "{} gives the number of moves in the turn, and 4, 5 and 6 all mean four. House: no move may leave the mover in \
             check, and the turn ends on a check or when no move is left{}. En passant is open only on the first move.",
            if names_kind { "A second die" } else { "A die" },
            if names_kind { " for any man of that kind" } else { "" },
        ));
    }
    Ok(Arc::new(Dice { roll: spec.reserve_slot(settings, "roll", SlotForm::Number { max: 99 })?, faces, counts }))
}

impl Dice {
    /// The roll of a face and a count, less the die that this game does not have.
    fn step(&self, face: u8, count: u8) -> Step {
        Step::new(Tag::Roll, face, if self.counts { count } else { 0 }, 0)
    }

    fn showing<const W: usize>(&self, pos: &Position<W>) -> Option<(u8, u8)> {
        let digits = pos.slot(self.roll) as u8;
        (digits != 0).then_some(if self.counts { (digits / 10, digits % 10) } else { (digits, 1) })
    }
}

impl<const W: usize> Rule<W> for Dice {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        pos.turn.actor = self.showing(pos).map(|_| pos.turn.seat);
        let (face, count) = self.showing(pos).unwrap_or((self.faces, 1));
        if face > self.faces || face == 0 && self.faces > 0 || !(1..=MAX_MOVES).contains(&count) {
            return Err(format!("the dice cannot show {}", pos.slot(self.roll)));
        } else if pos.turn.length != count && pos.turn.length > 1 {
            return Err("the turn must have as many moves as the roll gives".into());
        }
        pos.turn.length = count;
        if pos.turn.actor.is_some() && !rules.has_step(pos) {
            Err("the roll leaves no legal move".into())
        } else {
            Ok(())
        }
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: Option<Turn>) {
        pos.set_slot(self.roll, 0);
        pos.turn.actor = None;
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        for face in (self.faces.min(1)..=self.faces).filter(|_| pos.turn.actor.is_none()) {
            if rules.has_step(&rules.play(pos, self.step(face, 1))) {
                (1..=if self.counts { MAX_MOVES } else { 1 }).for_each(|count| sink.one(self.step(face, count)));
            }
        }
    }

    fn odds(&self, roll: Step) -> u32 {
        if roll.to() == MAX_MOVES { 3 } else { 1 }
    }

    fn perform(&self, _: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.tag() == Tag::Roll {
            pos.set_slot(self.roll, if self.counts { 10 * step.from() + step.to() } else { step.from() }.into());
            (pos.turn.actor, pos.turn.length) = (Some(pos.turn.seat), step.to().max(1));
        }
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        match self.showing(pos) {
            None => scope.hold_men(),
            Some((0, _)) => {}
            Some((face, _)) => rules.narrow_to_kinds(pos, scope, Kinds::NONE.with(face - 1)),
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        if pos.turn.left() > 0 {
            rules.close_en_passant(pos);
            rules.end_turn_on_check(pos);
        }
        if pos.turn.left() > 0 && !rules.has_step(pos) {
            pos.turn.made = pos.turn.length;
        }
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        match self.showing(pos) {
            Some((face @ 1.., _)) => {
                format!("the die shows {face}, so a {} must move", rules.spec.piece(face - 1).name)
            }
            _ => "the die has not been rolled".into(),
        }
    }
}
