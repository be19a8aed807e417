//! The hooks through which a rule changes a game.

use super::{Outcome, Ruleset, Scope};
use crate::board::{Army, Cell, Cells};
use crate::movegen::{Choices, Reach, Sink};
use crate::piece::Man;
use crate::position::{EpTarget, Position, Step, Turn};

bitflags::bitflags! {
    /// The hooks of `Rule` that run at every node. A rule is called only for those that it declares.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Hooks: u32 {
        const VERDICT = 1;
        const VIEWS = 1 << 1;
        const SHIELDS = 1 << 2;
        const NARROW = 1 << 3;
        /// `drops`. Without `SUPPLY` it is not called for an empty hand.
        const DROPS = 1 << 4;
        /// `add_steps`, `perform` and `odds`.
        const OWN_STEPS = 1 << 5;
        const PROMOTIONS = 1 << 6;
        const EFFECT = 1 << 7;
        const SETTLE = 1 << 8;
        const BEGIN_TURN = 1 << 9;
        const VETO = 1 << 10;
        const PREFER = 1 << 11;
        const EVAL_TERM = 1 << 12;
        /// Both `intercepts` and `is_provisional`.
        const INTERCEPT = 1 << 13;
        const POSTPONE = 1 << 14;
        /// `add_steps` and `perform` while the men are being placed, when no other hook runs.
        const PLACING = 1 << 15;
        const REACH = 1 << 16;
        const ATTACKERS = 1 << 17;
        const MOVES = 1 << 18;
        const EN_PASSANT = 1 << 19;
        const VARY = 1 << 20;
        const SWEEP = 1 << 21;
        const HAND_OVER = 1 << 22;
        const SUPPLY = 1 << 23;
        /// Its `attackers` makes no use of what the tables have found, so they are not asked.
        const ALL_ATTACKERS = 1 << 24;
        const LACKS_PROGRESS = 1 << 25;

        /// More can follow from a step, or forbid it, than what its own man does.
        const AFTERMATH = Self::SWEEP.bits() | Self::EFFECT.bits() | Self::SETTLE.bits()
            | Self::BEGIN_TURN.bits() | Self::VETO.bits() | Self::POSTPONE.bits();
        /// The scope is not the open one.
        const SCOPE = Self::VERDICT.bits() | Self::NARROW.bits() | Self::PREFER.bits() | Self::PLACING.bits();
        /// The tables alone do not tell where men can go, so every step has to be played.
        const SIGHT = Self::VIEWS.bits() | Self::REACH.bits();
        /// The tables alone do not tell what is check.
        const CHECK = Self::VIEWS.bits() | Self::SHIELDS.bits() | Self::ATTACKERS.bits();
    }
}

/// How some of the men see the board.
#[derive(Clone, Copy, Debug)]
pub struct View<const W: usize> {
    pub men: Cells<W>,
    /// The cells on which a man stands in their way.
    pub solid: Cells<W>,
    /// The cells on which they can capture.
    pub touchable: Cells<W>,
    /// The cells that end their slides even when empty.
    pub barriers: Cells<W>,
}

impl<const W: usize> View<W> {
    pub const PLAIN: Self = Self { men: Cells::ALL, solid: Cells::ALL, touchable: Cells::ALL, barriers: Cells::NONE };

    #[inline(always)]
    pub fn blockers(&self, occupied: Cells<W>) -> Cells<W> {
        occupied & self.solid | self.barriers
    }
}

/// The question of which of some men attack a cell.
#[derive(Clone, Copy)]
pub struct Probe<const W: usize> {
    pub cell: Cell,
    pub men: Cells<W>,
    /// The cells that count as occupied.
    pub blockers: Cells<W>,
}

/// A move or a drop that has just been made.
pub struct Made<'a, const W: usize> {
    pub before: &'a Position<W>,
    pub step: Step,
    /// The man taken, and the cell where it stood.
    pub victim: Option<(Man, Cell)>,
}

/// A change to the rules of chess. Each hook does nothing by default, and rules are called in registry order.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Rule<const W: usize>: Send + Sync {
    /// Edits the start position.
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {}

    /// Checks the rule's state in a position that was read from FEN, and restores what follows from it.
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        Ok(())
    }

    /// Ends the game whatever steps are left. It must not ask for the steps of `pos`.
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        None
    }

    /// Splits the men into groups that see different boards, both to move and to give check.
    fn views(&self, rules: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        [View::PLAIN, View { men: Cells::NONE, ..View::PLAIN }]
    }

    /// Where the man on `from` can go, if that is not as the tables say.
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        None
    }

    /// Corrects the men that the tables have `found` to attack a cell. To add any, the rule needs `SIGHT`.
    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {}

    /// Gives the moves of the kinds that the rule has claimed, and any others that the scope doubts.
    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {}

    /// Gives the captures en passant in place of the usual ones.
    fn en_passant(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        movers: Cells<W>,
        ep_target: EpTarget,
        put: &mut dyn FnMut(Step),
    ) {
    }

    /// Gives the other forms of a move that the scope doubts.
    fn vary(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {}

    /// The men that a move takes off the board on its way.
    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        Cells::NONE
    }

    /// After a legal step by `mover`, passes the turn on until a seat can move or the game is over.
    fn hand_over(&self, rules: &Ruleset<W>, pos: &mut Position<W>, mover: Army) {}

    /// Whether `seat`'s royal man is safe on `cell` whatever attacks it.
    fn shields(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        false
    }

    /// Masks the men and targets, and casts doubt on every step that the rule's effect or veto bears on.
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {}

    /// Gives the drops onto `cells`. The game sees to the king's safety.
    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {}

    /// The army of the man that is to be dropped, if it does not come from the mover's hand.
    fn supplier(&self, pos: &Position<W>) -> Option<Army> {
        None
    }

    /// Notes a move in the position instead of letting it be played, and says whether it did.
    fn intercepts(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) -> bool {
        false
    }

    /// Whether the next move is provisional: the opponent may cancel it, so the position is worth its second best.
    fn is_provisional(&self, pos: &Position<W>) -> bool {
        false
    }

    /// Whether check is left unjudged until the next step. The step that led here is legal if there is a next.
    fn postpones_check(&self, pos: &Position<W>) -> bool {
        false
    }

    /// Gives rolls and verbs, which must be legal.
    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {}

    /// Plays a roll or a verb, if it is this rule's.
    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {}

    /// How likely one of this rule's rolls is, against the others.
    fn odds(&self, roll: Step) -> u32 {
        1
    }

    /// Changes what the man that makes `step` may become.
    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {}

    /// Changes the position after a move or a drop. An earlier effect may have taken the mover away.
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {}

    /// Lengthens or shortens the turn after all effects. It ends when no move is left.
    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {}

    /// Sets up a new turn: its length, and who acts first. With no `previous` turn it gives a plain FEN's defaults.
    fn begin_turn(&self, rules: &Ruleset<W>, pos: &mut Position<W>, previous: Option<Turn>) {}

    /// Forbids a step. Only steps that `narrow` has cast doubt on are sure to be asked about.
    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        false
    }

    /// Narrows the scope to the legal steps that have to be preferred.
    fn prefer(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {}

    /// Whether the halfmove clock draws the game sooner than the variant's `no_progress` says.
    fn lacks_progress(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        false
    }

    /// The outcome when there is no legal step, if it is not mate or stalemate as usual.
    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        None
    }

    /// How near `seat` is to the rule's goal, in centipawns.
    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        0
    }

    /// Why the rule has just narrowed away or vetoed a step.
    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        "the rules of this game forbid it".into()
    }
}
