//! The yardstick for chess: `cozy-perft FEN DEPTH` prints the leaves that cozy-chess counts, and the seconds it took.

use cozy_chess::Board;
use std::error::Error;
use std::time::Instant;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for step in moves {
                let mut after = board.clone();
                after.play_unchecked(step);
                leaves += perft(&after, depth - 1);
            }
            false
        });
    }
    leaves
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, fen, depth] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a FEN and a depth".into());
    };
    let board = Board::from_fen(fen, false).map_err(|error| error.to_string())?;
    let depth = depth.parse::<u32>()?.max(1);

    let start = Instant::now();
    let leaves = perft(&board, depth);
    println!("leaves {leaves} seconds {}", start.elapsed().as_secs_f64());
    Ok(())
}
