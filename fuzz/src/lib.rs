//! What the fuzz targets share.

use std::io::Cursor;

use pentad::brain::{Setup, serve};
use pentad_protocol::Reply;

/// Settings that keep each search short and small, and leave room for a second thread.
pub const CAPS: &str = "INFO max_node 200\nINFO max_memory 18000000\n";

/// The engine's answers to `script`, without its remarks. Every line must be a reply.
pub fn answers(script: Vec<u8>) -> Vec<Reply> {
    let mut output = Vec::new();
    serve(Setup::default(), Cursor::new(script), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let replies = output.lines().map(|line| line.parse().unwrap());
    replies
        .filter(|reply| !matches!(reply, Reply::Message(_) | Reply::Info(_)))
        .collect()
}
