//! Commands of several lines, gathered until `DONE`.

use crate::{Command, CommandParser, Error, Point, SoosorvStep, Stone, text};

/// A block that has been opened and not yet closed.
#[derive(Debug)]
pub(super) struct Block {
    keyword: &'static str,
    /// The lines so far, or the first fault, after which nothing more is kept.
    body: Result<Body, Error>,
}

/// The lines of a block, and the command that they will become.
#[derive(Debug)]
enum Body {
    Stones(Vec<Stone>, fn(Vec<Stone>) -> Command),
    Points(Vec<Point>, fn(Vec<Point>) -> Command),
    Soosorv(Vec<Point>, SoosorvStep),
}

impl Block {
    /// Opens the block that an upper-case keyword stands for, if it stands for one.
    pub(super) fn open(keyword: &str) -> Option<Self> {
        let stones = |command| Ok(Body::Stones(Vec::new(), command));
        let points = |command| Ok(Body::Points(Vec::new(), command));
        let (keyword, body) = match keyword {
            "BOARD" => ("BOARD", stones(Command::Board)),
            "YXBOARD" => ("YXBOARD", stones(Command::YxBoard)),
            "SWAP2BOARD" => ("SWAP2BOARD", points(Command::Swap2Board)),
            "YXBLOCK" => ("YXBLOCK", points(Command::YxBlock)),
            "YXBLOCKUNDO" => ("YXBLOCKUNDO", points(Command::YxBlockUndo)),
            _ => return None,
        };
        Some(Self { keyword, body })
    }

    pub(super) fn soosorv(step: Result<SoosorvStep, Error>) -> Self {
        Self {
            keyword: "YXSOOSORVSTEP",
            body: step.map(|step| Body::Soosorv(Vec::new(), step)),
        }
    }

    pub(super) fn push(&mut self, line: &str) {
        let Ok(body) = &mut self.body else { return };
        let keyword = self.keyword;
        if body.len() == CommandParser::MAX_BLOCK_LINES {
            self.spoil(Error::BlockTooLong { keyword });
        } else if let Err(fault) = body.push(line) {
            self.spoil(fault);
        }
    }

    /// Condemns the block. The fault waits for `DONE`, when the manager starts to listen.
    pub(super) fn spoil(&mut self, fault: Error) {
        if self.body.is_ok() {
            self.body = Err(fault);
        }
    }

    pub(super) fn close(self) -> Result<Command, Error> {
        Ok(match self.body? {
            Body::Stones(stones, command) => command(stones),
            Body::Points(points, command) => command(points),
            Body::Soosorv(points, step) => Command::YxSoosorv(step, points),
        })
    }

    pub(super) fn abandon(self) -> Error {
        let keyword = self.keyword;
        Error::UnfinishedBlock { keyword }
    }
}

impl Body {
    fn len(&self) -> usize {
        match self {
            Self::Stones(stones, _) => stones.len(),
            Self::Points(points, _) | Self::Soosorv(points, _) => points.len(),
        }
    }

    fn push(&mut self, line: &str) -> Result<(), Error> {
        match self {
            Self::Stones(stones, _) => stones.push(Stone::parse(line)?),
            // Some managers add the field of `BOARD` where a point alone is due.
            Self::Points(points, _) | Self::Soosorv(points, _) => {
                points.push(match text::numbers(line) {
                    Some([x, y, _field]) => Point::new(x, y),
                    None => line.parse()?,
                });
            }
        }
        Ok(())
    }
}
