//! An engine that speaks XBoard's protocol, and the part of it that the extended protocol keeps.

use super::greeting::Features;
use super::process::Process;
use super::{Answer, Fault, Player, Request, Thought, Venue};
use crate::matches::{Entrant, Pace};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::read_result;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::{quoted, split_word};
use hensoku_play::protocol::offer;
use hensoku_play::protocol::wire::{self, MATE, Notation};
use std::time::{Duration, Instant};

const WITHOUT_PING: Duration = Duration::from_millis(100);
const UNDERSTOOD: [&str; 18] = [
    "done",
    "ping",
    "setboard",
    "usermove",
    "time",
    "draw",
    "sigint",
    "sigterm",
    "reuse",
    "analyze",
    "myname",
    "variants",
    "colors",
    "debug",
    "memory",
    "smp",
    "option",
    "playother",
];

pub struct Channel<'a> {
    pub process: Process<'a>,
    pub features: Features,
    pace: Pace,
    pings: u64,
}

impl<'a> Channel<'a> {
    pub fn open(mut process: Process<'a>, pace: Pace, extras: &[&str]) -> Result<Self, Fault> {
        let features =
            Features::negotiate(&mut process, |name| UNDERSTOOD.iter().chain(extras).any(|known| *known == name))?;
        Ok(Self { process, features, pace, pings: 0 })
    }

    pub fn set_options(&mut self, options: impl IntoIterator<Item = (String, String)>) -> Result<(), Fault> {
        options.into_iter().try_for_each(|(name, value)| {
            self.features.option_command(&name, &value).map(|text| self.process.send(text))
        })
    }

    /// Waits until the engine has caught up, and returns what it has said.
    pub fn catch_up(&mut self) -> Result<Vec<String>, Fault> {
        if !self.features.contains("ping") {
            // Its last words on one game must not be taken for a claim in the next.
            let deadline = Instant::now() + WITHOUT_PING;
            let lines = std::iter::repeat_with(|| self.process.receive(deadline));
            return lines.take_while(|line| !matches!(line, Err(Fault::Late))).collect();
        }
        self.pings += 1;
        self.process.send(format!("ping {}", self.pings));
        self.process.receive_until(&format!("pong {}", self.pings))
    }

    pub fn send_limits(&mut self) {
        let Pace { control, per_turn, depth, nodes } = self.pace;
        let level = control.map(|control| {
            let seconds = control.base.as_secs_f64().ceil() as u64;
            format!(
                "level {} {}:{:02} {}",
                control.session.unwrap_or(0),
                seconds / 60,
                seconds % 60,
                control.increment.as_secs_f64()
            )
        });
        // With no word on time, an engine would play to XBoard's default clock.
        let time = level.unwrap_or_else(|| format!("st {}", per_turn.map_or(3600.0, |time| time.as_secs_f64())));
        let limits = [depth.map(|depth| format!("sd {depth}")), nodes.map(|nodes| format!("nodes {nodes}"))];
        limits
            .into_iter()
            .flatten()
            .chain([time, "post".into(), "easy".into()])
            .for_each(|command| self.process.send(command));
    }

    pub fn await_move(&mut self, request: &Request) -> Result<Answer, Fault> {
        let mut thought = None;
        loop {
            let line = self.process.receive(request.deadline)?;
            let (word, rest) = split_word(&line);
            let own_share = read_result(&word).map(|shares| shares.get(request.game.side_to_act().index()).copied());
            match word.as_str() {
                "move" => return Ok(Answer { text: rest.into(), thought }),
                "resign" => return Err(Fault::Resigns),
                _ if own_share == Some(Some(0)) => return Err(Fault::Resigns),
                _ if own_share.is_some() => {
                    return Err(Fault::Objects(format!("makes the false claim {}", quoted(&line))));
                }
                "illegal" => return Err(Fault::Objects(format!("rejects a legal move with {}", quoted(&line)))),
                _ => thought = read_thought(&word, rest).or(thought),
            }
        }
    }
}

fn read_thought(depth: &str, rest: &str) -> Option<Thought> {
    let (depth, score): (u32, i64) =
        (depth.trim_end_matches(['.', '&']).parse().ok()?, rest.split_whitespace().next()?.parse().ok()?);
    let is_mate = score.unsigned_abs() >= MATE.unsigned_abs().into();
    Some(Thought::new(depth, if is_mate { score % i64::from(MATE) } else { score }, is_mate))
}

