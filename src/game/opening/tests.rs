//! The state machine and the twins, held to the rules as a referee would read them out.

use std::assert_matches;
use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::*;
use crate::board::testing::seeded;
use crate::game::{BoardSize, Color, Outcome, Point, Position, Rule, Twins, Variant};

pub(crate) fn renju() -> Variant {
    Variant::new(BoardSize::default(), Rule::Renju)
}

pub(crate) fn opening(rule: &str, steps: &str) -> Opening {
    let steps = steps.split_whitespace().map(|it| it.parse().unwrap());
    Opening::from_steps(rule.parse().unwrap(), renju(), steps).unwrap()
}

/// Any point within `reach` of the centre.
fn central_point(rng: &mut impl Rng, size: BoardSize, reach: i32) -> Point {
    let [x, y] = [size.center().x, size.center().y].map(|it| it + rng.random_range(-reach..=reach));
    Point::new(x, y)
}

/// A legal step of any kind but a pass, with its stones inside the central 9x9.
pub(crate) fn random_step(rng: &mut impl Rng, opening: &Opening) -> Step {
    let size = opening.position().variant().size();
    let mut actions = opening.actions();
    actions.retain(|&action| action != Action::Pass);
    let action = *actions.choose(rng).unwrap();
    loop {
        let step = match action {
            Action::Place(_) => Step::Place(central_point(rng, size, 4)),
            Action::Swap => Step::Swap,
            Action::AddTwo => Step::AddTwo,
            Action::Declare(most) => Step::Declare(rng.random_range(1..=most.min(8))),
            Action::Offer(count) => {
                Step::Offer((0..count).map(|_| central_point(rng, size, 4)).collect())
            }
            Action::Keep => Step::Keep(*opening.offers().choose(rng).unwrap()),
            Action::Pass => Step::Pass,
        };
        if opening.clone().take(step.clone()).is_ok() {
            return step;
        }
    }
}

/// Multiplies by 4, so that the mean of the four stones is a point, and turns about that.
fn are_twins(stones: &[Point], one: Point, other: Point) -> bool {
    let sum = |part: fn(&Point) -> i32| stones.iter().map(part).sum::<i32>();
    let centred = |point: Point| (4 * point.x - sum(|it| it.x), 4 * point.y - sum(|it| it.y));
    (0..8).any(|symmetry| {
        let image = |point| {
            let (x, y) = (0..symmetry % 4).fold(centred(point), |(x, y), _| (-y, x));
            if symmetry < 4 { (x, y) } else { (-x, y) }
        };
        let keeps = |pair: [Point; 2]| BTreeSet::from(pair.map(image)) == pair.map(centred).into();
        keeps([stones[0], stones[2]])
            && keeps([stones[1], stones[3]])
            && image(one) == centred(other)
    })
}

/// Why a reading of the steps stops.
enum Stop {
    /// They are legal, and this seat is next.
    Waiting(Seat),
    Illegal,
}

/// Reads steps on 15x15 in the order in which each rule is told.
struct Referee<'a> {
    steps: &'a [Step],
    stones: Vec<Point>,
    black: Seat,
}

