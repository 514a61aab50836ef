//! Scores each move of a game against the best of the others.
//!
//! The game is judged from its end. A move is worth what the position after it turned out to be
//! worth, so a win that only shows later is credited to the move that made it.

use super::verdict::Judged;
use crate::game::{Move, Outcome, Point, Position};
use crate::limits::{Limits, Meter};
use crate::record::Cursor;
use crate::search::{Engine, Line, Score};
use crate::solve::{self, Verdict};

/// The solver's share of a search that is limited by depth alone.
const SOLVER_NODES: u64 = 20_000;
/// So many alternatives to a losing move are tried against the solver. A threat seldom has more
/// defences.
const MOST_DEFENCES: usize = 8;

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
        let mut moves = Vec::new();
        let mut sequel = self.ending(game.position());
        while moves.len() < count
            && let Some(made) = game.back()
        {
            let judged = self.judge(&game, made, &sequel);
            if self.meter.is_stopped() {
                break;
            }
            sequel = judged.best().clone();
            on_move(&judged);
            moves.push(judged);
        }
        moves.reverse();
        spread_proofs(&mut moves);
        moves
    }

    /// What the last position is worth to the side to move.
    fn ending(&mut self, position: &Position) -> Line {
        let over = |score| Line {
            score,
            moves: Vec::new(),
        };
        match position.outcome() {
            Some(Outcome::Win(color)) if color == position.to_move() => over(Score::win(0)),
            Some(Outcome::Win(_)) => over(Score::loss(0)),
            Some(Outcome::Draw) => over(Score::DRAW),
            None => (self.prove(position).or_else(|| self.search(position, &[])))
                .unwrap_or(over(Score::DRAW)),
        }
    }

    /// Judges `made` as the next move of `game`. `sequel` is the best play after it.
    fn judge(&mut self, game: &Cursor, made: Move, sequel: &Line) -> Judged {
        let (position, point) = (game.position(), made.point());
        let mut played = preceded(point, sequel);
        let barred: Vec<Point> = point.into_iter().collect();
        let mut rival = self.search(position, &barred);
        if !played.score.is_win() && !rival.as_ref().is_some_and(|it| it.score.is_win()) {
            match self.prove(position) {
                Some(win) if win.moves.first() == point.as_ref() => played = win,
                Some(win) => rival = Some(win),
                None if played.score.is_loss() => rival = self.defend(position, barred, rival),
                None => {}
            }
        }
        Judged {
            number: game.moves().len() + 1,
            color: position.to_move(),
            made,
            played,
            rival,
        }
    }

    /// The first move from `rival` on that the solver cannot refute, or else the longest loss.
    fn defend(
        &mut self,
        position: &Position,
        mut barred: Vec<Point>,
        mut rival: Option<Line>,
    ) -> Option<Line> {
        let mut losses = Vec::new();
        while let Some(line) = rival.take_if(|it| !it.score.is_loss()) {
            let (point, mut next) = (line.moves[0], position.clone());
            let Some(win) = next.play(point).ok().and_then(|()| self.prove(&next)) else {
                return Some(line);
            };
            losses.push(preceded(Some(point), &win));
            barred.push(point);
            if losses.len() < MOST_DEFENCES {
                rival = self.search(position, &barred);
            }
        }
        losses.into_iter().chain(rival).max_by_key(|it| it.score)
    }

    /// None if every empty point is barred.
    fn search(&mut self, position: &Position, barred: &[Point]) -> Option<Line> {
        let limits = self.meter.afresh().exclude(barred.iter().copied());
        let analysis = self.engine.search(position, &limits).ok()?;
        self.meter.charge(analysis.nodes);
        analysis.lines.into_iter().next()
    }

    /// A win by threats for the side to move. The solver finds far longer ones than the search.
    fn prove(&mut self, position: &Position) -> Option<Line> {
        let mut limits = self.meter.afresh();
        limits.nodes = (limits.nodes).or(limits.time.is_none().then_some(SOLVER_NODES));
        limits.time = limits.time.map(|time| time / 2);
        let solution = solve::vct(position, &limits).ok()?;
        self.meter.charge(solution.nodes);
        (solution.verdict == Verdict::Win).then(|| Line {
            score: Score::win(solution.line.len()),
            moves: solution.line,
        })
    }
}

/// The line of playing `point`, when `sequel` is the opponent's best answer. A pass has no line.
fn preceded(point: Option<Point>, sequel: &Line) -> Line {
    let line = |point| [&[point], sequel.moves.as_slice()].concat();
    Line {
        score: -sequel.score.delayed(1),
        moves: point.map(line).unwrap_or_default(),
    }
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
