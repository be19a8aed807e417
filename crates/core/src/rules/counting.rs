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
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let style = settings.read_or("as_in", Style::Makruk, |style| style.choice(&STYLES))?;
    spec.explain(
        "Endings are counted: the stronger side has only so many moves in which to mate, and then the game is \
         drawn.",
    );
    spec.explain_detail(style.explanation());
    Ok(Arc::new(Counting {
        style,
        count: spec.reserve_slot(settings, "count", SlotForm::Count)?,
        rooks: spec.kinds_moving_as("R"),
        khons: spec.kinds_moving_as("F fW"),
        knights: spec.kinds_moving_as("N"),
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
                "Once a side has two or three men, the game is drawn after 63 more turns for each side. When a king is \
                 bared and the pawns are gone, the count starts again from the number of men on the board, and runs to 7 \
                 against two rooks, 15 against one, 21 against two khons, 31 against two knights, 43 against one khon, \
                 and otherwise 63."
            }
            Self::Asean => {
                "Once the pawns are gone, a bare king draws if it lasts 16 turns against a rook, 44 against a khon, or 64 \
                 against a knight."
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
        let is_hunted = is_bare(pos, defender);
        let may_count = match self.style {
            Style::Cambodian if !is_hunted => pos.army(defender).count() <= CAMBODIAN_MEN,
            Style::Asean if !is_hunted => false,
            _ => !has_pawns(rules, pos),
        };
        if !may_count || is_bare(pos, defender.opponent()) {
            return None;
        }

        let men = |kinds: Kinds| rules.of_kinds(pos, kinds, pos.army(defender.opponent())).count();
        let honour = if is_hunted { self.pieces_honour(men) } else { None };
        match self.style {
            Style::Makruk => Some(honour.unwrap_or(BOARD_HONOUR)),
            Style::Cambodian => Some(honour.unwrap_or(BOARD_HONOUR) - 1),
            Style::Asean => honour,
        }
    }

    /// The limit for a bare king, by how many `men` of some kinds hunt it, if they are enough to set one.
    fn pieces_honour(&self, men: impl Fn(Kinds) -> u32) -> Option<u16> {
        let Self { rooks, khons, knights, .. } = *self;
        let table: &[(Kinds, u32, u16)] = match self.style {
            Style::Asean => &[(rooks, 1, 16), (khons, 1, 44), (knights, 1, 64)],
            _ => &[(rooks, 2, 8), (rooks, 1, 16), (khons, 2, 22), (knights, 2, 32), (khons, 1, 44)],
        };
        table.iter().find(|&&(kinds, needed, _)| men(kinds) >= needed).map(|&(_, _, limit)| limit)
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
    /// A FEN from makruk may have a longer limit than Cambodian chess knows.
    fn resume(&self, _: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if self.style == Style::Cambodian
            && let Some(count) = Count::in_slot(pos, self.count)
        {
            Count { limit: count.limit.min(2 * (BOARD_HONOUR - 1)), ..count }.put_in(pos, self.count);
        }
        Ok(())
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let count = self.begun_by(rules, pos, made).or_else(|| Count::in_slot(pos, self.count).map(Count::next));
        if let Some(count) = count {
            count.put_in(pos, self.count);
        }
    }

    fn lacks_progress(&self, _: &Ruleset<W>, pos: &Position<W>) -> bool {
        Count::in_slot(pos, self.count).is_some_and(|count| count.plies > count.limit)
    }

    fn tell_end(&self, _: &End<W>) -> Option<String> {
        Some("the count ran out before a mate".into())
    }
}
