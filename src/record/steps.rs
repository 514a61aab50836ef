//! The steps of an opening rule, as a record keeps them.

use std::fmt;

use super::rule_name::names_renju_opening_rule;
use super::{Cursor, NodeId, Record};
use crate::game::opening::{Opening, OpeningRule, Step};
use crate::game::{Notation, Position};

const VERSION: &str = "1";
/// No opening has more.
const MOST_STEPS: usize = 16;
/// Marks each fifth move that was offered, for any viewer.
const OFFER_LABEL: &str = "5";

/// An opening rule, and the steps that were taken until the opening was settled. As text they are
/// words: the version, the rule and the steps.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    pub(super) rule: OpeningRule,
    pub(super) steps: Vec<Step>,
}

impl Steps {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        words.next().filter(|&version| version == VERSION)?;
        let rule = words.next()?.parse().ok()?;
        let steps = words
            .by_ref()
            .take(MOST_STEPS)
            .map(|word| word.parse().ok());
        let steps = steps.collect::<Option<_>>()?;
        words.next().is_none().then_some(Self { rule, steps })
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION} {}", self.rule)?;
        self.steps.iter().try_for_each(|step| write!(f, " {step}"))
    }
}

impl Record {
    /// The opening rule that the game was played under, if the file names one that is known.
    ///
    /// ```
    /// use pentad::{Record, opening::OpeningRule};
    ///
    /// let record = Record::from_bytes(b"(;RU[Gomoku - Swap 2];B[hh])")?;
    /// assert_eq!(record.opening_rule(), Some(OpeningRule::Swap2));
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    #[must_use]
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        let named = || {
            let name = self.rule_name()?.to_lowercase();
            name.replace("gomoku", "").replace("renju", "").parse().ok()
        };
        self.opening.as_ref().map(|it| it.rule).or_else(named)
    }

    /// How many of the first stones are steps of an opening rule. Where the file names a rule but not
    /// the steps, that is as many as the rule can cover.
    #[must_use]
    pub fn opening_stones(&self) -> usize {
        if let Some(opening) = &self.opening {
            return opening.steps.iter().filter_map(Step::as_move).count();
        }
        match self.opening_rule() {
            None if !self.rule_name().is_some_and(names_renju_opening_rule) => 0,
            Some(OpeningRule::SwapFirst) => 1,
            Some(OpeningRule::Swap | OpeningRule::Pro | OpeningRule::LongPro) => 3,
            _ => 5,
        }
    }

    /// Notes how the main line was opened, with comments and labels for other viewers.
    pub fn set_opening(&mut self, opening: &Opening) {
        let (mut node, mut steps) = (NodeId::ROOT, Vec::new());
        for (before, step) in opening.history().take_while(|it| !it.0.is_settled()) {
            if step.as_move().is_some() {
                node = (self.continuation(node).find(|&it| self.is_move(it))).unwrap_or(node);
            }
            match step {
                Step::Place(_) | Step::Keep(_) | Step::Pass => {}
                Step::Offer(points) => {
                    for &point in points {
                        self.add_label(node, point, OFFER_LABEL);
                    }
                }
                Step::Swap | Step::AddTwo | Step::Declare(_) => {
                    let player = ["Black", "White"][before.color_of(before.actor())];
                    let deed = step.deed(Notation::new(before.position().variant().size()));
                    self.notes_mut(node)
                        .add_paragraph(&format!("{player} {deed}."));
                }
            }
            steps.push(step.clone());
        }
        let rule = opening.rule();
        self.opening = Some(Steps { rule, steps });
    }
}

impl Cursor {
    /// A new record of a game under an opening rule. As SGF it keeps the swaps, the count and the
    /// offers.
    ///
    /// ```
    /// use pentad::opening::{Opening, OpeningRule};
    /// use pentad::{Cursor, Record, Variant};
    ///
    /// let steps = ["b2".parse()?, "swap".parse()?, "h8".parse()?];
    /// let opening = Opening::from_steps(OpeningRule::SwapFirst, Variant::default(), steps)?;
    /// let sgf = Cursor::from_opening(&opening).record().to_sgf();
    /// assert_eq!(Record::from_bytes(sgf.as_bytes())?.main_line()?.opening(), Some(opening));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn from_opening(opening: &Opening) -> Self {
        let mut cursor = Self::new(Position::new(opening.position().variant()));
        let mut moves = opening.steps().iter().filter_map(Step::as_move);
        let played = moves.try_for_each(|next| cursor.play(next));
        debug_assert_eq!(played, Ok(()));
        cursor.record.set_opening(opening);
        cursor
    }

    /// The game up to here under its opening rule, if the record has one and these moves obey it.
    #[must_use]
    pub fn opening(&self) -> Option<Opening> {
        let Steps { rule, steps } = self.record.opening.as_ref()?;
        let mut opening = Opening::new(*rule, self.position().variant()).ok()?;
        let mut moves = self.moves().iter().copied().peekable();
        for step in steps {
            if step
                .as_move()
                .is_some_and(|it| moves.next_if_eq(&it).is_none())
            {
                break;
            }
            opening.take(step.clone()).ok()?;
        }
        moves.try_for_each(|next| opening.take(next.into())).ok()?;
        (opening.position() == self.position()).then_some(opening)
    }
}
