use super::backprop::{Pass, Pick, UNIT};
use super::checkpoint::Checkpoint;
use super::data::{Amount, DataSet, PlayedGame, Ply, StepNumber};
use super::model::{Matrix, Model, TILE};
use super::samples::{Samples, sampler};
use super::shrinkage::shrink;
use super::starts::Start;
use super::student::{Student, save};
use super::targets::{CENTIPAWNS_PER_LOGIT, Curve, lambda_for, targets};
use super::trainer::{Schedule, Trainer, loss};
use super::*;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{Architecture, Features, Form, Weights};
use hensoku_engine::search::Assessment;
use hensoku_engine::testing::{ARCHITECTURES, games_and_architectures, random_weights, start_of};
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use tempfile::TempDir;

/// A drawn game of random steps, with the game before each. `score` stands in for the search.
fn random_game(start: &Game, steps: usize, seed: u64, score: impl Fn(&Game) -> i32) -> (PlayedGame, Vec<Game>) {
    let mut random = random_for(seed, 0);
    let sides = start.variant.spec().sides();
    let mut played = PlayedGame { shares: vec![WHOLE / sides; sides.into()], ..PlayedGame::default() };
    let mut games = Vec::new();
    let mut game = start.clone();
    while games.len() < steps
        && let Some(&step) = game.steps().choose(&mut random)
    {
        played.plies.push(Ply { step: StepNumber::of(step, &game.steps()), score: Some(score(&game) as i16) });
        games.push(game.clone());
        game.play(&[step]);
    }
    (played, games)
}

fn samples_of(game: &PlayedGame, start: &Game, architecture: Architecture) -> Samples {
    let mut samples = Samples::default();
    sampler(&start.variant, architecture, 0).add_game(game, &mut random_for(1, 0), &mut samples).unwrap();
    samples
}

fn model_of(start: &Game, weights: &Weights) -> (Model, Matrix) {
    let model = Model::new(Features::of(&start.variant), weights.header.architecture, Curve::of(start.variant.spec()));
    let matrix = model.dequantise(weights);
    (model, matrix)
}

#[test]
fn the_network_that_plays_is_the_one_that_is_trained() {
    games_and_architectures().par_iter().for_each(|(name, architecture)| {
        let start = start_of(name);
        let weights = random_weights(&start, *architecture);
        let evaluator = AnyEvaluator::with_weights(&start.variant, Some(&weights)).unwrap();
        let (model, matrix) = model_of(&start, &weights);
        assert!(model.quantise(&matrix) == weights.numbers, "{name}");

        let (played, games) = random_game(&start, 70, 2, |_| 0);
        let mut compared = 0;
        for (index, game) in games.iter().enumerate().step_by(3) {
            // Only the last position of this game gives samples.
            let mut prefix = PlayedGame { plies: played.plies[..=index].into(), ..played.clone() };
            prefix.plies[..index].iter_mut().for_each(|ply| ply.score = None);
            let samples = samples_of(&prefix, &start, *architecture);
            for (_, sample) in samples.picks() {
                // Where no king decides, training may mirror the position and play does not.
                let is_like_play = |flipped_seats: usize| {
                    let mut sample = *sample;
                    for (seat, is_mirrored) in sample.is_mirrored.iter_mut().enumerate() {
                        *is_mirrored &= flipped_seats >> seat & 1 == 0;
                    }
                    let trained = Pass::default().evaluate(&model, &matrix, &[(&samples, &sample)])[0];
                    (trained - evaluator.evaluate(game, sample.viewer) as f32).abs() < 3.5
                };
                let has_kings_on_wings = architecture.mirrors && name == "crazyhouse";
                let tries = if has_kings_on_wings { 1 } else { 1 << model.seats };
                assert!((0..tries).any(is_like_play), "{name}: {}", game.fen());
                compared += 1;
            }
        }
        assert!(compared > 0, "{name}");
    });
}

