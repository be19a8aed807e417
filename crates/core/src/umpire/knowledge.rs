//! What one seat knows of a game with secrets.

use super::Announcement;
use crate::board::Army;
use crate::position::{EpTargets, Position, Step};
use crate::ruleset::Ruleset;

/// A position with nothing left of the other side.
#[derive(Clone, Copy)]
pub struct Sight<const W: usize>(Position<W>);

impl<const W: usize> Sight<W> {
    /// What `seat` can see of the true position.
    pub fn of(rules: &Ruleset<W>, truth: &Position<W>, seat: Army) -> Self {
        let mut own = *truth;
        for cell in rules.foes_of(truth, seat) {
            own.remove(rules.move_classes(), cell);
        }
        for (kind, count) in truth.held(seat.opponent()) {
            for _ in 0..count {
                own.add_to_hand(seat.opponent(), kind, -1);
            }
        }

        // Both of these would give away a move of the other side's pawns.
        own.ep_targets = EpTargets::default();
        own.halfmove_clock = 0;
        Self(own)
    }

    pub fn position(&self) -> &Position<W> {
        &self.0
    }
}

impl<const W: usize> PartialEq for Sight<W> {
    fn eq(&self, other: &Self) -> bool {
        self.position().key() == other.position().key()
    }
}

/// What one player learns of a move.
#[derive(Clone, Copy, PartialEq)]
pub struct News<const W: usize> {
    /// The move, if it was the player's own.
    pub attempt: Option<Step>,
    pub announcement: Announcement,
    pub sight: Sight<W>,
}

/// What a player is told at the start: its own men, and how many the other side has.
#[derive(Clone, Copy, PartialEq)]
pub struct Briefing<const W: usize> {
    pub seat: Army,
    pub news: News<W>,
    pub enemy_pawns: u32,
    pub enemy_pieces: u32,
}

/// All that one seat has been told.
#[derive(Clone)]
pub struct Testimony<const W: usize> {
    pub briefing: Briefing<W>,
    /// One item for each move since the briefing.
    pub news: Vec<News<W>>,
    /// The seat's illegal tries since the last move.
    pub refused: Vec<Step>,
}

impl<const W: usize> Testimony<W> {
    /// The seat's own men, as they stand after the last move.
    pub fn view(&self) -> &Position<W> {
        self.news.last().unwrap_or(&self.briefing.news).sight.position()
    }
}
