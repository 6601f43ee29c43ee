//! Perfect play's moves for a whole run of positions at a time, for a walk that meets most of them.
//!
//! This is [`Policy::move_at`], tie rule and all, in vector form. It is tested against that.

use fearless_simd::{Level, dispatch, prelude::*};

use super::run::{RUN_LEN, Run, StoredRun, lanewise};
use super::walk::carry;
use super::{At, Policy, Position, Space, TIE, Values};
use crate::error::Result;
use crate::rules::{Column, Move, Tiles};
use crate::work::Work;

/// A column that adds this much to a position changes seldom enough to sift the moves by it only then.
const SLOW_WEIGHT: Position = 1 << 9;

/// The positions that differ only in the lowest digits are a run: 32 of them on one row, and 27 on two.
#[derive(Debug)]
pub(super) struct Runs {
    len: Position,
    /// The tiles that tell the positions of a run apart.
    inner: Tiles,
    /// The tiles of the highest digits, which stay as they are for hundreds of positions.
    slow: Tiles,
    /// For each outcome, its moves.
    moves: Vec<Vec<RunMove>>,
    bars: Vec<StoredRun>,
}

#[derive(Clone, Copy, Debug)]
struct RunMove {
    /// What it needs of the tiles that a run's positions share.
    outer: Move,
    step: Position,
    bar: u32,
}

impl Runs {
    pub fn new(space: &Space) -> Self {
        let (mut len, mut inner) = (1, Tiles::NONE);
        for column in space.columns() {
            let longer = len * column.open_sets().count();
            if longer > RUN_LEN {
                break;
            }
            (len, inner) = (longer, inner | column.tiles());
        }
        let slow =
            space.rules().columns().filter(|column| space.position(column.front.into()) >= SLOW_WEIGHT);
        let slow = slow.map(Column::tiles).collect();
        let mut parts: Vec<Move> = Vec::new();
        let mut run_move = |(&one, &step): (&Move, &Position)| {
            let part = one.within(inner);
            let bar = parts.iter().position(|&known| known == part).unwrap_or_else(|| {
                parts.push(part);
                parts.len() - 1
            });
            RunMove { outer: one.within(space.rules().all_tiles().without(inner)), step, bar: bar as u32 }
        };
        let moves = space.all_outcomes().iter();
        let moves = moves
            .map(|one| space.moves(one).iter().zip(space.steps(one)).map(&mut run_move).collect())
            .collect();
        let bar = |part: &Move| StoredRun::bar(|lane| lane < len && part.fits(space.tiles(lane as Position)));
        Self { len: len as Position, inner, slow, moves, bars: parts.iter().map(bar).collect() }
    }
}

/// Plays just as its policy does.
pub(super) struct Follower<'a> {
    policy: Policy<'a>,
    runs: &'a Runs,
    level: Level,
    /// The first position of the run that `steps` are for.
    first: Position,
    /// For each outcome and position, the step of the move to make, or 0 for none, as the bits of a float.
    steps: Vec<StoredRun>,
    /// The open tiles among the `slow` ones, and each outcome's moves that those allow.
    slow_open: Option<Tiles>,
    candidates: Vec<Vec<RunMove>>,
    /// Room for the candidates that fit one run.
    fitting: Vec<RunMove>,
}

impl<'a> Follower<'a> {
    pub fn new(level: Level, policy: Policy<'a>, runs: &'a Runs) -> Self {
        let (steps, candidates) =
            (vec![StoredRun::ZEROS; runs.moves.len()], vec![Vec::new(); runs.moves.len()]);
        let fitting = runs.moves.iter().max_by_key(|moves| moves.len()).cloned().unwrap_or_default();
        Self { policy, runs, level, first: Position::MAX, steps, slow_open: None, candidates, fitting }
    }

    /// Each final score that can come of playing on from `start`, rising, with its chance.
    pub fn distribution(mut self, start: Position, work: Work) -> Result<Vec<(u64, f64)>> {
        let (space, dice) = (self.policy.space(), self.policy.space().rules().dice());
        let ways = [1, dice.count()].map(|count| {
            space
                .all_outcomes()
                .iter()
                .map(|outcome| (outcome.ways(count), outcome.ways(count).into()))
                .collect::<Vec<(u32, f64)>>()
        });
        let endings = carry(space, start, work, |at, chance, reached| {
            let (ways, mut stuck_ways) = (&ways[usize::from(self.policy.dice_at(at) > Some(1))], 0);
            let chance_of_a_way = chance / f64::from(dice.ways());
            // With no move, the chance goes to the position itself, which is done with. That saves a branch.
            for (step, &(ways, weight)) in self.steps(at).zip(ways) {
                reached[(at.position - step) as usize] += chance_of_a_way * weight;
                stuck_ways += ways * u32::from(step == 0);
            }
            Ok(f64::from(stuck_ways))
        });
        Ok(endings?.by_score)
    }

