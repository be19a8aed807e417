//! Bringing the king to a region wins.

use super::prelude::*;
use crate::board::Board;

pub const RULE: Declaration = Declaration {
    settings: &["cells", "last_reply"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("goal", build)
};

/// The distance when there is no king or no goal.
const UNREACHABLE: u8 = 16;
/// For a king in the goal. It falls with the square of the distance.
const ARRIVAL: i32 = 700;
/// For each step that the king still has to make.
const STEP_TO_GO: i32 = -20;
/// The same in a race, where there is no check to fear and every step counts from the start.
const STEP_TO_GO_IN_RACE: i32 = -150;

struct Goal {
    cells: PerArmy<Region>,
    /// How many steps each cell is from the goal.
    distances: PerArmy<PerCell<u8, 4>>,
    /// Black may draw by arriving straight after White.
    last_reply: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let cells = spec.read_regions(settings.require("cells")?)?;
    let last_reply = settings.read_or("last_reply", false, Setting::switch)?;
    let distances = cells.map(|goal| distances_to(goal, &spec.board));

    let king = spec.king_name();
    let goal = spec.board.zone_in_words(cells);
    spec.explain(format!("A player wins by bringing the {king} safely to {goal}."));
    if last_reply {
        spec.explain("If White arrives first and Black on the very next move, the game is drawn.");
    }

    spec.profile.royal_shelter = false;
    spec.profile.goals = cells;
    spec.scenery.landmarks |= cells[Army::WHITE] | cells[Army::BLACK];
    Ok(Arc::new(Goal { cells, distances, last_reply }))
}

pub(super) fn distances_to(goal: Region, board: &Board) -> PerCell<u8, 4> {
    PerCell::from_fn(|cell| goal.iter().map(|end| board.distance(cell, end) as u8).min().unwrap_or(UNREACHABLE))
}

impl Goal {
    fn has_arrived<const W: usize>(&self, pos: &Position<W>, seat: Army) -> bool {
        (pos.flagged(Flag::Royal) & pos.army(seat)).intersects(self.cells[seat].resized())
    }

    /// Whether a seat is to move, and its king can go safely into the goal.
    fn can_arrive<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        if pos.turn.seat != seat {
            return false;
        }
        let Some(royal) = pos.royal(seat) else { return false };

        let reach = rules.tables.reach(pos.at(royal), royal, pos.occupied());
        let targets = (reach.moves & !pos.occupied()) | (reach.attacks & rules.foes_of(pos, seat));
        let arrivals = targets & self.cells[seat].resized();
        let blockers = pos.occupied() ^ Cells::one(royal);
        arrivals.iter().any(|cell| rules.checkers_on(pos, seat, royal, cell, blockers).is_empty())
    }
}

impl<const W: usize> Rule<W> for Goal {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let outcome = Outcome::first_to(|seat| self.has_arrived(pos, seat), "king in the goal")?;
        if self.last_reply && !self.has_arrived(pos, Army::BLACK) && self.can_arrive(rules, pos, Army::BLACK) {
            return None;
        }
        Some(outcome)
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let distance = i32::from(pos.royal(seat).map_or(UNREACHABLE, |royal| self.distances[seat][royal]));
        let step_to_go = if self.last_reply { STEP_TO_GO_IN_RACE } else { STEP_TO_GO };
        ARRIVAL / (distance * distance + 1) + step_to_go * distance
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{}'s {} reached the goal", end.winner(), end.winners_king()))
    }
}
