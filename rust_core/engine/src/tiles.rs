//! A set of tiles.

use std::fmt;

/// A set of tile numbers from 1 to [`Tiles::HIGHEST`]. Sets order by their highest differing tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles(u32);

impl Tiles {
    pub const HIGHEST: u8 = 24;
    pub const NONE: Self = Self(0);

    /// The tiles with these numbers, or the reason why they are not a set of tiles.
    pub fn from_numbers(numbers: impl IntoIterator<Item = i64>) -> Result<Self, String> {
        let mut tiles = Self::NONE;
        for number in numbers {
            if !(1..=i64::from(Self::HIGHEST)).contains(&number) {
                return Err(format!("there is no tile {number}: numbers run from 1 to {}", Self::HIGHEST));
            }
            if tiles.contains(number as u8) {
                return Err(format!("tile {number} is given twice"));
            }
            tiles = tiles.with(number as u8);
        }
        Ok(tiles)
    }

    /// Tiles 1 to `highest`.
    pub fn up_to(highest: u8) -> Self {
        Self((1 << highest.min(Self::HIGHEST)) - 1)
    }

    pub(crate) fn with(self, tile: u8) -> Self {
        Self(self.0 | 1 << (tile - 1))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those of the tiles that are at most `highest`.
    pub(crate) fn at_most(self, highest: u8) -> Self {
        Self(self.0 & Self::up_to(highest).0)
    }

    /// Those of the tiles whose bit is set in `picks`, where bit 0 stands for the highest tile.
    #[inline]
    pub(crate) fn picked_from_the_top(self, picks: u32) -> Self {
        let (highest, lowest) = (u32::from(self.highest()), self.0.trailing_zeros());
        if (self.0 >> lowest).trailing_ones() == highest - lowest {
            // The numbers have no gaps, so the bits need only be turned round.
            return Self(picks.reverse_bits() >> (u32::BITS - highest));
        }
        self.iter()
            .zip((0..self.len()).rev())
            .filter(|(_, bit)| picks >> bit & 1 == 1)
            .map(|(tile, _)| tile)
            .collect()
    }

    pub fn contains(self, tile: u8) -> bool {
        self.0 >> (tile - 1) & 1 == 1
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The highest number, or 0 for no tiles.
    pub fn highest(self) -> u8 {
        (u32::BITS - self.0.leading_zeros()) as u8
    }

    pub fn total(self) -> u32 {
        self.iter().map(u32::from).sum()
    }

    /// The numbers, rising.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as u8 + 1);
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<u8> for Tiles {
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Tiles {
    /// "2 + 5".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|tile| tile.to_string()).collect::<Vec<_>>().join(" + "))
    }
}
