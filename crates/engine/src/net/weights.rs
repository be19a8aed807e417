//! A network's quantised weights, with the game that they fit and how they came about.

use super::layout::{Feature, Layout};
use super::{Architecture, Damage, Features, Form, GameMismatch, Identity, TERMS};
use crate::search::TunedValues;
use hensoku_core::variant::Variant;
use serde::{Deserialize, Serialize};

/// What 1 is stored as in a feature's weights. The activation clips there (QA).
pub const FEATURE_SCALE: i32 = 256;
/// What 1 is stored as in the output weights (QB).
pub const OUTPUT_SCALE: i32 = 64;
/// What 1 is stored as in the weight of a term of the derived evaluation.
pub const TERM_SCALE: i32 = 1024;

/// Why weights cannot be used, in words that follow the name of their file.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Hensoku weights file")]
    Foreign,
    #[error("it has format {found}, from a later version of Hensoku; this one reads {newest}")]
    TooNew { found: u32, newest: u32 },
    #[error("it is damaged: {0}")]
    Damaged(Damage),
    #[error(transparent)]
    GameMismatch(#[from] GameMismatch),
    #[error("it is for {found} players, not for {wanted}")]
    OtherSeats { found: usize, wanted: usize },
}

/// How a network was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The program and its version.
    pub trainer: String,
    /// The game of the network that training started from.
    pub parent: Option<String>,
    /// What that network had learnt from, with a share of what its own parent had. Format 1 does not say.
    #[serde(default)]
    pub parent_positions: u64,
    /// How many networks in a row have each beaten the one before.
    pub generation: u32,
    /// All the self-play of this game that went into it.
    pub games: u64,
    pub positions: u64,
}

/// All of a weights file but its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub game: Identity,
    pub provenance: Provenance,
    pub architecture: Architecture,
    pub layout: Layout,
    /// What `hensoku tune` has found.
    #[serde(default)]
    pub search: TunedValues,
}

impl Header {
    fn first_output_weight(&self) -> usize {
        self.layout.size() * self.architecture.width
    }

    fn first_term_weight(&self) -> usize {
        let Architecture { output_buckets, width, .. } = self.architecture;
        self.first_output_weight() + output_buckets * self.layout.armies * width
    }

    /// How many numbers the weights of this header have.
    pub fn numbers(&self) -> usize {
        self.first_term_weight() + self.architecture.output_buckets * TERMS
    }
}

/// A network as it is stored and trained. `Network` has it laid out for inference.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub header: Header,
    /// Each feature's weights, then each bucket's output weights, then each bucket's term weights.
    pub numbers: Vec<i16>,
}

impl Weights {
    /// Weights that leave the derived evaluation as it is.
    pub fn neutral(variant: &Variant) -> Self {
        Self::zeroed(variant, Architecture::TERMS).terms_alone()
    }

    pub fn zeroed(variant: &Variant, architecture: Architecture) -> Self {
        let layout = Features::of(variant).layout;
        let header = Header {
            game: Identity::of(variant),
            provenance: Provenance::default(),
            architecture,
            layout,
            search: TunedValues::new(),
        };
        Self { numbers: vec![0; header.numbers()], header }
    }

    /// Whether the weights leave the derived evaluation as it is.
    pub fn is_neutral(&self) -> bool {
        self.numbers.iter().all(|&number| number == 0)
    }

    /// Whether the weights do more than weigh the terms of the derived evaluation anew.
    pub fn has_network(&self) -> bool {
        self.header.architecture.form != Form::Terms
    }

    /// What a feature adds to an accumulator.
    pub fn feature_weights(&self, feature: usize) -> &[i16] {
        let width = self.header.architecture.width;
        &self.numbers[feature * width..][..width]
    }

    /// Perspectives count from the viewer's own.
    pub fn output_weights(&self, bucket: usize, perspective: usize) -> &[i16] {
        let width = self.header.architecture.width;
        let row = bucket * self.header.layout.armies + perspective;
        &self.numbers[self.header.first_output_weight() + row * width..][..width]
    }

    /// What each term of the derived evaluation gains in weight, in parts of `TERM_SCALE`.
    pub fn term_weights(&self, bucket: usize) -> [i16; TERMS] {
        let (buckets, _) = self.numbers[self.header.first_term_weight()..].as_chunks();
        buckets[bucket]
    }

    /// By bucket.
    pub fn term_weights_mut(&mut self) -> &mut [[i16; TERMS]] {
        let first = self.header.first_term_weight();
        let (buckets, _) = self.numbers[first..].as_chunks_mut();
        buckets
    }

    /// The first bucket's term weights with no features, which makes a small file.
    pub fn terms_alone(&self) -> Self {
        let layout = Layout { armies: self.header.layout.armies, ..Layout::default() };
        let header = Header { layout, architecture: Architecture::TERMS, ..self.header.clone() };
        let mut numbers = vec![0; header.first_term_weight()];
        numbers.extend(self.term_weights(0));
        Self { header, numbers }
    }

    /// A network scales the derived evaluation down, and makes up for it only in what it has seen. This gives the rules'
    /// own term its full weight back.
    pub(super) fn restore_rules_term(&mut self) {
        for [whole, .., rules] in self.term_weights_mut() {
            *rules = (*rules).max(whole.saturating_neg());
        }
    }

    /// The same network on other features. One that is new takes after the plain form of its piece, or else is 0.
    pub fn adapted(&self, layout: &Layout) -> Result<Self, WeightsError> {
        let old = &self.header.layout;
        if old.armies != layout.armies {
            return Err(WeightsError::OtherSeats { found: old.armies, wanted: layout.armies });
        }

        let sources = FeatureSources::new(old, layout);
        let mut numbers = Vec::new();
        for feature in layout.all() {
            match sources.of(feature) {
                Some(source) => numbers.extend_from_slice(self.feature_weights(old.index(source))),
                None => numbers.resize(numbers.len() + self.header.architecture.width, 0),
            }
        }
        numbers.extend_from_slice(&self.numbers[self.header.first_output_weight()..]);

        let header = Header { layout: layout.clone(), ..self.header.clone() };
        Ok(Self { header, numbers })
    }
}

/// For each cell, plane and mark of a new layout, its index in an old one.
struct FeatureSources {
    places: Vec<Option<usize>>,
    planes: Vec<Option<usize>>,
    marks: Vec<Option<usize>>,
}

impl FeatureSources {
    fn new(old: &Layout, new: &Layout) -> Self {
        let find = |names: &[String], name: &str| names.iter().position(|other| other == name);
        // A plane's name is that of its piece, and then those of its flags.
        let find_plain_piece = |name: &str| find(&old.planes, name.split(' ').next()?);
        Self {
            places: new.cells.iter().map(|name| find(&old.cells, name)).collect(),
            planes: new.planes.iter().map(|name| find(&old.planes, name).or_else(|| find_plain_piece(name))).collect(),
            marks: new.marks.iter().map(|name| find(&old.marks, name)).collect(),
        }
    }

    fn of(&self, feature: Feature) -> Option<Feature> {
        match feature {
            Feature::Placed { plane, army, place } => {
                Some(Feature::Placed { plane: self.planes[plane]?, army, place: self.places[place]? })
            }
            Feature::Mark { mark, army } => Some(Feature::Mark { mark: self.marks[mark]?, army }),
        }
    }
}
