//! A line of play with its comments and variations. As in PGN, a variation takes the place of a whole turn.

use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Note;
use hensoku_core::position::Step;

/// Names a line for as long as its room is open.
pub type LineId = usize;

/// A point in a game is given as the number of steps before it, from the start of the game.
#[derive(Clone)]
pub(super) struct Line {
    pub id: LineId,
    pub start: usize,
    pub steps: Vec<ListedStep>,
    /// In order, each with its point. A variation stands after the turn that it replaces.
    pub asides: Vec<(usize, Aside)>,
}

#[derive(Clone)]
pub(super) enum Aside {
    Comment(String),
    Glyph(u8),
    Variation(Line),
}

/// SAN is slow to write, so each step's is kept.
#[derive(Clone)]
pub(super) struct ListedStep {
    pub step: Step,
    pub san: String,
    pub actor: Army,
    /// Whose turn it was. An answer to a proposal is listed in that turn.
    pub seat: Army,
    pub move_number: u16,
    pub begins_turn: bool,
    /// It is one of a whole array that a seat places in one turn.
    pub is_set_up: bool,
    /// What the umpire told both players.
    pub announcement: Option<String>,
}

impl Line {
    /// The steps of a game from `start` on.
    pub fn new(id: LineId, start: usize, game: &Game) -> Self {
        let mut line = Self { id, start, steps: Vec::new(), asides: Vec::new() };
        line.catch_up(game);
        line
    }

    pub fn end(&self) -> usize {
        self.start + self.steps.len()
    }

    /// Lists the steps that a game has made beyond the end of this line.
    pub fn catch_up(&mut self, truth: &Game) {
        let mut game = truth.truncated(self.end());
        for step in truth.steps_in(self.end()..truth.played()) {
            let mut listed = ListedStep {
                step,
                san: if step == Step::NONE { game.step_text(step) } else { game.san(step).to_string() },
                actor: game.seat_to_act(),
                seat: game.turn().seat,
                move_number: game.move_number(),
                begins_turn: game.begins_turn(game.played()),
                is_set_up: game.turn().is_set_up(),
                announcement: None,
            };
            game.play(&[step]);
            listed.announcement = game.announcement();
            self.steps.push(listed);
        }
    }

    pub fn steps_from(&self, point: usize) -> Vec<Step> {
        self.steps[point - self.start..].iter().map(|listed| listed.step).collect()
    }

    /// The asides as PGN has them.
    pub fn notes(&self) -> Vec<(usize, Note)> {
        let note = |aside: &Aside| match aside {
            Aside::Comment(text) => Note::Comment(text.clone()),
            Aside::Glyph(glyph) => Note::Glyph(*glyph),
            Aside::Variation(line) => Note::Variation(line.steps_from(line.start), line.notes()),
        };
        self.asides.iter().map(|(point, aside)| (*point, note(aside))).collect()
    }

    pub fn variations(&self) -> impl Iterator<Item = &Line> {
        self.asides.iter().filter_map(|(_, aside)| aside.as_variation())
    }

    /// The lines that lead to the one with an id, from this one down to it.
    pub fn lineage(&self, id: LineId) -> Option<Vec<&Line>> {
        let mut lines = if self.id == id { Vec::new() } else { self.variations().find_map(|line| line.lineage(id))? };
        lines.insert(0, self);
        Some(lines)
    }

    pub fn find_mut(&mut self, id: LineId) -> Option<&mut Line> {
        if self.id == id {
            return Some(self);
        }
        self.asides.iter_mut().find_map(|(_, aside)| match aside {
            Aside::Variation(line) => line.find_mut(id),
            _ => None,
        })
    }

    /// This line or a variation, if it goes on from `branch` with these steps.
    pub fn continuation(&self, branch: usize, steps: &[Step]) -> Option<&Line> {
        if self.steps_from(branch).starts_with(steps) {
            return Some(self);
        }
        self.variations().filter(|line| line.start == branch).find_map(|line| line.continuation(branch, steps))
    }

    /// How many variations lie within each other, at most.
    pub fn depth(&self) -> usize {
        self.variations().map(|line| line.depth() + 1).max().unwrap_or(0)
    }

    pub fn add_variation(&mut self, variation: Line) {
        let later_steps = &self.steps[variation.start + 1 - self.start..];
        let turn_end = variation.start + 1 + later_steps.iter().take_while(|listed| !listed.begins_turn).count();
        self.add_aside(turn_end, Aside::Variation(variation));
    }

    /// Puts it after the others at that point.
    fn add_aside(&mut self, point: usize, aside: Aside) {
        let index = self.asides.partition_point(|&(other, _)| other <= point);
        self.asides.insert(index, (point, aside));
    }

    pub fn remove_variation(&mut self, id: LineId) -> Option<Line> {
        self.take_variations(|line| line.id == id).pop()
    }

    fn take_variations(&mut self, is_wanted: impl Fn(&Line) -> bool) -> Vec<Line> {
        let taken = self.asides.extract_if(.., |(_, aside)| aside.as_variation().is_some_and(&is_wanted));
        taken.filter_map(|(_, aside)| if let Aside::Variation(line) = aside { Some(line) } else { None }).collect()
    }

    /// Exchanges a variation with the part of this line that it replaces. That part gets the variation's id.
    pub fn promote(&mut self, id: LineId) {
        let Some(promoted) = self.remove_variation(id) else { return };
        let branch = promoted.start;
        let siblings = self.take_variations(|line| line.start == branch);
        let kept_asides = self.asides.partition_point(|&(point, _)| point <= branch);
        let demoted = Line {
            id,
            start: branch,
            steps: self.steps.split_off(branch - self.start),
            asides: self.asides.split_off(kept_asides),
        };

        self.steps.extend(promoted.steps);
        self.asides.extend(promoted.asides);
        for variation in std::iter::once(demoted).chain(siblings) {
            self.add_variation(variation);
        }
    }

    /// Drops all after a point. A variation on a turn that has begun by then stays.
    pub fn truncate(&mut self, end: usize) {
        self.steps.truncate(end - self.start);
        self.asides.retain(|(point, aside)| aside.as_variation().map_or(*point <= end, |line| line.start < end));
        for (point, _) in &mut self.asides {
            *point = end.min(*point);
        }
    }

    pub fn comment_at(&self, point: usize) -> String {
        let comments = self.asides.iter().filter_map(|(other, aside)| match aside {
            Aside::Comment(text) if *other == point => Some(text.as_str()),
            _ => None,
        });
        comments.collect::<Vec<_>>().join(" ")
    }

    /// Replaces the comments at a point. The new one comes before the variations there, so that it follows its move.
    pub fn set_comment(&mut self, point: usize, text: String) {
        self.asides.retain(|(other, aside)| *other != point || !matches!(aside, Aside::Comment(_)));
        if text.is_empty() {
            return;
        }
        let comes_before =
            |(other, aside): &&(usize, Aside)| *other < point || (*other == point && aside.as_variation().is_none());
        let index = self.asides.iter().take_while(comes_before).count();
        self.asides.insert(index, (point, Aside::Comment(text)));
    }
}

impl Aside {
    pub fn as_variation(&self) -> Option<&Line> {
        if let Self::Variation(line) = self { Some(line) } else { None }
    }
}
