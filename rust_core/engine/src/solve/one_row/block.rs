//! Solving one block of rows, once the blocks that its moves lead into are solved.
//!
//! A move is an *exit* if it shuts a tile that all the positions of a row share. It then leads into another
//! row, which is solved already, so one vector minimum tries it for the whole row. The few other moves
//! *stay*: they shut only the five highest tiles, and lead to another position of the same row. A row is
//! solved in two steps:
//!
//! 1. For each outcome, take the best exit. For an outcome with no stays, that is its best move, and it goes
//!    into the row's sum at once. For the others it is set aside.
//! 2. Go over the row in six passes, offering the stays. A stay leads to a position with fewer of the five
//!    tiles open, so pass k settles the positions that have k of them open.
//!
//! For example, with tiles 1 to 9 the row's own are 5 to 9. A roll of 9 has the stay "9", and exits such as
//! "1 + 8", which leads into the row without the 1 and fits those positions that have the 8.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::row::{Row, Stored};
use super::sorted::{BLOCK_LEN, Sorted};
use crate::solve::Space;
use crate::solve::fitting::WORD_BITS;
use crate::solve::run::{RUN_LEN, Run, StoredRun, lanewise};

pub(super) const BLOCK_ROWS: usize = BLOCK_LEN / RUN_LEN;

/// For each set of a row's own tiles, the bar of a move that shuts those.
static BARS: [StoredRun; RUN_LEN] = {
    let (mut bars, mut entry) = ([StoredRun::ZEROS; RUN_LEN], 0);
    while entry < RUN_LEN * RUN_LEN {
        let (shut, lane) = (entry / RUN_LEN, entry % RUN_LEN);
        if lane & shut != shut {
            bars[shut].0[lane] = f64::INFINITY;
        }
        entry += 1;
    }
    bars
};

struct Exit<'a> {
    /// The costs of the block that it leads into, if that is not its own.
    block: Option<&'a [f64]>,
    /// What it subtracts from a position within a block.
    step: usize,
}

/// One outcome's moves in a block.
struct Moves<'a> {
    ways: f64,
    exits: Range<usize>,
    /// Where its exits start in a row's set of exits.
    first_word: usize,
    stays: &'a [u8],
}

/// The moves that a block's low tiles allow.
struct Plan<'a> {
    /// The outcomes that have a stay, and the rest.
    inward: Vec<Moves<'a>>,
    outward: Vec<Moves<'a>>,
    exits: Vec<Exit<'a>>,
    /// For each row, `words` words with a bit for each exit that its tiles allow.
    allowed: Vec<u64>,
    words: usize,
}

pub(super) struct BlockSolver<'a> {
    space: &'a Space,
    /// For each row, a bit for each position that is solved already.
    settled: Vec<u32>,
    /// If so, having no move can be offered alongside the moves, which saves a test.
    stuck_never_wins: bool,
    moves: Sorted,
}

impl<'a> BlockSolver<'a> {
    pub fn new(space: &'a Space, settled: Vec<u32>, stuck_never_wins: bool) -> Self {
        Self { space, settled, stuck_never_wins, moves: Sorted::new(space) }
    }

