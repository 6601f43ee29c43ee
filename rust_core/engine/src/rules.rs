//! The rules of a box: its tiles and dice, when one die is rolled, and how it is scored.
//! Which tiles a roll shuts is in `moves.rs`.

use std::str::FromStr;

use crate::dice::{Dice, Roll};
use crate::error::{Error, Result, in_words};
use crate::tiles::Tiles;

/// Above this, a "digits" score would be too long for a float to hold exactly.
const HIGHEST_DIGITS_TILE: u8 = 12;

/// An enum that is read from the words that people use for its values.
macro_rules! setting {
    ($(#[$doc:meta])* $name:ident, $field:literal { $($variant:ident = $word:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),+ }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self> {
                match word {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(Error::InvalidRules(format!(
                        "{} must be {}, not {:?}",
                        $field,
                        in_words([$(stringify!($word)),+], "or"),
                        word.chars().take(40).collect::<String>(),
                    ))),
                }
            }
        }
    };
}

setting!(
    /// Whether a player may, or must, go down to one die.
    OneDie, "one_die" { Optional = "optional", Forced = "forced", Never = "never" }
);
setting!(
    /// From when the one-die rule applies. Once it does, shutting more tiles never undoes it.
    OneDieWhen, "one_die_when" { HighShut = "high-shut", LowTotal = "low-total" }
);
setting!(
    /// Which tiles match a roll.
    Matching, "matching" { Total = "total", OneTile = "one-tile", EachDie = "each-die" }
);
setting!(
    /// What the open tiles score. Shutting a tile always lowers the score, and a shut box scores 0.
    Scoring, "scoring" { Sum = "sum", Count = "count", Digits = "digits" }
);

/// The choices that make up a game, before they are checked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub tiles: Tiles,
    pub dice: Dice,
    pub one_die: OneDie,
    pub one_die_when: OneDieWhen,
    pub matching: Matching,
    pub max_tiles: Option<i64>,
    pub scoring: Scoring,
    pub shut_wins: bool,
}

/// Settings that are known to make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(Settings);

impl std::ops::Deref for Rules {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.0
    }
}

impl Rules {
    pub fn new(settings: Settings) -> Result<Self> {
        let highest = settings.tiles.highest();
        let problem = if settings.tiles.is_empty() {
            "a box needs at least one tile".into()
        } else if let Some(most) = settings.max_tiles.filter(|&most| most < 1) {
            format!("max_tiles must be at least 1, not {most}")
        } else if settings.scoring == Scoring::Digits && highest > HIGHEST_DIGITS_TILE {
            format!("\"digits\" scoring covers tile numbers up to {HIGHEST_DIGITS_TILE}, not {highest}")
        } else {
            return Ok(Self(settings));
        };
        Err(Error::InvalidRules(problem))
    }

    /// The tiles with these numbers, if they are all on this box.
    pub fn tiles_from(&self, numbers: impl IntoIterator<Item = i64>) -> Result<Tiles> {
        let tiles = Tiles::from_numbers(numbers).map_err(Error::IllegalMove)?;
        match tiles.without(self.tiles).iter().next() {
            None => Ok(tiles),
            Some(stranger) => Err(Error::IllegalMove(format!(
                "there is no tile {stranger}: this box has {}",
                in_words(self.tiles.iter(), "and")
            ))),
        }
    }

    /// A roll that stands for every roll with this total, where only the total matters.
    pub fn roll_totalling(&self, total: i64) -> Result<Roll> {
        if self.matching != Matching::Total {
            return Err(Error::IllegalMove(format!(
                "each die matters under these rules, so give the faces, not the total {total}"
            )));
        }
        self.dice.totalling(total)
    }

    /// The numbers of dice that may be rolled, rising; none for a shut box.
    pub fn dice_options(&self, open: Tiles) -> impl DoubleEndedIterator<Item = u8> + Clone + use<> {
        let (one, all) = match self.one_die {
            _ if open.is_empty() => (false, false),
            OneDie::Optional if self.one_die_applies(open) => (true, true),
            OneDie::Forced if self.one_die_applies(open) => (true, false),
            _ => (false, true),
        };
        one.then_some(1).into_iter().chain(all.then_some(self.dice.count()))
    }

    /// Whether a player may, or must, roll one die in place of several.
    pub(crate) fn one_die_applies(&self, open: Tiles) -> bool {
        self.dice.count() > 1
            && self.one_die != OneDie::Never
            && match self.one_die_when {
                OneDieWhen::HighShut => open.highest() <= self.dice.sides(),
                OneDieWhen::LowTotal => open.total() <= self.dice.sides().into(),
            }
    }

    /// `count`, if that many dice may be rolled.
    pub fn check_dice(&self, open: Tiles, count: i64) -> Result<u8> {
        let options = self.dice_options(open);
        options.clone().find(|&option| i64::from(option) == count).ok_or_else(|| {
            Error::IllegalMove(match options.clone().next_back() {
                None => "the box is shut, so there is nothing to roll for".into(),
                Some(most) => format!(
                    "with {} open you roll {} {}, not {count}",
                    in_words(open.iter(), "and"),
                    in_words(options, "or"),
                    if most == 1 { "die" } else { "dice" },
                ),
            })
        })
    }

    /// The dice of a player who only chooses tiles: one when it may be rolled and could shut the box.
    pub fn plain_dice(&self, open: Tiles) -> Option<u8> {
        let mut options = self.dice_options(open);
        if open.total() <= self.dice.sides().into() { options.next() } else { options.next_back() }
    }

    pub fn score(&self, open: Tiles) -> u64 {
        match self.scoring {
            Scoring::Sum => open.total().into(),
            Scoring::Count => open.len() as u64,
            Scoring::Digits => {
                open.iter().fold(0, |read, tile| read * if tile < 10 { 10 } else { 100 } + u64::from(tile))
            }
        }
    }

    /// Whether a score is the sum of what each open tile would score alone.
    pub(crate) fn scores_add_up(&self) -> bool {
        self.scoring != Scoring::Digits
    }

    /// The score of every position, rising and without repeats.
    pub fn possible_scores(&self) -> Vec<u64> {
        // One position for each score is enough when scores add up.
        let mut positions = vec![(0, Tiles::NONE)];
        for tile in self.tiles.iter() {
            for index in 0..positions.len() {
                let open = positions[index].1.with(tile);
                positions.push((self.score(open), open));
            }
            positions.sort_unstable();
            if self.scores_add_up() {
                positions.dedup_by_key(|(score, _)| *score);
            }
        }
        let mut scores: Vec<u64> = positions.into_iter().map(|(score, _)| score).collect();
        scores.dedup();
        scores
    }
}
