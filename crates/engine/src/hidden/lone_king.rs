//! Mating a lone king that cannot be seen: an expectimax search over metapositions.
//!
//! A metaposition is the player's own men (`own`), with the set of the cells where the enemy king may be (`king_cells`).

use crate::deadline::Meter;
use crate::eval::Evaluator;
use hensoku_core::board::{Army, Cell, CellMap, Cells};
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step, Turn};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::{News, attempt_at};

const MAX_DEPTH: u32 = 6;

const MATE: f32 = 400.0;
/// A mate gains this for each ply of depth that is left, so that a sooner one is better.
const MATE_PER_PLY: f32 = 20.0;
const DRAW: f32 = -2500.0;
/// The penalty for each earlier time that the men have stood so, since a third time may draw.
const REPETITION: f32 = 12.0;

/// With less material than this, in centipawns, there is no mate.
const MATING_MATERIAL: i32 = 450;
/// The score of leaving a man to the king without which there is no mate. The king may not find the capture.
const LOSING_MATING_MATERIAL: f32 = DRAW / 2.0;
/// A point of score is so many centipawns of material.
const CENTIPAWNS_PER_POINT: f32 = 4.0;

// The penalties at a leaf.
const NOT_YET_MATE: f32 = 200.0;
/// For each cell that the king can walk to, in any number of moves.
const KING_ROOM: f32 = 3.0;
/// For each cell that the king may be on.
const UNCERTAINTY: f32 = 2.0;
/// For each step between the kings, and each point of the enemy king's centrality, on average.
const KING_DISTANCE: f32 = 8.0;
const KING_CENTRALITY: f32 = 0.3;

pub struct LoneKingSearch<'a, const W: usize> {
    evaluator: &'a Evaluator<W>,
    rules: &'a Ruleset<W>,
    seat: Army,
    /// Where the lone king steps to.
    king_moves: &'a CellMap<W>,
    /// A stack of the steps of each ply.
    steps: Vec<Step>,
    pub nodes: u64,
}

/// What follows from one of the umpire's answers to a legal step.
struct Answer<const W: usize> {
    king_cells: Cells<W>,
    /// The score where the king has no move.
    if_stuck: f32,
}

impl<'a, const W: usize> LoneKingSearch<'a, W> {
    /// `None` if the enemy has no king.
    pub fn new(evaluator: &'a Evaluator<W>, seat: Army) -> Option<Self> {
        let rules = &*evaluator.rules;
        let king = rules.start.at(rules.start.royal(seat.opponent())?);
        let king_moves = &rules.tables.move_table(king).leap_moves;
        Some(Self { evaluator, rules, seat, king_moves, steps: Vec::new(), nodes: 0 })
    }

    /// The cells on which the king would make a step illegal.
    pub fn obstacles(&self, own: &Position<W>, step: Step) -> Cells<W> {
        let mut cells = Cells::one(step.to());
        if step.is_move() {
            cells |= self.rules.tables.sliders.between(step.from(), step.to());
            cells |= self.king_moves[step.to()].when(own.at(step.from()).is(Flag::Royal));
        }
        cells
    }

    /// Where the king may be, for all that the player's men and this turn's refusals show.
    pub fn possible_king_cells(&self, own: &Position<W>, refused: &[Step]) -> Cells<W> {
        let mut cells = self.safe_cells(own) & !own.occupied();
        for &step in refused {
            cells &= self.obstacles(own, step);
        }
        cells
    }

    /// Where the king may be after a move by either side. `before` has the player's men before that move.
    pub fn king_cells_after(&self, king_cells: Cells<W>, before: &Position<W>, news: &News<W>) -> Cells<W> {
        let own = news.sight.position();
        let attacked = self.attacks(own);
        match news.attempt {
            Some(step) => {
                let as_announced = if news.announcement.checks == 0 { !attacked } else { attacked };
                king_cells & !self.obstacles(before, step) & as_announced
            }
            None => {
                let captured = before.occupied() & !own.occupied();
                let destinations = if captured.any() { captured } else { !own.occupied() };
                self.after_king_move(king_cells) & !attacked & destinations
            }
        }
    }

    /// The best step that has not been refused, by iterative deepening for as long as the next depth fits the budget.
    ///
    /// `history` has the cells of the player's men after its earlier turns.
    pub fn best_step(
        &mut self,
        own: &Position<W>,
        king_cells: Cells<W>,
        refused: &[Step],
        history: &[Cells<W>],
        budget: u64,
        meter: &mut Meter,
    ) -> Option<Step> {
        let mut steps = self.rules.steps(own);
        steps.retain(|&step| !refused.contains(&attempt_at(step)) && self.may_be_legal(own, king_cells, step));

        let nodes_before = self.nodes;
        let mut best_step = None;
        for depth in 1..=MAX_DEPTH {
            let mut best_score = f32::NEG_INFINITY;
            let shallower_best = best_step;
            for &step in &steps {
                let men = self.rules.make_step(own, step).occupied();
                let repetitions = history.iter().filter(|&&earlier| earlier == men).count();
                let score = self.expected_score(own, king_cells, step, depth, meter) - REPETITION * repetitions as f32;
                if meter.is_spent() && depth > 1 {
                    return shallower_best;
                }
                if score.total_cmp(&best_score).is_ge() {
                    best_score = score;
                    best_step = Some(step);
                }
            }
            if (self.nodes - nodes_before) * steps.len() as u64 > budget {
                break;
            }
        }
        best_step
    }

