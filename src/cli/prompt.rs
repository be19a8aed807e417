//! A line that a person types, with editing, history and completion. From a pipe it is just a line.

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',']).map_or(0, |gap| gap + 1);
        Ok((start, self.0.iter().filter(|word| word.starts_with(&line[start..cursor])).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

pub struct Prompt(Editor<Words, DefaultHistory>);

impl Prompt {
    pub fn new() -> rustyline::Result<Self> {
        Editor::with_config(Config::builder().auto_add_history(true).completion_type(CompletionType::List).build())
            .map(Self)
    }

    /// `None` at the end of the input. Ctrl-C gives an empty line.
    pub fn read(&mut self, prompt: &str, words: Vec<String>) -> rustyline::Result<Option<String>> {
        self.0.set_helper(Some(Words(words)));
        match self.0.readline(prompt) {
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Some("\u{fffd}".into()))
            }
            line => line.map(|line| Some(line.trim_start_matches('\u{feff}').into())),
        }
    }
}