/// It is kept in force mode, and told to go for each of its turns.
pub struct XBoard<'a> {
    channel: Channel<'a>,
    /// What it calls the game, unless that is the one that `new` starts.
    variant: Option<String>,
    start: Game,
    /// The steps that it knows of.
    told: usize,
    has_played: bool,
}

impl<'a> XBoard<'a> {
    pub fn greet(process: Process<'a>, entrant: &Entrant, venue: &Venue) -> Result<Self, Fault> {
        let (mut channel, game) = (Channel::open(process, entrant.pace, &[])?, &venue.start.variant);
        let offered: Vec<String> =
            channel.features.get("variants").unwrap_or("normal").split(',').map(|name| name.trim().into()).collect();
        // Without the extension, such an engine would send the plies that draw the game in XBoard.
        let would_draw = channel.features.contains("hensoku") && !offer::is_followed(game);
        let is_playable = !would_draw && !game.spec().has_chance && !game.spec().board.is_crowded();
        let name = venue.name_among(entrant, &offered).filter(|_| is_playable);
        let name = name.ok_or_else(|| venue.lacks_game())?;
        if entrant.pace.nodes.is_some() {
            return Err(Fault::Objects("cannot be limited by nodes, which XBoard's protocol lacks".into()));
        }
        channel.set_options(entrant.options.clone())?;
        let variant = (game.name() != DEFAULT_GAME).then_some(name);
        Ok(Self { channel, variant, start: venue.start.clone(), told: 0, has_played: false })
    }

    fn send_move(&mut self, text: String) {
        let prefix = if self.channel.features.contains("usermove") { "usermove " } else { "" };
        self.channel.process.send(format!("{prefix}{text}"));
    }

    /// `edit` keeps the side to move, so a move from the usual start has to come first if that is Black.
    fn edit(&mut self, position: &Game) {
        if position.seat_to_act() != self.start.seat_to_act() {
            self.send_move(Notation::XBoard.write_turns(&self.start, &self.start.steps()[..1]).concat());
        }
        let [white, black] = wire::write_men(position);
        self.channel.process.send(format!("edit\n#\n{white}c\n{black}."));
    }
}

impl Player for XBoard<'_> {
    fn begin(&mut self, start: &Game, _: Army) -> Result<(), Fault> {
        if std::mem::replace(&mut self.has_played, true) && self.channel.features.get("reuse") == Some("0") {
            return Err(Fault::Objects("plays only one game".into()));
        }
        self.told = 0;
        self.channel.process.send("new");
        self.variant.iter().for_each(|name| self.channel.process.send(format!("variant {name}")));
        self.channel.process.send("force");
        match start.set_up() {
            Some(_) if self.channel.features.contains("setboard") => {
                self.channel.process.send(format!("setboard {}", wire::write_fen(start)))
            }
            Some(_) => self.edit(start),
            None => {}
        }
        self.channel.send_limits();
        self.channel.catch_up().map(drop)
    }

    fn answer(&mut self, request: &Request) -> Result<Answer, Fault> {
        let game = request.game;
        for turn in game.turns_since(self.told) {
            let steps = game.steps_in(turn).into_iter().map(|step| Notation::XBoard.write_step(game, step));
            self.send_move(steps.collect::<Vec<_>>().join(","));
        }
        if let Some(own) = request.own_clock().filter(|_| self.channel.features.get("time") != Some("0")) {
            let other = request.clocks[game.seat_to_act().opponent().index()].unwrap_or(own);
            self.channel.process.send(format!(
                "time {}\notim {}",
                own.left.as_millis() / 10,
                other.left.as_millis() / 10
            ));
        }
        self.channel.process.send("go");
        let answer = self.channel.await_move(request)?;
        self.channel.process.send("force");
        self.told = game.played() + answer.text.split(',').count();
        Ok(Answer { text: Notation::XBoard.read_turn(game, &answer.text), ..answer })
    }

    fn end(&mut self, outcome: &Outcome) {
        let whole = [0, WHOLE].contains(&outcome.share(Army::WHITE));
        self.channel.process.send(format!(
            "result {} {{{}}}",
            if whole { outcome.score() } else { "1/2-1/2".into() },
            outcome.reason
        ));
    }
}
