//! Threat features: attacks, mobility, passed pawns and king safety, in terms that mean the same on every cell.
//!
//! From men on cells alone, a network needs millions of games to learn what an attack is.

use super::threat_types::{GROUPS, MARKS_PER_KIND, OFFSETS, ThreatType};
use hensoku_core::board::{Army, MAX_ARMIES};
use hensoku_core::piece::Man;

/// Beyond so many in one position, later ones take the places of the first.
const MAX_ACTIVE: usize = 256;

/// By `Man::code`: what a man's kind and army add to the number of its feature. A look-up costs less than the sum.
const FIRST_FEATURES: [u16; Man::CODES] = {
    let mut features = [0; Man::CODES];
    let mut code = 0;
    while code < Man::CODES {
        features[code] = (2 * MARKS_PER_KIND * (code / MAX_ARMIES) + code % MAX_ARMIES) as u16;
        code += 1;
    }
    features
};

/// Takes the threat features that the derived evaluation finds on its way.
///
/// The methods that pack several facts into one bin add booleans as numbers, to stay free of branches.
pub trait ThreatSink {
    /// If not, there is no need to work the features out.
    const IS_WANTED: bool;

    /// The same for the finer ones.
    fn wants_details(&self) -> bool;

    /// A feature of a whole army.
    fn add_for_army(&mut self, army: Army, threat: ThreatType, value: u32);

    /// The same for a count that is often 0, and then has no feature.
    fn add_count(&mut self, army: Army, threat: ThreatType, count: u32);

    /// A feature of one man, if it is active.
    fn add_if(&mut self, is_active: bool, man: Man, threat: ThreatType, value: u32);

    #[inline(always)]
    fn add_for_man(&mut self, man: Man, threat: ThreatType, value: u32) {
        self.add_if(true, man, threat, value);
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
    fn add_king_tropism(&mut self, man: Man, distance: u8, attacks_zone: bool) {
        const MAX_GAP: u32 = 6;
        let gap = (u32::from(distance) - 1).min(MAX_GAP);
        self.add_for_man(man, ThreatType::KingTropism, 2 * gap + u32::from(attacks_zone));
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
    fn add_for_army(&mut self, _: Army, _: ThreatType, _: u32) {}

    #[inline]
    fn add_count(&mut self, _: Army, _: ThreatType, _: u32) {}

    #[inline]
    fn add_if(&mut self, _: bool, _: Man, _: ThreatType, _: u32) {}
}

/// Room for the threat features of one position.
pub struct ThreatList([u16; MAX_ACTIVE]);

impl Default for ThreatList {
    #[inline]
    fn default() -> Self {
        Self([0; MAX_ACTIVE])
    }
}

/// The sink that lists the active threat features. The list lies outside it, so that the rest can stay in registers.
pub struct ThreatFeatures<'a> {
    list: &'a mut ThreatList,
    count: usize,
    mover: Army,
    wants_details: bool,
}

impl<'a> ThreatFeatures<'a> {
    #[inline(always)]
    pub fn new(list: &'a mut ThreatList, mover: Army, wants_details: bool) -> Self {
        Self { list, count: 0, mover, wants_details }
    }

    /// Counted from the first threat feature.
    #[inline(always)]
    pub fn active(self) -> &'a [u16] {
        &self.list.0[..self.count.min(MAX_ACTIVE)]
    }

    /// The first army's feature for the first bin that `army` has of a type. A bin has a feature for either army.
    #[inline(always)]
    fn first_of(&self, threat: ThreatType, army: Army) -> usize {
        debug_assert!(army.index() < 2, "only games of two armies have threat features");
        let group = &GROUPS[threat as usize];
        let turn_offset = if group.depends_on_turn() && army == self.mover { group.bins } else { 0 };
        2 * (OFFSETS[threat as usize] + turn_offset)
    }

    /// An inactive feature is written too, and then overwritten, which spares a branch.
    #[inline(always)]
    fn push_if(&mut self, is_active: bool, feature: usize) {
        self.list.0[self.count % MAX_ACTIVE] = feature as u16;
        self.count += usize::from(is_active);
    }
}

impl ThreatSink for ThreatFeatures<'_> {
    const IS_WANTED: bool = true;

    #[inline(always)]
    fn wants_details(&self) -> bool {
        self.wants_details
    }

    #[inline(always)]
    fn add_for_army(&mut self, army: Army, threat: ThreatType, value: u32) {
        let bin = GROUPS[threat as usize].bin_of(value);
        self.push_if(true, self.first_of(threat, army) + 2 * bin + army.index());
    }

    #[inline(always)]
    fn add_count(&mut self, army: Army, threat: ThreatType, count: u32) {
        let next_bin = (count as usize).min(GROUPS[threat as usize].bins);
        self.push_if(count > 0, self.first_of(threat, army) + 2 * next_bin + army.index() - 2);
    }

    #[inline(always)]
    fn add_if(&mut self, is_active: bool, man: Man, threat: ThreatType, value: u32) {
        let bin = GROUPS[threat as usize].bin_of(value);
        self.push_if(is_active, self.first_of(threat, man.army()) + 2 * bin + usize::from(FIRST_FEATURES[man.code()]));
    }
}
