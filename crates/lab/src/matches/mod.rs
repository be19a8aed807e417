//! Matches and tournaments between engines that run as child processes.

mod config;
mod engine_files;
mod engine_results;
mod engines;
mod key_values;
mod log_file;
mod openings;
mod pgn_file;
mod schedule;
mod standings;
mod time;
mod tournament;
mod worker;

pub use crate::statistics::Sprt;
pub use config::{EngineConfig, EngineLimits};
pub use engines::{Participant, StartError};
pub use key_values::ConfigError;
pub use log_file::ensure_log_or_absent;
pub use openings::{BookError, Openings};
pub use pgn_file::{GameSummary, PgnFile};
pub use schedule::{Pairing, Round, Schedule, Shard};
pub use standings::Standings;
pub use time::read_seconds;
pub use tournament::{Field, Tournament, TournamentError};
