//! The rules of a box. Each field is declared in the file that gives it its behaviour.
//!
//! ```
//! use shutbox_engine::rules;
//!
//! let rules = rules!(tiles = 12, dice = 3);
//! let roll = rules.dice().roll(&[1, 1, 2]).unwrap();
//! let moves: Vec<_> = rules.moves(rules.all_tiles(), roll).iter().map(ToString::to_string).collect();
//! assert_eq!(moves, ["4", "1 + 3"]);
//! ```

mod barring;
mod boxes;
mod dice;
mod field;
mod layout;
mod matching;
mod moves;
mod one_die;
mod rolls;
mod scoring;
mod tiles;

pub use boxes::{NamedBox, named_boxes};
pub use dice::{Dice, Roll};
pub use field::{Field, Kind, Value};
pub use layout::Column;
pub use moves::{Move, NoMove};
pub use tiles::{Tile, Tiles};

use crate::error::{Error, Result};

/// Every field, in the order in which forms show them.
pub static FIELDS: [Field; 14] = [
    layout::TILES,
    layout::ROWS,
    layout::REACH_BEHIND,
    dice::DICE,
    dice::SIDES,
    matching::MATCHING,
    matching::TARGETS,
    matching::MAX_TILES,
    barring::FIRST_TILE,
    barring::UNLUCKY,
    one_die::ONE_DIE,
    one_die::ONE_DIE_WHEN,
    scoring::SCORING,
    scoring::SHUT_WINS,
];

/// The value of every field, before they are checked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Settings {
    tiles: Tiles,
    rows: i64,
    reach_behind: bool,
    dice: i64,
    sides: i64,
    matching: matching::Matching,
    targets: matching::Targets,
    max_tiles: Option<i64>,
    first_tile: Option<Tile>,
    unlucky: Option<barring::Unlucky>,
    one_die: one_die::OneDie,
    one_die_when: one_die::When,
    scoring: scoring::Scoring,
    shut_wins: bool,
}

impl Settings {
    /// A new field's usual value must be the way in which the game was played without it.
    const USUAL: Self = Self {
        tiles: Tiles::up_to(9),
        rows: 1,
        reach_behind: true,
        dice: 2,
        sides: 6,
        matching: matching::Matching::Total,
        targets: matching::Targets::SUM,
        max_tiles: None,
        first_tile: None,
        unlucky: None,
        one_die: one_die::OneDie::Optional,
        one_die_when: one_die::When::HIGH_SHUT,
        scoring: scoring::Scoring::Sum,
        shut_wins: false,
    };
}

/// Settings that are known to make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    settings: Settings,
    dice: Dice,
}

impl Rules {
    /// The usual rules, but for the fields that are named.
    pub fn new<'a>(values: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Self> {
        let mut settings = Settings::USUAL;
        for (name, value) in values {
            let field = FIELDS.iter().find(|field| field.name == name);
            let set =
                field.ok_or_else(|| "is not a rule".into()).and_then(|f| (f.set)(&mut settings, &value));
            set.map_err(|problem| Error::InvalidRules(format!("{name} {problem}")))?;
        }
        let dice = Dice::new(settings.dice, settings.sides)?;
        match FIELDS.iter().find_map(|field| (field.conflict)(&settings)) {
            Some(problem) => Err(Error::InvalidRules(problem)),
            None => Ok(Self { settings, dice }),
        }
    }

    pub fn dice(&self) -> Dice {
        self.dice
    }
}

/// Rules that are known to be valid, as in `rules!(tiles = 12, dice = 3)`.
#[macro_export]
macro_rules! rules {
    ($($name:ident = $value:expr),* $(,)?) => {
        $crate::rules::Rules::new([$((stringify!($name), $crate::rules::Value::from($value))),*])
            .expect("these rules are valid")
    };
}

#[cfg(test)]
pub(crate) mod samples;
