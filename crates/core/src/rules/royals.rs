//! Several men are royal, or the last of a kind is.

use super::prelude::*;
use crate::ruleset::Probe;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["pieces", "last", "duple"],
    hooks: all_of!(Hooks: CHECKERS, NARROW, VETO, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::Attacks],
    needs: &[Aspect::Royalty],
    ..Declaration::new("royals", build)
};

const MAX_LAST: i32 = 256;

/// For a side that has more such men than are royal, and so need not answer an attack on one.
const SPARE: i32 = 150;

struct Royals {
    groups: Vec<Kinds>,
    /// The men of a group are royal while their side has no more than so many.
    last: u32,
    /// It is also check when all the men of all groups are attacked at once.
    duple: bool,
    /// Where a man can promote into or out of a group.
    promotion_cells: Region,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let groups = spec.read_groups(settings.require("pieces")?)?;
    let last = settings.read_or("last", MAX_LAST, |setting| setting.number(1..=MAX_LAST))?;
    let duple = settings.read_or("duple", false, Setting::switch)?;

    let kinds: Kinds = groups.iter().copied().flatten().collect();
    let mut promotion_cells = Region::NONE;
    for piece in spec.pieces.iter().filter(|piece| piece.promotion.kinds.without(kinds) != piece.promotion.kinds) {
        for army in spec.board.armies() {
            promotion_cells |= piece.promotion.compulsory[army] | piece.promotion.optional[army];
            promotion_cells |= Region::ALL.when(piece.promotion.origins(army).any());
        }
    }

    for &group in &groups {
        let name = list(&spec.names_of(group), "or");
        spec.explain(match last {
            MAX_LAST => format!("Every {name} must be kept out of check, and to mate any one wins."),
            1 => format!("A side's last {name} must be kept out of check, and to mate it wins."),
            _ => {
                format!("Once a side has at most {last}, each {name} must be kept out of check, and to mate one wins.")
            }
        });
    }
    if duple {
        spec.explain("A side that has more may lose one. But it is in check if all of them are attacked at once.");
    }
    if kinds.into_iter().any(|kind| spec.piece(kind).base.is_some()) {
        spec.explain_detail("To gain another royal man by promotion is no answer to a check.");
    }
    spec.has_dead_positions = false;
    Ok(Arc::new(Royals { groups, last: last as u32, duple, promotion_cells }))
}

fn attackers<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> Cells<W> {
    rules.attackers(pos, Probe { cell, men: rules.foes_of(pos, seat), blockers: pos.occupied() })
}

impl Royals {
    /// A seat's men of all groups.
    fn candidates<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Cells<W> {
        self.groups.iter().fold(Cells::NONE, |men, &group| men | rules.men_of_kinds(pos, seat, group))
    }

    /// Those of them that are royal.
    fn royals<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Cells<W> {
        let mut royals = Cells::NONE;
        for &group in &self.groups {
            let men = rules.men_of_kinds(pos, seat, group);
            royals |= men.when(men.count() <= self.last);
        }
        royals
    }
}

impl<const W: usize> Rule<W> for Royals {
    fn checkers(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Cells<W> {
        let mut checkers = Cells::NONE;
        for cell in self.royals(rules, pos, seat) {
            checkers |= attackers(rules, pos, seat, cell);
        }
        if !self.duple {
            return checkers;
        }

        let mut on_all = Cells::NONE;
        for cell in self.candidates(rules, pos, seat) {
            let found = attackers(rules, pos, seat, cell);
            if found.is_empty() {
                return checkers;
            }
            on_all |= found;
        }
        checkers | on_all
    }

    /// A move can leave a check only if it moves such a man, uncovers one, or makes one.
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let seat = pos.turn.seat;
        let checkers = self.checkers(rules, pos, seat);
        scope.threats.checkers |= checkers;
        if checkers.any() || rules.has_hook(Hooks::EFFECT) || pos.holds_men(seat) {
            scope.doubt_all();
            return;
        }

        scope.doubt_to |= self.promotion_cells.resized();
        let foes = rules.foes_of(pos, seat);
        for cell in self.candidates(rules, pos, seat) {
            let ways = rules.tables.tricky_ways(pos, cell, foes);
            let blockers = rules.tables.threats(pos, cell, foes).pinned | ways.leaving;
            scope.doubt_from |= Cells::one(cell) | (blockers & scope.movers);
            scope.doubt_to |= ways.entering;
        }
    }

    /// A royal man may not castle through check, and no move may destroy one of its own side.
    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        let seat = before.turn.seat;
        if step.tag() == Tag::Castle {
            let passed = rules.tables.sliders.between(step.from(), step.to());
            let is_attacked = |cell: Cell| attackers(rules, before, seat, cell).any();
            return self.royals(rules, before, seat).contains(step.from()) && passed.iter().any(is_attacked);
        }
        let changes_form = rules.form_sign(step).is_some();
        if !rules.has_hook(Hooks::EFFECT) && !changes_form {
            return false;
        }

        let mut royals = self.royals(rules, before, seat);
        if step.is_move() && royals.contains(step.from()) {
            royals = (royals ^ Cells::one(step.from())) | Cells::one(step.to());
        }
        if royals.intersects(!rules.men_of(after, seat)) {
            return true;
        }
        // A promoted form that makes one man too many relieves the others only from the next turn on.
        changes_form && royals.iter().any(|cell| attackers(rules, after, seat, cell).any())
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let has_spare = |&&group: &&Kinds| rules.men_of_kinds(pos, seat, group).count() > self.last;
        SPARE * self.groups.iter().filter(has_spare).count() as i32
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "it would expose a royal man".into()
    }
}
