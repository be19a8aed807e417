//! The grammar that the rules in words need.

use crate::words::list;

const NUMBERS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// A small number as a word, and a large one in digits.
pub fn number(value: usize) -> String {
    NUMBERS.get(value).map_or_else(|| value.to_string(), |word| word.to_string())
}

/// "first" for 1.
pub fn ordinal(value: usize) -> String {
    if let Some(word) = ORDINALS.get(value.wrapping_sub(1)) {
        return word.to_string();
    }
    let suffix = match (value % 100, value % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{value}{suffix}")
}

/// "one cell" or "two cells".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{} {}", number(count), plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    if noun == "man" {
        return "men".into();
    }
    let is_sibilant = ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    if is_sibilant { format!("{noun}es") } else { format!("{noun}s") }
}

/// "a rook" or "an archer".
pub fn indefinite(noun: &str) -> String {
    let noun_in_lower_case = noun.to_lowercase();
    let begins_with_vowel =
        noun_in_lower_case.starts_with(['a', 'e', 'i', 'o', 'u']) && !noun_in_lower_case.starts_with("uni");
    if begins_with_vowel { format!("an {noun}") } else { format!("a {noun}") }
}

/// "a rook, bishop or knight".
pub fn any_of(nouns: &[impl AsRef<str>]) -> String {
    indefinite(&list(nouns, "or"))
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Text in which a noun, in the singular and the plural, has given way to another.
pub fn with_noun(text: &str, old: &str, new: &str) -> String {
    let old_plural = plural(old);
    let mut changed = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        if word == old {
            changed += new;
        } else if word == old_plural {
            changed += &plural(new);
        } else {
            changed += word;
        }
        changed += &piece[word.len()..];
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_replaced() {
        let text = with_noun("The chancellor's cell, and two cells.", "cell", "square");
        assert_eq!(text, "The chancellor's square, and two squares.");
    }

    #[test]
    fn numbers_and_articles_agree_with_their_nouns() {
        assert_eq!([1, 2, 13].map(|count| counted(count, "man")), ["one man", "two men", "13 men"]);
        assert_eq!([3, 12, 22].map(ordinal), ["third", "12th", "22nd"]);
        assert_eq!(["archer", "unicorn"].map(indefinite), ["an archer", "a unicorn"]);
    }
}
