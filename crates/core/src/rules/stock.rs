//! Promotion only to a kind of which the army has few enough.

use super::prelude::*;
use crate::english::counted;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["limits"],
    hooks: Hooks::PROMOTIONS,
    keeps: Shortcuts::all(),
    allows_many_armies: true,
    ..Declaration::new("stock", build)
};

const MAX_LIMIT: i32 = 255;

/// Nothing may promote to some kinds while its army has so many of them on the board.
struct Limit {
    kinds: Kinds,
    men: PerArmy<u32>,
}

struct Stock {
    limits: Vec<Limit>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let (limits, prose) = match settings.enabled("limits") {
        Some(table) => {
            let limits = read_limits(table, spec)?;
            let each =
                |limit: &Limit| counted(limit.men[Army::WHITE] as usize, &list(&spec.names_of(limit.kinds), "or"));
            let all: Vec<String> = limits.iter().map(each).collect();
            let prose = format!("No promotion may give a side more than {}.", list(&all, "and"));
            (limits, prose)
        }
        None => {
            let prose = "A man can promote only to a piece that its side has lost.";
            (spec.kinds().map(|kind| limit_at_start(spec, kind)).collect(), prose.into())
        }
    };
    spec.explain(prose);
    spec.explain_detail(
        "A man that has nothing to promote to cannot enter a cell where it would have to promote, unless it may \
         wait there. It still gives check on that cell.",
    );
    Ok(Arc::new(Stock { limits }))
}

fn read_limits(table: &Setting, spec: &Spec) -> Read<Vec<Limit>> {
    let mut limits = Vec::new();
    for (symbols, setting) in table.expect_table()?.entries() {
        let kinds = spec.kinds_in(symbols, setting)?.into_iter().collect();
        limits.push(Limit { kinds, men: [setting.number(1..=MAX_LIMIT)? as u32; _] });
    }
    Ok(limits)
}

fn limit_at_start(spec: &Spec, kind: Kind) -> Limit {
    Limit { kinds: Kinds::NONE.with(kind), men: std::array::from_fn(|army| spec.homes(Army(army as u8), kind).count()) }
}

impl<const W: usize> Rule<W> for Stock {
    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        let man = pos.at(step.from());
        for limit in &self.limits {
            let rest = choices.kinds.without(limit.kinds);
            if rest != choices.kinds
                && rules.of_kinds(pos, limit.kinds, pos.army(man.army())).count() >= limit.men[man.army()]
            {
                choices.kinds = rest;
            }
        }

        // A man that promotes as it leaves its zone can as well wait until it does.
        if choices.kinds == Kinds::NONE && rules.tables.move_table(man).promotion_origins.any() {
            choices.may_stay = rules.habitat(man).contains(step.to());
        }
    }
}
