//! Three dice name the kinds for three moves.

use super::prelude::*;
use crate::words::list;
use arrayvec::ArrayVec;

pub const RULE: Declaration = Declaration {
    settings: &["any_order"],
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, SETTLE, BEGIN_TURN, VETO),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    owns: &[Aspect::Turn],
    house: &["There is no draw by repetition, which lost turns would bring about by chance."],
    ..Declaration::new("three_dice", build)
};

type Faces = ArrayVec<u8, 3>;

struct ThreeDice {
    /// The faces that have not been used, as digits.
    roll: Slot,
    /// With dice in any order, how many the player is still bound to use. While lines are being tried out it is 0.
    owed: Slot,
    faces: u8,
    any_order: bool,
    /// The faces of the king and the rook.
    castlers: Option<[u8; 2]>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if spec.pieces.iter().any(|piece| piece.royal) {
        return Err(settings.error("the rule three_dice needs a game without check, as the rule regicide makes"));
    }
    let ((faces, names), any_order) =
        (spec.die_faces(settings)?, settings.read_or("any_order", false, Setting::switch)?);
    (spec.has_chance, spec.has_repetition, spec.late_en_passant, spec.profile.has_long_turns) =
        (true, false, true, true);
    spec.explain(format!("Each turn begins with three dice, and each names a kind of man to move: {names}."));
    spec.explain(match any_order {
        false => {
            "The dice are played in their order. House: one that cannot be played when its moment comes is skipped, and \
             castling uses one die, the king's or the rook's."
        }
        true => {
            "The dice are played in any order, and castling uses both the king's and the rook's. A player must use as many \
             dice as any line allows, unless the line that is chosen ends by capturing the king."
        }
    });
    spec.explain("En passant is open on any move of the next turn, unless a man has stopped on the crossed cell.");
    Ok(Arc::new(ThreeDice {
        roll: spec.reserve_slot(settings, "roll", SlotForm::Number { max: 999 })?,
        owed: spec.reserve_slot(settings, "owed", SlotForm::Number { max: 3 })?,
        castlers: spec.castling.as_ref().map(|castling| [castling.king + 1, castling.rook + 1]),
        faces,
        any_order,
    }))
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

    fn show<const W: usize>(&self, pos: &mut Position<W>, faces: &[u8]) {
        pos.set_slot(self.roll, faces.iter().fold(0, |digits, &face| 10 * digits + u32::from(face)));
        (pos.turn.actor, pos.turn.length) = (Some(pos.turn.seat), pos.turn.made + faces.len() as u8);
    }

    fn owe<const W: usize>(&self, pos: &mut Position<W>, dice: u8) {
        pos.set_slot(self.owed, dice.into());
        pos.turn.length = pos.turn.made + dice;
    }

    /// Shows `faces`, less those in front that cannot be played.
    fn skip_to_playable<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, faces: &[u8]) {
        for first in 0..=faces.len() {
            self.show(pos, &faces[first..]);
            if first == faces.len() || rules.has_step(pos) {
                return;
            }
        }
    }

    /// The position with no duty to use dice, and a turn that does not end.
    fn unbound<const W: usize>(&self, pos: &Position<W>) -> Position<W> {
        let mut pos = *pos;
        pos.set_slot(self.owed, 0);
        pos.turn.length = u8::MAX;
        pos
    }

    /// Whether some line from an unbound position uses so many dice, or, if that is enough, ends the game.
    fn can_use<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, dice: u8, end_is_enough: bool) -> bool {
        if dice == 0 {
            return true;
        }
        let scope = rules.scope(pos);
        let leads_on = |step: Step| {
            let used = 1 + u8::from(step.tag() == Tag::Castle);
            self.can_use(rules, &rules.play(pos, step), dice - used, end_is_enough)
        };
        match dice {
            _ if scope.over => end_is_enough,
            1 => rules.has_step_in(pos, &scope),
            _ => rules.any_step(pos, &scope, leads_on),
        }
    }

    fn most_usable<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> u8 {
        let (unbound, dice) = (self.unbound(pos), self.unused(pos).len() as u8);
        (1..=dice).rev().find(|&dice| self.can_use(rules, &unbound, dice, false)).unwrap_or(0)
    }

    fn can_move<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        let mut pos = *pos;
        let singles = (1..=self.faces).map(|face| [face; 2]);
        singles.chain(self.castlers).any(|faces| {
            self.show(&mut pos, &faces);
            rules.has_step(&pos)
        })
    }
}

