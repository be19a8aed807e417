//! A picture of one man's moves, as marks on the cells round it.

use hensoku_core::board::{Army, Board, Cell, Region};
use hensoku_core::piece::{Flag, Kind, Man, Motion, Passage};
use hensoku_core::ruleset::{Sample, SampleMoves, Spec};
use hensoku_core::variant::{Variant, with_ruleset};
use serde::Serialize;
use std::collections::BTreeMap;

/// How far from the man a picture reaches at least, and how far if it has a slide to show on one level.
const MIN_RADIUS: i32 = 2;
pub(super) const SLIDE_RADIUS: i32 = 3;

/// What a man can do on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Mark {
    MoveOrCapture,
    Move,
    Capture,
    Shot,
    FirstMove,
    /// It could go there but for an obstacle.
    Blocked,
}

pub(super) struct MoveDiagram {
    pub caption: Option<&'static str>,
    pub sample: Sample,
    pub marks: BTreeMap<Cell, Mark>,
    /// The cells of those other men that stand for any man.
    pub obstacles: Region,
    /// The cells to which the man keeps, or on which it has these moves.
    pub zone: Region,
}

/// The cells that a motion meets on an empty board, if it goes straight.
pub(super) struct Ray {
    pub motion: Motion,
    pub cells: Vec<Cell>,
}

impl MoveDiagram {
    /// Asks the generator.
    pub fn new(variant: &Variant, sample: Sample) -> Self {
        let spec = variant.spec();
        let moves = sample_moves(variant, &sample);
        let quiet = moves.quiet | moves.double_steps;
        let first_moves = first_moves(variant, &sample, &moves);

        let mark = |cell: Cell| match (quiet.contains(cell), moves.captures.contains(cell)) {
            _ if first_moves.contains(cell) => Mark::FirstMove,
            (true, true) => Mark::MoveOrCapture,
            (true, false) => Mark::Move,
            _ if moves.shots.contains(cell) => Mark::Shot,
            _ => Mark::Capture,
        };
        let marks = (quiet | moves.captures | first_moves).iter().map(|cell| (cell, mark(cell))).collect();
        let confinement = spec.piece(sample.man.kind()).confined_to;
        let zone = confinement.map_or(Region::NONE, |cells| cells[sample.man.army()]);
        Self { caption: None, sample, marks, obstacles: Region::NONE, zone }
    }

    pub fn captioned(self, caption: &'static str) -> Self {
        Self { caption: Some(caption), ..self }
    }

    pub fn marked(&self) -> Region {
        self.marks.keys().copied().collect()
    }

    /// The cells that are drawn: all that are marked, but only the start of a slide.
    pub fn window(&self, spec: &Spec) -> Region {
        let board = &spec.board;
        let from = self.sample.from;
        let level = |cell: Cell| board.point(cell)[2];
        let slides = self.slides(spec);
        let on_slides: Region = slides.iter().flat_map(|ray| &ray.cells).flat_map(|&cell| board.column(cell)).collect();

        let mut shown: Region = self.sample.others.iter().map(|&(cell, _)| cell).collect();
        shown |= self.marked() & !on_slides;
        shown |= slides.iter().flat_map(|ray| ray.cells.iter().copied().take(2)).collect::<Region>();

        let has_room_for_slides = !slides.is_empty() && board.extent[2] == 1;
        let least = if has_room_for_slides { SLIDE_RADIUS } else { MIN_RADIUS };
        // The edge of a zone shows only if something lies beyond it.
        let margin = i32::from(self.zone.any());
        let radius = shown.iter().map(|cell| flat_distance(board, from, cell) + margin).fold(least, i32::max);

        let levels: Vec<i32> = (self.marked() | Region::one(from)).iter().map(level).collect();
        board.cells.select(|cell| flat_distance(board, from, cell) <= radius && levels.contains(&level(cell)))
    }

    /// The last cell in `window` of each slide that only the edge of the board ends.
    pub fn exits(&self, spec: &Spec, window: Region) -> Region {
        let level = |cell: Cell| spec.board.point(cell)[2];
        let is_reached = |cell: &Cell| self.marks.get(cell).is_some_and(|&mark| mark != Mark::Blocked);

        let mut exits = Region::NONE;
        for ray in self.slides(spec).iter().filter(|ray| ray.motion.passage != Passage::ShortHop) {
            let Some(last) = ray.cells.iter().rposition(|&cell| window.contains(cell)) else { continue };
            if ray.cells[last..].iter().all(is_reached) && level(ray.cells[last]) == level(self.sample.from) {
                exits |= Region::one(ray.cells[last]);
            }
        }
        exits
    }

    fn slides(&self, spec: &Spec) -> Vec<Ray> {
        let mut rays = rays(spec, &self.sample);
        rays.retain(|ray| ray.motion.range == Motion::UNLIMITED && ray.motion.tracer.is_none());
        rays
    }
}

/// The levels count for nothing, since they are drawn side by side.
fn flat_distance(board: &Board, from: Cell, to: Cell) -> i32 {
    if board.extent[2] == 1 {
        return board.distance(from, to);
    }
    let [file, rank, _] = board.point(from);
    let [other_file, other_rank, _] = board.point(to);
    (file - other_file).abs().max((rank - other_rank).abs())
}

/// Of each motion that the man has on its cell.
pub(super) fn rays(spec: &Spec, sample: &Sample) -> Vec<Ray> {
    let Sample { man, from, .. } = *sample;
    let piece = spec.piece(man.kind());
    let local = piece.local_motions.iter().filter(|local| local.from[man.army()].contains(from));
    let ray = |&motion: &Motion| {
        let vector = spec.board.facing(man.army(), piece.facings.turn(motion.vector, man.facing()));
        Ray { motion, cells: spec.board.ray(from, vector).take(motion.range).collect() }
    };
    piece.motions.iter().chain(local.flat_map(|local| &local.motions)).map(ray).collect()
}

/// The cells that the man reaches only because it has not moved, or stands where it starts.
fn first_moves(variant: &Variant, sample: &Sample, moves: &SampleMoves) -> Region {
    let all = |moves: &SampleMoves| moves.quiet | moves.extras | moves.captures;
    let mut first_moves = moves.double_steps;
    if sample.man.is(Flag::Unmoved) {
        let moved = Sample { man: sample.man.with(Flag::Unmoved, false), ..sample.clone() };
        first_moves |= all(moves) & !all(&sample_moves(variant, &moved));
    }

    let (first, usual): (Vec<Ray>, Vec<Ray>) =
        rays(variant.spec(), sample).into_iter().partition(|ray| ray.motion.first_move_only);
    let ends = |rays: Vec<Ray>| rays.into_iter().flat_map(|ray| ray.cells).collect::<Region>();
    first_moves | (all(moves) & ends(first) & !ends(usual))
}

fn sample_moves(variant: &Variant, sample: &Sample) -> SampleMoves {
    let spec = variant.spec();
    let enemy = Army((sample.man.army().0 + 1) % spec.board.armies().len() as u8);
    let victim = Man::new(enemy, plain_kind(spec));
    with_ruleset!(&variant.ruleset, rules => rules.sample_moves(sample, victim))
}

/// The kind that stands for any man. Rules make exceptions of pawns and kings, so it is neither if that can be.
pub(super) fn plain_kind(spec: &Spec) -> Kind {
    let is_plain =
        |&kind: &Kind| !spec.piece(kind).pawn && !spec.piece(kind).royal && !spec.profile.vital.contains(kind);
    spec.kinds().find(is_plain).unwrap_or(0)
}
