//! Playing a proof out against any defence.

use super::check::{branches, stones_by_side};
use super::full::HINT_NODES;
use super::table::Table;
use super::{Proof, ProofError, Step, Strategy, main_line};
use crate::game::{Move, Point, Position};
use crate::limits::Limits;
use crate::solve::threats::{Hints, win_by_threats};

impl Proof {
    /// The moves of both sides when the defender tries `defences`, one at each turn. They end with
    /// the attacker's answer to the last.
    ///
    /// ```
    /// use pentad::{Limits, Point, Position, solve};
    ///
    /// let mut position: Position = "h8 a1 i8 a15 j8 o1".parse()?;
    /// let proof = solve::vct(&position, &Limits::default())?.proof.expect("an open three wins");
    /// for point in proof.play_against(&[Point::new(0, 7)])? {
    ///     position.make(point)?;
    /// }
    /// assert_eq!(position.winning_row().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a defence cannot be played or is a foul, or the proof has no answer to it.
    pub fn play_against(&self, defences: &[Point]) -> Result<Vec<Point>, ProofError> {
        if self.is_full {
            return self.play_quietly(defences);
        }
        let mut table = Table::new(&self.start);
        let mut steps = self.attack(&mut table, &self.steps)?;
        for &defence in defences {
            defend(&mut table, defence)?;
            let after = |wanted| branches(steps).find(|it| it.0 == wanted).map(|it| it.1);
            // What is not listed loses as a pass does.
            let answer = after(Some(defence)).or_else(|| after(None));
            steps = self.attack(&mut table, answer.unwrap_or_default())?;
        }
        Ok(table.line().iter().flatten().copied().collect())
    }

    /// The [main line](Proof::main_line) of a proof that holds, played on to the end of the game
    /// where the tree stops before it.
    #[must_use]
    pub fn winning_line(&self) -> Vec<Point> {
        if self.is_full {
            return self.longest_resistance();
        }
        let (mut line, attacker) = (self.main_line(), self.winner);
        loop {
            let mut end = self.start.clone();
            if line.iter().any(|&it| end.play(it).is_err()) || end.outcome().is_some() {
                return line;
            }
            let mut defences: Vec<Point> = line.iter().copied().skip(1).step_by(2).collect();
            if end.to_move() != attacker {
                let legal = end
                    .vacancies_near(2)
                    .into_iter()
                    .filter(|&it| end.is_legal(it));
                defences.extend(legal.min_by_key(|&it| !end.wins_at(it, attacker)));
            }
            match self.play_against(&defences) {
                Ok(longer) if longer.len() > line.len() => line = longer,
                _ => return line,
            }
        }
    }

    /// Makes the attacker's move, which `steps` begin with, and gives the steps that follow it.
    fn attack<'a>(
        &'a self,
        table: &mut Table,
        steps: &'a [Step],
    ) -> Result<&'a [Step], ProofError> {
        let five = table.fives(self.winner).first();
        (five.map(|&five| (Some(five), &[][..])))
            .or_else(|| branches(steps).next())
            .or_else(|| branches(self.proved_earlier(table.line())?).next())
            .filter(|&(point, _)| point.is_some() && table.try_play(point))
            .map(|(_, rest)| rest)
            .ok_or_else(no_answer)
    }

    /// The steps, from the attacker's move on, of the variation that proves the position after `line`.
    fn proved_earlier(&self, line: &[Option<Point>]) -> Option<&[Step]> {
        let (wanted, mut path) = (stones_by_side(line), Vec::new());
        let first = self.steps.iter().position(|step| {
            path.truncate(step.ply);
            let is_wanted = step.ply == line.len() && stones_by_side(&path) == wanted;
            path.push(step.point);
            is_wanted
        })?;
        Some(&self.steps[first..])
    }
}

/// Proofs with quiet moves, which go on by threats where their moves end.
impl Proof {
    fn play_quietly(&self, mut defences: &[Point]) -> Result<Vec<Point>, ProofError> {
        let (mut table, strategy) = (Table::new(&self.start), self.strategy());
        let played = |table: &Table| -> Vec<_> { table.line().iter().flatten().copied().collect() };
        loop {
            if table.position().to_move() != self.winner {
                let Some(&defence) = defences.split_off_first() else {
                    return Ok(played(&table));
                };
                defend(&mut table, defence)?;
            } else if let Some(point) = strategy.listed(table.position()) {
                table.try_play(Some(point));
            } else {
                let win = left_out(table.position()).ok_or_else(no_answer)?;
                return Ok([played(&table), win.play_against(defences)?].concat());
            }
        }
    }

    /// The main line, and from its end the defences that are listed or else that last longest.
    fn longest_resistance(&self) -> Vec<Point> {
        let (mut end, strategy) = (self.start.clone(), self.strategy());
        let (mut line, mut main_line) = (Vec::new(), self.main_line().into_iter());
        while end.outcome().is_none() {
            let is_attack = end.to_move() == self.winner;
            let next = main_line.next().or_else(|| {
                if is_attack {
                    strategy.listed(&end)
                } else {
                    longest_defence(&end, &strategy)
                }
            });
            let Some(point) = next.filter(|&it| end.play(it).is_ok()) else {
                let win = is_attack.then(|| left_out(&end)).flatten();
                line.extend(win.iter().flat_map(Self::winning_line));
                break;
            };
            line.push(point);
        }
        line
    }
}

fn longest_defence(position: &Position, strategy: &Strategy) -> Option<Point> {
    let mut hints = Hints::new(position, !position.to_move(), &Limits::default());
    let forced = hints.answers_to_fours().filter(|it| !it.is_empty());
    let mut replies = forced.unwrap_or_else(|| position.vacancies_near(2).into_iter().collect());
    replies.retain(|&point| position.is_legal(point));
    hints.order(&mut replies);
    replies.into_iter().max_by_key(|&point| {
        let mut next = position.clone();
        if next.play(point).is_ok() && strategy.listed(&next).is_some() {
            return usize::MAX;
        }
        let steps = hints.proof_after(Move::Play(point), Hints::EASY_NODES);
        steps.map_or(usize::MAX, |steps| main_line(&steps).len())
    })
}

fn left_out(position: &Position) -> Option<Proof> {
    win_by_threats(position, &Limits::default().nodes(HINT_NODES))
}

fn defend(table: &mut Table, defence: Point) -> Result<(), ProofError> {
    let defender = table.position().to_move();
    if table.position().last_move_ends_game() || !table.try_play(Some(defence)) {
        return Err(ProofError(format!("{defender} may not play {defence}")));
    }
    Ok(())
}

fn no_answer() -> ProofError {
    ProofError("the proof has no answer to this".to_owned())
}
