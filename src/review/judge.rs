//! Scores each move of a game against the best of the others.
//!
//! The game is judged from its end. A move is worth what the position after it turned out to be
//! worth, so a win that only shows later is credited to the move that made it.

use super::draft::Survey;
use super::verdict::Judged;
use crate::analyze::play_out;
use crate::game::{Move, Outcome, Point, Position};
use crate::limits::{Limits, Meter};
use crate::record::Cursor;
use crate::search::{Engine, Line, Score};
use crate::solve::{self, Verdict};

/// The solver's share of a search that is limited by depth alone.
const SOLVER_NODES: u64 = 20_000;
/// Few moves are at fault, so the solver can check each claim with this many times its usual share.
const SCRUTINY: u32 = 10;
/// After so many refuted alternatives, all moves are put to the solver at once. That is cheaper
/// than a search for each.
const REFUTATIONS_BEFORE_SWEEP: usize = 3;
/// The most alternatives that are tried one by one: every point of the largest bounded board.
const MOST_ALTERNATIVES: usize = 1024;

pub(super) struct Judge<'a> {
    engine: &'a mut Engine,
    meter: Meter,
}

impl<'a> Judge<'a> {
    pub(super) fn new(engine: &'a mut Engine, limits: &Limits) -> Self {
        let meter = Meter::start(limits);
        Self { engine, meter }
    }

    /// The last `count` moves in order, or fewer if the review is stopped.
    pub(super) fn judge_last(
        &mut self,
        mut game: Cursor,
        count: usize,
        mut on_move: impl FnMut(&Judged),
    ) -> Vec<Judged> {
        let mut moves: Vec<Judged> = Vec::new();
        if count == 0 {
            return moves;
        }
        let mut sequel = self.ending(game.position());
        while moves.len() < count
            && let Some(made) = game.back()
        {
            let played = preceded(made.point(), &sequel);
            let survey = self.survey(game.position(), made, played.score.is_win());
            let Some(judged) = self.judge(&game, made, played, survey, &mut moves) else {
                break;
            };
            sequel = judged.best().clone();
            on_move(judged);
        }
        in_order(moves)
    }

    /// What the last position is worth to the side to move.
    pub(super) fn ending(&mut self, position: &Position) -> Line {
        let over = |score| Line {
            score,
            moves: Vec::new(),
        };
        match position.outcome() {
            Some(Outcome::Win(color)) if color == position.to_move() => over(Score::win(0)),
            Some(Outcome::Win(_)) => over(Score::loss(0)),
            Some(Outcome::Draw) => over(Score::DRAW),
            None => (self
                .prove(position, SCRUTINY)
                .or_else(|| self.search(position, &[])))
            .unwrap_or(over(Score::DRAW)),
        }
    }

    /// Looks for what else there was in place of `made`. If that `is_won`, the solver is spared.
    pub(super) fn survey(&mut self, position: &Position, made: Move, is_won: bool) -> Survey {
        let rival = self.search(position, made.point().as_slice());
        let is_won = is_won || rival.as_ref().is_some_and(|it| it.score.is_win());
        let win = (!is_won).then(|| self.prove(position, 1)).flatten();
        Survey { rival, win }
    }

