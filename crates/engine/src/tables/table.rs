//! A finished table.

use super::file::Packed;
use super::layer::Layer;
use super::summary::Summary;
use super::symmetry::Symmetries;
use super::value::{Value, unpack_share};
use std::sync::Arc;

/// The values of one ending.
///
/// They lie in *planes*, each with 16 bits for every entry. Without dice the first has the `Value` to the end, and a
/// second, if it differs, that to the next reset. With dice there is a plane of shares for each count of no progress.
pub struct Table {
    pub name: String,
    /// With White to move, and with Black.
    pub summaries: Vec<Summary>,
    /// Those between turns.
    pub(super) layers: Vec<Layer>,
    pub(super) symmetries: Arc<Symmetries>,
    /// The halfmove clock that draws.
    pub(super) limit: Option<u16>,
    /// Some positions are worth more than a draw and less than a win, as a stalemate can be.
    pub(super) has_partial_wins: bool,
    /// Some step that resets the count of no progress does not simply draw.
    pub(super) has_telling_resets: bool,
    pub(super) planes: Planes,
}

pub(super) enum Planes {
    Plain(Vec<Vec<u16>>),
    Packed(Packed),
}

impl Planes {
    pub fn count(&self) -> usize {
        match self {
            Self::Plain(planes) => planes.len(),
            Self::Packed(packed) => packed.planes,
        }
    }

    #[inline]
    pub fn get(&self, plane: usize, entry: usize) -> u16 {
        match self {
            Self::Plain(planes) => planes[plane][entry],
            Self::Packed(packed) => packed.get(plane, entry),
        }
    }
}

impl Table {
    pub(super) fn entries(&self) -> usize {
        self.layers.last().map_or(0, Layer::end)
    }

    /// The result and its distance, as if there were no count of no progress (DTM).
    #[inline]
    pub(super) fn to_end(&self, entry: usize) -> Value {
        Value(self.planes.get(0, entry) as i16)
    }

    /// The result if this count does not run out, and the turns until it is reset or the game ends (DTZ).
    #[inline]
    pub(super) fn to_reset(&self, entry: usize) -> Value {
        Value(self.planes.get(self.planes.count() - 1, entry) as i16)
    }

    /// In a game of chance, what the side to move can expect at a halfmove clock.
    #[inline]
    pub(super) fn share(&self, entry: usize, clock: u16) -> f32 {
        unpack_share(self.planes.get(usize::from(clock).min(self.planes.count() - 1), entry))
    }
}
