//! One of a tournament's threads. It plays games one after another, and its engines keep running between them.

use super::engines::{EngineSeat, Environment};
use super::pgn_file::{DIGEST_TAG, EVENT, LUCK_TAG, MATCH_TAG, SEED_TAG};
use super::{Field, Pairing, Participant, Tournament};
use crate::luck;
use crate::referee::{Clocks, Ending, Interrupted, Referee, Seat, SeatError, Seating, Termination, TurnRecord};
use crate::repeats::repeat_digest;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::{Note, Scoresheet, Tags};
use hensoku_core::position::mix64;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::files;
use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Why a game has no result.
pub(super) enum Halt {
    Interrupted,
    /// An engine would have been started with a file that is not what it was.
    Changed(PathBuf),
}

impl From<Interrupted> for Halt {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

struct RunningEngine<'a> {
    /// Its index among the participants.
    participant: usize,
    seat: Box<dyn EngineSeat + 'a>,
}

pub(super) struct Worker<'a> {
    tournament: &'a Tournament,
    field: &'a Field,
    environment: Environment<'a>,
    idle: Vec<RunningEngine<'a>>,
    /// What measures luck. Only a game of dice needs it.
    evaluator: OnceCell<AnyEvaluator>,
}

impl<'a> Worker<'a> {
    pub fn new(tournament: &'a Tournament, field: &'a Field, environment: Environment<'a>) -> Self {
        Self { tournament, field, environment, idle: Vec::new(), evaluator: OnceCell::new() }
    }

    pub fn play(&mut self, pairing: &Pairing) -> Result<Scoresheet, Halt> {
        let mut referee = self.referee(pairing);
        let book_steps = referee.game().played();

        let mut engines = Vec::new();
        let ending = self.seat_and_play(pairing, &mut referee, &mut engines)?;
        self.release(engines, &ending);

        let game = referee.game();
        let mut tags = self.tags(pairing, &ending);
        if let Some(digest) = repeat_digest(game, book_steps) {
            tags.set(DIGEST_TAG, format!("{digest:016x}"));
        }
        let evaluator = || self.evaluator.get_or_init(|| AnyEvaluator::built_in(&game.variant)).clone();
        if let Some(luck) = luck::of_game(game, book_steps, evaluator) {
            tags.set(LUCK_TAG, format!("{luck:+.4}"));
        }
        Ok(Scoresheet {
            tags,
            notes: notes(&referee, book_steps, &ending),
            result: ending.outcome.score(),
            game: referee.into_game(),
        })
    }

    fn referee(&self, pairing: &Pairing) -> Referee {
        let Tournament { start, openings, adjudication, seed, margin, timeout, .. } = self.tournament;
        let opening = openings.get(start, *seed, pairing.opening);
        let limits: Vec<_> = self.by_side(pairing).map(|participant| participant.config.limits.time).collect();
        let clocks = Clocks::new(&opening, &limits, *margin, *timeout);
        let dice_seed = mix64(seed ^ mix64(pairing.opening));
        Referee::new(opening, *adjudication, dice_seed).with_clocks(clocks)
    }

    /// Fills `engines` by side, and plays. An engine that cannot be readied forfeits the game.
    fn seat_and_play(
        &mut self,
        pairing: &Pairing,
        referee: &mut Referee,
        engines: &mut Vec<RunningEngine<'a>>,
    ) -> Result<Ending, Halt> {
        self.idle.retain(|engine| pairing.engines.contains(&engine.participant));
        let start = referee.game().truncated(0);
        for (side, &participant) in (0..).map(Army).zip(&pairing.engines) {
            if let Some(engine) = self.reuse_engine(participant, &start, side) {
                engines.push(engine);
                continue;
            }
            if let Some(path) = self.field.contents.changed_file() {
                return Err(Halt::Changed(path.into()));
            }
            match self.launch_engine(participant, &start, side) {
                Ok(engine) => engines.push(engine),
                Err(error) => return Ok(referee.end_by_error(side, error)?),
            }
        }

        let seats = engines.iter_mut().map(|engine| engine.seat.as_mut() as &mut dyn Seat).collect();
        Ok(referee.play(Seating::BySide(seats), &|| self.environment.stop.load(Relaxed))?)
    }

