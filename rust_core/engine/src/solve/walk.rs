//! Following a player through every turn that it can have, weighing each by its chance.

use super::plain::POSITIONS_PER_REPORT;
use super::{At, Outcome, Position, Space};
use crate::error::Result;
use crate::rules::Roll;
use crate::work::{Work, zeros};

/// Where a move leads, a roll that it answers, and in how many of the ways of the dice it is made.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub after: Position,
    pub roll: Roll,
    pub ways: f64,
}

impl Answer {
    /// The answer to every roll of an outcome.
    #[inline]
    pub fn to(outcome: &Outcome, dice: u8, after: Position) -> Self {
        Self { after, roll: outcome.roll_of(dice), ways: outcome.ways(dice).into() }
    }
}

/// What the walk needs to know of a player.
pub(crate) trait Player {
    type DiceChances: IntoIterator<Item = (u8, f64)>;
    /// Each number of dice that it may roll in a position that has a tile open, and the chance that it does.
    fn dice(&mut self, at: &At) -> Result<Self::DiceChances>;
    /// Gives each move that the player makes. Returns how many ways leave it no move.
    fn answer(&mut self, at: &At, dice: u8, give: impl FnMut(Answer) -> Result<()>) -> Result<u32>;
}

/// A choice that a player makes.
pub(crate) enum Met {
    Dice(u8),
    Move(Answer),
}

impl Met {
    /// A player forfeits its turn by rolling no dice, or by shutting no tiles when it has a move.
    pub fn is_forfeit(&self, at: &At) -> bool {
        match self {
            Self::Dice(dice) => *dice == 0,
            Self::Move(answer) => answer.after == at.position,
        }
    }
}

/// How the turns end that are not forfeited.
#[derive(Clone, Debug, PartialEq)]
pub struct Endings {
    /// Each final score that can be made, rising, with its chance.
    pub by_score: Vec<(u64, f64)>,
    /// The chance of ending in each position.
    pub by_position: Vec<f64>,
}

/// Follows the player from `start`. `meet` hears of each choice, with the chance that a turn comes to it.
pub(crate) fn walk(
    space: &Space,
    player: &mut impl Player,
    start: Position,
    work: Work,
    mut meet: impl FnMut(&At, Met, f64) -> Result<()>,
) -> Result<Endings> {
    let all_ways = f64::from(space.rules().dice().ways());
    carry(space, start, work, |at, chance, reached| {
        let mut stuck_ways = 0.0;
        for (dice, dice_chance) in player.dice(at)? {
            meet(at, Met::Dice(dice), chance * dice_chance)?;
            if Met::Dice(dice).is_forfeit(at) {
                continue;
            }
            let chance_of_a_way = chance * dice_chance / all_ways;
            let stuck = player.answer(at, dice, |answer| {
                let chance = chance_of_a_way * answer.ways;
                // A forfeit's chance goes back to this position, which is not visited again.
                reached[answer.after as usize] += chance;
                meet(at, Met::Move(answer), chance)
            })?;
            stuck_ways += dice_chance * f64::from(stuck);
        }
        Ok(stuck_ways)
    })
}

/// Carries the chance of reaching each position down from `start`.
///
/// `pass_on` adds a position's chance to those that it leads to, and returns how many ways leave it no move.
pub(super) fn carry(
    space: &Space,
    start: Position,
    work: Work,
    mut pass_on: impl FnMut(&At, f64, &mut [f64]) -> Result<f64>,
) -> Result<Endings> {
    let all_ways = f64::from(space.rules().dice().ways());
    let mut endings = vec![Sum::default(); space.scores().len()];
    let mut reached: Vec<f64> = zeros(start as usize + 1)?;
    reached[start as usize] = 1.0;
    for position in (1..=start).rev() {
        if position % POSITIONS_PER_REPORT == 0 {
            work.report(1.0 - f64::from(position) / f64::from(start))?;
        }
        let chance = reached[position as usize];
        if chance != 0.0 {
            let at = space.at(position);
            let stuck_ways = pass_on(&at, chance, &mut reached)?;
            // Nothing more can reach this position, so its place is free for the chance of ending in it.
            reached[position as usize] = chance / all_ways * stuck_ways;
            endings[space.rank(at.score())].add(reached[position as usize]);
        }
    }
    endings[0].add(reached[0]);
    Ok(Endings { by_score: chances_by_score(space, &endings), by_position: reached })
}

/// The scores that can be made, from a sum for each possible one.
pub(super) fn chances_by_score(space: &Space, endings: &[Sum]) -> Vec<(u64, f64)> {
    let chances = space.scores().iter().copied().zip(endings.iter().map(Sum::total));
    chances.filter(|&(_, chance)| chance > 0.0).collect()
}

/// Kahan's sum, which keeps millions of small chances accurate.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    rounded: f64,
    excess: f64,
}

impl Sum {
    pub fn add(&mut self, term: f64) {
        let (before, term) = (self.rounded, term - self.excess);
        self.rounded += term;
        self.excess = (self.rounded - before) - term;
    }

    pub fn total(&self) -> f64 {
        self.rounded
    }
}
