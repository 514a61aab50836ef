//! The search's numbers, one line each. Depths are in sixteenths of a ply and margins in points.
//!
//! With the `tuning` feature, the variable `PENTAD_NAME` overrides the tunable `name`.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub(super) fn $name() -> i32 {
            #[cfg(feature = "tuning")]
            {
                static VALUE: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
                *VALUE.get_or_init(|| from_environment(stringify!($name)).unwrap_or($default))
            }
            #[cfg(not(feature = "tuning"))]
            $default
        }
    )*};
}

#[cfg(feature = "tuning")]
fn from_environment(name: &str) -> Option<i32> {
    let variable = format!("PENTAD_{}", name.to_uppercase());
    let value = std::env::var(&variable).ok()?.parse();
    Some(value.unwrap_or_else(|error| panic!("{variable}: {error}")))
}

tunables! {
    /// Added for the block of a four.
    four_extension = 18;
    /// Added for the answers to an open three or a four-three point.
    threat_extension = 4;
    /// Added for a stone that makes two threes cross.
    crossing_extension = 8;
    singular_extension = 16;
    singular_depth = 96;
    /// For each ply: how far the other moves must fall short for one to be singular.
    singular_margin = 4;

    /// For each ply: how far above beta a position is trusted to stay there.
    futility_margin = 55;
    futility_threat_margin = 60;
    razor_depth = 56;
    razor_base = 50;
    razor_margin = 50;
    /// Taken off where the table has no move to offer.
    unknown_reduction = 12;

    /// The moves tried at any depth, and the quarters of a move added for each ply.
    move_count_base = 2;
    move_count_slope = 6;
    /// In sixteenths of a nat: how far below the likeliest move one is skipped, and for each ply.
    unlikely_base = 32;
    unlikely_slope = 16;

    late_reduction = 80;
    /// For each nat below the likeliest move.
    unlikely_reduction = 6;
    cut_node_reduction = 16;
    principal_relief = 12;
    worsening_reduction = 6;
    three_relief = 8;
    /// For a four that makes nothing else, and so mostly delays.
    idle_four_reduction = 16;


    vcf_fours = 10;
    vcf_nodes = 80;
    aspiration_window = 24;
}
