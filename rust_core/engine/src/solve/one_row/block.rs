//! Solving one block of rows, once the blocks that its moves lead into are solved.

use fearless_simd::prelude::*;

use super::row::{ROW_BITS, ROW_LEN, Row, Stored};
use crate::solve::Space;

/// A block of 4,096 positions stays in the processor's nearest cache.
const BLOCK_BITS: u32 = 12;
pub(super) const BLOCK_ROWS: usize = 1 << (BLOCK_BITS - ROW_BITS);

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

/// One outcome's moves in a block, as ranges of the block's lists of moves.
struct Runs {
    ways: f64,
    exits: std::ops::Range<usize>,
    /// The moves that stay within a row.
    stays: std::ops::Range<usize>,
}

struct Plan<'a> {
    /// The outcomes that have a move within a row, and the rest.
    inward: Vec<Runs>,
    outward: Vec<Runs>,
    exits: Vec<Exit<'a>>,
    stays: Vec<u8>,
}

pub(super) struct BlockSolver<'a> {
    pub space: &'a Space,
    /// For each row, a bit for each position that is solved already.
    pub settled: Vec<u32>,
    /// If so, having no move can be offered alongside the moves, which saves a test.
    pub stuck_never_wins: bool,
}

impl BlockSolver<'_> {
    /// Each outcome's moves that the block's low tiles allow.
    #[inline(always)]
    fn plan<'a>(&self, block: usize, solved: &[&'a [Stored]]) -> Plan<'a> {
        let (mut inward, mut outward) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let (mut exits, mut stays) = (Vec::with_capacity(128), Vec::with_capacity(16));
        let dice = self.space.rules().dice().count();
        for outcome in self.space.outcomes(dice) {
            let starts = (exits.len(), stays.len());
            for shut in self.space.steps(outcome).iter().map(|&shut| shut as usize) {
                let (block_tiles, lane_tiles) = (shut >> BLOCK_BITS, (shut % ROW_LEN) as u8);
                if shut < ROW_LEN {
                    stays.push(lane_tiles);
                } else if block & block_tiles == block_tiles {
                    let block = (block_tiles != 0).then(|| solved[block ^ block_tiles]);
                    exits.push(Exit { block, row_tiles: shut / ROW_LEN % BLOCK_ROWS, lane_tiles });
                }
            }
            let ways = outcome.ways(dice).into();
            let runs = Runs { ways, exits: starts.0..exits.len(), stays: starts.1..stays.len() };
            if runs.stays.is_empty() { outward.push(runs) } else { inward.push(runs) }
        }
        Plan { inward, outward, exits, stays }
    }

    /// Solves `rows` in place. `solved` holds every block with fewer tiles open.
    #[inline(always)]
    pub fn solve_block<S: Simd>(&self, simd: S, block: usize, rows: &mut [Stored], solved: &[&[Stored]]) {
        let Plan { inward, outward, exits, stays } = self.plan(block, solved);
        let all_ways = self.space.rules().dice().ways().into();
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
            // Moves that stay within the row need its own values, so it is gone over again and again. Pass k
            // settles the positions with k of the row's tiles open, and needs only the vectors that hold
            // one: those whose own number has from k - 2 to k bits set.
            macro_rules! passes {
                ($($live:literal)+) => {$(
                    let mut mean = Row::<S, $live>::load(simd, &finished.0);
                    for (run, spare) in inward.iter().zip(&set_aside) {
                        let mut best = Row::load(simd, &spare.0);
                        // The first pass settles only the position with no tile of the row to shut.
                        if $live != 1 {
                            for &shut in &stays[run.stays.clone()] {
                                best.offer(simd, shut, row);
                            }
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
        let mut best = Row::load(simd, if self.stuck_never_wins { &rows[index] } else { &NO_MOVE.0 });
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
        if !self.stuck_never_wins {
            best.fill_infinite(simd, stuck);
        }
        sum.add_times(best, ways);
    }
}
