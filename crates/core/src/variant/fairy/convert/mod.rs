//! From Fairy-Stockfish's settings to the text of one of our variant files.

mod castling;
mod endings;
mod kinds;
mod pieces;
mod promotion;
mod rules;

use super::config::Config;
use super::document::{Document, Table, by_army, string, table};
use super::piece_types::{PieceType, Types};
use super::refusal::{Cause, Place, Refusal};
use super::squares::Squares;
use super::start::Start;
use crate::piece::Passage;
use kinds::Kind;

/// White's and Black's.
type Regions = [Squares; 2];

const THREEFOLD: i32 = 3;
const FIFTY_MOVES: i32 = 50;

/// What has been worked out about a game before any of it is written.
struct Game<'a> {
    config: &'a Config,
    files: i32,
    ranks: i32,
    /// Without its holes.
    board: Squares,
    start: Start,
    kinds: Vec<Kind>,
}

/// Writes all of a file that follows its names. `heading` is the line on which the section begins.
pub(super) fn write(config: &Config, heading: usize, file: &mut Document) -> Result<(), Refusal> {
    let mut game = Game::new(config, heading)?;
    game.refuse_if(config.is_on("twoBoards"), "twoBoards", "a game that needs a second board")?;
    let castling = game.castling()?;

    file.set("start", string(game.start.fen(game.files, game.ranks)), config.place("startFen"));
    if let Some(castling) = &castling {
        file.set("castling", castling, config.place("castling"));
    }
    if let Some(regions) = game.en_passant()? {
        let cells = if regions == [game.board; 2] { true.to_string() } else { game.cells(regions) };
        file.set("en_passant", cells, config.place("enPassantRegion"));
    }
    game.write_draws(file);
    game.write_board(file);
    for kind in &game.kinds {
        game.write_piece(kind, file)?;
    }

    let mut rules = Rules::default();
    game.add_rules(castling.is_some(), &mut rules)?;
    game.add_endings(castling.is_some(), &mut rules)?;
    rules.write(config, file);
    Ok(())
}

/// Each of our rules, with the key that asks for it and with its settings.
#[derive(Default)]
struct Rules(Vec<(&'static str, &'static str, Table)>);

impl Rules {
    fn add(&mut self, name: &'static str, key: &'static str, settings: Table) {
        self.0.push((name, key, settings));
    }

    fn write(&self, config: &Config, file: &mut Document) {
        if !self.0.is_empty() {
            file.open_table("rules", Place::default());
        }
        for (name, key, settings) in &self.0 {
            file.set(name, settings, config.place(key));
        }
    }
}

impl<'a> Game<'a> {
    fn new(config: &'a Config, heading: usize) -> Result<Self, Refusal> {
        if config.pieces.is_empty() {
            return Err(Place::default().refuse(Cause::NoPieces));
        }
        let place = config.place("startFen");
        let start = Start::read(config).map_err(|cause| place.refuse(cause))?;
        // To remove a piece is a way to take it out of an inherited start. In the section's own, the letter is a slip.
        if let Some(&letter) = start.unknown.first()
            && place.line > Some(heading)
        {
            return Err(place.refuse(Cause::UnknownLetter(letter)));
        }

        let files = config.number("maxFile");
        let ranks = config.number("maxRank");
        let board = Squares::ALL.select(|[file, rank]| file < files && rank < ranks);
        let mut game = Self { config, files, ranks, board, start, kinds: Vec::new() };
        if !game.has_hands() {
            game.start.held.clear();
        }
        game.kinds = game.find_kinds();
        if game.are_stars_holes() {
            game.board = board & !game.start.stars;
        }
        game.tidy_start();
        Ok(game)
    }

    /// A hole is faster than a wall, but nothing can hop over it, and it is no wall to build beside.
    fn are_stars_holes(&self) -> bool {
        let mut strides = self.kinds.iter().flat_map(|kind| &kind.strides);
        let has_hoppers = strides.any(|stride| matches!(stride.passage, Passage::Hop | Passage::ShortHop));
        !has_hoppers && self.config.word("wallingRule").is_none()
    }

