//! The engine's steps under each opening rule. Every score here is for white.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::balance::{Appraisal, Candidate, Round, evenness, select, successive_halving};
use super::fifth_moves::{
    after_each, best_moves, best_offers, most_even, scores, scores_before_fourth,
};
use super::judge::{Judge, for_white};
use super::proposals::Proposals;
use super::{Action, Opening, OpeningRule, Step, Zone};
use crate::game::{Color, Point, Position, Twins};
use crate::limits::Limits;
use crate::search::{Engine, Line, Score, SearchError};

/// A score this near to zero is no reason to prefer a colour.
const UNCLEAR: i32 = 20;
/// A decision takes this part of a game clock. A player has at most five to make.
const DECISIONS_IN_GAME_CLOCK: u32 = 16;
/// For stones that may go anywhere: in each round, the proposals kept and the proposals judged.
const ROUNDS: [(usize, usize); 6] = [(0, 48), (12, 24), (8, 12), (6, 6), (3, 3), (2, 2)];
/// For variety, a stone may give away this much.
const VARIETY_MARGIN: i32 = 15;
/// The same for the first three stones of renju, which the later steps can make up for.
const EARLY_VARIETY_MARGIN: i32 = 80;
/// How many fourth moves are weighed.
const FOURTH_MOVES: usize = 9;
/// The most fifth moves that the engine declares.
const MOST_DECLARED: usize = 8;

/// The answer of [`choose`].
///
/// ```
/// use pentad::opening::{Opening, OpeningRule, Step, choose};
/// use pentad::{Engine, Limits, Variant};
///
/// let black_leads = ["h8".parse()?, "a1".parse()?, "i8".parse()?];
/// let opening = Opening::from_steps(OpeningRule::Swap2, Variant::default(), black_leads)?;
/// let decision = choose(&mut Engine::new(), &opening, &Limits::default().nodes(5_000), 1)?;
/// assert_eq!(decision.steps, [Step::Swap]);
/// assert!(decision.score.win_chance() < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Decision {
    /// The steps to take, in order. There is at least one.
    pub steps: Vec<Step>,
    /// For white, after them. It is 0 where nothing was searched.
    pub score: Score,
}

/// Decides for the [actor](Opening::actor): all its steps up to the opponent's next, or until the
/// opening is settled. From then on it is one move.
///
/// The engine proposes what is balanced, takes the better colour, offers the best fifth moves and
/// keeps the one that is best for white. The time and the nodes in `limits` are for all the
/// searches together, and a game clock is asked for a sixteenth. The same `seed` tries the same
/// proposals.
///
/// ```
/// use pentad::opening::{Opening, OpeningRule, choose};
/// use pentad::{Engine, Limits, Variant};
///
/// let empty = Opening::new(OpeningRule::Swap2, Variant::default())?;
/// let decision = choose(&mut Engine::new(), &empty, &Limits::default().nodes(20_000), 7)?;
/// assert_eq!(decision.steps.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game is over.
pub fn choose(
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
    seed: u64,
) -> Result<Decision, SearchError> {
    let mut limits = limits.clone();
    limits.excluded.clear();
    (limits.time, limits.clock) = (limits.time_with_clock_in(DECISIONS_IN_GAME_CLOCK), None);
    let mut chooser = Chooser {
        judge: Judge::new(engine, &limits),
        opening,
        position: opening.position(),
        actions: opening.actions(),
        rng: ChaCha8Rng::seed_from_u64(seed),
    };
    chooser.decide()
}

struct Chooser<'a> {
    judge: Judge<'a>,
    opening: &'a Opening,
    position: &'a Position,
    actions: Vec<Action>,
    rng: ChaCha8Rng,
}

type Choice = Result<Decision, SearchError>;

