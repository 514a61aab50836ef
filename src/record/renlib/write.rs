//! Writing a library.

use super::{
    END_OF_TITLE, HAS_COMMENT, HAS_LABEL, HAS_SIBLING, HEADER, IS_EXTENDED, IS_LEAF, IS_NO_MOVE,
    NO_POINT,
};
use crate::game::{BoardSize, Point, SparseMap};
use crate::record::{NodeId, Record, RecordError, RecordErrorKind};
use crate::text::{Encoding, steers_terminal};

/// A move, or a label on a point where no move is.
struct LibraryNode<'a> {
    node: Option<NodeId>,
    point: Option<Point>,
    label: Option<&'a str>,
    has_sibling: bool,
}

/// The record has no setup, and its moves alternate on a board of 15x15.
pub(in crate::record) fn format(
    record: &Record,
    encoding: Encoding,
) -> Result<Vec<u8>, RecordError> {
    let mut bytes = HEADER.to_vec();
    let mut pending = vec![LibraryNode {
        node: Some(NodeId::ROOT),
        point: None,
        label: None,
        has_sibling: false,
    }];
    while let Some(entry) = pending.pop() {
        let children = entry.node.map_or_default(|node| entries(record, node));
        let comment = entry.node.map(|node| &record.notes(node).comment);
        let comment = comment.filter(|it| !it.is_empty()).map(|it| with_title(it));
        let flags = [
            (entry.has_sibling, HAS_SIBLING),
            (children.is_empty(), IS_LEAF),
            (comment.is_some(), HAS_COMMENT),
            (entry.node.is_none(), IS_NO_MOVE),
            (entry.label.is_some(), IS_EXTENDED),
        ];
        bytes.push(
            entry
                .point
                .map_or(NO_POINT, |at| (16 * at.y + at.x + 1) as u8),
        );
        bytes.push(flags.iter().filter(|it| it.0).map(|it| it.1).sum());
        if entry.label.is_some() {
            bytes.extend([0, HAS_LABEL]);
        }
        for text in comment.as_deref().into_iter().chain(entry.label) {
            let text = text.replace('\0', " ").replace('\n', "\r\n");
            let encoded = encoding
                .encode(&text)
                .ok_or_else(|| unencodable(&text, encoding))?;
            bytes.extend_from_slice(&encoded);
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
        pending.extend(children.into_iter().rev());
    }
    Ok(bytes)
}

fn unencodable(text: &str, encoding: Encoding) -> RecordError {
    let excerpt = format!("{text:.24}").replace(steers_terminal, " ");
    let cause = format!(
        "{encoding} lacks a character of \"{excerpt}\"; name another encoding with --encoding"
    );
    RecordError::new(cause).of_kind(RecordErrorKind::Encoding)
}

/// The answers to `parent`, each with the label of its point, and then the other labels.
fn entries(record: &Record, parent: NodeId) -> Vec<LibraryNode<'_>> {
    let entry = |node, point, label| LibraryNode {
        node,
        point,
        label,
        has_sibling: true,
    };
    let children = record.children(parent);
    let mut entries: Vec<_> = children
        .map(|it| entry(Some(it), record.played(it).point(), None))
        .collect();
    let labels = record.labels(parent);
    if !labels.is_empty() {
        let places = entries.iter().enumerate().rev();
        let mut unlabelled: SparseMap<_, _> = places.map(|(at, it)| (it.point, at)).collect();
        for (point, text) in labels
            .into_iter()
            .filter(|it| BoardSize::default().contains(it.0))
        {
            match unlabelled.remove(&Some(point)) {
                Some(at) => entries[at].label = Some(text),
                None => entries.push(entry(None, Some(point), Some(text))),
            }
        }
    }
    if let Some(last) = entries.last_mut() {
        last.has_sibling = false;
    }
    entries
}

/// The first line becomes the title, if it can be told from the rest again.
fn with_title(comment: &str) -> String {
    let end = char::from(END_OF_TITLE);
    let comment = comment.replace(end, " ");
    match comment.split_once('\n') {
        None => comment,
        Some(("", _) | (_, "")) => format!("{end}{comment}"),
        Some((title, body)) => format!("{title}{end}{body}"),
    }
}
