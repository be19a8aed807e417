//! From what the search has found to whole, legal lines and a report.

use super::score::{Assessment, CERTAIN, FORCED, Score};
use super::worker::Worker;
use super::{Line, Report};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Answers;

/// Analysis before a roll shows at most so many rolls.
const ROLLS_SHOWN: usize = 24;

/// A seat whose opponents are all skipped stops after so many steps, and is asked again.
const MAX_TURNS_IN_A_ROW: usize = 16;

/// A line as the search scores it.
#[derive(Clone, Default)]
pub struct Found {
    pub score: Score,
    pub steps: Vec<Step>,
    pub odds: u32,
}

impl<const W: usize> Worker<'_, W> {
    /// Lengthens a line, if it needs that, to a whole turn: by the table's steps, or else by the best evaluations.
    pub(super) fn whole_turn(&self, root: &Position<W>, line: &[Step]) -> Vec<Step> {
        let (mut steps, mut pos) = (self.with_acceptances(root, line), *root);
        for index in 0.. {
            let is_endless = index >= MAX_TURNS_IN_A_ROW && self.rules.is_between_turns(&pos);
            if pos.turn.actor.is_none() || pos.turn.actor != root.turn.actor || is_endless {
                break;
            }
            if index == steps.len() {
                let wanted = &self.task.limits.search_moves;
                let legal = if index == 0 && !wanted.is_empty() { wanted.clone() } else { self.rules.steps(&pos) };
                let stored = self.probe(self.key(&pos)).map(|hit| hit.step).filter(|step| legal.contains(step));
                let Some(step) =
                    stored.or_else(|| legal.into_iter().max_by_key(|&step| self.first_impression(&pos, step)))
                else {
                    break;
                };
                steps.push(step);
            }
            pos = self.rules.play(&pos, steps[index]);
        }
        steps
    }

    /// The search plays a proposed move at once, so its lines lack the opponent's consent.
    fn with_acceptances(&self, root: &Position<W>, line: &[Step]) -> Vec<Step> {
        let Some(Answers { cancel: refusal, .. }) = self.rules.spec.answers else { return line.to_vec() };
        let (mut steps, mut pos) = (Vec::new(), *root);
        for &step in line {
            let answers = if pos.turn.actor == Some(pos.turn.seat) { Vec::new() } else { self.rules.steps(&pos) };
            let acceptance = answers.iter().find(|&&answer| answer != refusal).filter(|_| !answers.contains(&step));
            for step in acceptance.copied().into_iter().chain([step]) {
                steps.push(step);
                pos = self.rules.play(&pos, step);
            }
        }
        steps
    }

    fn first_impression(&self, pos: &Position<W>, step: Step) -> Score {
        let mut after = self.rules.make_step(pos, step);
        self.rules.hand_over(&mut after, pos.turn.seat);
        let score = if self.rules.has_step(&after) { self.evaluate(&after) } else { self.ending(&after) };
        if self.flips(pos, &after) { -score } else { score }
    }

    pub(super) fn report(&self, found: &[Found], depth: u32) -> Report {
        let (has_chance, awaits_roll) = (self.rules.spec.has_chance, self.task.root.turn.actor.is_none());
        let total_odds: i64 = found.iter().map(|line| i64::from(line.odds)).sum();
        let scores = || found.iter().map(|line| line.score);
        let score = match (scores().min().unwrap_or(0), scores().max().unwrap_or(0)) {
            (_, best) if !awaits_roll || best <= -FORCED => best,
            (worst, _) if worst >= FORCED => worst,
            _ => {
                let weighted =
                    found.iter().map(|line| i64::from(line.score.clamp(-CERTAIN, CERTAIN)) * i64::from(line.odds));
                weighted.sum::<i64>().div_euclid(total_odds.max(1)) as Score
            }
        };
        let sides = if self.rules.spec.has_teams { 2 } else { self.rules.seat_count(self.task.root).max(2) };
        let assess = |score: Score| Assessment::among(sides.into(), score, has_chance);
        let line = |found: &Found| Line {
            assessment: assess(found.score),
            steps: found.steps.clone(),
            likelihood: (awaits_roll && !found.steps.is_empty()).then(|| f64::from(found.odds) / total_odds as f64),
        };
        let mut shown: Vec<&Found> = found.iter().collect();
        if awaits_roll {
            shown.sort_by_key(|line| std::cmp::Reverse(line.odds));
            shown.truncate(ROLLS_SHOWN.max(self.crew.lines));
        }
        Report {
            depth,
            seldepth: self.seldepth,
            nodes: self.total_nodes(),
            time: self.timer.as_ref().map(|timer| timer.elapsed()).unwrap_or_default(),
            hashfull: self.table.hashfull(),
            assessment: assess(score),
            lines: shown.into_iter().map(line).collect(),
            notes: Vec::new(),
        }
    }
}
