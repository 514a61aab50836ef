//! A place in a tree, which remembers the way on.

use std::iter;

use pentad::{Cursor, Move, NodeId, Rule};

use crate::refusal::refused;
use crate::{Error, Result};

#[derive(Clone)]
pub struct Walk {
    pub cursor: Cursor,
    /// The rest of the line, last move first. Stepping back and on again stays in one variation.
    ahead: Vec<NodeId>,
}

impl Walk {
    pub fn new(cursor: Cursor) -> Self {
        let mut walk = Self {
            cursor,
            ahead: Vec::new(),
        };
        walk.look_ahead();
        walk
    }

    /// The nodes up to here. Most are moves, but one may also set up stones or only say something.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.cursor.record().path(self.cursor.node())
    }

    /// From the first node to the last.
    pub fn line(&self) -> Vec<NodeId> {
        let mut line = self.nodes();
        line.extend(self.ahead.iter().rev());
        line
    }

    /// For each move up to here, its place among the answers to the one before.
    pub fn path(&self) -> Vec<usize> {
        let record = self.cursor.record();
        let nodes = self.nodes();
        let parents = iter::once(&NodeId::ROOT).chain(&nodes);
        let place = |(&parent, &node)| record.children(parent).position(|it| it == node);
        parents.zip(&nodes).filter_map(place).collect()
    }

    /// It stops at either end of the line.
    pub fn step(&mut self, plies: i32) -> Result<()> {
        for _ in 0..plies.unsigned_abs() {
            let here = self.cursor.node();
            if plies < 0 && self.cursor.up() {
                self.ahead.push(here);
            } else if let Some(&next) = self.ahead.last().filter(|_| plies > 0) {
                self.cursor.enter(next)?;
                self.ahead.pop();
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The line's moves from the last setup before here to the next, each with its depth in the tree.
    pub fn moves(&self) -> Vec<(usize, NodeId)> {
        let record = self.cursor.record();
        let since_setup = (1..).zip(self.line()).skip(self.depth_of_setup());
        let until_setup = since_setup.take_while(|it| !record.is_setup(it.1));
        until_setup.filter(|it| record.is_move(it.1)).collect()
    }

    fn depth_of_setup(&self) -> usize {
        let is_setup = |&node: &NodeId| self.cursor.record().is_setup(node);
        self.nodes()
            .iter()
            .rposition(is_setup)
            .map_or(0, |at| at + 1)
    }

    /// Goes to the position after so many of those moves.
    pub fn reach(&mut self, ply: usize) -> Result<()> {
        let last = self.moves().into_iter().take(ply).next_back();
        self.reach_depth(last.map_or(self.depth_of_setup(), |it| it.0))
    }

    pub fn reach_depth(&mut self, depth: usize) -> Result<()> {
        self.step(depth as i32 - self.nodes().len() as i32)
    }

    pub fn sidestep(&mut self, by: i32) -> Result<()> {
        let mut path = self.path();
        if let Some(last) = path.last_mut() {
            *last = last.saturating_add_signed(by as isize);
        }
        self.nodes_on(&path).map_or(Ok(()), |_| self.go(&path))
    }

    /// Stays where it is if the way is barred by a move that cannot be played.
    pub fn go(&mut self, path: &[usize]) -> Result<()> {
        let nodes = (self.nodes_on(path)).ok_or_else(|| Error::new("there is no such move"))?;
        let (line, here) = (self.line(), self.nodes().len());
        if line.starts_with(&nodes) {
            return self.reach_depth(nodes.len());
        }
        if let Err(barred) = self.enter_from_start(&nodes) {
            self.enter_from_start(&line[..here])?;
            return Err(barred);
        }
        self.look_ahead();
        Ok(())
    }

    /// Goes to the start, with the main line ahead.
    pub fn follow_main_line(&mut self) {
        while self.cursor.up() {}
        self.look_ahead();
    }

    pub fn play(&mut self, next: Move) -> Result<()> {
        (self.cursor.play(next)).map_err(|error| refused(self.cursor.position(), error))?;
        if self.ahead.pop() != Some(self.cursor.node()) {
            self.look_ahead();
        }
        Ok(())
    }

    /// The line then ends with `moves`, whatever the tree holds after them.
    pub fn play_from_start(&mut self, mut moves: impl Iterator<Item = Move>) -> Result<()> {
        self.enter_from_start(&[])?;
        self.ahead.clear();
        Ok(moves.try_for_each(|next| self.cursor.play(next))?)
    }

    pub fn prune(&mut self) {
        self.cursor.prune();
        self.look_ahead();
    }

    /// The same place under another rule.
    pub fn under(&self, rule: Rule) -> Result<Self> {
        let mut record = self.cursor.record().clone();
        record.set_rule(rule);
        let mut walk = Self::new(record.into_start()?);
        walk.go(&self.path())?;
        Ok(walk)
    }

    fn nodes_on(&self, path: &[usize]) -> Option<Vec<NodeId>> {
        let mut node = NodeId::ROOT;
        let descend = |&place| {
            node = self.cursor.record().children(node).nth(place)?;
            Some(node)
        };
        path.iter().map(descend).collect()
    }

    fn enter_from_start(&mut self, nodes: &[NodeId]) -> Result<()> {
        while self.cursor.up() {}
        Ok(nodes.iter().try_for_each(|&node| self.cursor.enter(node))?)
    }

    /// Makes the first answers from here the rest of the line.
    pub fn look_ahead(&mut self) {
        let first_answer = |node: &NodeId| self.cursor.record().children(*node).next();
        self.ahead = iter::successors(first_answer(&self.cursor.node()), first_answer).collect();
        self.ahead.reverse();
    }
}
