//! The names that files give to rules.

use super::Record;
use super::name::printable;
use crate::game::Rule;

/// Parts of the names of renju's opening rules. The last three are RenjuNet's, as we keep them.
const RENJU_OPENING_RULES: [&str; 10] = [
    "soos",
    "tara",
    "yama",
    "sakata",
    "jonsson",
    "linhuan",
    "lianhuan",
    "classic renju",
    "rejection renju",
    "swap-5 free renju",
];
const GOMOKU_OPENING_RULES: [&str; 3] = ["swap", "swap2", "pro"];

pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let has_word = |word: &str| {
        name.split(|c: char| !c.is_alphanumeric())
            .any(|it| it == word)
    };
    // KataGomo runs all its settings together.
    if let Some(settings) = name.strip_prefix("basicrule") {
        let mut rules = [Rule::Freestyle, Rule::Standard, Rule::Renju].into_iter();
        return rules.find(|rule| settings.starts_with(rule.name()));
    }
    let by_code = |rule: &Rule| name.parse() == Ok(rule.code());
    if let Some(rule) = Rule::ALL.into_iter().find(by_code).or(name.parse().ok()) {
        Some(rule)
    } else if name.contains("renju") || names_renju_opening_rule(&name) {
        Some(Rule::Renju)
    } else if has_word("gomoku") && GOMOKU_OPENING_RULES.into_iter().any(has_word) {
        Some(Rule::Standard)
    } else {
        // `chinese` is KataGomo's short form of its default.
        matches!(&*name, "gomoku" | "chinese").then_some(Rule::Freestyle)
    }
}

pub(super) fn names_renju_opening_rule(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphanumeric())
        .any(|word| word == "rif")
        || RENJU_OPENING_RULES.iter().any(|part| name.contains(part))
}

/// Whether a name says that the file does not know its rule.
pub(super) fn is_placeholder(name: &str) -> bool {
    name.is_empty() || name == "?" || name.eq_ignore_ascii_case("unknown")
}

impl Record {
    /// Takes the rule from its name in a file. A name that we do not know is kept too, so that
    /// [`Record::variant`] can refuse it.
    pub(super) fn name_rule(&mut self, name: &str) {
        self.rule_name = printable(name);
        self.rule = self.rule_name.as_deref().and_then(rule_named);
    }
}
