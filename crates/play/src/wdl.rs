//! The chances of a win, a draw and a loss (WDL), for `analyse` and `UCI_ShowWDL` alike.
//!
//! The model is an ordered logit. A score is a lead in logits, luck adds logistic noise to it, and the game is drawn if
//! the sum stays within a margin. The constants are fitted to self-play in unlike games, by maximum likelihood. They go
//! by what the rules say of a game, so that they serve a new one too.

use hensoku_core::board::Army;
use hensoku_core::game::{Game, History, with_history};
use hensoku_core::piece::{Kinds, Piece};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Outcome, Secrets, Shortcuts, Spec, WHOLE};
use hensoku_engine::search::{Assessment, Line, Report};

/// In a game like chess, with a network, and all men on the board.
const BASE: Curve = Curve { centipawns_per_logit: 155.0, draw_margin: 0.39 };

// What multiplies those two.
const SERIES: Curve = Curve { centipawns_per_logit: 2.5, draw_margin: 0.62 };
const DICE: Curve = Curve { centipawns_per_logit: 2.3, draw_margin: 0.65 };
const HIDDEN_MEN: Curve = Curve { centipawns_per_logit: 8.2, draw_margin: 0.33 };
const THREE_SIDES: Curve = Curve { centipawns_per_logit: 4.9, draw_margin: 0.57 };
/// The game does not peter out: men come back, a bare king can still win, or checks count.
const DECISIVE: Curve = Curve { centipawns_per_logit: 1.5, draw_margin: 0.2 };
const NO_NETWORK: Curve = Curve { centipawns_per_logit: 1.7, draw_margin: 1.0 };

// These count in part, as a power from 0 to 1.
const ALL_MEN_GONE: Curve = Curve { centipawns_per_logit: 0.53, draw_margin: 9.3 };
const NO_PROGRESS_DUE: Curve = Curve { centipawns_per_logit: 1.0, draw_margin: 3.3 };

/// Beyond so many centipawns, each further one counts for less.
const KNEE: f64 = 400.0;

/// For the side to act. A draw is any part of the point but the whole.
#[derive(Clone, Copy)]
pub struct Wdl {
    wins: f64,
    losses: f64,
}

impl Wdl {
    const WIN: Self = Self { wins: 1.0, losses: 0.0 };
    const DRAW: Self = Self { wins: 0.0, losses: 0.0 };
    const LOSS: Self = Self { wins: 0.0, losses: 1.0 };

    /// Of the position that was searched.
    pub fn of_report(game: &Game, report: &Report) -> Self {
        Self::new(game, report, report.assessment, &report.lines[0].steps)
    }

    /// Of one of a report's lines.
    pub fn of_line(game: &Game, report: &Report, line: &Line) -> Self {
        Self::new(game, report, line.assessment, &line.steps)
    }

    /// Wins, draws and losses, which add up to 1000.
    pub fn per_mille(self) -> [u32; 3] {
        self.parts_of(1000)
    }

    pub fn percentages(self) -> [u32; 3] {
        self.parts_of(100)
    }

    fn new(game: &Game, report: &Report, assessment: Assessment, steps: &[Step]) -> Self {
        let side = game.side_to_act();
        if assessment.mate.is_some() {
            return if assessment.expectation > 0.5 { Self::WIN } else { Self::LOSS };
        }
        if steps.is_empty()
            && let Some(outcome) = game.outcome()
        {
            return Self::of_outcome(outcome, side);
        }
        if report.is_exact {
            return Self::of_exact_share(game, assessment.expectation);
        }
        if assessment.centipawns == 0 && leads_to_draw(game, steps) {
            return Self::DRAW;
        }

        // The score of a secret array only ranks it among others.
        let is_secret_set_up = game.turn().is_placing && game.has_secrets();
        let centipawns = if is_secret_set_up { 0 } else { assessment.centipawns };
        with_history!(game.history(), history => Self::by_model(history, report, centipawns, side))
    }

    /// With dice a table holds only the expected share. In so simple an ending the side that is behind seldom wins.
    fn of_exact_share(game: &Game, share: f64) -> Self {
        if !game.variant.spec().has_chance {
            return Self::DRAW;
        }
        let lead = 2.0 * share - 1.0;
        Self { wins: lead.max(0.0), losses: (-lead).max(0.0) }
    }

    fn of_outcome(outcome: Outcome, side: Army) -> Self {
        match outcome.share(side) {
            WHOLE => Self::WIN,
            0 => Self::LOSS,
            _ => Self::DRAW,
        }
    }

    fn by_model<const W: usize>(history: &History<W>, report: &Report, centipawns: i32, side: Army) -> Self {
        let rules = &history.rules;
        let curve = Curve::of(history, report);
        let sides = if rules.spec.has_teams { 2 } else { rules.seat_count(&history.now).max(2) };
        // A level score is one chance among so many sides.
        let lead =
            KNEE * (f64::from(centipawns) / KNEE).asinh() / curve.centipawns_per_logit - f64::from(sides - 1).ln();
        let margin = if has_draws(&rules.spec) { curve.draw_margin } else { 0.0 };

        let is_open = rules.spec.secrets == Secrets::None && !rules.is_multiplayer();
        let chance_of = |winner: Army, lead: f64| {
            let cannot_win = is_open && rules.cannot_win(&history.now, winner);
            if cannot_win { 0.0 } else { logistic(lead - margin) }
        };
        let chances = Self { wins: chance_of(side, lead), losses: chance_of(side.opponent(), -lead) };
        if !rules.has_hook(Hooks::TIEBREAK) {
            return chances;
        }
        match rules.drawn(&history.now, "").share(side) {
            WHOLE => Self { wins: 1.0 - chances.losses, ..chances },
            0 => Self { losses: 1.0 - chances.wins, ..chances },
            _ => chances,
        }
    }

