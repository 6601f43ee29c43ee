//! Playing to win a round, when every later seat does the same.
//!
//! All that matters to a seat is the best score so far, how many hold it, and how many seats are left. Each
//! such situation is solved once, as a payoff on the final score, and only its shares are kept.
//!
//! Situations with equally many seats left do not depend on each other, and all have the same moves. So `graph`
//! writes the moves out once, and `batch` solves those situations side by side.

#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::batch::BatchSolver;
use super::graph::Graph;
use super::run::{RUN_LEN, StoredRun};
use super::{Goal, Policy, Space, Values};
use crate::error::{Error, Result};
use crate::play::{MAX_PLAYERS, check_scores, winners};
use crate::rules::Rules;
use crate::work::Work;

const MAX_TILES: u32 = 12;
/// Two rows of ten have fewer positions than one row of this many.
const MAX_TILES_AS_TWO_ROWS: u32 = 16;
/// Where scores do not add up, nearly every position has its own, and each score is a situation to solve.
const MAX_DIGITS_TILES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
    seats_left: usize,
    /// The rank of the best score so far among the possible scores; past them all before the first turn.
    best: usize,
    holders: usize,
}

impl Situation {
    /// The situation once the next seat has made the score of this rank.
    fn after(self, score: usize) -> Self {
        let holders = match score.cmp(&self.best) {
            Ordering::Less => 1,
            Ordering::Equal => self.holders + 1,
            Ordering::Greater => self.holders,
        };
        Self { seats_left: self.seats_left - 1, best: self.best.min(score), holders }
    }
}

/// Expected shares of the round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shares {
    /// Of each seat that holds the best score.
    holder: f64,
    /// Of the seats still to play, in order.
    seats: [f64; MAX_PLAYERS],
}

/// The rounds of one set of rules. It remembers each situation that it has solved.
pub struct WinRounds {
    lowest_score: Values,
    known: Vec<OnceLock<Box<Shares>>>,
}

impl WinRounds {
    pub fn check_covers(rules: &Rules) -> Result<()> {
        match rules.all_tiles().len() {
            tiles if !rules.scores_add_up() && tiles > MAX_DIGITS_TILES => Err(Error::OutOfRange(format!(
                "playing to win covers up to {MAX_DIGITS_TILES} tiles with \"digits\" scoring, not {tiles}"
            ))),
            _ if rules.has_back_row() => rules.check_size(MAX_TILES_AS_TWO_ROWS, "playing to win covers"),
            _ => rules.check_size(MAX_TILES, "playing to win covers"),
        }
    }

    pub fn new(rules: Rules, work: Work) -> Result<Self> {
        Self::check_covers(&rules)?;
        let lowest_score = Values::solve(Arc::new(Space::new(rules)), Goal::Score, work)?;
        let known = vec![OnceLock::new(); (lowest_score.space.scores().len() + 1) * (MAX_PLAYERS + 1).pow(2)];
        Ok(Self { lowest_score, known })
    }

    /// The values for the seat that plays after `scores`.
    pub(crate) fn values(&self, players: usize, scores: &[u64], work: Work) -> Result<Values> {
        Values::solve(self.space().clone(), Goal::Payoffs(self.payoffs(players, scores, work)?), work)
    }

    /// The way to play for some [`Self::values`].
    pub(crate) fn policy<'a>(&'a self, values: &'a Values) -> Policy<'a> {
        Policy { values, lowest_score: Some(&self.lowest_score) }
    }

    /// What each possible score is worth to the seat that plays after `scores`.
    pub fn payoffs(&self, players: usize, scores: &[u64], work: Work) -> Result<Vec<f64>> {
        let (situation, scores) = (self.situation(players, scores)?, 0..self.space().scores().len());
        let not_beaten = scores.clone().take(situation.best + 1);
        self.solve(not_beaten.map(|score| situation.after(score)).collect(), work)?;
        Ok(scores.map(|score| self.payoff(situation, score)).collect())
    }

    /// Each seat's expected share of the round.
    pub fn seat_odds(&self, players: usize, work: Work) -> Result<Vec<f64>> {
        let start = self.situation(players, &[])?;
        self.solve(vec![start], work)?;
        Ok(self.shares(start).seats[..players].to_vec())
    }

    fn space(&self) -> &Arc<Space> {
        &self.lowest_score.space
    }

