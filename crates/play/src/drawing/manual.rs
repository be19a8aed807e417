//! A game's page of the manual, in Markdown that also reads well in a terminal.

use super::diagram;
use super::move_diagram::MoveDiagram;
use super::move_samples::diagrams;
use super::move_text::{self, Block};
use hensoku_core::english::capitalised;
use hensoku_core::game::Game;
use hensoku_core::variant::{PieceRules, Variant};
use hensoku_core::words::list;

const WIDTH: usize = 100;

/// What makes a block of code in Markdown.
const INDENT: &str = "    ";

/// The names, the present position, and the rules in words and pictures.
pub fn manual(game: &Game) -> String {
    let variant = &game.variant;
    let book = variant.rulebook();
    let mut details = book.details;
    details.extend(book.house_rules.iter().map(|point| format!("House: {point}")));
    let mut notation = book.notation;
    notation.extend(book.pieces.iter().filter_map(|piece| in_betza(variant, piece)));
    notation.push("The position above is, in FEN:".into());

    let mut blocks = vec![
        format!("## {} ({})", variant.title(), variant.name()),
        paragraph(introduction(variant).trim()),
        textwrap::indent(diagram(game).trim_end(), INDENT),
        section("What differs from chess", &book.differences),
        "### The men".into(),
    ];
    blocks.extend(describe_men(variant, &book.pieces));
    blocks.push(section("Details", &details));
    blocks.push(section("Notation", &notation));
    blocks.push(format!("{INDENT}  {}", game.fen()));

    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

fn introduction(variant: &Variant) -> String {
    let mut sentences = vec![variant.summary()];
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

/// Each unfamiliar piece has its pictures under it. Those of chess share theirs.
fn describe_men(variant: &Variant, pieces: &[PieceRules]) -> Vec<String> {
    let spec = variant.spec();
    let pictures: Vec<Vec<MoveDiagram>> =
        pieces.iter().map(|piece| diagrams(variant, piece.kind, piece.army)).collect();

    let mut blocks = Vec::new();
    let legend = move_text::legend(pictures.iter().flatten());
    if !legend.is_empty() {
        blocks.push(paragraph(&format!("The pictures show {}.", list(&legend, "and"))));
    }

    let mut orthodox_texts = Vec::new();
    let mut orthodox_pictures = Vec::new();
    for (rules, pictures) in pieces.iter().zip(&pictures) {
        let piece = spec.piece(rules.kind);
        let text = format!("{} ({}). {}", capitalised(&piece.name), piece.symbol, rules.text);
        let drawn = pictures.iter().map(|picture| move_text::draw(spec, picture));
        if rules.is_orthodox {
            orthodox_texts.push(text);
            orthodox_pictures.extend(drawn);
        } else {
            blocks.push(paragraph(&text));
            blocks.push(row_of_pictures(drawn.collect()));
        }
    }

    if !orthodox_texts.is_empty() {
        blocks.push("These move as in chess:".into());
        blocks.push(row_of_pictures(orthodox_pictures));
        blocks.push(bullets(&orthodox_texts));
    }
    blocks
}

/// For those who write variant files. It is left out where it would not tell all, or where it needs coordinates.
fn in_betza(variant: &Variant, rules: &PieceRules) -> Option<String> {
    let piece = variant.spec().piece(rules.kind);
    let tells_all = !piece.is_ruled && piece.walks.is_empty() && piece.local_motions.is_empty();
    let is_short = !piece.notation.is_empty() && !piece.notation.contains('[');
    let is_wanted = !rules.is_orthodox && tells_all && is_short;
    is_wanted.then(|| format!("{} ({}) goes as {} in Betza notation.", piece.symbol, piece.name, piece.notation))
}

fn row_of_pictures(pictures: Vec<Block>) -> String {
    textwrap::indent(&move_text::side_by_side(pictures, WIDTH - INDENT.len()), INDENT)
}

/// Empty if it has no points.
fn section(title: &str, points: &[String]) -> String {
    if points.is_empty() { String::new() } else { format!("### {title}\n\n{}", bullets(points)) }
}

fn paragraph(text: &str) -> String {
    textwrap::fill(text, wrapping())
}

fn bullets(points: &[String]) -> String {
    let bullet = |point: &String| textwrap::fill(point, wrapping().initial_indent("- ").subsequent_indent("  "));
    points.iter().map(bullet).collect::<Vec<_>>().join("\n")
}

fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(WIDTH).break_words(false)
}
