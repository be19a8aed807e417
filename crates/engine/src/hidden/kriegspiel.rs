//! The Kriegspiel player. It is given `Briefing`, `News` and refusals, and nothing that holds the true position.

use super::Choice;
use super::belief::{BeliefState, MIN_PARTICLES};
use super::gains::Gains;
use super::lone_king::LoneKingSearch;
use super::lookahead::{score_in_particle, score_own_men};
use crate::deadline::Meter;
use crate::eval::Evaluator;
use hensoku_core::Random;
use hensoku_core::board::Cells;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Captives, Ruleset};
use hensoku_core::umpire::{Briefing, Capture, News, Testimony, Tries, attempt_at, is_sparse, tries};
use rand::RngExt;

/// A wrong belief costs more than a rough average over it, so there are many more particles than are ever rated.
const NODES_PER_PARTICLE: u64 = 5;
/// A player that has more moves than this to catch up on makes do with fewer particles for each.
const FULL_SIZE_UPDATES: usize = 4;
/// But the last so many moves get the full number.
const RECENT_MOVES: usize = 2;
/// Against a lone king the particles hardly matter.
const MAX_PARTICLES_FOR_LONE_KING: usize = 32;
/// Each refusal leaves two thirds of the particles that are kept up by mutation, down to this number.
const MIN_PARTICLES_AFTER_REFUSAL: usize = 16;
/// After so many refusals in a turn the particles are left alone, since each has to be tested against all of them.
const MAX_INFORMATIVE_REFUSALS: usize = 32;
/// The reported score is the average over no more particles than this.
const MAX_PARTICLES_IN_SCORE: usize = 256;

/// Where the umpire does not announce all captures, the king is taken to be alone if it is in so many of the particles.
const LONE_KING_PERCENT: usize = 90;
/// A node of the search against a lone king is cheap, so it gets so many times the budget.
const LONE_KING_BUDGET_FACTOR: u64 = 3;

/// How many of its own turns the player looks back on, for repetitions and pawn moves.
const HISTORY_TURNS: usize = 50;
/// Each try gets up to so many centipawns at random, so that the player cannot be predicted.
const NOISE: i32 = 6;

pub struct KriegspielPlayer<const W: usize> {
    briefing: Briefing<W>,
    heard: Vec<News<W>>,
    /// The tries of this turn that were illegal.
    refused: Vec<Step>,
    belief: BeliefState<W>,
    /// The enemy's men less the announced captures.
    enemy_count: u32,
    /// Where the enemy king can be, once it is alone. If the news leaves no cell, the set is worked out anew.
    king_cells: Option<Cells<W>>,
    /// Spent on the present try.
    nodes: u64,
}

