//! The two kinds of work on a position: choosing a move for the winner, and trying the loser's.

use super::place::Place;
use super::work::{self, FAILED, LEAST, Work};
use crate::game::{BoardSize, Move, Outcome, Point, Twins};
use crate::limits::{Meter, Spent};
use crate::search::{Engine, Line, Score};
use crate::solve::Hints;

/// The engine starts with so many nodes for a move, and goes on to a share of the work that it expects.
pub(super) const LEAST_NODES: u64 = 4_000;
const SEARCH_SHARE: Work = 1.0 / 50.0;
/// No search is longer, so that a run that is killed loses little.
pub(super) const MOST_NODES: u64 = 8_000_000;
/// A search of so many nodes follows this many moves. With one line it keeps to the move that it
/// liked first, and sees the others too shallowly to notice a quicker win.
const WIDE_NODES: u64 = 1_000_000;
const WIDE_LINES: usize = 5;
/// The engine's glance at a reply, which only says which to take first.
const GLANCE_NODES: u64 = 300;
/// The solver's first try at a reply. Its second comes when the reply is the hardest that is left.
const REPLY_NODES: u64 = 10_000;
/// On the unbounded board, far stones must stay too few to make a four. So a variation has no more
/// passes than this before the one that shows a win by fours.
const MOST_PASSES: usize = 2;
/// There, the replies that are this near to a stone are tried at once. The checker finds the rest.
const NEAR: i32 = 2;

pub(super) struct Job {
    pub(super) place: Place,
    /// What the position is expected to take.
    pub(super) work: Work,
    /// The winner's moves that are not to be chosen again.
    pub(super) tried: Vec<Point>,
    /// Whether the winner has a move that still promises well. Of the others, only those that have
    /// failed then count as tried.
    pub(super) seeks_rival: bool,
    /// The nodes that the engine has had here, and for the winner's move before.
    pub(super) searched: u64,
    pub(super) searched_before: u64,
}

pub(super) enum Finding {
    /// The position takes this much work, whatever its edges say.
    Settled(Work),
    Attack {
        point: Point,
        work: Work,
        searched: u64,
    },
    /// All that threats do not beat.
    Defences(Vec<(Move, Work)>),
}

impl Job {
    /// # Errors
    /// If a limit ended it, so that what it found may be wrong.
    pub(super) fn run(&self, engine: &mut Engine, meter: &mut Meter) -> Result<Finding, Spent> {
        let plies = meter.plies().saturating_sub(self.place.line.len());
        meter.limit_plies(plies);
        let finding = match self.place.position.outcome() {
            Some(outcome) if outcome == Outcome::Win(self.place.winner) => {
                Finding::Settled(work::PROVED)
            }
            None if self.place.is_attack() && plies >= 1 => self.choose_attack(engine, meter),
            None if plies >= 2 => self.try_defences(engine, meter),
            _ => Finding::Settled(FAILED),
        };
        if meter.is_over() {
            Err(Spent)
        } else {
            Ok(finding)
        }
    }

