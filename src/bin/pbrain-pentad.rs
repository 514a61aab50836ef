//! The Gomocup protocol alone, under the name that managers demand. It shares its options with
//! `engine`, whose subcommands use the rest of these modules.

#[allow(dead_code)]
#[path = "engine/book_args.rs"]
mod book_args;
#[allow(dead_code)]
#[path = "engine/options.rs"]
mod options;
#[allow(dead_code)]
#[path = "engine/output.rs"]
mod output;
#[path = "engine/program.rs"]
mod program;
#[allow(dead_code)]
#[path = "engine/records.rs"]
mod records;
#[path = "engine/serve.rs"]
mod serve;

/// A Gomoku engine that speaks the Gomocup protocol on stdin and stdout.
#[derive(clap::Parser)]
#[command(name = "pbrain-pentad", version)]
#[command(after_help = "To play, analyse or run matches, use the program `engine`.")]
struct Cli {
    #[command(flatten)]
    serve: serve::Args,
}

fn main() -> std::process::ExitCode {
    program::run(|cli: Cli| serve::run(&cli.serve))
}
