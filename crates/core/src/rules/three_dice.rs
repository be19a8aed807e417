//! Three dice name the kinds for three moves.

use super::prelude::*;
use crate::ruleset::{Die, DieState};
use crate::words::list;
use arrayvec::ArrayVec;

pub const RULE: Declaration = Declaration {
    settings: &["any_order"],
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, SETTLE, BEGIN_TURN, VETO),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    owns: &[Aspect::Turn],
    house_rules: &["There is no draw by repetition, which lost turns would bring about by chance."],
    ..Declaration::new("three_dice", build)
};

const DICE: u8 = 3;

/// The length of a turn that does not end, while lines are being tried out.
const ENDLESS: u8 = u8::MAX;

/// What some dice show. A face is one more than the kind that it names.
type Faces = ArrayVec<u8, { DICE as usize }>;

struct ThreeDice {
    /// The faces that have not been used, as decimal digits.
    roll: Slot,
    /// With dice in any order, how many the player is still bound to use. While lines are being tried out it is 0.
    owed: Slot,
    max_face: u8,
    any_order: bool,
    /// The faces of the king and the rook.
    castling_faces: Option<[u8; 2]>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if spec.pieces.iter().any(|piece| piece.royal) {
        return Err(settings.error("the rule three_dice needs a game without check, as the rule regicide makes"));
    }
    let (max_face, names) = spec.die_faces(settings)?;
    let any_order = settings.read_or("any_order", false, Setting::switch)?;

    spec.has_chance = true;
    spec.repetitions = None;
    spec.late_en_passant = true;
    spec.profile.has_long_turns = true;

    spec.explain(
        "Each turn begins with a roll of three dice, and has a move for each. A die names the kind of man that \
         moves.",
    );
    spec.explain_detail(format!("The faces of a die are {names}."));
    if any_order {
        spec.explain("The dice are played in any order, and a player must use as many of them as possible.");
        spec.explain_detail(
            "Castling uses both the king's die and the rook's. A turn that captures the king need not use as many dice \
         as another would.",
        );
    } else {
        spec.explain("The dice are played in their order.");
        spec.explain_house_rule(
            "A die that cannot be played when its moment comes is skipped. Castling uses one die, the king's or the \
         rook's.",
        );
    }
    spec.explain_detail(
        "En passant is open on any move of the next turn, unless a man has stopped on the crossed cell.",
    );

    Ok(Arc::new(ThreeDice {
        roll: spec.reserve_slot(settings, "roll", SlotForm::Number { max: 999 })?,
        owed: spec.reserve_slot(settings, "owed", SlotForm::Number { max: DICE.into() })?,
        castling_faces: spec
            .castling
            .as_ref()
            .map(|castling| [castling.king + 1, castling.rooks.min().unwrap_or_default() + 1]),
        max_face,
        any_order,
    }))
}

/// How many dice a step uses when they are played in any order.
fn dice_used(step: Step) -> u8 {
    if step.tag() == Tag::Castle { 2 } else { 1 }
}

/// Takes away one die that shows a face, and returns whether any did.
fn use_die(faces: &mut Faces, face: u8) -> bool {
    let Some(index) = faces.iter().position(|&other| other == face) else { return false };
    faces.remove(index);
    true
}

impl ThreeDice {
    fn unused<const W: usize>(&self, pos: &Position<W>) -> Faces {
        let digits = pos.slot(self.roll);
        [digits / 100, digits / 10 % 10, digits % 10]
            .into_iter()
            .filter(|&face| face != 0)
            .map(|face| face as u8)
            .collect()
    }

    /// Sets the unused dice, and leaves the turn a move for each.
    fn show<const W: usize>(&self, pos: &mut Position<W>, faces: &[u8]) {
        let digits = faces.iter().fold(0, |digits, &face| 10 * digits + u32::from(face));
        pos.set_slot(self.roll, digits);
        pos.turn.actor = Some(pos.turn.seat);
        pos.turn.length = pos.turn.made + faces.len() as u8;
    }

    /// Binds the player to use so many more dice, after which the turn ends.
    fn owe<const W: usize>(&self, pos: &mut Position<W>, dice: u8) {
        pos.set_slot(self.owed, dice.into());
        pos.turn.length = pos.turn.made + dice;
    }

