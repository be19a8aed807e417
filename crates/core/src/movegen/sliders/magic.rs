//! Fancy magic bitboards for the 8x8 lattice: one multiplication finds a slider's attacks.

use super::obstruction::LineMasks;
use super::{FAMILIES, PerFamily};
use crate::board::{Atom, Board, Cell, Cells, Shape};
use once_cell::sync::Lazy;

/// The table's 107,648 entries, rounded up so that a mask can stand in for a bounds check.
const TABLE_SIZE: usize = 1 << 17;

/// The attack sets of all cells and both families. Each `Magic` has a slice of it.
pub(super) type AttackTable = [u64; TABLE_SIZE];

/// Built when the first game is compiled.
pub(super) static MAGICS: Lazy<Magics> = Lazy::new(Magics::build);

/// The perfect hash from blockers to attacks, for one cell and one family of lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Magic {
    /// The relevant occupancy: the cells on which a man can shorten a line.
    mask: u64,
    factor: u64,
    shift: u32,
    /// Where this magic's slice of the table starts.
    offset: u32,
}

impl Magic {
    #[inline(always)]
    pub(super) fn attacks(&self, table: &AttackTable, blockers: u64) -> u64 {
        table[self.index(blockers)]
    }

    #[inline(always)]
    fn index(&self, blockers: u64) -> usize {
        let hash = (blockers & self.mask).wrapping_mul(self.factor) >> self.shift;
        (hash as usize + self.offset as usize) % TABLE_SIZE
    }
}

pub(super) struct Magics {
    magics: PerFamily<[Magic; 64]>,
    attacks: Box<AttackTable>,
}

impl Magics {
    pub(super) fn magic(&self, family: usize, cell: Cell) -> Magic {
        self.magics[family][usize::from(cell % 64)]
    }

    pub(super) fn attack_table(&self) -> &AttackTable {
        &self.attacks
    }

    fn build() -> Self {
        const FACTORS: PerFamily<[u64; 64]> = [ROOK_MAGICS, BISHOP_MAGICS];

        let board = Board::new(Shape::Square, [8, 8, 1]).expect("64 cells fit");
        let mut magics = [[Magic::default(); 64]; FAMILIES.len()];
        let mut attacks: Box<AttackTable> = vec![0; TABLE_SIZE].try_into().expect("the length is TABLE_SIZE");
        let mut offset = 0;
        for (family, (atom, _)) in FAMILIES.into_iter().enumerate() {
            let lines = LineMasks::new(&board, atom);
            for (cell, factor) in (0..).zip(FACTORS[family]) {
                let mask = relevant_occupancy(&board, atom, cell);
                let magic = Magic { mask, factor, shift: mask.count_zeros(), offset };
                for blockers in subsets(mask) {
                    attacks[magic.index(blockers)] = lines.attacks(cell, Cells([blockers])).0[0];
                }
                magics[family][usize::from(cell)] = magic;
                offset += 1 << mask.count_ones();
            }
        }
        debug_assert!(offset as usize <= TABLE_SIZE);
        Self { magics, attacks }
    }
}

/// The rays from a cell, each without its last cell.
fn relevant_occupancy(board: &Board, atom: Atom, from: Cell) -> u64 {
    let mut mask = 0;
    for vector in board.vectors(atom) {
        for cell in board.ray(from, vector) {
            if board.offset(cell, vector).is_some() {
                mask |= 1 << cell;
            }
        }
    }
    mask
}

/// Every subset of `mask`, by the Carry-Rippler trick.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0_u64), move |&subset| (subset != mask).then(|| subset.wrapping_sub(mask) & mask))
}

