//! All that the page shows of a study.

use pentad::opening::{Name, Opening};
use pentad::review::Review;
use pentad::{Color, Foul, Move, NodeId, Outcome, Point, Stone, Variant};
use serde::Serialize;
use tsify::Tsify;

use super::Study;
use super::outline::{OutlineNode, outline};
use crate::game::GameView;
use crate::game_text::GameText;
use crate::review::GameFacts;
use crate::{forbidden, notation};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "each is a button")]
pub struct View {
    grid: Grid,
    /// As the engine and the solver take it.
    position: String,
    stones: Vec<Placed>,
    to_move: Color,
    last_move: Option<Point>,
    outcome: Option<Outcome>,
    winning_row: Vec<Point>,
    /// To the side to move.
    forbidden: Vec<Point>,
    /// The one that ended the game.
    foul: Option<Foul>,
    /// The name of a renju opening, in Latin letters.
    opening: Option<&'static str>,

    comment: String,
    labels: Vec<(Point, String)>,
    /// The moves that the tree holds here.
    answers: Vec<Point>,
    path: Vec<usize>,
    /// The line that is followed, as far as it can be played, and its whole length.
    line: GameText,
    plies: usize,
    /// How many of its moves have been played. A path may also lead through nodes without a move.
    ply: usize,
    is_at_end: bool,
    facts: GameFacts,
    outline: Vec<OutlineNode>,
    /// In all variations.
    move_count: usize,
    edits: u32,
    rewrites: u32,
    can_undo: bool,
    can_redo: bool,
    can_promote: bool,

    game: Option<GameView>,
}

#[derive(Serialize, Tsify)]
pub struct Grid {
    /// The labels from the left and from the top. The unbounded board has none.
    columns: Vec<String>,
    rows: Vec<String>,
    connect: u8,
}

#[derive(Serialize, Tsify)]
pub struct Placed {
    point: Point,
    color: Color,
    /// Of its move, unless it was set up.
    number: Option<usize>,
}

impl View {
    pub fn new(study: &Study) -> Self {
        let (walk, cursor) = (&study.now.walk, study.cursor());
        let (record, position, start) = (cursor.record(), cursor.position(), cursor.start());
        let (outcome, line) = (position.outcome(), walk.moves());
        let moves = (1..)
            .zip(cursor.moves())
            .filter(|it| it.1.point().is_some());
        let numbers = (start.stones().iter().map(|_| None)).chain(moves.map(|it| Some(it.0)));
        let mut end = start.clone();
        let line_moves: Vec<Move> = (line.iter().map(|it| record.played(it.1)))
            .take_while(|&next| end.replay(next).is_ok())
            .collect();
        let placed = |(&(point, stone), number)| match stone {
            Stone::Player(color) => Some(Placed {
                point,
                color,
                number,
            }),
            Stone::Neutral => None,
        };
        Self {
            grid: Grid::new(position.variant()),
            position: position.to_string(),
            stones: position
                .stones()
                .iter()
                .zip(numbers)
                .filter_map(placed)
                .collect(),
            to_move: position.to_move(),
            last_move: cursor.moves().last().and_then(|it| it.point()),
            outcome,
            winning_row: position.winning_row(),
            forbidden: forbidden(position),
            foul: position.foul(),
            opening: Name::of(position).map(Name::romaji),
            comment: record.comment(cursor.node()).to_owned(),
            labels: (record.labels(cursor.node()).into_iter())
                .map(|(point, text)| (point, text.to_owned()))
                .collect(),
            answers: (record.children(cursor.node()))
                .filter_map(|it| record.played(it).point())
                .collect(),
            path: walk.path(),
            facts: GameFacts::new(study, &line_moves),
            line: GameText::new(&start, line_moves),
            plies: line.len(),
            ply: cursor.moves().len(),
            is_at_end: walk.line().len() == walk.nodes().len(),
            outline: outline(walk),
            move_count: record.move_count(),
            edits: study.edits,
            rewrites: study.rewrites,
            can_undo: study.history.can_undo(),
            can_redo: study.history.can_redo(),
            can_promote: study.now.can_promote(),
            game: study.now.game.as_ref().map(GameView::new),
        }
    }
}

impl GameFacts {
    /// Of the line that is followed, whose moves are `played`.
    fn new(study: &Study, played: &[Move]) -> Self {
        if let Some(game) = &study.now.game {
            let is_the_game = game.moves().eq(played.iter().copied());
            return Self {
                first_move: game.opening().map_or(0, Opening::stones_by_rule) + 1,
                result: (game.to_record().tag("RE").filter(|_| is_the_game)).map(str::to_owned),
            };
        }
        let (cursor, line) = (study.cursor(), study.now.walk.line());
        let (record, end) = (cursor.record(), line.last().map_or(NodeId::ROOT, |&it| it));
        let ahead = &line[study.now.walk.nodes().len()..];
        let is_whole = !ahead.iter().any(|&node| record.is_setup(node));
        let stated = record.result_at(end).filter(|_| is_whole);
        Self {
            first_move: Review::first_free_move(cursor),
            result: stated.and(record.tag("RE")).map(str::to_owned),
        }
    }
}

impl Grid {
    fn new(variant: Variant) -> Self {
        let (width, height) = variant.size().sides().unwrap_or_default();
        let notation = notation(variant.size());
        Self {
            columns: (0..width as i32).map(|x| notation.column(x)).collect(),
            rows: (0..height as i32).map(|y| notation.row(y)).collect(),
            connect: variant.connect(),
        }
    }
}
