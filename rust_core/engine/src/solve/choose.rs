//! Perfect play's moves for a whole run of positions at a time, for work that meets most of them.
//!
//! This is [`Policy::move_at`], tie rule and all, in vector form. It is tested against that.

use fearless_simd::{prelude::*, u32x16};

use super::padded::Padded;
use super::run::{RUN_LEN, Run, StoredRun, lanewise};
use super::{Policy, Position, Space, TIE, Values};
use crate::error::Result;
use crate::rules::{Column, Move, Tiles};

/// A word for each position of a run.
type Words = [u32; RUN_LEN];
const HALF: usize = RUN_LEN / 2;

/// A column that adds this much to a position changes seldom enough to sift the moves by it only then.
const SLOW_WEIGHT: Position = 1 << 9;

/// The positions that differ only in the lowest digits are a run: 32 of them on one row, and 27 on two.
#[derive(Debug)]
struct Runs {
    len: Position,
    /// The tiles of the highest digits, which stay as they are for hundreds of positions.
    slow: Tiles,
    /// For each outcome, its moves.
    moves: Vec<Vec<RunMove>>,
    /// The bars of the moves, for costs and for [`Rough`] ones.
    bars: Vec<StoredRun>,
    rough_bars: Vec<Words>,
}

#[derive(Clone, Copy, Debug)]
struct RunMove {
    /// What it needs of the tiles that a run's positions share.
    outer: Move,
    step: Position,
    bar: u32,
}

impl Runs {
    fn new(space: &Space) -> Self {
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
        let bars: Vec<_> = parts.iter().map(bar).collect();
        let rough = |bar: &StoredRun| bar.0.map(|cost| if cost == 0.0 { 0 } else { u32::MAX });
        Self { len: len as Position, slow, moves, rough_bars: bars.iter().map(rough).collect(), bars }
    }
}

/// Mean scores in 32 bits, which take half the memory and half the vectors. They keep their order, but near
/// ones become equal. The lowest bits are left free for the number of a move, so that one minimum finds both
/// the least cost and the move that has it.
struct Rough {
    costs: Padded<u32>,
}

impl Rough {
    const MOVE_BITS: u32 = 8;
    /// The free bits. As a move's number, it stands for none.
    const MOVE: u32 = (1 << Self::MOVE_BITS) - 1;

    /// For the first `len` positions.
    fn new(values: &Values, len: usize) -> Result<Self> {
        let mut costs = Padded::zeros(len)?;
        for (rough, cost) in costs[..len].iter_mut().zip(&values.run_after(0, 0)[..len]) {
            // A score is below 2^53, so six bits hold the exponent of one more than it.
            *rough = (((cost + 1.0).to_bits() - 1f64.to_bits()) >> 26) as u32 & !Self::MOVE;
        }
        Ok(Self { costs })
    }

    /// The best of these moves in each position of the run from `first`, unless one has a close rival.
    #[inline(always)]
    fn clearly_best<S: Simd>(
        &self,
        simd: S,
        first: Position,
        moves: &[RunMove],
        bars: &[Words],
    ) -> Option<Words> {
        if moves.len() > Self::MOVE as usize {
            return None;
        }
        let none = u32x16::splat(simd, u32::MAX);
        let (mut least, mut second) = ([none; 2], [none; 2]);
        for (number, one) in (0..).zip(moves) {
            let after = &self.costs.run_after(first, one.step)[..RUN_LEN];
            for half in 0..2 {
                let after = u32x16::from_slice(simd, &after[half * HALF..][..HALF]);
                let bar = u32x16::from_slice(simd, &bars[one.bar as usize][half * HALF..][..HALF]);
                let cost = after | bar | u32x16::splat(simd, number);
                second[half] = second[half].min(cost.max(least[half]));
                least[half] = least[half].min(cost);
            }
        }
        let mut best = [0; RUN_LEN];
        for half in 0..2 {
            // Costs that are tied may have been rounded apart, by one unit.
            let is_close = (second[half] - least[half]).simd_lt(u32x16::splat(simd, 2 << Self::MOVE_BITS));
            if (is_close & second[half].simd_lt(none)).any_true() {
                return None;
            }
            (least[half] & u32x16::splat(simd, Self::MOVE)).store_slice(&mut best[half * HALF..][..HALF]);
        }
        Some(best)
    }
}

/// One outcome's best move in each position of a run.
pub(super) struct Chosen<'a> {
    moves: &'a [RunMove],
    /// Places in `moves`. Any past its end stands for no move.
    places: Words,
}

