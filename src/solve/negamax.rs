//! The exact value of any [`Game`]: iterative deepening, alpha-beta and a transposition table.
//!
//! The depth limit is the window itself. Asking for a win within `d` plies cuts off every line
//! that is too long to give one, so all that the table holds is true at any depth.

use super::{Ending, Game, Solution, Verdict};
use crate::game::SparseMap;
use crate::limits::{Limits, MAX_PLIES, Meter, Spent, map_capacity};

/// Solves a game. The line is best play by both sides: the shortest win, the longest loss.
///
/// See [`Game`] for an example.
pub fn game<G: Game>(game: &G, limits: &Limits) -> Solution<G::Move> {
    let mut solver = Negamax::new(limits);
    let (verdict, line) = match solver.solve(game) {
        Ok((value, line)) => (value.verdict(), line),
        Err(Spent) => (Verdict::Unknown, Vec::new()),
    };
    Solution::new(verdict, line, &solver.meter)
}

/// The worth of a position to the side to move. Sooner wins and later losses are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(i16);

impl Value {
    const DRAW: Self = Self(0);

    fn win(plies: u16) -> Self {
        Self(30_000 - plies.min(MAX_PLIES as u16 + 1) as i16)
    }

    fn loss(plies: u16) -> Self {
        Self(-Self::win(plies).0)
    }

    pub(super) fn of(ending: Ending) -> Self {
        match ending {
            Ending::Won => Self::win(0),
            Ending::Lost => Self::loss(0),
            Ending::Drawn => Self::DRAW,
        }
    }

    /// The same result for the other side, a ply earlier.
    pub(super) fn before_move(self) -> Self {
        Self(self.0.signum() - self.0)
    }

    /// The same result for the other side, a ply later.
    fn after_move(self) -> Self {
        Self(-self.0.signum() - self.0)
    }

    fn plus(self, margin: i16) -> Self {
        Self(self.0 + margin)
    }

    pub(super) fn verdict(self) -> Verdict {
        match self.0 {
            1.. => Verdict::Win,
            0 => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
struct Bounds {
    lower: Value,
    upper: Value,
    /// The logarithm of the nodes that it took to learn this.
    effort: u8,
}

impl Bounds {
    fn at_a_glance(game: &impl Game) -> Self {
        let (lower, upper) = match game.ending().map(Value::of) {
            Some(value) => (value, value),
            None => (
                game.soonest_loss().map_or(Value::DRAW, Value::loss),
                game.soonest_win().map_or(Value::DRAW, Value::win),
            ),
        };
        Self {
            lower,
            upper,
            effort: 0,
        }
    }

    /// The bound that answers a search between `alpha` and `beta`, if one does.
    fn cutoff(self, alpha: Value, beta: Value) -> Option<Value> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }
}

pub(super) struct Negamax<G: Game> {
    table: SparseMap<G::Key, Bounds>,
    capacity: usize,
    pub(super) meter: Meter,
}

impl<G: Game> Negamax<G> {
    pub(super) fn new(limits: &Limits) -> Self {
        let meter = Meter::start(limits);
        Self {
            table: SparseMap::default(),
            capacity: map_capacity::<(G::Key, Bounds)>(meter.memory()),
            meter,
        }
    }

    pub(super) fn solve(&mut self, game: &G) -> Result<(Value, Vec<G::Move>), Spent> {
        let value = self.deepen(game)?;
        let mut line = Vec::new();
        self.extend_line(game, value, &mut line)?;
        Ok((value, line))
    }

    /// Looks a ply further each time for a win of either side, until neither can have one.
    fn deepen(&mut self, game: &G) -> Result<Value, Spent> {
        let mut known = Bounds::at_a_glance(game);
        for depth in 0..=self.meter.plies() as u16 {
            let (win, loss) = (Value::win(depth), Value::loss(depth));
            if known.upper >= win {
                known.upper = self.search(game, win.plus(-1), win)?;
                if known.upper >= win {
                    return Ok(win);
                }
            }
            if known.lower <= loss {
                known.lower = self.search(game, loss, loss.plus(1))?;
                if known.lower <= loss {
                    return Ok(loss);
                }
            }
            if known.lower == Value::DRAW && known.upper == Value::DRAW {
                return Ok(Value::DRAW);
            }
        }
        Err(Spent)
    }

    /// Fail-soft alpha-beta: a result outside the window is a bound on the value.
    fn search(&mut self, game: &G, alpha: Value, beta: Value) -> Result<Value, Spent> {
        let glance = Bounds::at_a_glance(game);
        if let Some(value) = glance.cutoff(alpha, beta) {
            return Ok(value);
        }
        let key = game.key();
        let mut bounds = self.table.get(&key).copied().unwrap_or(glance);
        if let Some(value) = bounds.cutoff(alpha, beta) {
            return Ok(value);
        }
        let nodes_before = self.meter.nodes();
        let mut best = bounds.lower;
        for choice in game.moves() {
            self.meter.tick()?;
            let (low, high) = (beta.after_move(), alpha.max(best).after_move());
            best = best.max(self.search(&game.after(choice), low, high)?.before_move());
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            bounds.lower = best;
        }
        if best < beta {
            bounds.upper = best;
        }
        let effort = (self.meter.nodes() - nodes_before + 1).ilog2() as u8;
        bounds.effort = bounds.effort.max(effort);
        self.store(key, bounds);
        Ok(best)
    }

    /// A full table forgets the half or more that is cheapest to work out again.
    fn store(&mut self, key: G::Key, bounds: Bounds) {
        if self.table.len() >= self.capacity {
            let mut effort = 0;
            while self.table.len() >= self.capacity / 2 {
                effort += 1;
                self.table.retain(|_, kept| kept.effort > effort);
            }
        }
        self.table.insert(key, bounds);
    }

    /// Follows moves that keep `value`, to the end of the game.
    fn extend_line(
        &mut self,
        game: &G,
        value: Value,
        line: &mut Vec<G::Move>,
    ) -> Result<(), Spent> {
        if game.ending().is_some() {
            return Ok(());
        }
        let target = value.after_move();
        for choice in game.moves() {
            let next = game.after(choice);
            if line.len() < MAX_PLIES && self.search(&next, target, target.plus(1))? <= target {
                line.push(choice);
                return self.extend_line(&next, target, line);
            }
        }
        Err(Spent)
    }
}
