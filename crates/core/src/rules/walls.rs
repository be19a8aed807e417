//! After each move its player builds a wall: a duck, an arrow or a trail.

use super::prelude::*;
use crate::board::Atom;

pub const RULE: Declaration = Declaration {
    settings: &["where", "cells", "duck"],
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, SETTLE, POSTPONE, VETO),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES, IRREVERSIBLE),
    owns: &[Aspect::Turn],
    needs: &[Aspect::PlainMoves],
    ..Declaration::new("walls", build)
};

/// Which empty cells a wall may go on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Anywhere,
    /// Where the man that has moved could move next.
    InReach,
    /// Where that man came from.
    Origin,
    /// At the edge of the board, or straight beside another wall.
    Edge,
}

const SITES: [(&str, Site); 4] =
    [("anywhere", Site::Anywhere), ("in reach", Site::InReach), ("origin", Site::Origin), ("edge", Site::Edge)];

/// The most empty cells that one move fills, as castling does.
const MOST_CELLS_FILLED: u32 = 2;

/// The duck stands wherever it is most in the way, which costs the sliders most.
const DUCK_CROWDING: u64 = 125;

struct Walls {
    site: Site,
    /// Where each army may build.
    cells: PerArmy<Region>,
    /// There is one wall, which has to move to another cell.
    is_duck: bool,
    /// The straight neighbours of each cell.
    neighbours: CellMap<4>,
    build: Step,
    /// While a wall is due, where the move has ended.
    moved_to: Slot,
    /// And where it began, if the wall goes there.
    moved_from: Option<Slot>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let site = settings.read_or("where", Site::Anywhere, |site| site.choice(&SITES))?;
    let cells = settings.read_or("cells", [spec.board.cells; _], |cells| spec.read_regions(cells))?;
    let is_duck = settings.read_or("duck", false, Setting::switch)?;
    let neighbours = spec.board.neighbours(&spec.board.vectors(Atom::Straight));

    let moved_to = spec.reserve_slot(settings, "moved", SlotForm::Cell)?;
    let mut moved_from = None;
    if site == Site::Origin {
        moved_from = Some(spec.reserve_slot(settings, "left", SlotForm::Cell)?);
    }

    spec.has_walls = true;
    spec.has_split_moves = true;
    spec.profile.has_duck = is_duck;
    spec.profile.seeks_contact = !is_duck;
    if is_duck {
        spec.profile.crowding = DUCK_CROWDING;
    } else {
        // Room runs out, and then having to move is a burden.
        spec.profile.shortcuts.remove(Shortcuts::NULL_MOVE);
    }
    spec.scenery.wall_name = Some(if is_duck { "duck" } else { "wall" });
    let name = if is_duck { "the duck" } else { "a wall" };
    let action = if is_duck { "moves the duck, which belongs to nobody, to" } else { "builds a wall on" };
    let place = match site {
        Site::Anywhere if is_duck => "another empty cell",
        Site::Anywhere => "any empty cell",
        Site::InReach => "an empty cell that the man could move to next",
        Site::Origin => "the cell that the man has left",
        Site::Edge => "an empty cell at the edge of the board, or straight beside a wall",
    };
    let barred = cells.map(|allowed| spec.board.cells & !allowed);
    if spec.board.armies().any(|army| barred[army].any()) {
        spec.explain_detail(format!("Nobody may put {name} on {}.", spec.board.zone_in_words(barred)));
    }
    spec.explain(format!(
        "After each move, its player {action} {place}. Nothing can capture {name} or slide through it."
    ));
    spec.explain_notation(format!("The cell for {name} is written after the move, from where that ended: e2e4,e4d5."));
    let build = spec.reserve_verb("wall", VerbForm::TwoCells);
    Ok(Arc::new(Walls { site, cells, is_duck, neighbours, build, moved_to, moved_from }))
}

impl Site {
    fn in_words(self) -> &'static str {
        match self {
            Self::Anywhere => "an empty cell",
            Self::InReach => "an empty cell that the man could move to next",
            Self::Origin => "the cell that the man has left",
            Self::Edge => "an empty cell at the edge, or straight beside a wall",
        }
    }
}

