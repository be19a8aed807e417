//! Reads the settings of a variant file that name a game's pieces, moves and cells.

use super::Spec;
use crate::board::{Army, PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::piece::{Kind, Motion, betza, kind_lettered};
use crate::words::{did_you_mean, quoted};

impl Spec {
    /// Reads piece letters such as `"QRBN"`, in the order given.
    pub fn read_kinds(&self, setting: &Setting) -> Read<Vec<Kind>> {
        let letters = setting.texts()?.concat();
        let known: String = self.pieces.iter().map(|piece| piece.letter).collect();
        let unknown =
            |letter: char| setting.error(format!("no piece has the letter {letter:?}; the pieces are {known}"));
        let letters = letters.chars().filter(|&letter| letter != ',' && !letter.is_whitespace());
        letters.map(|letter| kind_lettered(&self.pieces, letter).ok_or_else(|| unknown(letter))).collect()
    }

    pub fn read_motions(&self, setting: &Setting) -> Read<Vec<Motion>> {
        betza::parse(setting.text()?, &self.board).map_err(|cause| setting.error(cause))
    }

    pub fn read_kind(&self, setting: &Setting) -> Read<Kind> {
        match self.read_kinds(setting)?[..] {
            [kind] => Ok(kind),
            _ => Err(setting.error("expected the letter of one piece")),
        }
    }

    /// Reads cells for each army: one text, which is White's and is mirrored for the others, or a table by army.
    pub fn read_regions(&self, setting: &Setting) -> Read<PerArmy<Region>> {
        let mut regions = PerArmy::<Region>::default();
        let names: Vec<String> = self.board.armies().map(|army| self.board.army_name(army).to_lowercase()).collect();
        if setting.is_table() {
            setting.allow(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        }
        for (army, name) in self.board.armies().zip(&names) {
            regions[army] = match setting.is_table() {
                true => self.read_cells(setting.require(name)?, army, |region| region)?,
                false => self.read_cells(setting, army, |region| self.board.region_for(army, region))?,
            };
        }
        Ok(regions)
    }

    fn read_cells(&self, setting: &Setting, army: Army, orient: impl Fn(Region) -> Region) -> Read<Region> {
        if setting.is_switch(false) {
            return Ok(Region::NONE);
        }
        let mut cells = Region::NONE;
        for word in setting.texts()?.join(" ").split([' ', ',', '\n', '\t']).filter(|word| !word.is_empty()) {
            let named = self.regions.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            let region = named.map(|(_, regions)| regions[army]).or_else(|| self.board.region_named(word).map(&orient));
            cells |= region.ok_or_else(|| {
                let known = self.regions.iter().map(|(name, _)| name.as_str()).chain(["centre", "last"]);
                setting.error(format!("{} names no cell of this board{}", quoted(word), did_you_mean(word, known)))
            })?;
        }
        Ok(cells)
    }
}
