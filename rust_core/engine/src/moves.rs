//! Which tiles a roll shuts.

use std::cmp::Reverse;

use crate::dice::Roll;
use crate::error::{Error, Result, in_words};
use crate::rules::{Matching, Rules};
use crate::tiles::Tiles;

impl Rules {
    /// Every legal move: fewest tiles first, then highest tiles first.
    pub fn moves(&self, open: Tiles, roll: Roll) -> Vec<Tiles> {
        let mut moves = Vec::new();
        self.add_moves(open, roll, &mut moves);
        moves
    }

    pub(crate) fn add_moves(&self, open: Tiles, roll: Roll, moves: &mut Vec<Tiles>) {
        let start = moves.len();
        let mut offer = |tiles: Tiles| {
            if open.includes(tiles) && self.few_enough(tiles) {
                moves.push(tiles);
            }
        };
        let total = roll.total();
        let faces = || roll.faces().iter().copied().collect::<Tiles>();
        match self.matching {
            Matching::Total => each_sum(open, total, Tiles::NONE, &mut offer),
            Matching::OneTile => faces().with(total).iter().for_each(|tile| offer(Tiles::NONE.with(tile))),
            Matching::EachDie => {
                offer(Tiles::NONE.with(total));
                if roll.count() > 1 && faces().len() == roll.faces().len() {
                    offer(faces());
                }
            }
        }
        moves[start..].sort_unstable_by_key(|&tiles| (tiles.len(), Reverse(tiles)));
    }

    /// A number that two rolls share only if they have the same moves in every position.
    pub(crate) fn roll_key(&self, roll: Roll) -> u32 {
        match self.matching {
            Matching::Total => roll.total().into(),
            Matching::OneTile | Matching::EachDie => roll.unordered(),
        }
    }

    /// The tiles with these numbers, if shutting them is legal; otherwise why it is not.
    pub fn check_move(&self, open: Tiles, roll: Roll, numbers: &[i64]) -> Result<Tiles> {
        let tiles = self.tiles_from(numbers.iter().copied())?;
        let moves = self.moves(open, roll);
        if moves.contains(&tiles) {
            return Ok(tiles);
        }
        let legal = if moves.is_empty() { "nothing".into() } else { in_words(&moves, "or") };
        let as_given = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" + ");
        Err(Error::IllegalMove(if tiles.is_empty() {
            format!("there is no passing: this roll shuts {legal}")
        } else if let Some(tile) = tiles.without(open).iter().next() {
            format!("tile {tile} is already shut: this roll shuts {legal}")
        } else if self.matching != Matching::Total {
            format!("a roll of {} shuts {legal}, not {as_given}", in_words(roll.faces(), "and"))
        } else if tiles.total() != u32::from(roll.total()) {
            format!("{as_given} makes {}, but the roll is {}", tiles.total(), roll.total())
        } else {
            format!("{as_given} is more tiles than one move may shut: this roll shuts {legal}")
        }))
    }

    fn few_enough(&self, tiles: Tiles) -> bool {
        self.max_tiles.is_none_or(|most| tiles.len() as i64 <= most)
    }
}

/// Calls `found` with `taken` and each set of tiles from `pool` that adds up to `total`.
fn each_sum(pool: Tiles, total: u8, taken: Tiles, found: &mut impl FnMut(Tiles)) {
    if pool.contains(total) {
        found(taken.with(total));
    }
    // `lowest` is the lowest of two or more tiles, so it is less than half of the total.
    for lowest in pool.at_most((total - 1) / 2).iter() {
        each_sum(pool.without(Tiles::up_to(lowest)), total - lowest, taken.with(lowest), found);
    }
}
