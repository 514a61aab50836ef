//! Games, openings and move lists as text.

mod notation;

pub(crate) use notation::{format_points, parse_points};
