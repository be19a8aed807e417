//! Builds a game's tables, and sorts its kinds into move classes.

use super::king_zone::KingZones;
use super::pawns::PawnShifts;
use super::{FAMILIES, Landing, MoveTable, Sliders, Tables};
use crate::board::{Board, CellMap, Shape};
use crate::piece::{Kind, Kinds, Man, Piece};
use crate::position::{MoveClass, MoveClasses};
use std::sync::Arc;

impl<const W: usize> Tables<W> {
    /// `vital` has the kinds whose capture ends the game.
    pub fn new(board: &Board, pieces: &[Piece], vital: Kinds, may_land: &Landing) -> Self {
        let immobile = Arc::<MoveTable<W>>::default();
        let mut tables = Self {
            cells: board.cells.resized(),
            move_classes: MoveClasses::default(),
            sliders: Sliders::new(board, may_land),
            pawn: None,
            pawns: Default::default(),
            ep_captors: CellMap::default(),
            leaps: Default::default(),
            leap_count: 0,
            odd_attack_origins: CellMap::default(),
            king_zones: KingZones::default(),
            move_tables: std::array::from_fn(|_| immobile.clone()),
            lines_overlap: board.shape == Shape::Triangle,
            has_glare: pieces.iter().any(|piece| piece.glares),
            has_more_than_two_armies: board.is_multiplayer(),
        };
        for (kind, piece) in (0..).zip(pieces) {
            tables.add_kind(board, kind, piece, vital.contains(kind), may_land);
        }
        tables.add_king_zones(board, pieces);
        tables
    }

    fn add_kind(&mut self, board: &Board, kind: Kind, piece: &Piece, is_vital: bool, may_land: &Landing) {
        let mut men = Vec::new();
        for army in board.armies() {
            men.extend((0..piece.facings.distinct).map(|facing| Man::new(army, kind).with_facing(facing)));
        }
        let move_tables: Vec<MoveTable<W>> =
            men.iter().map(|&man| MoveTable::new(board, piece, man, &self.sliders, may_land)).collect();

        let mut classes = self.classify(kind, piece, &move_tables).unwrap_or_else(|| vec![MoveClass::Odd]);
        let is_odd = classes == [MoveClass::Odd];
        if is_vital && classes.len() < MoveClasses::PER_KIND {
            classes.insert(0, MoveClass::Vital);
        }
        self.move_classes.assign(kind, &classes);

        for (man, move_table) in men.into_iter().zip(move_tables) {
            if is_odd {
                add_reversed(&mut self.odd_attack_origins, &move_table.threats, board);
                add_reversed(&mut self.odd_attack_origins, &move_table.line_checks, board);
            }
            add_reversed(&mut self.ep_captors, &move_table.ep_attacks, board);
            self.move_tables[man.pose()] = Arc::new(move_table);
        }
    }

    /// The classes of a kind, or `None` if it is odd. A kind that needs pawn shifts or a leap table gets them here.
    fn classify(&mut self, kind: Kind, piece: &Piece, move_tables: &[MoveTable<W>]) -> Option<Vec<MoveClass>> {
        if piece.facings.distinct != 1 {
            return None;
        }

        // `MoveClass::Pawn` goes to the first pawn that can move by shifts.
        if piece.pawn
            && self.pawn.is_none()
            && let Some(shifts) = move_tables.iter().map(PawnShifts::new).collect::<Option<Vec<_>>>()
        {
            self.pawns[..shifts.len()].clone_from_slice(&shifts);
            self.pawn = Some(kind);
            return Some(vec![MoveClass::Pawn]);
        }

        if !self.is_regular(move_tables) {
            return None;
        }
        let white = &move_tables[0];
        let mut classes = Vec::new();
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            if white.slides[family] {
                classes.push(class);
            }
        }
        if white.leap_moves != CellMap::default() {
            classes.push(self.leap_class(&white.leap_moves)?);
        }
        (!classes.is_empty()).then_some(classes)
    }

    /// Whether a kind has only whole families of lines, and leaps that are alike for all armies and in all directions.
    fn is_regular(&self, move_tables: &[MoveTable<W>]) -> bool {
        let white = &move_tables[0];
        let leaps = &white.leap_moves;
        let is_plain = |move_table: &MoveTable<W>| {
            move_table.leap_moves == *leaps
                && move_table.leap_attacks == *leaps
                && !move_table.has_blockable_moves
                && !move_table.has_double_steps
                && !move_table.glares
                && (move_table.promotion_zone | move_table.promotion_origins).is_empty()
        };
        if !move_tables.iter().all(is_plain) || leaps.reversed() != *leaps {
            return false;
        }

        // A leap along the man's own line would be generated twice. Where lines overlap, the generator sees to that.
        self.lines_overlap || !self.leaps_along_own_line(white)
    }

    fn leaps_along_own_line(&self, move_table: &MoveTable<W>) -> bool {
        let mut families = (0..FAMILIES.len()).filter(|&family| move_table.slides[family]);
        families.any(|family| {
            self.cells.iter().any(|cell| move_table.leap_moves[cell].intersects(self.sliders.open(family, cell)))
        })
    }

    /// The class that has these leaps, which is a new one if need be. `None` if all are taken.
    fn leap_class(&mut self, leaps: &CellMap<W>) -> Option<MoveClass> {
        if let Some(index) = self.leaps[..self.leap_count].iter().position(|known| known == leaps) {
            return Some(MoveClass::LEAPS[index]);
        }
        let class = *MoveClass::LEAPS.get(self.leap_count)?;
        self.leaps[self.leap_count] = *leaps;
        self.leap_count += 1;
        Some(class)
    }

    /// Gives king zones to the first royal kind that does nothing but leap.
    fn add_king_zones(&mut self, board: &Board, pieces: &[Piece]) {
        let only_leaps = |move_table: &MoveTable<W>| {
            let has_other_moves =
                move_table.has_blockable_moves || move_table.has_double_steps || move_table.slides.contains(&true);
            let promotes = (move_table.promotion_zone | move_table.promotion_origins).any();
            !has_other_moves && !promotes && move_table.leap_moves == move_table.leap_attacks
        };
        for (kind, piece) in (0..).zip(pieces) {
            let is_fit = board.armies().all(|army| only_leaps(self.move_table(Man::new(army, kind))));
            if piece.royal && piece.facings.distinct == 1 && is_fit {
                self.king_zones = KingZones::new(self, board, kind);
                return;
            }
        }
    }
}

/// Adds to each cell of `origins` the cells from which `attacks` reaches it.
fn add_reversed<const W: usize>(origins: &mut CellMap<W>, attacks: &CellMap<W>, board: &Board) {
    let reversed = attacks.reversed();
    for cell in board.cells {
        origins[cell] |= reversed[cell];
    }
}
