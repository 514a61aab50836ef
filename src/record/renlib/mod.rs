//! RenLib's `.lib`: one tree on 15x15, as a header and then the nodes in pre-order.
//!
//! A node is a point, flags, and the texts that the flags announce. A node's label is drawn on its
//! point while the position before it is shown, so in a record it belongs to the parent.

mod read;
mod write;

pub(super) use read::{is_library, parse};
pub(super) use write::format;

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// The signature, the major and minor version, and padding.
const HEADER: &[u8; 20] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
/// A pass, or in the first node the empty board.
const NO_POINT: u8 = 0;
/// Divides a comment's title from its body.
const END_OF_TITLE: u8 = 0x08;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
const IS_EXTENDED: u8 = 0x01;
/// In the second of those.
const HAS_LABEL: u8 = 0x01;
