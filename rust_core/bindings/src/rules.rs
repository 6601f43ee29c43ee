//! The engine's rules, as the questions that Python asks of them.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use shutbox_engine::grade::simulated_roll;
use shutbox_engine::rules::NoMove;
use shutbox_engine::solve::{Space, WinRounds};
use shutbox_engine::{Error, rules as engine};

use crate::convert::{
    Any, Tuple, asked, each_out, faces_in, faces_or_total, open_in, raise, roll_out, tile_ids, tiles_in,
    tiles_out, whole,
};
use crate::fields::{field_named, rules_in, rules_out};

#[pyclass(frozen, module = "shutbox._core")]
pub struct Rules(pub engine::Rules);

impl Rules {
    fn tile(&self, tile: &Any) -> PyResult<engine::Tile> {
        let tiles = self.0.tiles_from([whole(tile, "a tile", Error::IllegalMove)?]).map_err(raise)?;
        Ok(tiles.iter().next().expect("one tile was given"))
    }
}

#[pymethods]
impl Rules {
    /// The usual rules, but for the fields in `values`.
    #[new]
    fn new(values: &Bound<PyDict>) -> PyResult<Self> {
        rules_in(values).map(Self)
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rules_out(py, &self.0)
    }

    fn matters(&self, name: &str) -> PyResult<bool> {
        Ok((field_named(name)?.matters)(&self.0))
    }

    fn all_tiles<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        tiles_out(py, self.0.all_tiles())
    }

    /// From left to right, each front tile and the tile behind it.
    fn columns(&self) -> Vec<(u8, Option<u8>)> {
        self.0.columns().map(|column| (column.front.id(), column.back.map(engine::Tile::id))).collect()
    }

    fn number(&self, tile: &Any) -> PyResult<u8> {
        Ok(self.tile(tile)?.number())
    }

    fn check_open<'py>(&self, open: &Any<'py>) -> PyResult<Tuple<'py>> {
        tiles_out(open.py(), open_in(&self.0, open)?)
    }

    fn covered<'py>(&self, open: &Any<'py>) -> PyResult<Tuple<'py>> {
        tiles_out(open.py(), self.0.covered(open_in(&self.0, open)?))
    }

    fn toggled<'py>(&self, open: &Any<'py>, tile: &Any) -> PyResult<Tuple<'py>> {
        tiles_out(open.py(), self.0.toggled(open_in(&self.0, open)?, self.tile(tile)?))
    }

    fn position_count(&self) -> usize {
        self.0.position_count()
    }

    /// Every position, by its number.
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let space = Space::new(self.0);
        each_out(py, (0..=space.full()).map(|position| space.tiles(position)))
    }

    fn check_size(&self, most: u32, work: &str) -> PyResult<()> {
        self.0.check_size(most, work).map_err(raise)
    }

    fn moves<'py>(&self, open: &Any<'py>, roll: &Any) -> PyResult<Tuple<'py>> {
        let (tiles, roll) = asked(&self.0, Some(open), roll)?;
        each_out(open.py(), self.0.moves(tiles, roll))
    }

    fn check_move<'py>(&self, open: &Any, roll: &Any, tiles: &Any<'py>) -> PyResult<Tuple<'py>> {
        let (open, roll) = asked(&self.0, Some(open), roll)?;
        tiles_out(tiles.py(), self.0.check_move(open, roll, &tile_ids(tiles)?).map_err(raise)?)
    }

    fn sums<'py>(&self, roll: &Any<'py>) -> PyResult<Tuple<'py>> {
        // Only a total that decides its moves everywhere is sure to decide its sums.
        let anywhere = |total| self.0.roll_totalling(self.0.all_tiles(), total);
        let sums = self.0.sums(faces_or_total(&self.0, roll, anywhere)?);
        PyTuple::new(roll.py(), sums.collect::<Vec<_>>())
    }

    /// The tiles that a move from this position must shut, whatever the roll.
    fn compulsory<'py>(&self, open: &Any<'py>) -> PyResult<Tuple<'py>> {
        tiles_out(open.py(), self.0.compulsory(open_in(&self.0, open)?))
    }

    /// The reason as a code, and the numbers that it is about: a tile, the faces, or the sums.
    fn why_no_move(&self, open: &Any, roll: &Any) -> PyResult<(&'static str, Vec<u8>)> {
        let (open, roll) = asked(&self.0, Some(open), roll)?;
        Ok(match self.0.why_no_move(open, roll) {
            NoMove::Unlucky => ("unlucky", roll.faces().into()),
            NoMove::FirstTile => {
                ("first-tile", self.0.compulsory(open).iter().map(engine::Tile::id).collect())
            }
            NoMove::NoMatch => ("no-match", roll.faces().into()),
            NoMove::NoSum => ("no-sum", self.0.sums(roll).collect()),
            NoMove::OutOfReach => ("out-of-reach", self.0.sums(roll).collect()),
        })
    }

    fn ever_rolls_one_die(&self) -> bool {
        self.0.ever_rolls_one_die()
    }

    fn dice_options<'py>(&self, open: &Any<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(open.py(), self.0.dice_options(open_in(&self.0, open)?).collect::<Vec<_>>())
    }

    fn check_dice(&self, open: &Any, count: &Any) -> PyResult<u8> {
        let count = whole(count, "the number of dice", Error::IllegalMove)?;
        self.0.check_dice(open_in(&self.0, open)?, count).map_err(raise)
    }

    fn plain_dice(&self, open: &Any) -> PyResult<Option<u8>> {
        Ok(self.0.plain_dice(open_in(&self.0, open)?))
    }

    fn simulated_roll<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        turn: u64,
        index: u8,
        dice: u8,
    ) -> PyResult<Tuple<'py>> {
        roll_out(py, simulated_roll(self.0.dice(), seed, turn, index, dice.min(self.0.dice().count())))
    }

    fn check_faces<'py>(&self, faces: &Any<'py>) -> PyResult<Tuple<'py>> {
        roll_out(faces.py(), faces_in(&self.0, faces)?)
    }

    fn goes_by_total(&self) -> bool {
        self.0.goes_by_total()
    }

    /// Each distinct roll, as its total alone or as its faces, and the ways of making it.
    fn rolls(&self, count: &Any) -> PyResult<Vec<(Vec<u8>, u32)>> {
        self.0.rolls(whole(count, "the number of dice", Error::IllegalMove)?).map_err(raise)
    }

    fn ways_without_a_move(&self, open: &Any, count: &Any) -> PyResult<usize> {
        Ok(self.0.ways_without_a_move(open_in(&self.0, open)?, self.check_dice(open, count)?))
    }

    fn score(&self, open: &Any) -> PyResult<u64> {
        Ok(self.0.score(tiles_in(&self.0, open)?))
    }

    fn possible_scores(&self) -> Vec<u64> {
        self.0.possible_scores()
    }

    fn check_can_play_to_win(&self) -> PyResult<()> {
        WinRounds::check_covers(&self.0).map_err(raise)
    }
}
