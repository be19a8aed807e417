//! Reads the settings of a variant file that name a game's pieces, moves and cells.

use super::Spec;
use crate::board::{Army, PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::piece::{Kind, Kinds, Motion, PROMOTED_SIGN, betza, kind_of_symbol, symbols};
use crate::words::{did_you_mean, quoted};

const ALL_KINDS: &str = "*";

impl Spec {
    /// Reads piece symbols such as `"QRBN"` or `"G +P"`, in the order given. A star stands for all.
    pub fn read_kinds(&self, setting: &Setting) -> Read<Vec<Kind>> {
        self.kinds_in(&setting.texts()?.concat(), setting)
    }

    /// `read_kinds`, as a set.
    pub fn read_kind_set(&self, setting: &Setting) -> Read<Kinds> {
        Ok(self.read_kinds(setting)?.into_iter().collect())
    }

    /// `read_kind_set` for a key of a table. Without the key, it is all kinds.
    pub fn read_kinds_or_all(&self, table: &Setting, key: &str) -> Read<Kinds> {
        table.read_or(key, self.kinds().collect(), |setting| self.read_kind_set(setting))
    }

    /// The kinds that a text names. An error points at `setting`.
    pub fn kinds_in(&self, text: &str, setting: &Setting) -> Read<Vec<Kind>> {
        if text.trim() == ALL_KINDS {
            return Ok(self.kinds().collect());
        }

        let mut kinds = Vec::new();
        let text: String = text.chars().filter(|&letter| letter != ',' && !letter.is_whitespace()).collect();
        for symbol in text.split_inclusive(|letter| letter != PROMOTED_SIGN) {
            let Some(kind) = kind_of_symbol(&self.pieces, symbol) else {
                let known = symbols(&self.pieces);
                return Err(setting.error(format!("no piece has the letter '{symbol}'; the pieces are {known}")));
            };
            kinds.push(kind);
        }
        Ok(kinds)
    }

    /// Reads groups of kinds whose men are counted together. Each item of a list is a group, and so is a star.
    /// In any other text each kind is a group by itself.
    pub fn read_groups(&self, setting: &Setting) -> Read<Vec<Kinds>> {
        if setting.is_list() || setting.text()? == ALL_KINDS {
            return setting.items().iter().map(|item| self.read_kind_set(item)).collect();
        }
        Ok(self.read_kinds(setting)?.into_iter().map(|kind| Kinds::NONE.with(kind)).collect())
    }

    /// Reads kinds for each army: one text for all, or a table by army.
    pub fn read_kinds_by_army(&self, setting: &Setting) -> Read<PerArmy<Kinds>> {
        let mut kinds = PerArmy::<Kinds>::default();
        for army in self.board.armies() {
            kinds[army] = self.read_kind_set(self.part_for(army, setting)?)?;
        }
        Ok(kinds)
    }

    /// An army's entry in a table by army. Any other setting is for all armies.
    pub fn part_for<'a>(&self, army: Army, setting: &'a Setting) -> Read<&'a Setting> {
        if !setting.is_table() {
            return Ok(setting);
        }
        let names: Vec<String> = self.board.armies().map(|army| self.board.army_name(army).to_lowercase()).collect();
        setting.allow(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        setting.require(&names[army.index()])
    }

    /// Reads moves in Betza notation.
    pub fn read_motions(&self, setting: &Setting) -> Read<Vec<Motion>> {
        betza::parse(setting.text()?, &self.board).map_err(|cause| setting.error(cause))
    }

    /// The kinds that have these moves, for a rule that knows its pieces by how they go, whatever their letters.
    pub fn kinds_moving_as(&self, notation: &str) -> Kinds {
        let Ok(motions) = betza::parse(notation, &self.board) else { return Kinds::NONE };
        self.kinds().filter(|&kind| self.piece(kind).has_motions(&motions)).collect()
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
        for army in self.board.armies() {
            let orient = |region| if setting.is_table() { region } else { self.board.region_for(army, region) };
            regions[army] = self.read_cells(self.part_for(army, setting)?, army, orient)?;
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
