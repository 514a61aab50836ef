//! The table of fifth moves.
//!
//! Every point near the stones is examined on its own, in rounds that each spend three times the
//! nodes of the last. A move that ranks far below the listed ones lags some rounds behind, and
//! catches up if it climbs.

use std::cmp::Reverse;

use super::{Advice, Assessment, Knowledge, Query, examine, share_out};
use crate::game::{Color, Point, Position, Twins};
use crate::limits::{Limits, Meter};
use crate::search::{Analysis, Engine, Line, Score};

const FIRST_NODES: u64 = 1_000;
const GROWTH: u64 = 3;
/// Where the limits name no nodes. No search gets this far.
const MOST_NODES: u64 = 1 << 40;
/// The points this near to a stone are tried, and further ones if the table needs them.
const REACH: i32 = 3;
/// A move lags one more round for each so many moves that rank between it and the listed ones.
const MOVES_PER_LAG: usize = 6;
const MOST_LAG: u32 = 4;
const NODES_WORTH_KEEPING: u64 = 20_000;

/// Black's best fifth moves, of which no two are twins. [`Query::fifth_moves`] makes one.
///
/// [`FifthMoves::fill`] does all the work on threads. A program that has workers of its own runs the
/// trials that are [due](FifthMoves::due) in any order, and [takes](FifthMoves::take) their results.
///
/// ```
/// use pentad::analyze::{Query, examine};
/// use pentad::{Engine, Limits, opening::OpeningRule};
///
/// let (position, limits) = ("15x15 renju: h8 h9 i9 g7".parse()?, Limits::default().nodes(500));
/// let query = Query::new(&position, &limits).under(OpeningRule::Soosyrv8)?;
/// let (mut table, mut engine) = (query.fifth_moves().expect("black must offer"), Engine::new());
/// for trial in table.due() {
///     let found = examine(&mut engine, &trial.position, &Limits::default().nodes(trial.nodes))?;
///     table.take(trial.point, trial.nodes, found);
/// }
/// assert_eq!((table.rows().len(), table.due().len()), (8, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FifthMoves {
    position: Position,
    limits: Limits,
    wanted: usize,
    candidates: Vec<Candidate>,
    /// The nodes that each listed move is due in this round.
    round_nodes: u64,
    /// What all the searches have taken.
    nodes: u64,
}

#[derive(Clone, Debug)]
struct Candidate {
    point: Point,
    position: Position,
    /// For white, after the move.
    knowledge: Knowledge,
    /// For black.
    assessment: Option<Assessment>,
    /// The most nodes that a trial of it was given.
    nodes: u64,
}

/// A row of [`FifthMoves`]. White keeps the worst offer, so row *n* is also what the position is worth
/// with *n* offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FifthMove {
    /// Where the stone goes.
    pub point: Point,
    /// What it is worth to black.
    pub assessment: Assessment,
    /// The move, and the play that is expected after it.
    pub line: Vec<Point>,
}

impl FifthMove {
    /// The colour to take if this is the worst of the offers.
    #[must_use]
    pub fn better_color(&self) -> Color {
        Color::BOTH[usize::from(self.assessment.score < Score::DRAW)]
    }
}

/// One fifth move that is to be [examined](examine).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The move.
    pub point: Point,
    /// The position after it.
    pub position: Position,
    /// The nodes to spend.
    pub nodes: u64,
}

impl FifthMoves {
    pub(super) fn new(query: &Query) -> Self {
        let (position, wanted) = (&query.position, query.limits.lines);
        let candidate = |point| {
            let mut position = position.clone();
            position.play(point).ok()?;
            Some(Candidate {
                point,
                assessment: Assessment::of_last_move(&position),
                position,
                knowledge: Knowledge::default(),
                nodes: 0,
            })
        };
        let points = points_to_try(position, &query.limits, wanted);
        Self {
            candidates: points.into_iter().filter_map(candidate).collect(),
            position: position.clone(),
            limits: query.plain_limits(),
            wanted,
            round_nodes: FIRST_NODES,
            nodes: 0,
        }
    }

