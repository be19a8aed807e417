//! A man that captures takes its victim's type.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, PROMOTIONS, EFFECT, VETO),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    owns: &[Aspect::Captor],
    house: &["A castling right, once lost, never returns."],
    ..Declaration::new("frankfurt", build)
};

struct Frankfurt;

fn build(_: &Entry, game: &mut Blueprint) -> Built {
    game.flags.push(Flag::Royal);
    game.pawns_can_stray = true;
    game.explain(
        "A man that captures takes its victim's type and keeps its colour, so a pawn that captures never promotes. A \
         king changes too and stays royal, whatever it moves like. A royal pawn may not double-step past a cell that \
         an enemy pawn attacks.",
    );
    Ok(Arc::new(Frankfurt))
}

impl<const W: usize> Rule<W> for Frankfurt {
    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if let Some(royal) = scope.royal.filter(|&royal| game.is_pawn(pos.at(royal))) {
            scope.doubt_from |= Cells::one(royal);
        }
    }

    fn promotions(&self, game: &Game<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        if game.victim(pos, step).is_some() {
            *choices = Choices::STAY;
        }
    }

    fn effect(&self, game: &Game<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim {
            pos.replace(game.roster(), made.step.to(), pos.at(made.step.to()).as_kind(victim.kind()));
        }
    }

    fn vetoes(&self, game: &Game<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        let guards = |cell: Cell| game.tables.gait(before.at(cell)).passing_attacks[cell].has(step.via());
        step.tag() == Tag::DoubleStep
            && before.at(step.from()).is(Flag::Royal)
            && game.foes_of(before, before.turn.seat).iter().any(guards)
    }

    fn objection(&self, _: &Game<W>, _: &Position<W>) -> String {
        "a royal pawn may not pass a cell that a pawn attacks".into()
    }
}
