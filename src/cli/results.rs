//! Where the analysis of a file goes, and what becomes of it if the run ends early.

use super::files::Output;
use crate::review::{GameReview, Svg};
use hensoku_play::files::{Draft, FileError, head_of, is_stream, replace_file};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

/// The exit status that shells give a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The outputs of an analysis. They are shared with the handler of Ctrl-C, which need not wait for any search.
pub struct Results {
    open: Arc<Mutex<Option<OpenResults>>>,
}

struct OpenResults {
    output: Output,
    graphs: Option<GraphFile>,
}

/// The file that `--svg` names. A picture begins with its size, so it is written at the end.
struct GraphFile {
    svg: Svg,
    path: PathBuf,
}

impl Results {
    pub fn new(output: Output, svg_path: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        let graphs = svg_path.map(GraphFile::new).transpose()?;
        let open = Arc::new(Mutex::new(Some(OpenResults { output, graphs })));

        let handler_results = Self { open: open.clone() };
        ctrlc::set_handler(move || {
            // The lock is held to the end, so that nothing more is added.
            let mut open = handler_results.lock();
            if let Some(Err(error)) = open.take().map(OpenResults::set_aside) {
                eprintln!("error: {error}");
            }
            std::process::exit(INTERRUPTED);
        })?;
        Ok(Self { open })
    }

    /// Adds an item, and the graph of its game if it is one.
    pub fn add(&self, text: String, game: Option<&GameReview>) -> Result<(), FileError> {
        let mut open = self.lock();
        let open = open.as_mut().expect("only the end takes the results");
        open.output.add(text)?;
        if let Some(graphs) = &mut open.graphs
            && let Some(game) = game
        {
            graphs.svg.add(game);
        }
        Ok(())
    }

    /// Only a run that has come to the end of its input replaces earlier results.
    pub fn end(self, run: super::CommandResult) -> super::CommandResult {
        let mut open = self.lock();
        let results = open.take().expect("only the end takes the results");
        if run.is_ok() {
            return Ok(results.close()?);
        }
        // The first failure is the one to report.
        let _ = results.set_aside();
        run
    }

    fn lock(&self) -> MutexGuard<'_, Option<OpenResults>> {
        self.open.lock().expect("writing does not panic")
    }
}

impl OpenResults {
    fn close(self) -> Result<(), FileError> {
        self.output.close()?;
        self.graphs.map_or(Ok(()), GraphFile::write)
    }

    fn set_aside(self) -> Result<(), FileError> {
        if let Some(draft) = self.output.set_aside()? {
            eprintln!("The earlier result stays. What has been analysed so far is in {}.", draft.display());
        }
        match self.graphs {
            Some(graphs) if head_of(&graphs.path)?.is_empty() => graphs.write(),
            _ => Ok(()),
        }
    }
}

impl GraphFile {
    fn new(path: &Path) -> Result<Self, FileError> {
        // A file that cannot be written is refused before the work is done.
        if !is_stream(path) {
            Draft::open(path).map_err(FileError::to("write", path))?;
        }
        Ok(Self { svg: Svg::default(), path: path.into() })
    }

    fn write(self) -> Result<(), FileError> {
        if self.svg.is_empty() {
            return Ok(());
        }
        replace_file(&self.path, self.svg.to_string().as_bytes())
    }
}
