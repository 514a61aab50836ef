//! The table of a weights file that holds its [`Calibration`].

use crate::eval::Calibration;

pub(super) const TABLE: &str = "calibration";

/// Each key, with its least and greatest value and its place in the calibration.
pub(super) fn entries(it: &mut Calibration) -> [(&'static str, (i16, i16), &mut i16); 5] {
    [
        ("early", Calibration::SCALES, &mut it.early),
        ("late", Calibration::SCALES, &mut it.late),
        ("black-lead", Calibration::LEADS, &mut it.black_lead),
        ("opening", Calibration::OPENINGS, &mut it.opening),
        ("opening-lead", Calibration::LEADS, &mut it.opening_lead),
    ]
}
