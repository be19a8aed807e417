//! A turn is a series of moves.

use super::prelude::*;
use crate::english::number;

pub const RULE: Declaration = Declaration {
    settings: &["lengths", "grow", "early_check", "chain_en_passant"],
    hooks: all_of!(Hooks: NARROW, SETTLE, BEGIN_TURN, VETO),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    owns: &[Aspect::Turn],
    ..Declaration::new("series", build)
};

struct Series {
    /// The lengths of the game's first turns.
    lengths: Vec<u8>,
    /// After those, each turn is one longer than the last, instead of as long.
    grow: bool,
    /// A check before the last move ends the turn, instead of being illegal.
    may_check_early: bool,
    /// A capture en passant may follow another.
    chain_en_passant: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("lengths")?;
    let series = Series {
        lengths: setting.items().iter().map(|item| Ok(item.number(1..=99)? as u8)).collect::<Result<_, _>>()?,
        grow: settings.read_or("grow", false, Setting::switch)?,
        may_check_early: settings
            .read_or("early_check", true, |setting| setting.choice(&[("ends", true), ("illegal", false)]))?,
        chain_en_passant: settings.read_or("chain_en_passant", false, Setting::switch)?,
    };
    if series.lengths.is_empty() {
        return Err(setting.error("give the length of at least one turn"));
    }

    if series.grow || series.lengths.iter().any(|&length| length > 2) {
        spec.profile.has_long_turns = true;
        // So many moves can overturn any evaluation.
        spec.profile.shortcuts -= Shortcuts::NULL_MOVE | Shortcuts::FUTILITY;
        // A king that hides among its men is the easiest to mate in a series.
        spec.profile.royal_shelter = false;
        spec.profile.promotion = 150;
    } else {
        spec.profile.has_double_moves = series.lengths.last() == Some(&2);
    }

    let lengths = series.lengths_in_words();
    let early = if series.may_check_early { "ends the turn" } else { "is illegal, even if it would mate" };
    let chain = if series.chain_en_passant { ", or straight after another such capture" } else { "" };
    spec.explain(format!("A turn is a series of moves: {lengths}. A check before the last move {early}."));
    spec.explain_detail(format!(
        "No move of a series may leave the mover in check. A player who runs out of moves in mid-turn is \
         stalemated. Any double step of the turn before can be taken en passant, but only on the first move{chain}."
    ));
    Ok(Arc::new(series))
}

impl Series {
    fn lengths_in_words(&self) -> String {
        let length = |turn: usize| usize::from(self.length(turn));
        let listed = self.lengths.len();
        if self.grow {
            let first: Vec<String> = (0..listed + 2).map(|turn| number(length(turn))).collect();
            return format!("first {}, and so on", first.join(", then "));
        }
        let usual = number(length(listed));
        let first: Vec<String> = (0..listed - 1).map(|turn| number(length(turn))).collect();
        match &first[..] {
            [] => format!("always {usual}"),
            _ => format!("first {}, and from then on always {usual}", first.join(", then ")),
        }
    }

    /// The number of moves in a turn. The game's first is turn 0.
    fn length(&self, turn: usize) -> u8 {
        let listed = turn.min(self.lengths.len() - 1);
        let growth = if self.grow { turn - listed } else { 0 };
        u8::try_from(usize::from(self.lengths[listed]) + growth).unwrap_or(u8::MAX)
    }
}

impl<const W: usize> Rule<W> for Series {
    fn resume(&self, _: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let longest = self.lengths.iter().copied().max().unwrap_or(u8::MAX);
        if !self.grow && pos.turn.length > longest {
            return Err(InvalidState::new(format!("no turn of this game has more than {longest} moves")));
        }
        Ok(())
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, previous: Option<Turn>) {
        let turn = 2 * usize::from(pos.number - 1) + pos.turn.seat.index();
        pos.turn.length = match previous {
            Some(previous) if self.grow && turn >= self.lengths.len() => previous.length.saturating_add(1),
            _ => self.length(turn),
        };
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if !self.may_check_early && pos.turn.left() > 1 {
            rules.doubt_checks(pos, scope);
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let keeps_en_passant = self.chain_en_passant && made.step.tag() == Tag::EnPassant;
        if !keeps_en_passant {
            rules.close_en_passant(pos);
        }
        if self.may_check_early {
            rules.end_turn_on_check(pos);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        !self.may_check_early && before.turn.left() > 1 && rules.in_check(after, before.turn.seat.opponent())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "only the last move of a turn may give check".into()
    }
}
