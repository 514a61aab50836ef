//! Cutting a byte stream into lines, in bounded memory.

use std::io::{self, BufRead, ErrorKind};
use std::iter::FusedIterator;
use std::mem;

use crate::text::Quoted;

const MAX_LINE_BYTES: usize = 64 * 1024;

/// Why [`Lines`] could not give a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The line is not UTF-8. Holds it with U+FFFD in place of the bad bytes.
    #[error("line is not UTF-8: {}", Quoted(.0))]
    NotUtf8(String),
    /// The line is longer than 64 KiB. Holds its beginning.
    #[error("line is longer than {} KiB: {}", MAX_LINE_BYTES / 1024, Quoted(.0))]
    TooLong(String),
    /// The input failed. Nothing follows this error.
    #[error("cannot read input: {0}")]
    Io(ErrorKind),
}

/// The lines of a stream, without their endings. Blank lines are included.
///
/// A line ends at LF, CRLF, a lone CR or the end of input, and is given out without waiting for
/// any later byte. One that is too long or not UTF-8 is an error for that line only.
///
/// ```
/// use pentad_protocol::Lines;
///
/// let lines: Result<Vec<_>, _> = Lines::new("OK\r\n7,7\r8,8".as_bytes()).collect();
/// assert_eq!(lines.unwrap(), ["OK", "7,7", "8,8"]);
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    reader: R,
    /// The last line ended in CR, so an LF that comes next is the rest of that ending.
    after_cr: bool,
    ended: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads lines from `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            after_cr: false,
            ended: false,
        }
    }

    /// Reads through the next line ending, keeping just enough to tell that a line is too long.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in io::Read::bytes(&mut self.reader) {
            let byte = byte?;
            let after_cr = mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() > MAX_LINE_BYTES => {}
                _ => line.push(byte),
            }
        }
        self.ended = true;
        Ok((!line.is_empty()).then_some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        match self.read_line() {
            Ok(line) => line.map(decode),
            Err(error) => {
                self.ended = true;
                Some(Err(LineError::Io(error.kind())))
            }
        }
    }
}

impl<R: BufRead> FusedIterator for Lines<R> {}

fn decode(line: Vec<u8>) -> Result<String, LineError> {
    const BYTES_KEPT_OF_A_LONG_LINE: usize = 256;

    let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if line.len() > MAX_LINE_BYTES {
        return Err(LineError::TooLong(lossy(
            &line[..BYTES_KEPT_OF_A_LONG_LINE],
        )));
    }
    String::from_utf8(line).map_err(|error| LineError::NotUtf8(lossy(error.as_bytes())))
}
