//! A GUI's side of UCI, XBoard and the extended protocol.

use super::Target;
use super::starts::{Start, random_playout};
use hensoku_core::variant::Catalogue;
use std::io::Cursor;

/// Lines with these words are left out, since they name files or ask for as much time or memory as they like.
const BARRED: [&str; 10] = ["file", "keep", "path", "hash", "memory", "threads", "cores", "perft", "skill", "protover"];

/// How many random steps the example scripts play.
const OPENING_STEPS: usize = 6;

pub const PROTOCOLS: Target = Target {
    name: "protocols",
    examples: || {
        let transcripts =
            include_str!("../../docs/extended-protocol.md").split("```").skip(1).step_by(2).map(|block| {
                let commands = block.lines().filter_map(|line| line.strip_prefix("> "));
                ["xboard", "accepted hensoku"].into_iter().chain(commands).collect::<Vec<_>>().join("\n")
            });
        Start::for_examples().flat_map(scripts).chain(transcripts).map(Vec::from).collect()
    },
    check: check_script,
};

/// The first line only chooses the protocol.
fn check_script(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines().filter(|line| !is_barred(line));

    // The skill level keeps every search short.
    let setup = match lines.next() {
        Some("xboard") => "xboard\noption Keep Games=0\noption Skill Level=1\noption Seed=1",
        _ => "setoption name Skill Level value 1\nsetoption name Seed value 1",
    };
    let mut script = vec![setup];
    script.extend(lines);

    hensoku_play::protocol::serve(Catalogue::default(), None, None, Cursor::new(script.join("\n")))
        .expect("the hash fits");
}

fn is_barred(line: &str) -> bool {
    let line = line.to_lowercase();
    BARRED.iter().any(|word| line.contains(word))
}

/// A script for each protocol.
fn scripts(start: &Start) -> [String; 3] {
    let start = start.game();
    let name = start.variant.name();
    let opening = random_playout(start, OPENING_STEPS);
    let turns = start.turn_texts(&opening.steps_in(0..opening.played()));
    let fen = opening.fen();
    [uci_script(&name, &turns, &fen), xboard_script(&name, &fen), extended_script(&name, &turns)]
}

fn uci_script(name: &str, turns: &[String], fen: &str) -> String {
    let moves = turns.join(" ");
    let first_turn = &turns[0];
    format!(
        "uci\nsetoption name UCI_Variant value {name}\nsetoption name MultiPV value 2\n\
         position startpos moves {moves}\ngo wtime 90 btime 90 winc 1 movestogo 3\n\
         position fen {fen}\ngo ponder depth 2\nponderhit\nresult\nd\n\
         setoption name UCI_Chess960 value true\nucinewgame\ngo mate 1 searchmoves {first_turn}\nisready"
    )
}

fn xboard_script(name: &str, fen: &str) -> String {
    format!(
        "xboard\nnew\nvariant {name}\nlevel 40 0:01 0\npost\nhard\n\
         lift e2\nusermove e2e4\ntime 9\nping 1\nhint\ndraw\nping 2\n\
         remove\nforce\nsetboard {fen}\ngo\nping 3\n\
         analyze\nundo\n.\nexit\nplayother\nresult 1-0 {{mate}}"
    )
}

fn extended_script(name: &str, turns: &[String]) -> String {
    let moves: String = turns.iter().map(|turn| format!("usermove {turn}\n")).collect();
    format!("xboard\naccepted hensoku\nnew\nvariant {name}\nforce\n{moves}describe\nshow\nst 1\ngo\nping 1\nundo")
}