// Found by trying sparse random numbers until no two different attack sets shared an index.
#[rustfmt::skip]
const ROOK_MAGICS: [u64; 64] = [
    0x2080008020104001, 0x0140200040019004, 0x0180100060008048, 0x8100100100080420,
    0x0700041042080100, 0x0a00280443100a00, 0x2980210000800200, 0x6080194020800100,
    0x8842800080400022, 0x0000804000200080, 0x1004802004100084, 0x2200808010000800,
    0x0002808028000400, 0x8416008402001008, 0x2804000204080190, 0x500a000044008102,
    0x0082218000400080, 0x0200808040002000, 0xc060008010042484, 0x0108008010000880,
    0x1001030010480004, 0x0124008002000480, 0xc800040002100188, 0x024aa6000440810c,
    0x0640002480044081, 0x8000400380600183, 0x2010801200402200, 0x0100220200120840,
    0x0044008080040800, 0xc502000200040810, 0x1080020400011008, 0x023a008200004401,
    0x008000200440004a, 0x1420402000401001, 0x1440200101001040, 0x00c0080082801004,
    0x0481021005000800, 0x0004800200800400, 0x4002084284000130, 0x0002104082000124,
    0x4000208040008000, 0x0001004000810021, 0x0320200445010011, 0x0080080010008080,
    0x204b001008030004, 0x0000200410080140, 0x2080020004010100, 0x0800807400820001,
    0x3460800020401080, 0x2000804201002200, 0x0020200410008880, 0x081000100b022100,
    0x0604008004080080, 0x0a01000400080300, 0xc890021001080400, 0x0040208449040200,
    0x0040210040800011, 0x0005108220410202, 0x43c6001a11408022, 0x0640100020050109,
    0x0c01000204100801, 0x0001000804000203, 0x20201205080c9044, 0x0000002044010882,
];

#[rustfmt::skip]
const BISHOP_MAGICS: [u64; 64] = [
    0x0a20080080908a02, 0x002c010852108190, 0x9008020400304022, 0x0044440080050001,
    0x5202021020000a05, 0x0894b80940000082, 0x2013014120604208, 0x4008150290142000,
    0x8800040510440d01, 0x5024100408008028, 0x9804100440484031, 0x0014080a10200000,
    0x1920020210011000, 0x2008009010081000, 0x4002008208a00404, 0x90014022080208a2,
    0x09054020a0044115, 0x00481404a1041400, 0x0228110108010210, 0x0012002022024000,
    0x00ac00c2020a0082, 0x8041000809181200, 0x84288001009010a1, 0x0221000880880168,
    0x00088a0104201802, 0x1201209010420e09, 0x01a8010002240500, 0x0068088028020082,
    0x0001010000104008, 0x0218060400404200, 0x000c040880464a03, 0xb0040906104100a4,
    0x0850641088208212, 0x020082a800501000, 0x40a4402080101100, 0x0000110800040040,
    0x0008110040100802, 0x4041300901018040, 0x04024802001d00b0, 0x0008020082002880,
    0x0000882030602808, 0x0058942402002000, 0x00120010c808bc11, 0x001000c010400a00,
    0x400108a100400400, 0xa102408105000a00, 0x0090220889006410, 0x0050041080200094,
    0x0c10a80108203080, 0x41104408b410000c, 0x7000020201040440, 0x40800046420204a8,
    0x3000401102020400, 0x8000081001820000, 0x9027181208020000, 0x001002a800c03000,
    0x0008202104104000, 0x0800060845043082, 0x0c10000100711000, 0x0000000409c20229,
    0x0600000040104102, 0x0000204024180082, 0x0104484204840402, 0x0504840404040014,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_attack_sets_share_an_index() {
        let board = Board::new(Shape::Square, [8, 8, 1]).unwrap();
        for (family, (atom, _)) in FAMILIES.into_iter().enumerate() {
            let lines = LineMasks::new(&board, atom);
            for cell in 0..64 {
                let magic = MAGICS.magic(family, cell);
                let expected = |blockers: u64| lines.attacks(cell, Cells([blockers])).0[0];
                for blockers in subsets(expected(0)) {
                    assert_eq!(magic.attacks(MAGICS.attack_table(), blockers), expected(blockers));
                }
            }
        }
    }

    #[test]
    fn every_subset_comes_once() {
        assert_eq!(subsets(0b1010).collect::<Vec<_>>(), [0b0000, 0b0010, 0b1000, 0b1010]);
    }
}
