//! The recurrence for a box of two rows, column by column and for all totals at once.
//!
//! Two rows have hundreds of moves, but no list of them is needed. Call `best[k][p][t]` the least cost that
//! can be reached from position `p` by shutting tiles that add up to `t` in the first `k` columns alone. Then
//! `best[k + 1][p][t]` is the least of `best[k][p][t]`, which leaves the next column alone, and of
//! `best[k][p - step][t - sum]` for each of the one or two things that a move can do in that column.
//!
//! The totals lie side by side in vector lanes, so subtracting `sum` is loading them from a little earlier in
//! memory. The first column is the highest digit, so `best[k + 1]` is needed only for the positions that
//! share those first digits with the present one, and is worked out for all of them whenever the digits
//! change.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::plain::{POSITIONS_PER_REPORT, lesser};
use super::{Position, Space};
use crate::error::Result;
use crate::rules::Column;
use crate::work::{Work, zeros};

const LANES: usize = 8;
const NO: f64 = f64::INFINITY;

/// A cost for each total, in `N` vectors.
type Totals<const N: usize> = [[f64; LANES]; N];

/// Solves every position. `with_one_die` lists, rising, the shut box and those in which the one-die rule
/// applies.
pub(super) fn solve(
    level: Level,
    space: &Space,
    costs: &mut [f64],
    with_one_die: &[Position],
    work: Work,
) -> Result<()> {
    let dice = space.rules().dice();
    match usize::from(dice.count() * dice.sides()) < 2 * LANES {
        true => dispatch!(level, simd => solve_in::<_, 2>(simd, space, costs, with_one_die, work)),
        false => dispatch!(level, simd => solve_in::<_, 4>(simd, space, costs, with_one_die, work)),
    }
}

/// Something that a move can do in one column.
struct Part<const N: usize> {
    step: usize,
    sum: usize,
    /// Adding one of these strikes out every total but `sum`, or every total up to and including it.
    alone: Totals<N>,
    with_others: Totals<N>,
}

/// A column, as the positions go by.
struct Stage<const N: usize> {
    /// What one open tile in it adds to a position.
    weight: usize,
    /// How many of its tiles are open now, and the parts for each such number.
    open: usize,
    parts: [Vec<Part<N>>; 3],
    /// Where it writes its entries: one for each of the `weight` positions that share it and the columns
    /// before it.
    offset: usize,
    /// Where `best` up to this column is now, unless all those columns are shut.
    start: Option<usize>,
}

impl<const N: usize> Stage<N> {
    const ENTRY: usize = N * LANES;

    fn new(space: &Space, column: Column, offset: usize) -> Self {
        let weight = space.position(column.front.into()) as usize;
        let open_sets: Vec<_> = column.open_sets().collect();
        let parts = std::array::from_fn(|open| {
            let shut = open_sets[..open].iter().map(|&left| open_sets[open].without(left));
            let parts = shut.filter(|&tiles| space.rules().as_move(tiles).is_some()).map(|tiles| {
                let (step, sum) = (space.position(tiles) as usize, tiles.total() as usize);
                let bar = |keep: fn(&usize, &usize) -> bool| {
                    totals(|total| if keep(&total, &sum) { 0.0 } else { NO })
                };
                Part { step, sum, alone: bar(usize::eq), with_others: bar(usize::gt) }
            });
            parts.filter(|part| part.sum < Self::ENTRY).collect()
        });
        Self { weight, open: 0, parts, offset, start: None }
    }

    /// `best` up to this column for one position, which is at `place` among those that share the column.
    /// `before` is the `start` of the column before, and `costs` ends just before the position.
    #[inline(always)]
    fn best<S: Simd>(
        &self,
        simd: S,
        entries: &[f64],
        before: Option<usize>,
        costs: &[f64],
        place: usize,
    ) -> [f64x8<S>; N] {
        let own = before.map(|start| start + (self.open * self.weight + place) * Self::ENTRY);
        let mut best = match own {
            Some(own) => load::<S, N>(simd, &entries[own..]),
            None => [f64x8::splat(simd, NO); N],
        };
        for part in &self.parts[self.open] {
            if let Some(own) = own {
                let after = load(simd, &entries[own - part.step * Self::ENTRY - part.sum..]);
                offer(simd, &mut best, after, &part.with_others);
            }
            offer(simd, &mut best, [f64x8::splat(simd, costs[costs.len() - part.step]); N], &part.alone);
        }
        best
    }

