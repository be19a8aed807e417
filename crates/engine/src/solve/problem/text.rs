//! A solution as problemists write it.

use super::stipulation::{Ending, Goal};
use super::{Solution, Stipulation, Try, Variation};
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};

const INDENT: &str = "  ";
/// The most lines of a help play or a series that are written out.
const MAX_WRITTEN_LINES: usize = 1000;

impl Solution {
    /// The set play, the tries and the actual play in SAN, a line each. `game` is at the problem's position.
    pub fn text(&self, game: &Game) -> Vec<String> {
        let writer = Writer { stipulation: self.stipulation };
        let passed = after(game, Step::NONE);
        let mut text = Vec::new();
        let mut add = |heading: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                text.push(format!("{heading}:"));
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
}

/// Defences that have the same continuations.
struct Group {
    defences: Vec<String>,
    continuations: Vec<String>,
}

impl Writer {
    fn attempt(&self, game: &Game, attempt: &Try) -> Vec<String> {
        let mut lines = self.attack(game, &attempt.play, 1, "?");
        let refutation = self.san(&after(game, attempt.play.step), attempt.refutation);
        lines.push(format!("{INDENT}but 1...{refutation}!"));
        lines
    }

    /// An attack with its threat, and below it the variations.
    fn attack(&self, game: &Game, attack: &Variation, number: usize, mark: &str) -> Vec<String> {
        let mut head = format!("{number}.{}{mark}", self.san(game, attack.step));
        let game = &after(game, attack.step);
        let mut below = Vec::new();
        if let Some(pass) = attack.sequels.iter().find(|sequel| sequel.step == Step::NONE) {
            match &self.choices(&after(game, Step::NONE), &pass.sequels, number + 1)[..] {
                [] => head += " zugzwang",
                [threat] => head += &format!(" threat: {threat}"),
                threats => {
                    head += " threat:";
                    below.extend(indented(threats.to_vec()));
                }
            }
        }

        let variations = self.defences(game, &attack.sequels, number);
        if let ([only], [_]) = (&variations[..], &attack.sequels[..])
            && mark.is_empty()
        {
            return vec![format!("{head} {only}")];
        }
        below.extend(variations);
        [head].into_iter().chain(indented(below)).collect()
    }

    /// Attacks of which any would do. Those that end the play share a line.
    fn choices(&self, game: &Game, attacks: &[Variation], number: usize) -> Vec<String> {
        if attacks.len() > 1 && attacks.iter().all(|attack| attack.sequels.is_empty()) {
            let steps: Vec<String> = attacks.iter().map(|attack| self.san(game, attack.step)).collect();
            return vec![format!("{number}.{}", steps.join("/"))];
        }
        attacks.iter().flat_map(|attack| self.attack(game, attack, number, "")).collect()
    }

    fn defences(&self, game: &Game, variations: &[Variation], number: usize) -> Vec<String> {
        let mut groups: Vec<Group> = Vec::new();
        for defence in variations.iter().filter(|variation| variation.step != Step::NONE) {
            let mut continuations = self.choices(&after(game, defence.step), &defence.sequels, number + 1);
            let is_dual = defence.sequels.len() > 1;
            match &mut continuations[..] {
                [only] if is_dual => *only += " (dual)",
                _ if is_dual => continuations.insert(0, "(dual)".into()),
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
            let mut rest = continuations.into_iter();
            let first = rest.next().map_or(String::new(), |first| format!(" {first}"));
            lines.push(format!("{number}...{}{first}", defences.join("/")));
            let is_dual = first.trim() == "(dual)";
            lines.extend(if is_dual { indented(rest.collect()) } else { rest.collect() });
        }
        lines
    }

    /// The lines of a help play or a series. One that `starts_late` begins with the second step of a move.
    fn lines(&self, game: &Game, variations: &[Variation], starts_late: bool) -> Vec<String> {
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
            lines.push(format!("and {unwritten} more"));
        }
        lines
    }

    fn line(&self, game: &Game, steps: &[Step], compelled: &[Variation], starts_late: bool) -> String {
        let mut game = game.clone();
        let mut words = Vec::new();
        for (ply, &step) in (usize::from(starts_late)..).zip(steps) {
            if step != Step::NONE {
                let number = match ply {
                    _ if ply % 2 == 0 => format!("{}.", ply / 2 + 1),
                    1 if starts_late => "1...".into(),
                    _ => String::new(),
                };
                words.push(number + &self.san(&game, step));
            }
            game.play(&[step]);
        }

        if !compelled.is_empty() {
            words.push(compelled.iter().map(|reply| self.san(&game, reply.step)).collect::<Vec<_>>().join("/"));
        }
        words.join(" ")
    }

    /// SAN, with the men that a capture brings onto the board and with `=` for a stalemate.
    fn san(&self, game: &Game, step: Step) -> String {
        let san = game.san(step);
        let bare = san.trim_end_matches(['+', '#']);
        let after = after(game, step);
        let stalemates = self.stipulation.goal == Goal::Stalemate && !after.is_in_check() && after.steps().is_empty();
        let sign = if stalemates { "=" } else { &san[bare.len()..] };
        format!("{bare}{}{sign}", newcomers(game, step, &after))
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

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("{INDENT}{line}")).collect()
}
