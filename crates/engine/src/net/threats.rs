//! Threat features: attacks, mobility, passed pawns and king safety, in terms that mean the same on every cell.
//!
//! From men on cells alone, a network needs millions of games to learn what an attack is.

use super::threat_types::{GROUPS, MARKS_PER_KIND, OFFSETS, ThreatType};
use hensoku_core::board::Army;
use hensoku_core::piece::{Kind, Man};

/// Beyond so many in one position, later ones take the places of the first.
const MAX_ACTIVE: usize = 256;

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

    /// The same for the finer ones.
    fn wants_details(&self) -> bool;

    /// `kind` is 0 for the types that are about a whole army.
    fn add_if(&mut self, is_active: bool, army: Army, kind: Kind, threat: ThreatType, bin: u32);

    /// A count that is often 0, and then has no feature.
    #[inline(always)]
    fn add_count(&mut self, army: Army, threat: ThreatType, count: u32) {
        self.add_if(count > 0, army, 0, threat, count.saturating_sub(1));
    }

    #[inline(always)]
    fn add_for_army(&mut self, army: Army, threat: ThreatType, bin: u32) {
        self.add_if(true, army, 0, threat, bin);
    }

    #[inline(always)]
    fn add_for_man(&mut self, man: Man, threat: ThreatType, bin: u32) {
        self.add_if(true, man.army(), man.kind(), threat, bin);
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
    fn wants_details(&self) -> bool {
        false
    }

    #[inline]
    fn add_if(&mut self, _: bool, _: Army, _: Kind, _: ThreatType, _: u32) {}
}

/// The active threat features of one position.
pub struct ThreatFeatures {
    mover: Army,
    wants_details: bool,
    count: usize,
    active: [u16; MAX_ACTIVE],
}

impl ThreatFeatures {
    #[inline]
    pub fn new(mover: Army, wants_details: bool) -> Self {
        Self { mover, wants_details, count: 0, active: [0; MAX_ACTIVE] }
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
    fn wants_details(&self) -> bool {
        self.wants_details
    }

    #[inline(always)]
    fn add_if(&mut self, is_active: bool, army: Army, kind: Kind, threat: ThreatType, bin: u32) {
        debug_assert!(army.index() < 2, "only games of two armies have threat features");
        let group = &GROUPS[threat as usize];
        let turn_offset = if group.depends_on_turn() && army == self.mover { group.bins } else { 0 };
        let mark = OFFSETS[threat as usize]
            + usize::from(kind) * MARKS_PER_KIND
            + turn_offset
            + (bin as usize).min(group.bins - 1);
        self.active[self.count % MAX_ACTIVE] = (2 * mark + army.index()) as u16;
        self.count += usize::from(is_active);
    }
}
