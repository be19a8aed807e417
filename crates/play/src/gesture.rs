//! How a person makes each step on a drawn board, so that the board need know no rule. The browser's JSON and XBoard's
//! squares are both derived from this.

use hensoku_core::board::{Army, Cell};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Ruleset, Spec, VerbForm};

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Cell(Cell),
    /// A man in the hand of the seat whose turn it is.
    Hand(Kind),
}

/// What a step leaves on the cell where it ends, or brings in by a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Man { army: Army, kind: Kind, facing: u8 },
    Token { army: Army, is_flipped: bool },
}

/// One way to make a step. Where gestures have the same clicks, the person chooses by their labels and products.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub step: Step,
    /// In order. There are none for a step that has a button, such as a refusal or a pass.
    pub clicks: Vec<Spot>,
    pub label: String,
    pub product: Option<Product>,
}

/// The gestures for a step of the present position.
///
/// A roll has none. Castling and a move by way of a cell may have two: the first ends on the mover's destination, and
/// the second on the rook or on the cell that is passed.
pub fn gestures_for(game: &Game, step: Step) -> Vec<Gesture> {
    with_history!(game.history(), history => gestures_in(&history.rules, &history.now, step))
}

/// The only step that one click on a cell makes, as for a wall. So the name of the cell can stand for it.
pub fn lone_click_on(game: &Game, cell_name: &str) -> Option<Step> {
    let click = [Spot::Cell(game.variant.spec().board.cell_named(cell_name)?)];
    let mut steps = game.steps();
    steps.retain(|&step| gestures_for(game, step).iter().any(|gesture| gesture.clicks == click));
    if let [step] = steps[..] { Some(step) } else { None }
}

/// The cells that a step passes, in order.
pub fn trail(spec: &Spec, step: Step) -> Vec<Cell> {
    if step == Step::NONE {
        return Vec::new();
    }
    let mut cells = match step.tag() {
        Tag::Roll => vec![],
        Tag::Verb if !names_a_cell(spec, step) => vec![],
        Tag::Verb | Tag::Drop => vec![step.to()],
        Tag::Via if is_shot(step) => vec![step.from(), step.via()],
        Tag::Via => vec![step.from(), step.via(), step.to()],
        _ => vec![step.from(), step.to()],
    };
    cells.dedup();
    cells
}

/// The names of the cells of [`trail`].
pub fn trail_names(spec: &Spec, step: Step) -> Vec<String> {
    trail(spec, step).into_iter().map(|cell| spec.board.name(cell).into()).collect()
}

fn gestures_in<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Vec<Gesture> {
    let product = product(rules, pos, step);
    let label = label(&rules.spec, step);
    let gesture = |clicks| Gesture { step, clicks, label: label.clone(), product };
    click_sequences(&rules.spec, pos, step).into_iter().map(gesture).collect()
}

fn click_sequences<const W: usize>(spec: &Spec, pos: &Position<W>, step: Step) -> Vec<Vec<Spot>> {
    let from = Spot::Cell(step.from());
    let to = Spot::Cell(step.to());
    let via = Spot::Cell(step.via());
    match step.tag() {
        Tag::Roll => vec![],
        Tag::Verb if names_a_cell(spec, step) => vec![vec![to]],
        Tag::Verb => vec![vec![]],
        Tag::Drop => match held_kind(spec, pos, step) {
            Some(kind) => vec![vec![Spot::Hand(kind), to]],
            None => vec![vec![to]],
        },
        Tag::Castle if to == from || to == via => vec![vec![from, via]],
        Tag::Via if is_shot(step) => vec![vec![from, via]],
        Tag::Castle | Tag::Via => vec![vec![from, to], vec![from, via]],
        _ => vec![vec![from, to]],
    }
}

/// The man in hand that a drop takes. A promoted form is held as its base, and a supply is in no hand.
fn held_kind<const W: usize>(spec: &Spec, pos: &Position<W>, drop: Step) -> Option<Kind> {
    let dropped = drop.kind()?;
    let wanted = spec.piece(dropped).base.unwrap_or(dropped);
    pos.held(pos.turn.seat).map(|(kind, _)| kind).find(|&kind| kind == wanted)
}

fn product<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Option<Product> {
    if step.tag() == Tag::Token {
        let mut tokens = rules.token_layers(pos).flat_map(|(_, tokens)| tokens.iter());
        let was_flipped = tokens.any(|token| token.cell == step.from() && token.is_flipped);
        let flips = step.notches() > 0;
        return Some(Product::Token { army: pos.turn.seat, is_flipped: was_flipped != flips });
    }
    if let Some(kind) = newcomer(step) {
        return Some(Product::Man { army: pos.turn.seat, kind, facing: 0 });
    }
    if !step.is_move() || pos.at(step.from()) == Man::NOBODY {
        return None;
    }

    let mover = pos.at(step.from());
    let man = step.kind().map_or(mover, |kind| mover.as_kind(kind));
    let facing = (man.facing() + step.notches()) % rules.spec.piece(man.kind()).facings.distinct;
    Some(Product::Man { army: man.army(), kind: man.kind(), facing })
}

