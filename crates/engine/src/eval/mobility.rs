//! The pass over an army's pieces: piece-square tables, mobility and open files. It also builds the attack maps.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::columns::Columns;
use super::tapered::{Tapered, tapered};
use super::two_boards;
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Cell, Cells, PerCell};
use hensoku_core::cpu::rarely;
use hensoku_core::piece::Man;
use hensoku_core::position::{MoveClass, Position};
use hensoku_core::ruleset::Hooks;

/// For a man that slides straight but not diagonally.
const ROOK_ON_OPEN_FILE: Tapered = tapered(26, 6);
const ROOK_ON_SEMI_OPEN_FILE: Tapered = tapered(12, 8);
/// For two or more colourbound pieces.
const BISHOP_PAIR: Tapered = tapered(28, 50);

/// The families of sliders, as indices into `movegen::FAMILIES`.
const STRAIGHT: usize = 0;
const DIAGONAL: usize = 1;

/// Which ways a piece slides.
#[derive(Clone, Copy)]
struct Slides {
    straight: bool,
    diagonal: bool,
}

impl Slides {
    #[inline(always)]
    fn of<const W: usize>(pos: &Position<W>, cell: Cell) -> Self {
        Self {
            straight: pos.of_class(MoveClass::Straight).contains(cell),
            diagonal: pos.of_class(MoveClass::Diagonal).contains(cell),
        }
    }
}

/// What the pass over one army's pieces needs, and what it has summed up.
struct PiecePass<'a, const W: usize, S> {
    evaluator: &'a Evaluator<W>,
    pos: &'a Position<W>,
    us: &'a mut ArmyInfo<W>,
    sink: &'a mut S,
    /// The cells that count for mobility: no friend stands there, and no enemy pawn attacks them.
    mobility_area: Cells<W>,
    enemy_king: Option<Cell>,
    distances_from_enemy_king: Option<&'a PerCell<u8, W>>,
    enemy_king_zone: Cells<W>,

    psqt: Tapered,
    /// In quarter centipawns.
    mobility: Tapered,
    colourbound_count: u32,
}

impl<const W: usize> Evaluator<W> {
    /// The score of our pieces. It fills in the rest of `us`, and needs only the king and the pawns of `them`.
    #[inline(always)]
    pub(super) fn evaluate_pieces(
        &self,
        pos: &Position<W>,
        us: &mut ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let pieces = us.pieces;
        let mut pass = PiecePass {
            evaluator: self,
            pos,
            mobility_area: !(pos.army(us.army) | them.pawn_attacks),
            us,
            sink,
            enemy_king: them.king,
            distances_from_enemy_king: them.king.map(|king| self.geometry.distances_from(king)),
            enemy_king_zone: self.king_zone(them),
            psqt: Tapered::ZERO,
            mobility: Tapered::ZERO,
            colourbound_count: 0,
        };

        // Men that slide alike are taken together, so that no branch has to guess how the next one moves.
        let straight = pos.of_class(MoveClass::Straight);
        let diagonal = pos.of_class(MoveClass::Diagonal);
        let columns = self.columns(pos);
        let regular =
            (pieces & !pos.of_class(MoveClass::Odd)).when(!self.rules.has_hook(Hooks::VIEWS) && columns.is_none());
        pass.add_regular(regular & !straight & !diagonal, Slides { straight: false, diagonal: false });
        pass.add_regular(regular & !straight & diagonal, Slides { straight: false, diagonal: true });
        pass.add_regular(regular & straight & !diagonal, Slides { straight: true, diagonal: false });
        pass.add_regular(regular & straight & diagonal, Slides { straight: true, diagonal: true });
        if rarely(pieces != regular) {
            match columns {
                Some(columns) => pass.add_in_columns(pieces, columns),
                None => pass.add_irregular(pieces ^ regular),
            }
        }

        let mut score = pass.psqt + BISHOP_PAIR.when(pass.colourbound_count >= 2);
        us.mobility = pass.mobility.quarter();
        for rook in pieces & straight & !diagonal {
            let file = self.geometry.file[rook];
            let bonus = if file.intersects(them.pawns) { ROOK_ON_SEMI_OPEN_FILE } else { ROOK_ON_OPEN_FILE };
            score += bonus.when(!file.intersects(us.pawns));
        }
        score + us.mobility
    }
}

