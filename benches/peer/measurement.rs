//! One game's opening, middlegame and ending, and the best speeds that have been seen in them.

use crate::cozy::Cozy;
use crate::timing::PerftResult;
use crate::uci::{Engine, Fallible, word_after};

/// The game that the others are compared with, and the only one that cozy-chess has.
pub const CHESS: &str = "chess";
/// The game to switch from, when the switch to chess is timed.
const NOT_CHESS: &str = "mini5x6";

/// Each game that is listed has three rows, so that its figures do not shift when the engine's play does.
const POSITIONS: &str = include_str!("../../positions/speed.tsv");

// Any other game takes its positions from quick self-play, after so many eighths of it.
const SELF_PLAY_TURNS: usize = 80;
const SELF_PLAY_NODES: u64 = 5000;
const SELF_PLAY_EIGHTHS: [usize; PHASES] = [0, 2, 5];

/// A perft takes longer than this, or the pipes would count.
const MIN_PERFT_SECONDS: f64 = 0.02;
/// Beyond that, it goes as deep as it can within this time.
const MAX_PERFT_SECONDS: f64 = 0.2;
const MAX_PERFT_DEPTH: u32 = 14;

const PHASES: usize = 3;

/// The best speed in each phase of the game, or zeros.
#[derive(Clone, Copy, Default)]
pub struct Speeds([f64; PHASES]);

impl Speeds {
    fn record(&mut self, phase: usize, speed: f64) {
        self.0[phase] = self.0[phase].max(speed);
    }

    /// The geometric mean.
    pub fn mean(self) -> f64 {
        self.0.iter().product::<f64>().cbrt()
    }

    pub fn is_measured(self) -> bool {
        self.mean() > 0.0
    }

    /// The ratio in each phase, as text.
    pub fn ratios_to(self, other: Self) -> String {
        let ratios: Vec<_> = self.0.iter().zip(other.0).map(|(ours, theirs)| format!("{:.1}", ours / theirs)).collect();
        ratios.join(", ")
    }
}

/// The speeds of one program on some number of threads.
#[derive(Default)]
pub struct Figures {
    /// Leaves a second.
    pub perft: Speeds,
    /// Nodes a second.
    pub search: Speeds,
}

struct TestPosition {
    /// What follows `position` in UCI.
    uci: String,
    perft_depth: u32,
}

impl TestPosition {
    fn perft(&self, engine: &mut Engine, threads: usize) -> Fallible<PerftResult> {
        engine.perft(&self.uci, threads, self.perft_depth)
    }
}

#[derive(Default)]
pub struct Measurement {
    pub game: String,
    positions: Vec<TestPosition>,
    pub one_thread: Figures,
    pub two_threads: Figures,
    pub peer: Figures,
    pub cozy_perft: Speeds,
    /// How long the engine takes to switch to the game.
    pub switch_seconds: f64,
}

impl Measurement {
    /// `original` is the game whose listed positions it takes.
    pub fn new(game: &str, original: &str, ours: &mut Engine) -> Fallible<Self> {
        let switch_seconds = ours.set_variant(game)?;

        let mut chosen = listed_positions(original);
        if chosen.is_empty() {
            chosen = self_play_positions(ours)?;
        }

        let mut positions = Vec::new();
        for uci in chosen {
            let perft_depth = perft_depth(ours, &uci)?;
            positions.push(TestPosition { uci, perft_depth });
        }
        Ok(Self { game: game.into(), positions, switch_seconds, ..Self::default() })
    }

    /// Takes every figure once, each next to the one that it is compared with.
    pub fn run_round(
        &mut self,
        ours: &mut Engine,
        mut peer: Option<&mut Engine>,
        cozy_builds: &[Cozy],
        millis: u64,
    ) -> Fallible<()> {
        let is_chess = self.game == CHESS;
        ours.set_variant(if is_chess { NOT_CHESS } else { CHESS })?;
        self.switch_seconds = self.switch_seconds.min(ours.set_variant(&self.game)?);
        if let Some(peer) = &mut peer {
            peer.set_variant(&self.game)?;
        }

        for (phase, position) in self.positions.iter().enumerate() {
            let first = position.perft(ours, 1)?;
            let speed = |result| {
                perft_speed(result, first).map_err(|error| format!("{}, {}: {error}", self.game, position.uci))
            };

            self.one_thread.perft.record(phase, speed(first)?);
            if is_chess {
                let fen = position.uci.trim_start_matches("fen ");
                for cozy in cozy_builds {
                    self.cozy_perft.record(phase, speed(cozy.perft(fen, position.perft_depth)?)?);
                    self.one_thread.perft.record(phase, speed(position.perft(ours, 1)?)?);
                }
            }
            self.two_threads.perft.record(phase, speed(position.perft(ours, 2)?)?);

            if let Some(peer) = &mut peer {
                self.peer.perft.record(phase, speed(position.perft(peer, 1)?)?);
                self.peer.search.record(phase, peer.nps(&position.uci, 1, millis)?);
            }

            self.one_thread.search.record(phase, ours.nps(&position.uci, 1, millis)?);
            self.two_threads.search.record(phase, ours.nps(&position.uci, 2, millis)?);
        }
        Ok(())
    }
}

/// Leaves a second, if the count is the one that Hensoku first gave.
fn perft_speed(result: PerftResult, first: PerftResult) -> Fallible<f64> {
    if result.leaves != first.leaves {
        return Err(format!("{} leaves against {}", first.leaves, result.leaves).into());
    }
    Ok(result.leaves / result.seconds)
}

fn listed_positions(game: &str) -> Vec<String> {
    let fens = POSITIONS.lines().filter_map(|row| row.strip_prefix(game)?.strip_prefix('\t'));
    fens.map(|fen| format!("fen {fen}")).collect()
}

/// Positions from the part of a game before a mate is seen.
fn self_play_positions(ours: &mut Engine) -> Fallible<Vec<String>> {
    ours.ask("setoption name Seed value 1\nisready", "readyok")?;

    let mut position = String::from("startpos moves");
    let mut positions = vec![position.clone()];
    while positions.len() < SELF_PLAY_TURNS {
        ours.set_up(&position, 1)?;
        let lines = ours.ask(&format!("go nodes {SELF_PLAY_NODES}"), "bestmove")?;
        let turn = word_after(&lines, "bestmove").unwrap_or("(none)");
        if matches!(turn, "(none)" | "0000") || lines.iter().any(|line| line.contains("score mate")) {
            break;
        }

        position = format!("{position} {turn}");
        positions.push(position.clone());
    }
    Ok(SELF_PLAY_EIGHTHS.map(|eighths| positions[positions.len() * eighths / 8].clone()).into())
}

fn perft_depth(ours: &mut Engine, position: &str) -> Fallible<u32> {
    let mut last_leaves = 1.0;
    let mut last_growth = 1.0;
    for depth in 1..MAX_PERFT_DEPTH {
        let result = ours.perft(position, 1, depth)?;
        let repeat = ours.perft(position, 1, depth)?;
        let seconds = result.seconds.min(repeat.seconds);

        let growth = result.leaves / last_leaves;
        let next_seconds = seconds * growth.max(last_growth);
        if result.leaves == 0.0 || (seconds > MIN_PERFT_SECONDS && next_seconds > MAX_PERFT_SECONDS) {
            return Ok(depth);
        }

        last_leaves = result.leaves;
        last_growth = growth;
    }
    Ok(MAX_PERFT_DEPTH)
}
