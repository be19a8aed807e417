//! A game's rules for the page: the words, and the pictures of the moves. It has no typing notation.

use super::move_diagram::{Mark, MoveDiagram};
use super::move_samples::diagrams;
use super::page_position::{PagePosition, position_for_page};
use hensoku_core::board::{Cell, Region};
use hensoku_core::game::Game;
use hensoku_core::piece::Man;
use hensoku_core::ruleset::{Secrets, Spec};
use hensoku_core::variant::{PieceRules, Variant};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageRules {
    /// A game with secrets has none, so that no answer to the page ever has men that are hidden.
    start: Option<PagePosition>,
    differences: Vec<String>,
    pieces: Vec<PagePieceRules>,
    details: Vec<String>,
    house_rules: Vec<String>,
}

#[derive(Serialize)]
struct PagePieceRules {
    piece: String,
    seat: usize,
    orthodox: bool,
    text: String,
    diagrams: Vec<PageDiagram>,
}

/// Cells go by their names.
#[derive(Serialize)]
struct PageDiagram {
    caption: Option<&'static str>,
    cells: Vec<String>,
    /// The first is the one whose moves are shown.
    figures: Vec<Figure>,
    marks: Vec<PageMark>,
    obstacles: Vec<String>,
    zone: Vec<String>,
}

#[derive(Serialize)]
struct Figure {
    cell: String,
    piece: String,
    facing: u8,
}

#[derive(Serialize)]
struct PageMark {
    cell: String,
    kind: Mark,
    /// A slide goes on from here, out of the picture.
    onward: bool,
}

pub(super) fn rules_for_page(variant: &Variant) -> PageRules {
    let book = variant.rulebook();
    let is_open = variant.spec().secrets == Secrets::None;
    PageRules {
        start: is_open.then(|| position_for_page(&Game::new(variant.clone()))),
        differences: book.differences,
        pieces: book.pieces.into_iter().map(|piece| page_piece(variant, piece)).collect(),
        details: book.details,
        house_rules: book.house_rules,
    }
}

fn page_piece(variant: &Variant, rules: PieceRules) -> PagePieceRules {
    let spec = variant.spec();
    PagePieceRules {
        piece: spec.piece(rules.kind).symbol.clone(),
        seat: rules.army.index(),
        orthodox: rules.is_orthodox,
        text: rules.text,
        diagrams: diagrams(variant, rules.kind, rules.army).iter().map(|diagram| page_diagram(spec, diagram)).collect(),
    }
}

fn page_diagram(spec: &Spec, diagram: &MoveDiagram) -> PageDiagram {
    let window = diagram.window(spec);
    let exits = diagram.exits(spec, window);
    let name = |cell: Cell| spec.board.name(cell).to_string();
    let names = |cells: Region| (cells & window).iter().map(name).collect();

    let sample = &diagram.sample;
    let companions = sample.others.iter().copied().filter(|&(cell, _)| !diagram.obstacles.contains(cell));
    let figure = |(cell, man): (Cell, Man)| Figure {
        cell: name(cell),
        piece: spec.piece(man.kind()).symbol.clone(),
        facing: man.facing(),
    };
    let page_mark =
        |cell: Cell| PageMark { cell: name(cell), kind: diagram.marks[&cell], onward: exits.contains(cell) };

    PageDiagram {
        caption: diagram.caption,
        cells: names(window),
        figures: std::iter::once((sample.from, sample.man)).chain(companions).map(figure).collect(),
        marks: (diagram.marked() & window).iter().map(page_mark).collect(),
        obstacles: names(diagram.obstacles),
        zone: names(diagram.zone),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::variant::Catalogue;
    use std::path::Path;

    fn texts(rules: &PageRules) -> impl Iterator<Item = &String> {
        let pieces = rules.pieces.iter().map(|piece| &piece.text);
        rules.differences.iter().chain(pieces).chain(&rules.details).chain(&rules.house_rules)
    }

    /// Whether a word has two cells run together, as `e2e4` has.
    fn is_step(word: &str) -> bool {
        word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit()).count() > 1
    }

    #[test]
    fn every_game_is_told_without_notation_and_each_man_that_moves_has_a_picture() {
        let catalogue = Catalogue::default();
        for listing in catalogue.listings() {
            let name = &listing.name;
            let rules = rules_for_page(&catalogue.load(name, false).unwrap());
            for text in texts(&rules) {
                let has_notation = text.contains(['[', '@']) || text.split(' ').any(is_step);
                assert!(!has_notation && !text.contains("vector") && !text.contains("written"), "{name}: {text}");
                assert!(text.starts_with(char::is_uppercase) && text.ends_with('.'), "{name}: {text}");
            }
            for piece in &rules.pieces {
                assert_eq!(piece.diagrams.is_empty(), piece.text.contains("never moves"), "{name}: {}", piece.piece);
            }
            assert_eq!(rules.differences.is_empty(), name == "chess", "{name}");
        }
    }

    #[test]
    fn a_users_game_in_a_combination_is_told_from_its_file() {
        let file = r#"
            inherits = "chess"
            notes = ["House: hoppers are new."]
            pieces.N = { name = "hopper", moves = "fmW gB", confined_to = "*1 *2 *3 *4 *5" }
        "#;
        let mut catalogue = Catalogue::default();
        catalogue.add(Path::new("mine.toml"), file.as_bytes()).unwrap();
        let rules = rules_for_page(&catalogue.load("mine+kamikaze", false).unwrap());

        assert_eq!(rules.differences[0], "There is a new man, the hopper. There is no knight.");
        assert!(rules.differences[1].starts_with("A man that captures leaves the board"));
        assert_eq!(rules.house_rules, ["Hoppers are new."]);

        let hopper = &rules.pieces[0];
        let text = "It moves and captures diagonally by hopping over the first man in its way, to land just behind it. \
                    Without capturing, it also moves one square forward. It never leaves the first five ranks.";
        assert_eq!(hopper.text, text);
        let captions: Vec<_> = hopper.diagrams.iter().map(|diagram| diagram.caption).collect();
        assert_eq!(captions, [None, Some("Hopping over men")]);
    }

    #[test]
    fn a_game_with_secrets_shows_no_start() {
        let start = |name| rules_for_page(&Catalogue::default().load(name, false).unwrap()).start;
        assert!(start("kriegspiel").is_none() && start("chess").is_some());
    }
}
