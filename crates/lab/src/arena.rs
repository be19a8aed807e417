//! Two settings of the engine play each other inside one process, a game on each core.

use crate::luck;
use crate::referee::{Adjudication, RandomSeat, Referee, SearchSeat, Seat, Seating, shuffled_array};
use crate::repeats::{Repeats, Variety, digest, repeat_digest};
use crate::statistics::{Observation, Score};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Limits, OutOfMemory};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::collections::BTreeMap;

const HASH_MEGABYTES: usize = 4;
/// Random steps at the start, so that few pairs of games are alike.
const OPENING_STEPS: u32 = 3;
const MAX_MOVES: u16 = 300;

/// What plays a side.
#[derive(Clone, Debug)]
pub enum SeatConfig {
    Random,
    Search(Limits),
}

pub struct Arena {
    pub start: Game,
    /// The start is the user's own position, so its array is never shuffled.
    pub is_start_given: bool,
    pub evaluator: AnyEvaluator,
    /// The player whose results are counted.
    pub first: SeatConfig,
    /// With three sides it has two of them.
    pub second: SeatConfig,
    pub games: usize,
    pub seed: u64,
    /// The first player always has the side that is to move at the start, and no opening is played.
    pub keeps_sides: bool,
}

/// The first player's results, without the rounds that repeat earlier ones.
pub struct ArenaResult {
    pub wins: usize,
    /// The games in which it has had any part of the point but the whole.
    pub draws: usize,
    pub losses: usize,
    pub score: Score,
    /// In a game whose luck can be measured.
    pub without_luck: Option<Score>,
    pub variety: Variety,
    /// How many games ended for each reason.
    pub reasons: BTreeMap<&'static str, usize>,
}

struct GameResult {
    /// The first player's share of `WHOLE`.
    share: u8,
    /// The part of the point that the dice have given it.
    luck: Option<f64>,
    reason: &'static str,
    first_side: Army,
    /// A game without a digest is like no other.
    moves: Option<u64>,
}

impl Arena {
    /// Plays on the current rayon pool. Each opening is played once with the first player on each side.
    pub fn play(&self) -> Result<ArenaResult, OutOfMemory> {
        let numbers = (0..self.games).into_par_iter().with_max_len(1);
        let games: Vec<GameResult> = numbers.map(|number| self.play_game(number)).collect::<Result<_, _>>()?;
        Ok(self.result_of(&games))
    }

    fn result_of(&self, games: &[GameResult]) -> ArenaResult {
        let mut reasons = BTreeMap::new();
        let mut repeats = Repeats::default();
        for (number, game) in games.iter().enumerate() {
            *reasons.entry(game.reason).or_default() += 1;
            let players = digest(&format!("{} {}", game.first_side.0, game.share));
            repeats.add(number / self.games_per_round(), game.moves.unwrap_or(number as u64), players);
        }

        // The games of one round share an opening, so a round is one observation.
        let mut observations = Vec::new();
        let mut shares = Vec::new();
        for (number, round) in games.chunks(self.games_per_round()).enumerate() {
            if repeats.is_repeat(number) {
                continue;
            }
            let points = round.iter().map(|game| f64::from(game.share) / f64::from(WHOLE)).sum();
            let luck = round.iter().map(|game| game.luck).sum();
            observations.push(Observation { points, seats: round.len() as f64, luck });
            shares.extend(round.iter().map(|game| game.share));
        }

        let wins = shares.iter().filter(|&&share| share == WHOLE).count();
        let losses = shares.iter().filter(|&&share| share == 0).count();
        let sides = self.start.variant.spec().sides().into();
        ArenaResult {
            wins,
            draws: shares.len() - wins - losses,
            losses,
            score: Score::for_report(&observations, sides),
            without_luck: Score::without_luck(&observations, sides),
            variety: Variety {
                games: games.len(),
                distinct: repeats.distinct_games(),
                repeats: games.len() - shares.len(),
            },
            reasons,
        }
    }

