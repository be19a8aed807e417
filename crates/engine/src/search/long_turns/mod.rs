//! Nodes whose turns are too many to search step by step. Beams propose whole turns, and alpha-beta chooses among them.

mod beam;
mod net;
mod race;

use super::exchange;
use super::score::{CERTAIN, FORCED, INFINITE, Score, WIN, Window};
use super::worker::Worker;
use beam::Beam;
use hensoku_core::position::{Position, Step};
use net::Net;
pub use race::Race;

/// A loss that is not proved, since some turns were never looked at.
const ALL_BUT_LOST: Score = 100 - CERTAIN;
/// By then every width has met its limit of memory.
pub const LAST_ROUND: u32 = 30;

/// From this round on, a game of dice sees the mover's own next roll, and with it the worth of a threat.
const THREAT_ROUND: u32 = 4;

/// How many turns deep a round looks. Width is worth more than depth.
pub fn turns_in(round: u32, has_chance: bool) -> u32 {
    match round {
        0 => 1,
        _ if has_chance => 2 + u32::from(round >= THREAT_ROUND),
        _ => 2 + round / 10,
    }
}

/// How wide a node looks. Each round of the search doubles the work.
pub struct Breadth {
    /// The beam that looks for a mate.
    mate: usize,
    /// The beam that looks for good turns.
    beam: usize,
    /// How many of those that do not lose at once are searched.
    turns: usize,
    pub rolls: usize,
}

impl Breadth {
    pub fn of(round: u32, height: i32, has_chance: bool) -> Self {
        // In tenths of a doubling, with no power function, whose last digits differ between machines.
        let grown =
            |base: usize, tenths: u32| ((base * (10 + (round * tenths % 10) as usize)) << (round * tenths / 10)) / 10;
        match (height, has_chance) {
            (0, false) => Self { mate: grown(24, 10), beam: grown(4, 6), turns: grown(4, 6), rolls: 0 },
            (1, false) => Self { mate: grown(6, 6), beam: grown(2, 3), turns: grown(2, 2), rolls: 0 },
            (_, false) => Self { mate: grown(3, 3), beam: grown(2, 1), turns: 2, rolls: 0 },
            (0, true) => Self { mate: grown(16, 8), beam: grown(6, 7), turns: grown(3, 8), rolls: usize::MAX },
            (1, true) => Self { mate: grown(2, 6), beam: grown(2, 3), turns: grown(1, 1), rolls: grown(6, 7) },
            (_, true) => {
                Self { mate: 2, beam: 2, turns: 1, rolls: 1 + round.saturating_sub(THREAT_ROUND) as usize / 2 }
            }
        }
    }
}

/// What the nodes at one distance from the root keep from one visit to the next.
#[derive(Default)]
pub struct Workshop<const W: usize> {
    beam: Beam<W>,
    net: Net<W>,
    /// The turn that was best last time. It is often best again, or refutes the next turn too.
    favourite: Vec<Step>,
    turn: Vec<Step>,
}

/// The turns of one node that have been searched.
struct Choice {
    window: Window,
    best: Score,
    /// The key after the favourite, which need not be searched twice.
    first_end: Option<u64>,
}

