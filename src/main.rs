//! The `hensoku` program.

fn main() -> std::process::ExitCode {
    hensoku::run()
}
