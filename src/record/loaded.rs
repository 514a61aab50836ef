//! A game as it is read, and its replay.

use super::RecordError;
use crate::game::{BoardSize, Color, Point, Position, Rule, Stone, Variant};

/// What a file says of a game. No format says everything, and the moves are not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LoadedGame {
    pub(crate) size: Option<BoardSize>,
    pub(crate) rule: Option<Rule>,
    pub(crate) connect: Option<u8>,
    /// Black's name and white's.
    pub(crate) names: [Option<String>; 2],
    /// The tree of moves, depth first. A move answers the latest one whose ply is one less.
    pub(crate) moves: Vec<Move>,
    /// Whether another game follows in the file.
    pub(crate) has_successor: bool,
    /// Stones that lay on the board before the first move, each with its line in the file.
    pub(super) setup: Vec<(Point, Color, usize)>,
    /// Whose turn it is after the setup, where no move shows it.
    pub(super) first: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// How many moves lead up to this one.
    pub(crate) ply: usize,
    pub(crate) color: Color,
    /// None for a pass.
    pub(crate) point: Option<Point>,
    /// Where it stands in the file.
    pub(crate) line: usize,
}

impl LoadedGame {
    /// Adds a move to a game that has no variations, and that black began.
    pub(super) fn push(&mut self, point: Point, line: usize) -> Result<(), RecordError> {
        let ply = self.moves.len();
        if ply == BoardSize::MAX_STONES {
            return Err(RecordError::at(line, format!("more than {ply} moves")));
        }
        self.moves.push(Move {
            ply,
            color: Color::BOTH[ply % 2],
            point: Some(point),
            line,
        });
        Ok(())
    }

    /// Refuses a game with no moves, for formats in which nothing else marks a game.
    pub(super) fn with_moves(self) -> Result<Self, RecordError> {
        if self.moves.is_empty() {
            return Err(RecordError::Empty("game"));
        }
        Ok(self)
    }

    /// The moves from the start to the end of variation `number`. The main line is number 1.
    pub(crate) fn variation(&self, number: usize) -> Result<Vec<Move>, RecordError> {
        let (mut moves, mut current) = (Vec::new(), 1);
        for &next in &self.moves {
            if next.ply < moves.len() {
                if current == number {
                    break;
                }
                current += 1;
                moves.truncate(next.ply);
            }
            moves.push(next);
        }
        if current != number {
            return Err(RecordError::missing("variation", number, current));
        }
        Ok(moves)
    }

    /// The position after `moves`, which are a variation or the beginning of one.
    pub(crate) fn replay(&self, variant: Variant, moves: &[Move]) -> Result<Position, RecordError> {
        let mut position = self.start(variant)?;
        for (number, next) in (1..).zip(moves) {
            play(&mut position, next)
                .map_err(|cause| RecordError::at(next.line, format!("move {number}: {cause}")))?;
        }
        Ok(position)
    }

    fn start(&self, variant: Variant) -> Result<Position, RecordError> {
        let mut position = Position::new(variant);
        let mut counts = [0; 2];
        for &(point, color, line) in &self.setup {
            let placed = position.place(point, Stone::Player(color));
            placed.map_err(|error| RecordError::at(line, error))?;
            counts[color] += 1;
        }
        let by_count = Color::BOTH[usize::from(counts[Color::Black] > counts[Color::White])];
        let first = self.moves.first().map(|it| it.color).or(self.first);
        position.set_to_move(first.unwrap_or(by_count));
        Ok(position)
    }
}

fn play(position: &mut Position, next: &Move) -> Result<(), String> {
    if next.color != position.to_move() {
        return Err(format!("{} moves twice in a row", next.color));
    }
    let Some(point) = next.point else {
        position.set_to_move(!next.color);
        return Ok(());
    };
    if last_move_ends_game(position) {
        let rule = position.variant().rule();
        return Err(format!("under the {rule} rule the game is already over"));
    }
    position.play(point).map_err(|error| error.to_string())
}

/// Whether the latest stone won, was a foul, or filled the board.
pub(crate) fn last_move_ends_game(position: &Position) -> bool {
    let won = matches!(position.stones().last(),
        Some(&(point, Stone::Player(color))) if position.wins_at(point, color));
    won || position.ended_in_foul() || position.is_full()
}