    /// Shows `faces`, less those in front that cannot be played.
    fn skip_to_playable<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, faces: &[u8]) {
        for first in 0..faces.len() {
            self.show(pos, &faces[first..]);
            if rules.has_step(pos) {
                return;
            }
        }
        self.show(pos, &[]);
    }

    /// The position with no duty to use dice, and a turn that does not end.
    fn unbound<const W: usize>(&self, pos: &Position<W>) -> Position<W> {
        let mut pos = *pos;
        pos.set_slot(self.owed, 0);
        pos.turn.length = ENDLESS;
        pos
    }

    /// Whether some line from an unbound position uses so many dice, or, if that is enough, ends the game.
    fn can_use<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, dice: u8, end_is_enough: bool) -> bool {
        if dice == 0 {
            return true;
        }
        let scope = rules.scope(pos);
        if scope.over {
            return end_is_enough;
        }
        if dice == 1 {
            return rules.has_step_in(pos, &scope);
        }
        let uses_the_rest =
            |step: Step| self.can_use(rules, &rules.play(pos, step), dice - dice_used(step), end_is_enough);
        rules.any_step(pos, &scope, uses_the_rest)
    }

    fn most_usable<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> u8 {
        let unbound = self.unbound(pos);
        let unused = self.unused(pos).len() as u8;
        (1..=unused).rev().find(|&dice| self.can_use(rules, &unbound, dice, false)).unwrap_or(0)
    }

    /// Whether any roll would allow a move.
    fn can_move<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        let mut pos = *pos;
        let doubles = (1..=self.max_face).map(|face| [face; 2]);
        doubles.chain(self.castling_faces).any(|faces| {
            self.show(&mut pos, &faces);
            rules.has_step(&pos)
        })
    }

    /// The faces that the next die can show. Dice that are played in any order are kept sorted.
    fn faces_after(&self, face: u8) -> std::ops::RangeInclusive<u8> {
        let lowest = if self.any_order { face } else { 1 };
        lowest..=self.max_face
    }

    /// Takes away the dice that a step uses, when they are played in any order.
    fn use_dice_for<const W: usize>(&self, faces: &mut Faces, before: &Position<W>, step: Step) {
        if let Some([king, rook]) = self.castling_faces
            && step.tag() == Tag::Castle
        {
            use_die(faces, king);
            use_die(faces, rook);
        } else {
            let kind = if step.is_move() { before.at(step.from()).kind() } else { step.kind().unwrap_or_default() };
            use_die(faces, kind + 1);
        }
    }

    /// The unused dice, less those that no way of finishing the turn uses.
    fn playable<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Faces {
        let unused = self.unused(pos);
        if !self.any_order || pos.slot(self.owed) as usize >= unused.len() {
            return unused;
        }

        // The dice that every line so far leaves over.
        let mut spare = unused.clone();
        for step in rules.steps(pos) {
            let mut left = unused.clone();
            self.use_dice_for(&mut left, pos, step);
            if pos.turn.left() > dice_used(step) {
                for face in self.playable(rules, &rules.play(pos, step)) {
                    use_die(&mut left, face);
                }
            }
            spare.retain(|face| use_die(&mut left, *face));
        }

        let mut playable = unused;
        for face in spare {
            use_die(&mut playable, face);
        }
        playable
    }

    /// Settles a step when the dice are played in any order.
    fn spend_dice<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let step = made.step;
        let mut faces = self.unused(pos);
        self.use_dice_for(&mut faces, made.before, step);

        let owed = pos.slot(self.owed) as u8;
        self.show(pos, &faces);
        if owed == 0 {
            pos.turn.length = ENDLESS;
        } else if rules.is_over(pos) {
            self.owe(pos, 0);
        } else {
            self.owe(pos, owed.saturating_sub(dice_used(step)));
        }
    }
}

impl<const W: usize> Rule<W> for ThreeDice {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let mut faces = self.unused(pos);
        let owed = pos.slot(self.owed) as u8;
        if faces.is_empty() {
            if pos.turn.length > 1 || owed > 0 {
                return Err(InvalidState::new("a turn that has begun needs its roll"));
            }
            return Ok(());
        }

        let dice = faces.len() as u8;
        let max_owed = if self.any_order { dice } else { 0 };
        if faces.iter().any(|&face| face > self.max_face) || pos.turn.made > DICE - dice || owed > max_owed {
            return Err(InvalidState::new(format!(
                "the dice cannot show {} at this point of the turn",
                pos.slot(self.roll)
            )));
        }

