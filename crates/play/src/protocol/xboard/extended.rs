//! What the extended protocol adds to XBoard's: seats, their clocks, an umpire, and games and positions as JSON.

use super::XBoard;
use crate::drawing;
use crate::output::say;
use crate::protocol::{Refusal, read_number, seconds};
use hensoku_core::ruleset::Secrets;
use hensoku_core::words::{list, quoted, split_word};

pub const COMMANDS: [&str; 6] = ["seat", "clocks", "nodes", "umpire", "describe", "show"];

impl XBoard {
    pub(super) fn obey_extended(&mut self, command: &str, rest: &str) -> Result<(), Refusal> {
        if self.is_lost {
            return Err("there is no legal position".into());
        }
        match command {
            "seat" => self.sit_down(rest)?,
            "clocks" => {
                let mut times = rest.split_whitespace().skip(self.session.game.seat_to_act().index());
                self.clock.left = seconds(read_number(command, times.next().unwrap_or_default())? / 1000.0);
            }
            "nodes" => self.clock.nodes = Some(read_number(command, rest)? as u64),
            "umpire" => self.hear_umpire(rest)?,
            "describe" => say!("game {}", drawing::game_as_json(&self.session.game)),
            _ => say!("position {}", drawing::position_as_json(&self.session.game)),
        }
        Ok(())
    }

    fn sit_down(&mut self, name: &str) -> Result<(), Refusal> {
        let spec = self.session.game.variant.spec();
        let names: Vec<&str> = spec.board.armies().map(|seat| spec.board.army_name(seat)).collect();
        let seat = spec.board.armies().find(|&seat| names[seat.index()].eq_ignore_ascii_case(name));
        let seat = seat.ok_or_else(|| format!("{} is not {}", quoted(name), list(&names, "or")))?;
        (self.seat, self.is_refereed) = (Some(spec.side_of(seat)), true);
        Ok(())
    }

    fn hear_umpire(&mut self, text: &str) -> Result<(), Refusal> {
        let (game, (event, rest)) = (&mut self.session.game, split_word(text));
        let seat = self.seat.filter(|_| self.is_refereed).ok_or("an umpire speaks only after seat")?;
        match game.variant.spec().secrets {
            Secrets::Men { .. } => game.hear(seat, &event, rest)?,
            // Any array can stand in for the hidden one, since the engine never looks at it.
            Secrets::Array if event == "placed" => game.place_anyhow(|side| side != seat),
            _ => return Err(format!("in this game an umpire does not say {}", quoted(&event)).into()),
        }
        Ok(())
    }
}
