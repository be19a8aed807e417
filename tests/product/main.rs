//! The library and the real program, used as people use them.

mod analysis;
mod balance;
mod command_line;
mod deadlines;
mod dialects;
mod drawn_games;
mod events;
mod extended;
mod figures;
#[cfg(unix)]
mod forfeits;
mod library;
mod limits;
mod lost_work;
mod manual;
#[cfg(unix)]
mod match_files;
mod matches;
mod openbench;
#[cfg(unix)]
mod other_engines;
mod play;
mod problems;
mod program;
mod queue;
mod reading;
mod real_files;
mod serve;
mod stored;
mod tables;
mod train;
mod tune;
mod uci;
mod variant_files;
mod xboard;
