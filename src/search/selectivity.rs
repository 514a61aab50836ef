//! Where the search spends its effort: what it skips, reduces and extends.

use super::depth::Depth;
use super::node::{Node, NodeType};
use super::picker::Pick;
use super::score::Margin;
use super::stance::Stance;
use super::static_eval::StaticEval;
use super::table::Entry;
use super::worker::Worker;
use super::{Score, tunables};
use crate::board::{Cell, Defences, Threat};
use crate::eval::Policy;

/// A higher uncertainty gains no more depth.
const HIGH_UNCERTAINTY: i32 = 100;

/// The best move of an earlier search of the position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HashMove {
    None,
    /// With the depth that it gains, or loses, by how near the other moves come.
    Known(Cell, Depth),
    /// It is left out, to see whether any other comes near.
    Excluded(Cell),
}

impl HashMove {
    pub(super) fn cell(self) -> Option<Cell> {
        match self {
            Self::None => None,
            Self::Known(cell, _) | Self::Excluded(cell) => Some(cell),
        }
    }

    fn extension_of(self, cell: Cell) -> Depth {
        match self {
            Self::Known(known, extension) if known == cell => extension,
            _ => Depth::ZERO,
        }
    }
}

/// How a node has fared with the moves before this one.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) tried: usize,
    /// See [`StaticEval::disappointment`].
    pub(super) disappointment: i32,
    pub(super) have_all_lost: bool,
    /// Whether it began under a threat with two defences at most.
    pub(super) is_cornered: bool,
}

impl Progress {
    /// Before the first move, with the `defences` to the opponent's threat if there is one.
    pub(super) fn new(defences: Option<&Defences>) -> Self {
        Self {
            is_cornered: defences.is_some_and(|defences| defences.cells.len() <= 2),
            ..Self::default()
        }
    }

    /// The depth that the next move gains, which has `made` such a threat. Where few moves are left
    /// between the opponent and a proof, each is followed further.
    fn extension(self, stance: Stance, made: Threat) -> Depth {
        let last_hope = tunables::last_hope_extension(stance)
            + i32::from(made == Threat::Four) * tunables::last_four_extension(stance);
        when(self.have_all_lost, last_hope)
            + when(self.is_cornered, tunables::cornered_extension(stance))
            - when(self.tried == 0, tunables::first_move_cost())
    }
}

/// How deep to search a move.
#[derive(Clone, Copy)]
pub(super) struct MoveDepth {
    pub(super) depth: Depth,
    /// The depth of the first look, after late move reductions.
    pub(super) reduced: Depth,
}

impl StaticEval {
    /// A node gains depth where the score is in doubt. It loses some when it is behind, and when it
    /// has no hash move (internal iterative reductions).
    pub(super) fn node_depth(&self, node: Node, hash_move: HashMove) -> Depth {
        let doubt = self.rise.min(HIGH_UNCERTAINTY) * tunables::rise_extension()
            + self.fall.min(HIGH_UNCERTAINTY) * tunables::fall_extension()
            + self.gain * tunables::gain_extension();
        let is_scout = node.kind != NodeType::Pv && !node.beta.is_decided();
        let lag = i32::from(is_scout) * (-self.lead(node)).max(0);
        let is_unknown = hash_move == HashMove::None
            && node.kind != NodeType::All
            && node.depth >= Depth(tunables::unknown_depth());
        let change = Depth((doubt - lag * tunables::lag_cost(node.stance)) / 128)
            - when(is_unknown, tunables::unknown_cost());
        node.depth + change.min(Depth(tunables::most_node_extension(node.stance)))
    }

    /// The depth that a move gains, or loses, by the threat that it has `made` or that it answers.
    fn threat_extension(&self, stance: Stance, made: Threat) -> Depth {
        let is_defence = self.is_threatened && made < Threat::Four;
        let is_quiet = !self.is_threatened && made < Threat::Three;
        when(is_defence, tunables::threat_extension(stance))
            + when(made == Threat::DoubleThree, tunables::crossing_extension())
            - when(made == Threat::Four, tunables::idle_four_cost())
            - when(is_quiet, tunables::quiet_cost(stance))
    }

    /// Late move pruning: whether enough moves have been tried for the depth, or the rest are too
    /// unlikely.
    pub(super) fn prunes_late_moves(&self, node: Node, pick: Pick, so_far: Progress) -> bool {
        let per_ply = tunables::move_count_per_ply()
            + i32::from(self.is_improving) * tunables::move_count_improving();
        let sixteenths = tunables::move_count_base() + node.depth.times(per_ply)
            - i32::from(node.kind == NodeType::Cut) * tunables::move_count_cut()
            + so_far.disappointment * tunables::move_count_disappointment() / 128;
        let least_likely = tunables::shortfall_base(node.stance)
            + node.depth.times(tunables::shortfall_per_ply(node.stance))
            + bend(node.depth).times(tunables::shortfall_bend())
            + i32::from(node.kind == NodeType::Pv) * tunables::principal_shortfall()
            + self.lead(node) * tunables::shortfall_lead(node.stance) / 64
            + so_far.disappointment * tunables::shortfall_disappointment() / 128
            - self.crowding * tunables::shortfall_crowding() / 16;
        let used = so_far.tried as i32 * tunables::move_count_cost(node.stance);
        used > sixteenths || pick.shortfall > least_likely
    }
}

