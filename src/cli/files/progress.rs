//! The progress bar, and the warnings and errors beside it.

use crate::cli::CommandResult;
use hensoku_core::pgn::{GameText, Replayer, Scoresheet};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

/// A bar on a terminal's standard error, and a count of the items that were left out.
pub struct Progress {
    pub bar: ProgressBar,
    errors: u64,
}

impl Progress {
    /// Without a total, the bar is a spinner.
    pub fn new(unit: &str, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}"),
            None => format!("{{spinner}} {{pos}} {unit}, {{elapsed}}  {{wide_msg}}"),
        };
        let style = ProgressStyle::with_template(&template).expect("the template is fixed");
        let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        Self { bar: bar.with_style(style), errors: 0 }
    }

    /// Prints a line above the bar.
    pub fn tell(&self, text: impl Display) {
        // A closed standard error is no reason to stop the work.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "{text}"));
    }

    pub fn warn(&self, path: &Path, warning: impl Display) {
        self.tell(format_args!("warning: {}: {warning}", path.display()));
    }

    /// Says why an item of a file is left out, and counts it.
    pub fn report(&mut self, path: &Path, error: impl Display) {
        self.errors += 1;
        self.tell(format_args!("error: {}: {error}", path.display()));
    }

    /// Replays a game of a file, or reports what is wrong with it.
    pub fn replay(&mut self, path: &Path, text: GameText, replayer: &mut Replayer) -> Option<Scoresheet> {
        match replayer.replay(text, &mut |warning| self.warn(path, warning)) {
            Ok(sheet) => Some(sheet),
            Err(error) => {
                self.report(path, error);
                None
            }
        }
    }

    /// Ends a command, which fails if any item was left out. `noun` is what the message calls an item.
    pub fn finish(self, noun: &str) -> CommandResult {
        self.bar.finish_and_clear();
        match self.errors {
            0 => Ok(()),
            1 => Err(format!("one {noun} was left out").into()),
            errors => Err(format!("{errors} {noun}s were left out").into()),
        }
    }
}
