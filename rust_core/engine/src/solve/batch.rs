//! Perfect play and its distribution for many goals at once, one in each vector lane.
//!
//! Each lane adds up its chances in the order in which `walk` does, and so gives the same bits.

use fearless_simd::{Level, dispatch, prelude::*};

use super::TIE;
use super::graph::{Graph, Node, Throw};
use super::run::{Run, StoredRun, lanewise};
use crate::error::Result;
use crate::work::filled;

/// Solves one batch of goals after another. Payoffs are never negative.
pub(super) struct BatchSolver<'a> {
    graph: &'a Graph,
    /// The last batch's payoffs by score, and its values by position.
    payoffs: Vec<StoredRun>,
    values: Vec<StoredRun>,
    /// The chance of reaching each position. All 0 between batches.
    reached: Vec<StoredRun>,
}

impl<'a> BatchSolver<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let len = graph.positions.len();
        Ok(Self {
            graph,
            payoffs: Vec::new(),
            values: filled(StoredRun::ZEROS, len)?,
            reached: filled(StoredRun::ZEROS, len)?,
        })
    }

    /// From what each possible score is worth, the value of the full box.
    pub fn values(&mut self, level: Level, payoffs: &[StoredRun]) -> StoredRun {
        // Moves only lower the score, so a position keeps its value unless a payoff up to its score changes.
        let unchanged = self.payoffs.iter().zip(payoffs).take_while(|(old, new)| old.0 == new.0).count();
        payoffs.clone_into(&mut self.payoffs);
        dispatch!(level, simd => self.solve(simd, unchanged));
        self.values[self.values.len() - 1]
    }

    /// From what each possible score is worth, the chance that perfect play of the full box ends with it.
    pub fn distributions(&mut self, level: Level, payoffs: &[StoredRun]) -> Vec<StoredRun> {
        self.values(level, payoffs);
        dispatch!(level, simd => self.carry(simd))
    }

    /// Solves the positions whose score has at least this rank.
    #[inline(always)]
    fn solve<S: Simd>(&mut self, simd: S, lowest_score: usize) {
        for (position, choices) in self.graph.positions.iter().enumerate() {
            if choices.score < lowest_score {
                continue;
            }
            let throws = self.graph.throws(choices);
            let mut value = match throws {
                [] => Run::load(simd, &self.payoffs[choices.score].0),
                _ => Run::splat(simd, 0.0),
            };
            for throw in throws {
                let rolled = self.value_of_rolling(simd, throw, choices.score);
                value = lanewise!(|value, rolled| value.max(rolled));
            }
            value.store(&mut self.values[position]);
        }
    }

    #[inline(always)]
    fn value_of_rolling<S: Simd>(&self, simd: S, throw: &Throw, score: usize) -> Run<S> {
        let stuck = Run::load(simd, &self.payoffs[score].0);
        let mut sum = lanewise!(|stuck| stuck * throw.stuck_ways);
        for (ways, afters) in self.graph.outcomes(throw) {
            let best = self.best(simd, afters);
            sum = lanewise!(|sum, best| sum + best * ways);
        }
        lanewise!(|sum| sum / self.graph.ways)
    }

    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, position: Node) -> Run<S> {
        Run::load(simd, &self.values[usize::from(position)].0)
    }

    #[inline(always)]
    fn best<S: Simd>(&self, simd: S, afters: &[Node]) -> Run<S> {
        let mut best = self.value(simd, afters[0]);
        for &after in &afters[1..] {
            let value = self.value(simd, after);
            best = lanewise!(|best, value| best.max(value));
        }
        best
    }

    /// Carries the chance of reaching each position down from the full box.
    #[inline(always)]
    fn carry<S: Simd>(&mut self, simd: S) -> Vec<StoredRun> {
        let mut endings = vec![Sums::default(); self.payoffs.len()];
        Run::splat(simd, 1.0).store(&mut self.reached[self.values.len() - 1]);
        for (position, choices) in self.graph.positions.iter().enumerate().rev() {
            let mut left = Run::load(simd, &self.reached[position].0);
            if left.is_zero() {
                continue;
            }
            Run::splat(simd, 0.0).store(&mut self.reached[position]);
            let (ending, best) = (&mut endings[choices.score], self.value(simd, position as Node));
            let Some((last, others)) = self.graph.throws(choices).split_last() else {
                ending.add(simd, left, left);
                continue;
            };
            for throw in others {
                let chance =
                    take_where_best(&mut left, self.value_of_rolling(simd, throw, choices.score), best);
                self.pass_on(simd, throw, chance, ending);
            }
            self.pass_on(simd, last, left, ending);
        }
        endings.into_iter().map(|sums| sums.rounded).collect()
    }

    /// Shares out the chance of making a throw among the positions that it leads to, and the turn's ending.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S, throw: &Throw, chance: Run<S>, ending: &mut Sums) {
        let graph = self.graph;
        let of_a_way = lanewise!(|chance| chance / graph.ways);
        ending.add(simd, lanewise!(|of_a_way| of_a_way * throw.stuck_ways), chance);
        for (ways, afters) in graph.outcomes(throw) {
            let mut left = lanewise!(|of_a_way| of_a_way * ways);
            if let [only] = *afters {
                self.reach(simd, only, left);
                continue;
            }
            let best = self.best(simd, afters);
            for &after in afters {
                let taken = take_where_best(&mut left, self.value(simd, after), best);
                self.reach(simd, after, taken);
                if left.is_zero() {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn reach<S: Simd>(&mut self, simd: S, position: Node, chance: Run<S>) {
        let reached = &mut self.reached[usize::from(position)];
        let before = Run::load(simd, &reached.0);
        lanewise!(|before, chance| before + chance).store(reached);
    }
}

/// Takes the chance out of each lane of `left` in which `value` is tied with `best`.
#[inline(always)]
fn take_where_best<S: Simd>(left: &mut Run<S>, value: Run<S>, best: Run<S>) -> Run<S> {
    let chance = *left;
    let taken = lanewise!(|chance, value, best| {
        value.simd_ge(best * (1.0 - TIE)).select(chance, 0.0.simd_into(chance.simd))
    });
    *left = lanewise!(|chance, taken| chance - taken);
    taken
}

/// A [`crate::solve::walk::Sum`] in each lane.
#[derive(Clone, Default)]
struct Sums {
    rounded: StoredRun,
    excess: StoredRun,
}

impl Sums {
    /// Leaves alone the lanes whose `chance` is 0, since even adding 0 can change how a sum is rounded.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, term: Run<S>, chance: Run<S>) {
        let (before, excess) = (Run::load(simd, &self.rounded.0), Run::load(simd, &self.excess.0));
        let term = lanewise!(|term, excess| term - excess);
        let rounded = lanewise!(|before, term, chance| chance.simd_eq(0.0).select(before, before + term));
        rounded.store(&mut self.rounded);
        lanewise!(|excess, rounded, before, term, chance| {
            chance.simd_eq(0.0).select(excess, (rounded - before) - term)
        })
        .store(&mut self.excess);
    }
}
