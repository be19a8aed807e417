//! The engine's searches: for a move, on the opponent's time, for analysis and for a hint.

use super::{XBoard, dialect};
use crate::output::say;
use crate::sitting::best_turn;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::search::{Limits, Report};
use std::time::Instant;

const HINT_NODES: u64 = 50_000;
/// No turn of a PV begins after so many bytes, since XBoard's buffers overflow on lines of 512.
const MAX_PV_BYTES: usize = 300;

/// A search, and the position that it is on.
pub struct Search {
    purpose: Purpose,
    game: Game,
    /// The last report, if the search has ended before it was needed.
    report: Option<Report>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The position is after the engine's roll, if it had to make one.
    Move {
        since: Instant,
        roll: Option<Step>,
    },
    Ponder,
    Analysis,
}

impl XBoard {
    /// Whether the engine is searching for its own move.
    pub(super) fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| matches!(search.purpose, Purpose::Move { .. }))
    }

    /// Ends the search, if there is one, and does nothing with its result.
    pub(super) fn cancel_search(&mut self) {
        self.events.finish_search();
        self.search = None;
    }

    pub(super) fn think(&mut self) {
        let mut game = self.session.game().clone();
        // In the extended protocol the controller rolls.
        if self.is_extended() && game.turn().actor.is_none() {
            return;
        }
        let roll = game.roll(&mut self.session.engine().random);
        if let Some(roll) = roll
            && game.turn().actor != self.engine_side
        {
            self.make_move(&[roll]);
            return;
        }
        let limits = self.limits(&game);
        self.start_search(Purpose::Move { since: Instant::now(), roll }, game, limits);
        if self.events.is_overruled() {
            self.events.stop_search();
        }
    }

    pub(super) fn analyse(&mut self) {
        self.cancel_search();
        if let Some(known) = self.known_game() {
            self.start_search(Purpose::Analysis, known, Limits::default());
        }
    }

    fn ponder(&mut self) {
        let ponder_move = &self.progress.ponder_move;
        let may_ponder = self.ponders && !self.is_refereed && self.search.is_none();
        if !may_ponder || ponder_move.is_empty() || self.session.game().outcome().is_some() {
            return;
        }
        let mut game = self.session.game().clone();
        game.play(ponder_move);
        if game.turn().actor != self.engine_side || game.outcome().is_some() {
            return;
        }

        say!("Hint: {}", self.write_turns(self.session.game(), ponder_move).join(","));
        let limits = self.limits(&game);
        self.start_search(Purpose::Ponder, game, limits);
    }

    /// Whether the engine ponders on the position that has now come about.
    pub(super) fn is_ponder_hit(&self) -> bool {
        let game = self.session.game();
        let is_on_game = |search: &Search| search.purpose == Purpose::Ponder && search.game.fen() == game.fen();
        self.search.as_ref().is_some_and(is_on_game) && game.outcome().is_none()
    }

    pub(super) fn on_ponder_hit(&mut self) {
        let Some(search) = &mut self.search else { return };
        search.purpose = Purpose::Move { since: Instant::now(), roll: None };
        if search.report.is_some() {
            self.on_search_finished();
        } else {
            self.events.end_pondering();
        }
    }

    fn start_search(&mut self, purpose: Purpose, game: Game, limits: Limits) {
        self.warn_of_eval_file();
        match self.events.start_search(self.session.shared_engine(), game.clone(), limits, purpose == Purpose::Ponder) {
            Ok(()) => self.search = Some(Search { purpose, game, report: None }),
            Err(error) => say!("tellusererror The search cannot start: {error}"),
        }
    }

    /// Makes the search's move, or keeps its report until the opponent has moved.
    pub(super) fn on_search_finished(&mut self) {
        let Some(search) = &mut self.search else { return };
        let Some(report) = self.events.finish_search().or(search.report.take()) else { return };
        let Purpose::Move { since, roll } = search.purpose else {
            search.report = Some(report);
            return;
        };
        let turns = search.game.turns(&report.lines[0].steps);
        self.post(&report);
        self.search = None;

        self.clock.spend(since.elapsed(), self.moves_into_play(self.session.game()));
        // The answer to a draw offer would give the score away.
        self.progress.last_score = if self.hides_men() { None } else { Some(report.assessment.centipawns) };

        let mut steps = Vec::from_iter(roll);
        steps.extend_from_slice(turns.first().copied().unwrap_or_default());
        self.make_move(&steps);

        self.progress.ponder_move = match turns.get(1) {
            Some(reply) if self.adapter.is_none() => reply.to_vec(),
            _ => Vec::new(),
        };
        self.ponder();
    }

    /// Sends the thinking output, with the best line last.
    pub(super) fn post(&self, report: &Report) {
        let Some(search) = &self.search else { return };
        let is_wanted = self.posts || self.is_analysing;
        let would_tell_secrets = search.purpose != Purpose::Analysis && self.hides_men();
        if !is_wanted || would_tell_secrets {
            return;
        }

        let mut assumed = String::new();
        if search.purpose == Purpose::Ponder {
            for turn in self.write_turns(self.session.game(), &self.progress.ponder_move) {
                assumed += &format!("({turn}) ");
            }
        }
        let centiseconds = report.time.as_millis() / 10;
        for line in report.lines.iter().rev().filter(|line| !line.steps.is_empty()) {
            let score = dialect::write_score(line.assessment);
            let pv = join_pv(&self.write_turns(&search.game, &line.steps));
            // The protocol marks a fail high in this way.
            let bound = if line.is_lower_bound { "!" } else { "" };
            say!("{} {score} {centiseconds} {} {assumed}{pv}{bound}", report.depth, report.nodes);
        }
    }

    pub(super) fn hint(&mut self) {
        let Some(known) = self.known_game() else { return };
        if self.progress.ponder_move.is_empty() && self.search.is_none() && known.turn().actor.is_some() {
            let limits = Limits { nodes: Some(HINT_NODES), ..Limits::default() };
            let report = self.session.engine().think_alone(&known, &limits);
            self.progress.ponder_move = best_turn(&known, &report).to_vec();
        }
        if self.progress.ponder_move.is_empty() {
            return;
        }

        let turn = self.write_turns(&known, &self.progress.ponder_move).join(",");
        if self.adapter.is_some() {
            self.progress.ponder_move.clear();
            // XBoard would try to read a `Hint` as one ply.
            say!("telluser Hint: {turn}");
        } else {
            say!("Hint: {turn}");
        }
    }

    /// The position that a hint or an analysis may be of.
    fn known_game(&self) -> Option<Game> {
        if !self.has_position {
            return None;
        }
        self.session.sitting.knowledge().ok()
    }

    fn hides_men(&self) -> bool {
        self.session.sitting.viewer().is_some()
    }

    fn write_turns(&self, game: &Game, steps: &[Step]) -> Vec<String> {
        match &self.adapter {
            Some(adapter) => adapter.write_turns(game, steps),
            None => self.notation.write_turns(game, steps),
        }
    }

    fn limits(&self, game: &Game) -> Limits {
        let mut limits = self.clock.limits(self.moves_into_play(game), self.session.engine().overhead);
        // XBoard 4.9.1 garbles a gate on the rook's cell as it relays that, and draws a move of the rook.
        if self.is_judged_by_xboard() && game.variant.spec().has_gates {
            let is_garbled = |step: &Step| step.gate().is_some_and(|gate| gate.cell != step.from());
            limits.search_moves = game.steps().into_iter().filter(|step| !is_garbled(step)).collect();
        }
        limits
    }

    /// The number that the engine's next move will have, counted in the same way.
    pub(super) fn next_own_move(&self) -> u16 {
        let game = self.session.game();
        let has_moved = self.engine_side.is_some_and(|side| side.index() < game.side_to_act().index());
        self.moves_into_play(game).saturating_add(u16::from(has_moved && game.played() > 0))
    }

    /// The move number as XBoard's clock counts it, from 1 at the start of play.
    pub(super) fn moves_into_play(&self, game: &Game) -> u16 {
        match &self.adapter {
            Some(adapter) => adapter.move_number(),
            None => game.move_number().saturating_sub(self.progress.first_move_number - 1),
        }
    }
}

fn join_pv(turns: &[String]) -> String {
    let mut pv = String::new();
    for turn in turns {
        if pv.len() >= MAX_PV_BYTES {
            break;
        }
        pv += turn;
        pv.push(' ');
    }
    pv.pop();
    pv
}
