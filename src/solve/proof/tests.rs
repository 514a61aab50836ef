use super::*;

/// Black's threat is the open four on the row that 7,7 makes an open three.
const SETUP: &str = "AB[fh][gh][hf][hg]PL[B]";
const ROW: &str = ";B[ih];W[eh];B[jh]";
const COLUMN: &str = ";B[hi];W[he];B[hj]";

fn check(root: &str, moves: &str) -> Result<(), String> {
    let proof = Proof::from_sgf(&format!("(;{root}{moves})"));
    proof
        .and_then(|it| it.verify())
        .map_err(|it| it.to_string())
}

/// The double three at 7,7, with an answer to each of `defences`.
fn double_three(defences: &[&str]) -> String {
    let answered = defences.iter().map(|at| format!("(;W[{at}]{COLUMN})"));
    format!(";B[hh]{}(;W[]{ROW})", answered.collect::<Vec<_>>().concat())
}

fn assert_fails(root: &str, moves: &str, cause: &str) {
    let error = check(root, moves).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_whole_proof_holds() {
    assert_eq!(check(SETUP, &double_three(&["eh", "ih", "jh"])), Ok(()));
}

#[test]
fn a_missing_defence_is_found() {
    assert_fails(
        SETUP,
        &double_three(&["eh", "jh"]),
        "after 7,7 8,7, black may not play 8,7",
    );
    assert_fails(SETUP, &double_three(&["eh", "ih"]), "after 7,7 9,7 8,7");
}

#[test]
fn a_counter_four_is_found_anywhere() {
    let proof = double_three(&["eh", "ih", "jh"]);
    assert_fails(&format!("AW[aa][ba][ca]{SETUP}"), &proof, "white wins at");
    let far = "SZ[infinite]AW[900,0][901,0][902,0]";
    assert_fails(&format!("{far}{SETUP}"), &proof, "white wins at");
    assert_eq!(
        check(&format!("SZ[infinite]AW[900,0][901,0]{SETUP}"), &proof),
        Ok(())
    );
}

#[test]
fn a_foul_is_no_attack_and_no_defence() {
    let proof = double_three(&["eh", "ih", "jh"]);
    assert_fails(&format!("RU[4]{SETUP}"), &proof, "black may not play 7,7");
    let trap = "AB[fh][gh][hf][hg][cc]AW[dd][ee][ff]";
    assert_eq!(check(&format!("RU[4]{trap}"), ";W[gg]"), Ok(()));
    assert_fails(
        &format!("RU[0]{trap}"),
        ";W[gg]",
        "ends before the game is won",
    );
}

#[test]
fn a_caro_four_can_be_enclosed() {
    let stones = "AB[dh][eh][fh][ck][dk][ek]AW[ch]";
    let only_the_block = ";B[gh];W[hh];B[fk]";
    assert_eq!(check(&format!("RU[1]{stones}"), only_the_block), Ok(()));
    assert_fails(
        &format!("RU[9]{stones}"),
        only_the_block,
        "after 6,7 8,7, the variation ends",
    );
}

#[test]
fn a_quiet_move_and_an_unproved_repeat_are_refused() {
    assert_fails(SETUP, ";B[aa]", "nothing is threatened");
    assert_fails(SETUP, ";B[hh];W[];B[aa]", "the threat makes no four");
    assert_fails(
        SETUP,
        &format!(";B[hh](;W[eh])(;W[]{ROW})"),
        "ends before the game is won",
    );
    assert_fails(SETUP, "", "at the start");
    assert_fails(SETUP, "(;B[hh])(;B[aa])", "exactly one move");
}

#[test]
fn no_variation_may_show_anything_but_the_win() {
    let four = "AB[fh][gh][hh][ih]AW[fa][ga][ha][ia]PL[B]";
    assert_eq!(check(four, ";B[jh]"), Ok(()));
    for moves in [";B[hh]", ";B[jh];W[aa]", ";B[aa];W[ja]", "(;B[jh])(;B[aa])"] {
        assert_fails(four, moves, "but the variation goes on");
    }
    let three = "AB[fh][gh][hh]PL[B]";
    assert_eq!(check(three, ";B[ih](;W[eh];B[jh])(;W[];B[eh])"), Ok(()));
    for (side_line, cause) in [
        ("(;W[aa];B[bb])", "but the variation goes on"),
        ("(;W[];B[bb])", "but the variation goes on"),
        ("(;W[];B[bb])(;W[])", "two passes"),
        ("(;W[hh];B[bb])", "white may not play 7,7"),
    ] {
        assert_fails(three, &format!(";B[ih](;W[eh];B[jh]){side_line}"), cause);
    }
    let trap = "RU[4]AB[fh][gh][hf][hg][cc]AW[dd][ee][ff]";
    assert_fails(trap, ";W[gg];B[hh];W[aa]", "7,7 is a foul");
}

#[test]
fn a_line_that_stops_early_is_played_to_the_five() {
    for (root, moves, plies) in [
        ("AB[fh][gh][hh][ih]PL[B]", "", 1),
        ("AB[fh][gh][hh]PL[B]", ";B[ih]", 3),
    ] {
        let proof = Proof::from_sgf(&format!("(;{root}{moves})")).unwrap();
        let (line, mut end) = (proof.winning_line(), proof.start.clone());
        line.iter().try_for_each(|&it| end.make(it)).unwrap();
        assert_eq!((line.len(), end.winning_row().len()), (plies, 5));
    }
}

#[test]
fn malformed_text_is_refused() {
    assert_fails(SETUP, ";B[hh]\n;B[aa]", "line 2: it is not black's turn");
    assert_fails(SETUP, &";B[];W[]".repeat(600), "longer than 1000 plies");
    assert!(Proof::from_sgf("no game").is_err());
}

#[test]
fn a_proof_reads_back_from_sgf() {
    let text = format!(
        "(;SZ[20:15]RU[1]{SETUP}{})",
        double_three(&["eh", "ih", "jh"])
    );
    let proof = Proof::from_sgf(&text).unwrap();
    let copy = Proof::from_sgf(&proof.to_sgf()).unwrap();
    assert_eq!(
        (&copy.steps, copy.start.variant()),
        (&proof.steps, proof.start.variant())
    );
    assert_eq!((copy.size(), copy.main_line().len()), (17, 5));
}

#[test]
fn every_defence_is_answered_until_the_row_is_made() {
    let text = format!("(;{SETUP}{})", double_three(&["eh", "ih", "jh"]));
    let proof = Proof::from_sgf(&text).unwrap();
    let size = proof.start.variant().size();
    for first in size
        .points()
        .filter(|&it| proof.play_against(&[it]).is_ok())
    {
        let mut defences = vec![first];
        loop {
            let mut end = proof.start.clone();
            for point in proof.play_against(&defences).unwrap() {
                end.make(point).unwrap();
            }
            if !end.winning_row().is_empty() {
                assert_eq!(end.to_move(), !proof.start.to_move());
                break;
            }
            let block = size
                .points()
                .find(|&it| end.is_vacant(it) && end.wins_at(it, !end.to_move()));
            defences.push(block.expect("each answer makes a four"));
        }
    }
    let refused = size
        .points()
        .filter(|&it| proof.play_against(&[it]).is_err());
    assert_eq!(refused.count(), 5, "only the occupied points");
}

#[test]
fn a_transposed_defence_is_answered_from_the_earlier_variation() {
    let moves = ";B[aa](;W[ca];B[ea];W[ga];B[ia];W[ka])(;W[ga];B[ea];W[ca])";
    let proof = Proof::from_sgf(&format!("(;{moves})")).unwrap();
    let played = proof.play_against(&[Point::new(6, 0), Point::new(2, 0)]);
    assert_eq!(played.unwrap(), [0, 6, 4, 2, 8].map(|x| Point::new(x, 0)));
}
