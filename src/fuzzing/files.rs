//! The files that people keep: PGN, EPD, a match's games, variant files and weights.

use super::Target;
use super::trial::{exercise, names, played_on, start_of};
use crate::matches::{Entry, Sprt, Standings};
use crate::net::Weights;
use crate::pgn::{Epd, Lexer, Replayer, Scoresheet, Tags};
use crate::record::Record;
use crate::variant::{Catalogue, DEFAULT_GAME};

pub const RECORDS: Target = Target {
    name: "records",
    examples: || {
        let sheet = |start: Record| {
            let record = played_on(start, 40);
            let tags = Tags::for_game("Example", &record);
            Scoresheet { tags, record, notes: Vec::new(), result: "*".into() }.to_string()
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
        crate::variant::FILES.files().map(|file| file.contents()).chain(in_manual).map(Vec::from).collect()
    },
    check: |input| {
        let mut catalogue = Catalogue::default();
        if catalogue.add("mine.toml".as_ref(), input).is_ok()
            && let Ok(variant) = catalogue.load(&catalogue.own()[0].name, false)
        {
            let start = Record::new(variant);
            std::hint::black_box((
                start.manual(),
                start.game_for_page(),
                crate::protocol::offer::refusal(&start.variant),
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
        for mut record in ["mini5x6", "crazyhouse"].into_iter().filter_map(start_of) {
            // As when training starts from another game's network.
            std::hint::black_box(weights.header.game.admit(&record.variant).is_ok());
            weights.header.game = crate::net::Identity::of(&record.variant);
            if record.use_weights(Some(&weights)).is_ok() {
                exercise(&played_on(record, 20));
            }
        }
    },
};