        if self.any_order {
            faces.sort_unstable();
            self.show(pos, &faces);
            let owed = if owed > 0 { owed } else { self.most_usable(rules, pos).max(1) };
            self.owe(pos, owed);
        } else {
            self.show(pos, &faces);
        }
        if !rules.has_step(pos) {
            return Err(InvalidState::new("the roll leaves no legal move"));
        }
        Ok(())
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: Option<Turn>) {
        pos.set_slot(self.roll, 0);
        pos.set_slot(self.owed, 0);
        pos.turn.actor = None;
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if pos.turn.actor.is_some() || !self.can_move(rules, pos) {
            return;
        }
        for first in 1..=self.max_face {
            for second in self.faces_after(first) {
                for third in self.faces_after(second) {
                    sink.one(Step::new(Tag::Roll, first, second, third));
                }
            }
        }
    }

    /// A sorted roll stands for each order in which its faces can fall.
    fn odds(&self, roll: Step) -> u32 {
        if !self.any_order {
            return 1;
        }
        match (roll.from() == roll.to(), roll.to() == roll.via()) {
            (true, true) => 1,
            (true, false) | (false, true) => 3,
            (false, false) => 6,
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.tag() != Tag::Roll {
            return;
        }
        let faces = [step.from(), step.to(), step.via()];
        if self.any_order {
            self.show(pos, &faces);
            self.owe(pos, self.most_usable(rules, pos));
        } else {
            self.skip_to_playable(rules, pos, &faces);
        }

        // With no die that can be played, the turn is lost.
        if pos.turn.left() == 0 {
            pos.halfmove_clock = pos.halfmove_clock.saturating_add(1);
            rules.end_turn(pos);
        }
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let faces = self.unused(pos);
        let playable = if self.any_order { faces.len() } else { 1 };
        rules.narrow_to_kinds(pos, scope, faces.iter().take(playable).map(|face| face - 1).collect());

        if self.any_order && pos.turn.actor.is_some() {
            let may_castle = self.castling_faces.is_some_and(|both| both.iter().all(|face| faces.contains(face)));
            scope.specials &= may_castle;
        }
        if pos.slot(self.owed) > 1 {
            scope.doubt_all();
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        // A man that stops on a crossed cell closes en passant there.
        let step = made.step;
        let rook = (step.tag() == Tag::Castle).then(|| rules.rook_target(step));
        pos.ep_targets.retain(|ep_target| ep_target.crossed != step.to() && Some(ep_target.crossed) != rook);

        if self.any_order {
            self.spend_dice(rules, pos, made);
        } else if rules.in_check(pos, pos.turn.seat) {
            // The move will prove illegal, so nothing is gained by looking beyond it.
            self.show(pos, &[]);
        } else {
            let faces = self.unused(pos);
            self.skip_to_playable(rules, pos, &faces[1..]);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, _: &Position<W>, _: Step, after: &Position<W>) -> bool {
        let owed = after.slot(self.owed) as u8;
        owed > 0 && !self.can_use(rules, &self.unbound(after), owed, true)
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        let names: Vec<&str> = self.unused(pos).iter().map(|face| rules.spec.piece(face - 1).name.as_str()).collect();
        if self.any_order {
            let owed = pos.slot(self.owed);
            format!("the dice that are left show {}, and {owed} of them must be used", list(&names, "and"))
        } else {
            format!("the next die calls for a {}", names.first().unwrap_or(&"roll"))
        }
    }

    fn dice(&self, rules: &Ruleset<W>, turn: &[(Position<W>, Step)], now: &Position<W>) -> Vec<Die> {
        let faces = match turn.first() {
            Some((_, roll)) if roll.tag() == Tag::Roll => Faces::from([roll.from(), roll.to(), roll.via()]),
            Some((first, _)) => self.unused(first),
            None => self.unused(now),
        };
        let mut dice: Vec<Die> = faces.into_iter().map(Die::naming_kind).collect();

        for (before, step) in turn.iter().filter(|(_, step)| step.tag() != Tag::Roll) {
            let mut faces = self.unused(before);
            Die::close_all_but(&mut dice, &faces, DieState::Unplayable);
            if self.any_order {
                self.use_dice_for(&mut faces, before, *step);
            } else {
                faces.pop_at(0);
            }
            Die::close_all_but(&mut dice, &faces, DieState::Played);
        }
        Die::close_all_but(&mut dice, &self.playable(rules, now), DieState::Unplayable);
        dice
    }
}
