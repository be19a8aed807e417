//! The part of XBoard's protocol that the extended protocol keeps: features, pings, limits and moves.

use super::handshake::Features;
use super::process::Process;
use crate::matches::config::{EngineLimits, EngineOption};
use crate::referee::{Evaluation, ProtocolError, Request, SeatError, TimeControl, TimeLimit};
use hensoku_core::pgn::parse_result;
use hensoku_core::words::split_word;
use hensoku_play::protocol::dialect::MATE;
use std::time::Duration;

/// How long an engine that has no `ping` is given to catch up.
const WAIT_WITHOUT_PING: Duration = Duration::from_millis(100);
/// With no word on time, an engine would play to XBoard's default clock.
const UNLIMITED_SECONDS: u32 = 3600;
const UNDERSTOOD_FEATURES: [&str; 18] = [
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

/// An engine's `move`, in its own notation.
pub struct MoveReply {
    pub text: String,
    pub evaluation: Option<Evaluation>,
}

impl MoveReply {
    pub fn step_count(&self) -> usize {
        self.text.split(',').count()
    }
}

pub struct XBoardLink<'a> {
    process: Process<'a>,
    pub features: Features,
    limits: EngineLimits,
    pings: u64,
}

impl<'a> XBoardLink<'a> {
    /// Accepts the `extra_features` as well as XBoard's own.
    pub fn open(mut process: Process<'a>, limits: EngineLimits, extra_features: &[&str]) -> Result<Self, SeatError> {
        let is_understood = |name: &str| UNDERSTOOD_FEATURES.contains(&name) || extra_features.contains(&name);
        let features = Features::negotiate(&mut process, is_understood)?;
        Ok(Self { process, features, limits, pings: 0 })
    }

    pub fn send(&mut self, lines: impl Into<String>) {
        self.process.send(lines);
    }

    pub fn set_options(&mut self, options: &[EngineOption]) -> Result<(), ProtocolError> {
        for option in options {
            self.send(self.features.option_command(option)?);
        }
        Ok(())
    }

    /// Waits until the engine has caught up, and returns what it has said.
    pub fn synchronise(&mut self) -> Result<Vec<String>, SeatError> {
        if !self.features.is_on("ping") {
            // Its last words on one game must not be taken for a claim in the next.
            return self.process.receive_for(WAIT_WITHOUT_PING);
        }
        self.pings += 1;
        self.send(format!("ping {}", self.pings));
        self.process.receive_until(&format!("pong {}", self.pings))
    }

    /// Also asks for thinking output, and forbids pondering.
    pub fn send_limits(&mut self) {
        if let Some(depth) = self.limits.depth {
            self.send(format!("sd {depth}"));
        }
        if let Some(nodes) = self.limits.nodes {
            self.send(format!("nodes {nodes}"));
        }
        self.send(match self.limits.time {
            TimeLimit::Clock(control) => level_command(control),
            TimeLimit::PerTurn(time) => format!("st {}", time.as_secs_f64()),
            TimeLimit::None => format!("st {UNLIMITED_SECONDS}"),
        });
        self.send("post");
        self.send("easy");
    }

    pub fn receive_move(&mut self, request: &Request) -> Result<MoveReply, SeatError> {
        let mut evaluation = None;
        loop {
            let line = self.process.receive(request.deadline)?;
            let (word, rest) = split_word(&line);
            // The game is not over, so the only result that an engine may claim is its own loss.
            if let Some(shares) = parse_result(&word) {
                if shares.get(request.game.side_to_act().index()) == Some(&0) {
                    return Err(SeatError::Resigned);
                }
                return Err(ProtocolError::FalseClaim(line).into());
            }
            match word.as_str() {
                "move" => return Ok(MoveReply { text: rest.into(), evaluation }),
                "resign" => return Err(SeatError::Resigned),
                "illegal" => return Err(ProtocolError::RejectedMove(line).into()),
                _ => evaluation = read_thinking(&word, rest).or(evaluation),
            }
        }
    }
}

fn level_command(control: TimeControl) -> String {
    let moves = control.session.unwrap_or(0);
    let seconds = control.base.as_secs_f64().ceil() as u64;
    format!("level {moves} {}:{:02} {}", seconds / 60, seconds % 60, control.increment.as_secs_f64())
}

/// The evaluation in a line of thinking output, which begins with the depth and the score.
fn read_thinking(depth: &str, rest: &str) -> Option<Evaluation> {
    let depth = depth.trim_end_matches(['.', '&']).parse().ok()?;
    let score: i64 = rest.split_whitespace().next()?.parse().ok()?;
    let is_mate = score.unsigned_abs() >= MATE.unsigned_abs().into();
    let score = if is_mate { score % i64::from(MATE) } else { score };
    Some(Evaluation::reported(depth, score, is_mate))
}
