//! What differs between lattices of squares, of hexagons and of triangles.

use super::triangles;

/// A point or a direction: file, rank, level.
pub type Vector = [i32; 3];

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    /// A hexagon of hexagons in axial coordinates, with files that run straight from White to Black.
    Hexagon,
    /// The same with a side towards White, so that the ranks are straight and the files lean to the left.
    HexagonRows,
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
    pub(super) fn covers(self, extent: Vector, point: Vector) -> bool {
        let ([file, rank, _], radius) = (point, extent[0] / 2);
        (0..3).all(|axis| (0..extent[axis]).contains(&point[axis]))
            && match self {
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

    pub(super) fn rank(self, extent: Vector, [file, rank, _]: Vector) -> i32 {
        if self == Self::Hexagon { rank - (extent[0] / 2 - file).max(0) } else { rank }
    }

    pub(super) fn file_letter(self, file: i32) -> char {
        let skips_j = self == Self::Hexagon && file >= 9;
        char::from(b'a' + file as u8 + u8::from(skips_j))
    }

    /// The point straight ahead that is as far from Black as this one is from White.
    pub(super) fn mirror(self, extent: Vector, [file, rank, level]: Vector) -> Vector {
        let [files, ranks] = match self {
            Self::Hexagon => [0, extent[0] / 2 - file],
            Self::HexagonRows => [extent[1] / 2 - rank, 0],
            _ => [0, 0],
        };
        [file + files, extent[1] - 1 - rank + ranks, extent[2] - 1 - level]
    }

    /// How many armies a board of this shape seats, if they are more than two.
    pub fn sides(self) -> usize {
        if self == Self::Square { 4 } else { 3 }
    }

    /// A vector as the next of those armies sees it.
    pub(super) fn rotate_vector(self, [x, y, z]: Vector) -> Vector {
        match self {
            Self::Square => [y, -x, z],
            Self::Hexagon => [y, -x - y, z],
            Self::HexagonRows => [y - x, -x, z],
            Self::Triangle => [x, y, z + 1],
        }
    }

    /// The point that is to the next of those armies what this one is to White.
    pub(super) fn rotate_point(self, extent: Vector, point: Vector) -> Vector {
        if self == Self::Triangle {
            return triangles::rotated(point);
        }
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
        let [a, b] = [from, to].map(|point @ [file, rank, _]| match self {
            Self::Square => point,
            Self::Hexagon => [file, rank, file + rank],
            Self::HexagonRows => [file, rank, file - rank],
            Self::Triangle => triangles::ranks(point),
        });
        (0..3).map(|axis| (a[axis] - b[axis]).abs()).fold(0, i32::max)
    }

    /// Grows with the distance from the middle of the board.
    pub(super) fn remoteness(self, extent: Vector, point: Vector) -> i32 {
        let doubled: Vector = std::array::from_fn(|axis| 2 * point[axis] + 1 - extent[axis]);
        match self {
            Self::Square => doubled.iter().map(|axis| axis.abs()).sum(),
            Self::Triangle => triangles::remoteness(point),
            _ => self.distance([0; 3], doubled),
        }
    }

    pub(super) fn vectors(self, atom: Atom, has_levels: bool) -> Vec<Vector> {
        let thirds = match self {
            Self::Triangle => 0..=2,
            _ if has_levels => -2..=2,
            _ => 0..=0,
        };
        let near = thirds.flat_map(|z| (-3..=3).flat_map(move |y| (-3..=3).map(move |x| [x, y, z])));
        near.filter(|&vector| self.atom_of(vector) == Some(atom)).collect()
    }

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
