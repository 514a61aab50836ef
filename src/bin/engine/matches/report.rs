//! The result of a match, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use pentad::lab::arena::{EngineStats, Settings, Standings};
use pentad::lab::stats::{Sprt, Tally, Verdict};
use serde::Serialize;

const A_AND_B: [usize; 2] = [0, 1];

#[derive(Serialize)]
pub(super) struct MatchReport {
    #[serde(flatten)]
    score: PairingReport,
    forfeits: u64,
    adjudicated: u64,
    engines: [EngineReport; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    opener: Option<Opener>,
}

/// The first seat's results under an opening rule, whichever engine sat there.
#[derive(Serialize)]
struct Opener {
    wins: u64,
    losses: u64,
    draws: u64,
    score: f64,
}

/// One engine's results against another.
#[derive(Serialize)]
pub(super) struct PairingReport {
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    #[serde(rename = "score")]
    share: f64,
    pairs: [u64; 5],
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    pub(super) sprt: Option<SprtReport>,
    #[serde(skip)]
    pub(super) tally: Tally,
}

#[derive(Serialize)]
pub(super) struct SprtReport {
    low: f64,
    high: f64,
    llr: f64,
    bound: f64,
    accepted: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct EngineReport {
    pub(super) name: String,
    command: String,
    limits: Settings,
    moves: u64,
    mean_time_ms: f64,
    max_time_ms: f64,
    mean_depth: Option<f64>,
    mean_nodes: Option<f64>,
    fouls: u64,
    forfeits: BTreeMap<String, u64>,
}

impl MatchReport {
    pub(super) fn new(standings: &Standings, sprt: Option<Sprt>) -> Self {
        let engines = A_AND_B.map(|number| EngineReport::new(&standings.engines[number]));
        let opener = standings.opener;
        Self {
            opener: (opener.games() > 0).then(|| Opener {
                wins: opener.wins,
                losses: opener.losses,
                draws: opener.draws,
                score: rounded(opener.score(), 4),
            }),
            score: PairingReport::new(standings.tally(A_AND_B), sprt),
            forfeits: engines.iter().map(EngineReport::forfeits).sum(),
            adjudicated: standings.adjudicated(),
            engines,
        }
    }
}

impl PairingReport {
    pub(super) fn new(tally: Tally, sprt: Option<Sprt>) -> Self {
        let elo = tally.elo();
        Self {
            games: tally.games(),
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            share: rounded(tally.score(), 4),
            pairs: tally.pairs,
            elo: rounded(elo.estimate, 1),
            elo_low: rounded(elo.low, 1),
            elo_high: rounded(elo.high, 1),
            sprt: sprt.map(|sprt| SprtReport {
                low: sprt.low,
                high: sprt.high,
                llr: rounded(sprt.llr(&tally), 2),
                bound: rounded(Sprt::bound(), 2),
                accepted: sprt.verdict(&tally).map(|verdict| match verdict {
                    Verdict::Low => "low",
                    Verdict::High => "high",
                }),
            }),
            tally,
        }
    }
}

impl EngineReport {
    pub(super) fn new(stats: &EngineStats) -> Self {
        let (profile, effort) = (&stats.profile, &stats.effort);
        let millis = |micros: f64| rounded(micros / 1000.0, 2);
        Self {
            name: profile.name.clone(),
            command: profile.command.clone(),
            limits: profile.limits.clone(),
            moves: effort.time_us.count,
            mean_time_ms: millis(effort.time_us.value().unwrap_or_default()),
            max_time_ms: millis(effort.longest_us as f64),
            mean_depth: effort.depth.value().map(|it| rounded(it, 1)),
            mean_nodes: effort.nodes.value().map(f64::round),
            fouls: stats.fouls,
            forfeits: stats.forfeits.clone(),
        }
    }

    pub(super) fn forfeits(&self) -> u64 {
        self.forfeits.values().sum()
    }
}

pub(super) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

pub(super) fn progress_message(standings: &Standings, sprt: Option<Sprt>) -> String {
    let tally = standings.tally(A_AND_B);
    let llr = sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(&tally)));
    format!("{tally}  Elo {}{}", tally.elo(), llr.unwrap_or_default())
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, side) in ["A", "B"].iter().zip(&self.engines) {
            writeln!(f, "{label}      {side}")?;
        }
        let (tally, percent) = (self.score.tally, self.score.share * 100.0);
        write!(f, "W-L-D  {tally}: A scores {percent:.1}%")?;
        if self.adjudicated > 0 {
            write!(f, "; {} adjudicated", self.adjudicated)?;
        }
        if let Some(opener) = &self.opener {
            write!(f, "; the opener scores {:.1}%", opener.score * 100.0)?;
        }
        let pairs: u64 = tally.pairs.iter().sum();
        match pairs {
            0 => write!(f, "\nElo    unknown without a pair of games"),
            1 => write!(f, "\nElo    {} at 95%, over 1 pair", tally.elo()),
            _ => write!(f, "\nElo    {} at 95%, over {pairs} pairs", tally.elo()),
        }?;
        (self.score.sprt.iter()).try_for_each(|it| write!(f, "\nSPRT   {it}"))
    }
}

impl fmt::Display for EngineReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, max) = (self.mean_time_ms, self.max_time_ms);
        write!(
            f,
            "{} ({}): {mean:.1} ms a move, at most {max:.0}",
            self.name, self.limits
        )?;
        if let Some(depth) = self.mean_depth {
            write!(f, "; depth {depth:.1}")?;
        }
        if let Some(nodes) = self.mean_nodes {
            write!(f, "; {nodes} nodes")?;
        }
        if self.fouls > 0 {
            write!(f, "; lost {} by foul", self.fouls)?;
        }
        (self.forfeits.iter())
            .try_for_each(|(why, count)| write!(f, "; forfeited {count} by {why}"))
    }
}

impl fmt::Display for SprtReport {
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
