//! Reading standard algebraic notation (SAN), for every board.
//! A needless origin, and a wrong or missing `x`, do no harm.

use super::{DEMOTED_SIGN, Objection, PAWN_LETTER, is_simple};
use crate::board::{Cell, Cells};
use crate::piece::{Kind, PROMOTED_SIGN, kind_of_letter, promoted_form};
use crate::position::{Position, Step};
use crate::ruleset::{Hooks, Ruleset, Spec};
use arrayvec::ArrayVec;

/// The longest name of a cell, such as `12a10`.
const MAX_NAME: usize = 5;

/// What may stand before the letter of a promotion, as in `e8=Q`, `e8(Q)` and `e8+=Q`.
const BEFORE_PROMOTION: [char; 5] = ['=', '/', '(', '+', '#'];

/// Ends a move that could turn its man into its promoted form, and does not.
const DECLINED_SIGN: char = '=';

const CAPTURE_SIGNS: [char; 2] = ['x', ':'];

/// The first few legal moves that a text fits. More than one makes it ambiguous.
pub(super) type Matches = ArrayVec<Step, 4>;

/// What a text says about a move.
#[derive(Clone, Copy)]
struct San<'a> {
    /// Without it, a pawn is meant, or any man if `origin` is a whole cell.
    kind: Option<Kind>,
    /// A file, a rank, a cell or nothing.
    origin: &'a str,
    to: Cell,
    suffix: Suffix,
    notches: u8,
}

/// What a text says after the target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suffix {
    None,
    /// The kind that the man becomes, or that it gates.
    Kind(Kind),
    /// The man turns into its promoted form, or back.
    Sign(char),
}

impl Suffix {
    /// Takes the suffix off a text. `None` if it names no piece.
    fn take(spec: &Spec, text: &mut &str) -> Option<Self> {
        *text = text.trim_end_matches(')');
        let last = text.chars().next_back()?;
        let rest = &text[..text.len() - 1];

        if spec.has_promoted_forms() && [PROMOTED_SIGN, DEMOTED_SIGN, DECLINED_SIGN].contains(&last) {
            *text = rest;
            return Some(if last == DECLINED_SIGN { Self::None } else { Self::Sign(last) });
        }
        if !last.is_ascii_alphabetic() {
            return Some(Self::None);
        }

        *text = rest.trim_end_matches(BEFORE_PROMOTION);
        let kind = kind_of_letter(&spec.pieces, last);
        // Some programs give a promoted form a letter of its own, as in `Bxh8=H`.
        let is_choice = |kind: Kind| spec.pieces.iter().any(|piece| piece.promotion.kinds.contains(kind));
        if spec.has_promoted_forms() && rest.ends_with('=') && !kind.is_some_and(is_choice) {
            return Some(Self::Sign(PROMOTED_SIGN));
        }
        kind.map(Self::Kind)
    }
}

impl San<'_> {
    /// The kind that is named, or else the pawn.
    fn kind_or_pawn(&self, spec: &Spec) -> Option<Kind> {
        self.kind.or_else(|| kind_of_letter(&spec.pieces, PAWN_LETTER))
    }
}

/// A text with its prefix and suffixes read, and its cells not yet told apart.
struct Parts<'a> {
    kind: Option<Kind>,
    cells: &'a str,
    suffix: Suffix,
    notches: u8,
}

impl<'a> Parts<'a> {
    fn parse(spec: &Spec, mut text: &'a str) -> Option<Self> {
        if !text.is_ascii() {
            return None;
        }

        let mut notches = 0;
        if let [.., b'/', digit @ b'1'..=b'9'] = text.as_bytes() {
            notches = digit - b'0';
            text = &text[..text.len() - 2];
        }

        let suffix = Suffix::take(spec, &mut text)?;

        // A small letter stands for a piece only if it cannot be a file.
        let [files, _, _] = spec.board.extent;
        let last_file = spec.board.file_letter(files - 1);
        let mut kind = None;
        if let Some(rest) = text.strip_prefix(PROMOTED_SIGN) {
            kind = Some(promoted_form(&spec.pieces, rest.chars().next()?)?);
            text = &rest[1..];
        } else if let Some(letter) =
            text.chars().next().filter(|&letter| letter.is_ascii_uppercase() || letter > last_file)
        {
            kind = Some(kind_of_letter(&spec.pieces, letter)?);
            text = &text[1..];
        }
        Some(Self { kind, cells: text, suffix, notches })
    }
}

/// The ways to read a text, longest target first. There can be several where one cell's name ends another's.
fn readings<'a>(spec: &Spec, text: &'a str) -> ArrayVec<San<'a>, MAX_NAME> {
    let mut readings = ArrayVec::new();
    let Some(Parts { kind, cells, suffix, notches }) = Parts::parse(spec, text) else { return readings };

    for split in cells.len().saturating_sub(MAX_NAME)..cells.len().saturating_sub(1) {
        let (origin, target) = cells.split_at(split);
        if target.bytes().any(|byte| byte.is_ascii_uppercase()) {
            continue;
        }
        if let Some(to) = spec.board.cell_named(target) {
            let origin = without_victim(origin).trim_end_matches(['x', 'X', ':', '-']);
            readings.push(San { kind, origin, to, suffix, notches });
        }
    }
    readings
}

