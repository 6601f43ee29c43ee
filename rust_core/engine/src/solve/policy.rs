//! Perfect play: the choices that a goal's values call for, with ties settled.

use super::{At, Outcome, Position, Space, Values};
use crate::rules::{Roll, Tiles};

#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub(crate) values: &'a Values,
    /// The values for the lowest score, if that is not the goal itself.
    pub(super) lowest_score: Option<&'a Values>,
}

/// A choice, its value, and how much worse it is than the best one (exactly 0 for a tie).
pub type Ranked<T> = (T, f64, f64);

impl<'a> Policy<'a> {
    pub(crate) fn space(&self) -> &'a Space {
        &self.values.space
    }

    fn at(&self, open: Tiles) -> At<'a> {
        self.space().at(self.space().position(open))
    }

    pub fn best_move(&self, open: Tiles, roll: Roll) -> Option<Tiles> {
        let after = self.move_at(&self.at(open), self.space().outcome(roll))?;
        Some(open.without(self.space().tiles(after)))
    }

    pub fn best_dice(&self, open: Tiles) -> Option<u8> {
        self.dice_at(&self.at(open))
    }

    /// Every legal move, best first.
    pub fn ranked_moves(&self, open: Tiles, roll: Roll) -> Vec<Ranked<Tiles>> {
        let ranked = self.rank_moves(&self.at(open), self.space().outcome(roll)).into_iter();
        ranked.map(|(after, value, loss)| (open.without(self.space().tiles(after)), value, loss)).collect()
    }

    /// Every number of dice that may be rolled, best first.
    pub fn ranked_dice(&self, open: Tiles) -> Vec<Ranked<u8>> {
        let at = self.at(open);
        self.rank(at.dice_options().collect(), |values, dice| values.cost_of_rolling(&at, dice))
    }

    fn rank_moves(&self, at: &At, outcome: &Outcome) -> Vec<Ranked<Position>> {
        self.rank(at.afters(outcome).collect(), Values::cost)
    }

    /// Where the best move leads, if there is a move.
    #[inline(always)]
    pub(crate) fn move_at(&self, at: &At, outcome: &Outcome) -> Option<Position> {
        match self.values.least(at, outcome)? {
            (after, false) => Some(after),
            (_, true) => self.best(at.afters(outcome), Values::cost),
        }
    }

    #[inline]
    pub(crate) fn dice_at(&self, at: &At) -> Option<u8> {
        self.best(at.dice_options(), |values, dice| values.cost_of_rolling(at, dice))
    }

    /// The tie rule: best for the goal, then best for the score, then first.
    fn best<T: Copy>(
        &self,
        options: impl Iterator<Item = T> + Clone,
        cost: impl Fn(&Values, T) -> f64,
    ) -> Option<T> {
        let mut rest = options.clone();
        let first = rest.next()?;
        if rest.next().is_none() {
            return Some(first);
        }
        let mut tied = self.values.tied_for_best(options, &cost);
        match self.lowest_score {
            Some(lowest_score) => lowest_score.tied_for_best(tied, &cost).next(),
            None => tied.next(),
        }
    }

    fn rank<T: Copy + PartialEq>(
        &self,
        mut left: Vec<T>,
        cost: impl Fn(&Values, T) -> f64,
    ) -> Vec<Ranked<T>> {
        let least = left.iter().map(|&option| cost(self.values, option)).fold(f64::INFINITY, f64::min);
        let mut ranked = Vec::with_capacity(left.len());
        while let Some(best) = self.best(left.iter().copied(), &cost) {
            left.retain(|&option| option != best);
            let cost = cost(self.values, best);
            ranked.push((best, self.values.as_value(cost), self.values.loss(cost, least)));
        }
        ranked
    }
}
