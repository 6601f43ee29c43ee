//! Playing to win a round, when every later seat does the same.
//!
//! All that matters to a seat is the best score so far, how many hold it, and how many seats are left. Each
//! such standing is solved once, as a payoff on the final score, and only its shares are kept.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::follow::{Follower, Runs};
use super::{Goal, Policy, Space, Values};
use crate::error::{Error, Result};
use crate::play::{MAX_PLAYERS, check_scores, winners};
use crate::rules::Rules;
use crate::work::Work;

const MAX_TILES: u32 = 12;
/// Two rows of ten have fewer positions than one row of this many.
const MAX_TILES_AS_TWO_ROWS: u32 = 16;
/// Where scores do not add up, nearly every position has its own, and each score is a standing to solve.
const MAX_DIGITS_TILES: usize = 9;

#[derive(Clone, Copy)]
struct Standing {
    seats_left: usize,
    /// The rank of the best score so far among the possible scores; past them all before the first turn.
    best: usize,
    holders: usize,
}

impl Standing {
    /// The standing once the next seat has made the score of this rank.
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
#[derive(Clone, Copy, Default)]
struct Shares {
    /// Of each seat that holds the best score.
    holder: f64,
    /// Of the seats still to play, in order.
    seats: [f64; MAX_PLAYERS],
}

/// The rounds of one set of rules. It remembers each standing that it has solved.
pub struct WinRounds {
    lowest_score: Values,
    runs: Runs,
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
        Ok(Self { runs: Runs::new(&lowest_score.space), lowest_score, known })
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
        self.payoffs_at(self.standing(players, scores)?, work)
    }

    /// Each seat's expected share of the round.
    pub fn seat_odds(&self, players: usize, work: Work) -> Result<Vec<f64>> {
        Ok(self.shares(self.standing(players, &[])?, work)?.seats[..players].to_vec())
    }

    fn space(&self) -> &Arc<Space> {
        &self.lowest_score.space
    }

    fn standing(&self, players: usize, scores: &[u64]) -> Result<Standing> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            let problem = format!("playing to win covers 2 to {MAX_PLAYERS} players, not {players}");
            return Err(Error::OutOfRange(problem));
        }
        let space = self.space();
        check_scores(space.rules(), space.scores(), players, scores)?;
        let best = scores.iter().min().map_or(space.scores().len(), |&best| space.rank(best));
        Ok(Standing { seats_left: players - scores.len(), best, holders: winners(scores).len() })
    }

    fn payoffs_at(&self, standing: Standing, work: Work) -> Result<Vec<f64>> {
        let payoff = |score| match score > standing.best {
            true => Ok(0.0),
            false => Ok(self.shares(standing.after(score), work)?.holder),
        };
        (0..self.space().scores().len()).map(payoff).collect()
    }

    fn shares(&self, standing: Standing, work: Work) -> Result<Shares> {
        let rules = self.space().rules();
        let decided = self.space().scores().get(standing.best).is_some_and(|&best| rules.wins_at_once(best));
        if standing.seats_left == 0 || decided {
            return Ok(Shares { holder: 1.0 / standing.holders as f64, ..Shares::default() });
        }
        let slot =
            (standing.best * (MAX_PLAYERS + 1) + standing.holders) * (MAX_PLAYERS + 1) + standing.seats_left;
        if let Some(shares) = self.known[slot].get() {
            return Ok(**shares);
        }
        let goal = Goal::Payoffs(self.payoffs_at(standing, work)?);
        work.report(standing.best as f64 / self.space().scores().len() as f64)?;
        let values = Values::solve(self.space().clone(), goal, Work::UNWATCHED)?;
        let player = Follower::new(Level::new(), self.policy(&values), &self.runs);
        let mut shares = Shares::default();
        for (score, chance) in player.distribution(self.space().full(), Work::UNWATCHED)? {
            let score = self.space().rank(score);
            let next = self.shares(standing.after(score), work)?;
            if score >= standing.best {
                shares.holder += chance * next.holder;
            }
            if score <= standing.best {
                shares.seats[0] += chance * next.holder;
            }
            shares.seats[1..].iter_mut().zip(next.seats).for_each(|(share, next)| *share += chance * next);
        }
        Ok(**self.known[slot].get_or_init(|| Box::new(shares)))
    }
}
