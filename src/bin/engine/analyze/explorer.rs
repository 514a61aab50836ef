//! What a book holds at the position: its moves, its labels and its games.

use anyhow::ensure;
use pentad::book::{Book, BookGame, BookMove, Filter, Tally};
use pentad::{Color, Outcome, Point, Position, Score};
use serde::Serialize;

use crate::labels::Labels;
use crate::output::{print_note, printable};
use crate::position::ColorArg;
use crate::text_table::text_table;

/// A note names no more of the players whom `--player` means.
const MOST_NAMED: usize = 5;

#[derive(clap::Args)]
#[group(id = "explorer", multiple = true, requires = "book")]
pub(super) struct ExplorerArgs {
    /// Of the book's games, count only this player's
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Count only the games in which that player had this colour
    #[arg(
        long,
        value_enum,
        value_name = "COLOR",
        alias = "player-colour",
        requires = "player"
    )]
    player_color: Option<ColorArg>,
    /// How many of the games that reached the position to list [default: 10]
    #[arg(long, value_name = "N")]
    list_games: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct BookReport {
    book: Vec<Point>,
    book_scores: Vec<Option<Score>>,
    book_moves: Vec<MoveReport>,
    book_labels: Vec<(Point, String)>,
    book_tally: Tally,
    book_games: Vec<GameReport>,
}

#[derive(Serialize)]
struct MoveReport {
    point: Point,
    label: Option<String>,
    score: Option<Score>,
    proved: bool,
    depth: Option<u32>,
    nodes: Option<u64>,
    weights: Option<String>,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct GameReport {
    file: String,
    game: usize,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    winner: Option<String>,
    next: Option<Point>,
}

impl From<BookGame<'_>> for GameReport {
    fn from(game: BookGame) -> Self {
        let [black, white, event, date] =
            [game.black, game.white, game.event, game.date].map(|it| it.map(str::to_owned));
        Self {
            file: game.file.to_owned(),
            game: game.number,
            black,
            white,
            event,
            date,
            winner: game.outcome.map(Outcome::winner_name),
            next: game.next,
        }
    }
}

impl ExplorerArgs {
    fn filter(&self) -> Filter {
        Filter {
            player: self.player.clone(),
            color: self.player_color.map(Color::from),
        }
    }

    fn games<'a>(
        &self,
        book: &'a Book,
        position: &Position,
    ) -> impl Iterator<Item = BookGame<'a>> + use<'a> {
        book.games(position, &self.filter())
            .take(self.list_games.unwrap_or(10))
    }

    /// Refuses a name that means nobody, and tells of one that means several players.
    pub(super) fn check(&self, book: &Book) -> anyhow::Result<()> {
        if let Some(name) = &self.player {
            let players = book.players(&self.filter());
            ensure!(
                !players.is_empty(),
                "--player: the book has no game of {name:?}"
            );
            if players.len() > 1 {
                let (count, first) = (
                    players.len(),
                    players[..players.len().min(MOST_NAMED)].join(", "),
                );
                print_note(&format!(
                    "note: --player means {count} players, such as {first}"
                ));
            }
        }
        Ok(())
    }

    pub(super) fn report(&self, book: &Book, position: &Position) -> BookReport {
        let (moves, labels) = (
            book.moves_among(position, &self.filter()),
            book.labels(position),
        );
        let report = |it: &BookMove| {
            let estimate = it.assessment.filter(|it| !it.is_proved);
            MoveReport {
                point: it.point,
                label: book.label(position, it.point),
                score: it.score,
                proved: it.assessment.is_some_and(|it| it.is_proved),
                depth: estimate.map(|it| it.depth).filter(|&it| it > 0),
                nodes: estimate.map(|it| it.nodes),
                weights: estimate
                    .and_then(|it| it.weights)
                    .map(|it| format!("{it:08x}")),
                tally: it.tally,
            }
        };
        BookReport {
            book: moves.iter().map(|it| it.point).collect(),
            book_scores: moves.iter().map(|it| it.score).collect(),
            book_moves: moves.iter().map(report).collect(),
            book_labels: labels.iter().map(|it| (it.0, it.1.to_owned())).collect(),
            book_tally: book.tally(position, &self.filter()),
            book_games: self.games(book, position).map(GameReport::from).collect(),
        }
    }

    pub(super) fn text(&self, book: &Book, position: &Position, labels: Labels) -> String {
        let moves = book.moves_among(position, &self.filter());
        let named = |it: &BookMove| {
            let label = book.label(position, it.point).map(|it| format!(" [{it}]"));
            let score = it.assessment.map(|it| {
                let proved = if it.is_proved { ", proved" } else { "" };
                format!(" ({}, {}{proved})", it.score, it.score.percent())
            });
            labels.point(it.point) + &label.unwrap_or_default() + &score.unwrap_or_default()
        };
        let tally = book.tally(position, &self.filter());
        let mut text = if tally.games > 0 {
            let rows = moves.iter().map(|it| (named(it), it.tally));
            let table = tally_table(rows.chain([("all".to_owned(), tally)]), position.to_move());
            let games = game_table(self.games(book, position), labels);
            format!("Book, for {}:\n{table}\n\n{games}", position.to_move())
                .trim_end()
                .to_owned()
        } else if moves.is_empty() {
            "Book: no moves here".to_owned()
        } else {
            format!(
                "Book: {}",
                moves.iter().map(named).collect::<Vec<_>>().join("  ")
            )
        };
        let others = book.labels(position).into_iter();
        let others = others.filter(|(point, _)| moves.iter().all(|it| it.point != *point));
        for (index, (point, label)) in others.enumerate() {
            let lead = if index == 0 { "\nOther labels: " } else { "  " };
            text.extend([lead, &labels.point(point), " [", label, "]"]);
        }
        text
    }
}

fn tally_table(rows: impl Iterator<Item = (String, Tally)>, side: Color) -> String {
    let row = |(name, it): (String, Tally)| {
        let counts = [it.games, it.wins(side), it.draws, it.wins(!side)];
        [&[name], &counts.map(|it| it.to_string())[..]].concat()
    };
    let heading = Vec::from(["move", "games", "wins", "draws", "losses"].map(str::to_owned));
    text_table([heading].into_iter().chain(rows.map(row)), |column| {
        column > 0
    })
}

/// Each row ends with the options that open its game.
fn game_table<'a>(games: impl Iterator<Item = BookGame<'a>>, labels: Labels) -> String {
    let row = |game: BookGame| {
        let result = match game.outcome {
            Some(Outcome::Win(winner)) => ["1-0", "0-1"][winner as usize],
            Some(Outcome::Draw) => "draw",
            None => "",
        };
        let texts = [game.black, game.white, Some(result), game.date, game.event];
        let mut cells = vec![game.next.map_or_default(|it| labels.point(it))];
        cells.extend(texts.map(|it| printable(it.unwrap_or_default(), &[])));
        cells.push(format!(
            "--file {} --game {}",
            shell_words::quote(game.file),
            game.number
        ));
        cells
    };
    let mut rows: Vec<Vec<String>> = games.map(row).collect();
    if !rows.is_empty() {
        let heading = [
            "move",
            "black",
            "white",
            "result",
            "date",
            "event",
            "open with",
        ];
        rows.insert(0, heading.map(str::to_owned).into());
    }
    text_table(rows, |_| false)
}
