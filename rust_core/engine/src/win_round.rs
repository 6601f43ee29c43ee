//! Playing to win a round, when every later seat does the same.
//!
//! All that matters to a seat is the best score so far, how many hold it, and how many seats are left. Each
//! such standing is solved once, as a payoff on the final score, and only its shares are kept.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};
use crate::policy::Policy;
use crate::round::{MAX_PLAYERS, round_is_over, winners, wins_at_once};
use crate::rules::{Rules, Scoring};
use crate::shortlist::Shortlist;
use crate::solution::{Goal, Solution};
use crate::table::Table;
use crate::walk::walk;
use crate::work::Work;

const MAX_TILES: usize = 12;
/// Nearly every position has a score of its own under "digits", and each score is a standing to solve.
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
    lowest_score: Solution,
    shortlist: Shortlist,
    known: Vec<OnceLock<Box<Shares>>>,
}

impl WinRounds {
    pub fn check_covers(rules: &Rules) -> Result<()> {
        let (most, with) = match rules.scoring {
            Scoring::Digits => (MAX_DIGITS_TILES, " with \"digits\" scoring"),
            _ => (MAX_TILES, ""),
        };
        match rules.tiles.len() {
            tiles if tiles <= most => Ok(()),
            tiles => {
                Err(Error::OutOfRange(format!("playing to win covers up to {most} tiles{with}, not {tiles}")))
            }
        }
    }

    pub fn new(rules: Rules, work: Work) -> Result<Self> {
        Self::check_covers(&rules)?;
        let lowest_score = Solution::new(Arc::new(Table::new(rules)), Goal::Score, work)?;
        let shortlist = Shortlist::new(lowest_score.policy(work)?)?;
        let scores = lowest_score.table().scores();
        let known = vec![OnceLock::new(); (scores.len() + 1) * (MAX_PLAYERS + 1) * (MAX_PLAYERS + 1)];
        Ok(Self { lowest_score, shortlist, known })
    }

    /// What each possible score is worth to the seat that plays after `scores`.
    pub fn payoffs(&self, players: usize, scores: &[u64], work: Work) -> Result<Vec<f64>> {
        self.payoffs_at(self.standing(players, scores)?, work)
    }

    /// Each seat's expected share of the round.
    pub fn seat_odds(&self, players: usize, work: Work) -> Result<Vec<f64>> {
        Ok(self.shares(self.standing(players, &[])?, work)?.seats[..players].to_vec())
    }

    fn table(&self) -> &Arc<Table> {
        self.lowest_score.table()
    }

    fn standing(&self, players: usize, scores: &[u64]) -> Result<Standing> {
        let problem = if !(2..=MAX_PLAYERS).contains(&players) {
            format!("playing to win covers 2 to {MAX_PLAYERS} players, not {players}")
        } else if let Some(score) =
            scores.iter().find(|score| self.table().scores().binary_search(score).is_err())
        {
            format!("no turn can score {score} under these rules")
        } else if round_is_over(self.table().rules(), players, scores) {
            format!("a round of {players} players with the scores {scores:?} is already over")
        } else {
            let best =
                scores.iter().min().map_or(self.table().scores().len(), |&best| self.table().rank(best));
            return Ok(Standing { seats_left: players - scores.len(), best, holders: winners(scores).len() });
        };
        Err(Error::OutOfRange(problem))
    }

    fn payoffs_at(&self, standing: Standing, work: Work) -> Result<Vec<f64>> {
        let payoff = |score| match score > standing.best {
            true => Ok(0.0),
            false => Ok(self.shares(standing.after(score), work)?.holder),
        };
        (0..self.table().scores().len()).map(payoff).collect()
    }

    fn shares(&self, standing: Standing, work: Work) -> Result<Shares> {
        let rules = self.table().rules();
        let decided = self.table().scores().get(standing.best).is_some_and(|&best| wins_at_once(rules, best));
        if standing.seats_left == 0 || decided {
            return Ok(Shares { holder: 1.0 / standing.holders as f64, ..Shares::default() });
        }
        let slot =
            (standing.best * (MAX_PLAYERS + 1) + standing.holders) * (MAX_PLAYERS + 1) + standing.seats_left;
        if let Some(shares) = self.known[slot].get() {
            return Ok(**shares);
        }
        let goal = Goal::Payoffs(self.payoffs_at(standing, work)?);
        work.report(standing.best as f64 / self.table().scores().len() as f64)?;
        let solution = Solution::new(self.table().clone(), goal, Work::UNWATCHED)?;
        let player = &mut self.shortlist.player(Policy::new(&solution, Some(&self.lowest_score)));
        let mut shares = Shares::default();
        for (score, chance) in walk(self.table(), player, self.table().full(), Work::UNWATCHED, |_| Ok(()))? {
            let score = self.table().rank(score);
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
