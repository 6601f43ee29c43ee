//! Solutions, and the rounds that are played to win.

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;
use pyo3::prelude::*;
use shutbox_engine::{self as engine, ExactValues, Goal, Policy, Ranked, Table};

use crate::convert::{Any, Tuple, open_or_full, roll_in, tiles_in, tiles_out};
use crate::long_call::long_call;
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct Solution {
    pub solved: engine::Solution,
    threads: Option<usize>,
    exact: OnceLock<ExactValues>,
}

impl Solution {
    fn rules(&self) -> &engine::Rules {
        self.solved.table().rules()
    }

    fn policy(&self, py: Python) -> PyResult<Policy<'_>> {
        match self.solved.ready_policy() {
            Some(policy) => Ok(policy),
            None => long_call(py, self.threads, |work, _| self.solved.policy(work)),
        }
    }
}

#[pymethods]
impl Solution {
    /// Solves for the lowest score, or for `payoffs`: one for each possible score.
    #[new]
    fn new(py: Python, rules: &Rules, payoffs: Option<Vec<f64>>, threads: Option<usize>) -> PyResult<Self> {
        let goal = payoffs.map_or(Goal::Score, Goal::Payoffs);
        let solve = |work: engine::Work| engine::Solution::new(Arc::new(Table::new(rules.0)), goal, work);
        Ok(Self { solved: long_call(py, threads, |work, _| solve(work))?, threads, exact: OnceLock::new() })
    }

    fn value(&self, open: Option<&Any>) -> PyResult<f64> {
        Ok(self.solved.value(open_or_full(self.rules(), open)?))
    }

    /// `payoffs` are the solution's own, as integers.
    fn exact(&self, py: Python, open: Option<&Any>, payoffs: Option<&Any>) -> PyResult<(BigInt, BigInt)> {
        let open = open_or_full(self.rules(), open)?;
        if let Some(exact) = self.exact.get() {
            return Ok(exact.value(open));
        }
        let payoffs: Option<Vec<BigInt>> = payoffs.map(|payoffs| payoffs.extract()).transpose()?;
        let table = self.solved.table().clone();
        let exact = long_call(py, None, |work, _| ExactValues::solve(table, payoffs.as_deref(), work))?;
        Ok(self.exact.get_or_init(|| exact).value(open))
    }

    fn best_move<'py>(&self, open: &Any<'py>, roll: &Any) -> PyResult<Option<Tuple<'py>>> {
        let (py, open, roll) = (open.py(), tiles_in(self.rules(), open)?, roll_in(self.rules(), roll)?);
        self.policy(py)?.best_move(open, roll).map(|tiles| tiles_out(py, tiles)).transpose()
    }

    fn best_dice(&self, open: &Any) -> PyResult<Option<u8>> {
        let (py, open) = (open.py(), tiles_in(self.rules(), open)?);
        Ok(self.policy(py)?.best_dice(open))
    }

    fn ranked_moves<'py>(&self, open: &Any<'py>, roll: &Any) -> PyResult<Vec<Ranked<Tuple<'py>>>> {
        let (py, open, roll) = (open.py(), tiles_in(self.rules(), open)?, roll_in(self.rules(), roll)?);
        let ranked = self.policy(py)?.ranked_moves(open, roll);
        ranked.into_iter().map(|(tiles, value, loss)| Ok((tiles_out(py, tiles)?, value, loss))).collect()
    }

    fn ranked_dice(&self, open: &Any) -> PyResult<Vec<Ranked<u8>>> {
        let (py, open) = (open.py(), tiles_in(self.rules(), open)?);
        Ok(self.policy(py)?.ranked_dice(open))
    }

    fn distribution(&self, py: Python, open: Option<&Any>) -> PyResult<Vec<(u64, f64)>> {
        let open = open_or_full(self.rules(), open)?;
        long_call(py, self.threads, |work, _| self.solved.policy(work)?.distribution(open, work))
    }
}

#[pyclass(frozen, module = "shutbox._core")]
pub struct WinRounds(engine::WinRounds);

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
