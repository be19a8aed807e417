//! One game's opening, middle game and ending, and the best rates that have been seen in them.

use crate::Engine;
use crate::Fallible;
use crate::cozy::Cozy;
use crate::engine::Count;

/// Each game that is listed has three rows, so that its figures do not shift when the engine's play does.
const POSITIONS: &str = include_str!("../../positions/speed.tsv");
/// Any other game takes its positions from so many turns of quick play.
const TURNS: usize = 80;
/// Perft goes as deep as it can within the second of these times, but always beyond the first, or the pipes would count.
const PERFT_SECONDS: [f64; 2] = [0.02, 0.2];
const DEEPEST_PERFT: u32 = 14;

/// A rate for each of the three positions, or zeros.
pub type Rates = [f64; 3];

#[derive(Default)]
pub struct Trial {
    pub game: String,
    /// As UCI gives them, each with the depth of its perft.
    positions: Vec<(String, u32)>,
    pub perft: Rates,
    pub peer_perft: Rates,
    pub cozy_perft: Rates,
    pub paired_perft: Rates,
    pub search: Rates,
    pub peer_search: Rates,
    pub paired_search: Rates,
    pub seconds_to_choose: f64,
}

impl Trial {
    /// `original` is the game whose positions it takes.
    pub fn new(game: &str, original: &str, ours: &mut Engine) -> Fallible<Self> {
        let mut trial = Self { game: game.into(), seconds_to_choose: ours.choose(game)?, ..Self::default() };
        let rows = POSITIONS.lines().filter_map(|row| row.strip_prefix(original)?.strip_prefix('\t'));
        let listed: Vec<String> = rows.map(|fen| format!("fen {fen}")).collect();
        for position in if listed.is_empty() { from_quick_play(ours)? } else { listed } {
            let depth = depth_for(ours, &position)?;
            trial.positions.push((position, depth));
        }
        Ok(trial)
    }

    /// Takes every figure once, each next to the one that it is compared with.
    pub fn run(
        &mut self,
        ours: &mut Engine,
        mut peer: Option<&mut Engine>,
        cozy: &[Cozy],
        millis: u64,
    ) -> Fallible<()> {
        ours.choose(if self.game == "chess" { "mini5x6" } else { "chess" })?;
        self.seconds_to_choose = self.seconds_to_choose.min(ours.choose(&self.game)?);
        peer.as_mut().map(|peer| peer.choose(&self.game)).transpose()?;
        for (phase, (position, depth)) in self.positions.iter().enumerate() {
            let keep = |rates: &mut Rates, rate: f64| rates[phase] = rates[phase].max(rate);
            let own = ours.perft(position, 1, *depth)?;
            let rate = |count: Count| match count.leaves == own.leaves {
                true => Ok(count.leaves / count.seconds),
                false => Err(format!("{}, {position}: {} leaves against {}", self.game, own.leaves, count.leaves)),
            };
            keep(&mut self.perft, rate(own)?);
            for cozy in cozy.iter().filter(|_| self.game == "chess") {
                keep(&mut self.cozy_perft, rate(cozy.perft(position.trim_start_matches("fen "), *depth)?)?);
                keep(&mut self.perft, rate(ours.perft(position, 1, *depth)?)?);
            }
            keep(&mut self.paired_perft, rate(ours.perft(position, 2, *depth)?)?);
            if let Some(peer) = &mut peer {
                keep(&mut self.peer_perft, rate(peer.perft(position, 1, *depth)?)?);
                keep(&mut self.peer_search, peer.search(position, 1, millis)?);
            }
            keep(&mut self.search, ours.search(position, 1, millis)?);
            keep(&mut self.paired_search, ours.search(position, 2, millis)?);
        }
        Ok(())
    }
}

/// The start, and the positions after a quarter and after five eighths of the play before a mate is seen.
fn from_quick_play(ours: &mut Engine) -> Fallible<Vec<String>> {
    let mut positions = vec![String::from("startpos moves")];
    ours.ask("setoption name Seed value 1\nisready", "readyok")?;
    while let Some(position) = positions.last().filter(|_| positions.len() < TURNS) {
        ours.set_up(position, 1)?;
        let lines = ours.ask("go nodes 5000", "bestmove")?;
        let turn = lines[lines.len() - 1].split(' ').nth(1).filter(|turn| !["(none)", "0000"].contains(turn));
        match turn {
            Some(turn) if !lines.iter().any(|line| line.contains("score mate")) => {
                positions.push(format!("{position} {turn}"))
            }
            _ => break,
        }
    }
    Ok([0, 2, 5].map(|eighths| positions[positions.len() * eighths / 8].clone()).into())
}

fn depth_for(ours: &mut Engine, position: &str) -> Fallible<u32> {
    let (mut depth, mut leaves, mut growth) = (1, 1.0, 1.0_f64);
    loop {
        let count = ours.perft(position, 1, depth)?;
        let last_growth = std::mem::replace(&mut growth, count.leaves / leaves);
        let seconds = count.seconds.min(ours.perft(position, 1, depth)?.seconds);
        let is_deep_enough = seconds > PERFT_SECONDS[0] && seconds * growth.max(last_growth) > PERFT_SECONDS[1];
        if depth == DEEPEST_PERFT || count.leaves == 0.0 || is_deep_enough {
            return Ok(depth);
        }
        (depth, leaves) = (depth + 1, count.leaves);
    }
}
