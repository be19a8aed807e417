//! Retrograde analysis: results spread backwards from the end of the game, the soonest first.
//!
//! A node is won as soon as one step leads to a loss, and lost once all its steps lead to wins. What is left is drawn.
//! It is done twice: for the distance to the end (DTM), and for that to the next reset of the count of no progress (DTZ).

use super::graph::{Adjacency, Count, Edge, Graph, Node, Traits};
use super::value::Value;
use super::walks::Walks;
use super::workshop::{BATCH, Halt, Pace};
use hensoku_core::cpu::tuned;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Each round finds the wins that need one more reset. Pawns have far fewer moves than this.
const MAX_ROUNDS: usize = 64;
/// Room for the steps that lead to a node.
const USUAL_SOURCES: usize = 32;

/// The values of all nodes.
pub struct Solution {
    pub to_end: Vec<Value>,
    /// `None` if they are the same.
    pub to_reset: Option<Vec<Value>>,
}

/// What is known of a node so far, in 32 bits.
#[derive(Clone, Copy)]
struct Progress(u32);

impl Progress {
    // From the lowest bit: the best value (16), whether it has walks, two of its traits, and the steps yet to be heard of.
    const HAS_WALKS: u32 = 1 << 16;
    const BLACK_ACTS: u32 = 1 << 17;
    const BEGINS_TURN: u32 = 1 << 18;
    const ONE_STEP: u32 = 1 << 19;

    fn new(node: Node, best: Value) -> Self {
        let mut bits = u32::from(node.walks) * Self::ONE_STEP;
        bits |= u32::from(node.walks > 0) * Self::HAS_WALKS;
        bits |= u32::from(node.is(Traits::BLACK_ACTS)) * Self::BLACK_ACTS;
        bits |= u32::from(node.is(Traits::BEGINS_TURN)) * Self::BEGINS_TURN;
        Self(bits).with_best(best)
    }

    #[inline(always)]
    fn best(self) -> Value {
        Value(self.0 as i16)
    }

    #[inline(always)]
    fn with_best(self, best: Value) -> Self {
        Self((self.0 & !u32::from(u16::MAX)) | u32::from(best.0 as u16))
    }

    #[inline(always)]
    fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }

    /// Whether no step that is yet to be heard of can save it from a loss, or it has a win.
    #[inline(always)]
    fn is_decided(self) -> bool {
        self.best() > Value::DRAW || (self.best() < Value::DRAW && self.0 < Self::ONE_STEP)
    }

    /// A value for White, as that of a step of this node.
    #[inline(always)]
    fn as_step(self, for_white: Value) -> Value {
        for_white.flipped_if(self.has(Self::BLACK_ACTS)).later(self.has(Self::BEGINS_TURN))
    }
}

pub struct Retrograde<'a, const W: usize> {
    nodes: &'a [Node],
    entries: usize,
    /// The steps that lead to each node.
    sources: Adjacency,
    walks: &'a Walks<'a, W>,
    pace: &'a Pace<'a>,
}

impl<'a, const W: usize> Retrograde<'a, W> {
    pub fn new(graph: &'a mut Graph, entries: usize, walks: &'a Walks<W>, pace: &'a Pace) -> Self {
        let sources = Adjacency::new(std::mem::take(&mut graph.edges), graph.nodes.len(), Edge::reversed);
        Self { nodes: &graph.nodes, entries, sources, walks, pace }
    }

    /// `limit` is the count of no progress that draws, if resets have to be told from other steps. With `is_even`, no
    /// table below has a shorter one.
    pub fn solve(&self, limit: Option<u16>, is_even: bool) -> Result<Solution, Halt> {
        let to_end = self.run(None)?;
        let Some(limit) = limit else { return Ok(Solution { to_end, to_reset: None }) };

        // What a reset leads to is at first known only where the game ends within one count.
        let sure = if is_even { limit } else { 0 };
        let mut judged = self.judged(&to_end, sure);
        let mut to_reset = self.run(Some(Resets { values: &to_end, limit: sure }))?;
        for _ in 0..MAX_ROUNDS {
            let next = self.judged(&to_reset, limit);
            if next == judged {
                break;
            }
            judged = next;
            to_reset = self.run(Some(Resets { values: &to_reset, limit }))?;
        }
        Ok(Solution { to_end, to_reset: Some(to_reset) })
    }

    /// What each node that a reset leads to comes to.
    fn judged(&self, values: &[Value], limit: u16) -> Vec<Value> {
        let follows_reset = |node: &usize| self.sources.of(*node).iter().any(|link| link.count == Count::Resets);
        (0..values.len()).filter(follows_reset).map(|node| values[node].after_reset(limit)).collect()
    }

