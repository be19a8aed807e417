//! An engine that speaks the extended protocol. This is the only place where a secret could reach one.

use super::process::Process;
use super::xboard_link::XBoardLink;
use super::{EngineSeat, Environment};
use crate::matches::EngineConfig;
use crate::referee::{Answer, FailedTry, ProtocolError, Request, Seat, SeatError};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, Secrets};

pub struct ExtendedEngine<'a> {
    link: XBoardLink<'a>,
    /// What the engine calls the game.
    variant: String,
    side: Army,
    /// How many steps, and how many failed tries, the engine has been told all that it may know of.
    steps_known: usize,
    tries_known: usize,
    /// The arrays are secret, and the engine has not been shown them.
    awaits_reveal: bool,
}

impl<'a> ExtendedEngine<'a> {
    pub fn connect(process: Process<'a>, config: &EngineConfig, environment: &Environment) -> Result<Self, SeatError> {
        let mut link = XBoardLink::open(process, config.limits, &["hensoku", "steps"])?;
        if !link.features.is_on("hensoku") || !link.features.is_on("ping") {
            return Err(ProtocolError::NotExtended.into());
        }

        // An engine without the option may still know the game.
        if let Some(variant_path) = environment.variant_path_option()
            && let Ok(command) = link.features.option_command(&variant_path)
        {
            link.send(command);
        }
        link.set_options(&config.options)?;

        let variant = config.variant.clone().unwrap_or_else(|| environment.start.variant.name());
        let mut engine =
            Self { link, variant, side: Army::WHITE, steps_known: 0, tries_known: 0, awaits_reveal: false };
        engine.synchronise()?;
        Ok(engine)
    }

    /// Fails if the engine has refused a command that it knows.
    fn synchronise(&mut self) -> Result<(), SeatError> {
        let Some(refusal) = self.link.synchronise()?.into_iter().find(|line| is_refusal(line)) else { return Ok(()) };
        if refusal.contains("): variant ") {
            return Err(ProtocolError::UnsupportedVariant(self.variant.clone()).into());
        }
        Err(ProtocolError::Complaint(refusal).into())
    }

    fn send_turns(&mut self, game: &Game) {
        for turn in game.turns_since(self.steps_known) {
            self.link.send(format!("usermove {}", game.turn_text(&game.steps_in(turn))));
        }
    }

    /// Of a secret set-up the engine hears only that the other side has made one, until both are complete.
    fn send_set_up(&mut self, game: &Game) {
        if game.turn().is_placing {
            if self.steps_known < game.played() {
                self.link.send("umpire placed");
            }
            self.steps_known = game.played();
            return;
        }

        let mut after_each_turn = game.turns_since(0).into_iter().map(|turn| game.truncated(turn.end));
        if let Some(revealed) = after_each_turn.find(|position| !position.turn().is_placing) {
            self.link.send(format!("setboard {}", revealed.fen()));
            self.steps_known = revealed.played();
            self.awaits_reveal = false;
        }
        self.send_turns(game);
    }

    fn send_announcements(&mut self, request: &Request, is_sparse: bool) {
        let game = request.game;
        for played in self.steps_known..=game.played() {
            if played > self.steps_known {
                self.link.send(format!("umpire {}", game.umpire_message(played, self.side)));
            }

            // The two sides of a game with an umpire take turns of one step.
            let is_own_turn = (game.played() - played).is_multiple_of(2);
            let new_tries = &request.failed_tries[self.tries_known..];
            for failed in new_tries.iter().take_while(|failed| failed.played == played) {
                if is_own_turn {
                    self.link.send(format!("umpire illegal step={}", failed.text));
                } else if is_sparse {
                    self.link.send("umpire illegal");
                }
                self.tries_known += 1;
            }
        }
        self.steps_known = game.played();
    }

    fn go_commands(&self, request: &Request) -> String {
        let mut commands = String::new();
        if let Some(own) = request.own_clock() {
            commands += "clocks";
            for seat in request.game.variant.spec().board.armies() {
                commands += &format!(" {}", request.clocks.of(seat).unwrap_or(own).left.as_millis());
            }
            commands += "\n";
        }
        if self.answers_by_step() {
            commands += &format!("steps {}\n", choices(request).join(" "));
        }
        commands + "go"
    }
}

fn is_refusal(line: &str) -> bool {
    line.starts_with("tellusererror") || (line.starts_with("Error") && !line.contains("unknown command"))
}

fn has_umpire(game: &Game) -> bool {
    matches!(game.variant.spec().secrets, Secrets::Men { .. })
}

/// The legal steps, or with an umpire the tries that are left: the likely ones, and the others only after those.
fn choices(request: &Request) -> Vec<String> {
    let game = request.game;
    if !has_umpire(game) {
        return game.steps().into_iter().map(|step| game.step_text(step)).collect();
    }

    let tries = game.tries();
    for steps in [tries.likely, tries.unlikely] {
        let tries = steps.into_iter().map(|step| FailedTry { played: game.played(), text: game.step_text(step) });
        let untried: Vec<String> =
            tries.filter(|attempt| !request.failed_tries.contains(attempt)).map(|attempt| attempt.text).collect();
        if !untried.is_empty() {
            return untried;
        }
    }
    Vec::new()
}

impl EngineSeat for ExtendedEngine<'_> {
    fn new_game(&mut self, start: &Game, side: Army) -> Result<(), SeatError> {
        let spec = start.variant.spec();
        self.side = side;
        self.steps_known = 0;
        self.tries_known = 0;
        self.awaits_reveal = spec.secrets == Secrets::Array && start.turn().is_placing;

        self.link.send(format!("new\nvariant {}\nseat {}", self.variant, spec.board.army_name(side)));
        if has_umpire(start) {
            self.link.send(format!("umpire {}", start.umpire_message(0, side)));
        } else if !self.awaits_reveal
            && let Some(fen) = start.start_fen()
        {
            self.link.send(format!("setboard {fen}"));
        }
        self.link.send_limits();
        self.synchronise()
    }

    fn game_over(&mut self, outcome: &Outcome) {
        self.link.send(format!("result {outcome}"));
    }
}

impl Seat for ExtendedEngine<'_> {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        let game = request.game;
        if let Secrets::Men { is_sparse } = game.variant.spec().secrets {
            self.send_announcements(request, is_sparse);
        } else if self.awaits_reveal {
            self.send_set_up(game);
        } else {
            self.send_turns(game);
        }

        self.link.send(self.go_commands(request));
        let reply = self.link.receive_move(request)?;
        // With an umpire, the engine does not know yet whether its try has been played.
        if !has_umpire(game) {
            self.steps_known = game.played() + reply.step_count();
        }
        Ok(Answer::Text { text: reply.text, evaluation: reply.evaluation })
    }

    fn answers_by_step(&self) -> bool {
        self.link.features.is_on("steps")
    }
}
