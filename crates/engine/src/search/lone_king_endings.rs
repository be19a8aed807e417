//! Endings against a lone king that material misjudges: two draws, and a mate that works in only two corners.
//! They guide the search where no table does: with more men, on a short clock, and on the way into the ending.

use super::score::Score;
use hensoku_core::board::{Army, Cell};
use hensoku_core::position::{MoveClass, Position};
use hensoku_core::ruleset::{Census, Hooks, Ruleset, Shortcuts, WHOLE};

/// Bishop and knight are worth this, less so much for each step from the lone king to a corner that the bishop
/// reaches, to the other king and to the knight.
const BISHOP_AND_KNIGHT: Score = 1100;
const CORNER_DISTANCE: Score = 40;
const KING_DISTANCE: Score = 14;
const KNIGHT_DISTANCE: Score = 4;
/// The neighbours of a corner, for a king that moves as in chess.
const CORNER_FLIGHTS: u32 = 3;

/// The evaluation for the seat whose turn it is, if the position is one of these.
#[inline(always)]
pub fn evaluate<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Option<Score> {
    let weak = [Army::WHITE, Army::BLACK].into_iter().find(|&army| pos.army(army).count() == 1)?;
    let score = for_strong_side(rules, pos, weak.opponent())?;
    Some(if pos.turn.seat == weak { -score } else { score })
}

#[inline(never)]
fn for_strong_side<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, strong: Army) -> Option<Score> {
    if !mates_as_in_chess(rules) {
        return None;
    }
    let [own, _] = rules.census(pos, strong)?;
    let king = pos.royal(strong)?;
    let lone_king = pos.royal(strong.opponent())?;
    let corners = corners(rules)?;
    if rules.tables.move_table(pos.at(lone_king)).leap_moves[corners[0]].count() != CORNER_FLIGHTS {
        return None;
    }

    let has_two_knights = own.men() == 2 && own.knights == 2;
    if has_two_knights || holds_the_corner(rules, pos, own, lone_king, &corners) {
        return Some(0);
    }
    if own.men() != 2 || own.knights != 1 {
        return None;
    }

    let board = &rules.spec.board;
    let colour = own.bishop_colour()? as i32;
    let to_corner =
        |&corner: &Cell| (0..2).map(|axis| (board.point(corner)[axis] - board.point(lone_king)[axis]).abs()).sum();
    let corner_distance: i32 = corners.iter().filter(|&&corner| board.colour(corner) == colour).map(to_corner).min()?;
    let knight =
        pos.army(strong).iter().find(|&cell| cell != king && !pos.of_class(MoveClass::Diagonal).contains(cell))?;
    Some(
        BISHOP_AND_KNIGHT
            - CORNER_DISTANCE * corner_distance
            - KING_DISTANCE * board.distance(king, lone_king)
            - KNIGHT_DISTANCE * board.distance(knight, lone_king),
    )
}

/// Whether the rules leave these endings as they are. Those that only change what a capture does can be told by their
/// hooks, and they do, since a lone king has nothing that could be captured.
fn mates_as_in_chess<const W: usize>(rules: &Ruleset<W>) -> bool {
    let spec = &rules.spec;
    if rules.is_multiplayer() || spec.stalemate_share != WHOLE / 2 || !rules.keeps(Shortcuts::BARE_KINGS) {
        return false;
    }
    if rules.keeps(Shortcuts::DEAD_MATERIAL) {
        return !spec.profile.has_long_turns && !rules.has_hook(Hooks::PREFER | Hooks::INTERCEPT);
    }
    let capture_hooks = Hooks::EFFECT | Hooks::NARROW | Hooks::PROMOTIONS;
    rules.has_hook(Hooks::EFFECT) && !rules.has_hook(!capture_hooks) && spec.scenery.landmarks.is_empty()
}

fn corners<const W: usize>(rules: &Ruleset<W>) -> Option<[Cell; 4]> {
    let board = &rules.spec.board;
    let [files, ranks, _] = board.extent;
    let cell = |file: i32, rank: i32| board.cell_at([file, rank, 0]);
    Some([cell(0, 0)?, cell(files - 1, 0)?, cell(0, ranks - 1)?, cell(files - 1, ranks - 1)?])
}

/// Whether all pawns have to promote in a corner that no bishop reaches, and the lone king is there or next to it.
fn holds_the_corner<const W: usize>(
    rules: &Ruleset<W>,
    pos: &Position<W>,
    strong: Census,
    lone_king: Cell,
    corners: &[Cell],
) -> bool {
    let board = &rules.spec.board;
    let Some(&corner) = corners.iter().find(|&&corner| board.distance(corner, lone_king) <= 1) else { return false };
    let is_stopped = |cell: Cell| {
        let zone = rules.tables.move_table(pos.at(cell)).promotion_zone;
        let on_file = |other: Cell| board.point(other)[0] == board.point(corner)[0];
        on_file(cell) && zone.iter().filter(|&other| on_file(other)).eq([corner])
    };
    strong.pawns > 0
        && strong.men() == strong.pawns + strong.bishops()
        && strong.bishops_on[board.colour(corner) as usize] == 0
        && pos.men().iter().filter(|&cell| rules.is_pawn(pos.at(cell))).all(is_stopped)
}
