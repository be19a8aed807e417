//! `hensoku serve`

use super::CommandResult;
use super::position::VariantFiles;
use crate::serve::Door;
use crate::service::Service;
use clap::Args;
use hensoku_play::browser::{DataFolder, GAMES, Storage, default_data_folder};
use hensoku_play::output::say;
use std::io::{self, ErrorKind, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Args)]
pub struct Serve {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 8064)]
    port: u16,
    /// The folder in which games are kept [default: hensoku, in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// For the dice and the engine's random choices, in every game [default: fresh]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    files: VariantFiles,
}

#[derive(Debug, thiserror::Error)]
enum ListenError {
    #[error("port {port} is in use; choose another with --port, or any with --port 0")]
    PortInUse { port: u16 },
    #[error("cannot listen on port {port}: {cause}")]
    Other { port: u16, cause: io::Error },
}

impl Serve {
    pub fn run(&self) -> CommandResult {
        let catalogue = self.files.catalogue()?;
        let listener = listen(self.port)?;
        let data = self.data.clone().map_or_else(default_data_folder, Ok)?;
        let folder = DataFolder::open(&data)?;
        let door = Door::new(listener.local_addr()?.port());
        say!("{}", door.address());
        if io::stdout().is_terminal() {
            say!(
                "Open that address in a browser. Ctrl-C stops the server. Games are kept in {}.",
                folder.path(GAMES).display()
            );
        }
        Ok(crate::serve::run(listener, door, Service::new(catalogue, Arc::new(folder), self.seed))?)
    }
}

/// Only this machine can connect.
fn listen(port: u16) -> Result<TcpListener, ListenError> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => ListenError::PortInUse { port },
        _ => ListenError::Other { port, cause },
    })
}
