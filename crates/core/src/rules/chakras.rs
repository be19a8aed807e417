//! Each side has two discs under the men, and a man that enters one may come out at the other.

use super::prelude::*;
use crate::board::{Atom, Board, CellMap};
use crate::ruleset::{Probe, Token, Tokens, View};

pub const RULE: Declaration = Declaration {
    settings: &["cells"],
    hooks: all_of!(Hooks: VIEWS, ATTACKERS, MOVES, EFFECT, EVAL_TERM),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    house_rules: &[
        "All chakras start front up.",
        "A pawn enters a chakra only by its straight step. It promotes, or is barred, by the cell where it ends, and may \
         end on its own first rank. A king need only be safe where it ends.",
    ],
    ..Declaration::new("chakras", build)
};

/// What none, one and both of a side's chakras are worth.
const WORTH: [i32; 3] = [0, 25, 130];

struct Chakras {
    /// Each army's chakras.
    slots: [Slot; 2],
    /// Where a chakra goes with its front up.
    front_leaps: Box<CellMap<4>>,
    /// Where a chakra goes once it is flipped.
    back_leaps: Box<CellMap<4>>,
    /// The kinds that capture chakras.
    captors: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("cells")?;
    let cells = spec.read_regions(setting)?;
    if spec.board.armies().any(|army| cells[army].count() != 2) || cells[Army::WHITE].intersects(cells[Army::BLACK]) {
        return Err(setting.error("each army needs two cells of its own"));
    }

    let mut reserve = |name: &'static str, army: Army| {
        let start = Tokens::of(cells[army].iter().map(|cell| Token { cell, is_flipped: false }));
        spec.reserve_slot(settings, name, SlotForm::Tokens { army, start })
    };
    let slots = [reserve("wchakras", Army::WHITE)?, reserve("bchakras", Army::BLACK)?];

    spec.pawns_can_stray = true;
    spec.has_dead_positions = false;
    spec.scenery.via_verb = Some("transmit");
    spec.scenery.token_name = Some("chakras");
    spec.explain(format!(
        "Each side has two chakras, discs that lie under the men. White's start on {}. Instead of moving a man, a \
         player may move one of their own that no man stands on: like a knight if its front is up, and like a king \
         if its back is.",
        spec.board.region_text(cells[Army::WHITE], " and ")
    ));
    spec.explain_detail(
        "A chakra is vacant when no man stands on it. It moves only to a cell with no man and no chakra. It may be \
         flipped as it arrives, or where it lies as a whole move.",
    );
    spec.explain_notation("A chakra that is flipped has /1 after its move: a2b4/1, or a2a2/1 where it lies.");
    spec.explain_detail(
        "Any man may stop on any chakra. A slide passes its own side's vacant chakras, but not the enemy's. Only a \
         king captures a chakra, and always does when it moves onto a vacant enemy one.",
    );
    spec.explain(
        "A man that moves onto an empty chakra of its own side may be transmitted to the other at once, and \
         captures an enemy that stands there.",
    );
    spec.explain_detail(
        "A man cannot be transmitted to a chakra on which a friend stands, or on which it began its move. The \
         threat of a transmission is check.",
    );
    spec.explain_notation("A transmission names all three cells: b3a2h2.");

    Ok(Arc::new(Chakras {
        slots,
        front_leaps: leaps(&spec.board, &[Atom::Knight]),
        back_leaps: leaps(&spec.board, &[Atom::Straight, Atom::Diagonal]),
        captors: spec.kinds().filter(|&kind| spec.piece(kind).royal).collect(),
    }))
}

fn leaps(board: &Board, atoms: &[Atom]) -> Box<CellMap<4>> {
    let vectors: Vec<_> = atoms.iter().flat_map(|&atom| board.vectors(atom)).collect();
    Box::new(CellMap::from_fn(|from| vectors.iter().filter_map(|&vector| board.offset(from, vector)).collect()))
}

impl Chakras {
    #[inline]
    fn slot(&self, army: Army) -> Slot {
        // The remainder spares a bounds check.
        self.slots[army.index() % 2]
    }

    #[inline]
    fn tokens<const W: usize>(&self, pos: &Position<W>, army: Army) -> Tokens {
        Tokens(pos.slot(self.slot(army)))
    }

    #[inline]
    fn cells<const W: usize>(&self, pos: &Position<W>, army: Army) -> Cells<W> {
        self.tokens(pos, army).cells()
    }

    fn set_tokens<const W: usize>(&self, pos: &mut Position<W>, army: Army, tokens: impl Iterator<Item = Token>) {
        let Tokens(bits) = Tokens::of(tokens);
        pos.set_slot(self.slot(army), bits);
    }

