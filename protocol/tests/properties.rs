//! The parsers read back what the printers write, and survive anything else.

use pentad_protocol::{
    About, Analysis, Command, Commands, Evaluation, Lines, Owner, Point, Reply, Setting, Size,
    SoosorvStep, Stone,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Text that prints unchanged: no control characters, no blanks at either end.
const TEXT: &str = "[!-~é]([ -~é]{0,20}[!-~é])?";

fn point() -> impl Strategy<Value = Point> {
    any::<(i64, i64)>().prop_map(|(x, y)| Point::new(x, y))
}

fn stone() -> impl Strategy<Value = Stone> {
    let owner = select(&[Owner::Engine, Owner::Opponent, Owner::Nobody]);
    (point(), owner).prop_map(|(point, owner)| Stone { point, owner })
}

fn setting() -> impl Strategy<Value = Setting> {
    any::<(u64, i64, bool)>().prop_flat_map(|(count, time, on)| {
        (point(), TEXT).prop_flat_map(move |(point, value)| {
            select(vec![
                Setting::TimeoutTurn(count),
                Setting::TimeoutMatch(count),
                Setting::TimeLeft(time),
                Setting::TimeIncrement(count),
                Setting::MaxMemory(count),
                Setting::MaxNode(count),
                Setting::MaxDepth(count),
                Setting::ThreadNum(count),
                Setting::HashSize(count),
                Setting::Pondering(on),
                Setting::Swapable(on),
                Setting::ShowDetail(count),
                Setting::GameType(count),
                Setting::Rule(count),
                Setting::Evaluate(point),
                Setting::Folder(value.clone().into()),
                Setting::Other {
                    key: "custom".into(),
                    value,
                },
            ])
        })
    })
}

fn command() -> impl Strategy<Value = Command> {
    let parts = (
        any::<(u32, u32)>(),
        point(),
        vec(point(), 0..4),
        vec(stone(), 0..4),
    );
    let others = parts.prop_flat_map(|((width, height), point, points, stones)| {
        select(vec![
            Command::Start(Size::Square(width)),
            Command::Start(Size::Rectangle { width, height }),
            Command::Start(Size::Infinite),
            Command::RectStart { width, height },
            Command::Restart,
            Command::Begin,
            Command::Turn(point),
            Command::Board(stones.clone()),
            Command::Takeback(point),
            Command::Play(point),
            Command::Swap2Board(points.clone()),
            Command::About,
            Command::End,
            Command::YxShowInfo,
            Command::YxBoard(stones),
            Command::YxStop,
            Command::YxNBest(width),
            Command::YxShowForbid,
            Command::YxBlock(points.clone()),
            Command::YxSoosorv(SoosorvStep::Open, Vec::new()),
            Command::YxSoosorv(SoosorvStep::FirstSwap, points.clone()),
            Command::YxSoosorv(SoosorvStep::FourthMove, points.clone()),
            Command::YxSoosorv(SoosorvStep::SecondSwap(width), points.clone()),
            Command::YxSoosorv(SoosorvStep::Offer(width), points.clone()),
            Command::YxSoosorv(SoosorvStep::Keep, points.clone()),
            Command::Opening {
                rule: "rif".into(),
                steps: points.iter().map(Point::to_string).collect(),
            },
            Command::YxBlockUndo(points),
            Command::YxBlockReset,
            Command::YxHashClear,
            Command::YxSwap2Step1,
            Command::YxSwap2Step2,
            Command::YxSwap2Step3,
        ])
    });
    prop_oneof![setting().prop_map(Command::Info), others]
}

fn analysis() -> impl Strategy<Value = Analysis> {
    let parts = (any::<(u32, i64)>(), 0.0..=1.0, vec(point(), 0..4));
    parts.prop_flat_map(|((count, score), rate, moves)| {
        select(vec![
            Analysis::Pv(count),
            Analysis::NumPv(count),
            Analysis::Depth(count),
            Analysis::Eval(Evaluation::Score(score)),
            Analysis::Eval(Evaluation::WinIn(count)),
            Analysis::Eval(Evaluation::LossIn(count)),
            Analysis::WinRate(rate),
            Analysis::BestLine(moves),
            Analysis::PvDone,
            Analysis::Other(format!("NODES {count}")),
        ])
    })
}

fn reply(text: &'static str) -> impl Strategy<Value = Reply> {
    let small_point = (0..100i64, 0..100i64).prop_map(|(x, y)| Point::new(x, y));
    let parts = (text, vec(point(), 1..4), vec(small_point, 0..4));
    let others = parts.prop_flat_map(|(text, points, forbidden)| {
        select(vec![
            Reply::Ok,
            Reply::Swap,
            Reply::Steps(vec!["swap".into(), "offer=6,7/9,8".into()]),
            Reply::Suggest(points[0]),
            Reply::Points(points),
            Reply::Forbid(forbidden),
            Reply::About(About::default().with("name", &text).with(&text, "1")),
            Reply::Error(text.clone()),
            Reply::Unknown(text.clone()),
            Reply::Message(text.clone()),
            Reply::Debug(text),
        ])
    });
    prop_oneof![analysis().prop_map(Reply::Info), others]
}

/// Random bytes among pieces of the protocol, so that they get past the first keyword.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "\n|\r|\nBOARD\n|\nDONE\n|\nyx|\nINFO |rule |\nTURN |\nFORBID |a=\"|7,7|,1| ";
    let piece = select(pieces.split('|').map(Vec::from).collect::<Vec<_>>());
    vec(prop_oneof![3 => piece, 1 => vec(any::<u8>(), 0..60)], 0..40).prop_map(|all| all.concat())
}

fn is_one_line(text: &str) -> bool {
    !text.contains(char::is_control)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn commands_read_back(
        commands in vec(command(), 0..8),
        ending in select(&["\n", "\r", "\r\n", " \n\n\t"]),
    ) {
        let lines: Vec<_> = commands.iter().map(Command::to_string).collect();
        let wire = lines.join("\n").replace('\n', ending);
        let read: Result<Vec<_>, _> = Commands::new(wire.as_bytes()).collect();
        prop_assert_eq!(read, Ok(commands));
    }

    #[test]
    fn replies_read_back(reply in reply(TEXT)) {
        prop_assert_eq!(reply.to_string().parse(), Ok(reply));
    }

    #[test]
    fn replies_are_one_line(reply in reply("[a\r\n\0\u{85} ]{1,8}")) {
        prop_assert!(is_one_line(&reply.to_string()));
    }

    #[test]
    fn noise_gives_short_errors_and_never_hides_end(mut bytes in noise()) {
        bytes.extend(b"\nEND");
        let outcomes: Vec<_> = Commands::new(&bytes[..]).collect();
        prop_assert_eq!(outcomes.last(), Some(&Ok(Command::End)));

        let replies = Lines::new(&bytes[..]).flatten().map(|line| line.parse::<Reply>());
        let command_errors = outcomes.into_iter().filter_map(Result::err);
        for error in command_errors.chain(replies.filter_map(Result::err)) {
            let text = error.to_string();
            prop_assert!(is_one_line(&text) && text.len() < 160, "{text}");
        }
    }
}
