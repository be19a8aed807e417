//! The XBoard protocol: thinking, pondering, analysing and claiming results.

use super::{Adapter, XBoard, offer, wire};
use crate::output::say;
use crate::protocol::Refusal;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::search::{Limits, Report};
use std::time::Instant;

const HINT_NODES: u64 = 50_000;
/// A draw is accepted when the engine stands worse than this.
const CONTENT_WITH_DRAW: i32 = -40;

/// A search, and the position that it is on.
pub struct Activity {
    purpose: Purpose,
    game: Game,
    /// The search's last word, if it has ended before it was needed.
    report: Option<Report>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move { since: Instant, roll: Option<Step> },
    Ponder,
    Analysis,
}

impl XBoard {
    pub(super) fn is_thinking(&self) -> bool {
        self.activity.as_ref().is_some_and(|activity| matches!(activity.purpose, Purpose::Move { .. }))
    }

    /// Ends the search, if there is one, and does nothing with its result.
    pub(super) fn call_off(&mut self) {
        self.link.finish();
        self.activity = None;
    }

    pub(super) fn take_seat(&mut self) -> Result<(), Refusal> {
        if self.is_lost {
            return Err("there is no legal position".into());
        }
        let game = &self.session.game;
        if self.is_refereed && (self.seat != Some(game.side_to_act()) || game.turn().actor.is_none()) {
            return Err("it is not this seat's step".into());
        }
        (self.seat, self.is_analysing) = (Some(game.side_to_act()), false);
        // A GUI that says `go` after a draw by counting has chosen to play on.
        if !game.is_blind() && game.steps().is_empty() {
            self.claim_result()
        } else {
            self.think()
        }
        Ok(())
    }

    pub(super) fn take_turn(&mut self, text: &str) {
        if self.adapter.is_some() && !self.is_lost {
            return self.take_ply(text);
        }
        let turn = self.notation.read_turn(&self.session.game, text);
        let played = match self.is_lost {
            true => Err("there is no legal position".into()),
            false if self.session.game.is_blind() => Err("only the umpire tells of moves in this game".into()),
            false if turn.is_empty() => Err("the move is missing".into()),
            false => self.session.game.play_text(&turn).map_err(|error| error.reason),
        };
        if let Err(reason) = played {
            return say!("{}", wire::illegal_move(&reason, text));
        }
        self.guess.clear();
        let game = &self.session.game;
        let is_expected =
            |activity: &&mut Activity| activity.purpose == Purpose::Ponder && activity.game.fen() == game.fen();
        if let Some(activity) = self.activity.as_mut().filter(is_expected).filter(|_| game.outcome().is_none()) {
            activity.purpose = Purpose::Move { since: Instant::now(), roll: None };
            return if activity.report.is_some() { self.conclude() } else { self.link.end_pondering() };
        }
        self.call_off();
        if self.is_analysing { self.analyse() } else { self.go_on() }
    }

    pub(super) fn analyse(&mut self) {
        self.call_off();
        if let Some(known) = self.known() {
            self.start(Purpose::Analysis, known, Limits::default());
        }
    }

    /// The position that a hint or an analysis may be of.
    fn known(&self) -> Option<Game> {
        let game = Some(&self.session.game).filter(|_| !self.is_lost)?;
        self.adapter.as_ref().map_or_else(|| Some(game.clone()), |adapter| adapter.known(game))
    }

    fn keeps_secrets(&self) -> bool {
        self.adapter.as_ref().is_some_and(|adapter| adapter.in_the_dark(&self.session.game).is_some())
    }

    fn write_turns(&self, game: &Game, steps: &[Step]) -> Vec<String> {
        match &self.adapter {
            Some(adapter) => adapter.write_turns(game, steps),
            None => self.notation.write_turns(game, steps),
        }
    }

    /// After a turn: claims the result, or thinks if it is the engine's turn.
    pub(super) fn go_on(&mut self) {
        self.catch_up();
        let seat = self.seat.filter(|_| !self.is_refereed);
        if seat.is_some() && self.session.game.outcome().is_some() {
            self.claim_result();
        } else if seat == Some(self.session.game.side_to_act()) {
            self.think();
        } else {
            self.prompt_person();
        }
    }

    fn think(&mut self) {
        let mut game = self.session.game.clone();
        if self.is_extended() && game.turn().actor.is_none() {
            return;
        }
        let roll = game.roll(&mut self.session.engine().random);
        if let Some(roll) = roll.filter(|_| game.turn().actor != self.seat) {
            return self.make_turn(&[roll]);
        }
        let limits = self.limits(&game);
        self.start(Purpose::Move { since: Instant::now(), roll }, game, limits);
    }

    fn limits(&self, game: &Game) -> Limits {
        self.clock.limits(self.moves_into_play(game), self.session.engine().overhead)
    }

    fn moves_into_play(&self, game: &Game) -> u16 {
        let by_plies = self.adapter.as_ref().map(Adapter::move_number);
        by_plies.unwrap_or(game.move_number().saturating_sub(self.first_move - 1))
    }

