//! Expected shares in a game of chance, by backward induction on the count of no progress.
//!
//! At the count's limit every game is drawn, and each sweep goes back by one turn. So a position has a share for each
//! count. A pawn's move leads back to the count 0, so then the sweeps are repeated until those shares have settled.

use super::graph::{Adjacency, Count, Graph, Link, Node, Traits};
use super::value::{fraction, mean_share, pack_share};
use super::workshop::{BATCH, Halt, Pace};
use hensoku_core::board::Army;
use rayon::prelude::*;

const DRAW: f32 = 0.5;
/// Shares have settled when a round changes none by more than this.
const TOLERANCE: f32 = 2e-7;

pub struct Expectimax<'a> {
    nodes: &'a [Node],
    steps: Adjacency,
    /// The valid nodes, each in a later stage than those that its steps lead to without a change in the count.
    stages: Vec<Vec<u32>>,
    pace: &'a Pace<'a>,
}

/// White's share at every node.
struct Shares {
    /// At the count in hand, at the one after it, and at 0.
    now: Vec<f32>,
    next: Vec<f32>,
    fresh: Vec<f32>,
}

impl<'a> Expectimax<'a> {
    pub fn new(graph: &'a mut Graph, pace: &'a Pace) -> Self {
        let steps = Adjacency::new(std::mem::take(&mut graph.edges), graph.nodes.len(), |edge| edge);
        let mut heights = vec![None; graph.nodes.len()];
        let mut stages: Vec<Vec<u32>> = Vec::new();
        for node in (0..graph.nodes.len()).filter(|&node| graph.nodes[node].is(Traits::VALID)) {
            let height = usize::from(height(&steps, &mut heights, node));
            stages.resize(stages.len().max(height + 1), Vec::new());
            stages[height].push(node as u32);
        }
        Self { nodes: &graph.nodes, steps, stages, pace }
    }

    /// The shares of the first `kept` nodes, for the side to move: a plane for each count below the `limit`.
    pub fn solve(&self, kept: usize, limit: Option<u16>) -> Result<Vec<Vec<u16>>, Halt> {
        let draws = vec![DRAW; self.nodes.len()];
        let mut shares = Shares { now: draws.clone(), next: draws.clone(), fresh: draws };
        let has_resets = self.steps.links.iter().any(|link| link.count == Count::Resets);
        loop {
            let mut planes = Vec::new();
            if limit.is_some() {
                self.sweep(&mut shares, true)?;
            }
            for _ in 0..limit.unwrap_or(1) {
                std::mem::swap(&mut shares.now, &mut shares.next);
                self.sweep(&mut shares, false)?;
                planes.push(self.plane(&shares.now[..kept]));
            }

            let have_settled = shares.now.iter().zip(&shares.fresh).all(|(new, old)| (new - old).abs() <= TOLERANCE);
            if have_settled || (limit.is_some() && !has_resets) {
                planes.reverse();
                return Ok(planes);
            }
            shares.fresh.clone_from(&shares.now);
        }
    }

    fn sweep(&self, shares: &mut Shares, is_at_limit: bool) -> Result<(), Halt> {
        for stage in &self.stages {
            let solve = |nodes: &[u32]| {
                self.pace.advance(0.0)?;
                Ok(nodes.iter().map(|&node| self.share(node as usize, shares, is_at_limit)).collect())
            };
            let solved: Vec<Vec<f32>> = stage.par_chunks(BATCH).map(solve).collect::<Result<_, Halt>>()?;
            for (&node, share) in stage.iter().zip(solved.into_iter().flatten()) {
                shares.now[node as usize] = share;
            }
        }
        Ok(())
    }

    #[inline]
    fn share(&self, index: usize, shares: &Shares, is_at_limit: bool) -> f32 {
        let node = self.nodes[index];
        if node.is(Traits::IS_OVER) {
            return fraction(node.to_end.flipped_if(node.actor() == Army::BLACK).share());
        }
        if is_at_limit && node.is(Traits::BEGINS_TURN) {
            return DRAW;
        }

        let share_after = |link: &Link| match link.count {
            Count::Stays => shares.now[link.node as usize],
            Count::Ticks => shares.next[link.node as usize],
            Count::Resets => shares.fresh[link.node as usize],
            Count::Leaves => f32::from_bits(link.node),
        };
        let steps = self.steps.of(index).iter();
        if node.is(Traits::ROLLS) {
            mean_share(steps.map(|link| (share_after(link), link.odds.into())))
        } else if node.actor() == Army::WHITE {
            steps.map(share_after).fold(0.0, |best, share| if share > best { share } else { best })
        } else {
            steps.map(share_after).fold(1.0, |best, share| if share < best { share } else { best })
        }
    }

    fn plane(&self, shares: &[f32]) -> Vec<u16> {
        let for_mover = |node: &Node, share: f32| if node.actor() == Army::WHITE { share } else { 1.0 - share };
        self.nodes.iter().zip(shares).map(|(node, &share)| pack_share(for_mover(node, share))).collect()
    }
}

/// The most steps in a row from a node that leave the count as it is. They are all in one turn, so they are few.
fn height(steps: &Adjacency, heights: &mut [Option<u8>], node: usize) -> u8 {
    if let Some(height) = heights[node] {
        return height;
    }
    heights[node] = Some(0);
    let within_turn = steps.of(node).iter().filter(|link| link.count == Count::Stays);
    let most = within_turn.map(|link| height(steps, heights, link.node as usize).saturating_add(1)).max().unwrap_or(0);
    heights[node] = Some(most);
    most
}
