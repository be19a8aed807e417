//! The captor puts the victim back on the board.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, DROPS, SUPPLY, SETTLE, POSTPONE),
    keeps: all_of!(Shortcuts: PRUNING, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn, Aspect::Victim, Aspect::Captive],
    house_rules: &[
        "A pawn that is put on its second rank may double-step, and a rook that is put back cannot castle.",
        "Only pawn moves count as progress.",
    ],
    ..Declaration::new("replacement", build)
};

struct Replacement {
    /// One more than the kind of the man that has to be put back, or 0.
    victim: Slot,
    /// Where a victim that is bound to one colour was captured.
    taken_on: Slot,
    /// For each cell, the cells of its colour.
    colours: Vec<Region>,
    colourbound: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let colours =
        Region::ALL.iter().map(|cell| board.cells.select(|other| board.colour(other) == board.colour(cell))).collect();
    spec.profile.captures_last = false;
    spec.explain(
        "A captured man is not lost. The player who took it puts it back at once, in its own colour, on any empty \
         cell.",
    );
    spec.explain_detail(
        "A pawn may not be put back on the first or the last rank, and a bishop stays on its colour. The mover's \
         king need only be safe after the victim is back, and a capture that allows no such replacement is illegal.",
    );
    spec.explain_notation("The victim is put back by a second step, such as N@e4.");
    Ok(Arc::new(Replacement {
        colourbound: spec.kinds().filter(|&kind| spec.is_colourbound(kind)).collect(),
        victim: spec.reserve_slot(settings, "victim", SlotForm::Kind)?,
        taken_on: spec.reserve_slot(settings, "taken", SlotForm::Cell)?,
        colours,
    }))
}

impl Replacement {
    /// The man that has to be put back.
    fn victim<const W: usize>(&self, pos: &Position<W>) -> Option<Man> {
        let kind = (pos.slot(self.victim) as Kind).checked_sub(1)?;
        Some(Man::new(pos.turn.seat.opponent(), kind))
    }
}

impl<const W: usize> Rule<W> for Replacement {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let victim = self.victim(pos);
        let is_valid = match victim {
            Some(victim) => !rules.spec.piece(victim.kind()).royal,
            None => pos.turn.length <= 1,
        };
        if !is_valid {
            return Err(InvalidState::new("a turn has a second step only if victim= names a man that can be captured"));
        }

        let needs_cell = victim.is_some_and(|victim| self.colourbound.contains(victim.kind()));
        if needs_cell != pos.cell_in(self.taken_on).is_some() {
            return Err(InvalidState::new(
                "taken= gives the cell of capture for a victim that stays on its colour, and for no other",
            ));
        }

        pos.turn.await_one_more(victim.is_some());
        if victim.is_some() && !rules.has_step(pos) {
            return Err(InvalidState::new("the victim has nowhere to go"));
        }
        Ok(())
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
        if self.victim(pos).is_some() {
            scope.hold_men();
            scope.doubt_all();
            scope.compelled = true;
        }
    }

    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, _: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        if let Some(victim) = self.victim(pos) {
            let colour = pos.cell_in(self.taken_on).map_or(Region::ALL, |cell| self.colours[usize::from(cell)]);
            sink.spread(Step::drop(victim.kind(), 0), cells & rules.habitat(victim) & colour.resized());
        }
    }

    fn supplier(&self, pos: &Position<W>) -> Option<Army> {
        self.victim(pos).map(Man::army)
    }

    fn postpones_check(&self, pos: &Position<W>) -> bool {
        self.victim(pos).is_some()
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        // The victim comes back, so a capture is no progress.
        let Made { before, step, .. } = *made;
        pos.halfmove_clock = if step.is_move() && rules.is_pawn(before.at(step.from())) {
            0
        } else if before.turn.made == 0 {
            before.halfmove_clock.saturating_add(1)
        } else {
            before.halfmove_clock
        };

        if let Some((victim, cell)) = made.victim
            && !rules.is_over(pos)
        {
            pos.set_slot(self.victim, u32::from(victim.kind()) + 1);
            pos.set_cell_in(self.taken_on, self.colourbound.contains(victim.kind()).then_some(cell));
            rules.close_en_passant(pos);
            pos.turn.await_one_more(true);
        } else {
            pos.set_slot(self.victim, 0);
            pos.set_cell_in(self.taken_on, None);
        }
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        let piece = rules.spec.piece(self.victim(pos).map_or(0, Man::kind));
        format!("the captured {} must first be put back, as in {}@e4", piece.name, piece.letter)
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Cell(cell) = attempt else { return None };
        let victim = self.victim(pos)?;
        let words = if pos.occupied().contains(cell) {
            "it needs an empty cell".into()
        } else if !rules.habitat(victim).contains(cell) {
            rules.habitat_in_words(victim, cell)
        } else if pos.cell_in(self.taken_on).is_some_and(|taken| !self.colours[usize::from(taken)].contains(cell)) {
            "it has to stay on the colour on which it was taken".into()
        } else {
            return Some(rules.why_drop_is_illegal(pos, victim.kind(), cell));
        };
        let name = &rules.spec.piece(victim.kind()).name;
        Some(format!("the {name} cannot be put back on {}: {words}", rules.spec.board.name(cell)))
    }

    fn duty(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Duty> {
        let name = &rules.spec.piece(self.victim(pos)?.kind()).name;
        let colour = if pos.cell_in(self.taken_on).is_some() { " of the colour on which it was taken" } else { "" };
        Some(Duty { deed: format!("put the {name} back"), cell: format!("an empty cell{colour}") })
    }
}