    /// Works out `best` for the positions from `first` on.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        entries: &mut [f64],
        before: Option<usize>,
        costs: &[f64],
        first: usize,
    ) {
        // A shut column changes nothing.
        if self.open == 0 {
            self.start = before;
            return;
        }
        self.start = Some(self.offset);
        for place in 0..self.weight {
            let best = self.best(simd, entries, before, &costs[..first + place], place);
            let entry = &mut entries[self.offset + place * Self::ENTRY..][..Self::ENTRY];
            for v in 0..N {
                best[v].store_slice(&mut entry[v * LANES..][..LANES]);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, costs: &[f64]) -> [f64x8<S>; N] {
    let (costs, mut loaded) = (&costs[..N * LANES], [f64x8::splat(simd, 0.0); N]);
    for v in 0..N {
        loaded[v] = f64x8::from_slice(simd, &costs[v * LANES..][..LANES]);
    }
    loaded
}

#[inline(always)]
fn offer<S: Simd, const N: usize>(simd: S, best: &mut [f64x8<S>; N], after: [f64x8<S>; N], bar: &Totals<N>) {
    for v in 0..N {
        best[v] = best[v].min(after[v] + f64x8::from_slice(simd, &bar[v]));
    }
}

fn totals<const N: usize>(of: impl Fn(usize) -> f64) -> Totals<N> {
    std::array::from_fn(|vector| std::array::from_fn(|lane| of(vector * LANES + lane)))
}

/// The ways of making each total. Rolls that never have a move go to lane 0, which no move makes.
fn ways<const N: usize>(space: &Space, dice: u8) -> Totals<N> {
    let mut ways = [[0.0; LANES]; N];
    for outcome in space.outcomes(dice) {
        let lane = if space.steps(outcome).is_empty() { 0 } else { outcome.roll.total().into() };
        ways.as_flattened_mut()[lane] += f64::from(outcome.ways(dice));
    }
    ways
}

#[inline(always)]
fn solve_in<S: Simd, const N: usize>(
    simd: S,
    space: &Space,
    costs: &mut [f64],
    with_one_die: &[Position],
    work: Work,
) -> Result<()> {
    let dice = space.rules().dice();
    let (with_one, with_all, all_ways) = (ways::<N>(space, 1), ways::<N>(space, dice.count()), dice.ways());
    // Entries start on a cache line. Only lanes that are struck out read what is before a stage's first.
    let mut entries: Vec<f64> = zeros((costs.len() / 2 + 2) * Stage::<N>::ENTRY)?;
    let mut offset = Stage::<N>::ENTRY + entries.as_ptr().addr().wrapping_neg() / size_of::<f64>() % LANES;
    let mut stages = Vec::new();
    for column in space.rules().columns() {
        let stage = Stage::<N>::new(space, column, offset);
        offset += stage.weight * Stage::<N>::ENTRY;
        stages.push(stage);
    }
    let last = stages.len() - 1;
    let mut with_one_die = with_one_die.iter().copied().peekable();
    // The first of the columns that have changed since the position before.
    let mut changed: usize = 0;

    for position in 0..=space.full() {
        let mut before = changed.checked_sub(1).and_then(|column| stages[column].start);
        for stage in &mut stages[changed..last] {
            stage.fill(simd, &mut entries, before, costs, position as usize);
            before = stage.start;
        }
        // The last column changes with every position, so its `best` stays in registers.
        let best = stages[last].best(simd, &entries, before, &costs[..position as usize], 0);

        let stuck = costs[position as usize];
        let mut cost = weighed(simd, &best, &with_all, stuck) / f64::from(all_ways);
        if with_one_die.next_if_eq(&position).is_some() {
            let by_one = weighed(simd, &best, &with_one, stuck) / f64::from(all_ways);
            let choices =
                space.at(position).dice_options().map(|count| if count == 1 { by_one } else { cost });
            cost = choices.reduce(lesser).unwrap_or(stuck);
        }
        costs[position as usize] = cost;

        // Counting on in ternary.
        changed = last;
        while stages[changed].open == 2 && changed > 0 {
            stages[changed].open = 0;
            changed -= 1;
        }
        stages[changed].open += 1;
        if position % POSITIONS_PER_REPORT == 0 {
            work.report(f64::from(position) / f64::from(space.full()))?;
        }
    }
    Ok(())
}

/// The sum over the totals of their ways times their cost, which is `stuck` for one that has no move.
#[inline(always)]
fn weighed<S: Simd, const N: usize>(simd: S, best: &[f64x8<S>; N], ways: &Totals<N>, stuck: f64) -> f64 {
    let mut sum = f64x8::splat(simd, 0.0);
    for (best, ways) in best.iter().zip(ways) {
        sum += best.simd_eq(NO).select(f64x8::splat(simd, stuck), *best) * f64x8::from_slice(simd, ways);
    }
    let mut lanes = [0.0; LANES];
    sum.store_slice(&mut lanes);
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
