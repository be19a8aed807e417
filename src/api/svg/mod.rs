//! A position as an SVG picture, which needs no file, script or style sheet.

mod board;
mod layout;
mod men;
mod scene;

use super::{Error, Game};
use board::{FRAME, LABEL};
use hensoku_core::words::one_line;
use hensoku_play::gesture::trail_names;
use layout::{Layout, MARGIN};
use scene::{Point, Position, Scenery};

const PIXELS_PER_UNIT: f64 = 45.0;
/// The rows below the board, for hands and dice.
const ROW_HEIGHT: f64 = 0.9;
const ROW_MAN_SIZE: f64 = 0.7;
const ROW_TEXT_SIZE: f64 = 0.28;
/// The room for a row's heading.
const HEADING_WIDTH: f64 = 1.3;
const ROW_COLOUR: &str = "#a58762";
/// Text is scaled down from this size, since browsers set very small type badly.
const FONT_SIZE: f64 = 100.0;
/// Characters that XML forbids, beside the control codes.
const NONCHARACTERS: [char; 2] = ['\u{fffe}', '\u{ffff}'];

/// What stands in a row below the board.
struct Row {
    heading: String,
    /// Each is a drawing and a note beside it.
    items: Vec<(String, String)>,
}

impl Game {
    /// The position as an SVG picture, with the last turn, the hands and the dice. `front` is the seat at the bottom:
    /// by default that of a view, or else the first.
    ///
    /// ```
    /// # use hensoku::*;
    /// let picture = Game::new("glinski")?.svg(Some("Black"))?;
    /// assert!(picture.starts_with("<svg"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn svg(&self, front: Option<&str>) -> Result<String, Error> {
        let front = match front {
            Some(name) => self.variant.seat_named(name)?.index(),
            None => self.knowledge.as_ref().map_or(0, |knowledge| knowledge.seat().index()),
        };
        let scenery = Scenery::of(&self.game);
        let position = Position::of(&self.game);
        let layout = Layout::new(&scenery, front);

        let taken: Vec<&String> = position.men.iter().map(|man| &man.cell).collect();
        let mut content = board::draw(&scenery, &layout, &self.cells_of_last_turn(), &taken);
        content += &things_on_board(&scenery, &layout, &position, front);
        let [mut width, mut height] = layout.size;
        for row in rows(&scenery, &position, self.game.seat_to_act().index()) {
            content += &row.draw(height);
            width = width.max(row.width());
            height += ROW_HEIGHT;
        }

        let [pixels_wide, pixels_high] = [width, height].map(|length| (length * PIXELS_PER_UNIT).round());
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{pixels_wide}\" height=\"{pixels_high}\" \
             viewBox=\"0 0 {width:.3} {height:.3}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
             stroke-width=\"3\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
             <desc>{}</desc><rect width=\"{width:.3}\" height=\"{height:.3}\" fill=\"{FRAME}\"/>{content}</svg>\n",
            escaped(&self.fen())
        ))
    }

    fn cells_of_last_turn(&self) -> Vec<String> {
        let steps = self.game.steps_in(self.game.start_of_last_turn()..self.game.played());
        steps.into_iter().flat_map(|step| trail_names(self.variant.spec(), step)).collect()
    }
}

fn things_on_board(scenery: &Scenery, layout: &Layout, position: &Position, front: usize) -> String {
    let mut svg = String::new();
    for cell in &position.walls {
        svg.extend(layout.places_of(cell).map(|place| put(&men::wall(scenery), place.centre, layout.man_size)));
    }
    for token in &position.tokens {
        let drawing = men::token(scenery, token);
        svg.extend(layout.places_of(&token.cell).map(|place| put(&drawing, place.centre, layout.man_size)));
    }
    for man in &position.men {
        let drawing = men::man(scenery, man, front);
        let places = layout.places_of(&man.cell).filter(|place| place.board == man.board);
        svg.extend(places.map(|place| put(&drawing, place.centre, layout.man_size)));
    }
    svg
}

/// A row for each hand that holds men, and one for the dice that `roller` has rolled.
fn rows(scenery: &Scenery, position: &Position, roller: usize) -> Vec<Row> {
    let figure = |symbol: &str, seat: usize| men::figure(scenery, scenery.piece(symbol), seat);
    let mut rows = Vec::new();
    for hand in position.hands.chunk_by(|one, other| one.army == other.army) {
        let seat = scenery.seat_index(&hand[0].army);
        let items = hand.chunk_by(|one, other| one == other).map(|same| {
            let count = if same.len() > 1 { same.len().to_string() } else { String::new() };
            (figure(&same[0].piece, seat), count)
        });
        rows.push(Row { heading: hand[0].army.clone(), items: items.collect() });
    }

    if !position.dice.is_empty() {
        let items = position.dice.iter().map(|die| {
            let drawing = die.piece.as_ref().map(|symbol| figure(symbol, roller));
            (drawing.unwrap_or_default(), die.face.to_string())
        });
        rows.push(Row { heading: "Roll".into(), items: items.collect() });
    }
    rows
}

impl Row {
    fn width(&self) -> f64 {
        MARGIN + HEADING_WIDTH + self.items.len() as f64 * ROW_HEIGHT + MARGIN
    }

    fn draw(&self, top: f64) -> String {
        let middle = top + ROW_MAN_SIZE / 2.0;
        let left = MARGIN + HEADING_WIDTH;
        let width = self.items.len() as f64 * ROW_HEIGHT;
        let mut svg = text([MARGIN + HEADING_WIDTH / 2.0, middle], ROW_TEXT_SIZE, LABEL, &self.heading);
        svg += &format!(r#"<path d="M{left} {top:.3}h{width:.3}v{ROW_MAN_SIZE}H{left}z" fill="{ROW_COLOUR}"/>"#);
        for (index, (drawing, note)) in self.items.iter().enumerate() {
            let x = left + index as f64 * ROW_HEIGHT;
            svg += &put(drawing, [x + ROW_MAN_SIZE / 2.0, middle], ROW_MAN_SIZE);
            svg += &text([x + ROW_MAN_SIZE, middle], ROW_TEXT_SIZE, "#fff", note);
        }
        svg
    }
}

/// A drawing from a box of 100 by 100, at a size and round a point.
fn put(drawing: &str, [x, y]: Point, size: f64) -> String {
    let left = x - size / 2.0;
    let top = y - size / 2.0;
    format!(r#"<g transform="translate({left:.3} {top:.3}) scale({:.5})">{drawing}</g>"#, size / 100.0)
}

/// Text round a point.
fn text([x, y]: Point, size: f64, colour: &str, words: &str) -> String {
    let transform = format!("translate({x:.3} {y:.3}) scale({:.5})", size / FONT_SIZE);
    let words = escaped(words);
    format!(r#"<text transform="{transform}" dy=".35em" font-size="{FONT_SIZE}" fill="{colour}">{words}</text>"#)
}

/// Names may come from a user's variant file.
fn escaped(words: &str) -> String {
    html_escape::encode_text(&one_line(&words.replace(NONCHARACTERS, " "))).into_owned()
}
