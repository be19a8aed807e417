//! A move or a drop in words, before any rule's effect.

use super::{Event, EventKind, Mark, Teller};
use crate::board::Cell;
use crate::english::indefinite;
use crate::piece::Man;
use crate::position::{Position, Step, Tag};
use crate::ruleset::Hooks;
use crate::words::list;

/// A verb, in the infinitive and in the past.
type Verb = (&'static str, &'static str);

const MOVE: Verb = ("move", "moved");
const PLACE: Verb = ("place", "placed");
const CASTLE: Verb = ("castle", "castled");
const SHOOT: Verb = ("shoot", "shot");
const TURN: Verb = ("turn", "turned");
const FLIP: Verb = ("flip", "flipped");
const PROMOTE: Verb = ("promote", "promoted");

pub(super) struct Deed<'a, const W: usize> {
    teller: &'a Teller<'a, W>,
    pos: &'a Position<W>,
    step: Step,
    /// The men that it takes, from the nearest.
    victims: Vec<(Cell, Man)>,
}

impl<'a, const W: usize> Deed<'a, W> {
    pub fn of(teller: &'a Teller<'a, W>, pos: &'a Position<W>, step: Step) -> Self {
        let rules = teller.rules;
        let mut cells = Vec::new();
        if teller.viewer.is_none() && step.is_move() {
            cells.extend(rules.swept(pos, step));
            cells.sort_by_key(|&cell| rules.spec.board.distance(step.from(), cell));
            cells.extend(rules.victim(pos, step).map(|_| rules.capture_cell(pos, step)));
        }
        let victims = cells.into_iter().map(|cell| (cell, pos.at(cell))).collect();
        Self { teller, pos, step, victims }
    }

    /// Such as "move the knight from g1 to f3".
    pub fn infinitive(&self) -> String {
        let ((verb, _), rest) = self.words();
        format!("{verb} {rest}")
    }

    pub fn done(&self) -> Event {
        let step = self.step;
        let ((_, verb), rest) = self.words();
        let aside = self.victims.iter().filter(|&&(cell, _)| cell != step.to());
        let mut marks: Vec<(Cell, Mark)> = aside.map(|&(cell, _)| (cell, Mark::Removed)).collect();
        if step.tag() == Tag::Castle {
            marks.extend([step.via(), self.teller.rules.rook_target(step)].map(|cell| (cell, Mark::Moved)));
        }
        marks.extend(step.gate().map(|gate| (gate.cell, Mark::Arrived)));

        Event {
            kind: if self.victims.is_empty() { EventKind::Move } else { EventKind::Capture },
            sentence: format!("{} {verb} {rest}.", self.teller.name(self.pos.turn.seat)),
            step: Some(step),
            marks,
        }
    }

    /// The verb, and all that follows it.
    fn words(&self) -> (Verb, String) {
        let step = self.step;
        let (verb, object, details) = match step.tag() {
            Tag::Drop => (PLACE, self.dropped(), Vec::new()),
            Tag::Token => return self.token_words(),
            Tag::Castle => (CASTLE, self.castling(), self.details()),
            Tag::Via if self.is_shot() => {
                return (SHOOT, format!("{} with {}", self.teller.men_in_words(&self.victims), self.standing_mover()));
            }
            Tag::Move if step.from() == step.to() => return self.words_in_place(),
            _ => (MOVE, self.way(), self.details()),
        };
        if details.is_empty() { (verb, object) } else { (verb, format!("{object}, {}", list(&details, "and"))) }
    }

    /// A captor that goes on can come back to its start too, but it has then been on the victim's cell.
    fn is_shot(&self) -> bool {
        let motions = &self.teller.rules.spec.piece(self.pos.at(self.step.from()).kind()).motions;
        self.step.from() == self.step.to() && motions.iter().any(|motion| motion.is_shot)
    }