    /// The score of a metaposition with the player to move. `safe_cells` may be given where they are known.
    fn search(
        &mut self,
        own: &Position<W>,
        king_cells: Cells<W>,
        safe_cells: Option<Cells<W>>,
        depth: u32,
        meter: &mut Meter,
    ) -> f32 {
        if depth == 0 || king_cells.is_empty() || meter.is_spent() {
            return self.evaluate(own, king_cells, safe_cells.unwrap_or_else(|| self.safe_cells(own)));
        }

        let first = self.steps.len();
        self.rules.candidates(own, &self.rules.scope(own), &mut self.steps);
        let mut best_score = DRAW;
        for index in first..self.steps.len() {
            let step = self.steps[index];
            if self.may_be_legal(own, king_cells, step) {
                best_score = best_score.max(self.expected_score(own, king_cells, step, depth, meter));
            }
        }
        self.steps.truncate(first);
        best_score
    }

    /// The chance node: the average over the king's cells, by what the umpire would say: illegal, check, or nothing.
    fn expected_score(
        &mut self,
        own: &Position<W>,
        king_cells: Cells<W>,
        step: Step,
        depth: u32,
        meter: &mut Meter,
    ) -> f32 {
        debug_assert!(depth > 0 && king_cells.any());
        self.nodes += 1;
        meter.pay();
        let mut total = 0.0;

        let if_illegal = king_cells & self.obstacles(own, step);
        if if_illegal.any() {
            total += if_illegal.count() as f32 * self.search(own, if_illegal, None, depth - 1, meter);
        }

        let mut after = self.rules.make_step(own, step);
        after.turn = Turn::of(self.seat);
        let attacked = self.attacks(&after);
        let safe_cells = self.rules.tables.cells & !attacked;
        let if_legal = king_cells & !if_illegal;
        let check = Answer { king_cells: if_legal & attacked, if_stuck: MATE + MATE_PER_PLY * depth as f32 };
        let silence = Answer { king_cells: if_legal & !attacked, if_stuck: DRAW };

        for answer in [check, silence] {
            let can_move = answer.king_cells.select(|cell| self.king_moves[cell].intersects(safe_cells));
            total += (answer.king_cells ^ can_move).count() as f32 * answer.if_stuck;
            for hanging in after.occupied() & safe_cells {
                total += (can_move & self.king_moves[hanging]).count() as f32 * self.hanging_score(&after, hanging);
            }
            if can_move.any() {
                let next_cells = self.after_king_move(can_move) & safe_cells & !after.occupied();
                total += can_move.count() as f32 * self.search(&after, next_cells, Some(safe_cells), depth - 1, meter);
            }
        }
        total / king_cells.count() as f32
    }

    /// The score of leaving a man where the king may take it.
    fn hanging_score(&self, own: &Position<W>, hanging: Cell) -> f32 {
        let value = |cell: Cell| self.evaluator.piece_value(own.at(cell));
        let others = own.occupied() & !own.flagged(Flag::Royal) & !Cells::one(hanging);
        if others.iter().map(value).sum::<i32>() < MATING_MATERIAL {
            return LOSING_MATING_MATERIAL;
        }
        -value(hanging) as f32 / CENTIPAWNS_PER_POINT
    }

    /// The score of a leaf: the less room the king has, and the better its cell is known, the higher.
    fn evaluate(&self, own: &Position<W>, king_cells: Cells<W>, safe_cells: Cells<W>) -> f32 {
        let evaluator = self.evaluator;
        let men = own.occupied() & !own.flagged(Flag::Royal);
        let material: i32 = men.iter().map(|cell| evaluator.endgame_value(own.at(cell), cell)).sum();
        let room = self.flood_fill(king_cells, safe_cells & !own.occupied());
        let centrality = average(king_cells, |cell| evaluator.centrality(cell));
        let distance = match own.royal(self.seat) {
            Some(own_king) => average(king_cells, |cell| evaluator.distance(own_king, cell)),
            None => 0.0,
        };

        material as f32 / CENTIPAWNS_PER_POINT
            - NOT_YET_MATE
            - KING_ROOM * room.count() as f32
            - UNCERTAINTY * king_cells.count() as f32
            - KING_DISTANCE * distance
            - KING_CENTRALITY * centrality
    }

    fn may_be_legal(&self, own: &Position<W>, king_cells: Cells<W>, step: Step) -> bool {
        (king_cells & !self.obstacles(own, step)).any()
    }

    /// Every cell that the player's men attack or defend.
    fn attacks(&self, own: &Position<W>) -> Cells<W> {
        let mut attacks = Cells::NONE;
        for cell in own.occupied() {
            attacks |= self.rules.tables.reach(own.at(cell), cell, own.occupied()).attacks;
        }
        attacks
    }

    /// The cells on which the king is not in check.
    fn safe_cells(&self, own: &Position<W>) -> Cells<W> {
        self.rules.tables.cells & !self.attacks(own)
    }

    /// The cells that are a king's move from any of `cells`.
    #[inline]
    fn after_king_move(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().fold(Cells::NONE, |all, cell| all | self.king_moves[cell])
    }

    /// `start`, and all that the king can walk to from there over `open` cells.
    fn flood_fill(&self, start: Cells<W>, open: Cells<W>) -> Cells<W> {
        let mut reached = start;
        let mut frontier = start;
        while frontier.any() {
            frontier = self.after_king_move(frontier) & open & !reached;
            reached |= frontier;
        }
        reached
    }
}

fn average<const W: usize>(cells: Cells<W>, measure: impl Fn(Cell) -> i32) -> f32 {
    cells.iter().map(measure).sum::<i32>() as f32 / cells.count().max(1) as f32
}
