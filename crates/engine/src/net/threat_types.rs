//! The types of threat feature. Each is a small number, with one feature for each of its values, or *bins*.
//!
//! The names and the bins are stored in weights files, so a type that is to mean something else needs a new name.

use hensoku_core::board::MAX_CELLS;

const COARSE_BINS: usize = 13;

/// The coarse bin of each count. The bins are narrowest where the counts are small.
const COARSE_BIN_OF: [u8; MAX_CELLS + 1] = {
    const NARROW: [u8; 24] = [0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11];
    let mut bins = [COARSE_BINS as u8 - 1; MAX_CELLS + 1];
    bins.split_at_mut(NARROW.len()).0.copy_from_slice(&NARROW);
    bins
};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Traits: u8 {
        const PLAIN = 0;
        /// The army to move has a second set of bins.
        const TURN = 1;
        /// It is worked out only for a network that has learnt it.
        const DETAIL = 1 << 1;
        /// It counts cells, and large counts share their bins.
        const COARSE = 1 << 2;
    }
}

/// The features of one `ThreatType`.
pub struct Group {
    name: &'static str,
    pub bins: usize,
    traits: Traits,
}

macro_rules! threat_types {
    ($($(#[$doc:meta])* $type:ident = $name:literal, $bins:expr, $($trait:ident)|+;)+) => {
        /// What a threat feature is about. Values beyond a type's last bin fall into it.
        #[derive(Clone, Copy)]
        pub enum ThreatType {
            $($(#[$doc])* $type,)+
        }

        /// By `ThreatType`.
        pub const GROUPS: [Group; [$($name),+].len()] =
            [$(Group { name: $name, bins: $bins, traits: Traits::PLAIN$(.union(Traits::$trait))+ },)+];
    };
}

threat_types! {
    // ---- An army's king ----
    /// The cells from which the enemy can check.
    Checks = "all checks", 5, TURN;
    /// Those of them that are undefended.
    SafeChecks = "safe checks", 4, TURN;
    /// The enemy pieces that attack the king zone.
    KingAttackers = "besiegers", 6, TURN;
    /// The attacked cells of the king zone that only the king defends.
    WeakCells = "weak cells", 6, TURN;
    KingFlights = "flights", 7, TURN;
    /// How far a queen on the king's cell would see.
    KingExposure = "exposure", COARSE_BINS, COARSE;
    PawnShield = "shelter", 6, PLAIN;
    /// The undefended cells from which the enemy can check by a drop, away from the king.
    DropChecks = "drop checks", 4, TURN;
    /// Those next to the king, where the man would be protected.
    ContactDrops = "contact drops", 4, TURN;
    /// The king's distance from its goal, and how many steps of the way are safe.
    WayToGoal = "way to goal", 28, TURN;
    /// In a game with blasts.
    KingsApart = "kings apart", 4, PLAIN;
    /// A bit each for a safe check along a rook's line, along a bishop's, and by a leap.
    WaysToCheck = "ways to check", 7, TURN | DETAIL;
    /// The weak cells that are attacked twice.
    Contacts = "contacts", 2, TURN | DETAIL;
    /// The cells of the king zone that are attacked twice, and defended less often.
    ContestedZone = "contested zone", 4, TURN | DETAIL;
    /// The cells of the king zone that other men defend.
    GuardedZone = "guarded zone", 10, DETAIL;
    PawnStorm = "storm", 3, DETAIL;

    // ---- An army's fuses: the men whose capture would blow up its king ----
    Fuses = "fuses", 7, DETAIL;
    /// The cells from which the enemy can attack one next, along a rook's line.
    RookWaysToFuses = "rook ways to fuses", 3, TURN | DETAIL;
    BishopWaysToFuses = "bishop ways to fuses", 3, TURN | DETAIL;
    LeapsToFuses = "leaps to fuses", 3, TURN | DETAIL;
    /// The same for all ways, but only the cells on which no pawn could take the attacker.
    SafeWaysToFuses = "safe ways to fuses", 4, TURN | DETAIL;
    /// The same for the men whose capture would blow up a queen.
    SafeWaysToQueen = "safe ways to queen", 4, TURN | DETAIL;
    /// The checks from next to the king, where nothing can take the checker.
    ContactChecks = "contact checks", 2, TURN | DETAIL;
    /// The enemy sliders that one man keeps from a fuse.
    ScreenedFuses = "screened fuses", 3, TURN | DETAIL;

    // ---- An army's pawns ----
    /// See `ThreatSink::add_passed_pawn`.
    PassedPawn = "passer", 15, TURN;
    /// See `ThreatSink::add_king_proximity`.
    KingProximity = "escort", 28, PLAIN;
    /// The enemy pieces that a safe push would attack.
    PushThreats = "push threats", 2, TURN | DETAIL;
    /// Those that are defended by a pawn, and the cells before those that have one beside them.
    ConnectedPawns = "connected", COARSE_BINS, DETAIL | COARSE;
    BackwardPawns = "backward", 4, DETAIL;
    RammedPawns = "rammed", 5, DETAIL;
    IsolatedPawns = "isolated", 4, DETAIL;
    DoubledPawns = "doubled", 3, DETAIL;
    /// Without a king: the cells that a pawn can go to without being lost.
    SafePushes = "safe pushes", COARSE_BINS, TURN | DETAIL | COARSE;
    /// Without a king: those that nothing defends.
    LoosePawns = "loose pawns", COARSE_BINS, TURN | DETAIL | COARSE;
    TwiceDefendedPawns = "twice defended pawns", COARSE_BINS, DETAIL | COARSE;
    /// Without a king: those that a pawn attacks.
    Levers = "levers", 4, TURN | DETAIL;
    /// For each bishop.
    PawnsOnBishopsColour = "bishop pawns", 7, DETAIL;

    // ---- An army's men ----
    /// The cells that the army attacks and the enemy does not.
    Space = "control", COARSE_BINS, COARSE;
    /// What the best capture would blow up.
    Blast = "blast", 5, TURN;
    /// The men that are attacked twice, and defended less often.
    Outnumbered = "outnumbered", 3, TURN | DETAIL;
    /// The pieces that nothing defends.
    LoosePieces = "loose", 4, TURN | DETAIL;

    // ---- An army's moves, where captures are compulsory ----
    /// The attacked cells that a man can go to.
    Offers = "offers", COARSE_BINS, TURN | DETAIL | COARSE;
    /// Those on which the army would not have to take back.
    CleanOffers = "clean offers", 7, TURN | DETAIL;
    /// Those of them that one man alone attacks, by how it moves.
    OffersToRooks = "offers to rooks", 3, TURN | DETAIL;
    OffersToBishops = "offers to bishops", 3, TURN | DETAIL;
    OffersToKnights = "offers to knights", 3, TURN | DETAIL;
    OffersToPawns = "offers to pawns", 3, TURN | DETAIL;
    /// The cells that a pawn can go to, and that are not attacked.
    SparePushes = "spare pushes", 7, TURN | DETAIL;
    /// The same for pieces.
    SpareMoves = "spare moves", COARSE_BINS, TURN | DETAIL | COARSE;

    // ---- Single men. Each kind has features of its own. ----
    /// The safe cells that a piece attacks.
    Mobility = "reach", COARSE_BINS, COARSE;
    /// See `ThreatSink::add_king_tropism`.
    KingTropism = "post", 14, PLAIN;
    /// See `ThreatSink::add_attacked_man`.
    Attacked = "attacked", 6, TURN;
    /// A man that is pinned, that is pinned and attacked by a pawn, or that can discover a check.
    Pinned = "pinned", 3, TURN | DETAIL;
    /// A man whose line or lame leap leads to the enemy king, by how many men stand between them.
    LinedUp = "lined up", 4, TURN | DETAIL;
    /// The cells from which a man that neither slides nor leaps as in chess could check next.
    OddChecks = "odd checks", 2, TURN | DETAIL;
    /// A minor piece that a pawn defends, and whether no enemy pawn can chase it away.
    Outpost = "outpost", 2, DETAIL;
    /// Whose pawns stand on a rook's file.
    File = "file", 4, DETAIL;
}

const FIRST_GROUP_OF_KINDS: usize = ThreatType::Mobility as usize;

/// The number of each group's first mark, and then of the one after the last.
pub const OFFSETS: [usize; GROUPS.len() + 1] = {
    let mut offsets = [0; GROUPS.len() + 1];
    let mut index = 0;
    while index < GROUPS.len() {
        let sets = if GROUPS[index].depends_on_turn() { 2 } else { 1 };
        offsets[index + 1] = offsets[index] + sets * GROUPS[index].bins;
        index += 1;
    }
    offsets
};

/// How many marks are about a whole army. They come first, and then those of each kind.
pub const ARMY_MARKS: usize = OFFSETS[FIRST_GROUP_OF_KINDS];
pub const MARKS_PER_KIND: usize = OFFSETS[GROUPS.len()] - ARMY_MARKS;

impl Group {
    #[inline]
    pub const fn depends_on_turn(&self) -> bool {
        self.traits.contains(Traits::TURN)
    }

    #[inline(always)]
    pub fn bin_of(&self, value: u32) -> usize {
        if self.traits.contains(Traits::COARSE) {
            return COARSE_BIN_OF[(value as usize).min(MAX_CELLS)].into();
        }
        (value as usize).min(self.bins - 1)
    }

    fn names(&self) -> Vec<String> {
        let suffixes: &[&str] = if self.depends_on_turn() { &["", " to move"] } else { &[""] };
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

/// Whether a feature, counted from the first threat feature, is one of the finer ones. Each mark has one for either army.
pub fn is_detail(feature: usize) -> bool {
    let mark = feature / 2;
    let base_mark = if mark < ARMY_MARKS { mark } else { ARMY_MARKS + (mark - ARMY_MARKS) % MARKS_PER_KIND };
    let group = OFFSETS.partition_point(|&offset| offset <= base_mark) - 1;
    GROUPS[group].traits.contains(Traits::DETAIL)
}