    fn start(&mut self, purpose: Purpose, game: Game, limits: Limits) {
        self.object_to_eval_file();
        match self.link.start(&self.session.engine, game.clone(), limits, purpose == Purpose::Ponder) {
            Ok(()) => self.activity = Some(Activity { purpose, game, report: None }),
            Err(error) => say!("tellusererror The search cannot start: {error}"),
        }
    }

    /// The search has ended: makes its move, or keeps its report until the opponent has moved.
    pub(super) fn conclude(&mut self) {
        let Some(activity) = &mut self.activity else { return };
        activity.report = self.link.finish().or(activity.report.take());
        let (Purpose::Move { since, roll }, Some(report)) = (activity.purpose, activity.report.clone()) else { return };
        let turns: Vec<Vec<Step>> = activity.game.turns(&report.lines[0].steps).into_iter().map(Vec::from).collect();
        self.post(&report);
        self.activity = None;
        self.clock.spend(since.elapsed(), self.moves_into_play(&self.session.game));
        self.last_score = Some(report.assessment.centipawns).filter(|_| !self.keeps_secrets());
        self.make_turn(&roll.into_iter().chain(turns.first().into_iter().flatten().copied()).collect::<Vec<_>>());
        self.guess = turns.get(1).filter(|_| self.adapter.is_none()).cloned().unwrap_or_default();
        self.ponder();
    }

    fn make_turn(&mut self, steps: &[Step]) {
        self.last_seat = self.seat;
        if self.adapter.is_some() {
            self.draw_turn(steps);
            return self.go_on();
        }
        say!("move {}", self.notation.write_turns(&self.session.game, steps).join(","));
        if !self.session.game.is_blind() {
            self.session.game.play(steps);
            self.go_on();
        }
    }

    fn ponder(&mut self) {
        let mut game = self.session.game.clone();
        game.play(&self.guess);
        let is_worthwhile = !self.guess.is_empty() && game.turn().actor == self.seat && game.outcome().is_none();
        let may_ponder = self.ponders && !self.is_refereed;
        if may_ponder && is_worthwhile && self.activity.is_none() && self.session.game.outcome().is_none() {
            say!("Hint: {}", self.notation.write_turns(&self.session.game, &self.guess).join(","));
            let limits = self.limits(&game);
            self.start(Purpose::Ponder, game, limits);
        }
    }

    pub(super) fn post(&self, report: &Report) {
        let Some(activity) = self.activity.as_ref().filter(|_| self.posts || self.is_analysing) else { return };
        if activity.purpose != Purpose::Analysis && self.keeps_secrets() {
            return;
        }
        for line in report.lines.iter().rev().filter(|line| !line.steps.is_empty()) {
            let (score, turns) = (wire::write_score(line.assessment), self.write_turns(&activity.game, &line.steps));
            let guess = if activity.purpose == Purpose::Ponder {
                self.notation.write_turns(&self.session.game, &self.guess)
            } else {
                vec![]
            };
            let guess: String = guess.iter().map(|turn| format!("({turn}) ")).collect();
            // XBoard's buffers overflow on lines of 512 bytes.
            let shown =
                turns.iter().scan(0, |length, turn| Some((turn, std::mem::replace(length, *length + turn.len() + 1))));
            let shown: Vec<&str> =
                shown.take_while(|&(_, length)| length < 300).map(|(turn, _)| turn.as_str()).collect();
            say!(
                "{} {score} {} {} {guess}{}",
                report.depth,
                report.time.as_millis() / 10,
                report.nodes,
                shown.join(" ")
            );
        }
    }

    /// XBoard forfeits an engine that claims, against another, a win that it cannot check. It believes the loser.
    fn claim_result(&mut self) {
        let game = &self.session.game;
        let Some(outcome) = game.outcome() else { return };
        let has_won = self.seat.is_some_and(|seat| outcome.share(seat) == WHOLE);
        let is_believed = self.adapter.is_some() || offer::can_check_claims(&game.variant);
        if self.is_extended() {
            say!("{outcome}");
        } else if is_believed || !has_won || !self.faces_engine {
            say!("{}", wire::write_outcome(outcome));
        }
    }

    pub(super) fn hint(&mut self) {
        let Some(game) = &self.known() else { return };
        if self.guess.is_empty() && self.activity.is_none() && game.turn().actor.is_some() {
            let limits = Limits { nodes: Some(HINT_NODES), ..Limits::default() };
            let report = self.session.engine().think_alone(game, &limits);
            self.guess = game.turns(&report.lines[0].steps).first().map_or(Vec::new(), |turn| turn.to_vec());
        }
        let turn = self.write_turns(game, &self.guess).join(",");
        if self.adapter.is_some() && !std::mem::take(&mut self.guess).is_empty() {
            // XBoard would try to read a `Hint` as one ply.
            say!("telluser Hint: {turn}");
        } else if !turn.is_empty() {
            say!("Hint: {turn}");
        }
    }

    pub(super) fn consider_draw(&self) {
        let is_dead_level = self.last_score == Some(0) && self.moves_into_play(&self.session.game) > 30;
        if is_dead_level || self.last_score.is_some_and(|score| score < CONTENT_WITH_DRAW) {
            say!("offer draw");
        }
    }
}
