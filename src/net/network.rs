//! A network at work: whole numbers, and sums that follow the position from one evaluation to the next.

use super::{Appraisal, DIRECT_LANES, FULL_PHASE, HEAD_SCALE, Inputs, ROW_SCALE, TERM_SCALE, TERMS, WIDTHS, Weights};
use crate::board::{Army, Cell, MAX_ARMIES, MAX_CELLS};
use crate::cpu::{Block, differences, rarely, tuned, weigh_squares};
use crate::piece::Man;
use crate::position::Position;
use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const MOST_BLOCKS: usize = MAX_ARMIES * WIDTHS[WIDTHS.len() - 1] / Block::LANES;

/// The views of the last position that a thread evaluated. A search goes on to one that differs in a few cells.
struct Sums {
    network: u64,
    mailbox: [[Man; 64]; MAX_CELLS / 64],
    /// The views, one after the other, of the men and the bias alone.
    blocks: [Block; MOST_BLOCKS],
}

thread_local! {
    static SUMS: RefCell<Sums> = const { RefCell::new(Sums::EMPTY) };
}

impl Sums {
    const EMPTY: Self =
        Self { network: 0, mailbox: [[Man::NOBODY; 64]; MAX_CELLS / 64], blocks: [Block::ZERO; MOST_BLOCKS] };
}

pub struct Network {
    /// Some remark has a weight, so they have to be worked out.
    pub listens: bool,
    /// Without them, only the terms are weighed anew.
    has_rows: bool,
    inputs: Inputs,
    /// Tells networks apart, since they share a thread's sums.
    serial: u64,
    /// In all the views together, and in one.
    blocks: usize,
    view_blocks: usize,
    /// For each input, its rows in all the views. Rows of 0 follow, for the empty cells.
    rows: Vec<Block>,
    /// For each viewer, the weights of all the views' neurons.
    heads: Vec<Block>,
    stakes: [[i32; MAX_ARMIES]; MAX_ARMIES],
    terms: [i32; TERMS],
}

impl Network {
    /// `weights` have the layout of `inputs`.
    pub fn new(inputs: Inputs, weights: &Weights) -> Self {
        let (size, seats, width) = (inputs.layout.size(), inputs.layout.armies, weights.header.width);
        let blocks_of = |lanes: &[i16]| Vec::from_iter(lanes.as_chunks().0.iter().copied().map(Block));
        let views: Vec<Vec<usize>> = (0..seats).map(|seat| inputs.seen_by(seat, false)).collect();
        let (mut rows, mut heads, mut stakes) = (Vec::new(), Vec::new(), [[0; MAX_ARMIES]; MAX_ARMIES]);
        for input in 0..size {
            views.iter().for_each(|view| rows.extend_from_slice(weights.row(view[input])));
        }
        rows.resize((size + MAX_CELLS) * seats * width, 0);
        for (viewer, view) in (0..seats).flat_map(|viewer| (0..seats).map(move |view| (viewer, view))) {
            let relative = (view + seats - viewer) % seats;
            heads.extend([0; DIRECT_LANES].iter().chain(&weights.row(size + relative)[DIRECT_LANES..]));
            stakes[viewer][view] = inputs.stakes[relative];
        }
        static MADE: AtomicU64 = AtomicU64::new(1);
        Self {
            listens: (inputs.remarks()..size).flat_map(|input| weights.row(input)).any(|&number| number != 0),
            has_rows: weights.has_network(),
            serial: MADE.fetch_add(1, Relaxed),
            blocks: seats * width / Block::LANES,
            view_blocks: width / Block::LANES,
            rows: blocks_of(&rows),
            heads: blocks_of(&heads),
            stakes,
            terms: std::array::from_fn(|term| weights.numbers[(size + seats) * width + term].into()),
            inputs,
        }
    }

