//! A network's numbers, with the game that they fit and how they came about.

use super::TERMS;
use super::layout::{Input, Layout};
use crate::variant::Variant;
use serde::{Deserialize, Serialize};

/// How many lanes a view may have.
pub const WIDTHS: [usize; 3] = [16, 32, 64];

/// What 1 is stored as in a row, in the head, and as a term's weight.
pub const ROW_SCALE: i32 = 256;
pub const HEAD_SCALE: i32 = 64;
pub const TERM_SCALE: i32 = 1024;

/// What tells one game from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub rules: Vec<String>,
    /// Each letter, with its moves.
    pub pieces: Vec<String>,
    pub cells: Vec<String>,
}

impl Identity {
    pub fn of(variant: &Variant) -> Self {
        let (spec, board) = (variant.spec(), &variant.spec().board);
        let mut identity = Self {
            name: variant.name(),
            rules: variant.rules.iter().map(|rule| rule.name.into()).collect(),
            pieces: spec.pieces.iter().map(|piece| format!("{} {}", piece.letter, piece.notation)).collect(),
            cells: board.cells.iter().map(|cell| board.name(cell).into()).collect(),
        };
        [&mut identity.rules, &mut identity.pieces, &mut identity.cells].into_iter().for_each(|names| names.sort());
        identity
    }

    /// Refuses any other game, in words that follow the name of a file.
    pub fn admit(&self, variant: &Variant) -> Result<(), String> {
        let (other, name) = (Self::of(variant), crate::words::one_line(&self.name));
        let difference = match () {
            () if self.name != other.name => return Err(format!("it is for {name}, not for {}", other.name)),
            () if self.cells != other.cells => "board",
            () if self.pieces != other.pieces => "set of pieces",
            () if self.rules != other.rules => "set of rules",
            () => return Ok(()),
        };
        Err(format!("it is for a game called {name} that has another {difference}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The program and its version.
    pub trainer: String,
    /// The game of the network that training started from.
    pub parent: Option<String>,
    /// How many networks in a row have each beaten the one before.
    pub generation: u32,
    /// What the last of them was fitted to.
    pub games: u64,
    pub positions: u64,
}

/// All of a weights file but its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub game: Identity,
    pub provenance: Provenance,
    pub width: usize,
    pub layout: Layout,
}

impl Header {
    pub fn numbers(&self) -> usize {
        (self.layout.size() + self.layout.armies) * self.width + TERMS
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub header: Header,
    /// A row for each input, then the head, with a row for each view from the viewer's on, then the terms' weights.
    pub numbers: Vec<i16>,
}

impl Weights {
    /// A network that corrects nothing.
    pub fn neutral(variant: &Variant, layout: Layout, width: usize) -> Self {
        let header = Header { game: Identity::of(variant), provenance: Provenance::default(), width, layout };
        Self { numbers: vec![0; header.numbers()], header }
    }

    pub fn is_neutral(&self) -> bool {
        self.numbers.iter().all(|&number| number == 0)
    }

    /// Whether it does more than weigh the terms of the derived evaluation anew.
    pub fn has_network(&self) -> bool {
        self.numbers[..self.numbers.len() - TERMS].iter().any(|&number| number != 0)
    }

    /// The terms' weights with no inputs, which makes a small file.
    pub fn terms_alone(&self) -> Self {
        let layout = Layout { armies: self.header.layout.armies, ..Layout::default() };
        let header = Header { layout, ..self.header.clone() };
        let mut numbers = vec![0; header.numbers() - TERMS];
        numbers.extend_from_slice(&self.numbers[self.numbers.len() - TERMS..]);
        Self { header, numbers }
    }

    /// A network scales the derived evaluation down, and makes up for it only in what it has seen. This gives the rules'
    /// own term its full weight back.
    pub fn trust_rules(&mut self) {
        let [whole, .., rules] = self.numbers.last_chunk_mut::<TERMS>().expect("the terms come last");
        *rules = (*rules).max(-*whole);
    }

    pub fn row(&self, index: usize) -> &[i16] {
        &self.numbers[index * self.header.width..][..self.header.width]
    }

    /// The same network on other inputs. One that is new takes after the plain form of its piece, or else is 0.
    pub fn adapted(&self, layout: &Layout) -> Result<Self, String> {
        let (old, width) = (&self.header.layout, self.header.width);
        if old.armies != layout.armies {
            return Err(format!("it is for {} players, not for {}", old.armies, layout.armies));
        }
        let find = |names: &[String], name: &str| names.iter().position(|other| other == name);
        let [cells, marks] = [(&old.cells, &layout.cells), (&old.marks, &layout.marks)]
            .map(|(old, new)| Vec::from_iter(new.iter().map(|name| find(old, name))));
        let plane = |name: &String| find(&old.planes, name).or_else(|| find(&old.planes, name.split(' ').next()?));
        let planes: Vec<Option<usize>> = layout.planes.iter().map(plane).collect();
        let source = |input: Input| match input {
            Input::Placed { plane, army, place } => {
                Some(Input::Placed { plane: planes[plane]?, army, place: cells[place]? })
            }
            Input::Mark { mark, army } => Some(Input::Mark { mark: marks[mark]?, army }),
        };
        let (mut numbers, nothing) = (Vec::new(), vec![0; width]);
        for input in layout.all() {
            numbers.extend_from_slice(source(input).map_or(&nothing, |input| self.row(old.index(input))));
        }
        numbers.extend_from_slice(&self.numbers[old.size() * width..]);
        Ok(Self { header: Header { layout: layout.clone(), ..self.header.clone() }, numbers })
    }
}