    fn situation(&self, players: usize, scores: &[u64]) -> Result<Situation> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            let problem = format!("playing to win covers 2 to {MAX_PLAYERS} players, not {players}");
            return Err(Error::OutOfRange(problem));
        }
        let space = self.space();
        check_scores(space.rules(), space.scores(), players, scores)?;
        let best = scores.iter().min().map_or(space.scores().len(), |&best| space.rank(best));
        Ok(Situation { seats_left: players - scores.len(), best, holders: winners(scores).len() })
    }

    fn slot(&self, Situation { seats_left, best, holders }: Situation) -> &OnceLock<Box<Shares>> {
        &self.known[(seats_left * (MAX_PLAYERS + 1) + holders) * (self.space().scores().len() + 1) + best]
    }

    fn is_decided(&self, situation: Situation) -> bool {
        let best = self.space().scores().get(situation.best);
        situation.seats_left == 0 || best.is_some_and(|&best| self.space().rules().wins_at_once(best))
    }

    /// The situation must be decided or solved.
    fn shares(&self, situation: Situation) -> Shares {
        match self.is_decided(situation) {
            true => Shares { holder: 1.0 / situation.holders as f64, ..Shares::default() },
            false => **self.slot(situation).get().expect("later situations are solved first"),
        }
    }

    /// What the score of this rank is worth to the next seat.
    fn payoff(&self, situation: Situation, score: usize) -> f64 {
        if score > situation.best { 0.0 } else { self.shares(situation.after(score)).holder }
    }

    /// Solves these situations, which have equally many seats left, and all that they lead to.
    fn solve(&self, situations: Vec<Situation>, work: Work) -> Result<()> {
        let unsolved = self.unsolved(situations);
        let batches: Vec<_> = unsolved.iter().rev().flat_map(|alike| alike.chunks(RUN_LEN)).collect();
        if batches.is_empty() {
            return Ok(());
        }
        let graph = Graph::new(&self.lowest_score, work)?;
        let mut solver = BatchSolver::new(&graph)?;
        for (done, batch) in batches.iter().enumerate() {
            work.report(done as f64 / batches.len() as f64)?;
            // Spare lanes repeat the last situation.
            let lanes: [Situation; RUN_LEN] = std::array::from_fn(|lane| batch[lane.min(batch.len() - 1)]);
            let payoffs = (0..self.space().scores().len())
                .map(|score| StoredRun(lanes.map(|situation| self.payoff(situation, score))));
            let chances = solver.distributions(Level::new(), &payoffs.collect::<Vec<_>>());
            for (lane, &situation) in batch.iter().enumerate() {
                let shares = self.mean_shares(situation, chances.iter().map(|chances| chances.0[lane]));
                self.slot(situation).get_or_init(|| Box::new(shares));
            }
        }
        Ok(())
    }

    /// Those still to be solved among these situations, then among those of the next seat, and so on.
    /// Each seat's rise by the best score, so that neighbours have most payoffs in common.
    fn unsolved(&self, mut situations: Vec<Situation>) -> Vec<Vec<Situation>> {
        let (mut by_seat, scores) = (Vec::new(), self.space().scores().len());
        loop {
            situations.retain(|&one| !self.is_decided(one) && self.slot(one).get().is_none());
            situations.sort_unstable();
            situations.dedup();
            let Some(&highest) = situations.last() else { return by_seat };
            // A new best score leads to the same situation from any, and all scores above the best lead to one.
            let beaten = (0..highest.best).map(|score| highest.after(score));
            let held =
                situations.iter().flat_map(|one| (one.best..scores).take(2).map(|score| one.after(score)));
            let next = beaten.chain(held).collect();
            by_seat.push(std::mem::replace(&mut situations, next));
        }
    }

    /// A situation's shares, from the chance that the next seat makes each possible score.
    fn mean_shares(&self, situation: Situation, chances: impl Iterator<Item = f64>) -> Shares {
        let mut shares = Shares::default();
        for (score, chance) in chances.enumerate().filter(|&(_, chance)| chance > 0.0) {
            let next = self.shares(situation.after(score));
            if score >= situation.best {
                shares.holder += chance * next.holder;
            }
            if score <= situation.best {
                shares.seats[0] += chance * next.holder;
            }
            shares.seats[1..].iter_mut().zip(next.seats).for_each(|(share, next)| *share += chance * next);
        }
        shares
    }
}