    /// A seat's derived evaluation, corrected.
    #[inline(always)]
    pub fn evaluate<const W: usize>(
        &self,
        pos: &Position<W>,
        viewer: Army,
        appraisal: &Appraisal,
        remarks: &[u16],
    ) -> i32 {
        let reweighed =
            (0..TERMS).fold(0_i32, |sum, term| sum.wrapping_add(self.terms[term].wrapping_mul(appraisal.terms[term])));
        let derived = appraisal.whole() + reweighed / TERM_SCALE;
        if !self.has_rows {
            return derived;
        }
        // The compiler may not inline the access, and then the choice of instructions would be lost.
        let learned = SUMS.with_borrow_mut(|sums| {
            tuned(
                #[inline(always)]
                || {
                    // With the size known, the sums stay in registers.
                    match self.blocks {
                        2 => self.run::<W, 2>(sums, pos, viewer, appraisal.phase, remarks),
                        4 => self.run::<W, 4>(sums, pos, viewer, appraisal.phase, remarks),
                        8 => self.run::<W, 8>(sums, pos, viewer, appraisal.phase, remarks),
                        3 if W > 1 => self.run::<W, 3>(sums, pos, viewer, appraisal.phase, remarks),
                        6 if W > 1 => self.run::<W, 6>(sums, pos, viewer, appraisal.phase, remarks),
                        12 if W > 1 => self.run::<W, 12>(sums, pos, viewer, appraisal.phase, remarks),
                        16 if W > 1 => self.run::<W, 16>(sums, pos, viewer, appraisal.phase, remarks),
                        _ => unreachable!("each width and number of seats has its size"),
                    }
                },
            )
        });
        derived + learned
    }

    #[inline(always)]
    fn run<const W: usize, const N: usize>(
        &self,
        sums: &mut Sums,
        pos: &Position<W>,
        viewer: Army,
        phase: i32,
        remarks: &[u16],
    ) -> i32 {
        let rows = self.rows.as_chunks::<N>().0;
        if rarely(sums.network != self.serial) {
            *sums = Sums { network: self.serial, ..Sums::EMPTY };
            sums.blocks[..N].copy_from_slice(&rows[self.inputs.bias()]);
        }
        let kept = &mut sums.blocks.as_chunks_mut::<N>().0[0];
        let mut views = *kept;
        for (word, (before, now)) in sums.mailbox.iter_mut().zip(pos.mailbox()).enumerate() {
            let mut changed = differences(bytemuck::cast_ref(before), bytemuck::cast_ref(now));
            while changed != 0 {
                let (bit, cell) =
                    (changed.trailing_zeros() as usize % 64, (64 * word) as Cell + changed.trailing_zeros() as Cell);
                let (gone, come) =
                    (&rows[self.inputs.of_man(before[bit], cell)], &rows[self.inputs.of_man(now[bit], cell)]);
                for block in 0..N {
                    views[block] = views[block] + come[block] - gone[block];
                }
                changed &= changed - 1;
            }
            *before = *now;
        }
        *kept = views;
        self.inputs.each_of_state(
            pos,
            #[inline(always)]
            |input| add(&mut views, &rows[input]),
        );
        let remark_rows = &rows[self.inputs.remarks()..];
        for &remark in remarks {
            add(&mut views, &remark_rows[usize::from(remark)]);
        }
        let mut direct = 0_i32;
        for (view, stake) in
            self.stakes[viewer].iter().enumerate().take(if W == 1 { 2 } else { self.inputs.layout.armies })
        {
            let lanes = &views[view * self.view_blocks].0;
            direct += stake * (i32::from(lanes[0]) * phase + i32::from(lanes[1]) * (FULL_PHASE - phase));
        }
        let neurons = weigh_squares(&views, &self.heads.as_chunks::<N>().0[viewer.index()], ROW_SCALE as i16);
        direct / (2 * FULL_PHASE) + neurons / (ROW_SCALE * HEAD_SCALE)
    }
}

#[inline(always)]
fn add<const N: usize>(views: &mut [Block; N], row: &[Block; N]) {
    for block in 0..N {
        views[block] = views[block] + row[block];
    }
}
