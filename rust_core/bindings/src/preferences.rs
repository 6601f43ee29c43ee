//! The preferences of a `Prefer` player.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shutbox_engine::grade::{self as engine, Preference};

use crate::convert::{Any, Tuple, asked, tiles_out};
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct Preferences(pub engine::Preferences);

#[pymethods]
impl Preferences {
    #[new]
    fn new(names: Vec<String>) -> PyResult<Self> {
        let named = |name: String| Preference::named(&name).ok_or_else(|| PyValueError::new_err(name));
        Ok(Self(engine::Preferences(names.into_iter().map(named).collect::<PyResult<_>>()?)))
    }

    fn choose<'py>(&self, rules: &Rules, open: &Any, roll: &Any<'py>) -> PyResult<Option<Tuple<'py>>> {
        let (py, (open, roll)) = (roll.py(), asked(&rules.0, Some(open), roll)?);
        self.0.choose(&rules.0, open, roll).map(|tiles| tiles_out(py, tiles)).transpose()
    }
}