#[test]
fn gradients_equal_finite_differences() {
    const NUDGE: f32 = 1.0 / 1024.0;
    let cases = [("chess", 0), ("crazyhouse", 3), ("marseillais", 4), ("trichess", 2), ("mini5x6", 5)];
    cases.par_iter().for_each(|&(name, architecture)| {
        let start = start_of(name);
        let rivals = f64::from(start.variant.spec().sides() - 1);
        let (model, mut matrix) = model_of(&start, &random_weights(&start, ARCHITECTURES[architecture]));
        // Keeps each neuron off the kink at 1, which a sum of quantised weights can hit.
        for rows in &mut matrix {
            for army in 0..model.seats {
                rows[model.feature_row(model.features.bias() + army)]
                    .0
                    .iter_mut()
                    .for_each(|bias| *bias += 2.0 * NUDGE);
            }
        }
        let samples = samples_of(&random_game(&start, 12, 2, |_| 150).0, &start, model.architecture);
        let picks: Vec<Pick> = samples.picks().take(2).collect();
        let mut pass = Pass::default();
        let mut gradient = model.zeros();
        pass.add_gradient(&model, &matrix, &picks, &mut gradient);

        let mut loss = |matrix: &Matrix| -> f64 {
            let cross_entropy = |(centipawns, (_, sample)): (&f32, &Pick)| {
                let odds_against = rivals * (-f64::from(centipawns / CENTIPAWNS_PER_LOGIT)).exp();
                let share = 1.0 / (1.0 + odds_against);
                let target = f64::from(sample.target);
                -(target * share.ln() + (1.0 - target) * (1.0 - share).ln())
            };
            let sum: f64 = pass.evaluate(&model, matrix, &picks).iter().zip(&picks).map(cross_entropy).sum();
            sum * f64::from(CENTIPAWNS_PER_LOGIT / UNIT)
        };
        let largest =
            gradient.iter().flatten().flat_map(|row| row.0).fold(0.0_f32, |most, slope| most.max(slope.abs()));
        assert!(largest > 0.01, "{name}");
        for tile in 0..model.tiles() {
            for row in 0..matrix[tile].len() {
                // One neuron is enough to show that a row has no part in the loss.
                let is_reached = gradient[tile][row].0.iter().any(|&slope| slope != 0.0);
                for neuron in 0..if is_reached { TILE } else { 1 } {
                    let [below, above, _] = [-NUDGE, 2.0 * NUDGE, -NUDGE].map(|change| {
                        matrix[tile][row].0[neuron] += change;
                        loss(&matrix)
                    });
                    let slope = ((above - below) / f64::from(2.0 * NUDGE)) as f32;
                    let found = gradient[tile][row].0[neuron];
                    assert!((slope - found).abs() < 0.01 * largest, "{name}: {slope} and {found} in row {row}");
                }
            }
        }
    });
}

/// Random games, in which the side to move is worth a pawn for each step that it has over ten.
fn data_in(folder: &TempDir, start: &Game) -> DataSet {
    let mut writer = GameWriter::open(&folder.path().join("games"), start).unwrap();
    for seed in 0..400 {
        let (played, _) = random_game(start, 30, seed, |game| 100 * (game.steps().len() as i32 - 10));
        writer.add(played, 0).unwrap();
    }
    writer.flush().unwrap();
    DataSet::open(writer, &[], start).unwrap()
}

fn student_of(start: &Game, form: Form) -> Student {
    let best = Weights::neutral(&start.variant);
    let wishes = Wishes { form: Some(form), width: Some(32) };
    Student::new(&start.variant, &best, None, wishes, Amount::default(), &mut random_for(1, 0))
}

#[test]
fn training_lowers_the_held_out_loss_in_every_form() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let data = data_in(&folder, &start);
    for form in [Form::Correction, Form::Standalone, Form::Terms] {
        let mut student = student_of(&start, form);
        let trainer = Trainer { data: &data, sampler: &*sampler(&start.variant, student.architecture(), 0) };
        let held_out = trainer.held_out().unwrap();
        let before = loss(&student.optimiser, &held_out).unwrap();
        let watch = |_: &_, _: &_| Ok(ControlFlow::Continue(0.0));
        assert!(trainer.train(&mut student.optimiser, &mut Schedule::new(&data, 1), watch).unwrap());
        let after = loss(&student.optimiser, &held_out).unwrap();
        assert!(after < 0.9 * before, "{form:?}: {before} and {after}");

        let file = student.weights(&Weights::neutral(&start.variant), data.amount()).to_bytes();
        assert_eq!(Weights::from_bytes(&file).unwrap().header.architecture.form, form);
        assert_eq!(file.len() < 2000, form == Form::Terms);
    }
}

