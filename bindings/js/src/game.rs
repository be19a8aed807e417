//! The library's `Game` and `Variant`, for the classes in `lib/`. Records cross as JSON.

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Variant(hensoku::Variant);

#[wasm_bindgen]
pub struct Game(hensoku::Game);

pub fn to_json(record: impl Serialize) -> String {
    serde_json::to_string(&record).expect("records are valid JSON")
}

#[wasm_bindgen]
impl Variant {
    pub fn names() -> Vec<String> {
        hensoku::Variant::names()
    }

    pub fn load(name: &str) -> Result<Self, JsError> {
        Ok(Self(hensoku::Variant::load(name)?))
    }

    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str, name: Option<String>) -> Result<Self, JsError> {
        Ok(Self(hensoku::Variant::from_text(text, name.as_deref())?))
    }

    #[wasm_bindgen(js_name = fromFiles)]
    pub fn from_files(files: &str, name: Option<String>) -> Result<Self, JsError> {
        let files: Vec<hensoku::VariantFile> = serde_json::from_str(files)?;
        Ok(Self(hensoku::Variant::from_files(&files, name.as_deref())?))
    }

    pub fn facts(&self) -> String {
        let variant = &self.0;
        to_json(json!({
            "name": variant.name(),
            "title": variant.title(),
            "seats": variant.seats(),
            "cells": variant.cells(),
            "pieces": variant.pieces(),
            "hasDice": variant.has_dice(),
            "hasHands": variant.has_hands(),
            "hasSecrets": variant.has_secrets(),
            "isShuffled": variant.is_shuffled(),
        }))
    }

    pub fn rules(&self) -> String {
        self.0.rules()
    }

    pub fn start(&self) -> Game {
        Game(hensoku::Game::of(&self.0))
    }

    #[wasm_bindgen(js_name = readPgn)]
    pub fn read_pgn(&self, pgn: &str) -> Result<Vec<Game>, JsError> {
        Ok(self.0.read_pgn(pgn)?.into_iter().map(Game).collect())
    }

    #[wasm_bindgen(js_name = firstGameIn)]
    pub fn first_game_in(&self, pgn: &str) -> Result<Game, JsError> {
        Ok(Game(self.0.first_game_in(pgn)?))
    }
}

#[wasm_bindgen]
impl Game {
    pub fn named(variant: &str) -> Result<Self, JsError> {
        Ok(Self(hensoku::Game::new(variant)?))
    }

    pub fn restore(text: &str) -> Result<Self, JsError> {
        Ok(Self(hensoku::Game::restore(text)?))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn variant(&self) -> Variant {
        Variant(self.0.variant().clone())
    }

    pub fn turn(&self) -> String {
        self.0.turn()
    }

    #[wasm_bindgen(js_name = movesLeft)]
    pub fn moves_left(&self) -> u8 {
        self.0.moves_left()
    }

    #[wasm_bindgen(js_name = moveNumber)]
    pub fn move_number(&self) -> u16 {
        self.0.move_number()
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    #[wasm_bindgen(js_name = setFen)]
    pub fn set_fen(&mut self, fen: &str) -> Result<(), JsError> {
        Ok(self.0.set_fen(fen)?)
    }

    pub fn men(&self) -> String {
        to_json(self.0.men())
    }

    #[wasm_bindgen(js_name = manAt)]
    pub fn man_at(&self, cell: &str) -> Result<String, JsError> {
        Ok(to_json(self.0.man_at(cell)?))
    }

    pub fn hand(&self, seat: &str) -> Result<Vec<String>, JsError> {
        Ok(self.0.hand(seat)?)
    }

    pub fn walls(&self) -> Vec<String> {
        self.0.walls()
    }

    pub fn tokens(&self) -> String {
        to_json(self.0.tokens())
    }

    /// One string crosses faster than many.
    pub fn steps(&self) -> String {
        to_json(self.0.steps())
    }

    #[wasm_bindgen(js_name = stepDetails)]
    pub fn step_details(&self) -> String {
        to_json(self.0.step_details())
    }

    pub fn san(&self, steps: &str) -> Result<String, JsError> {
        Ok(self.0.san(steps)?)
    }

    pub fn play(&mut self, steps: &str) -> Result<(), JsError> {
        Ok(self.0.play(steps)?)
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo()
    }

    #[wasm_bindgen(js_name = undoTurn)]
    pub fn undo_turn(&mut self) -> Option<String> {
        self.0.undo_turn()
    }

    pub fn history(&self, in_san: bool) -> String {
        to_json(if in_san { self.0.san_history() } else { self.0.history() })
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.is_check()
    }

    pub fn result(&self) -> Option<String> {
        self.0.result()
    }

    pub fn outcome(&self) -> String {
        to_json(self.0.outcome())
    }

    #[wasm_bindgen(js_name = setSeed)]
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.0.set_seed(seed);
    }

    #[wasm_bindgen(js_name = isRollDue)]
    pub fn is_roll_due(&self) -> bool {
        self.0.is_roll_due()
    }

    pub fn chances(&self) -> String {
        to_json(self.0.chances())
    }

    pub fn roll(&mut self) -> Result<String, JsError> {
        Ok(self.0.roll()?)
    }

    pub fn shuffle(&mut self) -> Result<(), JsError> {
        Ok(self.0.shuffle()?)
    }

    pub fn view(&self, seat: &str) -> Result<Self, JsError> {
        Ok(Self(self.0.view(seat)?))
    }

    #[wasm_bindgen(js_name = tryStep)]
    pub fn try_step(&mut self, step: &str) -> Result<bool, JsError> {
        Ok(self.0.try_step(step)?)
    }

    pub fn refused(&self) -> Vec<String> {
        self.0.refused().to_vec()
    }

    pub fn news(&self) -> String {
        to_json(self.0.news())
    }

    pub fn pgn(&self) -> Result<String, JsError> {
        Ok(self.0.pgn()?)
    }

    pub fn tags(&self) -> String {
        to_json(self.0.tags())
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        Ok(self.0.set_tag(name, value)?)
    }

    pub fn svg(&self, front: Option<String>) -> Result<String, JsError> {
        Ok(self.0.svg(front.as_deref())?)
    }

    pub fn ascii(&self) -> String {
        self.0.to_string()
    }
}
