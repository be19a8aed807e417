//! The game ends when a side runs out of men of some kind.

use super::prelude::*;
use crate::english::{counted, indefinite, number};
use crate::ruleset::{RESULTS, WHOLE};
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["pieces", "left", "opponent_has", "last_reply", "result"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    ..Declaration::new("extinction", build)
};

const MAX_MEN: i32 = 256;

/// For a group that the loss of one more man would end. With more to spare, it is divided by their number.
const LAST_MAN: i32 = -500;

struct Extinction {
    groups: Vec<Kinds>,
    /// A group is extinct with so many men left, or fewer.
    left: u32,
    /// That counts only while the opponent has so many of the group.
    opponent_has: u32,
    /// The side whose men are extinct has a move in which to bring the opponent below that.
    last_reply: bool,
    /// What that side scores.
    share: u8,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let read_count = |key: &str| settings.read_or(key, 0, |count| count.number(0..=MAX_MEN)).map(|count| count as u32);
    let rule = Extinction {
        groups: settings.read_or("pieces", kinds_at_start(spec), |pieces| spec.read_groups(pieces))?,
        left: read_count("left")?,
        opponent_has: read_count("opponent_has")?,
        last_reply: settings.read_or("last_reply", false, Setting::switch)?,
        share: settings.read_or("result", 0, |result| result.choice(&RESULTS))?,
    };

    if rule.share == 0 {
        rule.name_decisive_kinds(spec);
    } else if rule.share == WHOLE && rule.groups.iter().any(|&group| is_everything(spec, group)) {
        spec.profile.material = -10;
        spec.profile.promotion = 0;
        spec.profile.shortcuts.remove(Shortcuts::NULL_MOVE | Shortcuts::EXCHANGES);
    }
    spec.explain(rule.explanation(spec));
    Ok(Arc::new(rule))
}

/// A group for each kind that both armies start with, and its promoted form.
fn kinds_at_start(spec: &Spec) -> Vec<Kinds> {
    let is_in_all_armies = |&kind: &Kind| spec.board.armies().all(|army| spec.homes(army, kind).any());
    let forms_of =
        |kind: Kind| spec.kinds().filter(|&form| spec.piece(form).letter == spec.piece(kind).letter).collect();
    spec.kinds().filter(is_in_all_armies).map(forms_of).collect()
}

fn is_everything(spec: &Spec, group: Kinds) -> bool {
    group.count() == spec.pieces.len()
}

impl Extinction {
    /// Tells the search which men are as kings to it: those of a group that starts one capture from its end.
    fn name_decisive_kinds(&self, spec: &mut Spec) {
        let at_start = |army: Army, group: Kinds| group.map(|kind| spec.homes(army, kind).count()).sum::<u32>();
        let is_decisive = |&group: &Kinds| spec.board.armies().all(|army| at_start(army, group) == 1);
        let kinds: Kinds = self.groups.iter().copied().filter(is_decisive).flatten().collect();
        let is_promoted_to =
            spec.pieces.iter().any(|piece| piece.promotion.kinds.without(kinds) != piece.promotion.kinds);
        let has_royal = spec.pieces.iter().any(|piece| piece.royal);

        if self.left > 0 || self.opponent_has > 0 {
            return;
        }
        if self.groups.len() == 1 && !is_promoted_to && !has_royal {
            spec.profile.vital = kinds;
        } else {
            spec.profile.precious = kinds;
        }
    }

    fn explanation(&self, spec: &Spec) -> String {
        let name =
            |group: Kinds| if is_everything(spec, group) { "man".into() } else { list(&spec.names_of(group), "or") };
        let plight = match (&self.groups[..], self.left as usize) {
            (&[group], 1) if is_everything(spec, group) => "is left with only one man".into(),
            (&[group], 0) if is_everything(spec, group) => "has no men left".into(),
            (&[group], 0) => format!("is left without {}", indefinite(&name(group))),
            (groups, 0) => {
                let names: Vec<String> = groups.iter().map(|&group| name(group)).collect();
                format!("runs out of any one kind of man ({})", names.join(", "))
            }
            (groups, left) => {
                let amounts: Vec<String> = groups.iter().map(|&group| counted(left, &name(group))).collect();
                format!("is down to {}", list(&amounts, "or"))
            }
        };
        let result = match self.share {
            0 => "loses",
            WHOLE => "wins",
            _ => "draws",
        };

        let enough = number(self.opponent_has as usize);
        let condition = match (self.opponent_has > 0, self.last_reply) {
            (true, true) => format!(", unless their next move leaves the opponent with fewer than {enough}"),
            (true, false) => format!(", if the opponent still has {enough} or more"),
            (false, true) => ", after one last move in reply".into(),
            (false, false) => String::new(),
        };
        format!("A player who {plight} {result}{condition}.")
    }

    fn is_extinct<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        // One who is to move could yet take one more man.
        let needed = self.opponent_has + u32::from(self.last_reply && seat == pos.turn.seat);
        self.groups.iter().any(|&group| {
            rules.count_with_hand(pos, seat, group) <= self.left
                && rules.count_with_hand(pos, seat.opponent(), group) >= needed
        })
    }
}

impl<const W: usize> Rule<W> for Extinction {
    /// If one move makes both sides extinct, it counts for the side that made it.
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let mover = rules.last_mover(pos);
        let seat = [mover, mover.opponent()].into_iter().find(|&seat| self.is_extinct(rules, pos, seat))?;
        Some(Outcome::split(seat, self.share, "extinction"))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        if rules.spec.profile.material < 0 || rules.spec.profile.vital != Kinds::NONE {
            return 0;
        }
        let spare = |group: Kinds| rules.count_with_hand(pos, seat, group).saturating_sub(self.left).max(1) as i32;
        let danger: i32 = self.groups.iter().map(|&group| LAST_MAN / spare(group)).sum();
        danger * (i32::from(WHOLE / 2) - i32::from(self.share)).signum()
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        let End { rules, pos, .. } = *end;
        let mover = rules.last_mover(pos);
        let seat = [mover, mover.opponent()].into_iter().find(|&seat| self.is_extinct(rules, pos, seat))?;
        let group = self.groups.iter().copied().min_by_key(|&group| rules.count_with_hand(pos, seat, group))?;
        let name = end.name(seat);
        let man = list(&rules.spec.names_of(group), "or");
        Some(match (is_everything(&rules.spec, group), rules.count_with_hand(pos, seat, group)) {
            (true, 0) => format!("{name} has no men left"),
            (true, 1) => format!("{name} is down to one man"),
            (true, count) => format!("{name} is down to {count} men"),
            (false, 0) => format!("{name} has no {man} left"),
            (false, _) => format!("{name} lost one {man} too many"),
        })
    }
}
