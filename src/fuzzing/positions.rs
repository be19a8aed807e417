//! FEN, and steps in any notation. An input's first line names the game.

use super::Target;
use super::trial::{exercise, names, played_on, start_of};
use hensoku_core::game::Game;

pub const POSITIONS: Target = Target {
    name: "positions",
    examples: || {
        let random = random_games().map(|game| (game.variant.name(), game.fen()));
        let rare = [include_str!("../../positions/cases.tsv"), include_str!("../../positions/rules.tsv")];
        let rare = rare.into_iter().flat_map(|table| table.lines().skip(1)).filter_map(|row| {
            let mut columns = row.split('\t').map(String::from);
            columns.next().zip(columns.next())
        });
        random.chain(rare).map(|(name, fen)| format!("{name}\n{fen}").into()).collect()
    },
    check: |input| try_in_game(input, |game, fen| game.set_fen(fen).is_ok()),
};

pub const STEPS: Target = Target {
    name: "steps",
    examples: || {
        let both_ways = |game: Game| {
            let (start, steps) = (game.as_after(0), game.steps_in(0..game.played()));
            [start.turn_texts(&steps), start.san_turns(&steps)]
                .map(|turns| format!("{}\n{}", game.variant.name(), turns.join(" ")).into())
        };
        random_games().flat_map(both_ways).collect()
    },
    // Bad steps are passed over, so that the rest are read in positions that the mutation has changed.
    check: |input| {
        try_in_game(input, |game, text| text.split([' ', ',']).filter(|word| game.play_text(word).is_ok()).count() > 0)
    },
};

fn random_games() -> impl Iterator<Item = Game> {
    names().filter_map(start_of).flat_map(|start| [3, 41, 150].map(|steps| played_on(start.clone(), steps)))
}

fn try_in_game(input: &[u8], read: fn(&mut Game, &str) -> bool) {
    if let Some((name, text)) = String::from_utf8_lossy(input).split_once('\n')
        && let Some(mut game) = start_of(name)
        && read(&mut game, text)
    {
        exercise(&game);
    }
}
