//! One kind's moves for one army and facing, compiled to tables. Any man's reach can be read from its gait.

use super::Landing;
use super::sliders::{FAMILIES, Sliders};
use super::walks::{self, Lane};
use crate::board::{Board, Cell, CellMap, Cells, PerCell, Shape, Vector};
use crate::piece::{Flag, Kinds, Man, Motion, Passage, Piece};

/// A longer path is faster walked than tested cell by cell.
const LONGEST_LANE: usize = 3;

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

/// A run of cells that men can block, walked one by one.
#[derive(Clone, Debug)]
struct Path<const W: usize> {
    cells: Box<[Cell]>,
    landings: Cells<W>,
    motion: Motion,
}

#[derive(Clone, Copy, Debug)]
pub struct DoubleStep {
    pub crossed: Cell,
    pub to: Cell,
}

#[derive(Clone, Debug, Default)]
pub struct MoveTable<const W: usize> {
    pub leap_moves: CellMap<W>,
    pub leap_attacks: CellMap<W>,
    /// The leaps that can take en passant.
    pub ep_attacks: CellMap<W>,
    /// Whether it slides along the whole of each family of lines.
    pub rides: [bool; 2],
    paths: PerCell<Vec<Path<W>>, W>,
    lanes: PerCell<Vec<Lane<W>>, W>,
    /// Where its captures leave it standing.
    pub shots: CellMap<W>,
    pub doubles: PerCell<Vec<DoubleStep>, W>,
    /// Men can block some of its moves. Of those, `paths` has the long and the rare ones, and `lanes` the rest.
    pub has_paths: bool,
    has_long_paths: bool,
    pub has_doubles: bool,
    /// First-move motions need the `Unmoved` flag. Otherwise they are in the tables only where they apply.
    pub needs_unmoved: bool,
    /// Every cell that it could attack, whatever stands where.
    pub threats: CellMap<W>,
    pub promotes_to: Kinds,
    pub promotion_zone: Cells<W>,
    /// The part of the zone where it may stay as it is.
    pub optional_zone: Cells<W>,
}

impl<const W: usize> MoveTable<W> {
    pub fn new(board: &Board, piece: &Piece, man: Man, sliders: &Sliders<W>, may_land: &Landing) -> Self {
        let (army, promotion) = (man.army(), &piece.promotion);
        let mut move_table = Self {
            needs_unmoved: piece.remembers_first_move(),
            promotes_to: promotion.kinds,
            promotion_zone: (promotion.compulsory[army] | promotion.optional[army]).resized(),
            optional_zone: (promotion.optional[army] & !promotion.compulsory[army]).resized(),
            ..Self::default()
        };
        let mut motions = piece.motions_facing(man.facing());
        for (family, (atom, _)) in FAMILIES.into_iter().enumerate() {
            let vectors = board.vectors(atom);
            let rides = |&vector: &Vector| motions.iter().any(|m| m.vector == vector && m.is_plain_ride());
            move_table.rides[family] = vectors.iter().all(rides);
            if move_table.rides[family] {
                let is_covered =
                    |m: &Motion| m.passage == Passage::Free && m.tracer.is_none() && !m.en_passant && !m.is_shot;
                motions.retain(|motion| !(vectors.contains(&motion.vector) && is_covered(motion)));
            }
        }
        for from in board.cells {
            let on_first_move = piece.first_move_from.is_none_or(|cells| cells[army].contains(from));
            let local =
                piece.local_motions.iter().filter(|(cells, _)| cells[army].contains(from)).map(|(_, motion)| motion);
            for motion in motions.iter().chain(local).filter(|motion| on_first_move || !motion.first_move_only) {
                let motion = Motion { vector: board.facing(army, motion.vector), ..*motion };
                if let Some(mut path) = Path::trace(board, from, motion) {
                    path.landings = path.landings.select(|to| may_land(from, to));
                    move_table.add(from, path, piece.pawn);
                }
            }
            let mut lanes = Vec::new();
            piece.walks.iter().for_each(|walk| walks::trace(board, army, from, walk, &mut lanes));
            let landings = lanes.iter().fold(Cells::NONE, |all, lane| all | lane.moves | lane.attacks);
            let landings = landings.select(|to| may_land(from, to));
            for lane in lanes {
                move_table
                    .add_lane(from, Lane { moves: lane.moves & landings, attacks: lane.attacks & landings, ..lane });
            }
            let slides = move_table.ride(sliders, from, Cells::NONE);
            move_table.threats[from] |= move_table.leap_attacks[from] | slides;
            // A step's text names only two cells, so it cannot be both a quiet move and a capture en passant.
            let quiet = move_table.reach(sliders, man.with(Flag::Unmoved, true), from, Cells::NONE);
            move_table.ep_attacks[from] &= !(quiet.moves | quiet.doubles);
        }
        move_table
    }

    fn add_lane(&mut self, from: Cell, lane: Lane<W>) {
        self.threats[from] |= lane.attacks;
        if lane.crossed.is_empty() {
            self.leap_moves[from] |= lane.moves;
            self.leap_attacks[from] |= lane.attacks;
        } else {
            self.lanes[from].push(lane);
            self.has_paths = true;
        }
    }

