//! UCI and its two offspring, USI for shogi and UCCI for xiangqi: the words and the notation in which they differ.

use crate::protocol::letters::without_initials;
use hensoku_core::board::{Army, Board};
use hensoku_core::game::Game;
use hensoku_core::pgn::xboard_ranks::{counts_from_zero, shift_ranks};
use hensoku_core::ruleset::Spec;
use hensoku_core::ruleset::fen::{has_sfen, to_sfen};
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_engine::search::Assessment;

/// UCCI has no word for a mate, which scores this less its distance in plies.
const UCCI_MATE: i32 = 30_000;

/// The options that USI calls by a name of its own.
const USI_OPTIONS: [&str; 2] = ["Hash", "Ponder"];
/// The same for UCCI, each with that name.
const UCCI_OPTIONS: [(&str, &str); 4] =
    [("Hash", "hashsize"), ("Threads", "threads"), ("Ponder", "ponder"), ("Clear Hash", "newgame")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Usi,
    Ucci,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Uci, Self::Usi, Self::Ucci];

    /// The offspring of UCI that is meant for a game, if either is.
    pub fn made_for(spec: &Spec) -> Option<Self> {
        if has_sfen(spec) {
            return Some(Self::Usi);
        }
        let has_palace = spec.pieces.iter().any(|piece| piece.royal && piece.confined_to.is_some());
        has_palace.then_some(Self::Ucci)
    }

    /// The command that opens it.
    pub fn greeting(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Usi => "usi",
            Self::Ucci => "ucci",
        }
    }

    /// The line that ends the answer to that.
    pub fn confirmation(self) -> String {
        format!("{}ok", self.greeting())
    }

    pub fn default_game(self) -> &'static str {
        match self {
            Self::Uci => DEFAULT_GAME,
            Self::Usi => "shogi",
            Self::Ucci => "xiangqi",
        }
    }

    /// The answer to `go` that has no move.
    pub(super) fn no_move(self) -> &'static str {
        match self {
            Self::Uci => "bestmove (none)",
            Self::Usi => "bestmove resign",
            Self::Ucci => "nobestmove",
        }
    }

    /// What a side's `time` and `inc` begin with. In shogi the first player is Black.
    pub fn clock_prefix(self, side: Army) -> char {
        let moves_first = side == Army::WHITE;
        let is_white = if self == Self::Usi { !moves_first } else { moves_first };
        if is_white { 'w' } else { 'b' }
    }

    /// The name of one of UCI's options. In USI and UCCI a name is one word.
    pub fn option_name(self, uci_name: &str) -> String {
        let word = uci_name.replace(' ', "_");
        match self {
            Self::Uci => uci_name.into(),
            Self::Usi if USI_OPTIONS.contains(&uci_name) => format!("USI_{word}"),
            Self::Usi => word.replace("UCI_", "USI_"),
            Self::Ucci => match UCCI_OPTIONS.iter().find(|&&(name, _)| name == uci_name) {
                Some(&(_, own_name)) => own_name.into(),
                None => word,
            },
        }
    }

    /// What follows `score`.
    pub(super) fn write_score(self, assessment: Assessment) -> String {
        let centipawns = assessment.centipawns;
        let Some(turns) = assessment.mate else {
            return if self == Self::Ucci { centipawns.to_string() } else { format!("cp {centipawns}") };
        };
        let plies = if turns > 0 { 2 * turns - 1 } else { 2 * turns };
        match self {
            Self::Uci => format!("mate {turns}"),
            Self::Usi => format!("mate {plies}"),
            Self::Ucci if centipawns > 0 => (UCCI_MATE - plies).to_string(),
            Self::Ucci => (-UCCI_MATE - plies).to_string(),
        }
    }

    /// Steps that are in the engine's own notation, in this one.
    pub fn write_steps(self, game: &Game, text: &str) -> String {
        let board = &game.variant.spec().board;
        match self {
            Self::Usi if board.is_flat_square() => {
                text.split(',').map(|step| write_usi_step(board, step)).collect::<Vec<_>>().join(",")
            }
            Self::Ucci if counts_from_zero(board) => shift_ranks(text, -1),
            _ => text.into(),
        }
    }

    /// Steps in the engine's own notation. What is no step stays as it is.
    pub fn read_steps(self, game: &Game, text: &str) -> String {
        let board = &game.variant.spec().board;
        match self {
            Self::Usi if board.is_flat_square() => {
                let read = |step| read_usi_step(board, step).unwrap_or_else(|| step.into());
                text.split(',').map(read).collect::<Vec<_>>().join(",")
            }
            Self::Ucci if counts_from_zero(board) => shift_ranks(text, 1),
            _ => text.into(),
        }
    }

    /// The words of `position` that give a game's present position.
    pub fn write_position(self, game: &Game) -> String {
        let fen = game.fen();
        match to_sfen(&fen, game.move_number()) {
            Some(sfen) if self == Self::Usi => format!("sfen {sfen}"),
            _ => format!("fen {fen}"),
        }
    }

    /// A FEN in the engine's own notation. UCCI has two sets of letters, and the first player is Red.
    pub(super) fn read_fen(self, spec: &Spec, fen: &str) -> String {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        match fields[..] {
            [men, side, ref others @ ..] if self == Self::Ucci && !spec.board.is_multiplayer() => {
                let side = if side == "r" { "w" } else { side };
                format!("{} {side} {}", without_initials(spec, men), others.join(" "))
            }
            _ => fen.into(),
        }
    }
}

/// USI numbers the files from the first player's right, and gives the ranks letters from the far side.
fn write_usi_step(board: &Board, step: &str) -> String {
    let [files, ranks, _] = board.extent;
    let (mut written, mut rest) = match step.split_once('@') {
        Some((man, cell)) => (format!("{man}*"), cell),
        None => (String::new(), step),
    };
    while let Some(file) = rest.chars().next().and_then(letter_index)
        && let Some((rank, after_cell)) = leading_number(&rest[1..])
    {
        written += &format!("{}{}", files - file, letter_at(ranks - rank));
        rest = after_cell;
    }
    written + rest
}

/// Sjaak II writes its drops with `@`.
fn read_usi_step(board: &Board, step: &str) -> Option<String> {
    let [files, ranks, _] = board.extent;
    let (mut read, mut rest) = match step.split_once(['*', '@']) {
        Some((man, cell)) => (format!("{man}@"), cell),
        None => (String::new(), step),
    };
    while let Some((file, after_file)) = leading_number(rest) {
        let rank = after_file.chars().next().and_then(letter_index)?;
        if !(1..=files).contains(&file) || rank >= ranks {
            return None;
        }
        read += &format!("{}{}", letter_at(files - file), ranks - rank);
        rest = &after_file[1..];
    }
    Some(read + rest)
}

/// The number that a text begins with, and the rest.
fn leading_number(text: &str) -> Option<(i32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn letter_index(letter: char) -> Option<i32> {
    letter.is_ascii_lowercase().then(|| letter as i32 - 'a' as i32)
}

fn letter_at(index: i32) -> char {
    char::from(b'a' + index as u8)
}
