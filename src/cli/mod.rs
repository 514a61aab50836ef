//! The command line: one file a subcommand.

mod analyze;
mod bench;
mod diagram;
mod matches;
mod options;
mod output;
mod position;
mod selfplay;
mod serve;
mod solve;
mod training;
mod tune;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Gomoku engine. With no subcommand it speaks the Gomocup protocol on stdin and stdout.
#[derive(Parser)]
#[command(name = "engine", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Search a position for the best move
    Analyze(analyze::Args),
    /// Prove a win, or find the exact value of a small game
    Solve(solve::Args),
    /// Search fixed positions to a fixed depth, and report the speed
    Bench(bench::Args),
    /// Referee games between two protocol engines
    Match(Box<matches::Args>),
    /// Write training games
    Selfplay(selfplay::Args),
    /// Fit weights to self-play
    Tune(tune::Args),
}

/// Runs the program with the process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            eprintln!("{}", output::usage_error_line(&error));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let result = match cli.command {
        None => serve::run(&cli.serve),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Match(args)) => matches::run(&args),
        Some(Command::Selfplay(args)) => selfplay::run(&args),
        Some(Command::Tune(args)) => tune::run(&args),
    };
    match result {
        Err(error) if !output::is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
