//! A table as a file.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 14 | `MAGIC` |
//! | 1 | the format |
//! | 4 | the CRC-32 of all that follows |
//! | 4 | the length of the header |
//! | | the `Header`, as `packing` writes it |
//! | | the blocks of each plane in turn. Each is DEFLATE of its low bytes and then its high ones. |

use super::error::TableFileError;
use super::layer::{Layer, MAX_MEN};
use super::plan::placements;
use super::state::{State, habitat};
use super::summary::Summary;
use super::symmetry::{CellMapping, Symmetries, identity, image_of};
use super::table::{Planes, Table};
use crate::packing::{pack, unpack};
use hensoku_core::board::Army;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{HAND_KINDS, Turn};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::{Variant, with_ruleset};
use hensoku_core::words::one_line;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

const MAGIC: &[u8] = b"hensoku table\n";
const FORMAT: u8 = 1;
/// The entries in a block. One is unpacked in well under a millisecond, when it is first probed.
const BLOCK: usize = 1 << 14;
const COMPRESSION_LEVEL: u8 = 2;
const MAX_HEADER: usize = 1 << 26;

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    /// The game's settings, as JSON.
    rules: String,
    name: String,
    summaries: Vec<Summary>,
    states: Vec<StoredState>,
    maps: Vec<Vec<u8>>,
    flip: Option<Vec<u8>>,
    limit: Option<u16>,
    has_partial_wins: bool,
    has_telling_resets: bool,
    entries: usize,
    block_lengths: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    men: Vec<StoredMan>,
    held: Vec<StoredMan>,
    slots: Vec<u32>,
    is_black_to_move: bool,
    turn_length: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredMan {
    is_black: bool,
    kind: u8,
    facing: u8,
    /// A bit for each of `Flag::ALL`.
    flags: u32,
}

/// The planes of a file.
pub struct Packed {
    pub planes: usize,
    bytes: Vec<u8>,
    blocks: Vec<Block>,
    blocks_per_plane: usize,
}

struct Block {
    place: Range<usize>,
    unpacked: OnceLock<Vec<u8>>,
}

impl Packed {
    pub fn get(&self, plane: usize, entry: usize) -> u16 {
        let block = &self.blocks[plane * self.blocks_per_plane + entry / BLOCK];
        let bytes = block.unpacked.get_or_init(|| {
            let packed = &self.bytes[block.place.clone()];
            // The checksum has vouched for the block.
            let mut bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, 2 * BLOCK).unwrap_or_default();
            bytes.resize(2 * BLOCK, 0);
            bytes
        });
        u16::from_le_bytes([bytes[entry % BLOCK], bytes[BLOCK + entry % BLOCK]])
    }
}

impl Table {
    /// The contents of its file. They are packed on the threads of the present pool.
    pub fn to_bytes(&self, variant: &Variant) -> Vec<u8> {
        let per_plane = self.entries().div_ceil(BLOCK);
        let numbers = (0..self.planes.count() * per_plane).into_par_iter();
        let blocks: Vec<Vec<u8>> = numbers.map(|block| self.pack_block(block / per_plane, block % per_plane)).collect();

        let header = pack(&Header {
            game: variant.name(),
            rules: rules_of(variant),
            name: self.name.clone(),
            summaries: self.summaries.clone(),
            states: self.layers.iter().map(|layer| StoredState::of(&layer.state)).collect(),
            maps: self.symmetries.maps.iter().map(|map| map.to_vec()).collect(),
            flip: self.symmetries.flip.map(Vec::from),
            limit: self.limit,
            has_partial_wins: self.has_partial_wins,
            has_telling_resets: self.has_telling_resets,
            entries: self.entries(),
            block_lengths: blocks.iter().map(|block| block.len() as u32).collect(),
        });

        let no_checksum = 0_u32.to_le_bytes();
        let mut bytes = [MAGIC, &[FORMAT], &no_checksum].concat();
        let body = bytes.len();
        bytes.extend((header.len() as u32).to_le_bytes());
        bytes.extend(header);
        for block in blocks {
            bytes.extend(block);
        }
        let checksum = crc32fast::hash(&bytes[body..]);
        bytes[body - no_checksum.len()..body].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    fn pack_block(&self, plane: usize, block: usize) -> Vec<u8> {
        let mut bytes = vec![0; 2 * BLOCK];
        for (place, entry) in (block * BLOCK..self.entries()).take(BLOCK).enumerate() {
            [bytes[place], bytes[BLOCK + place]] = self.planes.get(plane, entry).to_le_bytes();
        }
        miniz_oxide::deflate::compress_to_vec(&bytes, COMPRESSION_LEVEL)
    }

    /// Reads a file's contents, which have to be whole and for these rules.
    pub fn from_bytes(variant: &Variant, bytes: Vec<u8>) -> Result<Self, TableFileError> {
        let (header, blocks_start) = read_header(&bytes)?;
        if header.rules != rules_of(variant) {
            let game = one_line(&header.game);
            let has_this_name = header.game == variant.name();
            return Err(if has_this_name { TableFileError::OtherRules(game) } else { TableFileError::OtherGame(game) });
        }
        let layers = with_ruleset!(&variant.ruleset, rules => header.layers(rules));
        let (layers, symmetries) = layers.ok_or(TableFileError::Damaged)?;

        let mut end = blocks_start;
        let mut blocks = Vec::new();
        for &length in &header.block_lengths {
            blocks.push(Block { place: end..end + length as usize, unpacked: OnceLock::new() });
            end += length as usize;
        }
        let blocks_per_plane = header.entries.div_ceil(BLOCK).max(1);
        let planes = blocks.len() / blocks_per_plane;
        if end != bytes.len() || planes == 0 || layers.last().map(Layer::end) != Some(header.entries) {
            return Err(TableFileError::Damaged);
        }

        Ok(Self {
            name: one_line(&header.name),
            summaries: header.summaries,
            layers,
            symmetries,
            limit: header.limit,
            has_partial_wins: header.has_partial_wins,
            has_telling_resets: header.has_telling_resets,
            planes: Planes::Packed(Packed { planes, bytes, blocks, blocks_per_plane }),
        })
    }
}

fn rules_of(variant: &Variant) -> String {
    serde_json::Value::Object(variant.rule_settings()).to_string()
}

/// The header, and where the blocks start.
fn read_header(bytes: &[u8]) -> Result<(Header, usize), TableFileError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(TableFileError::Foreign)?;
    let (&format, rest) = rest.split_first().ok_or(TableFileError::Damaged)?;
    if format != FORMAT {
        return Err(TableFileError::Format(format));
    }
    let (checksum, body) = rest.split_first_chunk().ok_or(TableFileError::Damaged)?;
    if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
        return Err(TableFileError::Damaged);
    }

    let (length, rest) = body.split_first_chunk().ok_or(TableFileError::Damaged)?;
    let (header, blocks) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(TableFileError::Damaged)?;
    let header = unpack(header, MAX_HEADER).map_err(|_| TableFileError::Damaged)?;
    Ok((header, bytes.len() - blocks.len()))
}

