//! A game's rules in words, derived from the same data that the engine plays by.

use super::{Catalogue, Variant, VariantError, with_ruleset};
use crate::board::{Army, Board, Shape};
use crate::definition::Setting;
use crate::piece::{Kinds, Piece, in_words};
use crate::rules::Aspect;
use crate::ruleset::{Shortcuts, Spec, THREEFOLD, WHOLE, Wing, share_text};
use crate::words::list;

impl Catalogue {
    /// A game's settings with all that it inherits. They tell much of it, at a small part of the cost of compiling it.
    pub fn settings_of(&self, name: &str) -> Result<Setting, VariantError> {
        Ok(self.recipe(name, &mut Vec::new())?.settings)
    }
}

impl Variant {
    /// What sets the game apart, a paragraph for each point.
    pub fn special_rules(&self) -> Vec<String> {
        self.spec().prose.iter().chain(self.parts.iter().flat_map(|part| &part.notes)).cloned().collect()
    }

    /// The board, each piece, castling and the ends of the game, a line for each.
    pub fn basic_rules(&self) -> Vec<String> {
        let spec = self.spec();
        let mut lines = vec![describe_board(&spec.board)];
        if spec.board.is_multiplayer() {
            lines.push(describe_armies(&spec.board));
        }
        lines.extend(spec.pieces.iter().map(|piece| describe_piece(piece, spec)));
        lines.push(describe_castling(spec));
        lines.push(describe_en_passant(spec));
        lines.push(self.describe_endings());
        lines
    }

    /// Whether two games have the same rules and start, whatever they are called.
    pub fn plays_like(&self, other: &Self) -> bool {
        let start = |variant: &Self| with_ruleset!(&variant.ruleset, rules => rules.fen(&rules.start));
        self.spec().prose == other.spec().prose
            && self.basic_rules() == other.basic_rules()
            && start(self) == start(other)
    }

    fn describe_endings(&self) -> String {
        let mut text = String::new();
        if !self.rules.iter().any(|rule| rule.owns.contains(&Aspect::NoMove)) {
            text += &describe_mate_and_stalemate(self.spec());
        }
        let draws = draw_reasons(self);
        if !draws.is_empty() {
            text += &format!("The game is drawn by {}.", list(&draws, "or"));
        }
        text
    }
}

fn describe_mate_and_stalemate(spec: &Spec) -> String {
    let mate = match spec.checkmate_share {
        _ if !spec.pieces.iter().any(|piece| piece.royal) => String::new(),
        0 => "Checkmate wins. ".into(),
        share => format!("A checkmated player scores {}. ", share_text(share)),
    };
    if spec.stalemate_share == WHOLE / 2 {
        return format!("{mate}Stalemate is a draw. ");
    }
    let own = share_text(spec.stalemate_share);
    let other = share_text(WHOLE - spec.stalemate_share);
    format!("{mate}A stalemated player scores {own}, and the other {other}. ")
}

fn draw_reasons(variant: &Variant) -> Vec<String> {
    let spec = variant.spec();
    let mut reasons = Vec::new();
    match spec.repetitions {
        Some(THREEFOLD) => reasons.push("the same position for the third time".into()),
        Some(times) => reasons.push(format!("the same position {times} times")),
        None => {}
    }
    if let Some(turns) = spec.no_progress {
        reasons.push(format!("{turns} turns each without progress"));
    }

    let shortcuts = spec.profile.shortcuts;
    let has_judge = with_ruleset!(&variant.ruleset, rules => rules.material_judge().is_some());
    // A king can always hope to take an army that has none.
    let are_armies_alike = spec.starts_with_royal(Army::WHITE) == spec.starts_with_royal(Army::BLACK);
    if has_judge && are_armies_alike {
        reasons.push("too few men to win".into());
    } else if spec.has_dead_positions && shortcuts.contains(Shortcuts::BARE_KINGS) && spec.stalemate_share == WHOLE / 2
    {
        let reason =
            if shortcuts.contains(Shortcuts::DEAD_MATERIAL) { "too few men to mate" } else { "two bare kings" };
        reasons.push(reason.into());
    }
    reasons
}