    /// Starts from what `known` says of the position after each move, such as [`Book::recall`](crate::book::Book::recall).
    pub fn recall(&mut self, known: impl Fn(&Position) -> Knowledge) {
        for candidate in &mut self.candidates {
            let knowledge = known(&candidate.position);
            let nodes = knowledge.value().map_or(0, |it| it.nodes);
            candidate.take(nodes, knowledge);
        }
    }

    /// The trials to run next, the best moves first. There are none once each listed move is proved,
    /// or has had the nodes or the depth of the limits.
    pub fn due(&mut self) -> Vec<Trial> {
        let most = self.limits.nodes.unwrap_or(MOST_NODES);
        loop {
            let round_nodes = self.round_nodes.min(most);
            let trial = |(candidate, rank): (&Candidate, usize)| {
                let lag = (rank + 1)
                    .saturating_sub(self.wanted)
                    .div_ceil(MOVES_PER_LAG) as u32;
                let nodes = round_nodes / GROWTH.pow(lag.min(MOST_LAG));
                let nodes = nodes.max(FIRST_NODES.min(most));
                (candidate.nodes < nodes && !candidate.is_final(&self.limits)).then(|| Trial {
                    point: candidate.point,
                    position: candidate.position.clone(),
                    nodes,
                })
            };
            let due: Vec<Trial> = self.ranked().into_iter().filter_map(trial).collect();
            if !due.is_empty() || round_nodes == most || self.is_settled() {
                return due;
            }
            self.round_nodes = self.round_nodes.saturating_mul(GROWTH);
        }
    }

    /// Takes what a trial of the move on `point` has `found` with so many `nodes`. A result that is
    /// shallower than the one at hand changes nothing.
    pub fn take(&mut self, point: Point, nodes: u64, found: Knowledge) {
        self.nodes += found.value().map_or(0, |it| it.nodes);
        if let Some(candidate) = self.candidates.iter_mut().find(|it| it.point == point) {
            candidate.take(nodes, found);
        }
    }

    /// Runs the trials on `engines`, a thread for each, and shows `progress` each result. The time of
    /// the limits is for the whole table, and their nodes and depth are for each move. With no time
    /// limit, the table is the same for any number of engines.
    pub fn fill(&mut self, engines: &mut [Engine], mut progress: impl FnMut(&Self, &Trial)) {
        let meter = Meter::start(&Limits {
            nodes: None,
            ..self.limits.clone()
        });
        while !engines.is_empty() {
            // However short the time, every row gets a score.
            let missing = self.wanted - self.rows().len();
            let mut due = self.due();
            if meter.is_over() {
                due.retain(|it| self.knowledge(it.point).is_none());
                due.truncate(missing);
            }
            if due.is_empty() {
                break;
            }
            let threads = self.limits.time.map_or(1, |_| engines.len() / due.len());
            for engine in &mut *engines {
                engine.set_threads(threads);
            }
            let in_time = |(index, _): &(usize, Trial)| *index < missing || !meter.is_over();
            let trials = due.into_iter().enumerate().take_while(in_time);
            let work = |engine: &mut Engine, (_, trial): &(usize, Trial)| {
                examine(engine, &trial.position, &meter.share(1).nodes(trial.nodes))
            };
            share_out(engines, trials, work, |(_, trial), found| {
                self.take(trial.point, trial.nodes, found.unwrap_or_default());
                progress(self, &trial);
            });
        }
    }

    /// The best moves so far, best first.
    #[must_use]
    pub fn rows(&self) -> Vec<FifthMove> {
        let row = |candidate: &Candidate| {
            Some(FifthMove {
                point: candidate.point,
                assessment: candidate.assessment?,
                line: [&[candidate.point], &candidate.knowledge.line[..]].concat(),
            })
        };
        let listed = self.ranked().into_iter().filter(|it| it.1 < self.wanted);
        listed.filter_map(|it| row(it.0)).collect()
    }