impl Chosen<'_> {
    /// The step of the move to make, or 0 for none.
    #[inline(always)]
    pub fn step(&self, lane: usize) -> Position {
        self.moves.get(self.places[lane] as usize).map_or(0, |one| one.step)
    }

    /// A bit for each position that has the same move as this one.
    #[inline(always)]
    pub fn alike<S: Simd>(&self, simd: S, lane: usize) -> u32 {
        let (place, mut lanes) = (u32x16::splat(simd, self.places[lane]), 0);
        for half in 0..2 {
            let places = u32x16::from_slice(simd, &self.places[half * HALF..][..HALF]);
            lanes |= (places.simd_eq(place).to_bitmask() as u32) << (half * HALF);
        }
        lanes
    }
}

/// Chooses in one run after another. It takes the full box for a position like any other, though the first
/// move of a turn may be bound by a rule of its own.
pub(super) struct Chooser<'a> {
    values: &'a Values,
    runs: Runs,
    /// Only for the lowest score: other goals have too many ties.
    rough: Option<Rough>,
    /// The present run's first position, and the tiles that are open throughout it.
    first: Position,
    open: Tiles,
    /// The open tiles among the `slow` ones, and each outcome's moves that those allow.
    slow_open: Option<Tiles>,
    candidates: Vec<Vec<RunMove>>,
    /// Room for the candidates that fit the present run.
    fitting: Vec<RunMove>,
}

impl<'a> Chooser<'a> {
    /// For the runs up to that of `highest`.
    pub fn new(values: &'a Values, highest: Position) -> Result<Self> {
        let runs = Runs::new(&values.space);
        let len = (highest + 1).next_multiple_of(runs.len) as usize;
        Ok(Self {
            values,
            rough: values.is_for_the_score().then(|| Rough::new(values, len)).transpose()?,
            first: 0,
            open: Tiles::NONE,
            slow_open: None,
            candidates: vec![Vec::new(); runs.moves.len()],
            fitting: runs.moves.iter().max_by_key(|moves| moves.len()).cloned().unwrap_or_default(),
            runs,
        })
    }

    pub fn run_len(&self) -> Position {
        self.runs.len
    }

    /// Turns to the run that begins at `first`.
    pub fn begin(&mut self, first: Position) {
        let (open, slow) = (self.values.space.tiles(first), self.runs.slow);
        (self.first, self.open) = (first, open);
        if self.slow_open.replace(open & slow) != self.slow_open {
            for (candidates, moves) in self.candidates.iter_mut().zip(&self.runs.moves) {
                candidates.clear();
                candidates.extend(moves.iter().filter(|one| one.outer.within(slow).fits(open)));
            }
        }
    }

    /// The policy's moves for the outcome in this place. Its goal must be that of the chooser's values.
    #[inline(always)]
    pub fn best<S: Simd>(&mut self, simd: S, outcome: usize, policy: Policy) -> Chosen<'_> {
        let (count, clear) = self.look(simd, outcome);
        let moves = &self.fitting[..count];
        let places = match clear {
            Some(places) => places,
            None => choose(simd, policy, self.first, moves, &self.runs.bars),
        };
        Chosen { moves, places }
    }

    /// The same, but only if there is surely no tie.
    #[inline(always)]
    pub fn clearly_best<S: Simd>(&mut self, simd: S, outcome: usize) -> Option<Chosen<'_>> {
        let (count, clear) = self.look(simd, outcome);
        Some(Chosen { moves: &self.fitting[..count], places: clear? })
    }

    /// Puts the moves that fit the run in `fitting`. Returns their number, and those that are clearly best.
    #[inline(always)]
    fn look<S: Simd>(&mut self, simd: S, outcome: usize) -> (usize, Option<Words>) {
        let (fitting, open, mut count) = (&mut self.fitting[..], self.open, 0);
        for &one in &self.candidates[outcome] {
            fitting[count] = one;
            count += usize::from(one.outer.fits(open));
        }
        match &self.rough {
            Some(rough) => {
                (count, rough.clearly_best(simd, self.first, &fitting[..count], &self.runs.rough_bars))
            }
            None => (count, None),
        }
    }
}

/// The place of the best of these moves in each position of the run from `first`.
#[inline(always)]
fn choose<S: Simd>(simd: S, policy: Policy, first: Position, moves: &[RunMove], bars: &[StoredRun]) -> Words {
    // Places are held as the bits of floats.
    let (none, mut chosen) =
        (Run::splat(simd, f64::INFINITY), Run::splat(simd, f64::from_bits(u32::MAX.into())));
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
    for (place, one) in moves.iter().enumerate().rev() {
        let bar = match policy.lowest_score {
            Some(score) => tied(simd, score, first, one.step, tied_for_the_goal!(one), lowest),
            None => tied_for_the_goal!(one),
        };
        let place = Run::splat(simd, f64::from_bits(place as u64));
        chosen = lanewise!(|chosen, bar, place| bar.simd_eq(0.0).select(place, chosen));
    }
    let mut places = StoredRun::ZEROS;
    chosen.store(&mut places);
    places.0.map(|place| place.to_bits() as u32)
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
