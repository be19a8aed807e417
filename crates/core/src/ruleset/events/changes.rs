//! The differences between two positions, in words.

use super::{Event, EventKind, Mark, Teller, Wording};
use crate::board::Cell;
use crate::english::indefinite;
use crate::piece::{Flag, Man};
use crate::position::Position;
use crate::words::list;

/// More of an army's men than these are just called men.
const MOST_NAMED: usize = 3;

/// A cell whose man is not as it was. Either may be `Man::NOBODY`.
#[derive(Clone, Copy)]
struct Change {
    cell: Cell,
    old: Man,
    new: Man,
}

impl<'a, const W: usize> Teller<'a, W> {
    pub(super) fn kind_name(&self, man: Man) -> &'a str {
        &self.rules.spec.piece(man.kind()).name
    }

    pub(super) fn token_name(&self) -> &'static str {
        self.rules.spec.scenery.token_name.map_or("token", |plural| plural.trim_end_matches('s'))
    }

    /// "Black's knight".
    pub(super) fn man_in_words(&self, man: Man) -> String {
        format!("{}'s {}", self.name(man.army()), self.kind_name(man))
    }

    /// "Black's knight on e2 and rook on f3", and so on for each army.
    pub(super) fn men_in_words(&self, men: &[(Cell, Man)]) -> String {
        let board = &self.rules.spec.board;
        let mut armies = Vec::new();
        for army in board.armies() {
            let own: Vec<(Cell, Man)> = men.iter().copied().filter(|(_, man)| man.army() == army).collect();
            let Some(&(_, first)) = own.first() else { continue };

            let is_one_kind = own.iter().all(|(_, man)| man.kind() == first.kind());
            let text = if own.len() > MOST_NAMED || (own.len() > 1 && is_one_kind) {
                let cells: Vec<&str> = own.iter().map(|&(cell, _)| board.name(cell)).collect();
                format!("men on {}", list(&cells, "and"))
            } else {
                let named = |&(cell, man): &(Cell, Man)| format!("{} on {}", self.kind_name(man), board.name(cell));
                list(&own.iter().map(named).collect::<Vec<_>>(), "and")
            };
            armies.push(format!("{}'s {text}", self.name(army)));
        }
        list(&armies, "and")
    }

    pub(super) fn tell_changes(&mut self, old: &Position<W>, new: &Position<W>, wording: Wording) {
        let mut changes = self.changes(old, new);
        if let Some(sentence) = wording.sentence {
            if old.key() != new.key() {
                self.mark(sentence, changes.iter().map(|change| (change.cell, Mark::Changed)));
            }
            return;
        }

        if self.viewer.is_none() {
            self.tell_walls(old, new, &mut changes);
            self.tell_lost_tokens(old, new);
        }
        let stays = |change: &mut Change| change.old != Man::NOBODY && change.old.kind() == change.new.kind();
        let staying: Vec<Change> = changes.extract_if(.., stays).collect();
        self.tell_comings_and_goings(&changes, &wording);
        self.tell_men_that_stay(&staying);
    }

    /// What the hands have gained.
    pub(super) fn tell_hands(&mut self, old: &Position<W>, new: &Position<W>) {
        let spec = &self.rules.spec;
        if !spec.has_hands {
            return;
        }
        for army in spec.board.armies() {
            let mut men = Vec::new();
            for (kind, count) in new.held(army) {
                let gain = u32::from(count).saturating_sub(self.rules.count_held(old, army, kind));
                men.extend((0..gain).map(|_| indefinite(&spec.piece(kind).name)));
            }
            if !men.is_empty() {
                self.say(EventKind::Effect, format!("{} got {} in hand.", self.name(army), list(&men, "and")));
            }
        }
    }

    fn mark(&mut self, sentence: String, marks: impl IntoIterator<Item = (Cell, Mark)>) {
        self.events.push(Event { marks: marks.into_iter().collect(), ..Event::new(EventKind::Effect, sentence) });
    }

    fn changes(&self, old: &Position<W>, new: &Position<W>) -> Vec<Change> {
        let seen = |man: Man| if self.viewer.is_none_or(|seat| seat == man.army()) { man } else { Man::NOBODY };
        let looks = |man: Man| (man.pose(), man.is(Flag::SecondBoard));
        let cells = old.men() | new.men();
        let all = cells.iter().map(|cell| Change { cell, old: seen(old.at(cell)), new: seen(new.at(cell)) });
        all.filter(|change| looks(change.old) != looks(change.new)).collect()
    }

    /// Takes the men that have become walls out of `changes`.
    fn tell_walls(&mut self, old: &Position<W>, new: &Position<W>, changes: &mut Vec<Change>) {
        let spec = &self.rules.spec;
        let wall = indefinite(spec.scenery.wall_name.unwrap_or("wall"));
        for cell in new.walls() & !old.walls() {
            let sentence = match old.at(cell) {
                Man::NOBODY => format!("That left {wall} on {}.", spec.board.name(cell)),
                man => format!("{} became {wall}.", self.men_in_words(&[(cell, man)])),
            };
            self.mark(sentence, [(cell, Mark::Changed)]);
            changes.retain(|change| change.cell != cell);
        }
    }

    fn tell_lost_tokens(&mut self, old: &Position<W>, new: &Position<W>) {
        let rules = self.rules;
        for ((army, had), (_, has)) in rules.token_layers(old).zip(rules.token_layers(new)) {
            if has.iter().count() >= had.iter().count() {
                continue;
            }
            for cell in had.cells::<W>() & !has.cells::<W>() {
                let token = format!("{}'s {}", self.name(army), self.token_name());
                self.mark(format!("{token} on {} was captured.", rules.spec.board.name(cell)), [(cell, Mark::Removed)]);
            }
        }
    }

    fn tell_comings_and_goings(&mut self, changes: &[Change], wording: &Wording) {
        let board = &self.rules.spec.board;
        let mut gone = Vec::new();
        let mut come = Vec::new();
        for &Change { cell, old, new } in changes {
            if old != Man::NOBODY && new != Man::NOBODY && old.army() == new.army() {
                let kind = indefinite(self.kind_name(new));
                self.mark(format!("{} became {kind}.", self.men_in_words(&[(cell, old)])), [(cell, Mark::Changed)]);
                continue;
            }
            gone.extend((old != Man::NOBODY).then_some((cell, old)));
            come.extend((new != Man::NOBODY).then_some((cell, new)));
        }

        if let ([(from, man)], [(to, same)]) = (&gone[..], &come[..])
            && man.code() == same.code()
        {
            let sentence = format!("{} {} {}.", self.men_in_words(&gone), wording.arrived, board.name(*to));
            return self.mark(sentence, [(*from, Mark::Moved), (*to, Mark::Arrived)]);
        }
        if !gone.is_empty() {
            let verb = if gone.len() > 1 { wording.removed.replace("was ", "were ") } else { wording.removed.into() };
            let sentence = format!("{} {verb}.", self.men_in_words(&gone));
            self.mark(sentence, gone.iter().map(|&(cell, _)| (cell, Mark::Removed)));
        }
        for (cell, man) in come {
            let sentence = format!("{} {} {}.", self.man_in_words(man), wording.arrived, board.name(cell));
            self.mark(sentence, [(cell, Mark::Arrived)]);
        }
    }

    /// The men that keep their cell and their kind.
    fn tell_men_that_stay(&mut self, changes: &[Change]) {
        let deed = |Change { old, new, .. }: Change| match (old.is(Flag::SecondBoard), new.is(Flag::SecondBoard)) {
            _ if old.army() != new.army() => ("changed sides", Mark::Changed),
            (false, true) => ("passed to the second board", Mark::Moved),
            (true, false) => ("passed to the first board", Mark::Moved),
            _ => ("turned", Mark::Changed),
        };
        for alike in changes.chunk_by(|&one, &next| deed(one) == deed(next)) {
            let (verb, mark) = deed(alike[0]);
            let men: Vec<(Cell, Man)> = alike.iter().map(|change| (change.cell, change.old)).collect();
            self.mark(format!("{} {verb}.", self.men_in_words(&men)), men.iter().map(|&(cell, _)| (cell, mark)));
        }
    }
}
