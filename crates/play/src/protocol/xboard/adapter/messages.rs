//! What the adapter tells a person, in the names that XBoard gives the squares.

use super::layout::Place;
use super::screen::Ply;
use super::{Adapter, PlyError, proposal};
use crate::sitting::Sitting;
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::position::{Step, Tag};
use hensoku_core::words::list;

/// A roll that has been played.
struct Roll<'a> {
    seat_name: &'a str,
    /// Such as `3-5`.
    faces: String,
}

impl Adapter {
    fn square_name(&self, place: Place) -> String {
        self.screen().name(self.layout.square(place))
    }

    fn name_on_first_board(&self, cell: Cell) -> String {
        self.square_name(Place { cell, is_on_second_board: false })
    }

    /// A sentence of the engine's, with squares in place of cells.
    pub(super) fn relabel(&self, game: &Game, text: &str) -> String {
        let is_separator = |symbol: char| !symbol.is_ascii_alphanumeric();
        let mut relabelled = String::new();
        for part in text.split_inclusive(is_separator) {
            let word = part.trim_end_matches(is_separator);
            match game.variant.spec().board.cell_named(word) {
                Some(cell) => relabelled += &self.name_on_first_board(cell),
                None => relabelled += word,
            }
            relabelled += &part[word.len()..];
        }
        relabelled
    }

    /// What the umpire has last said, in a game that has one.
    pub fn announcement(&self, game: &Game) -> Option<String> {
        game.announcement().map(|words| self.relabel(game, &words))
    }

    /// The turns of a line.
    pub fn write_turns(&self, game: &Game, steps: &[Step]) -> Vec<String> {
        let mut later = game.clone();
        let mut turns = Vec::new();
        for turn in game.turns(steps) {
            let mut texts = Vec::new();
            for &step in turn {
                texts.push(self.write_step(&later, step));
                // A try may have no place among the steps of a view.
                if !later.is_blind() {
                    later.play(&[step]);
                }
            }
            turns.push(texts.join(","));
        }
        turns
    }

    fn write_step(&self, game: &Game, step: Step) -> String {
        let text = game.step_text(step);
        if !step.is_move() {
            return self.relabel(game, &text);
        }

        let is_on_second_board = man_on(game, step.from()).is_some_and(|man| man.is(Flag::SecondBoard));
        let cells = match step.tag() {
            Tag::Via | Tag::Castle => vec![step.from(), step.via(), step.to()],
            _ => vec![step.from(), step.to()],
        };
        let mut squares = String::new();
        let mut rest = text.as_str();
        for cell in cells {
            if let Some(tail) = rest.strip_prefix(game.variant.spec().board.name(cell)) {
                squares += &self.square_name(Place { cell, is_on_second_board });
                rest = tail;
            }
        }
        squares + rest
    }

    /// What sets a step apart from the others that have its drag.
    pub(super) fn distinguish(&self, game: &Game, step: Step) -> String {
        let spec = game.variant.spec();
        let mut parts = Vec::new();
        if let Some(kind) = step.kind() {
            parts.push(spec.piece(kind).name.clone());
        }
        if let Some(gate) = step.gate() {
            parts.push(format!("bringing in the {}", spec.piece(gate.kind).name));
        }
        let kind = step.kind().or_else(|| man_on(game, step.from()).map(Man::kind));
        let facings = kind.map_or(1, |kind| spec.piece(kind).facings.notches);
        if facings > 1 {
            parts.push(match u32::from(step.notches()) * 360 / u32::from(facings) {
                0 => "not turning".into(),
                degrees @ 1..=180 => format!("turning {degrees} degrees right"),
                degrees => format!("turning {} degrees left", 360 - degrees),
            });
        }
        if parts.is_empty() { self.write_step(game, step) } else { parts.join(" ") }
    }

    /// Why a ply is no step.
    pub(super) fn objection(&self, known: &Game, ply: Ply) -> PlyError {
        let text = match self.as_step_text(known, ply) {
            Ok(text) => text,
            Err(error) => return error,
        };
        match proposal::accepted(known).as_ref().unwrap_or(known).read_step(&text) {
            Ok(_) => PlyError::NoStep,
            Err(error) => PlyError::Illegal { reason: self.relabel(known, &error.reason) },
        }
    }