/// The kind that a step drops or gates.
fn newcomer(step: Step) -> Option<Kind> {
    if step.tag() == Tag::Drop { step.kind() } else { step.gate().map(|gate| gate.kind) }
}

/// The verb, with the piece that is gated, dropped or promoted to.
fn label(spec: &Spec, step: Step) -> String {
    let verb = verb(spec, step);
    let mut pieces = Vec::new();
    pieces.extend(
        step.kind().filter(|_| step.is_move() || step.tag() == Tag::Drop).map(|kind| spec.piece(kind).name.clone()),
    );
    pieces.extend(step.gate().map(|gate| format!("{} on {}", spec.piece(gate.kind).name, spec.board.name(gate.cell))));
    if pieces.is_empty() {
        return verb;
    }

    let pieces = pieces.join(", ");
    match verb.as_str() {
        "move" | "turn" => pieces,
        "place" => format!("place the {pieces}"),
        _ => format!("{verb}, {pieces}"),
    }
}

fn verb(spec: &Spec, step: Step) -> String {
    let verb = match step.tag() {
        Tag::Roll => "roll",
        Tag::Verb => {
            let verb = &spec.verbs[usize::from(step.via())];
            match spec.scenery.wall_name {
                Some(wall) if verb.form == VerbForm::TwoCells => return format!("place the {wall}"),
                _ => verb.word,
            }
        }
        Tag::Drop => "place",
        Tag::Castle => "castle",
        Tag::Via if is_shot(step) => "shoot",
        // A click on the cell that a man goes by, or on its end, may stand for several steps, so the label names both.
        Tag::Via => {
            let [via, to] = [step.via(), step.to()].map(|cell| spec.board.name(cell));
            return format!("{} to {to} via {via}", spec.scenery.via_verb.unwrap_or("move"));
        }
        Tag::Token if step.notches() > 0 => "flip",
        _ if step.notches() > 0 => "turn",
        _ => "move",
    };
    verb.into()
}

/// Whether a man captures from afar, and stays where it is.
fn is_shot(step: Step) -> bool {
    step.tag() == Tag::Via && step.from() == step.to()
}

/// The cell in the text of a pass means nothing.
fn names_a_cell(spec: &Spec, verb: Step) -> bool {
    matches!(spec.verbs[usize::from(verb.via())].form, VerbForm::WordAndCell | VerbForm::TwoCells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::Random;
    use hensoku_engine::testing::{sample_games, start_of};
    use rand::SeedableRng;
    use std::collections::HashSet;

    const STEPS_PER_GAME: usize = 120;
    /// They have promoted drops, demotion, promotion on the spot, walls, passes, gates, a supply and a king in hand.
    const GAMES_WITH_ODD_STEPS: [&str; 10] =
        ["kyotoshogi", "micro", "sittuyin", "duck", "amazons", "janggi", "shouse", "ataxx", "flipello", "placement"];

    fn assert_gestures_are_distinct(name: &str, game: &Game) {
        let mut gestures = Vec::new();
        for step in game.steps() {
            let ways = gestures_for(game, step);
            assert!(!ways.is_empty(), "{name}: {} has no gesture", game.step_text(step));
            gestures.extend(ways);
        }

        let step_texts: HashSet<String> = gestures.iter().map(|gesture| game.step_text(gesture.step)).collect();
        assert_eq!(step_texts.len(), game.steps().len(), "{name}");

        let look = |gesture: &Gesture| format!("{:?} {} {:?}", gesture.clicks, gesture.label, gesture.product);
        let looks: HashSet<String> = gestures.iter().map(look).collect();
        assert_eq!(looks.len(), gestures.len(), "{name} {}", game.fen());

        // A gesture of one click would be made before one of two that begins with the same click.
        let sequences: HashSet<&[Spot]> = gestures.iter().map(|gesture| &gesture.clicks[..]).collect();
        for clicks in sequences.iter().filter(|clicks| clicks.len() > 1) {
            assert!(!sequences.contains(&clicks[..1]), "{name}");
        }
    }

    fn assert_distinct_in_random_play(name: &str, random: &mut Random) {
        let mut game = start_of(name);
        while game.played() < STEPS_PER_GAME && game.outcome().is_none() {
            if game.roll(random).is_some() {
                continue;
            }
            assert_gestures_are_distinct(name, &game);
            game.play_at_random(random);
        }
    }

    #[test]
    fn every_step_has_a_gesture_that_no_other_step_hides() {
        let mut random = Random::seed_from_u64(1);
        for name in sample_games(60).iter().map(String::as_str).chain(GAMES_WITH_ODD_STEPS) {
            assert_distinct_in_random_play(name, &mut random);
        }
    }

    #[test]
    fn castling_gates_on_either_cell_that_it_leaves() {
        let mut game = start_of("seirawan");
        game.set_fen("4k3/8/8/8/8/8/8/R3K2R[HE] w KQE - 0 1").unwrap();
        assert_gestures_are_distinct("seirawan", &game);
        let label = |text| gestures_for(&game, game.read_step(text).unwrap()).remove(0).label;
        assert_eq!(["e1g1", "e1g1h", "h1e1e"].map(label), ["castle", "castle, hawk on e1", "castle, elephant on h1"]);
    }
}
