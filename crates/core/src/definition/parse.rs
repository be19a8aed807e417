//! From TOML text to settings.

use super::{DefinitionError, Field, Read, Setting, Value};
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

/// How much of a line that is not TOML is shown as its key.
const MAX_SHOWN_KEY_CHARS: usize = 60;

impl Setting {
    /// Parses a whole variant file. `file` is the name that errors give it.
    pub fn parse(file: &str, text: &str) -> Read<Self> {
        let source = Source::new(file, text);
        let table = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?;
        source.setting(String::new(), 0, &DeValue::Table(table.into_inner()))
    }
}

/// The file that is being parsed.
struct Source<'a> {
    file: Arc<str>,
    text: &'a str,
    /// The byte offset of each.
    line_breaks: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(file: &str, text: &'a str) -> Self {
        let line_breaks = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { file: file.into(), text, line_breaks }
    }

    /// The line that holds a byte, from 1.
    fn line_at(&self, offset: usize) -> usize {
        self.line_breaks.partition_point(|&line_break| line_break < offset) + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> DefinitionError {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
        let line_text = self.text.lines().nth(line - 1).unwrap_or_default();
        let (key, _) = line_text.split_once('=').unwrap_or_default();
        DefinitionError {
            file: self.file.clone(),
            line,
            key: key.trim().chars().take(MAX_SHOWN_KEY_CHARS).collect(),
            cause: format!("not valid TOML: {}", error.message().replace('\n', "; ")),
        }
    }

    fn setting(&self, key: String, offset: usize, value: &DeValue) -> Read<Setting> {
        // The setting comes before its value, so that an error in the value can name it.
        let mut setting =
            Setting { file: self.file.clone(), line: self.line_at(offset), key, value: Value::Switch(false) };
        setting.value = self.value(&setting, value)?;
        Ok(setting)
    }

    fn value(&self, setting: &Setting, value: &DeValue) -> Read<Value> {
        match value {
            DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(setting.error("this text is not UTF-8; save the file as UTF-8"))
            }
            DeValue::String(text) => Ok(Value::Text(text.replace("\r\n", "\n"))),
            DeValue::Boolean(on) => Ok(Value::Switch(*on)),
            DeValue::Integer(number) => {
                let number = i64::from_str_radix(number.as_str(), number.radix());
                number.map(Value::Number).map_err(|error| setting.error(error))
            }
            DeValue::Array(items) => {
                let items =
                    items.iter().map(|item| self.setting(setting.key.clone(), item.span().start, item.get_ref()));
                items.collect::<Read<_>>().map(Value::List)
            }
            DeValue::Table(table) => self.fields(&setting.key, table).map(Value::Table),
            DeValue::Float(_) | DeValue::Datetime(_) => Err(setting.error("no key takes a fraction or a date")),
        }
    }

    /// The fields of the table at the dotted `path`, in the order written.
    fn fields(&self, path: &str, table: &DeTable) -> Read<Vec<Field>> {
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);

        let mut fields: Vec<Field> = Vec::new();
        for (key, value) in written {
            let spelling: String = key.get_ref().chars().filter(|c| !c.is_control()).collect();
            let name = spelling.to_lowercase();
            let path = if path.is_empty() { spelling } else { format!("{path}.{spelling}") };
            let setting = self.setting(path, key.span().start, value.get_ref())?;
            if fields.iter().any(|earlier| earlier.name == name) {
                return Err(setting.error("this key is given twice; letter case does not tell keys apart"));
            }
            fields.push(Field { name, setting });
        }
        Ok(fields)
    }
}
