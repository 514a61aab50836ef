//! The network as text. Nobody edits it by hand, and as TOML numbers it would slow the start.

use std::slice;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use crate::cpu::{LANES, Words};
use crate::eval::network::{FIRST_PEAK, Head, LARGEST_WEIGHT, Network};

pub(super) const TABLE: &str = "network";
pub(super) const KEY: &str = "weights";
const BYTES_A_LINE: usize = 96;

/// Which weights a file's network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// Cells, and one pool of them: the only shape of version 1.
    Pooled,
    /// Segments and regions too, with the usual uncertainty in every position.
    Grouped,
    /// The uncertainty too, but neither connections nor peaks.
    Unconnected,
    /// Every weight. The others run as this, with the rest at zero and the very same scores.
    Whole,
}

impl Shape {
    pub(super) const ALL: [Self; 4] = [Self::Pooled, Self::Grouped, Self::Unconnected, Self::Whole];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Pooled => "cells64-hidden32",
            Self::Grouped => "cells64-segments32-regions32-hidden32x2",
            Self::Unconnected => "cells64-segments32-regions32-hidden32x2-swings",
            Self::Whole => "cells64-segments32-regions32-peaks-connections-hidden32x2-swings",
        }
    }

    /// The smallest that holds all of `network`.
    pub(super) fn of(network: &Network) -> Self {
        let holds = |shape: &Self| shape.fill(&shape.list(network)).as_deref() == Some(network);
        Self::ALL.into_iter().find(holds).unwrap_or(Self::Whole)
    }

    /// The weights of `network` that a file of this shape holds, in its order.
    fn list(self, network: &Network) -> Vec<i16> {
        let mut weights = Vec::new();
        self.visit(&mut network.boxed(), |weight| weights.push(*weight));
        weights
    }

    /// The inverse of [`Shape::list`], if there are as many `weights` as it gives.
    fn fill(self, weights: &[i16]) -> Option<Box<Network>> {
        let (mut network, mut count) = (Network::zero(), 0);
        self.visit(&mut network, |weight| {
            *weight = weights.get(count).copied().unwrap_or_default();
            count += 1;
        });
        if self == Self::Pooled {
            let [straight, diagonal] = &mut network.lines;
            diagonal.copy_from_slice(straight);
        }
        (count == weights.len()).then_some(network)
    }

    fn visit(self, network: &mut Network, mut visit: impl FnMut(&mut i16)) {
        let lines = match self {
            Self::Pooled => &mut network.lines[..1],
            _ => &mut network.lines[..],
        };
        by_rows(lines.as_flattened_mut().as_flattened_mut(), &mut visit);
        network.cell_bias.0.iter_mut().for_each(&mut visit);
        for head in &mut network.heads {
            if self == Self::Pooled {
                visit_pooled(head, &mut visit);
            } else {
                let parts = self.parts(head).into_iter().flatten();
                parts.for_each(|rows| by_rows(rows, &mut visit));
            }
        }
    }

    /// Those that a shape with groups holds of `head`.
    fn parts(self, head: &mut Head<Words>) -> [Option<&mut [Words]>; 16] {
        let (sums, peaks) = head.hidden.split_at_mut(FIRST_PEAK);
        let is_whole = self == Self::Whole;
        [
            Some(head.mixers.as_flattened_mut().as_flattened_mut()),
            Some(&mut head.group_biases),
            Some(&mut head.echoes),
            Some(&mut head.context),
            Some(slice::from_mut(&mut head.context_bias)),
            Some(sums.as_flattened_mut()),
            is_whole.then_some(peaks.as_flattened_mut()),
            Some(&mut head.threats),
            Some(&mut head.deep),
            Some(slice::from_mut(&mut head.deep_bias)),
            Some(&mut head.value),
            Some(head.query.as_flattened_mut()),
            Some(&mut head.query_bias),
            (self >= Self::Unconnected).then_some(head.uncertainty.as_flattened_mut()),
            is_whole.then_some(head.connections.as_flattened_mut()),
            is_whole.then_some(head.connection_echoes.as_flattened_mut()),
        ]
    }
}

fn visit_pooled(head: &mut Head<Words>, mut visit: impl FnMut(&mut i16)) {
    by_columns(head.hidden[..2].as_flattened_mut(), &mut visit);
    by_rows(&mut head.threats, &mut visit);
    by_rows(&mut head.value[..1], &mut visit);
    for matrix in &mut head.query[..2] {
        by_columns(matrix, &mut visit);
    }
    by_rows(&mut head.query_bias[..2], &mut visit);
}

fn by_rows(rows: &mut [Words], visit: impl FnMut(&mut i16)) {
    rows.iter_mut().flat_map(|row| &mut row.0).for_each(visit);
}

fn by_columns(rows: &mut [Words], mut visit: impl FnMut(&mut i16)) {
    for lane in 0..LANES {
        for row in &mut *rows {
            visit(&mut row.0[lane]);
        }
    }
}

/// Lines of Base64: the weights, and then their CRC-32.
pub(super) fn encode(network: &Network, shape: Shape) -> String {
    let weights = shape.list(network).into_iter();
    let mut bytes: Vec<_> = weights.flat_map(i16::to_le_bytes).collect();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let lines = bytes.chunks(BYTES_A_LINE).map(|it| STANDARD.encode(it));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn decode(text: &str, shape: Shape) -> Result<Box<Network>, &'static str> {
    let digits: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD.decode(digits).or(Err("is not Base64"))?;
    let (bytes, _) = (bytes.split_last_chunk())
        .filter(|&(bytes, &checksum)| crc32fast::hash(bytes) == u32::from_le_bytes(checksum))
        .ok_or("is damaged: its checksum is wrong")?;
    let (pairs, odd_byte) = bytes.as_chunks();
    let weights: Vec<_> = pairs.iter().map(|&it| i16::from_le_bytes(it)).collect();
    let network = shape.fill(&weights).filter(|_| odd_byte.is_empty());
    let network = network.ok_or("is a network of another size")?;
    let largest = weights.iter().map(|weight| weight.unsigned_abs()).max();
    if largest > Some(LARGEST_WEIGHT.unsigned_abs()) {
        return Err("has a weight beyond 2047");
    }
    Ok(network)
}
