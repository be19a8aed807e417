//! Accumulators that follow the position from one evaluation to the next.
//!
//! An accumulator remembers the board that it was last used for, and is updated for the cells that differ. So making a
//! step costs nothing, and no rule knows of networks. Each perspective has one for either wing of its king, as in a
//! Finny table, so a king that crosses the board needs no refresh.

use crate::cpu::{Block, differences};
use hensoku_core::board::{MAX_ARMIES, MAX_CELLS};
use hensoku_core::piece::Man;
use hensoku_core::position::Position;
use std::cell::RefCell;

const WORDS: usize = MAX_CELLS / 64;
const EMPTY_BOARD: [[Man; 64]; WORDS] = [[Man::NOBODY; 64]; WORDS];

/// For each seat, the board as it is and its mirror image.
const ORIENTATIONS: usize = 2 * MAX_ARMIES;

/// The index of a seat's accumulator, for the board as it is or for its mirror image.
#[inline]
pub fn orientation(seat: usize, is_mirrored: bool) -> usize {
    2 * seat + usize::from(is_mirrored)
}

#[repr(align(64))]
pub struct Accumulator {
    /// The men that `values` are for.
    pub board: [[Man; 64]; WORDS],
    /// The sum of the bias and of the weights of the men on `board`.
    pub values: Vec<Block>,
}

impl Accumulator {
    /// The cells on which a position differs from `board`, as the words of a bitboard.
    #[inline(always)]
    pub fn changed_cells<const W: usize>(&self, pos: &Position<W>) -> [u64; W] {
        let mut changes = [0; W];
        for (word, changed) in changes.iter_mut().enumerate() {
            *changed = differences(bytemuck::cast_ref(&self.board[word]), bytemuck::cast_ref(&pos.mailbox()[word]));
        }
        changes
    }
}

/// What one thread keeps for the network that it last used.
pub struct AccumulatorCache {
    /// 0 until the thread has used a network.
    pub network_id: u64,
    pub accumulators: [Accumulator; ORIENTATIONS],
    /// Room for the features of hands, slots and the turn, which are added afresh.
    pub state_features: Vec<usize>,
}

thread_local! {
    pub static CACHE: RefCell<AccumulatorCache> = const {
        let accumulators = [const { Accumulator { board: EMPTY_BOARD, values: Vec::new() } }; ORIENTATIONS];
        RefCell::new(AccumulatorCache { network_id: 0, accumulators, state_features: Vec::new() })
    };
}

impl AccumulatorCache {
    /// Starts from an empty board, given the bias of each orientation.
    #[cold]
    pub fn refresh(&mut self, network_id: u64, biases: &[Vec<Block>]) {
        self.network_id = network_id;
        for (accumulator, bias) in self.accumulators.iter_mut().zip(biases) {
            accumulator.board = EMPTY_BOARD;
            accumulator.values.clone_from(bias);
        }
    }
}
