//! What ending the turn costs.

use super::{Position, Space};

#[derive(Debug)]
pub(crate) enum Ending {
    /// The score itself.
    Score,
    /// One cost for each possible score, the scores rising.
    Listed(Vec<f64>),
}

impl Ending {
    #[inline]
    pub fn cost(&self, space: &Space, score: u64) -> f64 {
        match self {
            Self::Score => score as f64,
            Self::Listed(costs) => costs[space.rank(score)],
        }
    }

    /// Whether a lower score never costs more, so that any move is at least as good as none.
    pub fn rises_with_score(&self) -> bool {
        match self {
            Self::Score => true,
            Self::Listed(costs) => costs.is_sorted(),
        }
    }

    /// Writes the cost of ending in each position, over zeros.
    pub fn fill(&self, space: &Space, costs: &mut [f64]) {
        fill_scores(space, costs);
        if let Self::Listed(_) = self {
            costs.iter_mut().for_each(|score| *score = self.cost(space, *score as i64 as u64));
        }
    }
}

/// Every score is below 2^53, so a float holds it exactly.
fn fill_scores(space: &Space, scores: &mut [f64]) {
    let rules = space.rules();
    if !rules.scores_add_up() {
        return (0..)
            .zip(scores)
            .for_each(|(position, score): (Position, _)| *score = space.at(position).score() as f64);
    }
    let mut known = 1;
    for column in space.columns() {
        let (without, rest) = scores.split_at_mut(known);
        for (open_set, with) in column.open_sets().skip(1).zip(rest.chunks_mut(without.len())) {
            let alone = rules.score(open_set) as f64;
            with.iter_mut().zip(&*without).for_each(|(with, without)| *with = without + alone);
            known += without.len();
        }
    }
}
