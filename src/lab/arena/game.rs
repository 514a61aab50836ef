//! Refereeing one game.

use pentad_protocol::Evaluation;

use super::player::{Decision, Player};
use super::scoresheet::{MoveStats, Scoresheet, Summary};
use super::{Failure, Terms, opening_rule};
use crate::game::{Color, Outcome, Point, Position};
use crate::opening::{Opening, Seat, Step};
use crate::record::{Ending, NodeId, Offence, Record};

pub(super) struct PlayedGame {
    pub(super) record: Record,
    pub(super) sheet: Scoresheet,
}

/// A game in progress.
pub(super) struct RefereedGame<'p, 'a> {
    /// By seat.
    players: &'p mut [Player<'a>; 2],
    terms: &'a Terms,
    black: Seat,
    /// The steps of an opening rule so far.
    opening: Option<Opening>,
    position: Position,
    record: Record,
    last_node: NodeId,
    /// One for each stone.
    scores: Vec<Option<Evaluation>>,
    efforts: [MoveStats; 2],
}

/// Why play stops.
pub(super) enum End {
    Played(Outcome, Ending),
    Failed(Seat, Failure),
}

impl PlayedGame {
    /// For a game that was lost by a forfeit or a foul, the loser's name and what it did.
    pub(super) fn incident(&self) -> Option<(&str, String)> {
        let verb = match self.sheet.result.ending {
            Ending::Forfeit(_) => "forfeits",
            Ending::Foul => "loses",
            _ => return None,
        };
        let loser = &self.sheet.engines[self.sheet.result.winner?.other() as usize];
        let ending = self.record.tag("GC")?;
        Some((&loser.name, format!("{verb} by {ending}")))
    }
}

/// Plays from `opening` to the end. A failure that it gives is no engine's fault.
pub(super) fn play<'a>(
    players: &mut [Player<'a>; 2],
    opening: &Position,
    terms: &'a Terms,
) -> Result<(Record, Summary), Failure> {
    let position = Position::new(terms.variant);
    let mut game = RefereedGame {
        players,
        terms,
        black: Seat::First,
        opening: None,
        record: Record::new(&position),
        position,
        last_node: NodeId::ROOT,
        scores: Vec::new(),
        efforts: [MoveStats::default(); 2],
    };
    let Err(end) = game.play_out(opening);
    game.conclude(end, opening.stones().len())
}

impl<'a> RefereedGame<'_, 'a> {
    fn play_out(&mut self, opening: &Position) -> Result<!, End> {
        for &(point, _) in opening.stones() {
            self.place(Seat::First, point, "opening".to_owned(), None)?;
        }
        for (player, seat) in self.players.iter_mut().zip(Seat::BOTH) {
            player.new_game().map_err(|it| End::Failed(seat, it))?;
        }
        if let Some(mut opening) = self.terms.opening.clone() {
            opening_rule::play(self, &mut opening)?;
        }
        while self.record.move_count() < self.terms.move_cap {
            let seat = self.seat_of(self.position.to_move());
            let decision = self.ask(seat, Player::choose)?;
            let comment = decision.info.comment(decision.time);
            let [Step::Place(point)] = decision.steps[..] else {
                return Err(self.illegal(seat, "no point"));
            };
            self.place(seat, point, comment, Some(&decision))?;
            if let Some(outcome) = self.terms.adjudication.verdict(&self.scores) {
                return Err(End::Played(outcome, Ending::Adjudication));
            }
        }
        Err(End::Played(Outcome::Draw, Ending::MoveCap))
    }

    /// Puts a `question` about the position to the engine in `seat`.
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        question: impl FnOnce(&mut Player<'a>, &Position) -> Result<Decision, Failure>,
    ) -> Result<Decision, End> {
        let answer = question(&mut self.players[seat as usize], &self.position);
        let decision = answer.map_err(|it| End::Failed(seat, it))?;
        self.efforts[seat as usize].add(&MoveStats::of_move(decision.time, &decision.info));
        Ok(decision)
    }

    /// Plays the next stone, for which `seat` answers. `search` is the one that chose it alone.
    pub(super) fn place(
        &mut self,
        seat: Seat,
        point: Point,
        comment: String,
        search: Option<&Decision>,
    ) -> Result<(), End> {
        let color = self.position.to_move();
        (self.position.play(point)).map_err(|error| self.illegal(seat, &error.to_string()))?;
        self.last_node = self.record.push(point.into());
        let notes = self.record.notes_mut(self.last_node);
        (notes.comment, notes.time) = (comment, search.map(|it| it.time));
        self.scores.push(search.and_then(|it| it.info.score));
        if self.position.wins_at(point, color) {
            Err(End::Played(Outcome::Win(color), Ending::Row))
        } else if self.position.ended_in_foul() {
            Err(End::Played(Outcome::Win(!color), Ending::Foul))
        } else if self.position.is_full() {
            Err(End::Played(Outcome::Draw, Ending::FullBoard))
        } else {
            Ok(())
        }
    }

    pub(super) fn illegal(&self, seat: Seat, detail: &str) -> End {
        let forfeit = self.players[seat as usize].offends(Offence::IllegalMove, detail);
        End::Failed(seat, forfeit)
    }

    /// Takes the colours from `opening`, and keeps its steps for the record.
    pub(super) fn follow(&mut self, opening: &Opening) {
        (self.black, self.opening) = (opening.seat_of(Color::Black), Some(opening.clone()));
    }

    /// Adds what `seat` did to the comment on the last stone.
    pub(super) fn remark(&mut self, seat: Seat, deed: &str) {
        let name = &self.players[seat as usize].entrant.name;
        let comment = &mut self.record.notes_mut(self.last_node).comment;
        *comment = format!("{comment}; {name} {deed}");
    }

    fn seat_of(&self, color: Color) -> Seat {
        [self.black, self.black.other()][color]
    }

    fn conclude(mut self, end: End, opening: usize) -> Result<(Record, Summary), Failure> {
        let (outcome, ending, reason) = match end {
            End::Played(outcome, ending) => (outcome, ending, ending.to_string()),
            End::Failed(seat, Failure::Forfeit(forfeit)) => {
                self.players[seat as usize].discard();
                let winner = Color::BOTH[usize::from(seat == self.black)];
                (
                    Outcome::Win(winner),
                    Ending::Forfeit(forfeit.offence),
                    forfeit.to_string(),
                )
            }
            End::Failed(_, failure) => return Err(failure),
        };
        let name = |color| {
            Some(
                self.players[self.seat_of(color) as usize]
                    .entrant
                    .name
                    .clone(),
            )
        };
        self.record.names = Color::BOTH.map(name);
        if let Some(opening) = &self.opening {
            self.record.set_opening(opening);
        }
        self.record.conclude(outcome, ending);
        self.record.set_tag("GC", reason);
        let summary = Summary {
            opening,
            black: self.black,
            winner: match outcome {
                Outcome::Win(color) => Some(self.seat_of(color)),
                Outcome::Draw => None,
            },
            ending,
            efforts: self.efforts,
        };
        Ok((self.record, summary))
    }
}
