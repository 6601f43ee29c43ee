//! The recurrence in floats, a row of positions at a time, on the best instructions that the machine has.
//!
//! Rows are grouped into blocks. A block needs only blocks with fewer tiles open, so the blocks with the
//! same number of tiles open are shared out among threads.

use fearless_simd::{Level, dispatch, prelude::*};

use super::Ending;
use super::plain::solve_position;
use super::row::{ROW_BITS, ROW_LEN, Row, Stored};
use crate::error::Result;
use crate::table::{Position, Table};
use crate::work::Work;

/// A block of 4,096 positions stays in the processor's nearest cache.
const BLOCK_BITS: u32 = 12;
const BLOCK_ROWS: usize = 1 << (BLOCK_BITS - ROW_BITS);
/// Smaller boxes are solved before threads would have started.
const MIN_BLOCKS_FOR_THREADS: usize = 16;
const CACHE_LINE: usize = 64;

/// The least mean cost of every position.
#[derive(Debug)]
pub(crate) struct Costs {
    /// The costs begin at `start`, which puts rows on cache lines.
    buffer: Vec<f64>,
    start: usize,
}

impl std::ops::Deref for Costs {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.buffer[self.start..]
    }
}

impl Costs {
    pub fn solve(table: &Table, ending: &Ending, work: Work) -> Result<Self> {
        Self::solve_on(Level::new(), table, ending, work)
    }

    fn solve_on(level: Level, table: &Table, ending: &Ending, work: Work) -> Result<Self> {
        // A box smaller than a row is padded with positions that nothing leads to.
        let len = table.positions().max(ROW_LEN);
        let mut buffer = vec![0.0; len + CACHE_LINE / size_of::<f64>()];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f64>();
        let costs = &mut buffer[start..start + len];
        ending.fill(table, &mut costs[..table.positions()]);
        let settled = solve_one_die_positions(table, costs);
        let solver = BlockSolver { table, settled, may_stay: ending.rises_with_score() };

        let mut waiting: Vec<_> = costs.as_chunks_mut().0.chunks_mut(BLOCK_ROWS).enumerate().collect();
        let count = waiting.len();
        let crew = work.crew(count >= MIN_BLOCKS_FOR_THREADS);
        let mut solved: Vec<&[Stored]> = vec![&[]; count];
        // Taken from the end: fewest open tiles first, and rising among equals.
        waiting.sort_unstable_by_key(|(block, _)| std::cmp::Reverse((block.count_ones(), *block)));
        while let Some(open) = waiting.last().map(|(block, _)| block.count_ones()) {
            let alike =
                waiting.iter().rev().take(crew.batch()).filter(|(block, _)| block.count_ones() == open);
            let mut batch = waiting.split_off(waiting.len() - alike.count());
            crew.each(&mut batch, |(block, rows)| {
                dispatch!(level, simd => solver.solve_block(simd, *block, rows, &solved));
            });
            for (block, rows) in batch {
                solved[block] = rows;
            }
            if !waiting.is_empty() {
                work.report(1.0 - waiting.len() as f64 / count as f64)?;
            }
        }
        Ok(Self { buffer, start })
    }
}

/// Solves, the plain way, the few positions in which not all the dice need be rolled. They lead only to
/// each other. Returns a bit for each position that is now settled, row by row.
fn solve_one_die_positions(table: &Table, costs: &mut [f64]) -> Vec<u32> {
    let mut positions: Vec<Position> = vec![0];
    for bit in 0..table.rules().tiles.len() {
        for index in 0..positions.len() {
            let position = positions[index] | 1 << bit;
            if table.rules().one_die_applies(table.tiles(position)) {
                solve_position(table, costs, position);
                positions.push(position);
            }
        }
    }
    let mut settled = vec![0; costs.len() / ROW_LEN];
    for position in positions {
        settled[position as usize / ROW_LEN] |= 1 << (position as usize % ROW_LEN);
    }
    settled
}

/// A row outside the table. Rows pass through these, and never through a copy, to stay in registers.
#[derive(Clone)]
#[repr(align(64))]
struct Spare(Stored);

/// A move that leads out of its row.
struct Exit<'a> {
    /// The block that it leads into, if that is not its own.
    block: Option<&'a [Stored]>,
    /// Its tiles among those that tell the rows of a block apart.
    row_tiles: usize,
    /// Its tiles among those that tell the positions of a row apart.
    lane_tiles: u8,
}

/// One outcome's moves in a block, as ends of runs in the block's lists of moves.
struct Runs {
    ways: f64,
    exits: std::ops::Range<usize>,
    /// The moves that stay within a row.
    stays: std::ops::Range<usize>,
}

struct BlockSolver<'a> {
    table: &'a Table,
    settled: Vec<u32>,
    /// Whether having no move may be offered alongside the moves, because it never wins.
    may_stay: bool,
}

