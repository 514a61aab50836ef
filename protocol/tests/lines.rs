//! Line endings, bad bytes and failing input.

use std::assert_matches;
use std::io::{self, BufReader, ErrorKind, Read};

use pentad_protocol::{LineError, Lines};

struct BrokenPipe;

impl Read for BrokenPipe {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::BrokenPipe.into())
    }
}

#[test]
fn every_ending_counts_once_even_when_split_between_reads() {
    let input = BufReader::with_capacity(1, &b"a\r\nb\rc\n\r\n\nd"[..]);
    let lines: Vec<_> = Lines::new(input).map(Result::unwrap).collect();
    assert_eq!(lines, ["a", "b", "c", "", "", "d"]);
}

#[test]
fn a_line_is_given_before_the_byte_after_its_cr_is_read() {
    let lines: Vec<_> = Lines::new(BufReader::new(b"OK\r".chain(BrokenPipe))).collect();
    assert_eq!(
        lines,
        [Ok("OK".into()), Err(LineError::Io(ErrorKind::BrokenPipe))]
    );
}

#[test]
fn bad_bytes_spoil_one_line() {
    let lines: Vec<_> = Lines::new(&b"a\xff\nb"[..]).collect();
    assert_eq!(
        lines,
        [Err(LineError::NotUtf8("a\u{fffd}".into())), Ok("b".into())]
    );
}

#[test]
fn a_line_may_have_64_kib_and_no_more() {
    let longest = "x".repeat(64 * 1024);
    let input = format!("{longest}\n{longest}x\nOK");
    let mut lines = Lines::new(input.as_bytes());
    assert_eq!(lines.next(), Some(Ok(longest)));
    assert_matches!(lines.next(), Some(Err(LineError::TooLong(_))));
    assert_eq!(lines.next(), Some(Ok("OK".into())));
}
