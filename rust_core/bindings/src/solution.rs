//! Solutions, and the rounds that are played to win.

use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigInt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use shutbox_engine::rules::{Roll, Tiles};
use shutbox_engine::solve::{self as engine, ExactValues, Goal, Policy, Ranked, Row, Space};
use shutbox_engine::{Work, rules};

use crate::convert::{Any, Shared, Tuple, asked, faces_in, open_or_full, tiles_out};
use crate::long_call::long_call;
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct Solution {
    pub solved: engine::Solution,
    threads: Option<usize>,
    exact: Mutex<Option<ExactValues>>,
}

impl Solution {
    pub fn rules(&self) -> &rules::Rules {
        self.solved.space().rules()
    }

    fn policy(&self, py: Python) -> PyResult<Policy<'_>> {
        match self.solved.ready_policy() {
            Some(policy) => Ok(policy),
            None => long_call(py, self.threads, |work, _| self.solved.policy(work)),
        }
    }
}

/// One field of every row, as bytes for NumPy.
fn column<'py, const N: usize>(
    py: Python<'py>,
    rows: &[Row],
    field: fn(&Row) -> [u8; N],
) -> PyResult<Any<'py>> {
    let fill = |bytes: &mut [u8]| {
        bytes.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(bytes, row)| *bytes = field(row));
        Ok(())
    };
    PyBytes::new_with(py, rows.len() * N, fill).map(Bound::into_any)
}

#[pymethods]
impl Solution {
    /// Solves for the lowest score, or for `payoffs`: one for each possible score.
    #[new]
    fn new(py: Python, rules: &Rules, payoffs: Option<Vec<f64>>, threads: Option<usize>) -> PyResult<Self> {
        let goal = payoffs.map_or(Goal::Score, Goal::Payoffs);
        let solve = |work: Work| engine::Solution::new(Arc::new(Space::new(rules.0)), goal, work);
        Ok(Self { solved: long_call(py, threads, |work, _| solve(work))?, threads, exact: Mutex::new(None) })
    }

    fn value(&self, open: Option<&Any>) -> PyResult<f64> {
        Ok(self.solved.value(open_or_full(self.rules(), open)?))
    }

    /// `payoffs` are the solution's own, as integers.
    fn exact(
        &self,
        py: Python,
        open: Option<&Any>,
        payoffs: Option<Vec<BigInt>>,
    ) -> PyResult<(BigInt, BigInt)> {
        let open = open_or_full(self.rules(), open)?;
        long_call(py, None, |work, _| {
            // What is known is taken out while it is in use, so that no thread waits for another.
            let slot = || self.exact.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = slot().take();
            let mut known =
                kept.map_or_else(|| ExactValues::new(self.solved.space(), payoffs.as_deref()), Ok)?;
            let value = self.solved.exact(&mut known, open, work);
            *slot() = Some(known);
            value
        })
    }

    fn best_move<'py>(&self, open: Option<&Any>, roll: &Any<'py>) -> PyResult<Option<Tuple<'py>>> {
        let (py, (open, roll)) = (roll.py(), asked(self.rules(), open, roll)?);
        self.policy(py)?.best_move(open, roll).map(|tiles| tiles_out(py, tiles)).transpose()
    }

    fn best_dice(&self, py: Python, open: Option<&Any>) -> PyResult<Option<u8>> {
        let open = open_or_full(self.rules(), open)?;
        Ok(self.policy(py)?.best_dice(open))
    }

    fn ranked_moves<'py>(&self, open: Option<&Any>, roll: &Any<'py>) -> PyResult<Vec<Ranked<Tuple<'py>>>> {
        let (py, (open, roll)) = (roll.py(), asked(self.rules(), open, roll)?);
        let ranked = self.policy(py)?.ranked_moves(open, roll);
        ranked.into_iter().map(|(tiles, value, loss)| Ok((tiles_out(py, tiles)?, value, loss))).collect()
    }

    fn ranked_dice(&self, py: Python, open: Option<&Any>) -> PyResult<Vec<Ranked<u8>>> {
        let open = open_or_full(self.rules(), open)?;
        Ok(self.policy(py)?.ranked_dice(open))
    }

    fn distribution(&self, py: Python, open: Option<&Any>) -> PyResult<Vec<(u64, f64)>> {
        let open = open_or_full(self.rules(), open)?;
        long_call(py, self.threads, |work, _| self.solved.distribution(open, work))
    }

    /// A numerator for each possible score, and their denominator.
    fn exact_distribution(&self, py: Python, open: Option<&Any>) -> PyResult<(Vec<BigInt>, BigInt)> {
        let open = open_or_full(self.rules(), open)?;
        long_call(py, self.threads, |work, _| self.solved.exact_distribution(open, work))
    }

    /// The whole strategy for these rolls, each given with whether one die and all the dice can make it.
    /// The columns are the position's number, its value and dice, the roll's place, the move and its value.
    fn columns<'py>(&self, py: Python<'py>, rolls: Vec<(Any<'py>, [bool; 2])>) -> PyResult<[Any<'py>; 6]> {
        let rolls = rolls.into_iter().map(|(faces, made_by)| Ok((faces_in(self.rules(), &faces)?, made_by)));
        let rolls: Vec<(Roll, _)> = rolls.collect::<PyResult<_>>()?;
        let rows = long_call(py, self.threads, |work, _| self.solved.rows(&rolls, work))?;
        let (mut shared, moves) = (Shared::<Tiles>::new(py, tiles_out), PyList::empty(py));
        for row in &rows {
            moves.append(row.best_move.map(|(tiles, _)| shared.get(tiles)).transpose()?)?;
        }
        Ok([
            column(py, &rows, |row| row.position.to_ne_bytes())?,
            column(py, &rows, |row| row.value.to_ne_bytes())?,
            column(py, &rows, |row| [row.best_dice])?,
            column(py, &rows, |row| row.roll.to_ne_bytes())?,
            moves.into_any(),
            column(py, &rows, |row| row.best_move.map_or(f64::NAN, |(_, value)| value).to_ne_bytes())?,
        ])
    }
}

#[pyclass(frozen, module = "shutbox._core")]
pub struct WinRounds(pub engine::WinRounds);

#[pymethods]
impl WinRounds {
    #[new]
    fn new(py: Python, rules: &Rules) -> PyResult<Self> {
        long_call(py, None, |work, _| engine::WinRounds::new(rules.0, work)).map(Self)
    }

    fn payoffs(&self, py: Python, players: usize, scores: Vec<u64>) -> PyResult<Vec<f64>> {
        long_call(py, None, |work, _| self.0.payoffs(players, &scores, work))
    }

    fn seat_odds(&self, py: Python, players: usize) -> PyResult<Vec<f64>> {
        long_call(py, None, |work, _| self.0.seat_odds(players, work))
    }
}
