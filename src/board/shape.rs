//! What differs between lattices of squares and of hexagons.

/// A point or a direction: file, rank, level.
pub type Vector = [i32; 3];

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    /// A hexagon of hexagons in axial coordinates, with files that run straight from White to Black.
    Hexagon,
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
        let inside = (0..3).all(|axis| (0..extent[axis]).contains(&point[axis]));
        let radius = extent[0] / 2;
        inside && (self == Self::Square || (point[0] + point[1] - 2 * radius).abs() <= radius)
    }

    pub(super) fn rank(self, extent: Vector, [file, rank, _]: Vector) -> i32 {
        match self {
            Self::Square => rank,
            Self::Hexagon => rank - (extent[0] / 2 - file).max(0),
        }
    }

    pub(super) fn file_letter(self, file: i32) -> char {
        let skips_j = self == Self::Hexagon && file >= 9;
        char::from(b'a' + file as u8 + u8::from(skips_j))
    }

    /// The point in the same file, as far from Black as this one is from White.
    pub(super) fn mirror(self, extent: Vector, [file, rank, level]: Vector) -> Vector {
        let shear = if self == Self::Hexagon { extent[0] / 2 - file } else { 0 };
        [file, extent[1] - 1 - rank + shear, extent[2] - 1 - level]
    }

    pub(super) fn colour(self, [file, rank, _]: Vector) -> i32 {
        match self {
            Self::Square => (file + rank) % 2,
            Self::Hexagon => (file - rank).rem_euclid(3),
        }
    }

    pub(super) fn length(self, [file, rank, level]: Vector) -> i32 {
        let third = if self == Self::Hexagon { file + rank } else { level };
        file.abs().max(rank.abs()).max(third.abs())
    }

    pub(super) fn vectors(self, atom: Atom, has_levels: bool) -> Vec<Vector> {
        let levels = if has_levels { -2..=2 } else { 0..=0 };
        let near = levels.flat_map(|z| (-3..=3).flat_map(move |y| (-3..=3).map(move |x| [x, y, z])));
        near.filter(|&vector| self.atom_of(vector) == Some(atom)).collect()
    }

    fn atom_of(self, vector: Vector) -> Option<Atom> {
        let [x, y, _] = vector;
        match self {
            Self::Square => match vector.iter().map(|axis| axis * axis).sum() {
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
        assert_eq!(counts(Shape::Hexagon, false), [6, 6, 12]);
        assert_eq!(counts(Shape::Square, true), [14, 12, 24]);
    }
}
