//! From a game in progress to the search or the player that suits it.

use crate::deadline::Deadline;
use crate::eval::{Evaluator, with_evaluator};
use crate::hidden::{self, Effort};
use crate::search::{Engine, Horizon, Limits, Report, Signals, Task, TimeManager};
use hensoku_core::game::{Game, History};
use hensoku_core::position::Position;

impl Engine {
    /// Chooses a turn in a game, which has to be of the evaluator's variant.
    /// `on_iteration` gets a report after each iteration of the search.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Report {
        let time = TimeManager::new(limits, self.overhead, Horizon::in_game(game));
        let deadline = time.start(self.time_source, signals);
        let evaluator = self.evaluator().clone();
        assert!(evaluator.is_for(&game.variant), "the evaluator is not for {}", game.variant.name());
        with_evaluator!(&evaluator, evaluator => {
            let history = game.history().of_class().expect("a variant has one board class");
            self.think_in_class(evaluator, history, limits, time, &deadline, on_iteration)
        })
    }

    /// The same, where nobody watches or stops the search.
    pub fn think_alone(&mut self, game: &Game, limits: &Limits) -> Report {
        self.think(game, limits, &Signals::default(), &mut |_| {})
    }

    fn think_in_class<const W: usize>(
        &mut self,
        evaluator: &Evaluator<W>,
        history: &History<W>,
        limits: &Limits,
        time: TimeManager,
        deadline: &Deadline,
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Report {
        // In a game with secrets, a player that cannot see them chooses the turn.
        let effort = Effort::new(limits, time.first_limit(), self);
        let hidden_report = match &history.testimony {
            Some(testimony) => Some(hidden::think_blind(evaluator, testimony, self, effort, deadline)),
            None => hidden::think(evaluator, history, self, effort, deadline),
        };
        if let Some(report) = hidden_report {
            on_iteration(&report);
            return report;
        }

        let keys = turn_keys(history);
        let (&turn_key, earlier_turns) = keys.split_last().expect("the present position is in a turn");
        let task = Task { evaluator, root: &history.now, turn_key, earlier_turns, past: &history.past, limits };
        self.search_with_tables(&task, time, deadline, on_iteration)
    }
}

/// The key at the start of each turn of a game, the present one included.
fn turn_keys<const W: usize>(history: &History<W>) -> Vec<u64> {
    let positions: Vec<&Position<W>> = history.past.iter().map(|(pos, _)| pos).chain([&history.now]).collect();
    let turns = positions.chunk_by(|earlier, later| later.is_in_turn_of(earlier));
    turns.map(|turn| history.rules.repetition_key(turn[0])).collect()
}
