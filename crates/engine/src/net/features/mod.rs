//! A network's input features, as they follow from a game's definition.
//!
//! There are three sorts: men and walls on cells (here), the rest of the position's state (`state`), and threats (`net::threats`).
//! A *place* is a cell's index in `Layout::cells`.

mod state;
mod symmetry;

use super::FULL_PHASE;
use super::layout::{Feature, Layout};
use super::threat_types::{self, ARMY_MARKS, MARKS_PER_KIND};
use hensoku_core::board::{Army, Board, Cell, MAX_CELLS};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{MoveClass, Position};
use hensoku_core::ruleset::{Hooks, Ruleset, Spec};
use hensoku_core::variant::{Variant, with_ruleset};
use state::SlotFeatures;
use symmetry::Symmetry;

/// How many facings a `Man` can hold.
const MAX_FACINGS: usize = 8;

/// In `Features::rows`, a level counts as so many ranks.
const RANKS_PER_LEVEL: i32 = 32;

/// A board is nearly empty with fewer men than one on so many cells.
const NEARLY_EMPTY: usize = 6;

/// The feature set of one game.
pub struct Features {
    pub layout: Layout,
    /// For each plane, the first of those for the same piece or token.
    pub base_planes: Vec<usize>,
    /// For each place, its rank and level as one number.
    pub rows: Vec<usize>,
    /// What each perspective's PSQT counts for, in halves, starting with the viewer's own.
    pub psqt_shares: Vec<i32>,

    symmetry: Symmetry,
    /// For each cell, its place.
    places: [u8; MAX_CELLS],
    men_at_start: usize,

    /// A man's feature is the sum of these two offsets and its place. Those of `Man::NOBODY` lie beyond the last feature.
    pose_offsets: Box<[u32; Man::POSES]>,
    flag_offsets: [u32; 1 << Flag::ALL.len()],

    /// `None` in a game without hands.
    first_hand_mark: Option<usize>,
    /// `None` unless the men are placed in the open.
    placing_mark: Option<usize>,
    /// `None` in a game without walls.
    wall_plane: Option<usize>,
    slots: Vec<SlotFeatures>,
    /// The marks from here on are threat features.
    first_threat_mark: usize,
}

impl Features {
    pub fn of(variant: &Variant) -> Self {
        with_ruleset!(&variant.ruleset, rules => Self::new(rules))
    }

    pub fn new<const W: usize>(rules: &Ruleset<W>) -> Self {
        let spec = &rules.spec;
        let board = &spec.board;
        let places = places(board);
        let layout = Layout {
            armies: board.armies().len(),
            cells: board.cells.iter().map(|cell| board.name(cell).into()).collect(),
            planes: Vec::new(),
            marks: Vec::new(),
        };
        let row = |cell: Cell| (board.point(cell)[2] * RANKS_PER_LEVEL + board.rank(cell)) as usize;

        let mut features = Self {
            layout,
            base_planes: Vec::new(),
            rows: board.cells.iter().map(row).collect(),
            psqt_shares: psqt_shares(spec),
            symmetry: Symmetry::new(rules, &places),
            places,
            men_at_start: men_at_start(rules),
            pose_offsets: Box::new([0; Man::POSES]),
            flag_offsets: Default::default(),
            first_hand_mark: None,
            placing_mark: None,
            wall_plane: None,
            slots: Vec::new(),
            first_threat_mark: 0,
        };
        features.add_men(spec);
        if spec.has_walls {
            features.wall_plane = Some(features.add_planes(["wall".into()]));
        }
        features.add_state(rules);
        features.add_threats(spec);
        features.pose_offsets[Man::NOBODY.pose()] = features.layout.size() as u32;
        features
    }

    /// Adds the planes of one piece or token, and returns the index of the first.
    fn add_planes(&mut self, names: impl IntoIterator<Item = String>) -> usize {
        let first = self.layout.planes.len();
        self.layout.planes.extend(names);
        self.base_planes.resize(self.layout.planes.len(), first);
        first
    }

    /// A plane for each kind, facing and set of the flags that matter in this game.
    fn add_men(&mut self, spec: &Spec) {
        let plane_size = self.layout.armies * self.layout.cells.len();
        for (flag_bits, offset) in self.flag_offsets.iter_mut().enumerate() {
            *offset = (flag_set(&spec.flags, flag_bits) * plane_size) as u32;
        }

        let flag_sets = 1_usize << spec.flags.len();
        for kind in spec.kinds() {
            let piece = spec.piece(kind);
            let facings = usize::from(piece.facings.distinct);
            let name = |index: usize| plane_name(&piece.symbol, index / flag_sets, &spec.flags, index % flag_sets);
            let first_plane = self.add_planes((0..facings * flag_sets).map(name));

            for army in spec.board.armies() {
                for facing in 0..MAX_FACINGS {
                    let man = Man::new(army, kind).with_facing(facing as u8);
                    let plane = first_plane + (facing % facings) * flag_sets;
                    let feature = Feature::Placed { plane, army: army.index(), place: 0 };
                    self.pose_offsets[man.pose()] = self.layout.index(feature) as u32;
                }
            }
        }
    }

    fn add_threats(&mut self, spec: &Spec) {
        self.first_threat_mark = self.layout.marks.len();
        if !spec.board.is_multiplayer() {
            self.layout.marks.extend(threat_types::names(spec.pieces.iter().map(|piece| piece.symbol.as_str())));
        }
    }

    /// The feature of a man on a cell.
    #[inline(always)]
    pub fn of_man(&self, man: Man, cell: Cell) -> usize {
        let flag_bits = man.flags() as usize % self.flag_offsets.len();
        let plane_offset = self.pose_offsets[man.pose()] + self.flag_offsets[flag_bits];
        plane_offset as usize + usize::from(self.places[usize::from(cell)])
    }

