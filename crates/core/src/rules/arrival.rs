//! Bringing men to a region wins.

use super::goal::distances_to;
use super::prelude::*;
use crate::english::{any_of, number};
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["cells", "pieces", "count", "or_filled", "safe", "last_reply"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    looks_orthodox: true,
    ..Declaration::new("arrival", build)
};

const MAX_COUNT: i32 = 256;

/// For the nearest man in the goal. It falls with the square of the distance.
const ARRIVAL: i32 = 500;
/// For each step that each man still has to make, where several have to arrive.
const STEP_TO_GO: i32 = -20;

struct Arrival {
    cells: PerArmy<Region>,
    kinds: PerArmy<Kinds>,
    /// How many men have to arrive.
    count: u32,
    /// One is enough if the goal has no empty cell.
    or_filled: bool,
    /// A man that has just arrived counts only if nothing attacks it.
    safe: bool,
    /// Men win only by outlasting a reply. With `safe`, that is only for those that are attacked.
    last_reply: bool,
    /// How many steps each cell is from the goal.
    distances: PerArmy<PerCell<u8, 4>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let cells = spec.read_regions(settings.require("cells")?)?;
    let switch = |key: &str| settings.read_or(key, false, Setting::switch);
    let rule = Arrival {
        cells,
        kinds: settings.read_or("pieces", [spec.kinds().collect(); _], |kinds| spec.read_kinds_by_army(kinds))?,
        count: settings.read_or("count", 1, |count| count.number(1..=MAX_COUNT))? as u32,
        or_filled: switch("or_filled")?,
        safe: switch("safe")?,
        last_reply: switch("last_reply")?,
        distances: cells.map(|goal| distances_to(goal, &spec.board)),
    };

    let board = &spec.board;
    let is_same_for_all = board.armies().all(|army| cells[army].any() && rule.kinds[army] == rule.kinds[Army::WHITE]);
    let aims = if is_same_for_all {
        vec![rule.explanation(spec, "A player", rule.kinds[Army::WHITE], &board.zone_in_words(cells))]
    } else {
        let aim = |army: Army| {
            rule.explanation(spec, board.army_name(army), rule.kinds[army], &board.region_in_words(cells[army]))
        };
        board.armies().filter(|&army| cells[army].any()).map(aim).collect()
    };
    for aim in aims {
        spec.explain(aim);
    }
    if rule.last_reply {
        spec.explain_detail("If Black's reply reaches the goal too, the game is drawn.");
    }
    spec.scenery.landmarks |= cells[Army::WHITE] | cells[Army::BLACK];
    Ok(Arc::new(rule))
}

impl Arrival {
    fn explanation(&self, spec: &Spec, player: &str, kinds: Kinds, goal: &str) -> String {
        let names = spec.names_of(kinds);
        let is_any = kinds.count() == spec.pieces.len();
        let men = match (self.count, is_any) {
            (1, true) => "any man".into(),
            (1, false) => any_of(&names),
            (count, true) => format!("{} men", number(count as usize)),
            (count, false) => format!("{} men, each {},", number(count as usize), any_of(&names)),
        };
        let filled = if self.or_filled { ", or just one when no cell there is empty" } else { "" };
        let condition = match (self.safe, self.last_reply) {
            (false, false) => "",
            (true, false) => ", if it is not attacked there",
            (false, true) => ", if it is still there after the opponent's reply",
            (true, true) => ": at once if it is not attacked there, and otherwise if it outlasts the reply",
        };
        format!("{player} wins by bringing {men} to {goal}{filled}{condition}.")
    }

    fn has_arrived<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        let goal: Cells<W> = self.cells[seat].resized();
        let mut men = (goal & pos.army(seat)).select(|cell| self.kinds[seat].contains(pos.at(cell).kind()));
        if men.is_empty() {
            return false;
        }

        let needed =
            if self.or_filled && !goal.intersects(!pos.occupied()) { men.count().min(self.count) } else { self.count };
        let has_outlasted_reply = self.last_reply && seat == pos.turn.seat;
        if self.safe && !has_outlasted_reply {
            let probe = |cell: Cell| Probe { cell, men: rules.foes_of(pos, seat), blockers: pos.occupied() };
            men = men.select(|cell| rules.attackers(pos, probe(cell)).is_empty());
        }
        men.count() >= needed
    }
}

impl<const W: usize> Rule<W> for Arrival {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        const REASON: &str = "goal reached";

        let seat = pos.turn.seat;
        if (self.last_reply || self.safe || pos.turn.made > 0) && self.has_arrived(rules, pos, seat) {
            let is_matched = self.last_reply && seat == Army::WHITE && self.has_arrived(rules, pos, Army::BLACK);
            return Some(if is_matched { Outcome::draw(REASON) } else { Outcome::win(seat, REASON) });
        }
        let wins_at_once = !self.last_reply || self.safe;
        (wins_at_once && self.has_arrived(rules, pos, seat.opponent())).then(|| Outcome::loss(seat, REASON))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let men = rules.men_of_kinds(pos, seat, self.kinds[seat]);
        let distances = men.iter().map(|cell| i32::from(self.distances[seat][cell]));
        if self.count > 1 {
            return STEP_TO_GO * distances.sum::<i32>();
        }
        distances.min().map_or(0, |distance| ARRIVAL / (distance * distance + 1))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} reached the goal", end.winner()))
    }
}
