//! The recurrence, one position at a time.
//!
//! A list of costs starts out holding what it costs to end the turn in each position, and is solved in place
//! from the shut box upwards.

use super::{At, Position, Space};
use crate::error::Result;
use crate::work::Work;

pub(super) const POSITIONS_PER_REPORT: Position = 1 << 12;

#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The mean cost of rolling `dice` and playing on perfectly, where `stuck` is the cost of having no move
/// and `costs` is solved below the position.
pub(super) fn cost_of_rolling(at: &At, costs: &[f64], stuck: f64, dice: u8) -> f64 {
    let sum = at.space.outcomes(dice).fold(0.0, |sum, outcome| {
        let least = at.afters(outcome).map(|after| costs[after as usize]).reduce(lesser);
        sum + f64::from(outcome.ways(dice)) * least.unwrap_or(stuck)
    });
    sum / f64::from(at.space.rules().dice().ways())
}

/// Replaces the cost of ending in a position by the cost of playing on from it.
pub(super) fn solve_position(space: &Space, costs: &mut [f64], position: Position) {
    let (at, stuck) = (space.at(position), costs[position as usize]);
    let least = at.dice_options().map(|dice| cost_of_rolling(&at, costs, stuck, dice)).reduce(lesser);
    costs[position as usize] = least.unwrap_or(stuck);
}

/// Solves these positions, which rise, and lead only to each other or to positions that are solved.
pub(super) fn solve_each(
    space: &Space,
    costs: &mut [f64],
    positions: impl Iterator<Item = Position>,
    work: Work,
) -> Result<()> {
    for (done, position) in (1..).zip(positions) {
        solve_position(space, costs, position);
        if done % POSITIONS_PER_REPORT == 0 {
            work.report(f64::from(position) / f64::from(space.full()))?;
        }
    }
    Ok(())
}
