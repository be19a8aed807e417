//! The evaluation. Every table in it is derived from the rules when a game is chosen, and a network may correct it or
//! take its place.

mod activity;
mod aim;
mod any;
mod crowd;
mod geography;
mod merit;
mod pawns;
mod phased;
mod relations;
#[cfg(test)]
mod tests;

use crate::net::{EvalTerms, Features, Network, NoThreats, ThreatFeatures, ThreatSink, Weights, WeightsError};
use activity::Force;
pub use any::AnyEvaluator;
pub(crate) use any::{Class, with_evaluator};
use geography::Geography;
use hensoku_core::board::{Army, Cell, MAX_ARMIES, PerCell};
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::position::{Position, splitmix};
use hensoku_core::ruleset::{Hooks, Ruleset, Shortcuts};
use merit::Merit;
use pawns::Routes;
use phased::{FULL_PHASE, Phased, phased};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// No evaluation is further from 0 than this.
pub const MAX_EVAL: i32 = 15_000;

const TEMPO: i32 = 14;
/// What a man gains by being in hand, from where it reaches every cell.
const IN_HAND: Phased = phased(30, 20);
/// Without pawns, a lead in pieces smaller than this seldom wins.
const WINNING_LEAD: i32 = 400;

pub struct Evaluator<const W: usize> {
    pub rules: Arc<Ruleset<W>>,
    network: Option<Network>,
    /// Tells evaluators apart, since they share what a thread remembers.
    serial: u64,
    geography: Geography<W>,
    /// By `Man::code`.
    merits: Box<[Merit<W>; Man::CODES]>,
    /// What each is worth in an exchange, unless it is royal.
    worths: [i32; Man::CODES],
    royal_cells: [PerCell<Phased, W>; 2],
    routes: [Routes<W>; 2],
    /// The weight of all pieces at the start.
    full_weight: i32,
    /// No pawns open the game up, so the pieces have to close in by themselves.
    has_no_pawns: bool,
    /// Every man faces a direction, and the goal is the usual one.
    is_all_aim: bool,
}

