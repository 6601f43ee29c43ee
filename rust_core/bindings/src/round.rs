//! The engine's round. Each action gives a new one, so Python can share and keep them freely.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutbox_engine::play::{self as engine, Ending, Event, Order, Seat, Turn};

use crate::convert::{
    Any, Tuple, each_out, faces_in, faces_or_total, open_in, open_or_full, raise, roll_out, tile_ids,
    tiles_out,
};
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct Round(engine::Round);

/// A seat's open tiles, its last roll, whether its turn is over, and its score.
type SeatParts<'py> = (Any<'py>, Option<Any<'py>>, bool, Option<u64>);

fn order(in_rotation: bool) -> Order {
    if in_rotation { Order::Rolls } else { Order::Turns }
}

/// The name of the event's class in Python, and then its fields.
fn event_out(py: Python<'_>, event: Event) -> PyResult<Any<'_>> {
    match event {
        Event::Rolled { seat, roll, has_move } => {
            ("Rolled", seat, roll_out(py, roll)?, has_move).into_bound_py_any(py)
        }
        Event::Shut { seat, tiles } => ("Shut", seat, tiles_out(py, tiles)?).into_bound_py_any(py),
        Event::TurnEnded { seat, score, open, why } => {
            let why = match why {
                Ending::NoMove => "no-move",
                Ending::BoxShut => "shut",
                Ending::CutOff => "cut-off",
            };
            ("TurnEnded", seat, score, tiles_out(py, open)?, why).into_bound_py_any(py)
        }
        Event::TurnPassed { seat } => ("TurnPassed", seat).into_bound_py_any(py),
        Event::RoundEnded { winners } => ("RoundEnded", PyTuple::new(py, winners)?).into_bound_py_any(py),
    }
}

impl Round {
    fn acted<'py>(
        &self,
        py: Python<'py>,
        act: impl FnOnce(&mut engine::Round) -> shutbox_engine::Result<Vec<Event>>,
    ) -> PyResult<(Self, Vec<Any<'py>>)> {
        let mut round = self.0.clone();
        let events = act(&mut round).map_err(raise)?.into_iter().map(|event| event_out(py, event));
        Ok((Self(round), events.collect::<PyResult<_>>()?))
    }
}

#[pymethods]
impl Round {
    #[new]
    fn new(rules: &Rules, in_rotation: bool, players: usize) -> PyResult<Self> {
        engine::Round::new(rules.0, order(in_rotation), players).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn after(rules: &Rules, players: usize, scores: Vec<u64>, open: Option<&Any>) -> PyResult<Self> {
        engine::Round::after(rules.0, players, &scores, open_or_full(&rules.0, open)?)
            .map(Self)
            .map_err(raise)
    }

    /// Puts back what `seats` gave.
    #[staticmethod]
    fn resume(rules: &Rules, in_rotation: bool, seats: Vec<SeatParts>, seat: usize) -> PyResult<Self> {
        let seats = seats.into_iter().map(|(open, roll, over, score)| {
            let roll = roll.map(|roll| faces_in(&rules.0, &roll)).transpose()?;
            Ok(Seat { turn: Turn { open: open_in(&rules.0, &open)?, roll, over }, score })
        });
        engine::Round::resume(rules.0, order(in_rotation), seats.collect::<PyResult<_>>()?, seat)
            .map(Self)
            .map_err(raise)
    }

    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Vec<SeatParts<'py>>> {
        let seats = self.0.seats().iter().map(|&Seat { turn, score }| {
            let roll = turn.roll.map(|roll| roll_out(py, roll)).transpose()?;
            Ok((tiles_out(py, turn.open)?.into_any(), roll.map(Bound::into_any), turn.over, score))
        });
        seats.collect()
    }

    /// The fields of a `State`, from `open_tiles` to `boxes`.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (round, turn) = (&self.0, self.0.turn());
        let moves = turn.awaiting().map_or_else(Vec::new, |roll| round.rules().moves(turn.open, roll));
        let dice: Vec<u8> = round.rules().dice_options(turn.open).filter(|_| turn.roll.is_none()).collect();
        let boxes = each_out(py, round.seats().iter().map(|seat| seat.turn.open))?;
        let roll = turn.awaiting().map(|roll| roll_out(py, roll)).transpose()?;
        let (moves, dice, scores) =
            (each_out(py, moves)?, PyTuple::new(py, dice)?, PyTuple::new(py, round.scores())?);
        (boxes.get_item(round.seat())?, roll, moves, dice, round.seat(), boxes.len(), scores, boxes)
            .into_bound_py_any(py)
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, self.0.winners())
    }

    fn check_ready_to_roll(&self) -> PyResult<()> {
        self.0.ready_to_roll().map(drop).map_err(raise)
    }

    /// Plays a roll that is given as faces or as a total.
    fn roll<'py>(&self, roll: &Any<'py>) -> PyResult<(Self, Vec<Any<'py>>)> {
        let (rules, open) = (self.0.rules(), self.0.ready_to_roll().map_err(raise)?);
        let faces = faces_or_total(rules, roll, |total| rules.played_roll_totalling(open, total))?;
        self.acted(roll.py(), |round| round.roll(faces))
    }

    fn shut<'py>(&self, tiles: &Any<'py>) -> PyResult<(Self, Vec<Any<'py>>)> {
        // When no move is due, that is the thing to say, whatever the tiles are.
        let ids = if self.0.turn().awaiting().is_some() { tile_ids(tiles)? } else { Vec::new() };
        self.acted(tiles.py(), |round| round.shut(&ids))
    }
}
