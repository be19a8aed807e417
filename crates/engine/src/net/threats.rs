//! Threat features: attacks, mobility, passed pawns and king safety, in terms that mean the same on every cell.
//!
//! From men on cells alone, a network needs millions of games to learn what an attack is. Each type of threat is a
//! small number, with one feature for each of its values, or *bins*. The names and the bins are stored in weights files.

use hensoku_core::board::Army;
use hensoku_core::piece::{Kind, Man};

/// Beyond so many in one position, later ones take the places of the first.
const MAX_ACTIVE: usize = 256;

/// What a threat feature is about. Bins beyond a type's last count as the last.
#[derive(Clone, Copy)]
pub enum ThreatType {
    /// The cells from which the enemy can check.
    Checks,
    /// Those of them that are undefended.
    SafeChecks,
    /// The enemy pieces that attack the king zone.
    KingAttackers,
    /// The attacked cells of the king zone that only the king defends.
    WeakCells,
    KingFlights,
    /// How far a queen on the king's cell would see.
    KingExposure,
    PawnShield,
    /// The cells that the army attacks and the enemy does not.
    Space,
    /// See `ThreatSink::add_passed_pawn`.
    PassedPawn,
    /// See `ThreatSink::add_king_proximity`.
    KingProximity,
    /// The safe cells that a piece attacks. From here on, each kind of man has features of its own.
    Mobility,
    /// See `ThreatSink::add_king_tropism`.
    KingTropism,
    /// See `ThreatSink::add_attacked_man`.
    Attacked,
}

/// The features of one `ThreatType`.
struct Group {
    name: &'static str,
    bins: usize,
    /// The army to move has a second set of bins.
    depends_on_turn: bool,
}

/// By `ThreatType`.
const GROUPS: [Group; 13] = [
    Group { name: "all checks", bins: 5, depends_on_turn: true },
    Group { name: "safe checks", bins: 4, depends_on_turn: true },
    Group { name: "besiegers", bins: 6, depends_on_turn: true },
    Group { name: "weak cells", bins: 6, depends_on_turn: true },
    Group { name: "flights", bins: 7, depends_on_turn: true },
    Group { name: "exposure", bins: COUNT_BINS, depends_on_turn: false },
    Group { name: "shelter", bins: 6, depends_on_turn: false },
    Group { name: "control", bins: COUNT_BINS, depends_on_turn: false },
    Group { name: "passer", bins: 15, depends_on_turn: true },
    Group { name: "escort", bins: 28, depends_on_turn: false },
    Group { name: "reach", bins: COUNT_BINS, depends_on_turn: false },
    Group { name: "post", bins: 14, depends_on_turn: false },
    Group { name: "attacked", bins: 6, depends_on_turn: true },
];
const FIRST_GROUP_OF_KINDS: usize = ThreatType::Mobility as usize;

/// The number of each group's first mark, and then of the one after the last.
const OFFSETS: [usize; GROUPS.len() + 1] = {
    let mut offsets = [0; GROUPS.len() + 1];
    let mut index = 0;
    while index < GROUPS.len() {
        let sets = if GROUPS[index].depends_on_turn { 2 } else { 1 };
        offsets[index + 1] = offsets[index] + sets * GROUPS[index].bins;
        index += 1;
    }
    offsets
};

/// How many marks are about a whole army. They come first, and then those of each kind.
pub const ARMY_MARKS: usize = OFFSETS[FIRST_GROUP_OF_KINDS];
pub const MARKS_PER_KIND: usize = OFFSETS[GROUPS.len()] - ARMY_MARKS;

impl Group {
    fn names(&self) -> Vec<String> {
        let suffixes: &[&str] = if self.depends_on_turn { &["", " to move"] } else { &[""] };
        let mut names = Vec::new();
        for suffix in suffixes {
            names.extend((0..self.bins).map(|bin| format!("{} {bin}{suffix}", self.name)));
        }
        names
    }
}

/// The names of all threat marks, in the order of their numbers, for kinds with these letters.
pub fn names<'a>(symbols: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (army_groups, kind_groups) = GROUPS.split_at(FIRST_GROUP_OF_KINDS);
    let mut names: Vec<String> = army_groups.iter().flat_map(Group::names).collect();
    for symbol in symbols {
        names.extend(kind_groups.iter().flat_map(Group::names).map(|name| format!("{symbol} {name}")));
    }
    names
}

const COUNT_BINS: usize = 13;

