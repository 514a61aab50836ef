//! The table of a weights file that holds its [`Calibration`].

use crate::eval::Calibration;

pub(super) const TABLE: &str = "calibration";

/// Each key, with its least and greatest value and its place in `calibration`.
pub(super) fn entries(calibration: &mut Calibration) -> [(&'static str, (i16, i16), &mut i16); 3] {
    [
        ("early", Calibration::SCALES, &mut calibration.early),
        ("late", Calibration::SCALES, &mut calibration.late),
        (
            "black-lead",
            Calibration::LEADS,
            &mut calibration.black_lead,
        ),
    ]
}
