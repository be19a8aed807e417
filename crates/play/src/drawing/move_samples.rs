//! Chooses where a man has to stand, and among which others, for pictures to show all its moves.

use super::move_diagram::{Mark, MoveDiagram, SLIDE_RADIUS, plain_kind, rays};
use hensoku_core::board::{Army, Atom, Cell, Region};
use hensoku_core::piece::{Flag, Kind, Man, Passage, Piece};
use hensoku_core::ruleset::{Sample, Spec};
use hensoku_core::variant::{Variant, with_ruleset};
use std::cmp::Reverse;

/// A piece may have any number of regions with moves of their own, but so many pictures are enough.
const MAX_LOCAL_DIAGRAMS: usize = 3;

/// How many of a hopper's lines get a screen.
const SCREENS: usize = 3;

/// The pictures of one piece. One that never moves has none.
pub(super) fn diagrams(variant: &Variant, kind: Kind, army: Army) -> Vec<MoveDiagram> {
    let spec = variant.spec();
    let piece = spec.piece(kind);
    let sitter = Sitter { variant, spec, piece, man: Man::new(army, kind).with(Flag::Royal, piece.royal) };
    let Some(from) = sitter.best_cell(sitter.usual_cells()).or_else(|| sitter.best_cell(sitter.habitat())) else {
        return Vec::new();
    };

    let open = MoveDiagram::new(variant, sitter.on(from));
    let mut others = Vec::new();
    others.extend(sitter.turned(from));
    others.extend(sitter.over_screens(from));
    others.extend(sitter.hindered(&open));
    others.extend(sitter.near_edge(&open));
    others.extend(sitter.with_king(&open));
    others.extend(sitter.in_regions());

    let usual_moves = |diagram: &MoveDiagram| diagram.marks.values().filter(|&&mark| mark != Mark::FirstMove).count();
    let mut diagrams = match sitter.at_home() {
        // One picture does for a pawn, which has all its moves where it starts.
        Some(home) if usual_moves(&home) >= usual_moves(&open) => vec![home],
        Some(home) => vec![open, home.captioned("Where it starts")],
        None => vec![open],
    };
    diagrams.extend(others);
    diagrams.retain(|diagram| !diagram.marks.is_empty());
    diagrams
}

/// The man whose picture is taken.
struct Sitter<'a> {
    variant: &'a Variant,
    spec: &'a Spec,
    piece: &'a Piece,
    man: Man,
}