    fn run(&self, resets: Option<Resets>) -> Result<Vec<Value>, Halt> {
        let progress = self.begin(resets);
        // The nodes whose value has each urgency. One that has since found a sooner win is also in that win's list.
        let mut lists: Vec<Vec<u32>> = vec![Vec::new(); Value::URGENCIES];
        for (node, progress) in (0..).zip(&progress) {
            let progress = Progress(progress.load(Relaxed));
            if progress.is_decided() {
                lists[progress.best().urgency()].push(node);
            }
        }

        for urgency in (1..Value::URGENCIES).rev() {
            while !lists[urgency].is_empty() {
                let mut frontier = std::mem::take(&mut lists[urgency]);
                // Nodes that are near each other have sources that are near each other.
                frontier.par_sort_unstable();
                let spread = |nodes: &[u32]| {
                    self.pace.advance(0.0)?;
                    Ok(tuned(
                        #[inline(always)]
                        || self.spread(nodes, urgency, &progress, resets.is_some()),
                    ))
                };
                let decided: Vec<_> = frontier.par_chunks(BATCH).map(spread).collect::<Result<_, Halt>>()?;
                for (node, value) in decided.into_iter().flatten() {
                    lists[value.urgency()].push(node);
                }
            }
        }

        let finish = |progress: Progress| if progress.is_decided() { progress.best() } else { Value::DRAW };
        Ok(progress.iter().map(|progress| finish(Progress(progress.load(Relaxed)))).collect())
    }

    /// What is known of each node before any other is heard of.
    fn begin(&self, resets: Option<Resets>) -> Vec<AtomicU32> {
        let first = |node: &Node| Progress::new(*node, if resets.is_some() { node.to_reset } else { node.to_end });
        let mut progress: Vec<AtomicU32> = self.nodes.iter().map(|node| first(node).0.into()).collect();

        for target in 0..self.nodes.len() {
            for link in self.sources.of(target) {
                let bits = progress[link.node as usize].get_mut();
                match resets {
                    Some(Resets { values, limit }) if link.count == Count::Resets => {
                        let value = values[target].after_reset(limit);
                        let source = Progress(*bits);
                        let step = source.as_step(value.flipped_if(self.nodes[target].is(Traits::BLACK_ACTS)));
                        *bits = source.with_best(source.best().max(step)).0;
                    }
                    _ => *bits += Progress::ONE_STEP,
                }
            }
        }
        progress
    }

    /// Tells the values of some nodes to those that lead to them, and returns the nodes that this decides.
    #[inline(always)]
    fn spread(&self, nodes: &[u32], urgency: usize, progress: &[AtomicU32], skips_resets: bool) -> Vec<(u32, Value)> {
        let mut news = Vec::with_capacity(USUAL_SOURCES * nodes.len());
        for &node in nodes {
            let node = node as usize;
            let known = Progress(progress[node].load(Relaxed));
            if known.best().urgency() != urgency {
                continue;
            }
            let for_white = known.best().flipped_if(known.has(Progress::BLACK_ACTS));

            let links = self.sources.of(node).iter().filter(|link| !(skips_resets && link.count == Count::Resets));
            news.extend(links.map(|link| News { node: link.node, for_white, is_walk: false }));
            if node < self.entries {
                self.walks.unmoves(
                    node,
                    #[inline(always)]
                    |source| news.push(News { node: source as u32, for_white, is_walk: true }),
                );
            }
        }

        // Nearly all of it goes to nodes that are not in the cache and that have no use for it. A loop without
        // branches lets the processor fetch many of them at once.
        let mut useful = 0;
        for index in 0..news.len() {
            let item = news[index];
            news[useful] = item;
            useful += usize::from(item.matters_to(Progress(progress[item.node as usize].load(Relaxed))));
        }
        let tell = |item: &News| Some((item.node, item.tell(&progress[item.node as usize])?));
        news[..useful].iter().filter_map(tell).collect()
    }
}

/// What the nodes are worth when the count starts afresh.
#[derive(Clone, Copy)]
struct Resets<'a> {
    values: &'a [Value],
    limit: u16,
}

/// The value of one of a node's steps.
#[derive(Clone, Copy)]
struct News {
    node: u32,
    for_white: Value,
    is_walk: bool,
}

impl News {
    /// A node that cannot lose has no need to count its steps, and one whose walks were not taken hears of them as edges.
    #[inline(always)]
    fn matters_to(self, node: Progress) -> bool {
        (node.has(Progress::HAS_WALKS) | !self.is_walk) & (node.best() < node.as_step(self.for_white).max(Value::DRAW))
    }

    /// Returns the node's value if this decides it, or betters its win.
    #[inline(always)]
    fn tell(self, node: &AtomicU32) -> Option<Value> {
        let mut old = Progress(node.load(Relaxed));
        while self.matters_to(old) {
            let new = Progress(old.0 - Progress::ONE_STEP).with_best(old.best().max(old.as_step(self.for_white)));
            match node.compare_exchange_weak(old.0, new.0, Relaxed, Relaxed) {
                Ok(_) => return new.is_decided().then(|| new.best()),
                Err(bits) => old = Progress(bits),
            }
        }
        None
    }
}
