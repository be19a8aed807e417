//! Time management: a soft limit, after which no iteration is begun, and a hard limit, which stops the search.

use super::limits::{Clock, Limits, Signals};
use super::params;
use super::score::Score;
use crate::deadline::{Deadline, TimeSource};
use hensoku_core::game::Game;
use hensoku_core::ruleset::Spec;
use std::time::Duration;

/// The time that one search may take.
#[derive(Clone, Copy)]
pub struct TimeManager {
    soft_limit: Option<Duration>,
    hard_limit: Option<Duration>,
}

impl TimeManager {
    /// `overhead` is what each turn loses on its way to the clock.
    pub fn new(limits: &Limits, overhead: Duration, horizon: Horizon) -> Self {
        let mut manager = Self { soft_limit: None, hard_limit: limits.time };
        if let Some(clock) = limits.clock {
            manager.allot(clock, overhead, horizon);
        }
        manager
    }

    /// Takes this turn's part of the clock. The limits shrink to almost nothing as the clock nears its reserve, so it
    /// settles above that even if every search runs to its hard limit, as those of many seats or long turns often do.
    fn allot(&mut self, clock: Clock, overhead: Duration, horizon: Horizon) {
        let spare = clock.left.saturating_sub(overhead * params::TIME_RESERVE_OVERHEADS);
        let turns_to_go = clock.turns_to_go.unwrap_or(u32::MAX).max(1);
        let max_share = if turns_to_go == 1 { params::TIME_MAX_SHARE_LAST_TURN } else { params::TIME_MAX_SHARE };
        let min_time = clock.left.saturating_sub(overhead) / params::TIME_SCRAMBLE_DIVISOR;
        let max_time = spare.mul_f64(max_share);

        let allotment = |turns: u32| {
            (spare / turns_to_go.min(turns) + clock.increment.mul_f64(params::TIME_INCREMENT_SHARE))
                .saturating_sub(overhead / params::TIME_OVERHEAD_DIVISOR)
                .max(spare / params::TIME_MIN_DIVISOR)
        };
        let hard_limit = (allotment(horizon.hard) * params::TIME_HARD_FACTOR).min(max_time).max(min_time);
        let soft_limit = allotment(horizon.soft).mul_f64(params::TIME_SOFT_FACTOR).clamp(min_time, hard_limit);

        self.soft_limit = Some(soft_limit);
        self.hard_limit = Some(hard_limit.min(self.hard_limit.unwrap_or(Duration::MAX)));
    }

    /// Starts the clock for the hard limit, towards which pondering does not count.
    pub fn start<'a>(&self, source: TimeSource, signals: &'a Signals) -> Deadline<'a> {
        Deadline::start(source, self.hard_limit, &signals.stop).paused_by(&signals.pondering)
    }

    /// Whether there is time for more threads to start, to help and to be waited for.
    pub fn has_time_for_helpers(&self) -> bool {
        self.hard_limit.is_none_or(|limit| limit >= params::TIME_MIN_FOR_HELPERS)
    }

    /// The earlier of the two limits.
    pub fn first_limit(&self) -> Option<Duration> {
        let hard_limit = self.hard_limit?;
        Some(hard_limit.min(self.soft_limit.unwrap_or(Duration::MAX)))
    }

    /// Whether the search has had its time. Pondering counts towards this limit.
    pub fn is_past_soft_limit(&self, deadline: &Deadline, need: Need) -> bool {
        !deadline.is_pondering() && self.soft_limit.is_some_and(|usual| deadline.elapsed() >= need.time(usual))
    }
}

/// How much of its usual time a turn needs.
#[derive(Clone, Copy)]
pub enum Need {
    /// The turn has no choice. It is searched only so that the score that is shown means something.
    Forced,
    /// So many times the usual.
    Scaled(f64),
}