    /// Leaves out of the start what the game has no rule for, and adds the checks to be given if it lacks them.
    fn tidy_start(&mut self) {
        let counts_checks = self.config.is_on("checkCounting") && self.config.is_on("checking") && self.has_king();
        self.start.checks = counts_checks.then(|| self.start.checks.unwrap_or([1, 1]));

        let demotes = self.config.is_on("capturesToHand") && !self.config.is_on("dropLoop");
        for man in self.start.men.values_mut() {
            man.was_pawn &= demotes;
        }
    }

    fn has_hands(&self) -> bool {
        self.config.is_on("pieceDrops") || self.has_gating()
    }

    fn has_gating(&self) -> bool {
        self.config.is_on("gating") && self.config.is_on("seirawanGating")
    }

    fn has_first_leaps(&self) -> bool {
        self.config.is_on("gating") && self.config.is_on("cambodianMoves")
    }

    /// Only a true king can be in check. What a pseudo-royal man suffers counts for no rule about checks.
    fn has_king(&self) -> bool {
        self.start.all_men().any(|man| man.piece_type == PieceType::King)
    }

    fn write_draws(&self, file: &mut Document) {
        let config = self.config;
        for (name, key, default) in [("stalemate", "stalemateValue", "draw"), ("checkmate", "checkmateValue", "loss")] {
            if config.text(key) != default {
                file.set(name, string(config.text(key)), config.place(key));
            }
        }

        // Our rule crazyhouse would drop the count of moves unless it is given.
        let default_moves = if config.is_on("capturesToHand") { 0 } else { FIFTY_MOVES };
        for (name, key, default) in
            [("repetitions", "nFoldRule", THREEFOLD), ("no_progress", "nMoveRule", default_moves)]
        {
            match config.number(key) {
                number if number == default => {}
                0 => file.set(name, false, config.place(key)),
                number => file.set(name, number, config.place(key)),
            }
        }
    }

    fn write_board(&self, file: &mut Document) {
        file.open_table("board", self.config.place("maxRank"));
        file.set("files", self.files, self.config.place("maxFile"));
        file.set("ranks", self.ranks, self.config.place("maxRank"));

        let holes = self.start.stars & !self.board;
        if holes.any() {
            file.set("holes", string(holes.words(self.board | holes)), self.config.place("startFen"));
        }
    }

    /// A key's squares for each colour, as far as they are on the board.
    fn regions(&self, key: &str) -> Regions {
        self.config.by_colour(key, Config::squares).map(|region| region & self.board)
    }

    /// Some ranks of the board, as each colour counts them from 1.
    fn ranks_where(&self, is_wanted: impl Fn(i32) -> bool) -> Regions {
        let white = Squares::ALL.select(|[_, rank]| is_wanted(rank + 1));
        [white & self.board, white.mirrored(self.ranks) & self.board]
    }

    /// Regions as a value. White's will do for both if Black's is its mirror image.
    fn cells(&self, [white, black]: Regions) -> String {
        let text = |region: Squares| string(region.words(self.board));
        if white.mirrored(self.ranks) & self.board == black {
            return text(white);
        }
        table().with("white", text(white)).with("black", text(black)).to_string()
    }

    /// The symbols of all our kinds that are of some types.
    fn symbols(&self, types: &Types) -> String {
        if types.contains(&PieceType::Any) {
            return "*".into();
        }
        let kinds = self.kinds.iter().filter(|kind| types.contains(&kind.piece_type));
        kinds.map(|kind| kind.symbol.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The same for one type, if the game has it.
    fn symbols_of(&self, piece_type: PieceType) -> Option<String> {
        Some(self.symbols(&[piece_type].into())).filter(|symbols| !symbols.is_empty())
    }

    /// A key's types for each colour, as a value.
    fn symbols_by_army(&self, key: &str) -> String {
        by_army(self.config.by_colour(key, Config::types).map(|types| string(self.symbols(&types))))
    }

    /// One group for each of the types that the game has, each as a value.
    fn groups(&self, types: &Types) -> Vec<String> {
        types.iter().filter_map(|&piece_type| self.symbols_of(piece_type)).map(string).collect()
    }

    fn refuse_if(&self, condition: bool, key: &str, what: &'static str) -> Result<(), Refusal> {
        if condition { Err(self.config.place(key).refuse(Cause::Unsupported(what))) } else { Ok(()) }
    }
}

fn is_any(regions: Regions) -> bool {
    regions.into_iter().any(Squares::any)
}
