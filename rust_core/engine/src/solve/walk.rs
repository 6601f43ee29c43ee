//! Following a player through every turn that it can have, weighing each by its chance.

use super::plain::POSITIONS_PER_REPORT;
use super::{At, Outcome, Policy, Position, Space};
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
    /// The dice for a position that has a tile open.
    fn dice(&mut self, at: &At) -> Result<u8>;
    /// Gives each move that the player makes. Returns how many ways leave it no move.
    fn answer(&mut self, at: &At, dice: u8, give: impl FnMut(Answer) -> Result<()>) -> Result<u32>;
}

/// [`Player::answer`], for a player who picks one move, if there is any, for each outcome.
#[inline(always)]
pub(crate) fn answer_each(
    at: &At,
    dice: u8,
    pick: impl Fn(&Outcome) -> Option<Position>,
    mut give: impl FnMut(Answer) -> Result<()>,
) -> Result<u32> {
    let mut stuck_ways = 0;
    for outcome in at.space.outcomes(dice) {
        match pick(outcome) {
            Some(after) => give(Answer::to(outcome, dice, after))?,
            None => stuck_ways += outcome.ways(dice),
        }
    }
    Ok(stuck_ways)
}

impl Player for Policy<'_> {
    fn dice(&mut self, at: &At) -> Result<u8> {
        Ok(self.dice_at(at).expect("a tile is open"))
    }

    #[inline]
    fn answer(&mut self, at: &At, dice: u8, give: impl FnMut(Answer) -> Result<()>) -> Result<u32> {
        answer_each(at, dice, |outcome| self.move_at(at, outcome), give)
    }
}

/// A choice that a player makes.
pub(crate) enum Met {
    Dice(u8),
    Move(Answer),
}

/// Each final score that the player can reach from `start`, rising, with its chance.
///
/// `meet` hears of each choice, with the chance that a turn comes to it.
pub(crate) fn walk(
    space: &Space,
    player: &mut impl Player,
    start: Position,
    work: Work,
    mut meet: impl FnMut(&At, Met, f64) -> Result<()>,
) -> Result<Vec<(u64, f64)>> {
    let scores = space.scores();
    let all_ways = f64::from(space.rules().dice().ways());
    let mut endings = vec![Sum::default(); scores.len()];
    let mut reached: Vec<f64> = zeros(start as usize + 1)?;
    reached[start as usize] = 1.0;
    for position in (1..=start).rev() {
        if position % POSITIONS_PER_REPORT == 0 {
            work.report(1.0 - f64::from(position) / f64::from(start))?;
        }
        let chance = reached[position as usize];
        if chance == 0.0 {
            continue;
        }
        let at = space.at(position);
        let dice = player.dice(&at)?;
        meet(&at, Met::Dice(dice), chance)?;
        let chance_of_a_way = chance / all_ways;
        let stuck_ways = player.answer(&at, dice, |answer| {
            let chance = chance_of_a_way * answer.ways;
            reached[answer.after as usize] += chance;
            meet(&at, Met::Move(answer), chance)
        })?;
        endings[space.rank(at.score())].add(chance_of_a_way * f64::from(stuck_ways));
    }
    endings[0].add(reached[0]);
    let chances = scores.iter().copied().zip(endings.iter().map(Sum::total));
    Ok(chances.filter(|&(_, chance)| chance > 0.0).collect())
}

/// [`walk`], for the scores alone.
pub(crate) fn distribution(
    space: &Space,
    mut player: impl Player,
    start: Position,
    work: Work,
) -> Result<Vec<(u64, f64)>> {
    walk(space, &mut player, start, work, |_, _, _| Ok(()))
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
