//! Why a table cannot be made, or read.

/// Why a table cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{game} cannot have tables: {reason}")]
    Game { game: String, reason: Unsuitable },
    #[error("{ending} cannot have a table: {reason}")]
    Ending { ending: String, reason: Unsuitable },
    #[error("{0} is not an ending: write White's men, then v, then Black's, as in KQvKR")]
    Spelling(String),
    #[error("{ending} has a man that this game lacks: its men are {known}")]
    UnknownMan { ending: String, known: String },
    #[error("{ending} does not arise in this game: {cause}")]
    Impossible { ending: String, cause: String },
    #[error("{ending} needs about {needed:.0} MB of memory, and {available} MB are free")]
    TooLarge { ending: String, needed: f64, available: u64 },
    #[error("{ending} needs about {needed:.0} MB of memory, which is more than this process may have")]
    Denied { ending: String, needed: f64 },
    #[error("{ending} needs about {needed:.0} MB of memory, and has more positions than one table can number")]
    TooManyPositions { ending: String, needed: f64 },
    #[error("the work was stopped")]
    Stopped,
}

/// What is in the way of tables, in a game or in one of its endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsuitable {
    #[error("it has more than two seats")]
    Seats,
    #[error("it has secrets, since the players cannot see each other's men")]
    Secrets,
    #[error("its series grows with each turn, so its state is not bounded")]
    GrowingSeries,
    #[error("a repetition can lose it, so the result depends on the moves before and not only on the position")]
    Repetition,
    #[error("a tiebreak decides its draws, so the result depends on how often positions have occurred")]
    Tiebreak,
    #[error("one of its rules may judge by more than the position, such as by the moves that led to it")]
    UnknownHook,
    #[error("the number of its men can grow")]
    GrowingArmy,
    #[error("its rules keep too much state besides the cells of the men")]
    TooManyStates,
    #[error("its count of no progress depends on where the men stand")]
    UnevenCount,
}

/// Why a file is of no use as a table. The words follow the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum TableFileError {
    #[error("it is not a table")]
    Foreign,
    #[error("it has format {0}, which needs a later release")]
    Format(u8),
    #[error("it is damaged")]
    Damaged,
    #[error("it is for {0}")]
    OtherGame(String),
    #[error("it is for a game called {0} that has other rules")]
    OtherRules(String),
}