    /// A ply in the engine's own notation, without its suffix.
    fn as_step_text(&self, game: &Game, ply: Ply) -> Result<String, PlyError> {
        let spec = game.variant.spec();
        let cell_name =
            |square| self.layout.cell_at(square).map(|cell| spec.board.name(cell)).ok_or(PlyError::NotInGame);
        match ply {
            Ply::Pass => Err(PlyError::NoPassing),
            Ply::Move { from, to, .. } => Ok(format!("{}{}", cell_name(from)?, cell_name(to)?)),
            Ply::Drop { letter, to } => {
                let man = self.layout.pictures.man(game.seat_to_act(), letter).ok_or(PlyError::NotInGame)?;
                Ok(format!("{}@{}", spec.piece(man.kind()).letter, cell_name(to)?))
            }
        }
    }

    /// For the message bar: who has to do what, or the roll, what it allows and the roll before. The bar may cut off
    /// the end.
    pub fn situation(&self, sitting: &Sitting) -> String {
        let game = sitting.truth();
        if sitting.is_set_up_due() {
            return "Place the men in your hand.".into();
        }
        if let Some(kind) = kind_to_put_back(game) {
            return format!("Put back the {}: move any man there.", game.variant.spec().piece(kind).name);
        }

        let mut rolls = rolls_from_last(game);
        let Some(roll) = rolls.next() else { return turn_in_words(game) };
        if game.side_to_act() != self.colour_to_move() {
            return format!("Roll {} allows no move. Make any, to pass.", roll.faces);
        }
        let turn = game.turn();
        let allowance = if turn.length > 1 { format!("{} left", turn.left()) } else { movable_pieces(game) };
        let mut text = format!("Roll {}: {allowance}.", roll.faces);
        if let Some(earlier) = rolls.next() {
            text += &format!(" {} had {}.", earlier.seat_name, earlier.faces);
        }
        text
    }

    /// How a person can put the screen right while the engine may not.
    pub fn repairs(&self, sitting: &Sitting) -> Option<String> {
        let plies = self.corrections(sitting);
        if plies.is_empty() || sitting.truth().has_secrets() {
            return None;
        }
        let write = |ply| if ply == Ply::Pass { "a pass".into() } else { self.screen().write_ply(ply) };
        let plies: Vec<String> = plies.into_iter().map(write).collect();
        Some(format!("To finish drawing this, enter {}. A click on the other clock passes", list(&plies, "and")))
    }

    /// The men that are hidden from the person, for a game that has been given up.
    pub fn hidden_men(&self, sitting: &Sitting) -> Option<String> {
        let viewer = sitting.viewer()?;
        let game = sitting.truth();
        let mut names = Vec::new();
        for (cell, man) in game.men() {
            if man.army() != viewer {
                let letter = game.variant.spec().piece(man.kind()).letter;
                names.push(format!("{letter}{}", self.name_on_first_board(cell)));
            }
        }
        Some(format!("The hidden men: {}", names.join(" ")))
    }
}

fn man_on(game: &Game, wanted: Cell) -> Option<Man> {
    game.men().into_iter().find(|&(cell, _)| cell == wanted).map(|(_, man)| man)
}

/// The kind of the man that has to be put on the board, if that is all that can be done in the middle of a turn.
fn kind_to_put_back(game: &Game) -> Option<Kind> {
    let steps = game.steps();
    let is_mid_turn = !game.turn().is_placing && game.turn().made > 0;
    if !is_mid_turn || steps.iter().any(|step| step.tag() != Tag::Drop) {
        return None;
    }
    steps.first()?.kind()
}

fn rolls_from_last(game: &Game) -> impl Iterator<Item = Roll<'_>> {
    let steps = game.steps_in(0..game.played()).into_iter().enumerate();
    steps.rev().filter(|(_, step)| step.tag() == Tag::Roll).map(|(played, roll)| Roll {
        seat_name: game.variant.spec().board.army_name(game.truncated(played).seat_to_act()),
        faces: game.step_text(roll).matches(char::is_numeric).collect::<Vec<_>>().join("-"),
    })
}

fn turn_in_words(game: &Game) -> String {
    let turn = game.turn();
    if turn.length <= 1 || turn.is_placing {
        return game.situation();
    }
    let seat = game.variant.spec().board.army_name(game.seat_to_act());
    format!("{seat}: move {} of {}.", turn.made + 1, turn.length)
}

/// The names of the kinds that have a legal move.
fn movable_pieces(game: &Game) -> String {
    let steps = game.steps();
    let can_move = |cell| steps.iter().any(|step| step.is_move() && step.from() == cell);
    let kinds = game.men().into_iter().filter(|&(cell, _)| can_move(cell)).map(|(_, man)| man.kind()).collect();
    list(&game.variant.spec().names_of(kinds), "or")
}
