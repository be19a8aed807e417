//! The files that people keep: PGN, EPD, a match's games, variant files and weights.

use super::Target;
use super::trial::exercise_with;
use super::trial::{exercise, names, played_on, start_of};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, Lexer, Replayer, Scoresheet};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::Weights;
use hensoku_lab::matches::{Entry, Sprt, Standings};
use hensoku_play::drawing;
use hensoku_play::files;

pub const RECORDS: Target = Target {
    name: "records",
    examples: || {
        let sheet = |start: Game| {
            let game = played_on(start, 40);
            let tags = files::tags_for("Example", &game);
            Scoresheet { tags, game, notes: Vec::new(), result: "*".into() }.to_string()
        };
        let stored = [
            include_str!("../../tests/fixtures/games.pgn"),
            include_str!("../../tests/fixtures/match.pgn"),
            include_str!("../../tests/fixtures/suite.epd"),
        ];
        names().filter_map(start_of).map(sheet).chain(stored.map(String::from)).map(Vec::from).collect()
    },
    check: |input| {
        let mut chess = start_of(DEFAULT_GAME).expect("it is built in");
        read_games(input, Replayer::new(Catalogue::default(), chess.clone()));
        for epd in String::from_utf8_lossy(input).lines().filter_map(|line| Epd::read(1, line)).take(20) {
            if chess.set_fen(&epd.fen).is_ok() {
                exercise(&chess);
            }
        }
    },
};

fn read_games(input: &[u8], mut replayer: Replayer) {
    let mut standings = None;
    for game in Lexer::new(input).flatten() {
        if let Some(entry) = Entry::of(&game.tags, game.result.as_deref()) {
            standings.get_or_insert_with(|| Standings::new([], entry.shares.len(), Sprt::read(&[]).ok())).count(&entry);
        }
        if let Ok(sheet) = replayer.replay(game, &mut drop) {
            let written = sheet.to_string();
            let game = Lexer::new(written.as_bytes()).flatten().next().expect("a game was written");
            let again = replayer.replay(game, &mut drop).unwrap_or_else(|fault| panic!("{fault} in {written}"));
            assert_eq!(again.as_json()["steps"], sheet.as_json()["steps"], "{written}");
        }
    }
    std::hint::black_box(standings.map(|standings| (standings.summary(), standings.as_json())));
}

pub const VARIANTS: Target = Target {
    name: "variants",
    examples: || {
        let manual = include_str!("../../docs/variants.md").split("```toml").skip(1);
        let in_manual = manual.filter_map(|rest| rest.split("```").next()).map(str::as_bytes);
        hensoku_core::variant::FILES.files().map(|file| file.contents()).chain(in_manual).map(Vec::from).collect()
    },
    check: |input| {
        let mut catalogue = Catalogue::default();
        if catalogue.add("mine.toml".as_ref(), input).is_ok()
            && let Ok(variant) = catalogue.load(&catalogue.own()[0].name, false)
        {
            let start = Game::new(variant);
            std::hint::black_box((
                drawing::manual(&start),
                drawing::game_for_page(&start),
                hensoku_play::protocol::offer::refusal(&start.variant),
            ));
            exercise(&start);
            exercise(&played_on(start, 60));
        }
    },
};

/// An input lacks the checksum, which no mutation would get past.
pub const WEIGHTS: Target = Target {
    name: "weights",
    examples: || {
        let stored = include_bytes!("../../tests/fixtures/tiny.net");
        let rewritten = Weights::from_bytes(stored).expect("a test opens it").to_bytes();
        [&stored[..], &rewritten].map(|file| file[..file.len() - size_of::<u32>()].into()).into()
    },
    check: |input| {
        let Ok(mut weights) = Weights::from_bytes(&[input, &crc32fast::hash(input).to_le_bytes()].concat()) else {
            return;
        };
        for game in ["mini5x6", "crazyhouse"].into_iter().filter_map(start_of) {
            // As when training starts from another game's network.
            std::hint::black_box(weights.header.game.admit(&game.variant).is_ok());
            weights.header.game = hensoku_engine::net::Identity::of(&game.variant);
            if let Ok(evaluator) = AnyEvaluator::with_weights(&game.variant, Some(&weights)) {
                exercise_with(&played_on(game, 20), evaluator);
            }
        }
    },
};
