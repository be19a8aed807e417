//! What the extended protocol adds to XBoard's: seats, their clocks, an umpire, and games and positions as JSON.

use super::XBoard;
use crate::drawing;
use crate::output::say;
use crate::protocol::error::XBoardError;
use crate::protocol::numbers::{milliseconds, read_number};
use hensoku_core::ruleset::Secrets;
use hensoku_core::words::split_word;
use serde::Serialize;

pub const COMMANDS: [&str; 6] = ["seat", "clocks", "nodes", "umpire", "describe", "show"];

impl XBoard {
    pub(super) fn execute_extended(&mut self, command: &str, arguments: &str) -> Result<(), XBoardError> {
        if !self.has_position {
            return Err(XBoardError::NoPosition);
        }
        match command {
            "seat" => self.take_seat(arguments)?,
            "clocks" => {
                let time = arguments.split_whitespace().nth(self.session.game().seat_to_act().index());
                self.clock.left = milliseconds(read_number(command, time.unwrap_or_default())?);
            }
            "nodes" => self.clock.nodes = Some(read_number(command, arguments)? as u64),
            "umpire" => self.hear_umpire(arguments)?,
            "describe" => say!("game {}", with_sorted_keys(drawing::game_as_json(self.session.game()))),
            "show" => say!("position {}", with_sorted_keys(drawing::position_as_json(self.session.game()))),
            _ => return Err(XBoardError::UnknownCommand),
        }
        Ok(())
    }

    fn take_seat(&mut self, name: &str) -> Result<(), XBoardError> {
        let spec = self.session.game().variant.spec();
        let board = &spec.board;
        let Some(seat) = board.armies().find(|&seat| board.army_name(seat).eq_ignore_ascii_case(name)) else {
            let seats = board.armies().map(|seat| board.army_name(seat).into()).collect();
            return Err(XBoardError::UnknownSeat { name: name.into(), seats });
        };
        self.engine_side = Some(spec.side_of(seat));
        self.is_refereed = true;
        Ok(())
    }

    fn hear_umpire(&mut self, arguments: &str) -> Result<(), XBoardError> {
        let own_side = match self.engine_side {
            Some(side) if self.is_refereed => side,
            _ => return Err(XBoardError::UmpireBeforeSeat),
        };
        let (event, fields) = split_word(arguments);
        let game = self.session.sitting.edit();
        match game.variant.spec().secrets {
            Secrets::Men { .. } => game.hear(own_side, &event, fields)?,
            // Any array can stand in for the hidden one, since the engine never looks at it.
            Secrets::Array if event == "placed" => game.place_first_legal(|side| side != own_side),
            _ => return Err(XBoardError::UnknownUmpireEvent { event }),
        }
        Ok(())
    }
}

/// JSON as the manual's transcripts show it.
fn with_sorted_keys(value: impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("plain data has a JSON form")
}
