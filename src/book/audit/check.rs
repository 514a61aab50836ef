//! Testing one label against the solver and the search.

use crate::analyze::{Assessment, examine, for_solver};
use crate::board::{Board, Threat};
use crate::game::{Point, Position, Twins};
use crate::limits::Limits;
use crate::search::Engine;
use crate::solve;

/// The search doubts a win that it gives less than this chance, and a loss that it gives as much.
const DOUBT_CHANCE: f32 = 0.4;

/// What is wrong with a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Flaw {
    /// A move that is labelled as a win does not win.
    RefutedWin,
    /// A move that is labelled as a loss does not lose.
    LossHolds,
    /// After a move that is labelled as a win, the library answers other defences but not this one.
    UnansweredDefence,
    /// Black's move is forbidden, and is not labelled as a loss or with `x`.
    Foul,
}

impl Flaw {
    /// Each of them.
    pub const ALL: [Self; 4] = [
        Self::RefutedWin,
        Self::LossHolds,
        Self::UnansweredDefence,
        Self::Foul,
    ];
}

/// One label to test. It holds all that the test needs, so any worker can [run](Check::run) it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Check {
    pub(super) index: usize,
    pub(super) position: Position,
    pub(super) point: Point,
    pub(super) is_win: bool,
    /// The label has a question mark, so only a proof counts against it.
    pub(super) is_doubtful: bool,
    /// The library's replies to the move, and whether it labels each or goes on from it.
    pub(super) replies: Vec<(Point, bool)>,
}

/// What a [`Check`] found, for [`Audit::take`](super::Audit::take).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Checked {
    pub(super) index: usize,
    /// Whether the label is proved to be right.
    pub(super) is_confirmed: bool,
    pub(super) flaws: Vec<(Flaw, Trial)>,
}

/// A move, what it is worth to its player, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trial {
    pub(super) point: Point,
    pub(super) assessment: Assessment,
    pub(super) line: Vec<Point>,
}

impl Trial {
    fn of(engine: &mut Engine, position: &Position, point: Point, limits: &Limits) -> Option<Self> {
        let next = after(position, point)?;
        let (assessment, line) = if let Some(end) = Assessment::of_last_move(&next) {
            (end, Vec::new())
        } else {
            let found = examine(engine, &next, limits).ok()?;
            (found.value()?.one_ply_earlier(), found.line)
        };
        Some(Self {
            point,
            assessment,
            line,
        })
    }
}

impl Check {
    /// The position in which the label stands.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Tests the label. The move, and each defence that the library lacks, is [examined](examine)
    /// within `limits`.
    pub fn run(&self, engine: &mut Engine, limits: &Limits) -> Checked {
        let mut checked = Checked {
            index: self.index,
            is_confirmed: false,
            flaws: Vec::new(),
        };
        let Some(trial) = Trial::of(engine, &self.position, self.point, limits) else {
            return checked;
        };
        let Assessment {
            score, is_proved, ..
        } = trial.assessment;
        let (is_right, flaw) = if self.is_win {
            (score.is_win(), Flaw::RefutedWin)
        } else {
            (score.is_loss(), Flaw::LossHolds)
        };
        let is_doubted = !self.is_doubtful && self.is_win == (score.win_chance() < DOUBT_CHANCE);
        checked.is_confirmed = is_right && is_proved;
        if !is_right && (is_proved || is_doubted) {
            checked.flaws.push((flaw, trial));
        } else if self.is_win && !self.replies.is_empty() {
            let unanswered = self.unanswered(engine, &trial, limits).into_iter();
            (checked.flaws).extend(unanswered.map(|it| (Flaw::UnansweredDefence, it)));
        }
        checked
    }

    /// The direct answers to the threat of the winning move that the library does not list, and the
    /// other defences that it does not go on from and that are not found to lose.
    fn unanswered(&self, engine: &mut Engine, win: &Trial, limits: &Limits) -> Vec<Trial> {
        let Some(next) = after(&self.position, self.point).filter(|it| it.outcome().is_none())
        else {
            return Vec::new();
        };
        let twins = Twins::new(&next);
        let reply = |point| self.replies.iter().find(|it| twins.are_alike(it.0, point));
        let mut missing = direct_defences(&next);
        missing.retain(|&point| reply(point).is_none());
        let mut defences = missing.clone();
        if !win.assessment.score.is_win() {
            defences.extend(win.line.first());
            let solved = solve::defences(&next, &for_solver(limits));
            defences.extend(solved.into_iter().flat_map(|it| it.defences));
        }
        let mut trials: Vec<Trial> = Vec::new();
        for (index, &point) in defences.iter().enumerate() {
            let is_new = !defences[..index]
                .iter()
                .any(|&it| twins.are_alike(it, point));
            if is_new && reply(point).is_none_or(|it| !it.1) {
                trials.extend(Trial::of(engine, &next, point, limits));
            }
        }
        trials.retain(|it| missing.contains(&it.point) || !it.assessment.score.is_loss());
        trials
    }
}

fn after(position: &Position, point: Point) -> Option<Position> {
    let mut next = position.clone();
    next.play(point).ok().map(|()| next)
}

/// The legal moves that block a four, or that stop an open three or a four-three.
fn direct_defences(position: &Position) -> Vec<Point> {
    let (mut board, us) = (Board::new(position), position.to_move());
    let cells = if board.has(us, Threat::Five) {
        Vec::new()
    } else if board.has(!us, Threat::Five) {
        board.blocks().to_vec()
    } else {
        board
            .defences()
            .map_or_else(Vec::new, |it| it.cells.to_vec())
    };
    let points = cells.into_iter().map(|cell| board.point(cell));
    points.filter(|&point| position.is_legal(point)).collect()
}
