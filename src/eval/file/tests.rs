use rand::RngExt;

use super::network::{Shape, encode};
use super::{parse, to_text};
use crate::board::testing::seeded;
use crate::board::{Board, Pattern};
use crate::eval::network::LARGEST_WEIGHT;
use crate::eval::network::tests::{network_of, random_network};
use crate::eval::term::Term;
use crate::eval::{Evaluation, Evaluator, Model, Weights};
use crate::game::{Color, Point, Position, Rule, Variant};

fn file(body: &str) -> String {
    format!("format = \"pentad-weights\"\nversion = 1\n{body}\n[end]\n")
}

#[test]
fn weights_survive_being_written() {
    let mut rng = seeded(3);
    let random = Weights::from_fn(|_, _| rng.random());
    let by_color = Weights::from_fn(|to_move, term| match term {
        Term::Segment(Pattern::EMPTY) => 0,
        _ => random.get(to_move, term.shared()),
    });
    let embedded = Rule::ALL.map(Weights::embedded);
    let by_color = by_color.with_network(Some(random_network(&mut rng, LARGEST_WEIGHT)));
    let others = [by_color, Weights::zero(), Weights::hand_set()];
    for weights in embedded.into_iter().chain(others) {
        assert_eq!(parse(&to_text(&weights)).unwrap(), weights);
    }
}

#[test]
fn a_pattern_sets_its_mirror_image_and_nothing_else() {
    let weights = parse(&file("[white.segments]\n'.x.xx' = -7")).unwrap();
    let set = |to_move| {
        let terms = Term::all().filter(|&term| weights.get(to_move, term) != 0);
        terms.map(super::names::key).collect::<Vec<_>>()
    };
    assert_eq!(set(Color::White), ["xx.x.", ".x.xx"]);
    assert_eq!(set(Color::Black).len(), 0);
}

