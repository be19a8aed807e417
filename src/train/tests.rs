use super::archive::PlayedGame;
use super::lessons::{CENTIPAWNS_PER_LOGIT, Sample, expectation};
use super::model::{Model, UNIT};
use super::*;
use crate::net::WIDTHS;
use crate::net::tests::{random_records, random_weights, start_of};
use crate::variant::tests::names;
use rand::SeedableRng;

/// Samples from a random game, each with the record that it was taken from.
fn random_samples(start: &Record, steps: usize) -> Vec<(Sample, Record)> {
    let (inputs, records) = (start.inputs(), random_records(start.clone(), steps));
    let samples = |[before, after]: &[Record; 2]| {
        let sightings = after.sightings(&inputs, before.played()).into_iter();
        Vec::from_iter(sightings.map(|sighting| (Sample { sighting, target: 0.3 }, before.clone())))
    };
    records.array_windows().flat_map(samples).collect()
}

fn model_of(start: &Record, weights: &Weights) -> (Model, Vec<f32>) {
    let model = Model::new(&start.inputs(), weights.header.width, start.variant.spec().sides());
    let numbers = model.real_numbers(weights);
    (model, numbers)
}

#[test]
fn the_network_that_plays_is_the_one_that_is_fitted() {
    names().par_iter().zip(WIDTHS.repeat(names().len())).for_each(|(name, width)| {
        let mut start = start_of(name);
        let weights = random_weights(&start, width);
        start.use_weights(Some(&weights)).unwrap();
        let ((model, numbers), samples) = (model_of(&start, &weights), random_samples(&start, 80));
        let mut gradient = numbers.clone();
        assert!(!samples.is_empty(), "{name}");
        for (sample, record) in samples {
            let real = model.study(&numbers, &sample, false, &mut gradient);
            let whole = record.evaluation(sample.sighting.viewer);
            assert!((real - whole as f32).abs() < 3.5, "{name}: {real} and {whole} in {}", record.fen());
        }
    });
}

#[test]
fn gradients_equal_finite_differences() {
    const NUDGE: f32 = 1.0 / 512.0;
    for (name, is_mirrored) in [("chess", true), ("crazyhouse", false), ("dice", false), ("trichess", false)] {
        let start = start_of(name);
        let (model, mut numbers) = model_of(&start, &random_weights(&start, 16));
        let (sample, _) = random_samples(&start, 40).pop().unwrap();
        let [mut gradient, mut unused] = [(); 2].map(|()| vec![0.0; numbers.len()]);
        model.study(&numbers, &sample, is_mirrored, &mut gradient);
        let mut loss = |numbers: &[f32]| {
            let centipawns = model.study(numbers, &sample, is_mirrored, &mut unused);
            // A share near 1 needs double precision.
            let odds_against = (-f64::from(centipawns / CENTIPAWNS_PER_LOGIT)).exp();
            let (share, target) = (1.0 / (1.0 + f64::from(start.variant.spec().sides() - 1) * odds_against), 0.3);
            -(target * share.ln() + (1.0 - target) * (1.0 - share).ln()) * f64::from(CENTIPAWNS_PER_LOGIT / UNIT)
        };
        let largest = gradient.iter().fold(0.0_f32, |largest, slope| largest.max(slope.abs()));
        assert!(largest > 0.01, "{name}");
        for index in 0..numbers.len() {
            let [below, above, _] = [-NUDGE, 2.0 * NUDGE, -NUDGE].map(|change| {
                numbers[index] += change;
                loss(&numbers)
            });
            let slope = ((above - below) / f64::from(2.0 * NUDGE)) as f32;
            assert!(
                (slope - gradient[index]).abs() < 0.01 * largest,
                "{name}: {slope} and {} at {index}",
                gradient[index]
            );
        }
    }
}

