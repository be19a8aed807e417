//! Where games of self-play begin. A network knows only the kinds of position that it has met.

use hensoku_core::Random;
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::Flag;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::with_ruleset;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::ops::RangeInclusive;

const OPENING_STEPS: RangeInclusive<u32> = 4..=9;
/// The few men of a sparse array need longer to leave home.
const SPARSE_OPENING_STEPS: RangeInclusive<u32> = 12..=31;
const SPARSE_SHARES: std::ops::Range<f64> = 0.2..0.6;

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

/// Each with its share of the games, in percent.
const ARRAYS: [(Array, u32); 4] = [(Array::Usual, 55), (Array::Shuffled, 20), (Array::Odds, 15), (Array::Sparse, 10)];

#[derive(Clone)]
pub struct Start {
    /// `None` for the game's own array.
    pub fen: Option<String>,
    /// So many steps are then played at random.
    pub random_steps: u32,
}

impl Start {
    /// As people would begin, but for the random steps. Matches use these.
    pub fn usual(game: &Game, random: &mut Random) -> Self {
        let fen = game.variant.spec().is_shuffled().then(|| game.shuffled(random).fen());
        Self { fen, random_steps: random.random_range(OPENING_STEPS) }
    }

    pub fn varied(game: &Game, random: &mut Random) -> Self {
        let usual = Self::usual(game, random);
        let (array, _) = *ARRAYS.choose_weighted(random, |&(_, share)| share).expect("the shares are positive");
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
}

/// The result need not be a legal position.
fn altered<const W: usize>(rules: &Ruleset<W>, array: Array, random: &mut Random) -> Position<W> {
    let mut pos = rules.start;
    let board = &rules.spec.board;
    let commoners = |army| -> Vec<Cell> {
        let king = rules.king_of(&rules.start, army);
        rules.start.army(army).iter().filter(|&cell| Some(cell) != king).collect()
    };
    let share_kept = random.random_range(SPARSE_SHARES);
    let gone: Vec<Cell> = board.cells.iter().filter(|_| !random.random_bool(share_kept)).collect();
    for army in board.armies() {
        let mut cells = commoners(army);
        match array {
            Array::Usual => {}
            Array::Shuffled => {
                // A man that may castle has to stay where it is.
                cells.retain(|&cell| !rules.is_pawn(pos.at(cell)) && !pos.at(cell).is(Flag::Unmoved));
                let mut men: Vec<_> = cells.iter().map(|&cell| pos.at(cell)).collect();
                men.shuffle(random);
                for (cell, man) in cells.into_iter().zip(men) {
                    pos.replace(rules.move_classes(), cell, man);
                }
            }
            Array::Odds => {
                if let Some(&cell) = cells.choose(random) {
                    pos.remove(rules.move_classes(), cell);
                }
            }
            Array::Sparse => {
                for cell in gone.iter().map(|&cell| board.counterpart(army, cell)) {
                    if cells.contains(&cell) {
                        pos.remove(rules.move_classes(), cell);
                    }
                }
            }
        }
    }
    pos
}