impl Referee<'_> {
    fn white(&self) -> Seat {
        self.black.other()
    }

    fn next(&mut self, seat: Seat) -> Result<Step, Stop> {
        let step = self.steps.split_off_first();
        step.cloned().ok_or(Stop::Waiting(seat))
    }

    /// Whether `seat` takes the optional `step`.
    fn takes(&mut self, seat: Seat, step: &Step) -> Result<bool, Stop> {
        let is_taken = self.steps.first().ok_or(Stop::Waiting(seat))? == step;
        self.steps = &self.steps[is_taken.into()..];
        Ok(is_taken)
    }

    fn may_swap(&mut self, seat: Seat) -> Result<bool, Stop> {
        let swaps = self.takes(seat, &Step::Swap)?;
        if swaps {
            self.black = self.white();
        }
        Ok(swaps)
    }

    fn is_free(&self, point: Point) -> bool {
        (0..15).contains(&point.x) && (0..15).contains(&point.y) && !self.stones.contains(&point)
    }

    /// The stone must lie from `nearest` to `farthest` lines from h8.
    fn place(&mut self, seat: Seat, (nearest, farthest): (i32, i32)) -> Result<(), Stop> {
        let lines = |point: Point| (point.x - 7).abs().max((point.y - 7).abs());
        match self.next(seat)? {
            Step::Place(at) if self.is_free(at) && (nearest..=farthest).contains(&lines(at)) => {
                self.stones.push(at);
                Ok(())
            }
            _ => Err(Stop::Illegal),
        }
    }

    fn play(&mut self, seat: Seat) -> Result<(), Stop> {
        self.place(seat, (0, 7))
    }

    fn declare(&mut self, seat: Seat, most: usize) -> Result<usize, Stop> {
        match self.next(seat)? {
            Step::Declare(count) if (1..=most).contains(&count) => Ok(count),
            _ => Err(Stop::Illegal),
        }
    }

    fn offer(&mut self, count: usize) -> Result<(), Stop> {
        let Step::Offer(points) = self.next(self.black)? else {
            return Err(Stop::Illegal);
        };
        let twins = |one| {
            points
                .iter()
                .filter(|&&it| are_twins(&self.stones, one, it))
                .count()
        };
        if points.len() != count || points.iter().any(|&it| !self.is_free(it) || twins(it) > 1) {
            return Err(Stop::Illegal);
        }
        match self.next(self.white())? {
            Step::Keep(point) if points.contains(&point) => self.stones.push(point),
            _ => return Err(Stop::Illegal),
        }
        self.play(self.white())
    }

    fn read(&mut self, rule: OpeningRule) -> Result<(), Stop> {
        use Seat::{First, Second};
        match rule {
            OpeningRule::Swap | OpeningRule::SwapFirst => {
                let stones = if rule == OpeningRule::Swap { 3 } else { 1 };
                (0..stones).try_for_each(|_| self.play(First))?;
                self.may_swap(Second)?;
                self.play(self.white())
            }
            OpeningRule::Swap2 => {
                (0..3).try_for_each(|_| self.play(First))?;
                if !self.may_swap(Second)? && self.takes(Second, &Step::AddTwo)? {
                    self.black = Second;
                    (0..2).try_for_each(|_| self.play(Second))?;
                    self.may_swap(First)?;
                }
                self.play(self.white())
            }
            OpeningRule::Pro | OpeningRule::LongPro => {
                self.place(First, (0, 0))?;
                self.play(Second)?;
                self.place(First, (if rule == OpeningRule::Pro { 3 } else { 4 }, 7))
            }
            OpeningRule::Rif | OpeningRule::Yamaguchi | OpeningRule::Soosyrv8 => {
                (0..3).try_for_each(|reach| self.place(First, (0, reach)))?;
                let mut count = 2;
                if rule == OpeningRule::Yamaguchi {
                    count = self.declare(First, 50)?;
                }
                self.may_swap(Second)?;
                self.play(self.white())?;
                if rule == OpeningRule::Soosyrv8 {
                    count = self.declare(self.white(), 8)?;
                    self.may_swap(self.black)?;
                }
                self.offer(count)
            }
            OpeningRule::Taraguchi10 => {
                let mut has_swapped = false;
                for reach in 0..5 {
                    if reach == 4 && !has_swapped && matches!(self.steps, [Step::Offer(_), ..]) {
                        return self.offer(10);
                    }
                    let seat = [self.black, self.white()][reach as usize % 2];
                    self.place(seat, (0, reach))?;
                    has_swapped = self.may_swap(seat.other())?;
                }
                self.play(self.white())
            }
        }
    }
}

/// A step that is often legal, or nearly.
fn any_step(rng: &mut impl Rng, opening: &Opening) -> Step {
    let reach = rng.random_range(0..=8);
    let point = central_point(rng, BoardSize::default(), reach);
    match rng.random_range(0..10) {
        0 => Step::Swap,
        1 => Step::AddTwo,
        2 => Step::Pass,
        3 => Step::Declare(*[0, 1, 2, 8, 9, 51].choose(rng).unwrap()),
        4 => Step::Keep(point),
        5 | 6 => {
            let count = opening.offer_count().unwrap_or(10) + usize::from(rng.random_bool(0.2));
            let offer = |_| central_point(rng, BoardSize::default(), reach);
            Step::Offer((0..count).map(offer).collect())
        }
        7 => random_step(rng, opening),
        _ => Step::Place(point),
    }
}

