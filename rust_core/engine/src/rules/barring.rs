//! Rules that bar a move whose numbers suit the roll.

use super::field::{Checked, Field, Kind, Value, numbers};
use super::{Roll, Rules, Tile, Tiles};

pub(super) const FIRST_TILE: Field = Field {
    name: "first_tile",
    takes: &[Kind::Nothing, Kind::Number],
    choices: || [vec![Value::Nothing], numbers(1..=12)].concat(),
    get: |settings| settings.first_tile.map(|tile| i64::from(tile.id())).into(),
    set: |settings, value| value.optional(front_tile).map(|tile| settings.first_tile = tile),
    conflict: |settings| {
        let tile = settings.first_tile.filter(|&tile| !settings.tiles.contains(tile))?;
        Some(format!("first_tile must be on the box, which has {}, not {tile}", settings.tiles.listed()))
    },
    ..Field::DEFAULTS
};

fn front_tile(value: &Value) -> Checked<Tile> {
    let tile = Tile::from_id(value.number()?).ok().filter(|tile| !tile.is_back());
    tile.ok_or_else(|| format!("must be a tile of the front row, not {value}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unlucky {
    Total(i64),
    Doubles,
}

const DOUBLES: &str = "doubles";

pub(super) const UNLUCKY: Field = Field {
    name: "unlucky",
    takes: &[Kind::Nothing, Kind::Number, Kind::Word],
    choices: || [vec![Value::Nothing, DOUBLES.into()], numbers(2..=12)].concat(),
    get: |settings| match settings.unlucky {
        None => Value::Nothing,
        Some(Unlucky::Total(total)) => total.into(),
        Some(Unlucky::Doubles) => DOUBLES.into(),
    },
    set: |settings, value| value.optional(Unlucky::read).map(|unlucky| settings.unlucky = unlucky),
    conflict: |settings| match (settings.unlucky, settings.dice * settings.sides) {
        (Some(Unlucky::Total(total)), most) if !(1..=most).contains(&total) => {
            Some(format!("unlucky must be a total that the dice can make, from 1 to {most}, not {total}"))
        }
        _ => None,
    },
    ..Field::DEFAULTS
};

impl Unlucky {
    fn read(value: &Value) -> Checked<Self> {
        match value {
            Value::Number(total) => Ok(Self::Total(*total)),
            _ if *value == DOUBLES.into() => Ok(Self::Doubles),
            _ => Err(format!("must be a total or {DOUBLES:?}, not {value}")),
        }
    }
}

impl Rules {
    /// The tiles that a move from this position must shut, whatever the roll.
    #[inline]
    pub fn compulsory(&self, open: Tiles) -> Tiles {
        self.settings.first_tile.filter(|_| open == self.all_tiles()).map_or(Tiles::NONE, Tiles::from)
    }

    /// Whether the roll has no move in any position.
    pub(super) fn bars(&self, roll: Roll) -> bool {
        match self.settings.unlucky {
            None => false,
            Some(Unlucky::Total(total)) => total == roll.total().into(),
            Some(Unlucky::Doubles) => roll.is_double(),
        }
    }

    /// Whether of two rolls with one total, one may be barred and the other not.
    pub(super) fn bars_by_faces(&self) -> bool {
        self.settings.unlucky == Some(Unlucky::Doubles) && self.dice.count() > 1
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::samples::{moves, roll};
    use crate::rules::{NoMove, Tiles};

    const FULL: Tiles = Tiles::up_to(9);

    #[test]
    fn two_to_go_binds_only_the_first_move() {
        let rules = rules!(first_tile = 2);
        assert_eq!(moves(&rules, FULL, &[1, 3]), "");
        assert_eq!(moves(&rules, FULL, &[2, 4]), "2 + 4, 1 + 2 + 3");
        assert_eq!(moves(&rules, Tiles::up_to(8), &[1, 3]), "4, 1 + 3");
        assert_eq!(rules.why_no_move(FULL, roll(&[1, 3])), NoMove::FirstTile);
    }

    #[test]
    fn a_double_takes_two_dice_but_a_total_does_not() {
        let (doubles, fours) = (rules!(unlucky = "doubles"), rules!(unlucky = 4));
        assert_eq!([moves(&doubles, FULL, &[2, 2]), moves(&doubles, FULL, &[4])], ["", "4, 1 + 3"]);
        assert_eq!([moves(&fours, FULL, &[1, 3]), moves(&fours, FULL, &[4])], ["", ""]);
        assert_eq!(doubles.why_no_move(FULL, roll(&[4, 4])), NoMove::Unlucky);
    }
}
