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
    threat_extension = 4, step 5;
    /// Added for a stone that makes two threes cross.
    crossing_extension = 14, step 8;

    /// For each ply: how far above beta a position is trusted to stay there.
    futility_margin = 25, step 22;
    futility_threat_margin = 159, step 50;
    razor_depth = 59, step 24;
    razor_base = 11, step 45;
    razor_margin = 48, step 25;

    /// The moves tried at any depth, and the quarters of a move added for each ply.
    move_count_base = 0, step 2;
    move_count_slope = 9, step 3;

    late_reduction = 106, step 32;
    /// For each nat below the likeliest move.
    unlikely_reduction = 6, step 5;
    cut_node_reduction = 20, step 11;
    principal_relief = 7, step 10;
    worsening_reduction = 7, step 8;
    three_relief = 21, step 10;
    /// For a four that makes nothing else, and so mostly delays.
    idle_four_reduction = 25, step 14;
    defence_reduction = 5, step 10;
    /// For each 128 points that the estimate is above alpha, up to 256 either way.
    lead_reduction = 7, step 8;

    /// The most that a cell's record elsewhere adds to its move score.
    history_bonus = 109, step 48;

    aspiration_window = 17, step 14;
    // These nodes are cheap, which games at a node limit cannot see.
    vcf_fours = 10, step 0;
    vcf_nodes = 80, step 0;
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
