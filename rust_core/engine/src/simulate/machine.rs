//! A strategy without randomness, written out as a state machine that takes one look-up a roll.

use std::collections::HashMap;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::turn_dice::DiceSource;
use crate::strategy::Strategy;
use crate::table::{Position, Table};

/// Turns played side by side, so that the processor need not wait for each look-up.
const IN_FLIGHT: usize = 4;
/// Turns whose dice are drawn together.
const BATCH: usize = 256;

/// The first states are the ends of a turn, one for each possible score; they lead to themselves. The rest
/// are the positions that the strategy can reach. Every turn takes `longest` rolls, so nothing branches.
pub(super) struct Machine {
    /// A state is held as the index of its first entry here; adding a roll gives the next state's entry.
    next: Entries,
    start: u32,
    longest: u32,
}

/// Narrow entries keep the machine of a usual box in the processor's nearest cache.
enum Entries {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

impl Machine {
    /// `None` if the strategy plays by chance, or needs more than `max_entries`.
    pub fn new(table: &Table, strategy: Strategy, max_entries: usize) -> Option<Self> {
        if let Strategy::AnyMove = strategy {
            return None;
        }
        let (dice, scores) = (table.rules().dice, table.scores());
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
            let stuck = table.rank(table.score(position));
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
        let narrow: Result<_, _> = next.iter().map(|&entry| entry.try_into()).collect();
        let next = narrow.map_or(Entries::Wide(next), Entries::Narrow);
        Some(Self { next, start: (scores.len() * ways) as u32, longest })
    }

    /// Plays the turns, and adds one to `counts` at the rank of each score.
    pub fn play(&self, source: &DiceSource, turns: Range<u64>, counts: &mut [u64]) {
        let mut ends = vec![0u64; counts.len() * source.ways as usize];
        // No vectors are used, but the machines that have wide ones also have a leaner multiplication.
        dispatch!(Level::new(), _ => match &self.next {
            Entries::Narrow(next) => self.play_all(next, *source, turns, &mut ends),
            Entries::Wide(next) => self.play_all(next, *source, turns, &mut ends),
        });
        let ends = ends.iter().step_by(source.ways as usize);
        counts.iter_mut().zip(ends).for_each(|(count, more)| *count += more);
    }

    #[inline(always)]
    fn play_all<E: Copy + Into<u32>>(
        &self,
        next: &[E],
        source: DiceSource,
        turns: Range<u64>,
        ends: &mut [u64],
    ) {
        let mask = next.len() - 1;
        let next = &next[..=mask];
        let (mut words, mut states) = ([0; BATCH], [0; BATCH]);
        for first in turns.clone().step_by(BATCH) {
            states.fill(self.start);
            for word in 0..self.longest.div_ceil(source.rolls_per_word) {
                source.fill(first, word, &mut words);
                let rolls = source.rolls_per_word.min(self.longest - word * source.rolls_per_word);
                let groups =
                    states.as_chunks_mut::<IN_FLIGHT>().0.iter_mut().zip(words.as_chunks::<IN_FLIGHT>().0);
                for (group, &(mut words)) in groups {
                    let mut states = *group;
                    for _ in 0..rolls {
                        for i in 0..IN_FLIGHT {
                            states[i] =
                                next[(states[i] + source.take_roll(&mut words[i])) as usize & mask].into();
                        }
                    }
                    *group = states;
                }
            }
            let wanted = (turns.end - first).min(BATCH as u64) as usize;
            states[..wanted].iter().for_each(|&state| ends[state as usize] += 1);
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
