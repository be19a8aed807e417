//! An engine that speaks XBoard's protocol. It is kept in force mode, and told to go for each of its turns.

use super::handshake::Features;
use super::process::Process;
use super::xboard_link::XBoardLink;
use super::{EngineSeat, Environment};
use crate::matches::{EngineConfig, EngineLimits};
use crate::referee::{Answer, Clock, ProtocolError, Request, Seat, SeatError, TimeLimit};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_play::protocol::dialect::{self, Notation};
use hensoku_play::protocol::offer;
use std::ops::Range;

/// Places among a FEN's fields.
const CASTLING_FIELD: usize = 2;
const EN_PASSANT_FIELD: usize = 3;

pub struct XBoardEngine<'a> {
    link: XBoardLink<'a>,
    /// What the engine calls the game, unless that is the one that `new` starts.
    variant: Option<String>,
    usual_start: Game,
    /// How many steps the engine knows of.
    steps_known: usize,
    has_played: bool,
}

impl<'a> XBoardEngine<'a> {
    pub fn connect(
        process: Process<'a>,
        has_features: bool,
        config: &EngineConfig,
        environment: &Environment,
    ) -> Result<Self, SeatError> {
        let mut link = if has_features {
            XBoardLink::open(process, config.limits, &["san"])?
        } else {
            XBoardLink::open_first_version(process, config.limits)?
        };
        let variant = &environment.start.variant;

        // Without the extension, such an engine would send the plies that draw the game in XBoard.
        let would_draw = link.features.is_on("hensoku") && !offer::is_followed(variant);
        if would_draw || variant.spec().has_chance || variant.spec().board.is_multiplayer() {
            return Err(environment.unsupported_variant());
        }
        // An engine that lists no games is trusted with chess, or with the one that the user has named for it.
        let listed = link.features.get("variants").or(config.variant.as_deref());
        let offered: Vec<&str> = listed.unwrap_or("normal").split(',').map(str::trim).collect();
        let Some(name) = environment.variant_name_among(config, &offered) else {
            return Err(environment.unsupported_variant());
        };
        check_limits(config.limits, &link.features)?;

        link.set_options(&config.options)?;
        Ok(Self {
            link,
            variant: (variant.name() != DEFAULT_GAME).then_some(name),
            usual_start: environment.start.clone(),
            steps_known: 0,
            has_played: false,
        })
    }

    fn send_move(&mut self, text: &str) {
        let prefix = if self.link.features.is_on("usermove") { "usermove " } else { "" };
        self.link.send(format!("{prefix}{text}"));
    }

    fn send_turn(&mut self, game: &Game, turn: Range<usize>) {
        let steps = game.steps_in(turn.clone());
        let coordinates: Vec<String> = steps.iter().map(|&step| Notation::XBoard.write_step(game, step)).collect();
        let mut text = coordinates.join(",");
        // Where XBoard numbers the ranks in its own way, our SAN would name other cells.
        if self.link.features.is_on("san") && text == game.turn_text(&steps) {
            text = game.truncated(turn.start).san_turns(&steps).concat();
        }
        self.send_move(&text);
    }

    /// Whether the engine would have the same position, after all that XBoard's commands leave out.
    fn can_set_up(&self, position: &Game) -> bool {
        let fen = position.fen();
        let usual_fen = self.usual_start.fen();
        let mut fields: Vec<&str> = dialect::usual_fields(&fen);
        // `edit` has no hands and no en passant, and lets every man castle that stands at home.
        if !self.link.features.is_on("setboard") && fields.len() > EN_PASSANT_FIELD {
            fields[0] = fields[0].split('[').next().unwrap_or_default();
            fields[CASTLING_FIELD] = usual_fen.split(' ').nth(CASTLING_FIELD).unwrap_or("-");
            fields[EN_PASSANT_FIELD] = "-";
        }
        let mut heard = self.usual_start.clone();
        heard.set_fen(&fields.join(" ")).is_ok() && heard.fen() == fen
    }

