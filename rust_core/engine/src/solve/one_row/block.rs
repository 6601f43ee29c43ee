//! Solving one block of rows, once the blocks that its moves lead into are solved.
//!
//! A move is an *exit* if it shuts a tile that all the positions of a row share. It then leads into another
//! row, which is solved already, so one vector minimum tries it for the whole row. The few other moves
//! *stay*: they shut only the five highest tiles, and lead to another position of the same row. A row is
//! solved in two steps:
//!
//! 1. For each outcome, take the best exit. For an outcome with no stays, that is its best move, and it goes
//!    into the row's sum at once.
//! 2. Go over the row in six passes, offering the stays. A stay leads to a position with fewer of the five
//!    tiles open, so pass k settles the positions that have k of them open.
//!
//! For example, with tiles 1 to 9 the row's own are 5 to 9. A roll of 9 has the stay "9", and exits such as
//! "1 + 8", which leads into the row without the 1 and fits those positions that have the 8.
//!
//! Each pass waits for the one before, so two rows take turns: an odd one, and the next, which cannot lead
//! into it.

use fearless_simd::prelude::*;

use super::row::{Row, Stored, WHOLE};
use super::sorted::{BLOCK_ROWS, Sorted};
use crate::solve::Space;
use crate::solve::fitting::{WORD_BITS, ones};
use crate::solve::run::{RUN_LEN, StoredRun};

static NO_MOVE: Stored = [f64::INFINITY; RUN_LEN];

struct Exit<'a> {
    /// The block that it leads into, if that is not its own.
    block: Option<&'a [Stored]>,
    /// What it subtracts from a row's number.
    rows_back: u8,
    /// Those of the row's own tiles that it shuts.
    shut: u8,
}

/// As many of one outcome's exits as a word has bits for.
struct Group {
    outcome: usize,
    is_first: bool,
    first_exit: usize,
    /// A bit for each exit that shuts any of the row's own tiles.
    shutting: u64,
}

/// The exits that a block's low tiles allow.
struct Plan<'a> {
    exits: Vec<Exit<'a>>,
    groups: Vec<Group>,
    /// For each row and group, a bit for each exit that the row's tiles allow.
    allowed: Vec<u64>,
}

