//! The board starts empty, and the players take turns to put their men on it.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["cells"],
    hooks: all_of!(Hooks: PLACING, BEGIN_TURN, EVAL_TERM),
    keeps: Shortcuts::all(),
    owns: &[Aspect::Start, Aspect::Hands],
    house_rules: &[
        "Nobody swaps on two turns in a row, and no placing may leave either king attacked. A king in hand is safe.",
        "A player with an empty hand is skipped, and one who holds men and can neither place nor swap loses.",
    ],
    ..Declaration::new("placing", build)
};

/// A king that is placed late may find every cell attacked.
const KING_IN_HAND: i32 = -120;
/// For each pawn in hand that has no cell left.
const HOMELESS_PAWN: i32 = -90;

struct Placing {
    /// Where each army puts its men.
    cells: PerArmy<Region>,
    /// The seats whose last step was a swap.
    swapped: Slot,
    /// By kind and cell, where a man there bars its like: a pawn's file, or a bishop's colour.
    barred: Vec<PerCell<Region, 4>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    let cells = spec.read_regions(settings.require("cells")?)?;
    let barred = spec.kinds().map(|kind| barred_cells(spec, kind)).collect();

    spec.castling = None;
    spec.explain(format!(
        "The board starts empty, and the players take turns to put a man on an empty cell of {}. When all the men \
         stand, White moves.",
        spec.board.zone_in_words(cells)
    ));
    spec.explain_detail(
        "No pawn is placed on the first rank, no two pawns of a side share a file, and a side's bishops take \
         different colours. Instead of placing a man, a player may swap it for one of their own of another kind, \
         which returns to the hand.",
    );

    let swapped = spec.reserve_slot(settings, "swapped", SlotForm::Seats)?;
    Ok(Arc::new(Placing { cells, swapped, barred }))
}

/// For each cell, the cells from which a man there bars the others of its kind.
fn barred_cells(spec: &Spec, kind: Kind) -> PerCell<Region, 4> {
    let board = &spec.board;
    if spec.piece(kind).pawn {
        return PerCell::from_fn(|cell| board.cells.select(|other| board.point(other)[0] == board.point(cell)[0]));
    }
    let is_bishop_pair = spec.is_colourbound(kind) && board.armies().all(|army| spec.homes(army, kind).count() <= 2);
    if is_bishop_pair {
        return PerCell::from_fn(|cell| board.cells.select(|other| board.colour(other) == board.colour(cell)));
    }
    PerCell::from_fn(|_| Region::NONE)
}

/// Checks one army of a position that was read from FEN while the men are being placed.
fn validate_army<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, army: Army) -> Result<(), InvalidState> {
    let board = &rules.spec.board;
    let name = board.army_name(army);

    let mut kings = (pos.flagged(Flag::Royal) & pos.army(army)).count();
    for (kind, count) in pos.held(army) {
        if rules.spec.piece(kind).royal {
            kings += u32::from(count);
        }
    }
    let expected_kings = if rules.spec.starts_with_royal(army) { 1 } else { 0 };
    if kings != expected_kings {
        return Err(InvalidState::new(format!("{name} has {kings} royal men, on the board and in hand")));
    }

    if rules.in_check(pos, army) {
        return Err(InvalidState::new(format!("{name} is in check while the men are being placed")));
    }
    if let Some(cell) = pos.army(army).iter().find(|&cell| !rules.habitat(pos.at(cell)).contains(cell)) {
        return Err(InvalidState::new(format!("{name}'s man cannot stand on {}", board.name(cell))));
    }
    Ok(())
}