#[test]
fn shrinkage_takes_back_a_change_only_if_it_overshoots() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let data = data_in(&folder, &start);
    let mut student = student_of(&start, Form::Correction);
    let trainer = Trainer { data: &data, sampler: &*sampler(&start.variant, student.architecture(), 0) };
    let held_out = trainer.held_out().unwrap();
    let optimiser = &mut student.optimiser;
    trainer.train(optimiser, &mut Schedule::new(&data, 1), |_, _| Ok(ControlFlow::Continue(0.0))).unwrap();

    optimiser.keep_share_of_change(0.5);
    let too_little = optimiser.weights.clone();
    assert_eq!(loss(optimiser, &held_out), shrink(optimiser, &held_out));
    assert!(optimiser.weights == too_little);

    optimiser.keep_share_of_change(3.0);
    let overshot = loss(optimiser, &held_out).unwrap();
    let shrunk = shrink(optimiser, &held_out).unwrap();
    assert!(shrunk < 0.8 * overshot, "{overshot} and {shrunk}");
    assert_eq!(loss(optimiser, &held_out), Some(shrunk));
}

#[test]
fn training_that_resumes_from_a_checkpoint_ends_with_the_same_weights() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let data = data_in(&folder, &start);
    let path = folder.path().join("checkpoint");
    let mut whole = student_of(&start, Form::Correction);
    let trainer = Trainer { data: &data, sampler: &*sampler(&start.variant, whole.architecture(), 0) };
    let mut lineage = whole.lineage.clone();
    let save_once = |optimiser: &_, schedule: &Schedule| {
        if schedule.progress > 0.4 && lineage.schedule.is_none() {
            lineage.schedule = Some(schedule.clone());
            save(&lineage, optimiser, &path)?;
        }
        Ok(ControlFlow::Continue(0.0))
    };
    trainer.train(&mut whole.optimiser, &mut Schedule::new(&data, 1), save_once).unwrap();

    let best = Weights::neutral(&start.variant);
    let resume = |best: &Weights| {
        Student::resume(Checkpoint::read(&path).unwrap().unwrap(), &start.variant, best, Wishes::default())
    };
    let mut resumed = resume(&best).unwrap();
    assert!(resumed.optimiser.weights != whole.optimiser.weights);
    let mut schedule = resumed.lineage.schedule.clone().unwrap();
    trainer.train(&mut resumed.optimiser, &mut schedule, |_, _| Ok(ControlFlow::Continue(0.0))).unwrap();
    assert!(resumed.optimiser.weights == whole.optimiser.weights);
    assert!(resume(&random_weights(&start, ARCHITECTURES[0])).is_none());
}

#[test]
fn a_widened_network_begins_with_the_same_evaluation() {
    let mut game = start_of("circe");
    let best = random_weights(&game, ARCHITECTURES[0]);
    let mut random = random_for(1, 0);
    let student = Student::new(&game.variant, &best, None, Wishes::default(), Amount::default(), &mut random);
    let wider = student.widened(&game.variant, &mut random).unwrap().weights(&best, Amount::default());
    assert_eq!(wider.header.architecture.width, 64);
    assert!(wider.feature_weights(0)[32..].iter().any(|&weight| weight != 0));
    game.play_text("e4 d5 exd5").unwrap();
    let [narrow, wide] = [best, wider]
        .map(|weights| AnyEvaluator::with_weights(&game.variant, Some(&weights)).unwrap().evaluate(&game, Army::BLACK));
    assert_eq!(narrow, wide);
}

#[test]
fn a_target_leans_from_the_score_to_the_result() {
    let searches = [Army::BLACK, Army::WHITE, Army::BLACK].map(|side| Some((side, 0)));
    let targets = targets(start_of("chess").variant.spec(), 0.7, &searches, &[0, WHOLE]);
    let [first, second, last] = [0, 1, 2].map(|ply| targets[ply][Army::BLACK]);
    assert!(1.0 > last && last > second && second > first && first > 0.5);
    assert!(targets.iter().all(|target| (target[0] + target[1] - 1.0).abs() < 1e-6));
}

#[test]
fn with_dice_a_score_is_the_share_that_the_search_averaged() {
    for centipawns in [-1600, -400, 0, 80, 800] {
        let searches = [Some((Army::WHITE, centipawns))];
        let target = targets(start_of("twodice").variant.spec(), 0.0, &searches, &[0, WHOLE])[0][Army::WHITE];
        let share = Assessment::of(centipawns.into(), false).expectation;
        assert!((f64::from(target) - share).abs() < 1e-3, "{centipawns}: {target} for {share}");
    }
}

