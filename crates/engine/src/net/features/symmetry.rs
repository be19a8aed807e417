//! How the board looks from each seat's perspective, and in a mirror.

use hensoku_core::board::{Army, Board, Cell, Cells, MAX_CELLS, Region};
use hensoku_core::piece::Man;
use hensoku_core::ruleset::Ruleset;

pub struct Symmetry {
    /// For each place, the one across the middle file, if the men move alike to the left and to the right.
    pub mirror: Option<Vec<usize>>,
    /// For each cell, whether it is on the right. `None` on the middle file, and everywhere if there is no mirror.
    pub is_on_right: [Option<bool>; MAX_CELLS],
    /// For each seat and place, where that place would be if the seat had the first army.
    perspectives: Vec<Vec<usize>>,
}

impl Symmetry {
    /// `places` has the place of each cell.
    pub fn new<const W: usize>(rules: &Ruleset<W>, places: &[u8; MAX_CELLS]) -> Self {
        let board = &rules.spec.board;
        let place_of = |cell: Cell| usize::from(places[usize::from(cell)]);
        let reflections = reflections(board);
        let reflect = |cell: Cell| reflections[usize::from(cell)];
        let has_mirror = !board.is_multiplayer() && is_symmetric(rules, reflect);

        let mut is_on_right = [None; MAX_CELLS];
        for cell in board.cells {
            if has_mirror && reflect(cell) != cell {
                is_on_right[usize::from(cell)] = Some(board.point(cell)[0] > board.point(reflect(cell))[0]);
            }
        }

        let mut perspectives = Vec::new();
        for seat in board.armies() {
            // Black's moves are White's turned about, which is not a mirror image unless the game is symmetric.
            let is_rotated = seat == Army::BLACK && !board.is_multiplayer() && !has_mirror;
            let mut perspective = vec![0; board.cells.count() as usize];
            for cell in board.cells {
                let seats_cell = board.relative_cell(seat, if is_rotated { reflect(cell) } else { cell });
                perspective[place_of(seats_cell)] = place_of(cell);
            }
            perspectives.push(perspective);
        }

        let mirror = has_mirror.then(|| board.cells.iter().map(|cell| place_of(reflect(cell))).collect());
        Self { mirror, is_on_right, perspectives }
    }

    /// A place as a seat sees it. `is_mirrored` does nothing in a game without a mirror.
    pub fn orient(&self, place: usize, seat: usize, is_mirrored: bool) -> usize {
        let place = match &self.mirror {
            Some(mirror) if is_mirrored => mirror[place],
            _ => place,
        };
        self.perspectives[seat][place]
    }
}

/// For each cell, the one as far from the other end of its rank.
fn reflections(board: &Board) -> [Cell; MAX_CELLS] {
    let mut reflections = std::array::from_fn(|cell| cell as Cell);
    for cell in board.cells {
        if reflections[usize::from(cell)] == cell {
            let row = board.row(board.point(cell)[2], board.rank(cell));
            for (&left, &right) in row.iter().zip(row.iter().rev()) {
                reflections[usize::from(left)] = right;
            }
        }
    }
    reflections
}

/// Whether a reflection keeps the board, its landmarks, where each man goes and attacks, and where it promotes or is
/// dropped.
fn is_symmetric<const W: usize>(rules: &Ruleset<W>, reflect: impl Fn(Cell) -> Cell) -> bool {
    let spec = &rules.spec;
    let keeps_region = |region: Region| region.iter().all(|cell| region.contains(reflect(cell)));
    let image = |cells: Cells<W>| cells.iter().map(&reflect).collect::<Cells<W>>();
    let keeps_moves = |man: Man, cell: Cell| {
        let threats = &rules.tables.move_table(man).threats;
        let moves = |from: Cell| rules.tables.reach(man, from, Cells::NONE).moves;
        threats[reflect(cell)] == image(threats[cell]) && moves(reflect(cell)) == image(moves(cell))
    };
    let keeps_man = |man: Man| {
        let table = rules.tables.move_table(man);
        let zones = [
            table.promotion_zone,
            table.optional_zone,
            table.promotion_origins,
            table.compulsory_origins,
            rules.drop_zone(man).when(spec.has_hands),
        ];
        zones.into_iter().all(|zone| zone == image(zone)) && spec.board.cells.iter().all(|cell| keeps_moves(man, cell))
    };

    spec.pieces.iter().all(|piece| piece.facings.notches == 1)
        && keeps_region(spec.board.cells)
        && keeps_region(spec.scenery.landmarks)
        && spec.men().into_iter().all(keeps_man)
}
