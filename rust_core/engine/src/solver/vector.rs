//! The recurrence in floats, a row of positions at a time, on the best instructions that the machine has.
//!
//! Rows are grouped into blocks. A block needs only blocks with fewer tiles open, so the blocks with the
//! same number of tiles open are shared out among threads.

use fearless_simd::{Level, dispatch};

use super::Ending;
use super::block::{BLOCK_ROWS, BlockSolver};
use super::plain::solve_position;
use super::row::{ROW_LEN, Stored};
use crate::error::Result;
use crate::table::{Position, Table};
use crate::work::Work;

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
        let solver = BlockSolver { table, settled, stuck_never_wins: ending.rises_with_score() };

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

#[cfg(test)]
mod tests;