    #[inline(always)]
    fn plan<'b>(&'b self, rows: usize, sources: &[Option<&'b [f64]>]) -> Plan<'b> {
        let (mut inward, mut outward) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let (mut exits, mut words) = (Vec::with_capacity(self.moves.exits.len()), 0);
        for outcome in &self.moves.outcomes {
            let start = exits.len();
            for &(step, source) in &self.moves.exits[outcome.exits.clone()] {
                match source.map(|source| sources[source]) {
                    Some(None) => {}
                    block => exits.push(Exit { block: block.flatten(), step }),
                }
            }
            let stays = &self.moves.stays[outcome.stays.clone()];
            let moves = Moves { ways: outcome.ways, exits: start..exits.len(), first_word: words, stays };
            words += moves.exits.len().div_ceil(WORD_BITS);
            if stays.is_empty() { outward.push(moves) } else { inward.push(moves) }
        }

        // Each exit is marked in the row with just its own tiles open, and handed on to those with more.
        let mut allowed = vec![0u64; rows * words];
        for moves in inward.iter().chain(&outward) {
            for (place, exit) in exits[moves.exits.clone()].iter().enumerate() {
                allowed[exit.step / RUN_LEN * words + moves.first_word + place / WORD_BITS] |=
                    1 << (place % WORD_BITS);
            }
        }
        for half in (0..rows.ilog2()).map(|bit| words << bit).filter(|&half| half > 0) {
            for (without, with) in allowed.chunks_mut(2 * half).map(|both| both.split_at_mut(half)) {
                with.iter_mut().zip(without).for_each(|(with, without)| *with |= *without);
            }
        }
        Plan { inward, outward, exits, allowed, words }
    }

    /// Solves `rows` in place. `solved` holds every block with fewer tiles open.
    #[inline(always)]
    pub fn solve_block<S: Simd>(&self, simd: S, block: usize, rows: &mut [Stored], solved: &[&[Stored]]) {
        let mut merged = Vec::new();
        let plan = self.plan(rows.len(), &self.moves.sources(block, solved, &mut merged));
        let all_ways = self.space.rules().dice().ways().into();
        let mut set_aside = vec![StoredRun::ZEROS; plan.inward.len()];
        let (mut stuck, mut finished) = (StoredRun::ZEROS, StoredRun::ZEROS);
        for index in 0..rows.len() {
            stuck.0 = rows[index];
            let mut sum = Run::splat(simd, 0.0);
            for moves in &plan.outward {
                let mut best = self.best_exit(simd, &plan, moves, rows, index);
                if !self.stuck_never_wins {
                    let stuck = Run::load(simd, &stuck.0);
                    best = lanewise!(|best, stuck| best.simd_eq(f64::INFINITY).select(stuck, best));
                }
                sum = lanewise!(|sum, best| sum + best * moves.ways);
            }
            sum.store(&mut finished);
            for (moves, aside) in plan.inward.iter().zip(&mut set_aside) {
                self.best_exit(simd, &plan, moves, rows, index).store(aside);
            }

            let (row, settled) = (&mut rows[index], self.settled[block * BLOCK_ROWS + index]);
            // Pass k needs only the vectors that hold a position with k of the row's tiles open: those whose
            // own number has from k - 2 to k bits set.
            macro_rules! passes {
                ($($live:literal)+) => {$(
                    let mut mean = Row::<S, $live>::load(simd, &finished.0);
                    for (moves, aside) in plan.inward.iter().zip(&set_aside) {
                        let mut best = Row::load(simd, &aside.0);
                        // The first pass settles only the position with no tile of the row to shut.
                        if $live != 1 {
                            for &shut in moves.stays {
                                best.offer(simd, shut, row);
                            }
                        }
                        if !self.stuck_never_wins {
                            best.fill_infinite(simd, &stuck.0);
                        }
                        mean.add_times(best, moves.ways);
                    }
                    mean.divide(all_ways);
                    if settled != 0 {
                        mean.take(simd, &stuck.0, settled);
                    }
                    mean.store(row);
                )+};
            }
            if plan.inward.is_empty() {
                passes!(0xff);
            } else {
                passes!(0b0000_0001 0b0001_0111 0b0111_1111 0b1111_1110 0b1110_1000 0b1000_0000);
            }
        }
    }

    /// For each position of the row `index`, the least cost after any of an outcome's exits.
    #[inline(always)]
    fn best_exit<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        moves: &Moves,
        rows: &[Stored],
        index: usize,
    ) -> Run<S> {
        let mut best = match self.stuck_never_wins {
            true => Run::load(simd, &rows[index]),
            false => Run::splat(simd, f64::INFINITY),
        };
        let allowed = &plan.allowed[index * plan.words + moves.first_word..];
        for (exits, mut left) in
            plan.exits[moves.exits.clone()].chunks(WORD_BITS).zip(allowed.iter().copied())
        {
            while left != 0 {
                let exit = &exits[left.trailing_zeros() as usize];
                let (costs, bar) = (exit.block.unwrap_or(rows.as_flattened()), &BARS[exit.step % RUN_LEN]);
                match (index * RUN_LEN).checked_sub(exit.step) {
                    Some(start) => best.offer(simd, &costs[start..], bar),
                    // The lanes that are barred would be read from before the block's start.
                    None => {
                        let mut padded = [0.0; 2 * RUN_LEN];
                        padded[RUN_LEN..].copy_from_slice(&costs[..RUN_LEN]);
                        best.offer(simd, &padded[RUN_LEN - exit.step % RUN_LEN..], bar);
                    }
                }
                left &= left - 1;
            }
        }
        best
    }
}
