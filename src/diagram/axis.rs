//! Which columns or rows are drawn, and where.

/// On the unbounded board, so many lines are drawn beyond each stone.
const MARGIN: i32 = 2;
/// Lines that are no further apart than this have those between them drawn too.
const WIDEST_GAP: i32 = 10;

/// The coordinates that are drawn, ascending, each with its place. A stretch that is left out takes
/// one place.
pub(super) struct Axis(Vec<(i32, usize)>);

impl Axis {
    pub(super) fn whole(length: u32) -> Self {
        Self((0..length as i32).zip(0..).collect())
    }

    /// The surroundings of the coordinates that are `used`, or of zero if there are none.
    pub(super) fn around(used: impl Iterator<Item = i32>) -> Self {
        let mut used: Vec<i32> = used.collect();
        used.sort_unstable();
        if used.is_empty() {
            used.push(0);
        }
        let mut lines: Vec<(i32, usize)> = Vec::new();
        for center in used {
            let (first, place) = match lines.last() {
                None => (center - MARGIN, 0),
                Some(&(last, place)) if center - MARGIN - last <= WIDEST_GAP => {
                    (last + 1, place + 1)
                }
                Some(&(_, place)) => (center - MARGIN, place + 2),
            };
            lines.extend((first..=center + MARGIN).zip(place..));
        }
        Self(lines)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = (i32, usize)> {
        self.0.iter().copied()
    }

    /// The places of the stretches that are left out.
    pub(super) fn gaps(&self) -> impl Iterator<Item = usize> {
        let gaps = self.0.windows(2).filter(|it| it[1].1 > it[0].1 + 1);
        gaps.map(|it| it[0].1 + 1)
    }

    pub(super) fn place_of(&self, coordinate: i32) -> Option<usize> {
        let index = self.0.binary_search_by_key(&coordinate, |it| it.0).ok()?;
        Some(self.0[index].1)
    }

    pub(super) fn last_place(&self) -> usize {
        self.0.last().map_or(0, |it| it.1)
    }
}
