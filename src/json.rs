//! The JSON that the commands print.

use serde::Serialize;

/// One line of JSON. The keys of each object come in alphabetical order, whatever the order of a struct's fields.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_value(value).expect("every key is a string").to_string()
}
