//! The value of every position for one goal.

use std::hint::select_unpredictable;
use std::sync::Arc;

use fearless_simd::Level;

use super::ending::Ending;
use super::padded::Padded;
use super::plain::{cost_of_rolling, lesser};
use super::{At, Outcome, Position, Space, costs};
use crate::error::Result;
use crate::work::Work;

/// Values this close, relative to their size, are tied.
pub const TIE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The lowest mean score.
    Score,
    /// The highest mean of these payoffs, one for each of [`crate::rules::Rules::possible_scores`].
    /// They must be finite, and small enough to be multiplied by the ways of the dice.
    Payoffs(Vec<f64>),
}

/// Inside the engine every goal is a cost to keep low: a score, or minus a payoff.
#[derive(Debug)]
pub(crate) struct Values {
    pub space: Arc<Space>,
    ending: Ending,
    costs: Padded<f64>,
    /// Where payoffs differ in sign, values can cancel, and the largest payoff sets the size of a tie.
    pub(super) least_size: f64,
}

impl Values {
    pub fn solve(space: Arc<Space>, goal: Goal, work: Work) -> Result<Self> {
        let ending = match goal {
            Goal::Score => Ending::Score,
            Goal::Payoffs(payoffs) => {
                space.check_one_each(&payoffs)?;
                Ending::Listed(payoffs.into_iter().map(|payoff| 0.0 - payoff).collect())
            }
        };
        let least_size = match &ending {
            Ending::Listed(costs) if costs.iter().any(|&c| c < 0.0) && costs.iter().any(|&c| c > 0.0) => {
                costs.iter().fold(0.0, |largest, cost| cost.abs().max(largest))
            }
            _ => 0.0,
        };
        let costs = costs::solve(Level::new(), &space, &ending, work)?;
        Ok(Self { space, ending, costs, least_size })
    }

    pub fn is_for_the_score(&self) -> bool {
        matches!(self.ending, Ending::Score)
    }

    #[inline(always)]
    pub fn cost(&self, position: Position) -> f64 {
        self.costs[position as usize]
    }

    #[inline(always)]
    pub(super) fn run_after(&self, first: Position, step: Position) -> &[f64] {
        self.costs.run_after(first, step)
    }

    pub fn cost_of_rolling(&self, at: &At, dice: u8) -> f64 {
        cost_of_rolling(at, &self.costs, self.ending.cost(&self.space, at.score()), dice)
    }

    /// A forfeited turn scores the full box.
    pub fn cost_of_forfeit(&self) -> f64 {
        self.ending.cost(&self.space, self.space.at(self.space.full()).score())
    }

    /// A cost as the mean score, or the mean payoff, that it stands for.
    pub fn as_value(&self, cost: f64) -> f64 {
        if self.is_for_the_score() { cost } else { 0.0 - cost }
    }

    #[inline(always)]
    pub fn tied(&self, a: f64, b: f64) -> bool {
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        (a - b).abs() <= TIE * greater(greater(a.abs(), b.abs()), self.least_size)
    }

    /// How much worse `cost` is than `least`: exactly 0 if they are tied.
    pub fn loss(&self, cost: f64, least: f64) -> f64 {
        if self.tied(cost, least) { 0.0 } else { (cost - least).max(0.0) }
    }

    /// Where the outcome's cheapest move leads, if it has a move, and whether another is tied with it.
    #[inline(always)]
    pub fn least(&self, at: &At, outcome: &Outcome) -> Option<(Position, bool)> {
        let (costs, mut afters) = (&*self.costs, at.afters(outcome));
        let mut best = afters.next()?;
        let (mut least, mut second) = (costs[best as usize], f64::INFINITY);
        for after in afters {
            let cost = costs[after as usize];
            best = select_unpredictable(cost < least, after, best);
            second = lesser(second, if cost > least { cost } else { least });
            least = lesser(least, cost);
        }
        Some((best, (second < f64::INFINITY) & self.tied(second, least)))
    }

    /// Those of the options that are tied for the least cost.
    pub fn tied_for_best<'a, T: Copy>(
        &'a self,
        options: impl Iterator<Item = T> + Clone + 'a,
        cost: &'a impl Fn(&Self, T) -> f64,
    ) -> impl Iterator<Item = T> + Clone + 'a {
        let least = options.clone().map(|option| cost(self, option)).fold(f64::INFINITY, f64::min);
        options.filter(move |&option| self.tied(cost(self, option), least))
    }
}
