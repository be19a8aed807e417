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
    let result = format!("the side with {amount} men on the board wins, and equal numbers draw");
    // A player who may pass is hardly ever without a step.
    if spec.verb_named(super::pass::VERB).is_some() {
        spec.explain_detail(format!("When a player can neither move nor pass, {result}."));
    } else {
        spec.explain(format!("When a player cannot move, {result}."));
    }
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
