//! The strategies that the engine plays itself.

use super::Preferences;
use crate::error::Result;
use crate::solve::walk::{Answer, Player};
use crate::solve::{At, Outcome, Policy, Position, Space};

#[derive(Clone, Copy)]
pub enum Strategy<'a> {
    Perfect(Policy<'a>),
    /// The first, the last, any or the preferred one of the moves, with [`crate::rules::Rules::plain_dice`].
    FirstMove,
    LastMove,
    AnyMove,
    Preferred(&'a Preferences),
}

impl Strategy<'_> {
    /// `None` for a shut box.
    pub(super) fn dice_at(&self, at: &At) -> Option<u8> {
        match self {
            Self::Perfect(policy) => policy.dice_at(at),
            _ => at.space.rules().plain_dice(at.open),
        }
    }

    /// Where its move leads, if there is one. Only `AnyMove` calls `draw`, for a number below its argument.
    #[inline]
    pub(super) fn pick(&self, at: &At, outcome: &Outcome, draw: impl FnOnce(u64) -> u64) -> Option<Position> {
        let mut afters = at.afters(outcome);
        match self {
            Self::Perfect(policy) => policy.move_at(at, outcome),
            Self::FirstMove => afters.next(),
            Self::LastMove => afters.last(),
            Self::Preferred(preferences) => preferences.pick(at, outcome),
            Self::AnyMove => match afters.clone().count() {
                0 => None,
                count => afters.nth(draw(count as u64) as usize),
            },
        }
    }

    /// The score of one turn. `next_way` is told how many dice are rolled, and says how all of them fall.
    pub(super) fn play(
        &self,
        space: &Space,
        mut next_way: impl FnMut(u8) -> u32,
        mut draw: impl FnMut(u64) -> u64,
    ) -> u64 {
        let mut at = space.at(space.full());
        while let Some(count) = self.dice_at(&at) {
            match self.pick(&at, space.outcome_of_way(count, next_way(count)), &mut draw) {
                Some(after) => at = space.at(after),
                None => break,
            }
        }
        at.score()
    }
}

impl Player for Strategy<'_> {
    type DiceChances = [(u8, f64); 1];

    fn dice(&mut self, at: &At) -> Result<Self::DiceChances> {
        Ok([(self.dice_at(at).expect("a tile is open"), 1.0)])
    }

    fn answer(&mut self, at: &At, dice: u8, mut give: impl FnMut(Answer) -> Result<()>) -> Result<u32> {
        let Self::AnyMove = self else {
            let mut stuck_ways = 0;
            for outcome in at.space.outcomes(dice) {
                match self.pick(at, outcome, |_| 0) {
                    Some(after) => give(Answer::to(outcome, dice, after))?,
                    None => stuck_ways += outcome.ways(dice),
                }
            }
            return Ok(stuck_ways);
        };
        each_with_moves(at, dice, |outcome| {
            let ways = f64::from(outcome.ways(dice)) / at.afters(outcome).count() as f64;
            at.afters(outcome).try_for_each(|after| give(Answer { ways, ..Answer::to(outcome, dice, after) }))
        })
    }
}

/// Visits the outcomes that have a move, and returns the ways of those that have none.
pub(super) fn each_with_moves(
    at: &At,
    dice: u8,
    mut visit: impl FnMut(&Outcome) -> Result<()>,
) -> Result<u32> {
    let mut stuck_ways = 0;
    for outcome in at.space.outcomes(dice) {
        match at.afters(outcome).next() {
            Some(_) => visit(outcome)?,
            None => stuck_ways += outcome.ways(dice),
        }
    }
    Ok(stuck_ways)
}