impl Need {
    /// Less if the best step takes a large `node_share` and has stayed best for `stability` iterations, and more if the
    /// score falls.
    pub fn of_choice(node_share: f64, stability: u32, score_fall: Score) -> Self {
        let stability = f64::from(stability.min(params::TIME_STABILITY_MAX));
        let score_fall = f64::from(score_fall.clamp(-params::TIME_RISE_MAX, params::TIME_FALL_MAX));

        let by_nodes = params::TIME_NODES_BASE - node_share;
        let by_stability = params::TIME_STABILITY_BASE - params::TIME_STABILITY_STEP * stability;
        let by_score = 1.0 + score_fall / params::TIME_FALL_DIVISOR;
        Self::Scaled(by_nodes * by_stability * by_score)
    }

    fn time(self, usual: Duration) -> Duration {
        match self {
            Self::Forced => (usual / params::TIME_FORCED_DIVISOR).min(params::TIME_FORCED_MAX),
            Self::Scaled(scale) => usual.mul_f64(scale),
        }
    }
}

/// Over how many turns like the present one each limit spreads the clock.
/// Time that is left when the game is decided has been wasted.
#[derive(Clone, Copy)]
pub struct Horizon {
    soft: u32,
    hard: u32,
}

impl Horizon {
    const USUAL: Self = Self { soft: params::TIME_HORIZON, hard: params::TIME_HORIZON };

    /// For the present turn.
    pub fn in_game(game: &Game) -> Self {
        Self::of(game.variant.spec(), game.turn().left(), game.move_number())
    }

