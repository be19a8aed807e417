//! The keys of a `variants.ini`: what each takes, and what it sets.

use super::piece_types::PieceType;

/// What follows a key that is for one side.
pub(super) const COLOURS: [&str; 2] = ["White", "Black"];

/// What a key takes.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Switch,
    Number,
    Rank,
    File,
    Text,
    Word(&'static [&'static str]),
    Squares,
    /// A letter, or a dash for none.
    Type,
    Types,
    /// Pairs such as `p:g`.
    Promotions,
    /// Pairs such as `q:1`.
    Limits,
    /// A letter, and perhaps moves.
    Piece(PieceType),
    /// The squares of one type for one side.
    Mobility(PieceType, usize),
    /// The old way to give the promotion zone.
    PromotionRank,
    /// The old way to give the ranks of double steps.
    DoubleStepRank,
    /// The old way to have men fall.
    DropOnTop,
    /// It bears on pictures or on the evaluation, and not on the rules.
    Cosmetic,
}

/// A section's keys take effect in this order, wherever they stand. So the narrower one has the last word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Board,
    Piece(PieceType),
    Shorthand,
    BothColours,
    Plain,
}

pub(super) struct Key {
    pub stage: Stage,
    pub form: Form,
    /// The settings that take its value.
    pub targets: Vec<String>,
}

