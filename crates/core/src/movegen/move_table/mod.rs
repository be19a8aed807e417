//! One kind's moves for one army and facing, compiled to tables. Any man's reach can be read from its move table.

mod build;
mod lame_leap;
mod path;
mod rays;
mod route;

use super::Sliders;
use super::sliders::PerFamily;
use crate::board::{Cell, CellMap, Cells, PerCell};
use crate::cpu::tuned;
use crate::piece::{Flag, Kinds, Man};
use lame_leap::LameLeap;
use path::Path;
use rays::Rays;

pub use route::Route;

/// Where a man can go. The sets still include cells that its friends stand on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach<const W: usize> {
    /// Where it can go if the cell is empty.
    pub moves: Cells<W>,
    /// Where it can capture.
    pub attacks: Cells<W>,
    /// Where a double step leads if the cell is empty.
    pub doubles: Cells<W>,
}

/// The cells that a move has to leave or to enter if it is to uncover an attack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Way<const W: usize> {
    pub leaving: Cells<W>,
    pub entering: Cells<W>,
}

/// A pawn's double push.
#[derive(Clone, Copy, Debug)]
pub struct DoubleStep {
    pub crossed: Cell,
    pub to: Cell,
}

/// The moves of one kind, army and facing from every cell. Each is kept in the fastest form that can hold it: as a
/// leap, a slide, a ray, a lame leap or a path.
#[derive(Clone, Debug, Default)]
pub struct MoveTable<const W: usize> {
    /// The leaps to an empty cell.
    pub leap_moves: CellMap<W>,
    /// The leaps that capture.
    pub leap_attacks: CellMap<W>,
    /// The leaps that can take en passant.
    pub ep_attacks: CellMap<W>,
    /// Whether the man slides along the whole of each family of lines.
    pub(super) slides: PerFamily<bool>,
    /// Its rides and hops along a family of lines, if it has some that are not whole slides.
    rays: PerFamily<Option<Box<PerCell<Rays<W>, W>>>>,
    /// The long and the rare moves that men can block.
    paths: PerCell<Vec<Path<W>>, W>,
    /// The other moves that men can block.
    lame_leaps: PerCell<Vec<LameLeap<W>>, W>,
    /// Where the man captures without moving.
    pub shots: CellMap<W>,
    pub doubles: PerCell<Vec<DoubleStep>, W>,
    /// Some cell has rays, lame leaps or paths.
    pub(super) has_blockable_moves: bool,
    has_paths: bool,
    pub(super) has_double_steps: bool,
    /// The man neither promotes nor has a double step, so each cell that it reaches is one plain move.
    pub(super) is_simple: bool,
    /// First-move motions need the `Unmoved` flag. Otherwise they are in the tables only where they apply.
    pub needs_unmoved: bool,
    /// Every cell that the man could attack, whatever stands where.
    pub threats: CellMap<W>,
    /// The cells on which it checks a royal man if, and only if, the line between is open. Such attacks pin.
    pub(super) line_checks: CellMap<W>,
    /// The cells that it attacks by a hop, or by a move that men off the line can block.
    pub(super) tricky_threats: CellMap<W>,
    /// It checks along open straight lines, on which it does not capture.
    pub(super) glares: bool,
    pub promotes_to: Kinds,
    /// Every move from these cells can promote.
    pub promotion_origins: Cells<W>,
    /// Every move from these cells must promote.
    pub compulsory_origins: Cells<W>,
    pub promotion_zone: Cells<W>,
    /// The part of the zone where the man may stay as it is.
    pub optional_zone: Cells<W>,
}

impl<const W: usize> MoveTable<W> {
    /// Where a man on `from` can go.
    #[inline(always)]
    pub fn reach(&self, sliders: &Sliders<W>, man: Man, from: Cell, blockers: Cells<W>) -> Reach<W> {
        let slides = self.slider_attacks(sliders, from, blockers);
        let mut reach = Reach {
            moves: self.leap_moves[from] | slides,
            attacks: self.leap_attacks[from] | slides,
            doubles: Cells::NONE,
        };

        // `|` in place of `||` makes one branch of each pair of tests.
        if self.has_blockable_moves | self.has_double_steps {
            for leap in &self.lame_leaps[from] {
                let open = leap.open_mask(blockers);
                reach.moves |= leap.moves & open;
                reach.attacks |= leap.attacks & open;
            }
            if self.rays.iter().any(Option::is_some) {
                // A kernel of its own, since `reach` is inlined in hundreds of places and few men have rays.
                let along_rays = tuned(
                    #[inline(always)]
                    move || self.reach_along_rays(sliders, from, blockers),
                );
                reach.moves |= along_rays.moves;
                reach.attacks |= along_rays.attacks;
            }
            if self.has_paths | self.has_double_steps {
                self.add_slow_moves(man, from, blockers, &mut reach);
            }
        }
        reach
    }

