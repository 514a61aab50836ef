use super::{BoardSize, Color, Rule, VariantError};

/// Which game is played: the board, the rule, and how many in a row win.
///
/// ```
/// use pentad::{BoardSize, Rule, Variant};
/// let tic_tac_toe = Variant::new(BoardSize::new(3, 3)?, Rule::Freestyle);
/// assert_eq!(tic_tac_toe.connect(), 3);
/// # Ok::<(), pentad::VariantError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    size: BoardSize,
    rule: Rule,
    connect: u8,
}

impl Variant {
    /// Five in a row, or the board's longer side where that is less.
    #[must_use]
    pub fn new(size: BoardSize, rule: Rule) -> Self {
        let longer_side = size.sides().map_or(5, |(width, height)| width.max(height));
        let connect = longer_side.min(5) as u8;
        Self {
            size,
            rule,
            connect,
        }
    }

    /// The same game, won by `connect` stones in a row.
    ///
    /// ```
    /// assert_eq!(pentad::Variant::default().with_connect(4)?.connect(), 4);
    /// # Ok::<(), pentad::VariantError>(())
    /// ```
    ///
    /// # Errors
    /// If `connect` is not from 3 to 5, does not fit the board, or is not 5 on the unbounded one.
    pub fn with_connect(self, connect: u8) -> Result<Self, VariantError> {
        let shortest = if self.size == BoardSize::INFINITE {
            5
        } else {
            3
        };
        let longest = Self::new(self.size, self.rule).connect;
        if (shortest..=longest).contains(&connect) {
            Ok(Self { connect, ..self })
        } else {
            Err(VariantError::UnsupportedConnect)
        }
    }

    /// The board.
    #[must_use]
    pub fn size(self) -> BoardSize {
        self.size
    }

    /// The rule.
    #[must_use]
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// How many stones in a row win.
    #[must_use]
    pub fn connect(self) -> u8 {
        self.connect
    }

    /// Whether the board and the rule alone describe the game.
    #[must_use]
    pub fn has_usual_connect(self) -> bool {
        self == Self::new(self.size, self.rule)
    }

    /// The same board and row under another rule.
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Whether `color` has forbidden points. Renju defines them for five in a row only.
    #[must_use]
    pub fn has_fouls(self, color: Color) -> bool {
        self.rule == Rule::Renju && color == Color::Black && self.connect == 5
    }
}

impl std::fmt::Display for Variant {
    /// Such as `15x15 renju`, or `6x6 freestyle connect 4`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.size, self.rule)?;
        if !self.has_usual_connect() {
            write!(f, " connect {}", self.connect)?;
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Variant {
    /// The `rule` and the `board` by their names, and `connect`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut fields = serializer.serialize_struct("Variant", 3)?;
        fields.serialize_field("rule", &self.rule.to_string())?;
        fields.serialize_field("board", &self.size.to_string())?;
        fields.serialize_field("connect", &self.connect)?;
        fields.end()
    }
}

impl Default for Variant {
    /// Freestyle on 15x15.
    fn default() -> Self {
        Self::new(BoardSize::default(), Rule::default())
    }
}
