//! Every move, sorted by where it leads: within its row, within its block, or into another block.
//!
//! Many moves differ only in their low tiles, as "1 + 4 + 9" and "2 + 3 + 9" do, and so lead to the same
//! place in different blocks. Those blocks are merged first, by taking the least of them in one sweep, and a
//! single exit into the result stands for all such moves. The same merged block serves "1 + 4 + 10" and "2 +
//! 3 + 10" too.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::row::{Row, Stored, WHOLE};
use crate::solve::Space;
use crate::solve::run::RUN_LEN;

/// A block of 4,096 positions stays in the processor's nearest cache.
const BLOCK_LEN: usize = 1 << 12;
pub(super) const BLOCK_ROWS: usize = BLOCK_LEN / RUN_LEN;
const LINE: usize = 8;

pub(super) struct OutcomeMoves {
    pub ways: f64,
    pub exits: Range<usize>,
    /// A bit for the step of each.
    pub stays: u32,
}

#[derive(Default)]
pub(super) struct Sorted {
    /// Those without stays come first.
    pub outcomes: Vec<OutcomeMoves>,
    pub without_stays: usize,
    /// The step within a block, and the place in `sources` unless it leads into its own block.
    pub exits: Vec<(usize, Option<usize>)>,
    /// Each is the low tiles of some moves that are alike but for those, as bits of a block's number.
    sources: Vec<Vec<usize>>,
}

impl Sorted {
    pub fn new(space: &Space) -> Self {
        let dice = space.rules().dice().count();
        let mut sorted =
            Self { outcomes: Vec::with_capacity(16), exits: Vec::with_capacity(128), ..Self::default() };
        let mut leaving = Vec::new();
        for outcome in space.outcomes(dice) {
            let (start, mut stays) = (sorted.exits.len(), 0);
            for step in space.steps(outcome).iter().map(|&step| step as usize) {
                match step {
                    ..RUN_LEN => stays |= 1 << step,
                    RUN_LEN..BLOCK_LEN => sorted.exits.push((step, None)),
                    _ => leaving.push((step % BLOCK_LEN, step / BLOCK_LEN)),
                }
            }
            leaving.sort_unstable();
            for alike in leaving.chunk_by(|a, b| a.0 == b.0) {
                let source = sorted.source(alike.iter().map(|&(_, low_tiles)| low_tiles).collect());
                sorted.exits.push((alike[0].0, Some(source)));
            }
            leaving.clear();
            let exits = start..sorted.exits.len();
            sorted.outcomes.push(OutcomeMoves { ways: outcome.ways(dice).into(), exits, stays });
        }
        sorted.outcomes.sort_by_key(|outcome| outcome.stays != 0);
        sorted.without_stays = sorted.outcomes.partition_point(|outcome| outcome.stays == 0);
        sorted
    }

    fn source(&mut self, low_tiles: Vec<usize>) -> usize {
        self.sources.iter().position(|known| *known == low_tiles).unwrap_or_else(|| {
            self.sources.push(low_tiles);
            self.sources.len() - 1
        })
    }

    /// For each source, the least of the blocks that it leads into from `block`, if any of its moves fits.
    #[inline(always)]
    pub fn sources<'a, S: Simd>(
        &self,
        simd: S,
        block: usize,
        solved: &[&'a [Stored]],
        merged: &'a mut Vec<f64>,
    ) -> Vec<Option<&'a [Stored]>> {
        let blocks = |source: usize| {
            let fitting =
                self.sources[source].iter().filter(move |&&low_tiles| block & low_tiles == low_tiles);
            fitting.map(move |low_tiles| solved[block ^ low_tiles])
        };
        let several = |source: &usize| blocks(*source).nth(1).is_some();
        // A spare line after each keeps them on whole lines, and in different sets of the cache.
        let (all, stride) = (0..self.sources.len(), BLOCK_LEN + LINE);
        let count = all.clone().filter(several).count();
        merged.reserve_exact(count * stride + count.min(1) * LINE);
        let start =
            if count == 0 { 0 } else { merged.as_ptr().addr().wrapping_neg() / size_of::<f64>() % LINE };
        merged.resize(start, 0.0);
        for source in all.clone().filter(several) {
            let blocks: Vec<_> = blocks(source).collect();
            for index in 0..BLOCK_ROWS {
                let (mut least, mut stored) =
                    (Row::<S, WHOLE>::load(simd, &blocks[0][index]), [0.0; RUN_LEN]);
                for other in &blocks[1..] {
                    least.keep_lesser(simd, &other[index]);
                }
                least.store(&mut stored);
                merged.extend_from_slice(&stored);
            }
            merged.extend([0.0; LINE]);
        }
        let mut merged = merged[start..].chunks(stride).map(|costs| costs.as_chunks().0);
        all.map(|source| if several(&source) { merged.next() } else { blocks(source).next() }).collect()
    }
}
