//! The Yixin-Board commands that need no search.

use std::io::Write;
use std::mem;

use pentad_protocol::{self as wire, Reply, Size};

use super::Session;
use crate::brain::game::{all_from_wire, to_wire};
use crate::brain::memory::{MAX_TABLE_EXPONENT, MAX_THREADS};
use crate::brain::refusal::Refusal;
use crate::game::{BoardSize, Point, PositionError};

/// `FORBID` has two digits for a coordinate.
const FORBID_SIDE: i32 = 100;

impl<W: Write> Session<W> {
    pub(super) fn enter_gui_mode(&mut self) {
        self.is_gui = true;
        self.may_be_original_gui = self.settings.detail.is_marks_alone();
        self.output
            .message(format!("INFO MAX_THREAD_NUM {MAX_THREADS}"));
        self.output
            .message(format!("INFO MAX_HASH_SIZE {MAX_TABLE_EXPONENT}"));
    }

    /// The original's first `START` has two numbers, and the fork's has one.
    pub(super) fn recognize_gui(&mut self, size: Size) {
        if mem::take(&mut self.may_be_original_gui) {
            self.settings.counts_kilonodes = matches!(size, Size::Rectangle { .. });
        }
    }

    pub(super) fn show_forbidden(&mut self) -> Result<(), Refusal> {
        let position = self.game.position()?;
        let points = (0..FORBID_SIDE).flat_map(|x| (0..FORBID_SIDE).map(move |y| Point::new(x, y)));
        let forbidden = points.filter(|&point| position.is_forbidden(point));
        self.output
            .send(&Reply::Forbid(forbidden.map(to_wire).collect()));
        Ok(())
    }

    pub(super) fn bar(&mut self, points: &[wire::Point]) -> Result<(), Refusal> {
        let mut barred = self.barred.clone();
        for point in all_from_wire(points)? {
            if !self.game.variant().size().contains(point) {
                return Err(PositionError::OffBoard(point).into());
            }
            barred.insert(point);
        }
        if barred.len() > BoardSize::MAX_STONES {
            return Err(Refusal::TooManyBarred);
        }
        self.barred = barred;
        Ok(())
    }

    pub(super) fn unbar(&mut self, points: &[wire::Point]) -> Result<(), Refusal> {
        for point in all_from_wire(points)? {
            self.barred.remove(&point);
        }
        Ok(())
    }
}
