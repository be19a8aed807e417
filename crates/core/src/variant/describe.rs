//! A game's rules in words, derived from the same data that the engine plays by.

use super::{Variant, with_ruleset};
use crate::board::{Army, Board, Shape};
use crate::piece::{Kinds, Piece, in_words};
use crate::rules::Aspect;
use crate::ruleset::{Shortcuts, Spec, WHOLE, share_text};
use crate::words::list;

impl Variant {
    /// What sets the game apart, a paragraph for each point.
    pub fn special_rules(&self) -> Vec<String> {
        self.spec().prose.iter().chain(self.parts.iter().flat_map(|part| &part.notes)).cloned().collect()
    }

    /// The board, each piece, castling and the ends of the game, a line for each.
    pub fn basic_rules(&self) -> Vec<String> {
        let spec = self.spec();
        let mut lines = vec![board(&spec.board)];
        lines.extend(spec.board.is_crowded().then(|| armies(&spec.board)));
        lines.extend(spec.pieces.iter().map(|kind| piece(kind, spec)));
        lines.extend([castling(spec), en_passant(spec), self.endings()]);
        lines
    }

    /// Whether two games have the same rules and start, whatever they are called.
    pub fn plays_like(&self, other: &Self) -> bool {
        let start = |variant: &Self| with_ruleset!(&variant.ruleset, rules => rules.fen(&rules.start));
        self.spec().prose == other.spec().prose
            && self.basic_rules() == other.basic_rules()
            && start(self) == start(other)
    }

    fn endings(&self) -> String {
        let spec = self.spec();
        let mut text = String::new();
        if !self.rules.iter().any(|rule| rule.owns.contains(&Aspect::NoMove)) {
            text += if spec.pieces.iter().any(|piece| piece.royal) { "Checkmate wins. " } else { "" };
            text += &match spec.stalemate_share {
                share if share == WHOLE / 2 => "Stalemate is a draw. ".into(),
                share => format!(
                    "A stalemated player scores {}, and the other {}. ",
                    share_text(share),
                    share_text(WHOLE - share)
                ),
            };
        }
        let mut draws = Vec::from_iter(spec.has_repetition.then(|| "the same position for the third time".to_string()));
        draws.extend(spec.no_progress.map(|turns| format!("{turns} turns each without progress")));
        if spec.has_dead_positions
            && spec.profile.shortcuts.contains(Shortcuts::BARE_KINGS)
            && spec.stalemate_share == WHOLE / 2
        {
            let is_strict = spec.profile.shortcuts.contains(Shortcuts::DEAD_MATERIAL);
            draws.push(if is_strict { "too few men to mate" } else { "two bare kings" }.into());
        }
        if draws.is_empty() { text } else { format!("{text}The game is drawn by {}.", list(&draws, "or")) }
    }
}

fn board(board: &Board) -> String {
    let [files, ranks, levels] = board.extent;
    let holes = if board.holes.any() { format!(", less {} holes", board.holes.count()) } else { String::new() };
    match board.shape {
        Shape::Square if levels > 1 => format!("The board has {levels} levels of {files}x{ranks} squares{holes}."),
        Shape::Square => format!("The board has {files}x{ranks} squares{holes}."),
        Shape::Hexagon => format!(
            "The board has {} hexagons{holes}. The vector [0,1] goes up a file, and [1,0] and [-1,1] go to the cells \
             ahead on the right and on the left.",
            (board.cells | board.holes).count()
        ),
        Shape::HexagonRows => format!(
            "The board has {} hexagons{holes}. The vector [1,0] goes along a rank, and [0,1] and [1,1] go to the cells \
             ahead on the left and on the right.",
            (board.cells | board.holes).count()
        ),
        Shape::Triangle => format!(
            "The board has 150 triangles{holes}, and a vector gives files and ranks. Straight is [1,0] or [-1,0], diagonal is \
             [0,1] or [0,-1], and a knight leaps one file and two ranks, each as seen from any of the three sides."
        ),
    }
}

fn armies(board: &Board) -> String {
    let names: Vec<&str> = board.armies().map(|army| board.army_name(army)).collect();
    format!("Play goes {}. Each army moves as the first does, seen from its own side.", names.join(", "))
}

fn piece(piece: &Piece, spec: &Spec) -> String {
    let (board, promotion) = (&spec.board, &piece.promotion);
    let first = board.army_name(Army::WHITE);
    let royal = if piece.royal { ", royal" } else { "" };
    let mut text = format!("{} ({}{royal}) {}.", piece.letter, piece.name, in_words::describe(piece, board));
    if let Some(cells) = piece.first_move_from.filter(|_| piece.motions.iter().any(|motion| motion.first_move_only)) {
        text += &format!(
            " For {first}, any move from {} counts as a first move.",
            board.region_in_words(cells[Army::WHITE])
        );
    }
    if promotion.kinds != Kinds::NONE {
        let zones = [("must", promotion.compulsory[Army::WHITE]), ("may", promotion.optional[Army::WHITE])];
        let zones = zones.iter().filter(|(_, zone)| zone.any());
        let zones: Vec<String> =
            zones.map(|&(verb, zone)| format!("{verb} promote on {}", board.region_in_words(zone))).collect();
        text +=
            &format!(" For {first} it {}, to {}.", list(&zones, "and"), list(&spec.names_of(promotion.kinds), "or"));
    }
    text
}

fn castling(spec: &Spec) -> String {
    let name = |cell| spec.board.name(cell);
    let wings =
        spec.castling.iter().flat_map(|castling| castling.wings).find(|wings| wings.iter().any(Option::is_some));
    let ways = wings.into_iter().flatten().flatten();
    let ways: Vec<String> = ways
        .map(|w| format!("{}-{} with {}-{}", name(w.king), name(w.king_to), name(w.rook), name(w.rook_to)))
        .collect();
    if ways.is_empty() { "There is no castling.".into() } else { format!("Castling is {}.", list(&ways, "or")) }
}

fn en_passant(spec: &Spec) -> String {
    let has_captor = spec.pieces.iter().flat_map(|piece| &piece.motions).any(|motion| motion.en_passant);
    match spec.en_passant[Army::WHITE] {
        cells if cells.is_empty() || !has_captor => "There is no en passant.".into(),
        cells if cells == spec.board.cells => "A double step can be taken en passant.".into(),
        cells => format!("White's double step can be taken en passant on {}.", spec.board.region_in_words(cells)),
    }
}
