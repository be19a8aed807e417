//! The ways in which an exchange of captures on one cell can differ from one in chess.

use crate::board::Region;

/// The default is chess. Each rule sets its own twist, so they combine.
#[derive(Clone, Debug, Default)]
pub struct Twists {
    /// A man captures only on its own board, and then passes to the other, where alone it can be taken back.
    pub captors_change_boards: bool,
    /// A man that captures turns into its victim's kind.
    pub captors_change_kind: bool,
    /// The cells from which a man that arrives is carried off, so that it cannot be taken back there.
    pub moving_cells: Region,
    /// A side may refuse one capture in each turn, so that it takes a second attacker to win a man.
    pub allows_refusal: bool,
}
