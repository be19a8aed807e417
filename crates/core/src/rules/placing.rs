//! The board starts empty, and the players take turns to put their men on it.

use super::prelude::*;
use crate::board::PerArmy;

pub const RULE: Declaration = Declaration {
    settings: &["cells"],
    hooks: all_of!(Hooks: PLACING, BEGIN_TURN, EVAL_TERM),
    keeps: Shortcuts::all(),
    owns: &[Aspect::Start, Aspect::Hands],
    house: &[
        "Nobody swaps on two turns in a row, and no step may leave either king attacked. A king in hand is safe.",
        "A player with an empty hand is skipped, and one who holds men and has no legal step loses.",
    ],
    ..Declaration::new("placing", build)
};

/// A king that is placed late may find every cell attacked.
const KING_IN_HAND: i32 = -120;
/// For each pawn in hand that has no cell left.
const HOMELESS_PAWN: i32 = -90;

struct Placing {
    cells: PerArmy<Region>,
    /// The seats whose last step was a swap.
    swapped: Slot,
    /// By kind and cell, where a man there bars its like: a pawn's file, or a bishop's colour.
    barred: Vec<PerCell<Region, 4>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    let (cells, board) = (spec.read_regions(settings.require("cells")?)?, &spec.board);
    let barred = spec.kinds().map(|kind| {
        let is_pair = spec.is_colourbound(kind) && board.armies().all(|army| spec.homes(army, kind).count() <= 2);
        let bars = |a: Cell, b: Cell| match spec.piece(kind).pawn {
            true => board.point(a)[0] == board.point(b)[0],
            false => is_pair && board.colour(a) == board.colour(b),
        };
        PerCell::from_fn(|cell| board.cells.select(|other| bars(cell, other)))
    });
    let barred = barred.collect();
    spec.explain(format!(
        "The board starts empty. The players take turns to put a man on an empty cell of their own, for White on {}. No \
         pawn goes on the first rank, no two pawns of a side share a file, and a side's bishops take different colours. \
         A player may instead swap: put a man on one of their own of another kind, which returns to the hand. When all \
         the men stand, White moves.",
        spec.board.region_in_words(cells[Army::WHITE])
    ));
    spec.castling = None;
    Ok(Arc::new(Placing { cells, barred, swapped: spec.reserve_slot(settings, "swapped", SlotForm::Seats)? }))
}

impl Placing {
    /// The cells that the limits leave to one more man, whatever stands on them.
    fn room<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, man: Man) -> Cells<W> {
        let twins = pos.of_kind(rules.move_classes(), man.kind(), pos.army(man.army()));
        let barred = twins.iter().fold(twins, |all, twin| all | self.barred[usize::from(man.kind())][twin].resized());
        self.cells[man.army()].resized() & rules.habitat(man) & !barred
    }

    fn place<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, kind: Kind, cell: Cell) {
        let (seat, swaps) = (pos.turn.seat, pos.occupied().contains(cell));
        if swaps {
            let lifted = pos.remove(rules.move_classes(), cell);
            pos.add_to_hand(seat, lifted.kind(), 1);
        }
        pos.add_to_hand(seat, kind, -1);
        pos.put(rules.move_classes(), cell, rules.newcomer(seat, kind, cell));
        pos.set_seat_in(self.swapped, seat, swaps);
    }

    fn spares_kings<const W: usize>(&self, rules: &Ruleset<W>, mut pos: Position<W>, kind: Kind, cell: Cell) -> bool {
        self.place(rules, &mut pos, kind, cell);
        !rules.in_check(&pos, Army::WHITE) && !rules.in_check(&pos, Army::BLACK)
    }
}