    /// Judges `made` as the next move of `game`, and adds it to the `later` moves, of which the
    /// game's last is the first. None if the review is stopped.
    pub(super) fn judge<'m>(
        &mut self,
        game: &Cursor,
        made: Move,
        played: Line,
        Survey { rival, win }: Survey,
        later: &'m mut Vec<Judged>,
    ) -> Option<&'m Judged> {
        let mut judged = Judged {
            number: game.moves().len() + 1,
            color: game.position().to_move(),
            made,
            played,
            rival,
        };
        if let Some(win) = win.filter(|_| !judged.best().score.is_win()) {
            judged.learn_of(win);
        }
        let refutation = self.scrutinize(game.position(), &mut judged);
        if self.is_stopped() {
            return None;
        }
        if let (Some(win), Some(answer)) = (refutation, later.last_mut()) {
            answer.learn_of(win);
        }
        later.push(judged);
        later.last()
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.meter.is_stopped()
    }

    /// Puts both sides of a fault to the solver: the move, and what is recommended in its place.
    /// Gives the opponent's win after the move, if that is news.
    fn scrutinize(&mut self, position: &Position, judged: &mut Judged) -> Option<Line> {
        let is_doubted = judged.better().is_some() && !judged.played.score.is_decided();
        let refutation = is_doubted
            .then(|| self.refute(position, judged.made))
            .flatten();
        if let Some(win) = &refutation {
            judged.played = preceded(judged.made.point(), win);
        }
        self.find_sound_rival(position, judged);
        let played = judged.played.score;
        let rival = judged.rival.as_mut().filter(|it| it.score > played);
        for line in rival.into_iter().chain([&mut judged.played]) {
            self.play_out(position, line);
        }
        refutation
    }

    /// Replaces the rival until it is not recommended, or the solver cannot refute it. If all
    /// lose, the longest loss is kept.
    fn find_sound_rival(&mut self, position: &Position, judged: &mut Judged) {
        let mut barred: Vec<Point> = judged.made.point().into_iter().collect();
        let (mut losses, mut survivors) = (Vec::new(), None);
        while let Some(better) = judged.better().filter(|it| !it.score.is_win()) {
            let point = better.moves[0];
            let Some(win) = self.refute(position, point.into()) else {
                return;
            };
            losses.push(preceded(Some(point), &win));
            barred.push(point);
            if losses.len() == REFUTATIONS_BEFORE_SWEEP {
                survivors = self.survivors(position);
            }
            let mut is_hopeless = losses.len() == MOST_ALTERNATIVES || self.meter.is_stopped();
            if let Some(survivors) = &survivors {
                is_hopeless |= survivors.iter().all(|it| barred.contains(it));
                let size = position.variant().size();
                let points = size.sides().into_iter().flat_map(|_| size.points());
                let losers: Vec<Point> = points
                    .filter(|it| !survivors.contains(it) && !barred.contains(it))
                    .collect();
                barred.extend(losers);
            }
            judged.rival = (!is_hopeless)
                .then(|| self.search(position, &barred))
                .flatten();
        }
        let rivals = losses.into_iter().chain(judged.rival.take());
        judged.rival = rivals.max_by_key(|it| it.score);
    }

    /// The moves that the opponent's threat does not refute, if there is a threat.
    fn survivors(&mut self, position: &Position) -> Option<Vec<Point>> {
        let found = solve::defences(position, &self.solver_limits(SCRUTINY)).ok()?;
        self.meter.charge(found.nodes);
        found
            .threat
            .map(|_| [found.defences, found.undecided].concat())
    }

    /// The opponent's win after `next`.
    fn refute(&mut self, position: &Position, next: Move) -> Option<Line> {
        let mut position = position.clone();
        position.make(next).ok()?;
        self.prove(&position, SCRUTINY)
    }

    fn play_out(&mut self, position: &Position, line: &mut Line) {
        play_out(position, line, |now, is_winner| {
            if self.meter.is_stopped() {
                return None;
            }
            let proved = is_winner.then(|| self.prove(now, SCRUTINY)).flatten();
            proved.or_else(|| self.search(now, &[]))
        });
    }

    /// None if every empty point is barred.
    fn search(&mut self, position: &Position, barred: &[Point]) -> Option<Line> {
        let limits = self.meter.afresh().exclude(barred.iter().copied());
        let analysis = self.engine.search(position, &limits).ok()?;
        self.meter.charge(analysis.nodes);
        analysis.lines.into_iter().next()
    }

    fn solver_limits(&self, shares: u32) -> Limits {
        let mut limits = self.meter.afresh();
        let nodes = (limits.nodes).or(limits.time.is_none().then_some(SOLVER_NODES));
        limits.nodes = nodes.map(|nodes| nodes.saturating_mul(shares.into()));
        limits.time = limits.time.map(|time| (time / 2).saturating_mul(shares));
        limits
    }

    /// A win by threats for the side to move. The solver finds far longer ones than the search.
    fn prove(&mut self, position: &Position, shares: u32) -> Option<Line> {
        let solution = solve::any_vct(position, &self.solver_limits(shares)).ok()?;
        self.meter.charge(solution.nodes);
        (solution.verdict == Verdict::Win).then(|| Line {
            score: Score::win(solution.line.len()),
            moves: solution.line,
        })
    }
}

/// The line of playing `point`, when `sequel` is the opponent's best answer. A pass has no line.
pub(super) fn preceded(point: Option<Point>, sequel: &Line) -> Line {
    let line = |point| [&[point], sequel.moves.as_slice()].concat();
    Line {
        score: -sequel.score.delayed(1),
        moves: point.map_or_default(line),
    }
}

/// Turns moves that were judged from the end into those of a review.
pub(super) fn in_order(mut moves: Vec<Judged>) -> Vec<Judged> {
    moves.reverse();
    spread_proofs(&mut moves);
    moves
}

/// After a move that is proved to win, no answer is better than another, whatever the search of
/// that position believed.
fn spread_proofs(moves: &mut [Judged]) {
    for index in 1..moves.len() {
        let (before, answer) = (moves[index - 1].played.score, &mut moves[index]);
        if before.is_win() && !answer.best().score.is_loss() {
            answer.rival = None;
            if !answer.played.score.is_loss() {
                answer.played.score = -before.delayed(-1);
            }
        }
    }
}
