//! Python's values in, Python's values and errors out.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple};
use rustc_hash::FxHashMap;
use shutbox_engine::Error;
use shutbox_engine::rules::{Roll, Rules, Tile, Tiles};

pyo3::import_exception!(shutbox._base.errors, InvalidRulesError);
pyo3::import_exception!(shutbox._base.errors, IllegalMoveError);
pyo3::import_exception!(shutbox._base.errors, ArgumentError);

pub type Any<'py> = Bound<'py, PyAny>;
pub type Tuple<'py> = Bound<'py, PyTuple>;

/// Which kind of error a number that is out of all range gives.
pub type Kind = fn(String) -> Error;

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::InvalidRules(message) => InvalidRulesError::new_err(message),
        Error::IllegalMove(message) => IllegalMoveError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::OutOfRange(_) | Error::Stopped => ArgumentError::new_err(error.to_string()),
    }
}

fn shown(value: &Any) -> String {
    let shown =
        value.py().import("shutbox._base.errors").and_then(|errors| errors.call_method1("shown", (value,)));
    shown.map_or_else(|_| "that".into(), |text| text.to_string())
}

pub fn wrong_type(what: &str, wanted: &str, value: &Any) -> PyErr {
    PyTypeError::new_err(format!("{what} must be {wanted}, not {}", shown(value)))
}

/// Any integer, NumPy's included, but not a boolean.
pub fn whole(value: &Any, what: &str, kind: Kind) -> PyResult<i64> {
    match value.extract() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(raise(kind(format!("{what} cannot be {}: that is far out of range", shown(value)))))
        }
        _ => Err(wrong_type(what, "a whole number", value)),
    }
}

/// The integers of an iterable, or `None` for anything else. It reads just enough of an endless iterable
/// for the engine to refuse it.
pub fn wholes(values: &Any, each: &str, kind: Kind) -> PyResult<Option<Vec<i64>>> {
    let Some(mut items) = values.try_iter().ok().filter(|_| !values.is_instance_of::<PyString>()) else {
        return Ok(None);
    };
    // The iterable is not asked for its length, which a huge `range` cannot give.
    let numbers = (0..=Tile::HIGHEST).map_while(|_| items.next()).map(|item| whole(&item?, each, kind));
    numbers.collect::<PyResult<_>>().map(Some)
}

pub fn tile_ids(tiles: &Any) -> PyResult<Vec<i64>> {
    wholes(tiles, "a tile", Error::IllegalMove)?
        .ok_or_else(|| wrong_type("tiles", "whole numbers in a tuple, list or other iterable", tiles))
}

/// Any tiles of the box.
pub fn tiles_in(rules: &Rules, tiles: &Any) -> PyResult<Tiles> {
    rules.tiles_from(tile_ids(tiles)?).map_err(raise)
}

/// The open tiles of a position that can arise.
pub fn open_in(rules: &Rules, tiles: &Any) -> PyResult<Tiles> {
    rules.open_from(tile_ids(tiles)?).map_err(raise)
}

/// As [`open_in`], with `None` for the full box.
pub fn open_or_full(rules: &Rules, tiles: Option<&Any>) -> PyResult<Tiles> {
    tiles.map_or(Ok(rules.all_tiles()), |tiles| open_in(rules, tiles))
}

pub fn faces_in(rules: &Rules, faces: &Any) -> PyResult<Roll> {
    let faces = wholes(faces, "a die's face", Error::IllegalMove)?
        .ok_or_else(|| wrong_type("the roll", "the face of each die, such as (3, 4)", faces))?;
    rules.dice().roll(&faces).map_err(raise)
}

/// Faces, or a total that `totalling` turns into a roll.
pub fn faces_or_total(
    rules: &Rules,
    roll: &Any,
    totalling: impl FnOnce(i64) -> Result<Roll, Error>,
) -> PyResult<Roll> {
    match wholes(roll, "a die's face", Error::IllegalMove)? {
        Some(faces) => rules.dice().roll(&faces),
        None => totalling(whole(roll, "a roll that is not a tuple of faces", Error::IllegalMove)?),
    }
    .map_err(raise)
}

/// A position, and a roll that is asked about in it.
pub fn asked(rules: &Rules, open: Option<&Any>, roll: &Any) -> PyResult<(Tiles, Roll)> {
    let open = open_or_full(rules, open)?;
    Ok((open, faces_or_total(rules, roll, |total| rules.roll_totalling(open, total))?))
}

pub fn tiles_out(py: Python<'_>, tiles: Tiles) -> PyResult<Tuple<'_>> {
    let mut ids = [0; Tile::HIGHEST as usize];
    ids.iter_mut().zip(tiles.iter()).for_each(|(id, tile)| *id = tile.id());
    PyTuple::new(py, &ids[..tiles.len()])
}

/// A tuple of tuples.
pub fn each_out(py: Python<'_>, sets: impl IntoIterator<Item = Tiles>) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, sets.into_iter().map(|tiles| tiles_out(py, tiles)).collect::<PyResult<Vec<_>>>()?)
}

pub fn roll_out(py: Python<'_>, roll: Roll) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, roll.faces())
}

/// Makes one tuple for each different value, so that a long result holds no copies.
pub struct Shared<'py, T> {
    py: Python<'py>,
    made: FxHashMap<T, Tuple<'py>>,
    make: fn(Python<'py>, T) -> PyResult<Tuple<'py>>,
}

impl<'py, T: Copy + Eq + Hash> Shared<'py, T> {
    pub fn new(py: Python<'py>, make: fn(Python<'py>, T) -> PyResult<Tuple<'py>>) -> Self {
        Self { py, made: FxHashMap::default(), make }
    }

    pub fn get(&mut self, value: T) -> PyResult<Tuple<'py>> {
        Ok(match self.made.entry(value) {
            Entry::Occupied(made) => made.get().clone(),
            Entry::Vacant(new) => new.insert((self.make)(self.py, value)?).clone(),
        })
    }
}
