//! What the search and the evaluation may assume about a game.

use super::Twists;
use crate::board::{MAX_ARMIES, PerArmy, Region, Stack};
use crate::piece::Kinds;
use std::sync::Arc;

bitflags::bitflags! {
    /// Shortcuts that are sound in chess. A game has those that all its rules keep.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Shortcuts: u16 {
        /// Null-move pruning: zugzwang is rare.
        const NULL_MOVE = 1;
        /// Futility pruning: a quiet move cannot change the score by much.
        const FUTILITY = 1 << 1;
        /// Late-move pruning: quiet moves that are ordered late may be skipped near the leaves.
        const LATE_PRUNING = 1 << 2;
        /// Static exchange evaluation: a capture wins the victim and risks the captor, or does as the profile says.
        const EXCHANGES = 1 << 3;
        /// No position recurs after a capture or a pawn move.
        const IRREVERSIBLE = 1 << 4;
        /// Two bare kings cannot win.
        const BARE_KINGS = 1 << 5;
        /// Men that cannot mate cannot win.
        const DEAD_MATERIAL = 1 << 6;
        /// Men move, check and take turns as in chess, apart from what the rule's own `cannot_win` allows for.
        const KNOWN_ENDINGS = 1 << 7;

        const PRUNING = Self::NULL_MOVE.bits() | Self::FUTILITY.bits() | Self::LATE_PRUNING.bits();
        /// For a rule that changes where men go, but not what captures and tempi are worth.
        const TACTICS = Self::PRUNING.bits() | Self::EXCHANGES.bits() | Self::IRREVERSIBLE.bits();
    }
}

/// How a game differs from chess for the search and the evaluation. The default is chess, and each rule edits it.
#[derive(Clone, Debug)]
pub struct Profile {
    pub shortcuts: Shortcuts,
    /// What men are worth, in percent of what their mobility suggests. Negative where the goal is to lose them.
    pub material: i32,
    /// How much men stand in each other's way, in percent.
    pub crowding: u64,
    /// How much attacks on the king matter, in percent.
    pub king_danger: i32,
    /// How much nearness to promotion matters, in percent.
    pub promotion: i32,
    /// How much the whole evaluation counts against a direct chance to end the game, in percent.
    pub confidence: i32,
    /// The royal man does best to hide while the enemy has many men.
    pub royal_shelter: bool,
    /// Where each army's king wins by arriving.
    pub goals: PerArmy<Region>,
    /// A check is a gain in itself, so quiescence tries quiet ones too.
    pub checks_matter: bool,
    /// A captured man stays off the board, so quiescence has something to settle.
    pub captures_last: bool,
    /// Every move is a capture, so no position is quiet and there is no quiescence.
    pub lacks_quiet_moves: bool,
    /// A capture costs the captor too, so no exchange follows it.
    pub captors_perish: bool,
    /// The kinds that such a capture also removes from the cells around its target.
    pub blasted: Kinds,
    /// The columns in which a move may end with a rise or a fall, and which pawns shadow.
    pub columns: Option<Arc<Stack>>,
    /// How else an exchange differs from one in chess, if it does.
    pub twists: Option<Box<Twists>>,
    /// A turn is two moves.
    pub has_double_moves: bool,
    /// A turn has too many forms to search them all, step by step.
    pub has_long_turns: bool,
    /// A roll has so few outcomes that the search can try them all.
    pub has_one_die: bool,
    /// Long lines of forced captures decide games.
    pub forces_captures: bool,
    /// The wall that ends a turn is taken up again in the next, so it hinders only the opponent's reply.
    pub has_duck: bool,
    /// A quiet step is the likelier to be good, the more enemies stand next to its target.
    pub seeks_contact: bool,
    /// Two opponents who played together could hand each other a king, so the search must not suppose that they do.
    pub has_selfish_seats: bool,
    /// Kinds that are not royal, but whose capture loses.
    pub vital: Kinds,
    /// Other kinds whose capture ends the game. The evaluation leaves them to their rule.
    pub precious: Kinds,
    /// What a draw costs the seat that searches, in centipawns, where a draw is too easy to have.
    pub contempt: i32,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            shortcuts: Shortcuts::all(),
            material: 100,
            crowding: 100,
            king_danger: 100,
            promotion: 100,
            confidence: 100,
            royal_shelter: true,
            goals: [Region::NONE; MAX_ARMIES],
            checks_matter: false,
            captures_last: true,
            lacks_quiet_moves: false,
            captors_perish: false,
            blasted: Kinds::NONE,
            columns: None,
            twists: None,
            has_double_moves: false,
            has_long_turns: false,
            has_one_die: false,
            forces_captures: false,
            has_duck: false,
            seeks_contact: false,
            has_selfish_seats: false,
            vital: Kinds::NONE,
            precious: Kinds::NONE,
            contempt: 0,
        }
    }
}

impl Profile {
    /// For a rule to set its own.
    pub(crate) fn twist(&mut self) -> &mut Twists {
        self.twists.get_or_insert_default()
    }

    /// Whether there are two boards, and a man captures only on its own.
    #[inline(always)]
    pub fn captors_change_boards(&self) -> bool {
        self.twists.as_ref().is_some_and(|twists| twists.captors_change_boards)
    }

    /// Whether a man that captures turns into its victim's kind.
    #[inline(always)]
    pub fn captors_change_kind(&self) -> bool {
        self.twists.as_ref().is_some_and(|twists| twists.captors_change_kind)
    }

    /// For a game in which men can only capture, as in clobber. The sides lose men in turn, so their number says nothing.
    pub(crate) fn suit_to_captures_alone(&mut self) {
        self.lacks_quiet_moves = true;
        self.material = 0;
        self.shortcuts -= Shortcuts::PRUNING | Shortcuts::EXCHANGES;
    }
}
