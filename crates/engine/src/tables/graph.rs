//! The graph of a table: a node for each position, and an edge for each step that is no walk.
//!
//! The entries come first. After them come the *extras*: positions that have no layer, such as those with a capture en
//! passant on offer. They are solved with the rest, and then forgotten.

use super::value::Value;
use hensoku_core::board::Army;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Traits: u8 {
        /// The position can occur.
        const VALID = 1;
        const BLACK_ACTS = 1 << 1;
        /// No step of the turn has been made, so the next adds a turn to every distance.
        const BEGINS_TURN = 1 << 2;
        const ROLLS = 1 << 3;
        const IS_OVER = 1 << 4;
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The best of the steps that leave the table, or the result if the game is over. The distance is to the end (DTM).
    pub to_end: Value,
    /// The same where the distance is to the next reset of the count of no progress (DTZ).
    pub to_reset: Value,
    pub walks: u8,
    pub traits: Traits,
}

impl Node {
    pub const INVALID: Self = Self { to_end: Value::DRAW, to_reset: Value::DRAW, walks: 0, traits: Traits::empty() };

    #[inline]
    pub fn is(self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    #[inline]
    pub fn actor(self) -> Army {
        if self.is(Traits::BLACK_ACTS) { Army::BLACK } else { Army::WHITE }
    }
}

/// What a step does to the count of no progress.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Stays,
    Ticks,
    Resets,
    /// In a game of chance, the step leaves the table. In place of a node it has the bits of White's share.
    Leaves,
}

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy)]
pub struct Link {
    pub node: u32,
    pub odds: u16,
    pub count: Count,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: Link,
}

impl Edge {
    pub fn reversed(self) -> Self {
        Self { from: self.to.node, to: Link { node: self.from, ..self.to } }
    }
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// In the batches in which they were found.
    pub edges: Vec<Vec<Edge>>,
    /// Some step that resets the count of no progress does not simply draw.
    pub has_telling_resets: bool,
}

/// The edges of each node, in compressed sparse rows.
pub struct Adjacency {
    /// Where each node's links start. Empty if there are none at all.
    starts: Vec<u32>,
    pub links: Vec<Link>,
}

impl Adjacency {
    /// Sorts edges, as `orient` turns them, by counting.
    pub fn new(batches: Vec<Vec<Edge>>, nodes: usize, orient: impl Fn(Edge) -> Edge) -> Self {
        let Some(first) = batches.iter().flatten().next() else { return Self { starts: vec![], links: vec![] } };
        let mut links = vec![first.to; batches.iter().map(Vec::len).sum()];

        let mut starts = vec![0_u32; nodes + 1];
        for &edge in batches.iter().flatten() {
            starts[orient(edge).from as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        for Edge { from, to } in batches.into_iter().flatten().map(orient) {
            starts[from as usize] -= 1;
            links[starts[from as usize] as usize] = to;
        }
        Self { starts, links }
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[Link] {
        match self.starts.get(node..node + 2) {
            Some(&[start, end]) => &self.links[start as usize..end as usize],
            _ => &[],
        }
    }
}
