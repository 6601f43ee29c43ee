//! The engine's declarations of the rules' fields, and their values in both directions.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use shutbox_engine::Error;
use shutbox_engine::rules::{self as engine, FIELDS, Field, Kind, Value};

use crate::convert::{Any, raise, whole, wholes, wrong_type};

/// More words than any field takes.
const MOST_WORDS: usize = 16;

/// Each kind's name in Python, and how a message asks for it.
fn words_for(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Nothing => ("nothing", "None"),
        Kind::Switch => ("switch", "True or False"),
        Kind::Number => ("number", "a whole number"),
        Kind::Word => ("word", "a str"),
        Kind::Numbers => ("numbers", "a list of whole numbers"),
        Kind::Words => ("words", "a list of str"),
    }
}

pub fn field_named(name: &str) -> PyResult<&'static Field> {
    let field = FIELDS.iter().find(|field| field.name == name);
    field.ok_or_else(|| raise(Error::InvalidRules(format!("there is no rule called {name:?}"))))
}

fn word_in(value: &Any) -> Option<String> {
    value.cast::<PyString>().ok().map(|word| word.to_string_lossy().into())
}

/// `None` if the value is not of this kind.
fn value_as(kind: Kind, name: &str, value: &Any) -> PyResult<Option<Value>> {
    // NumPy's booleans count too.
    let is_switch =
        ["bool", "bool_"].iter().any(|bool| value.get_type().name().is_ok_and(|name| name == *bool));
    Ok(match kind {
        Kind::Nothing => value.is_none().then_some(Value::Nothing),
        Kind::Switch if is_switch => Some(Value::Switch(value.is_truthy()?)),
        Kind::Number if !is_switch && value.hasattr("__index__")? && value.try_iter().is_err() => {
            Some(Value::Number(whole(value, name, Error::InvalidRules)?))
        }
        Kind::Word => word_in(value).map(Value::Word),
        Kind::Numbers => wholes(value, "a tile", Error::InvalidRules)?.map(Value::Numbers),
        Kind::Words => match value.try_iter() {
            Ok(mut items) => {
                let items = (0..MOST_WORDS).map_while(|_| items.next()).collect::<PyResult<Vec<_>>>()?;
                items.iter().map(word_in).collect::<Option<_>>().map(Value::Words)
            }
            Err(_) => None,
        },
        Kind::Switch | Kind::Number => None,
    })
}

fn value_in(field: &Field, value: &Any) -> PyResult<Value> {
    for &kind in field.takes {
        if let Some(value) = value_as(kind, field.name, value)? {
            return Ok(value);
        }
    }
    let mut wanted: Vec<_> = field.takes.iter().map(|&kind| words_for(kind).1).collect();
    // "None" reads best at the end.
    wanted.sort_by_key(|&words| words == "None");
    Err(wrong_type(field.name, &wanted.join(", or "), value))
}

fn value_out(py: Python<'_>, value: Value) -> PyResult<Any<'_>> {
    match value {
        Value::Nothing => py.None().into_bound_py_any(py),
        Value::Switch(on) => on.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Word(word) => word.into_bound_py_any(py),
        Value::Numbers(numbers) => PyTuple::new(py, numbers)?.into_bound_py_any(py),
        Value::Words(words) => PyTuple::new(py, words)?.into_bound_py_any(py),
    }
}

pub fn rules_in(values: &Bound<PyDict>) -> PyResult<engine::Rules> {
    let values = values.iter().map(|(name, value)| {
        let field = field_named(&name.extract::<String>()?)?;
        Ok((field.name, value_in(field, &value)?))
    });
    engine::Rules::new(values.collect::<PyResult<Vec<_>>>()?).map_err(raise)
}

pub fn rules_out<'py>(py: Python<'py>, rules: &engine::Rules) -> PyResult<Bound<'py, PyDict>> {
    let values = PyDict::new(py);
    FIELDS.iter().try_for_each(|field| values.set_item(field.name, value_out(py, field.value(rules))?))?;
    Ok(values)
}

/// Each field's name, kinds of value, default, and the values that a form offers.
#[pyfunction]
pub fn fields(py: Python<'_>) -> PyResult<Vec<Any<'_>>> {
    let declared = FIELDS.iter().map(|field| {
        let kinds: Vec<_> = field.takes.iter().map(|&kind| words_for(kind).0).collect();
        let choices = (field.choices)().into_iter().map(|value| value_out(py, value));
        let (default, choices) =
            (value_out(py, field.usual_value())?, choices.collect::<PyResult<Vec<_>>>()?);
        (field.name, kinds, default, choices).into_bound_py_any(py)
    });
    declared.collect()
}

/// Each named box's name, values, and whether it is played in rotation.
#[pyfunction]
pub fn boxes(py: Python<'_>) -> PyResult<Vec<Any<'_>>> {
    let boxes = engine::named_boxes()
        .into_iter()
        .map(|one| (one.name, rules_out(py, &one.rules)?, one.in_rotation).into_bound_py_any(py));
    boxes.collect()
}
