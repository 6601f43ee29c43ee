//! Which rolls a player has to tell apart, and when a total is enough to name one.

use std::collections::BTreeMap;

use super::{Roll, Rules, Tiles};
use crate::error::{Error, Result};
use crate::words::dice_in_words;

impl Rules {
    /// Whether the total of every roll decides its moves.
    pub fn goes_by_total(&self) -> bool {
        self.matches_by_total() && !self.bars_by_faces()
    }

    /// A number that two rolls share only if they have the same moves in every position.
    #[inline]
    pub(crate) fn roll_key(&self, roll: Roll) -> u32 {
        match self.matches_by_total() && !(self.bars_by_faces() && roll.is_double()) {
            true => roll.total().into(),
            false => roll.unordered(),
        }
    }

    /// Each distinct roll of `count` dice, rising, and in how many ways they can make it. A roll is its
    /// total alone where [`Self::goes_by_total`], and otherwise its faces, rising.
    pub fn rolls(&self, count: i64) -> Result<Vec<(Vec<u8>, u32)>> {
        if count != 1 && count != self.dice.count().into() {
            let counts = (1..=self.dice.count()).filter(|&count| count == 1 || count == self.dice.count());
            return Err(Error::IllegalMove(format!("a roll has {}, not {count}", dice_in_words(counts))));
        }
        let mut ways = BTreeMap::new();
        for roll in self.dice.falls(count as u8) {
            let mut numbers = if self.goes_by_total() { vec![roll.total()] } else { roll.faces().to_vec() };
            numbers.sort_unstable();
            *ways.entry(numbers).or_insert(0) += 1;
        }
        Ok(ways.into_iter().collect())
    }

    /// In how many of the ways in which `count` dice can fall there is no move.
    pub fn ways_without_a_move(&self, open: Tiles, count: u8) -> usize {
        let mut known = BTreeMap::new();
        let mut stuck =
            |roll| *known.entry(self.roll_key(roll)).or_insert_with(|| self.moves(open, roll).is_empty());
        self.dice.falls(count).filter(|&roll| stuck(roll)).count()
    }

    /// A roll that stands for every roll with this total, if they all have the same moves.
    ///
    /// It is of the dice that the position calls for if they can make the total, and otherwise of any.
    pub fn roll_totalling(&self, open: Tiles, total: i64) -> Result<Roll> {
        let (most, sides) = (self.dice.count(), self.dice.sides());
        let mut counts: Vec<u8> =
            self.dice_options(open).rev().filter(|&n| self.can_make(n, total)).collect();
        if counts.is_empty() {
            counts.extend([most, 1].into_iter().find(|&count| self.can_make(count, total)));
        }
        let Some(&count) = counts.first() else {
            let all = format!(" and {most} dice make {most} to {}", most * sides);
            let all = if most > 1 { all.as_str() } else { "" };
            return Err(Error::IllegalMove(format!(
                "no roll makes {total}: one die shows 1 to {sides}{all}"
            )));
        };
        let even = Roll::from_fn(count, |die| (total as u8 + die) / count);
        if self.goes_by_total() {
            return Ok(even);
        }
        let rolls = counts.iter().flat_map(|&count| self.dice.falls(count));
        let mut rolls = [even].into_iter().chain(rolls.filter(|roll| roll.total() == even.total()));
        let moves = self.moves(open, even);
        match rolls.clone().all(|roll| self.moves(open, roll) == moves) {
            // Nobody is told of a double that they may not have rolled.
            true => Ok(rolls.find(|&roll| !self.bars(roll)).unwrap_or(even)),
            false => Err(Error::IllegalMove(format!(
                "each die matters under these rules, so give the faces, not the total {total}"
            ))),
        }
    }

    /// As [`Self::roll_totalling`], for a roll that is to be played, whose number of dice must be known too.
    pub fn played_roll_totalling(&self, open: Tiles, total: i64) -> Result<Roll> {
        let roll = self.roll_totalling(open, total)?;
        let options = self.dice_options(open);
        match options.clone().filter(|&count| self.can_make(count, total)).count() {
            0 if !open.is_empty() => Err(Error::IllegalMove(format!(
                "with {} open you roll {}, which cannot make {total}",
                open.listed(),
                dice_in_words(options)
            ))),
            2 => Err(Error::IllegalMove(format!(
                "{} could have made {total} here, so give the faces, not the total",
                dice_in_words(options)
            ))),
            _ => Ok(roll),
        }
    }

    fn can_make(&self, count: u8, total: i64) -> bool {
        (i64::from(count)..=i64::from(count * self.dice.sides())).contains(&total)
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::Tiles;

    #[test]
    fn a_total_is_enough_where_it_decides_the_moves() {
        let (rules, full) = (rules!(unlucky = "doubles"), Tiles::up_to(9));
        assert_eq!(rules.roll_totalling(full, 7).unwrap().faces(), [3, 4]);
        assert!(rules.roll_totalling(full, 8).unwrap_err().to_string().contains("give the faces"));
    }

    #[test]
    fn a_played_total_must_decide_the_number_of_dice_too() {
        let (rules, low) = (rules!(), Tiles::up_to(4));
        let faces = |open, total| rules.played_roll_totalling(open, total).map(|roll| roll.faces().to_vec());
        assert_eq!([faces(low, 1), faces(low, 7)], [Ok(vec![1]), Ok(vec![3, 4])]);
        assert!(faces(low, 4).unwrap_err().to_string().contains("give the faces"));
        assert!(faces(Tiles::up_to(9), 1).unwrap_err().to_string().ends_with("2 dice, which cannot make 1"));
    }
}
