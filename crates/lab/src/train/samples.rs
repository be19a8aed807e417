//! From stored games to samples: quiet positions as lists of active features, each with its target.

use super::data::{PlayedGame, Ply};
use super::targets::{lambda_for, targets};
use hensoku_core::Random;
use hensoku_core::board::{Army, MAX_ARMIES, PerArmy};
use hensoku_core::cpu::tuned;
use hensoku_core::game::MAX_STEPS;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::WHOLE;
use hensoku_core::variant::{Variant, with_ruleset};
use hensoku_engine::eval::{Evaluator, alternating_kinds};
use hensoku_engine::net::{Architecture, EvalTerms, Features, Form, ThreatFeatures, ThreatList};
use rand::RngExt;

/// It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sample {
    /// Where its features begin in `Samples::features`.
    pub first_feature: u32,
    /// The threat features come after the others.
    pub plain_features: u16,
    pub threat_features: u16,
    pub viewer: Army,
    /// For each seat, whether it sees the mirror image.
    pub is_mirrored: PerArmy<bool>,
    pub bucket: u8,
    pub appraisal: EvalTerms,
    /// The viewer's expected share of the point.
    pub target: f32,
}

#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    pub features: Vec<u32>,
}

impl Samples {
    pub fn clear(&mut self) {
        self.samples.clear();
        self.features.clear();
    }

    pub fn picks(&self) -> impl Iterator<Item = (&Self, &Sample)> {
        self.samples.iter().map(move |sample| (self, sample))
    }

    #[inline(always)]
    pub fn features_of(&self, sample: &Sample) -> &[u32] {
        let count = usize::from(sample.plain_features) + usize::from(sample.threat_features);
        &self.features[sample.first_feature as usize..][..count]
    }
}

/// Replays games, for whichever board class they have.
pub trait Sampler: Sync {
    /// Returns `None` if the game does not fit the rules.
    fn add_game(&self, game: &PlayedGame, random: &mut Random, samples: &mut Samples) -> Option<()>;

    /// The most samples that a position can give.
    fn viewers_per_position(&self) -> u64;
}

/// `positions` is how many the network is to be trained on.
pub fn sampler(variant: &Variant, architecture: Architecture, positions: u64) -> Box<dyn Sampler> {
    let lambda = lambda_for(variant.spec(), positions);
    with_ruleset!(&variant.ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        Box::new(Replayer { evaluator, features: Features::new(rules), architecture, lambda })
    })
}

struct Replayer<const W: usize> {
    evaluator: Evaluator<W>,
    features: Features,
    architecture: Architecture,
    lambda: f32,
}

impl<const W: usize> Sampler for Replayer<W> {
    fn add_game(&self, played: &PlayedGame, random: &mut Random, samples: &mut Samples) -> Option<()> {
        let rules = &*self.evaluator.rules;
        if played.shares.len() != usize::from(rules.spec.sides()) || played.shares.iter().any(|&share| share > WHOLE) {
            return None;
        }
        if played.plies.len() > MAX_STEPS {
            return None;
        }
        let line = self.replay(played)?;
        let search =
            |((pos, _), ply): (&(Position<W>, Step), &Ply)| Some((rules.spec.side_of(pos.turn.to_act()), ply.score?));
        let searches: Vec<_> = line.iter().zip(&played.plies).map(search).collect();
        let targets = targets(&rules.spec, self.lambda, &searches, &played.shares);
        for index in line.len() - played.positions()..line.len() {
            let (pos, step) = &line[index];
            if self.is_quiet(pos, *step) {
                for viewer in self.viewers(pos) {
                    self.add(pos, viewer, targets[index][rules.spec.side_of(viewer)], random, samples);
                }
            }
        }
        Some(())
    }

    fn viewers_per_position(&self) -> u64 {
        self.viewers(&self.evaluator.rules.start).count() as u64
    }
}

