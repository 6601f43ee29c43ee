//! The recurrence for a box of one row, on many positions at a time.
//!
//! A position is a bit for each tile, so a move is a set of bits to clear. The bits fall into three groups:
//!
//! | Bits | Tiles | Tell apart | Solved by |
//! |---|---|---|---|
//! | 0 to 4 | the five highest | the 32 positions of a *row* | `block` and `row`, in vector registers |
//! | 5 to 11 | the next seven | the 128 rows of a *block* | `block`, in the nearest cache |
//! | the rest | the lowest | the blocks | this file, on threads, from what `sorted` merges |
//!
//! A block needs only blocks with fewer tiles open, so those with equally many are shared out among threads.

mod block;
mod row;
mod sorted;

use fearless_simd::{Level, dispatch};

use self::block::BlockSolver;
use self::row::Stored;
use self::sorted::BLOCK_ROWS;
use super::run::RUN_LEN;
use super::{Position, Space};
use crate::error::Result;
use crate::work::{Work, zeros};

/// Smaller boxes are solved before threads would have started.
const MIN_BLOCKS_FOR_THREADS: usize = 16;

/// Solves, with all the dice, every position but the `settled` ones.
pub(super) fn solve(
    level: Level,
    space: &Space,
    costs: &mut [f64],
    settled: &[Position],
    stuck_never_wins: bool,
    work: Work,
) -> Result<()> {
    let mut by_row = zeros(costs.len() / RUN_LEN)?;
    for &position in settled {
        by_row[position as usize / RUN_LEN] |= 1 << (position as usize % RUN_LEN);
    }
    let solver = BlockSolver::new(space, by_row, stuck_never_wins);

    let mut waiting: Vec<_> = costs.as_chunks_mut().0.chunks_mut(BLOCK_ROWS).enumerate().collect();
    let count = waiting.len();
    let crew = work.crew(count >= MIN_BLOCKS_FOR_THREADS);
    let mut solved: Vec<&[Stored]> = vec![&[]; count];
    // Taken from the end: fewest open tiles first, and rising among equals.
    waiting.sort_unstable_by_key(|(block, _)| std::cmp::Reverse((block.count_ones(), *block)));
    while let Some(open) = waiting.last().map(|(block, _)| block.count_ones()) {
        let alike = waiting.iter().rev().take(crew.batch()).filter(|(block, _)| block.count_ones() == open);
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
    Ok(())
}
