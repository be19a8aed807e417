//! From a position to its evaluation: which form of the derived evaluation runs, and how a network joins it.

use super::style::Style;
use super::{Evaluator, clamp_eval};
use crate::net::{EvalTerms, Network, NoThreats, ThreatFeatures, ThreatList, ThreatSink};
use hensoku_core::board::Army;
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::position::Position;

impl<const W: usize> Evaluator<W> {
    /// Centipawns for the seat whose turn it is.
    #[inline(always)]
    pub fn evaluate(&self, pos: &Position<W>) -> i32 {
        self.evaluate_for(pos, pos.turn.seat)
    }

    /// Centipawns for a seat's side. With two seats it has to be that seat's turn.
    #[inline(always)]
    pub fn evaluate_for(&self, pos: &Position<W>, seat: Army) -> i32 {
        let network = self.network.as_ref().filter(|network| !pos.turn.is_placing || network.knows_placing());
        match network {
            Some(network) if network.is_standalone() => clamp_eval(network.evaluate_alone(pos, seat)),
            // The classical form has a kernel with no call that takes the sink, which can then stay in registers.
            Some(network) if network.has_threats() && self.is_classical() => correct_with_threats(
                network,
                pos,
                seat,
                #[inline(always)]
                |sink| self.classical_terms(pos, sink),
            ),
            Some(network) if network.has_threats() && !self.rules.is_multiplayer() => correct_with_threats(
                network,
                pos,
                seat,
                #[inline(always)]
                |sink| self.styled_terms(pos, sink),
            ),
            Some(network) => tuned(
                #[inline(always)]
                || clamp_eval(network.evaluate(pos, seat, &self.eval_terms(pos, seat, &mut NoThreats), &[])),
            ),
            None => self.evaluate_derived(pos, seat),
        }
    }

    /// The same without the network.
    pub fn evaluate_derived(&self, pos: &Position<W>, seat: Army) -> i32 {
        tuned(
            #[inline(always)]
            || self.eval_terms(pos, seat, &mut NoThreats).whole(),
        )
    }

    /// The derived evaluation, term by term. `sink` takes the threat features, but with more than two armies there are
    /// none, since they would cost more than they gain.
    #[inline(always)]
    pub fn eval_terms<S: ThreatSink>(&self, pos: &Position<W>, seat: Army, sink: &mut S) -> EvalTerms {
        if self.is_classical() {
            return self.classical_terms(pos, sink);
        }
        // Kernels of their own keep the classical one small.
        if self.rules.is_multiplayer() {
            return tuned(
                #[inline(always)]
                || self.multiplayer_terms(pos, seat),
            );
        }
        tuned(
            #[inline(always)]
            || self.styled_terms(pos, sink),
        )
    }

    #[inline(always)]
    fn is_classical(&self) -> bool {
        !rarely(self.style != Style::Classical || self.rules.is_multiplayer())
    }

    /// For two seats, in a style that is not the classical one.
    #[inline(always)]
    fn styled_terms<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> EvalTerms {
        match self.style {
            Style::Siege => self.siege_terms(pos, sink),
            Style::Territory => self.territory_terms(pos),
            _ => self.facing_terms(pos, sink),
        }
    }
}

/// Corrects what `derive` gives, with the threat features that it finds.
#[inline(always)]
fn correct_with_threats<const W: usize>(
    network: &Network,
    pos: &Position<W>,
    seat: Army,
    derive: impl FnOnce(&mut ThreatFeatures) -> EvalTerms,
) -> i32 {
    tuned(
        #[inline(always)]
        || {
            let mut list = ThreatList::default();
            let mut threats = ThreatFeatures::new(&mut list, pos.turn.seat, network.has_details());
            let terms = derive(&mut threats);
            clamp_eval(network.evaluate(pos, seat, &terms, threats.active()))
        },
    )
}
