//! Where games of self-play begin. A network knows only the kinds of position that it has met.

use crate::referee::shuffled_array;
use hensoku_core::Random;
use hensoku_core::board::{Army, Cell};
use hensoku_core::game::Game;
use hensoku_core::piece::Flag;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::with_ruleset;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::ops::{Range, RangeInclusive};

const OPENING_STEPS: RangeInclusive<u32> = 4..=9;
/// The few men of a sparse array need longer to leave home.
const SPARSE_OPENING_STEPS: RangeInclusive<u32> = 12..=31;
/// The share of its men that a sparse array keeps.
const SPARSE_SHARES: Range<f64> = 0.2..0.6;

#[derive(Clone, Copy, PartialEq)]
enum Array {
    Usual,
    /// Each army's pieces in another order.
    Shuffled,
    /// Each army lacks one man.
    Odds,
    /// Most men are gone, and the same ones from each army.
    Sparse,
}

impl Array {
    const ALL: [Self; 4] = [Self::Usual, Self::Shuffled, Self::Odds, Self::Sparse];

    fn percent_of_games(&self) -> u32 {
        match self {
            Self::Usual => 55,
            Self::Shuffled => 20,
            Self::Odds => 15,
            Self::Sparse => 10,
        }
    }
}

#[derive(Clone)]
pub struct Start {
    /// `None` for the game's own array.
    pub fen: Option<String>,
    /// So many steps are then played at random.
    pub random_steps: u32,
}

impl Start {
    /// As people would begin, but for the random steps. Matches between networks use these.
    pub fn usual(game: &Game, random: &mut Random) -> Self {
        let fen = shuffled_array(game, random).map(|shuffled| shuffled.fen());
        Self { fen, random_steps: random.random_range(OPENING_STEPS) }
    }

    /// Often from an altered array. Where that is no position to play from, the start is a usual one.
    pub fn varied(game: &Game, random: &mut Random) -> Self {
        let usual = Self::usual(game, random);
        let array = *Array::ALL.choose_weighted(random, Array::percent_of_games).expect("the weights are positive");
        if array == Array::Usual || game.turn().is_placing || game.has_secrets() {
            return usual;
        }

        let fen = with_ruleset!(&game.variant.ruleset, rules => rules.fen(&altered(rules, array, random)));
        let mut trial = game.clone();
        if trial.set_fen(&fen).is_err() || trial.outcome().is_some() {
            return usual;
        }

        let random_steps =
            if array == Array::Sparse { random.random_range(SPARSE_OPENING_STEPS) } else { usual.random_steps };
        Self { fen: Some(trial.fen()), random_steps }
    }

    /// The game before its random steps.
    pub(super) fn position(&self, game: &Game) -> Game {
        let mut game = game.clone();
        if let Some(fen) = &self.fen {
            game.set_fen(fen).expect("a start has been read once already");
        }
        game
    }
}

/// The result need not be a legal position.
fn altered<const W: usize>(rules: &Ruleset<W>, array: Array, random: &mut Random) -> Position<W> {
    let mut pos = rules.start;
    match array {
        Array::Usual => {}
        Array::Shuffled => shuffle_pieces(rules, &mut pos, random),
        Array::Odds => give_odds(rules, &mut pos, random),
        Array::Sparse => thin_out(rules, &mut pos, random),
    }
    pos
}

fn shuffle_pieces<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>, random: &mut Random) {
    for army in rules.spec.board.armies() {
        let mut cells = cells_but_king(rules, army);
        // A man that may castle has to stay where it is.
        cells.retain(|&cell| !rules.is_pawn(pos.at(cell)) && !pos.at(cell).is(Flag::Unmoved));

        let mut men: Vec<_> = cells.iter().map(|&cell| pos.at(cell)).collect();
        men.shuffle(random);
        for (cell, man) in cells.into_iter().zip(men) {
            pos.replace(rules.move_classes(), cell, man);
        }
    }
}

fn give_odds<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>, random: &mut Random) {
    for army in rules.spec.board.armies() {
        if let Some(&cell) = cells_but_king(rules, army).choose(random) {
            pos.remove(rules.move_classes(), cell);
        }
    }
}

fn thin_out<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>, random: &mut Random) {
    let board = &rules.spec.board;
    let share_kept = random.random_range(SPARSE_SHARES);
    let mut emptied: Vec<Cell> = board.cells.iter().collect();
    emptied.retain(|_| !random.random_bool(share_kept));

    for army in board.armies() {
        let removable = cells_but_king(rules, army);
        for cell in emptied.iter().map(|&cell| board.relative_cell(army, cell)) {
            if removable.contains(&cell) {
                pos.remove(rules.move_classes(), cell);
            }
        }
    }
}

/// Where an army's men stand at the start, but for its king.
fn cells_but_king<const W: usize>(rules: &Ruleset<W>, army: Army) -> Vec<Cell> {
    let king = rules.king_of(&rules.start, army);
    rules.start.army(army).iter().filter(|&cell| Some(cell) != king).collect()
}