    /// Calls `add` with each active feature but the men, the bias and the threats. One may come more than once.
    #[inline(always)]
    pub fn for_each_other_feature<const W: usize>(&self, pos: &Position<W>, mut add: impl FnMut(usize)) {
        self.for_each_state_feature(pos, &mut add);
        if let Some(plane) = self.wall_plane {
            // A wall belongs to nobody, so it goes by the army that it now hinders.
            let army = pos.turn.seat.index();
            for cell in pos.walls() {
                add(self.layout.index(Feature::Placed { plane, army, place: self.places[usize::from(cell)].into() }));
            }
        }
    }

    /// The threat features come last, from this one on.
    #[inline]
    pub fn first_threat(&self) -> usize {
        self.layout.index(Feature::Mark { mark: self.first_threat_mark, army: 0 })
    }

    /// If a mark is a threat feature, the mark that says the same of the first kind of man.
    pub fn base_threat_mark(&self, mark: usize) -> Option<usize> {
        if mark < self.first_threat_mark {
            return None;
        }
        let first_kind_mark = self.first_threat_mark + ARMY_MARKS;
        if mark < first_kind_mark {
            return Some(mark);
        }
        Some(first_kind_mark + (mark - first_kind_mark) % MARKS_PER_KIND)
    }

    /// Whether an army's king is on the right. `None` in the middle, and without a king or a mirror.
    #[inline(always)]
    pub fn king_wing<const W: usize>(&self, pos: &Position<W>, army: Army) -> Option<bool> {
        let kings = pos.flagged(Flag::Royal) | pos.of_class(MoveClass::Vital);
        let king = (kings & pos.army(army)).first()?;
        self.symmetry.is_on_right[usize::from(king)]
    }

    /// The game phase by the number of men alone, for a network that does without the derived evaluation.
    pub fn phase(&self, men: usize) -> i32 {
        FULL_PHASE * men.min(self.men_at_start) as i32 / self.men_at_start as i32
    }

    /// Which of so many output buckets serves positions with so many men on the board.
    pub fn output_bucket(&self, men: usize, buckets: usize) -> usize {
        (men.clamp(1, self.men_at_start) - 1) * buckets / self.men_at_start
    }

    /// Whether the game is the same from left to right, so that a perspective can be mirrored.
    #[cfg(test)]
    pub(super) fn has_mirror(&self) -> bool {
        self.symmetry.mirror.is_some()
    }

    /// For each feature, the one that it is from a seat's perspective, in the position as it is or in its mirror image.
    pub fn seen_by(&self, seat: usize, is_mirrored: bool) -> Vec<usize> {
        let armies = self.layout.armies;
        let relative = |army: usize| (army + armies - seat) % armies;
        let orient = |feature: Feature| match feature {
            Feature::Mark { mark, army } => Feature::Mark { mark, army: relative(army) },
            Feature::Placed { plane, army, place } => {
                Feature::Placed { plane, army: relative(army), place: self.symmetry.orient(place, seat, is_mirrored) }
            }
        };
        self.layout.all().map(|feature| self.layout.index(orient(feature))).collect()
    }
}

fn places(board: &Board) -> [u8; MAX_CELLS] {
    let mut places = [0; MAX_CELLS];
    for (place, cell) in board.cells.iter().enumerate() {
        places[usize::from(cell)] = place as u8;
    }
    places
}

/// The viewer's side shares two halves among its seats, and its enemies share minus two.
fn psqt_shares(spec: &Spec) -> Vec<i32> {
    let is_friend = |seat: Army| spec.side_of(seat) == Army::WHITE;
    let friends = spec.board.armies().filter(|&seat| is_friend(seat)).count() as i32;
    let enemies = spec.board.armies().len() as i32 - friends;
    spec.board.armies().map(|seat| if is_friend(seat) { 2 / friends } else { -2 / enemies }).collect()
}

/// The most cells that are occupied in a game, as a rule. Where the players set their men up themselves, half the board is
/// taken to fill, and where they drop men or build walls on a board that starts nearly empty, all of it.
fn men_at_start<const W: usize>(rules: &Ruleset<W>) -> usize {
    let cells = rules.spec.board.cells.count() as usize;
    let men = rules.start.occupied().count() as usize;
    if rules.start.turn.is_placing {
        return (cells / 2).max(1);
    }
    let can_fill = rules.spec.has_walls || rules.has_hook(Hooks::DROPS);
    if can_fill && men * NEARLY_EMPTY < cells { cells } else { men.max(1) }
}

/// A man's flags, with one bit for each of `flags` and none for the others.
fn flag_set(flags: &[Flag], flag_bits: usize) -> usize {
    let mut set = 0;
    for (bit, &flag) in flags.iter().enumerate() {
        set |= ((flag_bits >> flag as usize) & 1) << bit;
    }
    set
}

/// Such as "R0 Unmoved". Weights files name their features, so this is part of the format.
fn plane_name(symbol: &str, facing: usize, flags: &[Flag], flag_set: usize) -> String {
    let mut name = format!("{symbol}{facing}");
    for (bit, &flag) in flags.iter().enumerate() {
        if (flag_set >> bit) & 1 != 0 {
            name.push(' ');
            name.push_str(flag_name(flag));
        }
    }
    name
}

fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::Royal => "Royal",
        Flag::Unmoved => "Unmoved",
        Flag::Promoted => "Promoted",
        Flag::Marked => "Marked",
        Flag::SecondBoard => "Across",
    }
}
