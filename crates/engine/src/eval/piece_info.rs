//! All that the evaluation looks up about a man, worked out from how it moves.

use super::geometry::Geometry;
use super::material::{self, AverageMobility};
use super::psqt::{self, Psqt};
use super::siege;
use super::style::Style;
use super::tapered::{Tapered, tapered};
use hensoku_core::board::{CellMap, Cells};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::MoveClass;
use hensoku_core::ruleset::Ruleset;

/// Men worth less than this in the middlegame are minor pieces.
const MAJOR_PIECE_VALUE: i32 = 420;

/// What a piece's average mobility is worth, in quarter centipawns. It is shared out among the cells, so one cell
/// matters less to a queen than to a knight.
const MIDDLEGAME_MOBILITY_WEIGHT: f64 = 110.0;
const ENDGAME_MOBILITY_WEIGHT: f64 = 130.0;
/// The weight is shared out among no fewer cells than this.
const MIN_AVERAGE_MOBILITY: f64 = 3.0;
/// A piece that has this share of its average mobility gets neither a bonus nor a penalty.
const NEUTRAL_MOBILITY: f64 = 0.8;

#[derive(Clone, Default)]
pub struct PieceInfo<const W: usize> {
    pub value: Tapered,
    /// The piece-square table. It includes the piece value, as the game's goal sees it.
    pub psqt: Psqt<W>,
    /// The bonus for each safe cell that the man attacks, in quarter centipawns.
    pub mobility_weight: Tapered,
    /// What that bonus comes to in an ordinary position.
    pub mobility_baseline: Tapered,
    /// What the man adds to the game phase: its middlegame value, or 0 for a pawn or a king.
    pub non_pawn_material: i32,
    /// 1 if the man keeps to one colour.
    pub colourbound: u32,
    /// 1 if the man is confined to a region.
    pub guard: u32,
    /// All cells for a minor piece, and otherwise none. A mask costs less than a test.
    pub minor_mask: Cells<W>,
    /// The same, for a man with the leap whose checks are looked for: in chess, the knight's.
    pub leaper_mask: Cells<W>,
    /// What the man attacks by leaps, if it has no facings.
    pub leap_attacks: CellMap<W>,
    /// Whether the man is royal or vital.
    pub is_king: bool,
}

impl<const W: usize> PieceInfo<W> {
    /// By `Man::code`.
    pub fn for_all_men(rules: &Ruleset<W>, geometry: &Geometry<W>, style: Style) -> Box<[Self; Man::CODES]> {
        let mobility = |kind: Kind| match style {
            Style::Siege => siege::values::mobility(rules, kind),
            _ => AverageMobility::of(rules, kind),
        };
        let mobilities: Vec<_> = rules.spec.kinds().map(mobility).collect();
        let mut pieces = vec![Self::default(); Man::CODES];
        for man in rules.spec.men() {
            pieces[man.code()] = Self::new(rules, geometry, style, man, &mobilities);
        }
        pieces.try_into().ok().expect("there is one for each code")
    }

    fn new(rules: &Ruleset<W>, geometry: &Geometry<W>, style: Style, man: Man, mobilities: &[AverageMobility]) -> Self {
        let kind = man.kind();
        let mobility = mobilities[usize::from(kind)];
        let value = match style {
            Style::Siege => siege::values::piece_value(rules, geometry, kind, mobilities),
            _ => material::piece_value(rules, geometry, man, mobility),
        };
        let is_king = rules.spec.piece(kind).royal || rules.spec.profile.vital.contains(kind);
        let is_minor = value.middlegame() < MAJOR_PIECE_VALUE;
        let placement = match style {
            Style::Siege => siege::values::placement(rules, geometry, man, is_minor),
            _ => psqt::placement(rules, geometry, man, is_minor),
        };
        let is_leaper = rules.move_classes().ways(kind).contains(&MoveClass::FirstLeap);
        let mobility_weight = tapered(
            (MIDDLEGAME_MOBILITY_WEIGHT / mobility.middlegame.max(MIN_AVERAGE_MOBILITY)) as i32,
            (ENDGAME_MOBILITY_WEIGHT / mobility.endgame.max(MIN_AVERAGE_MOBILITY)) as i32,
        );

        Self {
            value,
            psqt: psqt::for_man(rules, man, value, &placement),
            mobility_weight,
            mobility_baseline: mobility_weight * (mobility.middlegame * NEUTRAL_MOBILITY) as i32,
            non_pawn_material: if is_king || rules.is_pawn(man) { 0 } else { value.middlegame() },
            colourbound: rules.spec.is_colourbound(kind).into(),
            guard: siege::values::is_confined(rules, kind).into(),
            minor_mask: Cells::ALL.when(is_minor),
            leaper_mask: Cells::ALL.when(is_leaper),
            leap_attacks: rules.tables.move_table(man).leap_attacks,
            is_king,
        }
    }
}
