//! A position for the board in the browser, which draws dice, proposals and the state of the rules too.

use super::position_json::{ArmyPiece, ManJson, TokenJson, hands, tokens, walls};
use crate::gesture::trail_names;
use hensoku_core::board::{Army, Cell};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Kind};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Die, DieState, Ruleset, SlotForm, Spec};
use serde::Serialize;

/// Holds no step and no result, so that one side's view of a secret game can be drawn too.
#[derive(Serialize)]
pub struct PagePosition {
    men: Vec<PageMan>,
    hands: Vec<ArmyPiece>,
    tokens: Vec<TokenJson>,
    walls: Vec<String>,
    /// For each seat.
    remarks: Vec<Vec<String>>,
    dice: Vec<PageDie>,
    proposals: Vec<Proposal>,
    /// A captured man that has to be put back.
    #[serde(skip_serializing_if = "Option::is_none")]
    victim: Option<ArmyPiece>,
    fen: String,
}

#[derive(Serialize)]
struct PageMan {
    #[serde(flatten)]
    man: ManJson,
    marks: Vec<&'static str>,
    /// The seat that has taken the man over.
    #[serde(skip_serializing_if = "Option::is_none")]
    commander: Option<String>,
}

#[derive(Serialize)]
pub struct PageDie {
    face: u8,
    /// The symbol of the piece that the face lets move.
    piece: Option<String>,
    state: &'static str,
}

/// A step that awaits its answer, or has been refused.
#[derive(Serialize)]
struct Proposal {
    state: &'static str,
    step: String,
    cells: Vec<String>,
}

/// The present position.
pub fn position_for_page(game: &Game) -> PagePosition {
    with_history!(game.history(), history => describe(&history.rules, &history.now, game))
}

fn describe<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, game: &Game) -> PagePosition {
    let spec = &rules.spec;
    let checks: Vec<Check> = spec.board.armies().flat_map(|seat| checks_on(rules, pos, seat)).collect();
    let man_on = |cell| {
        let mut marks = marks(rules, pos, cell);
        marks.extend(checks.iter().filter(|check| check.cell == cell).map(|check| check.mark));
        let army = pos.at(cell).army();
        let commander = pos.seats().is_out(army).then(|| spec.board.army_name(pos.seats().commander(army)).into());
        PageMan { man: ManJson::new(spec, cell, pos.at(cell)), marks, commander }
    };
    let mut position = PagePosition {
        men: pos.men().iter().map(man_on).collect(),
        hands: hands(spec, pos),
        tokens: tokens(rules, pos),
        walls: walls(game),
        remarks: spec.board.armies().map(|seat| remarks(rules, pos, seat)).collect(),
        dice: dice_for_page(spec, &game.dice()),
        proposals: Vec::new(),
        victim: None,
        fen: game.fen(),
    };

    for (slot, slot_spec) in spec.each_slot() {
        let value = pos.slot(slot);
        if value == 0 {
            continue;
        }
        match slot_spec.form {
            SlotForm::Step => {
                let step = Step::from_bits(value);
                position.proposals.push(Proposal {
                    state: slot_spec.name,
                    step: rules.step_text(step).to_string(),
                    cells: trail_names(spec, step),
                });
            }
            SlotForm::Kind => {
                position.victim = Some(ArmyPiece::new(spec, pos.turn.seat.opponent(), (value - 1) as Kind))
            }
            _ => {}
        }
    }
    position
}

pub fn dice_for_page(spec: &Spec, dice: &[Die]) -> Vec<PageDie> {
    let for_page = |die: &Die| PageDie {
        face: die.face,
        piece: die.kind.map(|kind| spec.piece(kind).symbol.clone()),
        state: match die.state {
            DieState::Open => "open",
            DieState::Played => "played",
            DieState::Unplayable => "unplayable",
        },
    };
    dice.iter().map(for_page).collect()
}

/// A man that is to be marked for a check.
struct Check {
    cell: Cell,
    mark: &'static str,
}

/// Only a rule knows which men it has made royal, so a check on those is shown on the men that give it.
fn checks_on<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Vec<Check> {
    let checkers = rules.checkers(pos, seat);
    if checkers.is_empty() || pos.turn.is_placing {
        return Vec::new();
    }
    match pos.royal(seat).filter(|&royal| rules.checkers_on(pos, seat, royal, royal, pos.occupied()).any()) {
        Some(cell) => vec![Check { cell, mark: "in check" }],
        None => checkers.iter().map(|cell| Check { cell, mark: "gives check" }).collect(),
    }
}

/// What a man's picture does not show.
fn marks<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell) -> Vec<&'static str> {
    let man = pos.at(cell);
    let mut marks = Vec::new();
    if pos.seats().frozen[man.army()] {
        marks.push("frozen");
    }
    if man.is(Flag::Royal) && !rules.spec.piece(man.kind()).royal {
        marks.push("royal");
    }
    if man.is(Flag::Marked) {
        marks.push("marked");
    }
    if man.is(Flag::Promoted) {
        marks.push("promoted");
    }
    marks
}

/// What is to be said of a seat.
fn remarks<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Vec<String> {
    let seats = pos.seats();
    let mut remarks = Vec::new();
    let board = &rules.spec.board;
    if rules.spec.has_teams {
        remarks.push(format!("{}'s partner", board.army_name(seat.partner())));
    }
    if seats.is_out(seat) {
        remarks.push(format!("out; {} has the men", board.army_name(seats.commander(seat))));
    }
    for army in board.armies().filter(|&army| army != seat && seats.commander(army) == seat) {
        remarks.push(format!("has {}'s men", board.army_name(army)));
    }
    if seats.frozen[seat] {
        remarks.push("frozen".into());
    }

    // There is a countdown for each seat, in their order.
    let mut countdowns = rules.spec.each_slot().filter_map(|(slot, slot_spec)| match slot_spec.form {
        SlotForm::Countdown { from } => Some(format!("{}: {} of {from}", slot_spec.name, pos.slot(slot))),
        _ => None,
    });
    if let Some(countdown) = countdowns.nth(seat.index()) {
        remarks.push(countdown);
    }

    // Once the game is over, the result says who has won.
    for (slot, slot_spec) in rules.spec.each_slot() {
        if slot_spec.form == SlotForm::Seats && pos.has_seat_in(slot, seat) && !rules.is_over(pos) {
            remarks.push(slot_spec.name.into());
        }
    }
    remarks
}
