//! Threat features: attacks, mobility, passed pawns and king safety, in terms that mean the same on every cell.
//!
//! From men on cells alone, a network needs millions of games to learn what an attack is.

use hensoku_core::board::Army;
use hensoku_core::piece::{Kind, Man};

/// Beyond so many in one position, later ones take the places of the first.
const MAX_ACTIVE: usize = 256;

/// What a threat feature is about. It comes with a degree, and degrees beyond a topic's last count as the last.
#[derive(Clone, Copy)]
pub enum Topic {
    /// The cells from which the enemy can check, and those of them that are unguarded.
    Checks,
    SafeChecks,
    /// The enemy pieces that bear on the cells round the king, and the cells there that only the king guards.
    Besiegers,
    WeakCells,
    Flights,
    /// How far a queen on the king's cell would see.
    Exposure,
    Shelter,
    /// The cells that the army attacks and the enemy does not.
    Control,
    /// A passed pawn: three times the moves that it needs after the next, and 1 if its way is attacked, 2 if blocked.
    Passer,
    /// Seven times the same moves, and how much nearer its own king is than the enemy's.
    Escort,
    /// The safe cells that a piece attacks. From here on, each kind of man has the topic to itself.
    Reach,
    /// Twice a piece's steps from the enemy king after the first, and 1 if it bears on the cells round that king.
    Post,
    /// Twice the class of a man's least attacker, of pawns, light pieces and the rest, and 1 if the man is guarded.
    Attacked,
}

/// Each topic's name, its degrees, and whether it makes a difference whose turn it is.
const TOPICS: [(&str, usize, bool); 13] = [
    ("all checks", 5, true),
    ("safe checks", 4, true),
    ("besiegers", 6, true),
    ("weak cells", 6, true),
    ("flights", 7, true),
    ("exposure", 13, false),
    ("shelter", 6, false),
    ("control", 13, false),
    ("passer", 15, true),
    ("escort", 28, false),
    ("reach", 13, false),
    ("post", 14, false),
    ("attacked", 6, true),
];

/// The number of each topic's first feature, and then of the one after the last.
const FIRSTS: [usize; TOPICS.len() + 1] = {
    let (mut firsts, mut topic) = ([0; TOPICS.len() + 1], 0);
    while topic < TOPICS.len() {
        firsts[topic + 1] = firsts[topic] + (TOPICS[topic].1 << TOPICS[topic].2 as usize);
        topic += 1;
    }
    firsts
};
pub const ON_ARMIES: usize = FIRSTS[Topic::Reach as usize];
pub const ON_EACH_KIND: usize = FIRSTS[TOPICS.len()] - ON_ARMIES;

/// The names of all threat features, in the order of their numbers, for kinds with these letters.
pub fn names(letters: impl Iterator<Item = char>) -> Vec<String> {
    let of_topic = |&(name, degrees, is_by_turn): &(&'static str, usize, bool)| {
        let turns = ["", " to move"].into_iter().take(1 + usize::from(is_by_turn));
        turns.flat_map(move |turn| (0..degrees).map(move |degree| format!("{name} {degree}{turn}")))
    };
    let (on_armies, on_men) = TOPICS.split_at(Topic::Reach as usize);
    let of_kind = |letter: char| on_men.iter().flat_map(of_topic).map(move |name| format!("{letter} {name}"));
    on_armies.iter().flat_map(of_topic).chain(letters.flat_map(of_kind)).collect()
}

/// A number of cells as one of 13 degrees, which are closest where the cells are few.
#[inline(always)]
pub fn graded(cells: u32) -> u32 {
    const DEGREES: [u8; 32] = [
        0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12,
        12,
    ];
    DEGREES[cells.min(31) as usize].into()
}

/// Takes the threat features that the derived evaluation finds on its way.
pub trait ThreatSink {
    /// Otherwise there is no need to work them out.
    const IS_WANTED: bool;

    fn add(&mut self, army: Army, kind: Kind, topic: Topic, degree: u32);

    #[inline(always)]
    fn of_army(&mut self, army: Army, topic: Topic, degree: u32) {
        self.add(army, 0, topic, degree);
    }

    #[inline(always)]
    fn of_man(&mut self, man: Man, topic: Topic, degree: u32) {
        self.add(man.army(), man.kind(), topic, degree);
    }
}

pub struct NoThreats;

impl ThreatSink for NoThreats {
    const IS_WANTED: bool = false;

    #[inline(always)]
    fn add(&mut self, _: Army, _: Kind, _: Topic, _: u32) {}
}

/// Those of one position.
pub struct ThreatFeatures {
    mover: Army,
    count: usize,
    active: [u16; MAX_ACTIVE],
}

impl ThreatFeatures {
    #[inline(always)]
    pub fn new(mover: Army) -> Self {
        Self { mover, count: 0, active: [0; MAX_ACTIVE] }
    }

    /// Counted from the first threat feature.
    #[inline(always)]
    pub fn active(&self) -> &[u16] {
        &self.active[..self.count.min(MAX_ACTIVE)]
    }
}

impl ThreatSink for ThreatFeatures {
    const IS_WANTED: bool = true;

    #[inline(always)]
    fn add(&mut self, army: Army, kind: Kind, topic: Topic, degree: u32) {
        let (_, degrees, is_by_turn) = TOPICS[topic as usize];
        let number = FIRSTS[topic as usize]
            + usize::from(kind) * ON_EACH_KIND
            + usize::from(is_by_turn && army == self.mover) * degrees
            + (degree as usize).min(degrees - 1);
        self.active[self.count % MAX_ACTIVE] = (2 * number + army.index()) as u16;
        self.count += 1;
    }
}
