//! Helpers for messages and commands.

/// A known name, and how like a wrong one it is.
struct Suggestion<'a> {
    name: &'a str,
    similarity: f64,
}

/// "; did you mean a or b?" for the known names nearest to a wrong one, or nothing if none is near.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_COMPARED_CHARS: usize = 64;
    const MIN_SIMILARITY: f64 = 0.4;
    const MAX_GAP_TO_BEST: f64 = 0.25;
    const MAX_SUGGESTIONS: usize = 3;

    let wrong: String = wrong.to_lowercase().chars().take(MAX_COMPARED_CHARS).collect();
    let rate = |name: &'a str| Suggestion { name, similarity: similarity(&wrong, &name.to_lowercase()) };
    let mut suggestions: Vec<Suggestion> = known.into_iter().map(rate).collect();
    suggestions.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));

    let best = suggestions.first().map_or(0.0, |first| first.similarity);
    let threshold = MIN_SIMILARITY.max(best - MAX_GAP_TO_BEST);
    suggestions.retain(|suggestion| suggestion.similarity >= threshold);
    if suggestions.is_empty() {
        return String::new();
    }

    let names: Vec<&str> = suggestions.iter().take(MAX_SUGGESTIONS).map(|suggestion| suggestion.name).collect();
    format!("; did you mean {}?", list(&names, "or"))
}

/// From 0 to 1, by edit distance. A name that contains the other is near, however much longer it is.
fn similarity(wrong: &str, name: &str) -> f64 {
    const MIN_SUBSTRING_LENGTH: usize = 3;
    const SUBSTRING_SIMILARITY: f64 = 0.6;

    let by_edits = strsim::normalized_damerau_levenshtein(wrong, name);
    let is_substring = wrong.len() >= MIN_SUBSTRING_LENGTH && (name.contains(wrong) || wrong.contains(name));
    if is_substring { by_edits.max(SUBSTRING_SIMILARITY) } else { by_edits }
}

/// "a, b and c", with `conjunction` before the last item.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A user's text in quotes, cut short and kept on one line.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 100;

    let shown: String = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let ellipsis = if text.chars().nth(MAX_CHARS).is_some() { "..." } else { "" };
    format!("'{shown}{ellipsis}'")
}

/// Text with each run of spaces, line breaks and control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// A command's first word, in lower case, and the rest.
pub fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        assert_eq!(did_you_mean("Chses", ["chess", "dice", "glinski"]), "; did you mean chess?");
        assert_eq!(did_you_mean("zzz", ["chess", "dice"]), "");
    }

    #[test]
    fn quoted_text_stays_on_one_line() {
        assert_eq!(quoted("a\nb"), "'a b'");
        assert!(quoted(&"x".repeat(1000)).len() < 110);
    }
}
