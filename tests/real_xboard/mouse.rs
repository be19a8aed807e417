//! A person who picks up men at random, and puts each on a square that is highlighted for it.

use crate::board::{Colour, Square, letters};
use crate::desktop::{Desktop, comes_true_within, seed};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::thread::sleep;
use std::time::Duration;

/// How long XBoard takes over a click. One on a square that holds no man of the person's is not answered at all.
const CLICK_TIME: Duration = Duration::from_millis(60);
/// How long an answer that is sure to come may take.
const ANSWER_TIME: Duration = Duration::from_millis(600);
/// A log that has not grown for so long is complete.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// For the window to take its size.
const START_TIME: Duration = Duration::from_millis(700);

/// The least height of the menus and the clocks, in pixels.
const HEADER_HEIGHT: f64 = 80.0;
/// The files that a hand takes on each side of the board.
const HAND_FILES: i32 = 2;
/// In the log, what the adapter sends when a person has to act.
const ADAPTERS_PROMPT: &str = ": 1 0 0 0 ";

/// What a `setup` line says.
struct Setup {
    files: i32,
    ranks: i32,
    hand_size: i32,
    fen: String,
}

impl Setup {
    fn from_log(log: &str) -> Self {
        let line = log.lines().rev().find_map(|line| line.split_once(": setup ")).map(|(_, line)| line);
        let fields: Vec<&str> = line.unwrap_or_else(|| built_in_setup(log)).split(' ').collect();
        let mut numbers = fields[1].split(['x', '+', '_']).map(|number| number.parse().unwrap());
        Self {
            files: numbers.next().unwrap(),
            ranks: numbers.next().unwrap(),
            hand_size: numbers.next().unwrap(),
            fen: fields[2].into(),
        }
    }

    fn squares(&self) -> Vec<Square> {
        (0..self.files).flat_map(|file| (0..self.ranks).map(move |rank| Square { file, rank })).collect()
    }

    /// Where a colour's men start, with its hand.
    fn home_squares(&self, colour: Colour) -> Vec<Square> {
        let own = letters(&self.fen).into_iter().filter(|&(_, letter)| Colour::of_letter(letter) == colour);
        let hand = (0..self.hand_size).map(|index| match colour {
            Colour::White => Square { file: self.files + HAND_FILES - 1, rank: index },
            Colour::Black => Square { file: -HAND_FILES, rank: self.ranks - 1 - index },
        });
        own.map(|(square, _)| square).chain(hand).collect()
    }
}

/// What `setup` would say of a game that XBoard knows.
fn built_in_setup(log: &str) -> &'static str {
    let odd_boards = [("crazyhouse", "() 8x8+5 -"), ("capablanca", "() 10x8+0 -"), ("grand", "() 10x10+7 -")];
    let found = odd_boards.into_iter().find(|(name, _)| log.contains(&format!(": variant {name}\n")));
    found.map_or("() 8x8+0 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", |(_, setup)| setup)
}

/// XBoard's window. Measures are in pixels.
struct Window {
    id: String,
    /// The edges of the board, without the hands.
    board_left: f64,
    bottom: f64,
    square_size: f64,
}

impl Window {
    fn find(desktop: &Desktop, setup: &Setup) -> Self {
        let id = desktop.run("xdotool", "search --onlyvisible --name Hensoku").lines().next().unwrap().to_string();
        let geometry = desktop.run("xdotool", &format!("getwindowgeometry --shell {id}"));
        let measure =
            |key: &str| -> f64 { geometry.lines().find_map(|line| line.strip_prefix(key)).unwrap().parse().unwrap() };

        let margin = if setup.hand_size > 0 { HAND_FILES } else { 0 };
        // The menus make the window of a narrow board wider than the board.
        let square_size = f64::min(
            measure("WIDTH=") / f64::from(setup.files + 2 * margin),
            (measure("HEIGHT=") - HEADER_HEIGHT) / f64::from(setup.ranks),
        );
        let board_left = measure("X=") + square_size * f64::from(margin);
        Self { id, board_left, bottom: measure("Y=") + measure("HEIGHT="), square_size }
    }
}

pub struct Mouse<'a> {
    desktop: &'a Desktop,
    window: Window,
    all_squares: Vec<Square>,
    /// Where to look for a man first: the squares on which the person's men have stood.
    likely_squares: Vec<Square>,
    /// How much of the log had been written at the last action.
    log_mark: usize,
    /// Where the last question that was answered stands in the log, which leaves out the answers.
    answered_at: usize,
    random: StdRng,
}

