//! One game of a match: the dice, the clocks, and the judging of each answer.

use super::Match;
use super::clock::Clock;
use super::engines::{Answer, Contestant, Fault, Player, Request, Thought};
use hensoku_core::board::Army;
use hensoku_core::pgn::Note;
use hensoku_core::ruleset::{Outcome, Secrets};

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::words::quoted;
use rand::SeedableRng;
use std::time::{Duration, Instant};

pub const RESIGNATION: &str = "resignation";

/// The side that is at fault, and how.
pub type Forfeit = (Army, Fault);

pub struct Referee<'a> {
    rules: &'a Match,
    pub game: Game,
    /// By side.
    pub players: Vec<Box<dyn Player + 'a>>,
    seating: Vec<&'a Contestant>,
    scores: Vec<Vec<Option<i32>>>,
    /// By seat.
    clocks: Vec<Option<Clock>>,
    pub notes: Vec<(usize, Note)>,
    /// Each illegal try, with the steps before it.
    failed_tries: Vec<(usize, String)>,
    /// The move numbers of the first position, and of the first that the engines play.
    first_moves: [u16; 2],
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Match, opening: Game, seating: Vec<&'a Contestant>) -> Self {
        let spec = opening.variant.spec();
        let clock = |seat: Army| seating[spec.side_of(seat).index()].entrant.pace.control.map(Clock::new);
        Self {
            rules,
            players: Vec::new(),
            scores: vec![Vec::new(); seating.len()],
            clocks: spec.board.armies().map(clock).collect(),
            notes: Vec::from_iter((opening.played() > 0).then(|| (opening.played(), Note::Comment("book".into())))),
            failed_tries: Vec::new(),
            first_moves: [opening.as_after(0).move_number(), opening.move_number()],
            seating,
            game: opening,
        }
    }

    /// Each roll has a generator of its own, so games with the same `dice` stay in step whatever is played.
    pub fn play(&mut self, dice: u64) -> Result<Outcome, Forfeit> {
        let mut rolls = (0..).map(|number| Random::seed_from_u64(dice.wrapping_add(number)));
        loop {
            let (side, game) = (self.game.side_to_act(), &mut self.game);
            let moves_made = game.move_number() - self.first_moves[1];
            let verdict = || self.rules.adjudication.verdict(game, &self.scores, moves_made);
            if let Some(outcome) = game.outcome().or_else(verdict) {
                return Ok(outcome);
            } else if game.turn().actor.is_none() {
                rolls.next().and_then(|mut random| game.roll(&mut random));
                continue;
            }
            match self.take_turn(side) {
                Err(Fault::Resigns) => return Ok(self.game.loss_of(side, RESIGNATION)),
                taken => taken.map_err(|fault| (side, fault))?,
            }
        }
    }

    fn take_turn(&mut self, side: Army) -> Result<(), Fault> {
        let (seat, first, mut spent) = (self.game.seat_to_act().index(), self.game.played(), Duration::ZERO);
        let per_turn = self.seating[side.index()].entrant.pace.per_turn;
        self.clocks[seat].iter_mut().for_each(|clock| clock.begin_move(self.game.move_number() - self.first_moves[0]));
        loop {
            let time = self.clocks[seat].map(|clock| clock.left).or(per_turn);
            let (began, allowance) =
                (Instant::now(), time.map_or(self.rules.patience, |time| time + self.rules.margin));
            let request = Request {
                game: &self.game,
                clocks: &self.clocks,
                failed_tries: &self.failed_tries,
                deadline: began + allowance,
            };
            let Answer { text, thought } = self.players[side.index()].answer(&request)?;
            let (time, played) = (began.elapsed(), self.game.played());
            let is_over = self.judge(&text, side).inspect_err(|_| self.game.go_back_to(played))?;
            self.clocks[seat].iter_mut().for_each(|clock| clock.spend(time, is_over));
            spent += time;
            if is_over {
                self.note_turn(first, side, thought, spent);
                return Ok(());
            }
        }
    }

    /// Plays an answer, and says whether it has ended the turn.
    fn judge(&mut self, text: &str, side: Army) -> Result<bool, Fault> {
        let (seat, first, game) = (self.game.seat_to_act(), self.game.played(), &mut self.game);
        let illegal = |reason: &str| Fault::IllegalMove { text: quoted(text), reason: reason.into() };
        let has_umpire = matches!(game.variant.spec().secrets, Secrets::Men { .. });
        let is_placing = game.turn().is_placing && game.variant.spec().secrets == Secrets::Array;
        for word in text.split(',') {
            let is_set_up = is_placing && !game.turn().is_placing;
            match game.read_step(word) {
                _ if game.turn().actor != Some(seat) || is_set_up => {
                    return Err(illegal("the turn has too many steps"));
                }
                Ok(step) => game.play(&[step]),
                Err(_) if has_umpire && game.played() == first => {
                    return self.turn_down(text).map(|()| false).map_err(illegal);
                }
                Err(error) => return Err(illegal(&error.reason)),
            }
        }
        let is_over = game.begins_turn(game.played()) || game.outcome().is_some();
        if is_over || self.players[side.index()].answers_by_step() {
            Ok(is_over)
        } else {
            Err(illegal("the turn has too few steps"))
        }
    }

    /// A try that is illegal costs nothing, if the seat could not know that.
    fn turn_down(&mut self, text: &str) -> Result<(), &'static str> {
        let mut tries = self.game.tries().into_iter().flatten().map(|step| self.game.step_text(step));
        let attempt = (
            self.game.played(),
            tries.find(|known| known.eq_ignore_ascii_case(text)).ok_or("its men have no such step")?,
        );
        if self.failed_tries.contains(&attempt) {
            return Err("the umpire has already turned it down");
        }
        self.failed_tries.push(attempt);
        Ok(())
    }

    fn note_turn(&mut self, first: usize, side: Army, thought: Option<Thought>, time: Duration) {
        let tries: Vec<&str> =
            self.failed_tries.iter().filter(|(played, _)| *played == first).map(|(_, text)| text.as_str()).collect();
        let tries = if tries.is_empty() { String::new() } else { format!("[%tries {}] ", tries.join(" ")) };
        let thought_text = thought.map_or(String::new(), |thought| format!("{thought} "));
        self.notes
            .push((self.game.played(), Note::Comment(format!("{tries}{thought_text}{:.3}s", time.as_secs_f64()))));
        self.scores[side.index()].push(thought.map(Thought::centipawns));
    }
}
