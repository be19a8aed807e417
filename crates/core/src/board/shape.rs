//! What differs between lattices of squares, of hexagons and of triangles.

use super::triangles;

/// A point or a direction: file, rank, level.
pub type Vector = [i32; 3];

/// No atom goes further along a file or a rank.
const ATOM_RADIUS: i32 = 3;

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    /// A hexagon of hexagons in axial coordinates, with files that run straight from White to Black.
    Hexagon,
    /// The same with a side towards White, so that the ranks are straight and the files lean to the left.
    HexagonRows,
    /// The board of 150 triangles.
    Triangle,
}

/// The sets of directions that every shape has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom {
    Straight,
    Diagonal,
    Knight,
}

impl Shape {
    /// Whether a point of the lattice is on the board.
    pub(super) fn covers(self, extent: Vector, point: Vector) -> bool {
        let is_on_lattice = (0..3).all(|axis| (0..extent[axis]).contains(&point[axis]));
        if !is_on_lattice {
            return false;
        }

        let [file, rank, _] = point;
        let radius = extent[0] / 2;
        match self {
            Self::Square => true,
            Self::Hexagon => (file + rank - 2 * radius).abs() <= radius,
            Self::HexagonRows => (file - rank).abs() <= radius,
            Self::Triangle => triangles::covers(point),
        }
    }

    pub(super) fn offset(self, point: Vector, vector: Vector) -> Vector {
        match self {
            Self::Triangle => triangles::offset(point, vector),
            _ => std::array::from_fn(|axis| point[axis] + vector[axis]),
        }
    }

    /// The rank in a point's name. The ranks of `Hexagon` bend at the middle file.
    pub(super) fn rank(self, extent: Vector, [file, rank, _]: Vector) -> i32 {
        if self == Self::Hexagon { rank - (extent[0] / 2 - file).max(0) } else { rank }
    }

    pub(super) fn file_letter(self, file: i32) -> char {
        // Glinski's notation has no j-file.
        let letter = b'a' + file as u8;
        let skips_j = self == Self::Hexagon && letter >= b'j';
        char::from(if skips_j { letter + 1 } else { letter })
    }

    /// The point straight ahead that is as far from Black as this one is from White.
    pub(super) fn mirror(self, extent: Vector, [file, rank, level]: Vector) -> Vector {
        let far_rank = extent[1] - 1 - rank;
        let far_level = extent[2] - 1 - level;
        match self {
            Self::Square | Self::Triangle => [file, far_rank, far_level],
            Self::Hexagon => [file, far_rank + extent[0] / 2 - file, far_level],
            Self::HexagonRows => [file + extent[1] / 2 - rank, far_rank, far_level],
        }
    }

    /// How many armies a board of this shape seats, if they are more than two.
    pub fn sides(self) -> usize {
        if self == Self::Square { 4 } else { 3 }
    }

    /// A vector as the next army sees it, on a board with more than two.
    pub(super) fn rotate_vector(self, [x, y, z]: Vector) -> Vector {
        match self {
            Self::Square => [y, -x, z],
            Self::Hexagon => [y, -x - y, z],
            Self::HexagonRows => [y - x, -x, z],
            Self::Triangle => [x, y, z + 1],
        }
    }

    /// The point that is to the next army what this one is to White, on a board with more than two.
    pub(super) fn rotate_point(self, extent: Vector, point: Vector) -> Vector {
        if self == Self::Triangle {
            return triangles::rotated(point);
        }
        // Measured from the middle of the board, in half cells.
        let doubled = [2 * point[0] + 1 - extent[0], 2 * point[1] + 1 - extent[1], point[2]];
        let [x, y, level] = self.rotate_vector(doubled);
        [(x + extent[0] - 1) / 2, (y + extent[1] - 1) / 2, level]
    }

    pub(super) fn colour(self, [file, rank, _]: Vector) -> i32 {
        match self {
            Self::Square | Self::Triangle => (file + rank) % 2,
            Self::Hexagon => (file - rank).rem_euclid(3),
            Self::HexagonRows => (file + rank) % 3,
        }
    }

    pub(super) fn distance(self, from: Vector, to: Vector) -> i32 {
        let from = self.distance_axes(from);
        let to = self.distance_axes(to);
        (0..3).map(|axis| (from[axis] - to[axis]).abs()).fold(0, i32::max)
    }

    /// Three coordinates in each of which neighbours differ by at most one. On hexagons they are cube coordinates.
    fn distance_axes(self, point: Vector) -> [i32; 3] {
        let [file, rank, _] = point;
        match self {
            Self::Square => point,
            Self::Hexagon => [file, rank, file + rank],
            Self::HexagonRows => [file, rank, file - rank],
            Self::Triangle => triangles::ranks(point),
        }
    }

    /// Grows with the distance from the middle of the board.
    pub(super) fn remoteness(self, extent: Vector, point: Vector) -> i32 {
        let doubled: Vector = std::array::from_fn(|axis| 2 * point[axis] + 1 - extent[axis]);
        match self {
            Self::Square => doubled.iter().map(|axis| axis.abs()).sum(),
            Self::Triangle => triangles::remoteness(point),
            Self::Hexagon | Self::HexagonRows => self.distance([0; 3], doubled),
        }
    }

    pub(super) fn vectors(self, atom: Atom, crosses_levels: bool) -> Vec<Vector> {
        let z_range = if self == Self::Triangle {
            0..=2
        } else if crosses_levels {
            -2..=2
        } else {
            0..=0
        };

        let mut vectors = Vec::new();
        for z in z_range {
            for y in -ATOM_RADIUS..=ATOM_RADIUS {
                for x in -ATOM_RADIUS..=ATOM_RADIUS {
                    if self.atom_of([x, y, z]) == Some(atom) {
                        vectors.push([x, y, z]);
                    }
                }
            }
        }
        vectors
    }

    /// The atom that a vector belongs to. On squares and hexagons, the square of its length tells.
    fn atom_of(self, [x, y, z]: Vector) -> Option<Atom> {
        match self {
            Self::Square => match x * x + y * y + z * z {
                1..=3 if x != 0 && y != 0 => Some(Atom::Diagonal),
                1..=3 => Some(Atom::Straight),
                5 => Some(Atom::Knight),
                _ => None,
            },
            Self::Hexagon => match x * x + x * y + y * y {
                1 => Some(Atom::Straight),
                3 => Some(Atom::Diagonal),
                7 => Some(Atom::Knight),
                _ => None,
            },
            Self::HexagonRows => Self::Hexagon.atom_of([x, -y, z]),
            Self::Triangle => match (x.abs(), y.abs()) {
                (1, 0) => Some(Atom::Straight),
                (0, 1) => Some(Atom::Diagonal),
                (1, 2) => Some(Atom::Knight),
                _ => None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_has_its_known_number_of_directions() {
        let counts = |shape: Shape, levels| {
            [Atom::Straight, Atom::Diagonal, Atom::Knight].map(|atom| shape.vectors(atom, levels).len())
        };
        assert_eq!(counts(Shape::Square, false), [4, 4, 8]);
        assert_eq!(counts(Shape::Square, true), [14, 12, 24]);
        for shape in [Shape::Hexagon, Shape::HexagonRows, Shape::Triangle] {
            assert_eq!(counts(shape, false), [6, 6, 12]);
        }
    }
}