impl<const W: usize> Evaluator<W> {
    pub fn new(rules: Arc<Ruleset<W>>) -> Self {
        let geography = Geography::new(&rules.spec.board);
        let mut merits = vec![Merit::default(); Man::CODES];
        let mobilities: Vec<[f64; 2]> = rules.spec.kinds().map(|kind| merit::mobilities(&rules, kind)).collect();
        for man in rules.spec.men() {
            let (reach, advancement) = (mobilities[usize::from(man.kind())], pawns::advancement(&rules, man));
            let mut merit = Merit::new(&rules, &geography, man, reach);
            merit.placed = PerCell::from_fn(|cell| merit.placed[cell] + advancement[cell]);
            merits[man.code()] = merit;
        }
        let weight = |man: Man| merits[man.code()].weight;
        let held = |army: Army| {
            rules.start.held(army).map(move |(kind, count)| weight(Man::new(army, kind)) * i32::from(count))
        };
        let on_board = rules.start.occupied().iter().map(|cell| weight(rules.start.at(cell)));
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            network: None,
            serial: splitmix(MADE.fetch_add(1, Relaxed)),
            full_weight: on_board.chain(rules.spec.board.armies().flat_map(held)).sum::<i32>().max(4000),
            has_no_pawns: rules.spec.pieces.iter().all(|piece| !piece.pawn),
            is_all_aim: rules.spec.pieces.iter().all(|piece| piece.facings.notches > 1)
                && rules.spec.profile.material > 0
                && !rules.spec.has_hands
                && !rules.has_hook(Hooks::EVAL_TERM),
            royal_cells: [Army::WHITE, Army::BLACK].map(|army| merit::royal_cells(&rules, &geography, army)),
            routes: if rules.is_crowded() { Default::default() } else { Routes::new(&rules) },
            geography,
            worths: std::array::from_fn(|code| {
                let is_vital = rules.spec.profile.vital.contains((code / MAX_ARMIES) as Kind);
                if is_vital { MAX_EVAL } else { merits[code].worth.middlegame() }
            }),
            merits: merits.try_into().ok().expect("there is one for each code"),
            rules,
        }
    }

    /// Evaluates with a network, if the weights do anything.
    pub fn with_weights(rules: &Arc<Ruleset<W>>, weights: Option<&Weights>) -> Result<Self, WeightsError> {
        let mut evaluator = Self::new(rules.clone());
        if let Some(weights) = weights.filter(|weights| !weights.is_neutral()) {
            let features = Features::new(rules);
            let weights = weights.adapted(&features.layout)?;
            evaluator.network = Some(Network::new(features, &weights));
        }
        Ok(evaluator)
    }

    /// What a man is worth in an exchange. Nobody is worth 0.
    #[inline(always)]
    pub fn piece_value(&self, man: Man) -> i32 {
        if man.is(Flag::Royal) { MAX_EVAL } else { self.worths[man.code()] }
    }

    /// What a man is worth on a cell in an ending, its nearness to promotion included.
    pub fn endgame_value(&self, man: Man, cell: Cell) -> i32 {
        let (merit, routes) = (self.merit(man), &self.routes[man.army().index() % 2]);
        merit.worth.ending() + if Some(man.kind()) == self.rules.tables.pawn { routes.nearness(cell) } else { 0 }
    }

    #[inline(always)]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.geography.distance(from, to)
    }

    /// From 0 on the most remote cells to 100 in the middle.
    #[inline(always)]
    pub fn centrality(&self, cell: Cell) -> i32 {
        self.geography.centrality[cell]
    }

    /// Centipawns for the seat whose turn it is.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> i32 {
        self.evaluate_for(pos, pos.turn.seat)
    }

    /// Centipawns for a seat's side. With two seats it has to be that seat's turn.
    #[inline(always)]
    pub fn evaluate_for(&self, pos: &Position<W>, seat: Army) -> i32 {
        // Networks are not trained on positions in which men are still being placed.
        let network = if pos.turn.is_placing { None } else { self.network.as_ref() };
        match network {
            Some(network) if network.is_standalone() => network.evaluate_alone(pos, seat).clamp(-MAX_EVAL, MAX_EVAL),
            Some(network) if network.has_threats() => tuned(
                #[inline(always)]
                || {
                    let mut threats = ThreatFeatures::new(pos.turn.seat);
                    let appraisal = self.eval_terms(pos, seat, &mut threats);
                    network.evaluate(pos, seat, &appraisal, threats.active()).clamp(-MAX_EVAL, MAX_EVAL)
                },
            ),
            _ => tuned(
                #[inline(always)]
                || {
                    let appraisal = self.eval_terms(pos, seat, &mut NoThreats);
                    match network {
                        Some(network) => network.evaluate(pos, seat, &appraisal, &[]).clamp(-MAX_EVAL, MAX_EVAL),
                        None => appraisal.whole(),
                    }
                },
            ),
        }
    }

    /// The derived evaluation, in parts. With more than two armies, threat features would cost more than they gain.
    #[inline(always)]
    pub fn eval_terms<S: ThreatSink>(&self, pos: &Position<W>, seat: Army, sink: &mut S) -> EvalTerms {
        match () {
            () if self.rules.is_crowded() => tuned(
                #[inline(always)]
                || self.judge_crowd(pos, seat),
            ),
            () if rarely(self.is_all_aim) => tuned(
                #[inline(always)]
                || {
                    if S::IS_WANTED {
                        self.relate_all(pos, sink);
                    }
                    self.judge_aim(pos)
                },
            ),
            () => self.judge(pos, sink),
        }
    }

    #[inline(always)]
    fn judge<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> EvalTerms {
        let (rules, seat) = (&*self.rules, pos.turn.seat);
        let (mut own, mut foe) = (self.muster(pos, seat), self.muster(pos, seat.opponent()));
        let mut men = self.survey(pos, &mut own, &foe, sink) - self.survey(pos, &mut foe, &own, sink);
        if S::IS_WANTED {
            self.relate(pos, &own, &foe, sink);
            self.relate(pos, &foe, &own, sink);
        }
        let skeleton = self.skeleton(pos, &own, &foe);
        let pawns = skeleton.value * if seat == Army::WHITE { 1 } else { -1 };
        if rarely(rules.spec.has_hands || pos.turn.is_placing) {
            men += self.reserves(pos, &mut own) - self.reserves(pos, &mut foe);
        }
        let [mut passers, mut threats, mut kings] = [Phased::default(); 3];
        if rules.spec.profile.material > 0 {
            let passed = skeleton.passers.resized();
            passers =
                self.passed_pawns(pos, passed, &own, &foe, sink) - self.passed_pawns(pos, passed, &foe, &own, sink);
            threats = self.threats(&own, &foe) - self.threats(&foe, &own);
            kings = self.king_standing(pos, &own, &foe, sink) - self.king_standing(pos, &foe, &own, sink);
        }
        let phase = ((own.weight + foe.weight) * FULL_PHASE / self.full_weight).min(FULL_PHASE);
        let (mut score, mut by_rules) = ((men + pawns + passers + threats + kings).at(phase), 0);
        if rules.spec.profile.material > 0 {
            score = if score > 0 { self.ending(pos, score, &own, &foe) } else { -self.ending(pos, -score, &foe, &own) };
        }
        for rule in rules.rules_with(Hooks::EVAL_TERM) {
            by_rules += rule.eval_term(rules, pos, seat) - rule.eval_term(rules, pos, seat.opponent());
        }
        let whole = ((score + by_rules + TEMPO) * rules.spec.profile.confidence / 100).clamp(-MAX_EVAL, MAX_EVAL);
        let mobility = (own.mobility - foe.mobility).at(phase);
        EvalTerms::new(
            whole,
            phase,
            [mobility, pawns.at(phase), passers.at(phase), threats.at(phase), kings.at(phase), by_rules],
        )
    }

    /// The men in hand.
    #[inline(always)]
    fn reserves(&self, pos: &Position<W>, own: &mut Force<W>) -> Phased {
        let mut value = Phased::default();
        for (kind, count) in pos.held(own.army) {
            let merit = self.merit(Man::new(own.army, kind));
            let worth = if pos.turn.is_placing { merit.worth.when(!merit.is_king) } else { merit.worth + IN_HAND };
            value += worth.percent(self.rules.spec.profile.material).each(count.into());
            own.weight += merit.weight * i32::from(count);
        }
        value
    }

    #[inline(always)]
    fn king_standing(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>, sink: &mut impl ThreatSink) -> Phased {
        let approach = if rarely(self.has_no_pawns) { self.approach(own, foe) } else { Phased::default() };
        self.king_safety(pos, own, foe, sink) + approach
    }

    /// Corrects the lead of the side that is ahead: it drives a lone king to the edge, and avoids drawn endings.
    #[inline(always)]
    fn ending(&self, pos: &Position<W>, lead: i32, ahead: &Force<W>, behind: &Force<W>) -> i32 {
        let Some(hunted) = behind.king.filter(|_| self.rules.keeps(Shortcuts::BARE_KINGS)) else { return lead };
        let is_ahead_by_enough = ahead.weight - behind.weight >= WINNING_LEAD;
        if !is_ahead_by_enough {
            let is_drawish =
                ahead.pawns.is_empty() && ahead.weight < 1100 && self.rules.keeps(Shortcuts::DEAD_MATERIAL);
            return if is_drawish { lead / 6 } else { lead };
        }
        if behind.weight > 600 || behind.pawns.any() {
            return lead;
        }
        let hunter = ahead.king.map_or(0, |king| self.geography.distance(king, hunted));
        let flights = self.geography.around[hunted] & !ahead.attacks & !pos.occupied();
        lead + 250 - self.geography.centrality[hunted] * 3 / 2 - 12 * hunter - 4 * flights.count() as i32
    }

    #[inline(always)]
    fn merit(&self, man: Man) -> &Merit<W> {
        &self.merits[man.code()]
    }
}