/// `a5x` for `a5xQ`, since long notation may name the man that is taken.
fn without_victim(origin: &str) -> &str {
    let rest = origin.strip_suffix(|letter: char| letter.is_ascii_uppercase());
    rest.filter(|rest| rest.ends_with(CAPTURE_SIGNS)).unwrap_or(origin)
}

impl<const W: usize> Ruleset<W> {
    /// The legal captures by a pawn that fit a text with no rank, such as `exd` or `ed=Q`.
    pub(super) fn matches_by_files(&self, pos: &Position<W>, text: &str) -> Matches {
        let Some((origin, rest)) = text.split_at_checked(1) else { return Matches::new() };
        let Some((file, promotion)) = rest.trim_start_matches(CAPTURE_SIGNS).split_at_checked(1) else {
            return Matches::new();
        };
        if origin == file || !origin.starts_with(char::is_lowercase) || promotion.contains(char::is_numeric) {
            return Matches::new();
        }

        let board = &self.spec.board;
        let targets = board.cells.iter().map(|cell| board.name(cell)).filter(|name| name.starts_with(file));
        let matches = targets.flat_map(|target| self.san_matches(pos, &format!("{origin}x{target}{promotion}")));
        matches.take(Matches::new().capacity()).collect()
    }

    /// The legal moves that a text without a check sign fits.
    pub(super) fn san_matches(&self, pos: &Position<W>, text: &str) -> Matches {
        let mut all = readings(&self.spec, text).into_iter().map(|san| self.moves_matching(pos, san));
        all.find(|matches| !matches.is_empty()).unwrap_or_default()
    }

    /// Why no legal move fits a text, if the text is in SAN and a move is due.
    pub(super) fn san_objection(&self, pos: &Position<W>, text: &str) -> Option<Objection> {
        let san = *readings(&self.spec, text).first()?;
        let is_coordinates = san.origin.len() > 1;
        if is_coordinates || pos.turn.actor.is_none() || pos.turn.is_placing || !self.has_step(pos) {
            return None;
        }
        let kind = san.kind_or_pawn(&self.spec)?;
        let piece = self.spec.piece(kind);

        if san.suffix == Suffix::None {
            let suffixes = piece.promotion.kinds.map(|kind| self.suffix_of(Step::NONE.with_kind(kind)));
            let mut promotions = suffixes.map(|suffix| San { suffix, ..san });
            if promotions.any(|san| !self.moves_matching(pos, san).is_empty()) {
                return Some(Objection::NoPromotion);
            }
        }

        let seat = pos.turn.seat;
        for from in pos.of_kind(self.move_classes(), kind, self.men_of(pos, seat)) {
            let coordinates = self.step_text(Step::plain(from, san.to));
            if coordinates.contains(san.origin)
                && let Some(objection) = self.rule_objection(pos, &coordinates)
            {
                return Some(objection);
            }
        }

        let army = self.spec.board.army_name(seat).to_string();
        let to = self.spec.board.name(san.to).to_string();
        Some(Objection::NoSuchMover { piece: piece.name.clone(), army, to })
    }

    fn moves_matching(&self, pos: &Position<W>, san: San) -> Matches {
        let mut scope = self.scope(pos);
        scope.movers = self.movers_matching(pos, san, scope.movers);
        scope.specials = false;
        // The targets can be masked unless some move may strike one cell and end on another.
        if !scope.movers.intersects(scope.ruled) && !self.has_hook(Hooks::VARY) && pos.ep_targets.is_empty() {
            scope.targets = scope.targets.within(Cells::one(san.to));
        }

        // A bare cell, such as `e4`, is a pawn's push.
        let may_capture = san.kind.is_some() || !san.origin.is_empty();
        let fits = |step: Step| {
            is_simple(step)
                && step.to() == san.to
                && self.suffix_of(step) == san.suffix
                && step.notches() == san.notches
                && scope.movers.contains(step.from())
                && (may_capture || self.victim(pos, step).is_none())
        };

        // The search ends early only when the list is full.
        let mut matches = Matches::new();
        self.any_step(pos, &scope, |step| fits(step) && matches.try_push(step).is_err());
        matches
    }

    fn suffix_of(&self, step: Step) -> Suffix {
        if let Some(sign) = self.form_sign(step) {
            return Suffix::Sign(sign);
        }
        step.kind().or(step.gate().map(|gate| gate.kind)).map_or(Suffix::None, Suffix::Kind)
    }

    /// Those of `movers` that have the text's kind and origin.
    fn movers_matching(&self, pos: &Position<W>, san: San, movers: Cells<W>) -> Cells<W> {
        let board = &self.spec.board;
        if san.origin.len() > 1
            && let Some(from) = board.cell_named(san.origin)
        {
            let has_kind = san.kind.is_none_or(|kind| pos.at(from).kind() == kind);
            return movers & Cells::one(from).when(has_kind);
        }

        let Some(kind) = san.kind_or_pawn(&self.spec) else { return Cells::NONE };
        pos.of_kind(self.move_classes(), kind, movers).select(|cell| {
            let (file, rank) = board.name(cell).split_at(1);
            san.origin.is_empty() || san.origin == file || san.origin == rank
        })
    }
}
