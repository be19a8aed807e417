//! Endgame tables in the search: at the root they choose the turn, and below it they end a line.

use super::assessment::Assessment;
use super::limits::Limits;
use super::report::{Line, Report};
use super::score::{self, CERTAIN, FORCED, Score, WIN, loss_in, win_in};
use super::time::TimeManager;
use super::worker::{Task, Worker};
use super::{Engine, FULL_SKILL};
use crate::deadline::{Deadline, TimeSource};
use crate::eval::MAX_EVAL;
use crate::tables::{Allowance, BasicEnding, PerfectLine, PerfectPlay, Tablebase, Verdict, is_between_turns};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, WHOLE};

/// The work that a search may put into a basic ending: for each of its nodes, for each second, and at most.
const WORK_PER_NODE: u64 = 128;
const WORK_PER_SECOND: f64 = 4e6;
const MAX_WORK: u64 = 64 << 20;
/// A search to some depth is taken to need so many times the nodes for each turn.
const BRANCHING: u64 = 4;
/// The part of a turn's usual time that may go into a basic ending, and over how many turns that may be spread.
const SOLVING_SHARE: f64 = 0.7;
/// WebAssembly has no thread to keep the work on, and is slower, so it begins only what fits well within one turn.
const SOLVING_TURNS: f64 = if cfg!(target_family = "wasm") { 0.3 } else { 10.0 };

/// What the tables make of a root.
enum Advice {
    Lines(Report),
    /// These steps hold a draw. A search chooses among them, since the opponent may yet go wrong.
    Draw {
        steps: Vec<Step>,
        is_exact: bool,
    },
}

