//! An ending has to be won within a count, as in makruk, Cambodian chess and ASEAN chess.

use super::prelude::*;
use crate::ruleset::Count;

pub const RULE: Declaration = Declaration {
    settings: &["as_in"],
    hooks: all_of!(Hooks: EFFECT, LACKS_PROGRESS),
    keeps: Shortcuts::all(),
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("counting", build)
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Makruk,
    Cambodian,
    Asean,
}

const STYLES: [(&str, Style); 3] =
    [("makruk", Style::Makruk), ("cambodian", Style::Cambodian), ("asean", Style::Asean)];

/// The turns that any ending has in makruk: the board's honour.
const BOARD_HONOUR: u16 = 64;

/// In Cambodian chess a side may count once it has so few men.
const CAMBODIAN_MEN: u32 = 3;

struct Counting {
    style: Style,
    count: Slot,
    rooks: Kinds,
    khons: Kinds,
    knights: Kinds,
    mets: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let style = settings.read_or("as_in", Style::Makruk, |style| style.choice(&STYLES))?;
    spec.explain(style.explanation());
    Ok(Arc::new(Counting {
        style,
        count: spec.reserve_slot(settings, "count", SlotForm::Count)?,
        rooks: spec.kinds_moving_as("R"),
        khons: spec.kinds_moving_as("F fW"),
        knights: spec.kinds_moving_as("N"),
        mets: spec.kinds_moving_as("F"),
    }))
}

impl Style {
    fn explanation(self) -> &'static str {
        match self {
            Self::Makruk => {
                "Once the pawns are gone, the game is drawn after 64 more turns for each side. When a king is bared, the \
                 count starts again from the number of men on the board, and runs to 8 against two rooks, 16 against \
                 one, 22 against two khons, 32 against two knights, 44 against one khon, and otherwise 64."
            }
            Self::Cambodian => {
                "Once a side has three men or fewer, the game is drawn after 63 more turns for each side. When a king is \
                 bared and the pawns are gone, the count starts again from the number of men on the board, and runs to 7 \
                 against two rooks, 15 against one, 21 against two khons, 31 against two knights, 43 against one khon, \
                 and otherwise 63."
            }
            Self::Asean => {
                "Once the pawns are gone, a bare king draws if it lasts 16 turns against a rook, 44 against a khon and a \
                 met, or 64 against a knight and a met."
            }
        }
    }
}

fn has_pawns<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let candidates = pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd);
    candidates.iter().any(|cell| rules.is_pawn(pos.at(cell)))
}

fn is_bare<const W: usize>(pos: &Position<W>, seat: Army) -> bool {
    pos.army(seat).count() == 1
}

impl Counting {
    /// The number that the `defender` has to count to, if it may count.
    #[inline(always)]
    fn limit<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, defender: Army) -> Option<u16> {
        let may_count = match self.style {
            Style::Makruk => !has_pawns(rules, pos),
            Style::Cambodian => pos.army(defender).count() <= CAMBODIAN_MEN,
            Style::Asean => is_bare(pos, defender) && !has_pawns(rules, pos),
        };
        if !may_count || is_bare(pos, defender.opponent()) {
            return None;
        }

        let men = |kinds: Kinds| rules.of_kinds(pos, kinds, pos.army(defender.opponent())).count();
        let is_hunted = is_bare(pos, defender) && !has_pawns(rules, pos);
        let honour = || if is_hunted { self.pieces_honour(men) } else { BOARD_HONOUR };
        match self.style {
            Style::Makruk => Some(honour()),
            Style::Cambodian => Some(honour() - 1),
            Style::Asean => self.asean_limit(men),
        }
    }

    /// The limit for a bare king, by how many `men` of some kinds hunt it.
    fn pieces_honour(&self, men: impl Fn(Kinds) -> u32) -> u16 {
        let table =
            [(self.rooks, 2, 8), (self.rooks, 1, 16), (self.khons, 2, 22), (self.knights, 2, 32), (self.khons, 1, 44)];
        let row = table.into_iter().find(|&(kinds, needed, _)| men(kinds) >= needed);
        row.map_or(BOARD_HONOUR, |(_, _, limit)| limit)
    }

    fn asean_limit(&self, men: impl Fn(Kinds) -> u32) -> Option<u16> {
        let table: [(&[Kinds], u16); 3] =
            [(&[self.rooks], 16), (&[self.khons, self.mets], 44), (&[self.knights, self.mets], 64)];
        let (_, limit) = table.into_iter().find(|(needed, _)| needed.iter().all(|&kinds| men(kinds) > 0))?;
        Some(limit)
    }

    /// The count with which the `defender` would begin, if it may count.
    #[inline(always)]
    fn start<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, defender: Army) -> Option<Count> {
        let limit = 2 * self.limit(rules, pos, defender)?;
        if self.style == Style::Asean || !is_bare(pos, defender) {
            return Some(Count { limit, plies: 0 });
        }
        // A defender that has just moved is half a turn behind.
        let plies = 2 * pos.men().count() as u16 - u16::from(defender == pos.turn.seat);
        Some(Count { limit, plies })
    }

    /// The count that begins with a move, if any does.
    #[inline(always)]
    fn begun_by<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, made: &Made<W>) -> Option<Count> {
        let mover = pos.turn.seat;
        let opponent = mover.opponent();
        let changes_men = made.victim.is_some() || (made.step.is_move() && made.step.kind().is_some());
        let is_running = pos.slot(self.count) != 0;
        if (!is_running || (changes_men && is_bare(pos, opponent)))
            && let Some(count) = self.start(rules, pos, opponent)
        {
            return Some(count);
        }

        let (victim, _) = made.victim?;
        let takes_last_pawn = rules.is_pawn(victim) && is_bare(pos, mover) && !has_pawns(rules, pos);
        if takes_last_pawn && self.style != Style::Asean { self.start(rules, pos, mover) } else { None }
    }
}

impl<const W: usize> Rule<W> for Counting {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let count = self.begun_by(rules, pos, made).or_else(|| Count::in_slot(pos, self.count).map(Count::next));
        if let Some(count) = count {
            count.put_in(pos, self.count);
        }
    }

    fn lacks_progress(&self, _: &Ruleset<W>, pos: &Position<W>) -> bool {
        Count::in_slot(pos, self.count).is_some_and(|count| count.plies > count.limit)
    }
}
