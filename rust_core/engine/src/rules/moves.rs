//! Which tiles a roll shuts, and why it does not shut others.

use std::cmp::Reverse;

use super::{Roll, Rules, Tiles};
use crate::error::{Error, Result};
use crate::words::in_words;

/// A message names no more moves than this.
const MOST_NAMED: usize = 16;

/// Tiles that suit a roll, and the tiles in front of them that an earlier move must have shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub tiles: Tiles,
    pub in_the_way: Tiles,
}

impl Move {
    #[inline]
    pub fn fits(self, open: Tiles) -> bool {
        open & (self.tiles | self.in_the_way) == self.tiles
    }

    /// What it needs of some of the tiles. A move fits if it does so in every part of the box.
    pub(crate) fn within(self, part: Tiles) -> Self {
        Self { tiles: self.tiles & part, in_the_way: self.in_the_way & part }
    }

    /// Move order: fewest tiles first, then highest numbers first, then front tiles first.
    pub(crate) fn order(self) -> impl Ord {
        let tiles = self.tiles;
        let twice = tiles & tiles.in_other_row();
        (tiles.len(), Reverse((tiles.numbers(), twice, tiles.front())))
    }
}

/// Why a roll has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMove {
    /// The roll has none in any position.
    Unlucky,
    /// It cannot shut the tile that the first move must.
    FirstTile,
    /// Tiles are not added up, and none that is open suits the dice.
    NoMatch,
    /// No open tiles add up to it.
    NoSum,
    /// Nor do any that one move can reach, while some are covered.
    OutOfReach,
}

impl Rules {
    /// Every legal move, in move order.
    pub fn moves(&self, open: Tiles, roll: Roll) -> Vec<Tiles> {
        let mut moves = Vec::new();
        self.add_moves(open, roll, &mut moves);
        let allows = self.allowing(open);
        moves.into_iter().filter(|&one| allows(one)).map(|one| one.tiles).collect()
    }

    /// Adds, in move order, each move of the roll that takes tiles from `pool` and fits some position.
    pub(crate) fn add_moves(&self, pool: Tiles, roll: Roll, moves: &mut Vec<Move>) {
        if self.bars(roll) {
            return;
        }
        let start = moves.len();
        self.each_match(pool, roll, |tiles| moves.extend(self.as_move(tiles)));
        moves[start..].sort_unstable_by_key(|one| one.order());
    }

    /// `None` if one of the tiles would be in the way of another.
    #[inline]
    pub(crate) fn as_move(&self, tiles: Tiles) -> Option<Move> {
        let in_the_way = self.in_the_way_of(tiles);
        (in_the_way & tiles).is_empty().then_some(Move { tiles, in_the_way })
    }

    /// The test of whether one of a roll's moves is legal in this position.
    #[inline]
    pub(crate) fn allowing(&self, open: Tiles) -> impl Fn(Move) -> bool + use<> {
        let compulsory = self.compulsory(open);
        move |one| one.fits(open) & one.tiles.includes(compulsory)
    }

    /// The tiles with these ids, if shutting them is legal; otherwise why it is not.
    pub fn check_move(&self, open: Tiles, roll: Roll, ids: &[i64]) -> Result<Tiles> {
        let tiles = self.tiles_from(ids.iter().copied())?;
        let moves = self.moves(open, roll);
        if moves.contains(&tiles) {
            return Ok(tiles);
        }
        let legal = match moves.len() {
            0 => "nothing".into(),
            1..=MOST_NAMED => in_words(&moves, "or"),
            count => format!("{}, among {count} moves", in_words(&moves[..MOST_NAMED / 2], "or")),
        };
        let given = ids.iter().flat_map(|&id| self.tiles_from([id])).map(|tile| tile.to_string());
        let as_given = given.collect::<Vec<_>>().join(" + ");
        let in_the_way = self.in_the_way_of(tiles) & open;
        let (total, sums) = (tiles.total(), self.sums(roll));
        Err(Error::IllegalMove(if tiles.is_empty() {
            format!("there is no passing: this roll shuts {legal}")
        } else if let Some(tile) = tiles.without(open).iter().next() {
            format!("tile {tile} is already shut: this roll shuts {legal}")
        } else if let Some(front) = in_the_way.iter().next() {
            format!("tile {} is covered by the {front}: this roll shuts {legal}", self.covered(front.into()))
        } else if !tiles.includes(self.compulsory(open)) {
            format!("the first move must shut the {}: this roll shuts {legal}", self.compulsory(open))
        } else if !self.moves_are_sums() || moves.is_empty() && !self.matches_by_total() || self.bars(roll) {
            format!("a roll of {} shuts {legal}, not {as_given}", in_words(roll.faces(), "and"))
        } else if !sums.clone().any(|sum| u32::from(sum) == total) {
            format!("{as_given} makes {total}, but the roll is {}", in_words(sums, "or"))
        } else {
            format!("{as_given} is more tiles than one move may shut: this roll shuts {legal}")
        }))
    }

    /// Why a roll that has no move has none.
    pub fn why_no_move(&self, open: Tiles, roll: Roll) -> NoMove {
        if self.bars(roll) {
            NoMove::Unlucky
        } else if !self.compulsory(open).is_empty() {
            NoMove::FirstTile
        } else if self.sums(roll).next().is_none() {
            NoMove::NoMatch
        } else if self.covered(open).is_empty() {
            NoMove::NoSum
        } else {
            NoMove::OutOfReach
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::samples::{moves, roll, tiles};

    #[test]
    fn moves_go_by_their_numbers_whichever_row_they_are_in() {
        let open = tiles(&[3, 4, 101, 102, 103, 104, 106, 107]);
        assert_eq!(moves(&rules!(rows = 2), open, &[2, 2]), "4, b4, 3 + b1, b1 + b3");
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let rules = rules!(rows = 2, reach_behind = false);
        let why = |ids| rules.check_move(tiles(&[1, 105, 109]), roll(&[3, 3]), ids).unwrap_err().to_string();
        assert_eq!(why(&[109]), "tile b9 is covered by the 1: this roll shuts 1 + b5");
        assert_eq!(why(&[6]), "tile 6 is already shut: this roll shuts 1 + b5");
        assert_eq!(why(&[105]), "b5 makes 5, but the roll is 6");
    }
}
