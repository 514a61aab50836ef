//! The lines of `BOARD`.

use std::fmt::{self, Display, Formatter};

use crate::{Error, Point, text};

/// A stone in a `BOARD` command, written `x,y,field`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stone {
    /// Where it lies.
    pub point: Point,
    /// Whose it is.
    pub owner: Owner,
}

/// Whose a stone is, as the engine sees it. The protocol never names colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// Field 1: the engine that receives the command.
    Engine = 1,
    /// Field 2: its opponent.
    Opponent = 2,
    /// Field 3: in a continuous game, a stone of a finished line or a foul.
    Nobody = 3,
}

impl Stone {
    pub(super) fn parse(line: &str) -> Result<Self, Error> {
        let (x, y, owner) = match text::numbers(line) {
            Some([x, y, 1]) => (x, y, Owner::Engine),
            Some([x, y, 2]) => (x, y, Owner::Opponent),
            Some([x, y, 3]) => (x, y, Owner::Nobody),
            Some(_) => return Err(Error::malformed("a stone with field 1, 2 or 3", line)),
            None => return Err(Error::malformed("a stone x,y,field", line)),
        };
        let point = Point::new(x, y);
        Ok(Self { point, owner })
    }
}

impl Display for Stone {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.point, self.owner as u8)
    }
}