    fn cell(&self, cell: Cell) -> &str {
        self.teller.rules.spec.board.name(cell)
    }

    /// "the knight", or "Red's knight" if it is of another army than the seat's own.
    fn man(&self, man: Man) -> String {
        if man.army() == self.pos.turn.seat {
            format!("the {}", self.teller.kind_name(man))
        } else {
            self.teller.man_in_words(man)
        }
    }

    fn standing_mover(&self) -> String {
        let from = self.step.from();
        format!("{} on {}", self.man(self.pos.at(from)), self.cell(from))
    }

    fn way(&self) -> String {
        let step = self.step;
        let mover = self.man(self.pos.at(step.from()));
        let way = format!("{mover} from {} to {}", self.cell(step.from()), self.cell(step.to()));
        if step.tag() == Tag::Via { format!("{way} by way of {}", self.cell(step.via())) } else { way }
    }

    fn castling(&self) -> String {
        let step = self.step;
        let king = self.man(self.pos.at(step.from()));
        let rook = self.man(self.pos.at(step.via()));
        let rook_target = self.cell(self.teller.rules.rook_target(step));
        format!("with {king} to {} and {rook} to {rook_target}", self.cell(step.to()))
    }

    fn dropped(&self) -> String {
        let rules = self.teller.rules;
        let seat = self.pos.turn.seat;
        let supplier = rules.rules_with(Hooks::SUPPLY).iter().find_map(|rule| rule.supplier(self.pos));
        let man = Man::new(supplier.unwrap_or(seat), self.step.kind().unwrap_or_default());
        let cell = self.cell(self.step.to());

        let lifted = self.pos.at(self.step.to());
        if man.army() != seat {
            format!("{} on {cell}", self.teller.man_in_words(man))
        } else if lifted != Man::NOBODY {
            format!("{} on {cell}, in place of {}", indefinite(self.teller.kind_name(man)), self.man(lifted))
        } else {
            format!("{} on {cell}", indefinite(self.teller.kind_name(man)))
        }
    }

    fn token_words(&self) -> (Verb, String) {
        let step = self.step;
        let token = self.teller.token_name();
        if step.from() == step.to() {
            return (FLIP, format!("the {token} on {}", self.cell(step.to())));
        }
        let flip = if step.notches() > 0 { ", flipping it" } else { "" };
        (MOVE, format!("the {token} from {} to {}{flip}", self.cell(step.from()), self.cell(step.to())))
    }

    fn words_in_place(&self) -> (Verb, String) {
        match self.new_kind() {
            Some(kind) => (PROMOTE, format!("{} to {kind}", self.standing_mover())),
            None => (TURN, self.standing_mover()),
        }
    }

    fn new_kind(&self) -> Option<String> {
        self.step.kind().map(|kind| indefinite(&self.teller.rules.spec.piece(kind).name))
    }

    /// What else a move does, each as a participle.
    fn details(&self) -> Vec<String> {
        let step = self.step;
        let spec = &self.teller.rules.spec;
        let mut details = Vec::new();
        match self.victims[..] {
            [] => {}
            [(cell, man)] if cell == step.to() => details.push(format!("capturing {}", self.teller.man_in_words(man))),
            _ => {
                let manner = if step.tag() == Tag::EnPassant { " en passant" } else { "" };
                details.push(format!("capturing {}{manner}", self.teller.men_in_words(&self.victims)));
            }
        }
        if let Some(kind) = self.new_kind() {
            let turns_back = spec.piece(self.pos.at(step.from()).kind()).base.is_some();
            details.push(if turns_back { format!("making it {kind}") } else { format!("promoting to {kind}") });
        }
        if step.notches() > 0 {
            details.push("turning it".into());
        }
        if let Some(gate) = step.gate() {
            let man = indefinite(&spec.piece(gate.kind).name);
            details.push(format!("bringing in {man} on {}", self.cell(gate.cell)));
        }
        details
    }
}
