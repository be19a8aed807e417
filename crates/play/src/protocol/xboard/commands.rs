//! What each command does, and the commands that set up a game.

use super::adapter::{self, Adapter, Layout, PositionError};
use super::settings::Settings;
use super::{GameProgress, HARMLESS_COMMANDS, XBoard, dialect, extended, offer, tell_error};
use crate::NAME_AND_VERSION;
use crate::output::say;
use crate::protocol::error::{OptionError, XBoardError};
use crate::protocol::input::ensure_whole;
use crate::protocol::numbers::{centiseconds, read_number, seconds};
use crate::protocol::options::{self, OPTIONS, OptionType};
use hensoku_core::board::Army;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::split_word;
use std::sync::Arc;

impl XBoard {
    pub(super) fn execute(&mut self, line: &str) -> Result<(), XBoardError> {
        let (command, arguments) = split_word(line);
        let command = command.as_str();
        if let Err(error) = ensure_whole(line) {
            if command == "setboard" {
                self.has_position = false;
            }
            return Err(error.into());
        }
        if self.is_extended() && extended::COMMANDS.contains(&command) {
            return self.execute_extended(command, arguments);
        }
        if self.execute_for_drawn_game(command, arguments)? {
            return Ok(());
        }
        self.execute_standard(command, arguments, line)
    }

    fn execute_standard(&mut self, command: &str, arguments: &str, line: &str) -> Result<(), XBoardError> {
        match command {
            "protover" => self.list_features(),
            "accepted" if arguments == "hensoku" => self.notation = dialect::Notation::Own,
            "ping" => say!("pong {arguments}"),
            "new" => self.new_game()?,
            "variant" => {
                self.choose_game(arguments)?;
                self.warn_of_eval_file();
            }
            "setboard" => self.set_board(arguments),
            "edit" => {
                // Its lines look like moves, and the old position must not be played on.
                self.abandon_game();
                self.has_position = false;
                return Err(XBoardError::NoEdit);
            }
            "usermove" if self.adapter.is_none() && self.is_dummy_move(arguments) => {}
            "usermove" => self.receive_move(arguments),
            "force" => self.enter_force_mode(),
            "result" => self.end_game(arguments),
            "lift" => self.highlight_targets(arguments),
            "go" => self.go()?,
            "playother" => self.play_other(),
            "undo" => self.take_back_turns(1)?,
            "remove" => self.take_back_turns(2)?,
            "analyze" => {
                self.is_analysing = true;
                self.engine_side = None;
            }
            "exit" => self.is_analysing = false,
            "level" => self.clock.set_level(arguments, self.next_own_move())?,
            "st" => self.clock.per_turn = Some(seconds(read_number(command, arguments)?)),
            "sd" => self.clock.depth = Some(read_number(command, arguments)? as u32),
            "time" => self.clock.left = centiseconds(read_number(command, arguments)?),
            "post" | "nopost" => self.posts = command == "post",
            "hard" | "easy" => self.ponders = command == "hard",
            "computer" => self.faces_engine = true,
            "hint" => self.hint(),
            "draw" => self.consider_draw(),
            "bk" => say!(" There is no opening book.\n"),
            "cores" => options::set(&mut self.session, "Threads", arguments)?,
            "memory" => options::set(&mut self.session, "Hash", arguments)?,
            "option" => self.set_option(arguments)?,
            _ if HARMLESS_COMMANDS.contains(&command) => {}
            _ if self.is_dummy_move(line) => {}
            _ if arguments.is_empty() && looks_like_a_move(command) => self.receive_move(line),
            _ => return Err(XBoardError::UnknownCommand),
        }
        Ok(())
    }

    fn list_features(&self) {
        say!("feature done=0");
        say!("feature myname=\"{NAME_AND_VERSION}\" ping=1 setboard=1 usermove=1 playother=1 analyze=1 draw=1 time=1");
        say!("feature sigint=0 sigterm=0 colors=0 nps=0 debug=1 memory=1 smp=1 highlight=1 hensoku=1");

        let games = offer::games(&self.session.catalogue);
        say!("feature variants=\"{}\"", offer::names(&games).join(","));
        Settings::list_features(&games);
        for option in OPTIONS.iter().filter(|option| option.is_for_xboard) {
            let description = match option.option_type {
                OptionType::Spin { default, min, max, .. } => format!("-spin {default} {min} {max}"),
                OptionType::Check(_) => "-check 0".into(),
                OptionType::Path(_) | OptionType::Variant => "-file ".into(),
                OptionType::Button(_) => "-button".into(),
            };
            say!("feature option=\"{} {description}\"", option.name);
        }
        say!("feature done=1");
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), OptionError> {
        let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
        let name = name.trim();
        let value = value.trim();
        if self.settings.set(name, value) {
            if self.settings.game_file.is_some() {
                self.live_to_save();
            }
            return Ok(());
        }

        let sitting = self.session.sitting.clone();
        let result = options::set(&mut self.session, name, value);
        // New variant files take effect with the next game.
        if !Arc::ptr_eq(&sitting.truth().variant, &self.session.game().variant) {
            self.session.restore(sitting);
        }
        match result {
            // Options come before `variant`, so it is too soon to object.
            Err(OptionError::EvalFileForAnotherGame(_)) => Ok(()),
            result => result,
        }
    }

