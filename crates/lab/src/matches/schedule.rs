//! Who plays whom, in a round robin or a gauntlet. A cycle is one opening, played once with each engine on each side.

use std::fmt;
use std::str::FromStr;

/// A game's place in the schedule. It is written `CYCLE.GAME`, as in PGN's `Round` tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    /// From 1.
    pub cycle: u64,
    /// Within the cycle, from 1.
    pub game: u64,
}

impl Round {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (cycle, game) = text.split_once('.')?;
        Some(Self { cycle: cycle.parse().ok()?, game: game.parse().ok()? })
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.cycle, self.game)
    }
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub round: Round,
    /// The number of the opening, which also chooses the rolls.
    pub(super) opening: u64,
    /// The engine on each side.
    pub(super) engines: Vec<usize>,
}

/// One of so many parts of a tournament.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: u64,
    count: u64,
}

impl Shard {
    const WHOLE: Self = Self { number: 1, count: 1 };

    fn has(self, cycle_index: u64) -> bool {
        cycle_index % self.count == self.number - 1
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected I/N, with I from 1 to N")]
pub struct ParseShardError;

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').ok_or(ParseShardError)?;
        let number = number.parse().map_err(|_| ParseShardError)?;
        let count = count.parse().map_err(|_| ParseShardError)?;
        if (1..=count).contains(&number) { Ok(Self { number, count }) } else { Err(ParseShardError) }
    }
}

pub struct Schedule {
    /// For each encounter, the engines in it. Two engines can fill three sides.
    encounters: Vec<Vec<usize>>,
    sides: usize,
    games_per_encounter: u64,
}

impl Schedule {
    /// In a gauntlet, only the encounters with the first engine take place.
    pub fn new(engines: usize, sides: usize, games: u64, is_gauntlet: bool) -> Self {
        let mut encounters = combinations(engines, sides.min(engines));
        if is_gauntlet {
            encounters.retain(|encounter| encounter[0] == 0);
        }
        let games_per_encounter = if sides > 2 { games.next_multiple_of(sides as u64) } else { games };
        Self { encounters, sides, games_per_encounter }
    }

    /// The encounters take turns, so that a tournament that is cut short is fair to all.
    pub fn pairings(&self, shard: Option<Shard>) -> impl Iterator<Item = Pairing> + Send {
        let shard = shard.unwrap_or(Shard::WHOLE);
        let cycles = self.games_per_encounter.div_ceil(self.sides as u64) * self.encounters.len() as u64;
        (0..cycles).filter(move |&index| shard.has(index)).flat_map(|index| self.cycle(index))
    }

    fn cycle(&self, index: u64) -> Vec<Pairing> {
        let encounters = self.encounters.len() as u64;
        let opening = index / encounters;
        let mut engines = self.encounters[(index % encounters) as usize].clone();
        // With three sides it matters who follows whom, and which of two engines is alone.
        if self.sides > 2 && opening % 2 == 1 {
            engines.reverse();
        }
        engines.resize(self.sides, engines[engines.len() - 1]);

        let sides = self.sides as u64;
        let games_left = self.games_per_encounter - opening * sides;
        let mut pairings = Vec::new();
        for game in 1..=sides.min(games_left) {
            pairings.push(Pairing { round: Round { cycle: index + 1, game }, opening, engines: engines.clone() });
            engines.rotate_right(1);
        }
        pairings
    }

    /// Its part of the tournament's fingerprint.
    pub(super) fn identity(&self) -> String {
        self.encounters.len().to_string()
    }
}

/// Every choice of `size` numbers below `count`, in lexicographic order.
fn combinations(count: usize, size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for prefix in combinations(count, size - 1) {
        let lowest = prefix.last().map_or(0, |last| last + 1);
        for next in lowest..count {
            all.push([&prefix[..], &[next]].concat());
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seatings(engines: usize, sides: usize, games: u64, is_gauntlet: bool) -> String {
        let text = |pairing: Pairing| pairing.engines.iter().map(usize::to_string).collect::<String>();
        Schedule::new(engines, sides, games, is_gauntlet).pairings(None).map(text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_engine_has_every_side() {
        assert_eq!(seatings(2, 2, 3, false), "01 10 01");
        assert_eq!(seatings(3, 2, 2, false), "01 10 02 20 12 21");
        assert_eq!(seatings(3, 2, 2, true), "01 10 02 20");
        assert_eq!(seatings(2, 3, 4, false), "011 101 110 100 010 001");
        assert_eq!(seatings(3, 3, 6, false), "012 201 120 210 021 102");
    }

    #[test]
    fn the_shards_make_up_the_match() {
        let schedule = Schedule::new(3, 2, 7, false);
        let shards = (1..=4).map(|number| Shard { number, count: 4 });
        let mut pairings: Vec<Pairing> = shards.flat_map(|shard| schedule.pairings(Some(shard))).collect();
        pairings.sort_by_key(|pairing| pairing.round);
        assert_eq!(pairings, schedule.pairings(None).collect::<Vec<_>>());
    }
}
