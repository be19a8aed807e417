//! Adam, on factorised weights, with a pull towards where each weight began.
//!
//! The pull keeps what a network has learnt from games that are gone, or from another game.

use super::factoriser::Factoriser;
use super::floats::Row;
use super::model::{MAX_OUTPUT_WEIGHT, Matrix, Model, TILE};
use hensoku_core::Random;
use hensoku_core::cpu::tuned;
use hensoku_engine::net::{Form, PSQT_VALUES};
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Gradients are sums over a batch, so this is larger than usual.
const EPSILON: f32 = 1e-2;
/// Keeps the moments of weights that no sample reaches from becoming subnormal, which is slow.
const LEAST_SLOPE: f32 = 1e-9;

// A new neuron has random weights, a bias that lets it fire, and output weights of either sign.
const INITIAL_SPREAD: f32 = 0.03;
const INITIAL_BIAS: f32 = 0.4;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.3;

/// What is learnt about one tile's rows, the shared ones included.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TileState {
    parameters: Vec<Row>,
    anchors: Vec<Row>,
    /// Scales the pull towards the anchors.
    stiffness: f32,
    first_moments: Vec<Row>,
    second_moments: Vec<Row>,
}

impl TileState {
    fn at(parameters: Vec<Row>, stiffness: f32) -> Self {
        let zeros = vec![Row::ZERO; parameters.len()];
        Self { anchors: parameters.clone(), parameters, stiffness, first_moments: zeros.clone(), second_moments: zeros }
    }

    fn has_rows(&self, rows: usize) -> bool {
        [&self.parameters, &self.anchors, &self.first_moments, &self.second_moments].iter().all(|all| all.len() == rows)
    }
}

/// How hard weights are pulled back to where they began.
#[derive(Clone, Copy)]
pub struct Stiffness {
    /// Of tiles that have learnt before.
    pub inherited: f32,
    /// Of tiles that begin at random.
    pub fresh: f32,
}

/// One step's settings.
#[derive(Clone, Copy)]
pub struct Update {
    pub learning_rate: f32,
    /// Counts the steps since the moments were cleared, from 1.
    pub number: u64,
    /// The batch as a share of all the data, which is the share of the prior that it has to carry.
    pub prior_share: f32,
}

struct Tile {
    factoriser: Factoriser,
    state: TileState,
    gradient: Vec<Row>,
}

pub struct Optimiser {
    pub model: Model,
    tiles: Vec<Tile>,
    /// The weights as the passes need them.
    pub weights: Matrix,
}

impl Optimiser {
    /// Begins at `weights`, of which so many neurons are in use. The others get random weights.
    pub fn new(model: Model, weights: Matrix, in_use: usize, stiffness: Stiffness, random: &mut Random) -> Self {
        let mut states = Vec::new();
        for (tile, mut rows) in weights.into_iter().enumerate() {
            let factoriser = Factoriser::new(&model, tile);
            rows.resize(factoriser.priors.len(), Row::ZERO);
            if model.architecture.form != Form::Terms {
                initialise(&model, &factoriser, tile, in_use, &mut rows, random);
            }
            states.push(TileState::at(rows, if tile * TILE < in_use { stiffness.inherited } else { stiffness.fresh }));
        }
        Self::resume(model, states).expect("the states were made for this model")
    }

    /// Returns `None` if the states are not for such a model.
    pub fn resume(model: Model, states: Vec<TileState>) -> Option<Self> {
        if states.len() != model.tiles() {
            return None;
        }
        let mut weights = model.zeros();
        let mut tiles = Vec::new();
        for (tile, state) in states.into_iter().enumerate() {
            let factoriser = Factoriser::new(&model, tile);
            if !state.has_rows(factoriser.priors.len()) {
                return None;
            }
            factoriser.fold(&state.parameters, &mut weights[tile]);
            tiles.push(Tile { gradient: vec![Row::ZERO; state.parameters.len()], factoriser, state });
        }
        Some(Self { model, tiles, weights })
    }

    pub fn states(&self) -> Vec<TileState> {
        self.tiles.iter().map(|tile| tile.state.clone()).collect()
    }

    /// The same function, in a model that has more tiles.
    pub fn widened(&self, model: Model, stiffness: Stiffness, random: &mut Random) -> Option<Self> {
        let zeros = model.zeros();
        let fresh = Self::new(model, zeros, self.model.architecture.width, stiffness, random);
        let mut states = self.states();
        states.extend(fresh.states().into_iter().skip(self.tiles.len()));
        Self::resume(fresh.model, states)
    }

    #[cfg(test)]
    pub fn stiffness_of_tiles(&self) -> Vec<f32> {
        self.tiles.iter().map(|tile| tile.state.stiffness).collect()
    }

    pub fn limit_stiffness(&mut self, limit: f32) {
        for tile in &mut self.tiles {
            tile.state.stiffness = tile.state.stiffness.min(limit);
        }
    }

    pub fn clear_moments(&mut self) {
        for tile in &mut self.tiles {
            tile.state.first_moments.fill(Row::ZERO);
            tile.state.second_moments.fill(Row::ZERO);
        }
    }

