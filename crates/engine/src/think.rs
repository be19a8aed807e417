//! From a game in progress to the search or the player that suits it.

use crate::eval::{Evaluator, with_evaluator};
use crate::hidden;
use crate::search::{Engine, Limits, Report, Signals, Task};
use hensoku_core::game::{Game, History};
use hensoku_core::position::Position;

impl Engine {
    /// Chooses a turn in a game, which has to be of the evaluator's variant. `report` is told of each iteration.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        let evaluator = self.evaluator().clone();
        assert!(evaluator.serves(&game.variant), "the evaluator is not for {}", game.variant.name());
        with_evaluator!(&evaluator, evaluator => {
            let history = game.history().of_class().expect("a variant has one board class");
            self.think_in_class(evaluator, history, limits, signals, report)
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
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        let in_the_dark = match &history.testimony {
            Some(testimony) => Some(hidden::think_blind(evaluator, testimony, self, limits)),
            None => hidden::think(evaluator, (&history.past, &history.now), self, limits),
        };
        if let Some(last_report) = in_the_dark {
            report(&last_report);
            return last_report;
        }
        let positions: Vec<&Position<W>> = history.past.iter().map(|(pos, _)| pos).chain([&history.now]).collect();
        let turns = positions.chunk_by(|earlier, later| later.is_in_turn_of(earlier));
        let mut keys: Vec<u64> = turns.map(|turn| turn[0].key()).collect();
        let turn_key = keys.pop().unwrap_or_default();
        let task = Task { evaluator, root: &history.now, turn_key, earlier_turns: &keys, limits };
        self.search(&task, signals, report)
    }
}
