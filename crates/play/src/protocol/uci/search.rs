//! From `go` to `bestmove`.

use super::go::Go;
use super::tsume::{self, Solution};
use super::{Dialect, Uci};
use crate::output::say;
use crate::protocol::error::UciError;
use crate::wdl::Wdl;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::search::Report;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// USI's answer to a mating problem that cannot be tried.
const NO_TSUME: &str = "checkmate notimplemented";

/// A search whose `bestmove` is owed.
pub struct PendingSearch {
    dialect: Dialect,
    /// The position being searched, which is after the roll if the engine had to make one.
    game: Game,
    roll: Option<Step>,
    /// `bestmove` may not be sent before `stop` or `ponderhit`.
    is_held: bool,
    is_bounded: bool,
    /// What is known already, if there is nothing to search or the search ended while it was held.
    answer: Option<Answer>,
}

enum Answer {
    Report(Report),
    /// A roll that is the whole turn.
    Roll(Step),
}

impl Uci {
    /// A GUI waits for `bestmove` whatever went wrong.
    pub(super) fn go(&mut self, arguments: &str) {
        if let Err(error) = self.start_search(arguments) {
            say!("info string error: {error}");
            let is_tsume = self.dialect == Dialect::Usi && arguments.starts_with("mate");
            say!("{}", if is_tsume { NO_TSUME } else { self.dialect.no_move() });
        }
    }

    fn start_search(&mut self, arguments: &str) -> Result<(), UciError> {
        let mut game = self.game()?.clone();
        let Go { mut limits, ponders, perft_depth, tsume_time, .. } = self.parse_go(arguments, &game)?;
        if let Some(depth) = perft_depth {
            return self.start_perft(game, depth);
        }
        if let Some(time) = tsume_time {
            return self.start_tsume(game, time);
        }
        if !self.banned_steps.is_empty() {
            let wanted = if limits.search_moves.is_empty() { game.steps() } else { limits.search_moves };
            limits.search_moves = wanted.into_iter().filter(|step| !self.banned_steps.contains(step)).collect();
            if limits.search_moves.is_empty() {
                say!("{}", self.dialect.no_move());
                return Ok(());
            }
        }

        let dialect = self.dialect;
        let seat = game.seat_to_act();
        let roll = game.roll(&mut self.session.engine().random);
        let is_bounded = limits.is_bounded();
        let is_held = ponders || !is_bounded;
        if let Some(roll) = roll {
            limits.search_moves.clear();
            let is_whole_turn = game.turn().actor != Some(seat);
            if is_whole_turn {
                let answer = Some(Answer::Roll(roll));
                self.search = Some(PendingSearch { dialect, game, roll: None, is_held, is_bounded, answer });
                if !is_held {
                    self.send_best_move();
                }
                return Ok(());
            }
        }

        if let Some(warning) = self.session.eval_warning.take() {
            say!("info string warning: {warning}");
        }
        self.events.start_search(self.session.shared_engine(), game.clone(), limits, ponders)?;
        self.search = Some(PendingSearch { dialect, game, roll, is_held, is_bounded, answer: None });
        self.stop_if_overruled();
        Ok(())
    }

    fn start_tsume(&mut self, game: Game, time: Duration) -> Result<(), UciError> {
        let spec = game.variant.spec();
        let has_single_steps = !spec.profile.has_long_turns && !spec.has_split_moves && spec.answers.is_none();
        if !has_single_steps || spec.varies_by_itself() || spec.board.is_multiplayer() {
            say!("{NO_TSUME}");
            return Ok(());
        }

        let started_at = Instant::now();
        self.events.start_solver(move |stop| {
            match tsume::solve(game.clone(), &|| stop.load(Relaxed) || started_at.elapsed() >= time) {
                Solution::Mate(steps) => {
                    let texts = steps.iter().map(|&step| Dialect::Usi.write_steps(&game, &game.step_text(step)));
                    say!("checkmate {}", texts.collect::<Vec<_>>().join(" "));
                }
                Solution::NoMate => say!("checkmate nomate"),
                Solution::Unknown => say!("checkmate timeout"),
            }
        })?;
        self.stop_if_overruled();
        Ok(())
    }

    fn stop_if_overruled(&self) {
        if self.is_quitting || self.events.is_overruled() {
            self.events.stop_search();
        }
    }

    pub(super) fn ponder_hit(&mut self) {
        self.events.end_pondering();
        if let Some(search) = &mut self.search
            && search.is_bounded
        {
            search.is_held = false;
            if search.answer.is_some() {
                self.send_best_move();
            }
        }
    }

    pub(super) fn on_progress(&self, report: &Report) {
        if let Some(search) = &self.search {
            search.send_info(report, self.session.shows_wdl);
        }
    }

    pub(super) fn on_search_finished(&mut self) {
        match &mut self.search {
            Some(search) if search.is_held => search.answer = self.events.finish_search().map(Answer::Report),
            _ => self.send_best_move(),
        }
    }

    /// Ends the search, if there is one, with its `bestmove`.
    pub(super) fn send_best_move(&mut self) {
        let last_report = self.events.finish_search();
        let Some(mut search) = self.search.take() else { return };
        let report = match last_report.map(Answer::Report).or(search.answer.take()) {
            Some(Answer::Report(report)) => report,
            Some(Answer::Roll(roll)) => return say!("bestmove {}", search.game.step_text(roll)),
            None => return,
        };
        for note in &report.notes {
            say!("info string umpire: {note}");
        }
        search.send_info(&report, self.session.shows_wdl);
        match &search.turn_texts(&report.lines[0].steps)[..] {
            [] => say!("{}", self.dialect.no_move()),
            [turn] => say!("bestmove {turn}"),
            [turn, reply, ..] => say!("bestmove {turn} ponder {reply}"),
        }
    }
}

impl PendingSearch {
    /// The turns of a line. The first begins with the engine's roll, if it made one.
    fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        let mut turns = self.game.turn_texts(steps);
        if let Some(roll) = self.roll
            && let Some(first) = turns.first_mut()
        {
            *first = format!("{},{first}", self.game.step_text(roll));
        }
        turns.iter().map(|turn| self.dialect.write_steps(&self.game, turn)).collect()
    }

    fn send_info(&self, report: &Report, shows_wdl: bool) {
        for (multi_pv, line) in (1..).zip(&report.lines) {
            let mut score = self.dialect.write_score(line.assessment);
            if line.is_lower_bound {
                score += " lowerbound";
            }
            if shows_wdl {
                let [wins, draws, losses] = Wdl::of_line(&self.game, report, line).per_mille();
                score += &format!(" wdl {wins} {draws} {losses}");
            }
            if line.steps.is_empty() {
                say!("info depth 0 score {score}");
                return;
            }
            say!(
                "info depth {} seldepth {} multipv {multi_pv} score {score} nodes {} nps {} hashfull {} time {} pv {}",
                report.depth,
                report.seldepth,
                report.nodes,
                report.nodes_per_second(),
                report.hashfull,
                report.time.as_millis(),
                self.turn_texts(&line.steps).join(" ")
            );
        }
    }
}
