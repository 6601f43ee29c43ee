//! The episodes behind the Gymnasium environments. Arrays cross as bytes, so NumPy is not linked.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use shutbox_engine::Error;
use shutbox_engine::play::{Action, Arena, Episode, Reward, SplitMix64, Transition, Turn};

use crate::convert::{Any, Tuple, faces_in, open_in, open_or_full, raise, roll_out, tiles_out, whole};
use crate::rules::Rules;

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "shutbox._core")]
pub struct Episodes {
    arena: Arena,
    episodes: Vec<Episode>,
}

impl Episodes {
    fn at(&self, index: usize) -> PyResult<Episode> {
        let episode = self.episodes.get(index).copied();
        episode.ok_or_else(|| raise(Error::OutOfRange(format!("there is no game {index}"))))
    }

    fn turn(&self, open: &Any, roll: Option<&Any>, over: bool) -> PyResult<Turn> {
        let rules = self.arena.rules();
        Ok(Turn {
            open: open_in(rules, open)?,
            roll: roll.map(|roll| faces_in(rules, roll)).transpose()?,
            over,
        })
    }

    /// One row of `width` bytes for each episode.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        width: usize,
        fill: impl Fn(&Turn, &mut [u8]),
    ) -> PyResult<Bytes<'py>> {
        PyByteArray::new_with(py, width * self.episodes.len(), |rows| {
            self.episodes
                .iter()
                .zip(rows.chunks_exact_mut(width))
                .for_each(|(episode, row)| fill(&episode.turn, row));
            Ok(())
        })
    }
}

#[pymethods]
impl Episodes {
    #[new]
    #[pyo3(signature = (rules, to_shut, count, auto_roll = false))]
    fn new(rules: &Rules, to_shut: bool, count: usize, auto_roll: bool) -> Self {
        let arena =
            Arena::new(rules.0, if to_shut { Reward::OneForShutting } else { Reward::MinusScore }, auto_roll);
        Self { episodes: vec![arena.start(SplitMix64 { state: 0 }, rules.0.all_tiles()); count], arena }
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let actions = self.arena.actions().iter().map(|&action| match action {
            Action::Roll(dice) => dice.into_bound_py_any(py),
            Action::Shut(tiles) => tiles_out(py, tiles)?.into_bound_py_any(py),
        });
        actions.collect()
    }

    /// Starts a game again: on new dice if a seed is given, and on the full box unless `open` is.
    #[pyo3(signature = (index, seed, open = None))]
    fn reset(&mut self, index: usize, seed: Option<u64>, open: Option<&Any>) -> PyResult<()> {
        let (dice, open) = (self.at(index)?.dice, open_or_full(self.arena.rules(), open)?);
        if open.is_empty() {
            return Err(raise(Error::IllegalMove("an episode cannot start on a shut box".into())));
        }
        self.episodes[index] = self.arena.start(seed.map_or(dice, |state| SplitMix64 { state }), open);
        Ok(())
    }

    /// Steps the first game. Returns the reward, whether it is over, and whether the action was illegal.
    fn step(&mut self, action: &Any, strict: bool) -> PyResult<(f64, bool, bool)> {
        let (episode, action) = (self.at(0)?, whole(action, "an action", Error::IllegalMove)?);
        if episode.turn.over {
            return Err(raise(Error::IllegalMove(
                "the episode is over: call reset() to start another".into(),
            )));
        }
        if strict {
            self.arena.check(&episode.turn, action).map_err(raise)?;
        }
        let Transition { reward, over, illegal } = self.arena.step(&mut self.episodes[0], action);
        Ok((reward, over, illegal))
    }

    /// Steps or restarts every game. Actions are 64-bit integers, and rewards 64-bit floats.
    fn step_all<'py>(&mut self, py: Python<'py>, actions: &[u8], strict: bool) -> PyResult<[Bytes<'py>; 3]> {
        let actions = actions.as_chunks().0.iter().map(|&action| i64::from_ne_bytes(action));
        if strict {
            for (episode, action) in
                self.episodes.iter().zip(actions.clone()).filter(|(episode, _)| !episode.turn.over)
            {
                self.arena.check(&episode.turn, action).map_err(raise)?;
            }
        }
        let games = self.episodes.iter_mut().zip(actions);
        let steps: Vec<_> =
            games.map(|(episode, action)| self.arena.step_or_restart(episode, action)).collect();
        let rewards: Vec<_> = steps.iter().map(|step| step.reward.to_ne_bytes()).collect();
        let over: Vec<_> = steps.iter().map(|step| step.over.into()).collect();
        let illegal: Vec<_> = steps.iter().map(|step| step.illegal.into()).collect();
        Ok([rewards.as_flattened(), &over, &illegal].map(|bytes| PyByteArray::new(py, bytes)))
    }

    /// The observation and the mask of a game that is not one of these.
    fn view<'py>(&self, open: &Any<'py>, roll: Option<&Any>, over: bool) -> PyResult<[Bytes<'py>; 2]> {
        let turn = self.turn(open, roll, over)?;
        let (mut seen, mut mask) =
            (vec![0; self.arena.observation_len()], vec![0; self.arena.actions().len()]);
        self.arena.observe(&turn, &mut seen);
        self.arena.mask(&turn, &mut mask);
        Ok([seen, mask].map(|bytes| PyByteArray::new(open.py(), &bytes)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        self.rows(py, self.arena.observation_len(), |turn, row| self.arena.observe(turn, row))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        self.rows(py, self.arena.actions().len(), |turn, row| self.arena.mask(turn, row))
    }

    /// A game's open tiles, its roll, whether it is over, and its generator's state.
    fn get<'py>(
        &self,
        py: Python<'py>,
        index: usize,
    ) -> PyResult<(Tuple<'py>, Option<Tuple<'py>>, bool, u64)> {
        let Episode { dice, turn: Turn { open, roll, over } } = self.at(index)?;
        Ok((tiles_out(py, open)?, roll.map(|roll| roll_out(py, roll)).transpose()?, over, dice.state))
    }

    /// Puts back what `get` gave.
    fn set(&mut self, index: usize, open: &Any, roll: Option<&Any>, over: bool, state: u64) -> PyResult<()> {
        self.at(index)?;
        self.episodes[index] = Episode { dice: SplitMix64 { state }, turn: self.turn(open, roll, over)? };
        Ok(())
    }
}
