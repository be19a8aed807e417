//! Compiles a piece's motions and walks into a move table.

use super::{DoubleStep, LameLeap, MoveTable, Path};
use crate::board::{Army, Board, Cell, Cells, Region, Vector};
use crate::movegen::sliders::STRAIGHT;
use crate::movegen::{FAMILIES, Landing, Sliders};
use crate::piece::{Flag, Man, Motion, Passage, Piece};

/// A path of up to so many cells becomes lame leaps. A longer one is faster walked than tested cell by cell.
const MAX_LAME_LEAP_CELLS: usize = 3;

impl<const W: usize> MoveTable<W> {
    pub(crate) fn new(board: &Board, piece: &Piece, man: Man, sliders: &Sliders<W>, may_land: &Landing) -> Self {
        let army = man.army();
        let compulsory = piece.promotion.compulsory[army];
        let optional = piece.promotion.optional[army];
        let mut table = Self {
            needs_unmoved: piece.remembers_first_move(),
            glares: piece.glares,
            promotes_to: piece.promotion.kinds.without(piece.promotion.barred[army]),
            promotion_origins: piece.promotion.origins(army).resized(),
            compulsory_origins: piece.promotion.compulsory_from[army].resized(),
            promotion_zone: (compulsory | optional).resized(),
            optional_zone: (optional & !compulsory).resized(),
            ..Self::default()
        };

        let mut motions = piece.motions_facing(man.facing());
        if piece.confined_to.is_none() {
            table.take_slides(board, &mut motions);
        }
        let region = piece.confined_to.map_or(board.cells, |cells| cells[army]);
        let may_land = |from: Cell, to: Cell| region.contains(to) && may_land(from, to);

        for from in board.cells {
            for (motion, ends) in motions_from(piece, &motions, army, from) {
                let motion = Motion { vector: board.facing(army, motion.vector), ..motion };
                if let Some(mut path) = Path::trace(board, from, motion) {
                    path.landings = path.landings.select(|to| ends.contains(to) && may_land(from, to));
                    if !table.add_as_ray(board, sliders, from, &path) {
                        table.add_path(from, path, piece.pawn);
                    }
                }
            }
            for mut leap in LameLeap::of_walks(board, army, from, &piece.walks) {
                leap.moves = leap.moves.select(|to| may_land(from, to));
                leap.attacks = leap.attacks.select(|to| may_land(from, to));
                table.add_lame_leap(from, leap);
            }

            let slides = table.slider_attacks(sliders, from, Cells::NONE);
            table.threats[from] |= table.leap_attacks[from] | slides;
            table.line_checks[from] |= slides | sliders.open(STRAIGHT, from).when(piece.glares);
            table.sort_blockable_threats(sliders, from);

            // A step's text names only two cells, so it cannot be both a quiet move and a capture en passant.
            let quiet = table.reach(sliders, man.with(Flag::Unmoved, true), from, Cells::NONE);
            table.ep_attacks[from] &= !(quiet.moves | quiet.doubles);
        }
        table.is_simple = (table.promotion_zone | table.promotion_origins).is_empty() && !table.has_double_steps;
        table
    }

    /// Finds the families of lines that the man slides along, and removes the motions that those slides cover.
    fn take_slides(&mut self, board: &Board, motions: &mut Vec<Motion>) {
        let is_covered = |motion: &Motion| {
            motion.passage == Passage::Free && motion.tracer.is_none() && !motion.en_passant && !motion.is_shot
        };
        for (family, (atom, _)) in FAMILIES.into_iter().enumerate() {
            let vectors = board.vectors(atom);
            let rides =
                |&vector: &Vector| motions.iter().any(|motion| motion.vector == vector && motion.is_plain_ride());
            if vectors.iter().all(rides) {
                self.slides[family] = true;
                motions.retain(|motion| !(vectors.contains(&motion.vector) && is_covered(motion)));
            }
        }
    }

    /// Stores a long ride or a hop along a line as a ray, and returns whether it was one.
    fn add_as_ray(&mut self, board: &Board, sliders: &Sliders<W>, from: Cell, path: &Path<W>) -> bool {
        let motion = path.motion;
        let is_long_ride = motion.passage == Passage::Free && motion.range > MAX_LAME_LEAP_CELLS;
        let is_plain = motion.tracer.is_none() && !motion.first_move_only && !motion.is_shot;
        if !board.is_flat_square() || !is_plain || !(is_long_ride || motion.passage == Passage::Hop) {
            return false;
        }
        let Some(family) = FAMILIES.iter().position(|&(atom, _)| board.vectors(atom).contains(&motion.vector)) else {
            return false;
        };
        // A slider does not see a hurdle on a cell where it may not land.
        if !path.cells.iter().all(|&cell| sliders.open(family, from).contains(cell)) {
            return false;
        }

        let moves = path.landings.when(motion.moves);
        let attacks = path.landings.when(motion.captures);
        let rays = &mut self.rays[family].get_or_insert_default()[from];
        if is_long_ride {
            rays.ride_moves |= moves;
            rays.ride_attacks |= attacks;
            self.line_checks[from] |= attacks;
        } else {
            rays.hop_moves |= moves;
            rays.hop_attacks |= attacks;
            self.tricky_threats[from] |= attacks;
        }
        self.threats[from] |= attacks;
        self.has_blockable_moves = true;
        true
    }

