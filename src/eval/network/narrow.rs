//! A narrow network has 16 lanes in each view, group output and context. It is held as a wide one
//! whose other weights are zero, which gives the same scores; the search only skips those.

use super::{Layers, Network};
use crate::cpu::{HalfWords, LANES, Row};

impl Layers<usize> {
    /// How many lanes of each row a narrow network uses.
    pub(crate) fn narrow_widths() -> Box<Self> {
        const HALF: usize = HalfWords::LANES;
        let from_half = |width| std::array::from_fn(|input| if input < HALF { width } else { 0 });
        let mut widths = Self::zero();
        widths.flat_mut().fill(LANES);
        (widths.lines, widths.cell_bias) = ([[[HALF; _]; _]; _], HALF);
        for head in &mut widths.heads {
            head.mixers = [[from_half(HALF); _]; _];
            (head.group_biases, head.echoes) = ([HALF; _], [HALF; _]);
            (head.context, head.context_bias) = ([HALF; _], HALF);
            head.hidden = [from_half(LANES); _];
            (head.query, head.query_bias) = ([[HALF; _]; _], [HALF; _]);
            head.connection_echoes = [[HALF; _]; _];
        }
        widths
    }
}

impl Network {
    pub(crate) fn is_narrow(&self) -> bool {
        let widths = Layers::narrow_widths();
        let mut rows = self
            .flat::<[i16; LANES]>()
            .iter()
            .zip(widths.flat::<usize>());
        rows.all(|(row, &width)| row[width..].iter().all(|&weight| weight == 0))
    }
}
