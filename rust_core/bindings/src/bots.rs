//! Python's players, in the form in which the engine asks them.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use rustc_hash::FxHashMap;
use shutbox_engine::grade::{Bot, GradedBot};
use shutbox_engine::rules::{Roll, Rules, Tiles};
use shutbox_engine::{Error, Result};

use crate::convert::{Any, Shared, Tuple, roll_out, tiles_in, tiles_out};
use crate::long_call::Escape;

/// Bounds the memory that the states of a large box take.
const MOST_QUESTIONS_KEPT: usize = 1 << 16;

/// A Python object with `dice(open)` and `tiles(open, roll)`, whose answers are already checked.
///
/// Each answer is a list of pairs, of a choice and its chance.
pub struct CheckedBot<'a> {
    pub bot: &'a Py<PyAny>,
    pub rules: &'a Rules,
    pub escape: &'a Escape,
}

impl GradedBot for CheckedBot<'_> {
    fn dice_chances(&mut self, open: Tiles) -> Result<Vec<(u8, f64)>> {
        self.escape.call(|py| {
            self.bot.bind(py).call_method1(intern!(py, "dice"), (tiles_out(py, open)?,))?.extract()
        })
    }

    fn move_chances(&mut self, open: Tiles, roll: Roll) -> Result<Vec<(Tiles, f64)>> {
        self.escape.call(|py| {
            let question = (tiles_out(py, open)?, roll_out(py, roll)?);
            let chances: Vec<(Any, f64)> =
                self.bot.bind(py).call_method1(intern!(py, "tiles"), question)?.extract()?;
            chances.iter().map(|(tiles, chance)| Ok((tiles_in(self.rules, tiles)?, *chance))).collect()
        })
    }
}

/// Some moves as the engine knows them and as a `State` holds them, and the tuple of them all.
struct Moves<'py> {
    each: Vec<(Tiles, Any<'py>)>,
    all: Tuple<'py>,
}

struct Question<'py> {
    state: Any<'py>,
    moves: Rc<Moves<'py>>,
}

/// Calls a player's own functions at every decision, with as little as possible in between.
///
/// States are frozen, so each is made once. An answer that is one of the state's own moves needs no check;
/// any other goes to the `referee`, which accepts it, draws from its chances or words the error.
pub struct DirectBot<'py, 'a> {
    rules: &'a Rules,
    referee: Any<'py>,
    /// `None` for a player that leaves the dice to the engine.
    choose_dice: Option<Any<'py>>,
    choose_tiles: Any<'py>,
    questions: FxHashMap<(Tiles, Option<Roll>), Question<'py>>,
    /// States share their parts, so that those of a usual box stay in the processor's cache.
    moves: FxHashMap<Vec<Tiles>, Rc<Moves<'py>>>,
    tiles: Shared<'py, Tiles>,
    rolls: Shared<'py, Roll>,
    pub turn: u64,
    pub error: Option<PyErr>,
}

impl<'py, 'a> DirectBot<'py, 'a> {
    pub fn new(
        rules: &'a Rules,
        referee: Any<'py>,
        choose_dice: Option<Any<'py>>,
        choose_tiles: Any<'py>,
    ) -> Self {
        Self {
            rules,
            moves: FxHashMap::default(),
            tiles: Shared::new(referee.py(), tiles_out),
            rolls: Shared::new(referee.py(), roll_out),
            referee,
            choose_dice,
            choose_tiles,
            questions: FxHashMap::default(),
            turn: 0,
            error: None,
        }
    }

    pub fn stopped(&mut self, error: PyErr) -> Error {
        self.error = Some(error);
        Error::Stopped
    }

    fn question(&mut self, open: Tiles, roll: Option<Roll>) -> PyResult<&Question<'py>> {
        if self.questions.len() >= MOST_QUESTIONS_KEPT {
            self.questions.clear();
            self.moves.clear();
            self.tiles = Shared::new(self.referee.py(), tiles_out);
        }
        let new = match self.questions.entry((open, roll)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        let py = self.referee.py();
        let moves = roll.map_or_else(Vec::new, |roll| self.rules.moves(open, roll));
        let dice: Vec<u8> = self.rules.dice_options(open).filter(|_| roll.is_none()).collect();
        let moves = match self.moves.entry(moves) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let each = new.key().iter().map(|&tiles| Ok((tiles, self.tiles.get(tiles)?.into_any())));
                let each: Vec<_> = each.collect::<PyResult<_>>()?;
                let all = PyTuple::new(py, each.iter().map(|(_, own)| own))?;
                new.insert(Rc::new(Moves { each, all })).clone()
            }
        };
        let faces = roll.map(|roll| self.rolls.get(roll)).transpose()?;
        let fields = (self.tiles.get(open)?, faces, &moves.all, PyTuple::new(py, dice)?);
        let state = self.referee.call_method1(intern!(py, "state"), fields)?;
        Ok(new.insert(Question { state, moves }))
    }

    /// Has the referee settle what a player's function came back with.
    fn settled(&self, state: &Any<'py>, answer: PyResult<Any<'py>>) -> PyResult<Any<'py>> {
        match answer {
            Ok(answer) => self.referee.call_method1("checked", (self.turn, state, answer)),
            Err(error) => {
                self.referee.call_method1("failed", (self.turn, state, error.into_value(state.py())))
            }
        }
    }

    fn dice(&mut self, open: Tiles, choose: &Any<'py>) -> PyResult<u8> {
        let state = self.question(open, None)?.state.clone();
        let answer = choose.call1((&state,));
        let plain =
            answer.as_ref().ok().and_then(|answer| answer.cast_exact::<PyInt>().ok()?.extract::<u8>().ok());
        match plain.filter(|&count| self.rules.dice_options(open).any(|option| option == count)) {
            Some(count) => Ok(count),
            None => self.settled(&state, answer)?.extract(),
        }
    }

    fn tiles(&mut self, open: Tiles, roll: Roll) -> PyResult<Tiles> {
        let choose = self.choose_tiles.clone();
        let question = self.question(open, Some(roll))?;
        let answer = choose.call1((&question.state,));
        if let Some((tiles, _)) =
            question.moves.each.iter().find(|(_, own)| answer.as_ref().is_ok_and(|a| a.is(own)))
        {
            return Ok(*tiles);
        }
        let state = question.state.clone();
        tiles_in(self.rules, &self.settled(&state, answer)?)
    }
}

impl Bot for DirectBot<'_, '_> {
    fn choose_dice(&mut self, open: Tiles) -> Result<u8> {
        match self.choose_dice.clone() {
            Some(choose) => self.dice(open, &choose).map_err(|error| self.stopped(error)),
            None => Ok(self.rules.plain_dice(open).expect("a tile is open")),
        }
    }

    fn choose_tiles(&mut self, open: Tiles, roll: Roll) -> Result<Tiles> {
        self.tiles(open, roll).map_err(|error| self.stopped(error))
    }
}
