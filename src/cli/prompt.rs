//! A line that a person types, with editing, history and completion. From a pipe it is just a line.

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::io::ErrorKind;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The words that Tab completes.
struct Completions {
    words: Vec<String>,
}

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',']).map_or(0, |separator| separator + 1);
        let prefix = &line[start..cursor];
        Ok((start, self.words.iter().filter(|word| word.starts_with(prefix)).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

pub struct Prompt {
    editor: Editor<Completions, DefaultHistory>,
}

impl Prompt {
    pub fn new() -> rustyline::Result<Self> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Ok(Self { editor: Editor::with_config(config)? })
    }

    /// `None` at the end of the input. Ctrl-C gives an empty line, and a line that is not UTF-8 gives `U+FFFD`.
    pub fn read(&mut self, prompt: &str, completions: Vec<String>) -> rustyline::Result<Option<String>> {
        self.editor.set_helper(Some(Completions { words: completions }));
        match self.editor.readline(prompt) {
            Ok(line) => Ok(Some(line.trim_start_matches(BYTE_ORDER_MARK).into())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(error),
        }
    }
}
