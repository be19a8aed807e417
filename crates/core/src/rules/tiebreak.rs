//! A game that would be drawn is decided on points, or goes to one side.

use super::prelude::*;
use crate::piece::MAX_KINDS;

pub const RULE: Declaration = Declaration {
    settings: &["points", "komi", "equal", "full_board"],
    hooks: all_of!(Hooks: TIEBREAK, VERDICT),
    keeps: Shortcuts::all(),
    ..Declaration::new("tiebreak", build)
};

const MAX_POINTS: i32 = 1000;
const EQUAL: [(&str, Option<Army>); 3] = [("draw", None), ("white", Some(Army::WHITE)), ("black", Some(Army::BLACK))];

struct Tiebreak {
    /// What a man on the board counts for, by kind.
    points: [i32; MAX_KINDS],
    /// The points that Black has besides.
    komi: i32,
    /// Who wins on equal points.
    equal: Option<Army>,
    /// The game ends when no cell is empty.
    full_board: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut points = [0; MAX_KINDS];
    if let Some(table) = settings.enabled("points") {
        for (symbols, setting) in table.expect_table()?.entries() {
            for kind in spec.kinds_in(symbols, setting)? {
                points[usize::from(kind)] = setting.number(-MAX_POINTS..=MAX_POINTS)?;
            }
        }
    }
    let rule = Tiebreak {
        points,
        komi: settings.read_or("komi", 0, |komi| komi.number(-MAX_POINTS..=MAX_POINTS))?,
        equal: settings.read_or("equal", None, |equal| equal.choice(&EQUAL))?,
        full_board: settings.read_or("full_board", false, Setting::switch)?,
    };
    spec.explain(rule.explanation(spec));
    Ok(Arc::new(rule))
}

impl Tiebreak {
    fn points_of<const W: usize>(&self, pos: &Position<W>, army: Army) -> i32 {
        let komi = if army == Army::BLACK { self.komi } else { 0 };
        komi + pos.army(army).iter().map(|cell| self.points[usize::from(pos.at(cell).kind())]).sum::<i32>()
    }

    fn explanation(&self, spec: &Spec) -> String {
        let scoring = spec.pieces.iter().zip(self.points).filter(|&(_, points)| points != 0);
        let values: Vec<String> = scoring.map(|(piece, points)| format!("{} {points}", piece.name)).collect();
        let winner = self.equal.map(|army| spec.board.army_name(army));

        let mut sentences = Vec::new();
        if self.full_board {
            sentences.push("A full board ends the game.".to_string());
        }
        if values.is_empty() {
            sentences.extend(winner.map(|name| format!("{name} wins any game that would be drawn.")));
            return sentences.join(" ");
        }

        let counts_heads = self.komi == 0 && self.points[..spec.pieces.len()].iter().all(|&points| points == 1);
        let measure = if counts_heads { "men on the board".into() } else { format!("points ({})", values.join(", ")) };
        sentences.push(format!("A game that would be drawn is won by the side with more {measure}."));
        if self.komi != 0 {
            sentences.push(format!("Black adds {} to its count.", self.komi));
        }
        sentences.extend(winner.map(|name| format!("{name} wins if the counts are equal.")));
        sentences.join(" ")
    }
}

impl<const W: usize> Rule<W> for Tiebreak {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (self.full_board && pos.occupied() == rules.tables.cells).then(|| Outcome::draw("full board"))
    }

    fn break_tie(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let winner = match (self.points_of(pos, Army::WHITE) - self.points_of(pos, Army::BLACK)).signum() {
            1 => Army::WHITE,
            -1 => Army::BLACK,
            _ => self.equal?,
        };
        Some(Outcome::win(winner, "tiebreak"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        if end.is_draw() {
            return Some("the board is full".into());
        }
        let [white, black] = [Army::WHITE, Army::BLACK].map(|army| self.points_of(end.pos, army));
        if white == black {
            return Some(format!("a tie goes to {}", end.winner()));
        }
        Some(format!("{} has more points, {} to {}", end.winner(), white.max(black), white.min(black)))
    }
}
