//! Spoilt proofs, which the checker must refuse unless they still hold.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{Check, Proof, Step, check};
use crate::board::testing::{legal_moves, random_position, seeded, variant};
use crate::game::{Position, Rule, Stone};
use crate::limits::Limits;
use crate::prove::ProofSearch;
use crate::search::Engine;
use crate::solve::{Verdict, any_vct, exact};

impl Proof {
    /// The same moves from another start.
    pub(crate) fn on_board(&self, start: &Position) -> Self {
        let start = start.clone();
        Self {
            start,
            ..self.clone()
        }
    }

    /// With a variation dropped or cut short, a move changed, or a stone added.
    fn spoilt(&self, rng: &mut impl Rng) -> Self {
        let mut proof = self.clone();
        let point = *legal_moves(&self.start).choose(rng).unwrap();
        let index = rng.random_range(0..self.steps.len().max(1));
        let end_of = |index: usize| {
            let is_below = |it: &&Step| it.ply > self.steps[index].ply;
            index + 1 + self.steps[index + 1..].iter().take_while(is_below).count()
        };
        match rng.random_range(0..5) {
            0 if !self.steps.is_empty() => drop(proof.steps.drain(index..end_of(index))),
            1 if !self.steps.is_empty() => drop(proof.steps.drain(index + 1..end_of(index))),
            2 if !self.steps.is_empty() => proof.steps[index].point = Some(point),
            // The winner's own stone may make a foul or an overline.
            3 => proof
                .start
                .place(point, Stone::Player(self.winner))
                .unwrap(),
            _ => proof
                .start
                .place(point, Stone::Player(!self.winner))
                .unwrap(),
        }
        proof
    }
}

#[test]
fn a_zone_holds_every_point_that_stops_a_threat() {
    let (mut rng, mut counts) = (seeded(1), [0, 0]);
    while counts.iter().any(|&count| count < 200) {
        let game = variant(10, 10, *Rule::ALL.choose(&mut rng).unwrap());
        let position = random_position(&mut rng, game, (30, 10), 0.55);
        let found = any_vct(&position, &Limits::default().nodes(3000));
        let Some(proof) = found
            .ok()
            .and_then(|it| it.proof)
            .filter(|it| it.size() > 6)
        else {
            continue;
        };
        for proof in (0..8).map(|_| proof.spoilt(&mut rng)) {
            if proof.start.outcome().is_none() {
                let by_zones =
                    check::Checker::new(&proof.start, proof.winner).check_win(&proof.steps);
                assert_eq!(
                    by_zones.is_ok(),
                    proof.verify().is_ok(),
                    "{}",
                    proof.to_sgf()
                );
                counts[usize::from(by_zones.is_ok())] += 1;
            }
        }
    }
}

#[test]
fn a_win_after_a_pass_beats_every_reply_outside_its_zone() {
    let (mut rng, mut tried) = (seeded(2), 0);
    while tried < 1000 {
        let game = variant(11, 11, *Rule::ALL.choose(&mut rng).unwrap());
        let mut position = random_position(&mut rng, game, (22, 11), 0.55);
        let found = any_vct(&position, &Limits::default().nodes(3000));
        let Some(proof) = found
            .ok()
            .and_then(|it| it.proof)
            .filter(|it| it.size() > 6)
        else {
            continue;
        };
        position.set_to_move(!proof.winner);
        let zone = super::zone(&position, &proof.steps).unwrap();
        for point in legal_moves(&position)
            .into_iter()
            .filter(|it| !zone.contains(it))
        {
            let mut next = position.clone();
            next.play(point).unwrap();
            assert_eq!(check::replay(&next, &proof.steps), Ok(()), "{next}");
            tried += 1;
        }
    }
}

/// Whether the exact solver finds that the winner wins at the start, and after each listed move.
fn is_true(proof: &Proof) -> bool {
    let wins = |position: &Position| {
        let verdict = exact(position, &Limits::default()).unwrap().verdict;
        verdict == [Verdict::Loss, Verdict::Win][usize::from(position.to_move() == proof.winner)]
    };
    let mut path = vec![proof.start.clone()];
    wins(&proof.start)
        && proof.steps.iter().all(|step| {
            path.truncate(step.ply + 1);
            let mut next = path[step.ply].clone();
            let played = crate::game::Move::play_or_pass(step.point);
            let holds = next.make(played).is_ok() && wins(&next);
            path.push(next);
            holds
        })
}

#[test]
fn a_spoilt_proof_with_quiet_moves_is_refused_unless_it_is_true() {
    let (mut rng, engine, mut counts) = (seeded(3), Engine::new(), [0, 0]);
    let (limits, threads, nodes) = (Limits::default().nodes(200_000).memory(1 << 20), 1, 5_000);
    let how = Check {
        threads,
        nodes,
        meter: None,
    };
    while counts.iter().any(|&count| count < 60) {
        let game = variant(6, 5, *Rule::ALL.choose(&mut rng).unwrap());
        let game = game.with_connect(4).unwrap_or(game);
        let position = random_position(&mut rng, game, (8, 6), 0.5);
        let is_decided = exact(&position, &limits)
            .is_ok_and(|it| it.line.len() > 5 && it.verdict != Verdict::Draw);
        let search = is_decided.then(|| ProofSearch::new(&position, &limits));
        let Some(proof) = search.and_then(|mut it| it.run(&engine, |_| {}).proof) else {
            continue;
        };
        for proof in (0..20).map(|_| proof.spoilt(&mut rng)) {
            let holds = proof.gaps(how).is_ok();
            assert!(!holds || is_true(&proof), "{}", proof.to_sgf());
            counts[usize::from(holds)] += 1;
        }
    }
}

#[test]
fn each_kind_of_fault_in_a_proof_with_quiet_moves_is_named() {
    let check = |setup: &str, moves: &str| {
        let text = format!("(;GC[Pentad proof 2, from move 1]RE[B+]{setup}{moves})");
        Proof::from_sgf(&text)?.verify()
    };
    let two_twos = "AB[fh][gh][hf][hg]PL[B]";
    assert_eq!(check(two_twos, ";B[hh]"), Ok(()));
    for (setup, moves, cause) in [
        (two_twos, "", "the proof has no move"),
        (two_twos, ";B[]", "black may not pass"),
        (
            &format!("RU[4]{two_twos}"),
            ";B[hh]",
            "black may not play 7,7",
        ),
        (
            &format!("AW[aa][ba][ca][da]{two_twos}"),
            ";B[hh]",
            "white wins at 4,0",
        ),
        ("SZ[5]AB[cc]PL[B]", ";B[aa]", "no win by threats is found"),
        (
            "AB[fh][gh][hh][ih]PL[B]",
            ";B[jh];W[aa]",
            "the variation goes on",
        ),
    ] {
        let error = check(setup, moves).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (header, cause) in [
        ("GC[Pentad proof 3]RE[B+]", "versions 1 and 2"),
        ("GC[Pentad proof 2, from move 1]", "who wins"),
        ("GC[Pentad proof 2, from move 3]RE[B+]", "no single line"),
    ] {
        let error = Proof::from_sgf(&format!("(;{header}(;B[hh])(;B[aa]))")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
