//! Reading a binary format, with errors that name the offset.

use std::fmt::Display;

use super::RecordError;

#[derive(Clone)]
pub(super) struct ByteReader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> ByteReader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], RecordError> {
        let taken = self.rest().get(..count).ok_or_else(|| self.cut_off())?;
        self.offset += count;
        Ok(taken)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], RecordError> {
        let taken = *self.rest().first_chunk().ok_or_else(|| self.cut_off())?;
        self.offset += N;
        Ok(taken)
    }

    pub(super) fn cut_off(&self) -> RecordError {
        RecordError::at_byte(self.bytes.len(), "the file is cut off")
    }

    pub(super) fn error(&self, cause: impl Display) -> RecordError {
        RecordError::at_byte(self.offset, cause)
    }
}

/// Whether `rest` is no more than what an editor adds to the end of a file.
pub(super) fn is_line_end(rest: &[u8]) -> bool {
    rest.len() <= 8 && rest.iter().all(|byte| matches!(byte, b'\r' | b'\n' | 0x1a))
}