    #[inline(always)]
    fn reach_along_rays(&self, sliders: &Sliders<W>, from: Cell, blockers: Cells<W>) -> Reach<W> {
        let mut reach = Reach::default();
        for (family, rays) in self.rays.iter().enumerate() {
            if let Some(rays) = rays {
                rays[from].add_to(&mut reach, sliders, family, from, blockers);
            }
        }
        reach
    }

    /// The cells on which a move from `from` can promote.
    #[inline(always)]
    pub fn zone_from(&self, from: Cell) -> Cells<W> {
        self.promotion_zone | Cells::ALL.when(self.promotion_origins.contains(from))
    }

    /// The cells on which a move from `from` may end without promoting.
    #[inline(always)]
    pub fn may_stay_on(&self, from: Cell) -> Cells<W> {
        (self.optional_zone | !self.promotion_zone).when(!self.compulsory_origins.contains(from))
    }

    /// The cells on which a man's coming or going can open or close a tricky attack from `from` on `target`.
    #[inline(always)]
    pub(super) fn way_to(&self, sliders: &Sliders<W>, from: Cell, target: Cell, occupied: Cells<W>) -> Way<W> {
        let mut way = Way::default();
        for leap in &self.lame_leaps[from] {
            way.leaving |= leap.crossed.when(leap.attacks.contains(target));
        }
        if self.rays.iter().flatten().any(|rays| rays[from].hop_attacks.contains(target)) {
            let between = sliders.between(from, target);
            let hurdles = (between & occupied).count();
            way.leaving |= between.when(hurdles <= 2);
            way.entering |= between.when(hurdles <= 1);
        }
        for path in self.paths[from].iter().filter(|path| path.landings.contains(target)) {
            let cells: Cells<W> = path.cells.iter().copied().take_while(|&cell| cell != target).collect();
            // A bent path can meet the target twice.
            let cells = if path.motion.tracer.is_some() { path.cells.iter().copied().collect() } else { cells };
            way.leaving |= cells;
            way.entering |= cells.when(path.hops());
        }
        way
    }

    /// The `attacks` of `reach`, for less work.
    #[inline(always)]
    pub fn attacks(&self, sliders: &Sliders<W>, man: Man, from: Cell, blockers: Cells<W>) -> Cells<W> {
        // Only on the larger boards are there whole armies of men with lame leaps or rays.
        if self.has_blockable_moves && (W == 1 || self.has_paths) {
            // Out of line, which keeps the evaluation and the solver small.
            return tuned(
                #[inline(always)]
                move || self.reach(sliders, man, from, blockers).attacks,
            );
        }

        let mut attacks = self.leap_attacks[from] | self.slider_attacks(sliders, from, blockers);
        if W > 1 && self.has_blockable_moves {
            for leap in &self.lame_leaps[from] {
                attacks |= leap.attacks & leap.open_mask(blockers);
            }
            attacks |= self.reach_along_rays(sliders, from, blockers).attacks;
        }
        attacks
    }

    #[inline(always)]
    fn slider_attacks(&self, sliders: &Sliders<W>, from: Cell, blockers: Cells<W>) -> Cells<W> {
        let mut attacks = Cells::NONE;
        for family in 0..self.slides.len() {
            if self.slides[family] {
                attacks |= sliders.reach(family, from, blockers);
            }
        }
        attacks
    }

    /// Adds the paths and the double steps.
    fn add_slow_moves(&self, man: Man, from: Cell, blockers: Cells<W>, reach: &mut Reach<W>) {
        let is_first_move = !self.needs_unmoved || man.is(Flag::Unmoved);
        if self.has_paths {
            for path in &self.paths[from] {
                if is_first_move || !path.motion.first_move_only {
                    let landings = path.walk(blockers);
                    reach.moves |= landings.when(path.motion.moves);
                    reach.attacks |= landings.when(path.motion.captures);
                }
            }
        }

        if self.has_double_steps && is_first_move {
            let open = self.doubles[from].iter().filter(|double| !blockers.contains(double.crossed));
            reach.doubles = open.map(|double| double.to).collect::<Cells<W>>() & !reach.moves;
        }
    }
}
