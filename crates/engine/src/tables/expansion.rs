//! The forward pass: the rules give the steps of every entry, and these make the graph.

use super::graph::{Count, Edge, Graph, Link, Node, Traits};
use super::layer::{Layer, layer_of};
use super::state::{SOME_CLOCK, deserves_layer, full_key, is_between_turns, is_valid, state_key};
use super::survey::{Stray, may_leave};
use super::table::Table;
use super::tablebase::Tablebase;
use super::value::{Value, fraction};
use super::walks::Walks;
use super::workshop::{BATCH, Halt, Pace};
use hensoku_core::board::Army;
use hensoku_core::cpu::tuned;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Outcome, Ruleset};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The numbers of the extras are kept under so many locks.
const SHARDS: usize = 64;

/// What all threads share.
pub struct Expansion<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    layers: &'a [Layer],
    walks: &'a Walks<'a, W>,
    tablebase: &'a Tablebase,
    layer_by_key: HashMap<u64, usize>,
    /// The node of each extra, by its key.
    extras: [Mutex<HashMap<u64, u32>>; SHARDS],
    node_count: AtomicU32,
}

/// What one batch of entries comes to, besides their nodes.
struct Batch<const W: usize> {
    edges: Vec<Edge>,
    extras: Vec<(u32, Node)>,
    /// The extras that this batch was the first to meet, and has yet to expand.
    waiting: Vec<(u32, Position<W>)>,
    strays: Vec<Stray>,
    has_telling_resets: bool,
}

/// Where a step leads.
enum Target<'a> {
    Node(u32),
    Over(Outcome),
    Elsewhere(&'a Table, usize),
    /// The survey has overlooked its state.
    Stray(Stray),
}