impl Walls {
    fn name(&self) -> &'static str {
        if self.is_duck { "duck" } else { "wall" }
    }

    /// Where the wall that is due may go, whether or not that leaves a check.
    fn sites<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, moved_to: Cell) -> Cells<W> {
        let vacant = self.cells[pos.turn.seat].resized() & !pos.occupied();
        match self.site {
            Site::Anywhere => vacant,
            Site::InReach if pos.men().contains(moved_to) => vacant & rules.reach(pos, moved_to).moves,
            Site::InReach => Cells::NONE,
            Site::Origin => vacant & self.moved_from.and_then(|slot| pos.cell_in(slot)).into_iter().collect(),
            Site::Edge => {
                let open = rules.tables.cells & !pos.walls();
                let most_neighbours = rules.spec.board.vectors(Atom::Straight).len() as u32;
                vacant.select(|cell| (open & self.neighbours[cell].resized()).count() < most_neighbours)
            }
        }
    }

    fn put_wall<const W: usize>(&self, pos: &mut Position<W>, cell: Cell) {
        for old in pos.walls().when(self.is_duck) {
            pos.toggle_wall(old);
        }
        pos.toggle_wall(cell);
    }
}

/// Whether the mover has to stay out of check, which the wall can decide.
fn minds_check<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    pos.royal(pos.turn.seat).is_some() || rules.has_hook(Hooks::CHECKERS)
}

impl<const W: usize> Rule<W> for Walls {
    fn resume(&self, _: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if pos.cell_in(self.moved_to).is_some() != (pos.turn.made == 1) || pos.turn.left() != 1 {
            return Err(InvalidState::new("a wall is due just when turn=1/2 and moved= are both given"));
        }
        if self.is_duck && pos.walls().count() > 1 {
            return Err(InvalidState::new("there is only one duck"));
        }
        Ok(())
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if pos.turn.made > 0 {
            scope.hold_men();
            return;
        }

        // A wall that may go anywhere lacks room only on a board that is nearly full.
        let room = self.cells[pos.turn.seat].resized::<W>() & !pos.occupied();
        let is_cramped = self.site != Site::Anywhere || room.count() <= MOST_CELLS_FILLED;
        if is_cramped || minds_check(rules, pos) {
            scope.doubt_all();
        }
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        let Some(moved_to) = pos.cell_in(self.moved_to).filter(|_| pos.turn.made > 0) else { return };
        let mut sites = self.sites(rules, pos, moved_to);
        if minds_check(rules, pos) {
            sites = sites.select(|cell| {
                let mut after = *pos;
                self.put_wall(&mut after, cell);
                !rules.in_check(&after, pos.turn.seat)
            });
        }
        sink.spread(self.build.with_from(moved_to), sites);
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.with_from(0).with_to(0) != self.build {
            return;
        }
        self.put_wall(pos, step.to());
        for slot in std::iter::once(self.moved_to).chain(self.moved_from) {
            pos.set_slot(slot, 0);
        }
        rules.end_turn(pos);
    }

    fn settle(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        pos.turn.await_one_more(true);
        pos.set_cell_in(self.moved_to, Some(made.step.to()));
        if let Some(slot) = self.moved_from {
            pos.set_cell_in(slot, made.step.is_move().then_some(made.step.from()));
        }
    }

    fn postpones_check(&self, pos: &Position<W>) -> bool {
        pos.turn.made > 0
    }

    fn vetoes(&self, rules: &Ruleset<W>, _: &Position<W>, step: Step, after: &Position<W>) -> bool {
        self.sites(rules, after, step.to()).is_empty()
    }

    fn objection(&self, _: &Ruleset<W>, pos: &Position<W>) -> String {
        let wall = self.name();
        if pos.turn.made > 0 {
            return format!("the {wall} is due, written from the cell where the move ended");
        }
        format!("it leaves no cell for the {wall}")
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Cell(cell) = attempt else { return None };
        let moved_to = pos.cell_in(self.moved_to).filter(|_| pos.turn.made > 0)?;
        let words = if self.is_duck && pos.walls().contains(cell) {
            "it has to move to another cell".into()
        } else if pos.occupied().contains(cell) {
            "it needs an empty cell".into()
        } else if !self.cells[pos.turn.seat].contains(cell) {
            format!("it may go only on {}", rules.spec.board.region_in_words(self.cells[pos.turn.seat]))
        } else if !self.sites(rules, pos, moved_to).contains(cell) {
            format!("it has to go on {}", self.site.in_words())
        } else {
            "that would leave you in check".to_string()
        };
        Some(format!("the {} cannot go on {}: {words}", self.name(), rules.spec.board.name(cell)))
    }

    fn duty(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Duty> {
        (pos.turn.made > 0)
            .then(|| Duty { deed: format!("place the {}", self.name()), cell: self.site.in_words().into() })
    }
}
