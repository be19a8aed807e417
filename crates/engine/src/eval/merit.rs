//! What each man is worth on each cell, worked out from how it moves.

use super::geography::{Geography, advance};
use super::phased::{Phased, phased};
use hensoku_core::board::{Army, Cell, CellMap, Cells, PerCell};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::{MoveClass, splitmix};
use hensoku_core::ruleset::Ruleset;

/// The share of cells that are taken in a middlegame and in an ending, in 64ths.
const CROWDS: [u64; 2] = [20, 14];

/// How many cells a king steps to on the chessboard, on average. The scale of centipawns is fixed there.
const CHESS_KING_STEPS: f64 = 6.5625;

/// Men worth less than this are lesser men.
const HEAVY: i32 = 420;

#[derive(Clone, Default)]
pub struct Merit<const W: usize> {
    pub worth: Phased,
    /// Its worth as the game's goal sees it, and the value of the cell.
    pub placed: PerCell<Phased, W>,
    /// For each safe cell that it reaches, in quarters, and what that comes to with its usual reach.
    pub per_cell_reached: Phased,
    pub usual_mobility: Phased,
    /// What it adds to the phase.
    pub weight: i32,
    /// 1 if it keeps to one colour.
    pub colourbound: u32,
    /// All cells if it is a lesser man, and otherwise none. A mask costs less than a test.
    pub if_light: Cells<W>,
    /// The same, if it has the leap whose checks are looked for.
    pub if_leaps: Cells<W>,
    /// What it attacks by leaps, if it has no facings.
    pub leaps: CellMap<W>,
    pub is_king: bool,
}

impl<const W: usize> Merit<W> {
    pub fn new(rules: &Ruleset<W>, geography: &Geography<W>, man: Man, reach: [f64; 2]) -> Self {
        let (profile, scale) = (&rules.spec.profile, CHESS_KING_STEPS / geography.king_steps);
        let is_king = rules.spec.piece(man.kind()).royal || profile.vital.contains(man.kind());
        // Powers on one man work together, so worth grows a little faster than mobility.
        let [middlegame, ending] = reach.map(|cells| cells * scale).map(|cells| (55.0 * cells + cells * cells) as i32);
        let is_pawn = rules.is_pawn(man);
        let worth = phased(middlegame, ending) + phased(5, 30).when(is_pawn);
        let open = |cell: Cell| rules.tables.reach(man, cell, Cells::NONE);

        let reach_on = |cell: Cell| open(cell).attacks.count() as i32;
        let usual =
            (rules.tables.cells.iter().map(reach_on).sum::<i32>() / rules.tables.cells.count().max(1) as i32).max(1);
        let (is_light, homes) = (worth.middlegame() < HEAVY, rules.spec.homes(man.army(), man.kind()));
        let cell_value = |cell: Cell| {
            let centrality = geography.centrality[cell];
            if is_pawn {
                return phased(centrality * centrality * centrality / 36_000, 0);
            }
            let scope = (reach_on(cell) - usual) * 30 / usual;
            let undeveloped = phased(-14, 0).when(is_light && homes.contains(cell));
            let centre = phased(if is_light { 30 } else { 8 }, 20).percent(centrality - 50);
            phased(scope, scope).percent(if is_light { 100 } else { 40 }) + centre + undeveloped
        };
        let placed = |cell: Cell| cell_value(cell).when(profile.material > 0) + worth.percent(profile.material);
        let per_cell_reached = phased((110.0 / reach[0].max(3.0)) as i32, (130.0 / reach[1].max(3.0)) as i32);
        Self {
            worth,
            placed: PerCell::from_fn(
                |cell| if rules.tables.cells.contains(cell) { placed(cell) } else { Phased::default() },
            ),
            per_cell_reached,
            usual_mobility: per_cell_reached * (reach[0] * 0.8) as i32,
            weight: if is_pawn || is_king { 0 } else { worth.middlegame() },
            is_king,
            colourbound: rules.spec.is_colourbound(man.kind()).into(),
            if_light: Cells::ALL.when(is_light),
            if_leaps: Cells::ALL.when(rules.move_classes().ways(man.kind()).contains(&MoveClass::FirstLeap)),
            leaps: rules.tables.move_table(man).leap_attacks,
        }
    }
}

/// The value of each cell for a king: at home on a wing while there is danger, and in the middle afterwards.
pub fn royal_cells<const W: usize>(rules: &Ruleset<W>, geography: &Geography<W>, army: Army) -> PerCell<Phased, W> {
    let board = &rules.spec.board;
    let home = rules.king_of(&rules.start, army).map_or(0, |cell| advance(board, army, cell));
    PerCell::from_fn(|cell| {
        if !rules.tables.cells.contains(cell) || !rules.spec.profile.royal_shelter {
            return Phased::default();
        }
        let (file, files) = (board.point(cell)[0], board.extent[0]);
        let from_side = file.min(files - 1 - file) * 8 / files;
        let wing = [20, 38, 8, -8][from_side.min(3) as usize];
        let exposure = (advance(board, army, cell) - home).clamp(0, 5);
        phased(wing - 24 * exposure, geography.centrality[cell] * 6 / 10 + 4 * exposure)
    })
}

/// A kind's mobility in a middlegame and in an ending.
pub fn mobilities<const W: usize>(rules: &Ruleset<W>, kind: Kind) -> [f64; 2] {
    CROWDS.map(|crowd| mobility(rules, Man::new(Army::WHITE, kind), crowd * rules.spec.profile.crowding / 100))
}

/// The average number of cells that a man reaches among men placed at random. A capture counts twice a move.
fn mobility<const W: usize>(rules: &Ruleset<W>, man: Man, crowd: u64) -> f64 {
    const SAMPLES: u64 = 48;
    let (cells, mut thirds) = (rules.tables.cells, 0);
    for sample in 0..SAMPLES {
        let blockers = cells.select(|cell| splitmix(sample << 8 | u64::from(cell)) % 64 < crowd);
        for from in cells {
            let reach = rules.tables.reach(man, from, blockers & !Cells::one(from));
            thirds += reach.moves.count() + 2 * reach.attacks.count();
        }
    }
    f64::from(thirds) / (3 * SAMPLES * u64::from(cells.count().max(1))) as f64
}
