//! Situations whose shares depend on each other, because shut boxes add no points.
//!
//! A situation's share is a rising, piecewise linear function of what a shut box is worth in it, and the slope
//! is the chance that its player shuts the box. So the secant method finds the payoffs that agree with the
//! shares in about four steps.

use crate::error::Result;

/// A payoff that is this near to the share that it leads to is settled.
const TOLERANCE: f64 = 1e-13;
/// With no assumed slope as steep as a half, every step reduces the error, whatever the true slopes are.
const STEEPEST: f64 = 0.4;
/// Enough for [`STEEPEST`] to this power to be lost in rounding.
const SWEEPS: usize = 40;

/// A shut box in the situation at one index leads to the situation at another.
pub(super) struct Link {
    pub from: usize,
    to: usize,
    same_player: bool,
    /// The present guess at what the shut box is worth.
    pub payoff: f64,
    slope: f64,
    /// The guess before, and the share that it gave.
    earlier: Option<(f64, f64)>,
}

impl Link {
    /// `payoff` and `slope` are first guesses.
    pub fn new(from: usize, to: usize, same_player: bool, payoff: f64, slope: f64) -> Self {
        Self { from, to, same_player, payoff, slope: slope.min(STEEPEST), earlier: None }
    }

    /// What the shut box would be worth if these shares were right.
    fn implied_payoff(&self, shares: &[f64]) -> f64 {
        if self.same_player { shares[self.to] } else { 1.0 - shares[self.to] }
    }

    fn is_settled(&self, shares: &[f64]) -> bool {
        (self.implied_payoff(shares) - self.payoff).abs() <= TOLERANCE
    }
}

/// Solves every situation with the links' present payoffs.
type Shares<'a> = dyn FnMut(&[Link]) -> Result<Vec<f64>> + 'a;

/// The shares that agree with the payoffs of all the links. With no links, that takes one step.
pub(super) fn solve(links: &mut [Link], shares_for: &mut Shares) -> Result<Vec<f64>> {
    loop {
        let solved = shares_for(links)?;
        for link in links.iter_mut() {
            if let Some((payoff, share)) = link.earlier.replace((link.payoff, solved[link.from]))
                && (link.payoff - payoff).abs() > TOLERANCE
            {
                link.slope = ((solved[link.from] - share) / (link.payoff - payoff)).clamp(0.0, STEEPEST);
            }
        }
        // The shares that would agree with the payoffs if each function were a straight line.
        let mut shares = solved.clone();
        for _ in 0..SWEEPS {
            for link in links.iter() {
                let change = link.slope * (link.implied_payoff(&shares) - link.payoff);
                shares[link.from] = (solved[link.from] + change).clamp(0.0, 1.0);
            }
        }
        if links.iter().all(|link| link.is_settled(&shares)) {
            return Ok(shares);
        }
        links.iter_mut().for_each(|link| link.payoff = link.implied_payoff(&shares));
    }
}
