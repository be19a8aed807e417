//! A game in progress: its position, whose turn it is, and how it has ended.

use super::pgn::Record;
use super::secrets::Knowledge;
use super::{Error, Variant};
use hensoku_core::game;
use hensoku_core::ruleset::{self, WHOLE};
use hensoku_play::drawing::diagram;
use serde::Serialize;
use std::fmt;

/// A game in progress, in any variant. It prints as a diagram.
///
/// A *step* is one decision, such as a move, a drop or a roll. A *turn* is all that one seat plays in one go, and is
/// written with commas.
///
/// ```
/// let mut game = hensoku::Game::new("doublemove")?;
/// game.play("e2e4,d2d4")?;
/// assert_eq!(game.steps().len(), 20);
/// assert_eq!(game.best_turn(10_000)?.unwrap().split(',').count(), 2);
/// # Ok::<(), hensoku::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) variant: Variant,
    pub(super) game: game::Game,
    pub(super) record: Record,
    pub(super) seed: Option<u64>,
    /// The tries that the umpire has refused since the last step.
    pub(super) refused: Vec<String>,
    /// If this is one seat's view.
    pub(super) knowledge: Option<Knowledge>,
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Such as `1-0` or `1/2-0-1/2`.
    pub score: String,
    /// Such as `checkmate`.
    pub reason: String,
    /// Each seat's part of the point, in the order of the seats. Partners both have their team's.
    pub shares: Vec<f64>,
    /// The seats that have the whole point. A draw has none.
    pub winners: Vec<String>,
}

impl Game {
    /// The start of a built-in game, by its name or alias, or of a combination such as `circe+grid`.
    ///
    /// ```
    /// # use hensoku::*;
    /// assert!(Game::new("capablanca+atomic").is_ok());
    /// assert!(Game::new("glinsky").is_err_and(|error| error.to_string().contains("did you mean glinski?")));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(variant: &str) -> Result<Self, Error> {
        Ok(Self::of(&Variant::load(variant)?))
    }

    /// The start of any variant, such as one from a file.
    pub fn of(variant: &Variant) -> Self {
        Self::from_history(variant, variant.start().clone())
    }

    pub(super) fn from_history(variant: &Variant, game: game::Game) -> Self {
        let record = Record::default();
        Self { variant: variant.clone(), game, record, seed: None, refused: Vec::new(), knowledge: None }
    }

    /// The rules that it is played by.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Starts afresh from a FEN. Rights that cannot exist are dropped. After an error the game is as it was.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.set_fen("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1")?;
    /// assert_eq!(game.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_fen(&mut self, fen: &str) -> Result<(), Error> {
        let _warnings = self.game.set_fen(fen).map_err(Error::new)?;
        self.knowledge = None;
        self.record.forget_play();
        self.refused.clear();
        Ok(())
    }

    /// The position, as FEN.
    pub fn fen(&self) -> String {
        self.game.fen()
    }

    /// The seat that makes the next step or rolls, such as `White`.
    pub fn turn(&self) -> String {
        self.variant.seat_name(self.game.seat_to_act())
    }

    /// How many moves the present turn still has, unless a rule ends it sooner.
    pub fn moves_left(&self) -> u8 {
        self.game.turn().left()
    }

    /// The move number, as FEN counts it.
    pub fn move_number(&self) -> u16 {
        self.game.move_number()
    }

    /// Whether the seat whose turn it is stands in check.
    pub fn is_check(&self) -> bool {
        match &self.knowledge {
            Some(knowledge) => knowledge.is_check,
            None => self.game.is_in_check(),
        }
    }

    /// The result, such as `1-0 {checkmate}`, if the game is over by its rules.
    pub fn result(&self) -> Option<String> {
        self.ending().map(|outcome| outcome.to_string())
    }

    /// The same in its parts.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.play("f3 e5 g4 Qh4#")?;
    /// assert_eq!(game.outcome().unwrap().winners, ["Black"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.ending()?;
        let seats = self.variant.spec().board.armies();
        let winners = seats.clone().filter(|&seat| outcome.share(seat) == WHOLE);
        Some(Outcome {
            score: outcome.score(),
            reason: outcome.reason.into(),
            shares: seats.map(|seat| f64::from(outcome.share(seat)) / f64::from(WHOLE)).collect(),
            winners: winners.map(|seat| self.variant.seat_name(seat)).collect(),
        })
    }

    /// A view is of a game that goes on, however a board with one army looks to the rules.
    pub(super) fn ending(&self) -> Option<ruleset::Outcome> {
        if self.knowledge.is_some() {
            return None;
        }
        self.game.outcome()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(diagram(&self.game).trim_end())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.variant.name()).field(&self.fen()).finish()
    }
}
