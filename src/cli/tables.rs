//! `hensoku tables`.

use super::CommandResult;

#[derive(clap::Args)]
pub struct Tables {}

impl Tables {
    pub fn run(self) -> CommandResult {
        Err("not written yet".into())
    }
}
