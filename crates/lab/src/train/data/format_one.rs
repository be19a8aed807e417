//! Converts self-play of format 1, which has a line of JSON for each game.

use super::block::Block;
use super::heading::{Heading, LINE_MEGABYTES};
use super::{PlayedGame, Ply, StepNumber};
use crate::train::error::{DataError, LineError};
use hensoku_core::game::Game;
use hensoku_core::lines::bounded_lines;
use hensoku_core::ruleset::WHOLE;
use serde::Deserialize;
use std::io::{BufRead, Write};

const GAMES_IN_BLOCK: usize = 32;

#[derive(Deserialize)]
struct Line {
    /// With a space between turns, and a comma between the steps of one.
    turns: String,
    /// For each turn.
    scores: Vec<Option<i16>>,
    shares: Vec<f32>,
}

/// Writes the lines after the heading as a file of the present format. A last line that was cut short is dropped.
pub fn convert(input: impl BufRead, start: &Game, mut output: impl Write) -> Result<(), DataError> {
    output.write_all(&Heading::line(&start.variant))?;
    let mut games = Vec::new();
    for (number, line) in (2..).zip(bounded_lines(input, LINE_MEGABYTES)) {
        let line = line?;
        if !line.ends_with(b"\n") {
            break;
        }
        games.push(read_game(&line, start).map_err(|cause| DataError::Line { number, cause })?);
        if games.len() == GAMES_IN_BLOCK {
            output.write_all(&Block::encode(&games, 0).1)?;
            games.clear();
        }
    }
    if !games.is_empty() {
        output.write_all(&Block::encode(&games, 0).1)?;
    }
    Ok(())
}

fn read_game(line: &[u8], start: &Game) -> Result<PlayedGame, LineError> {
    let line: Line = serde_json::from_slice(line).map_err(|_| LineError::Damaged)?;
    let sides = usize::from(start.variant.spec().sides());
    if line.shares.len() != sides || line.shares.iter().any(|share| !(0.0..=1.0).contains(share)) {
        return Err(LineError::Result);
    }
    let mut game = start.clone();
    let mut plies = Vec::new();
    for (turn, mut score) in line.turns.split(' ').zip(line.scores) {
        for text in turn.split(',') {
            game.ensure_room()?;
            let step = game.read_step(text)?;
            plies.push(Ply { step: StepNumber::of(step, &game.steps()), score: score.take() });
            game.play(&[step]);
        }
    }
    let shares = line.shares.iter().map(|share| (share * f32::from(WHOLE)).round() as u8).collect();
    Ok(PlayedGame { start: None, plies, shares })
}