    fn add(&mut self, from: Cell, mut path: Path<W>, is_pawn: bool) {
        let motion = path.motion;
        self.shots[from] |= path.landings.when(motion.is_shot);
        let opens_a_pawn = is_pawn && motion.first_move_only && !motion.captures;
        if let (true, Passage::Free | Passage::Lame, &[crossed, to, ..]) = (opens_a_pawn, motion.passage, &*path.cells)
            && path.landings.contains(to)
        {
            self.doubles[from].push(DoubleStep { crossed, to });
            self.has_doubles = true;
            path.landings ^= Cells::one(to);
        }
        let is_leap = path.landings == Cells::one(path.cells[0]) && motion.passage == Passage::Free;
        if is_leap && !(motion.first_move_only && self.needs_unmoved) {
            self.leap_moves[from] |= path.landings.when(motion.moves);
            self.leap_attacks[from] |= path.landings.when(motion.captures);
            self.ep_attacks[from] |= path.landings.when(motion.en_passant);
        } else if path.cells.len() <= LONGEST_LANE
            && matches!(motion.passage, Passage::Free | Passage::Lame)
            && !motion.first_move_only
        {
            for (index, &cell) in path.cells.iter().enumerate().filter(|&(_, &cell)| path.landings.contains(cell)) {
                let (crossed, end) = (path.cells[..index].iter().copied().collect(), Cells::one(cell));
                self.add_lane(
                    from,
                    Lane { crossed, moves: end.when(motion.moves), attacks: end.when(motion.captures) },
                );
            }
        } else if path.landings.any() {
            self.threats[from] |= path.landings.when(motion.captures);
            self.paths[from].push(path);
            (self.has_paths, self.has_long_paths) = (true, true);
        }
    }

    #[inline(always)]
    pub fn reach(&self, sliders: &Sliders<W>, man: Man, from: Cell, blockers: Cells<W>) -> Reach<W> {
        let slides = self.ride(sliders, from, blockers);
        let (moves, attacks) = (self.leap_moves[from] | slides, self.leap_attacks[from] | slides);
        let mut reach = Reach { moves, attacks, doubles: Cells::NONE };
        if self.has_paths | self.has_doubles {
            for lane in &self.lanes[from] {
                let open = Cells([u64::from(lane.crossed.intersects(blockers)).wrapping_sub(1); W]);
                reach.moves |= lane.moves & open;
                reach.attacks |= lane.attacks & open;
            }
            if self.has_long_paths | self.has_doubles {
                self.walk(man, from, blockers, &mut reach);
            }
        }
        reach
    }

    /// The same as `reach` has, for less work.
    #[inline(always)]
    pub fn attacks(&self, sliders: &Sliders<W>, man: Man, from: Cell, blockers: Cells<W>) -> Cells<W> {
        match self.has_paths {
            true => self.reach(sliders, man, from, blockers).attacks,
            false => self.leap_attacks[from] | self.ride(sliders, from, blockers),
        }
    }

    #[inline(always)]
    fn ride(&self, sliders: &Sliders<W>, from: Cell, blockers: Cells<W>) -> Cells<W> {
        let mut slides = Cells::NONE;
        for family in 0..2 {
            if self.rides[family] {
                slides |= sliders.reach(family, from, blockers);
            }
        }
        slides
    }

    fn walk(&self, man: Man, from: Cell, blockers: Cells<W>, reach: &mut Reach<W>) {
        let on_first_move = !self.needs_unmoved || man.is(Flag::Unmoved);
        let paths = if self.has_long_paths { &self.paths[from][..] } else { &[] };
        for path in paths.iter().filter(|path| on_first_move || !path.motion.first_move_only) {
            let landings = path.walk(blockers);
            reach.moves |= landings.when(path.motion.moves);
            reach.attacks |= landings.when(path.motion.captures);
        }

        if self.has_doubles && on_first_move {
            let open = self.doubles[from].iter().filter(|double| !blockers.contains(double.crossed));
            reach.doubles = open.map(|double| double.to).collect::<Cells<W>>() & !reach.moves;
        }
    }
}

impl<const W: usize> Path<W> {
    fn trace(board: &Board, from: Cell, motion: Motion) -> Option<Self> {
        let mut cells: Vec<Cell> = match motion.tracer {
            Some(tracer) => tracer(board, from, motion.vector),
            None => board.ray(from, motion.vector).take(motion.range).collect(),
        };
        let landings = cells.iter().copied().collect();
        if motion.passage == Passage::Lame {
            let side = if board.shape == Shape::Triangle { motion.vector[2] } else { 0 };
            let [x, y, z] = motion.vector;
            let legs = legs([x, y, z - side]).map(|[x, y, z]| board.offset(from, [x, y, z + side]));
            let legs = legs.collect::<Option<Vec<Cell>>>()?;
            cells.splice(..0, legs);
        }
        (!cells.is_empty()).then(|| Self { cells: cells.into(), landings, motion })
    }

    #[inline(always)]
    fn walk(&self, blockers: Cells<W>) -> Cells<W> {
        let mut cells = self.cells.iter().copied();
        if matches!(self.motion.passage, Passage::Hop | Passage::ShortHop) {
            cells.find(|&hurdle| blockers.contains(hurdle));
        }
        let mut met = Cells::NONE;
        for cell in cells {
            met |= Cells::one(cell);
            if blockers.contains(cell) || self.motion.passage == Passage::ShortHop {
                break;
            }
        }
        met & self.landings
    }
}

/// The points that a lame leap passes: along its line if it has one, or else straight first and then diagonally.
fn legs(vector: Vector) -> impl Iterator<Item = Vector> {
    let length = vector.iter().map(|axis| axis.abs()).max().unwrap_or(0);
    let parts = (2..=length).rev().find(|parts| vector.iter().all(|axis| axis % parts == 0));
    (1..parts.unwrap_or(length)).map(move |leg| match parts {
        Some(parts) => vector.map(|axis| axis / parts * leg),
        None => vector.map(|axis| axis.signum() * (axis.abs() - (length - leg)).max(0)),
    })
}
