//! A strategy without randomness, written out as a state machine that takes one look-up a roll.

use std::collections::HashMap;
use std::ops::{Add, Range};

use fearless_simd::{Level, dispatch};

use super::turn_dice::{DiceSource, TURNS_PER_WORD};
use crate::grade::Strategy;
use crate::solve::Space;

/// Turns that are played side by side, a roll at a time, so that no look-up waits for another.
const BATCH: usize = 256;
const NARROW_ENTRIES: usize = 1 << u16::BITS;

/// The first states are the ends of a turn, one for each possible score. They lead to themselves, so a batch
/// rolls on, without a branch, until its last turn has ended. The rest are the positions that the strategy
/// can reach. A state is held as the index of its first entry, and adding a roll gives the next state's entry.
pub(super) struct Machine {
    next: Entries,
    start: u32,
    ways: usize,
}

/// Narrow entries keep the machine of a usual box in the processor's nearest cache, and need no bounds check.
enum Entries {
    Narrow(Box<[u16; NARROW_ENTRIES]>),
    Wide(Vec<u32>),
}

impl Machine {
    /// `None` if the strategy plays by chance, or needs more than `max_entries`.
    pub fn new(space: &Space, strategy: Strategy, max_entries: usize) -> Option<Self> {
        if let Strategy::AnyMove = strategy {
            return None;
        }
        let (dice, scores) = (space.rules().dice(), space.scores());
        let ways = dice.ways() as usize;
        let mut positions = vec![space.full()];
        let mut states = HashMap::from([(0, 0), (space.full(), scores.len())]);
        let mut next = Vec::new();
        let mut done = 0;
        while let Some(&position) = positions.get(done) {
            if (scores.len() + positions.len()) * ways > max_entries {
                return None;
            }
            let at = space.at(position);
            let count = strategy.dice_at(&at)?;
            let stuck = space.rank(at.score());
            next.extend((0..dice.ways()).map(|way| {
                strategy.pick(&at, space.outcome(dice.fall(way, count)), |_| 0).map_or(stuck, |after| {
                    *states.entry(after).or_insert_with(|| {
                        positions.push(after);
                        scores.len() + positions.len() - 1
                    })
                })
            }));
            done += 1;
        }
        let ends = (0..scores.len()).flat_map(|end| std::iter::repeat_n(end, ways));
        let next: Vec<u32> = ends.chain(next).map(|state| (state * ways) as u32).collect();
        let next = if next.len() <= NARROW_ENTRIES {
            let mut narrow = Box::new([0; NARROW_ENTRIES]);
            narrow.iter_mut().zip(next).for_each(|(narrow, entry)| *narrow = entry as u16);
            Entries::Narrow(narrow)
        } else {
            Entries::Wide(next)
        };
        Some(Self { next, start: (scores.len() * ways) as u32, ways })
    }

    /// Plays the turns, and adds one to `counts` at the rank of each score.
    pub fn play(&self, source: &DiceSource, turns: Range<u64>, counts: &mut [u64]) {
        let mut ends = vec![0u64; counts.len() * self.ways];
        dispatch!(Level::new(), _ => match &self.next {
            Entries::Narrow(next) => play_all(&next[..], self.start as u16, *source, turns, &mut ends),
            Entries::Wide(next) => play_all(next, self.start, *source, turns, &mut ends),
        });
        counts.iter_mut().zip(ends.iter().step_by(self.ways)).for_each(|(count, more)| *count += more);
    }
}

#[inline(always)]
fn play_all<E>(next: &[E], start: E, source: DiceSource, turns: Range<u64>, ends: &mut [u64])
where
    E: Copy + Ord + Add<Output = E> + From<u16> + Into<u32>,
{
    let mut pieces = [0; BATCH];
    for first in (turns.start - turns.start % TURNS_PER_WORD as u64..turns.end).step_by(BATCH) {
        let mut states = [start; BATCH];
        'batch: for index in 0.. {
            source.fill(first, index, &mut pieces);
            for _ in 0..source.rolls_per_piece {
                for (state, piece) in states.iter_mut().zip(&mut pieces) {
                    *state = *state + source.take_roll(piece).into();
                }
                states.iter_mut().for_each(|state| *state = next[(*state).into() as usize]);
                if states.iter().fold(E::from(0), |highest, &state| highest.max(state)) < start {
                    break 'batch;
                }
            }
        }
        let wanted =
            turns.start.saturating_sub(first) as usize..(turns.end - first).min(BATCH as u64) as usize;
        states[wanted].iter().for_each(|&state| ends[state.into() as usize] += 1);
    }
}
