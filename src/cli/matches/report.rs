//! The result of a match, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::lab::arena::{LABELS, Match, Standings};
use crate::lab::stats::{Sprt, Tally, Verdict};

#[derive(Serialize)]
pub(super) struct Report {
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    score: f64,
    pairs: [u64; 5],
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    forfeits: u64,
    sprt: Option<Test>,
    engines: [Side; 2],
    #[serde(skip)]
    tally: Tally,
}

#[derive(Serialize)]
struct Test {
    low: f64,
    high: f64,
    llr: f64,
    bound: f64,
    accepted: Option<&'static str>,
}

#[derive(Serialize)]
struct Side {
    command: String,
    moves: u64,
    mean_time_ms: f64,
    max_time_ms: f64,
    fouls: u64,
    forfeits: BTreeMap<&'static str, u64>,
}

impl Report {
    pub(super) fn new(contest: &Match, standings: &Standings, sprt: Option<Sprt>) -> Self {
        let tally = standings.tally();
        let elo = tally.elo();
        let millis = |time: Duration| rounded(time.as_secs_f64() * 1000.0, 2);
        let engines = [0, 1].map(|side| {
            let conduct = &standings.sides[side];
            let forfeits = conduct.forfeits.iter();
            Side {
                command: contest.entrants[side].command.to_string(),
                moves: conduct.moves,
                mean_time_ms: millis(conduct.mean_time()),
                max_time_ms: millis(conduct.longest_move),
                fouls: conduct.fouls,
                forfeits: forfeits.map(|(it, &count)| (it.name(), count)).collect(),
            }
        });
        Self {
            games: tally.games(),
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            score: rounded(tally.score(), 4),
            pairs: tally.pairs,
            elo: rounded(elo.estimate, 1),
            elo_low: rounded(elo.low, 1),
            elo_high: rounded(elo.high, 1),
            forfeits: engines.iter().flat_map(|it| it.forfeits.values()).sum(),
            sprt: sprt.map(|sprt| Test {
                low: sprt.low,
                high: sprt.high,
                llr: rounded(sprt.llr(&tally), 2),
                bound: rounded(Sprt::bound(), 2),
                accepted: sprt.verdict(&tally).map(|verdict| match verdict {
                    Verdict::Low => "low",
                    Verdict::High => "high",
                }),
            }),
            engines,
            tally,
        }
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

pub(super) fn progress_message(tally: &Tally, sprt: Option<Sprt>) -> String {
    let llr = sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(tally)));
    format!("{tally}  Elo {}{}", tally.elo(), llr.unwrap_or_default())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, side) in LABELS.iter().zip(&self.engines) {
            writeln!(f, "{label}      {side}")?;
        }
        let (tally, percent) = (self.tally, self.score * 100.0);
        writeln!(f, "W-L-D  {tally}: A scores {percent:.1}%")?;
        let pairs: u64 = self.pairs.iter().sum();
        match pairs {
            0 => write!(f, "Elo    unknown without a pair of games"),
            1 => write!(f, "Elo    {} at 95%, over 1 pair", tally.elo()),
            _ => write!(f, "Elo    {} at 95%, over {pairs} pairs", tally.elo()),
        }?;
        self.sprt
            .iter()
            .try_for_each(|it| write!(f, "\nSPRT   {it}"))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, max) = (self.mean_time_ms, self.max_time_ms);
        write!(f, "{}: {mean:.1} ms a move, at most {max:.0}", self.command)?;
        if self.fouls > 0 {
            write!(f, "; lost {} by foul", self.fouls)?;
        }
        (self.forfeits.iter())
            .try_for_each(|(why, count)| write!(f, "; forfeited {count} by {why}"))
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = (self.low, self.high);
        write!(f, "LLR {:+.2} of ±{:.2}: ", self.llr, self.bound)?;
        match self.accepted {
            None => write!(f, "undecided between {low:+} and {high:+} Elo"),
            Some(_) if self.llr > 0.0 => write!(f, "passed, {high:+} Elo rather than {low:+}"),
            Some(_) => write!(f, "failed, {low:+} Elo rather than {high:+}"),
        }
    }
}
