//! Values and chances as exact fractions.
//!
//! A turn with n tiles open has at most n rolls, so with every payoff multiplied by ways^n, all values are
//! whole numbers and every division in the recurrence comes out even.
//!
//! The floats are right to within a tie, so a choice that they put behind another is truly worse. Only the
//! choices that they leave tied for best are worked out, and only in the positions that those lead to.

use fearless_simd::{Level, dispatch};
use num_bigint::BigInt;

use super::choose::Chooser;
use super::plain::POSITIONS_PER_REPORT;
use super::{At, Policy, Position, Space, Values};
use crate::error::Result;
use crate::work::{Work, filled};

const MAX_TILES: u32 = 16;
/// In place of a step, where the moves have to be looked at. No move shuts all of 16 tiles.
const UNCLEAR: u16 = u16::MAX;

/// The ways of the dice, ready to divide a multiple of them by a shift and a multiplication.
#[derive(Clone, Copy)]
struct Divisor {
    ways: u32,
    /// Times the odd part of `ways`, this is 1 modulo 2^128.
    inverse: i128,
}

impl Divisor {
    fn new(ways: u32) -> Self {
        // Newton's method doubles the number of right bits each time.
        let odd = i128::from(ways >> ways.trailing_zeros());
        let better = |guess: i128, _| guess.wrapping_mul(2i128.wrapping_sub(odd.wrapping_mul(guess)));
        Self { ways, inverse: (0..i128::BITS.ilog2()).fold(1, better) }
    }
}

/// A whole number that costs can be averaged in.
trait Whole: Clone + Default + Ord {
    fn add_times(&mut self, other: &Self, times: u32);
    fn divided(self, by: Divisor) -> Self;
}

impl Whole for i128 {
    fn add_times(&mut self, other: &Self, times: u32) {
        *self += other * Self::from(times);
    }

    fn divided(self, by: Divisor) -> Self {
        (self >> by.ways.trailing_zeros()).wrapping_mul(by.inverse)
    }
}

impl Whole for BigInt {
    fn add_times(&mut self, other: &Self, times: u32) {
        *self += other * times;
    }

    fn divided(self, by: Divisor) -> Self {
        self / by.ways
    }
}

/// The scaled costs that are known so far.
struct Known<C> {
    /// Of ending with each possible score.
    endings: Vec<C>,
    costs: Vec<C>,
    /// For each position, one more than the place of its cost in `costs`, or 0.
    places: Vec<u32>,
    /// As [`clear_steps`] gives them.
    steps: Vec<u16>,
    ways: Divisor,
}

impl<C: Whole> Known<C> {
    fn new(space: &Space, endings: Vec<C>) -> Self {
        let ways = Divisor::new(space.rules().dice().ways());
        Self { endings, costs: Vec::new(), places: vec![0; space.positions()], steps: Vec::new(), ways }
    }

    fn cost(&mut self, values: &Values, position: Position, work: &Work) -> Result<C> {
        if self.steps.is_empty() {
            self.steps = clear_steps(values)?;
        }
        self.place(values, position, work).map(|place| self.costs[place].clone())
    }

    /// The place of a position's cost in `costs`.
    #[inline(always)]
    fn place(&mut self, values: &Values, position: Position, work: &Work) -> Result<usize> {
        if self.places[position as usize] == 0 {
            self.solve(values, position, work)?;
        }
        Ok(self.places[position as usize] as usize - 1)
    }

    fn solve(&mut self, values: &Values, position: Position, work: &Work) -> Result<()> {
        let at = values.space.at(position);
        let ending = values.space.rank(at.score());
        let mut least: Option<C> = None;
        for dice in at.dice_options() {
            let cost = self.cost_of_rolling(values, &at, dice, ending, work)?;
            least = least.into_iter().chain([cost]).min();
        }
        self.costs.push(least.unwrap_or_else(|| self.endings[ending].clone()));
        self.places[position as usize] = self.costs.len() as u32;
        match (self.costs.len() as Position).is_multiple_of(POSITIONS_PER_REPORT / 4) {
            true => work.report(self.costs.len() as f64 / self.places.len() as f64),
            false => Ok(()),
        }
    }

    fn cost_of_rolling(
        &mut self,
        values: &Values,
        at: &At,
        dice: u8,
        ending: usize,
        work: &Work,
    ) -> Result<C> {
        let (mut sum, mut stuck_ways) = (C::default(), 0);
        let outcomes = at.space.all_outcomes();
        for (place, outcome) in outcomes.iter().enumerate().filter(|(_, outcome)| outcome.ways(dice) > 0) {
            let least = match self.steps[at.position as usize * outcomes.len() + place] {
                UNCLEAR => values.least(at, outcome),
                step => (step > 0).then_some((at.position - Position::from(step), false)),
            };
            let Some((after, has_rival)) = least else {
                stuck_ways += outcome.ways(dice);
                continue;
            };
            let mut best = self.place(values, after, work)?;
            if has_rival {
                for rival in values.tied_for_best(at.afters(outcome), &Values::cost) {
                    let place = self.place(values, rival, work)?;
                    best = if self.costs[place] < self.costs[best] { place } else { best };
                }
            }
            sum.add_times(&self.costs[best], outcome.ways(dice));
        }
        sum.add_times(&self.endings[ending], stuck_ways);
        Ok(sum.divided(self.ways))
    }
}

