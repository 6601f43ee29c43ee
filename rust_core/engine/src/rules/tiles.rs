//! A tile, and a set of tiles.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::words::in_words;

/// A front tile by its number, or a back tile by [`Tile::BACK`] plus its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(u8);

impl Tile {
    pub const HIGHEST: u8 = 24;
    pub const BACK: u8 = 100;

    /// The tile that callers and saves know by this number.
    pub fn from_id(id: i64) -> Result<Self, String> {
        let number = if id > Self::BACK.into() { id - i64::from(Self::BACK) } else { id };
        match (1..=Self::HIGHEST.into()).contains(&number) {
            true => Ok(Self(id as u8)),
            false => Err(format!("there is no tile {id}: numbers run from 1 to {}", Self::HIGHEST)),
        }
    }

    pub fn id(self) -> u8 {
        self.0
    }

    pub fn is_back(self) -> bool {
        self.0 > Self::BACK
    }

    /// What the tile shows.
    pub fn number(self) -> u8 {
        if self.is_back() { self.0 - Self::BACK } else { self.0 }
    }

    /// The tile with this place in a set.
    fn at(bit: u8) -> Self {
        Self(bit % ROW_BITS as u8 + 1 + bit / ROW_BITS as u8 * Self::BACK)
    }

    /// Its place in a set.
    pub(crate) fn bit(self) -> usize {
        usize::from(self.number()) - 1 + if self.is_back() { ROW_BITS } else { 0 }
    }
}

impl fmt::Display for Tile {
    /// "9" or "b9".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_back() { "b" } else { "" }, self.number())
    }
}

const ROW_BITS: usize = 32;

/// A set of tiles: a bit for each number of the front row, and above those a bit for each of the back row.
///
/// ```
/// use shutbox_engine::rules::Tiles;
///
/// let tiles = Tiles::from_ids([109, 1]).unwrap();
/// assert_eq!((tiles.to_string(), tiles.total()), ("1 + b9".into(), 10));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles(u64);

impl Tiles {
    pub const NONE: Self = Self(0);

    /// The tiles with these ids, or the reason why they are not a set of tiles.
    pub fn from_ids(ids: impl IntoIterator<Item = i64>) -> Result<Self, String> {
        ids.into_iter().try_fold(Self::NONE, |tiles, id| match Tile::from_id(id)? {
            tile if tiles.contains(tile) => Err(format!("tile {tile} is given twice")),
            tile => Ok(tiles | tile.into()),
        })
    }

    /// The front tiles from 1 to `highest`.
    pub const fn up_to(highest: u8) -> Self {
        Self((1 << if highest < Tile::HIGHEST { highest } else { Tile::HIGHEST }) - 1)
    }

    /// The front tile that shows `number`, or no tile if none can.
    pub(super) fn showing(number: u8) -> Self {
        Self(if (1..=Tile::HIGHEST).contains(&number) { 1 << (number - 1) } else { 0 })
    }

    pub fn front(self) -> Self {
        Self(self.0 % (1 << ROW_BITS))
    }

    pub fn back(self) -> Self {
        self.without(self.front())
    }

    /// The same numbers, each in the other row.
    pub(super) fn in_other_row(self) -> Self {
        Self(self.0.rotate_left(ROW_BITS as u32))
    }

    /// The numbers shown in either row, as front tiles.
    pub(super) fn numbers(self) -> Self {
        (self | self.in_other_row()).front()
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, tile: Tile) -> bool {
        self.includes(tile.into())
    }

    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The highest number shown, or 0 for no tiles.
    pub fn highest(self) -> u8 {
        (u64::BITS - self.numbers().0.leading_zeros()) as u8
    }

    /// The sum of the numbers shown.
    pub fn total(self) -> u32 {
        self.iter().map(|tile| u32::from(tile.number())).sum()
    }

    /// The front tiles, rising, and then the back tiles.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(Tile::at(bit))
        })
    }

    /// The last tile that [`Self::iter`] gives.
    pub(super) fn last(self) -> Option<Tile> {
        self.0.checked_ilog2().map(|bit| Tile::at(bit as u8))
    }

    /// "1, 2 and b9".
    pub(crate) fn listed(self) -> String {
        in_words(self.iter(), "and")
    }

    /// The bits of the front row, and those of the back row.
    pub(crate) fn bits(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> ROW_BITS) as u32]
    }
}

impl From<Tile> for Tiles {
    fn from(tile: Tile) -> Self {
        Self(1 << tile.bit())
    }
}

impl BitOr for Tiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Tiles>> FromIterator<T> for Tiles {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |tiles, part| tiles | part.into())
    }
}

impl fmt::Display for Tiles {
    /// "2 + 5".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|tile| tile.to_string()).collect::<Vec<_>>().join(" + "))
    }
}
