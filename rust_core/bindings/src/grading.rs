//! Exact grades, simulations and deals, of the engine's strategies and of Python's bots.

use std::collections::BTreeMap;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use shutbox_engine::grade::{self as engine, Choice, Entrant, Evaluation, MoveChoice, Strategy, Totals};
use shutbox_engine::solve::Space;
use shutbox_engine::{Error, Result, Work, rules};

use crate::bots::{CheckedBot, DirectBot};
use crate::convert::{Any, Shared, raise, roll_out, tiles_out};
use crate::long_call::long_call;
use crate::preferences::Preferences;
use crate::rules::Rules;
use crate::solution::{Solution, WinRounds};

/// A player that the engine can play itself: a solution, preferences, which of the legal moves to make
/// ("first", "last" or "any"), or, in a deal, the rounds that it plays to win.
#[derive(FromPyObject)]
pub enum Native {
    Perfect(Py<Solution>),
    ToWin(Py<WinRounds>),
    Preferred(Py<Preferences>),
    Named(String),
}

impl Native {
    fn strategy(&self, rules: &rules::Rules, work: Work) -> Result<Strategy<'_>> {
        match self {
            Self::Perfect(solution) if solution.get().rules() == rules => {
                solution.get().solved.policy(work).map(Strategy::Perfect)
            }
            Self::Preferred(preferences) => Ok(Strategy::Preferred(&preferences.get().0)),
            Self::Named(name) if name == "first" => Ok(Strategy::FirstMove),
            Self::Named(name) if name == "last" => Ok(Strategy::LastMove),
            Self::Named(name) if name == "any" => Ok(Strategy::AnyMove),
            _ => Err(Error::OutOfRange("that is not a strategy for these rules".into())),
        }
    }

    fn entrant(&self, rules: &rules::Rules, work: Work) -> Result<Entrant<'_>> {
        match self {
            Self::ToWin(rounds) => Ok(Entrant::ToWin(&rounds.get().0)),
            _ => self.strategy(rules, work).map(Entrant::Plays),
        }
    }
}

/// The fields of an [`Evaluation`], in their order, and then its endings by position, packed.
type Grade<'py> = (Vec<(u64, f64)>, f64, Bound<'py, PyList>, usize, f64, f64, f64, Bound<'py, PyBytes>);

/// A large box has millions of endings, which few callers read. Each is packed as its position and its chance.
fn pack_endings(by_position: &[f64]) -> Vec<u8> {
    let possible = (0u64..).zip(by_position).filter(|&(_, &chance)| chance > 0.0);
    possible.flat_map(|(position, chance)| [position.to_le_bytes(), chance.to_le_bytes()]).flatten().collect()
}

/// The chance of each final tuple of open tiles, likeliest first.
#[pyfunction]
pub fn unpack_endings<'py>(py: Python<'py>, rules: &Rules, packed: &[u8]) -> PyResult<Bound<'py, PyDict>> {
    let pairs = packed.as_chunks().0.as_chunks().0.iter();
    let mut endings: Vec<_> =
        pairs.map(|&[position, chance]| (u64::from_le_bytes(position), f64::from_le_bytes(chance))).collect();
    endings.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (space, dict) = (Space::new(rules.0), PyDict::new(py));
    for (position, chance) in endings {
        dict.set_item(tiles_out(py, space.tiles(position as u32))?, chance)?;
    }
    Ok(dict)
}

/// Each mistake is made by calling `decision` with its fields. The engine's own list is let go meanwhile.
fn grade_out<'py>(space: &Space, evaluation: Evaluation, decision: &Any<'py>) -> PyResult<Grade<'py>> {
    const RELEASE_EVERY: usize = 1 << 16;
    let Evaluation { endings, forfeit_chance, mut mistakes, mistake_count, regret, dice_regret, mean_rolls } =
        evaluation;
    let py = decision.py();
    let (mut tiles, mut rolls, list) =
        (Shared::new(py, tiles_out), Shared::new(py, roll_out), PyList::empty(py));
    while let Some(engine::Mistake { position, choice, cost }) = mistakes.pop() {
        let open = tiles.get(space.tiles(position))?;
        list.append(match choice {
            Choice::Dice { chosen, best } => decision.call1((open, py.None(), chosen, best, cost))?,
            Choice::Move { roll, chosen, best } => {
                let [chosen, best] = [chosen, best].map(|after| tiles.get(space.shut(position, after)));
                decision.call1((open, rolls.get(roll)?, chosen?, best?, cost))?
            }
        })?;
        if mistakes.len().is_multiple_of(RELEASE_EVERY) {
            mistakes.shrink_to_fit();
        }
    }
    list.reverse()?;
    let packed = PyBytes::new(py, &pack_endings(&endings.by_position));
    Ok((endings.by_score, forfeit_chance, list, mistake_count, regret, dice_regret, mean_rolls, packed))
}

