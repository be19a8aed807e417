//! Each side arranges its men without seeing the other's.

use super::prelude::*;
use crate::board::PerArmy;
use crate::ruleset::Secrets;

pub const RULE: Declaration = Declaration {
    settings: &["pieces_on", "pawns_on", "castling"],
    hooks: all_of!(Hooks: VERDICT, PLACING),
    keeps: Shortcuts::all(),
    owns: &[Aspect::Secrets, Aspect::Start],
    house: &["White moves first unless Black is in check. If both are in check the game is drawn at once."],
    ..Declaration::new("secret_setup", build)
};

struct SecretSetup {
    /// The kinds that each army places, in order.
    queues: [Vec<Kind>; 2],
    pieces_on: PerArmy<Region>,
    pawns_on: PerArmy<Region>,
    colourbound: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let pieces_on = spec.read_regions(settings.require("pieces_on")?)?;
    let pawns_on = settings.read_or("pawns_on", Default::default(), |cells| spec.read_regions(cells))?;
    let colourbound: Kinds = spec.kinds().filter(|&kind| spec.is_colourbound(kind)).collect();
    let zone = |army: Army| pieces_on[army] | pawns_on[army];
    let is_placed = |man: Man| !spec.piece(man.kind()).pawn || pawns_on[man.army()].any();
    let queues = [Army::WHITE, Army::BLACK].map(|army| {
        let mut kinds: Vec<Kind> = spec
            .array
            .iter()
            .filter(|(_, man)| man.army() == army && is_placed(*man))
            .map(|(_, man)| man.kind())
            .collect();
        kinds.sort_by_key(|&kind| (spec.piece(kind).pawn, !colourbound.contains(kind), std::cmp::Reverse(kind)));
        kinds
    });
    let standing: Region = spec.array.iter().filter(|(_, man)| !is_placed(*man)).map(|&(cell, _)| cell).collect();
    let fits = |army: Army| {
        let queue = &queues[army.index()];
        let (pawns, room) = (queue.iter().filter(|&&kind| spec.piece(kind).pawn).count(), |cells: Region| {
            (cells & !standing).count() as usize
        });
        let pieces = queue.len() - pawns;
        !queue.is_empty() && pieces <= room(pieces_on[army]) && (pawns == 0 || queue.len() <= room(pawns_on[army]))
    };
    if zone(Army::WHITE).intersects(zone(Army::BLACK)) || !spec.board.armies().all(fits) {
        return Err(settings.error("each army needs men to place, and cells of its own with room for them"));
    }
    if !settings.read_or("castling", true, Setting::switch)? {
        spec.castling = None;
    }
    let letters: Vec<String> = queues[0].iter().map(|&kind| spec.piece(kind).letter.to_string()).collect();
    let pawns = match pawns_on[Army::WHITE] {
        cells if cells.any() => format!("its pawns on {}", spec.board.region_in_words(cells)),
        _ => "its pawns stand as usual".into(),
    };
    spec.explain(format!(
        "Each side arranges its men without seeing the other's, and then play is open. As steps, White places all its men \
         and then Black, in the order {}. White's pieces go on {}, and {pawns}. Bishops go on different colours.{}",
        letters.join(" "),
        spec.board.region_in_words(pieces_on[Army::WHITE]),
        if spec.castling.is_some() { " House: a king and a rook that are placed on their usual cells may castle." } else { "" },
    ));
    spec.secrets = Secrets::Array;
    Ok(Arc::new(SecretSetup { queues, pieces_on, pawns_on, colourbound }))
}

impl SecretSetup {
    fn placing(&self, seat: Army) -> Turn {
        Turn { length: self.queues[seat.index()].len() as u8, is_placing: true, ..Turn::of(seat) }
    }

    fn reveal<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        rules.grant_castling(pos);
        let seat = if rules.in_check(pos, Army::BLACK) { Army::BLACK } else { Army::WHITE };
        rules.begin_turn(pos, seat, None);
    }
}

impl<const W: usize> Rule<W> for SecretSetup {
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        for cell in
            pos.occupied().select(|cell| self.queues[pos.at(cell).army().index()].contains(&pos.at(cell).kind()))
        {
            pos.remove(rules.move_classes(), cell);
        }
        pos.turn = self.placing(Army::WHITE);
    }

    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let turn = pos.turn;
        let has_placed = |army: Army| {
            let queue = &self.queues[army.index()];
            let placed = &queue
                [..if army == turn.seat { turn.made.into() } else { queue.len() * usize::from(army < turn.seat) }];
            let count = |kind: Kind| placed.iter().filter(|&&other| other == kind).count();
            queue
                .iter()
                .all(|&kind| pos.of_kind(rules.move_classes(), kind, pos.army(army)).count() as usize == count(kind))
        };
        if turn.is_placing
            && !(turn.length == self.placing(turn.seat).length && rules.spec.board.armies().all(has_placed))
        {
            return Err("the men on the board are not those that placing= says have been placed".into());
        }
        Ok(())
    }

    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let is_just_revealed =
            pos.number == 1 && pos.halfmove_clock == 0 && pos.turn.seat == Army::BLACK && pos.turn.made == 0;
        let are_both_in_check = is_just_revealed && rules.spec.board.armies().all(|army| rules.in_check(pos, army));
        are_both_in_check.then(|| Outcome::draw("both kings in check"))
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        let (seat, board) = (pos.turn.seat, &rules.spec.board);
        let Some(&kind) = self.queues[seat.index()].get(usize::from(pos.turn.made)) else { return };
        let zone = if rules.spec.piece(kind).pawn { self.pawns_on[seat] } else { self.pieces_on[seat] };
        let cells = zone.resized() & !pos.occupied() & rules.habitat(Man::new(seat, kind));
        let twins = pos.of_kind(rules.move_classes(), kind, pos.army(seat)).when(self.colourbound.contains(kind));
        let fresh = cells.select(|cell| twins.iter().all(|twin| board.colour(twin) != board.colour(cell)));
        sink.spread(Step::drop(kind, 0), if fresh.any() { fresh } else { cells });
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the men are being placed, in a fixed order and on their own cells".into()
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let seat = pos.turn.seat;
        pos.put(rules.move_classes(), step.to(), rules.newcomer(seat, step.kind().unwrap_or_default(), step.to()));
        pos.turn.made += 1;
        match pos.turn.left() {
            0 if seat == Army::WHITE => pos.turn = self.placing(Army::BLACK),
            0 => self.reveal(rules, pos),
            _ => {}
        }
    }
}
