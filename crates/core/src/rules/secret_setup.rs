//! Each side arranges its men without seeing the other's.

use super::prelude::*;
use crate::ruleset::Secrets;
use std::cmp::Reverse;

pub const RULE: Declaration = Declaration {
    settings: &["pieces_on", "pawns_on", "castling"],
    hooks: all_of!(Hooks: VERDICT, PLACING),
    keeps: Shortcuts::all(),
    owns: &[Aspect::Secrets, Aspect::Start],
    house_rules: &["White moves first unless Black is in check. If both are in check the game is drawn at once."],
    ..Declaration::new("secret_setup", build)
};

struct SecretSetup {
    /// The kinds that each army places, in order.
    queues: [Vec<Kind>; 2],
    pieces_on: PerArmy<Region>,
    /// Empty for an army whose pawns stand as usual.
    pawns_on: PerArmy<Region>,
    colourbound: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut setup = SecretSetup {
        queues: Default::default(),
        pieces_on: spec.read_regions(settings.require("pieces_on")?)?,
        pawns_on: settings.read_or("pawns_on", Default::default(), |cells| spec.read_regions(cells))?,
        colourbound: spec.kinds().filter(|&kind| spec.is_colourbound(kind)).collect(),
    };
    setup.queues = [Army::WHITE, Army::BLACK].map(|army| setup.make_queue(spec, army));

    let overlaps = setup.zone(Army::WHITE).intersects(setup.zone(Army::BLACK));
    if overlaps || !spec.board.armies().all(|army| setup.has_room(spec, army)) {
        return Err(settings.error("each army needs men to place, and cells of its own with room for them"));
    }
    if let Some(piece) = spec.pieces.iter().find(|piece| piece.confined_to.is_some() && !piece.pawn) {
        return Err(settings.error(format!("the {} keeps to a region, which other men could fill first", piece.name)));
    }
    if !settings.read_or("castling", true, Setting::switch)? {
        spec.castling = None;
    }

    spec.secrets = Secrets::Array;
    setup.explain(spec);
    Ok(Arc::new(setup))
}

impl SecretSetup {
    fn zone(&self, army: Army) -> Region {
        self.pieces_on[army] | self.pawns_on[army]
    }

    /// Whether a man of the array is placed by its player, instead of standing as usual.
    fn is_placed(&self, spec: &Spec, man: Man) -> bool {
        !spec.piece(man.kind()).pawn || self.pawns_on[man.army()].any()
    }

    /// Bishops come first, while both colours are free, and pawns last.
    fn make_queue(&self, spec: &Spec, army: Army) -> Vec<Kind> {
        let men = spec.array.iter().map(|&(_, man)| man);
        let mut kinds: Vec<Kind> =
            men.filter(|&man| man.army() == army && self.is_placed(spec, man)).map(Man::kind).collect();
        kinds.sort_by_key(|&kind| (spec.piece(kind).pawn, !self.colourbound.contains(kind), Reverse(kind)));
        kinds
    }

    /// Whether an army has men to place, and cells for them even if all its pieces go where pawns could.
    fn has_room(&self, spec: &Spec, army: Army) -> bool {
        let standing: Region =
            spec.array.iter().filter(|&&(_, man)| !self.is_placed(spec, man)).map(|&(cell, _)| cell).collect();
        let room = |cells: Region| (cells & !standing).count() as usize;

        let queue = &self.queues[army.index()];
        let pawns = queue.iter().filter(|&&kind| spec.piece(kind).pawn).count();
        let pieces_fit = queue.len() - pawns <= room(self.pieces_on[army]);
        let pawns_fit = pawns == 0 || queue.len() <= room(self.pawns_on[army]);
        !queue.is_empty() && pieces_fit && pawns_fit
    }

    fn explain(&self, spec: &mut Spec) {
        let queue = &self.queues[Army::WHITE.index()];
        let letters: Vec<String> = queue.iter().map(|&kind| spec.piece(kind).symbol.clone()).collect();
        let pieces = spec.board.zone_in_words(self.pieces_on);
        let pawns = if self.pawns_on[Army::WHITE].any() {
            format!("go on {}", spec.board.zone_in_words(self.pawns_on))
        } else {
            "stand as usual".into()
        };
        spec.explain(format!(
            "Each side arranges its men without seeing the other's, and then play is open. The pieces go on {pieces}, \
         and the pawns {pawns}."
        ));
        spec.explain_detail("A side's bishops are set up on different colours.");
        spec.explain_notation(format!(
            "As steps, White places all its men and then Black, in the order {}.",
            letters.join(" ")
        ));
        if spec.castling.is_some() {
            spec.explain_house_rule("A king and a rook that are placed on their usual cells may castle.");
        }
    }

