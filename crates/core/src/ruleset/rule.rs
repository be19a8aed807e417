//! The hooks through which a rule changes a game.

use super::{Attempt, Die, Duty, End, Outcome, Ruleset, Scope, Spec, Wording};
use crate::board::{Army, Cell, Cells};
use crate::movegen::{Choices, Reach, Sink};
use crate::piece::{Kind, Man};
use crate::position::{EpTarget, Position, Step, Turn};

bitflags::bitflags! {
    /// The hooks of `Rule` that can run at every node. A rule is called only for those that it declares, so that a game
    /// pays next to nothing for the others. A test in `rules` checks each declaration against the methods written.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Hooks: u64 {
        const VERDICT = 1;
        const VIEWS = 1 << 1;
        const SHIELDS = 1 << 2;
        const NARROW = 1 << 3;
        /// `drops`. Without `SUPPLY` it is not called for an empty hand.
        const DROPS = 1 << 4;
        /// `add_steps`, `perform`, `odds` and `dice`.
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
        /// The rule's `attackers` makes no use of what the tables have found, so they are not asked.
        const ALL_ATTACKERS = 1 << 24;
        const LACKS_PROGRESS = 1 << 25;
        const CANNOT_WIN = 1 << 26;
        const CHECKERS = 1 << 27;
        const DROP_CELLS = 1 << 28;
        const FORMS = 1 << 29;
        const REPETITION = 1 << 30;
        const TIEBREAK = 1 << 31;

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

/// Why a rule cannot take up a position, in words for the person who gave it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidState(String);

impl InvalidState {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// How some of the men see the board.
#[derive(Clone, Copy, Debug)]
pub struct View<const W: usize> {
    /// The men that have this view.
    pub men: Cells<W>,
    /// The cells on which a man stands in their way.
    pub solid: Cells<W>,
    /// The cells on which they can capture.
    pub touchable: Cells<W>,
    /// The cells that end their slides even when empty.
    pub barriers: Cells<W>,
}

impl<const W: usize> View<W> {
    /// Every man sees the whole board, as in chess.
    pub const PLAIN: Self = Self { men: Cells::ALL, solid: Cells::ALL, touchable: Cells::ALL, barriers: Cells::NONE };

    /// The cells at which these men's slides end.
    #[inline]
    pub fn blockers(&self, occupied: Cells<W>) -> Cells<W> {
        (occupied & self.solid) | self.barriers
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

/// The steps by which a game has come back to a position.
pub struct Cycle<'a, const W: usize> {
    /// The position before those of `past`, with the step that led into the cycle, if that is known.
    pub entry: Option<&'a (Position<W>, Step)>,
    /// Each position from an earlier occurrence on, with the step that was played in it.
    pub past: &'a [(Position<W>, Step)],
    pub now: &'a Position<W>,
}

impl<'a, const W: usize> Cycle<'a, W> {
    /// The steps in which `now` has occurred so many `times`, itself included, if it has.
    pub fn find(rules: &Ruleset<W>, past: &'a [(Position<W>, Step)], now: &'a Position<W>, times: u8) -> Option<Self> {
        let key = rules.repetition_key(now);
        let mut occurrences = (0..past.len()).rev().filter(|&index| rules.repetition_key(&past[index].0) == key);
        let first = occurrences.nth(usize::from(times).checked_sub(2)?)?;
        Some(Self { entry: past[..first].last(), past: &past[first..], now })
    }

    /// Each step from the entry on, between the positions before and after it.
    pub fn steps(&self) -> impl Iterator<Item = (&Position<W>, Step, &Position<W>)> {
        let played = self.entry.into_iter().chain(self.past);
        let afters = played.clone().skip(1).map(|(pos, _)| pos).chain([self.now]);
        played.zip(afters).map(|((before, step), after)| (before, *step, after))
    }

    /// The positions in which a seat has begun a turn, the present one included.
    pub fn turns_of(&self, seat: Army) -> impl Iterator<Item = &Position<W>> {
        let positions = self.past.iter().map(|(pos, _)| pos).chain([self.now]);
        positions.filter(move |pos| pos.turn.seat == seat && pos.turn.made == 0)
    }
}

/// A change to the rules of chess.
///
/// Each method is a hook that does nothing by default, and the rules of a game are called in registry order. Most
/// hooks are called only if the rule declares the `Hooks` flag that their documentation names. A rule is shared between
/// threads and never changes: its state lives in the position's slots.
///
/// The methods stand in the order of a node's life: set-up, attacks, scope, generation, playing, legality, the end.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Rule<const W: usize>: Send + Sync {
    /// Edits the start position.
    ///
    /// Needs no flag. Called once, at load, on the position that the variant file gives.
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {}

    /// Checks the rule's state in a position that was read from FEN, and restores what follows from it. The error is a
    /// sentence for the user.
    ///
    /// Needs no flag, but while the men are being placed only rules with `PLACING` are called. Each slot holds a value
    /// of its `SlotForm`, and nothing more may be assumed of it. It can be called twice on one position.
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        Ok(())
    }

    /// Splits the men into groups that see different boards, both to move and to give check.
    ///
    /// Needs `VIEWS`, which puts every step in doubt. Only the first such rule is asked, so it should own
    /// `Aspect::Attacks`. No man may be in both groups.
    fn views(&self, rules: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        [View::PLAIN, View { men: Cells::NONE, ..View::PLAIN }]
    }

    /// Where the man on `from` can go, if that is not as the tables say.
    ///
    /// Needs `REACH`, which puts every step in doubt. Called by `Ruleset::reach` for a man of any army, and the first
    /// answer counts. The generator does not ask, so the rule also claims the kind and gives its `moves`.
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        None
    }

    /// Corrects the men that the tables have `found` to attack a cell.
    ///
    /// Needs `ATTACKERS`, and to add any man also `VIEWS` or `REACH`. With `ALL_ATTACKERS`, `found` starts empty. Called
    /// in each test for check. The probe's blockers may differ from the occupied cells, as when a king is lifted.
    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {}

    /// Whether `seat`'s royal man is safe on `cell` whatever attacks it.
    ///
    /// Needs `SHIELDS`. Called in each test for check, also for cells on which the royal man does not stand yet.
    fn shields(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        false
    }

    /// The men that check `seat` by attacking men that the rule makes royal, and that lack `Flag::Royal`.
    ///
    /// Needs `CHECKERS`. A step in doubt is legal only if it leaves none. `narrow` has to add them to the scope's
    /// checkers, and to doubt each step that could leave some.
    fn checkers(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Cells<W> {
        Cells::NONE
    }

    /// Masks the men and targets, and casts doubt on every step that the rule's effect or veto bears on. A step that is
    /// not in doubt may be taken as legal without being played.
    ///
    /// Needs `NARROW`. Called as a position's scope is built, unless the men are being placed or a verdict has ended
    /// the game. It must not ask for the steps of `pos`.
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {}

    /// Narrows the scope to the legal steps that have to be preferred.
    ///
    /// Needs `PREFER`. Called after every rule's `narrow`, so it may ask which steps of `scope` are legal.
    fn prefer(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {}

    /// Gives the moves of the kinds that the rule has claimed, and any others that the scope doubts.
    ///
    /// Needs `MOVES`. Called when the steps in doubt are generated, so the moves need not be legal. They must keep to
    /// the scope's movers and targets, since the search asks for noisy and quiet steps apart.
    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {}

    /// Gives the captures en passant that `movers` can make, in place of the usual ones. They need not be legal.
    ///
    /// Needs `EN_PASSANT`. Only the first such rule is called, once for each target whose man may be captured. The
    /// crossed cell may be occupied.
    fn en_passant(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        movers: Cells<W>,
        ep_target: EpTarget,
        put: &mut dyn FnMut(Step),
    ) {
    }

    /// Gives the other forms of a move, but not the move itself.
    ///
    /// Needs `VARY`. Called only for steps in doubt, so `narrow` has to doubt each move that has other forms.
    fn vary(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {}

    /// Gives the other forms of the moves that the scope does not doubt. They must be legal.
    ///
    /// Needs `FORMS`. With it, a rule that has `vary` need not doubt the moves that have other forms.
    fn proven_forms(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, sink: &mut dyn Sink<W>) {}

    /// Those of `cells`, which are empty, on which the seat to move may drop a man of `kind`.
    ///
    /// Needs `DROP_CELLS`. Called by `Ruleset::drop_cells`, with the cells that the earlier rules leave.
    fn drop_cells(&self, rules: &Ruleset<W>, pos: &Position<W>, kind: Kind, cells: Cells<W>) -> Cells<W> {
        cells
    }

    /// Changes what the man that makes `step` may become.
    ///
    /// Needs `PROMOTIONS`. Called as a move into the man's promotion zone is generated, with the choices that the piece
    /// and the earlier rules leave. With no choice left there is no such move.
    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {}

    /// Gives the drops onto `cells`, which are empty. The ruleset sees to the king's safety.
    ///
    /// Needs `DROPS`. It may be called more than once for a position, with different cells. Without `SUPPLY` the call
    /// may be skipped when the mover's hand is empty.
    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {}

    /// Gives rolls and verbs, or the placements while the men are being placed. They must be legal.
    ///
    /// Needs `OWN_STEPS`, or `PLACING` for placements. It is called whoever is to act, so the rule tests whether a step
    /// of its own is due.
    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {}

    /// How likely one of this rule's rolls is, against the others.
    ///
    /// Needs `OWN_STEPS`. The answers of all such rules are multiplied.
    fn odds(&self, roll: Step) -> u32 {
        1
    }

    /// Plays a roll, a verb or a placement, if it is this rule's.
    ///
    /// Needs `OWN_STEPS`, or `PLACING` for placements. Every such rule is called for every such step. Nothing else is
    /// done for the step, so the rule itself says who acts next.
    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {}

    /// Notes a move in the position instead of letting it be played, and says whether it did.
    ///
    /// Needs `INTERCEPT`. Called first in `Ruleset::play`, on a copy of the position, for a step that may be provisional.
    /// `make_step` does not call it, so a move's legality is judged as if it stood.
    fn intercepts(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) -> bool {
        false
    }

    /// Whether the next move is provisional: the opponent may cancel it, so the position is worth its second best.
    ///
    /// Needs `INTERCEPT`. Called by the search. The answer is ignored while the men are being placed.
    fn is_provisional(&self, pos: &Position<W>) -> bool {
        false
    }

    /// The men that a move takes off the board on its way, besides the one on its target.
    ///
    /// Needs `SWEEP`. Called on the position before a step, to play it and to rate it. The step may be a drop or castling.
    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        Cells::NONE
    }

    /// The army of the man that is to be dropped, if it does not come from the mover's hand.
    ///
    /// Needs `SUPPLY`. Called as a drop is played, and the first answer counts.
    fn supplier(&self, pos: &Position<W>) -> Option<Army> {
        None
    }

    /// Changes the position after a move or a drop.
    ///
    /// Needs `EFFECT`. The man has moved and is counted in `pos.turn.made`, and `pos.turn.seat` is still the mover's. The
    /// step may yet prove illegal, and an earlier effect may have taken the man away.
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {}

    /// Lengthens or shortens the turn, which ends if no move is left afterwards.
    ///
    /// Needs `SETTLE`. Called after all effects of a move or a drop. The step may yet prove illegal.
    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {}

    /// Sets up a new turn: its length, and who acts first.
    ///
    /// Needs `BEGIN_TURN`. `pos.turn` is one move for the new seat, unless an earlier rule has changed it. With no
    /// `previous` turn the rule gives the defaults of a plain FEN.
    fn begin_turn(&self, rules: &Ruleset<W>, pos: &mut Position<W>, previous: Option<Turn>) {}

    /// Whether check is left unjudged until the next step. The step that led here is legal if there is a next.
    ///
    /// Needs `POSTPONE`. Called on the position after a step in doubt, and on one that was read from FEN.
    fn postpones_check(&self, pos: &Position<W>) -> bool {
        false
    }

    /// Forbids a step that the king's safety allows.
    ///
    /// Needs `VETO`. Only steps in doubt are sure to be asked about, so `narrow` has to doubt each one that may be
    /// forbidden. `after` comes from `make_step`, so no seat has been skipped in it.
    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        false
    }

    /// Passes the turn on until a seat can move or the game is over.
    ///
    /// Needs `HAND_OVER` and more than two armies. Called last, after a legal step or a pass by `mover`.
    fn hand_over(&self, rules: &Ruleset<W>, pos: &mut Position<W>, mover: Army) {}

    /// Ends the game whatever steps are left.
    ///
    /// Needs `VERDICT`. Called before any step is generated, unless the men are being placed, and the first answer
    /// counts. It must not ask for the steps of `pos`.
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        None
    }

    /// The outcome when there is no legal step, if it is not mate or stalemate as usual.
    ///
    /// Needs no flag. Called only if no rule has a verdict, and the first answer counts.
    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        None
    }

    /// The outcome of a repetition, if it is not a draw as usual.
    ///
    /// Needs `REPETITION`. Called once the position has occurred often enough, and the first answer counts. The search
    /// asks as soon as one of its own lines comes round.
    fn repetition(&self, rules: &Ruleset<W>, cycle: &Cycle<W>) -> Option<Outcome> {
        None
    }

    /// The outcome of a game that would be drawn, if one seat wins it.
    ///
    /// Needs `TIEBREAK`. Called for every draw by the rules, and the first answer counts.
    fn break_tie(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        None
    }

    /// Whether a count of moves ends the game sooner than the variant's `no_progress` says.
    ///
    /// Needs `LACKS_PROGRESS`. The draw is judged only between turns.
    fn lacks_progress(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        false
    }

    /// Whether the men that are left prove that no series of steps wins for `seat`. If neither can win, it is a draw.
    ///
    /// Needs `CANNOT_WIN`. Called only if no other rule has this hook and all keep `Shortcuts::KNOWN_ENDINGS`, so the
    /// answer is for chess with this rule alone. The board and the pieces can be any, as `Ruleset::census` allows for.
    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        false
    }

    /// How near `seat` is to the rule's goal, in centipawns.
    ///
    /// Needs `EVAL_TERM`. The evaluation asks for each seat apart and takes the difference itself.
    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        0
    }

    /// Why a step is illegal, as a clause for an error message.
    ///
    /// Needs no flag. Called when the rule has narrowed away or vetoed a step that a user gave, or awaits a step of its own.
    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        "the rules of this game forbid it".into()
    }

    /// Why this rule forbids what a person tries on a drawn board, if it does. It is a clause without notation, in
    /// which "it" is the man. For a cell alone it is the whole reason.
    ///
    /// Needs no flag. Called only for an attempt that is no legal step, and the first answer counts. A rule that just
    /// narrows or vetoes can do without it, since its `objection` is given.
    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        None
    }

    /// The step of this rule's that has to be made before any man moves, if it is made by picking a cell.
    ///
    /// Needs no flag. The first answer counts.
    fn duty(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Duty> {
        None
    }

    /// What a legal step uses up that its seat has only once, such as "the one escape".
    ///
    /// Needs no flag. Called only to show the step to a person.
    fn spends(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Option<&'static str> {
        None
    }

    /// The words in which a person is told what `effect` has done. What it has done is seen from the positions.
    ///
    /// Needs no flag.
    fn wording(&self, spec: &Spec) -> Wording {
        Wording::PLAIN
    }

    /// The dice of a `turn` whose steps have led to `now`, which may be in the next turn.
    ///
    /// Needs `OWN_STEPS`. The turn begins with its roll, unless the game has started from a position after that.
    fn dice(&self, rules: &Ruleset<W>, turn: &[(Position<W>, Step)], now: &Position<W>) -> Vec<Die> {
        Vec::new()
    }

    /// Why the game is over, as a clause for a person. Without one, they get the words of chess or the bare reason.
    ///
    /// Needs no flag. Called only for an outcome that this rule has given.
    fn tell_end(&self, end: &End<W>) -> Option<String> {
        None
    }
}
