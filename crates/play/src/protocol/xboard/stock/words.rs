//! What the adapter tells a person, in the names that XBoard gives the squares.

use super::Adapter;
use super::gesture::to_put_back;
use super::redraw::redraw;
use super::screen::Ply;
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::Flag;
use hensoku_core::position::{Step, Tag};
use hensoku_core::words::list;

impl Adapter {
    fn square_name(&self, cell: Cell, is_on_second_board: bool) -> String {
        self.tape.screen().name(self.layout.square(cell, is_on_second_board))
    }

    /// A sentence of the engine's, with squares in place of cells.
    pub(super) fn relabel(&self, game: &Game, text: &str) -> String {
        let relabel = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            let cell = game.variant.spec().board.cell_named(word);
            cell.map_or(piece.into(), |cell| self.square_name(cell, false) + &piece[word.len()..])
        };
        text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(relabel).collect()
    }

    /// What the umpire has last said, in a game that has one.
    pub fn announcement(&self, game: &Game) -> Option<String> {
        game.announcement().map(|words| self.relabel(game, &words))
    }

    /// The turns of a line.
    pub fn write_turns(&self, game: &Game, steps: &[Step]) -> Vec<String> {
        let mut later = game.clone();
        let mut write = |&step: &Step| {
            let text = self.write_step(&later, step);
            // A try may have no place among the steps of a view.
            if !later.is_blind() {
                later.play(&[step]);
            }
            text
        };
        game.turns(steps).iter().map(|turn| turn.iter().map(&mut write).collect::<Vec<_>>().join(",")).collect()
    }

    fn write_step(&self, game: &Game, step: Step) -> String {
        let (board, text) = (&game.variant.spec().board, game.step_text(step));
        if !step.is_move() {
            return self.relabel(game, &text);
        }
        let is_on_second_board = game.men().iter().any(|&(cell, man)| cell == step.from() && man.is(Flag::SecondBoard));
        let (mut rest, mut squares) = (text.as_str(), String::new());
        let cells = match step.tag() {
            Tag::Via | Tag::Castle => vec![step.from(), step.via(), step.to()],
            _ => vec![step.from(), step.to()],
        };
        for cell in cells {
            if let Some(tail) = rest.strip_prefix(board.name(cell)) {
                (rest, squares) = (tail, squares + &self.square_name(cell, is_on_second_board));
            }
        }
        squares + rest
    }

    /// What sets a step apart from the others that have its gesture.
    pub(super) fn describe(&self, game: &Game, step: Step) -> String {
        let (spec, men) = (game.variant.spec(), game.men());
        let kind = step.kind().or(men.iter().find(|man| man.0 == step.from()).map(|man| man.1.kind()));
        let notches = kind.map_or(1, |kind| spec.piece(kind).facings.notches);
        let turn = (notches > 1).then(|| match u32::from(step.notches()) * 360 / u32::from(notches) {
            0 => "not turning".into(),
            angle @ ..=180 => format!("turning {angle} degrees right"),
            angle => format!("turning {} degrees left", 360 - angle),
        });
        let parts: Vec<String> =
            step.kind().map(|kind| spec.piece(kind).name.clone()).into_iter().chain(turn).collect();
        format!("for {}", if parts.is_empty() { self.write_step(game, step) } else { parts.join(" ") })
    }

    /// Why a ply is no step.
    pub(super) fn objection(&self, known: &Game, ply: Ply) -> String {
        let spec = known.variant.spec();
        let name = |square| self.layout.cell(square).map(|(cell, _)| spec.board.name(cell));
        let text = match ply {
            Ply::Pass => return "this game has no passing".into(),
            Ply::Move(from, to, _) => name(from).zip(name(to)).map(|(from, to)| format!("{from}{to}")),
            Ply::Drop(letter, to) => (self.layout.man(known.seat_to_act(), letter).zip(name(to)))
                .map(|(man, to)| format!("{}@{to}", spec.piece(man.kind()).letter)),
        };
        let Some(text) = text else { return "that square or that man is not in this game".into() };
        let mut position = known.clone();
        super::sight::answers(known).into_iter().for_each(|[acceptance, _]| position.play(&[acceptance]));
        position
            .read_step(&text)
            .err()
            .map_or("that is no step here".into(), |error| self.relabel(known, &error.reason))
    }

    /// The roll, the kinds that it lets move, who has to do what, and the roll before. The bar may cut off the end.
    pub fn situation(&self, game: &Game) -> String {
        let (spec, steps) = (game.variant.spec(), game.steps_in(0..game.played()));
        if self.is_arranging(game) {
            return "Place the men in your hand.".into();
        } else if let Some(kind) = to_put_back(game, &game.steps()) {
            return format!("Put back the {}: move any man there.", spec.piece(kind).name);
        }
        let mut rolls = (0..steps.len()).rev().filter(|&played| steps[played].tag() == Tag::Roll).map(|played| {
            let faces: Vec<String> = game.step_text(steps[played]).matches(char::is_numeric).map(From::from).collect();
            (spec.board.army_name(game.as_after(played).seat_to_act()), faces.join("-"))
        });
        let Some((_, roll)) = rolls.next() else {
            let (turn, seat) = (game.turn(), spec.board.army_name(game.seat_to_act()));
            let is_series = turn.length > 1 && !turn.is_placing;
            return if is_series {
                format!("{seat}: move {} of {}.", turn.made + 1, turn.length)
            } else {
                game.situation()
            };
        };
        if game.side_to_act() != self.colour_to_move() {
            return format!("Roll {roll} allows no move. Make any, to pass.");
        }
        let (legal, men) = (game.steps(), game.men());
        let movers = men.iter().filter(|man| legal.iter().any(|step| step.is_move() && step.from() == man.0));
        let movers = list(&spec.names_of(movers.map(|(_, man)| man.kind()).collect()), "or");
        let due = if game.turn().length > 1 { format!("{} left", game.turn().left()) } else { movers };
        let earlier = rolls.next().map(|(seat, roll)| format!(" {seat} had {roll}.")).unwrap_or_default();
        format!("Roll {roll}: {due}.{earlier}")
    }

    /// How a person can put the screen right while the engine may not.
    pub fn repairs(&self, game: &Game) -> Option<String> {
        let (screen, plies) = (self.tape.screen(), redraw(self.tape.screen(), &self.wanted(game)));
        let write = |&ply: &Ply| if ply == Ply::Pass { "a pass".into() } else { screen.write_ply(ply) };
        let plies: Vec<String> = plies.iter().map(write).collect();
        let advice =
            format!("To finish drawing this, enter {}. A click on the other clock passes", list(&plies, "and"));
        Some(advice).filter(|_| !plies.is_empty() && !game.has_secrets())
    }

    /// The position, for a game that has ended with men still hidden.
    pub fn revelation(&self, game: &Game) -> Option<String> {
        let (spec, side) = (game.variant.spec(), self.in_the_dark(game)?);
        let hidden = game.men().into_iter().filter(|(_, man)| man.army() != side);
        let hidden =
            hidden.map(|(cell, man)| format!("{}{}", spec.piece(man.kind()).letter, self.square_name(cell, false)));
        Some(format!("The hidden men: {}", hidden.collect::<Vec<_>>().join(" ")))
    }
}
