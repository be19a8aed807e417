//! Stalemate is decided by counting the men.

use super::prelude::*;
use std::cmp::Ordering;

pub const RULE: Declaration =
    Declaration { settings: &["winner"], keeps: Shortcuts::TACTICS, ..Declaration::new("head_count", build) };

struct HeadCount {
    /// How the winner's number compares with the loser's.
    winner: Ordering,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let choices = [("more", Ordering::Greater), ("fewer", Ordering::Less)];
    let winner = settings.read_or("winner", Ordering::Greater, |winner| winner.choice(&choices))?;
    let amount = if winner.is_gt() { "more" } else { "fewer" };
    spec.has_dead_positions = false;
    spec.explain(format!(
        "When neither a move nor a pass is left, the side with {amount} men on the board wins, and equal numbers \
         draw."
    ));
    Ok(Arc::new(HeadCount { winner }))
}

impl<const W: usize> Rule<W> for HeadCount {
    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let seat = pos.turn.seat;
        if rules.in_check(pos, seat) {
            return None;
        }
        Some(match rules.men_of(pos, seat).count().cmp(&rules.foes_of(pos, seat).count()) {
            Ordering::Equal => Outcome::draw("stalemate"),
            order if order == self.winner => Outcome::win(seat, "stalemate"),
            _ => Outcome::loss(seat, "stalemate"),
        })
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(end.head_count(if self.winner.is_gt() { "more" } else { "fewer" }))
    }
}
