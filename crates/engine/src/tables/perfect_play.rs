//! Playing by tables. They have only the positions between turns, so the rest is found by looking ahead to those.

use super::state::{full_key, is_between_turns};
use super::value::fraction;
use super::verdict::Verdict;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use std::collections::HashMap;

/// How many turns may be played out from a position that no table has. Both sides can lose their castling in two.
const TURNS_AHEAD: u8 = 2;
/// The most positions that are looked at for one root.
const MAX_NODES: u64 = 2_000_000;
/// So many positions are looked at however late it is, which is enough for a turn of one move.
const FREE_NODES: u64 = 64;
/// How often the time is asked, in positions. A probe may have to unpack a block.
const NODES_PER_READING: u64 = 8;
const MAX_LINE_STEPS: usize = 1000;

/// A step from the root, and best play after it.
pub struct PerfectLine {
    /// For the seat to act at the root.
    pub verdict: Verdict,
    pub steps: Vec<Step>,
}

pub struct PerfectPlay<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    probe: &'a dyn Fn(&Position<W>) -> Option<Verdict>,
    has_time: &'a dyn Fn() -> bool,
    /// The keys of the positions that would draw by repetition.
    repeated: Vec<u64>,
    /// By key and halfmove clock.
    verdicts: HashMap<(u64, u16), Verdict>,
    is_late: bool,
    pub nodes: u64,
}

impl<'a, const W: usize> PerfectPlay<'a, W> {
    /// `turn_keys` are those at the start of each turn of the game so far.
    pub fn new(
        rules: &'a Ruleset<W>,
        probe: &'a dyn Fn(&Position<W>) -> Option<Verdict>,
        has_time: &'a dyn Fn() -> bool,
        turn_keys: &[u64],
    ) -> Self {
        let mut keys = turn_keys.to_vec();
        keys.sort_unstable();
        let is_one_short = |run: &&[u64]| rules.spec.repetitions.is_some_and(|times| run.len() + 1 >= times.into());
        let repeated = keys.chunk_by(u64::eq).filter(is_one_short).map(|run| run[0]).collect();
        Self { rules, probe, has_time, repeated, verdicts: HashMap::new(), is_late: false, nodes: 0 }
    }

    /// Each legal step with its verdict, the best first. `None` if the tables lack one, or time runs out.
    pub fn rank(&mut self, pos: &Position<W>) -> Option<Vec<(Step, Verdict)>> {
        let mut steps = self.verdicts_of_steps(pos, TURNS_AHEAD)?;
        steps.sort_by(|(_, a), (_, b)| b.compare(a));
        Some(steps)
    }

    /// Best play after a step, to the end of the game or to the next roll. In a draw it ends with the reply.
    /// `None` if there is no time for the root's whole turn.
    pub fn line(&mut self, root: &Position<W>, first: Step, mut verdict: Verdict) -> Option<PerfectLine> {
        let rules = self.rules;
        let mut steps = vec![first];
        let mut pos = rules.play(root, first);
        let mut turns = u16::from(is_between_turns(rules, root));
        let mut actors = 1;
        let mut actor = root.turn.to_act();
        while pos.turn.actor.is_some() && rules.outcome(&pos, &[]).is_none() && steps.len() < MAX_LINE_STEPS {
            actors += u32::from(pos.turn.to_act() != actor);
            actor = pos.turn.to_act();
            if verdict.is_draw() && actors > 2 {
                break;
            }
            let Some(ranked) = self.rank(&pos) else {
                if actors == 1 {
                    return None;
                }
                steps.truncate(rules.turn_length(root, &steps));
                break;
            };
            let &(step, _) = ranked.first()?;
            turns += u16::from(is_between_turns(rules, &pos));
            steps.push(step);
            pos = rules.play(&pos, step);
        }

        // The tables know only the least that a win takes if it has to beat the count.
        if verdict.turns_to_reset.is_some() {
            verdict.turns = verdict.turns.max(Some(turns));
        }
        Some(PerfectLine { verdict, steps })
    }

    fn verdicts_of_steps(&mut self, pos: &Position<W>, turns_ahead: u8) -> Option<Vec<(Step, Verdict)>> {
        let rules = self.rules;
        let begins_turn = is_between_turns(rules, pos);
        let mut verdicts = Vec::new();
        for step in rules.steps(pos) {
            let after = rules.play(pos, step);
            let is_reset = after.halfmove_clock == 0;
            let verdict = self.verdict(&after, turns_ahead)?.flipped_if(after.turn.to_act() != pos.turn.to_act());
            verdicts.push((step, verdict.before_step(begins_turn, is_reset)));
        }
        Some(verdicts)
    }

    /// For the seat to act.
    fn verdict(&mut self, pos: &Position<W>, mut turns_ahead: u8) -> Option<Verdict> {
        let rules = self.rules;
        self.count_node()?;
        let name = (full_key(rules, pos), pos.halfmove_clock);
        if let Some(&verdict) = self.verdicts.get(&name) {
            return Some(verdict);
        }
        let repetition = || self.repeated.contains(&pos.key()).then(|| rules.drawn(pos, "repetition"));
        if let Some(outcome) = rules.outcome(pos, &[]).or_else(repetition) {
            return Some(Verdict::of_share(fraction(outcome.share(pos.turn.to_act()))));
        }

        // The tables know nothing of the game so far, so a reply that could repeat a position is played out.
        let may_repeat = turns_ahead == TURNS_AHEAD && !self.repeated.is_empty() && !rules.spec.profile.has_long_turns;
        if !may_repeat && let Some(verdict) = (self.probe)(pos) {
            return Some(verdict);
        }
        if is_between_turns(rules, pos) {
            turns_ahead = turns_ahead.checked_sub(1)?;
        }

        let steps = self.verdicts_of_steps(pos, turns_ahead)?;
        let verdict = if pos.turn.actor.is_none() {
            Verdict::over_rolls(&steps.iter().map(|&(roll, verdict)| (verdict, rules.odds(roll))).collect::<Vec<_>>())
        } else {
            steps.into_iter().map(|(_, verdict)| verdict).max_by(Verdict::compare)?
        };
        self.verdicts.insert(name, verdict);
        Some(verdict)
    }

    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes > FREE_NODES && self.nodes.is_multiple_of(NODES_PER_READING) {
            self.is_late |= self.nodes > MAX_NODES || !(self.has_time)();
        }
        (!self.is_late).then_some(())
    }
}
