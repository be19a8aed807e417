//! The library and the real program, used as people use them.

mod command_line;
mod figures;
mod program;
mod uci;
mod variant_files;
mod xboard;
