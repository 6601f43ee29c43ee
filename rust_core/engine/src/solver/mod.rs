//! The dynamic programme: the least mean cost of every position.
//!
//! Every goal is a cost on the final score. A table starts out holding what it costs to end the turn in
//! each position, and is solved in place from the shut box upwards. `plain` states the recurrence,
//! `vector` computes it quickly in floats, by `block`s of `row`s,
//! and `exact` runs `plain` on whole numbers.

mod block;
mod exact;
mod plain;
mod row;
mod vector;

pub use exact::ExactValues;
pub(crate) use plain::{cost_of_rolling, lesser};
pub(crate) use vector::Costs;

use crate::table::{Position, Table};

/// What ending the turn costs.
#[derive(Debug)]
pub(crate) enum Ending {
    /// The score itself.
    Score,
    /// One cost for each possible score, the scores rising.
    Listed(Vec<f64>),
}

impl Ending {
    pub fn cost(&self, table: &Table, score: u64) -> f64 {
        match self {
            Self::Score => score as f64,
            Self::Listed(costs) => costs[table.rank(score)],
        }
    }

    /// Whether a lower score never costs more, so that any move is at least as good as none.
    fn rises_with_score(&self) -> bool {
        match self {
            Self::Score => true,
            Self::Listed(costs) => costs.is_sorted(),
        }
    }

    /// Writes the cost of ending in each position.
    fn fill(&self, table: &Table, costs: &mut [f64]) {
        fill_scores(table, costs);
        if let Self::Listed(_) = self {
            costs.iter_mut().for_each(|score| *score = self.cost(table, *score as i64 as u64));
        }
    }
}

/// Writes the score of each position. Every score is below 2^53, so a float holds it exactly.
fn fill_scores(table: &Table, scores: &mut [f64]) {
    if table.rules().scores_add_up() {
        for bit in 0..table.rules().tiles.len() {
            let alone = table.score(1 << bit) as f64;
            let (without, with) = scores.split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + alone);
        }
    } else {
        for (position, score) in scores.iter_mut().enumerate() {
            *score = table.score(position as Position) as f64;
        }
    }
}