#[test]
fn faults_are_refused_with_their_line() {
    for (text, message) in [
        (String::new(), "line 1: not a weights file"),
        (
            file("").replace("= 1", "= 4"),
            "line 2: the file has version 4",
        ),
        (
            file("shape = 'cells128'").replace("= 1", "= 2"),
            "line 3: the network has the shape \"cells128\"; this program runs",
        ),
        (
            file("[network]\nweights = ''").replace("= 1", "= 2"),
            "line 3: the header names no shape",
        ),
        (file("").replace("= 1", "= '1'"), "line 2: expected version"),
        (file("[segments]\nXXXXX = 1"), "expected five of x, o and ."),
        (file("[crossings]\n'mover two four' = 1"), "strongest first"),
        (
            file("").replace("[end]", "a = '''"),
            "the file is cut short",
        ),
        (file("[segments"), "line 3: not valid TOML"),
        (file("[segment]"), "line 3: \"segment\" is no table"),
        (file("segments = 4"), "line 3: expected a table"),
        (file("[segments]\nxxx = 1"), "line 4: \"xxx\" is no key"),
        (file("[segments]\nxxxxx = 1.5"), "line 4: \"xxxxx\" must be"),
        (file("[segments]\nxxxxx = 32768"), "line 4: \"xxxxx\" must"),
        (file("[segments]\n'.....' = 1"), "line 4: \".....\" must be"),
        (file("[segments]\noxxxx = 1\nxxxxo = 2"), "is also given 1"),
        (
            file("[calibration]\nlead = 1"),
            "line 4: \"lead\" is no key",
        ),
        (file("[calibration]\nlate = 0"), "number from 10 to 400"),
        (file("[network]"), "line 3: [network] has no \"weights\""),
        (file("[network]\nsize = 1"), "line 4: \"size\" is no key"),
        (
            file("[network]\nweights = 1"),
            "line 4: \"weights\" must be",
        ),
        (file("[network]\nweights = '?'"), "is not Base64"),
        (file("[network]\nweights = 'AAAAAA=='"), "of another size"),
        (file("") + "xxxxx = 1", "line 5: \"xxxxx\" is after [end]"),
    ] {
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let text = file("[segments]\n'xx...' = 120\n[move-answers]\nfour = 35");
    assert!(parse(&text).is_ok());
    assert!((0..text.len() - 1).all(|length| parse(&text[..length]).is_err()));
}

#[test]
fn bytes_past_the_limit_are_refused_unread() {
    let error = Weights::from_bytes(&vec![b'#'; (4 << 20) + 1]).unwrap_err();
    assert_eq!(error.to_string(), "the file is larger than 4 MiB");
}

#[test]
fn a_damaged_or_oversized_network_is_refused() {
    let text_with = |weight| to_text(&Weights::zero().with_network(Some(network_of(|| weight))));
    let error = |text: &str| parse(text).unwrap_err().to_string();
    let text = text_with(0);
    assert!(parse(&text.replace('\n', "\r\n")).is_ok());
    assert!(error(&text.replacen("AAAA", "AABA", 1)).contains("its checksum is wrong"));
    for weight in [LARGEST_WEIGHT + 1, i16::MIN] {
        assert!(error(&text_with(weight)).contains("has a weight beyond 2047"));
    }
}

#[test]
fn a_network_of_each_version_still_means_the_same() {
    for (version, score) in [(1, -110), (2, 2273)] {
        let weights = Weights::load(format!("tests/samples/v{version}/network.toml")).unwrap();
        let moves = [(7, 7), (8, 8), (9, 6), (7, 6), (8, 9)].map(|(x, y)| Point::new(x, y));
        let board = Board::new(&Position::from_moves(Variant::default(), &moves).unwrap());
        let model = Model::new(weights, Evaluation::Network);
        assert_eq!(Evaluator::new(&model, &board).evaluate(&board), score);
    }
}

#[test]
fn each_shape_keeps_the_order_of_its_weights() {
    let network = random_network(&mut seeded(19), 100);
    let checksums = Shape::ALL.map(|shape| crc32fast::hash(encode(&network, shape).as_bytes()));
    assert_eq!(
        checksums,
        [1_514_226_855, 1_312_794_669, 39_481_647, 2_129_855_471]
    );
}

#[test]
fn a_calibration_of_version_3_still_means_the_same() {
    let weights = Weights::load("tests/samples/v3/weights.toml").unwrap();
    assert_eq!(parse(&to_text(&weights)).unwrap(), weights);
    let calibration = weights.calibration();
    let percents = [0, 15, 60, 120, 200].map(|stones| calibration.percent(stones));
    assert_eq!(percents, [200, 170, 120, 80, 80]);
    assert_eq!(Color::BOTH.map(|it| calibration.lead(it)), [-30, 30]);
    let leads = [0, 15, 60].map(|stones| calibration.opening_lead(Color::White, stones));
    assert_eq!(leads, [-50, -25, 0]);
}

#[test]
fn the_checksum_is_that_of_the_file_as_first_released() {
    let bytes = include_bytes!("../../../tests/samples/v1/weights.toml");
    let released = crate::text::decode(bytes).unwrap();
    let checksum = Weights::from_bytes(bytes).unwrap().checksum();
    assert_eq!(checksum, crc32fast::hash(released.as_bytes()));
    // What that release wrote into the header of games that this network played.
    let network = Weights::load("tests/samples/v1/network.toml").unwrap();
    assert_eq!(network.checksum(), 541_983_499);
}

#[test]
fn the_shipped_files_carry_their_marks() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro] {
        let shipped = std::fs::read_to_string(format!("weights/{rule}.toml")).unwrap();
        assert!(
            shipped
                .lines()
                .eq(to_text(&Weights::embedded(rule)).lines()),
            "{rule}"
        );
    }
}

#[test]
fn entries_that_are_marked_change_no_search() {
    let search = |is_changed: fn(Term) -> bool| {
        let start = Weights::hand_set();
        let mut engine = crate::Engine::new();
        engine.set_weights(Weights::from_fn(|to_move, term| {
            start.get(to_move, term) + 500 * i16::from(is_changed(term))
        }));
        let moves = crate::game::parse_points("h8i7g7i9i8j8").unwrap();
        let position = Position::from_moves(Variant::default(), &moves).unwrap();
        let found = engine
            .search(&position, &crate::Limits::default().depth(9))
            .unwrap();
        (found.nodes, found.lines)
    };
    let unchanged = search(|_| false);
    assert_eq!(
        search(|term| !super::write::mark(term).is_empty()),
        unchanged
    );
    assert_ne!(search(|term| super::names::key(term) == "xxx.."), unchanged);
}
