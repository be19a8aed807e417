//! The Kriegspiel player. It is given `Briefing`, `News` and refusals, and nothing that holds the true position.

use super::belief::Belief;
use super::hunt::Hunt;
use crate::eval::Evaluator;
use hensoku_core::Random;
use hensoku_core::board::Cells;
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, WHOLE};
use hensoku_core::umpire::Testimony;
use hensoku_core::umpire::tries;
use hensoku_core::umpire::{Briefing, Capture, News, attempt_at, is_sparse};
use rand::RngExt;
use std::collections::BTreeMap;

// In centipawns.
const WIN: i32 = 3000;
const GUARDED: i32 = 9;
const REPEAT: i32 = 25;
const WHIM: i32 = 6;

/// How often, in percent, the enemy finds a capture: of a man that has just shown itself, by a pawn, and otherwise.
const FINDS: [i32; 3] = [90, 75, 18];

/// After so many refusals in a turn the worlds are left alone, since each has to be tested against all of them.
const TELLING_REFUSALS: usize = 32;

pub struct Player<const W: usize> {
    briefing: Briefing<W>,
    pub heard: Vec<News<W>>,
    belief: Belief<W>,
    /// The enemy's men less the announced captures.
    enemies: u32,
    /// Where the enemy king can be, once it is alone.
    lairs: Option<Cells<W>>,
    /// The attempts of this turn that were illegal.
    pub refused: Vec<Step>,
    pub nodes: u64,
}

impl<const W: usize> Player<W> {
    pub fn new(rules: &Ruleset<W>, briefing: Briefing<W>, worlds: usize, random: &mut Random) -> Self {
        let (belief, enemies) =
            (Belief::new(rules, &briefing, worlds, random), briefing.enemy_pawns + briefing.enemy_pieces);
        Self { briefing, heard: Vec::new(), belief, enemies, lairs: None, refused: Vec::new(), nodes: 0 }
    }

    /// Whether the testimony is of this player's game, and has more to tell.
    pub fn is_behind(&self, Testimony { briefing, news, refused }: &Testimony<W>) -> bool {
        let has_more_refusals = refused.len() > self.refused.len() && refused.starts_with(&self.refused);
        self.briefing == *briefing
            && news.starts_with(&self.heard)
            && (news.len() > self.heard.len() || has_more_refusals)
    }

    fn latest(&self) -> &News<W> {
        self.heard.last().unwrap_or(&self.briefing.news)
    }

    pub fn hear(&mut self, evaluator: &Evaluator<W>, news: News<W>, worlds: usize, random: &mut Random) {
        let (before, own) = (*self.latest().sight.position(), news.sight.position());
        if let Some((lairs, hunt)) = self.lairs.zip(Hunt::new(evaluator, self.briefing.seat)) {
            let (covered, lost) = (hunt.covered(own), before.occupied() & !own.occupied());
            let lairs = match news.attempt {
                Some(step) if news.announcement.checks == 0 => lairs & !hunt.obstacles(&before, step) & !covered,
                Some(step) => lairs & !hunt.obstacles(&before, step) & covered,
                None => hunt.around(lairs) & !covered & if lost.any() { lost } else { !own.occupied() },
            };
            self.lairs = Some(lairs).filter(|lairs| lairs.any());
        }
        if news.attempt.is_some() && news.announcement.capture != Capture::Untold {
            self.enemies = self.enemies.saturating_sub(1);
        }
        self.belief.size = if self.enemies == 1 { worlds.min(32) } else { worlds };
        self.belief.hear(&evaluator.rules, &news, random);
        self.heard.push(news);
        self.refused.clear();
    }

    pub fn hear_refusal(&mut self, evaluator: &Evaluator<W>, attempt: Step, random: &mut Random) {
        let News { announcement, sight, .. } = *self.latest();
        if let Some((lairs, hunt)) = self.lairs.zip(Hunt::new(evaluator, self.briefing.seat)) {
            self.lairs = Some(lairs & hunt.obstacles(sight.position(), attempt)).filter(|lairs| lairs.any());
        }
        self.refused.push(attempt);
        if self.refused.len() > TELLING_REFUSALS {
            return;
        }
        self.belief.size = (self.belief.size * 2 / 3).max(16);
        self.belief.rule_out(&evaluator.rules, announcement, &self.refused, random);
    }

    /// The next step to try. Sooner or later every conceivable one comes up.
    pub fn attempt(&mut self, evaluator: &Evaluator<W>, budget: u64, random: &mut Random) -> Option<Step> {
        let budget = budget / (1 + 2 * self.refused.len() as u64);
        let attempt = self.hunt(evaluator, budget).or_else(|| self.weigh(evaluator, budget, random));
        attempt.or_else(|| {
            let tries = tries(&evaluator.rules, self.latest().sight.position());
            tries.into_iter().flatten().find(|step| !self.refused.contains(step))
        })
    }

    /// The average evaluation over the worlds, in centipawns.
    pub fn outlook(&self, evaluator: &Evaluator<W>) -> i32 {
        let worlds = &self.belief.worlds[..self.belief.worlds.len().min(256)];
        worlds.iter().map(|world| evaluator.evaluate(world)).sum::<i32>() / worlds.len().max(1) as i32
    }

    /// How the player's men have stood on its earlier turns.
    fn past(&self) -> Vec<Cells<W>> {
        let own_turns = self.heard.iter().rev().filter(|news| news.attempt.is_some());
        own_turns.take(50).map(|news| news.sight.position().occupied()).collect()
    }

