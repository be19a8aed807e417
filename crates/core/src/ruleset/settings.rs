//! Reads the settings of a variant file that name a game's pieces, moves and cells.

use super::Spec;
use crate::board::{Army, PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::piece::{Kind, Motion, betza, kind_of_letter};
use crate::words::{did_you_mean, quoted};

impl Spec {
    /// Reads piece letters such as `"QRBN"`, in the order given.
    pub fn read_kinds(&self, setting: &Setting) -> Read<Vec<Kind>> {
        let mut kinds = Vec::new();
        for letter in setting.texts()?.concat().chars() {
            if letter == ',' || letter.is_whitespace() {
                continue;
            }
            let Some(kind) = kind_of_letter(&self.pieces, letter) else {
                let known: String = self.pieces.iter().map(|piece| piece.letter).collect();
                return Err(setting.error(format!("no piece has the letter {letter:?}; the pieces are {known}")));
            };
            kinds.push(kind);
        }
        Ok(kinds)
    }

    /// Reads moves in Betza notation.
    pub fn read_motions(&self, setting: &Setting) -> Read<Vec<Motion>> {
        betza::parse(setting.text()?, &self.board).map_err(|cause| setting.error(cause))
    }

    /// Reads the letter of one piece.
    pub fn read_kind(&self, setting: &Setting) -> Read<Kind> {
        match self.read_kinds(setting)?[..] {
            [kind] => Ok(kind),
            _ => Err(setting.error("expected the letter of one piece")),
        }
    }

    /// Reads cells for each army: one text, which is White's and is mirrored for the others, or a table by army.
    pub fn read_regions(&self, setting: &Setting) -> Read<PerArmy<Region>> {
        let mut regions = PerArmy::<Region>::default();
        if !setting.is_table() {
            for army in self.board.armies() {
                regions[army] = self.read_cells(setting, army, |region| self.board.region_for(army, region))?;
            }
            return Ok(regions);
        }

        let names: Vec<String> = self.board.armies().map(|army| self.board.army_name(army).to_lowercase()).collect();
        setting.allow(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        for (army, name) in self.board.armies().zip(&names) {
            regions[army] = self.read_cells(setting.require(name)?, army, |region| region)?;
        }
        Ok(regions)
    }

    /// Reads one army's cells. `orient` applies to the board's own names, since the file's regions are by army already.
    fn read_cells(&self, setting: &Setting, army: Army, orient: impl Fn(Region) -> Region) -> Read<Region> {
        if setting.is_switch(false) {
            return Ok(Region::NONE);
        }

        let text = setting.texts()?.join(" ");
        let mut cells = Region::NONE;
        for word in text.split([' ', ',', '\n', '\t']).filter(|word| !word.is_empty()) {
            if let Some((_, regions)) = self.regions.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                cells |= regions[army];
            } else if let Some(region) = self.board.region_named(word) {
                cells |= orient(region);
            } else {
                let known = self.regions.iter().map(|(name, _)| name.as_str()).chain(["centre", "last"]);
                let hint = did_you_mean(word, known);
                return Err(setting.error(format!("{} names no cell of this board{hint}", quoted(word))));
            }
        }
        Ok(cells)
    }
}