    /// Goes back to what `states` gave.
    pub fn restore(&mut self, states: Vec<TileState>) {
        for ((tile, weights), state) in self.tiles.iter_mut().zip(&mut self.weights).zip(states) {
            tile.factoriser.fold(&state.parameters, weights);
            tile.state = state;
        }
    }

    /// Moves every weight towards where it began.
    pub fn keep_share_of_change(&mut self, share: f32) {
        for (tile, weights) in self.tiles.iter_mut().zip(&mut self.weights) {
            for (row, anchors) in tile.state.parameters.iter_mut().zip(&tile.state.anchors) {
                for (parameter, anchor) in row.0.iter_mut().zip(anchors.0) {
                    *parameter = anchor + share * (*parameter - anchor);
                }
            }
            tile.factoriser.fold(&tile.state.parameters, weights);
        }
    }

    /// Steps down the gradient that the `parts` add up to.
    pub fn step(&mut self, parts: &[&Matrix], update: Update) {
        let model = &self.model;
        self.tiles.par_iter_mut().zip(&mut self.weights).enumerate().for_each(|(index, (tile, weights))| {
            tuned(
                #[inline(always)]
                || {
                    tile.collect_gradient(model, parts, index);
                    tile.descend(update, index == 0);
                    tile.factoriser.fold(&tile.state.parameters, weights);
                    tile.clip_output_weights(model, weights);
                },
            );
        });
    }
}

impl Tile {
    #[inline(always)]
    fn collect_gradient(&mut self, model: &Model, parts: &[&Matrix], tile: usize) {
        let rows = self.factoriser.shared.len();
        self.gradient[..rows].copy_from_slice(&parts[0][tile]);
        for part in &parts[1..] {
            for (sum, row) in self.gradient.iter_mut().zip(&part[tile]) {
                sum.add(row);
            }
        }
        if model.architecture.form == Form::Terms {
            self.gradient[model.output_row(0, 0)..].fill(Row::ZERO);
        }
        self.factoriser.spread(&mut self.gradient);
    }

    #[inline(always)]
    fn descend(&mut self, update: Update, has_psqt: bool) {
        // Only the second moment is corrected for its start at 0, so the first steps are a warm-up.
        let rate = update.learning_rate * (1.0 - BETA_2.powf(update.number as f32)).sqrt();
        let state = &mut self.state;
        let strength = update.prior_share * state.stiffness;
        for (row, prior) in self.factoriser.priors.iter().enumerate() {
            let mut pulls = [prior.neurons * strength; TILE];
            if has_psqt {
                pulls[..PSQT_VALUES].fill(prior.psqt * strength);
            }
            let gradient = self.gradient[row].0;
            let anchors = state.anchors[row].0;
            let mut parameters = state.parameters[row].0;
            let mut first = state.first_moments[row].0;
            let mut second = state.second_moments[row].0;
            for neuron in 0..TILE {
                let slope = gradient[neuron] + pulls[neuron] * (parameters[neuron] - anchors[neuron]) + LEAST_SLOPE;
                first[neuron] += (1.0 - BETA_1) * (slope - first[neuron]);
                second[neuron] += (1.0 - BETA_2) * (slope * slope - second[neuron]);
                parameters[neuron] -= rate * first[neuron] / (second[neuron].sqrt() + EPSILON);
            }
            state.parameters[row] = Row(parameters);
            state.first_moments[row] = Row(first);
            state.second_moments[row] = Row(second);
        }
    }

    fn clip_output_weights(&mut self, model: &Model, weights: &mut [Row]) {
        let rows = model.output_row(0, 0)..model.feature_row(0);
        let mut has_clipped = false;
        for (sums, own) in weights[rows.clone()].iter().zip(&mut self.state.parameters[rows]) {
            for (sum, own) in sums.0.iter().zip(&mut own.0) {
                let excess = sum - sum.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT);
                *own -= excess;
                has_clipped |= excess != 0.0;
            }
        }
        if has_clipped {
            self.factoriser.fold(&self.state.parameters, weights);
        }
    }
}

/// New neurons come in twins with opposite output weights, so they change no evaluation until they have learnt.
fn initialise(
    model: &Model,
    factoriser: &Factoriser,
    tile: usize,
    in_use: usize,
    rows: &mut [Row],
    random: &mut Random,
) {
    let first_neuron = tile * TILE;
    let first = in_use.max(PSQT_VALUES).saturating_sub(first_neuron);
    let end = (model.architecture.width - first_neuron).min(TILE);
    let feature_rows = &factoriser.shared[model.feature_row(0)..];
    for twins in (first..end).step_by(2) {
        for &row in feature_rows.iter().flatten() {
            rows[row].0[twins..twins + 2].fill(random.random_range(-INITIAL_SPREAD..INITIAL_SPREAD));
        }
        for army in 0..model.seats {
            let bias = model.feature_row(model.features.bias() + army);
            rows[bias].0[twins..twins + 2].fill(INITIAL_BIAS);
        }
        for (perspective, &psqt_share) in model.features.psqt_shares.iter().enumerate() {
            let shared = factoriser.shared[model.output_row(0, perspective)][0];
            let weight = INITIAL_OUTPUT_WEIGHT * psqt_share as f32 / 2.0;
            rows[shared].0[twins..twins + 2].copy_from_slice(&[weight, -weight]);
        }
    }
}
