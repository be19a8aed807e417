//! An engine that speaks XBoard's protocol. It is kept in force mode, and told to go for each of its turns.

use super::process::Process;
use super::xboard_link::XBoardLink;
use super::{EngineSeat, Environment};
use crate::matches::EngineConfig;
use crate::referee::{Answer, Clock, ProtocolError, Request, Seat, SeatError};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_play::protocol::dialect::{self, Notation};
use hensoku_play::protocol::offer;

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
    pub fn connect(process: Process<'a>, config: &EngineConfig, environment: &Environment) -> Result<Self, SeatError> {
        let mut link = XBoardLink::open(process, config.limits, &[])?;
        let variant = &environment.start.variant;

        // Without the extension, such an engine would send the plies that draw the game in XBoard.
        let would_draw = link.features.is_on("hensoku") && !offer::is_followed(variant);
        if would_draw || variant.spec().has_chance || variant.spec().board.is_multiplayer() {
            return Err(environment.unsupported_variant());
        }
        let offered: Vec<&str> = link.features.get("variants").unwrap_or("normal").split(',').map(str::trim).collect();
        let Some(name) = environment.variant_name_among(config, &offered) else {
            return Err(environment.unsupported_variant());
        };
        if config.limits.nodes.is_some() {
            return Err(ProtocolError::UnsupportedNodeLimit.into());
        }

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

    fn set_position(&mut self, position: &Game) {
        if self.link.features.is_on("setboard") {
            self.link.send(format!("setboard {}", dialect::write_fen(position)));
            return;
        }

        // `edit` keeps the side to move, so a move from the usual start has to come first if that is Black.
        let start = &self.usual_start;
        if position.seat_to_act() != start.seat_to_act() {
            let any_move = Notation::XBoard.write_turns(start, &start.steps()[..1]).concat();
            self.send_move(&any_move);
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
        self.link.synchronise()?;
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
            let steps = game.steps_in(turn).into_iter().map(|step| Notation::XBoard.write_step(game, step));
            self.send_move(&steps.collect::<Vec<_>>().join(","));
        }
        self.send_clocks(request);

        self.link.send("go");
        let reply = self.link.receive_move(request)?;
        self.link.send("force");

        self.steps_known = game.played() + reply.step_count();
        Ok(Answer::Text { text: Notation::XBoard.read_turn(game, &reply.text), evaluation: reply.evaluation })
    }
}