    /// The chakra that leads to the one on `exit`, if that is the army's and the first is vacant.
    #[inline]
    fn entrance<const W: usize>(&self, pos: &Position<W>, army: Army, exit: Cell) -> Option<Cell> {
        let cells = self.cells(pos, army);
        (cells & !pos.occupied() & !Cells::one(exit)).when(cells.contains(exit)).first()
    }

    /// Gives the moves of men that go in at one chakra and out at the other.
    fn transmissions<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        scope: &Scope<W>,
        put: &mut dyn FnMut(Step),
    ) {
        let targets = scope.targets;
        for exit in self.cells(pos, pos.turn.seat) & (targets.victims | targets.vacant | targets.promoting) {
            let Some(entrance) = self.entrance(pos, pos.turn.seat, exit) else { continue };
            for from in scope.movers {
                let promotes = rules.tables.move_table(pos.at(from)).promotion_zone.contains(exit);
                let empty_targets = if promotes { targets.promoting } else { targets.vacant };
                let is_wanted = (targets.victims | empty_targets).contains(exit);
                if is_wanted && from != exit && rules.reach(pos, from).moves.contains(entrance) {
                    rules.promote(pos, Step::new(Tag::Via, from, exit, entrance), put);
                }
            }
        }
    }

    /// Gives the moves and flips of the vacant chakras.
    fn chakra_moves<const W: usize>(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let free = scope.targets.vacant & !self.cells(pos, Army::WHITE) & !self.cells(pos, Army::BLACK);
        for Token { cell, is_flipped } in self.tokens(pos, pos.turn.seat).iter() {
            if pos.men().contains(cell) {
                continue;
            }
            put(Step::token(cell, cell, true));
            let leaps = if is_flipped { &self.back_leaps } else { &self.front_leaps };
            for to in leaps[cell].resized() & free {
                put(Step::token(cell, to, false));
                put(Step::token(cell, to, true));
            }
        }
    }

    fn move_chakra<const W: usize>(&self, pos: &mut Position<W>, step: Step) {
        let seat = pos.turn.seat;
        let flips = step.notches() > 0;
        let tokens = self.tokens(pos, seat).iter().map(|token| {
            if token.cell == step.from() {
                Token { cell: step.to(), is_flipped: token.is_flipped ^ flips }
            } else {
                token
            }
        });
        self.set_tokens(pos, seat, tokens);
    }

    /// Removes the opponent's chakra from a cell, if one lies there.
    fn capture_chakra<const W: usize>(&self, pos: &mut Position<W>, cell: Cell) {
        let opponent = pos.turn.seat.opponent();
        let tokens = self.tokens(pos, opponent);
        if tokens.cells::<W>().contains(cell) {
            self.set_tokens(pos, opponent, tokens.iter().filter(|token| token.cell != cell));
            pos.halfmove_clock = 0;
        }
    }
}

impl<const W: usize> Rule<W> for Chakras {
    fn resume(&self, _: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let cells = self.cells(pos, Army::WHITE) | self.cells(pos, Army::BLACK);
        let count = self.tokens(pos, Army::WHITE).iter().count() + self.tokens(pos, Army::BLACK).iter().count();
        if cells.count() as usize != count {
            return Err(InvalidState::new("two chakras lie on one cell"));
        }
        Ok(())
    }

    fn views(&self, _: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        let view = |army: Army| View { men: pos.army(army), barriers: self.cells(pos, army.opponent()), ..View::PLAIN };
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
        if scope.quiets && scope.droppable == Kinds::ALL {
            self.chakra_moves(pos, scope, put);
        }
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let Made { before, step, .. } = *made;
        if step.tag() == Tag::Token {
            self.move_chakra(pos, step);
        } else if step.is_move()
            && self.captors.contains(before.at(step.from()).kind())
            && !before.occupied().contains(step.to())
        {
            self.capture_chakra(pos, step.to());
        }
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        WORTH[self.tokens(pos, seat).iter().count()]
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let seat = pos.turn.seat;
        let (from, to) = match attempt {
            Attempt::Move { from, to } => (from, to),
            Attempt::Cell(cell) if (self.cells(pos, seat.opponent()) & !pos.occupied()).contains(cell) => {
                return Some(format!("that chakra is {}'s", rules.spec.board.army_name(seat.opponent())));
            }
            _ => return None,
        };
        if pos.men().contains(from) {
            let is_exit = (self.cells(pos, seat) & !pos.army(seat)).contains(to) && !rules.moves_so(pos, from, to);
            return is_exit
                .then(|| "to come out there, it has to move onto your other chakra while that is vacant".into());
        }

        let token = self.tokens(pos, seat).iter().find(|token| token.cell == from)?;
        let words = match token.is_flipped {
            false if !self.front_leaps[from].contains(to) => "a chakra with its front up moves like a knight",
            true if !self.back_leaps[from].contains(to) => "a chakra with its back up moves like a king",
            _ => "a chakra moves only to a cell with no man and no chakra",
        };
        Some(words.into())
    }
}