#[test]
fn fitting_finds_what_the_derived_evaluation_lacks() {
    let (start, mut random) = (start_of("mini5x6"), Random::seed_from_u64(3));
    let (inputs, mut samples) = (start.inputs(), random_samples(&start, 200));
    // In truth White is two pawns better off than the derived evaluation says, wherever its first man is unmoved.
    let telling = samples[0].0.sighting.inputs[0];
    let truth = |sample: &Sample| {
        let bonus = if sample.sighting.inputs.contains(&telling) { 200 } else { 0 };
        (sample.sighting.appraisal.whole() + if sample.sighting.viewer.index() == 0 { bonus } else { -bonus }) as f32
    };
    samples.iter_mut().for_each(|(sample, _)| sample.target = expectation(truth(sample), 2));
    let neutral = Weights::neutral(&start.variant, inputs.layout.clone(), 16);
    let many = Vec::from_iter(samples.iter().map(|(sample, _)| sample).cycle().take(50_000));
    let fitted = Fitter::new(&inputs, start.variant.spec(), neutral.clone(), Reach::Network, &mut random).fit(
        &many,
        &mut random,
        || 0.0,
    );
    let error = |weights: &Weights| {
        let (model, numbers) = model_of(&start, weights);
        let mut gradient = numbers.clone();
        let miss = |sample| expectation(model.study(&numbers, sample, false, &mut gradient), 2);
        let shares = samples.iter().map(|(sample, _)| sample).map(miss);
        shares.zip(&samples).map(|(share, (sample, _))| (share - sample.target).powi(2)).sum::<f32>()
    };
    assert!(error(&fitted) < error(&neutral) / 4.0, "{} and {}", error(&fitted), error(&neutral));
}

#[test]
fn the_terms_can_be_fitted_and_stored_without_a_network() {
    let (start, mut random) = (start_of("chess"), Random::seed_from_u64(3));
    let (inputs, mut samples) = (start.inputs(), random_samples(&start, 60));
    // In truth mobility counts twice.
    let truth = |sample: &Sample| sample.sighting.appraisal.whole() + sample.sighting.appraisal.terms[2];
    samples.iter_mut().for_each(|(sample, _)| sample.target = expectation(truth(sample) as f32, 2));
    let neutral = Weights::neutral(&start.variant, inputs.layout.clone(), 16);
    let many = Vec::from_iter(samples.iter().map(|(sample, _)| sample).cycle().take(200_000));
    let mut fitter = Fitter::new(&inputs, start.variant.spec(), neutral, Reach::Terms, &mut random);
    let file = fitter.fit(&many, &mut random, || 0.0).to_bytes();
    let tuned = Weights::from_bytes(&file).unwrap();
    assert!(file.len() < 2000 && !tuned.has_network());
    let error = |weights: Option<&Weights>| {
        let miss = |(sample, mut record): (&Sample, Record)| {
            record.use_weights(weights).unwrap();
            (record.evaluation(sample.sighting.viewer) - truth(sample)).abs()
        };
        samples.iter().map(|(sample, record)| miss((sample, record.clone()))).sum::<i32>()
    };
    assert!(error(Some(&tuned)) < error(None) / 4, "{} and {}", error(Some(&tuned)), error(None));
}

#[test]
fn a_target_leans_from_the_score_to_the_result() {
    let (start, turns) = (start_of("chess"), "f2f3 e7e5 g2g4 d8h4".into());
    let game = PlayedGame { turns, scores: vec![None, Some(0), Some(0), Some(0)], shares: vec![0.0, 1.0] };
    let samples = samples_of(&game, &start, &start.inputs()).unwrap();
    let for_black =
        |sample: &Sample| if sample.sighting.viewer.index() == 1 { sample.target } else { 1.0 - sample.target };
    let [last, second, first] = samples.iter().map(for_black).collect::<Vec<_>>()[..] else { panic!("three turns") };
    assert!(1.0 > last && last > second && second > first && first > 0.5);
}

#[test]
fn only_a_clear_lead_wins_a_match() {
    let is_won = |points: &[f64], times| {
        Outcome::of(&Vec::from_iter(points.iter().map(|&won| (won, 2.0))).repeat(times), 2).superiority() >= CONFIDENCE
    };
    assert!(is_won(&[2.0, 1.0, 1.5, 0.5], 20) && is_won(&[2.0], 10));
    assert!(!is_won(&[2.0, 0.0, 1.5, 1.0], 3) && !is_won(&[2.0], 9) && !is_won(&[1.0], 50) && !is_won(&[0.0], 50));
}
