//! Reading a library.

use std::borrow::Cow;

use super::{
    END_OF_TITLE, HAS_COMMENT, HAS_LABEL, HAS_OLD_COMMENT, HAS_SIBLING, HEADER, IS_EXTENDED,
    IS_LEAF, IS_MARKED, IS_NO_MOVE, IS_START, NO_POINT, SIGNATURE,
};
use crate::game::{BoardSize, Move, Point};
use crate::record::bytes::{ByteReader, is_line_end};
use crate::record::limits::Tally;
use crate::record::{Assumption, Loss, NodeId, Record, RecordError};
use crate::text::Decoder;

/// The oldest files have no header, and begin with this move.
const CENTER: u8 = 0x78;

pub(in crate::record) fn is_library(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(in crate::record) fn parse(bytes: &[u8], mut decoder: Decoder) -> Result<Record, RecordError> {
    let mut input = ByteReader::new(bytes);
    read_header(&mut input)?;
    let mut record = Record::blank();
    record.size = Some(BoardSize::default());
    record.reserve(count_nodes(input.clone())?);
    // The parents of the siblings that are still to come, and of the next node.
    let (mut forks, mut next_parent) = (Vec::new(), Some(NodeId::ROOT));
    let (first, mut has_marks) = (input.offset(), false);
    while let Some(parent) = next_parent {
        let is_first = input.offset() == first;
        // The last node need not say that it is a leaf. No node looks like a line end, whose bytes
        // as flags would announce a comment.
        if !is_first && is_line_end(input.rest()) {
            // RenLib's "Save Position As" keeps the flag of a sibling that it leaves out.
            if !forks.is_empty() || record.children(parent).next().is_some() {
                record.source.assume(Assumption::MissingVariation);
            }
            break;
        }
        let node = Node::read(&mut input)?;
        has_marks |= node.flags & (IS_MARKED | IS_START) != 0;
        let id = node.add_to(&mut record, parent, is_first, &mut decoder);
        if node.flags & HAS_SIBLING != 0 {
            forks.push(parent);
        }
        next_parent = if node.flags & IS_LEAF == 0 {
            Some(id)
        } else {
            forks.pop()
        };
    }
    if !(input.rest().iter()).all(|byte| matches!(byte, 0 | 0x1a) || byte.is_ascii_whitespace()) {
        return Err(input.error("the tree has ended, but the file goes on"));
    }
    record.source.decoder = decoder;
    record.source.unread = has_marks.then_some(Loss::Marks);
    Ok(record)
}

/// Refuses a library that is too large before any of it is kept. Damage ends the count early.
fn count_nodes(mut input: ByteReader<'_>) -> Result<usize, RecordError> {
    let mut tally = Tally::default();
    while let Ok(node) = Node::read(&mut input) {
        let notes = usize::from(!node.comment.is_empty()) + usize::from(node.label.is_some());
        (tally.add(1, notes)).map_err(|error| error.within(format!("byte {}", input.offset())))?;
    }
    Ok(tally.moves)
}

fn read_header(input: &mut ByteReader<'_>) -> Result<(), RecordError> {
    if input.rest().first() == Some(&CENTER) {
        return Ok(());
    }
    if !is_library(input.rest()) {
        return Err(input.error("this is no RenLib library"));
    }
    let version = SIGNATURE.len();
    match input.take(HEADER.len())?[version..] {
        [major, minor, ..] if major > HEADER[version] => Err(RecordError::new(format!(
            "this is RenLib's format {major}.{minor}, and Pentad reads up to 3"
        ))),
        _ => Ok(()),
    }
}

struct Node<'a> {
    point: Option<Point>,
    flags: u8,
    comment: &'a [u8],
    label: Option<&'a [u8]>,
}

impl<'a> Node<'a> {
    fn read(input: &mut ByteReader<'a>) -> Result<Self, RecordError> {
        let offset = input.offset();
        let [code, flags] = input.array()?;
        let point = Point::new(i32::from(code % 16) - 1, i32::from(code / 16));
        if code != NO_POINT && !BoardSize::default().contains(point) {
            return Err(RecordError::at_byte(
                offset,
                format!("{code:#04x} is no point"),
            ));
        }
        let [_, more_flags] = if flags & IS_EXTENDED == 0 {
            [0; 2]
        } else {
            input.array()?
        };
        let comment = if flags & HAS_COMMENT != 0 {
            text(input)?
        } else if flags & HAS_OLD_COMMENT != 0 {
            through(input, |byte| !byte.is_ascii())?
        } else {
            &[]
        };
        let label = (more_flags & HAS_LABEL != 0).then(|| text(input));
        Ok(Self {
            point: (code != NO_POINT).then_some(point),
            flags,
            comment,
            label: label.transpose()?,
        })
    }

    /// Returns the parent of this node's children.
    fn add_to(
        &self,
        record: &mut Record,
        parent: NodeId,
        is_first: bool,
        decoder: &mut Decoder,
    ) -> NodeId {
        let only_holds_label = self.flags & IS_NO_MOVE != 0 && self.flags & IS_LEAF != 0;
        let id = if only_holds_label || is_first && self.point.is_none() {
            parent
        } else {
            record.add(
                parent,
                !record.color(parent),
                Move::play_or_pass(self.point),
            )
        };
        if let Some((point, label)) = self.point.zip(self.label) {
            record.add_label(parent, point, &decoder.field(label));
        }
        if !self.comment.is_empty() {
            let comment = match self.flags & HAS_COMMENT {
                0 => Cow::Owned(old_text(self.comment)),
                _ => decoder.field(self.comment),
            };
            record.notes_mut(id).add_paragraph(&join_title(&comment));
        }
        id
    }
}

/// The bytes before the next NUL.
fn text<'a>(input: &mut ByteReader<'a>) -> Result<&'a [u8], RecordError> {
    let text = through(input, |byte| byte == 0)?;
    Ok(&text[..text.len() - 1])
}

/// An old comment is in the Swedish variant of ASCII, and its last byte has the top bit set.
fn old_text(bytes: &[u8]) -> String {
    let letter = |c| "}{|][\\".find(c).and_then(|at| "åäöÅÄÖ".chars().nth(at));
    let chars = bytes.iter().map(|byte| char::from(byte & 0x7f));
    (chars.filter(|c| !matches!(c, '\0' | '\r')))
        .map(|c| letter(c).unwrap_or(c))
        .collect()
}

/// The bytes up to and with the first that `is_last`. They are padded to an even length.
fn through<'a>(
    input: &mut ByteReader<'a>,
    is_last: fn(u8) -> bool,
) -> Result<&'a [u8], RecordError> {
    let last = input.rest().iter().position(|&byte| is_last(byte));
    let length = 1 + last.ok_or_else(|| input.cut_off())?;
    Ok(&input.take(length.next_multiple_of(2))?[..length])
}

fn join_title(comment: &str) -> String {
    let end = char::from(END_OF_TITLE);
    comment.trim_matches(end).replace(end, "\n")
}
