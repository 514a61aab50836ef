use crate::board::testing::{after, legal_moves, random_position, seeded, variant, wins_within};
use crate::board::{Board, Threat};
use crate::game::{Point, Position, Rule};

/// Small, busy positions under `rule`.
fn positions(rule: Rule) -> impl Iterator<Item = (Position, Board)> {
    let mut rng = seeded(5);
    (0..20_000).map(move |number| {
        let stones = 14 + number % 16;
        let position = random_position(&mut rng, variant(7, 7, rule), (stones, 7), 0.5);
        let board = Board::new(&position);
        (position, board)
    })
}

#[test]
fn blocks_are_the_moves_that_stop_every_five() {
    for rule in Rule::ALL {
        let under_four = positions(rule).filter(|(_, b)| b.has(!b.to_move(), Threat::Five));
        for (mut position, mut board) in under_four.take(60) {
            let mut expected = legal_moves(&position);
            expected.retain(|&point| !after(&mut position, point, |next| wins_within(next, 1)));
            let mut blocks: Vec<Point> = board.blocks().iter().map(|&c| board.point(c)).collect();
            blocks.sort_by_key(|point| (point.y, point.x));
            assert_eq!(blocks, expected, "{position:?}");
        }
    }
}

#[test]
fn quick_wins_are_real() {
    for rule in Rule::ALL {
        let mut wanted = [0, 10, 0, 10, 0, 8];
        for (mut position, mut board) in positions(rule) {
            if let Some(plies) = board.quick_win().filter(|&plies| wanted[plies] > 0) {
                assert!(wins_within(&mut position, plies), "{position:?}");
                wanted[plies] -= 1;
            } else if wanted == [0; 6] {
                break;
            }
        }
        assert_eq!(wanted, [0; 6], "too few examples under {rule}");
    }
}

/// Quick wins are checked above, so they can stand in for brute force here.
#[test]
fn every_move_but_a_defence_or_a_four_loses() {
    for rule in Rule::ALL {
        let mut seen = [0; 7];
        for (position, mut board) in positions(rule).take(3000) {
            let us = board.to_move();
            if board.has(us, Threat::Five) || board.has(!us, Threat::Five) {
                continue;
            }
            let Some(defences) = board.defences() else {
                continue;
            };
            seen[defences.plies] += 1;
            for point in legal_moves(&position) {
                let cell = board.cell_at(point);
                if !defences.cells.contains(&cell) && board.threat(cell, us) < Threat::Four {
                    let is_fast = |plies| plies < defences.plies;
                    let loses = board
                        .imagine(cell, us, Board::quick_win)
                        .is_some_and(is_fast)
                        || after(&mut position.clone(), point, |next| {
                            wins_within(next, defences.plies - 1)
                        });
                    assert!(loses, "{point} holds in {position:?}");
                }
            }
        }
        assert!(seen[4] > 50 && seen[6] > 5, "too few examples under {rule}");
    }
}
