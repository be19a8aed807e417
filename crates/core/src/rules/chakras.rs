//! Each side has two discs under the men, and a man that enters one may come out at the other.

use super::prelude::*;
use crate::board::{Atom, CellMap};
use crate::ruleset::{Probe, Token, Tokens, View};

pub const RULE: Declaration = Declaration {
    settings: &["cells"],
    hooks: all_of!(Hooks: VIEWS, ATTACKERS, MOVES, EFFECT, EVAL_TERM),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    house: &[
        "All chakras start front up.",
        "A pawn enters a chakra only by its straight step. It promotes, or is barred, by the cell where it ends, and may \
         end on its own first rank. A king need only be safe where it ends.",
    ],
    ..Declaration::new("chakras", build)
};

/// What none, one and both of a side's chakras are worth.
const WORTH: [i32; 3] = [0, 25, 130];

struct Chakras {
    slots: [Slot; 2],
    /// Where a chakra goes with its front up, and with its back up.
    leaps: Box<[CellMap<4>; 2]>,
    captors: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("cells")?;
    let (cells, board) = (spec.read_regions(setting)?, &spec.board);
    if board.armies().any(|army| cells[army].count() != 2) || cells[Army::WHITE].intersects(cells[Army::BLACK]) {
        return Err(setting.error("each army needs two cells of its own"));
    }
    let leaps = [&[Atom::Knight][..], &[Atom::Straight, Atom::Diagonal]].map(|atoms| {
        let vectors: Vec<_> = atoms.iter().flat_map(|&atom| board.vectors(atom)).collect();
        CellMap::from_fn(|from| vectors.iter().filter_map(|&vector| board.offset(from, vector)).collect())
    });
    let mut reserve = |name: &'static str, army: Army| {
        let start = Tokens::of(cells[army].iter().map(|cell| Token { cell, is_flipped: false }));
        spec.reserve_slot(settings, name, SlotForm::Tokens { army, start })
    };
    let slots = [reserve("wchakras", Army::WHITE)?, reserve("bchakras", Army::BLACK)?];
    (spec.pawns_can_stray, spec.has_dead_positions) = (true, false);
    spec.explain(format!(
        "Each side has two chakras, which lie under the men; White's start on {}. One is vacant when no man stands on it. \
         As a turn, a player may move a vacant chakra of their own to a cell with no man and no chakra: like a knight if \
         its front is up, and like a king if its back is. It may be flipped as it arrives (a2b4/1) or where it lies (a2a2/1).",
        spec.board.region_text(cells[Army::WHITE], " and ")
    ));
    spec.explain(
        "Any man may stop on any chakra. A slide passes its own side's vacant chakras, but not the enemy's. Only a king \
         captures a chakra, and always does when it moves onto a vacant enemy one.",
    );
    spec.explain(
        "A man that moves onto a vacant chakra of its side may go on to the other in the same step (b3a2h2), unless a \
         friend stands there or it began there. It captures an enemy that stands there, so this can be check.",
    );
    spec.scenery.via_verb = Some("transmit");
    spec.scenery.token_name = Some("chakras");
    let captors = spec.kinds().filter(|&kind| spec.piece(kind).royal).collect();
    Ok(Arc::new(Chakras { slots, leaps: leaps.into(), captors }))
}

impl Chakras {
    #[inline(always)]
    fn of<const W: usize>(&self, pos: &Position<W>, army: Army) -> Tokens {
        Tokens(pos.slot(self.slots[army.index() % 2]))
    }

    /// The chakra that leads to the one on `exit`, if that is the army's and the first is vacant.
    #[inline(always)]
    fn entrance<const W: usize>(&self, pos: &Position<W>, army: Army, exit: Cell) -> Option<Cell> {
        let cells: Cells<W> = self.of(pos, army).cells();
        (cells & !pos.occupied() & !Cells::one(exit)).when(cells.contains(exit)).first()
    }

    fn transmissions<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        scope: &Scope<W>,
        put: &mut dyn FnMut(Step),
    ) {
        let targets = scope.targets;
        for exit in self.of(pos, pos.turn.seat).cells() & (targets.victims | targets.vacant | targets.promoting) {
            let Some(entrance) = self.entrance(pos, pos.turn.seat, exit) else { continue };
            for from in scope.movers {
                let promotes = rules.tables.move_table(pos.at(from)).promotion_zone.contains(exit);
                let wanted = targets.victims | if promotes { targets.promoting } else { targets.vacant };
                if wanted.contains(exit) && from != exit && rules.reach(pos, from).moves.contains(entrance) {
                    rules.promote(pos, Step::new(Tag::Via, from, exit, entrance), put);
                }
            }
        }
    }
}

impl<const W: usize> Rule<W> for Chakras {
    fn resume(&self, _: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let [white, black] = [Army::WHITE, Army::BLACK].map(|army| self.of(pos, army));
        let are_apart =
            (white.cells::<W>() | black.cells()).count() as usize == white.iter().chain(black.iter()).count();
        if are_apart { Ok(()) } else { Err("two chakras lie on one cell".into()) }
    }

    fn views(&self, _: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        let view =
            |army: Army| View { men: pos.army(army), barriers: self.of(pos, army.opponent()).cells(), ..View::PLAIN };
        [view(Army::WHITE), view(Army::BLACK)]
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        for army in [Army::WHITE, Army::BLACK] {
            if let Some(entrance) = self.entrance(pos, army, probe.cell) {
                *found |= (probe.men & pos.army(army)).select(|from| rules.reach(pos, from).moves.contains(entrance));
            }
        }
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        self.transmissions(rules, pos, scope, put);
        // A die that names a kind of man rules the chakras out.
        if !scope.quiets || scope.droppable != Kinds::ALL {
            return;
        }
        let free = scope.targets.vacant & !self.of(pos, Army::WHITE).cells() & !self.of(pos, Army::BLACK).cells();
        for Token { cell, is_flipped } in
            self.of(pos, pos.turn.seat).iter().filter(|token| !pos.occupied().contains(token.cell))
        {
            put(Step::token(cell, cell, true));
            for to in self.leaps[usize::from(is_flipped)][cell].resized() & free {
                put(Step::token(cell, to, false));
                put(Step::token(cell, to, true));
            }
        }
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let (seat, step, before) = (pos.turn.seat, made.step, made.before);
        if step.tag() == Tag::Token {
            let moved = |token: Token| match token.cell == step.from() {
                true => Token { cell: step.to(), is_flipped: token.is_flipped ^ (step.notches() > 0) },
                false => token,
            };
            pos.set_slot(self.slots[seat.index() % 2], Tokens::of(self.of(pos, seat).iter().map(moved)).0);
        } else if step.is_move()
            && self.captors.contains(before.at(step.from()).kind())
            && !before.occupied().contains(step.to())
        {
            let theirs = self.of(pos, seat.opponent());
            if theirs.cells::<W>().contains(step.to()) {
                pos.set_slot(
                    self.slots[seat.opponent().index() % 2],
                    Tokens::of(theirs.iter().filter(|token| token.cell != step.to())).0,
                );
                pos.halfmove_clock = 0;
            }
        }
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        WORTH[self.of(pos, seat).iter().count()]
    }
}
