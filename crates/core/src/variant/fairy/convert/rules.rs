//! The rules on what a turn may be, and on what a move does.

use super::super::config::Config;
use super::super::document::{array, by_army, string, table};
use super::super::piece_types::PieceType;
use super::super::refusal::Refusal;
use super::{Game, Rules};

/// The switches that are one of our rules each, with no settings.
const PLAIN: [(&str, &str); 2] = [("mustCapture", "must_capture"), ("piecePromotionOnCapture", "promotion_by_capture")];

/// The same, where they have an effect only on a true king.
const FOR_KINGS: [(&str, &str); 2] = [("flyingGeneral", "flying_general"), ("makpongRule", "standfast")];

/// The same, where they have an effect only with castling.
const FOR_CASTLING: [(&str, &str); 2] = [("chess960", "shuffle"), ("oppositeCastling", "opposite_castling")];

impl Game<'_> {
    pub(super) fn add_rules(&self, has_castling: bool, rules: &mut Rules) -> Result<(), Refusal> {
        self.add_switches(&PLAIN, rules);
        if has_castling {
            self.add_switches(&FOR_CASTLING, rules);
        }
        if self.has_king() {
            self.add_switches(&FOR_KINGS, rules);
            self.add_checking(rules);
        }
        if self.has_first_leaps() {
            rules.add("first_leap", "cambodianMoves", table());
        }
        self.add_royals(rules)?;
        self.add_immunity(rules)?;
        self.add_promotion_rules(rules);
        self.add_hands(rules)?;
        if self.config.is_on("pieceDrops") {
            self.add_drop_limits(rules);
        }
        self.add_walls(rules)?;
        self.add_passing(rules);
        self.add_blasts(rules)?;
        self.add_flips(rules);
        self.refuse_odd_enclosing()
    }

    pub(super) fn add_switches(&self, switches: &[(&'static str, &'static str)], rules: &mut Rules) {
        for &(key, name) in switches.iter().filter(|(key, _)| self.config.is_on(key)) {
            rules.add(name, key, table());
        }
    }

    fn add_checking(&self, rules: &mut Rules) {
        let config = self.config;
        if !config.is_on("checking") {
            rules.add("checkless", "checking", table().with("mate", false));
        } else if let Some([white, black]) = self.start.checks {
            rules.add("checks", "checkCounting", table().with("to_win", white.max(black)));
        }

        if !config.is_on("pieceDrops") {
            return;
        }
        if !config.is_on("dropChecks") {
            rules.add("quiet_drops", "dropChecks", table());
        } else if let Some(pawns) = self.symbols_of(PieceType::SHOGI_PAWN)
            && config.is_on("shogiPawnDropMateIllegal")
        {
            let settings = table().with("pieces", string(pawns)).with("may_check", true);
            rules.add("quiet_drops", "shogiPawnDropMateIllegal", settings);
        }
    }

    fn add_royals(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let config = self.config;
        let mut types = self.pseudo_royal_types();
        if self.symbols_of(PieceType::King).is_some() && self.is_king_promoted_to() {
            self.refuse_if(self.has_king(), "promotionPieceTypes", "promotion to a second king")?;
            types.insert(PieceType::King);
        } else if self.are_pseudo_royals_kings() {
            return Ok(());
        } else {
            types.remove(&PieceType::King);
        }

        if !types.is_empty() {
            let settings = table()
                .with("pieces", array(self.groups(&types)))
                .with("last", config.number("extinctionPieceCount") + 1)
                .with_switch("duple", config.is_on("dupleCheck"));
            rules.add("royals", "extinctionPseudoRoyal", settings);
        }
        Ok(())
    }

    fn add_immunity(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let mut types = self.config.types("mutuallyImmuneTypes");
        types.retain(|&piece_type| piece_type != PieceType::Any && !self.is_royal(piece_type));
        let cannons = self.symbols_of(PieceType::JANGGI_CANNON);
        types.remove(&PieceType::JANGGI_CANNON);
        let groups = self.groups(&types);

        if let Some(cannons) = cannons {
            self.refuse_if(!groups.is_empty(), "mutuallyImmuneTypes", "immune pieces together with janggi's cannons")?;
            let settings = table().with("pieces", array([string(cannons)])).with("as_hurdles", true);
            rules.add("immunity", "janggiCannon", settings);
        } else if !groups.is_empty() {
            rules.add("immunity", "mutuallyImmuneTypes", table().with("pieces", array(groups)));
        }
        Ok(())
    }

    fn add_promotion_rules(&self, rules: &mut Rules) {
        let mut limits = table();
        for (&piece_type, &limit) in &self.config.promotion_limits {
            if let Some(symbols) = self.symbols_of(piece_type) {
                limits = limits.with_if(limit > 0, &string(symbols), limit);
            }
        }
        if !limits.is_empty() {
            rules.add("stock", "promotionLimit", table().with("limits", limits));
        }
        if self.symbols_of(PieceType::PAWN).is_some() {
            self.add_switches(&[("sittuyinPromotion", "late_promotion")], rules);
        }
    }

    fn add_hands(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let config = self.config;
        if config.is_on("capturesToHand") {
            let keeps_promotion = config.is_on("dropLoop");
            let has_forms = self.kinds.iter().any(|kind| kind.base.is_some());
            self.refuse_if(keeps_promotion && has_forms, "dropLoop", "promoted forms in hand")?;
            rules.add("crazyhouse", "capturesToHand", table().with_if(keeps_promotion, "demote", false));
        }
        if self.has_gating() {
            rules.add("gating", "seirawanGating", table());
        }
        if !config.is_on("pieceDrops") {
            return Ok(());
        }

        if config.is_on("freeDrops") {
            self.refuse_if(self.kinds.len() != 1, "pieceDrops", "an endless supply of several kinds of piece")?;
            rules.add("supply", "pieceDrops", table().with("piece", string(&self.kinds[0].symbol)));
            return Ok(());
        }
        let has_form = |piece_type: &PieceType| self.kinds.iter().any(|kind| kind.base == Some(*piece_type));
        let is_odd = config.is_on("dropPromoted") && config.types("dropNoDoubled").iter().any(has_form);
        self.refuse_if(is_odd, "dropNoDoubled", "a limit for each file on men that are dropped promoted")?;

        let regions = self.regions("dropRegion");
        let settings = table()
            .with_if(regions != [self.board; 2], "cells", self.cells(regions))
            .with_switch("promoted", config.is_on("dropPromoted"))
            .with_switch("progress", config.is_on("capturesToHand"));
        rules.add("drops", "pieceDrops", settings);
        Ok(())
    }

    fn add_drop_limits(&self, rules: &mut Rules) {
        let config = self.config;
        if let Some(rule) = config.word("enclosingDrop") {
            let site = match rule {
                "reversi" => "flanking",
                "snort" => "away from foes",
                "top" => "falling",
                _ => "beside a friend",
            };
            let first = config.squares("enclosingDropStart") & self.board;
            let settings =
                table().with("where", string(site)).with_if(first.any(), "first", string(first.words(self.board)));
            rules.add("drop_sites", "enclosingDrop", settings);
        }

        if let Some(bishop) = self.kinds.iter().find(|kind| kind.piece_type == PieceType::BISHOP && kind.base.is_none())
            && config.is_on("dropOppositeColoredBishop")
        {
            let cells = self.cells(self.regions("dropRegion"));
            let settings = table().with("piece", string(&bishop.symbol)).with("cells", cells);
            rules.add("split_colours", "dropOppositeColoredBishop", settings);
        }

        if config.is_on("mustDrop") {
            let holding = self.symbols(&config.types("mustDropType"));
            let is_one_type = !holding.is_empty() && holding != "*";
            rules.add("must_drop", "mustDrop", table().with_if(is_one_type, "holding", string(holding)));
        }
    }

    fn add_walls(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let Some(rule) = self.config.word("wallingRule") else { return Ok(()) };
        self.refuse_if(self.config.is_on("wallOrMove"), "wallOrMove", "a wall in place of a move")?;
        self.refuse_if(self.config.is_on("pieceDrops"), "wallingRule", "walls together with drops")?;
        // For us a blast makes room for the wall, and for Fairy-Stockfish it does not.
        self.refuse_if(self.config.is_on("blastOnCapture"), "wallingRule", "walls together with blasts")?;
        // For us a wall can answer a check, and for Fairy-Stockfish it cannot.
        self.refuse_if(self.has_king(), "wallingRule", "walls with a king, which has to be a commoner")?;

        let site = match rule {
            "arrow" => "in reach",
            "past" => "origin",
            "edge" => "edge",
            _ => "anywhere",
        };
        let regions = self.regions("wallingRegion");
        let settings = table()
            .with_if(site != "anywhere", "where", string(site))
            .with_if(regions != [self.board; 2], "cells", self.cells(regions))
            .with_switch("duck", rule == "duck");
        rules.add("walls", "wallingRule", settings);
        Ok(())
    }

    fn add_passing(&self, rules: &mut Rules) {
        let always = self.config.by_colour("pass", Config::is_on);
        let if_stalemated = self.config.by_colour("passOnStalemate", Config::is_on);
        let when = [0, 1].map(|colour| match (always[colour], if_stalemated[colour]) {
            (true, _) => "always",
            (false, true) => "stalemated",
            (false, false) => "never",
        });
        if when != ["never"; 2] {
            let key = if always.contains(&true) { "pass" } else { "passOnStalemate" };
            rules.add("pass", key, table().with("when", by_army(when.map(string))));
        }
    }

    fn add_blasts(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let config = self.config;
        let petrified = self.symbols(&config.types("petrifyOnCaptureTypes"));
        if !petrified.is_empty() {
            rules.add("petrify", "petrifyOnCaptureTypes", table().with("pieces", string(&petrified)));
        }
        if !config.is_on("blastOnCapture") {
            return Ok(());
        }

        self.refuse_if(self.has_king(), "blastOnCapture", "blasts with a king, which has to be a commoner")?;
        let petrifies_all = config.is_on("petrifyBlastPieces") && !petrified.is_empty();
        self.refuse_if(petrifies_all, "petrifyBlastPieces", "a blast that turns men to stone")?;
        let immune = self.symbols(&config.types("blastImmuneTypes"));
        let settings = table().with("sheltered", string(self.symbols(&[PieceType::PAWN].into()))).with_if(
            !immune.is_empty(),
            "immune",
            string(immune),
        );
        rules.add("atomic", "blastOnCapture", settings);
        Ok(())
    }

    /// In these games Fairy-Stockfish allows drops that its own description of the rule does not.
    fn refuse_odd_enclosing(&self) -> Result<(), Refusal> {
        let rule = self.config.text("enclosingDrop");
        let has_stars = self.start.stars.any();
        self.refuse_if(
            rule == "reversi" && has_stars,
            "enclosingDrop",
            "reversi beside walls as Fairy-Stockfish does",
        )?;
        self.refuse_if(rule == "anyside", "enclosingDrop", "drops from any side as Fairy-Stockfish does")
    }

    fn add_flips(&self, rules: &mut Rules) {
        let men = match self.config.word("flipEnclosedPieces") {
            Some("reversi") => "flanked",
            Some("quadwrangle") => "adjacent if backed",
            Some("ataxx") => "adjacent",
            _ => return,
        };
        rules.add("flip", "flipEnclosedPieces", table().with("men", string(men)));
    }
}
