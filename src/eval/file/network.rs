//! The network as text. Nobody edits it by hand, and as TOML numbers it would slow the start.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use crate::eval::network::{LARGEST_WEIGHT, Network};

pub(super) const TABLE: &str = "network";
pub(super) const KEY: &str = "weights";
const BYTES_A_LINE: usize = 96;

/// Lines of Base64: the weights, and then their CRC-32.
pub(super) fn encode(network: &Network) -> String {
    let weights = network.to_vec().into_iter();
    let mut bytes: Vec<_> = weights.flat_map(i16::to_le_bytes).collect();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let lines = bytes.chunks(BYTES_A_LINE).map(|it| STANDARD.encode(it));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn decode(text: &str) -> Result<Network, &'static str> {
    let digits: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD.decode(digits).or(Err("is not Base64"))?;
    let (bytes, _) = (bytes.split_last_chunk())
        .filter(|&(bytes, &checksum)| crc32fast::hash(bytes) == u32::from_le_bytes(checksum))
        .ok_or("is damaged: its checksum is wrong")?;
    let (pairs, odd_byte) = bytes.as_chunks();
    let weights: Vec<_> = pairs.iter().map(|&it| i16::from_le_bytes(it)).collect();
    let network = Network::from_slice(&weights).filter(|_| odd_byte.is_empty());
    let network = network.ok_or("is a network of another size")?;
    let largest = weights.iter().map(|weight| weight.unsigned_abs()).max();
    if largest > Some(LARGEST_WEIGHT.unsigned_abs()) {
        return Err("has a weight beyond 2047");
    }
    Ok(network)
}
