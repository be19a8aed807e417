//! A solution as problemists write it.

use super::stipulation::{Ending, Goal};
use super::{Solution, Stipulation, Try, Variation};
use crate::solve::Phrase;
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};

const DUAL: &str = "(dual)";
/// The most lines of a help play or a series that are written out.
const MAX_WRITTEN_LINES: usize = 1000;

impl Solution {
    /// The set play, the tries and the actual play in SAN, a line each. `game` is at the problem's position.
    pub fn text(&self, game: &Game) -> Vec<String> {
        self.phrases(game).iter().map(Phrase::to_string).collect()
    }

    /// The lines of `text`, in which each move knows the steps that lead to it.
    pub fn phrases(&self, game: &Game) -> Vec<Phrase> {
        let writer = Writer { stipulation: self.stipulation, root: game.played() };
        let passed = after(game, Step::NONE);
        let mut text = Vec::new();
        let mut add = |heading: &str, lines: Vec<Phrase>| {
            if !lines.is_empty() {
                text.push(Phrase::plain(format!("{heading}:")));
                text.extend(indented(lines));
            }
        };

        if self.stipulation.has_keys() {
            add("Set play", writer.defences(&passed, &self.set_play, 1));
            add("Tries", self.tries.iter().flat_map(|attempt| writer.attempt(game, attempt)).collect());
            add("Actual play", self.actual_play.iter().flat_map(|key| writer.attack(game, key, 1, "!")).collect());
        } else {
            let starts_late = self.stipulation.has_half_move;
            add("Set play", writer.lines(&passed, &self.set_play, !starts_late));
            add("Actual play", writer.lines(game, &self.actual_play, starts_late));
        }
        text
    }
}

struct Writer {
    stipulation: Stipulation,
    /// How many steps came before the problem's position.
    root: usize,
}

/// Defences that have the same continuations.
struct Group {
    defences: Vec<Phrase>,
    continuations: Vec<Phrase>,
}

impl Writer {
    fn attempt(&self, game: &Game, attempt: &Try) -> Vec<Phrase> {
        let mut lines = self.attack(game, &attempt.play, 1, "?");
        let refutation = self.san(&after(game, attempt.play.step), attempt.refutation);
        lines.push((Phrase::plain("but 1...") + refutation + "!").indented());
        lines
    }

    /// An attack with its threat, and below it the variations.
    fn attack(&self, game: &Game, attack: &Variation, number: usize, mark: &str) -> Vec<Phrase> {
        let mut head = Phrase::plain(format!("{number}.")) + self.san(game, attack.step) + mark;
        let game = &after(game, attack.step);
        let mut below = Vec::new();
        if let Some(pass) = attack.sequels.iter().find(|sequel| sequel.step == Step::NONE) {
            match &self.choices(&after(game, Step::NONE), &pass.sequels, number + 1)[..] {
                [] => head = head + " zugzwang",
                [threat] => head = head + " threat: " + threat.clone(),
                threats => {
                    head = head + " threat:";
                    below.extend(indented(threats.to_vec()));
                }
            }
        }

        let variations = self.defences(game, &attack.sequels, number);
        if let ([only], [_]) = (&variations[..], &attack.sequels[..])
            && mark.is_empty()
        {
            return vec![head + " " + only.clone()];
        }
        below.extend(variations);
        [head].into_iter().chain(indented(below)).collect()
    }

    /// Attacks of which any would do. Those that end the play share a line.
    fn choices(&self, game: &Game, attacks: &[Variation], number: usize) -> Vec<Phrase> {
        if attacks.len() > 1 && attacks.iter().all(|attack| attack.sequels.is_empty()) {
            let steps = attacks.iter().map(|attack| self.san(game, attack.step));
            return vec![Phrase::plain(format!("{number}.")) + Phrase::join(steps, "/")];
        }
        attacks.iter().flat_map(|attack| self.attack(game, attack, number, "")).collect()
    }

