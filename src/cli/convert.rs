//! `hensoku convert`.

use super::CommandResult;

#[derive(clap::Args)]
pub struct Convert {}

impl Convert {
    pub fn run(self) -> CommandResult {
        Err("not written yet".into())
    }
}