impl Worker<'_> {
    /// The score, if the estimate is so far outside the window that no move is worth trying.
    pub(super) fn prune(&mut self, node: Node, static_eval: &StaticEval) -> Option<Score> {
        if node.kind == NodeType::Pv || node.beta.is_decided() {
            return None;
        }
        // Razoring. Far behind, with little depth left: only a run of fours can help.
        let per_ply =
            tunables::razor_margin(node.stance) + static_eval.rise * tunables::razor_rise() / 16;
        let razor = Margin((tunables::razor_base() + node.depth.times(per_ply)).max(0));
        if node.depth <= Depth(tunables::razor_depth(node.stance))
            && static_eval.estimate + razor <= node.alpha
        {
            return Some(self.win_by_fours().unwrap_or(static_eval.estimate));
        }
        // Reverse futility pruning. Far ahead: the opponent should have played something else.
        let depth = node.depth - when(static_eval.is_improving, tunables::futility_improving());
        let per_ply = tunables::futility_margin(node.stance)
            + static_eval.fall * tunables::futility_fall() / 16;
        let danger = static_eval.fall * tunables::futility_fall_base() / 16
            + i32::from(static_eval.is_threatened) * tunables::futility_threat_margin();
        let margin = tunables::futility_base()
            + depth.times(per_ply)
            + bend(node.depth).times(tunables::futility_bend());
        let futility = Margin((margin + danger).max(0));
        (static_eval.estimate - futility >= node.beta).then_some(static_eval.estimate)
    }

    pub(super) fn move_depth(
        &self,
        node: Node,
        static_eval: &StaticEval,
        pick: Pick,
        so_far: Progress,
        hash_move: HashMove,
    ) -> MoveDepth {
        let made = self.board.threat(pick.cell, self.board.to_move());
        let makes_three = matches!(made, Threat::Three | Threat::DoubleThree);
        let depth = node.depth - Depth::PLY
            + hash_move.extension_of(pick.cell)
            + static_eval.threat_extension(node.stance, made)
            + so_far.extension(node.stance, made)
            - Depth(pick.shortfall * tunables::unlikely_cost(node.stance) / (4 * Policy::PER_NAT));
        let reduction = late_move_reduction(node, so_far.tried)
            + Depth(pick.shortfall * tunables::unlikely_reduction() / Policy::PER_NAT)
            + Depth(static_eval.lead(node) * tunables::lead_reduction() / 128)
            + Depth(static_eval.crowding * tunables::crowding_reduction() / 16)
            - Depth(so_far.disappointment * tunables::disappointment_relief() / 128)
            - Depth(static_eval.rise.min(HIGH_UNCERTAINTY) * tunables::rise_relief() / 64)
            + when(node.kind == NodeType::Cut, tunables::cut_node_reduction())
            + when(!static_eval.is_improving, tunables::worsening_reduction())
            + when(made == Threat::Four, tunables::idle_four_reduction())
            - when(made > Threat::Four, tunables::busy_four_relief())
            - when(hash_move != HashMove::None, tunables::hash_move_relief())
            - when(node.kind == NodeType::Pv, tunables::principal_relief())
            - when(makes_three, tunables::three_relief());
        MoveDepth::new(depth, reduction)
    }
}

impl MoveDepth {
    /// A reduction never leaves a leaf, which would skip the table and the pruning margins.
    pub(super) fn new(depth: Depth, reduction: Depth) -> Self {
        let reduced = (depth - reduction)
            .max(Depth(tunables::least_reduced()))
            .min(depth);
        Self { depth, reduced }
    }
}

/// Singular extensions: the search that no other move may pass, if `entry` is good enough to ask.
pub(super) fn singular_test(node: Node, entry: Entry) -> Option<Node> {
    let is_worth_asking = node.depth >= Depth(tunables::singular_depth())
        && entry.depth + Depth::plies(3) >= node.depth
        && entry.is_floor()
        && !entry.score.is_decided();
    let beta = entry.score
        - Margin(tunables::singular_base() + node.depth.times(tunables::singular_margin()));
    is_worth_asking.then_some(Node {
        depth: node.depth / 2,
        alpha: beta - Margin(1),
        beta,
        kind: NodeType::All,
        ..node
    })
}

/// The depth that the move of `entry` gains, if the `others` have scored so much in its singular `test`.
/// Where several moves would cut the `node` off, it matters less whether this one does.
pub(super) fn singular_extension(node: Node, entry: Entry, test: Node, others: Score) -> Depth {
    if others >= test.beta {
        return when(entry.score >= node.beta, -tunables::plural_cost());
    }
    let is_far_behind = others < test.beta - Margin(tunables::double_margin());
    Depth(tunables::singular_extension()) + when(is_far_behind, tunables::double_extension())
}

/// Falls until three plies and rises after them. With it a margin grows slowly near the leaves, and
/// quickly further up.
fn bend(depth: Depth) -> Depth {
    Depth((depth - Depth::plies(3)).0.abs()) - Depth::plies(2)
}

fn when(condition: bool, sixteenths: i32) -> Depth {
    Depth(i32::from(condition) * sixteenths)
}

/// Whether to ask if the opponent threatens a win by fours, once so many moves have been `losses`.
pub(super) fn suspects_fours(node: Node, losses: i32) -> bool {
    node.depth >= Depth(tunables::sentry_depth()) || losses >= tunables::sentry_losses(node.stance)
}

/// Late move reductions (LMR) grow with the logarithms of the depth and of the moves `tried`.
pub(super) fn late_move_reduction(node: Node, tried: usize) -> Depth {
    const LOGS: [u8; 256] = {
        let (mut logs, mut number) = ([0; 256], 1);
        while number < 256 {
            logs[number as usize] = log2_sixteenths(number) as u8;
            number += 1;
        }
        logs
    };
    let log = |number: usize| i32::from(LOGS[number.min(255)]);
    let product = log(node.depth.ceiling().max(0) as usize) * log(tried + 1);
    Depth((product * tunables::late_reduction(node.stance)) >> 12)
}

/// Exact at powers of two, and a straight line between them.
const fn log2_sixteenths(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((number << 4) >> whole) - 16
}
