//! An engine that speaks the extended protocol. This is the only place where a secret could reach one.

use super::process::Process;
use super::xboard::Channel;
use super::{Answer, Fault, Player, Request, Venue};
use crate::matches::Entrant;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_core::words::quoted;

pub struct Extended<'a> {
    channel: Channel<'a>,
    variant: String,
    side: Army,
    /// The steps, and the failed tries, that it knows of.
    told: usize,
    tries_told: usize,
    awaits_reveal: bool,
}

impl<'a> Extended<'a> {
    pub fn greet(process: Process<'a>, entrant: &Entrant, venue: &Venue) -> Result<Self, Fault> {
        let mut channel = Channel::open(process, entrant.pace, &["hensoku", "steps"])?;
        if !channel.features.contains("hensoku") || !channel.features.contains("ping") {
            return Err(Fault::Objects("does not speak the extended protocol".into()));
        }
        let variant_path = venue.variant_path().filter(|(name, _)| channel.features.option_command(name, "").is_ok());
        channel.set_options(variant_path.into_iter().chain(entrant.options.clone()))?;
        let variant = entrant.variant.clone().unwrap_or(venue.start.variant.name());
        let mut engine = Self { channel, variant, side: Army::WHITE, told: 0, tries_told: 0, awaits_reveal: false };
        engine.catch_up().map(|()| engine)
    }

    fn send(&mut self, line: String) {
        self.channel.process.send(line);
    }

    /// Fails if the engine has refused a command that it knows.
    fn catch_up(&mut self) -> Result<(), Fault> {
        let is_refusal = |line: &&String| {
            line.starts_with("Error") && !line.contains("unknown command") || line.starts_with("tellusererror")
        };
        match self.channel.catch_up()?.iter().find(is_refusal) {
            Some(line) if line.contains("): variant ") => {
                Err(Fault::Objects(format!("does not play {}", self.variant)))
            }
            Some(line) => Err(Fault::Objects(format!("says {}", quoted(line)))),
            None => Ok(()),
        }
    }

    fn tell_openly(&mut self, game: &Game) {
        for turn in game.turns_since(self.told) {
            self.send(format!("usermove {}", game.turn_text(&game.steps_in(turn))));
        }
    }

    /// Of a secret set-up it hears only that the other side has made one, until both are complete.
    fn tell_set_up(&mut self, game: &Game) {
        if game.turn().is_placing {
            if std::mem::replace(&mut self.told, game.played()) < game.played() {
                self.send("umpire placed".into());
            }
            return;
        }
        let mut ends = game.turns_since(0).into_iter().map(|turn| game.as_after(turn.end));
        if let Some(revealed) = ends.find(|after| !after.turn().is_placing) {
            self.send(format!("setboard {}", revealed.fen()));
            (self.told, self.awaits_reveal) = (revealed.played(), false);
        }
        self.tell_openly(game);
    }

    fn tell_as_umpire(&mut self, request: &Request, is_sparse: bool) {
        let game = request.game;
        for played in self.told..=game.played() {
            if played > self.told {
                self.send(format!("umpire {}", game.umpire_message(played, self.side)));
            }
            while let Some((_, text)) =
                request.failed_tries.get(self.tries_told).filter(|(before, _)| *before == played)
            {
                // The two sides of a game with an umpire take turns of one step.
                match (game.played() - played).is_multiple_of(2) {
                    true => self.send(format!("umpire illegal step={text}")),
                    false if is_sparse => self.send("umpire illegal".into()),
                    false => {}
                }
                self.tries_told += 1;
            }
        }
        self.told = game.played();
    }

    /// The legal steps, or with an umpire the tries that are left.
    fn choices(request: &Request) -> Vec<String> {
        let game = request.game;
        let texts = |steps: Vec<_>| steps.into_iter().map(|step| game.step_text(step));
        if !matches!(game.variant.spec().secrets, Secrets::Men { .. }) {
            return texts(game.steps()).collect();
        }
        let is_new = |text: &String| !request.failed_tries.contains(&(game.played(), text.clone()));
        let lists = game.tries().map(|steps| texts(steps).filter(is_new).collect::<Vec<_>>());
        lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
    }
}

impl Player for Extended<'_> {
    fn begin(&mut self, start: &Game, side: Army) -> Result<(), Fault> {
        let spec = start.variant.spec();
        (self.side, self.told, self.tries_told) = (side, 0, 0);
        self.awaits_reveal = spec.secrets == Secrets::Array && start.turn().is_placing;
        self.send(format!("new\nvariant {}\nseat {}", self.variant, spec.board.army_name(side)));
        match start.set_up() {
            _ if matches!(spec.secrets, Secrets::Men { .. }) => {
                self.send(format!("umpire {}", start.umpire_message(0, side)))
            }
            Some(fen) if !self.awaits_reveal => self.send(format!("setboard {fen}")),
            _ => {}
        }
        self.channel.send_limits();
        self.catch_up()
    }

    fn answer(&mut self, request: &Request) -> Result<Answer, Fault> {
        let (game, secrets) = (request.game, request.game.variant.spec().secrets);
        match secrets {
            Secrets::Men { is_sparse } => self.tell_as_umpire(request, is_sparse),
            _ if self.awaits_reveal => self.tell_set_up(game),
            _ => self.tell_openly(game),
        }
        let mut commands = String::new();
        if let Some(own) = request.own_clock() {
            let times = request.clocks.iter().map(|clock| format!(" {}", clock.unwrap_or(own).left.as_millis()));
            commands += &format!("clocks{}\n", times.collect::<String>());
        }
        if self.answers_by_step() {
            commands += &format!("steps {}\n", Self::choices(request).join(" "));
        }
        self.send(commands + "go");
        let answer = self.channel.await_move(request)?;
        if !matches!(secrets, Secrets::Men { .. }) {
            self.told = game.played() + answer.text.split(',').count();
        }
        Ok(answer)
    }

    fn end(&mut self, outcome: &Outcome) {
        self.send(format!("result {outcome}"));
    }

    fn answers_by_step(&self) -> bool {
        self.channel.features.contains("steps")
    }
}
