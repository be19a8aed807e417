//! Helpers for messages and commands.

/// "; did you mean a or b?" for the known names nearest to a wrong one, or nothing if none is near.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = wrong.to_lowercase().chars().take(64).collect::<String>();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let overlap = wrong.len() > 2 && (name.contains(&wrong) || wrong.contains(&name));
        strsim::normalized_damerau_levenshtein(&wrong, &name).max(if overlap { 0.6 } else { 0.0 })
    };
    let mut near: Vec<(f64, &str)> = known.into_iter().map(|name| (likeness(name), name)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = near.first().map_or(0.0, |first| first.0);
    near.retain(|&(likeness, _)| likeness >= 0.4 && likeness >= best - 0.25);
    let names: Vec<&str> = near.iter().take(3).map(|&(_, name)| name).collect();
    if names.is_empty() { String::new() } else { format!("; did you mean {}?", list(&names, "or")) }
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
    const LONGEST: usize = 100;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("'{shown}{}'", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

/// Text with each run of spaces, line breaks and control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// A command's first word, in lower case, and the rest.
pub fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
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