fn describe_board(board: &Board) -> String {
    let [files, ranks, levels] = board.extent;
    let cells = (board.cells | board.holes).count();
    let holes = if board.holes.any() { format!(", less {} holes", board.holes.count()) } else { String::new() };
    match board.shape {
        Shape::Square if levels > 1 => format!("The board has {levels} levels of {files}x{ranks} squares{holes}."),
        Shape::Square => format!("The board has {files}x{ranks} squares{holes}."),
        Shape::Hexagon => format!(
            "The board has {} hexagons{holes}. The vector [0,1] goes up a file, and [1,0] and [-1,1] go to the cells \
             ahead on the right and on the left.",
            cells
        ),
        Shape::HexagonRows => format!(
            "The board has {} hexagons{holes}. The vector [1,0] goes along a rank, and [0,1] and [1,1] go to the cells \
             ahead on the left and on the right.",
            cells
        ),
        Shape::Triangle => format!(
            "The board has 150 triangles{holes}, and a vector gives files and ranks. Straight is [1,0] or [-1,0], diagonal is \
             [0,1] or [0,-1], and a knight leaps one file and two ranks, each as seen from any of the three sides."
        ),
    }
}

fn describe_armies(board: &Board) -> String {
    let names: Vec<&str> = board.armies().map(|army| board.army_name(army)).collect();
    format!("Play goes {}. Each army moves as the first does, seen from its own side.", names.join(", "))
}

fn describe_piece(piece: &Piece, spec: &Spec) -> String {
    let board = &spec.board;
    let white = board.army_name(Army::WHITE);
    let royal = if piece.royal { ", royal" } else { "" };
    let mut text = format!("{} ({}{royal}) {}.", piece.symbol, piece.name, in_words::describe(piece, board));

    if let Some(cells) = piece.first_move_from
        && piece.motions.iter().any(|motion| motion.first_move_only)
    {
        let cells = board.region_in_words(cells[Army::WHITE]);
        text += &format!(" For {white}, any move from {cells} counts as a first move.");
    }
    if piece.promotion.kinds != Kinds::NONE {
        text += &format!(" For {white} it {}.", describe_promotion(piece, spec));
    }
    if let Some(cells) = piece.drop_on {
        text += &format!(" {white} may drop it on {}.", board.region_in_words(cells[Army::WHITE]));
    }
    match piece.per_file {
        Some(0) => text += " It may not be dropped.",
        Some(limit) => text += &format!(" It may not be dropped on a file that has {limit} of the same army."),
        None => {}
    }
    text
}

fn describe_promotion(piece: &Piece, spec: &Spec) -> String {
    let promotion = &piece.promotion;
    let zones = [
        ("must promote on", promotion.compulsory),
        ("may promote on", promotion.optional),
        ("must promote as it moves from", promotion.compulsory_from),
        ("may promote as it moves from", promotion.optional_from),
    ];

    let mut clauses = Vec::new();
    for (words, cells) in zones {
        if cells[Army::WHITE].any() {
            clauses.push(format!("{words} {}", spec.board.region_in_words(cells[Army::WHITE])));
        }
    }
    let choices = |army: Army| list(&spec.names_of(promotion.kinds.without(promotion.barred[army])), "or");
    let mut text = format!("{}, to {}", list(&clauses, "and"), choices(Army::WHITE));
    if choices(Army::BLACK) != choices(Army::WHITE) {
        text += &format!(" ({}'s to {})", spec.board.army_name(Army::BLACK), choices(Army::BLACK));
    }
    text
}

/// Castling as the first army that can castle does it.
fn describe_castling(spec: &Spec) -> String {
    let mut wings_by_army = spec.castling.iter().flat_map(|castling| &castling.wings);
    let Some(wings) = wings_by_army.find(|wings| wings.iter().any(Option::is_some)) else {
        return "There is no castling.".into();
    };
    let wings: Vec<String> = wings.iter().flatten().map(|wing| describe_wing(wing, &spec.board)).collect();
    format!("Castling is {}.", list(&wings, "or"))
}

fn describe_wing(wing: &Wing, board: &Board) -> String {
    let king = format!("{}-{}", board.name(wing.king), board.name(wing.king_to));
    let rook = format!("{}-{}", board.name(wing.rook), board.name(wing.rook_to));
    format!("{king} with {rook}")
}

fn describe_en_passant(spec: &Spec) -> String {
    let cells = spec.en_passant[Army::WHITE];
    let has_captor = spec.pieces.iter().flat_map(|piece| &piece.motions).any(|motion| motion.en_passant);
    if cells.is_empty() || !has_captor {
        "There is no en passant.".into()
    } else if cells == spec.board.cells {
        "A double step can be taken en passant.".into()
    } else {
        format!("White's double step can be taken en passant on {}.", spec.board.region_in_words(cells))
    }
}