    pub(super) fn warn_of_eval_file(&mut self) {
        if let Some(warning) = self.session.eval_warning.take() {
            tell_error(warning);
        }
    }

    fn new_game(&mut self) -> Result<(), XBoardError> {
        self.clock.begin_game();
        self.engine_side = if self.is_analysing { None } else { Some(Army::BLACK) };
        self.faces_engine = false;
        self.is_refereed = false;
        self.choose_game(DEFAULT_GAME)
    }

    fn choose_game(&mut self, name: &str) -> Result<(), XBoardError> {
        self.abandon_game();
        self.has_position = false;
        self.adapter = None;
        self.session.sitting.set_persons_side(None);

        let is_chosen_by_option = name == offer::ANY_GAME;
        let name = if is_chosen_by_option { self.settings.chosen_game() } else { name.into() };
        self.session.choose_game(&name)?;
        self.begin_play();
        if self.is_extended() {
            return Ok(());
        }

        if offer::is_followed(&self.session.game().variant) && !is_chosen_by_option {
            for line in offer::definition(self.session.game()) {
                say!("{line}");
            }
        } else {
            self.start_adapter();
        }
        Ok(())
    }

    fn start_adapter(&mut self) {
        let game = self.session.game();
        match Layout::new(game.variant.spec()) {
            Ok(layout) => {
                self.adapter = Some(Adapter::new(layout, game));
                // Only the engine has the true game.
                self.live_to_save();
                if !self.faces_engine {
                    self.session.sitting.set_persons_side(Some(Army::WHITE));
                }
            }
            Err(reason) => tell_error(offer::CannotShow::new(&game.variant, reason)),
        }
    }

    pub(super) fn set_board(&mut self, fen: &str) {
        self.abandon_game();
        match self.load_position(fen) {
            Ok(warnings) => {
                for warning in warnings {
                    say!("# warning: {}", dialect::harmless(&warning));
                }
                self.begin_play();
            }
            Err(error) => {
                self.has_position = false;
                let reason = error.to_string();
                tell_error(format!("Illegal position: {}", reason.trim_start_matches("illegal position: ")));
            }
        }
    }

    /// Returns the warnings about the FEN.
    fn load_position(&mut self, xboards_fen: &str) -> Result<Vec<String>, PositionError> {
        let game = self.session.sitting.edit();
        let fen = match &mut self.adapter {
            Some(adapter) => adapter.set_board(game, xboards_fen)?,
            None => self.notation.read_fen(game, xboards_fen),
        };
        Ok(game.set_fen(&fen)?)
    }

    fn begin_play(&mut self) {
        self.has_position = true;
        self.clock.begin_play();
        self.progress = GameProgress::new(self.session.game().move_number());
    }

    fn enter_force_mode(&mut self) {
        self.engine_side = None;
        self.is_refereed = false;
    }

    fn end_game(&mut self, arguments: &str) {
        self.enter_force_mode();
        self.reveal_hidden_men();
        let (result, _) = split_word(arguments);
        self.save_game(&result);
        self.tell_news();
    }

    fn play_other(&mut self) {
        let game = self.session.game();
        let next_side = (game.side_to_act().index() as u8 + 1) % game.variant.spec().sides();
        self.engine_side = Some(Army(next_side));
    }

    fn highlight_targets(&self, lifted: &str) {
        if self.has_position && !self.is_thinking() {
            adapter::highlight_targets(self.session.game(), lifted);
        }
    }

    fn take_back_turns(&mut self, count: usize) -> Result<(), XBoardError> {
        let mut game = self.session.game().clone();
        for _ in 0..count {
            if !game.take_back_turn() {
                return Err(XBoardError::NothingToTakeBack);
            }
        }
        *self.session.sitting.edit() = game;
        self.progress.last_score = None;
        self.progress.ponder_move.clear();
        Ok(())
    }
}

/// A move may come without `usermove`, as when a person types it.
fn looks_like_a_move(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit() || matches!(symbol, '-' | '@'))
}
