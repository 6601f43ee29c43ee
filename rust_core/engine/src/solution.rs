//! A solved game: the value of every position for one goal.

use std::sync::{Arc, OnceLock};

use crate::error::Result;
use crate::policy::Policy;
use crate::solver::{Costs, Ending, cost_of_rolling};
use crate::table::{Position, Table};
use crate::tiles::Tiles;
use crate::work::Work;

/// Values this close, relative to their size, are tied.
pub const TIE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The lowest mean score.
    Score,
    /// The highest mean of these payoffs, one for each of [`crate::Rules::possible_scores`].
    /// They must be finite, and small enough to be multiplied by the ways of the dice.
    Payoffs(Vec<f64>),
}

#[derive(Debug)]
pub struct Solution {
    table: Arc<Table>,
    ending: Ending,
    costs: Costs,
    /// Where payoffs differ in sign, values can cancel, and the largest payoff sets the size of a tie.
    least_size: f64,
    /// The solution for the lowest score, which settles ties for other goals. Solved when first needed.
    lowest_score: OnceLock<Box<Solution>>,
}

impl Goal {
    fn ending(self, table: &Table) -> Result<Ending> {
        let Self::Payoffs(payoffs) = self else { return Ok(Ending::Score) };
        table.check_one_each(&payoffs)?;
        Ok(Ending::Listed(payoffs.into_iter().map(|payoff| 0.0 - payoff).collect()))
    }
}

impl Solution {
    pub fn new(table: Arc<Table>, goal: Goal, work: Work) -> Result<Self> {
        let ending = goal.ending(&table)?;
        let least_size = match &ending {
            Ending::Listed(costs) if costs.iter().any(|&c| c < 0.0) && costs.iter().any(|&c| c > 0.0) => {
                costs.iter().fold(0.0, |largest, cost| cost.abs().max(largest))
            }
            _ => 0.0,
        };
        let costs = Costs::solve(&table, &ending, work)?;
        Ok(Self { table, ending, costs, least_size, lowest_score: OnceLock::new() })
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// The mean score, or mean payoff, with these tiles open before a roll.
    pub fn value(&self, open: Tiles) -> f64 {
        self.as_value(self.cost(self.table.position(open)))
    }

    /// The way to play, if that needs no more solving.
    pub fn ready_policy(&self) -> Option<Policy<'_>> {
        match self.ending {
            Ending::Score => Some(Policy::new(self, None)),
            Ending::Listed(_) => self.lowest_score.get().map(|lowest| Policy::new(self, Some(lowest))),
        }
    }

    pub fn policy(&self, work: Work) -> Result<Policy<'_>> {
        if let Some(policy) = self.ready_policy() {
            return Ok(policy);
        }
        let lowest = Box::new(Self::new(self.table.clone(), Goal::Score, work)?);
        Ok(Policy::new(self, Some(self.lowest_score.get_or_init(|| lowest))))
    }

    pub(crate) fn cost(&self, position: Position) -> f64 {
        self.costs[position as usize]
    }

    pub(crate) fn cost_of_rolling(&self, position: Position, dice: u8) -> f64 {
        let stuck = self.ending.cost(&self.table, self.table.score(position));
        cost_of_rolling(&self.table, &self.costs, position, &stuck, dice)
    }

    pub(crate) fn as_value(&self, cost: f64) -> f64 {
        match self.ending {
            Ending::Score => cost,
            Ending::Listed(_) => 0.0 - cost,
        }
    }

    pub(crate) fn tied(&self, a: f64, b: f64) -> bool {
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        (a - b).abs() <= TIE * greater(greater(a.abs(), b.abs()), self.least_size)
    }

    /// How much worse `cost` is than `least`: exactly 0 if they are tied.
    pub(crate) fn loss(&self, cost: f64, least: f64) -> f64 {
        if self.tied(cost, least) { 0.0 } else { (cost - least).max(0.0) }
    }
}