impl<const W: usize> Rule<W> for Placing {
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        for cell in pos.occupied() {
            let man = pos.remove(rules.move_classes(), cell);
            pos.add_to_hand(man.army(), man.kind(), 1);
        }
        rules.begin_turn(pos, pos.turn.seat, None);
    }

    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let board = &rules.spec.board;
        for army in board.armies().filter(|_| pos.turn.is_placing) {
            let held: u32 = pos
                .held(army)
                .filter(|&(kind, _)| rules.spec.piece(kind).royal)
                .map(|(_, count)| u32::from(count))
                .sum();
            let (name, kings) = (board.army_name(army), held + (pos.flagged(Flag::Royal) & pos.army(army)).count());
            if kings != u32::from(rules.spec.starts_with_royal(army)) {
                return Err(format!("{name} has {kings} royal men, on the board and in hand"));
            } else if rules.in_check(pos, army) {
                return Err(format!("{name} is in check while the men are being placed"));
            } else if let Some(cell) = pos.army(army).iter().find(|&cell| !rules.habitat(pos.at(cell)).contains(cell)) {
                return Err(format!("{name}'s man cannot stand on {}", board.name(cell)));
            }
        }
        match pos.turn.is_placing && !(pos.holds_men(pos.turn.seat) && pos.turn.length == 1) {
            true => Err("the side to move must have a man to place, and places one".into()),
            false => Ok(()),
        }
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, previous: Option<Turn>) {
        if previous.is_none() && (pos.holds_men(Army::WHITE) || pos.holds_men(Army::BLACK)) {
            pos.turn = Turn { is_placing: true, ..Turn::of(pos.turn.seat) };
        }
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        let (seat, royals) = (pos.turn.seat, pos.flagged(Flag::Royal));
        let free = !pos.occupied() | pos.army(seat).when(!pos.has_seat_in(self.swapped, seat));
        for (kind, _) in pos.held(seat) {
            let (man, is_royal) = (Man::new(seat, kind), rules.spec.piece(kind).royal);
            let (threats, their_king) = (&rules.tables.move_table(man).threats, royals & !pos.army(seat));
            let may_check = |cell: Cell| {
                is_royal
                    || royals.contains(cell)
                    || threats[cell].intersects(their_king)
                    || rules.has_hook(Hooks::ATTACKERS | Hooks::SHIELDS)
            };
            let is_safe = |cell: Cell| match is_royal
                && !rules.has_hook(Hooks::ATTACKERS)
                && !threats[cell].intersects(their_king)
            {
                true => rules.checkers_on(pos, seat, cell, cell, pos.occupied()).is_empty(),
                false => !may_check(cell) || self.spares_kings(rules, *pos, kind, cell),
            };
            sink.spread(Step::drop(kind, 0), (self.room(rules, pos, man) & free).select(is_safe));
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let seat = pos.turn.seat;
        pos.halfmove_clock = if pos.occupied().contains(step.to()) { pos.halfmove_clock.saturating_add(1) } else { 0 };
        self.place(rules, pos, step.kind().unwrap_or_default(), step.to());
        let next = [seat.opponent(), seat].into_iter().find(|&next| pos.holds_men(next)).unwrap_or(Army::WHITE);
        pos.number = pos.number.saturating_add(u16::from(next <= seat));
        rules.begin_turn(pos, next, None);
    }

    fn stuck(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        pos.turn.is_placing.then(|| Outcome::loss(pos.turn.seat, "no man can be placed"))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let worry = |(kind, count): (Kind, u8)| match rules.spec.piece(kind) {
            piece if piece.royal => KING_IN_HAND,
            piece if piece.pawn => {
                let (mut room, mut homeless) = (self.room(rules, pos, Man::new(seat, kind)) & !pos.occupied(), count);
                while let Some(cell) = room.first() {
                    room &= !self.barred[usize::from(kind)][cell].resized();
                    homeless = homeless.saturating_sub(1);
                }
                HOMELESS_PAWN * i32::from(homeless)
            }
            _ => 0,
        };
        pos.held(seat).map(worry).sum()
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the men are being placed: on their own cells, one pawn to a file, bishops on different colours, with no \
         king attacked and no two swaps in a row"
            .into()
    }
}
