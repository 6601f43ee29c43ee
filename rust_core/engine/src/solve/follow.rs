//! The distribution of perfect play's scores, a run of positions at a time.
//!
//! This is `walk` in vector form. It adds up each position's chance in the same order, from the highest
//! position that leads to it down, and so gives the same bits.

use fearless_simd::{Level, dispatch, f64x8, mask64x8, prelude::*};

use super::choose::Chooser;
use super::fitting::ones;
use super::padded::Padded;
use super::plain::POSITIONS_PER_REPORT;
use super::run::{RUN_LEN, Run, StoredRun};
use super::walk::{Sum, chances_by_score};
use super::{Policy, Position};
use crate::error::Result;
use crate::work::Work;

/// The chances in the smallest page of memory.
const PAGE: usize = 512;

/// Each final score that can come of playing on from `start`, rising, with its chance.
pub(super) fn distribution(
    level: Level,
    policy: Policy,
    start: Position,
    work: Work,
) -> Result<Vec<(u64, f64)>> {
    let (space, chooser) = (policy.space(), Chooser::new(policy.values, start)?);
    let len = chooser.run_len();
    let mut follower = Follower {
        policy,
        chooser,
        reached: Padded::zeros(start as usize + 1)?,
        endings: vec![Sum::default(); space.scores().len()],
        stuck: Vec::new(),
        stays: Vec::new(),
        exits: vec![Vec::new(); len as usize],
    };
    // Memory that is read before it is written has to be mapped twice.
    follower.reached.chunks_mut(PAGE).for_each(|page| page[0] = std::hint::black_box(0.0));
    follower.reached[start as usize] = 1.0;
    for first in (0..=start / len).rev().map(|run| run * len) {
        if first % POSITIONS_PER_REPORT < len {
            work.report(1.0 - f64::from(first) / f64::from(start + 1))?;
        }
        if follower.reached[first as usize..][..len as usize].iter().any(|&chance| chance != 0.0) {
            dispatch!(level, simd => follower.pass_on(simd, first));
        }
    }
    Ok(chances_by_score(space, &follower.endings))
}

/// A move that some of a run's positions make for one outcome.
#[derive(Clone, Copy)]
struct Made {
    step: Position,
    /// A bit for each of those positions.
    lanes: u32,
    /// The outcome's ways with one die, and with all.
    ways: [u32; 2],
}

struct Follower<'a> {
    policy: Policy<'a>,
    chooser: Chooser<'a>,
    /// The chance of reaching each position.
    reached: Padded<f64>,
    endings: Vec<Sum>,
    /// The present run's outcomes that have no move, and its moves that stay within it.
    stuck: Vec<Made>,
    stays: Vec<Made>,
    /// Its other moves, by how many lanes they shift a position.
    exits: Vec<Vec<Made>>,
}

impl Follower<'_> {
    /// Shares out the chances of the run from `first`, which no higher run has more to add to.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S, first: Position) {
        self.list_moves(simd, first);
        let (space, len, start) = (self.policy.space(), self.exits.len(), first as usize);
        let all_ways = f64::from(space.rules().dice().ways());
        // A bit for each position that is reached and rolls one die, and for each that rolls them all.
        let mut rolling = [0u32; 2];
        let (mut of_a_way, mut ranks) = (StoredRun::ZEROS, [0; RUN_LEN]);
        for lane in (usize::from(first == 0)..len).rev() {
            let chance = self.reached[start + lane];
            if chance == 0.0 {
                continue;
            }
            let at = space.at(first + lane as Position);
            let (dice, chance) = (usize::from(self.policy.dice_at(&at) > Some(1)), chance / all_ways);
            (of_a_way.0[lane], ranks[lane]) = (chance, space.rank(at.score()));
            rolling[dice] |= 1 << lane;
            for made in &self.stays {
                // Where it is not made, the chance goes to the position itself, which is done with.
                let step = made.step * (made.lanes >> lane & 1);
                self.reached[start + lane - step as usize] += chance * f64::from(made.ways[dice]);
            }
        }

        let (of_a_way, mut stuck_ways) = (Run::load(simd, &of_a_way.0), StoredRun::ZEROS);
        for made in self.exits.iter().rev().flatten() {
            add(simd, self.reached.run_after_mut(first, made.step), of_a_way, made, rolling);
        }
        for made in &self.stuck {
            add(simd, &mut stuck_ways.0, Run::splat(simd, 1.0), made, rolling);
        }
        let mut chances = StoredRun::ZEROS;
        of_a_way.store(&mut chances);
        for lane in ones((rolling[0] | rolling[1]).reverse_bits().into()).map(|place| RUN_LEN - 1 - place) {
            self.endings[ranks[lane]].add(chances.0[lane] * stuck_ways.0[lane]);
        }
        if first == 0 {
            self.endings[0].add(self.reached[start]);
        }
    }

    #[inline(always)]
    fn list_moves<S: Simd>(&mut self, simd: S, first: Position) {
        let (space, len) = (self.policy.space(), self.chooser.run_len());
        self.exits.iter_mut().chain([&mut self.stuck, &mut self.stays]).for_each(Vec::clear);
        self.chooser.begin(first);
        // The first move of a turn may be bound by a rule of its own, which runs know nothing of.
        let full = (first + len > space.full()).then(|| space.at(space.full()));
        for (place, outcome) in space.all_outcomes().iter().enumerate() {
            let ways = [outcome.ways(1), outcome.ways(space.rules().dice().count())];
            let mut list = |step, lanes| {
                let list = match step {
                    0 => &mut self.stuck,
                    _ if step < len => &mut self.stays,
                    _ => &mut self.exits[(step % len) as usize],
                };
                list.push(Made { step, lanes, ways });
            };
            let mut left = u32::MAX >> (u32::BITS - len);
            if let Some(at) = &full {
                left >>= 1;
                list(self.policy.move_at(at, outcome).map_or(0, |after| at.position - after), left + 1);
            }
            let chosen = self.chooser.best(simd, place, self.policy);
            while left != 0 {
                let lane = left.trailing_zeros() as usize;
                let lanes = left & chosen.alike(simd, lane);
                list(chosen.step(lane), lanes);
                left &= !lanes;
            }
        }
    }
}

/// Adds the move's ways, times `each`, to the sums of the positions that make it.
#[inline(always)]
fn add<S: Simd>(simd: S, sums: &mut [f64], each: Run<S>, made: &Made, rolling: [u32; 2]) {
    for (dice, rolling) in rolling.into_iter().enumerate() {
        let lanes = made.lanes & rolling;
        if lanes == 0 {
            continue;
        }
        for (v, sums) in sums[..RUN_LEN].chunks_exact_mut(8).enumerate() {
            let makes = mask64x8::from_bitmask(simd, u64::from(lanes >> (8 * v)));
            let term = makes.select(each.0[v] * f64::from(made.ways[dice]), f64x8::splat(simd, 0.0));
            (f64x8::from_slice(simd, sums) + term).store_slice(sums);
        }
    }
}
