//! The forward pass.

use super::accumulator::{AccumulatorCache, CACHE, orientation};
use super::{LARGE_TILE, MAX_THREAT_BLOCKS, MEDIUM_TILE, Network, SMALL_TILE, Stage};
use crate::cpu::{Block, screlu_dot};
use crate::net::{EvalTerms, FEATURE_SCALE, FULL_PHASE, Form, OUTPUT_SCALE, TERM_SCALE};
use hensoku_core::board::{Army, Cell};
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::position::Position;

/// What the threat features add to each of two perspectives.
type ThreatSums = [[Block; MAX_THREAT_BLOCKS]; 2];
const NO_THREAT_SUMS: ThreatSums = [[Block::ZERO; MAX_THREAT_BLOCKS]; 2];

/// A position to evaluate, with what has been worked out about it.
struct Input<'a, const W: usize> {
    pos: &'a Position<W>,
    viewer: Army,
    bucket: usize,
    phase: i32,
    threats: &'a [u16],
}

impl Network {
    /// Centipawns for a seat, from a network that needs no derived evaluation.
    pub fn evaluate_alone<const W: usize>(&self, pos: &Position<W>, viewer: Army) -> i32 {
        tuned(
            #[inline(always)]
            || {
                let terms = EvalTerms::new(0, self.stage(pos).phase.into(), []);
                self.evaluate(pos, viewer, &terms, &[])
            },
        )
    }

    /// A seat's derived evaluation, corrected. `threats` are the active threat features.
    #[inline(always)]
    pub fn evaluate<const W: usize>(&self, pos: &Position<W>, viewer: Army, terms: &EvalTerms, threats: &[u16]) -> i32 {
        let bucket = usize::from(self.stage(pos).output_bucket);
        let mut reweighed = 0_i32;
        for (weight, term) in self.term_weights[bucket].iter().zip(terms.terms) {
            reweighed = reweighed.wrapping_add(weight.wrapping_mul(term));
        }
        let derived = terms.whole() + reweighed / TERM_SCALE;
        if self.form == Form::Terms {
            return derived;
        }

        let input = Input { pos, viewer, bucket, phase: terms.phase, threats };
        derived + CACHE.with_borrow_mut(|cache| self.forward(cache, &input))
    }

    #[inline(always)]
    fn stage<const W: usize>(&self, pos: &Position<W>) -> Stage {
        self.stages[pos.occupied().count() as usize]
    }

    fn forward<const W: usize>(&self, cache: &mut AccumulatorCache, input: &Input<W>) -> i32 {
        if rarely(cache.network_id != self.id) {
            cache.refresh(self.id, &self.biases);
        }
        tuned(
            #[inline(always)]
            || {
                cache.state_features.clear();
                self.features.for_each_other_feature(input.pos, |feature| cache.state_features.push(feature));

                // With their sizes known, the threat sums and the tiles stay in registers.
                let threats = match self.threat_blocks {
                    0 => NO_THREAT_SUMS,
                    SMALL_TILE => self.sum_threats::<SMALL_TILE>(input.threats),
                    _ => self.sum_threats::<MAX_THREAT_BLOCKS>(input.threats),
                };
                match self.tile_blocks {
                    LARGE_TILE => self.forward_in_tiles::<W, LARGE_TILE>(cache, input, &threats),
                    MEDIUM_TILE => self.forward_in_tiles::<W, MEDIUM_TILE>(cache, input, &threats),
                    _ => self.forward_in_tiles::<W, SMALL_TILE>(cache, input, &threats),
                }
            },
        )
    }

    #[inline(always)]
    fn sum_threats<const N: usize>(&self, threats: &[u16]) -> ThreatSums {
        let (rows_by_mark, _) = tiles::<N>(&self.threat_weights).as_chunks::<2>();
        let mut sums = NO_THREAT_SUMS;
        for &threat in threats {
            let rows = &rows_by_mark[usize::from(threat / 2)];
            let army = usize::from(threat % 2);
            add(&mut sums[0], &rows[army]);
            add(&mut sums[1], &rows[army ^ 1]);
        }
        sums
    }

    /// Takes each tile of `N` blocks from its update to the output before it loads the next.
    #[inline(always)]
    fn forward_in_tiles<const W: usize, const N: usize>(
        &self,
        cache: &mut AccumulatorCache,
        input: &Input<W>,
        threats: &ThreatSums,
    ) -> i32 {
        let pos = input.pos;
        // Only the larger board classes have more than two seats.
        let seats = if W == 1 { 2 } else { self.features.layout.armies };
        let mut psqt = 0;
        let mut output = 0_i32;

        for seat in 0..seats {
            let is_mirrored = self.mirrors && self.features.king_wing(pos, Army(seat as u8)) == Some(true);
            let rows = &self.feature_rows[orientation(seat, is_mirrored)][..];
            let accumulator = &mut cache.accumulators[orientation(seat, is_mirrored)];
            let changed_cells = accumulator.changed_cells(pos);
            let perspective = (seat + seats - input.viewer.index()) % seats;
            let output_weights = tiles::<N>(&self.output_weights[(input.bucket * seats + perspective) * self.blocks..]);

            let (stored_tiles, _) = accumulator.values.as_chunks_mut::<N>();
            for (tile, stored) in stored_tiles.iter_mut().enumerate() {
                let weights = &tiles::<N>(&self.feature_weights)[tile * self.row_count..];

                // The incremental update, for the men.
                let mut values = *stored;
                for (word, mut changed) in changed_cells.into_iter().enumerate() {
                    while changed != 0 {
                        let bit = changed.trailing_zeros() as usize % 64;
                        let cell = (64 * word + bit) as Cell;
                        let removed = self.features.of_man(accumulator.board[word][bit], cell);
                        let added = self.features.of_man(pos.mailbox()[word][bit], cell);
                        add(&mut values, &weights[rows[added] as usize]);
                        subtract(&mut values, &weights[rows[removed] as usize]);
                        changed &= changed - 1;
                    }
                }
                *stored = values;

                // The other features are added afresh, and are not stored.
                for &feature in &cache.state_features {
                    add(&mut values, &weights[rows[feature] as usize]);
                }
                if tile == 0 {
                    add(&mut values, &threats[seat % 2]);
                    psqt += self.features.psqt_shares[perspective] * tapered_psqt(&values[0], input.phase);
                }
                output = output.wrapping_add(screlu_dot(&values, &output_weights[tile], FEATURE_SCALE as i16));
            }
            accumulator.board[..W].copy_from_slice(pos.mailbox());
        }

        // The perspectives' shares of the PSQT are in halves.
        psqt / (2 * FULL_PHASE) + output / (FEATURE_SCALE * OUTPUT_SCALE)
    }
}

/// The PSQT values at the start of an accumulator, interpolated by the game phase, times `FULL_PHASE`.
#[inline(always)]
fn tapered_psqt(first_block: &Block, phase: i32) -> i32 {
    let [middlegame, endgame, ..] = first_block.0;
    i32::from(middlegame) * phase + i32::from(endgame) * (FULL_PHASE - phase)
}

#[inline]
fn tiles<const N: usize>(blocks: &[Block]) -> &[[Block; N]] {
    blocks.as_chunks().0
}

/// As far as both reach.
#[inline(always)]
fn add<const N: usize, const M: usize>(values: &mut [Block; N], weights: &[Block; M]) {
    for block in 0..N.min(M) {
        values[block] = values[block] + weights[block];
    }
}

#[inline(always)]
fn subtract<const N: usize>(values: &mut [Block; N], weights: &[Block; N]) {
    for block in 0..N {
        values[block] = values[block] - weights[block];
    }
}
