//! A man that captures is reborn on its home cell.

use super::prelude::*;
use crate::board::MAX_ARMIES;
use crate::ruleset::{Castling, Probe};

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: ATTACKERS, NARROW, EFFECT, VETO),
    keeps: all_of!(Shortcuts: PRUNING, BARE_KINGS),
    keeps_mating_nets: true,
    owns: &[Aspect::Captor],
    house_rules: &["Every capture and pawn move counts as progress."],
    ..Declaration::new("anti_circe", build)
};

/// The fields of a FEN that name the seats whose rook is unmoved while their king is not, by wing.
const WAITING_ROOKS: [&str; 2] = ["krook", "qrook"];

struct AntiCirce {
    /// By `Man::code` and the cell of capture.
    homes: Vec<PerCell<Option<Cell>, 4>>,
    /// By wing. A rook loses its `Unmoved` flag with its king's, but here the king can come back.
    waiting_rooks: Vec<Slot>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut homes = vec![PerCell::default(); spec.pieces.len() * MAX_ARMIES];
    for man in spec.men() {
        homes[man.code()] = homes_of(spec, man);
    }

    let mut waiting_rooks = Vec::new();
    if let Some(castling) = &mut spec.castling {
        castling.rooks_return = true;
        for name in WAITING_ROOKS {
            waiting_rooks.push(spec.reserve_slot(settings, name, SlotForm::Seats)?);
        }
    }
    spec.explain(
        "A man that captures, even a king, is reborn at once on a cell where its kind starts. If a third man stands \
         there the capture is illegal, and so it is no check.",
    );
    spec.explain_detail(
        "A pawn is reborn on the file where it arrived, and another man on the colour where it arrived. A kind that \
         starts nowhere is reborn at the far end of that file. A pawn promotes first. A reborn man counts as \
         unmoved.",
    );
    Ok(Arc::new(AntiCirce { homes, waiting_rooks }))
}

/// Where a man is reborn, by the cell of a capture.
pub(super) fn homes_of(spec: &Spec, man: Man) -> PerCell<Option<Cell>, 4> {
    let board = &spec.board;
    let piece = spec.piece(man.kind());
    let starts = spec.homes(man.army(), man.kind());
    let in_file = |cells: Region, capture: Cell| cells.select(|cell| board.point(cell)[0] == board.point(capture)[0]);

    if piece.pawn {
        let starts = piece.first_move_from.map_or(starts, |cells| cells[man.army()]);
        return PerCell::from_fn(|capture| in_file(starts, capture).iter().min_by_key(|&home| board.remoteness(home)));
    }
    // To problemists, a fairy piece can only have come by promotion.
    if piece.is_guest {
        let advance = |&cell: &Cell| board.rank(board.relative_cell(man.army(), cell));
        return PerCell::from_fn(|capture| in_file(board.cells, capture).iter().max_by_key(advance));
    }
    PerCell::from_fn(|capture| {
        starts.iter().min_by_key(|&home| (board.colour(home) != board.colour(capture), board.distance(home, capture)))
    })
}

impl AntiCirce {
    /// Whether a man that captures on `cell` can be reborn. One that has no home stays where it is.
    #[inline]
    fn has_room<const W: usize>(&self, man: Man, cell: Cell, bystanders: Cells<W>) -> bool {
        self.homes[man.code()][cell].is_none_or(|home| !bystanders.contains(home))
    }

    /// Sends the captor on `cell` home, unless the capture will be vetoed.
    fn send_home<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, cell: Cell) {
        let captor = pos.at(cell);
        let Some(home) = self.homes[captor.code()][cell] else { return };
        if home != cell && pos.occupied().contains(home) {
            return;
        }

        let is_castling_king = rules.spec.castling.as_ref().is_some_and(|castling| castling.king == captor.kind());
        let is_unmoved = is_castling_king
            || rules.is_castling_rook(captor, home)
            || rules.newcomer(captor.army(), captor.kind(), home).is(Flag::Unmoved);
        pos.remove(rules.move_classes(), cell);
        pos.put(rules.move_classes(), home, captor.with(Flag::Unmoved, is_unmoved));
    }

    /// Notes the unmoved rooks whose king has moved, and gives them their flags again when it is reborn.
    /// The man that stood on `left` has moved.
    fn track_rooks<const W: usize>(&self, castling: &Castling, pos: &mut Position<W>, left: Option<Cell>) {
        for army in [Army::WHITE, Army::BLACK] {
            let unmoved = pos.flagged(Flag::Unmoved) & pos.army(army);
            let is_king_unmoved = unmoved.iter().any(|cell| pos.at(cell).kind() == castling.king);

            for (wing, &slot) in castling.wings[army].iter().zip(&self.waiting_rooks) {
                let Some(cell) = wing.map(|wing| wing.rook) else { continue };
                let was_waiting = pos.has_seat_in(slot, army);
                let is_rook = pos.army(army).contains(cell) && castling.rooks.contains(pos.at(cell).kind());
                let is_rook_unmoved = is_rook && (unmoved.contains(cell) || (was_waiting && left != Some(cell)));

                if is_rook_unmoved && is_king_unmoved {
                    pos.set_flag(cell, Flag::Unmoved, true);
                }
                let is_waiting = is_rook_unmoved && !is_king_unmoved;
                if is_waiting != was_waiting {
                    pos.set_seat_in(slot, army, is_waiting);
                }
            }
        }
    }
}

impl<const W: usize> Rule<W> for AntiCirce {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if let Some(castling) = &rules.spec.castling {
            self.track_rooks(castling, pos, None);
        }
        Ok(())
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        *found = found.select(|from| {
            let man = pos.at(from);
            let table = rules.tables.move_table(man);
            let bystanders = probe.blockers & !Cells::one(from) & !Cells::one(probe.cell);
            let has_room = |kind: Kind| self.has_room(man.as_kind(kind), probe.cell, bystanders);
            if !table.zone_from(from).contains(probe.cell) {
                return has_room(man.kind());
            }
            let mut promotions = table.promotes_to;
            promotions.any(has_room) || (table.may_stay_on(from).contains(probe.cell) && has_room(man.kind()))
        });
    }

    /// A move that would be safe in chess is safe here, but one that would not may be so too.
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        // Another rule could give a new home to the captor of a king that is not in check.
        scope.targets.victims &= !pos.flagged(Flag::Royal);
        scope.doubt_captures();
        scope.doubt_from |= scope.threats.pinned | scope.royal.map_or(Cells::NONE, Cells::one);
        if scope.in_check() {
            scope.doubt_all();
            scope.threats.checkers = rules.checkers(pos, pos.turn.seat);
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let step = made.step;
        if made.victim.is_some() {
            self.send_home(rules, pos, step.to());
        }

        let has_rights = pos.flagged(Flag::Unmoved).any() || self.waiting_rooks.iter().any(|&slot| pos.slot(slot) != 0);
        if has_rights && let Some(castling) = &rules.spec.castling {
            self.track_rooks(castling, pos, step.is_move().then(|| step.from()));
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        if rules.victim(before, step).is_none() {
            return false;
        }
        let mover = before.at(step.from());
        let captor = step.kind().map_or(mover, |kind| mover.as_kind(kind));
        let involved = Cells::one(step.from()) | Cells::one(rules.capture_cell(before, step));
        !self.has_room(captor, step.to(), before.occupied() & !involved)
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a man captures only if its home cell is free".into()
    }

    fn wording(&self, _: &Spec) -> Wording {
        Wording::REBIRTH
    }
}
