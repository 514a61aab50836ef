//! Runs the solvers over a file of renju puzzles, checks every proof, and prints the figures.
//! docs/solving.md describes the file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::Parser;
use pentad::solve::{self, Budget, Solution, Verdict};
use pentad::{Color, Point, Position, Rule, Stone, Variant};

#[derive(Parser)]
struct Args {
    /// Tab-separated size, side to move, black, white and kind, under a header line
    file: PathBuf,
    /// Milliseconds for each puzzle
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    time: u64,
    /// Print each puzzle's row, kind, result, milliseconds, nodes and plies too
    #[arg(long)]
    each: bool,
}

struct Puzzle<'a> {
    position: Position,
    kind: &'a str,
}

impl<'a> Puzzle<'a> {
    fn parse(row: &'a str) -> anyhow::Result<Self> {
        let fields: Vec<&str> = row.split('\t').map(str::trim).collect();
        let [size, to_move, black, white, kind, ..] = fields[..] else {
            bail!("a row needs five fields");
        };
        let mut position = Position::new(Variant::new(size.parse()?, Rule::Renju));
        for (color, points) in [(Color::Black, black), (Color::White, white)] {
            for point in points.split_whitespace() {
                let (x, y) = point.split_once(',').context("a point is x,y")?;
                position.place(Point::new(x.parse()?, y.parse()?), Stone::Player(color))?;
            }
        }
        position.set_to_move(match to_move {
            "black" => Color::Black,
            "white" => Color::White,
            _ => bail!("the side to move is black or white"),
        });
        Ok(Self { position, kind })
    }

    /// Fails if a proof does not hold, or a verdict contradicts what the file knows.
    fn solve(&self, budget: &Budget) -> anyhow::Result<Solution<Point>> {
        let mut solution = solve::vcf(&self.position, budget)?;
        let expected = match self.kind {
            "vcf" => Verdict::Win,
            _ => Verdict::NoWin,
        };
        let verdict = solution.verdict;
        ensure!(verdict == expected, "the search for fours says {verdict}");
        if self.kind.starts_with("vct") {
            solution = solve::any_vct(&self.position, budget)?;
            let is_denied = self.kind == "vct" && solution.verdict == Verdict::NoWin;
            ensure!(!is_denied, "the search for threats says none");
        }
        if let Some(proof) = &solution.proof {
            proof.verify().context("the proof does not hold")?;
        }
        Ok(solution)
    }
}

#[derive(Default)]
struct Tally {
    puzzles: usize,
    wins: Vec<Duration>,
    shortest: usize,
    none: usize,
}

impl Tally {
    const HEADER: &str =
        "board   kind         puzzles  in 0.1 s  in 1 s  proved  shortest  none  ms on wins";

    fn add(&mut self, solution: &Solution<Point>) {
        self.puzzles += 1;
        self.shortest += usize::from(solution.is_shortest);
        self.none += usize::from(solution.verdict == Verdict::NoWin);
        if solution.verdict == Verdict::Win {
            self.wins.push(solution.time);
        }
    }

    fn print(&self, board: &str, kind: &str) {
        let within = |ms| self.wins.iter().filter(|it| it.as_millis() < ms).count();
        println!(
            "{board:7} {kind:12} {:7} {:9} {:7} {:7} {:9} {:5} {:11}",
            self.puzzles,
            within(100),
            within(1000),
            self.wins.len(),
            self.shortest,
            self.none,
            self.wins.iter().sum::<Duration>().as_millis()
        );
    }
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let text = fs::read_to_string(&args.file).with_context(|| args.file.display().to_string())?;
    let budget = Budget::default().time(Duration::from_millis(args.time));
    let mut tallies = BTreeMap::<_, Tally>::new();
    let rows = text.lines().enumerate().skip(1);
    for (number, row) in rows.filter(|(_, row)| !row.trim().is_empty()) {
        let place = || format!("row {number}");
        let puzzle = Puzzle::parse(row).with_context(place)?;
        let solution = puzzle.solve(&budget).with_context(place)?;
        if args.each {
            let (kind, verdict, nodes) = (puzzle.kind, solution.verdict, solution.nodes);
            let (ms, plies) = (solution.time.as_secs_f64() * 1e3, solution.line.len());
            println!("{number}\t{kind}\t{verdict}\t{ms:.3}\t{nodes}\t{plies}");
        }
        let group = (puzzle.position.variant().size().to_string(), puzzle.kind);
        tallies.entry(group).or_default().add(&solution);
    }
    println!("{}", Tally::HEADER);
    for ((board, kind), tally) in &tallies {
        tally.print(board, kind);
    }
    Ok(())
}
