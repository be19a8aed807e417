//! The network in training: how it begins, resumes and widens, and the weights that it gives.

use super::checkpoint::{Checkpoint, Lineage};
use super::data::Amount;
use super::gate::Contender;
use super::model::Model;
use super::optimiser::{Optimiser, Stiffness};
use super::parent::positions_from_parent;
use super::targets::{Curve, is_noisy};
use hensoku_core::Random;
use hensoku_core::variant::Variant;
use hensoku_engine::net::{Architecture, Features, Form, Provenance, TERM_SCALE, Weights};
use hensoku_play::files::FileError;
use std::path::Path;

/// Where a network begins, unless it is asked to be wider. Data that pays for more neurons brings them.
const FIRST_WIDTH: usize = 32;
const FIRST_STANDALONE_WIDTH: usize = 256;
const THREAT_WIDTH: usize = 32;
const OUTPUT_BUCKETS: usize = 4;

/// Inherited weights are held twice as firmly as new ones when they have learnt from so many positions of their game.
/// From there the pull grows with the root of the positions, which gives the lowest held-out loss.
const OWN_POSITIONS_OF_PRIOR: f32 = 20_000.0;
/// Another game's positions count for far less, since the weights may have a long way to go.
const PARENT_POSITIONS_OF_PRIOR: f32 = 2e6;
/// Where most of a game's course is noise, each position is believed less.
const NOISY_STIFFNESS: f32 = 4.0;
/// A guess, until a training has been timed.
const SECONDS_PER_POSITION: f64 = 3e-6;
/// Below this, the proportions of tuned terms would be mostly noise.
const SMALLEST_TERM_SCALE: f32 = 0.4;

/// What a user has asked for. The rest follows from the network that training starts from.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub form: Option<Form>,
    pub width: Option<usize>,
}

impl Wishes {
    fn are_met_by(self, architecture: Architecture) -> bool {
        self.form.is_none_or(|form| form == architecture.form)
            && self.width.is_none_or(|width| width == architecture.width)
    }

    fn architecture(self, variant: &Variant, source: Architecture) -> Architecture {
        let form = self.form.unwrap_or(if source.form == Form::Terms { Form::Correction } else { source.form });
        let first_width = match form {
            Form::Terms => return Architecture::TERMS,
            Form::Correction => FIRST_WIDTH,
            Form::Standalone => FIRST_STANDALONE_WIDTH,
        };
        let width = self.width.unwrap_or(if form == source.form { source.width.max(first_width) } else { first_width });
        let has_threats = form == Form::Correction && !variant.spec().board.is_multiplayer();
        let threat_width = if has_threats { THREAT_WIDTH.max(source.threat_width).min(width) } else { 0 };
        Architecture { form, width, threat_width, output_buckets: OUTPUT_BUCKETS, mirrors: true }
    }
}

pub struct Student {
    pub lineage: Lineage,
    pub optimiser: Optimiser,
}

fn model_of(variant: &Variant, architecture: Architecture) -> Model {
    Model::new(Features::of(variant), architecture, Curve::of(variant.spec()))
}

/// For weights that have learnt from games that are gone: the `inherited` ones, and those of a parent.
/// So many positions are `at_hand`.
fn stiffness(variant: &Variant, inherited: Amount, provenance: &Provenance, at_hand: u64) -> Stiffness {
    let fresh = if is_noisy(variant.spec()) { NOISY_STIFFNESS } else { 1.0 };
    let own = inherited.positions as f32;
    let parents = positions_from_parent(provenance);
    let for_own = (own / OWN_POSITIONS_OF_PRIOR).sqrt() * still_needed(own, at_hand);
    let for_parent = parents / PARENT_POSITIONS_OF_PRIOR * still_needed(parents, at_hand);
    Stiffness { fresh, inherited: fresh * (1.0 + for_own + for_parent) }
}

/// How much `lost` positions still count, from 0 to 1. Those at hand come from a stronger network, so they take over
/// once they are as many.
fn still_needed(lost: f32, at_hand: u64) -> f32 {
    1.0 / (1.0 + (at_hand as f32 / lost.max(1.0)).powi(2))
}

impl Student {
    /// Begins from the `best` network, or from another game's. Either has as many seats as this game.
    pub fn new(
        variant: &Variant,
        best: &Weights,
        parent: Option<&Weights>,
        wishes: Wishes,
        at_hand: Amount,
        random: &mut Random,
    ) -> Self {
        let source = parent.unwrap_or(best);
        let old = source.header.architecture;
        let architecture = wishes.architecture(variant, old);
        let model = model_of(variant, architecture);
        let keeps_weights = old.form == architecture.form && old.width <= architecture.width;

        let Provenance { games, positions, .. } = best.header.provenance;
        let has_inherited = keeps_weights && parent.is_none();
        let inherited =
            if has_inherited { Amount { games, positions }.saturating_sub(at_hand) } else { Amount::default() };

        let mut header = Weights::zeroed(variant, architecture).header;
        header.provenance.trainer = hensoku_play::NAME_AND_VERSION.into();
        if keeps_weights {
            header.provenance.parent.clone_from(&source.header.provenance.parent);
            header.provenance.parent_positions = source.header.provenance.parent_positions;
        }
        let stiffness = stiffness(variant, inherited, &header.provenance, 0);
        let lineage = Lineage {
            header,
            parent: parent.map(Weights::checksum),
            networks: [best.checksum(); 2],
            inherited,
            has_won: false,
            trained_on: 0,
            last_trial: inherited.positions,
            schedule: None,
            seconds_per_position: SECONDS_PER_POSITION,
        };
        let source = source.adapted(&model.features.layout).expect("it has played this game");
        let weights = if keeps_weights { model.dequantise(&source) } else { model.zeros() };
        let in_use = if keeps_weights { old.width } else { 0 };
        Self { lineage, optimiser: Optimiser::new(model, weights, in_use, stiffness, random) }
    }