impl<const W: usize> Rule<W> for ThreeDice {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let (mut faces, owed) = (self.unused(pos), pos.slot(self.owed) as u8);
        if faces.is_empty() {
            return if pos.turn.length > 1 || owed > 0 {
                Err("a turn that has begun needs its roll".into())
            } else {
                Ok(())
            };
        }
        let dice = faces.len() as u8;
        if faces.iter().any(|&face| face > self.faces)
            || pos.turn.made > 3 - dice
            || owed > dice * u8::from(self.any_order)
        {
            return Err(format!("the dice cannot show {} at this point of the turn", pos.slot(self.roll)));
        }
        if self.any_order {
            faces.sort_unstable();
        }
        self.show(pos, &faces);
        if self.any_order {
            self.owe(pos, if owed > 0 { owed } else { self.most_usable(rules, pos).max(1) });
        }
        if rules.has_step(pos) { Ok(()) } else { Err("the roll leaves no legal move".into()) }
    }

    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: Option<Turn>) {
        pos.set_slot(self.roll, 0);
        pos.set_slot(self.owed, 0);
        pos.turn.actor = None;
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if pos.turn.actor.is_none() && self.can_move(rules, pos) {
            let after = |face: u8| if self.any_order { face } else { 1 }..=self.faces;
            for (first, second) in (1..=self.faces).flat_map(|first| after(first).map(move |second| (first, second))) {
                after(second).for_each(|third| sink.one(Step::new(Tag::Roll, first, second, third)));
            }
        }
    }

    fn odds(&self, roll: Step) -> u32 {
        let pairs = usize::from(roll.from() == roll.to()) + usize::from(roll.to() == roll.via());
        if self.any_order { [6, 3, 1][pairs] } else { 1 }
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
        if pos.turn.left() == 0 {
            pos.halfmove_clock = pos.halfmove_clock.saturating_add(1);
            rules.end_turn(pos);
        }
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let faces = self.unused(pos);
        let playable = faces.iter().take(if self.any_order { 3 } else { 1 });
        rules.narrow_to_kinds(pos, scope, playable.map(|face| face - 1).collect());
        if self.any_order && pos.turn.actor.is_some() {
            scope.specials &= self.castlers.is_some_and(|castlers| castlers.iter().all(|face| faces.contains(face)));
        }
        if pos.slot(self.owed) > 1 {
            scope.doubt_all();
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let (step, mut faces) = (made.step, self.unused(pos));
        let castlers = self.castlers.filter(|_| step.tag() == Tag::Castle);
        let rook = castlers.map(|_| rules.rook_target(step));
        pos.ep_targets.retain(|ep_target| ep_target.crossed != step.to() && Some(ep_target.crossed) != rook);
        if !self.any_order {
            return self.skip_to_playable(rules, pos, &faces[1..]);
        }
        let mover =
            1 + if step.is_move() { made.before.at(step.from()).kind() } else { step.kind().unwrap_or_default() };
        let mut used = castlers.unwrap_or([mover, 0]);
        faces.retain(|face| used.iter_mut().find(|used| *used == face).map(std::mem::take).is_none());
        let owed = pos.slot(self.owed) as u8;
        self.show(pos, &faces);
        match owed {
            0 => pos.turn.length = u8::MAX,
            _ if rules.is_over(pos) => self.owe(pos, 0),
            _ => self.owe(pos, owed.saturating_sub(1 + u8::from(castlers.is_some()))),
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, _: &Position<W>, _: Step, after: &Position<W>) -> bool {
        let owed = after.slot(self.owed) as u8;
        owed > 0 && !self.can_use(rules, &self.unbound(after), owed, true)
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        let names: Vec<&str> = self.unused(pos).iter().map(|face| rules.spec.piece(face - 1).name.as_str()).collect();
        match self.any_order {
            true => format!(
                "the dice that are left show {}, and {} of them must be used",
                list(&names, "and"),
                pos.slot(self.owed)
            ),
            false => format!("the next die calls for a {}", names.first().unwrap_or(&"roll")),
        }
    }
}
