//! A game's page of the manual, in Markdown that also reads well in a terminal.

use super::diagram;
use hensoku_core::game::Game;
use hensoku_core::variant::Variant;
use hensoku_core::words::list;

const WIDTH: usize = 100;

/// The names, the present position and the rules in words.
pub fn manual(game: &Game) -> String {
    let variant = &game.variant;
    let mut blocks = vec![
        format!("## {} ({})", variant.title(), variant.name()),
        paragraph(introduction(variant).trim()),
        textwrap::indent(&format!("{}\n{}", diagram(game), game.fen()), "    "),
    ];
    blocks.extend(variant.special_rules().iter().map(|rule| paragraph(rule)));

    let bullets: Vec<String> = variant.basic_rules().iter().map(|rule| bullet(rule)).collect();
    blocks.push(bullets.join("\n"));

    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

fn introduction(variant: &Variant) -> String {
    let mut sentences: Vec<String> = variant.parts.iter().map(|part| part.summary.clone()).collect();
    if let [listing] = &variant.parts[..] {
        if !listing.aliases.is_empty() {
            sentences.push(format!("Also called {}.", list(&listing.aliases, "or")));
        }
        if listing.in_catalogue {
            sentences.push("It is in the catalogue.".into());
        }
    }
    sentences.join(" ")
}

fn paragraph(text: &str) -> String {
    textwrap::fill(text, wrapping())
}

fn bullet(text: &str) -> String {
    textwrap::fill(text, wrapping().initial_indent("- ").subsequent_indent("  "))
}

fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(WIDTH).break_words(false)
}
