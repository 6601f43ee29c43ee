//! Values as exact fractions.
//!
//! A turn with n tiles open has at most n rolls, so with every payoff multiplied by ways^n, all values are
//! whole numbers and every division in the recurrence comes out even.

use std::sync::Arc;

use num_bigint::BigInt;

use super::fill_scores;
use super::plain::{Cost, solve_position};
use crate::error::{Error, Result};
use crate::table::Table;
use crate::tiles::Tiles;
use crate::work::Work;

const MAX_TILES: usize = 16;
const POSITIONS_PER_REPORT: u32 = 1024;

impl Cost for i128 {
    fn mean<'a>(terms: impl Iterator<Item = (u32, &'a Self)>, all_ways: u32) -> Self {
        terms.map(|(ways, cost)| Self::from(ways) * cost).sum::<Self>() / Self::from(all_ways)
    }
}

impl Cost for BigInt {
    fn mean<'a>(terms: impl Iterator<Item = (u32, &'a Self)>, all_ways: u32) -> Self {
        terms.map(|(ways, cost)| cost * ways).sum::<Self>() / all_ways
    }
}

enum Scaled {
    Narrow(Vec<i128>),
    Wide(Vec<BigInt>),
}

pub struct ExactValues {
    table: Arc<Table>,
    costs: Scaled,
    /// What a scaled cost is divided by to give the value; negative where the value is a payoff.
    scale: BigInt,
}

impl ExactValues {
    /// Solves for the highest mean of `payoffs`, one for each possible score, or else the lowest mean score.
    pub fn solve(table: Arc<Table>, payoffs: Option<&[BigInt]>, work: Work) -> Result<Self> {
        let rules = table.rules();
        let tiles = rules.tiles.len();
        if tiles > MAX_TILES {
            return Err(Error::OutOfRange(format!(
                "exact fractions cover up to {MAX_TILES} tiles, not {tiles}"
            )));
        }
        let mut scale = BigInt::from(rules.dice.ways()).pow(tiles as u32);
        let endings: Vec<BigInt> = match payoffs {
            None => table.scores().iter().map(|score| score * &scale).collect(),
            Some(payoffs) => {
                table.check_one_each(payoffs)?;
                scale = -scale;
                payoffs.iter().map(|payoff| payoff * &scale).collect()
            }
        };
        // Before the division, a mean is `ways` times as large as its terms.
        let room = u64::from(i128::BITS - 2 - rules.dice.ways().ilog2());
        let narrow = endings.iter().map(|cost| i128::try_from(cost).ok().filter(|_| cost.bits() <= room));
        let costs = match narrow.collect::<Option<Vec<_>>>() {
            Some(endings) => Scaled::Narrow(solve_all(&table, &endings, work)?),
            None => Scaled::Wide(solve_all(&table, &endings, work)?),
        };
        Ok(Self { table, costs, scale })
    }

    /// The value as a numerator and a denominator, not in lowest terms.
    pub fn value(&self, open: Tiles) -> (BigInt, BigInt) {
        let position = self.table.position(open) as usize;
        let cost = match &self.costs {
            Scaled::Narrow(costs) => costs[position].into(),
            Scaled::Wide(costs) => costs[position].clone(),
        };
        (cost, self.scale.clone())
    }
}

fn solve_all<C: Cost>(table: &Table, endings: &[C], work: Work) -> Result<Vec<C>> {
    let mut score_of = vec![0.0; table.positions()];
    fill_scores(table, &mut score_of);
    let mut costs: Vec<C> = score_of.iter().map(|&score| endings[table.rank(score as u64)].clone()).collect();
    for position in 1..=table.full() {
        solve_position(table, &mut costs, position);
        if position % POSITIONS_PER_REPORT == 0 {
            work.report(f64::from(position) / f64::from(table.full()))?;
        }
    }
    Ok(costs)
}
