//! A strategy without randomness, written out as a state machine that takes one look-up a roll.

use std::collections::HashMap;

use super::Strategy;
use crate::solve::Space;

const NARROW_ENTRIES: usize = 1 << u16::BITS;
/// Bounds a machine's memory, and the time that it takes to write out.
const MAX_ENTRIES: u64 = 1 << 21;
/// Writing out one entry takes about as long as playing one roll without a machine.
const ROLLS_PER_TURN: u64 = 4;

/// The first states are the ends of a turn, one for each possible score. They lead to themselves, so a batch
/// rolls on, without a branch, until its last turn has ended. The rest are the positions that the strategy
/// can reach. A state is held as the index of its first entry, and adding a roll gives the next state's
/// entry.
pub(super) struct Machine {
    pub next: Entries,
    pub start: u32,
    pub ways: usize,
    /// For each entry, the number of dice that its state rolls.
    dice: Vec<u8>,
}

/// Narrow entries keep the machine of a usual box in the processor's nearest cache, and need no bounds check.
pub(super) enum Entries {
    Narrow(Box<[u16; NARROW_ENTRIES]>),
    Wide(Vec<u32>),
}

impl Machine {
    /// `None` if the strategy plays by chance, or so many `turns` would not repay writing it out.
    pub fn new(space: &Space, strategy: Strategy, turns: u64) -> Option<Self> {
        if let Strategy::AnyMove = strategy {
            return None;
        }
        let (dice, scores) = (space.rules().dice(), space.scores());
        let (ways, max_entries) =
            (dice.ways() as usize, turns.saturating_mul(ROLLS_PER_TURN).min(MAX_ENTRIES) as usize);
        let mut positions = vec![space.full()];
        let mut states = HashMap::from([(0, 0), (space.full(), scores.len())]);
        let (mut next, mut counts) = (Vec::new(), vec![0; scores.len() * ways]);
        let mut done = 0;
        while let Some(&position) = positions.get(done) {
            if (scores.len() + positions.len()) * ways > max_entries {
                return None;
            }
            let at = space.at(position);
            let count = strategy.dice_at(&at)?;
            let stuck = space.rank(at.score());
            next.extend((0..dice.ways()).map(|way| {
                strategy.pick(&at, space.outcome_of_way(count, way), |_| 0).map_or(stuck, |after| {
                    *states.entry(after).or_insert_with(|| {
                        positions.push(after);
                        scores.len() + positions.len() - 1
                    })
                })
            }));
            counts.resize(counts.len() + ways, count);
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
        Some(Self { next, start: (scores.len() * ways) as u32, ways, dice: counts })
    }

    /// The state after all the dice fall in this way, and how many of them were rolled.
    #[inline(always)]
    pub fn after(&self, state: u32, way: u32) -> (u32, u8) {
        let next = match &self.next {
            Entries::Narrow(next) => next[usize::from((state + way) as u16)].into(),
            Entries::Wide(next) => next[(state + way) as usize],
        };
        (next, self.dice[state as usize])
    }
}