/// A row between the two steps.
struct Unfinished {
    stuck: StoredRun,
    /// Over the outcomes that have no stays.
    sum: StoredRun,
    best_exits: Vec<StoredRun>,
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
    fn plan<'b>(&self, rows: usize, sources: &[Option<&'b [Stored]>]) -> Plan<'b> {
        let mut exits = Vec::with_capacity(self.moves.exits.len());
        let mut groups = Vec::with_capacity(self.moves.outcomes.len());
        for (outcome, moves) in self.moves.outcomes.iter().enumerate() {
            let mut group = Group { outcome, is_first: true, first_exit: exits.len(), shutting: 0 };
            for &(step, source) in &self.moves.exits[moves.exits.clone()] {
                let block = source.map(|source| sources[source]);
                if let Some(None) = block {
                    continue;
                }
                if exits.len() - group.first_exit == WORD_BITS {
                    groups.push(group);
                    group = Group { outcome, is_first: false, first_exit: exits.len(), shutting: 0 };
                }
                let (rows_back, shut) = ((step / RUN_LEN) as u8, (step % RUN_LEN) as u8);
                group.shutting |= u64::from(shut != 0) << (exits.len() - group.first_exit);
                exits.push(Exit { block: block.flatten(), rows_back, shut });
            }
            groups.push(group);
        }

        // Each exit is marked in the row with just its own tiles open, and handed on to those with more.
        let (mut allowed, mut end) = (vec![0u64; rows * groups.len()], exits.len());
        for (word, group) in groups.iter().enumerate().rev() {
            for (place, exit) in exits[group.first_exit..end].iter().enumerate() {
                allowed[usize::from(exit.rows_back) * groups.len() + word] |= 1 << place;
            }
            end = group.first_exit;
        }
        for half in (0..rows.ilog2()).map(|bit| groups.len() << bit) {
            for (without, with) in allowed.chunks_mut(2 * half).map(|both| both.split_at_mut(half)) {
                with.iter_mut().zip(without).for_each(|(with, without)| *with |= *without);
            }
        }
        Plan { exits, groups, allowed }
    }

    /// Solves `rows` in place. `solved` holds every block with fewer tiles open.
    #[inline(always)]
    pub fn solve_block<S: Simd>(&self, simd: S, block: usize, rows: &mut [Stored], solved: &[&[Stored]]) {
        let mut merged = Vec::new();
        let plan = self.plan(rows.len(), &self.moves.sources(simd, block, solved, &mut merged));
        let (outward, inward) = self.moves.outcomes.split_at(self.moves.without_stays);
        let all_ways = self.space.rules().dice().ways().into();
        let mut pair = [(); 2].map(|()| Unfinished {
            stuck: StoredRun::ZEROS,
            sum: StoredRun::ZEROS,
            best_exits: vec![StoredRun::ZEROS; self.moves.outcomes.len()],
        });
        for even in (0..=rows.len()).step_by(2) {
            let indices = even.saturating_sub(1)..rows.len().min(even + 1);
            for (index, row) in indices.clone().zip(&mut pair) {
                row.stuck.0 = rows[index];
                self.take_best_exits(simd, &plan, rows, index, &mut row.best_exits);
                let mut sum = Row::<S, WHOLE>::splat(simd, 0.0);
                for (moves, best) in outward.iter().zip(&row.best_exits) {
                    let mut best = Row::load(simd, &best.0);
                    if !self.stuck_never_wins {
                        best.fill_infinite(simd, &row.stuck.0);
                    }
                    sum.add_times(best, moves.ways);
                }
                sum.store(&mut row.sum.0);
            }

            // Pass k needs only the vectors that hold a position with k of the row's tiles open: those whose
            // own number has from k - 2 to k bits set.
            macro_rules! passes {
                ($($live:literal)+) => {$(
                    for (index, row) in indices.clone().zip(&pair) {
                        let (costs, settled) = (&mut rows[index], self.settled[block * BLOCK_ROWS + index]);
                        let mut mean = Row::<S, $live>::load(simd, &row.sum.0);
                        for (moves, best) in inward.iter().zip(&row.best_exits[outward.len()..]) {
                            let mut best = Row::load(simd, &best.0);
                            // The first pass settles only the position with no tile of the row to shut.
                            if $live != 1 {
                                best.offer_each(simd, moves.stays, costs);
                            }
                            if !self.stuck_never_wins {
                                best.fill_infinite(simd, &row.stuck.0);
                            }
                            mean.add_times(best, moves.ways);
                        }
                        mean.divide(all_ways);
                        if settled != 0 {
                            mean.take(simd, &row.stuck.0, settled);
                        }
                        mean.store(costs);
                    }
                )+};
            }
            if inward.is_empty() {
                passes!(0xff);
            } else {
                passes!(0b0000_0001 0b0001_0111 0b0111_1111 0b1111_1110 0b1110_1000 0b1000_0000);
            }
        }
    }

    /// For each outcome and each position of the row `index`, the least cost after any exit.
    #[inline(always)]
    fn take_best_exits<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        rows: &[Stored],
        index: usize,
        best_exits: &mut [StoredRun],
    ) {
        let no_move = if self.stuck_never_wins { &rows[index] } else { &NO_MOVE };
        for (group, &allowed) in plan.groups.iter().zip(&plan.allowed[index * plan.groups.len()..]) {
            let kept = &mut best_exits[group.outcome].0;
            let mut best = Row::<S, WHOLE>::load(simd, if group.is_first { no_move } else { kept });
            let exit = |place: usize| {
                let exit = &plan.exits[group.first_exit + place];
                (exit.shut, &exit.block.unwrap_or(rows)[index - usize::from(exit.rows_back)])
            };
            for (_, after) in ones(allowed & !group.shutting).map(exit) {
                best.keep_lesser(simd, after);
            }
            for (shut, after) in ones(allowed & group.shutting).map(exit) {
                best.offer(simd, shut, after);
            }
            best.store(kept);
        }
    }
}
