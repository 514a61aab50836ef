//! The numbers behind the evaluation.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::network::Network;
use super::term::Term;
use super::{Calibration, Evaluation, WeightsError, file, hand_set};
use crate::game::{Color, Rule, Variant};
use crate::{files, text};

const EMBEDDED: [&str; 4] = [
    include_str!("../../weights/freestyle.toml"),
    include_str!("../../weights/standard.toml"),
    include_str!("../../weights/renju.toml"),
    include_str!("../../weights/caro.toml"),
];

/// The weights of the evaluation and of the move order.
///
/// ```
/// use pentad::{Engine, Weights};
///
/// let weights = Weights::load("weights/renju.toml")?;
/// # let folder = tempfile::tempdir()?;
/// # let copy = folder.path().join("copy.toml");
/// weights.save(&copy)?;
/// assert_eq!(Weights::load(&copy)?, weights);
/// Engine::new().set_weights(weights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// By the side to move, then by [`Term::index`]. Only renju tells the colours apart.
    sets: [Vec<i16>; 2],
    network: Option<Arc<Network>>,
    /// It holds only for the scores with the network.
    calibration: Calibration,
}

impl Weights {
    /// Reads a weights file, as `engine tune` writes it.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of another kind or version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        Self::from_bytes(&files::read(path.as_ref())?)
    }

    /// Reads the contents of a weights file.
    ///
    /// ```
    /// let weights = pentad::Weights::from_bytes(&std::fs::read("weights/caro.toml")?)?;
    /// pentad::Engine::new().set_weights(weights);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they are damaged, over 4 MiB, or of another kind or version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        files::check_size(bytes)?;
        file::parse(&text::decode(bytes).map_err(io::Error::from)?)
    }

    /// Writes a weights file.
    ///
    /// # Errors
    /// If it cannot be written. A file that was at `path` is then left as it was.
    #[cfg(feature = "lab")]
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write_atomically(path.as_ref(), self.to_text().as_bytes())
    }

    pub(crate) fn from_fn(mut weight: impl FnMut(Color, Term) -> i16) -> Self {
        let set = |to_move| Term::all().map(|term| weight(to_move, term)).collect();
        Self {
            sets: Color::BOTH.map(set),
            network: None,
            calibration: Calibration::NONE,
        }
    }

    /// Whether there is a network beside the tables.
    #[must_use]
    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// These tables with the network of `other`, or with none if that has none.
    #[must_use]
    pub fn with_network_of(self, other: &Self) -> Self {
        let sets = self.sets;
        Self {
            sets,
            ..other.clone()
        }
    }

    pub(crate) fn with_network(self, network: Option<Box<Network>>) -> Self {
        let network = network.map(Arc::from);
        Self { network, ..self }
    }

    pub(crate) fn network(&self) -> Option<&Arc<Network>> {
        self.network.as_ref()
    }

    pub(crate) fn with_calibration(self, calibration: Calibration) -> Self {
        Self {
            calibration,
            ..self
        }
    }

    pub(crate) fn calibration(&self) -> Calibration {
        self.calibration
    }

    /// The evaluation to use where none is asked for. Networks learn games of five in a row.
    pub(crate) fn strongest(&self, variant: Variant) -> Evaluation {
        if self.network.is_some() && variant.connect() == 5 {
            Evaluation::Network
        } else {
            Evaluation::Intersections
        }
    }

    /// The weights that the engine plays `rule` with by default.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the files are compiled in")]
    pub fn embedded(rule: Rule) -> Self {
        let index = match rule {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 2,
            Rule::Caro | Rule::CaroOverline => 3,
        };
        file::parse(EMBEDDED[index]).expect("the tests read each embedded file")
    }

    /// Tables that were set by rule of thumb, as a start for tuning.
    #[must_use]
    pub fn hand_set() -> Self {
        Self::from_fn(|_, term| hand_set::weight(term))
    }

    /// Tables that know nothing, for tuning from scratch.
    #[must_use]
    pub fn zero() -> Self {
        Self::from_fn(|_, _| 0)
    }

    #[inline(always)]
    pub(crate) fn get(&self, to_move: Color, term: Term) -> i16 {
        self.sets[to_move][term.index()]
    }

    /// Whether the weights are the same whichever colour is to move.
    pub(crate) fn is_color_blind(&self) -> bool {
        self.sets[Color::Black] == self.sets[Color::White]
    }

    /// A number that tells these weights from others, however their files are laid out.
    pub(crate) fn checksum(&self) -> u32 {
        crc32fast::hash(file::canonical_text(self).as_bytes())
    }

    /// The text of a weights file.
    #[must_use]
    pub fn to_text(&self) -> String {
        file::to_text(self)
    }
}
