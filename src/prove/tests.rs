use std::assert_matches;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::board::testing::{legal_moves, random_position, seeded, shifted, variant};
use crate::game::{BoardSize, Outcome, Point, Rule};
use crate::search::Engine;
use crate::solve::{self, Goal, Method, Proof, Solution, Verdict};

/// White is to move and lost, though black has no win by fours.
const LOST: &str = "h8 a1 i8 a15 h9 o1 j10";

/// White is lost, but some defences need a quiet move.
const HARDER: &str = "10x10 freestyle: e5 e8 f6 d4 g5";

fn limits() -> Limits {
    Limits::default().nodes(20_000_000).memory(4 << 20)
}

fn prove(position: &Position) -> Solution<Point> {
    let mut search = ProofSearch::new(position, &limits());
    search.run(&Engine::new(), |_| {})
}

/// Reads `proof` back from its file, verifies it, and plays its line to the end.
fn assert_holds(proof: &Proof) {
    let copy = Proof::from_sgf(&proof.to_sgf()).unwrap();
    assert_eq!((copy.size(), copy.winner()), (proof.size(), proof.winner()));
    assert_eq!(copy.verify_on(2), Ok(()), "{}", proof.start());
}

/// A small board with `empty` points left and no row made.
fn endgame(rng: &mut impl Rng, empty: usize) -> Position {
    let (side, connect) = *[(4, 3), (4, 4), (5, 4), (6, 4), (6, 5)]
        .choose(rng)
        .unwrap();
    let game = variant(side, side, *Rule::ALL.choose(rng).unwrap());
    let mut position = Position::new(game.with_connect(connect).unwrap_or(game));
    while position.empty_points() > Some(empty) {
        let mut quiet = legal_moves(&position);
        quiet.retain(|&it| {
            Color::BOTH
                .iter()
                .all(|&color| !position.wins_at(it, color))
        });
        // Moves that make a four would leave most games decided at once.
        quiet.retain(|&point| {
            let mut next = position.clone();
            next.play(point).unwrap();
            legal_moves(&next)
                .iter()
                .all(|&it| !next.wins_at(it, position.to_move()))
        });
        match quiet.choose(rng) {
            Some(&point) => position.play(point).unwrap(),
            None => return endgame(rng, empty),
        }
    }
    position
}

fn agrees_with_the_exact_solver(positions: usize) {
    let (mut rng, engine, mut verdicts) = (seeded(1), Engine::new(), Vec::new());
    let mut engines = Vec::new();
    for index in 0..positions {
        let position = endgame(&mut rng, [5, 7, 12, 14][index % 4]);
        let truth = solve::exact(&position, &Limits::default()).unwrap().verdict;
        // To rule both wins out, it has to try every move.
        let is_small = position.empty_points() <= Some(7);
        let limits = if truth == Verdict::Draw && !is_small {
            limits().nodes(20_000)
        } else {
            limits()
        };
        let mut search = ProofSearch::new(&position, &limits);
        if engines.is_empty() {
            engines = search.engines(&engine);
        }
        let found = search.run_on(&mut engines, (&limits, work::FAILED), |_| {});
        match found.verdict {
            Verdict::Unknown => assert!(truth == Verdict::Draw && !is_small, "{position}"),
            Verdict::NoWin => assert_eq!(truth, Verdict::Draw, "{position}"),
            verdict => assert_eq!(verdict, truth, "{position}"),
        }
        found.proof.inspect(assert_holds);
        verdicts.push(found.verdict);
    }
    for verdict in [Verdict::Win, Verdict::Loss, Verdict::Draw] {
        assert!(verdicts.contains(&verdict), "{verdict}");
    }
}

#[test]
fn it_agrees_with_the_exact_solver() {
    agrees_with_the_exact_solver(100);
}

#[test]
#[ignore = "takes a minute"]
fn it_agrees_with_the_exact_solver_at_length() {
    agrees_with_the_exact_solver(4000);
}

#[test]
fn a_loss_is_proved_under_every_rule_and_on_the_unbounded_board() {
    for rule in Rule::ALL {
        for board in ["11x11", "infinite"] {
            let stones = "white=5,5 white=6,5 white=5,6 white=7,7 white=2,7 white=4,9 black=0,0";
            let position: Position = format!("{board} {rule}: {stones}").parse().unwrap();
            let found = prove(&position);
            assert_eq!(found.verdict, Verdict::Loss, "{position}");
            assert_holds(&found.proof.unwrap());
            let mut end = position.clone();
            found.line.iter().try_for_each(|&it| end.make(it)).unwrap();
            assert_eq!(
                end.outcome(),
                Some(Outcome::Win(Color::White)),
                "{position}"
            );
        }
    }
}

