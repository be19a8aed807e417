//! Men of one kind may be dropped from a supply that never runs out.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["piece"],
    hooks: all_of!(Hooks: DROPS, SUPPLY),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::Hands],
    ..Declaration::new("supply", build)
};

struct Supply {
    kind: Kind,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("piece")?;
    let kind = spec.read_kind(setting)?;
    let name = &spec.piece(kind).name;
    if spec.piece(kind).royal {
        return Err(setting.error(format!("the {name} is royal, so there can be no more of it")));
    }
    spec.explain(format!("Instead of moving, a player may put a new {name} on an empty cell. They never run out."));
    Ok(Arc::new(Supply { kind }))
}

impl<const W: usize> Rule<W> for Supply {
    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        if scope.droppable.contains(self.kind) {
            sink.spread(Step::drop(self.kind, 0), rules.drop_cells(pos, self.kind, cells));
        }
    }

    fn supplier(&self, pos: &Position<W>) -> Option<Army> {
        Some(pos.turn.seat)
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Cell(cell) = attempt else { return None };
        let is_own = pos.army(pos.turn.seat).contains(cell);
        if is_own && !rules.spec.piece(pos.at(cell).kind()).motions.is_empty() {
            return None;
        }
        Some(rules.why_drop_is_illegal(pos, self.kind, cell))
    }
}
