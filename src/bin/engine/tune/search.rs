//! `engine tune --search`: the search's numbers from self-play.

use pentad::Variant;
use pentad::lab::training::overrides::{TUNABLES, Values};
use pentad::lab::training::{Player, spsa};

use crate::output::print_line;

const PAIRS_A_LINE: u32 = 250;

/// Prints the values now and then, and at the end.
pub(super) fn run(player: &Player, variant: Variant, seed: u64, games: u32) -> anyhow::Result<()> {
    let tell = |pair, values| {
        if (pair + 1) % PAIRS_A_LINE == 0 {
            eprintln!("pair {}: {}", pair + 1, settings(&values));
        }
    };
    print_line(settings(&spsa(player, variant, seed, games / 2, tell)?))
}

/// The environment that would start a run from `values`.
fn settings(values: &Values) -> String {
    let named = TUNABLES.iter().zip(values);
    let settings = named.map(|(it, value)| format!("PENTAD_{}={value}", it.name.to_uppercase()));
    settings.collect::<Vec<_>>().join(" ")
}
