//! What the tables say of a position, with its count of no progress taken into account.

use super::table::Table;
use super::value::{Value, fraction, mean_share};
use std::cmp::Ordering;

const DRAW: f32 = 0.5;
/// Among equal shares, the one is chosen that would hold up best with only so many turns left.
const HASTE_HORIZONS: [u16; 6] = [2, 4, 8, 16, 32, 64];

/// A position's worth to one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The part of the point that it gets, or with dice can expect.
    pub share: f32,
    /// The turns, of either side, after which a game that is not drawn ends at the latest. With dice, if that is certain.
    pub turns: Option<u16>,
    /// Set if the count has to be reset on the way, after so many turns. Then `turns` is the least that it can take.
    pub turns_to_reset: Option<u16>,
    /// With dice, the mean share if the count were nearer its limit.
    haste: f32,
    /// It is not, where the count overtakes a win but a smaller one may still be had.
    pub is_exact: bool,
}

impl Verdict {
    /// A game that is over.
    pub fn of_share(share: f32) -> Self {
        let turns = (share != DRAW).then_some(0);
        Self { share, turns, turns_to_reset: None, haste: share, is_exact: true }
    }

    pub fn is_draw(self) -> bool {
        self.share == DRAW
    }

    /// The other side's verdict, if `is_other`.
    pub fn flipped_if(self, is_other: bool) -> Self {
        if is_other { Self { share: 1.0 - self.share, haste: 1.0 - self.haste, ..self } } else { self }
    }

    /// The verdict before the step that led here.
    pub fn before_step(mut self, begins_turn: bool, is_reset: bool) -> Self {
        let turn = u16::from(begins_turn);
        self.turns = self.turns.map(|turns| turns + turn);
        self.turns_to_reset = self.turns_to_reset.map(|turns| if is_reset { turn } else { turns + turn });
        self
    }

    /// The verdict before a roll, from those after each roll with its odds.
    pub fn over_rolls(rolls: &[(Self, u32)]) -> Self {
        let share = mean_share(rolls.iter().map(|&(roll, odds)| (roll.share, odds)));
        let is_certain = rolls.iter().all(|(roll, _)| roll.share == share && roll.turns.is_some());
        Self {
            share,
            turns: if is_certain { rolls.iter().filter_map(|(roll, _)| roll.turns).max() } else { None },
            turns_to_reset: None,
            haste: mean_share(rolls.iter().map(|&(roll, odds)| (roll.haste, odds))),
            is_exact: true,
        }
    }

    /// The better is the greater. A winner that always takes the best comes nearer to the end or to a reset with each turn.
    pub fn compare(&self, other: &Self) -> Ordering {
        let delay = |verdict: &Self| (verdict.turns_to_reset, verdict.turns.unwrap_or(u16::MAX));
        let by_delay = delay(self).cmp(&delay(other));
        self.share
            .total_cmp(&other.share)
            .then(if self.share > DRAW { by_delay.reverse() } else { by_delay })
            .then(self.haste.total_cmp(&other.haste))
            .then(other.is_exact.cmp(&self.is_exact))
    }
}

impl Table {
    pub(super) fn verdict(&self, entry: usize, clock: u16) -> Verdict {
        let turns_left = self.limit.map_or(u16::MAX, |limit| limit.saturating_sub(clock));
        let to_end = self.to_end(entry);
        let to_reset = self.to_reset(entry);
        if to_reset == Value::DRAW || to_reset.distance() > turns_left {
            return Verdict { is_exact: to_end == Value::DRAW || !self.has_partial_wins, ..Verdict::of_share(DRAW) };
        }

        let is_in_time = to_end.share() == to_reset.share() && to_end.distance() <= turns_left;
        Verdict {
            turns: Some(to_end.distance()),
            turns_to_reset: (!is_in_time).then_some(to_reset.distance()),
            is_exact: to_end.share() == to_reset.share(),
            ..Verdict::of_share(fraction(to_reset.share()))
        }
    }

    pub(super) fn chance_verdict(&self, entry: usize, clock: u16) -> Verdict {
        let share = self.share(entry, clock);
        let mut verdict = Verdict { turns: None, ..Verdict::of_share(share) };
        let Some(limit) = self.limit else { return verdict };
        let share_with = |turns_left: u16| self.share(entry, limit.saturating_sub(turns_left).max(clock));

        verdict.haste = mean_share(HASTE_HORIZONS.into_iter().map(|turns_left| (share_with(turns_left), 1)));
        // Where no reset is of use, a result that is certain with so many turns left takes no longer.
        if (share == 0.0 || share == 1.0) && !self.has_telling_resets {
            verdict.turns = (1..=limit).find(|&turns_left| share_with(turns_left) == share);
        }
        verdict
    }
}