#[test]
fn a_proof_on_the_unbounded_board_holds_on_a_large_one() {
    let mut rng = seeded(2);
    let mut proved = 0;
    while proved < 6 {
        let game = crate::Variant::new(BoardSize::INFINITE, *Rule::ALL.choose(&mut rng).unwrap());
        let mut position = random_position(&mut rng, game, (7, 5), 0.25);
        position.set_to_move(Color::Black);
        let position = shifted(&position, BoardSize::INFINITE, (13, 13));
        let mut search = ProofSearch::new(&position, &limits().nodes(300_000));
        let found = search.run(&Engine::new(), |_| {});
        if let Some(proof) = found.proof.filter(|it| it.winner() == Color::White) {
            assert_holds(&proof);
            assert_holds(&proof.on_board(&shifted(
                &position,
                BoardSize::new(32, 32).unwrap(),
                (0, 0),
            )));
            proved += 1;
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_checker_asks_for_no_far_reply_that_the_search_was_spared_at_length() {
    let position = "infinite freestyle: 0,0 0,-1 1,-1".parse().unwrap();
    let found = ProofSearch::new(&position, &Limits::default()).run(&Engine::new(), |_| {});
    assert_eq!(found.verdict, Verdict::Loss);
    assert_holds(&found.proof.unwrap());
}

#[test]
fn a_strategy_beats_any_defence_in_any_orientation() {
    let (start, mut rng) = (LOST.parse().unwrap(), seeded(3));
    let proof = prove(&start).proof.unwrap();
    let strategy = proof.strategy();
    for game in 0..20 {
        let turned = |Point { x, y }| {
            if game % 2 == 0 {
                Point::new(x, y)
            } else {
                Point::new(y, 14 - x)
            }
        };
        let moves: Vec<Point> = start.stones().iter().map(|it| turned(it.0)).collect();
        let mut position = Position::from_moves(start.variant(), &moves).unwrap();
        let mut engine = Engine::new();
        while position.outcome().is_none() {
            let point = if position.to_move() == Color::Black {
                strategy.answer(&position, &Limits::default()).unwrap()
            } else {
                let lines = engine
                    .search(&position, &Limits::default().depth(2).lines(2))
                    .unwrap()
                    .lines;
                lines.choose(&mut rng).unwrap().moves[0]
            };
            position.make(point).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
    }
}

#[test]
fn a_search_goes_on_from_what_it_saved_and_its_shares_merge() {
    let (position, engine) = (HARDER.parse().unwrap(), Engine::new());
    let resumed = |saved: &[String], nodes| {
        let mut search = ProofSearch::new(&position, &limits().nodes(nodes));
        saved.iter().try_for_each(|it| search.merge(it)).unwrap();
        search
    };
    let mut first = resumed(&[], 100_000);
    assert_eq!(first.run(&engine, |_| {}).verdict, Verdict::Unknown);
    let base = [first.save()];
    assert_eq!(resumed(&base, 1).save(), base[0]);

    let parts = [0, 1, 2].map(|index| {
        let mut search = resumed(&base, 20_000_000);
        search.keep_share(&engine, index, 3);
        search.run(&engine, |_| {});
        assert!(search.is_share_done());
        search.save()
    });
    assert_eq!(
        resumed(&parts[..1], 1).run(&engine, |_| {}).verdict,
        Verdict::Unknown
    );
    let merged = resumed(&parts, 1).run(&engine, |_| {});
    assert_holds(&merged.proof.unwrap());
}

#[test]
fn a_damaged_or_foreign_search_is_refused() {
    let search = |text: &str| ProofSearch::new(&text.parse().unwrap(), &limits().nodes(250_000));
    let mut own = search(HARDER);
    own.run(&Engine::new(), |_| {});
    let saved = own.save();
    assert_eq!(search(HARDER).merge(&saved.replace('\n', "\r\n")), Ok(()));
    for damaged in [
        &saved[..saved.len() / 2],
        &saved.replacen("\n1 ", "\n2 ", 1),
        "",
    ] {
        assert_eq!(search(HARDER).merge(damaged), Err(ResumeError::Unreadable));
    }
    assert_matches!(
        search(LOST).merge(&saved),
        Err(ResumeError::OtherProblem(_))
    );
}

#[test]
fn a_move_that_drags_on_gets_a_rival_and_at_last_gives_way_to_it() {
    let (place, mut graph) = (
        Place::new(&"h8 i9".parse().unwrap(), Color::Black),
        Graph::default(),
    );
    let root = graph.enter(&place, 1e9);
    let [first, rival] = [("i7", 1e6), ("j8", 5e5)]
        .map(|(point, work)| graph.link(&place, point.parse().unwrap(), work));
    // The node to work on next, once the first move has taken `spent` and the engine `searched`.
    let mut next = |spent, searched| {
        (graph[root].spent, graph[first].spent) = (spent, spent);
        graph[root].searched = searched;
        let mut path = Vec::new();
        assert!(graph.descend(root, &mut path));
        path.last().map_or(root, |edge| edge.to)
    };
    assert_eq!(next(0, 4000), rival);
    assert_eq!(next(1_000_000, 4000), first);
    assert_eq!(next(3_000_000, 4000), root);
    assert_eq!(next(3_000_000, 1_000_000), first);
    assert_eq!(next(5_000_000, 1_000_000), rival);
}

#[test]
fn threads_share_the_work() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    let mut search = ProofSearch::new(&HARDER.parse().unwrap(), &limits());
    assert_holds(&search.run(&engine, |_| {}).proof.unwrap());
}

#[test]
fn it_keeps_to_its_memory_and_its_plies() {
    for limits in [limits().memory(1 << 10), limits().plies(6)] {
        let mut search = ProofSearch::new(&HARDER.parse().unwrap(), &limits.nodes(400_000));
        assert_eq!(search.run(&Engine::new(), |_| {}).verdict, Verdict::Unknown);
    }
}

#[test]
fn it_follows_the_threats_and_gives_up_an_even_game() {
    let pursue = |text: &str, goal| {
        let mut search = ProofSearch::new(&text.parse().unwrap(), &limits());
        let (method, found) = search.pursue(&Engine::new(), goal, |_| {}).unwrap();
        (method, found.verdict, found.proof.is_some())
    };
    let open_four = "h8 a1 i8 a15 j8 o1 k8";
    assert_eq!(
        pursue(open_four, Goal::Result),
        (Method::Vct, Verdict::Loss, false)
    );
    assert_eq!(
        pursue(open_four, Goal::Proof),
        (Method::Full, Verdict::Loss, true)
    );
    assert_eq!(
        pursue("a1 o15", Goal::Result),
        (Method::Vct, Verdict::NoWin, false)
    );
}
