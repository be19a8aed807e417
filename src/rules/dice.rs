//! A die names the kind of man that must move.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, BEGIN_TURN),
    keeps: all_of!(Shortcuts: IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    ..Declaration::new("dice", build)
};

struct Dice {
    /// The face that is up, or 0 before the roll.
    roll: Slot,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let faces = game.pieces.len() as u32;
    if faces > 9 {
        return Err(settings.error(format!("a die names at most nine kinds, and this game has {faces}")));
    }
    game.has_chance = true;
    let names: Vec<String> = (1..).zip(&game.pieces).map(|(face, piece)| format!("{face} {}", piece.name)).collect();
    game.explain(format!(
        "Each turn begins with a roll that names the kind of man to move: {}. A face with no legal move is rolled \
         again. Castling counts as a move of the king or of the rook.",
        names.join(", ")
    ));
    Ok(Arc::new(Dice { roll: game.reserve_slot(settings, "roll", SlotForm::Number { max: faces })? }))
}

impl<const W: usize> Rule<W> for Dice {
    fn resume(&self, game: &Game<W>, pos: &mut Position<W>) -> Result<(), String> {
        let face = pos.slot(self.roll);
        pos.turn.actor = (face != 0).then_some(pos.turn.seat);
        if face != 0 && !game.has_step(pos) {
            Err(format!("a {face} has no legal move, so it is rolled again"))
        } else {
            Ok(())
        }
    }

    fn begin_turn(&self, _: &Game<W>, pos: &mut Position<W>, _: Option<Turn>) {
        pos.set_slot(self.roll, 0);
        pos.turn.actor = None;
    }

    fn add_steps(&self, game: &Game<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if pos.turn.actor.is_none() {
            let rolls = game.spec.kinds().map(|kind| Step::new(Tag::Roll, kind + 1, 0, 0));
            rolls.filter(|&roll| game.has_step(&game.play(pos, roll))).for_each(|roll| sink.one(roll));
        }
    }

    fn perform(&self, _: &Game<W>, pos: &mut Position<W>, step: Step) {
        if step.tag() == Tag::Roll {
            pos.set_slot(self.roll, step.from().into());
            pos.turn.actor = Some(pos.turn.seat);
        }
    }

    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        match (pos.slot(self.roll) as Kind).checked_sub(1) {
            Some(kind) => game.narrow_to_kinds(pos, scope, Kinds::NONE.with(kind)),
            None => scope.hold_men(),
        }
    }

    fn objection(&self, game: &Game<W>, pos: &Position<W>) -> String {
        match (pos.slot(self.roll) as Kind).checked_sub(1) {
            Some(kind) => format!("the die shows {}, so a {} must move", kind + 1, game.spec.piece(kind).name),
            None => "the die has not been rolled".into(),
        }
    }
}
