//! Running long work without the GIL, while Ctrl-C and progress bars still get their turn.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use shutbox_engine::{Error, Work};

use crate::convert::raise;

const CHECK_EVERY: Duration = Duration::from_millis(50);

/// Carries a Python exception across the engine, which only knows that it was stopped.
#[derive(Default)]
pub struct Escape(OnceCell<PyErr>);

impl Escape {
    pub fn call<T>(&self, python: impl FnOnce(Python) -> PyResult<T>) -> Result<T, Error> {
        Python::attach(python).map_err(|error| {
            self.0.get_or_init(|| error);
            Error::Stopped
        })
    }

    pub fn finish<T>(self, result: Result<T, Error>) -> PyResult<T> {
        result.map_err(|error| self.0.into_inner().unwrap_or_else(|| raise(error)))
    }
}

pub fn long_call<T: Send>(
    py: Python,
    threads: Option<usize>,
    run: impl FnOnce(Work, &Escape) -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (escape, checked) = (Escape::default(), Cell::new(None));
        let watch = |done| {
            let now = Instant::now();
            if now - checked.get().unwrap_or(now) < CHECK_EVERY {
                checked.set(checked.get().or(Some(now)));
                return true;
            }
            checked.set(Some(now));
            escape.call(|py| report(py, done)).is_ok()
        };
        let result = run(Work { threads, watch: &watch }, &escape);
        escape.finish(result)
    })
}

pub fn report(py: Python, done: f64) -> PyResult<()> {
    static REPORT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    py.check_signals()?;
    REPORT.import(py, "shutbox._base.progress", "report")?.call1((done,)).map(drop)
}