#[test]
fn targets_look_further_ahead_with_more_data_unless_the_game_is_mostly_luck() {
    let lambdas =
        |game| [0, 1_000_000, 30_000_000, u64::MAX].map(|size| lambda_for(start_of(game).variant.spec(), size));
    let [none, little, much, endless] = lambdas("chess");
    assert!(none == little && little < much && much < endless && endless < 1.0);
    assert!(lambdas("dice").iter().all(|&lambda| lambda < none));
}

#[test]
fn starts_are_varied_and_legal() {
    hensoku_engine::testing::sample_games(75).par_iter().for_each(|name| {
        let mut game = start_of(name);
        let start = game.clone();
        let fens: HashSet<String> = (0..40).filter_map(|n| Start::varied(&start, &mut random_for(1, n)).fen).collect();
        assert_eq!(fens.is_empty(), start.turn().is_placing || start.has_secrets(), "{name}");
        for fen in fens {
            game.set_fen(&fen).unwrap();
            assert!(game.outcome().is_none(), "{name}: {fen}");
        }
    });
    let start = start_of("chess960");
    let arrays: HashSet<_> = (0..20).map(|n| Start::usual(&start, &mut random_for(1, n)).fen.unwrap()).collect();
    assert!(arrays.len() > 15);
}

/// The position that each game of a file ends in, with its scores and its result.
fn endings(path: &Path, start: &Game, folder: &TempDir) -> Vec<(String, Vec<Option<i16>>, Vec<u8>)> {
    let own = GameWriter::open(&folder.path().join("own"), start).unwrap();
    let data = DataSet::open(own, &[path.into()], start).unwrap();
    let mut endings = Vec::new();
    for block in 0..data.blocks() {
        let replay = |played: &PlayedGame, _| {
            let mut game = start.clone();
            if let Some(fen) = &played.start {
                game.set_fen(fen).unwrap();
            }
            for ply in &played.plies {
                game.play(&[ply.step.among(&mut game.steps()).unwrap()]);
            }
            endings.push((game.fen(), played.plies.iter().map(|ply| ply.score).collect(), played.shares.clone()));
            Some(())
        };
        data.each_game(block, replay).unwrap();
    }
    endings
}

#[test]
fn games_of_format_one_keep_their_steps_scores_and_results() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let text = include_str!("../../../../tests/fixtures/tiny.games");
    let ending = |line: &str| {
        let played: serde_json::Value = serde_json::from_str(line).unwrap();
        let mut game = start.clone();
        game.play_text(played["turns"].as_str().unwrap()).unwrap();
        let shares = played["shares"].as_array().unwrap().iter().map(|share| (12.0 * share.as_f64().unwrap()) as u8);
        (game.fen(), serde_json::from_value(played["scores"].clone()).unwrap(), shares.collect())
    };
    let expected: Vec<_> = text.lines().skip(1).map(ending).collect();
    let path = folder.path().join("old.games");
    std::fs::write(&path, text).unwrap();
    assert_eq!(endings(&path, &start, &folder), expected);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);

    drop(GameWriter::open(&path, &start).unwrap());
    assert!(std::fs::read(&path).unwrap().starts_with(b"{\"hensoku_games\":2,"));
    assert_eq!(endings(&path, &start, &folder), expected);
}

#[test]
fn stored_games_of_format_two_lead_to_the_same_positions() {
    let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/format2.games"));
    let endings = endings(path, &start_of("crazyhouse"), &TempDir::new().unwrap());
    let fens: Vec<&str> = endings.iter().map(|(fen, ..)| fen.as_str()).collect();
    assert_eq!(
        fens,
        [
            "6Q~1/pp4k1/1q1nB1P1/2p3BP/5pp1/2P3P1/1P1Q2PK/2B5[RPPrbn] b - - 0 47",
            "rnb1kbnr/pppp1ppp/8/6P1/7b/1P3P2/P2PP1BP/q2NqKNR[R] w kq - 1 10",
            "4N3/k7/8/2B5/3n3p/3Bb3/5bP1/5K2[] b - - 10 29",
            "3r1r2/2p1N1pk/p1p3pp/b2b1pP1/2bP4/P3PPPR/P2BnK2/3n2r1[QQNPp] w - - 3 32"
        ]
    );
}

