//! Who plays whom. A cycle is one opening, played once with each engine on each side.

use std::str::FromStr;

pub struct Schedule {
    /// For each meeting, the engines in it. Two engines can fill three seats.
    meetings: Vec<Vec<usize>>,
    sides: usize,
    /// Of each meeting.
    pub games: u64,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The cycle, and the place in it, both from 1.
    pub round: (u64, u64),
    /// It chooses the opening and the dice.
    pub deal: u64,
    /// The engine on each side.
    pub seating: Vec<usize>,
}

/// One of so many parts of a match, from 1.
#[derive(Clone, Copy)]
pub struct Shard(u64, u64);

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(part, parts)| Some(Self(part.parse().ok()?, parts.parse().ok()?)));
        shard.filter(|&Self(part, parts)| (1..=parts).contains(&part)).ok_or("expected I/N, with I from 1 to N")
    }
}

impl Schedule {
    /// In a gauntlet, only the meetings with the first engine take place.
    pub fn new(engines: usize, sides: usize, games: u64, is_gauntlet: bool) -> Self {
        let grow = |meetings: Vec<Vec<usize>>, _| {
            let longer = |meeting: Vec<usize>| {
                (meeting.last().map_or(0, |last| last + 1)..engines).map(move |next| [&meeting[..], &[next]].concat())
            };
            meetings.into_iter().flat_map(longer).collect()
        };
        let mut meetings = (0..sides.min(engines)).fold(vec![Vec::new()], grow);
        meetings.retain(|meeting| !is_gauntlet || meeting[0] == 0);
        Self { meetings, sides, games: if sides > 2 { games.next_multiple_of(sides as u64) } else { games } }
    }

    /// The meetings take turns, so that a match that is cut short is fair to all.
    pub fn fixtures(&self, shard: Option<Shard>) -> impl Iterator<Item = Fixture> + Send {
        let (Shard(part, parts), sides, meetings) =
            (shard.unwrap_or(Shard(1, 1)), self.sides as u64, self.meetings.len() as u64);
        let cycles = (0..self.games.div_ceil(sides) * meetings).filter(move |cycle| cycle % parts == part - 1);
        cycles.flat_map(move |cycle| {
            let (deal, mut order) = (cycle / meetings, self.meetings[(cycle % meetings) as usize].clone());
            // With three sides it matters who follows whom, and which of two engines is alone.
            if sides > 2 && deal % 2 == 1 {
                order.reverse();
            }
            order.resize(self.sides, order[order.len() - 1]);
            (0..sides.min(self.games - deal * sides)).map(move |place| {
                let mut seating = order.clone();
                seating.rotate_right(place as usize);
                Fixture { round: (cycle + 1, place + 1), deal, seating }
            })
        })
    }

    pub(super) fn identity(&self) -> String {
        self.meetings.len().to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seatings(engines: usize, sides: usize, games: u64, is_gauntlet: bool) -> String {
        let text = |fixture: Fixture| fixture.seating.iter().map(usize::to_string).collect::<String>();
        Schedule::new(engines, sides, games, is_gauntlet).fixtures(None).map(text).collect::<Vec<_>>().join(" ")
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
        let mut fixtures: Vec<Fixture> = (1..=4).flat_map(|part| schedule.fixtures(Some(Shard(part, 4)))).collect();
        fixtures.sort_by_key(|fixture| fixture.round);
        assert_eq!(fixtures, schedule.fixtures(None).collect::<Vec<_>>());
    }
}