impl Header {
    /// `None` if they make no sense in this game.
    fn layers<const W: usize>(&self, rules: &Ruleset<W>) -> Option<(Vec<Layer>, Arc<Symmetries>)> {
        let cells = rules.spec.board.cells;
        let read_map = |stored: &Vec<u8>| {
            CellMapping::try_from(stored.as_slice()).ok().filter(|map| image_of(map, cells) == cells)
        };
        let maps: Vec<CellMapping> = self.maps.iter().map(read_map).collect::<Option<_>>()?;
        let flip = self.flip.as_ref().and_then(read_map);
        let states: Vec<State> = self.states.iter().map(|state| state.read(rules)).collect::<Option<_>>()?;

        let keeps_habitat =
            |&man: &Man| maps.iter().all(|map| image_of(map, habitat(rules, man)) == habitat(rules, man));
        let all_placements: f64 = states.iter().map(|state| placements(rules, state)).sum();
        let is_sound = maps.first() == Some(&identity())
            && maps.len() <= u32::BITS as usize
            && all_placements / (maps.len() as f64) < f64::from(u32::MAX)
            && states.iter().all(|state| state.men.iter().all(keeps_habitat));

        let symmetries = Arc::new(Symmetries { maps, flip });
        is_sound.then(|| (Layer::all(rules, &states, &symmetries), symmetries))
    }
}

impl StoredState {
    fn of(state: &State) -> Self {
        Self {
            men: state.men.iter().map(StoredMan::of).collect(),
            held: state.held.iter().map(StoredMan::of).collect(),
            slots: state.slots.clone(),
            is_black_to_move: state.turn.seat == Army::BLACK,
            turn_length: state.turn.length,
        }
    }

    fn read<const W: usize>(&self, rules: &Ruleset<W>) -> Option<State> {
        let is_known = |man: &StoredMan| usize::from(man.kind) < rules.spec.pieces.len();
        let can_be_held = |man: &StoredMan| is_known(man) && usize::from(man.kind) < HAND_KINDS;
        if self.men.len() > MAX_MEN || !self.men.iter().all(is_known) || !self.held.iter().all(can_be_held) {
            return None;
        }
        let seat = Army(self.is_black_to_move.into());
        let actor = if rules.spec.has_chance { None } else { Some(seat) };
        Some(State {
            men: self.men.iter().map(StoredMan::read).collect(),
            held: self.held.iter().map(StoredMan::read).collect(),
            slots: self.slots.clone(),
            turn: Turn { actor, length: self.turn_length, ..Turn::of(seat) },
        })
    }
}

impl StoredMan {
    fn of(man: &Man) -> Self {
        Self { is_black: man.army() == Army::BLACK, kind: man.kind(), facing: man.facing(), flags: man.flags() }
    }

    fn read(&self) -> Man {
        let man = Man::new(Army(self.is_black.into()), self.kind).with_facing(self.facing);
        Flag::ALL.into_iter().fold(man, |man, flag| man.with(flag, self.flags & (1 << flag as u32) != 0))
    }
}
