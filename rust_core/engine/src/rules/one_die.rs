//! When one die is rolled in place of all of them.

use super::field::{Field, Kind, Value, Worded, numbers, worded};
use super::{Rules, Tiles};
use crate::error::{Error, Result};
use crate::words::dice_in_words;

worded!(OneDie {
    Optional = "optional",
    Forced = "forced",
    Never = "never",
});

pub(super) const ONE_DIE: Field = Field {
    name: "one_die",
    takes: &[Kind::Word, Kind::Switch],
    choices: OneDie::choices,
    get: |settings| settings.one_die.word().into(),
    set: |settings, value| {
        settings.one_die = match value {
            Value::Switch(true) => OneDie::Optional,
            Value::Switch(false) => OneDie::Never,
            word => OneDie::read(word)?,
        };
        Ok(())
    },
    matters: |rules| rules.dice.count() > 1,
    ..Field::DEFAULTS
};

worded!(Moment {
    HighShut = "high-shut",
    LowTotal = "low-total",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Named(Moment),
    AtMost(i64),
}

impl When {
    pub const HIGH_SHUT: Self = Self::Named(Moment::HighShut);
}

pub(super) const ONE_DIE_WHEN: Field = Field {
    name: "one_die_when",
    takes: &[Kind::Word, Kind::Number],
    choices: || [Moment::choices(), numbers(1..=12)].concat(),
    get: |settings| match settings.one_die_when {
        When::Named(moment) => moment.word().into(),
        When::AtMost(total) => total.into(),
    },
    set: |settings, value| {
        settings.one_die_when = match value {
            Value::Number(_) => When::AtMost(value.at_least_one()?),
            word => When::Named(Moment::read_or(word, Some("a whole number"))?),
        };
        Ok(())
    },
    matters: Rules::has_one_die_rule,
    ..Field::DEFAULTS
};

impl Rules {
    /// The numbers of dice that may be rolled, rising; none for a shut box.
    #[inline]
    pub fn dice_options(&self, open: Tiles) -> impl DoubleEndedIterator<Item = u8> + Clone + use<> {
        let (one, all) = match self.settings.one_die {
            _ if open.is_empty() => (false, false),
            OneDie::Optional if self.one_die_applies(open) => (true, true),
            OneDie::Forced if self.one_die_applies(open) => (true, false),
            _ => (false, true),
        };
        one.then_some(1).into_iter().chain(all.then_some(self.dice.count()))
    }

    /// Whether a player may, or must, roll one die in place of several.
    ///
    /// Clearing a whole column never undoes that, but uncovering a back tile can.
    #[inline]
    pub(crate) fn one_die_applies(&self, open: Tiles) -> bool {
        self.has_one_die_rule()
            && match self.low_total() {
                None => open.highest() <= self.dice.sides(),
                Some(most) => {
                    i64::from(open.front().highest()) <= most
                        && i64::from(open.without(self.covered(open)).total()) <= most
                }
            }
    }

    /// Whether the one-die rule applies in any position. If so, it does with just one tile open.
    pub fn ever_rolls_one_die(&self) -> bool {
        self.all_tiles().iter().any(|tile| self.one_die_applies(tile.into()))
    }

    /// `count`, if that many dice may be rolled.
    pub fn check_dice(&self, open: Tiles, count: i64) -> Result<u8> {
        let options = self.dice_options(open);
        options.clone().find(|&option| i64::from(option) == count).ok_or_else(|| {
            Error::IllegalMove(match open.is_empty() {
                true => "the box is shut, so there is nothing to roll for".into(),
                false => {
                    format!("with {} open you roll {}, not {count}", open.listed(), dice_in_words(options))
                }
            })
        })
    }

    /// The dice of a player who only chooses tiles: one when it may be rolled and could shut the box.
    #[inline]
    pub fn plain_dice(&self, open: Tiles) -> Option<u8> {
        let mut options = self.dice_options(open);
        let (fewest, most) = (options.next()?, options.next());
        Some(most.filter(|_| open.total() > self.dice.sides().into()).unwrap_or(fewest))
    }

    fn has_one_die_rule(&self) -> bool {
        self.dice.count() > 1 && self.settings.one_die != OneDie::Never
    }

    /// The most that the uncovered tiles may add up to, where the rule goes by their total.
    fn low_total(&self) -> Option<i64> {
        match self.settings.one_die_when {
            When::Named(Moment::HighShut) => None,
            When::Named(Moment::LowTotal) => Some(self.dice.sides().into()),
            When::AtMost(total) => Some(total),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::Rules;
    use crate::rules::samples::tiles;

    fn options(rules: Rules, open: &[i64]) -> Vec<u8> {
        rules.dice_options(tiles(open)).collect()
    }

    #[test]
    fn a_total_at_the_limit_is_low() {
        assert_eq!(options(rules!(one_die_when = "low-total"), &[1, 2, 3]), [1, 2]);
        assert_eq!(options(rules!(one_die_when = 5), &[1, 2, 3]), [2]);
        assert_eq!(options(rules!(one_die_when = 5, one_die = "forced"), &[2, 3]), [1]);
    }

    #[test]
    fn a_covered_tile_counts_as_high_but_not_towards_the_total() {
        let by_total = rules!(rows = 2, one_die_when = "low-total");
        assert_eq!([options(by_total, &[1, 109]), options(by_total, &[109])], [vec![1, 2], vec![2]]);
        assert_eq!(options(rules!(rows = 2), &[1, 109]), [2]);
    }
}