    /// The two boundaries are rounded, and not the three parts, so that no draws come of rounding.
    fn parts_of(self, whole: u32) -> [u32; 3] {
        let rounded = |chance: f64| (chance * f64::from(whole)).round() as u32;
        let wins = rounded(self.wins);
        let draws = rounded(1.0 - self.losses).saturating_sub(wins);
        [wins, draws, whole - wins - draws]
    }
}

/// How scores turn into chances, or the factors by which something changes that.
#[derive(Clone, Copy)]
struct Curve {
    centipawns_per_logit: f64,
    /// In logits.
    draw_margin: f64,
}

impl Curve {
    fn of<const W: usize>(history: &History<W>, report: &Report) -> Self {
        let rules = &history.rules;
        let spec = &rules.spec;
        let turn = history.now.turn;
        let has_several_moves = turn.length > 1 && !turn.is_placing && !spec.has_split_moves;
        let is_series = !spec.has_chance && (spec.profile.has_long_turns || has_several_moves);
        let is_decisive = !rules.keeps(Shortcuts::BARE_KINGS) || spec.profile.checks_matter;
        let has_hidden_men = matches!(spec.secrets, Secrets::Men { .. });

        let mut curve = BASE;
        curve.apply(SERIES, is_series.into());
        curve.apply(DICE, spec.has_chance.into());
        curve.apply(HIDDEN_MEN, has_hidden_men.into());
        curve.apply(THREE_SIDES, (spec.sides() > 2).into());
        curve.apply(DECISIVE, is_decisive.into());
        curve.apply(NO_NETWORK, (!report.has_network).into());
        curve.apply(ALL_MEN_GONE, part_of_men_gone(history));
        // A player who cannot see does not know the count.
        if !has_hidden_men {
            curve.apply(NO_PROGRESS_DUE, part_of_count_gone(history));
        }
        curve
    }

    fn apply(&mut self, factors: Self, power: f64) {
        self.centipawns_per_logit *= factors.centipawns_per_logit.powf(power);
        self.draw_margin *= factors.draw_margin.powf(power);
    }
}

/// Of the men that the game starts with. Where men are hidden, only the mover's count.
fn part_of_men_gone<const W: usize>(history: &History<W>) -> f64 {
    let rules = &history.rules;
    let now = &history.now;
    if now.turn.is_placing {
        return 0.0;
    }

    let is_seen = |&army: &Army| !matches!(rules.spec.secrets, Secrets::Men { .. }) || army == now.turn.seat;
    let count = |pos: &Position<W>| -> u32 {
        let men_of = |army| pos.army(army).count() + pos.held(army).map(|(_, held)| u32::from(held)).sum::<u32>();
        rules.spec.board.armies().filter(is_seen).map(men_of).sum()
    };
    // Armies that are set up in play may be in neither place at the start.
    let at_start = count(&rules.start).max(count(history.after(0))).max(count(now)).max(1);
    1.0 - f64::from(count(now)) / f64::from(at_start)
}

/// Of the count that draws the game for lack of progress.
fn part_of_count_gone<const W: usize>(history: &History<W>) -> f64 {
    let Some(turns) = history.rules.spec.no_progress else { return 0.0 };
    let limit = f64::from(turns) * f64::from(history.rules.seat_count(&history.now));
    (f64::from(history.now.halfmove_clock) / limit).min(1.0)
}

/// Whether any of the usual ways to share the point is open.
fn has_draws(spec: &Spec) -> bool {
    let can_die_out = spec.has_dead_positions && spec.profile.shortcuts.contains(Shortcuts::BARE_KINGS);
    let shares_stalemate = (1..WHOLE).contains(&spec.stalemate_share);
    // Pawns only go forward, so a game of nothing else neither stalls nor dies out.
    let stays_a_pawn = |piece: &Piece| piece.pawn && piece.promotion.kinds == Kinds::NONE;
    let can_stall = spec.has_hands || !spec.array.iter().all(|(_, man)| stays_a_pawn(spec.piece(man.kind())));
    let draws_a_stall = spec.repetitions.is_some() || spec.no_progress.is_some();
    (can_stall && (draws_a_stall || can_die_out)) || shares_stalemate || spec.sides() > 2
}

fn logistic(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// Whether a level line ends the game, or goes round in a circle.
fn leads_to_draw(game: &Game, steps: &[Step]) -> bool {
    if game.outcome().is_some() {
        return true;
    }
    // One line proves nothing where dice or hidden men have a say.
    if game.variant.spec().has_chance || game.has_secrets() {
        return false;
    }

    let mut later = game.clone();
    let mut keys = Vec::new();
    for &step in steps {
        keys.push(later.key());
        later.play(&[step]);
    }
    later.outcome().is_some() || keys.contains(&later.key())
}
