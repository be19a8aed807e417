//! A piece that captures every man on its way.

use super::prelude::*;
use crate::board::{Board, MAX_ARMIES, Vector};
use crate::english::counted;
use crate::piece::{Motion, Passage, Piece, directions_in_words};
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "range", "exact"],
    hooks: all_of!(Hooks: NARROW, ATTACKERS, MOVES, SWEEP),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Victim, Aspect::Captive, Aspect::Captor, Aspect::Attacks],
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
    /// The piece advances only by its whole range, and attacks only where it can move.
    is_exact: bool,
    /// No rule limits where moves end, so the piece's threats cover every cell that a run enters.
    threatens_all: bool,
    /// The runs from each cell, at `facing * MAX_ARMIES + army`.
    runs: Vec<PerCell<Vec<Run>, 4>>,
}

/// How the piece moves, as the settings give it.
struct Pattern {
    /// The directions in which it advances, and then `BACK`.
    lines: Vec<Vector>,
    range: i32,
    is_exact: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let range = settings.read_or("range", 3, |range| range.number(1..=8))?;
    let is_exact = settings.read_or("exact", false, Setting::switch)?;
    spec.claim(settings, kind)?;
    spec.has_dead_positions = false;
    spec.sweepers = spec.sweepers.with(kind);

    let board = &spec.board;
    let piece = &mut spec.pieces[usize::from(kind)];
    if !board.is_flat_square() || board.holes.any() || !can_trample(piece) {
        return Err(settings.error(
            "trampling needs a whole board of squares, and a piece that is not royal and only steps, but not straight \
             back",
        ));
    }

    let mut lines: Vec<Vector> = piece.motions.iter().map(|motion| motion.vector).collect();
    lines.sort_unstable();
    lines.dedup();
    let directions = directions_in_words::lines(lines.clone(), board);
    lines.push(BACK);
    let pattern = Pattern { lines, range, is_exact };

    let times = if is_exact { "exactly" } else { "up to" };
    let distance = counted(range as usize, "cell");
    piece.wording =
        Some(format!("It advances {times} {distance} {directions}, or retreats exactly {distance} straight back."));
    piece.motions = pattern.leaps(piece.motions[0]);
    piece.facings.distinct = piece.facings.notches;
    let runs = pattern.all_runs(board, &piece.facings);

    let attacks = if is_exact {
        "each line along which it can move"
    } else {
        "its forward lines, whatever stands between, and those behind it when it can retreat"
    };
    spec.explain_piece(
        kind,
        format!(
            "It tramples: it captures every enemy on the cells that it enters. It passes over friends as it advances, \
         and may not end on one. In retreat it captures friends too, and it cannot retreat through its own king. It \
         attacks the cells of {attacks}."
        ),
    );
    Ok(Arc::new(Trample { kind, is_exact, threatens_all: spec.landings.is_empty(), runs }))
}

fn can_trample(piece: &Piece) -> bool {
    !piece.royal && piece.walks.is_empty() && !piece.motions.is_empty() && piece.motions.iter().all(is_advance)
}

/// Whether a motion goes to a neighbouring cell, but not straight back.
fn is_advance(motion: &Motion) -> bool {
    let is_adjacent = motion.vector.iter().all(|axis| axis.abs() <= 1);
    is_adjacent && motion.vector != BACK && motion.range == 1 && motion.passage == Passage::Free
}

impl Pattern {
    /// A leap to each cell that a run can enter, so that the tables find every man that may attack it.
    fn leaps(&self, template: Motion) -> Vec<Motion> {
        let mut leaps = Vec::new();
        for line in &self.lines {
            for length in 1..=self.range {
                let vector = line.map(|axis| axis * length);
                leaps.push(Motion {
                    vector,
                    moves: true,
                    captures: true,
                    en_passant: false,
                    first_move_only: false,
                    ..template
                });
            }
        }
        leaps
    }

