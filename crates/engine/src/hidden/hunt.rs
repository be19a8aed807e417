//! Hunting a lone king that cannot be seen: a search over the sets of cells where it may be.

use crate::eval::Evaluator;
use hensoku_core::board::{Army, Cell, CellMap, Cells};
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step, Turn};
use hensoku_core::ruleset::Ruleset;

const MATE: f32 = 400.0;
const DRAW: f32 = -2500.0;
/// For each earlier time that the men have stood so, since a third time may draw.
const REPEAT: f32 = 12.0;
const DEEPEST: u32 = 6;

pub struct Hunt<'a, const W: usize> {
    evaluator: &'a Evaluator<W>,
    rules: &'a Ruleset<W>,
    seat: Army,
    /// Where the lone king steps to.
    strides: &'a CellMap<W>,
    steps: Vec<Step>,
    pub nodes: u64,
}

impl<'a, const W: usize> Hunt<'a, W> {
    /// `None` if the enemy has no king.
    pub fn new(evaluator: &'a Evaluator<W>, seat: Army) -> Option<Self> {
        let rules = &*evaluator.rules;
        let strides = &rules.tables.move_table(rules.start.at(rules.start.royal(seat.opponent())?)).leap_moves;
        Some(Self { evaluator, rules, seat, strides, steps: Vec::new(), nodes: 0 })
    }

    /// Every cell that the hunter's men attack or guard.
    pub fn covered(&self, own: &Position<W>) -> Cells<W> {
        own.occupied()
            .iter()
            .fold(Cells::NONE, |all, cell| all | self.rules.tables.reach(own.at(cell), cell, own.occupied()).attacks)
    }

    #[inline(always)]
    pub fn around(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().fold(Cells::NONE, |all, cell| all | self.strides[cell])
    }

    /// The cells on which the king would make a step illegal.
    pub fn obstacles(&self, own: &Position<W>, step: Step) -> Cells<W> {
        let path =
            self.rules.tables.sliders.between(step.from(), step.to()).when(step.is_move()) | Cells::one(step.to());
        path | self.strides[step.to()].when(step.is_move() && own.at(step.from()).is(Flag::Royal))
    }

    /// The best step that has not been refused, after the deepest search that fits the budget.
    pub fn choose(
        &mut self,
        own: &Position<W>,
        lairs: Cells<W>,
        refused: &[Step],
        past: &[Cells<W>],
        budget: u64,
    ) -> Option<Step> {
        let mut steps = self.rules.steps(own);
        steps.retain(|&step| {
            !refused.contains(&hensoku_core::umpire::attempt_at(step)) && (lairs & !self.obstacles(own, step)).any()
        });
        let (mut best, start) = (None, self.nodes);
        for depth in 1..=DEEPEST {
            let mut value = |step: Step| {
                let repeats = past.iter().filter(|&&men| men == self.rules.make_step(own, step).occupied()).count();
                self.after_step(own, step, lairs, depth) - REPEAT * repeats as f32
            };
            best = steps.iter().map(|&step| (value(step), step)).max_by(|a, b| a.0.total_cmp(&b.0));
            if (self.nodes - start) * steps.len() as u64 > budget {
                break;
            }
        }
        best.map(|(_, step)| step)
    }

    fn search(&mut self, own: &Position<W>, lairs: Cells<W>, depth: u32) -> f32 {
        let (base, mut best) = (self.steps.len(), DRAW);
        self.rules.candidates(own, &self.rules.scope(own), &mut self.steps);
        for index in base..self.steps.len() {
            if (lairs & !self.obstacles(own, self.steps[index])).any() {
                best = best.max(self.after_step(own, self.steps[index], lairs, depth));
            }
        }
        self.steps.truncate(base);
        best
    }

    /// The average over what the umpire may say: that the step is illegal, check, or nothing.
    fn after_step(&mut self, own: &Position<W>, step: Step, lairs: Cells<W>, depth: u32) -> f32 {
        self.nodes += 1;
        let (blocked, mut after) = (lairs & self.obstacles(own, step), self.rules.make_step(own, step));
        after.turn = Turn::of(self.seat);
        let covered = self.covered(&after);
        let free = self.rules.tables.cells & !covered;
        let mut sum = 0.0;
        if blocked.any() {
            sum += blocked.count() as f32 * self.value(own, blocked, None, depth - 1);
        }
        for (cells, if_stuck) in
            [(lairs & !blocked & covered, MATE + 20.0 * depth as f32), (lairs & !blocked & !covered, DRAW)]
        {
            let mobile = cells.select(|cell| self.strides[cell].intersects(free));
            sum += (cells ^ mobile).count() as f32 * if_stuck;
            for victims in after.occupied() & free {
                sum += (mobile & self.strides[victims]).count() as f32 * self.loss(&after, victims);
            }
            if mobile.any() {
                sum += mobile.count() as f32
                    * self.value(&after, self.around(mobile) & free & !after.occupied(), Some(free), depth - 1);
            }
        }
        sum / lairs.count() as f32
    }

    /// What it costs to leave a man where the king may take it.
    fn loss(&self, own: &Position<W>, victims: Cell) -> f32 {
        let worth = |cell: Cell| self.evaluator.piece_value(own.at(cell));
        let rest: i32 = (own.occupied() & !own.flagged(Flag::Royal) & !Cells::one(victims)).iter().map(worth).sum();
        if rest < 450 { DRAW / 2.0 } else { -worth(victims) as f32 / 4.0 }
    }

    fn value(&mut self, own: &Position<W>, lairs: Cells<W>, free: Option<Cells<W>>, depth: u32) -> f32 {
        if depth > 0 && lairs.any() {
            return self.search(own, lairs, depth);
        }
        let free = free.unwrap_or_else(|| self.rules.tables.cells & !self.covered(own)) & !own.occupied();
        let (mut range, mut frontier) = (lairs, lairs);
        while frontier.any() {
            frontier = self.around(frontier) & free & !range;
            range |= frontier;
        }
        let per_lair =
            |measure: &dyn Fn(Cell) -> i32| lairs.iter().map(measure).sum::<i32>() as f32 / lairs.count().max(1) as f32;
        let distance = own.royal(self.seat).map_or(0.0, |king| per_lair(&|lair| self.evaluator.distance(king, lair)));
        let centrality = per_lair(&|lair| self.evaluator.centrality(lair));
        let force: i32 = (own.occupied() & !own.flagged(Flag::Royal))
            .iter()
            .map(|cell| self.evaluator.endgame_value(own.at(cell), cell))
            .sum();
        force as f32 / 4.0
            - 200.0
            - 3.0 * range.count() as f32
            - 2.0 * lairs.count() as f32
            - 8.0 * distance
            - 0.3 * centrality
    }
}