impl Chooser<'_> {
    fn decide(&mut self) -> Choice {
        use OpeningRule::{LongPro, Pro, Rif, Soosyrv8, Swap, Swap2, SwapFirst};
        use OpeningRule::{Taraguchi10, Yamaguchi};

        let (rule, stones) = (self.opening.rule(), self.position.stones().len());
        let count = self.opening.offer_count();
        match (rule, stones, &self.actions[..]) {
            (_, _, []) => Err(SearchError::GameOver),
            (_, _, [Action::Keep]) => self.keep(),
            (_, _, [Action::Declare(_)]) => self.declare(),
            (_, _, &[.., Action::Offer(count)]) => self.offer_or_swap(count),
            (_, _, [.., Action::AddTwo]) => self.answer_three_stones(),
            _ if self.opening.is_settled() => self.play_or_swap(),

            (SwapFirst, 0, _) => self.propose(1),
            (Swap | Swap2, 0..3, _) => self.propose(3 - stones),
            (Swap2, 3 | 4, _) => self.propose(5 - stones),

            (Pro | LongPro | Taraguchi10, 0, _) => {
                let centre = self.position.variant().size().center();
                Ok(decision(Step::Place(centre), Score::DRAW))
            }
            (Pro | LongPro, 1, _) => self.best_stone(Zone::Inside(5)),
            (Pro | LongPro, 2, &[Action::Place(zone)]) => self.best_stone(zone),

            (Rif, 0..3, _) => self.open(&(2..=2)),
            (Yamaguchi | Soosyrv8, 0..3, _) => self.open(&(1..=MOST_DECLARED)),
            (Rif | Yamaguchi, 3, _) => self.best_fourth(count.unwrap_or(1)),
            (Soosyrv8, 3, _) => self.even_fourth(Zone::Anywhere, MOST_DECLARED),
            (Taraguchi10, 3, &[.., Action::Place(zone)]) => self.even_fourth(zone, 10),
            (Taraguchi10, 1..=4, &[.., Action::Place(zone)]) => self.even_stone(zone),
            _ => self.play_or_swap(),
        }
    }

    /// Swaps in place of `plan` where that is allowed and the plan `is_poor`.
    fn unless(&self, is_poor: bool, plan: Decision) -> Decision {
        if is_poor && self.actions.contains(&Action::Swap) {
            return decision(Step::Swap, plan.score);
        }
        plan
    }

    /// The opponent will take the better colour, so a proposal that is not even is left to them.
    fn if_even(&self, plan: Decision) -> Decision {
        self.unless(!is_unclear(plan.score), plan)
    }

    fn select(
        &mut self,
        field: Vec<Position>,
        margin: i32,
        appraise: impl Fn(&mut Judge, &Position) -> Result<Appraisal, SearchError>,
    ) -> Result<Candidate, SearchError> {
        select(&mut self.judge, field, (margin, &mut self.rng), appraise)
    }

    /// Places the stones that `candidate` adds.
    fn place(&self, candidate: &Candidate) -> Decision {
        let stones = candidate.added_to(self.position);
        Decision {
            steps: stones.into_iter().map(Step::Place).collect(),
            score: candidate.appraisal.map_or(Score::DRAW, |it| it.score),
        }
    }

    /// As [`Chooser::place`], and declares the count where the rule asks for it next.
    fn place_and_declare(&self, candidate: &Candidate) -> Decision {
        let mut plan = self.place(candidate);
        if let (OpeningRule::Yamaguchi, 3) | (OpeningRule::Soosyrv8, 4) =
            (self.opening.rule(), candidate.position.stones().len())
        {
            let count = candidate.appraisal.map_or(2, |it| it.offers);
            plan.steps.push(Step::Declare(count));
        }
        plan
    }

    fn play_or_swap(&mut self) -> Choice {
        let line = self.judge.best(self.position)?;
        Ok(self.follow(&line))
    }

    /// Plays the best `line`, unless the other colour is better, or a pass is.
    fn follow(&self, line: &Line) -> Decision {
        let score = for_white(line.score, self.position.to_move());
        let step = if self.actions.contains(&Action::Pass) {
            super::move_or_pass(self.position, line).into()
        } else {
            Step::Place(line.moves[0])
        };
        self.unless(line.score < Score::DRAW, decision(step, score))
    }

    /// Swap2's second step: takes a colour if one is clearly better, and else adds two stones.
    fn answer_three_stones(&mut self) -> Choice {
        let line = self.judge.part(2, |judge| judge.best(self.position))?;
        if is_unclear(line.score)
            && let Ok(five) = self.most_even_stones(2)
            && five.cost() <= UNCLEAR
        {
            let mut plan = self.place(&five);
            plan.steps.insert(0, Step::AddTwo);
            return Ok(plan);
        }
        Ok(self.follow(&line))
    }

    fn propose(&mut self, stones: usize) -> Choice {
        match self.most_even_stones(stones) {
            Ok(best) => Ok(self.place(&best)),
            // On a tiny board every stone may end the game.
            Err(_) => self.play_or_swap(),
        }
    }

    fn most_even_stones(&mut self, stones: usize) -> Result<Candidate, SearchError> {
        let rounds = ROUNDS.map(|(kept, places)| Round {
            kept,
            places,
            nodes: None,
        });
        let mut proposals = Proposals::new(self.position, stones, &mut self.rng);
        let propose = |field: &mut _, places| proposals.fill(field, places);
        successive_halving(&mut self.judge, &rounds, propose, evenness)
    }

    fn even_stone(&mut self, zone: Zone) -> Choice {
        let field = self.after_each_in(self.position, zone);
        let is_early = self.position.stones().len() < 3;
        let best = self.select(
            field,
            if is_early {
                EARLY_VARIETY_MARGIN
            } else {
                VARIETY_MARGIN
            },
            evenness,
        )?;
        Ok(self.if_even(self.place(&best)))
    }

    fn best_stone(&mut self, zone: Zone) -> Choice {
        let (field, color) = (
            self.after_each_in(self.position, zone),
            self.position.to_move(),
        );
        let best = self.select(field, VARIETY_MARGIN, |judge, it| {
            Ok(Appraisal::best_for(color, judge.score(it)?))
        })?;
        Ok(self.place(&best))
    }

    /// Completes a renju opening that is even with one of `counts` fifth moves.
    fn open(&mut self, counts: &RangeInclusive<usize>) -> Choice {
        let mut field = vec![self.position.clone()];
        for stones in self.position.stones().len() as u32..3 {
            let zone = Zone::Inside(2 * stones + 1);
            field = (field.iter().flat_map(|it| self.after_each_in(it, zone))).collect();
        }
        field.shuffle(&mut self.rng);
        let best = self.select(field, EARLY_VARIETY_MARGIN, |judge, three| {
            Ok(most_even(
                &scores_before_fourth(judge, three, *counts.end())?,
                counts,
            ))
        })?;
        Ok(self.place_and_declare(&best))
    }

    /// White's best answer when black must offer `count`, or a swap if black is better even so.
    fn best_fourth(&mut self, count: usize) -> Choice {
        let field = self.fourth_moves(Zone::Anywhere)?;
        let best = self.select(field, VARIETY_MARGIN, |judge, four| {
            Ok(Appraisal::best_for(
                Color::White,
                scores(judge, four, count)?[count - 1],
            ))
        })?;
        let plan = self.place(&best);
        Ok(self.unless(plan.score < Score::DRAW, plan))
    }

    /// A fourth move after which one of black's best `most` moves is even.
    fn even_fourth(&mut self, zone: Zone, most: usize) -> Choice {
        let mut field = self.fourth_moves(zone)?;
        field.shuffle(&mut self.rng);
        let best = self.select(field, VARIETY_MARGIN, |judge, four| {
            Ok(most_even(&scores(judge, four, most)?, &(1..=most)))
        })?;
        Ok(self.if_even(self.place_and_declare(&best)))
    }

    fn fourth_moves(&mut self, zone: Zone) -> Result<Vec<Position>, SearchError> {
        let mut moves = (self.judge).part(5, |it| best_moves(it, self.position, FOURTH_MOVES))?;
        moves.retain(|&point| zone.contains(self.position.variant().size(), point));
        if moves.is_empty() {
            return Ok(self.after_each_in(self.position, zone));
        }
        Ok(after_each(self.position, moves))
    }

    fn declare(&mut self) -> Choice {
        let scores = match self.position.stones().len() {
            3 => scores_before_fourth(&mut self.judge, self.position, MOST_DECLARED)?,
            _ => scores(&mut self.judge, self.position, MOST_DECLARED)?,
        };
        let best = most_even(&scores, &(1..=MOST_DECLARED));
        Ok(decision(Step::Declare(best.offers), best.score))
    }

    /// Offers if even the worst of the offers favours black. Taraguchi's third way, to place one
    /// fifth move and let the opponent choose, is never better than to swap and be the chooser.
    fn offer_or_swap(&mut self, count: usize) -> Choice {
        let lines = best_offers(&mut self.judge, self.position, count)?;
        let mut points: Vec<Point> = lines.iter().map(|line| line.moves[0]).collect();
        // Their order must not tell white which to keep.
        points.sort_unstable();
        let score = -lines[count - 1].score;
        Ok(self.unless(score > Score::DRAW, decision(Step::Offer(points), score)))
    }

    fn keep(&mut self) -> Choice {
        let field = after_each(self.position, self.opening.offers().to_vec());
        let best = self.select(field, 0, |judge, it| {
            Ok(Appraisal::best_for(Color::White, judge.score(it)?))
        })?;
        let kept = best.added_to(self.position)[0];
        Ok(decision(Step::Keep(kept), self.place(&best).score))
    }

    /// The positions after each different stone in `zone`, in any order and orientation. Outside a
    /// square, only the points that touch it are worth a thought.
    fn after_each_in(&mut self, position: &Position, zone: Zone) -> Vec<Position> {
        let size = position.variant().size();
        let reach = match zone {
            Zone::Inside(width) | Zone::Outside(width) => width as i32 / 2 + 1,
            Zone::Anywhere => 4,
        };
        let Point { x, y } = size.center();
        let row = |y| (x - reach..=x + reach).map(move |x| Point::new(x, y));
        let mut points: Vec<Point> = (y - reach..=y + reach).flat_map(row).collect();
        points.retain(|&point| zone.contains(size, point));
        points.shuffle(&mut self.rng);
        Twins::new(position).thin(&mut points, |&point| point);
        after_each(position, points)
    }
}

fn decision(step: Step, score: Score) -> Decision {
    Decision {
        steps: vec![step],
        score,
    }
}

fn is_unclear(score: Score) -> bool {
    score.value().abs() <= UNCLEAR
}
