//! `hensoku.Variant`

use crate::records::{Record, records};
use crate::value_error;
use hensoku::{Piece, VariantFile};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const DEFAULT_GAME: &str = "chess";
/// More than a variant file may have, so that an endless one is refused as too long.
const MAX_READ_BYTES: u64 = 2 << 20;

/// The rules of a game: a built-in one by its name or alias, or a combination such as "circe+grid".
#[pyclass(module = "hensoku", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Variant(pub hensoku::Variant);

/// An argument that names a game.
pub enum VariantOrName {
    Default,
    Name(String),
    Variant(hensoku::Variant),
}

#[pymethods]
impl Variant {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        hensoku::Variant::load(name).map(Self).map_err(value_error)
    }

    /// A game from the text of a variant file, in TOML or as Fairy-Stockfish's variants.ini.
    ///
    /// `name` chooses among several games, or combines one with others.
    #[classmethod]
    #[pyo3(signature = (text, name = None))]
    fn from_text(_class: &Bound<PyType>, text: &str, name: Option<&str>) -> PyResult<Self> {
        hensoku::Variant::from_text(text, name).map(Self).map_err(value_error)
    }

    /// The same from a file. Its games may inherit from those of the files in `parents`.
    #[classmethod]
    #[pyo3(signature = (path, name = None, *, parents = Vec::new()), text_signature = "($cls, path, name=None, *, parents=())")]
    fn from_file(_class: &Bound<PyType>, path: PathBuf, name: Option<&str>, parents: Vec<PathBuf>) -> PyResult<Self> {
        let files = parents.iter().chain([&path]).map(|path| read(path)).collect::<io::Result<Vec<_>>>()?;
        hensoku::Variant::from_files(&files, name).map(Self).map_err(value_error)
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<PyType>, files: Vec<(String, String)>, name: &str) -> PyResult<Self> {
        let files: Vec<_> = files.into_iter().map(|(name, text)| VariantFile { name, text }).collect();
        hensoku::Variant::from_files(&files, Some(name)).map(Self).map_err(value_error)
    }

    /// Such as "capablanca+atomic".
    #[getter]
    fn name(&self) -> String {
        self.0.name()
    }

    /// The name for people.
    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    /// The seats' names, in the order of play.
    #[getter]
    fn seats(&self) -> Vec<String> {
        self.0.seats()
    }

    /// The names of the board's cells, from the first seat's left corner, rank by rank.
    #[getter]
    fn cells(&self) -> Vec<String> {
        self.0.cells()
    }

    /// The kinds of men.
    #[getter]
    fn pieces(&self) -> Vec<Record<Piece>> {
        records(self.0.pieces())
    }

    /// Whether dice are rolled.
    #[getter]
    fn has_dice(&self) -> bool {
        self.0.has_dice()
    }

    /// Whether men can be held in hand.
    #[getter]
    fn has_hands(&self) -> bool {
        self.0.has_hands()
    }

    /// Whether men are hidden, throughout or while they are set up.
    #[getter]
    fn has_secrets(&self) -> bool {
        self.0.has_secrets()
    }

    /// Whether it is played from random arrays, as Chess960 is.
    #[getter]
    fn is_shuffled(&self) -> bool {
        self.0.is_shuffled()
    }

    /// The rules in words, in Markdown.
    fn rules(&self) -> String {
        self.0.rules()
    }

    fn __repr__(&self) -> String {
        format!("Variant('{}')", self.0.name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let files: Vec<_> = self.0.files().iter().map(|file| (file.name.as_str(), file.text.as_str())).collect();
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((unpickle, (files, self.0.name())).into_pyobject(py)?.into_any())
    }
}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.name().hash(state);
    }
}

fn read(path: &Path) -> io::Result<VariantFile> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_READ_BYTES).read_to_end(&mut bytes));
    read.map_err(|cause| io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display())))?;
    Ok(VariantFile { name: path.display().to_string(), text: String::from_utf8_lossy(&bytes).into() })
}

impl VariantOrName {
    pub fn load(self) -> PyResult<hensoku::Variant> {
        match self {
            Self::Default => hensoku::Variant::load(DEFAULT_GAME).map_err(value_error),
            Self::Name(name) => hensoku::Variant::load(&name).map_err(value_error),
            Self::Variant(variant) => Ok(variant),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for VariantOrName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<pyo3::types::PyString>() {
            return object.extract().map(Self::Name);
        }
        match object.cast::<Variant>() {
            Ok(variant) => Ok(Self::Variant(variant.get().0.clone())),
            Err(_) => Err(PyTypeError::new_err("a game is given by its name, or as a Variant")),
        }
    }
}
