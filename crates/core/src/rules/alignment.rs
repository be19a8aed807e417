//! Lining men up ends the game, as in connect four.

use super::prelude::*;
use crate::board::{Board, Vector};
use crate::cpu::tuned;
use crate::ruleset::{RESULTS, WHOLE};
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["in_a_row", "on_a_line", "square", "along", "pieces", "result"],
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    ..Declaration::new("alignment", build)
};

const MAX_LENGTH: i32 = 16;

/// The lines by name, each with one vector for each of its directions.
const LINES: [(&str, &[Vector]); 3] =
    [("ranks", &[[1, 0, 0]]), ("files", &[[0, 1, 0]]), ("diagonals", &[[1, 1, 0], [-1, 1, 0]])];

/// For a pattern that no enemy stands in, by how many men it lacks.
const OPEN_PATTERN: [i32; 4] = [0, 60, 12, 3];

/// So many men on some cells.
struct Pattern {
    cells: Region,
    needed: u32,
}

struct Alignment {
    patterns: Vec<Pattern>,
    kinds: Kinds,
    /// What the side that completes a pattern scores.
    share: u8,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let vectors = read_lines(settings, board)?;
    let read_length = |key: &str| settings.enabled(key).map(|length| length.number(1..=MAX_LENGTH)).transpose();

    let mut patterns = Vec::new();
    let mut aims = Vec::new();
    if let Some(length) = read_length("in_a_row")? {
        for &[x, y, _] in &vectors {
            patterns.extend(placements(board, &(0..length).map(|step| [x * step, y * step, 0]).collect::<Vec<_>>()));
        }
        aims.push(format!("{length} men in a row"));
    }
    if let Some(count) = read_length("on_a_line")? {
        patterns.extend(whole_lines(board, &vectors).into_iter().map(|cells| Pattern { cells, needed: count as u32 }));
        aims.push(format!("{count} men anywhere on one line"));
    }
    if let Some(side) = read_length("square")? {
        patterns.extend(placements(board, &(0..side * side).map(|at| [at % side, at / side, 0]).collect::<Vec<_>>()));
        aims.push(format!("a full square of {side} by {side} men"));
    }
    if aims.is_empty() {
        return Err(settings.error("give in_a_row, on_a_line or square"));
    }

    let kinds = spec.read_kinds_or_all(settings, "pieces")?;
    let share = settings.read_or("result", WHOLE, |result| result.choice(&RESULTS))?;
    let result = settings.read_or("result", "win", Setting::text)?;
    let mut prose =
        format!("A move that gives its player {} ends the game as a {result} for that player.", list(&aims, "or"));
    if let Some(along) = settings.get("along") {
        prose += &format!(" Only {} count.", list(&along.texts()?, "and"));
    }
    if settings.get("pieces").is_some() {
        prose += &format!(" The men must be of the kind {}.", list(&spec.names_of(kinds), "or"));
    }
    spec.explain(prose);
    Ok(Arc::new(Alignment { patterns, kinds, share }))
}

/// One vector for each direction of the lines that the key `along` names. Without it, all count.
pub(super) fn read_lines(settings: &Setting, board: &Board) -> Read<Vec<Vector>> {
    if !board.is_flat_square() {
        return Err(settings.error("this rule needs a flat board of squares"));
    }
    let lines: Vec<&[Vector]> = match settings.get("along") {
        Some(along) => along.items().iter().map(|name| name.choice(&LINES)).collect::<Read<_>>()?,
        None => LINES.iter().map(|&(_, vectors)| vectors).collect(),
    };
    Ok(lines.concat())
}

/// Every way to lay a shape on the board.
fn placements(board: &Board, shape: &[Vector]) -> Vec<Pattern> {
    let place = |corner: Cell| shape.iter().map(|&vector| board.offset(corner, vector)).collect::<Option<Region>>();
    board.cells.iter().filter_map(place).map(|cells| Pattern { cells, needed: cells.count() }).collect()
}

fn whole_lines(board: &Board, vectors: &[Vector]) -> Vec<Region> {
    let mut lines = Vec::new();
    for &vector in vectors {
        let starts = board.cells.select(|cell| board.offset(cell, vector.map(|axis| -axis)).is_none());
        lines.extend(starts.iter().map(|start| board.ray(start, vector).chain([start]).collect::<Region>()));
    }
    lines
}

impl<const W: usize> Rule<W> for Alignment {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let mover = rules.last_mover(pos);
        let men = rules.men_of_kinds(pos, mover, self.kinds);
        let is_complete = |pattern: &Pattern| (men & pattern.cells.resized()).count() >= pattern.needed;
        let is_aligned = tuned(
            #[inline(always)]
            || self.patterns.iter().any(is_complete),
        );
        is_aligned.then(|| Outcome::split(mover, self.share, "men in line"))
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let men = rules.men_of_kinds(pos, seat, self.kinds);
        let usable = men | !pos.occupied();
        let mut score = 0;
        tuned(
            #[inline(always)]
            || {
                for pattern in &self.patterns {
                    let cells = pattern.cells.resized();
                    if (usable & cells).count() >= pattern.needed {
                        let lacking = pattern.needed.saturating_sub((men & cells).count());
                        score += OPEN_PATTERN.get(lacking as usize).unwrap_or(&0);
                    }
                }
            },
        );
        score * (i32::from(self.share) - i32::from(WHOLE / 2)).signum()
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} lined up enough men", end.last_mover()))
    }
}
