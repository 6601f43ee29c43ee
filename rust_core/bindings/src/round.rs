//! The engine's round. Each action gives a new one, so Python can share and keep them freely.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutbox_engine::Error;
use shutbox_engine::play::{self as engine, Ending, Event, Order, Seat, SplitMix64, Turn};

use crate::convert::{
    Any, Tuple, each_out, faces_in, faces_or_total, open_in, open_or_full, raise, roll_out, tile_ids,
    tiles_out, whole,
};
use crate::rules::Rules;

#[pyclass(frozen, module = "shutbox._core")]
pub struct Round {
    round: engine::Round,
    /// What the action that gave this round brought about.
    events: Vec<Event>,
}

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
    fn without_events(round: shutbox_engine::Result<engine::Round>) -> PyResult<Self> {
        Ok(Self { round: round.map_err(raise)?, events: Vec::new() })
    }

    fn acted(
        &self,
        act: impl FnOnce(&mut engine::Round) -> shutbox_engine::Result<Vec<Event>>,
    ) -> PyResult<Self> {
        let mut round = self.round.clone();
        let events = act(&mut round).map_err(raise)?;
        Ok(Self { round, events })
    }
}

#[pymethods]
impl Round {
    #[new]
    fn new(rules: &Rules, in_rotation: bool, players: usize) -> PyResult<Self> {
        Self::without_events(engine::Round::new(rules.0, order(in_rotation), players))
    }

    #[staticmethod]
    fn after(rules: &Rules, players: usize, scores: Vec<u64>, open: Option<&Any>) -> PyResult<Self> {
        Self::without_events(engine::Round::after(rules.0, players, &scores, open_or_full(&rules.0, open)?))
    }

    /// Puts back what `seats` gave.
    #[staticmethod]
    fn resume(rules: &Rules, in_rotation: bool, seats: Vec<SeatParts>, seat: usize) -> PyResult<Self> {
        let seats = seats.into_iter().map(|(open, roll, over, score)| {
            let roll = roll.map(|roll| faces_in(&rules.0, &roll)).transpose()?;
            Ok(Seat { turn: Turn { open: open_in(&rules.0, &open)?, roll, over }, score })
        });
        Self::without_events(engine::Round::resume(
            rules.0,
            order(in_rotation),
            seats.collect::<PyResult<_>>()?,
            seat,
        ))
    }

    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Vec<SeatParts<'py>>> {
        let seats = self.round.seats().iter().map(|&Seat { turn, score }| {
            let roll = turn.roll.map(|roll| roll_out(py, roll)).transpose()?;
            Ok((tiles_out(py, turn.open)?.into_any(), roll.map(Bound::into_any), turn.over, score))
        });
        seats.collect()
    }

    /// The fields of a `State`, from `open_tiles` to `boxes`.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (round, turn) = (&self.round, self.round.turn());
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
        self.round.is_over()
    }

    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, self.round.winners())
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.events.iter().map(|event| event_out(py, event.clone())).collect()
    }

    /// Rolls `count` seeded dice, or the most allowed. Gives the faces, and the generator's state after them.
    fn throw<'py>(
        &self,
        py: Python<'py>,
        count: Option<&Any>,
        state: u64,
    ) -> PyResult<(Self, Tuple<'py>, u64)> {
        let (rules, open) = (self.round.rules(), self.round.ready_to_roll().map_err(raise)?);
        let count = match count {
            Some(count) => whole(count, "the number of dice", Error::IllegalMove)?,
            None => rules.dice_options(open).max().map_or(0, i64::from),
        };
        let mut generator = SplitMix64 { state };
        let faces = generator.roll(rules.dice(), rules.check_dice(open, count).map_err(raise)?);
        Ok((self.acted(|round| round.roll(faces))?, roll_out(py, faces)?, generator.state))
    }

    /// Plays a roll that is given as faces or as a total, and gives its faces.
    fn roll<'py>(&self, roll: &Any<'py>) -> PyResult<(Self, Tuple<'py>)> {
        let (rules, open) = (self.round.rules(), self.round.ready_to_roll().map_err(raise)?);
        let faces = faces_or_total(rules, roll, |total| rules.played_roll_totalling(open, total))?;
        Ok((self.acted(|round| round.roll(faces))?, roll_out(roll.py(), faces)?))
    }

    /// Shuts the tiles, and gives them in order.
    fn shut<'py>(&self, tiles: &Any<'py>) -> PyResult<(Self, Tuple<'py>)> {
        // When no move is due, that is the thing to say, whatever the tiles are.
        let ids = if self.round.turn().awaiting().is_some() { tile_ids(tiles)? } else { Vec::new() };
        let after = self.acted(|round| round.shut(&ids))?;
        let shut = self.round.turn().open.without(after.round.seats()[self.round.seat()].turn.open);
        Ok((after, tiles_out(tiles.py(), shut)?))
    }
}
