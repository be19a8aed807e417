//! What the adapter cannot do. The messages are for the person to read, and name XBoard's squares.

use super::MAX_SIZE;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::words::quoted;

/// Why XBoard cannot draw a game.
#[derive(Debug, thiserror::Error)]
pub enum LayoutError {
    #[error("it has only two colours")]
    TooManySides,
    #[error("it has no triangles")]
    Triangles,
    #[error("it cannot put a man on top of a token")]
    Tokens,
    #[error("it has at most {MAX_SIZE} files and {MAX_SIZE} ranks")]
    TooLarge,
    #[error("it has too few pictures")]
    TooFewPictures,
}

/// Why a FEN of XBoard's is no position of the game.
#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    #[error("it is not the size of this game's board")]
    WrongSize,
    #[error("the colours do not say which partner a man belongs to")]
    Teams,
    #[error("this game has no such man on {square}")]
    UnknownMan { square: String },
    #[error(transparent)]
    Fen(#[from] FenError),
}

/// Why a ply, or the answer to a question, is not played.
#[derive(Debug, thiserror::Error)]
pub enum PlyError {
    #[error("that is no move on these squares")]
    Unreadable,
    /// The other engine has sent it.
    #[error("no legal step is drawn so")]
    NoCode,
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("this game has no passing")]
    NoPassing,
    #[error("that square or that man is not in this game")]
    NotInGame,
    #[error("that is no step here")]
    NoStep,
    /// The rules say why.
    #[error("{reason}")]
    Illegal { reason: String },
    #[error("the umpire does not allow that")]
    FailedTry,
    #[error("take a man from your hand")]
    NotADrop,
    #[error("there is no such man")]
    UnknownMan,
    #[error("take a man from your hand, and put it on an empty square")]
    BadPlacement,
    #[error("{} is not one of the answers", quoted(text))]
    UnknownAnswer { text: String },
}