#[pyfunction]
pub fn evaluate<'py>(
    perfect: &Solution,
    player: Native,
    keep: Option<usize>,
    decision: &Any<'py>,
) -> PyResult<Grade<'py>> {
    let evaluation = long_call(decision.py(), None, |work, _| {
        engine::evaluate(perfect.solved.policy(work)?, player.strategy(perfect.rules(), work)?, keep, work)
    });
    grade_out(perfect.solved.space(), evaluation?, decision)
}

#[pyfunction]
pub fn evaluate_bot<'py>(
    perfect: &Solution,
    bot: Py<PyAny>,
    keep: Option<usize>,
    decision: &Any<'py>,
) -> PyResult<Grade<'py>> {
    let evaluation = long_call(decision.py(), None, |work, escape| {
        let bot = &mut CheckedBot { bot: &bot, rules: perfect.rules(), escape };
        engine::evaluate_bot(perfect.solved.policy(work)?, bot, keep, work)
    });
    grade_out(perfect.solved.space(), evaluation?, decision)
}

#[pyfunction]
pub fn distribution(py: Python, rules: &Rules, player: Native) -> PyResult<Vec<(u64, f64)>> {
    long_call(py, None, |work, _| {
        Ok(engine::endings(&Space::new(rules.0), player.strategy(&rules.0, work)?, work)?.by_score)
    })
}

/// The fields of the [`Totals`].
#[pyfunction]
pub fn totals(py: Python, chances: Vec<f64>, games: u32) -> (u64, Vec<f64>) {
    let Totals { lowest, chances } = py.detach(|| Totals::of_games(chances, games));
    (lowest, chances)
}

/// The fields of a `Survey`.
#[pyfunction]
pub fn survey<'py>(py: Python<'py>, perfect: &Solution, keep: usize) -> PyResult<Any<'py>> {
    let survey = long_call(py, None, |work, _| engine::survey(perfect.solved.policy(work)?, keep, work))?;
    let out = |one: MoveChoice| Ok((tiles_out(py, one.open)?, roll_out(py, one.roll)?, one.chance, one.cost));
    let all_out = |choices: Vec<MoveChoice>| choices.into_iter().map(out).collect::<PyResult<Vec<_>>>();
    let dice =
        survey.dice_choices.iter().map(|one| Ok((tiles_out(py, one.open)?, one.one_is_better, one.at_stake)));
    let (dice, example) =
        (dice.collect::<PyResult<Vec<_>>>()?, survey.more_tiles_example.map(out).transpose()?);
    (survey.share_best, all_out(survey.exceptions)?, all_out(survey.ordinary)?, example, dice)
        .into_bound_py_any(py)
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
        engine::simulate(&Space::new(rules.0), player.strategy(&rules.0, work)?, seed, start..stop, work)
    })
}

/// `functions` are the player's `choose_dice`, if it has one, and its `choose_tiles`.
#[pyfunction]
pub fn simulate_bot<'py>(
    rules: &Rules,
    referee: Any<'py>,
    functions: (Option<Any<'py>>, Any<'py>),
    seed: u64,
    start: u64,
    stop: u64,
) -> PyResult<Vec<(u64, u64)>> {
    const TURNS_PER_REPORT: u64 = 1 << 8;
    let py = referee.py();
    let mut bot = DirectBot::new(&rules.0, referee, functions.0, functions.1);
    let counts = engine::simulate_bot(&Space::new(rules.0), &mut bot, seed, start..stop, |bot, turn| {
        bot.turn = turn;
        match turn.is_multiple_of(TURNS_PER_REPORT) {
            true => crate::long_call::report(py, (turn - start) as f64 / (stop - start) as f64)
                .map_err(|error| bot.stopped(error)),
            false => Ok(()),
        }
    });
    counts.map_err(|error| bot.error.unwrap_or_else(|| raise(error)))
}

/// How many deals gave a player each number of parts, its points, and its turns.
type Tally = (BTreeMap<u32, u64>, u128, u64);

/// `numbers` gives each player's number in the whole tournament.
#[pyfunction]
pub fn play_deals(
    py: Python,
    rules: &Rules,
    players: Vec<Native>,
    numbers: Vec<u64>,
    seed: u64,
    start: u64,
    stop: u64,
) -> PyResult<Vec<Tally>> {
    let tallies = long_call(py, None, |work, _| {
        let entrants =
            players.iter().zip(numbers).map(|(player, number)| Ok((player.entrant(&rules.0, work)?, number)));
        engine::play_deals(
            &Space::new(rules.0),
            &entrants.collect::<Result<Vec<_>>>()?,
            seed,
            start..stop,
            work,
        )
    });
    Ok(tallies?.into_iter().map(|tally| (tally.parts, tally.points, tally.turns)).collect())
}
