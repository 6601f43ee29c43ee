//! Which tiles the box has, and which of them stands behind which.

use super::field::{Checked, Field, Kind, Value, numbers, yes_or_no};
use super::{Rules, Tile, Tiles};
use crate::error::{Error, Result};

const MOST_IN_EACH_OF_TWO_ROWS: usize = 12;

pub(super) const TILES: Field = Field {
    name: "tiles",
    takes: &[Kind::Number, Kind::Numbers],
    choices: || numbers([6, 9, 10, 12]),
    get: |settings| Value::Numbers(settings.tiles.iter().map(|tile| tile.id().into()).collect()),
    set: |settings, value| front_row(value).map(|tiles| settings.tiles = tiles),
    conflict: |settings| settings.tiles.is_empty().then(|| "a box needs at least one tile".into()),
    ..Field::DEFAULTS
};

pub(super) const ROWS: Field = Field {
    name: "rows",
    takes: &[Kind::Number],
    choices: || numbers([1, 2]),
    get: |settings| settings.rows.into(),
    set: |settings, value| match value.number()? {
        count @ (1 | 2) => {
            settings.rows = count;
            Ok(())
        }
        count => Err(format!("must be 1 or 2, not {count}")),
    },
    conflict: |settings| {
        let count = settings.tiles.len();
        (settings.has_back_row() && count > MOST_IN_EACH_OF_TWO_ROWS)
            .then(|| format!("two rows hold up to {MOST_IN_EACH_OF_TWO_ROWS} tiles each, not {count}"))
    },
    ..Field::DEFAULTS
};

pub(super) const REACH_BEHIND: Field = Field {
    name: "reach_behind",
    takes: &[Kind::Switch],
    choices: yes_or_no,
    get: |settings| settings.reach_behind.into(),
    set: |settings, value| value.switch().map(|on| settings.reach_behind = on),
    matters: Rules::has_back_row,
    ..Field::DEFAULTS
};

fn front_row(value: &Value) -> Checked<Tiles> {
    let highest = Tile::HIGHEST;
    match value {
        Value::Numbers(ids) => match ids.iter().find(|&id| !(1..=highest.into()).contains(id)) {
            Some(id) => {
                Err(format!("cannot be these: there is no tile {id}: numbers run from 1 to {highest}"))
            }
            None => Tiles::from_ids(ids.iter().copied()).map_err(|why| format!("cannot be these: {why}")),
        },
        Value::Number(count) if (1..=highest.into()).contains(count) => Ok(Tiles::up_to(*count as u8)),
        _ => Err(format!("must be from 1 to {highest}, not {value}")),
    }
}

/// A front tile, and the tile behind it if the box has a back row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub front: Tile,
    pub back: Option<Tile>,
}

impl Column {
    pub fn tiles(self) -> Tiles {
        self.back.into_iter().chain([self.front]).collect()
    }

    /// What it can have open: no tile, then one tile, and so on.
    pub fn open_sets(self) -> impl Iterator<Item = Tiles> + Clone {
        [Tiles::NONE].into_iter().chain(self.back.map(Tiles::from)).chain([self.tiles()])
    }
}

impl super::Settings {
    pub(super) fn has_back_row(&self) -> bool {
        self.rows == 2
    }
}

impl Rules {
    pub fn has_back_row(&self) -> bool {
        self.settings.has_back_row()
    }

    /// The full box.
    pub fn all_tiles(&self) -> Tiles {
        let front = self.settings.tiles;
        if self.has_back_row() { front | front.in_other_row() } else { front }
    }

    /// How many sets of open tiles can arise, the shut box among them.
    pub fn position_count(&self) -> usize {
        (self.settings.rows as usize + 1).pow(self.settings.tiles.len() as u32)
    }

    /// Refuses a box with more positions than one row of `most` tiles has, since `work` "covers" no more.
    pub fn check_size(&self, most: u32, work: &str) -> Result<()> {
        let (limit, count) = (1usize << most, self.settings.tiles.len());
        let covered = match self.has_back_row() {
            _ if self.position_count() <= limit => return Ok(()),
            false => format!("{most} tiles"),
            true => format!("{} tiles in each of two rows", limit.ilog(3)),
        };
        Err(Error::OutOfRange(format!("{work} up to {covered}, not {count}")))
    }

