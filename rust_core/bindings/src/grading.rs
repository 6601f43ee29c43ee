//! Exact grades and simulations, of the engine's strategies and of Python's bots.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};
use shutbox_engine::{self as engine, Bot, Choice, Error, Evaluation, Roll, Strategy, Table, Tiles, Work};

use crate::convert::{Any, roll_out, tiles_in, tiles_out};
use crate::long_call::{Escape, long_call};
use crate::rules::Rules;
use crate::solution::Solution;

/// A solution, or which of the legal moves to make: "first", "last" or "any".
#[derive(FromPyObject)]
pub enum Native {
    Perfect(Py<Solution>),
    Named(String),
}

impl Native {
    fn strategy(&self, rules: &engine::Rules, work: Work) -> engine::Result<Strategy<'_>> {
        match self {
            Self::Perfect(solution) if solution.get().solved.table().rules() == rules => {
                solution.get().solved.policy(work).map(Strategy::Perfect)
            }
            Self::Named(name) if name == "first" => Ok(Strategy::FirstMove),
            Self::Named(name) if name == "last" => Ok(Strategy::LastMove),
            Self::Named(name) if name == "any" => Ok(Strategy::AnyMove),
            _ => Err(Error::OutOfRange("that is not a strategy for these rules".into())),
        }
    }
}

/// A Python object with `dice(open)` and `tiles(open, roll)`, which has checked its own answers.
struct PythonBot<'a> {
    bot: &'a Py<PyAny>,
    rules: &'a engine::Rules,
    escape: &'a Escape,
}

impl Bot for PythonBot<'_> {
    fn choose_dice(&mut self, open: Tiles) -> engine::Result<u8> {
        self.escape.call(|py| {
            self.bot.bind(py).call_method1(intern!(py, "dice"), (tiles_out(py, open)?,))?.extract()
        })
    }

    fn choose_tiles(&mut self, open: Tiles, roll: Roll) -> engine::Result<Tiles> {
        self.escape.call(|py| {
            let question = (tiles_out(py, open)?, roll_out(py, roll)?);
            tiles_in(self.rules, &self.bot.bind(py).call_method1(intern!(py, "tiles"), question)?)
        })
    }
}

/// The distribution, and for each mistake the fields of a `Decision`.
type Grade<'py> = (Vec<(u64, f64)>, Vec<Any<'py>>);

fn grade_out(py: Python<'_>, evaluation: Evaluation) -> PyResult<Grade<'_>> {
    let mistakes = evaluation.mistakes.into_iter().map(|mistake| {
        py.check_signals()?;
        let (open, cost) = (tiles_out(py, mistake.open)?, mistake.cost);
        match mistake.choice {
            Choice::Dice { chosen, best } => (open, py.None(), chosen, best, cost).into_bound_py_any(py),
            Choice::Move { roll, chosen, best } => {
                (open, roll_out(py, roll)?, tiles_out(py, chosen)?, tiles_out(py, best)?, cost)
                    .into_bound_py_any(py)
            }
        }
    });
    Ok((evaluation.distribution, mistakes.collect::<PyResult<_>>()?))
}

#[pyfunction]
pub fn evaluate<'py>(py: Python<'py>, rules: &Rules, player: Native) -> PyResult<Grade<'py>> {
    let evaluation = long_call(py, None, |work, _| {
        engine::evaluate(&Arc::new(Table::new(rules.0)), player.strategy(&rules.0, work)?, work)
    });
    grade_out(py, evaluation?)
}

#[pyfunction]
pub fn evaluate_bot<'py>(py: Python<'py>, rules: &Rules, bot: Py<PyAny>) -> PyResult<Grade<'py>> {
    let evaluation = long_call(py, None, |work, escape| {
        let bot = &mut PythonBot { bot: &bot, rules: &rules.0, escape };
        engine::evaluate_bot(&Arc::new(Table::new(rules.0)), bot, work)
    });
    grade_out(py, evaluation?)
}

#[pyfunction]
pub fn simulate(
    py: Python,
    rules: &Rules,
    player: Native,
    seed: u64,
    start: u64,
    stop: u64,
    threads: Option<usize>,
) -> PyResult<Vec<(u64, u64)>> {
    long_call(py, threads, |work, _| {
        engine::simulate(&Table::new(rules.0), player.strategy(&rules.0, work)?, seed, start..stop, work)
    })
}

#[pyfunction]
pub fn play_turn(rules: &Rules, bot: Py<PyAny>, seed: u64, turn: u64) -> PyResult<u64> {
    let escape = Escape::default();
    let score = engine::play_turn(
        &rules.0,
        &mut PythonBot { bot: &bot, rules: &rules.0, escape: &escape },
        seed,
        turn,
    );
    escape.finish(score)
}
