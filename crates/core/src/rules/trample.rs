//! A piece that captures every man on its way.

use super::prelude::*;
use crate::board::{MAX_ARMIES, Vector};
use crate::piece::{Motion, Passage, in_words};
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "range", "exact"],
    hooks: all_of!(Hooks: NARROW, ATTACKERS, MOVES, SWEEP),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Victim, Aspect::Captor, Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("trample", build)
};

const BACK: Vector = [0, -1, 0];

/// A move, with the cells that it enters.
struct Run {
    to: Cell,
    cells: Region,
    is_retreat: bool,
}

struct Trample {
    kind: Kind,
    /// It advances only by its whole range, and attacks only where it can move.
    is_exact: bool,
    /// By facing and army.
    runs: Vec<PerCell<Vec<Run>, 4>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let (range, is_exact) = (
        settings.read_or("range", 3, |range| range.number(1..=8))?,
        settings.read_or("exact", false, Setting::switch)?,
    );
    spec.claim(settings, kind)?;
    (spec.has_dead_positions, spec.sweepers) = (false, spec.sweepers.with(kind));
    let (board, piece) = (&spec.board, &mut spec.pieces[usize::from(kind)]);
    let is_stride = |m: &Motion| {
        m.vector != BACK && m.vector.iter().all(|axis| axis.abs() <= 1) && m.range == 1 && m.passage == Passage::Free
    };
    if !board.is_flat_square()
        || board.holes.any()
        || piece.royal
        || piece.motions.is_empty()
        || !piece.motions.iter().all(is_stride)
        || !piece.walks.is_empty()
    {
        return Err(settings.error("trampling needs a whole board of squares, and a piece that is not royal and only steps, but not straight back"));
    }
    let mut lines: Vec<Vector> = piece.motions.iter().map(|motion| motion.vector).collect();
    lines.sort_unstable();
    lines.dedup();
    let ways = in_words::directions(lines.clone(), board);
    lines.push(BACK);
    let template =
        Motion { moves: true, captures: true, en_passant: false, first_move_only: false, ..piece.motions[0] };
    let leaps = lines.iter().flat_map(|line| (1..=range).map(|length| line.map(|axis| axis * length)));
    piece.motions = leaps.map(|vector| Motion { vector, ..template }).collect();
    piece.facings.distinct = piece.facings.notches;
    let (times, whole) = (if is_exact { "exactly" } else { "up to" }, range as usize);
    piece.wording =
        Some(format!("advances {times} {range} times by {ways}, or retreats exactly {range} cells straight back"));
    let runs_from = |pose: usize, from: Cell| {
        let mut runs = Vec::new();
        for &line in &lines {
            let vector =
                board.facing(Army((pose % MAX_ARMIES) as u8), piece.facings.turn(line, (pose / MAX_ARMIES) as u8));
            let (ray, is_retreat) = (board.ray(from, vector).take(whole).collect::<Vec<_>>(), line == BACK);
            let lengths = if is_exact || is_retreat { whole } else { 1 }..=ray.len();
            runs.extend(lengths.map(|length| Run {
                to: ray[length - 1],
                cells: ray[..length].iter().copied().collect(),
                is_retreat,
            }));
        }
        runs
    };
    let poses = 0..usize::from(piece.facings.distinct) * MAX_ARMIES;
    let runs = poses
        .map(|pose| PerCell::from_fn(|from| if board.cells.contains(from) { runs_from(pose, from) } else { vec![] }))
        .collect();
    let attacks = if is_exact {
        "each line along which it can move"
    } else {
        "its forward lines, whatever stands between, and those behind it when it can retreat"
    };
    let prose = format!(
        "The {} captures every enemy on the cells that it enters. It passes over friends as it advances, and may not end on \
         one. In retreat it captures friends too, and it cannot retreat through its own king. It attacks the cells of {attacks}.",
        piece.name
    );
    spec.explain(prose);
    Ok(Arc::new(Trample { kind, is_exact, runs }))
}

impl Trample {
    #[inline(always)]
    fn runs(&self, man: Man, from: Cell) -> &[Run] {
        &self.runs[usize::from(man.facing()) * MAX_ARMIES + man.army().index()][from]
    }
}

impl Run {
    #[inline(always)]
    fn is_open<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, army: Army) -> bool {
        match self.is_retreat {
            true => rules.king_of(pos, army).is_none_or(|king| !self.cells.contains(king)),
            false => !pos.army(army).contains(self.to),
        }
    }
}

impl<const W: usize> Rule<W> for Trample {
    /// By taking the man at the end of a line, a king can open that line on itself.
    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= scope.movers & pos.flagged(Flag::Royal);
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        *found = found.select(|from| {
            let man = pos.at(from);
            let attacks = |run: &Run| {
                run.cells.contains(probe.cell)
                    && (!run.is_retreat && !self.is_exact || run.is_open(rules, pos, man.army()))
            };
            man.kind() != self.kind || self.runs(man, from).iter().any(attacks)
        });
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let (seat, foes) = (pos.turn.seat, rules.foes_of(pos, pos.turn.seat));
        let wants_quiets = scope.quiets || scope.targets.vacant.any();
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers) {
            let move_table = rules.tables.move_table(pos.at(from));
            if !wants_quiets
                && !move_table.threats[from]
                    .intersects(scope.targets.victims | scope.targets.promoting & move_table.promotion_zone)
            {
                continue;
            }
            for run in self.runs(pos.at(from), from) {
                let victims = foes & run.cells.resized();
                let is_wanted = match () {
                    () if victims.any() => victims.intersects(scope.targets.victims),
                    () if pos.occupied().contains(run.to) => scope.quiets,
                    () => scope.targets.empty_for(move_table.promotion_zone).contains(run.to),
                };
                if is_wanted && run.is_open(rules, pos, seat) {
                    rules.promote(pos, Step::plain(from, run.to), put);
                }
            }
        }
    }

    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        let man = pos.at(step.from());
        let runs = if man.kind() == self.kind { self.runs(man, step.from()) } else { &[] };
        runs.iter().find(|run| run.to == step.to()).map_or(Cells::NONE, |run| {
            let men = if run.is_retreat { pos.occupied() } else { rules.foes_of(pos, man.army()) };
            men & run.cells.resized() & !Cells::one(run.to)
        })
    }
}
