//! A GUI's side of UCI, XBoard and the extended protocol.

use super::Target;
use super::trial::{names, played_on, start_of};
use hensoku_core::game::Game;
use hensoku_core::variant::Catalogue;

/// Lines with these words are left out, since they name files or ask for as much time or memory as they like.
const BARRED: [&str; 9] = ["file", "path", "hash", "memory", "threads", "cores", "perft", "skill", "protover"];

pub const PROTOCOLS: Target = Target {
    name: "protocols",
    examples: || {
        let transcripts = include_str!("../../docs/protocol.md").split("```").skip(1).step_by(2).map(|block| {
            let commands = block.lines().filter_map(|line| line.strip_prefix("> "));
            ["xboard", "accepted hensoku"].into_iter().chain(commands).collect::<Vec<_>>().join("\n")
        });
        names().filter_map(start_of).flat_map(scripts).chain(transcripts).map(Vec::from).collect()
    },
    check: |input| {
        let text = String::from_utf8_lossy(input);
        let mut lines = text.lines().filter(|line| BARRED.iter().all(|word| !line.to_lowercase().contains(word)));
        // The skill level keeps every search short.
        let opening = match lines.next() {
            Some("xboard") => "xboard\noption Skill Level=1\noption Seed=1",
            _ => "setoption name Skill Level value 1\nsetoption name Seed value 1",
        };
        let script = [opening].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        hensoku_play::protocol::serve(Catalogue::default(), None, std::io::Cursor::new(script)).expect("the hash fits");
    },
};

fn scripts(start: Game) -> [String; 3] {
    let (name, later) = (start.variant.name(), played_on(start.clone(), 6));
    let (turns, fen) = (start.turn_texts(&later.steps_in(0..later.played())), later.fen());
    let moves: String = turns.iter().map(|turn| format!("usermove {turn}\n")).collect();
    [
        format!(
            "uci\nsetoption name UCI_Variant value {name}\nsetoption name MultiPV value 2\nposition startpos moves {}\n\
             go wtime 90 btime 90 winc 1 movestogo 3\nposition fen {fen}\ngo ponder depth 2\nponderhit\nresult\nd\n\
             setoption name UCI_Chess960 value true\nucinewgame\ngo mate 1 searchmoves {}\nisready",
            turns.join(" "),
            turns[0]
        ),
        format!(
            "xboard\nnew\nvariant {name}\nlevel 40 0:01 0\npost\nhard\nlift e2\nusermove e2e4\ntime 9\nping 1\nhint\ndraw\n\
             ping 2\nremove\nforce\nsetboard {fen}\ngo\nping 3\nanalyze\nundo\n.\nexit\nplayother\nresult 1-0 {{mate}}"
        ),
        format!("xboard\naccepted hensoku\nnew\nvariant {name}\nforce\n{moves}describe\nshow\nst 1\ngo\nping 1\nundo"),
    ]
}