impl<const W: usize, S: ThreatSink> PiecePass<'_, W, S> {
    /// Adds pieces that only leap and slide, and all slide alike.
    #[inline(always)]
    fn add_regular(&mut self, pieces: Cells<W>, slides: Slides) {
        let sliders = &self.evaluator.rules.tables.sliders;
        let mut all_attacks = Cells::NONE;
        for cell in pieces {
            let man = self.pos.at(cell);
            let mut attacks = self.evaluator.piece(man).leap_attacks[cell];
            if slides.straight {
                attacks |= sliders.reach(STRAIGHT, cell, self.pos.occupied());
            }
            if slides.diagonal {
                attacks |= sliders.reach(DIAGONAL, cell, self.pos.occupied());
            }
            self.add_piece(man, cell, attacks);
            self.us.double_attacks |= attacks & (all_attacks | self.us.attacks);
            all_attacks |= attacks;
        }
        self.add_attacks(all_attacks, slides);
    }

    /// Adds pieces that move in other ways, or that a rule lets see a board of their own.
    #[inline(always)]
    fn add_irregular(&mut self, pieces: Cells<W>) {
        let pos = self.pos;
        let rules = &*self.evaluator.rules;

        let mut in_first_view = Cells::ALL;
        let mut first_blockers = pos.occupied();
        let mut second_blockers = pos.occupied();
        if let Some([first, second]) = rules.views(pos) {
            in_first_view = first.men;
            first_blockers = first.blockers(pos.occupied());
            second_blockers = second.blockers(pos.occupied());
        }

        for cell in pieces {
            let man = pos.at(cell);
            let blockers = if in_first_view.contains(cell) { first_blockers } else { second_blockers };
            let mut attacks = rules.tables.move_table(man).attacks(&rules.tables.sliders, man, cell, blockers);
            if rarely(rules.spec.profile.captors_change_boards()) {
                attacks &= two_boards::within_reach(pos, man.army(), pos.board_of(cell));
            }
            self.add_piece(man, cell, attacks);
            self.us.double_attacks |= attacks & self.us.attacks;
            if self.sink.wants_details()
                && let Some(king) = self.enemy_king
            {
                self.evaluator.add_odd_checks(pos, man, attacks & self.mobility_area, king, self.sink);
            }
            self.us.guards += self.evaluator.piece(man).guard;
            self.add_attacks(attacks, Slides::of(pos, cell));
        }
    }

    /// Adds pieces that may end a move with a rise or a fall.
    #[inline(always)]
    fn add_in_columns(&mut self, pieces: Cells<W>, columns: Columns<W>) {
        let tables = &self.evaluator.rules.tables;
        let mobility_area = self.mobility_area;
        for cell in pieces {
            let man = self.pos.at(cell);
            let on_its_level = tables.move_table(man).attacks(&tables.sliders, man, cell, columns.blockers());
            let attacks = columns.extend(on_its_level);

            // A piece's average mobility is that on one level, so only that level counts here.
            self.mobility_area = mobility_area & columns.stack.level(cell);
            self.add_piece(man, cell, attacks);
            self.us.double_attacks |= attacks & self.us.attacks;
            self.add_attacks(attacks, Slides::of(self.pos, cell));
        }
    }

    #[inline(always)]
    fn add_piece(&mut self, man: Man, cell: Cell, attacks: Cells<W>) {
        let piece = self.evaluator.piece(man);
        let safe_cells = (attacks & self.mobility_area).count();
        let attacks_king_zone = attacks.intersects(self.enemy_king_zone);

        if S::IS_WANTED {
            self.sink.add_for_man(man, ThreatType::Mobility, safe_cells);
            if let Some(distances) = self.distances_from_enemy_king {
                self.sink.add_king_tropism(man, distances[cell], attacks_king_zone);
            }
        }

        self.psqt += piece.psqt[cell];
        self.mobility += piece.mobility_weight.times(safe_cells) - piece.mobility_baseline;
        self.colourbound_count += piece.colourbound;

        self.us.non_pawn_material += piece.non_pawn_material;
        self.us.minors |= Cells::one(cell) & piece.minor_mask;
        self.us.minor_attacks |= attacks & piece.minor_mask;
        self.us.leaper_attacks |= attacks & piece.leaper_mask;
        // On a board of one word this is branch-free, since counting costs less there than a mispredicted test.
        if W == 1 || attacks_king_zone {
            self.us.king_attackers += i32::from(attacks_king_zone);
            self.us.king_zone_attacks += (attacks & self.enemy_king_zone).count() as i32;
        }
    }

    #[inline(always)]
    fn add_attacks(&mut self, attacks: Cells<W>, slides: Slides) {
        self.us.attacks |= attacks;
        self.us.slider_attacks[STRAIGHT] |= attacks.when(slides.straight);
        self.us.slider_attacks[DIAGONAL] |= attacks.when(slides.diagonal);
    }
}
