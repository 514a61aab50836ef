//! `engine tune`: weights from self-play.

use std::path::PathBuf;

use anyhow::Context;

use crate::eval::Weights;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The weights to start from: zero, hand or a file
    #[arg(long, value_name = "WEIGHTS")]
    from: PathBuf,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let weights = match args.from.to_str() {
        Some("zero") => Weights::zero(),
        Some("hand") => Weights::hand_set(),
        _ => Weights::load(&args.from).with_context(|| args.from.display().to_string())?,
    };
    Ok(weights.save(&args.out)?)
}