impl<'a, const W: usize> Expansion<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, layers: &'a [Layer], walks: &'a Walks<W>, tablebase: &'a Tablebase) -> Self {
        Self {
            rules,
            layers,
            walks,
            tablebase,
            layer_by_key: layers.iter().enumerate().map(|(index, layer)| (layer.state.key(rules), index)).collect(),
            extras: std::array::from_fn(|_| Mutex::default()),
            node_count: AtomicU32::new(layers.last().map_or(0, Layer::end) as u32),
        }
    }

    pub fn run(self, pace: &Pace) -> Result<Graph, Halt> {
        let mut nodes = vec![Node::INVALID; self.node_count.load(Relaxed) as usize];
        let share = BATCH as f64 / nodes.len() as f64;
        let expand = |(index, nodes): (usize, &mut [Node])| {
            pace.advance(share)?;
            Ok(self.expand_batch(index * BATCH, nodes))
        };
        let batches: Vec<Batch<W>> = nodes.par_chunks_mut(BATCH).enumerate().map(expand).collect::<Result<_, _>>()?;

        let strays: Vec<Stray> = batches.iter().flat_map(|batch| batch.strays.iter().cloned()).collect();
        if !strays.is_empty() {
            return Err(Halt::Strays(strays));
        }
        let node_count = self.node_count.into_inner() as usize;
        nodes.reserve_exact(node_count - nodes.len());
        nodes.resize(node_count, Node::INVALID);
        for &(number, node) in batches.iter().flat_map(|batch| &batch.extras) {
            nodes[number as usize] = node;
        }
        let has_telling_resets = batches.iter().any(|batch| batch.has_telling_resets);
        Ok(Graph { nodes, has_telling_resets, edges: batches.into_iter().map(|batch| batch.edges).collect() })
    }

    fn expand_batch(&self, first: usize, nodes: &mut [Node]) -> Batch<W> {
        let rules = self.rules;
        let mut batch =
            Batch { edges: vec![], extras: vec![], waiting: vec![], strays: vec![], has_telling_resets: false };
        let mut steps = Vec::new();
        let mut index = layer_of(self.layers, first);
        let mut bare = self.layers[index].state.bare(rules);

        for (entry, node) in (first..).zip(nodes) {
            while entry == self.layers[index].end() {
                index += 1;
                bare = self.layers[index].state.bare(rules);
            }
            let layer = &self.layers[index];
            let placement = layer.placement(entry);
            let mut pos = bare;
            if !layer.put_men(rules, &mut pos, &placement) || !is_valid(rules, &pos) {
                continue;
            }

            steps = rules.steps_reusing(&pos, steps);
            *node = self.open(&pos, &steps);
            if !node.is(Traits::IS_OVER) {
                node.walks = tuned(|| self.walks.take(index, &placement, &pos, &mut steps));
                self.add_steps(entry as u32, node, &pos, &steps, &mut batch);
            }
        }

        while let Some((number, pos)) = batch.waiting.pop() {
            steps = rules.steps_reusing(&pos, steps);
            let mut node = self.open(&pos, &steps);
            if !node.is(Traits::IS_OVER) {
                self.add_steps(number, &mut node, &pos, &steps, &mut batch);
            }
            batch.extras.push((number, node));
        }
        batch.edges.shrink_to_fit();
        batch.waiting.shrink_to_fit();
        batch
    }

    /// A position's node, before its steps are added.
    #[inline(always)]
    fn open(&self, pos: &Position<W>, steps: &[Step]) -> Node {
        let rules = self.rules;
        let actor = pos.turn.to_act();
        let begins_turn = is_between_turns(rules, pos);
        let value = if steps.is_empty() {
            Value::of_share(rules.ending(pos).share(actor))
        } else if begins_turn && rules.is_dead(pos) {
            Value::DRAW
        } else {
            Value::NONE
        };

        let mut traits = Traits::VALID;
        traits.set(Traits::BLACK_ACTS, actor == Army::BLACK);
        traits.set(Traits::BEGINS_TURN, begins_turn);
        traits.set(Traits::ROLLS, pos.turn.actor.is_none());
        traits.set(Traits::IS_OVER, value != Value::NONE);
        Node { to_end: value, to_reset: value, walks: 0, traits }
    }

    #[inline(never)]
    fn add_steps(&self, number: u32, node: &mut Node, pos: &Position<W>, steps: &[Step], batch: &mut Batch<W>) {
        let rules = self.rules;
        for &step in steps {
            let mut after = rules.play(pos, step);
            let count = match after.halfmove_clock {
                0 => Count::Resets,
                SOME_CLOCK => Count::Stays,
                _ => Count::Ticks,
            };
            after.halfmove_clock = SOME_CLOCK;
            let is_reset = count == Count::Resets;
            let odds = if node.is(Traits::ROLLS) { rules.odds(step) as u16 } else { 1 };
            let link = |node: u32, count: Count| Edge { from: number, to: Link { node, odds, count } };

            match self.target(&after, is_reset, &mut batch.waiting) {
                Target::Node(target) => {
                    batch.edges.push(link(target, count));
                    batch.has_telling_resets |= is_reset;
                }
                Target::Stray(stray) if batch.strays.contains(&stray) => {}
                Target::Stray(stray) => batch.strays.push(stray),
                exit if rules.spec.has_chance => {
                    let share = exit.share_of_white(&after);
                    batch.edges.push(link(share.to_bits(), Count::Leaves));
                    batch.has_telling_resets |= matches!(exit, Target::Elsewhere(..)) && share != 0.5;
                }
                exit => {
                    let [to_end, to_reset] = exit.values(&after, is_reset).map(|value| {
                        value.flipped_if(after.turn.to_act() != node.actor()).later(node.is(Traits::BEGINS_TURN))
                    });
                    node.to_end = node.to_end.max(to_end);
                    node.to_reset = node.to_reset.max(to_reset);
                    batch.has_telling_resets |= to_end != to_reset;
                }
            }
        }
    }

    fn target(&self, pos: &Position<W>, is_reset: bool, waiting: &mut Vec<(u32, Position<W>)>) -> Target<'a> {
        let rules = self.rules;
        // A rule can end the game with the waiting side in check, and no layer has such a position.
        if !rules.is_over(pos)
            && deserves_layer(rules, pos)
            && let Some(key) = state_key(rules, pos)
        {
            let own_layer = self.layer_by_key.get(&key).map(|&index| &self.layers[index]);
            if let Some(entry) = own_layer.and_then(|layer| layer.entry_of(pos, None)) {
                return Target::Node(entry as u32);
            }
            if may_leave(rules, pos, is_reset)
                && let Some((table, entry)) = self.tablebase.locate_by_key(key, pos)
            {
                return Target::Elsewhere(table, entry);
            }
        }

        if let Some(outcome) = rules.outcome(pos, &[]) {
            return Target::Over(outcome);
        }
        match Stray::of(rules, pos, is_reset) {
            Some(stray) => Target::Stray(stray),
            None => Target::Node(self.extra(pos, waiting)),
        }
    }

    /// The node of a position that has no layer. Whoever meets it first has to expand it.
    fn extra(&self, pos: &Position<W>, waiting: &mut Vec<(u32, Position<W>)>) -> u32 {
        let key = full_key(self.rules, pos);
        let mut shard = self.extras[key as usize % SHARDS].lock().expect("no thread panics");
        *shard.entry(key).or_insert_with(|| {
            let number = self.node_count.fetch_add(1, Relaxed);
            waiting.push((number, *pos));
            number
        })
    }
}

impl Target<'_> {
    /// For a target outside the table: its value to the end and to the next reset, for the side to act in it.
    fn values<const W: usize>(&self, pos: &Position<W>, is_reset: bool) -> [Value; 2] {
        match *self {
            Self::Over(outcome) => [Value::of_share(outcome.share(pos.turn.to_act())); 2],
            Self::Elsewhere(table, entry) => {
                let to_reset = table.to_reset(entry);
                let limit = table.limit.unwrap_or(u16::MAX);
                [table.to_end(entry), if is_reset { to_reset.after_reset(limit) } else { to_reset }]
            }
            _ => unreachable!("the target is in the table"),
        }
    }

    /// The same in a game of chance.
    fn share_of_white<const W: usize>(&self, pos: &Position<W>) -> f32 {
        match *self {
            Self::Over(outcome) => fraction(outcome.share(Army::WHITE)),
            Self::Elsewhere(table, entry) if pos.turn.seat == Army::WHITE => table.share(entry, 0),
            Self::Elsewhere(table, entry) => 1.0 - table.share(entry, 0),
            _ => unreachable!("the target is in the table"),
        }
    }
}