impl Placing {
    /// The cells that the limits leave to one more man, whatever stands on them.
    fn room<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, man: Man) -> Cells<W> {
        let twins = pos.of_kind(rules.move_classes(), man.kind(), pos.army(man.army()));
        let mut room = self.cells[man.army()].resized() & rules.habitat(man) & !twins;
        for twin in twins {
            room &= !self.barred[usize::from(man.kind())][twin].resized();
        }
        room
    }

    /// Puts a man from the hand on a cell. A man that stands there returns to the hand.
    fn place<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, kind: Kind, cell: Cell) {
        let seat = pos.turn.seat;
        let swaps = pos.occupied().contains(cell);
        if swaps {
            let lifted = pos.remove(rules.move_classes(), cell);
            pos.add_to_hand(seat, lifted.kind(), 1);
        }
        pos.add_to_hand(seat, kind, -1);
        pos.put(rules.move_classes(), cell, rules.newcomer(seat, kind, cell));
        pos.set_seat_in(self.swapped, seat, swaps);
    }

    /// The cells on which the seat to move can place a man with neither king in check afterwards.
    fn safe_cells<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, man: Man, cells: Cells<W>) -> Cells<W> {
        let seat = pos.turn.seat;
        let is_royal = rules.spec.piece(man.kind()).royal;
        let royals = pos.flagged(Flag::Royal);
        let their_king = royals & !pos.army(seat);
        let threats = &rules.tables.move_table(man).threats;
        // Any man can be a hopper's hurdle.
        let has_odd_men = pos.of_class(MoveClass::Odd).any();

        cells.select(|cell| {
            let may_give_check =
                threats[cell].intersects(their_king) || has_odd_men || rules.has_hook(Hooks::ATTACKERS);
            if is_royal && !may_give_check {
                return rules.checkers_on(pos, seat, cell, cell, pos.occupied()).is_empty();
            }
            let is_in_doubt = may_give_check || royals.contains(cell) || rules.has_hook(Hooks::SHIELDS);
            !is_in_doubt || self.spares_kings(rules, *pos, man.kind(), cell)
        })
    }

    fn spares_kings<const W: usize>(&self, rules: &Ruleset<W>, mut pos: Position<W>, kind: Kind, cell: Cell) -> bool {
        self.place(rules, &mut pos, kind, cell);
        !rules.in_check(&pos, Army::WHITE) && !rules.in_check(&pos, Army::BLACK)
    }

    /// How many of `held` pawns will find no file.
    fn homeless_pawns<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, pawn: Man, held: u8) -> u8 {
        let mut room = self.room(rules, pos, pawn) & !pos.occupied();
        let mut homeless = held;
        while let Some(cell) = room.first() {
            room &= !self.barred[usize::from(pawn.kind())][cell].resized();
            homeless = homeless.saturating_sub(1);
        }
        homeless
    }
}

impl<const W: usize> Rule<W> for Placing {
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        for cell in pos.men() {
            let man = pos.remove(rules.move_classes(), cell);
            pos.add_to_hand(man.army(), man.kind(), 1);
        }
        rules.begin_turn(pos, pos.turn.seat, None);
    }

    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if !pos.turn.is_placing {
            return Ok(());
        }
        for army in rules.spec.board.armies() {
            validate_army(rules, pos, army)?;
        }
        if !pos.holds_men(pos.turn.seat) || pos.turn.length != 1 {
            return Err(InvalidState::new("the side to move must have a man to place, and places one"));
        }
        Ok(())
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, previous: Option<Turn>) {
        if previous.is_none() && (pos.holds_men(Army::WHITE) || pos.holds_men(Army::BLACK)) {
            pos.turn = Turn { is_placing: true, ..Turn::of(pos.turn.seat) };
        }
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        let seat = pos.turn.seat;
        let may_swap = !pos.has_seat_in(self.swapped, seat);
        let free = !pos.occupied() | pos.army(seat).when(may_swap);
        for (kind, _) in pos.held(seat) {
            let man = Man::new(seat, kind);
            let cells = self.room(rules, pos, man) & free;
            sink.spread(Step::drop(kind, 0), self.safe_cells(rules, pos, man, cells));
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let seat = pos.turn.seat;
        let swaps = pos.occupied().contains(step.to());
        pos.halfmove_clock = if swaps { pos.halfmove_clock.saturating_add(1) } else { 0 };
        self.place(rules, pos, step.kind().unwrap_or_default(), step.to());

        let next = if pos.holds_men(seat.opponent()) {
            seat.opponent()
        } else if pos.holds_men(seat) {
            seat
        } else {
            Army::WHITE
        };
        if next <= seat {
            pos.number = pos.number.saturating_add(1);
        }
        rules.begin_turn(pos, next, None);
    }

    fn stuck(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        pos.turn.is_placing.then(|| Outcome::loss(pos.turn.seat, "no man can be placed"))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let mut score = 0;
        for (kind, count) in pos.held(seat) {
            let piece = rules.spec.piece(kind);
            if piece.royal {
                score += KING_IN_HAND;
            } else if piece.pawn {
                score += HOMELESS_PAWN * i32::from(self.homeless_pawns(rules, pos, Man::new(seat, kind), count));
            }
        }
        score
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the men are being placed: on their own cells, one pawn to a file, bishops on different colours, with no \
         king attacked and no two swaps in a row"
            .into()
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        let seat = pos.turn.seat;
        let man = Man::new(seat, kind);
        let piece = rules.spec.piece(kind);
        if !pos.turn.is_placing {
            return None;
        }
        if !self.cells[seat].contains(to) {
            return Some(format!("your men are placed on {}", rules.spec.board.region_in_words(self.cells[seat])));
        }
        if !rules.habitat(man).contains(to) {
            return Some(rules.habitat_in_words(man, to));
        }
        if pos.at(to).code() == man.code() {
            return Some("a swap has to be with a man of another kind".into());
        }
        if !self.room(rules, pos, man).contains(to) {
            let shared = if piece.pawn { "file" } else { "colour" };
            return Some(format!("no two of your {}s may share a {shared}", piece.name));
        }
        if pos.occupied().contains(to) && pos.has_seat_in(self.swapped, seat) {
            return Some("you may not swap on two turns in a row".into());
        }
        Some("no king may be attacked while the men are being placed".into())
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} has men in hand, and cannot place any", end.loser()))
    }
}
