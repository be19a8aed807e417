//! A game's page of the manual. It is Markdown that also reads well in a terminal.

use crate::drawing;
use hensoku_core::game::Game;
use hensoku_core::words::list;

const WIDTH: usize = 100;

/// The names, the present position and the rules in words.
pub fn manual(game: &Game) -> String {
    let variant = &game.variant;
    let wrap = |text: &str, first: &str, rest: &str| {
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(rest).break_words(false),
        )
    };
    let mut about: Vec<String> = variant.parts.iter().map(|part| part.summary.clone()).collect();
    if let [part] = &variant.parts[..] {
        about.extend((!part.aliases.is_empty()).then(|| format!("Also called {}.", list(&part.aliases, "or"))));
        about.extend(part.in_catalogue.then(|| "It is in the catalogue.".into()));
    }
    let mut blocks = vec![format!("## {} ({})", variant.title(), variant.name()), wrap(about.join(" ").trim(), "", "")];
    blocks.push(textwrap::indent(&format!("{}\n{}", drawing::diagram(game), game.fen()), "    "));
    blocks.extend(variant.special_rules().iter().map(|rule| wrap(rule, "", "")));
    blocks.push(variant.basic_rules().iter().map(|rule| wrap(rule, "- ", "  ")).collect::<Vec<_>>().join("\n"));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}