#[test]
fn the_machine_takes_the_steps_that_a_referee_would() {
    let mut rng = seeded(1);
    for &rule in OpeningRule::ALL.iter().cycle().take(1800) {
        let mut opening = Opening::new(rule, renju()).unwrap();
        loop {
            let (before, step) = (opening.clone(), any_step(&mut rng, &opening));
            let steps = [before.steps(), std::slice::from_ref(&step)].concat();
            let mut referee = Referee {
                steps: &steps,
                stones: Vec::new(),
                black: Seat::First,
            };
            let (verdict, taken) = (referee.read(rule), opening.take(step.clone()));
            assert_eq!(
                taken.is_err(),
                matches!(verdict, Err(Stop::Illegal)),
                "{rule} {steps:?}"
            );
            if taken.is_err() {
                assert_eq!(opening, before);
                continue;
            }
            let mut undone = opening.clone();
            assert_eq!((undone.undo(), undone), (Some(step.clone()), before));
            assert_eq!(step.to_string().parse(), Ok(step));
            assert_eq!(opening.color_of(referee.black), Color::Black);
            assert_eq!(
                Position::from_moves(renju(), &referee.stones).as_ref(),
                Ok(opening.position())
            );
            let Err(Stop::Waiting(seat)) = verdict else {
                assert!(opening.is_settled());
                assert_eq!(
                    opening.color_of(opening.actor()),
                    opening.position().to_move()
                );
                break;
            };
            assert_eq!(opening.actor(), seat, "{rule} {steps:?}");
        }
    }
}

#[test]
fn twins_are_those_of_the_stones_about_their_mean() {
    let (mut rng, mut pairs) = (seeded(2), 0);
    for size in ["15", "9x12", "infinite"].iter().cycle().take(600) {
        let size = size.parse().unwrap();
        let stones = [(); 4].map(|()| central_point(&mut rng, size, 1));
        let Ok(position) = Position::from_moves(Variant::new(size, Rule::Renju), &stones) else {
            continue;
        };
        let (twins, free) = (Twins::of_shape(&position), position.vacancies_near(2));
        for (&one, &other) in free
            .iter()
            .flat_map(|one| free.iter().map(move |it| (one, it)))
        {
            let expected = are_twins(&stones, one, other);
            assert_eq!(
                twins.are_alike(one, other),
                expected,
                "{position} {one} {other}"
            );
            pairs += usize::from(expected && one != other);
        }
    }
    assert!(pairs > 1000, "{pairs}");
}

#[test]
fn a_refusal_gives_its_reason() {
    for (rule, steps, step, reason) in [
        ("rif", "", "h9", "stone 1 must lie on the centre"),
        (
            "rif",
            "h8 h9",
            "k8",
            "stone 3 must lie inside the central 5x5",
        ),
        ("rif", "h8 h9", "h9", "h9 is occupied"),
        (
            "long-pro",
            "h8 h9",
            "k8",
            "stone 3 must lie outside the central 7x7",
        ),
        ("rif", "h8 i9 i8 h9", "offer=g8/j8", "g8 and j8 are twins"),
        ("rif", "h8 h9 i9 i8", "offer=g7/j10", "g7 and j10 are twins"),
        ("rif", "h8 h9 h7 h6", "offer=g8/i7", "g8 and i7 are twins"),
        ("rif", "h8 h9 j10 i9", "offer=g8/g8", "g8 is offered twice"),
        (
            "rif",
            "h8 h9 j10 i9",
            "offer=g8",
            "black must offer 2 fifth moves, not 1",
        ),
        (
            "rif",
            "h8 h9 j10 i9 offer=g8/g9",
            "keep=g7",
            "g7 is not among the offers",
        ),
        (
            "soosyrv-8",
            "h8 h9 j10 i9",
            "declare=9",
            "the count must be from 1 to 8",
        ),
        (
            "swap2",
            "h8 h9 j10",
            "pass",
            "the next step is to swap, place a stone or add two stones",
        ),
        (
            "taraguchi-10",
            "h8 h9 j10 i9 swap",
            "offer=g8",
            "the next step is to place a stone inside the central 9x9",
        ),
    ] {
        let refusal = opening(rule, steps)
            .take(step.parse().unwrap())
            .unwrap_err();
        let text = refusal.explain(crate::game::Notation::new(BoardSize::default()));
        assert!(text.starts_with(reason), "{text}");
    }
}

#[test]
fn two_passes_after_the_opening_draw_a_game_of_renju() {
    let mut game = opening("pro", "h8 h9 l8 pass g8 pass");
    assert_eq!(game.position().outcome(), None);
    game.take(Step::Pass).unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Draw));
    assert_eq!(game.actions(), []);
    assert_eq!(
        game.position().to_string().parse().as_ref(),
        Ok(game.position())
    );

    let gomoku = Opening::from_steps(game.rule(), Variant::default(), game.steps().to_vec());
    assert_matches!(gomoku, Err(OpeningError::OutOfOrder(_)));
}
