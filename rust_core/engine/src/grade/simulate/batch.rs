//! Playing a machine's turns side by side, a roll at a time, so that no look-up waits for another.

use std::ops::{Add, Range};

use fearless_simd::{Level, dispatch};

use super::turn_dice::{DiceSource, TURNS_PER_WORD};
use crate::grade::machine::{Entries, Machine};

const BATCH: usize = 256;

/// Plays the turns, and adds one to `counts` at the rank of each score.
pub(super) fn play(machine: &Machine, source: &DiceSource, turns: Range<u64>, counts: &mut [u64]) {
    let mut ends = vec![0u64; counts.len() * machine.ways];
    dispatch!(Level::new(), _ => match &machine.next {
        Entries::Narrow(next) => play_all(&next[..], machine.start as u16, *source, turns, &mut ends),
        Entries::Wide(next) => play_all(next, machine.start, *source, turns, &mut ends),
    });
    counts.iter_mut().zip(ends.iter().step_by(machine.ways)).for_each(|(count, more)| *count += more);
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
