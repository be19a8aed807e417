//! Fairy-Stockfish's types of piece. Its rules name types, whatever letters they have.

use std::collections::BTreeSet;

/// The key of each type that has moves of its own, with those moves.
const PREDEFINED: [(&str, &str); 36] = [
    ("pawn", "fmWfceFifmnD"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

const CUSTOM_KEY: &str = "customPiece";
const CUSTOM_TYPES: u8 = 25;

/// In the order in which a section's pieces are defined, which decides who keeps a letter that is given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PieceType {
    /// By its index in the table.
    Predefined(u8),
    Custom(u8),
    King,
    /// A star in a set of types.
    Any,
}

pub(super) type Types = BTreeSet<PieceType>;

impl PieceType {
    pub const PAWN: Self = Self::Predefined(0);
    pub const BISHOP: Self = Self::Predefined(2);
    pub const ROOK: Self = Self::Predefined(3);
    pub const SHOGI_PAWN: Self = Self::Predefined(18);
    pub const JANGGI_CANNON: Self = Self::Predefined(27);
    pub const SOLDIER: Self = Self::Predefined(28);
    pub const WAZIR: Self = Self::Predefined(33);

    /// The type that a key such as `shogiPawn` or `customPiece3` defines.
    pub fn of_key(key: &str) -> Option<Self> {
        if let Some(number) = key.strip_prefix(CUSTOM_KEY) {
            return number.parse().ok().filter(|number| (1..=CUSTOM_TYPES).contains(number)).map(Self::Custom);
        }
        let index = PREDEFINED.iter().position(|&(name, _)| name == key);
        index.map(|index| Self::Predefined(index as u8)).or((key == "king").then_some(Self::King))
    }

    /// Its moves in Fairy-Stockfish's Betza notation, unless a section gives others.
    pub fn moves(self) -> &'static str {
        match self {
            Self::Predefined(index) => PREDEFINED[usize::from(index)].1,
            Self::King => "K",
            Self::Custom(_) | Self::Any => "",
        }
    }

    /// Its key as words, such as "shogi pawn". A custom type has none.
    pub fn name(self) -> Option<String> {
        let key = match self {
            Self::Predefined(index) => PREDEFINED[usize::from(index)].0,
            Self::King => "king",
            Self::Custom(_) | Self::Any => return None,
        };
        let spell = |c: char| if c.is_uppercase() { format!(" {}", c.to_lowercase()) } else { c.into() };
        Some(key.chars().map(spell).collect())
    }

    pub fn is_in(self, types: &Types) -> bool {
        types.contains(&self) || types.contains(&Self::Any)
    }
}
