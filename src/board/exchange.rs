//! A four and its block, foreseen without playing them.

use super::moves::stone_key;
use super::window::Content;
use super::{Board, Cell, Shape, Threat};

impl Board {
    /// The key after the side to move has made a single four on `cell`, and the opponent has
    /// blocked it. None unless the block is sure to be legal.
    pub(crate) fn key_after_block(&mut self, cell: Cell) -> Option<u64> {
        let us = self.to_move;
        if self.threat(cell, us) >= Threat::OpenFour {
            return None;
        }
        let block = *self.blocks_of_four(cell, us).first()?;
        if self.variant.has_fouls(!us) && self.crossings(block).of(!us).is_threatening() {
            return None;
        }
        let stone = |at: Cell, color| stone_key(self.sites[at.index()].key, Content::of(color));
        Some(self.key ^ stone(cell, us) ^ stone(block, !us))
    }

    /// Whether a four of the side to move on `cell` may have no legal block.
    pub(crate) fn may_be_unblockable(&mut self, cell: Cell) -> bool {
        let us = self.to_move;
        if self.variant.has_fouls(!us) {
            return self.key_after_block(cell).is_none();
        }
        // An open four that may be a foul counts as a plain four.
        self.threat(cell, us) >= Threat::OpenFour
            || self
                .crossings(cell)
                .of(us)
                .shapes()
                .contains(&Shape::OpenFour)
    }
}
