//! The search's numbers, one line each, with the step that SPSA tries to either side. Depths are in
//! sixteenths of a ply and margins in points.
//!
//! They are constants, unless the `tuning` feature is on; see docs/development.md. Some have other
//! values for a side that is winning or losing. Games seldom turn on those, so they are set by the
//! nodes that a win takes to prove.

use super::stance::Stance;

macro_rules! tunables {
    ($(
        $(#[$doc:meta])*
        $name:ident = $default:literal, step $step:literal $(, $stance:ident $value:literal)*;
    )*) => {
        #[cfg(feature = "tuning")]
        #[allow(non_camel_case_types)]
        enum Index {$($name),*}

        #[cfg(feature = "tuning")]
        /// Every number that can be tuned.
        pub const TUNABLES: &[Tunable] = &[
            $(Tunable { name: stringify!($name), default: $default, step: $step }),*
        ];

        $(getter! { $(#[$doc])* $name = usual!($name, $default) $(, $stance $value)* })*
    };
}

macro_rules! getter {
    ($(#[$doc:meta])* $name:ident = $usual:expr) => {
        $(#[$doc])*
        #[inline]
        pub(super) fn $name() -> i32 {
            $usual
        }
    };
    ($(#[$doc:meta])* $name:ident = $usual:expr $(, $stance:ident $value:literal)+) => {
        $(#[$doc])*
        #[inline]
        pub(super) fn $name(stance: Stance) -> i32 {
            match stance {
                $(Stance::$stance => $value,)+
                _ => $usual,
            }
        }
    };
}

#[cfg(not(feature = "tuning"))]
macro_rules! usual {
    ($name:ident, $default:literal) => {
        $default
    };
}

#[cfg(feature = "tuning")]
macro_rules! usual {
    ($name:ident, $default:literal) => {
        overrides::get(Index::$name as usize)
    };
}

#[cfg(feature = "tuning")]
use overrides::Tunable;

tunables! {
    /// A side is winning from this score on.
    winning_score = 500, step 0;

    /// Added for the block of a four.
    four_extension = 20, step 5;
    /// Added for the answers to an open three or a four-three point.
    threat_extension = 2, step 5, Winning -13, Losing 9;
    /// Added for a stone that makes two threes cross.
    crossing_extension = 22, step 8;
    /// Taken for a four that makes nothing else, and so mostly delays.
    idle_four_cost = 3, step 5;
    /// Taken from the first move, which no reduction touches.
    first_move_cost = 4, step 2;
    /// Taken for a move that neither makes a threat nor answers one.
    quiet_cost = 0, step 0, Winning 22, Losing 22;
    /// Added for each move against a threat that has two defences at most.
    cornered_extension = 0, step 0, Losing 10;
    /// Added for a move when all before it have lost, and more for a four, which only delays the proof.
    last_hope_extension = 0, step 0, Losing 19;
    last_four_extension = 0, step 0, Losing 18;

    /// Taken for each four nats that a move is below the likeliest.
    unlikely_cost = 10, step 8, Winning 24;
    /// Added to a node for each 128 units that its uncertainty is above the usual.
    rise_extension = 18, step 10;
    fall_extension = 22, step 10;
    /// Taken from a node for each 128 points that it is below alpha.
    lag_cost = 21, step 8, Winning 0;
    /// Added to a node for each 128 points that the last move seems to gain.
    gain_extension = 7, step 5;
    /// The most that a node gains by all of these: well short of a ply, so that every line ends.
    most_node_extension = 4, step 0, Winning 0, Losing 0;
    /// Taken from a node that has no hash move, from that depth on.
    unknown_cost = 27, step 10;
    unknown_depth = 37, step 20;

    /// From this depth, a hash move gains so much if no other comes within a margin, which grows
    /// with each ply.
    singular_depth = 195, step 30;
    singular_extension = 6, step 12;
    singular_base = 8, step 30;
    singular_margin = 15, step 6;
    /// It gains more if none comes within that further margin.
    double_extension = 17, step 10;
    double_margin = 82, step 45;
    /// Taken from a hash move that would cut off, if another comes near it.
    plural_cost = 22, step 10;

    /// How far above beta a position is trusted to stay there: at any depth, for each ply, and for
    /// each ply of the depth's bend.
    futility_base = 54, step 25;
    futility_margin = 25, step 22, Winning 0;
    futility_bend = 16, step 8;
    futility_threat_margin = 195, step 50;
    /// For each 16 units that the fall is above the usual: added for each ply, and once.
    futility_fall = 15, step 7;
    futility_fall_base = 49, step 18;
    /// The depth that an improving position is spared.
    futility_improving = 30, step 10;
    razor_depth = 103, step 24, Losing 57;
    razor_base = -13, step 45;
    razor_margin = 47, step 25, Winning 76;
    razor_rise = 17, step 8;
    /// The sixteenths of a bound's distance from the window that are not believed.
    bound_doubt = 5, step 4;
    /// The sixteenths of what the last move seems to gain that are not believed.
    gain_doubt = 8, step 3;
    /// The depth that a table's entry may lack, and still answer a node.
    table_slack = 9, step 6;

    /// The sixteenths of a move that are tried: at any depth, for each ply, and for each ply more
    /// while the score improves.
    move_count_base = 64, step 18;
    move_count_per_ply = 14, step 9;
    move_count_improving = 10, step 9;
    /// What each move uses up of those.
    move_count_cost = 16, step 0, Winning 35, Losing 47;
    /// Taken at a cut node.
    move_count_cut = 30, step 28;
    /// Added for each 128 points of disappointment.
    move_count_disappointment = 32, step 10;
    /// How far below the likeliest a move may be, at any depth, for each ply, and for each ply of
    /// the depth's bend. A nat is 64.
    shortfall_base = 234, step 50, Winning 280, Losing 114;
    shortfall_per_ply = 27, step 15, Winning 56, Losing 6;
    shortfall_bend = 14, step 10;
    /// Added for each 128 points of disappointment.
    shortfall_disappointment = 48, step 25;
    /// Taken for each 16 stones of crowding.
    shortfall_crowding = 38, step 25;
    /// Added for each 64 points that the estimate is above alpha.
    shortfall_lead = 56, step 18, Winning 30, Losing 30;
    /// Added on the principal variation.
    principal_shortfall = 58, step 50;

    late_reduction = 112, step 32, Winning 56, Losing 88;
    /// For each nat below the likeliest move.
    unlikely_reduction = 8, step 5;
    cut_node_reduction = 15, step 11;
    principal_relief = 27, step 10;
    root_relief = 27, step 12;
    hash_move_relief = 14, step 10;
    worsening_reduction = 9, step 8;
    three_relief = 41, step 10;
    busy_four_relief = 15, step 14;
    idle_four_reduction = 50, step 14;
    /// For each 16 stones of crowding.
    crowding_reduction = 11, step 7;
    /// For each 128 points of disappointment.
    disappointment_relief = 11, step 8;
    /// For each 128 points that the estimate is above alpha, up to 256 either way.
    lead_reduction = 8, step 8;
    /// For each 64 units that the rise is above the usual.
    rise_relief = 11, step 14;
    /// The depth that a reduction always leaves.
    least_reduced = 1, step 8;

    /// The most that a cell's record adds to its move score: anywhere, after the opponent's last
    /// move, and after our own.
    history_bonus = 116, step 60;
    reply_bonus = 92, step 70;
    follow_up_bonus = 51, step 60;
    /// What a cutoff adds to those records, of 8,192: once, and for each ply.
    history_base = 182, step 80;
    history_per_ply = 217, step 80;
    /// What a move earns for each 64 points that it seems to gain.
    history_gain = 74, step 60;
    /// The sixteenths of the history that last until the next search.
    history_kept = 10, step 4;

    /// The most that the correction history adds to a static score: for the last two moves, for the
    /// opponent's last, for our own, for each player's last two, and for the side to move.
    pair_correction = 174, step 70;
    reply_correction = 74, step 45;
    follow_up_correction = 37, step 35;
    plan_correction = 37, step 35;
    turn_correction = 32, step 30;
    correction_rate = 28, step 16;
    /// A deeper search teaches no more.
    correction_depth = 106, step 40;

    /// A game clock is shared out as if this many moves were always left.
    moves_ahead = 12, step 4;
    /// How much each part of the root's stability changes a move's time.
    steady_time = 21, step 14;
    falling_time = 20, step 18;
    rivals_time = 13, step 16;
    uncertainty_time = 17, step 16;

    /// What each depth adds to the last. It is more than a ply, since most moves cost more than one.
    depth_step = 24, step 0;
    /// The root's moves that are tried: at any depth, and for each ply.
    root_moves = 21, step 5;
    root_moves_per_ply = 3, step 2;

    aspiration_window = 42, step 14;
    /// It widens by so much for each 16 points that the score is beyond this. Games seldom turn
    /// on these two, so they are set by the nodes that a win takes to prove.
    lopsided_window = 12, step 0;
    lopsided_score = 300, step 0;
    // These nodes are cheap, which games at a node limit cannot see.
    vcf_fours = 10, step 0;
    vcf_nodes = 80, step 0;

    /// From this depth, or once so many moves have lost, only the answers to a win by fours are tried.
    sentry_depth = 111, step 24;
    sentry_losses = 1, step 0, Losing 2;
    sentry_nodes = 300, step 0;

    /// The search's nodes before the solver gets any.
    solver_delay = 35_000, step 0;
    /// The percentage of all later nodes that go to our own win, where the score is above or below
    /// `attack_hope`.
    attack_share = 22, step 0;
    faint_attack_share = 17, step 0;
    attack_hope = -100, step 0;
    /// The nodes for the opponent's win after each shown move, for each hundred of the search's own.
    defence_share = 17, step 0, Winning 6;
    /// The percentage of those that go to the prover without a guide.
    plain_share = 60, step 0;
    /// The work that the solver expects of an attack, in sixteenths of a doubling: at least, and for
    /// each nat that the position lacks to look won and that the move lacks to be the likeliest.
    guide_base = 48, step 0;
    guide_deficit = 8, step 0;
    guide_shortfall = 10, step 0;
}

/// The tunables as variables, in a build with the `tuning` feature. Each thread has its own, so
/// that games with different values can run side by side.
#[cfg(feature = "tuning")]
pub mod overrides {
    use std::cell::Cell;
    use std::sync::LazyLock;

    pub use super::TUNABLES;

    /// A value for each of [`TUNABLES`], in their order.
    pub type Values = [i32; TUNABLES.len()];

    /// A number of the search that can be tuned.
    pub struct Tunable {
        /// Its name in the source.
        pub name: &'static str,
        pub(super) default: i32,
        pub(crate) step: i32,
    }

    /// The variable `PENTAD_NAME` overrides the tunable `name`.
    pub(crate) static STARTING: LazyLock<Values> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let Tunable { name, default, .. } = TUNABLES[index];
            let variable = format!("PENTAD_{}", name.to_uppercase());
            let value = std::env::var(&variable).map_or(Ok(default), |text| text.parse());
            value.unwrap_or_else(|error| panic!("{variable}: {error}"))
        })
    });

    thread_local! {
        static CURRENT: Cell<Values> = Cell::new(*STARTING);
    }

    #[inline]
    pub(super) fn get(index: usize) -> i32 {
        CURRENT.with(|values| values.as_array_of_cells()[index].get())
    }

    pub(crate) fn set(values: &Values) {
        CURRENT.set(*values);
    }
}
