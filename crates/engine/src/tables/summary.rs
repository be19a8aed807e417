//! A table in a few figures.

use super::graph::{Node, Traits};
use super::layer::Layer;
use super::table::Table;
use super::value::fraction;
use hensoku_core::ruleset::{Ruleset, WHOLE};
use serde::{Deserialize, Serialize};

/// How the legal positions of an ending stand for one side to move, when the count of no progress has just begun.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// The parts of the positions that the mover wins outright, and loses outright. With dice, whatever is rolled.
    pub won: f64,
    pub lost: f64,
    /// The mover's mean share of the point.
    pub score: f64,
    /// The mover's longest win, in its own turns, and the FEN of a position that has it.
    pub longest_mate: Option<(u16, String)>,
}

impl Summary {
    pub(super) fn of<const W: usize>(rules: &Ruleset<W>, table: &Table, layer: &Layer, nodes: &[Node]) -> Self {
        let mut summary = Self::default();
        let mut positions = 0.0;
        let mut longest = None;
        for entry in (layer.start..layer.end()).filter(|&entry| nodes[entry].is(Traits::VALID)) {
            let share = if rules.spec.has_chance {
                table.share(entry, 0)
            } else {
                fraction(table.to_reset(entry).after_reset(table.limit.unwrap_or(u16::MAX)).share())
            };
            let weight = f64::from(layer.weight(entry));
            positions += weight;
            summary.score += weight * f64::from(share);
            summary.won += if share == 1.0 { weight } else { 0.0 };
            summary.lost += if share == 0.0 { weight } else { 0.0 };
            if !rules.spec.has_chance && share == fraction(WHOLE) {
                longest = longest.max(Some((table.to_end(entry).distance(), entry)));
            }
        }

        for part in [&mut summary.won, &mut summary.lost, &mut summary.score] {
            *part /= f64::max(positions, 1.0);
        }
        summary.longest_mate = longest.map(|(turns, entry)| (turns.div_ceil(2), fen(rules, layer, entry)));
        summary
    }
}

fn fen<const W: usize>(rules: &Ruleset<W>, layer: &Layer, entry: usize) -> String {
    let mut pos = layer.state.bare(rules);
    layer.put_men(rules, &mut pos, &layer.placement(entry));
    pos.halfmove_clock = 0;
    rules.fen(&pos)
}
