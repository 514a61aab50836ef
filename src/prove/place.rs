//! A position on the way from the root, and its place in the graph.

use super::graph::Edge;
use crate::game::{Color, Move, Position, Stone, SymmetricKey, Symmetry};

#[derive(Clone)]
pub(super) struct Place {
    pub(super) position: Position,
    pub(super) winner: Color,
    /// The moves since the root.
    pub(super) line: Vec<Move>,
    stones: SymmetricKey,
}

impl Place {
    pub(super) fn new(root: &Position, winner: Color) -> Self {
        let empty = SymmetricKey::new(root.variant().size());
        let stones = root.stones().iter();
        Self {
            position: root.clone(),
            winner,
            line: Vec::new(),
            stones: stones.fold(empty, |key, &(point, stone)| key.with(Some(point), stone)),
        }
    }

    /// The place after `line`.
    pub(super) fn along(mut self, line: &[Move]) -> Self {
        for &played in line {
            self.make(played);
        }
        self
    }

    pub(super) fn is_attack(&self) -> bool {
        self.position.to_move() == self.winner
    }

    /// The same in every orientation.
    pub(super) fn key(&self) -> (u64, Color, bool) {
        (self.stones.canonical().0, self.winner, self.is_attack())
    }

    /// `played` is legal.
    pub(super) fn make(&mut self, played: Move) {
        let mover = self.position.to_move();
        if let Move::Play(point) = played {
            self.position.play(point).expect("the point is empty");
            self.stones = self.stones.with(Some(point), Stone::Player(mover));
        }
        self.position.set_to_move(!mover);
        self.line.push(played);
    }

    pub(super) fn unmake(&mut self) {
        let played = self.line.pop().expect("a move was made");
        self.position.unmake(played);
        if let Move::Play(point) = played {
            let stone = Stone::Player(self.position.to_move());
            self.stones = self.stones.without(Some(point), stone);
        }
    }

    pub(super) fn after(&self, played: Move) -> Self {
        self.clone().along(&[played])
    }

    /// The move of an edge from here.
    pub(super) fn played(&self, edge: &Edge) -> Move {
        self.turned(edge.canonical, self.stones.canonical().1.inverse())
    }

    /// `played` as an edge from here holds it.
    pub(super) fn canonical(&self, played: Move) -> Move {
        self.turned(played, self.stones.canonical().1)
    }

    fn turned(&self, played: Move, symmetry: Symmetry) -> Move {
        let size = self.position.variant().size();
        Move::play_or_pass(played.point().map(|point| symmetry.apply(point, size)))
    }
}