    /// The position after the move on `point`, and what is known there once the move has a score.
    #[must_use]
    pub fn knowledge(&self, point: Point) -> Option<(&Position, &Knowledge)> {
        let is_meant = |it: &&Candidate| it.point == point && it.assessment.is_some();
        let candidate = self.candidates.iter().find(is_meant)?;
        Some((&candidate.position, &candidate.knowledge))
    }

    /// Whether a book should keep what is known of the move on `point`: it is listed after the first
    /// round, or its search would take long to repeat. Most of the others are plainly bad.
    #[must_use]
    pub fn is_worth_keeping(&self, point: Point) -> bool {
        let is_listed = |rank| rank < self.wanted && self.round_nodes > FIRST_NODES;
        let mut meant = self.ranked().into_iter().filter(|it| it.0.point == point);
        meant.any(|(candidate, rank)| is_listed(rank) || candidate.nodes >= NODES_WORTH_KEEPING)
    }

    /// The rows as the lines of one search that took `time`, unless there are none.
    #[must_use]
    pub fn advice(&self, time: std::time::Duration) -> Option<Advice> {
        let rows = self.rows();
        let line_depths: Vec<u32> = rows.iter().map(|it| it.assessment.depth).collect();
        let line = |row: FifthMove| Line {
            score: row.assessment.score,
            moves: row.line,
        };
        let analysis = Analysis {
            depth: *line_depths.iter().max()?,
            lines: rows.into_iter().map(line).collect(),
            nodes: self.nodes,
            time,
            line_depths,
            is_cut_short: false,
        };
        Some(Advice::new(analysis))
    }

    /// The candidates, best first, each with its row. The edges can make one twin better than the
    /// other, so all are tried, and the worse ones rank below the rows.
    fn ranked(&self) -> Vec<(&Candidate, usize)> {
        let mut order: Vec<&Candidate> = self.candidates.iter().collect();
        order.sort_by_key(|it| Reverse(it.assessment.as_ref().map(Assessment::merit)));
        let (twins, mut listed) = (Twins::of_shape(&self.position), Vec::new());
        let rank = |candidate: &'_ Candidate| {
            if listed
                .iter()
                .any(|&it| twins.are_alike(it, candidate.point))
            {
                return listed.len().max(self.wanted);
            }
            listed.push(candidate.point);
            listed.len() - 1
        };
        let ranks: Vec<usize> = order.iter().copied().map(rank).collect();
        order.into_iter().zip(ranks).collect()
    }

    fn is_settled(&self) -> bool {
        let mut listed = self.ranked().into_iter().filter(|it| it.1 < self.wanted);
        listed.all(|it| it.0.is_final(&self.limits))
    }
}

impl Candidate {
    fn take(&mut self, nodes: u64, knowledge: Knowledge) {
        self.nodes = self.nodes.max(nodes);
        let found = knowledge.value().map(Assessment::one_ply_earlier);
        let authority = |it: Option<Assessment>| it.as_ref().map(Assessment::authority);
        if authority(found) > authority(self.assessment) {
            (self.assessment, self.knowledge) = (found, knowledge);
        }
    }

    fn is_final(&self, limits: &Limits) -> bool {
        self.assessment.is_some_and(|it| {
            let is_deep = |depth| it.depth > depth || it.score.is_decided();
            it.is_proved || limits.depth.is_some_and(is_deep)
        })
    }
}

/// The points near the stones, the nearest first, of which no two are equal on the board.
fn points_to_try(position: &Position, limits: &Limits, wanted: usize) -> Vec<Point> {
    let (twins, mut points) = (Twins::new(position), Vec::new());
    let distance = |point: &Point| -> u32 {
        let stones = position.stones().iter();
        stones.map(|it| it.0.distance(*point)).sum()
    };
    for reach in REACH..=super::OPENING_REACH {
        points = Vec::from_iter(position.vacancies_near(reach));
        points.retain(|point| !limits.excluded.contains(point));
        points.sort_by_key(distance);
        twins.thin(&mut points, |&point| point);
        let mut different = points.clone();
        Twins::of_shape(position).thin(&mut different, |&point| point);
        if different.len() >= wanted {
            break;
        }
    }
    points
}
