//! What a record says of the whole game: its variant, start, players and result.

use super::name::printable;
use super::rule_name::rule_named;
use super::{Ending, NodeId, Record, RecordError};
use crate::game::{Color, Outcome, Position, Rule, Variant};

impl Record {
    /// The game that is played. Where the file does not say, it is freestyle on 15x15.
    ///
    /// # Errors
    /// If the file names a rule that is not known, or its length of a winning row does not suit
    /// its board. [`Record::set_variant`] settles both.
    pub fn variant(&self) -> Result<Variant, RecordError> {
        let rule = self.known_rule()?.unwrap_or_default();
        let usual = Variant::new(self.size.unwrap_or_default(), rule);
        (self.connect).map_or(Ok(usual), |it| {
            usual.with_connect(it).map_err(RecordError::new)
        })
    }

    /// As [`Record::variant`], with the defaults in place of what cannot be understood.
    pub fn assumed_variant(&self) -> Variant {
        let usual = || Variant::new(self.size.unwrap_or_default(), self.rule.unwrap_or_default());
        self.variant().unwrap_or_else(|_| usual())
    }

    /// Says which game is played, whatever the file does.
    ///
    /// ```
    /// use pentad::{BoardSize, Record, Rule, Variant};
    ///
    /// let mut record = Record::from_bytes(b"1. h8 2. i9")?;
    /// record.set_variant(Variant::new(BoardSize::default(), Rule::Caro));
    /// assert_eq!(record.main_line()?.position().to_string(), "15x15 caro: h8 i9");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    pub fn set_variant(&mut self, variant: Variant) {
        self.size = Some(variant.size());
        self.set_rule(variant.rule());
        self.connect = (!variant.has_usual_connect()).then_some(variant.connect());
    }

    /// The rule, if the file names one that is known.
    #[must_use]
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Says which rule is played, and leaves the board as the file has it.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = Some(rule);
        self.rule_name
            .take_if(|name| rule_named(name) != Some(rule));
    }

    /// The rule, if the file names one. A name that we do not know is an error.
    pub fn known_rule(&self) -> Result<Option<Rule>, RecordError> {
        match (self.rule, &self.rule_name) {
            (None, Some(name)) => Err(RecordError::new(format!(
                "the rule {name:?} is unknown; say which it is with --rule"
            ))),
            (rule, _) => Ok(rule),
        }
    }

    /// The name of the player of `color`, without control characters.
    #[must_use]
    pub fn name(&self, color: Color) -> Option<&str> {
        self.names[color].as_deref()
    }

    /// Names the player of `color`.
    pub fn set_name(&mut self, color: Color, name: &str) {
        self.names[color] = printable(name);
    }

    /// Notes how the main line ended.
    pub fn set_result(&mut self, outcome: Outcome) {
        self.conclude(outcome, None);
    }

    /// Notes that `loser` gave the main line up.
    pub fn set_resigned(&mut self, loser: Color) {
        self.set_tag("RE", format!("{}+R", ["B", "W"][!loser]));
    }

    /// What is said of the game under one of SGF's names, such as `EV` for the event, `DT` for the
    /// date or `RE` for the result. It may hold control characters.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|tag| tag.0 == name)
            .map(|tag| &*tag.1)
    }

    /// A record with no moves, in which the stones of `start` are set up.
    pub fn new(start: &Position) -> Self {
        let mut record = Self::blank();
        record.set_variant(start.variant());
        record.setup = (start
            .stones()
            .iter()
            .map(|&(point, stone)| (point, stone, 0)))
        .collect();
        record.first = Some(start.to_move());
        record
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> Result<Position, RecordError> {
        self.start_in(self.variant()?)
    }

    pub(crate) fn start_in(&self, variant: Variant) -> Result<Position, RecordError> {
        let mut position = Position::new(variant);
        for &(point, stone, line) in &self.setup {
            (position.place(point, stone)).map_err(|error| RecordError::at(line, error))?;
        }
        position.set_to_move(self.first_to_move().unwrap_or(position.turn_by_count()));
        Ok(position)
    }

    pub(super) fn first_to_move(&self) -> Option<Color> {
        let first_move = self.children(NodeId::ROOT).next();
        first_move.map(|node| self.color(node)).or(self.first)
    }

    /// Notes the result, and with an `ending` also why the referee stopped the game.
    pub(crate) fn conclude(&mut self, outcome: Outcome, ending: Option<Ending>) {
        let manner = ending.as_ref().map_or("", Ending::sgf_manner);
        let result = match outcome {
            Outcome::Win(winner) => format!("{}+{manner}", ["B", "W"][winner]),
            Outcome::Draw => "0".to_owned(),
        };
        self.set_tag("RE", result);
        if let Some(ending) = &ending {
            self.set_tag("GC", ending.to_string());
            self.is_engine = [true; 2];
        }
        self.ending = ending;
    }

    pub fn set_tag(&mut self, name: &'static str, value: String) {
        self.tags.retain(|tag| tag.0 != name);
        self.tags.push((name, value));
    }

    /// Sets those of `tags` that are not blank.
    pub(super) fn set_known_tags<const N: usize>(&mut self, tags: [(&'static str, &str); N]) {
        for (name, value) in tags.into_iter().filter(|it| !it.1.trim().is_empty()) {
            self.set_tag(name, value.trim().to_owned());
        }
    }

    /// Keeps a database's free text on swaps and offers, and its comment, as the root's comment.
    pub(super) fn describe_opening(&mut self, swaps: &str, offers: &str, comment: &str) {
        let parts = [
            ("Swaps: ", swaps),
            ("Offered fifth moves: ", offers),
            ("", comment),
        ];
        for (heading, text) in parts.into_iter().filter(|it| !it.1.is_empty()) {
            self.notes_mut(NodeId::ROOT)
                .add_paragraph(&format!("{heading}{text}"));
        }
    }
}