    fn defences(&self, game: &Game, variations: &[Variation], number: usize) -> Vec<Phrase> {
        let mut groups: Vec<Group> = Vec::new();
        for defence in variations.iter().filter(|variation| variation.step != Step::NONE) {
            let mut continuations = self.choices(&after(game, defence.step), &defence.sequels, number + 1);
            let is_dual = defence.sequels.len() > 1;
            match &mut continuations[..] {
                [only] if is_dual => *only = only.clone() + " " + DUAL,
                _ if is_dual => continuations.insert(0, Phrase::plain(DUAL)),
                _ => {}
            }

            let san = self.san(game, defence.step);
            match groups.iter_mut().find(|group| group.continuations == continuations) {
                Some(group) => group.defences.push(san),
                None => groups.push(Group { defences: vec![san], continuations }),
            }
        }

        let mut lines = Vec::new();
        for Group { defences, continuations } in groups {
            let head = Phrase::plain(format!("{number}...")) + Phrase::join(defences, "/");
            let mut rest = continuations.into_iter();
            let Some(first) = rest.next() else {
                lines.push(head);
                continue;
            };
            let is_dual = first == Phrase::plain(DUAL);
            lines.push(head + " " + first);
            lines.extend(if is_dual { indented(rest.collect()) } else { rest.collect() });
        }
        lines
    }

    /// The lines of a help play or a series. One that `starts_late` begins with the second step of a move.
    fn lines(&self, game: &Game, variations: &[Variation], starts_late: bool) -> Vec<Phrase> {
        let mut lines = Vec::new();
        let mut unwritten = 0;
        let mut write = |steps: &[Step], compelled: &[Variation]| {
            if lines.len() < MAX_WRITTEN_LINES {
                lines.push(self.line(game, steps, compelled, starts_late));
            } else {
                unwritten += 1;
            }
        };
        for variation in variations {
            variation.each_line(&mut Vec::new(), self.stipulation.ending == Ending::Compel, &mut write);
        }
        if unwritten > 0 {
            lines.push(Phrase::plain(format!("and {unwritten} more")));
        }
        lines
    }

    fn line(&self, game: &Game, steps: &[Step], compelled: &[Variation], starts_late: bool) -> Phrase {
        let mut game = game.clone();
        let mut moves = Vec::new();
        for (ply, &step) in (usize::from(starts_late)..).zip(steps) {
            if step != Step::NONE {
                let number = match ply {
                    _ if ply % 2 == 0 => format!("{}.", ply / 2 + 1),
                    1 if starts_late => "1...".into(),
                    _ => String::new(),
                };
                moves.push(Phrase::plain(number) + self.san(&game, step));
            }
            game.play(&[step]);
        }

        if !compelled.is_empty() {
            moves.push(Phrase::join(compelled.iter().map(|reply| self.san(&game, reply.step)), "/"));
        }
        Phrase::join(moves, " ")
    }

    /// SAN, with the men that a capture brings onto the board and with `=` for a stalemate.
    fn san(&self, game: &Game, step: Step) -> Phrase {
        let san = game.san(step);
        let bare = san.trim_end_matches(['+', '#']);
        let after = after(game, step);
        let stalemates = self.stipulation.goal == Goal::Stalemate && !after.is_in_check() && after.steps().is_empty();
        let sign = if stalemates { "=" } else { &san[bare.len()..] };
        let text = format!("{bare}{}{sign}", newcomers(game, step, &after));
        Phrase::of_move(text, after.steps_in(self.root..after.played()))
    }
}

/// The men that a move has put somewhere besides its own, such as `[+bPe7]` for a black pawn that is reborn.
fn newcomers(before: &Game, step: Step, after: &Game) -> String {
    if !step.is_move() || step.tag() == Tag::Castle {
        return String::new();
    }
    let spec = before.variant.spec();
    let men = before.men();
    let expected = |cell| {
        let origin = if cell == step.to() { step.from() } else { cell };
        let (_, man) = men.iter().find(|&&(other, _)| other == origin && (cell != step.from() || cell == step.to()))?;
        Some(step.kind().filter(|_| cell == step.to()).map_or(*man, |kind| man.as_kind(kind)).code())
    };

    let mut text = String::new();
    for (cell, man) in after.men().into_iter().filter(|&(cell, man)| expected(cell) != Some(man.code())) {
        let army = spec.board.army_letter(man.army());
        text += &format!("[+{army}{}{}]", spec.piece(man.kind()).letter, spec.board.name(cell));
    }
    text
}

fn after(game: &Game, step: Step) -> Game {
    let mut after = game.clone();
    after.play(&[step]);
    after
}

fn indented(lines: Vec<Phrase>) -> Vec<Phrase> {
    lines.into_iter().map(Phrase::indented).collect()
}
