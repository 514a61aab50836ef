//! The names of the 26 renju openings.

use std::fmt;

use crate::game::{BoardSize, Color, Point, Position, Stone, Symmetry};

/// Steps right and up from the centre.
type Offset = (i32, i32);

/// Stone 2 of the direct openings and of the indirect ones.
const SECOND_STONES: [Offset; 2] = [(0, 1), (1, 1)];
/// For each of those, stone 3 and the name, in the order of their numbers.
const OPENINGS: [[(Offset, &str, &str); 13]; 2] = [
    [
        ((0, 2), "Kansei", "寒星"),
        ((1, 2), "Keigetsu", "渓月"),
        ((2, 2), "Sosei", "疎星"),
        ((1, 1), "Kagetsu", "花月"),
        ((2, 1), "Zangetsu", "残月"),
        ((1, 0), "Ugetsu", "雨月"),
        ((2, 0), "Kinsei", "金星"),
        ((0, -1), "Shogetsu", "松月"),
        ((1, -1), "Kyugetsu", "丘月"),
        ((2, -1), "Shingetsu", "新月"),
        ((0, -2), "Zuisei", "瑞星"),
        ((1, -2), "Sangetsu", "山月"),
        ((2, -2), "Yusei", "遊星"),
    ],
    [
        ((2, 2), "Chosei", "長星"),
        ((2, 1), "Kyogetsu", "峡月"),
        ((2, 0), "Kosei", "恒星"),
        ((2, -1), "Suigetsu", "水月"),
        ((2, -2), "Ryusei", "流星"),
        ((1, 0), "Ungetsu", "雲月"),
        ((1, -1), "Hogetsu", "浦月"),
        ((1, -2), "Rangetsu", "嵐月"),
        ((0, -1), "Gingetsu", "銀月"),
        ((0, -2), "Myojo", "明星"),
        ((-1, -1), "Shagetsu", "斜月"),
        ((-1, -2), "Meigetsu", "名月"),
        ((-2, -2), "Suisei", "彗星"),
    ],
];

/// One of the 26 renju openings. It prints as its name and number.
///
/// ```
/// use pentad::opening::Name;
///
/// let name = Name::of(&"h8 g8 g9 f10".parse()?).unwrap();
/// assert_eq!((name.romaji(), name.kanji()), ("Kagetsu", "花月"));
/// assert_eq!(name.to_string(), "Kagetsu (D4)");
/// assert_eq!(Name::of(&"h8 h10 h9".parse()?), None);
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Direct or indirect.
    family: usize,
    index: usize,
}

impl Name {
    /// The opening that the first three stones make, in any orientation and under any rule. The
    /// first must lie on the very centre, which a board with an even side lacks. A game that fewer than
    /// five in a row win has none.
    #[must_use]
    pub fn of(position: &Position) -> Option<Self> {
        const BLACK: Stone = Stone::Player(Color::Black);
        const WHITE: Stone = Stone::Player(Color::White);

        let size = position.variant().size();
        let &[(first, BLACK), (second, WHITE), (third, BLACK), ..] = position.stones() else {
            return None;
        };
        let is_central = |symmetry: Symmetry| symmetry.apply(first, size) == first;
        if position.variant().connect() != 5 || !Symmetry::all(size).all(is_central) {
            return None;
        }
        Symmetry::all(BoardSize::INFINITE).find_map(|symmetry| {
            let [second, third] = [second, third].map(|stone| {
                let offset = Point::new(stone.x - first.x, stone.y - first.y);
                let Point { x, y } = symmetry.apply(offset, BoardSize::INFINITE);
                (x, y)
            });
            let family = SECOND_STONES.iter().position(|&it| it == second)?;
            let index = OPENINGS[family].iter().position(|it| it.0 == third)?;
            Some(Self { family, index })
        })
    }

    /// The Japanese name, in Latin letters.
    #[must_use]
    pub fn romaji(self) -> &'static str {
        OPENINGS[self.family][self.index].1
    }

    /// The Japanese name.
    #[must_use]
    pub fn kanji(self) -> &'static str {
        OPENINGS[self.family][self.index].2
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (family, number) = (["D", "I"][self.family], self.index + 1);
        write!(f, "{} ({family}{number})", self.romaji())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::game::Variant;

    #[test]
    fn every_legal_start_has_the_name_of_its_images() {
        let (variant, mut starts) = (Variant::default(), HashMap::new());
        let (size, centre) = (variant.size(), variant.size().center());
        let within = |reach| size.points().filter(move |it| it.distance(centre) <= reach);
        for stones in within(2).flat_map(|two| within(3).map(move |three| [centre, two, three])) {
            let name = |stones: [Point; 3]| Name::of(&Position::from_moves(variant, &stones).ok()?);
            let is_legal = stones[1].distance(centre) == 1
                && matches!(stones[2].distance(centre), 1 | 2)
                && stones[1] != stones[2];
            assert_eq!(name(stones).is_some(), is_legal);
            for symmetry in Symmetry::all(size) {
                assert_eq!(
                    name(stones.map(|it| symmetry.apply(it, size))),
                    name(stones)
                );
            }
            *starts.entry(name(stones)).or_insert(0) += 1;
        }
        starts.remove(&None);
        assert_eq!((starts.len(), starts.values().sum()), (26, 184));
    }

    #[test]
    fn the_order_of_the_stones_tells_equal_shapes_apart() {
        let name = |text: &str| Name::of(&text.parse().unwrap()).map(|it| it.to_string());
        assert_eq!(name("h8 h9 i10").unwrap(), "Keigetsu (D2)");
        assert_eq!(name("h8 i9 j9").unwrap(), "Kyogetsu (I2)");
        assert_eq!(name("h8 h9 i8").unwrap(), "Ugetsu (D6)");
        assert_eq!(name("h8 i9 i8").unwrap(), "Ungetsu (I6)");
        assert_eq!(name("g8 g9 h8"), None);
        assert_eq!(name("3x3 freestyle: b2 b3 c3"), None);
        assert_eq!(name("20 renju: k11 k12 l11"), None);
    }
}