    /// Returns `None` if the checkpoint does not go with this game, this best network and these wishes.
    pub fn resume(checkpoint: Checkpoint, variant: &Variant, best: &Weights, wishes: Wishes) -> Option<Self> {
        let Checkpoint { lineage, tiles } = checkpoint;
        let architecture = lineage.header.architecture;
        // Terms are tuned only for as long as that is asked for.
        let is_wanted = wishes.are_met_by(architecture) && (architecture.form != Form::Terms || wishes.form.is_some());
        let model = model_of(variant, architecture);
        let is_current = lineage.header.game.admit(variant).is_ok()
            && lineage.header.layout == model.features.layout
            && lineage.networks.contains(&best.checksum());
        if !is_wanted || !is_current {
            return None;
        }
        Some(Self { lineage, optimiser: Optimiser::resume(model, tiles)? })
    }

    pub fn architecture(&self) -> Architecture {
        self.lineage.header.architecture
    }

    /// Lets go of the first weights, as far as the positions that it trains on allow.
    pub fn loosen(&mut self, variant: &Variant) {
        self.optimiser.limit_stiffness(self.stiffness(variant).inherited);
    }

    fn stiffness(&self, variant: &Variant) -> Stiffness {
        let Lineage { inherited, header, trained_on, .. } = &self.lineage;
        stiffness(variant, *inherited, &header.provenance, *trained_on)
    }

    /// The same evaluation with twice the neurons, if it can have that many.
    pub fn widened(&self, variant: &Variant, random: &mut Random) -> Option<Self> {
        let mut lineage = self.lineage.clone();
        let architecture = &mut lineage.header.architecture;
        architecture.width *= 2;
        if architecture.form == Form::Terms || !architecture.is_sound() {
            return None;
        }
        let model = model_of(variant, *architecture);
        let optimiser = self.optimiser.widened(model, self.stiffness(variant), random)?;
        Some(Self { lineage, optimiser })
    }

    /// A standalone network that has learnt nothing yet, to take this one's place.
    pub fn standalone_rival(&self, variant: &Variant, random: &mut Random) -> Self {
        let wishes = Wishes { form: Some(Form::Standalone), width: None };
        let fresh = Self::new(variant, &Weights::neutral(variant), None, wishes, Amount::default(), random);
        let lineage = Lineage {
            header: fresh.lineage.header,
            inherited: Amount::default(),
            has_won: false,
            ..self.lineage.clone()
        };
        Self { lineage, optimiser: fresh.optimiser }
    }

    /// As they stand, to follow the `best` network. `at_hand` is the data that they were trained on.
    pub fn weights(&self, best: &Weights, at_hand: Amount) -> Weights {
        let numbers = self.optimiser.model.quantise(&self.optimiser.weights);
        let mut weights = Weights { header: self.lineage.header.clone(), numbers };
        let learnt_from = self.lineage.inherited + at_hand;
        weights.header.search.clone_from(&best.header.search);
        let provenance = &mut weights.header.provenance;
        provenance.generation = best.header.provenance.generation.saturating_add(1);
        provenance.games = learnt_from.games;
        provenance.positions = learnt_from.positions;
        if weights.has_network() { weights } else { in_proportion(weights.terms_alone()) }
    }

    pub fn contender(&self, best: &Contender, at_hand: Amount) -> Contender {
        Contender::new(&best.game, self.weights(&best.weights, at_hand)).expect("it was made for this game")
    }
}

pub fn save(lineage: &Lineage, optimiser: &Optimiser, path: &Path) -> Result<(), FileError> {
    Checkpoint { lineage: lineage.clone(), tiles: optimiser.states() }.write(path)
}

/// Where results are hard to foresee training shrinks every term, but the search's margins stay as they are. So only
/// the proportions are kept.
fn in_proportion(mut weights: Weights) -> Weights {
    let [whole, parts @ ..] = &mut weights.term_weights_mut()[0];
    let scale = (1.0 + f32::from(*whole) / TERM_SCALE as f32).max(SMALLEST_TERM_SCALE);
    *whole = 0;
    for part in parts {
        *part = (f32::from(*part) / scale).round() as i16;
    }
    weights
}