    /// For each outcome, the step of the move to make, or 0 for none.
    #[inline]
    pub fn steps(&mut self, at: &At) -> impl Iterator<Item = Position> {
        let lane = at.position % self.runs.len;
        if self.first != at.position - lane {
            self.first = at.position - lane;
            dispatch!(self.level, simd => self.choose_for_run(simd, at.open));
        }
        let lane = lane as usize % RUN_LEN;
        // The first move of a turn may be bound by a rule of its own, which runs know nothing of.
        if at.position == at.space.full() {
            for (steps, outcome) in self.steps.iter_mut().zip(at.space.all_outcomes()) {
                let step = self.policy.move_at(at, outcome).map_or(0, |after| at.position - after);
                steps.0[lane] = f64::from_bits(step.into());
            }
        }
        self.steps.iter().map(move |steps| steps.0[lane].to_bits() as Position)
    }

    #[inline(always)]
    fn choose_for_run<S: Simd>(&mut self, simd: S, open: Tiles) {
        let Runs { inner, slow, moves, bars, .. } = self.runs;
        if self.slow_open.replace(open & *slow) != self.slow_open {
            for (candidates, moves) in self.candidates.iter_mut().zip(moves) {
                candidates.clear();
                candidates.extend(moves.iter().filter(|one| one.outer.within(*slow).fits(open)));
            }
        }
        for (candidates, steps) in self.candidates.iter().zip(&mut self.steps) {
            let mut count = 0;
            for &one in candidates {
                self.fitting[count] = one;
                count += usize::from(one.outer.fits(open.without(*inner)));
            }
            let (policy, first, moves) = (self.policy, self.first, &self.fitting[..count]);
            let clear = if policy.lowest_score.is_none() {
                clearly_best(simd, policy.values, first, moves, bars)
            } else {
                None
            };
            match clear {
                Some(chosen) => chosen.store(steps),
                None => choose(simd, policy, first, moves, bars).store(steps),
            }
        }
    }
}

/// As [`choose`], in one look at each move, but only if no position has a tie.
#[inline(always)]
fn clearly_best<S: Simd>(
    simd: S,
    values: &Values,
    first: Position,
    moves: &[RunMove],
    bars: &[StoredRun],
) -> Option<Run<S>> {
    let (mut least, mut chosen) = (Run::splat(simd, f64::INFINITY), Run::splat(simd, 0.0));
    let mut second = Run::splat(simd, f64::MAX);
    for one in moves {
        let (after, bar) =
            (Run::load(simd, values.run_after(first, one.step)), Run::load(simd, &bars[one.bar as usize].0));
        let (cost, step) =
            (lanewise!(|after, bar| after + bar), Run::splat(simd, f64::from_bits(one.step.into())));
        chosen = lanewise!(|chosen, cost, least, step| cost.simd_lt(least).select(step, chosen));
        second = lanewise!(|second, cost, least| second.min(cost.max(least)));
        least = lanewise!(|least, cost| least.min(cost));
    }
    // Scores are never negative, so the second best is the larger in size.
    let [a, b, c, d] = lanewise!(|second, least| (second - least).abs() - second * (2.0 * TIE)).0;
    (!a.min(b).min(c.min(d)).simd_le(0.0).any_true()).then_some(chosen)
}

/// The step of the best of these moves in each position of the run from `first`.
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    policy: Policy,
    first: Position,
    moves: &[RunMove],
    bars: &[StoredRun],
) -> Run<S> {
    let (none, mut chosen) = (Run::splat(simd, f64::INFINITY), Run::splat(simd, 0.0));
    let mut least = none;
    for one in moves {
        least.offer(simd, policy.values.run_after(first, one.step), &bars[one.bar as usize]);
    }
    // The bar of a move for the goal's own ties: 0 only where it is tied for best.
    macro_rules! tied_for_the_goal {
        ($one:expr) => {
            tied(simd, policy.values, first, $one.step, Run::load(simd, &bars[$one.bar as usize].0), least)
        };
    }
    let mut lowest = none;
    if let Some(score) = policy.lowest_score {
        for one in moves {
            let (bar, after) = (tied_for_the_goal!(one), Run::load(simd, score.run_after(first, one.step)));
            lowest = lanewise!(|lowest, after, bar| lowest.min(after + bar));
        }
    }
    // Going backwards leaves the first of those that are still tied.
    for one in moves.iter().rev() {
        let bar = match policy.lowest_score {
            Some(score) => tied(simd, score, first, one.step, tied_for_the_goal!(one), lowest),
            None => tied_for_the_goal!(one),
        };
        let step = Run::splat(simd, f64::from_bits(one.step.into()));
        chosen = lanewise!(|chosen, bar, step| bar.simd_eq(0.0).select(step, chosen));
    }
    chosen
}

/// `bar`, and infinite too wherever the cost after the move is not [`Values::tied`] with `least`.
#[inline(always)]
fn tied<S: Simd>(
    simd: S,
    values: &Values,
    first: Position,
    step: Position,
    bar: Run<S>,
    least: Run<S>,
) -> Run<S> {
    let after = Run::load(simd, values.run_after(first, step));
    let (size, zero, no) =
        (Run::splat(simd, values.least_size), Run::splat(simd, 0.0), Run::splat(simd, f64::INFINITY));
    lanewise!(|after, bar, least, size, zero, no| {
        (after + bar - least).simd_le(after.abs().max(least.abs().max(size)) * TIE).select(zero, no)
    })
}