#[test]
fn a_file_that_is_cut_anywhere_keeps_its_whole_blocks() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let path = folder.path().join("games");
    let mut writer = GameWriter::open(&path, &start).unwrap();
    let mut block_ends = Vec::new();
    for seed in 0..2 {
        writer.add(random_game(&start, 9, seed, |_| 0).0, 0).unwrap();
        writer.flush().unwrap();
        block_ends.push(std::fs::read(&path).unwrap().len());
    }
    drop(writer);
    let whole = std::fs::read(&path).unwrap();
    for length in 0..=whole.len() {
        std::fs::write(&path, &whole[..length]).unwrap();
        let games = GameWriter::open(&path, &start).unwrap().amount().games;
        assert_eq!(games as usize, block_ends.iter().filter(|&&end| end <= length).count(), "{length}");
        assert!(whole.starts_with(&std::fs::read(&path).unwrap()));
    }
}

#[test]
fn only_a_clear_lead_wins_a_match() {
    let is_won = |points: &[f64], times| MatchResult::new(2, points.repeat(times)).is_won(0.95);
    assert!(is_won(&[2.0, 1.0, 1.5, 0.5], 20) && is_won(&[2.0], 10));
    assert!(!is_won(&[2.0, 0.0, 1.5, 1.0], 3) && !is_won(&[2.0], 9) && !is_won(&[1.0], 50) && !is_won(&[0.0], 50));
}

#[test]
fn a_file_of_format_one_that_is_cut_in_its_heading_begins_anew_and_no_other_file_does() {
    let folder = TempDir::new().unwrap();
    let start = start_of("mini5x6");
    let path = folder.path().join("games");
    let heading = include_str!("../../../../tests/fixtures/tiny.games").lines().next().unwrap();
    for length in [5, 18, heading.len()] {
        std::fs::write(&path, &heading[..length]).unwrap();
        assert_eq!(GameWriter::open(&path, &start).unwrap().amount().games, 0);
    }
    std::fs::write(&path, "{\"notes\": 1}").unwrap();
    assert!(GameWriter::open(&path, &start).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "{\"notes\": 1}");
}

#[test]
fn all_new_neurons_of_a_noisy_game_are_held_more_firmly() {
    for (name, expected) in [("mini5x6", 1.0), ("dice", 4.0)] {
        let start = start_of(name);
        let wider = student_of(&start, Form::Correction).widened(&start.variant, &mut random_for(1, 0)).unwrap();
        assert_eq!(wider.optimiser.stiffness_of_tiles(), [expected; 2], "{name}");
    }
}

#[test]
fn a_network_holds_firmly_only_to_what_it_learnt_from_games_that_are_gone() {
    let start = start_of("mini5x6");
    let learnt_from = Amount { games: 5000, positions: 180_000 };
    let best = student_of(&start, Form::Correction).weights(&Weights::neutral(&start.variant), learnt_from);
    let stiffness_with = |at_hand| {
        let student = Student::new(&start.variant, &best, None, Wishes::default(), at_hand, &mut random_for(1, 0));
        student.optimiser.stiffness_of_tiles()
    };
    assert_eq!(stiffness_with(learnt_from), [1.0]);
    assert_eq!(stiffness_with(Amount::default()), [4.0]);
}

#[test]
fn a_network_lets_go_as_its_new_games_outnumber_those_that_are_gone() {
    let start = start_of("mini5x6");
    let gone = Amount { games: 5000, positions: 180_000 };
    let best = student_of(&start, Form::Correction).weights(&Weights::neutral(&start.variant), gone);
    let random = &mut random_for(1, 0);
    let mut student = Student::new(&start.variant, &best, None, Wishes::default(), Amount::default(), random);
    for (positions, expected) in [(0, 4.0), (180_000, 2.5), (540_000, 1.3)] {
        student.lineage.trained_on = positions;
        student.loosen(&start.variant);
        assert!((student.optimiser.stiffness_of_tiles()[0] - expected).abs() < 1e-5, "{positions}");
    }
}

#[test]
fn a_child_holds_firmly_to_what_its_parent_inherited() {
    let start = start_of("mini5x6");
    let stiffness_with = |grandparents_positions| {
        let best = Weights::neutral(&start.variant);
        let mut weights = student_of(&start, Form::Correction).weights(&best, Amount::default());
        weights.header.provenance.parent_positions = grandparents_positions;
        let parent = Parent { weights, is_guess: false }.adopted_by(&start).unwrap().weights;
        let random = &mut random_for(1, 0);
        let child = Student::new(&start.variant, &best, Some(&parent), Wishes::default(), Amount::default(), random);
        child.optimiser.stiffness_of_tiles()
    };
    assert_eq!(stiffness_with(0), [1.0]);
    assert_eq!(stiffness_with(16_000_000), [3.0]);
}
