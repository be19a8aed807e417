//! `hensoku balance`.

use super::CommandResult;

#[derive(clap::Args)]
pub struct Balance {}

impl Balance {
    pub fn run(self) -> CommandResult {
        Err("not written yet".into())
    }
}