    fn set_position(&mut self, position: &Game) {
        if self.link.features.is_on("setboard") {
            self.link.send(format!("setboard {}", dialect::write_fen(position)));
            return;
        }

        // `edit` keeps the side to move, so a move from the usual start has to come first if that is Black.
        let start = &self.usual_start;
        if position.seat_to_act() != start.seat_to_act() {
            let mut any_move = start.clone();
            any_move.play(&start.steps()[..1]);
            self.send_turn(&any_move, 0..1);
        }
        let [white, black] = dialect::write_men(position);
        self.link.send(format!("edit\n#\n{white}c\n{black}."));
    }

    fn send_clocks(&mut self, request: &Request) {
        let Some(own) = request.own_clock() else { return };
        if self.link.features.is_off("time") {
            return;
        }
        let other = request.clocks.of(request.game.seat_to_act().opponent()).unwrap_or(own);
        let centiseconds = |clock: Clock| clock.left.as_millis() / 10;
        self.link.send(format!("time {}\notim {}", centiseconds(own), centiseconds(other)));
    }
}

/// Refuses a limit that the engine would read as another.
fn check_limits(limits: EngineLimits, features: &Features) -> Result<(), ProtocolError> {
    if limits.nodes.is_some() {
        return Err(ProtocolError::UnsupportedNodeLimit);
    }
    if features.is_on("hensoku") {
        return Ok(());
    }
    match limits.time {
        TimeLimit::PerTurn(time) if time.subsec_nanos() > 0 => Err(ProtocolError::FractionalTimePerTurn),
        TimeLimit::Clock(control) if control.base.subsec_nanos() > 0 && features.is_off("time") => {
            Err(ProtocolError::FractionalClock)
        }
        _ => Ok(()),
    }
}

impl EngineSeat for XBoardEngine<'_> {
    fn new_game(&mut self, start: &Game, _: Army) -> Result<(), SeatError> {
        if self.has_played && self.link.features.is_off("reuse") {
            return Err(ProtocolError::NotReusable.into());
        }
        self.has_played = true;
        self.steps_known = 0;

        self.link.send("new");
        if let Some(name) = &self.variant {
            self.link.send(format!("variant {name}"));
        }
        self.link.send("force");
        if start.start_fen().is_some() {
            self.set_position(start);
        }
        self.link.send_limits();
        self.link.confirm_new_game()
    }

    fn check_set_ups(&self, positions: &mut dyn Iterator<Item = Game>) -> Result<(), ProtocolError> {
        let command = if self.link.features.is_on("setboard") { "setboard" } else { "edit" };
        for position in positions {
            if !self.can_set_up(&position) {
                return Err(ProtocolError::UnsupportedOpening { fen: position.fen(), command });
            }
        }
        Ok(())
    }

    fn game_over(&mut self, outcome: &Outcome) {
        // XBoard knows no other way to share the point than by halves.
        let is_decisive = matches!(outcome.share(Army::WHITE), 0 | WHOLE);
        let result = if is_decisive { outcome.score() } else { "1/2-1/2".into() };
        self.link.send(format!("result {result} {{{}}}", outcome.reason));
    }
}

impl Seat for XBoardEngine<'_> {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        let game = request.game;
        for turn in game.turns_since(self.steps_known) {
            self.send_turn(game, turn);
        }
        self.send_clocks(request);

        if !self.link.features.is_off("colors") {
            self.link.send(if game.seat_to_act() == Army::WHITE { "white" } else { "black" });
        }
        self.link.send("go");
        let reply = self.link.receive_move(request)?;
        self.link.send("force");

        self.steps_known = game.played() + reply.step_count();
        Ok(Answer::Text { text: Notation::XBoard.read_turn(game, &reply.text), evaluation: reply.evaluation })
    }
}
