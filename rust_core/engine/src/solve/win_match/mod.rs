//! Playing to win a match of two, when the other player does the same.
//!
//! Each situation before a turn is a goal: a score is worth the share of the match that it leads to. So the
//! situations are solved from the end of the match backwards, those of one stage side by side, and only each
//! one's share is kept. `standing` says what a score leads to, and `cycles` solves a stage that can repeat.

mod cycles;
mod standing;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use self::cycles::Link;
pub use self::standing::{MatchTerms, Standing, UNLIMITED};
use self::standing::{Next, Scorer, Seat, Situation};
use super::batch::BatchSolver;
use super::graph::Graph;
use super::run::{RUN_LEN, StoredRun};
use super::{Goal, Space, Values, WinRounds};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::work::{Work, push};

const SITUATIONS_PER_REPORT: usize = 1 << 10;

/// The matches of one set of rules and terms, of any length. It remembers each situation that it has solved.
///
/// It is for the caller to make sure that a match must end, and that it is short enough to solve.
pub struct WinMatches {
    lowest_score: Values,
    /// The best chance to shut the box.
    shut_chance: f64,
    scorer: Scorer,
    /// The share of the player whose turn it is. NaN while a situation waits to be solved.
    shares: FxHashMap<Situation, f64>,
}

impl WinMatches {
    pub fn new(rules: Rules, terms: MatchTerms, work: Work) -> Result<Self> {
        WinRounds::check_covers(&rules)?;
        let space = Arc::new(Space::new(rules));
        let to_shut = Goal::Payoffs(space.scores().iter().map(|&score| f64::from(score == 0)).collect());
        let to_shut = Values::solve(space.clone(), to_shut, work)?;
        let (shut_chance, scorer) =
            (to_shut.as_value(to_shut.cost(space.full())), Scorer::new(&space, terms));
        let endless = Situation { standing: Standing::ENDLESS, seat: Seat::First };
        let shares = FxHashMap::from_iter([(endless, scorer.endless_share(shut_chance))]);
        Ok(Self { lowest_score: Values::solve(space, Goal::Score, work)?, shut_chance, scorer, shares })
    }

    pub fn situations_kept(&self) -> usize {
        self.shares.len()
    }

    /// The share of the match that each possible score gives the first seat or, after its score, the second.
    pub fn payoffs(&mut self, standing: Standing, first_score: Option<u64>, work: Work) -> Result<Vec<f64>> {
        let first = self.scorer.situation(standing, Seat::First);
        let situation = match first_score.map(|score| self.scorer.after(first, score)) {
            None => first,
            Some(Next::OtherTurn(second)) if second.seat != Seat::First => second,
            Some(_) => return Err(Error::OutOfRange("that score ends the round".into())),
        };
        self.solve_after(situation, work).inspect_err(|_| self.shares.retain(|_, share| !share.is_nan()))?;
        Ok(self.scores().iter().map(|&score| self.payoff(situation, score)).collect())
    }

    fn scores(&self) -> &[u64] {
        self.lowest_score.space.scores()
    }

    fn payoff(&self, situation: Situation, score: u64) -> f64 {
        match self.scorer.after(situation, score) {
            Next::Over(share) => share,
            Next::OwnTurn(next) => self.shares[&next],
            Next::OtherTurn(next) => 1.0 - self.shares[&next],
        }
    }

    /// Solves all that can follow a situation.
    fn solve_after(&mut self, start: Situation, work: Work) -> Result<()> {
        let mut unsolved = self.find_unsolved(start, work)?;
        if unsolved.is_empty() {
            return Ok(());
        }
        unsolved.sort_unstable_by_key(|&situation| (situation.stage(), situation));
        let graph = Graph::new(&self.lowest_score, work)?;
        let (mut solver, mut done) = (BatchSolver::new(&graph)?, 0);
        for stage in unsolved.chunk_by(|one, other| one.stage() == other.stage()) {
            let may_repeat = stage[0].standing.rounds_left == UNLIMITED;
            for together in stage.chunks(if may_repeat { stage.len() } else { RUN_LEN }) {
                let report = || work.report(done as f64 / unsolved.len() as f64);
                let shares = self.solve_together(together, &mut solver, &report)?;
                self.shares.extend(together.iter().copied().zip(shares));
                done += together.len();
            }
        }
        Ok(())
    }

    /// The new situations that can follow one. Each is marked as waiting.
    fn find_unsolved(&mut self, start: Situation, work: Work) -> Result<Vec<Situation>> {
        let (scores, mut found) = (self.lowest_score.space.scores(), vec![start]);
        let mut searched = 0;
        while let Some(&situation) = found.get(searched) {
            if searched % SITUATIONS_PER_REPORT == 0 {
                work.report(0.0)?;
            }
            let bytes = self.shares.len() * size_of::<(Situation, f64)>();
            self.shares.try_reserve(scores.len()).map_err(|_| Error::OutOfMemory { bytes })?;
            for &score in scores {
                if let Next::OwnTurn(next) | Next::OtherTurn(next) = self.scorer.after(situation, score)
                    && let Entry::Vacant(new) = self.shares.entry(next)
                {
                    new.insert(f64::NAN);
                    push(&mut found, next)?;
                }
            }
            searched += 1;
        }
        found.swap_remove(0);
        Ok(found)
    }

    /// The shares in these situations, which rise. They lead only to solved ones or, by a shut box, to each
    /// other.
    fn solve_together(
        &self,
        situations: &[Situation],
        solver: &mut BatchSolver,
        report: &dyn Fn() -> Result<()>,
    ) -> Result<Vec<f64>> {
        let mut batches =
            vec![vec![StoredRun::ZEROS; self.scores().len()]; situations.len().div_ceil(RUN_LEN)];
        let mut links = Vec::new();
        for (from, &situation) in situations.iter().enumerate() {
            let (batch, lane) = (&mut batches[from / RUN_LEN], from % RUN_LEN);
            for (payoffs, &score) in batch.iter_mut().zip(self.scores()) {
                payoffs.0[lane] = self.payoff(situation, score);
            }
            let after_shut = self.scorer.after(situation, 0);
            if let Next::OwnTurn(next) | Next::OtherTurn(next) = after_shut
                && batch[0].0[lane].is_nan()
            {
                let to = situations.binary_search(&next).expect("later stages are solved first");
                let same_player = matches!(after_shut, Next::OwnTurn(_));
                // A shut box is worth about as much as the next best score.
                links.push(Link::new(from, to, same_player, batch[1].0[lane], self.shut_chance));
            }
        }
        cycles::solve(&mut links, &mut |links| {
            for link in links {
                batches[link.from / RUN_LEN][0].0[link.from % RUN_LEN] = link.payoff;
            }
            let mut shares = Vec::with_capacity(batches.len() * RUN_LEN);
            for payoffs in &batches {
                report()?;
                shares.extend(solver.values(Level::new(), payoffs).0);
            }
            Ok(shares)
        })
    }
}