    /// An engine that has gone away between two games is not to blame for either, and is started again.
    fn reuse_engine(&mut self, participant: usize, start: &Game, side: Army) -> Option<RunningEngine<'a>> {
        let index = self.idle.iter().position(|engine| engine.participant == participant)?;
        let mut engine = self.idle.remove(index);
        engine.seat.new_game(start, side).ok()?;
        Some(engine)
    }

    fn launch_engine(&self, participant: usize, start: &Game, side: Army) -> Result<RunningEngine<'a>, SeatError> {
        let mut seat = self.field.participants[participant].launch(&self.environment)?;
        seat.new_game(start, side)?;
        Ok(RunningEngine { participant, seat })
    }

    /// Keeps the engines for the next game, but for one that has forfeited.
    fn release(&mut self, engines: Vec<RunningEngine<'a>>, ending: &Ending) {
        for (side, mut engine) in (0..).map(Army).zip(engines) {
            if !matches!(ending.termination, Termination::Forfeit { side: offender, .. } if offender == side) {
                engine.seat.game_over(&ending.outcome);
                self.idle.push(engine);
            }
        }
    }

    fn by_side(&self, pairing: &Pairing) -> impl Iterator<Item = &Participant> {
        pairing.engines.iter().map(|&index| &self.field.participants[index])
    }

    fn tags(&self, pairing: &Pairing, ending: &Ending) -> Tags {
        let mut tags = files::tags_for(EVENT, &self.tournament.start);
        tags.set("Round", pairing.round);

        let player_tags: Vec<String> = tags.player_tags().into_iter().map(String::from).collect();
        let mut time_controls = Vec::new();
        for (tag, participant) in player_tags.iter().zip(self.by_side(pairing)) {
            tags.set(tag, &participant.name);
            time_controls.push(participant.config.limits.time_control_tag());
        }
        if time_controls.iter().all(|control| *control == time_controls[0]) {
            tags.set("TimeControl", &time_controls[0]);
        } else {
            for (tag, control) in player_tags.iter().zip(time_controls) {
                tags.set(&format!("{tag}TimeControl"), control);
            }
        }

        tags.set("Result", ending.outcome.score());
        tags.set("Termination", termination_tag(&ending.termination));
        tags.set(SEED_TAG, self.tournament.seed);
        tags.set(MATCH_TAG, &self.field.fingerprint);
        tags
    }
}

fn termination_tag(termination: &Termination) -> &'static str {
    match termination {
        Termination::Normal => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Forfeit { error, .. } => match error {
            SeatError::OutOfTime => "time forfeit",
            SeatError::IllegalMove { .. } | SeatError::Protocol(_) | SeatError::Flood => "rules infraction",
            _ => "abandoned",
        },
    }
}

/// The comments: where the book ends, on each turn, and on how the game ended.
fn notes(referee: &Referee, book_steps: usize, ending: &Ending) -> Vec<(usize, Note)> {
    let game = referee.game();
    let mut notes = Vec::new();
    if book_steps > 0 {
        notes.push((book_steps, Note::Comment("book".into())));
    }
    for turn in referee.turns() {
        notes.push((turn.steps.end, Note::Comment(turn_comment(referee, turn))));
    }

    let reason = match &ending.termination {
        Termination::Forfeit { side, error } => {
            let name = game.variant.spec().board.army_name(*side);
            if ending.outcome.share(*side) > 0 {
                format!("{name} {error}, but cannot be beaten")
            } else {
                format!("{name} forfeits: it {error}")
            }
        }
        Termination::Normal | Termination::Adjudication => ending.outcome.reason.into(),
    };
    notes.push((game.played(), Note::Comment(reason)));
    notes
}

/// Such as `[%tries e2e4 d2d4] +0.25/12 0.104s`.
fn turn_comment(referee: &Referee, turn: &TurnRecord) -> String {
    let tries = referee.failed_tries().iter().filter(|failed| failed.played == turn.steps.start);
    let tries: Vec<&str> = tries.map(|failed| failed.text.as_str()).collect();

    let mut comment = String::new();
    if !tries.is_empty() {
        comment += &format!("[%tries {}] ", tries.join(" "));
    }
    if let Some(evaluation) = turn.evaluation {
        comment += &format!("{evaluation} ");
    }
    comment + &format!("{:.3}s", turn.time.as_secs_f64())
}
