//! A network's input features by name, which is how a weights file knows them.

use serde::{Deserialize, Serialize};

/// The features are numbered plane by plane, and then mark by mark.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub armies: usize,
    pub cells: Vec<String>,
    /// Things that stand on a cell. Each has a feature for every army and cell.
    pub planes: Vec<String>,
    /// Other facts. Each has a feature for every army.
    pub marks: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Something of an army's on a cell. `place` is the cell's index in `Layout::cells`.
    Placed { plane: usize, army: usize, place: usize },
    /// A fact about an army.
    Mark { mark: usize, army: usize },
}

impl Layout {
    /// The number of features.
    pub fn size(&self) -> usize {
        (self.planes.len() * self.cells.len() + self.marks.len()) * self.armies
    }

    #[inline]
    pub fn index(&self, feature: Feature) -> usize {
        match feature {
            Feature::Placed { plane, army, place } => (plane * self.armies + army) * self.cells.len() + place,
            Feature::Mark { mark, army } => (self.planes.len() * self.cells.len() + mark) * self.armies + army,
        }
    }

    /// All features, in the order of their indices.
    pub fn all(&self) -> impl Iterator<Item = Feature> {
        let armies = self.armies;
        let cells = self.cells.len();
        let placed = (0..self.planes.len() * armies * cells).map(move |index| Feature::Placed {
            plane: index / cells / armies,
            army: index / cells % armies,
            place: index % cells,
        });
        let marks = (0..self.marks.len() * armies)
            .map(move |index| Feature::Mark { mark: index / armies, army: index % armies });
        placed.chain(marks)
    }
}