impl<'a> Mouse<'a> {
    /// Waits until the person can move.
    pub fn new(desktop: &'a Desktop, colour: Colour) -> Self {
        let is_ready = |log: String| log.contains(": pong") && (colour == Colour::White || log.contains(": move"));
        desktop.wait_until(|| is_ready(desktop.log()));
        sleep(START_TIME);

        let setup = Setup::from_log(&desktop.log());
        Self {
            desktop,
            window: Window::find(desktop, &setup),
            all_squares: setup.squares(),
            likely_squares: setup.home_squares(colour),
            log_mark: 0,
            answered_at: 0,
            random: StdRng::seed_from_u64(seed()),
        }
    }

    /// Returns whether there were so many to make.
    pub fn make_gestures(&mut self, count: usize) -> bool {
        (0..count).all(|_| self.make_gesture())
    }

    pub fn take_back(&mut self) {
        self.press("ctrl+x");
        self.desktop.wait_until(|| self.new_log().contains(": remove") || self.is_over());
        if self.desktop.log().contains(ADAPTERS_PROMPT) {
            self.wait_for_engine();
        }
    }

    pub fn resign(&mut self) {
        self.press("F9");
    }

    /// Returns whether there was one to make.
    fn make_gesture(&mut self) -> bool {
        self.likely_squares.shuffle(&mut self.random);
        for from in [&self.likely_squares[..], &self.all_squares, &self.likely_squares].concat() {
            self.answer_questions();
            if self.is_over() {
                return false;
            }
            if self.try_move_from(from) {
                return true;
            }
        }
        false
    }

    fn try_move_from(&mut self, from: Square) -> bool {
        self.click(from);
        if !self.is_logged_within(CLICK_TIME, ": lift ") {
            return false;
        }
        let Some(to) = self.choose_target() else {
            // Puts the man down again.
            self.click(from);
            return false;
        };
        self.click(to);
        if !self.is_logged_within(ANSWER_TIME, ": usermove ") {
            return false;
        }
        self.likely_squares.push(to);
        self.wait_for_engine();
        true
    }

    /// Any highlighted square, but a red one if there is one.
    fn choose_target(&mut self) -> Option<Square> {
        self.is_logged_within(ANSWER_TIME, ": highlight ");
        let log = self.new_log();
        let (_, rows) = log.split_once(": highlight ")?;
        let mut targets: Vec<_> = letters(rows.lines().next().unwrap()).into_iter().collect();
        targets.shuffle(&mut self.random);
        targets.into_iter().min_by_key(|&(_, colour)| colour).map(|(square, _)| square)
    }

    fn answer_questions(&mut self) {
        loop {
            let log = self.desktop.log();
            let Some(asked_at) = log.rfind(": askuser ").filter(|&at| at > self.answered_at) else { return };
            let answers = if log[asked_at..].contains("y or n") { ["y", "n"] } else { ["1", "2"] };
            let answer = answers.choose(&mut self.random).unwrap();

            let find_dialog = || self.desktop.run("xdotool", "search --onlyvisible --name query$");
            self.desktop.wait_until(|| !find_dialog().is_empty());
            let dialog = find_dialog();

            self.answered_at = asked_at;
            self.xdotool(&format!("windowfocus --sync {} key {answer} Return", dialog.trim()));
            self.wait_for_engine();
        }
    }

    fn press(&mut self, key: &str) {
        self.wait_for_quiet();
        self.answer_questions();
        if !self.is_over() {
            self.xdotool(&format!("windowfocus --sync {} key {key}", self.window.id));
        }
    }

    fn click(&mut self, square: Square) {
        let x = self.window.board_left + self.window.square_size * (f64::from(square.file) + 0.5);
        let y = self.window.bottom - self.window.square_size * (f64::from(square.rank) + 0.5);
        self.xdotool(&format!("mousemove {x:.0} {y:.0} click --delay 1 1"));
    }

    fn xdotool(&mut self, action: &str) {
        self.log_mark = self.desktop.log().len();
        self.desktop.run("xdotool", action);
    }

    /// What has been logged since the last action.
    fn new_log(&self) -> String {
        self.desktop.log()[self.log_mark..].into()
    }

    fn is_logged_within(&self, timeout: Duration, text: &str) -> bool {
        comes_true_within(timeout, || self.new_log().contains(text))
    }

    fn is_over(&self) -> bool {
        self.desktop.log().contains(": result ")
    }

    fn wait_for_quiet(&self) {
        loop {
            let length = self.desktop.log().len();
            sleep(QUIET_TIME);
            if self.desktop.log().len() == length {
                return;
            }
        }
    }

    /// Waits until the engine has had its say.
    fn wait_for_engine(&self) {
        // Only the adapter's piece table has these letters.
        let has_adapter = self.desktop.log().contains("YK");
        let last_line = if has_adapter { ADAPTERS_PROMPT } else { ": move " };
        self.desktop.wait_until(|| self.new_log().contains(last_line) || self.is_over());
        sleep(CLICK_TIME);
    }
}
