//! The Pentad command line, with a module for each subcommand.

mod analyze;
mod bench;
mod book;
mod book_args;
mod completions;
mod convert;
mod destination;
mod diagram;
mod examples;
mod interrupt;
mod labels;
mod marks;
mod matches;
mod openings;
mod options;
mod output;
mod play;
mod position;
mod program;
mod records;
mod review;
mod selfplay;
mod serve;
mod solve;
mod text_table;
mod training;
mod tune;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Gomoku engine. With no subcommand it speaks the Gomocup protocol on stdin and stdout.
#[derive(Parser)]
#[command(name = "engine", version, args_conflicts_with_subcommands = true)]
#[command(after_help = examples::ENGINE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play against the engine in the terminal
    #[command(after_help = examples::PLAY)]
    Play(play::Args),
    /// Judge each move of a game, or of all a player's games, and find where it was lost
    #[command(after_help = examples::REVIEW)]
    Review(review::Args),
    /// Search a position for the best move
    #[command(after_help = examples::ANALYZE)]
    Analyze(analyze::Args),
    /// Prove a win, or find the exact value of a small game
    #[command(after_help = examples::SOLVE)]
    Solve(solve::Args),
    /// Write a game record, library or database in another format, or draw a position
    #[command(after_help = examples::CONVERT)]
    Convert(convert::Args),
    /// Write distinct, balanced openings for matches
    #[command(after_help = examples::OPENINGS)]
    Openings(openings::Args),
    /// Grow an opening book, merge several, or audit a library
    #[command(after_help = examples::BOOK)]
    Book(book::Args),
    /// Search fixed positions to a fixed depth, and report the speed
    #[command(after_help = examples::BENCH)]
    Bench(bench::Args),
    #[command(flatten)]
    Contest(matches::Command),
    /// Write training games
    #[command(after_help = examples::SELFPLAY)]
    Selfplay(selfplay::Args),
    /// Fit weights to self-play
    #[command(after_help = examples::TUNE)]
    Tune(tune::Args),
    /// Print a script that completes these commands in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(completions::Args),
}

fn main() -> ExitCode {
    program::run(|cli: Cli| match cli.command {
        None => serve::run(&cli.serve),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Openings(args)) => openings::run(&args),
        Some(Command::Book(args)) => book::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Contest(command)) => command.run(),
        Some(Command::Selfplay(args)) => selfplay::run(&args),
        Some(Command::Tune(args)) => tune::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
    })
}