/// A number of cells as one of `COUNT_BINS` bins, which are narrowest where the cells are few.
#[inline]
pub fn count_bin(cells: u32) -> u32 {
    const BINS: [u8; 25] = [0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11, 12];
    BINS[(cells as usize).min(BINS.len() - 1)].into()
}

/// Takes the threat features that the derived evaluation finds on its way.
///
/// The methods that pack several facts into one bin add booleans as numbers, to stay free of branches.
pub trait ThreatSink {
    /// If not, there is no need to work the features out.
    const IS_WANTED: bool;

    /// `kind` is 0 for the types that are about a whole army.
    fn add(&mut self, army: Army, kind: Kind, threat: ThreatType, bin: u32);

    #[inline(always)]
    fn add_for_army(&mut self, army: Army, threat: ThreatType, bin: u32) {
        self.add(army, 0, threat, bin);
    }

    #[inline(always)]
    fn add_for_man(&mut self, man: Man, threat: ThreatType, bin: u32) {
        self.add(man.army(), man.kind(), threat, bin);
    }

    /// A passed pawn that needs 1 to 5 `moves` to promote, and whose stop cell is free, attacked or blocked.
    #[inline(always)]
    fn add_passed_pawn(&mut self, army: Army, moves: u32, is_free: bool, is_blocked: bool) {
        const OBSTACLES: u32 = 3;
        let obstacle = u32::from(!is_free) + u32::from(is_blocked);
        self.add_for_army(army, ThreatType::PassedPawn, OBSTACLES * (moves - 1) + obstacle);
    }

    /// How much nearer to such a pawn its own king is than the enemy's.
    #[inline(always)]
    fn add_king_proximity(&mut self, army: Army, moves: u32, proximity: i32) {
        const MAX_MOVES: u32 = 4;
        const MAX_PROXIMITY: i32 = 6;
        const PROXIMITY_BINS: u32 = 7;
        let bin = (proximity.clamp(-MAX_PROXIMITY, MAX_PROXIMITY) + MAX_PROXIMITY) as u32 / 2;
        self.add_for_army(army, ThreatType::KingProximity, PROXIMITY_BINS * (moves.min(MAX_MOVES) - 1) + bin);
    }

    /// A piece's distance from the enemy king, and whether it attacks that king's zone.
    #[inline(always)]
    fn add_king_tropism(&mut self, man: Man, distance: i32, attacks_zone: bool) {
        const MAX_DISTANCE: i32 = 7;
        let distance = distance.clamp(1, MAX_DISTANCE) as u32;
        self.add_for_man(man, ThreatType::KingTropism, 2 * (distance - 1) + u32::from(attacks_zone));
    }

    /// A man whose least valuable attacker is a pawn, a minor piece or something else, and whether it is defended.
    #[inline(always)]
    fn add_attacked_man(&mut self, man: Man, by_pawn: bool, by_pawn_or_minor: bool, is_defended: bool) {
        let attacker = u32::from(!by_pawn) + u32::from(!by_pawn_or_minor);
        self.add_for_man(man, ThreatType::Attacked, 2 * attacker + u32::from(is_defended));
    }
}

/// The sink for an evaluation that has no use for threat features.
pub struct NoThreats;

impl ThreatSink for NoThreats {
    const IS_WANTED: bool = false;

    #[inline]
    fn add(&mut self, _: Army, _: Kind, _: ThreatType, _: u32) {}
}

/// The active threat features of one position.
pub struct ThreatFeatures {
    mover: Army,
    count: usize,
    active: [u16; MAX_ACTIVE],
}

impl ThreatFeatures {
    #[inline]
    pub fn new(mover: Army) -> Self {
        Self { mover, count: 0, active: [0; MAX_ACTIVE] }
    }

    /// Counted from the first threat feature.
    #[inline]
    pub fn active(&self) -> &[u16] {
        &self.active[..self.count.min(MAX_ACTIVE)]
    }
}

impl ThreatSink for ThreatFeatures {
    const IS_WANTED: bool = true;

    #[inline(always)]
    fn add(&mut self, army: Army, kind: Kind, threat: ThreatType, bin: u32) {
        debug_assert!(army.index() < 2, "only games of two armies have threat features");
        let group = &GROUPS[threat as usize];
        let turn_offset = if group.depends_on_turn && army == self.mover { group.bins } else { 0 };
        let mark = OFFSETS[threat as usize]
            + usize::from(kind) * MARKS_PER_KIND
            + turn_offset
            + (bin as usize).min(group.bins - 1);
        self.active[self.count % MAX_ACTIVE] = (2 * mark + army.index()) as u16;
        self.count += 1;
    }
}
