//! The engine's rules, as the questions that `shutbox.Rules` and `shutbox.Game` ask.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutbox_engine::{self as engine, Dice, Error, Settings, SplitMix64, Tiles};

use crate::convert::{
    Any, Tuple, faces_in, raise, roll_in, roll_out, tile_numbers, tiles_in, tiles_out, whole, wholes,
};

#[pyclass(frozen, module = "shutbox._core")]
pub struct Rules(pub engine::Rules);

fn box_tiles(tiles: &Any) -> PyResult<Tiles> {
    let problem = match wholes(tiles, "a tile", Error::InvalidRules)? {
        Some(numbers) => return Tiles::from_numbers(numbers).map_err(|why| raise(Error::InvalidRules(why))),
        None => match whole(tiles, "tiles, unless it lists the tile numbers,", Error::InvalidRules)? {
            count if (1..=Tiles::HIGHEST.into()).contains(&count) => return Ok(Tiles::up_to(count as u8)),
            count => format!("tiles must be from 1 to {}, not {count}", Tiles::HIGHEST),
        },
    };
    Err(raise(Error::InvalidRules(problem)))
}

#[pymethods]
impl Rules {
    #[new]
    fn new(
        tiles: &Any,
        dice: &Any,
        sides: &Any,
        max_tiles: Option<&Any>,
        words: [String; 4],
        shut_wins: bool,
    ) -> PyResult<Self> {
        let number = |value, what| whole(value, what, Error::InvalidRules);
        let [one_die, one_die_when, matching, scoring] = words;
        let settings = Settings {
            tiles: box_tiles(tiles)?,
            dice: Dice::new(number(dice, "dice")?, number(sides, "sides")?).map_err(raise)?,
            one_die: one_die.parse().map_err(raise)?,
            one_die_when: one_die_when.parse().map_err(raise)?,
            matching: matching.parse().map_err(raise)?,
            max_tiles: max_tiles.map(|most| number(most, "max_tiles")).transpose()?,
            scoring: scoring.parse().map_err(raise)?,
            shut_wins,
        };
        engine::Rules::new(settings).map(Self).map_err(raise)
    }

    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        tiles_out(py, self.0.tiles)
    }

    fn moves<'py>(&self, open: &Any<'py>, roll: &Any) -> PyResult<Tuple<'py>> {
        let moves = self.0.moves(tiles_in(&self.0, open)?, roll_in(&self.0, roll)?);
        let moves: PyResult<Vec<_>> = moves.into_iter().map(|tiles| tiles_out(open.py(), tiles)).collect();
        PyTuple::new(open.py(), moves?)
    }

    fn check_move<'py>(&self, open: &Any<'py>, roll: &Any, tiles: &Any) -> PyResult<Tuple<'py>> {
        let checked =
            self.0.check_move(tiles_in(&self.0, open)?, roll_in(&self.0, roll)?, &tile_numbers(tiles)?);
        tiles_out(open.py(), checked.map_err(raise)?)
    }

    fn dice_options<'py>(&self, open: &Any<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(open.py(), self.0.dice_options(tiles_in(&self.0, open)?).collect::<Vec<_>>())
    }

    fn check_dice(&self, open: &Any, count: &Any) -> PyResult<u8> {
        let count = whole(count, "the number of dice", Error::IllegalMove)?;
        self.0.check_dice(tiles_in(&self.0, open)?, count).map_err(raise)
    }

    fn plain_dice(&self, open: &Any) -> PyResult<Option<u8>> {
        Ok(self.0.plain_dice(tiles_in(&self.0, open)?))
    }

    fn check_faces<'py>(&self, faces: &Any<'py>) -> PyResult<Tuple<'py>> {
        roll_out(faces.py(), faces_in(&self.0, faces)?)
    }

    /// The faces, and the generator's state after rolling them.
    fn roll<'py>(&self, open: &Any<'py>, count: &Any, state: u64) -> PyResult<(Tuple<'py>, u64)> {
        let mut generator = SplitMix64 { state };
        let roll = generator.roll(self.0.dice, self.check_dice(open, count)?);
        Ok((roll_out(open.py(), roll)?, generator.state))
    }

    fn score(&self, open: &Any) -> PyResult<u64> {
        Ok(self.0.score(tiles_in(&self.0, open)?))
    }

    fn possible_scores(&self) -> Vec<u64> {
        self.0.possible_scores()
    }

    fn round_is_over(&self, players: usize, scores: Vec<u64>) -> bool {
        engine::round_is_over(&self.0, players, &scores)
    }

    fn check_can_play_to_win(&self) -> PyResult<()> {
        engine::WinRounds::check_covers(&self.0).map_err(raise)
    }
}