    fn play_game(&self, number: usize) -> Result<GameResult, OutOfMemory> {
        let sides = self.start.variant.spec().sides();
        let place_in_round = (number % self.games_per_round()) as u8;
        let first_side = Army((self.start.seat_to_act().0 + place_in_round) % sides);

        let mut random = self.random_for(number);
        let mut referee = self.referee(&mut random);
        let mut seats = Vec::new();
        for side in (0..sides).map(Army) {
            let config = if side == first_side { &self.first } else { &self.second };
            seats.push(self.seat(config, &mut random)?);
        }

        let seating = Seating::BySide(seats.iter_mut().map(|seat| seat.as_mut() as &mut dyn Seat).collect());
        let outcome = referee.play(seating, &|| false).expect("nothing stops the game").outcome;
        let moves = repeat_digest(referee.game(), self.start.played() + self.opening_steps() as usize);
        let luck = luck::of_game(referee.game(), self.start.played(), || self.evaluator.clone());
        let luck = luck.map(|luck| luck::for_side(luck, first_side));
        Ok(GameResult { share: outcome.share(first_side), luck, reason: outcome.reason, first_side, moves })
    }

    fn games_per_round(&self) -> usize {
        if self.keeps_sides { 1 } else { self.start.variant.spec().sides().into() }
    }

    /// The same for all games of a round, so that they share their array, their opening and their rolls.
    fn random_for(&self, game_number: usize) -> Random {
        let round = game_number / self.games_per_round();
        Random::seed_from_u64(self.seed.rotate_left(32) ^ round as u64)
    }

    fn referee(&self, random: &mut Random) -> Referee {
        let shuffled = if self.is_start_given { None } else { shuffled_array(&self.start, random) };
        let start = shuffled.unwrap_or_else(|| self.start.clone());
        Referee::new(start, Adjudication::move_limit(MAX_MOVES), random.random())
            .with_random_steps(self.opening_steps())
    }

    fn opening_steps(&self) -> u32 {
        if self.keeps_sides || self.start.variant.spec().varies_by_itself() { 0 } else { OPENING_STEPS }
    }

    fn seat(&self, config: &SeatConfig, random: &mut Random) -> Result<Box<dyn Seat>, OutOfMemory> {
        Ok(match config {
            SeatConfig::Random => Box::new(RandomSeat::new(random)),
            SeatConfig::Search(limits) => {
                Box::new(SearchSeat::new(&self.evaluator, HASH_MEGABYTES, limits.clone(), random)?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_engine::testing::start_of;
    use std::collections::HashSet;

    fn arena(name: &str) -> Arena {
        let start = start_of(name);
        Arena {
            evaluator: AnyEvaluator::with_weights(&start.variant, None).unwrap(),
            start,
            is_start_given: false,
            first: SeatConfig::Random,
            second: SeatConfig::Random,
            games: 20,
            seed: 1,
            keeps_sides: false,
        }
    }

    /// The position that each game begins with.
    fn arrays(arena: &Arena) -> Vec<String> {
        (0..arena.games).map(|number| arena.referee(&mut arena.random_for(number)).game().fen()).collect()
    }

    #[test]
    fn each_pair_of_games_has_its_own_shuffled_array() {
        for name in ["chess960", "chess960+atomic", "chess960+dice"] {
            let arrays = arrays(&arena(name));
            assert!(arrays.chunks(2).all(|pair| pair[0] == pair[1]), "{name}");
            assert!(arrays.iter().collect::<HashSet<_>>().len() >= 9, "{name}");
        }
    }

    #[test]
    fn other_games_and_a_given_start_are_not_shuffled() {
        let given = Arena { is_start_given: true, ..arena("chess960") };
        for arena in [arena("chess"), given] {
            assert!(arrays(&arena).iter().all(|array| *array == arena.start.fen()));
        }
    }
}