impl<const W: usize> Worker<'_, W> {
    /// The value of a position for the side to act, so many whole turns deep.
    pub(super) fn plan(&mut self, pos: &Position<W>, mut window: Window, turns: i32) -> Score {
        if let std::ops::ControlFlow::Break(score) = self.arrive(pos, &mut window) {
            return score;
        }
        let scope = self.rules.scope(pos);
        let may_be_stuck = pos.turn.actor.is_some() || scope.in_check();
        if scope.over || may_be_stuck && !self.rules.has_step_in(pos, &scope) {
            return self.ending(pos);
        } else if turns == 0 {
            return self.corrected(pos, self.evaluate(pos));
        } else if pos.turn.actor.is_none() {
            return self.expect_sample(pos, &scope, window, turns);
        }
        let height = self.frame().height as usize;
        self.workshops.resize_with(self.workshops.len().max(height + 1), Workshop::default);
        let mut workshop = std::mem::take(&mut self.workshops[height]);
        let score = self.choose_turn(pos, window, turns, &mut workshop);
        self.workshops[height] = workshop;
        score
    }

    fn choose_turn(&mut self, pos: &Position<W>, window: Window, turns: i32, workshop: &mut Workshop<W>) -> Score {
        let (height, mut choice) = (self.frame().height, Choice { window, best: -INFINITE, first_end: None });
        let breadth = Breadth::of(self.round, height, self.rules.spec.has_chance);
        let is_settled =
            |worker: &Self, choice: &Choice| worker.is_stopped || choice.best >= window.beta.min(WIN - height - 1);
        // At the root a mate is looked for first. Elsewhere a good turn is cheaper to find, and is often enough.
        if height == 0 {
            self.race.restart();
            self.try_to_mate(pos, breadth.mate, turns, workshop, &mut choice);
        }
        if !is_settled(self, &choice) {
            workshop.turn.clone_from(&workshop.favourite);
            self.try_turn(pos, turns, workshop, &mut choice);
        }
        if is_settled(self, &choice) {
            return choice.best;
        }
        let wanted = if turns == 1 && height > 0 { 1 } else { breadth.turns };
        let win = workshop.beam.run(self, pos, (breadth.beam, 8 * wanted), |worker, pos| worker.prospect(pos));
        let (mut tried, mut survivors) = (0, 0);
        while let Some(link) = win.or(workshop.beam.turns.offers.get(tried).map(|turn| turn.link)) {
            workshop.beam.spell(link, &mut workshop.turn);
            let score = self.try_turn(pos, turns, workshop, &mut choice);
            (tried, survivors) = (tried + 1, survivors + usize::from(score.is_some_and(|score| score > ALL_BUT_LOST)));
            if survivors == wanted || win.is_some() || is_settled(self, &choice) {
                break;
            }
        }
        let is_complete = workshop.beam.is_complete();
        if height > 0 && !is_complete && !is_settled(self, &choice) {
            self.try_to_mate(pos, breadth.mate, turns, workshop, &mut choice);
        }
        if choice.best <= -FORCED && choice.best > -INFINITE && !is_complete { ALL_BUT_LOST } else { choice.best }
    }

    fn try_to_mate(
        &mut self,
        pos: &Position<W>,
        width: usize,
        turns: i32,
        workshop: &mut Workshop<W>,
        choice: &mut Choice,
    ) {
        let Workshop { beam, net, turn, .. } = workshop;
        if pos.turn.left() > 1 && net.cast(self.rules, pos, u64::from(self.round) + 1000 * self.number) {
            let guide = |_: &mut Worker<W>, pos: &Position<W>| {
                hensoku_core::cpu::tuned(
                    #[inline(always)]
                    || net.promise(pos),
                )
            };
            if let Some(win) = beam.run(self, pos, (width, 0), guide) {
                beam.spell(win, turn);
                self.try_turn(pos, turns, workshop, choice);
            }
        }
    }

    /// Searches the workshop's turn, if it is a legal and whole one.
    fn try_turn(
        &mut self,
        pos: &Position<W>,
        turns: i32,
        workshop: &mut Workshop<W>,
        choice: &mut Choice,
    ) -> Option<Score> {
        let end = self.end_of(pos, &workshop.turn).filter(|end| choice.first_end != Some(end.key()))?;
        choice.first_end.get_or_insert(end.key());
        let is_root_turn = self.frame().height == 0;
        if is_root_turn {
            self.race.enter();
        }
        let score = self.descend((pos, workshop.turn[0], &end), choice.window, |worker, window| {
            worker.plan(&end, window, turns - 1)
        });
        // Of a turn whose search was cut short, nothing is known but a win on the spot.
        if self.is_stopped && score != WIN - self.frame().height - 1 {
            return None;
        }
        choice.best = choice.best.max(score);
        if score > choice.window.alpha {
            choice.window.alpha = score;
            self.adopt_line(&workshop.turn, true);
            workshop.favourite.clone_from(&workshop.turn);
            if is_root_turn {
                self.race.take_lead();
            }
            if self.ply == 0 {
                self.root_best = (if score <= -FORCED { ALL_BUT_LOST } else { score }, 0);
            }
        }
        Some(score)
    }

    fn end_of(&self, start: &Position<W>, steps: &[Step]) -> Option<Position<W>> {
        let (rules, mut pos) = (self.rules, *start);
        for &step in steps {
            let scope = rules.scope(&pos);
            if pos.turn.actor != start.turn.actor || !rules.is_candidate(&pos, &scope, step) {
                return None;
            }
            let after = rules.make_step(&pos, step);
            if !rules.allows(&pos, &scope, step, &after) || self.leaves_out_turns() && self.leaves_out(&pos, step) {
                return None;
            }
            pos = after;
        }
        (pos.turn.seat != start.turn.seat || !rules.has_step(&pos)).then_some(pos)
    }

    /// The evaluation in mid-turn, with most of what the next move could take.
    fn prospect(&mut self, pos: &Position<W>) -> Score {
        let base = self.stack.len();
        self.rules.candidates(pos, &self.rules.scope(pos).noisy(), &mut self.stack);
        let gain = self.stack.drain(base..).map(|step| exchange::gain(self.evaluator, pos, step)).max();
        let profile = &self.rules.spec.profile;
        self.evaluator.evaluate(pos) + gain.unwrap_or(0) * profile.material / 125 * profile.confidence / 100
    }
}
