//! What the commands that work through files share: their output, their progress, and their bad entries.

use super::Done;
use hensoku_core::pgn::{GameText, Replayer, Scoresheet};
use hensoku_play::files::FileError;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Refuses to write to a file that is read or written already, under whatever name.
pub fn keep_apart(output: &Path, others: &[&Path]) -> Result<(), String> {
    let is_same = |other: &&&Path| output.is_file() && same_file::is_same_file(output, other).unwrap_or(false);
    others
        .iter()
        .find(is_same)
        .map_or(Ok(()), |other| Err(format!("writing to {} would destroy {}", output.display(), other.display())))
}

pub fn create(path: &Path, inputs: &[&Path]) -> Result<File, Box<dyn std::error::Error>> {
    keep_apart(path, inputs)?;
    Ok(File::create(path).map_err(FileError::to("write", path))?)
}

/// Reads the first entry now, so that an empty or unreadable file is refused before an earlier result is replaced.
pub fn at_least_one<T>(
    entry: &str,
    path: &Path,
    mut entries: impl Iterator<Item = Result<T, FileError>>,
) -> Result<impl Iterator<Item = Result<T, FileError>>, Box<dyn std::error::Error>> {
    let first = entries.next().ok_or_else(|| format!("{} has no {entry}", path.display()))??;
    Ok(std::iter::once(Ok(first)).chain(entries))
}

/// A file or standard output, which takes entries one at a time.
pub struct Output {
    file: Option<(File, PathBuf)>,
    /// The entries are the items of a JSON array.
    is_json: bool,
    entries: u64,
}

impl Output {
    pub fn open(path: Option<&Path>, inputs: &[&Path], is_json: bool) -> Result<Self, Box<dyn std::error::Error>> {
        let file = path.map(|path| create(path, inputs).map(|file| (file, path.into()))).transpose()?;
        Ok(Self { file, is_json, entries: 0 })
    }

    pub fn add(&mut self, entry: impl Display) -> Result<(), FileError> {
        self.entries += 1;
        self.write(format!(
            "{}{entry}",
            if !self.is_json {
                ""
            } else if self.entries == 1 {
                "["
            } else {
                ","
            }
        ))
    }

    pub fn close(mut self) -> Result<(), FileError> {
        if self.is_json { self.write(if self.entries == 0 { "[]" } else { "]" }.into()) } else { Ok(()) }
    }

    fn write(&mut self, line: String) -> Result<(), FileError> {
        match &mut self.file {
            Some((file, path)) => file.write_all((line + "\n").as_bytes()).map_err(FileError::to("write", path))?,
            None => hensoku_play::output::write_line(line),
        }
        Ok(())
    }
}

/// A bar on a terminal's standard error, and the faults that have been reported beside it.
pub struct Progress {
    pub bar: ProgressBar,
    faults: u64,
}

impl Progress {
    pub fn new(unit: &str, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}"),
            None => format!("{{spinner}} {{pos}} {unit}, {{elapsed}}  {{wide_msg}}"),
        };
        let style = ProgressStyle::with_template(&template).expect("the template is fixed");
        Self { bar: total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style), faults: 0 }
    }

    pub fn tell(&self, text: impl Display) {
        self.bar.suspend(|| drop(writeln!(std::io::stderr(), "{text}")));
    }

    pub fn report(&mut self, path: &Path, fault: impl Display) {
        self.faults += 1;
        self.tell(format_args!("error: {}: {fault}", path.display()));
    }

    /// Hands over each sound game of a file, and reports the others.
    pub fn each_game(
        &mut self,
        path: &Path,
        games: impl Iterator<Item = Result<GameText, FileError>>,
        replayer: &mut Replayer,
        mut take: impl FnMut(Scoresheet, &Self) -> Done,
    ) -> Done {
        for game in games {
            match replayer
                .replay(game?, &mut |warning| self.tell(format_args!("warning: {}: {warning}", path.display())))
            {
                Ok(sheet) => take(sheet, self)?,
                Err(fault) => self.report(path, fault),
            }
        }
        Ok(())
    }

    /// Fails if anything has been left out.
    pub fn finish(self, entry: &str) -> Done {
        self.bar.finish_and_clear();
        match self.faults {
            0 => Ok(()),
            1 => Err(format!("one {entry} was left out").into()),
            faults => Err(format!("{faults} {entry}s were left out").into()),
        }
    }
}
