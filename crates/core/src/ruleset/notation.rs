//! Steps as text, and why a text is not a legal step.

use super::{Hooks, Ruleset, Scope};
use crate::board::Cell;
use crate::piece::Man;
use crate::position::{Position, Step, Tag};
use crate::words::{list, quoted};
use arrayvec::ArrayString;

/// A step that cannot be played.
#[derive(Clone, Debug, thiserror::Error)]
#[error("illegal step {}: {reason}", quoted(text))]
pub struct StepError {
    pub text: String,
    pub reason: String,
}

pub type StepText = ArrayString<24>;

impl<const W: usize> Ruleset<W> {
    pub fn step_text(&self, step: Step) -> StepText {
        let (board, mut text) = (&self.spec.board, StepText::new());
        let letter = step.kind().map(|kind| self.spec.piece(kind).letter);
        match step.tag() {
            _ if step == Step::NONE => text.push_str("--"),
            Tag::Roll => {
                text.push_str("roll");
                let dice = [step.from(), step.to(), step.via()].into_iter().filter(|&face| face != 0);
                dice.for_each(|face| text.push(char::from(b'0' + face)));
            }
            Tag::Verb => {
                let verb = &self.spec.verbs[usize::from(step.via())];
                text.push_str(verb.word);
                text.push_str(if verb.names_a_cell { board.name(step.to()) } else { "" });
            }
            Tag::Drop => {
                letter.into_iter().chain(['@']).for_each(|symbol| text.push(symbol));
                text.push_str(board.name(step.to()));
            }
            tag => {
                let names_rook = tag == Tag::Castle && self.castles.names_rook;
                text.push_str(board.name(step.from()));
                text.push_str(if tag == Tag::Via { board.name(step.via()) } else { "" });
                text.push_str(board.name(if names_rook { step.via() } else { step.to() }));
                letter.into_iter().for_each(|letter| text.push(letter.to_ascii_lowercase()));
                if step.notches() > 0 {
                    ['/', char::from(b'0' + step.notches())].into_iter().for_each(|symbol| text.push(symbol));
                }
            }
        }
        text
    }

    /// Reads a legal step, in SAN or in either letter case. Castling may also name the other target.
    pub fn read_step(&self, pos: &Position<W>, text: &str) -> Result<Step, StepError> {
        let bare = text.trim_end_matches(['+', '#', '!', '?']);
        let reason = match self.san_fits(pos, bare)[..] {
            [step] => return Ok(step),
            [] => {
                let steps = self.steps(pos);
                match self.find_step(&steps, bare) {
                    Some(step) => return Ok(step),
                    None => self.san_objection(pos, bare).unwrap_or_else(|| self.objection(pos, &steps, bare)),
                }
            }
            ref steps => {
                let texts: Vec<StepText> = steps.iter().map(|&step| self.step_text(step)).collect();
                format!("it is ambiguous, and could be {}", list(&texts, "or"))
            }
        };
        Err(StepError { text: text.into(), reason })
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        let castles = if step.tag() == Tag::Castle { self.castles_from(step.from()) } else { &[] };
        castles.iter().find(|castle| castle.cells.rook == step.via()).map(|castle| ["O-O", "O-O-O"][castle.side])
    }

    fn find_step(&self, steps: &[Step], text: &str) -> Option<Step> {
        let board = &self.spec.board;
        let castles_so = |step: Step| {
            let by_cells = [step.to(), step.via()].map(|to| [board.name(step.from()), board.name(to)].concat());
            let sign = self.castling_sign(step).unwrap_or_default();
            sign.eq_ignore_ascii_case(&text.replace('0', "O"))
                || by_cells.iter().any(|way| way.eq_ignore_ascii_case(text))
        };
        let is_written_so = |step: Step| match text.strip_prefix('@') {
            Some(cell) => self.step_text(step).strip_prefix("P@") == Some(cell),
            None => self.step_text(step).eq_ignore_ascii_case(text),
        };
        let exact = steps.iter().find(|&&step| !text.contains('-') && is_written_so(step));
        exact.or_else(|| steps.iter().find(|&&step| step.tag() == Tag::Castle && castles_so(step))).copied()
    }

    fn objection(&self, pos: &Position<W>, legal: &[Step], text: &str) -> String {
        let texts: Vec<StepText> = legal.iter().map(|&step| self.step_text(step)).collect();
        let lower = text.to_ascii_lowercase();
        let completions: Vec<_> =
            texts.iter().filter(|legal| legal.len() == lower.len() + 1 && legal.starts_with(&lower)).collect();
        if legal.is_empty() {
            format!("the game is over, {}", self.ending(pos))
        } else if pos.turn.actor.is_none() {
            format!("a roll is due, and it can be {}", examples(&texts))
        } else if pos.turn.is_placing {
            format!(
                "{}; a legal step is, for example, {}",
                self.own_step_rules(pos).iter().map(|rule| rule.objection(self, pos)).collect::<String>(),
                examples(&texts)
            )
        } else if let Some(objection) = self.rule_objection(pos, text) {
            objection
        } else if completions.iter().any(|text| text.ends_with(char::is_alphabetic)) {
            format!("the promotion needs a letter: {}", list(&completions, "or"))
        } else if let Some((plain, notches)) =
            lower.split_once('/').filter(|(plain, _)| texts.iter().any(|text| text.starts_with(plain)))
        {
            let turns: Vec<&str> =
                texts.iter().filter_map(|text| text.strip_prefix(plain).filter(|rest| rest.starts_with('/'))).collect();
            match turns[..] {
                [] => "nothing can be turned or flipped in that step".into(),
                _ => format!("{} is no turn that can be made there; it can be {}", quoted(notches), list(&turns, "or")),
            }
        } else if lower.replace('0', "o").starts_with("o-o") {
            format!("{} cannot castle on that side now", self.spec.board.army_name(pos.turn.seat))
        } else if lower.starts_with("roll") {
            "no roll is due".into()
        } else {
            self.geometry_objection(pos, &texts, &lower).unwrap_or_else(|| {
                let fault = self
                    .unknown_cell(&lower)
                    .map_or(String::new(), |name| format!("{name} is no cell of this board; "));
                format!("{fault}here a step is, for example, {}", examples(&texts))
            })
        }
    }

