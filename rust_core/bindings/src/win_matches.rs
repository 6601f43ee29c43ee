//! Matches of two that are played to win.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use shutbox_engine::rules;
use shutbox_engine::solve::{self as engine, MatchTerms, Standing, UNLIMITED};

use crate::long_call::long_call;
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct WinMatches {
    rules: rules::Rules,
    terms: MatchTerms,
    /// Taken out while it is in use, so that no thread waits for another.
    solved: Mutex<Option<engine::WinMatches>>,
}

impl WinMatches {
    fn slot(&self) -> MutexGuard<'_, Option<engine::WinMatches>> {
        self.solved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl WinMatches {
    #[new]
    fn new(rules: &Rules, on_points: bool, rotate: bool, shut_wins_match: bool, shut_penalty: i64) -> Self {
        let terms = MatchTerms { on_points, rotate, shut_wins_match, shut_penalty };
        Self { rules: rules.0, terms, solved: Mutex::new(None) }
    }

    fn situations_kept(&self) -> usize {
        self.slot().as_ref().map_or(0, engine::WinMatches::situations_kept)
    }

    fn payoffs(
        &self,
        py: Python,
        rounds_left: Option<i64>,
        lead: i64,
        to_limit: Option<i64>,
        first_score: Option<u64>,
    ) -> PyResult<Vec<f64>> {
        let [rounds_left, to_limit] = [rounds_left, to_limit].map(|limit| limit.unwrap_or(UNLIMITED));
        long_call(py, None, |work, _| {
            let kept = self.slot().take();
            let mut solved =
                kept.map_or_else(|| engine::WinMatches::new(self.rules, self.terms, work), Ok)?;
            let payoffs = solved.payoffs(Standing { rounds_left, lead, to_limit }, first_score, work);
            if solved.situations_kept() > self.situations_kept() {
                *self.slot() = Some(solved);
            }
            payoffs
        })
    }
}
