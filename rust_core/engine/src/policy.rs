//! Perfect play: a solution's choices, with ties settled.

use crate::dice::Roll;
use crate::error::Result;
use crate::solution::Solution;
use crate::strategy::Strategy;
use crate::table::{Outcome, Position, Table};
use crate::tiles::Tiles;
use crate::walk::walk;
use crate::work::Work;

#[derive(Clone, Copy)]
pub struct Policy<'a> {
    solution: &'a Solution,
    lowest_score: Option<&'a Solution>,
}

/// A choice, its value, and how much worse it is than the best one (exactly 0 for a tie).
pub type Ranked<T> = (T, f64, f64);

impl<'a> Policy<'a> {
    pub(crate) fn new(solution: &'a Solution, lowest_score: Option<&'a Solution>) -> Self {
        Self { solution, lowest_score }
    }

    pub(crate) fn solution(&self) -> &'a Solution {
        self.solution
    }

    pub(crate) fn table(&self) -> &'a Table {
        self.solution.table()
    }

    pub fn best_move(&self, open: Tiles, roll: Roll) -> Option<Tiles> {
        let table = self.table();
        self.move_at(table.position(open), table.outcome(roll)).map(|shut| table.tiles(shut))
    }

    pub fn best_dice(&self, open: Tiles) -> Option<u8> {
        self.dice_at(self.table().position(open))
    }

    /// Every legal move, best first.
    pub fn ranked_moves(&self, open: Tiles, roll: Roll) -> Vec<Ranked<Tiles>> {
        let table = self.table();
        let ranked = self.rank_moves(table.position(open), table.outcome(roll));
        ranked.into_iter().map(|(shut, value, loss)| (table.tiles(shut), value, loss)).collect()
    }

    /// Every number of dice that may be rolled, best first.
    pub fn ranked_dice(&self, open: Tiles) -> Vec<Ranked<u8>> {
        let position = self.table().position(open);
        let options = self.table().dice_options(position).collect();
        self.rank(options, |solution, dice| solution.cost_of_rolling(position, dice))
    }

    /// Each final score that can come of playing on from `open`, rising, with its chance.
    pub fn distribution(self, open: Tiles, work: Work) -> Result<Vec<(u64, f64)>> {
        let table = self.table();
        walk(table, &mut Strategy::Perfect(self), table.position(open), work, |_| Ok(()))
    }

    pub(crate) fn rank_moves(&self, position: Position, outcome: &Outcome) -> Vec<Ranked<Position>> {
        self.rank(self.table().moves(position, outcome).collect(), |solution, shut| {
            solution.cost(position ^ shut)
        })
    }

    pub(crate) fn move_at(&self, position: Position, outcome: &Outcome) -> Option<Position> {
        self.best(self.table().moves(position, outcome), |solution, shut| solution.cost(position ^ shut))
    }

    pub(crate) fn dice_at(&self, position: Position) -> Option<u8> {
        self.best(self.table().dice_options(position), |solution, dice| {
            solution.cost_of_rolling(position, dice)
        })
    }

    /// The tie rule: best for the goal, then best for the score, then first.
    fn best<T: Copy>(
        &self,
        options: impl Iterator<Item = T> + Clone,
        cost: impl Fn(&Solution, T) -> f64,
    ) -> Option<T> {
        let mut rest = options.clone();
        let first = rest.next()?;
        if rest.next().is_none() {
            return Some(first);
        }
        let mut tied = tied_for_best(self.solution, options, &cost);
        match self.lowest_score {
            Some(lowest_score) => tied_for_best(lowest_score, tied, &cost).next(),
            None => tied.next(),
        }
    }

    fn rank<T: Copy + PartialEq>(
        &self,
        mut left: Vec<T>,
        cost: impl Fn(&Solution, T) -> f64,
    ) -> Vec<Ranked<T>> {
        let least = left.iter().map(|&option| cost(self.solution, option)).fold(f64::INFINITY, f64::min);
        let mut ranked = Vec::with_capacity(left.len());
        while let Some(best) = self.best(left.iter().copied(), &cost) {
            left.retain(|&option| option != best);
            let cost = cost(self.solution, best);
            ranked.push((best, self.solution.as_value(cost), self.solution.loss(cost, least)));
        }
        ranked
    }
}

fn tied_for_best<'a, T: Copy>(
    solution: &'a Solution,
    options: impl Iterator<Item = T> + Clone + 'a,
    cost: &'a impl Fn(&Solution, T) -> f64,
) -> impl Iterator<Item = T> + Clone + 'a {
    let least = options.clone().map(|option| cost(solution, option)).fold(f64::INFINITY, f64::min);
    options.filter(move |&option| solution.tied(cost(solution, option), least))
}