impl<const W: usize> Replayer<W> {
    /// Each position, with the step that was played in it.
    fn replay(&self, played: &PlayedGame) -> Option<Vec<(Position<W>, Step)>> {
        let rules = &*self.evaluator.rules;
        let mut pos = match &played.start {
            Some(fen) => rules.read_fen(fen, &mut Vec::new()).ok()?,
            None => rules.start,
        };
        let mut line = Vec::with_capacity(played.plies.len());
        let mut legal = Vec::new();
        for ply in &played.plies {
            legal = rules.steps_reusing(&pos, legal);
            let step = ply.step.among(&mut legal)?;
            line.push((pos, step));
            pos = rules.play(&pos, step);
        }
        Some(line)
    }

    /// Whether a search would rely on the evaluation here, to judge by the step that was best.
    fn is_quiet(&self, pos: &Position<W>, best: Step) -> bool {
        let rules = &*self.evaluator.rules;
        let is_wall_due = pos.turn.made > 0 && rules.spec.has_split_moves;
        let is_secret = pos.turn.is_placing && self.features.placing().is_none();
        if is_secret || is_wall_due {
            return false;
        }
        if pos.turn.actor.is_none() {
            return true;
        }
        // Without dice, a network judges a long turn only at its end.
        if rules.spec.has_fixed_long_turns() && pos.turn.made > 0 {
            return false;
        }
        let scope = rules.scope(pos);
        let promotes = best.is_move() && best.kind().is_some_and(|kind| !alternating_kinds(rules).contains(kind));
        let is_noisy = rules.victim(pos, best).is_some() || promotes;
        // Without quiescence, the evaluation has to allow for the captures to come.
        let lacks_quiescence = rules.spec.profile.has_long_turns || rules.spec.profile.lacks_quiet_moves;
        (!is_noisy || lacks_quiescence) && !scope.in_check() && !scope.compelled
    }

    /// The seats that a search might evaluate a position for.
    fn viewers(&self, pos: &Position<W>) -> impl Iterator<Item = Army> {
        let rules = &*self.evaluator.rules;
        rules.survivors(pos).filter(move |&seat| rules.is_multiplayer() || seat == pos.turn.seat)
    }

    fn add(&self, pos: &Position<W>, viewer: Army, target: f32, random: &mut Random, samples: &mut Samples) {
        let men = pos.occupied().count() as usize;
        let mut threat_list = ThreatList::default();
        let mut threats = ThreatFeatures::new(&mut threat_list, pos.turn.seat, true);
        let appraisal = match self.architecture.form {
            Form::Standalone => EvalTerms::new(0, self.features.phase(men), []),
            Form::Correction | Form::Terms => tuned(
                #[inline(always)]
                || self.evaluator.eval_terms(pos, viewer, &mut threats),
            ),
        };
        let threats = if self.architecture.threat_width > 0 { threats.active() } else { &[] };

        let list = &mut samples.features;
        let first_feature = list.len();
        list.push(self.features.bias() as u32);
        list.extend(pos.men().iter().map(|cell| self.features.of_man(pos.at(cell), cell) as u32));
        self.features.for_each_other_feature(pos, |feature| list.push(feature as u32));
        let plain_features = list.len() - first_feature;
        list.extend(threats.iter().map(|&threat| self.features.first_threat() as u32 + u32::from(threat)));

        samples.samples.push(Sample {
            first_feature: first_feature as u32,
            plain_features: plain_features as u16,
            threat_features: threats.len() as u16,
            viewer,
            is_mirrored: self.orientations(pos, random.random()),
            bucket: self.features.output_bucket(men, self.architecture.output_buckets) as u8,
            appraisal,
            target,
        });
    }

    /// Where no king decides, the position is mirrored at random, which doubles the data.
    fn orientations(&self, pos: &Position<W>, is_flipped: bool) -> PerArmy<bool> {
        let mut is_mirrored = [is_flipped; MAX_ARMIES];
        if self.architecture.mirrors {
            for seat in self.evaluator.rules.spec.board.armies() {
                is_mirrored[seat] = self.features.king_wing(pos, seat).unwrap_or(is_flipped);
            }
        }
        is_mirrored
    }
}
