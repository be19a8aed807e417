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
