//! A strategy without randomness, written out as a state machine that takes one look-up a roll.

use std::collections::HashMap;
use std::ops::Range;

use super::turn_dice::DiceSource;
use crate::solver::rank;
use crate::strategy::Strategy;
use crate::table::{Position, Table};

/// Turns played side by side, so that the processor need not wait for each look-up.
const IN_FLIGHT: usize = 4;

/// The first states are the ends of a turn, one for each possible score; they lead to themselves. The rest
/// are the positions that the strategy can reach. Every turn takes `longest` rolls, so nothing branches.
pub(super) struct Machine {
    /// A state is held as the index of its first entry here; adding a roll gives the next state's entry.
    next: Vec<u32>,
    start: u32,
    longest: u32,
}

impl Machine {
    /// `None` if the strategy plays by chance, or needs more than `max_entries`.
    pub fn new(table: &Table, strategy: Strategy, scores: &[u64], max_entries: usize) -> Option<Self> {
        if let Strategy::AnyMove = strategy {
            return None;
        }
        let dice = table.rules().dice;
        let ways = dice.ways() as usize;
        let mut positions = vec![table.full()];
        let mut states = HashMap::from([(0, 0), (table.full(), scores.len())]);
        let mut next = Vec::new();
        let mut done = 0;
        while let Some(&position) = positions.get(done) {
            if (scores.len() + positions.len()) * ways > max_entries {
                return None;
            }
            let count = strategy.dice(table, position)?;
            let stuck = rank(scores, table.score(position));
            next.extend((0..dice.ways()).map(|way| {
                let outcome = table.outcome(dice.fall(way, count));
                strategy.pick(table, position, outcome, |_| 0).map_or(stuck, |shut| {
                    *states.entry(position ^ shut).or_insert_with(|| {
                        positions.push(position ^ shut);
                        scores.len() + positions.len() - 1
                    })
                })
            }));
            done += 1;
        }
        let longest = longest_turn(&positions, &next, scores.len(), ways);
        let ends = (0..scores.len()).flat_map(|end| std::iter::repeat_n(end, ways));
        let mut next: Vec<u32> = ends.chain(next).map(|state| (state * ways) as u32).collect();
        // With a power of two, masking an index is cheaper than checking it.
        next.resize(next.len().next_power_of_two(), 0);
        Some(Self { next, start: (scores.len() * ways) as u32, longest })
    }

    /// Plays the turns, and adds one to `counts` at the rank of each score.
    pub fn play(&self, source: &DiceSource, turns: Range<u64>, counts: &mut [u64]) {
        let mut ends = vec![0u64; counts.len() * source.ways as usize];
        let whole = turns.end - (turns.end - turns.start) % IN_FLIGHT as u64;
        for first in (turns.start..whole).step_by(IN_FLIGHT) {
            self.play_together::<IN_FLIGHT>(source, first, &mut ends);
        }
        for turn in whole..turns.end {
            self.play_together::<1>(source, turn, &mut ends);
        }
        counts
            .iter_mut()
            .zip(ends.iter().step_by(source.ways as usize))
            .for_each(|(count, more)| *count += more);
    }

    #[inline(always)]
    fn play_together<const TURNS: usize>(&self, source: &DiceSource, first: u64, ends: &mut [u64]) {
        let mask = self.next.len() - 1;
        let next = &self.next[..=mask];
        let mut states = [self.start; TURNS];
        let mut words: [u64; TURNS] = std::array::from_fn(|i| source.first_word(first + i as u64));
        let (mut left, mut used) = (self.longest, 1);
        loop {
            for _ in 0..left.min(source.rolls_per_word) {
                for i in 0..TURNS {
                    states[i] = next[(states[i] + source.take_roll(&mut words[i])) as usize & mask];
                }
            }
            left = left.saturating_sub(source.rolls_per_word);
            if left == 0 || states.iter().all(|&state| state < self.start) {
                break;
            }
            words = std::array::from_fn(|i| source.later_word(first + i as u64, used));
            used += 1;
        }
        for state in states {
            ends[state as usize] += 1;
        }
    }
}

/// The most rolls that a turn can take.
fn longest_turn(positions: &[Position], next: &[usize], ends: usize, ways: usize) -> u32 {
    let mut rising: Vec<usize> = (0..positions.len()).collect();
    rising.sort_unstable_by_key(|&index| positions[index]);
    let mut rolls = vec![0; ends + positions.len()];
    for index in rising {
        rolls[ends + index] = 1 + next[index * ways..][..ways].iter().map(|&to| rolls[to]).max().unwrap_or(0);
    }
    rolls[ends]
}
