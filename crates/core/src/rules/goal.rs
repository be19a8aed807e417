//! Bringing the king to a region wins.

use super::prelude::*;
use crate::board::PerArmy;

pub const RULE: Declaration = Declaration {
    settings: &["cells", "last_reply"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("goal", build)
};

struct Goal {
    cells: PerArmy<Region>,
    /// How many steps each cell is from the goal.
    distances: PerArmy<PerCell<u8, 4>>,
    /// Black may draw by arriving straight after White.
    last_reply: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let (cells, board) = (spec.read_regions(settings.require("cells")?)?, &spec.board);
    let last_reply = settings.read_or("last_reply", false, Setting::switch)?;
    let distance =
        |goal: Region, cell: Cell| goal.iter().map(|end| board.distance(cell, end) as u8).min().unwrap_or(16);
    let distances = cells.map(|goal| PerCell::from_fn(|cell| distance(goal, cell)));
    let [white, black] = [Army::WHITE, Army::BLACK].map(|army| board.region_text(cells[army], " "));
    let black = if black == white { String::new() } else { format!(" for White, and {black} for Black") };
    let reply = if last_reply { " If Black's king arrives on the very next move, the game is drawn." } else { "" };
    spec.explain(format!("A player whose king safely reaches the goal wins. The goal is {white}{black}.{reply}"));
    spec.profile.royal_shelter = false;
    spec.scenery.landmarks |= cells[Army::WHITE] | cells[Army::BLACK];
    Ok(Arc::new(Goal { cells, distances, last_reply }))
}

impl Goal {
    fn can_arrive<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        let Some(royal) = pos.royal(seat).filter(|_| pos.turn.seat == seat) else { return false };
        let reach = rules.tables.reach(pos.at(royal), royal, pos.occupied());
        let entries =
            (reach.moves & !pos.occupied() | reach.attacks & rules.foes_of(pos, seat)) & self.cells[seat].resized();
        entries
            .iter()
            .any(|cell| rules.checkers_on(pos, seat, royal, cell, pos.occupied() ^ Cells::one(royal)).is_empty())
    }
}

impl<const W: usize> Rule<W> for Goal {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let has_arrived =
            |seat: Army| (pos.flagged(Flag::Royal) & pos.army(seat)).intersects(self.cells[seat].resized());
        let outcome = Outcome::first_to(has_arrived, "king in the goal")?;
        let awaits_reply = self.last_reply && !has_arrived(Army::BLACK) && self.can_arrive(rules, pos, Army::BLACK);
        (!awaits_reply).then_some(outcome)
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let distance = pos.royal(seat).map_or(16, |royal| i32::from(self.distances[seat][royal]));
        // Without a check to fear, as in a race, every step counts from the start.
        let stride = if self.last_reply { 150 } else { 20 };
        700 / (distance * distance + 1) - stride * distance
    }
}
