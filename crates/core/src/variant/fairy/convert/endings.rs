//! The rules on how a game ends.

use super::super::config::Config;
use super::super::document::{Table, array, string, table};
use super::super::piece_types::PieceType;
use super::super::refusal::Refusal;
use super::{Game, Rules, is_any};

/// The switches that are one of our rules each, and have an effect only on a true king.
const FOR_KINGS: [(&str, &str); 3] =
    [("perpetualCheckIllegal", "perpetual_check"), ("bikjangRule", "bikjang"), ("shatarMateRule", "shak")];

/// Each switch with our word for its lines.
const LINES: [(&str, &str); 3] =
    [("connectHorizontal", "ranks"), ("connectVertical", "files"), ("connectDiagonal", "diagonals")];

const PATTERNS: [(&str, &str); 3] = [("connectN", "in_a_row"), ("connectNxN", "square"), ("collinearN", "on_a_line")];

const JANGGI_POINTS: [(&str, i32); 6] =
    [("rook", 13), ("janggiCannon", 7), ("horse", 5), ("janggiElephant", 3), ("wazir", 3), ("soldier", 2)];

impl Game<'_> {
    pub(super) fn add_endings(&self, has_castling: bool, rules: &mut Rules) -> Result<(), Refusal> {
        let config = self.config;
        self.add_extinction(rules)?;
        self.add_flags(rules);
        if let Some(rights) = config.word("castlingWins").filter(|&rights| has_castling && rights != "-") {
            rules.add("castling_wins", "castlingWins", table().with("rights", string(rights.replace(' ', ""))));
        }
        self.add_connections(rules);

        if config.is_on("stalematePieceCount") && config.text("stalemateValue") != "draw" {
            let winner = if config.text("stalemateValue") == "win" { "fewer" } else { "more" };
            rules.add("head_count", "stalematePieceCount", table().with("winner", string(winner)));
        }
        if self.has_king() {
            self.add_switches(&FOR_KINGS, rules);
        }
        if config.word("chasingRule").is_some() && self.has_king() {
            rules.add("perpetual_chase", "chasingRule", table());
        }
        if let Some(style) = config.word("countingRule").filter(|_| self.has_king()) {
            rules.add("counting", "countingRule", table().with("as_in", string(style)));
        }
        self.add_switches(&[("moveRepetitionIllegal", "shuttling")], rules);
        self.add_repetition(rules);
        self.add_tiebreak(rules);
        Ok(())
    }

    /// Pseudo-royal men are mated and not captured, so only a blast can end them.
    fn add_extinction(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let config = self.config;
        let types = config.types("extinctionPieceTypes");
        let result = config.word("extinctionValue");
        if config.is_on("extinctionPseudoRoyal") {
            let is_odd = config.is_on("blastOnCapture") && (result != Some("loss") || !self.are_pseudo_royals_kings());
            return self.refuse_if(is_odd, "extinctionPseudoRoyal", "blasts unless one royal man decides the game");
        }
        let Some(result) = result.filter(|_| !types.is_empty()) else { return Ok(()) };

        let groups = self.groups(&types);
        self.refuse_if(
            groups.len() < types.len(),
            "extinctionPieceTypes",
            "the extinction of a piece that is not there",
        )?;
        let left = config.number("extinctionPieceCount");
        let opponent_has = config.number("extinctionOpponentPieceCount");
        let settings = table()
            .with("pieces", array(groups))
            .with_if(left > 0, "left", left)
            .with_if(opponent_has > 0, "opponent_has", opponent_has)
            .with_switch("last_reply", config.is_on("extinctionClaim"))
            .with_if(result != "loss", "result", string(result));
        rules.add("extinction", "extinctionValue", settings);
        Ok(())
    }

    fn add_flags(&self, rules: &mut Rules) {
        let config = self.config;
        let regions = self.regions("flagRegion");
        if !is_any(regions) {
            return;
        }

        let count = config.number("flagPieceCount").max(1);
        let are_kings = config.by_colour("flagPiece", Config::types).iter().all(|own| own.contains(&PieceType::King));
        let settings = table().with("cells", self.cells(regions)).with_switch("last_reply", config.is_on("flagMove"));
        if are_kings && self.has_king() && count == 1 && !config.is_on("flagPieceSafe") {
            return rules.add("goal", "flagRegion", settings);
        }
        let settings = settings
            .with("pieces", self.symbols_by_army("flagPiece"))
            .with_if(count > 1, "count", count)
            .with_switch("or_filled", config.is_on("flagPieceBlockedWin"))
            .with_switch("safe", config.is_on("flagPieceSafe"));
        rules.add("arrival", "flagRegion", settings);
    }

    fn add_connections(&self, rules: &mut Rules) {
        let config = self.config;
        let mut patterns = PATTERNS.into_iter().filter(|(key, _)| config.number(key) > 0).peekable();
        if let Some(&(first_key, _)) = patterns.peek() {
            let settings = patterns.fold(table(), |settings, (key, name)| settings.with(name, config.number(key)));
            rules.add("alignment", first_key, self.with_lines(settings));
        }

        let from = self.regions("connectRegion1");
        let to = self.regions("connectRegion2");
        if is_any(from) && is_any(to) {
            // Fairy-Stockfish follows a chain in only one direction along each line.
            let settings = table().with("from", self.cells(from)).with("to", self.cells(to)).with("one_way", true);
            rules.add("connection", "connectRegion1", self.with_lines(settings));
        }
    }

    /// Adds the settings that an alignment and a connection share.
    fn with_lines(&self, settings: Table) -> Table {
        let config = self.config;
        let lines: Vec<String> =
            LINES.iter().filter(|(key, _)| config.is_on(key)).map(|(_, word)| string(word)).collect();
        let pieces = self.symbols(&config.types("connectPieceTypes"));
        let result = config.text("connectValue");
        settings
            .with_if(lines.len() < LINES.len(), "along", array(lines))
            .with_if(pieces != "*", "pieces", string(pieces))
            .with_if(result != "win", "result", string(result))
    }

    /// The value is that for the side to move, or for White if it is absolute.
    fn add_repetition(&self, rules: &mut Rules) {
        let loser = match (self.config.text("nFoldValue"), self.config.is_on("nFoldValueAbsolute")) {
            ("win", false) => "repeater",
            ("loss", false) => "opponent",
            ("win", true) => "black",
            ("loss", true) => "white",
            _ => return,
        };
        if self.config.number("nFoldRule") > 0 {
            rules.add("repetition_loss", "nFoldValue", table().with("loser", string(loser)));
        }
    }

    fn add_tiebreak(&self, rules: &mut Rules) {
        let settings = match self.config.word("materialCounting") {
            Some("janggi") => self.janggi_points().with("komi", 1).with("equal", string("black")),
            Some("unweighted") => table().with("points", table().with(&string("*"), 1)),
            Some("whitedrawodds") => table().with("equal", string("white")),
            Some("blackdrawodds") => table().with("equal", string("black")),
            _ => table(),
        };
        let settings = settings.with_switch("full_board", self.config.is_on("adjudicateFullBoard"));
        if !settings.is_empty() {
            rules.add("tiebreak", "materialCounting", settings);
        }
    }

    fn janggi_points(&self) -> Table {
        let mut points = table();
        for (key, worth) in JANGGI_POINTS {
            if let Some(symbols) = PieceType::of_key(key).and_then(|piece_type| self.symbols_of(piece_type)) {
                points = points.with(&string(symbols), worth);
            }
        }
        table().with_if(!points.is_empty(), "points", points)
    }
}
