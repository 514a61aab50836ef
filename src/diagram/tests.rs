use quick_xml::events::{BytesStart, Event};

use super::axis::Axis;
use super::{Diagram, Layer};
use crate::{Point, Position, Record, Rows};

/// The contents of the `text` elements, as an XML parser finds them.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return texts,
            Event::Start(tag) if tag.name() == BytesStart::new("text").name() => {
                let span = reader.read_to_end(tag.name()).unwrap();
                let text = &svg[span.start as usize..span.end as usize];
                texts.push(quick_xml::escape::unescape(text).unwrap().into_owned());
            }
            _ => {}
        }
    }
}

#[test]
fn a_game_has_coordinates_numbers_and_labels() {
    let sgf = b"(;SZ[3]AB[ca];W[aa];B[];W[bb]LB[cc:A])";
    let game = Record::from_bytes(sgf).unwrap().main_line().unwrap();
    let svg = Diagram::of_game(&game).with_rows(Rows::Bottom).to_svg();
    assert_eq!(texts(&svg), ["a", "b", "c", "3", "2", "1", "1", "3", "A"]);
    assert_eq!(svg.matches(r##"r="14" fill="#fafafa""##).count(), 2);
    assert_eq!(svg.matches(r##"r="14" fill="#151515""##).count(), 1);
}

#[test]
fn text_stays_text() {
    let mut diagram = Diagram::new(&"3x3 freestyle:".parse().unwrap());
    let layer = Layer::named("\"><script>").label(Point::new(1, 1), "</text><script>&\u{0}黑");
    diagram.add(layer.label(Point::new(i32::MAX, 0), "off the board"));
    let svg = diagram.to_svg();
    assert_eq!(texts(&svg)[6..], ["</text><script>& 黑"]);
    assert!(!svg.contains("<script"));
}

#[test]
fn the_unbounded_board_leaves_long_stretches_out() {
    let axis = Axis::around([8, 0, 0, 1_000].into_iter());
    let places = [-3, -2, 4, 10, 11, 998].map(|it| axis.place_of(it));
    assert_eq!(places, [None, Some(0), Some(6), Some(12), None, Some(14)]);
    assert_eq!(axis.gaps().collect::<Vec<_>>(), [13]);

    let far = "infinite freestyle: -1000000000,1000000000 1000000000,-1000000000";
    let svg = Diagram::new(&far.parse::<Position>().unwrap()).to_svg();
    assert!(svg.len() < 4_000 && texts(&svg).contains(&"-1000000000".to_owned()));
}
