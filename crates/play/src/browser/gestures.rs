//! What a person can do in a scene, as the page takes it.

use super::study::study_of;
use crate::gesture::{Gesture, Product, Spot, gestures_for};
use crate::sitting::{DONE, Sitting};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::{Step, Tag};
use hensoku_core::ruleset::Spec;
use hensoku_engine::eval::AverageMobility;
use serde::Serialize;
use std::collections::HashMap;

/// A [`Gesture`] in names.
#[derive(Default, Serialize)]
pub(super) struct PageGesture {
    step: String,
    label: String,
    /// Cells, or a man in hand as `White@N`.
    clicks: Vec<String>,
    #[serde(flatten)]
    product: Option<PageProduct>,
    /// What to ask if other gestures have the same clicks.
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<&'static str>,
    /// What a man does that stays where it is, such as "turn".
    #[serde(skip_serializing_if = "Option::is_none")]
    handle: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<PageCost>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum PageProduct {
    Man { army: String, piece: String, facing: u8 },
    Token { army: String, flipped: bool },
}

/// A [`Cost`](hensoku_core::ruleset::Cost) in names.
#[derive(Serialize)]
struct PageCost {
    text: String,
    men: Vec<String>,
}

/// Those that start a variation.
pub(super) fn earlier_gestures(game: &Game) -> Vec<PageGesture> {
    if game.has_secrets() { Vec::new() } else { page_gestures(&study_of(game.clone()), game) }
}

pub(super) fn page_gestures(sitting: &Sitting, view: &Game) -> Vec<PageGesture> {
    let mut steps = sitting.offered_steps(view);
    put_strongest_promotions_first(view, &mut steps);

    let mut gestures = Vec::new();
    for gesture in steps.into_iter().flat_map(|step| gestures_for(view, step)) {
        // In a secret set-up, a move onto a friend only exchanges the two.
        let cost = if sitting.is_arranging() { None } else { page_cost(view, gesture.step) };
        gestures.push(PageGesture { cost, ..page_gesture(view, gesture) });
    }
    if sitting.is_arranging() {
        gestures.push(PageGesture { step: DONE.into(), label: DONE.into(), ..PageGesture::default() });
    }
    gestures
}

/// What the person is asked to pick, if some of their `gestures` take one click.
pub(super) fn prompt(view: &Game, gestures: &[PageGesture]) -> Option<String> {
    let lone_click = gestures.iter().find(|gesture| gesture.clicks.len() == 1)?;
    Some(match view.duty() {
        Some(duty) => format!("Pick {}.", duty.cell),
        None => format!("Pick a cell to {}.", lone_click.label),
    })
}

pub(super) fn hand_spot(spec: &Spec, man: Man) -> String {
    format!("{}@{}", spec.board.army_name(man.army()), spec.piece(man.kind()).symbol)
}

/// The other steps follow in their order, so a promotion comes before its refusal.
fn put_strongest_promotions_first(game: &Game, steps: &mut [Step]) {
    let promotion = |step: &Step| if step.is_move() { step.kind() } else { None };
    let mut mobilities: HashMap<Kind, f64> = HashMap::new();
    for kind in steps.iter().filter_map(promotion) {
        let mobility = || with_history!(game.history(), history => AverageMobility::of(&history.rules, kind).endgame);
        mobilities.entry(kind).or_insert_with(mobility);
    }
    let strength = |step: &Step| promotion(step).map_or(f64::MIN, |kind| mobilities[&kind]);
    steps.sort_by(|one, other| strength(other).total_cmp(&strength(one)));
}

fn page_gesture(view: &Game, gesture: Gesture) -> PageGesture {
    let spec = view.variant.spec();
    let spot_name = |spot| match spot {
        Spot::Cell(cell) => spec.board.name(cell).into(),
        Spot::Hand(kind) => hand_spot(spec, Man::new(view.turn().seat, kind)),
    };
    let stays_put = matches!(gesture.clicks[..], [first, second] if first == second);
    PageGesture {
        step: view.step_text(gesture.step),
        label: gesture.label,
        clicks: gesture.clicks.into_iter().map(spot_name).collect(),
        product: gesture.product.map(|product| page_product(spec, product)),
        question: question(spec, gesture.step),
        handle: stays_put.then(|| deed_in_place(gesture.step)),
        cost: None,
    }
}

fn question(spec: &Spec, step: Step) -> Option<&'static str> {
    let takes_form = step.kind().is_some_and(|kind| spec.piece(kind).base.is_some());
    Some(match step.tag() {
        _ if step.gate().is_some() => "Bring a man in behind it?",
        Tag::Token => "Which side up?",
        Tag::Drop if takes_form => "Which side up?",
        Tag::Drop | Tag::Roll | Tag::Verb => return None,
        _ if takes_form => "Promote?",
        _ if step.kind().is_some() => "Promote to what?",
        _ if step.notches() > 0 => "Which way is it to face?",
        Tag::Via => "Which way is it to go?",
        Tag::Castle => "Move or castle?",
        _ => return None,
    })
}

fn deed_in_place(step: Step) -> &'static str {
    match step.tag() {
        Tag::Token => "flip",
        _ if step.kind().is_some() => "promote",
        _ => "turn",
    }
}

fn page_cost(view: &Game, step: Step) -> Option<PageCost> {
    let board = &view.variant.spec().board;
    let cost = view.cost(step)?;
    Some(PageCost { text: cost.text, men: cost.men.into_iter().map(|cell| board.name(cell).into()).collect() })
}

fn page_product(spec: &Spec, product: Product) -> PageProduct {
    match product {
        Product::Man { army, kind, facing } => {
            PageProduct::Man { army: spec.board.army_name(army).into(), piece: spec.piece(kind).symbol.clone(), facing }
        }
        Product::Token { army, is_flipped } => {
            PageProduct::Token { army: spec.board.army_name(army).into(), flipped: is_flipped }
        }
    }
}