impl Sitter<'_> {
    fn on(&self, from: Cell) -> Sample {
        Sample { man: self.man, from, others: Vec::new() }
    }

    fn reach(&self, sample: &Sample) -> Region {
        with_ruleset!(&self.variant.ruleset, rules => rules.sample_reach(sample))
    }

    fn habitat(&self) -> Region {
        let habitat: Region = with_ruleset!(&self.variant.ruleset, rules => rules.habitat(self.man).resized());
        self.piece.confined_to.map_or(habitat, |cells| habitat & cells[self.man.army()])
    }

    /// Those on which it has no further moves.
    fn usual_cells(&self) -> Region {
        let local = self.piece.local_motions.iter().map(|local| local.from);
        let special: Region =
            local.chain(self.piece.first_move_from).flat_map(|cells| cells[self.man.army()]).collect();
        self.habitat() & !special
    }

    /// The cell with the most moves, and of those the nearest to the middle. The far part of a slide is not drawn, and
    /// so does not count.
    fn best_cell(&self, cells: Region) -> Option<Cell> {
        let mobility = |cell: Cell| {
            let sample = self.on(cell);
            let rays = rays(self.spec, &sample).into_iter();
            let far: Region = rays.flat_map(|ray| ray.cells.into_iter().skip(SLIDE_RADIUS as usize)).collect();
            (self.reach(&sample) & !far).count()
        };
        cells.iter().min_by_key(|&cell| (Reverse(mobility(cell)), self.spec.board.remoteness(cell)))
    }

    fn neighbours(&self, from: Cell) -> Region {
        self.spec.board.cells.select(|cell| self.spec.board.distance(from, cell) == 1)
    }

    fn among_obstacles(&self, from: Cell, obstacles: Region) -> Sample {
        let friend = Man::new(self.man.army(), plain_kind(self.spec));
        Sample { others: obstacles.iter().map(|cell| (cell, friend)).collect(), ..self.on(from) }
    }

    fn at_home(&self) -> Option<MoveDiagram> {
        let army = self.man.army();
        let has_first_move = self.piece.motions.iter().any(|motion| motion.first_move_only);
        if !has_first_move && !self.spec.rights_by_file.contains(self.man.kind()) {
            return None;
        }

        let homes = self.piece.first_move_from.map_or(self.spec.homes(army, self.man.kind()), |cells| cells[army]);
        let sample = Sample { man: self.man.with(Flag::Unmoved, true), ..self.on(self.best_cell(homes)?) };
        let diagram = MoveDiagram::new(self.variant, sample);
        diagram.marks.values().any(|&mark| mark == Mark::FirstMove).then_some(diagram)
    }

    fn turned(&self, from: Cell) -> Option<MoveDiagram> {
        if self.piece.facings.distinct == 1 {
            return None;
        }
        let sample = Sample { man: self.man.with_facing(1), ..self.on(from) };
        Some(MoveDiagram::new(self.variant, sample).captioned("Turned to the right"))
    }

    /// The screens stand near and far by turns, and some lines have none.
    fn over_screens(&self, from: Cell) -> Option<MoveDiagram> {
        let mut hops = rays(self.spec, &self.on(from));
        hops.retain(|ray| matches!(ray.motion.passage, Passage::Hop | Passage::ShortHop) && ray.cells.len() > 1);

        let mut obstacles = Region::NONE;
        for (index, ray) in hops.iter().rev().step_by((hops.len() / SCREENS).max(1)).take(SCREENS).enumerate() {
            let distance = (index % 2).min(ray.cells.len() - 2);
            obstacles |= Region::one(ray.cells[distance]);
        }
        if obstacles.is_empty() {
            return None;
        }
        let diagram = MoveDiagram::new(self.variant, self.among_obstacles(from, obstacles));
        Some(MoveDiagram { obstacles, ..diagram }.captioned("Hopping over men"))
    }

    /// With the one neighbour that blocks the most lame leaps.
    fn hindered(&self, open: &MoveDiagram) -> Option<MoveDiagram> {
        let from = open.sample.from;
        let mut leaps = rays(self.spec, &open.sample);
        leaps.retain(|ray| ray.motion.passage == Passage::Lame && !ray.motion.first_move_only);
        let has_lame_walk = self.piece.walks.iter().any(|walk| walk.is_lame);
        let ends = if has_lame_walk { open.marked() } else { leaps.into_iter().flat_map(|ray| ray.cells).collect() };
        if ends.is_empty() {
            return None;
        }

        let loss = |&cell: &Cell| {
            let obstacle = Region::one(cell);
            (ends & open.marked() & !obstacle & !self.reach(&self.among_obstacles(from, obstacle))).count()
        };
        let obstacles = Region::one(self.neighbours(from).iter().max_by_key(loss).filter(|cell| loss(cell) > 0)?);

        let mut diagram = MoveDiagram::new(self.variant, self.among_obstacles(from, obstacles));
        let blocked = open.marked() & !diagram.marked() & !obstacles;
        diagram.marks.extend(blocked.iter().map(|cell| (cell, Mark::Blocked)));
        Some(MoveDiagram { obstacles, ..diagram }.captioned("With a man in the way"))
    }

    /// For a man whose lines bend, unless the open picture shows that already.
    fn near_edge(&self, open: &MoveDiagram) -> Option<MoveDiagram> {
        let bent_moves = |&cell: &Cell| {
            let sample = self.on(cell);
            let straight: Region = rays(self.spec, &sample).into_iter().flat_map(|ray| ray.cells).collect();
            (self.reach(&sample) & !straight).count()
        };
        if self.piece.motions.iter().all(|motion| motion.tracer.is_none()) || bent_moves(&open.sample.from) > 0 {
            return None;
        }
        let from = self.habitat().iter().max_by_key(bent_moves).filter(|cell| bent_moves(cell) > 0)?;
        Some(MoveDiagram::new(self.variant, self.on(from)).captioned("Near the edge"))
    }

    /// For a man to which a rule gives moves that depend on its king.
    fn with_king(&self, open: &MoveDiagram) -> Option<MoveDiagram> {
        let board = &self.spec.board;
        let from = open.sample.from;
        let is_king = |&kind: &Kind| self.spec.piece(kind).royal || self.spec.profile.vital.contains(kind);
        let kind = self.spec.kinds().find(is_king).filter(|_| self.piece.is_ruled)?;
        let king = Man::new(self.man.army(), kind).with(Flag::Royal, self.spec.piece(kind).royal);

        let cell = board.vectors(Atom::Straight).into_iter().find_map(|vector| board.ray(from, vector).nth(2))?;
        let diagram = MoveDiagram::new(self.variant, Sample { others: vec![(cell, king)], ..self.on(from) });
        let has_gained = diagram.marks.iter().any(|(cell, mark)| open.marks.get(cell) != Some(mark));
        has_gained.then(|| diagram.captioned("In line with its king"))
    }

    /// A neighbour over which the man could hop to another cell of `zone`.
    fn screen_within(&self, zone: Region, from: Cell) -> Option<Cell> {
        let unreached = zone & !self.reach(&self.on(from));
        let is_screen = |&cell: &Cell| self.reach(&self.among_obstacles(from, Region::one(cell))).intersects(unreached);
        (self.neighbours(from) & zone).iter().find(is_screen)
    }

    fn in_regions(&self) -> Vec<MoveDiagram> {
        let mut diagrams = Vec::new();
        for local in self.piece.local_motions.iter().take(MAX_LOCAL_DIAGRAMS) {
            let zone = local.from[self.man.army()];
            let cells = zone & self.habitat();
            let screened = cells.select(|cell| self.screen_within(zone, cell).is_some());
            let Some(from) = self.best_cell(if screened.any() { screened } else { cells }) else { continue };
            let obstacles: Region = self.screen_within(zone, from).into_iter().collect();
            let diagram = MoveDiagram::new(self.variant, self.among_obstacles(from, obstacles));
            diagrams.push(MoveDiagram { zone, obstacles, ..diagram }.captioned("From the shaded area"));
        }
        diagrams
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::piece::kind_of_symbol;
    use hensoku_core::variant::Catalogue;

    /// Each picture as its man's cell, and the cells that have a mark.
    fn pictures(game: &str, symbol: &str, wanted: Mark) -> Vec<String> {
        let variant = Catalogue::default().load(game, false).unwrap();
        let board = &variant.spec().board;
        let describe = |diagram: &MoveDiagram| {
            let cells = diagram.marked().select(|cell| diagram.marks[&cell] == wanted);
            format!("{}: {}", board.name(diagram.sample.from), board.region_text(cells, " "))
        };
        let kind = kind_of_symbol(&variant.spec().pieces, symbol).unwrap();
        diagrams(&variant, kind, Army::WHITE).iter().map(describe).collect()
    }

    #[test]
    fn a_pawn_has_moves_captures_and_a_first_move_in_one_picture() {
        assert_eq!(pictures("chess", "P", Mark::Move), ["d2: d3"]);
        assert_eq!(pictures("chess", "P", Mark::Capture), ["d2: c3 e3"]);
        assert_eq!(pictures("chess", "P", Mark::FirstMove), ["d2: d4"]);
        assert_eq!(pictures("glinski", "P", Mark::Capture), ["f5: g5 e5"]);
    }

    #[test]
    fn a_cannon_captures_only_beyond_a_screen_and_a_horse_is_blocked() {
        assert_eq!(pictures("xiangqi", "C", Mark::Capture), ["e5: ", "e5: a5 b5 c5 h5 i5 e7 e8 e9 e10"]);
        assert_eq!(pictures("janggi", "C", Mark::MoveOrCapture)[1], "d3: f1");
        assert_eq!(pictures("xiangqi", "N", Mark::Blocked), ["e5: ", "e5: d7 f7"]);
    }

    #[test]
    fn moves_that_rules_give_are_shown() {
        assert_eq!(pictures("superchess", "A", Mark::Shot), ["e5: e1 a5 i5 e9"]);
        assert_eq!(pictures("cambodian", "K", Mark::FirstMove), ["d4: ", "d1: b2 f2"]);
        assert_eq!(pictures("chakra", "C", Mark::MoveOrCapture).len(), 2);
        assert_eq!(pictures("superchess", "C", Mark::MoveOrCapture)[0], "e5: e2 d6 e6 f6 c7 e7 g7 b8 e8 h8");
    }

    #[test]
    fn an_escape_to_any_cell_is_no_usual_move() {
        let [picture] = &pictures("jetan", "Q", Mark::Move)[..] else { panic!("the princess has one picture") };
        assert!(picture.contains("b2") && !picture.contains("a1"), "{picture}");
    }
}
