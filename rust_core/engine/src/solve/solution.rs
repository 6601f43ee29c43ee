//! A box solved for one goal: its values, its choices, and what comes of them.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use num_bigint::BigInt;

use super::{ExactValues, Goal, Policy, Position, Space, Values, exact, follow};
use crate::error::Result;
use crate::rules::{Roll, Tiles};
use crate::work::{Work, push};

#[derive(Debug)]
pub struct Solution {
    values: Values,
    /// The values for the lowest score, which settle ties for other goals. Solved when first needed.
    lowest_score: OnceLock<Values>,
}

/// What to do in one position, and after one roll in it.
pub struct Row {
    pub position: Position,
    pub value: f64,
    pub best_dice: u8,
    /// Its place in the list of rolls.
    pub roll: u16,
    /// The tiles to shut, and the value after that.
    pub best_move: Option<(Tiles, f64)>,
}

impl Solution {
    pub fn new(space: Arc<Space>, goal: Goal, work: Work) -> Result<Self> {
        Ok(Self { values: Values::solve(space, goal, work)?, lowest_score: OnceLock::new() })
    }

    pub fn space(&self) -> &Arc<Space> {
        &self.values.space
    }

    /// The mean score, or mean payoff, with these tiles open before a roll.
    pub fn value(&self, open: Tiles) -> f64 {
        self.value_at(self.space().position(open))
    }

    fn value_at(&self, position: Position) -> f64 {
        self.values.as_value(self.values.cost(position))
    }

    /// The same as a numerator and a denominator. `known` must be for this solution's goal.
    pub fn exact(&self, known: &mut ExactValues, open: Tiles, work: Work) -> Result<(BigInt, BigInt)> {
        known.value(&self.values, self.space().position(open), work)
    }

    /// The way to play, if that needs no more solving.
    pub fn ready_policy(&self) -> Option<Policy<'_>> {
        let lowest_score = self.lowest_score.get();
        (self.values.is_for_the_score() || lowest_score.is_some())
            .then_some(Policy { values: &self.values, lowest_score })
    }

    pub fn policy(&self, work: Work) -> Result<Policy<'_>> {
        if let Some(policy) = self.ready_policy() {
            return Ok(policy);
        }
        let lowest = Values::solve(self.space().clone(), Goal::Score, work)?;
        Ok(Policy { values: &self.values, lowest_score: Some(self.lowest_score.get_or_init(|| lowest)) })
    }

    /// Each final score that can come of playing on from `open`, rising, with its chance.
    pub fn distribution(&self, open: Tiles, work: Work) -> Result<Vec<(u64, f64)>> {
        follow::distribution(Level::new(), self.policy(work)?, self.space().position(open), work)
    }

    /// The chance of every possible score, as numerators and their one denominator.
    pub fn exact_distribution(&self, open: Tiles, work: Work) -> Result<(Vec<BigInt>, BigInt)> {
        exact::distribution(self.policy(work)?, self.space().position(open), work)
    }

    /// The whole strategy, from the full box down: a row for each of the `rolls` that each position allows.
    /// Each roll comes with whether one die can make it, and whether all the dice can.
    pub fn rows(&self, rolls: &[(Roll, [bool; 2])], work: Work) -> Result<Vec<Row>> {
        let (space, policy, mut rows) = (self.space(), self.policy(work)?, Vec::new());
        let outcomes: Vec<_> = rolls.iter().map(|&(roll, made_by)| (space.outcome(roll), made_by)).collect();
        for position in (1..=space.full()).rev() {
            work.report(1.0 - f64::from(position) / f64::from(space.full()))?;
            let (at, value) = (space.at(position), self.value_at(position));
            let best_dice = policy.dice_at(&at).expect("a tile is open");
            for (roll, (outcome, made_by)) in (0..).zip(&outcomes) {
                if at.dice_options().any(|dice| made_by[usize::from(dice > 1)]) {
                    let after = policy.move_at(&at, outcome);
                    let best_move = after.map(|after| (space.shut(position, after), self.value_at(after)));
                    push(&mut rows, Row { position, value, best_dice, roll, best_move })?;
                }
            }
        }
        Ok(rows)
    }
}