impl BlockSolver<'_> {
    /// Each outcome's moves that the block's low tiles allow.
    fn plan<'a>(&self, block: usize, solved: &[&'a [Stored]]) -> (Vec<Runs>, Vec<Exit<'a>>, Vec<u8>) {
        let (mut runs, mut exits, mut stays) = (Vec::with_capacity(32), Vec::with_capacity(128), Vec::new());
        let dice = self.table.rules().dice.count();
        for outcome in self.table.outcomes(dice) {
            let starts = (exits.len(), stays.len());
            for shut in self.table.all_moves(outcome).iter().map(|&shut| shut as usize) {
                let (block_tiles, lane_tiles) = (shut >> BLOCK_BITS, (shut % ROW_LEN) as u8);
                if block & block_tiles != block_tiles {
                    continue;
                }
                if shut < ROW_LEN {
                    stays.push(lane_tiles);
                } else {
                    let block = (block_tiles != 0).then(|| solved[block ^ block_tiles]);
                    exits.push(Exit { block, row_tiles: shut / ROW_LEN % BLOCK_ROWS, lane_tiles });
                }
            }
            let ways = outcome.ways(dice).into();
            runs.push(Runs { ways, exits: starts.0..exits.len(), stays: starts.1..stays.len() });
        }
        (runs, exits, stays)
    }

    #[inline(always)]
    fn solve_block<S: Simd>(&self, simd: S, block: usize, rows: &mut [Stored], solved: &[&[Stored]]) {
        let (runs, exits, stays) = self.plan(block, solved);
        let all_ways = self.table.rules().dice.ways().into();
        let (inward, outward): (Vec<_>, Vec<_>) = runs.iter().partition(|run| !run.stays.is_empty());
        let mut set_aside = vec![Spare([0.0; ROW_LEN]); inward.len()];
        let (mut stuck, mut finished) = (Spare([0.0; ROW_LEN]), Spare([0.0; ROW_LEN]));
        for index in 0..rows.len() {
            stuck.0 = rows[index];
            let mut sum = Row::<S>::splat(simd, 0.0);
            for run in &outward {
                let best = self.best_exit(simd, &exits[run.exits.clone()], rows, index);
                self.add(simd, &mut sum, best, run.ways, &stuck.0);
            }
            sum.store(&mut finished.0);
            for (run, spare) in inward.iter().zip(&mut set_aside) {
                self.best_exit(simd, &exits[run.exits.clone()], rows, index).store(&mut spare.0);
            }
            let (row, settled) = (&mut rows[index], self.settled[block * BLOCK_ROWS + index]);
            // Moves that stay within the row need its own values, so it is gone over again and again: pass k
            // settles the positions with k of the row's tiles open, and so needs only the vectors that hold one.
            macro_rules! passes {
                ($($live:literal)+) => {$(
                    let mut mean = Row::<S, $live>::load(simd, &finished.0);
                    for (run, spare) in inward.iter().zip(&set_aside) {
                        let mut best = Row::load(simd, &spare.0);
                        for &shut in &stays[run.stays.clone()] {
                            best.offer(simd, shut, row);
                        }
                        self.add(simd, &mut mean, best, run.ways, &stuck.0);
                    }
                    mean.divide(all_ways);
                    if settled != 0 {
                        mean.take(simd, &stuck.0, settled);
                    }
                    mean.store(row);
                )+};
            }
            if inward.is_empty() {
                passes!(0xff);
            } else {
                passes!(0b0000_0001 0b0001_0111 0b0111_1111 0b1111_1110 0b1110_1000 0b1000_0000);
            }
        }
    }

    /// For each position of the row `index`, the least cost after any of these moves.
    #[inline(always)]
    fn best_exit<S: Simd>(&self, simd: S, exits: &[Exit], rows: &[Stored], index: usize) -> Row<S> {
        static NO_MOVE: Spare = Spare([f64::INFINITY; ROW_LEN]);
        let mut best = Row::load(simd, if self.may_stay { &rows[index] } else { &NO_MOVE.0 });
        for exit in exits {
            if index & exit.row_tiles == exit.row_tiles {
                best.offer(simd, exit.lane_tiles, &exit.block.unwrap_or(rows)[index ^ exit.row_tiles]);
            }
        }
        best
    }

    #[inline(always)]
    fn add<S: Simd, const LIVE: u8>(
        &self,
        simd: S,
        sum: &mut Row<S, LIVE>,
        mut best: Row<S, LIVE>,
        ways: f64,
        stuck: &Stored,
    ) {
        if !self.may_stay {
            best.fill_infinite(simd, stuck);
        }
        sum.add_times(best, ways);
    }
}

#[cfg(test)]
mod tests;
