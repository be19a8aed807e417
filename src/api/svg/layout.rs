//! Where the cells lie in the picture. One unit is about a cell's width, and y runs down.

use super::scene::{Cell, Point, Scenery};

/// The room round a panel's cells, for its labels.
pub const MARGIN: f64 = 0.5;
const MAX_PANELS_IN_ROW: usize = 3;

/// A cell as it is drawn. With two boards, each cell has two places.
pub struct Place<'a> {
    pub cell: &'a Cell,
    pub board: u8,
    pub corners: Vec<Point>,
    pub centre: Point,
}

/// One level, or one of two boards.
pub struct Panel<'a> {
    pub title: String,
    /// The top left corner.
    pub origin: Point,
    pub places: Vec<Place<'a>>,
}

pub struct Layout<'a> {
    pub panels: Vec<Panel<'a>>,
    pub panel_size: Point,
    pub size: Point,
    /// The width of a man's box.
    pub man_size: f64,
}

impl<'a> Layout<'a> {
    /// `front` is the seat at the bottom.
    pub fn new(scenery: &'a Scenery, front: usize) -> Self {
        let (sine, cosine) = scenery.bearing(front).to_radians().sin_cos();
        let turned = |&[x, y]: &Point| [x * cosine - y * sine, -x * sine - y * cosine];
        let corners: Vec<Point> = scenery.cells.iter().flat_map(|cell| &cell.corners).map(turned).collect();
        let [[left, top], [right, bottom]] = bounds(&corners);
        let panel_size = [right - left + 2.0 * MARGIN, bottom - top + 2.0 * MARGIN];

        let mut levels: Vec<i32> = scenery.cells.iter().map(|cell| cell.level).collect();
        levels.dedup();
        let count = levels.len() * usize::from(scenery.boards);
        let columns = count.min(MAX_PANELS_IN_ROW);

        let mut panels = Vec::new();
        for &level in &levels {
            for board in 1..=scenery.boards {
                let column = panels.len() % columns;
                let row = panels.len() / columns;
                let origin = [column as f64 * panel_size[0], row as f64 * panel_size[1]];
                let placed = |[x, y]: Point| [x - left + MARGIN + origin[0], y - top + MARGIN + origin[1]];
                let place_of = |cell: &'a Cell| {
                    let corners: Vec<Point> = cell.corners.iter().map(turned).map(placed).collect();
                    Place { cell, board, centre: mean(&corners), corners }
                };
                let places = scenery.cells.iter().filter(|cell| cell.level == level).map(place_of).collect();
                panels.push(Panel { title: title(scenery, levels.len(), level, board), origin, places });
            }
        }

        let size = [columns as f64 * panel_size[0], count.div_ceil(columns) as f64 * panel_size[1]];
        Self { panels, panel_size, size, man_size: man_size(&scenery.cells[0].corners) }
    }

    pub fn places(&self) -> impl Iterator<Item = &Place<'a>> {
        self.panels.iter().flat_map(|panel| &panel.places)
    }

    pub fn places_of(&self, cell: &str) -> impl Iterator<Item = &Place<'a>> {
        self.places().filter(move |place| place.cell.name == cell)
    }
}

fn title(scenery: &Scenery, levels: usize, level: i32, board: u8) -> String {
    let mut parts = Vec::new();
    if levels > 1 {
        parts.push(format!("Level {level}"));
    }
    if scenery.boards > 1 {
        parts.push(format!("Board {}", if board == 1 { 'A' } else { 'B' }));
    }
    parts.join(", ")
}

/// The width of the largest circle in a cell.
fn man_size(corners: &[Point]) -> f64 {
    let [x, y] = mean(corners);
    let [edge_x, edge_y] = mean(&corners[..2]);
    2.0 * (x - edge_x).hypot(y - edge_y)
}

pub fn mean(points: &[Point]) -> Point {
    [0, 1].map(|axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64)
}

/// The least and the greatest of each coordinate.
fn bounds(points: &[Point]) -> [Point; 2] {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    [[0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min)), [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max))]
}
