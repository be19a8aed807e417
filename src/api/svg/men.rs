//! Men, walls and tokens, each in a box of 100 by 100, with the figures of the board in the browser.

use super::escaped;
use super::scene::{Man, Piece, Scenery, Token};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

/// `tests/browser/figures.js` writes the file from `web/board/art.js`.
static ART: LazyLock<Art> =
    LazyLock::new(|| serde_json::from_str(include_str!("figures.json")).expect("a test draws every game"));

const IVORY: Ink = Ink { body: "#fffaf0", edge: "#33291f", trim: "#33291f" };
const EBONY: Ink = Ink { body: "#37322f", edge: "#12100e", trim: "#e6dccb" };
const RED: Ink = Ink { body: "#c63d2f", edge: "#43120c", trim: "#ffe9dd" };
const GOLD: Ink = Ink { body: "#f5c542", edge: "#43310a", trim: "#43310a" };
const BLUE: Ink = Ink { body: "#3163ae", edge: "#0e1f3b", trim: "#e3edff" };
const STONEWORK: Ink = Ink { body: "#77716a", edge: "#37322f", trim: "#4a4540" };

const CHESS_NAMES: [&str; 5] = ["pawn", "knight", "bishop", "rook", "queen"];
const CHECK: &str = r##"<circle cx="50" cy="50" r="46" fill="#e82618" opacity=".5"/>"##;
const BADGE_STYLE: &str = r##"fill="#f5c542" stroke="#33291f" stroke-width="2.5""##;

#[derive(Deserialize)]
struct Art {
    /// By the well-known piece whose moves they stand for.
    figures: HashMap<String, Vec<Part>>,
    /// By the piece's own name.
    named: HashMap<String, Vec<Part>>,
    walls: HashMap<String, Vec<Part>>,
    plaque: Vec<Part>,
    stone: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    style: String,
    path: String,
    transform: Option<String>,
}

struct Ink {
    body: &'static str,
    edge: &'static str,
    trim: &'static str,
}

/// A man on the board. `front` is the seat from which it is seen.
pub fn man(scenery: &Scenery, man: &Man, front: usize) -> String {
    let seat = scenery.seat_index(&man.army);
    let piece = scenery.piece(&man.piece);
    let has_mark = |wanted: &str| man.marks.iter().any(|mark| mark == wanted);

    let mut svg = format!("<title>{}</title>", escaped(&format!("{} {} {}", man.army, piece.name, man.cell)));
    if has_mark("in check") {
        svg += CHECK;
    }
    svg += &figure(scenery, piece, seat);
    if has_mark("royal") || has_mark("marked") || has_mark("promoted") {
        svg += &format!(r#"<circle cx="18" cy="17" r="9" {BADGE_STYLE}/>"#);
    }
    if piece.facings > 1 {
        let turn = 360.0 * f64::from(man.facing) / f64::from(piece.facings);
        let heading = scenery.bearing(seat) - scenery.bearing(front) + turn;
        svg += &format!(r#"<path d="M50-1l15 19H35z" transform="rotate({heading} 50 50)" {BADGE_STYLE}/>"#);
    }
    svg
}

/// A piece that has no figure carries its symbol on a plaque.
pub fn figure(scenery: &Scenery, piece: &Piece, seat: usize) -> String {
    let ink = ink(scenery, seat);
    if scenery.tradition == "stones" {
        return parts(&ART.stone, ink);
    }

    let Some(figure) = figure_of(piece) else {
        let symbol = escaped(&piece.symbol);
        let letter = format!(r#"<text x="50" y="60" font-size="44" fill="{}">{symbol}</text>"#, ink.trim);
        return parts(&ART.plaque, ink) + &letter;
    };
    let mut svg = parts(figure, ink);
    if piece.symbol.starts_with('+') {
        svg += &format!(r#"<path d="M80 8l9 9-9 9-9-9z" {BADGE_STYLE}/>"#);
    }
    svg
}

fn figure_of(piece: &Piece) -> Option<&'static [Part]> {
    let name = piece.name.to_lowercase();
    if let Some(own) = ART.named.get(&name) {
        return Some(own);
    }

    let key: &str = match piece.likeness.as_deref() {
        _ if piece.royal || name == "king" => "king",
        _ if CHESS_NAMES.contains(&name.as_str()) => &name,
        Some("soldier") => "pawn",
        Some("shogiKnight") => "knight",
        Some(likeness) => likeness,
        None if piece.pawn => "pawn",
        None => return None,
    };
    ART.figures.get(key).map(Vec::as_slice)
}

pub fn wall(scenery: &Scenery) -> String {
    match scenery.wall_name.as_deref() {
        Some("duck") => parts(&ART.walls["duck"], &GOLD),
        _ => parts(&ART.walls["wall"], &STONEWORK),
    }
}

/// A ring, which still shows round a man that stands on it. Its back is dashed.
pub fn token(scenery: &Scenery, token: &Token) -> String {
    let Ink { body, edge, .. } = ink(scenery, scenery.seat_index(&token.army));
    let dashes = if token.flipped { "16" } else { "none" };
    let ring = r#"<circle cx="50" cy="50" r="41" fill="none""#;
    let rim = format!(r#"{ring} stroke="{edge}" stroke-width="15"/>"#);
    format!(r#"{rim}{ring} stroke="{body}" stroke-width="10" stroke-dasharray="{dashes}"/>"#)
}

fn ink(scenery: &Scenery, seat: usize) -> &'static Ink {
    match scenery.seats.len() {
        3 => [&IVORY, &RED, &EBONY][seat],
        _ => [&IVORY, &EBONY, &GOLD, &BLUE][seat],
    }
}

/// The colours are attributes, since a style sheet would reach the whole page that shows the picture.
fn parts(parts: &[Part], Ink { body, edge, trim }: &Ink) -> String {
    let mut svg = String::new();
    for part in parts {
        let (fill, stroke) = match part.style.as_str() {
            "line" => ("none", *trim),
            "cord" => ("none", *edge),
            "dot" => (*trim, "none"),
            "beak" => (RED.body, *edge),
            _ => (*body, *edge),
        };
        let transform = part.transform.as_ref().map(|text| format!(r#" transform="{text}""#)).unwrap_or_default();
        svg += &format!(r#"<path d="{}" fill="{fill}" stroke="{stroke}"{transform}/>"#, part.path);
    }
    svg
}
