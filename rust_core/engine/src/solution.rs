//! A solved game: the value of every position for one goal.

use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};
use crate::policy::Policy;
use crate::solver::{Costs, Ending, cost_of_rolling};
use crate::table::{Position, Table};
use crate::tiles::Tiles;
use crate::work::Work;

/// Values this close, relative to their size, are tied.
const TIE: f64 = 1e-12;
/// Leaves room to add up all the ways of a roll without overflow.
const MAX_PAYOFF: f64 = 1e300;

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The lowest mean score.
    Score,
    /// The highest mean of these payoffs, one for each of [`crate::Rules::possible_scores`].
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
    lowest_score: OnceLock<Arc<Solution>>,
}

pub(crate) fn check_one_each(payoffs: usize, scores: &[u64]) -> Result<()> {
    if payoffs == scores.len() {
        return Ok(());
    }
    Err(Error::OutOfRange(format!("these rules have {} possible scores, not {payoffs}", scores.len())))
}

impl Goal {
    fn ending(self, table: &Table) -> Result<Ending> {
        let Self::Payoffs(payoffs) = self else { return Ok(Ending::Score) };
        let scores = table.rules().possible_scores();
        check_one_each(payoffs.len(), &scores)?;
        if let Some(bad) = payoffs.iter().position(|payoff| payoff.is_nan() || payoff.abs() > MAX_PAYOFF) {
            return Err(Error::OutOfRange(format!(
                "the payoff for a score of {} is {:e}, but it must be a number from -{MAX_PAYOFF:e} to {MAX_PAYOFF:e}",
                scores[bad], payoffs[bad]
            )));
        }
        Ok(Ending::Listed { scores, costs: payoffs.into_iter().map(|payoff| 0.0 - payoff).collect() })
    }
}

impl Solution {
    pub fn new(table: Arc<Table>, goal: Goal, work: Work) -> Result<Self> {
        let ending = goal.ending(&table)?;
        let least_size = match &ending {
            Ending::Listed { costs, .. }
                if costs.iter().any(|&c| c < 0.0) && costs.iter().any(|&c| c > 0.0) =>
            {
                costs.iter().fold(0.0, |largest, cost| cost.abs().max(largest))
            }
            _ => 0.0,
        };
        let costs = Costs::solve(&table, &ending, work)?;
        Ok(Self { table, ending, costs, least_size, lowest_score: OnceLock::new() })
    }

    /// Lends a solution for the lowest score under the same rules, to save solving it again.
    pub(crate) fn settling_ties_by(self, lowest_score: Arc<Self>) -> Self {
        Self { lowest_score: lowest_score.into(), ..self }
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
            Ending::Listed { .. } => self.lowest_score.get().map(|lowest| Policy::new(self, Some(lowest))),
        }
    }

    pub fn policy(&self, work: Work) -> Result<Policy<'_>> {
        if let Some(policy) = self.ready_policy() {
            return Ok(policy);
        }
        let lowest = Arc::new(Self::new(self.table.clone(), Goal::Score, work)?);
        Ok(Policy::new(self, Some(self.lowest_score.get_or_init(|| lowest))))
    }

    pub(crate) fn cost(&self, position: Position) -> f64 {
        self.costs[position as usize]
    }

    pub(crate) fn cost_of_rolling(&self, position: Position, dice: u8) -> f64 {
        let stuck = self.ending.cost(self.table.score(position));
        cost_of_rolling(&self.table, &self.costs, position, &stuck, dice)
    }

    pub(crate) fn as_value(&self, cost: f64) -> f64 {
        match self.ending {
            Ending::Score => cost,
            Ending::Listed { .. } => 0.0 - cost,
        }
    }

    pub(crate) fn tied(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= TIE * a.abs().max(b.abs()).max(self.least_size)
    }

    /// How much worse `cost` is than `least`: exactly 0 if they are tied.
    pub(crate) fn loss(&self, cost: f64, least: f64) -> f64 {
        if self.tied(cost, least) { 0.0 } else { (cost - least).max(0.0) }
    }
}