impl Engine {
    /// Plays by the tables if they have the root, or by a basic ending that it solves. Otherwise it searches.
    pub(crate) fn search_with_tables<const W: usize>(
        &mut self,
        task: &Task<W>,
        time: TimeManager,
        deadline: &Deadline,
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Report {
        // A player that is meant to be weak, and a search for a mate, go without.
        if self.skill < FULL_SKILL || task.limits.mate.is_some() {
            return self.search(task, None, time, deadline, on_iteration);
        }
        let tables = self.evaluator().tables.clone();
        match self.advice(task, tables.as_deref(), time, deadline) {
            None => self.search(task, tables.as_deref(), time, deadline, on_iteration),
            Some(Advice::Lines(report)) => {
                on_iteration(&report);
                report
            }
            Some(Advice::Draw { steps, is_exact }) => {
                let limits = Limits { search_moves: steps, ..task.limits.clone() };
                let task = Task { limits: &limits, ..*task };
                let report =
                    self.search(&task, None, time, deadline, &mut |report| on_iteration(&drawn(report, is_exact)));
                drawn(&report, is_exact)
            }
        }
    }

    fn advice<const W: usize>(
        &self,
        task: &Task<W>,
        tables: Option<&Tablebase>,
        time: TimeManager,
        deadline: &Deadline,
    ) -> Option<Advice> {
        let rules = &*task.evaluator.rules;
        let root = task.root;
        if root.turn.is_placing {
            return None;
        }
        if let Some(tables) = tables.filter(|tables| tables.may_have(root))
            && let Some(advice) = self.consult(task, &|pos| tables.probe(rules, pos), deadline)
        {
            return Some(advice);
        }

        // A clock that counts steps would stand still while the ending is solved.
        let usual_time = time.first_limit().map(|limit| limit.mul_f64(SOLVING_SHARE));
        if (usual_time.is_some() && self.time_source == TimeSource::Work) || rules.is_dead(root) {
            return None;
        }
        let has_time = || {
            let is_early = deadline.is_pondering() || usual_time.is_none_or(|usual| deadline.elapsed() < usual);
            is_early && !deadline.has_passed()
        };
        let by_time = usual_time.map(|usual| (usual.as_secs_f64() * SOLVING_TURNS * WORK_PER_SECOND) as u64);
        let by_nodes = node_budget(task.limits).map(|nodes| nodes.saturating_mul(WORK_PER_NODE));
        let allowance = Allowance {
            work: by_time.into_iter().chain(by_nodes).fold(MAX_WORK, u64::min),
            is_timed: by_nodes.is_none(),
            threads: self.threads.max(1),
            has_time: &has_time,
        };
        let ending = BasicEnding::solve(&self.evaluator().variant, rules, root, &allowance)?;
        self.consult(task, &|pos| ending.probe(rules, pos), deadline)
    }

    fn consult<const W: usize>(
        &self,
        task: &Task<W>,
        probe: &dyn Fn(&Position<W>) -> Option<Verdict>,
        deadline: &Deadline,
    ) -> Option<Advice> {
        let rules = &*task.evaluator.rules;
        let root = task.root;
        if rules.outcome(root, &[]).is_some() {
            return None;
        }
        let has_time = || !deadline.has_passed();
        let turn_keys = [task.earlier_turns, &[task.turn_key]].concat();
        let mut play = PerfectPlay::new(rules, probe, &has_time, &turn_keys);

        let mut ranked = play.rank(root)?;
        let search_moves = &task.limits.search_moves;
        ranked.retain(|(step, _)| search_moves.is_empty() || search_moves.contains(step));
        let &(_, best) = ranked.first()?;

        let is_whole_turn = |&(step, _): &(Step, Verdict)| rules.play(root, step).turn.to_act() != root.turn.to_act();
        if best.is_draw() && self.lines <= 1 && !rules.spec.has_chance && ranked.iter().all(is_whole_turn) {
            let drawing = ranked.iter().filter(|(_, verdict)| verdict.is_draw());
            let is_exact = drawing.clone().all(|(_, verdict)| verdict.is_exact);
            return Some(Advice::Draw { steps: drawing.map(|&(step, _)| step).collect(), is_exact });
        }

        let wanted = if root.turn.actor.is_none() { ranked.len() } else { self.lines.max(1) };
        let lines = distinct_lines(&mut play, rules, root, &ranked, wanted)?;
        Some(Advice::Lines(report(task, lines, play.nodes, deadline)))
    }
}

/// The nodes that the limits come to, if they are in nodes or in depth.
fn node_budget(limits: &Limits) -> Option<u64> {
    let by_depth = limits.depth.map(|depth| BRANCHING.saturating_pow(depth));
    [limits.nodes, limits.soft_nodes, by_depth].into_iter().flatten().min()
}

/// The lines of the best steps. A series in another order is no new line.
fn distinct_lines<const W: usize>(
    play: &mut PerfectPlay<W>,
    rules: &Ruleset<W>,
    root: &Position<W>,
    ranked: &[(Step, Verdict)],
    wanted: usize,
) -> Option<Vec<PerfectLine>> {
    let awaits_roll = root.turn.actor.is_none();
    let mut lines = Vec::new();
    let mut ends = Vec::new();
    for &(step, verdict) in ranked {
        let Some(line) = play.line(root, step, verdict) else {
            return (!lines.is_empty() && !awaits_roll).then_some(lines);
        };
        let turn = &line.steps[..rules.turn_length(root, &line.steps)];
        let end = turn.iter().fold(*root, |pos, &step| rules.play(&pos, step)).key();
        if awaits_roll || turn.len() == 1 || !ends.contains(&end) {
            ends.push(end);
            lines.push(line);
        }
        if lines.len() == wanted {
            break;
        }
    }
    Some(lines)
}

fn report<const W: usize>(task: &Task<W>, lines: Vec<PerfectLine>, nodes: u64, deadline: &Deadline) -> Report {
    let rules = &*task.evaluator.rules;
    let has_chance = rules.spec.has_chance;
    let awaits_roll = task.root.turn.actor.is_none();
    // A turn that has begun counts in full.
    let height = i32::from(!is_between_turns(rules, task.root));
    let assess = |verdict: Verdict| Assessment::of(score_of(verdict, height, has_chance), has_chance);

    let rolls: Vec<(Verdict, u32)> = lines.iter().map(|line| (line.verdict, rules.odds(line.steps[0]))).collect();
    let total_odds: u32 = rolls.iter().map(|&(_, odds)| odds).sum();
    let verdict = if awaits_roll { Verdict::over_rolls(&rolls) } else { lines[0].verdict };
    let as_line = |line: PerfectLine| Line {
        assessment: assess(line.verdict),
        is_lower_bound: false,
        likelihood: awaits_roll.then(|| f64::from(rules.odds(line.steps[0])) / f64::from(total_odds)),
        steps: line.steps,
    };

    Report {
        depth: task.limits.depth.unwrap_or(verdict.turns.map_or(1, u32::from).max(1)),
        seldepth: lines[0].steps.len(),
        nodes: nodes.min(task.limits.nodes.unwrap_or(u64::MAX)),
        time: deadline.elapsed(),
        hashfull: 0,
        assessment: assess(verdict),
        is_exact: lines.iter().all(|line| line.verdict.is_exact),
        has_network: false,
        lines: lines.into_iter().map(as_line).collect(),
        notes: Vec::new(),
    }
}

/// A search's report on a position that is known to be drawn.
fn drawn(report: &Report, is_exact: bool) -> Report {
    let mut report = Report { assessment: Assessment::of(0, false), is_exact, ..report.clone() };
    for line in &mut report.lines {
        line.assessment = report.assessment;
        line.is_lower_bound = false;
    }
    report
}

/// A verdict's score, `height` turns from the root.
fn score_of(verdict: Verdict, height: i32, has_chance: bool) -> Score {
    let turns = verdict.turns.map(|turns| (height + i32::from(turns)).min(WIN - FORCED));
    match turns {
        Some(turns) if verdict.share == 1.0 => win_in(turns),
        Some(turns) if verdict.share == 0.0 => loss_in(turns),
        _ if has_chance => ((2.0 * verdict.share - 1.0) * CERTAIN as f32) as Score,
        _ => score::of_share((verdict.share * f32::from(WHOLE)).round() as u8, height, false),
    }
}

impl<const W: usize> Worker<'_, W> {
    /// What the tables say of a node below the root.
    #[inline(never)]
    pub(super) fn table_score(&self, pos: &Position<W>) -> Option<Score> {
        let tables = self.shared.tables?;
        if !tables.may_have(pos) || !self.rules.is_between_turns(pos) || self.rules.is_over(pos) {
            return None;
        }
        let verdict = tables.probe(self.rules, pos).filter(|verdict| verdict.is_exact)?;
        let score = score_of(verdict, self.frame().height, self.rules.spec.has_chance);
        // A win that has to beat the count is sure, but its length is not.
        Some(if verdict.turns_to_reset.is_some() { score.clamp(-MAX_EVAL, MAX_EVAL) } else { score })
    }
}
