//! The evaluation. Every table in it is derived from the rules when a game is chosen, and a network may correct it or
//! take its place.

mod activity;
mod aim;
mod crowd;
mod geography;
mod merit;
mod pawns;
mod phased;
mod relations;
#[cfg(test)]
mod tests;

use crate::board::{Army, Cell, MAX_ARMIES, PerCell};
use crate::cpu::{rarely, tuned};
use crate::game::{Game, Hooks, Shortcuts};
use crate::net::{Appraisal, Features, Network, NoThreats, ThreatFeatures, ThreatSink, Weights, WeightsError};
use crate::piece::{Flag, Kind, Man};
use crate::position::{Position, scramble};
use activity::Force;
use geography::Geography;
use merit::Merit;
use pawns::Routes;
use phased::{FULL_PHASE, Phased, phased};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// No evaluation is further from 0 than this.
pub const LARGEST: i32 = 15_000;

const TEMPO: i32 = 14;
/// What a man gains by being in hand, from where it reaches every cell.
const IN_HAND: Phased = phased(30, 20);
/// Without pawns, a lead in pieces smaller than this seldom wins.
const WINNING_LEAD: i32 = 400;

pub struct Evaluator<const W: usize> {
    pub game: Arc<Game<W>>,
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
    pub fn new(game: Arc<Game<W>>) -> Self {
        let geography = Geography::new(&game.spec.board);
        let mut merits = vec![Merit::default(); Man::CODES];
        let mobilities: Vec<[f64; 2]> = game.spec.kinds().map(|kind| merit::mobilities(&game, kind)).collect();
        for man in game.spec.men() {
            let (reach, advancement) = (mobilities[usize::from(man.kind())], pawns::advancement(&game, man));
            let mut merit = Merit::new(&game, &geography, man, reach);
            merit.placed = PerCell::from_fn(|cell| merit.placed[cell] + advancement[cell]);
            merits[man.code()] = merit;
        }
        let weight = |man: Man| merits[man.code()].weight;
        let held = |army: Army| {
            game.start.held(army).map(move |(kind, count)| weight(Man::new(army, kind)) * i32::from(count))
        };
        let on_board = game.start.occupied().iter().map(|cell| weight(game.start.at(cell)));
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            network: None,
            serial: scramble(MADE.fetch_add(1, Relaxed)),
            full_weight: on_board.chain(game.spec.board.armies().flat_map(held)).sum::<i32>().max(4000),
            has_no_pawns: game.spec.pieces.iter().all(|piece| !piece.pawn),
            is_all_aim: game.spec.pieces.iter().all(|piece| piece.facings.notches > 1)
                && game.spec.profile.material > 0
                && !game.spec.has_hands
                && !game.has(Hooks::APPRAISE),
            royal_cells: [Army::WHITE, Army::BLACK].map(|army| merit::royal_cells(&game, &geography, army)),
            routes: if game.is_crowded() { Default::default() } else { Routes::new(&game) },
            geography,
            worths: std::array::from_fn(|code| {
                let is_vital = game.spec.profile.vital.has((code / MAX_ARMIES) as Kind);
                if is_vital { LARGEST } else { merits[code].worth.middlegame() }
            }),
            merits: merits.try_into().ok().expect("there is one for each code"),
            game,
        }
    }

    /// Evaluates with a network, if the weights do anything.
    pub fn with_weights(game: &Arc<Game<W>>, weights: Option<&Weights>) -> Result<Self, WeightsError> {
        let mut evaluator = Self::new(game.clone());
        if let Some(weights) = weights.filter(|weights| !weights.is_neutral()) {
            let features = Features::new(game);
            let weights = weights.adapted(&features.layout)?;
            evaluator.network = Some(Network::new(features, &weights));
        }
        Ok(evaluator)
    }

    /// What a man is worth in an exchange. Nobody is worth 0.
    #[inline(always)]
    pub fn worth(&self, man: Man) -> i32 {
        if man.is(Flag::Royal) { LARGEST } else { self.worths[man.code()] }
    }

    /// What a man is worth on a cell in an ending, its nearness to promotion included.
    pub fn ending_worth(&self, man: Man, cell: Cell) -> i32 {
        let (merit, routes) = (self.merit(man), &self.routes[man.army().index() % 2]);
        merit.worth.ending() + if Some(man.kind()) == self.game.tables.pawn { routes.nearness(cell) } else { 0 }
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
            Some(network) if network.is_standalone() => network.evaluate_alone(pos, seat).clamp(-LARGEST, LARGEST),
            Some(network) if network.has_threats() => tuned(
                #[inline(always)]
                || {
                    let mut threats = ThreatFeatures::new(pos.turn.seat);
                    let appraisal = self.appraise(pos, seat, &mut threats);
                    network.evaluate(pos, seat, &appraisal, threats.active()).clamp(-LARGEST, LARGEST)
                },
            ),
            _ => tuned(
                #[inline(always)]
                || {
                    let appraisal = self.appraise(pos, seat, &mut NoThreats);
                    match network {
                        Some(network) => network.evaluate(pos, seat, &appraisal, &[]).clamp(-LARGEST, LARGEST),
                        None => appraisal.whole(),
                    }
                },
            ),
        }
    }

    /// The derived evaluation, in parts. With more than two armies, threat features would cost more than they gain.
    #[inline(always)]
    pub fn appraise<S: ThreatSink>(&self, pos: &Position<W>, seat: Army, sink: &mut S) -> Appraisal {
        match () {
            () if self.game.is_crowded() => tuned(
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
    fn judge<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> Appraisal {
        let (game, seat) = (&*self.game, pos.turn.seat);
        let (mut own, mut foe) = (self.muster(pos, seat), self.muster(pos, seat.opponent()));
        let mut men = self.survey(pos, &mut own, &foe, sink) - self.survey(pos, &mut foe, &own, sink);
        if S::IS_WANTED {
            self.relate(pos, &own, &foe, sink);
            self.relate(pos, &foe, &own, sink);
        }
        let skeleton = self.skeleton(pos, &own, &foe);
        let pawns = skeleton.value * if seat == Army::WHITE { 1 } else { -1 };
        if rarely(game.spec.has_hands || pos.turn.is_placing) {
            men += self.reserves(pos, &mut own) - self.reserves(pos, &mut foe);
        }
        let [mut passers, mut threats, mut kings] = [Phased::default(); 3];
        if game.spec.profile.material > 0 {
            let passed = skeleton.passers.resized();
            passers =
                self.passed_pawns(pos, passed, &own, &foe, sink) - self.passed_pawns(pos, passed, &foe, &own, sink);
            threats = self.threats(&own, &foe) - self.threats(&foe, &own);
            kings = self.king_standing(pos, &own, &foe, sink) - self.king_standing(pos, &foe, &own, sink);
        }
        let phase = ((own.weight + foe.weight) * FULL_PHASE / self.full_weight).min(FULL_PHASE);
        let (mut score, mut rules) = ((men + pawns + passers + threats + kings).at(phase), 0);
        if game.spec.profile.material > 0 {
            score = if score > 0 { self.ending(pos, score, &own, &foe) } else { -self.ending(pos, -score, &foe, &own) };
        }
        for rule in game.rules_with(Hooks::APPRAISE) {
            rules += rule.appraise(game, pos, seat) - rule.appraise(game, pos, seat.opponent());
        }
        let whole = ((score + rules + TEMPO) * game.spec.profile.confidence / 100).clamp(-LARGEST, LARGEST);
        let mobility = (own.mobility - foe.mobility).at(phase);
        Appraisal::new(
            whole,
            phase,
            [mobility, pawns.at(phase), passers.at(phase), threats.at(phase), kings.at(phase), rules],
        )
    }

    /// The men in hand.
    #[inline(always)]
    fn reserves(&self, pos: &Position<W>, own: &mut Force<W>) -> Phased {
        let mut value = Phased::default();
        for (kind, count) in pos.held(own.army) {
            let merit = self.merit(Man::new(own.army, kind));
            let worth = if pos.turn.is_placing { merit.worth.when(!merit.is_king) } else { merit.worth + IN_HAND };
            value += worth.percent(self.game.spec.profile.material).each(count.into());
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
        let Some(hunted) = behind.king.filter(|_| self.game.keeps(Shortcuts::BARE_KINGS)) else { return lead };
        let is_ahead_by_enough = ahead.weight - behind.weight >= WINNING_LEAD;
        if !is_ahead_by_enough {
            let is_drawish = ahead.pawns.is_empty() && ahead.weight < 1100 && self.game.keeps(Shortcuts::DEAD_MATERIAL);
            return if is_drawish { lead / 6 } else { lead };
        }
        if behind.weight > 600 || behind.pawns.any() {
            return lead;
        }
        let hunter = ahead.king.map_or(0, |king| self.geography.distance(king, hunted));
        let flights = self.geography.around[hunted] & !ahead.attacks & !pos.occupied();
        lead + 250 - self.geography.centrality[hunted] * 3 / 2 - 12 * hunter - 4 * flights.size() as i32
    }

    #[inline(always)]
    fn merit(&self, man: Man) -> &Merit<W> {
        &self.merits[man.code()]
    }
}
