//! The rules of Hensoku's games: boards, move generation, variant files, and a game in progress with its FEN, SAN and
//! PGN. It knows no search, thread, clock or file.
//!
//! Start at [`game::Game`], which is one type for every variant. Code that has to be fast goes below it, to a
//! [`ruleset::Ruleset`] and a [`position::Position`]. Those are generic over `W`, the number of 64-bit words in a
//! bitboard, so that each class of board gets its own machine code.

// The groups are layers: each module imports only from those above it.
pub mod cpu;
pub mod lines;
pub mod words;

pub mod english;

pub mod board;
pub mod definition;

pub mod piece;

pub mod position;

pub mod movegen;

pub mod ruleset;

pub mod rules;
pub mod umpire;

pub mod variant;

pub mod testing;

pub mod game;

pub mod pgn;

/// The source of rolls and of every other random choice.
pub type Random = rand::rngs::Xoshiro256PlusPlus;
