//! Joining two regions by a chain of men wins, as in gale.

use super::alignment::read_lines;
use super::prelude::*;
use crate::ruleset::{RESULTS, WHOLE};

pub const RULE: Declaration = Declaration {
    settings: &["from", "to", "along", "one_way", "pieces", "result"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    ..Declaration::new("connection", build)
};

/// For each empty cell that a chain still has to cross.
const GAP: i32 = -120;
/// How many gaps are counted. A chain that is cut off has so many.
const MAX_GAPS: i32 = 12;

struct Connection {
    from: PerArmy<Region>,
    to: PerArmy<Region>,
    neighbours: CellMap<4>,
    kinds: Kinds,
    /// What the side that joins its regions scores.
    share: u8,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let lines = read_lines(settings, board)?;
    let is_one_way = settings.read_or("one_way", false, Setting::switch)?;
    let mut vectors: Vec<_> = lines.iter().flat_map(|&vector| [vector, vector.map(|axis| -axis)]).collect();
    vectors.retain(|&[right, up, _]| !is_one_way || right > 0 || (right == 0 && up > 0));
    let rule = Connection {
        from: spec.read_regions(settings.require("from")?)?,
        to: spec.read_regions(settings.require("to")?)?,
        neighbours: board.neighbours(&vectors),
        kinds: spec.read_kinds_or_all(settings, "pieces")?,
        share: settings.read_or("result", WHOLE, |result| result.choice(&RESULTS))?,
    };

    let result = settings.read_or("result", "win", Setting::text)?;
    for army in spec.board.armies().filter(|&army| rule.from[army].any()) {
        let from = spec.board.region_in_words(rule.from[army]);
        let to = spec.board.region_in_words(rule.to[army]);
        let name = spec.board.army_name(army);
        spec.explain(format!("An unbroken chain of {name}'s men from {from} to {to} is a {result} for {name}."));
    }
    if is_one_way {
        spec.explain("A chain counts only if each of its links leads to the right or straight up, as White sees it.");
    }
    Ok(Arc::new(rule))
}

impl Connection {
    /// `seeds`, with those of `men` that a chain of them joins to it.
    fn flood<const W: usize>(&self, seeds: Cells<W>, men: Cells<W>) -> Cells<W> {
        let mut reached = seeds;
        let mut frontier = seeds;
        while frontier.any() {
            frontier = self.neighbours.union(frontier) & men & !reached;
            reached |= frontier;
        }
        reached
    }
}

impl<const W: usize> Rule<W> for Connection {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let mover = rules.last_mover(pos);
        let men = rules.men_of_kinds(pos, mover, self.kinds);
        let chains = self.flood(men & self.from[mover].resized(), men);
        chains.intersects(self.to[mover].resized()).then(|| Outcome::split(mover, self.share, "regions joined"))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let men = rules.men_of_kinds(pos, seat, self.kinds);
        let start = self.from[seat].resized();
        let mut reached = self.flood(men & start, men);
        let mut gaps = 0;
        while gaps < MAX_GAPS && !reached.intersects(self.to[seat].resized()) {
            let crossed = (self.neighbours.union(reached) | start) & !pos.occupied() & !reached;
            reached |= self.flood(crossed, men & !reached);
            gaps += 1;
        }
        GAP * gaps * (i32::from(self.share) - i32::from(WHOLE / 2)).signum()
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("a chain of {}'s men joined the two regions", end.last_mover()))
    }
}