    /// For a turn that has so many `moves` to make.
    pub fn of(spec: &Spec, moves: u8, move_number: u16) -> Self {
        if spec.profile.has_long_turns {
            // Such games have no more moves than others, so a turn gets the time of all its moves.
            let by_moves = params::TIME_HORIZON / u32::from(moves.max(1));
            // One that has lasted is likely to last, and may have no increment.
            let by_age = u32::from(move_number) / params::TIME_AGE_DIVISOR;
            let turns = by_moves.max(by_age).clamp(params::TIME_MIN_HORIZON, params::TIME_HORIZON);
            Self { soft: turns, hard: turns }
        } else if spec.profile.forces_captures {
            Self { soft: params::TIME_HORIZON_COMPULSORY_CAPTURES, ..Self::USUAL }
        } else {
            Self::USUAL
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::start_of;

    fn clock(left_ms: u64, increment_ms: u64, turns_to_go: Option<u32>) -> Clock {
        Clock { left: Duration::from_millis(left_ms), increment: Duration::from_millis(increment_ms), turns_to_go }
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let clocks = [
            clock(0, 0, None),
            clock(0, 5000, None),
            clock(40, 1000, None),
            clock(900, 0, Some(1)),
            clock(60_000, 0, Some(0)),
        ];
        for clock in clocks {
            let time = limits_on(clock, SHORTEST_HORIZON);
            assert!(time.soft_limit <= time.hard_limit);
            assert!(time.hard_limit.unwrap() <= clock.left.saturating_sub(OVERHEAD));
        }
    }

    const OVERHEAD: Duration = Duration::from_millis(10);
    const LATENCY: Duration = Duration::from_micros(700);
    /// Once in so many turns, the engine waits for a core.
    const TURNS_TO_A_STALL: u32 = 50;
    const STALL: Duration = Duration::from_millis(30);

    const SHORTEST_HORIZON: Horizon = Horizon { soft: params::TIME_MIN_HORIZON, hard: params::TIME_MIN_HORIZON };

    fn limits_on(clock: Clock, horizon: Horizon) -> TimeManager {
        TimeManager::new(&Limits { clock: Some(clock), ..Limits::default() }, OVERHEAD, horizon)
    }

    /// For a first turn of so many moves, at 10+0.1.
    fn limits_in(game: &str, moves: u8) -> TimeManager {
        limits_on(clock(10_000, 100, None), Horizon::of(start_of(game).variant.spec(), moves, 1))
    }

    /// The least that is ever on the clock, if each turn has so many searches and each runs to its hard limit.
    fn lowest_reading(start: Clock, horizon: Horizon, turns: u32, searches: u32) -> Duration {
        let mut clock = start;
        let mut lowest = clock.left;
        for turn in 1..=turns {
            for _ in 0..searches {
                clock.left = clock.left.saturating_sub(limits_on(clock, horizon).hard_limit.unwrap() + LATENCY);
            }
            if turn % TURNS_TO_A_STALL == 0 {
                clock.left = clock.left.saturating_sub(STALL);
            }
            lowest = lowest.min(clock.left);

            clock.left += clock.increment;
            clock.turns_to_go = clock.turns_to_go.map(|turns| turns - 1);
            if clock.turns_to_go == Some(0) {
                clock = Clock { left: clock.left + start.left, ..start };
            }
        }
        lowest
    }

    #[test]
    fn the_clock_settles_well_above_the_overhead() {
        let clocks = [
            clock(200, 4, None),
            clock(200, 12, None),
            clock(100, 30, None),
            clock(2000, 20, None),
            clock(100, 1000, None),
            clock(60_000, 600, None),
            clock(1000, 0, Some(40)),
            clock(100, 0, Some(1)),
        ];
        for clock in clocks {
            for (horizon, searches) in [(Horizon::USUAL, 1), (Horizon::USUAL, 2), (SHORTEST_HORIZON, 1)] {
                let lowest = lowest_reading(clock, horizon, 1000, searches);
                assert!(lowest > OVERHEAD, "{lowest:?} of {clock:?}, with {searches} searches");
            }
        }
    }

    #[test]
    fn a_clock_without_increment_lasts_a_long_game() {
        assert!(lowest_reading(clock(60_000, 0, None), Horizon::USUAL, 120, 1) > OVERHEAD);
        assert!(lowest_reading(clock(60_000, 0, None), SHORTEST_HORIZON, 20, 1) > OVERHEAD);
    }

    #[test]
    fn a_game_of_few_turns_spends_its_clock_sooner_at_no_more_risk() {
        let [few, many] = ["antichess", "chess"].map(|game| limits_in(game, 1));
        assert!(few.soft_limit > many.soft_limit);
        assert_eq!(few.hard_limit, many.hard_limit);
    }

    #[test]
    fn a_longer_series_gets_more_time_up_to_a_limit() {
        let [one, four, longest] = [1, 4, u8::MAX].map(|moves| limits_in("progressive", moves).soft_limit.unwrap());
        assert_eq!(Some(one), limits_in("chess", 1).soft_limit);
        assert!(four > 3 * one, "{four:?} and {one:?}");
        assert!(longest > four && longest < Duration::from_secs(2), "{longest:?}");
    }

    #[test]
    fn the_usual_time_is_that_of_the_present_turn() {
        let limits = Limits { clock: Some(clock(10_000, 100, None)), ..Limits::default() };
        let mut game = start_of("progressive");
        let first_turn = limits.usual_time(OVERHEAD, &game);
        game.play(&game.steps()[..1]);
        assert!(limits.usual_time(OVERHEAD, &game) > first_turn);
    }

    #[test]
    fn a_game_of_long_turns_that_goes_on_comes_down_to_the_pace_of_chess() {
        let game = start_of("twodice");
        let horizons = [1, 30, 200].map(|move_number| Horizon::of(game.variant.spec(), 4, move_number).soft);
        assert!(horizons[0] < horizons[1] && horizons[1] < horizons[2], "{horizons:?}");
        assert_eq!(horizons[2], Horizon::USUAL.soft);
    }

    #[test]
    fn the_reserve_takes_little_from_a_clock_with_time_on_it() {
        let soft_limit = limits_on(clock(2000, 20, None), Horizon::USUAL).soft_limit.unwrap();
        assert!(soft_limit > Duration::from_millis(2000 / 40), "{soft_limit:?}");
    }
}
