//! A person who picks up men at random, and puts each on a square that is highlighted for it.

use crate::desk::{Desk, PATIENCE, seed, wait};
use crate::truth::symbols;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::time::Duration;

/// A click on a square that holds no man of the person's is not answered at all.
const GLANCE: Duration = Duration::from_millis(60);

/// The least height of the menus and the clocks, in pixels.
const HEADER: f64 = 80.0;

/// What `setup` would say of a game that XBoard knows.
fn built_in(log: &str) -> &'static str {
    let odd_boards = [("crazyhouse", "() 8x8+5 -"), ("capablanca", "() 10x8+0 -"), ("grand", "() 10x10+7 -")];
    let found = odd_boards.into_iter().find(|(name, _)| log.contains(&format!(": variant {name}\n")));
    found.map_or("() 8x8+0 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", |(_, setup)| setup)
}

pub struct Mouse<'a> {
    desk: &'a Desk,
    window: String,
    /// The window's left and bottom edges, and the side of a square.
    geometry: [f64; 3],
    /// The files that a hand takes on each side of the board.
    margin: i32,
    /// Where to look for a man, likeliest last.
    squares: Vec<(i32, i32)>,
    likely: Vec<(i32, i32)>,
    /// How much of the log had been written at the last action.
    mark: usize,
    /// Where the last question that was answered stands in the log, which leaves out the answers.
    answered: usize,
    random: StdRng,
}

impl<'a> Mouse<'a> {
    pub fn new(desk: &'a Desk, is_black: bool) -> Self {
        let is_ready = |log: String| log.contains(": pong") && (!is_black || log.contains(": move"));
        assert!(wait(PATIENCE, || is_ready(desk.log())), "{}", desk.log());
        std::thread::sleep(Duration::from_millis(700));
        let log = desk.log();
        let setup = log.lines().rev().find_map(|line| line.split_once(": setup ")).map(|(_, setup)| setup);
        let setup: Vec<&str> = setup.unwrap_or_else(|| built_in(&log)).split(' ').collect();
        let size: Vec<i32> = setup[1].split(['x', '+', '_']).take(3).map(|number| number.parse().unwrap()).collect();
        let (files, ranks, margin) = (size[0], size[1], if size[2] > 0 { 2 } else { 0 });
        let window = desk.run("xdotool", "search --onlyvisible --name Hensoku").lines().next().unwrap().to_string();
        let geometry = desk.run("xdotool", &format!("getwindowgeometry --shell {window}"));
        let figures: Vec<f64> = geometry.lines().map(|line| line.split_once('=').unwrap().1.parse().unwrap()).collect();
        // The menus make the window of a narrow board wider than the board.
        let side = f64::min(figures[3] / f64::from(files + 2 * margin), (figures[4] - HEADER) / f64::from(ranks));
        let geometry = [figures[1], figures[2] + figures[4], side];
        let own = symbols(setup[2]).into_iter().filter(|(_, letter)| letter.is_lowercase() == is_black);
        let mut likely: Vec<(i32, i32)> = own.map(|((file, rank), _)| (file as i32, rank as i32)).collect();
        likely.extend((0..size[2]).map(|place| if is_black { (-2, ranks - 1 - place) } else { (files + 1, place) }));
        let squares = (0..files).flat_map(|file| (0..ranks).map(move |rank| (file, rank))).collect();
        Self {
            desk,
            window,
            geometry,
            margin,
            squares,
            likely,
            mark: 0,
            answered: 0,
            random: StdRng::seed_from_u64(seed()),
        }
    }

    fn act(&mut self, action: &str) {
        self.mark = self.desk.log().len();
        self.desk.run("xdotool", action);
    }

    fn click(&mut self, (file, rank): (i32, i32)) {
        let [left, bottom, side] = self.geometry;
        let (x, y) = (left + side * (f64::from(file + self.margin) + 0.5), bottom - side * (f64::from(rank) + 0.5));
        self.act(&format!("mousemove {x:.0} {y:.0} click --delay 1 1"));
    }

    fn heard(&self) -> String {
        self.desk.log()[self.mark..].into()
    }

    fn is_over(&self) -> bool {
        self.desk.log().contains(": result ")
    }

    fn wait_for_quiet(&self) {
        let mut length = 0;
        while std::mem::replace(&mut length, self.desk.log().len()) != length {
            std::thread::sleep(GLANCE * 5);
        }
    }

    /// Waits until the engine has had its say.
    fn settle(&self) {
        // Only the adapter's table of pictures has these letters.
        let prompt = if self.desk.log().contains("YK") { ": 1 0 0 0 " } else { ": move " };
        assert!(wait(PATIENCE, || self.heard().contains(prompt) || self.is_over()), "{}", self.desk.log());
        std::thread::sleep(GLANCE);
    }

    fn answer_questions(&mut self) {
        loop {
            let log = self.desk.log();
            let Some(asked) = log.rfind(": askuser ").filter(|&at| at > self.answered) else { return };
            let answers = if log[asked..].contains("y or n") { ["y", "n"] } else { ["1", "2"] };
            let answer = answers.choose(&mut self.random).unwrap();
            let dialog = || self.desk.run("xdotool", "search --onlyvisible --name query$");
            assert!(wait(PATIENCE, || !dialog().is_empty()), "{log}");
            let dialog = dialog();
            self.answered = asked;
            self.act(&format!("windowfocus --sync {} key {answer} Return", dialog.trim()));
            self.settle();
        }
    }

    /// Returns whether there was one to make.
    pub fn make_gesture(&mut self) -> bool {
        self.likely.shuffle(&mut self.random);
        for from in [&self.likely[..], &self.squares, &self.likely].concat() {
            self.answer_questions();
            if self.is_over() {
                return false;
            }
            self.click(from);
            if !wait(GLANCE, || self.heard().contains(": lift ")) {
                continue;
            }
            wait(GLANCE * 10, || self.heard().contains(": highlight "));
            let heard = self.heard();
            let targets =
                symbols(heard.split_once(": highlight ").map_or("", |(_, rows)| rows.lines().next().unwrap()));
            let mut targets: Vec<_> = targets.into_iter().collect();
            targets.shuffle(&mut self.random);
            let Some(((file, rank), _)) = targets.into_iter().min_by_key(|&(_, colour)| colour) else {
                self.click(from);
                continue;
            };
            self.click((file as i32, rank as i32));
            if wait(GLANCE * 10, || self.heard().contains(": usermove ")) {
                self.likely.push((file as i32, rank as i32));
                self.settle();
                return true;
            }
        }
        false
    }

    fn press(&mut self, key: &str) {
        self.wait_for_quiet();
        self.answer_questions();
        if !self.is_over() {
            self.act(&format!("windowfocus --sync {} key {key}", self.window));
        }
    }

    pub fn take_back(&mut self) {
        self.press("ctrl+x");
        assert!(wait(PATIENCE, || self.heard().contains(": remove") || self.is_over()), "{}", self.desk.log());
        if self.desk.log().contains(": 1 0 0 0 ") {
            self.settle();
        }
    }

    pub fn resign(&mut self) {
        self.press("F9");
    }
}
