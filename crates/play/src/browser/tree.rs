//! All the lines of a game. Points are counted as in [`Line`], and an id has to be that of a line in the tree.

use super::line::{Aside, Line, LineId, ListedStep};
use hensoku_core::game::Game;
use hensoku_core::pgn::Note;
use hensoku_core::position::Step;

pub(super) const MAIN_LINE: LineId = 0;

#[derive(Clone)]
pub(super) struct Tree {
    pub main: Line,
    last_id: LineId,
}

impl Tree {
    pub fn new(game: &Game, notes: Vec<(usize, Note)>) -> Self {
        let mut last_id = MAIN_LINE;
        let mut main = Line::new(MAIN_LINE, 0, game);
        annotate(&mut main, game, notes, &mut last_id);
        Self { main, last_id }
    }

    /// From the main line down to one.
    pub fn lineage(&self, id: LineId) -> Vec<&Line> {
        self.main.lineage(id).expect("the line is in the tree")
    }

    pub fn line_mut(&mut self, id: LineId) -> &mut Line {
        self.main.find_mut(id).expect("the line is in the tree")
    }

    pub fn parent_of(&self, id: LineId) -> Option<LineId> {
        self.lineage(id).iter().nth_back(1).map(|parent| parent.id)
    }

    /// From the start of the game to the end of a line.
    pub fn listed_steps(&self, id: LineId) -> Vec<&ListedStep> {
        let mut steps = Vec::new();
        for line in self.lineage(id) {
            steps.truncate(line.start);
            steps.extend(&line.steps);
        }
        steps
    }

    pub fn steps(&self, id: LineId) -> Vec<Step> {
        self.listed_steps(id).into_iter().map(|listed| listed.step).collect()
    }

    /// The line that ends after these steps, from the start of the game.
    pub fn line_of(&self, steps: &[Step]) -> Option<LineId> {
        (MAIN_LINE..=self.last_id).find(|&id| self.main.lineage(id).is_some() && self.steps(id) == steps)
    }

    /// The line that has the step before a point, on the way to the end of another.
    pub fn owner(&self, id: LineId, point: usize) -> &Line {
        self.lineage(id).into_iter().rfind(|line| line.start < point).unwrap_or(&self.main)
    }

    /// The line with the steps of a game that follows another line as far as `point`. It is added if there is none.
    pub fn graft(&mut self, id: LineId, point: usize, game: &Game) -> LineId {
        let branch = game.truncated(point + 1).start_of_last_turn();
        let steps = game.steps_in(branch..game.played());
        if self.steps(id)[branch..].starts_with(&steps) {
            return id;
        }
        let owner = self.owner(id, branch);
        if let Some(known) = owner.continuation(branch, &steps) {
            return known.id;
        }

        let owner = owner.id;
        self.last_id += 1;
        let variation = Line::new(self.last_id, branch, game);
        self.line_mut(owner).add_variation(variation);
        self.last_id
    }

    /// Deletes the step after a point and all that follows from it, and returns a line that has the point.
    pub fn cut(&mut self, id: LineId, point: usize) -> LineId {
        let owner = self.owner(id, point + 1).id;
        let parent = self.parent_of(owner);
        let line = self.line_mut(owner);

        // The other moves at that point do not follow from the step, so the first of them takes its place.
        let heir = line.variations().find(|variation| variation.start == point).map(|heir| heir.id);
        if let Some(heir) = heir {
            line.promote(heir);
            line.remove_variation(heir);
        } else if let Some(parent) = parent.filter(|_| line.start == point) {
            self.line_mut(parent).remove_variation(owner);
            return parent;
        } else {
            line.truncate(point);
        }
        owner
    }
}

/// Gives a line the notes that PGN has for it. `game` stands at its end.
fn annotate(line: &mut Line, game: &Game, notes: Vec<(usize, Note)>, last_id: &mut LineId) {
    for (point, note) in notes {
        let aside = match note {
            Note::Comment(text) => Aside::Comment(text),
            Note::Glyph(glyph) => Aside::Glyph(glyph),
            Note::Variation(steps, notes) => {
                let mut other = game.truncated(point);
                let branch = other.start_of_last_turn();
                other.go_back_to(branch);
                other.play(&steps);

                *last_id += 1;
                let mut variation = Line::new(*last_id, branch, &other);
                annotate(&mut variation, &other, notes, last_id);
                Aside::Variation(variation)
            }
        };
        line.asides.push((point, aside));
    }
}