    fn hunt(&mut self, evaluator: &Evaluator<W>, budget: u64) -> Option<Step> {
        let (rules, seat, own) = (&*evaluator.rules, self.briefing.seat, *self.latest().sight.position());
        let bare = self.belief.worlds.iter().filter(|world| rules.foes_of(world, seat).count() == 1).count();
        let is_alone = self.enemies == 1 || is_sparse(rules) && 10 * bare >= 9 * self.belief.worlds.len();
        let mut hunt = Hunt::new(evaluator, seat).filter(|_| is_alone && self.latest().announcement.checks == 0)?;
        let anywhere =
            self.refused.iter().fold(rules.tables.cells & !own.occupied() & !hunt.covered(&own), |cells, &step| {
                cells & hunt.obstacles(&own, step)
            });
        let lairs = *self.lairs.get_or_insert(anywhere);
        let step = hunt.choose(&own, lairs, &self.refused, &self.past(), 3 * budget);
        self.nodes += hunt.nodes;
        step.map(attempt_at)
    }

    /// The attempt that does best in the worlds where it is legal. The others do not count, since a refusal is free.
    fn weigh(&mut self, evaluator: &Evaluator<W>, budget: u64, random: &mut Random) -> Option<Step> {
        let (rules, start) = (&*evaluator.rules, self.nodes);
        let (mut gains, mut steps, mut captures) =
            (BTreeMap::<Step, (i32, i32)>::new(), Vec::<Step>::new(), Vec::new());
        for world in &self.belief.worlds {
            let (scope, standing) = (rules.scope(world), evaluator.evaluate(world));
            steps.clear();
            rules.candidates(world, &scope, &mut steps);
            for &step in steps.iter().filter(|&&step| !self.refused.contains(&attempt_at(step))) {
                let after = rules.play(world, step);
                if rules.allows(world, &scope, step, &after) {
                    let (sum, count) = gains.entry(attempt_at(step)).or_default();
                    (*sum, *count) =
                        (*sum + worth(evaluator, world, step, &after, &mut captures) - standing, *count + 1);
                }
            }
            self.nodes += steps.len() as u64 + 1;
            if self.nodes - start >= budget {
                break;
            }
        }
        let (own, past) = (self.latest().sight.position(), self.past());
        let rate = |(&attempt, &(sum, count)): (&Step, &(i32, i32))| {
            (sum / (count + 1) + self.tidiness(rules, own, attempt, &past) + random.random_range(0..WHIM), attempt)
        };
        gains.iter().map(rate).max().map(|(_, attempt)| attempt)
    }

    /// What a step does for the player's own men: it should keep them guarded, and get on with the game.
    fn tidiness(&self, rules: &Ruleset<W>, own: &Position<W>, attempt: Step, past: &[Cells<W>]) -> i32 {
        if !attempt.is_move() || !own.occupied().contains(attempt.from()) {
            return 0;
        }
        let (after, men) = (rules.make_step(own, attempt), own.army(self.briefing.seat));
        let commoners = after.occupied() & !after.flagged(Flag::Royal);
        let guarded =
            commoners.select(|cell| rules.tables.attackers(&after, cell, after.occupied(), after.occupied()).any());
        let pawns = men.select(|cell| rules.is_pawn(own.at(cell)));
        let halfmove_clock = past.iter().take_while(|&&earlier| earlier & pawns == pawns).count() as i32;
        let repeats = past.iter().filter(|&&earlier| earlier == after.occupied()).count() as i32;
        let progress = if pawns.contains(attempt.from()) { 6 + 3 * halfmove_clock } else { 0 };
        progress - GUARDED * (commoners ^ guarded).count() as i32 - REPEAT * repeats
    }
}

/// A world after a step, less what an enemy who cannot see either is likely to take.
fn worth<const W: usize>(
    evaluator: &Evaluator<W>,
    world: &Position<W>,
    step: Step,
    after: &Position<W>,
    captures: &mut Vec<Step>,
) -> i32 {
    let (rules, seat, scope) = (&*evaluator.rules, world.turn.seat, evaluator.rules.scope(after));
    if (scope.in_check() || scope.movers.count() <= 4) && !rules.has_step_in(after, &scope) {
        return match rules.ending(after).share(seat) {
            WHOLE => WIN + evaluator.evaluate(world).max(0),
            0 => -WIN,
            _ => 0,
        };
    }
    let has_shown_itself = scope.in_check() || rules.victim(world, step).is_some();
    let risk = |&capture: &Step| {
        let (captor, cell) = (after.at(capture.from()), capture.to());
        let others = after.occupied() ^ Cells::one(capture.from());
        let is_guarded = rules.tables.attackers(after, cell, after.army(seat), others).any();
        let loss = rules.victim(after, capture).map_or(0, |victim| evaluator.piece_value(victim))
            - if is_guarded { evaluator.piece_value(captor) } else { 0 };
        loss * FINDS[if has_shown_itself && cell == step.to() { 0 } else { 2 - usize::from(rules.is_pawn(captor)) }]
            / 100
    };
    captures.clear();
    rules.candidates(after, &scope.captures(), captures);
    -evaluator.evaluate(after) - captures.iter().map(risk).max().unwrap_or(0).clamp(0, WIN)
}