    /// Tells the lame leaps that only their own line can block from the others, and from paths.
    fn sort_blockable_threats(&mut self, sliders: &Sliders<W>, from: Cell) {
        for leap in &self.lame_leaps[from] {
            let along_line = leap.attacks.select(|to| sliders.between(from, to) == leap.crossed);
            self.line_checks[from] |= along_line;
            self.tricky_threats[from] |= leap.attacks ^ along_line;
        }
        for path in &self.paths[from] {
            self.tricky_threats[from] |= path.landings.when(path.motion.captures);
        }
    }

    /// Stores a path in the fastest form that can hold it.
    fn add_path(&mut self, from: Cell, mut path: Path<W>, is_pawn: bool) {
        let motion = path.motion;
        if motion.is_shot {
            self.shots[from] |= path.landings;
        }
        if is_pawn {
            self.take_double_step(from, &mut path);
        }

        let is_leap = path.landings == Cells::one(path.cells[0]) && motion.passage == Passage::Free;
        let depends_on_flag = motion.first_move_only && self.needs_unmoved;
        let is_short = path.cells.len() <= MAX_LAME_LEAP_CELLS;
        if is_leap && !depends_on_flag {
            self.leap_moves[from] |= path.landings.when(motion.moves);
            self.leap_attacks[from] |= path.landings.when(motion.captures);
            self.ep_attacks[from] |= path.landings.when(motion.en_passant);
        } else if is_short && !path.hops() && !motion.first_move_only {
            self.add_as_lame_leaps(from, &path);
        } else if path.landings.any() {
            self.threats[from] |= path.landings.when(motion.captures);
            self.paths[from].push(path);
            self.has_blockable_moves = true;
            self.has_paths = true;
        }
    }

    /// If a pawn's path is a quiet first move, its second cell becomes a double step.
    fn take_double_step(&mut self, from: Cell, path: &mut Path<W>) {
        if !path.motion.first_move_only || path.motion.captures || path.hops() {
            return;
        }
        if let [crossed, to, ..] = *path.cells
            && path.landings.contains(to)
        {
            self.doubles[from].push(DoubleStep { crossed, to });
            self.has_double_steps = true;
            path.landings ^= Cells::one(to);
        }
    }

    fn add_as_lame_leaps(&mut self, from: Cell, path: &Path<W>) {
        let mut crossed = Cells::NONE;
        for &cell in &path.cells {
            let end = Cells::one(cell);
            if path.landings.contains(cell) {
                let moves = end.when(path.motion.moves);
                let attacks = end.when(path.motion.captures);
                self.add_lame_leap(from, LameLeap { crossed, moves, attacks });
            }
            crossed |= end;
        }
    }

    /// One that crosses no cell is stored as a plain leap, and those that cross the same cells are stored as one.
    fn add_lame_leap(&mut self, from: Cell, leap: LameLeap<W>) {
        self.threats[from] |= leap.attacks;
        if leap.crossed.is_empty() {
            self.leap_moves[from] |= leap.moves;
            self.leap_attacks[from] |= leap.attacks;
        } else if let Some(known) = self.lame_leaps[from].iter_mut().find(|known| known.crossed == leap.crossed) {
            known.moves |= leap.moves;
            known.attacks |= leap.attacks;
        } else {
            self.lame_leaps[from].push(leap);
            self.has_blockable_moves = true;
        }
    }
}

/// The motions that a man can have on a cell, each with the cells on which it may end.
/// They are those of `everywhere`, and its piece's local ones.
fn motions_from(piece: &Piece, everywhere: &[Motion], army: Army, from: Cell) -> Vec<(Motion, Region)> {
    let mut motions: Vec<_> = everywhere.iter().map(|&motion| (motion, Region::ALL)).collect();
    for local in piece.local_motions.iter().filter(|local| local.from[army].contains(from)) {
        let ends = local.to.map_or(Region::ALL, |to| to[army]);
        motions.extend(local.motions.iter().map(|&motion| (motion, ends)));
    }
    if piece.first_move_from.is_some_and(|cells| !cells[army].contains(from)) {
        motions.retain(|(motion, _)| !motion.first_move_only);
    }
    motions
}
