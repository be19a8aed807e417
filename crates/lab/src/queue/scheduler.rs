//! Which game is trained next, and for how long.

use super::plan::{Group, Plan};
use super::standing::Standing;

/// Each slice in a row without a gain halves a game's part of its group's time, up to so many times.
const MAX_HALVINGS: u32 = 4;
/// Gains come from multiplying the data, so a slice adds this share to a game's time, up to the longest.
const GROWTH: f64 = 0.5;
const LONGEST_SLICE: f64 = 4.0 * 3600.0;

/// A slice counts as whole if it lacks no more than this part.
const SLACK: f64 = 0.2;

/// In seconds of processor time.
pub fn slice(plan: &Plan, standing: &Standing) -> f64 {
    (standing.seconds * GROWTH).min(LONGEST_SLICE).max(plan.slice)
}

/// Of the group that is furthest behind its share, the game that is furthest behind its own.
pub fn next_game(plan: &Plan, standing: impl Fn(&str) -> Standing) -> &str {
    let group_time = |group: &Group| group.games.iter().map(|game| standing(game).seconds).sum::<f64>() / group.share;
    let game_time = |game: &String| {
        let standing = standing(game);
        // A slice that a kill has cut short is made up for first, but not one whose last match has ended early.
        let whole_slices = (standing.seconds / plan.slice + SLACK).floor();
        whole_slices * f64::from(1 << standing.stalls.min(MAX_HALVINGS))
    };
    let group = least(&plan.groups, group_time);
    least(&group.games, game_time).as_str()
}

/// The first, of several alike.
fn least<T>(items: &[T], key: impl Fn(&T) -> f64) -> &T {
    items.iter().min_by(|a, b| key(a).total_cmp(&key(b))).expect("a plan has no empty list")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    /// The hours that each game has had after a thousand, if some never gain.
    fn hours(stalled: &[&str]) -> HashMap<String, f64> {
        let text = "format = 1\n[[groups]]\nshare = 3\ngames = ['a']\n[[groups]]\nshare = 1\ngames = ['b', 'c']";
        let plan: Plan = toml::from_str(text).unwrap();
        let mut standings: HashMap<String, Standing> =
            plan.games().map(|game| (game.into(), Standing::default())).collect();
        while standings.values().map(|standing| standing.seconds).sum::<f64>() < 3.6e6 {
            let game = next_game(&plan, |game| standings[game].clone());
            let standing = standings.get_mut(game).unwrap();
            standing.seconds += slice(&plan, standing);
            standing.stalls += u32::from(stalled.contains(&game));
        }
        standings.into_iter().map(|(game, standing)| (game, standing.seconds / 3600.0)).collect()
    }

    #[test]
    fn a_slice_is_repeated_only_if_much_of_it_is_missing() {
        let plan: Plan = toml::from_str("format = 1\nslice = 600\n[[groups]]\nshare = 1\ngames = ['a', 'b']").unwrap();
        let next_after = |seconds: f64| {
            next_game(&plan, |game| Standing {
                seconds: if game == "a" { seconds } else { 0.0 },
                ..Standing::default()
            })
        };
        assert_eq!([next_after(300.0), next_after(590.0)], ["a", "b"]);
    }

    #[test]
    fn groups_get_their_shares_and_a_game_that_gains_gets_more_than_one_that_does_not() {
        let is_near = |hours: f64, expected: f64| (hours - expected).abs() < 10.0;
        let even = hours(&[]);
        assert!(is_near(even["a"], 750.0) && is_near(even["b"], 125.0) && is_near(even["c"], 125.0), "{even:?}");
        let uneven = hours(&["b"]);
        assert!(is_near(uneven["a"], 750.0) && is_near(uneven["b"], 15.0) && is_near(uneven["c"], 235.0), "{uneven:?}");
    }
}
