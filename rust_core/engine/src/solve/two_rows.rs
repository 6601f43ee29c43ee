//! The recurrence for a box of two rows, column by column and for all totals at once.
//!
//! Two rows have hundreds of moves, but no list of them is needed. Call `best[k][p][t]` the least cost that
//! can be reached from position `p` by shutting tiles that add up to `t` in the first `k` columns alone. Then
//! `best[k + 1][p][t]` is the least of `best[k][p][t]`, which leaves the next column alone, and of
//! `best[k][p - step][t - sum]` for each of the one or two things that a move can do in that column.
//!
//! The totals lie side by side in vector lanes, so subtracting `sum` is loading them from a little earlier in
//! memory. Lane 0 holds the position's own cost, since shutting nothing adds up to 0.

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

/// Solves every position. `one_die` lists, rising, the shut box and those in which the one-die rule applies.
pub(super) fn solve(
    level: Level,
    space: &Space,
    costs: &mut [f64],
    one_die: &[Position],
    work: Work,
) -> Result<()> {
    let dice = space.rules().dice();
    match usize::from(dice.count() * dice.sides()) < 2 * LANES {
        true => dispatch!(level, simd => solve_in::<_, 2>(simd, space, costs, one_die, work)),
        false => dispatch!(level, simd => solve_in::<_, 4>(simd, space, costs, one_die, work)),
    }
}

/// Something that a move can do in one column.
#[derive(Clone, Copy)]
struct Part<const N: usize> {
    step: usize,
    sum: usize,
    /// Adding this strikes out the totals that the part cannot help to make.
    bar: Totals<N>,
}

/// A column, as the positions go by.
struct Stage<const N: usize> {
    /// What one open tile in it adds to a position.
    weight: usize,
    /// The parts for each number of open tiles.
    parts: [Vec<Part<N>>; 3],
    /// The present position, counting only this column and the lower digits.
    place: usize,
    /// For the places with a tile of this column shut, `best` over the columns before it. One spare entry
    /// comes first, to be read in vain by the first place.
    earlier: Vec<f64>,
}

impl<const N: usize> Stage<N> {
    const ENTRY: usize = N * LANES;

    /// The first column has no others before it, so it reads the costs themselves and remembers nothing.
    fn new(space: &Space, column: Column, is_first: bool) -> Result<Self> {
        let weight = space.position(column.front.into()) as usize;
        let standings: Vec<_> = column.standings().collect();
        let parts = std::array::from_fn(|open| {
            let shut = standings[..open].iter().map(|&left| standings[open].without(left));
            let legal = shut.filter(|&tiles| space.rules().as_move(tiles).is_some());
            let part = legal.map(|tiles| {
                let sum = tiles.total() as usize;
                let helps = |total| if is_first { total == sum } else { total >= sum };
                let bar = totals(|total| if helps(total) { 0.0 } else { NO });
                Part { step: space.position(tiles) as usize, sum, bar }
            });
            part.filter(|part| part.sum < Self::ENTRY).collect()
        });
        let earlier = zeros(if is_first { 0 } else { (2 * weight + 1) * Self::ENTRY })?;
        Ok(Self { weight, parts, place: 0, earlier })
    }

    #[inline(always)]
    fn open_tiles(&self) -> usize {
        usize::from(self.place >= self.weight) + usize::from(self.place >= 2 * self.weight)
    }

    /// Notes the cost of the present position, and goes on to the next.
    #[inline(always)]
    fn advance(&mut self, cost: f64) {
        self.place += 1;
        if let Some(lane) = self.earlier.get_mut(self.place * Self::ENTRY) {
            *lane = cost;
        }
        if self.place == 3 * self.weight {
            self.place = 0;
        }
    }
}

fn totals<const N: usize>(of: impl Fn(usize) -> f64) -> Totals<N> {
    std::array::from_fn(|vector| std::array::from_fn(|lane| of(vector * LANES + lane)))
}

/// The ways of making each total. Rolls that never have a move go to lane 0, which is empty when it is weighed.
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
    one_die: &[Position],
    work: Work,
) -> Result<()> {
    let dice = space.rules().dice();
    let (with_one, with_all, all_ways) = (ways::<N>(space, 1), ways::<N>(space, dice.count()), dice.ways());
    let columns = space.rules().columns().enumerate();
    let mut stages =
        columns.map(|(k, column)| Stage::<N>::new(space, column, k == 0)).collect::<Result<Vec<_>>>()?;
    let mut one_die = one_die.iter().copied().peekable();

    for position in 0..=space.full() {
        let mut best = [f64x8::splat(simd, NO); N];
        for part in &stages[0].parts[stages[0].open_tiles()] {
            let after = costs[position as usize - part.step];
            for (best, bar) in best.iter_mut().zip(&part.bar) {
                *best = best.min(f64x8::from_slice(simd, bar) + after);
            }
        }
        for stage in &mut stages[1..] {
            let (entry, open) = ((stage.place + 1) * Stage::<N>::ENTRY, stage.open_tiles());
            if open < 2 {
                let kept = stage.earlier[entry..][..N * LANES].chunks_exact_mut(LANES);
                best.iter().zip(kept).for_each(|(best, kept)| best.store_slice(kept));
            }
            for part in &stage.parts[open] {
                let after = &stage.earlier[entry - part.step * Stage::<N>::ENTRY - part.sum..][..N * LANES];
                for ((best, bar), after) in best.iter_mut().zip(&part.bar).zip(after.chunks_exact(LANES)) {
                    *best = best.min(f64x8::from_slice(simd, bar) + f64x8::from_slice(simd, after));
                }
            }
        }

        let stuck = costs[position as usize];
        let mut cost = weighed(simd, &best, &with_all, stuck) / f64::from(all_ways);
        if one_die.next_if_eq(&position).is_some() {
            let by_one = weighed(simd, &best, &with_one, stuck) / f64::from(all_ways);
            let choices =
                space.at(position).dice_options().map(|count| if count == 1 { by_one } else { cost });
            cost = choices.reduce(lesser).unwrap_or(stuck);
        }
        costs[position as usize] = cost;
        stages.iter_mut().for_each(|stage| stage.advance(cost));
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
