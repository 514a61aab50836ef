//! The search's numbers, one line each, with the step that SPSA tries to either side. Depths are in
//! sixteenths of a ply and margins in points.
//!
//! They are constants, unless the `tuning` feature is on; see docs/development.md.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal, step $step:literal;)*) => {
        #[cfg(feature = "tuning")]
        #[allow(non_camel_case_types)]
        enum Index {$($name),*}

        #[cfg(feature = "tuning")]
        pub(crate) const TUNABLES: &[Tunable] = &[
            $(Tunable { name: stringify!($name), default: $default, step: $step }),*
        ];

        $(
            $(#[$doc])*
            #[inline]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tuning")]
                return overrides::get(Index::$name as usize);
                #[cfg(not(feature = "tuning"))]
                $default
            }
        )*
    };
}

#[cfg(feature = "tuning")]
use overrides::Tunable;

tunables! {
    /// Added for the block of a four.
    four_extension = 26, step 5;
    /// Added for the answers to an open three or a four-three point.
    threat_extension = 6, step 5;
    /// Added for a stone that makes two threes cross.
    crossing_extension = 16, step 8;
    /// Taken for a four that makes nothing else, and so mostly delays.
    idle_four_cost = 3, step 5;

    /// For each ply: how far above beta a position is trusted to stay there.
    futility_margin = 37, step 22;
    futility_threat_margin = 196, step 50;
    razor_depth = 68, step 24;
    razor_base = -0, step 45;
    razor_margin = 56, step 25;

    /// The moves tried at any depth, and the quarters of a move added for each ply.
    move_count_base = 1, step 2;
    move_count_slope = 9, step 3;
    /// How far below the likeliest a move may be, at any depth and for each ply. A nat is 64.
    shortfall_base = 161, step 50;
    shortfall_slope = 36, step 15;

    late_reduction = 96, step 32;
    /// For each nat below the likeliest move.
    unlikely_reduction = 6, step 5;
    cut_node_reduction = 17, step 11;
    principal_relief = 11, step 10;
    worsening_reduction = 4, step 8;
    three_relief = 21, step 10;
    idle_four_reduction = 36, step 14;
    defence_reduction = 3, step 10;
    /// For each 128 points that the estimate is above alpha, up to 256 either way.
    lead_reduction = 9, step 8;
    /// The depth that a reduction always leaves.
    least_reduced = 10, step 8;

    /// The most that a cell's record elsewhere adds to its move score.
    history_bonus = 115, step 48;

    aspiration_window = 20, step 14;
    // These nodes are cheap, which games at a node limit cannot see.
    vcf_fours = 10, step 0;
    vcf_nodes = 80, step 0;

    /// From this depth, or once so many moves have lost, only the answers to a win by fours are tried.
    sentry_depth = 81, step 24;
    sentry_losses = 1, step 0;
    sentry_nodes = 300, step 0;

    /// The search's nodes before the solver gets any.
    solver_delay = 20_000, step 0;
    /// The solver's nodes for each hundred of the rest: on our own win, where the score is above or
    /// below `attack_hope`, and on the opponent's after each best move.
    attack_share = 30, step 0;
    faint_attack_share = 12, step 0;
    attack_hope = -100, step 0;
    defence_share = 15, step 0;
    /// The work that the solver expects of an attack, in sixteenths of a doubling: at least, and for
    /// each nat that the position lacks to look won and that the move lacks to be the likeliest.
    guide_base = 48, step 0;
    guide_deficit = 8, step 0;
    guide_shortfall = 10, step 0;
}

/// The tunables as variables, in a build with the `tuning` feature. Each thread has its own, so
/// that games with different values can run side by side.
#[cfg(feature = "tuning")]
pub(crate) mod overrides {
    use std::cell::Cell;
    use std::sync::LazyLock;

    pub(crate) use super::TUNABLES;

    pub(crate) type Values = [i32; TUNABLES.len()];

    pub(crate) struct Tunable {
        pub(crate) name: &'static str,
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

    pub(crate) fn set(values: Values) {
        CURRENT.set(values);
    }
}
