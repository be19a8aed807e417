//! A man in hand may be put on an empty cell.

use super::prelude::*;
use crate::cpu::tuned;
use crate::piece::promoted_form;

pub const RULE: Declaration = Declaration {
    settings: &["cells", "promoted", "progress"],
    hooks: Hooks::DROPS,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL, KNOWN_ENDINGS),
    owns: &[Aspect::Hands],
    looks_orthodox: true,
    ..Declaration::new("drops", build)
};

struct Drops {
    /// Where each army may drop.
    cells: PerArmy<Region>,
    /// For each kind in hand, the kinds as which it may be dropped.
    forms: Vec<Kinds>,
    royals: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    let cells = settings.read_or("cells", [spec.board.cells; _], |cells| spec.read_regions(cells))?;
    let may_be_promoted = settings.read_or("promoted", false, Setting::switch)?;
    spec.drops_make_progress = settings.read_or("progress", false, Setting::switch)?;

    let mut forms: Vec<Kinds> = spec.kinds().map(|kind| Kinds::NONE.with(kind)).collect();
    if may_be_promoted {
        for (forms, piece) in forms.iter_mut().zip(&spec.pieces) {
            *forms = forms.chain(promoted_form(&spec.pieces, piece.letter)).collect();
        }
    }
    let royals = spec.kinds().filter(|&kind| spec.piece(kind).royal).collect();

    explain(spec, cells, may_be_promoted);
    Ok(Arc::new(Drops { cells, forms, royals }))
}

fn explain(spec: &mut Spec, cells: PerArmy<Region>, may_be_promoted: bool) {
    let is_anywhere = spec.board.armies().all(|army| cells[army] == spec.board.cells);
    let zone = if is_anywhere { String::new() } else { format!(" of {}", spec.board.zone_in_words(cells)) };
    let forms = if may_be_promoted { ", either side up" } else { "" };
    spec.explain(format!("Instead of moving, a player may drop a man from the hand on any empty cell{zone}{forms}."));
    spec.explain_notation("A drop is written N@f3.");

    let mut pieces = spec.pieces.iter().filter(|piece| piece.drop_on.is_none() && piece.promotion.kinds != Kinds::NONE);
    if spec.has_promoted_forms() && pieces.clone().next().is_some() {
        spec.explain_detail("No man may be dropped where it could never move.");
    } else if pieces.any(|piece| piece.pawn) {
        spec.explain_detail("A pawn may not be dropped on the first or the last rank.");
    }
}

impl Drops {
    #[inline(always)]
    fn drop_kind<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        kind: Kind,
        cells: Cells<W>,
        sink: &mut dyn Sink<W>,
    ) {
        let mut cells = rules.drop_cells(pos, kind, cells);
        if self.royals.contains(kind) {
            cells = safe_cells(rules, pos, cells);
        }
        sink.spread(Step::drop(kind, 0), cells);
    }
}

/// Those of `cells` on which a royal man that is dropped is not in check.
#[cold]
fn safe_cells<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cells: Cells<W>) -> Cells<W> {
    cells.select(|cell| rules.checkers_on(pos, pos.turn.seat, cell, cell, pos.occupied()).is_empty())
}

impl<const W: usize> Rule<W> for Drops {
    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        let cells = cells & self.cells[pos.turn.seat].resized();
        tuned(
            #[inline(always)]
            || {
                for (held, _) in pos.held(pos.turn.seat) {
                    for kind in self.forms[usize::from(held)].filter(|&kind| scope.droppable.contains(kind)) {
                        self.drop_kind(rules, pos, kind, cells, sink);
                    }
                }
            },
        );
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        let zone = self.cells[pos.turn.seat];
        if !zone.contains(to) {
            return Some(format!("it may go only on {}", rules.spec.board.region_in_words(zone)));
        }
        let is_attacked = self.royals.contains(kind) && safe_cells(rules, pos, Cells::one(to)).is_empty();
        is_attacked.then(|| "it would be in check".into())
    }
}
