//! All that has happened since a person's last turn, as they may know it.

use super::Sitting;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Die, Event, EventKind};
use std::ops::Range;

/// A seat that is frozen, or has no luck with the dice, can go without a turn for any length of time.
const MOST_TURNS: usize = 16;

/// What one seat has done in one go, and what has come of it.
pub struct ToldTurn {
    /// The number of steps before it.
    pub start: usize,
    pub seat: Army,
    /// Those of a turn that is over.
    pub dice: Vec<Die>,
    pub events: Vec<Event>,
    /// It is the person's own, and other turns have followed.
    pub is_old: bool,
    /// The board is to show it. An old turn stays there only until another seat moves in plain sight.
    pub is_marked: bool,
}

impl ToldTurn {
    pub fn is_worth_telling(&self) -> bool {
        !self.is_old || !self.events.iter().all(is_obvious)
    }
}

impl Sitting {
    /// What the last of the first `played` steps has done, as far as the people may know.
    pub fn events(&self, played: usize) -> Vec<Event> {
        self.game.events(played, self.viewer())
    }

    /// The turns up to a point, from the person's own last one.
    pub fn story(&self, played: usize) -> Vec<ToldTurn> {
        let game = self.game.truncated(played.min(self.game.played()));
        let turns = game.turns_since(0);
        let turns = &turns[turns.len().saturating_sub(MOST_TURNS)..];
        // A turn that ends with its roll had no choice in it.
        let readers = self.readers(&game);
        let is_own =
            |turn: &Range<usize>| game.turn_after(turn.end - 1).actor.is_some_and(|seat| readers.contains(&seat));
        let own = turns.iter().rposition(is_own);
        let mut story: Vec<ToldTurn> = turns[own.unwrap_or(0)..].iter().map(|turn| self.told(&game, turn)).collect();

        if story.is_empty() {
            story.push(ToldTurn { events: self.events(0), ..self.told(&game, &(0..0)) });
        }
        if own.is_some() && story.len() > 1 {
            story[0].is_old = true;
            story[0].is_marked = story[1..].iter().flat_map(|turn| &turn.events).all(|event| event.step.is_none());
        }
        story.retain(|turn| !turn.events.is_empty());
        story
    }

    /// The seats whose last turn a story begins with. Someone who only watches follows the seat to act.
    fn readers(&self, game: &Game) -> Vec<Army> {
        if let Some(viewer) = self.viewer() {
            return vec![viewer];
        }
        let seat = game.seat_to_act();
        let playing: Vec<Army> = self.persons.iter().copied().filter(|&person| !game.is_out(person)).collect();
        if playing.is_empty() || playing.contains(&seat) { vec![seat] } else { playing }
    }

    fn told(&self, game: &Game, turn: &Range<usize>) -> ToldTurn {
        let is_over = !turn.is_empty() && game.begins_turn(turn.end);
        ToldTurn {
            start: turn.start,
            seat: game.turn_after(turn.start).to_act(),
            dice: if is_over { game.dice_after(turn.end) } else { Vec::new() },
            events: turn.clone().flat_map(|index| self.events(index + 1)).collect(),
            is_old: false,
            is_marked: true,
        }
    }
}

/// Whether the one who has made a step needs no telling of this.
fn is_obvious(event: &Event) -> bool {
    match event.kind {
        EventKind::Roll | EventKind::Move | EventKind::Decision | EventKind::Check => true,
        EventKind::Capture => event.marks.is_empty(),
        EventKind::Effect | EventKind::Forfeit | EventKind::Seat | EventKind::Announcement => false,
    }
}