const RESULTS: Form = Form::Word(&["win", "loss", "draw"]);
const ENCLOSING: Form = Form::Word(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"]);

const SWITCHES: &str = "\
    chess960 twoBoards sittuyinPromotion piecePromotionOnCapture mandatoryPawnPromotion mandatoryPiecePromotion \
    pieceDemotion blastOnCapture petrifyBlastPieces doubleStep castling castlingDroppedPiece oppositeCastling checking \
    dropChecks mustCapture mustDrop pieceDrops dropLoop capturesToHand firstRankPawnDrops promotionZonePawnDrops \
    sittuyinRookDrop dropOppositeColoredBishop dropPromoted immobilityIllegal gating wallOrMove seirawanGating \
    cambodianMoves makpongRule flyingGeneral nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal \
    stalematePieceCount shogiPawnDropMateIllegal shatarMateRule bikjangRule extinctionClaim extinctionPseudoRoyal \
    dupleCheck flagPieceBlockedWin flagMove flagPieceSafe checkCounting connectVertical connectHorizontal \
    connectDiagonal adjudicateFullBoard";

const NUMBERS: &str = "\
    dropNoDoubledCount nMoveRule nFoldRule extinctionPieceCount extinctionOpponentPieceCount flagPieceCount connectN \
    connectNxN collinearN";

const FILES: &str = "\
    castlingKingsideFile castlingQueensideFile castlingKingFile castlingRookKingsideFile castlingRookQueensideFile";

/// The keys that are the same for both sides.
const PLAIN: [(Form, &str); 19] = [
    (Form::Switch, SWITCHES),
    (Form::Number, NUMBERS),
    (Form::File, FILES),
    (Form::Rank, "castlingRank soldierPromotionRank"),
    (Form::Text, "startFen castlingWins"),
    (Form::Squares, "enclosingDropStart diagonalLines"),
    (Form::Type, "mustDropType dropNoDoubled"),
    (Form::Types, "blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes extinctionPieceTypes connectPieceTypes"),
    (Form::Promotions, "promotedPieceType"),
    (Form::Limits, "promotionLimit"),
    (RESULTS, "nFoldValue stalemateValue checkmateValue connectValue"),
    (ENCLOSING, "enclosingDrop flipEnclosedPieces"),
    (Form::Word(&["win", "loss", "draw", "none"]), "extinctionValue"),
    (Form::Word(&["arrow", "duck", "edge", "past", "static", "none"]), "wallingRule"),
    (Form::Word(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"]), "materialCounting"),
    (Form::Word(&["makruk", "cambodian", "asean", "none"]), "countingRule"),
    (Form::Word(&["axf", "none"]), "chasingRule"),
    (Form::Cosmetic, "variantTemplate pieceToCharTable pocketSize"),
    (Form::Cosmetic, "pieceValueMg pieceValueEg"),
];

/// The keys that set both sides, or one if its colour follows.
const BOTH_OR_ONE: [(Form, &str); 4] = [
    (Form::Switch, "pass passOnStalemate"),
    (Form::Squares, "enPassantRegion wallingRegion flagRegion"),
    (Form::Type, "castlingKingPiece flagPiece"),
    (Form::Types, "promotionPawnTypes promotionPieceTypes enPassantTypes nMoveRuleTypes castlingRookPieces"),
];

/// The keys that a colour has to follow.
const ONE_COLOUR: [(Form, &str); 1] =
    [(Form::Squares, "promotionRegion doubleStepRegion tripleStepRegion dropRegion connectRegion1 connectRegion2")];

/// Old names and shorthands, with the keys that they stand for.
const SHORTHANDS: [(&str, Form, &str); 10] = [
    ("pawnTypes", Form::Types, "promotionPawnTypes enPassantTypes nMoveRuleTypes"),
    ("castlingRookPiece", Form::Types, "castlingRookPieces"),
    ("whiteFlag", Form::Squares, "flagRegionWhite"),
    ("blackFlag", Form::Squares, "flagRegionBlack"),
    ("whiteDropRegion", Form::Squares, "dropRegionWhite"),
    ("blackDropRegion", Form::Squares, "dropRegionBlack"),
    ("promotionRank", Form::PromotionRank, "promotionRegionWhite promotionRegionBlack"),
    ("doubleStepRank", Form::DoubleStepRank, "doubleStepRegionWhite doubleStepRegionBlack"),
    ("doubleStepRankMin", Form::DoubleStepRank, "doubleStepRegionWhite doubleStepRegionBlack"),
    ("dropOnTop", Form::DropOnTop, "enclosingDrop"),
];

/// What some of Fairy-Stockfish's own games have, and pass on to their heirs, but no file can set.
const BUILT_IN_ONLY: [(Form, &str); 1] = [(Form::Switch, "freeDrops wazirKing")];

impl Key {
    pub fn named(name: &str, is_built_in: bool) -> Option<Self> {
        let own = |stage, form| Some(Self { stage, form, targets: vec![name.into()] });
        match name {
            "maxRank" => return own(Stage::Board, Form::Rank),
            "maxFile" => return own(Stage::Board, Form::File),
            _ => {}
        }
        if let Some(piece_type) = PieceType::of_key(name) {
            return own(Stage::Piece(piece_type), Form::Piece(piece_type));
        }
        if let Some(&(_, form, keys)) = SHORTHANDS.iter().find(|&&(shorthand, _, _)| shorthand == name) {
            return Some(Self { stage: Stage::Shorthand, form, targets: keys.split(' ').flat_map(targets).collect() });
        }
        if let Some(form) = form_in(&BOTH_OR_ONE, name) {
            return Some(Self { stage: Stage::BothColours, form, targets: targets(name) });
        }

        let hidden = || form_in(&BUILT_IN_ONLY, name).filter(|_| is_built_in);
        own(Stage::Plain, form_in(&PLAIN, name).or_else(|| for_one_colour(name)).or_else(hidden)?)
    }
}

fn form_in(table: &[(Form, &str)], name: &str) -> Option<Form> {
    table.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(form, _)| form)
}

fn targets(name: &str) -> Vec<String> {
    if form_in(&BOTH_OR_ONE, name).is_none() {
        return vec![name.into()];
    }
    COLOURS.map(|colour| format!("{name}{colour}")).into()
}

fn for_one_colour(name: &str) -> Option<Form> {
    if let Some(rest) = name.strip_prefix("mobilityRegion") {
        let colour = COLOURS.iter().position(|colour| rest.starts_with(colour))?;
        let (initial, tail) = rest[COLOURS[colour].len()..].split_at_checked(1)?;
        return Some(Form::Mobility(PieceType::of_key(&(initial.to_lowercase() + tail))?, colour));
    }
    let stem = COLOURS.iter().find_map(|colour| name.strip_suffix(colour))?;
    form_in(&BOTH_OR_ONE, stem).or_else(|| form_in(&ONE_COLOUR, stem))
}
