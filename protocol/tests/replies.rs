//! What engines print.

use pentad_protocol::{Point, Reply};

#[test]
fn loose_replies_are_understood() {
    for (loose, strict) in [
        ("\u{feff}ok ", "OK"),
        (" 7 , 7  8,-7\t9, 9", "7,7 8,-7 9,9"),
        ("suggest 1, 2", "SUGGEST 1,2"),
        ("message depth=3, 7,7", "MESSAGE depth=3, 7,7"),
        ("MESSAGE", "MESSAGE "),
        ("forbid 0912", "FORBID 0912."),
        ("FORBID", "FORBID ."),
        ("info eval -m6", "INFO EVAL -M6"),
        ("INFO SELDEPTH 12", "INFO SELDEPTH 12"),
        (
            r#"Name = "A, B",version=2, and more"#,
            r#"name="A, B", version="2""#,
        ),
    ] {
        assert_eq!(loose.parse::<Reply>().unwrap().to_string(), strict);
    }
}

#[test]
fn nonsense_is_refused() {
    for line in [
        "",
        "7",
        "7,7,1",
        "7,7 8",
        "Welcome!",
        "FORBID 091.",
        "SUGGEST",
    ] {
        assert!(line.parse::<Reply>().is_err(), "{line}");
    }
}

#[test]
fn forbid_holds_only_points_of_two_digits() {
    let points = [(9, 12), (-1, 0), (10, 11), (0, 100)].map(|(x, y)| Point::new(x, y));
    assert_eq!(Reply::Forbid(points.into()).to_string(), "FORBID 09121011.");
}