impl<const W: usize> KriegspielPlayer<W> {
    /// A player that has had the briefing, and has yet to `catch_up` on the rest of the testimony.
    pub fn new(
        rules: &Ruleset<W>,
        testimony: &Testimony<W>,
        budget: u64,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Self {
        let briefing = testimony.briefing;
        Self {
            briefing,
            heard: Vec::new(),
            refused: Vec::new(),
            belief: BeliefState::new(
                rules,
                &briefing,
                particle_count::<W>(budget, testimony.news.len()),
                random,
                meter,
            ),
            enemy_count: briefing.enemy_pawns + briefing.enemy_pieces,
            king_cells: None,
            nodes: 0,
        }
    }

    /// Whether the testimony is of this player's game, and has more to tell.
    pub fn is_behind(&self, testimony: &Testimony<W>) -> bool {
        let Testimony { briefing, news, refused } = testimony;
        let is_same_game = *briefing == self.briefing && news.starts_with(&self.heard);
        let has_more_news = news.len() > self.heard.len();
        let has_more_refusals = refused.len() > self.refused.len() && refused.starts_with(&self.refused);
        is_same_game && (has_more_news || has_more_refusals)
    }

    /// Hears the news and the refusals that are new to the player.
    pub fn catch_up(
        &mut self,
        evaluator: &Evaluator<W>,
        testimony: &Testimony<W>,
        budget: u64,
        random: &mut Random,
        meter: &mut Meter,
    ) {
        let unheard = &testimony.news[self.heard.len()..];
        for (index, &news) in unheard.iter().enumerate() {
            let is_recent = index + RECENT_MOVES >= unheard.len();
            let updates = if is_recent { 1 } else { unheard.len() };
            self.hear_move(evaluator, news, particle_count::<W>(budget, updates), random, meter);
        }
        for &attempt in &testimony.refused[self.refused.len()..] {
            self.hear_refusal(evaluator, attempt, random, meter);
        }
    }

    /// The next step to try. Sooner or later every conceivable one comes up.
    /// `other_gains` are what other players have found in their particles.
    pub fn choose(
        &mut self,
        evaluator: &Evaluator<W>,
        budget: u64,
        other_gains: impl Iterator<Item = Gains>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Choice {
        let rules = &*evaluator.rules;
        self.nodes = 0;
        // A turn can take hundreds of tries, so once the time is over only the first is thought about.
        if meter.is_spent() && !self.refused.is_empty() {
            return self.choice_of(evaluator, self.any_try(rules));
        }
        if let Some(attempt) = self.best_try_against_lone_king(evaluator, self.budget_of_try(budget), meter) {
            return self.choice_of(evaluator, Some(attempt));
        }

        let mut gains = self.gains_by_try(evaluator, budget, meter);
        other_gains.for_each(|other| gains.add(other));
        self.nodes += gains.nodes;
        self.choice_of(evaluator, self.best_try(rules, &gains, random).or_else(|| self.any_try(rules)))
    }

    fn choice_of(&self, evaluator: &Evaluator<W>, attempt: Option<Step>) -> Choice {
        Choice {
            steps: Vec::from_iter(attempt),
            centipawns: self.average_evaluation(evaluator),
            nodes: self.nodes,
            refusals: Vec::new(),
        }
    }

    fn latest_news(&self) -> &News<W> {
        self.heard.last().unwrap_or(&self.briefing.news)
    }

    /// The position with the player's men alone.
    fn own_position(&self) -> &Position<W> {
        self.latest_news().sight.position()
    }

    /// The cells of the player's men after each of its earlier turns, the latest first.
    fn history(&self) -> Vec<Cells<W>> {
        let own_turns = self.heard.iter().rev().filter(|news| news.attempt.is_some());
        own_turns.take(HISTORY_TURNS).map(|news| news.sight.position().occupied()).collect()
    }

    fn hear_move(
        &mut self,
        evaluator: &Evaluator<W>,
        news: News<W>,
        particles: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) {
        if let Some(king_cells) = self.king_cells
            && let Some(search) = LoneKingSearch::new(evaluator, self.briefing.seat)
        {
            self.set_king_cells(search.king_cells_after(king_cells, self.own_position(), &news));
        }
        // Where captives are dropped, the enemy's number does not fall for good.
        let is_for_good = evaluator.rules.spec.captives == Captives::Lost;
        if is_for_good && news.attempt.is_some() && news.announcement.capture != Capture::Untold {
            self.enemy_count = self.enemy_count.saturating_sub(1);
        }

        self.belief.target_size =
            if self.enemy_count == 1 { particles.min(MAX_PARTICLES_FOR_LONE_KING) } else { particles };
        self.belief.advance(&evaluator.rules, &news, random, meter);
        self.heard.push(news);
        self.refused.clear();
    }

    fn hear_refusal(&mut self, evaluator: &Evaluator<W>, attempt: Step, random: &mut Random, meter: &mut Meter) {
        if let Some(king_cells) = self.king_cells
            && let Some(search) = LoneKingSearch::new(evaluator, self.briefing.seat)
        {
            self.set_king_cells(king_cells & search.obstacles(self.own_position(), attempt));
        }

        self.refused.push(attempt);
        if self.refused.len() <= MAX_INFORMATIVE_REFUSALS && !meter.is_spent() {
            let announcement = self.latest_news().announcement;
            self.belief.target_size = (self.belief.target_size * 2 / 3).max(MIN_PARTICLES_AFTER_REFUSAL);
            self.belief.rule_out(&evaluator.rules, announcement, &self.refused, random, meter);
        }
    }

    fn set_king_cells(&mut self, cells: Cells<W>) {
        self.king_cells = cells.any().then_some(cells);
    }

    fn average_evaluation(&self, evaluator: &Evaluator<W>) -> i32 {
        let sample = self.belief.particles.iter().take(MAX_PARTICLES_IN_SCORE);
        let count = sample.len().max(1) as i32;
        sample.map(|particle| evaluator.evaluate(particle)).sum::<i32>() / count
    }

    fn is_enemy_king_alone(&self, rules: &Ruleset<W>) -> bool {
        if self.enemy_count == 1 {
            return true;
        }
        let particles = &self.belief.particles;
        let alone = particles.iter().filter(|particle| rules.foes_of(particle, self.briefing.seat).count() == 1);
        is_sparse(rules) && !rules.spec.has_hands && 100 * alone.count() >= LONE_KING_PERCENT * particles.len()
    }

    /// `None` unless the enemy seems to have only a king.
    fn best_try_against_lone_king(&mut self, evaluator: &Evaluator<W>, budget: u64, meter: &mut Meter) -> Option<Step> {
        let is_in_check = self.latest_news().announcement.checks != 0;
        if is_in_check || !self.is_enemy_king_alone(&evaluator.rules) {
            return None;
        }

        let mut search = LoneKingSearch::new(evaluator, self.briefing.seat)?;
        let own = *self.own_position();
        let king_cells = *self.king_cells.get_or_insert_with(|| search.possible_king_cells(&own, &self.refused));
        let budget = LONE_KING_BUDGET_FACTOR * budget;
        let step = search.best_step(&own, king_cells, &self.refused, &self.history(), budget, meter);
        self.nodes += search.nodes;
        step.map(attempt_at)
    }

    /// The try that does best in the particles where it is legal. The others do not count, since a refusal is free.
    fn best_try(&self, rules: &Ruleset<W>, gains: &Gains, random: &mut Random) -> Option<Step> {
        let own = self.own_position();
        let history = self.history();
        let (best, _) = gains.averages().max_by_key(|&(attempt, gain)| {
            gain + score_own_men(rules, own, self.briefing.seat, attempt, &history) + random.random_range(0..NOISE)
        })?;
        Some(best)
    }

    /// Each refusal leaves less for the next try, so that a whole turn takes about as long as was asked.
    fn budget_of_try(&self, budget: u64) -> u64 {
        budget / (1 + 2 * self.refused.len() as u64)
    }

    /// Plays each legal step that has not been refused, in as many particles as the budget allows.
    pub fn gains_by_try(&self, evaluator: &Evaluator<W>, budget: u64, meter: &mut Meter) -> Gains {
        let rules = &*evaluator.rules;
        let mut gains = Gains::default();
        let mut steps = Vec::<Step>::new();
        let mut captures = Vec::new();

        for particle in &self.belief.particles {
            let scope = rules.scope(particle);
            let static_eval = evaluator.evaluate(particle);
            steps.clear();
            rules.candidates(particle, &scope, &mut steps);

            for &step in &steps {
                meter.pay();
                let attempt = attempt_at(step);
                if self.refused.contains(&attempt) {
                    continue;
                }
                let after = rules.play(particle, step);
                if rules.allows(particle, &scope, step, &after) {
                    let gain = score_in_particle(evaluator, particle, step, &after, &mut captures) - static_eval;
                    gains.record(attempt, gain);
                }
            }

            gains.nodes += steps.len() as u64 + 1;
            if gains.nodes >= self.budget_of_try(budget) || meter.is_spent() {
                break;
            }
        }
        gains
    }

    /// The first try that has not been refused, the likely ones before the rest. It serves when all particles are wrong.
    fn any_try(&self, rules: &Ruleset<W>) -> Option<Step> {
        let Tries { likely, unlikely } = tries(rules, self.own_position());
        likely.into_iter().chain(unlikely).find(|attempt| !self.refused.contains(attempt))
    }
}

/// How many particles a budget of nodes allows for each of so many updates of the belief state. On a larger board each
/// takes more time and memory.
fn particle_count<const W: usize>(budget: u64, updates: usize) -> usize {
    let full_size = (budget / NODES_PER_PARTICLE) as usize / W;
    full_size * FULL_SIZE_UPDATES / updates.max(FULL_SIZE_UPDATES) + MIN_PARTICLES
}