    /// From left to right.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        let mut behind = self.all_tiles().back();
        self.settings.tiles.iter().map(move |front| {
            let back = behind.last();
            behind = behind.without(back.into_iter().collect());
            Column { front, back }
        })
    }

    /// The tiles in front of any of these.
    fn in_front_of(&self, tiles: Tiles) -> Tiles {
        if tiles.back().is_empty() {
            return Tiles::NONE;
        }
        let columns = self.columns().filter(|column| column.back.is_some_and(|back| tiles.contains(back)));
        columns.map(|column| column.front).collect()
    }

    /// The back tiles that have an open tile in front of them.
    pub fn covered(&self, open: Tiles) -> Tiles {
        if !self.has_back_row() {
            return Tiles::NONE;
        }
        self.columns().filter(|column| open.contains(column.front)).filter_map(|column| column.back).collect()
    }

    /// The tiles that must have been shut by earlier moves for one move to shut `tiles`.
    pub(super) fn in_the_way_of(&self, tiles: Tiles) -> Tiles {
        self.in_front_of(tiles).without(if self.settings.reach_behind { tiles } else { Tiles::NONE })
    }

    /// The position with one tile flipped by hand, and with it any other that cannot then stay as it is.
    pub fn toggled(&self, open: Tiles, tile: Tile) -> Tiles {
        let tile = Tiles::from(tile);
        match open.includes(tile) {
            true => open.without(tile | self.in_front_of(tile)),
            false => open | tile | self.covered(tile),
        }
    }

    /// The tiles with these ids, if they are all on this box.
    pub fn tiles_from(&self, ids: impl IntoIterator<Item = i64>) -> Result<Tiles> {
        let tiles = Tiles::from_ids(ids).map_err(Error::IllegalMove)?;
        match tiles.without(self.all_tiles()).iter().next() {
            None => Ok(tiles),
            Some(stranger) => Err(Error::IllegalMove(format!(
                "there is no tile {stranger}: this box has {}",
                self.all_tiles().listed()
            ))),
        }
    }

    /// The tiles with these ids, if a turn could leave just them open.
    pub fn open_from(&self, ids: impl IntoIterator<Item = i64>) -> Result<Tiles> {
        let open = self.tiles_from(ids)?;
        match self.covered(open).without(open).iter().next() {
            None => Ok(open),
            Some(back) => Err(Error::IllegalMove(format!(
                "tile {back} cannot be shut while the {} in front of it is open",
                self.in_front_of(back.into())
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::Tile;
    use crate::rules::samples::{moves, tiles};

    #[test]
    fn the_back_row_runs_backwards_also_where_numbers_are_missing() {
        let rules = rules!(tiles = &[1, 2, 7][..], rows = 2);
        assert_eq!(rules.covered(tiles(&[1, 2, 101, 102, 107])), tiles(&[102, 107]));
    }

    #[test]
    fn a_ten_may_shut_the_one_and_the_nine_behind_it() {
        let (reaching, not) = (rules!(rows = 2), rules!(rows = 2, reach_behind = false));
        let open = tiles(&[1, 101, 109]);
        assert_eq!(moves(&reaching, open, &[4, 6]), "1 + b9");
        assert_eq!(moves(&not, open, &[4, 6]), "");
        assert_eq!(moves(&reaching, open, &[4, 5]), "");
        assert_eq!(moves(&not, open, &[1, 1]), "1 + b1");
    }

    #[test]
    fn a_tile_cannot_be_shut_behind_an_open_one() {
        let rules = rules!(rows = 2);
        let error = rules.open_from([1]).unwrap_err().to_string();
        assert_eq!(error, "tile b9 cannot be shut while the 1 in front of it is open");
        let [front, back] = [1, 109].map(|id| Tile::from_id(id).unwrap());
        assert_eq!(rules.toggled(tiles(&[]), front), tiles(&[1, 109]));
        assert_eq!(rules.toggled(tiles(&[1, 109]), back), tiles(&[]));
    }
}
