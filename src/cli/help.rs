//! The examples in `--help`, `hensoku completions` and `hensoku man`

use super::CommandResult;
use super::files::Kind;
use clap::{Args, Command};
use clap_complete::Shell;
use hensoku_play::files::{FileError, replace_file};
use hensoku_play::output::say;
use std::path::{Path, PathBuf};

const EXAMPLES: &[&str] = &[
    "variants dice",
    "rules circe+progressive",
    "analyse --variant glinski --time 2",
    "analyse --variant dice --moves \"roll1 e2e4\" --depth 3 --json",
    "analyse --pgn games.pgn --time 0.5 --out notes.pgn",
    "play --variant circe --skill 5 --seat black",
    "serve --port 8064",
    "xboard --variant progressive --skill 5",
    "solve --fen \"kbK5/pp6/1P6/8/8/8/8/R7 w\" --mate 2",
    "solve --variant antichess --moves e4 --prove",
    "balance --variant atomic --games 1000 --svg atomic.svg",
    "tables --variant glinski --men KRvK,KQvK --out tables",
    "match --variant circe --engine hensoku --engine hensoku --games 100 --tc 2+0.02 --pgn match.pgn",
    "merge part1.pgn part2.pgn --pgn all.pgn",
    "train --variant atomic --time 600 --out atomic.net",
    "queue training.toml --data training-data --time 3600",
    "queue training.toml --data training-data --status",
    "tune --variant atomic --time 3600 --out atomic.net",
    "convert variants.ini --out games",
    "pgn games.pgn --check",
    "perft --variant capablanca --depth 4 --divide",
    "arena 4ms random --variant dice --games 20",
    "bench",
    "genfens 8 --seed 1 --variant atomic",
    "completions bash >> ~/.bash_completion",
    "completions fish > ~/.config/fish/completions/hensoku.fish",
    "man > hensoku.1",
    "man --out man1",
];

/// The commands that most people come for.
const MAIN_COMMANDS: [&str; 5] = ["variants", "rules", "play", "serve", "analyse"];

/// Ends each command's help with its examples, and the program's help with the first example of each main command.
pub fn with_examples(program: Command) -> Command {
    let main_examples = MAIN_COMMANDS.into_iter().filter_map(|name| examples_of(name).next());
    program.after_help(section(main_examples)).mut_subcommands(|command| {
        let examples = section(examples_of(command.get_name()));
        command.after_help(examples)
    })
}

fn examples_of(command: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().copied().filter(move |example| example.split(' ').next() == Some(command))
}

fn section(examples: impl Iterator<Item = &'static str>) -> String {
    let mut text = String::from("Examples:");
    for example in examples {
        text += "\n  hensoku ";
        text += example;
    }
    text
}

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut program: Command) -> CommandResult {
        let name = program.get_name().to_string();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        say!("{}", str::from_utf8(&script)?.trim_end());
        Ok(())
    }
}

#[derive(Args)]
pub struct Man {
    /// Write all the pages into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Also replace files there that are not earlier pages
    #[arg(long, requires = "out")]
    force: bool,
}

impl Man {
    pub fn run(&self, program: Command) -> CommandResult {
        if let Some(folder) = &self.out {
            return self.write_pages(program, folder);
        }

        let mut page = Vec::new();
        clap_mangen::Man::new(program).render(&mut page)?;
        say!("{}", str::from_utf8(&page)?.trim_end());
        Ok(())
    }

    fn write_pages(&self, program: Command, folder: &Path) -> CommandResult {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let commands = program.get_subcommands().chain([&program]);
        let pages: Vec<_> = commands.cloned().map(clap_mangen::Man::new).collect();

        if !self.force {
            for page in &pages {
                Kind::ManualPage.ensure_replaceable(&folder.join(page.get_filename()))?;
            }
        }

        std::fs::create_dir_all(folder).map_err(FileError::to("write", folder))?;
        for page in &pages {
            let mut text = Vec::new();
            page.render(&mut text)?;
            replace_file(&folder.join(page.get_filename()), &text)?;
        }
        Ok(())
    }
}