    fn choose_attack(&self, engine: &mut Engine, meter: &mut Meter) -> Finding {
        let position = &self.place.position;
        if self.searched == 0
            && let Some(point) = self.win_by_threats(meter, Hints::EASY_NODES)
        {
            // A proof shows its first move, however easy that is.
            if !self.place.line.is_empty() {
                return Finding::Settled(work::PROVED);
            }
            let (work, searched) = (LEAST, LEAST_NODES);
            return Finding::Attack {
                point,
                work,
                searched,
            };
        }
        let twins = Twins::new(position);
        let tried = || (self.tried.iter()).flat_map(|&it| twins.of(it).into_iter().chain([it]));
        // A move that has twins breaks a symmetry, and leaves that many more replies.
        let work_of =
            |line: &Line| work::expected(line.score) * (1 + twins.of(line.moves[0]).len()) as Work;
        let share = |work: Work| (work * SEARCH_SHARE) as u64;
        let (mut nodes, most) = match self.searched {
            0 => (LEAST_NODES, self.searched_before),
            so_far if self.seeks_rival => (so_far, 0),
            so_far => {
                let nodes = share(self.work).clamp(so_far / 2, 4 * so_far);
                (nodes, self.searched_before)
            }
        };
        nodes = nodes.min(MOST_NODES);
        loop {
            let lines = if nodes >= WIDE_NODES { WIDE_LINES } else { 1 };
            let limits =
                (meter.at_most(nodes).lines(lines).exclude(tried())).without_twins(position);
            let Ok(analysis) = engine.search(position, &limits) else {
                return Finding::Settled(FAILED);
            };
            meter.charge(analysis.nodes);
            let legal = (analysis.lines.iter()).filter(|line| position.is_legal(line.moves[0]));
            let moves = legal.map(|line| (line.moves[0], work_of(line)));
            let Some((point, work)) = moves.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                return Finding::Settled(FAILED);
            };
            let wanted = share(work).min(most).min(MOST_NODES);
            if wanted < 2 * nodes || analysis.score().is_decided() || meter.is_over() {
                return Finding::Attack {
                    point,
                    work,
                    searched: nodes,
                };
            }
            nodes = wanted.min(4 * nodes);
        }
    }

    /// The first move of a win of the side to move, if `nodes` find one.
    fn win_by_threats(&self, meter: &mut Meter, nodes: u64) -> Option<Point> {
        let position = &self.place.position;
        let mut hints = Hints::new(position, position.to_move(), &meter.share(1));
        let first = hints.winning_move(nodes);
        meter.charge(hints.nodes());
        first
    }

    fn try_defences(&self, engine: &mut Engine, meter: &mut Meter) -> Finding {
        let position = &self.place.position;
        let can_draw = position.may_pass() && position.follows_pass();
        if can_draw || self.win_by_threats(meter, GLANCE_NODES).is_some() {
            return Finding::Settled(FAILED);
        }
        let mut hints = Hints::new(position, self.place.winner, &meter.share(1));
        let defences = self.hard_defences(&mut hints);
        meter.charge(hints.nodes());
        let Some(defences) = defences else {
            return Finding::Settled(FAILED);
        };
        let mut glance = |played| {
            let limits = meter.at_most(GLANCE_NODES);
            let found = engine
                .search(&self.place.after(played).position, &limits)
                .ok();
            meter.charge(found.as_ref().map_or(0, |it| it.nodes));
            work::expected(found.map_or(Score::DRAW, |it| it.score()))
        };
        let works: Vec<Work> = defences.iter().map(|&played| glance(played)).collect();
        // The search that chose the winner's move saw further, so the sum is held to its word.
        let scale = (self.work / works.iter().sum::<Work>()).min(1.0);
        let works = works.into_iter().map(|work| LEAST.max(work * scale));
        Finding::Defences(defences.into_iter().zip(works).collect())
    }

    /// The replies that a first try does not beat by threats, unless they cannot be listed.
    fn hard_defences(&self, hints: &mut Hints) -> Option<Vec<Move>> {
        let position = &self.place.position;
        let size = position.variant().size();
        let passes = self.place.line.iter().filter(|&&it| it == Move::Pass);
        let answers = match hints.answers_to_fours() {
            None if size == BoardSize::INFINITE && passes.count() >= MOST_PASSES => return None,
            None => hints.answers_to_threats(),
            answers => answers,
        };
        let is_pass_hard = answers.is_none();
        let mut points = answers.unwrap_or_else(|| match size {
            BoardSize::INFINITE => position.vacancies_near(NEAR).into_iter().collect(),
            _ => size.points().collect(),
        });
        points.retain(|&point| position.is_legal(point));
        hints.order(&mut points);
        // If even a pass holds, so does nearly every move.
        let mut defences: Vec<Move> = points.into_iter().map(Move::Play).collect();
        defences.retain(|&it| is_pass_hard || !hints.wins_after(it, REPLY_NODES));
        if is_pass_hard && (position.may_pass() || size == BoardSize::INFINITE) {
            defences.push(Move::Pass);
        }
        Some(defences)
    }
}

/// What the engine expects of a proof for the side to move, and of one for the other.
pub(super) fn first_look(place: &Place, engine: &mut Engine, meter: &mut Meter) -> [Work; 2] {
    let limits = meter.at_most(10 * LEAST_NODES);
    let found = engine.search(&place.position, &limits).ok();
    meter.charge(found.as_ref().map_or(0, |it| it.nodes));
    let score = found.map_or(Score::DRAW, |it| it.score());
    [score, -score].map(work::expected)
}