/// For each position and outcome, the step of the move that is clearly best, 0 for no move, or [`UNCLEAR`].
fn clear_steps(values: &Values) -> Result<Vec<u16>> {
    let (space, outcomes) = (&values.space, values.space.all_outcomes().len());
    let mut steps = filled(UNCLEAR, space.positions() * outcomes)?;
    let mut chooser = Chooser::new(values, space.full())?;
    let len = chooser.run_len() as usize;
    // The full box is left out.
    let runs = steps[..space.full() as usize * outcomes].chunks_mut(len * outcomes);
    dispatch!(Level::new(), simd => for (run, steps) in runs.enumerate() {
        chooser.begin((run * len) as Position);
        for outcome in 0..outcomes {
            if let Some(chosen) = chooser.clearly_best(simd, outcome) {
                for (lane, steps) in steps.chunks_exact_mut(outcomes).enumerate() {
                    steps[outcome] = chosen.step(lane) as u16;
                }
            }
        }
    });
    Ok(steps)
}

enum Scaled {
    Narrow(Known<i128>),
    Wide(Known<BigInt>),
}

/// The exact values of one solution. Each is worked out when it is first needed.
pub struct ExactValues {
    known: Scaled,
    /// What a scaled cost is divided by to give the value; negative where the value is a payoff.
    scale: BigInt,
}

impl ExactValues {
    /// For the highest mean of `payoffs`, one for each possible score, or else the lowest mean score.
    pub fn new(space: &Space, payoffs: Option<&[BigInt]>) -> Result<Self> {
        let mut scale = scale(space)?;
        let endings: Vec<BigInt> = match payoffs {
            None => space.scores().iter().map(|score| score * &scale).collect(),
            Some(payoffs) => {
                space.check_one_each(payoffs)?;
                scale = -scale;
                payoffs.iter().map(|payoff| payoff * &scale).collect()
            }
        };
        // Before the division, a mean is `ways` times as large as its terms.
        let room = u64::from(i128::BITS - 2 - space.rules().dice().ways().ilog2());
        let narrow = endings.iter().map(|cost| i128::try_from(cost).ok().filter(|_| cost.bits() <= room));
        let known = match narrow.collect::<Option<Vec<_>>>() {
            Some(endings) => Scaled::Narrow(Known::new(space, endings)),
            None => Scaled::Wide(Known::new(space, endings)),
        };
        Ok(Self { known, scale })
    }

    /// A numerator and a denominator, not in lowest terms. `values` must be for the same payoffs.
    pub(super) fn value(
        &mut self,
        values: &Values,
        position: Position,
        work: Work,
    ) -> Result<(BigInt, BigInt)> {
        let cost = match &mut self.known {
            Scaled::Narrow(known) => known.cost(values, position, &work).map(BigInt::from),
            Scaled::Wide(known) => known.cost(values, position, &work),
        };
        Ok((cost?, self.scale.clone()))
    }
}

fn scale(space: &Space) -> Result<BigInt> {
    let rules = space.rules();
    rules.check_size(MAX_TILES, "exact fractions cover")?;
    Ok(BigInt::from(rules.dice().ways()).pow(rules.all_tiles().len() as u32))
}

/// The chance of each possible score when playing on from `start`: their numerators, and one denominator.
pub(super) fn distribution(policy: Policy, start: Position, work: Work) -> Result<(Vec<BigInt>, BigInt)> {
    let space = policy.space();
    let scale = scale(space)?;
    let mut endings = vec![BigInt::ZERO; space.scores().len()];
    let mut reached = vec![BigInt::ZERO; start as usize];
    reached.push(scale.clone());
    while let Some(chance) = reached.pop() {
        let at = space.at(reached.len() as Position);
        if at.position.is_multiple_of(POSITIONS_PER_REPORT) {
            work.report(1.0 - f64::from(at.position) / f64::from(start + 1))?;
        }
        let ending = &mut endings[space.rank(at.score())];
        let Some(dice) = (chance != BigInt::ZERO).then(|| policy.dice_at(&at)).flatten() else {
            *ending += chance;
            continue;
        };
        let of_a_way = chance / space.rules().dice().ways();
        for outcome in space.outcomes(dice) {
            let sum = policy.move_at(&at, outcome).map_or(&mut *ending, |after| &mut reached[after as usize]);
            sum.add_times(&of_a_way, outcome.ways(dice));
        }
    }
    Ok((endings, scale))
}