    fn all_runs(&self, board: &Board, facings: &Facings) -> Vec<PerCell<Vec<Run>, 4>> {
        let mut runs = Vec::new();
        for facing in 0..facings.distinct {
            for army in (0..MAX_ARMIES as u8).map(Army) {
                let orient = |line: Vector| board.facing(army, facings.turn(line, facing));
                runs.push(PerCell::from_fn(|from| self.runs_from(board, from, orient)));
            }
        }
        runs
    }

    fn runs_from(&self, board: &Board, from: Cell, orient: impl Fn(Vector) -> Vector) -> Vec<Run> {
        let mut runs = Vec::new();
        if !board.cells.contains(from) {
            return runs;
        }
        let range = self.range as usize;
        for &line in &self.lines {
            let ray: Vec<Cell> = board.ray(from, orient(line)).take(range).collect();
            let is_retreat = line == BACK;
            let shortest = if self.is_exact || is_retreat { range } else { 1 };
            for length in shortest..=ray.len() {
                runs.push(Run { to: ray[length - 1], cells: ray[..length].iter().copied().collect(), is_retreat });
            }
        }
        runs
    }
}

impl Trample {
    #[inline]
    fn runs(&self, man: Man, from: Cell) -> &[Run] {
        &self.runs[usize::from(man.facing()) * MAX_ARMIES + man.army().index()][from]
    }

    /// Whether the trampler on `from` attacks a cell.
    #[inline]
    fn attacks<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, cell: Cell) -> bool {
        let man = pos.at(from);
        self.runs(man, from).iter().filter(|run| run.cells.contains(cell)).any(|run| {
            let attacks_when_blocked = !run.is_retreat && !self.is_exact;
            attacks_when_blocked || run.is_open(rules, pos, man.army())
        })
    }
}

impl Run {
    /// A retreat may not pass its own king, and an advance may not end on a friend.
    #[inline]
    fn is_open<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, army: Army) -> bool {
        if self.is_retreat {
            rules.king_of(pos, army).is_none_or(|king| !self.cells.contains(king))
        } else {
            !pos.army(army).contains(self.to)
        }
    }
}

impl<const W: usize> Rule<W> for Trample {
    /// By taking the man at the end of a line, a king can open that line on itself.
    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= scope.movers & pos.flagged(Flag::Royal);
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        *found = found.select(|from| pos.at(from).kind() != self.kind || self.attacks(rules, pos, from, probe.cell));
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let seat = pos.turn.seat;
        let foes = rules.foes_of(pos, seat);
        let targets = scope.targets;
        let wants_quiets = scope.quiets || targets.vacant.any();

        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers) {
            let move_table = rules.tables.move_table(pos.at(from));
            let noisy_targets = targets.victims | (targets.promoting & move_table.promotion_zone);
            if !wants_quiets && self.threatens_all && !move_table.threats[from].intersects(noisy_targets) {
                continue;
            }

            for run in self.runs(pos.at(from), from) {
                let victims = foes & run.cells.resized();
                let is_wanted = if victims.any() {
                    victims.intersects(targets.victims)
                } else if pos.occupied().contains(run.to) {
                    // A retreat onto a friend counts as quiet.
                    scope.quiets
                } else {
                    targets.empty_for(move_table.promotion_zone).contains(run.to)
                };
                if is_wanted && run.is_open(rules, pos, seat) {
                    rules.promote(pos, Step::plain(from, run.to), put);
                }
            }
        }
    }

    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        let man = pos.at(step.from());
        if man.kind() != self.kind {
            return Cells::NONE;
        }
        let Some(run) = self.runs(man, step.from()).iter().find(|run| run.to == step.to()) else { return Cells::NONE };
        let men = if run.is_retreat { pos.occupied() } else { rules.foes_of(pos, man.army()) };
        men & run.cells.resized() & !Cells::one(run.to)
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let man = pos.at(from);
        if man.kind() != self.kind || !rules.moves_so(pos, from, to) {
            return None;
        }
        let words = match self.runs(man, from).iter().find(|run| run.to == to) {
            None => "that way it has to go its full distance",
            Some(run) if run.is_retreat && !run.is_open(rules, pos, man.army()) => {
                "it cannot retreat through its own king"
            }
            Some(_) => return None,
        };
        Some(words.into())
    }
}