    /// Why a step that the men could make is illegal.
    pub(super) fn rule_objection(&self, pos: &Position<W>, text: &str) -> Option<String> {
        let mut scope: Scope<W> = self.open_scope(pos);
        scope.doubt_all();
        let mut candidates = Vec::new();
        self.candidates(pos, &scope, &mut candidates);
        let step = self.find_step(&candidates, text)?;
        let after = self.make_step(pos, step);
        if let (false, Some(royal)) = (self.spares_royal(pos, &after), scope.royal) {
            let fate = if after.royal(pos.turn.seat).is_some() { "in check" } else { "lost" };
            return Some(format!("the {} would be {fate}", self.spec.piece(pos.at(royal).kind()).name));
        }
        let narrowing = self.rules_with(Hooks::NARROW).iter().map(|rule| (rule, false));
        for (rule, prefers) in narrowing.chain(self.rules_with(Hooks::PREFER).iter().map(|rule| (rule, true))) {
            if prefers {
                rule.prefer(self, pos, &mut scope)
            } else {
                rule.narrow(self, pos, &mut scope)
            }
            if !self.is_candidate(pos, &scope, step) {
                return Some(rule.objection(self, pos));
            }
        }
        let vetoing = self.rules_with(Hooks::VETO).iter().find(|rule| rule.vetoes(self, pos, step, &after));
        vetoing.map(|rule| rule.objection(self, pos))
    }

    /// The first of a text's two cells that the board lacks.
    fn unknown_cell<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (board, has_levels) = (&self.spec.board, self.spec.board.extent[2] > 1);
        let mut files =
            text.match_indices(|c: char| c.is_ascii_lowercase()).map(|(at, _)| at.checked_sub(has_levels.into()));
        let (first, second) = (files.next()??, files.next()??);
        let end = files.next().flatten().or_else(|| text.find('/')).unwrap_or(text.len());
        let names = [text.get(first..second)?, text.get(second..end)?];
        let is_name = |name: &&str| name.len() <= 4 && name.ends_with(|c: char| c.is_ascii_digit());
        names.into_iter().take_while(is_name).find(|name| board.cell_named(name).is_none())
    }

    fn geometry_objection(&self, pos: &Position<W>, legal: &[StepText], text: &str) -> Option<String> {
        let (board, seat) = (&self.spec.board, pos.turn.seat);
        if text.contains('@') {
            return Some(match legal.iter().filter(|text| text.contains('@')).copied().collect::<Vec<_>>() {
                drops if drops.is_empty() => "no man can be put on the board now".into(),
                drops => {
                    format!("that man cannot be put there now; a legal step is, for example, {}", examples(&drops))
                }
            });
        }
        if self.unknown_cell(text).is_some() {
            return None;
        }
        let cells_at = |text: &str| -> Vec<Cell> {
            board.cells.iter().filter(|&cell| text.starts_with(board.name(cell))).collect()
        };
        let pairs = cells_at(text).into_iter().filter_map(|from| {
            let rest = &text[board.name(from).len()..];
            let to = cells_at(rest).into_iter().max_by_key(|&to| board.name(to).len())?;
            Some((from, to, &rest[board.name(to).len()..]))
        });
        let (from, to, suffix) = pairs.min_by_key(|&(.., suffix)| suffix.len())?;
        let (man, from_name) = (pos.at(from), board.name(from));
        if man == Man::NOBODY {
            return Some(format!("no man stands on {from_name}"));
        }
        let name = &self.spec.piece(man.kind()).name;
        Some(match self.men_of(pos, seat).contains(from) {
            false if pos.turn.made > 0 => format!(
                "the {name} on {from_name} is not {}'s, whose turn still has {} of its {} moves left",
                board.army_name(seat),
                pos.turn.left(),
                pos.turn.length
            ),
            false => format!("the {name} on {from_name} is not {}'s, whose turn it is", board.army_name(seat)),
            true if suffix.is_empty() => format!("the {name} on {from_name} cannot move to {}", board.name(to)),
            true => format!("the {name} on {from_name} cannot move to {} with {}", board.name(to), quoted(suffix)),
        })
    }
}

fn examples(texts: &[StepText]) -> String {
    list(&texts[..texts.len().min(6)], "or")
}
