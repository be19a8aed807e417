//! From TOML text to entries.

use super::{DefinitionError, Read, Setting, Value};
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

struct Source {
    file: Arc<str>,
    line_breaks: Vec<usize>,
}

impl Setting {
    pub fn parse(file: &str, text: &str) -> Read<Self> {
        let source = Source { file: file.into(), line_breaks: text.match_indices('\n').map(|(at, _)| at).collect() };
        match DeTable::parse(text) {
            Ok(table) => source.setting(String::new(), 0, &DeValue::Table(table.into_inner())),
            Err(error) => {
                let line = source.line(error.span().map_or(0, |span| span.start));
                let key = text.lines().nth(line - 1).and_then(|line| line.split_once('=')).map_or("", |(key, _)| key);
                let cause = format!("not valid TOML: {}", error.message().replace('\n', "; "));
                Err(DefinitionError { file: source.file, line, key: key.trim().chars().take(60).collect(), cause })
            }
        }
    }
}

impl Source {
    fn line(&self, offset: usize) -> usize {
        self.line_breaks.partition_point(|&at| at < offset) + 1
    }

    fn setting(&self, key: String, offset: usize, value: &DeValue) -> Read<Setting> {
        let mut setting =
            Setting { file: self.file.clone(), line: self.line(offset), key, value: Value::Switch(false) };
        setting.value = match value {
            DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(setting.error("this text is not UTF-8; save the file as UTF-8"));
            }
            DeValue::String(text) => Value::Text(text.replace("\r\n", "\n")),
            DeValue::Boolean(on) => Value::Switch(*on),
            DeValue::Integer(number) => {
                Value::Number(i64::from_str_radix(number.as_str(), number.radix()).map_err(|e| setting.error(e))?)
            }
            DeValue::Array(items) => {
                let items =
                    items.iter().map(|item| self.setting(setting.key.clone(), item.span().start, item.get_ref()));
                Value::List(items.collect::<Read<_>>()?)
            }
            DeValue::Table(table) => Value::Table(self.table(&setting.key, table)?),
            DeValue::Float(_) | DeValue::Datetime(_) => return Err(setting.error("no key takes a fraction or a date")),
        };
        Ok(setting)
    }

    fn table(&self, path: &str, table: &DeTable) -> Read<Vec<(String, Setting)>> {
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<(String, Setting)> = Vec::new();
        for (key, value) in written {
            let name: String = key.get_ref().chars().filter(|c| !c.is_control()).collect();
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let (name, setting) = (name.to_lowercase(), self.setting(path, key.span().start, value.get_ref())?);
            if entries.iter().any(|(earlier, _)| *earlier == name) {
                return Err(setting.error("this key is given twice; letter case does not tell keys apart"));
            }
            entries.push((name, setting));
        }
        Ok(entries)
    }
}