    /// The turn in which a seat places all its men.
    fn placing_turn(&self, seat: Army) -> Turn {
        Turn { length: self.queues[seat.index()].len() as u8, is_placing: true, ..Turn::of(seat) }
    }

    /// Whether an army has just those men on the board that it has placed by this point of the turn.
    fn matches_turn<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, army: Army) -> bool {
        let queue = &self.queues[army.index()];
        let placed = if army == pos.turn.seat {
            &queue[..usize::from(pos.turn.made)]
        } else if army < pos.turn.seat {
            &queue[..]
        } else {
            &[]
        };
        queue.iter().all(|&kind| {
            let on_board = pos.of_kind(rules.move_classes(), kind, pos.army(army)).count() as usize;
            on_board == placed.iter().filter(|&&other| other == kind).count()
        })
    }

    /// Begins open play.
    fn reveal<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        rules.grant_castling(pos);
        let seat = if rules.in_check(pos, Army::BLACK) { Army::BLACK } else { Army::WHITE };
        rules.begin_turn(pos, seat, None);
    }
}

impl<const W: usize> Rule<W> for SecretSetup {
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        for cell in pos.men() {
            let man = pos.at(cell);
            if self.queues[man.army().index()].contains(&man.kind()) {
                pos.remove(rules.move_classes(), cell);
            }
        }
        pos.turn = self.placing_turn(Army::WHITE);
    }

    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if !pos.turn.is_placing {
            return Ok(());
        }
        let has_right_length = pos.turn.length == self.placing_turn(pos.turn.seat).length;
        if !has_right_length || !rules.spec.board.armies().all(|army| self.matches_turn(rules, pos, army)) {
            return Err(InvalidState::new("the men on the board are not those that placing= says have been placed"));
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
        let seat = pos.turn.seat;
        let Some(&kind) = self.queues[seat.index()].get(usize::from(pos.turn.made)) else { return };
        let zone = if rules.spec.piece(kind).pawn { self.pawns_on[seat] } else { self.pieces_on[seat] };
        let man = Man::new(seat, kind);
        let cells = zone.resized() & !pos.occupied() & rules.habitat(man) & !rules.full_files(pos, man);

        // A bishop takes a colour that its twins lack, if any is left.
        let board = &rules.spec.board;
        let twins = pos.of_kind(rules.move_classes(), kind, pos.army(seat)).when(self.colourbound.contains(kind));
        let new_colours = cells.select(|cell| twins.iter().all(|twin| board.colour(twin) != board.colour(cell)));
        sink.spread(Step::drop(kind, 0), if new_colours.any() { new_colours } else { cells });
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let seat = pos.turn.seat;
        let man = rules.newcomer(seat, step.kind().unwrap_or_default(), step.to());
        pos.put(rules.move_classes(), step.to(), man);
        pos.turn.made += 1;

        if pos.turn.left() > 0 {
            return;
        }
        if seat == Army::WHITE {
            pos.turn = self.placing_turn(Army::BLACK);
        } else {
            self.reveal(rules, pos);
        }
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the men are being placed, in a fixed order and on their own cells".into()
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        if !pos.turn.is_placing {
            return None;
        }
        let seat = pos.turn.seat;
        let man = Man::new(seat, kind);
        let piece = rules.spec.piece(kind);
        let (men, zone) = if piece.pawn { ("pawns", self.pawns_on[seat]) } else { ("pieces", self.pieces_on[seat]) };
        if !zone.contains(to) {
            return Some(format!("your {men} are set up on {}", rules.spec.board.region_in_words(zone)));
        }
        if !rules.habitat(man).contains(to) {
            return Some(rules.habitat_in_words(man, to));
        }
        if pos.occupied().contains(to) {
            return Some(format!("{} stays where it is", rules.occupant_in_words(pos, to)));
        }
        if rules.full_files(pos, man).contains(to) {
            return Some(format!("that file has no room for one more {}", piece.name));
        }
        self.colourbound.contains(kind).then(|| format!("your {}s have to stand on different colours", piece.name))
    }

    fn tell_end(&self, _: &End<W>) -> Option<String> {
        Some("both sides were in check when the men were shown".into())
    }
}
