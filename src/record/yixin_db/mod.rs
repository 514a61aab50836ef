//! The `.db` of Yixin and Rapfi. It holds positions with no order of moves, so it is read as a book:
//! for each rule and board, a tree in which each position occurs once.

mod entry;
mod tree;

use std::borrow::Cow;
use std::io::Read;
use std::iter;

use lz4_flex::frame::FrameDecoder;

use self::entry::StoredPosition;
use self::tree::Tree;
use super::bytes::{ByteReader, is_line_end};
use super::collection::Games;
use super::limits::{MAX_NOTES, Tally};
use super::{MAX_FILE_MIB, ReadOptions, Record, RecordError};
use crate::text::{Decoder, Encoding};

const LZ4_SIGNATURE: &[u8] = b"\x04\x22\x4d\x18";
const METADATA_KEY: &[u8] = &[0; 3];
const DECLARES_UTF_8: &[u8] = b"charset=\"UTF-8\"";
const MAX_UNPACKED_MIB: usize = MAX_FILE_MIB as usize;
/// Real databases unpack to a few times their size.
const MAX_UNPACKING_RATIO: usize = 50;
const MIB: usize = 1 << 20;

pub(super) fn is_database(bytes: &[u8]) -> bool {
    let begins_with_metadata = bytes.get(4..9) == Some(b"\x03\0\0\0\0");
    bytes.starts_with(LZ4_SIGNATURE) || begins_with_metadata
}

pub(super) fn trees<'a>(bytes: &[u8], options: ReadOptions) -> Games<'a> {
    let trees = unpack(bytes).and_then(|unpacked| {
        parse(&unpacked, options).map_err(|error| match unpacked {
            Cow::Borrowed(_) => error,
            Cow::Owned(_) => error.within("once unpacked"),
        })
    });
    match trees {
        Ok(trees) => Box::new(trees.into_iter().map(Ok)),
        Err(error) => Box::new(iter::once(Err(error))),
    }
}

fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, RecordError> {
    if !bytes.starts_with(LZ4_SIGNATURE) {
        return Ok(bytes.into());
    }
    let limit =
        (bytes.len().saturating_mul(MAX_UNPACKING_RATIO)).clamp(MIB, MAX_UNPACKED_MIB * MIB);
    let (mut rest, mut unpacked) = (bytes, Vec::new());
    let read = FrameDecoder::new(&mut rest)
        .take(limit as u64 + 1)
        .read_to_end(&mut unpacked);
    let fault = |cause| Err(RecordError::at_byte(bytes.len() - rest.len(), cause));
    match read {
        Err(error) => fault(format!("the LZ4 data is cut off or damaged: {error}")),
        Ok(length) if length > limit => fault(format!(
            "the file unpacks to more than {MAX_UNPACKING_RATIO} times its size, or \
             {MAX_UNPACKED_MIB} MiB"
        )),
        Ok(_) => Ok(unpacked.into()),
    }
}

fn parse(bytes: &[u8], options: ReadOptions) -> Result<Vec<Record>, RecordError> {
    let (mut entries, is_utf_8) = read_entries(&mut ByteReader::new(bytes))?;
    let is_valid = || entries.iter().all(|it| str::from_utf8(it.text()).is_ok());
    let encoding = options.encoding_for(is_utf_8.then_some(Encoding::UTF_8), is_valid);
    // A position needs the ones before it.
    entries.sort_by_key(|entry| (entry.kind(), entry.move_count()));
    let mut tally = Tally::default();
    let grow = |entries: &[StoredPosition<'_>]| {
        let (mut tree, mut decoder) = (Tree::new(entries[0].variant), Decoder::new(encoding));
        for entry in entries {
            tree.add(entry, &mut decoder, &mut tally)?;
        }
        let mut record = tree.finish();
        record.source.positions = Some(entries.len());
        record.source.decoder = decoder;
        Ok(record)
    };
    entries
        .chunk_by(|a, b| a.variant == b.variant)
        .map(grow)
        .collect()
}

/// The positions, and whether their text is declared to be UTF-8.
fn read_entries<'a>(
    input: &mut ByteReader<'a>,
) -> Result<(Vec<StoredPosition<'a>>, bool), RecordError> {
    let count = u32::from_le_bytes(input.array()?) as usize;
    if count > MAX_NOTES {
        let cause = format!("the file announces {count} positions, more than {MAX_NOTES}");
        return Err(RecordError::at_byte(0, cause));
    }
    let (mut entries, mut is_utf_8) = (Vec::new(), false);
    for _ in 0..count {
        let offset = input.offset();
        match field(input)? {
            [] => {}
            METADATA_KEY => {
                let mut parts = field(input)?.windows(DECLARES_UTF_8.len());
                is_utf_8 |= parts.any(|it| it.eq_ignore_ascii_case(DECLARES_UTF_8));
            }
            key => entries.push(StoredPosition::new(offset, key, field(input)?)?),
        }
    }
    if !is_line_end(input.rest()) {
        return Err(input.error(format!("the file goes on after its {count} records")));
    }
    Ok((entries, is_utf_8))
}

fn field<'a>(input: &mut ByteReader<'a>) -> Result<&'a [u8], RecordError> {
    let length = u16::from_le_bytes(input.array()?);
    input.take(length.into())
}
