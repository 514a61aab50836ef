//! What a record says of the whole game: its variant, players and result.

use std::time::Duration;

use super::name::printable;
use super::rule_name::{is_placeholder, rule_named};
use super::{Assumption, Ending, NodeId, Record, RecordError, RecordErrorKind, sgf};
use crate::game::{BoardSize, Color, Outcome, Rule, Variant};

impl Record {
    /// The game that is played. Where neither the file nor the user says, it is freestyle on 15x15.
    ///
    /// # Errors
    /// If the file names a rule that is not known, or its length of a winning row does not suit
    /// its board. [`Record::set_variant`] settles both.
    pub fn variant(&self) -> Result<Variant, RecordError> {
        if let Some(name) = self.unknown_rule() {
            let cause = format!("the rule {name:?} is unknown; say which it is with --rule");
            return Err(RecordError::new(cause).of_kind(RecordErrorKind::UnknownRule));
        }
        let usual = self.usual_variant();
        (self.connect).map_or(Ok(usual), |it| {
            usual.with_connect(it).map_err(RecordError::new)
        })
    }

    /// As [`Record::variant`], with the defaults in place of what cannot be understood.
    #[must_use]
    pub fn assumed_variant(&self) -> Variant {
        self.variant().unwrap_or_else(|_| self.usual_variant())
    }

    fn usual_variant(&self) -> Variant {
        Variant::new(
            self.board(),
            self.rule().unwrap_or(self.source.fallback_rule),
        )
    }

    pub(super) fn board(&self) -> BoardSize {
        self.size.unwrap_or_default()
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

    /// The rule, if the user, the file or its format names one that is known.
    #[must_use]
    pub fn rule(&self) -> Option<Rule> {
        self.rule.or_else(|| rule_named(self.line_tag("RU")?))
    }

    /// Whether the user or the file itself names the rule, so that nothing was assumed.
    #[must_use]
    pub fn is_rule_stated(&self) -> bool {
        self.rule().is_some() && !self.source.assumptions.iter().any(Assumption::is_of_rule)
    }

    /// Says which rule is played, and leaves the board as the file has it.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = Some(rule);
        self.rule_name
            .take_if(|name| rule_named(name) != Some(rule));
        self.source.assumptions.retain(|it| !it.is_of_rule());
    }

    /// What the file calls its rule, such as `Soosyrv-8`.
    #[must_use]
    pub fn rule_name(&self) -> Option<&str> {
        self.line_tag("RU").or(self.rule_name.as_deref())
    }

    pub(super) fn unknown_rule(&self) -> Option<&str> {
        let is_settled = self.rule().is_some()
            || self
                .source
                .assumptions
                .iter()
                .any(|it| matches!(it, Assumption::UnknownRule { .. }));
        (self.rule_name()).filter(|name| !is_settled && !is_placeholder(name))
    }

    /// The name of the player of `color`, without control characters.
    #[must_use]
    pub fn name(&self, color: Color) -> Option<&str> {
        (self.line_tag(sgf::PLAYERS[color])).or(self.names[color].as_deref())
    }

    /// Names the player of `color`.
    pub fn set_name(&mut self, color: Color, name: &str) {
        self.line_tags.retain(|it| it.0 != sgf::PLAYERS[color]);
        self.names[color] = printable(name);
    }

    /// Says whether the player of `color` is a program. Piskvork's format records that.
    pub fn set_engine(&mut self, color: Color, is_engine: bool) {
        self.is_engine[color] = is_engine;
    }

    /// The result that the file states, which the moves need not show.
    ///
    /// ```
    /// use pentad::{Color, Outcome, Record};
    ///
    /// let record = Record::from_bytes(b"(;RE[W+Resign];B[hh];W[ii])")?;
    /// assert_eq!((record.result(), record.is_resigned()), (Some(Outcome::Win(Color::White)), true));
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    #[must_use]
    pub fn result(&self) -> Option<Outcome> {
        let result = self.tag("RE")?.trim().to_ascii_lowercase();
        match result.split(['+', ' ']).next()? {
            "b" | "black" | "1-0" => Some(Outcome::Win(Color::Black)),
            "w" | "white" | "0-1" => Some(Outcome::Win(Color::White)),
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// The [stated result](Record::result), if `end` is where the main line's moves end.
    #[must_use]
    pub fn result_at(&self, end: NodeId) -> Option<Outcome> {
        let is_first =
            |node| (self.parent(node)).and_then(|it| self.children(it).next()) == Some(node);
        let is_end = !self.continuation(end).any(|node| self.is_move(node));
        self.result()
            .filter(|_| is_end && self.path(end).into_iter().all(is_first))
    }

    /// Whether the stated result is a resignation.
    #[must_use]
    pub fn is_resigned(&self) -> bool {
        let manner = self.tag("RE").and_then(|it| it.split_once('+'));
        manner.is_some_and(|it| it.1.trim_start().starts_with(['R', 'r']))
    }

    /// Notes how the main line ended.
    pub fn set_result(&mut self, outcome: Outcome) {
        self.state_result(outcome, "");
    }

    /// Notes that `loser` gave the main line up.
    pub fn set_resigned(&mut self, loser: Color) {
        self.state_result(Outcome::Win(!loser), "R");
    }

    /// `manner` follows the winner in SGF's `RE`.
    pub(super) fn state_result(&mut self, outcome: Outcome, manner: &str) {
        let result = match outcome {
            Outcome::Win(winner) => format!("{}+{manner}", ["B", "W"][winner]),
            Outcome::Draw => "0".to_owned(),
        };
        self.set_tag("RE", result);
    }

    /// Notes the result of a game between engines, and why the referee stopped it.
    pub(crate) fn conclude(&mut self, outcome: Outcome, ending: Ending) {
        self.state_result(outcome, ending.sgf_manner());
        self.set_tag("GC", ending.to_string());
        (self.is_engine, self.ending) = ([true; 2], Some(ending));
    }

    /// How long the move of `node` took, if the file says.
    #[must_use]
    pub fn time(&self, node: NodeId) -> Option<Duration> {
        // This is how c-gomoku-cli says it.
        let commented = || self.comment(node).strip_suffix("ms")?.parse().ok();
        (self.notes(node).time).or_else(|| commented().map(Duration::from_millis))
    }

    /// What is said of the game under one of SGF's names, such as `EV` for the event, `DT` for the
    /// date or `RE` for the result. It may hold control characters.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.line_tag(name).or_else(|| find(&self.tags, name))
    }

    /// Says something of the game under one of SGF's names.
    pub fn set_tag(&mut self, name: &'static str, value: String) {
        self.line_tags.retain(|tag| tag.0 != name);
        self.tags.retain(|tag| tag.0 != name);
        self.tags.push((name, value));
    }

    fn line_tag(&self, name: &str) -> Option<&str> {
        find(&self.line_tags, name)
    }

    /// Takes the players, the result and the like from the nodes of `path`, where those state any.
    pub(super) fn follow(&mut self, path: &[NodeId]) {
        let properties = path.iter().flat_map(|&it| &self.notes(it).properties);
        self.line_tags = properties.rev().filter_map(sgf::game_fact).collect();
        if self
            .line_tag("RU")
            .is_some_and(|it| rule_named(it).is_some())
        {
            self.source.assumptions.retain(|it| !it.is_of_rule());
        }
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

fn find<'a>(tags: &'a [(&'static str, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0 == name).map(|tag| &*tag.1)
}
