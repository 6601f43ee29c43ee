//! Playing many turns, roll by roll.
//!
//! A bot plays a [`Turn`]. The engine's own strategies have tuned loops, which are tested against that.

mod batch;
mod turn_dice;

use std::ops::Range;

use turn_dice::DiceSource;

use super::machine::Machine;
use super::{Bot, Strategy};
use crate::error::Result;
use crate::play::Turn;
use crate::rules::{Dice, Roll};
use crate::solve::Space;
use crate::work::Work;

/// Counts up to this are exact in a float.
pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
/// Turns in one job for a thread, with and without a machine: a few milliseconds of work.
const JOB_WITH_MACHINE: u64 = 1 << 18;
const JOB_WITHOUT: u64 = 1 << 12;

/// Plays the turns with these numbers. Returns each score that was made, rising, and how often.
pub fn simulate(
    space: &Space,
    strategy: Strategy,
    seed: u64,
    turns: Range<u64>,
    work: Work,
) -> Result<Vec<(u64, u64)>> {
    let scores = space.scores();
    let source = DiceSource::new(space.rules().dice(), seed);
    let total = turns.end.saturating_sub(turns.start);
    let machine = Machine::new(space, strategy, total);
    let job = if machine.is_some() { JOB_WITH_MACHINE } else { JOB_WITHOUT };
    let crew = work.crew(total > 2 * job);

    let mut tallies = vec![(0..0, vec![0; scores.len()]); crew.batch()];
    let mut next = turns.start;
    while next < turns.end {
        work.report((next - turns.start) as f64 / total as f64)?;
        for (share, _) in &mut tallies {
            *share = next..next.saturating_add(job).min(turns.end);
            next = share.end;
        }
        crew.each(&mut tallies, |(share, counts)| match &machine {
            _ if share.is_empty() => {}
            Some(machine) => batch::play(machine, &source, share.clone(), counts),
            None => share.for_each(|turn| counts[space.rank(play(space, strategy, source, turn))] += 1),
        });
    }
    let counts = (0..scores.len()).map(|rank| tallies.iter().map(|(_, counts)| counts[rank]).sum());
    Ok(made(space, counts))
}

fn play(space: &Space, strategy: Strategy, source: DiceSource, turn: u64) -> u64 {
    let (mut next_way, mut choices) = (source.rolls(turn), source.choices(turn));
    strategy.play(space, |_| next_way(), |moves| choices.below(moves))
}

/// The roll numbered `index`, from 0, in a turn that [`simulate`] plays, if it is made with `count` dice.
pub fn simulated_roll(dice: Dice, seed: u64, turn: u64, index: u8, count: u8) -> Roll {
    let mut next_way = DiceSource::new(dice, seed).rolls(turn);
    (0..index).for_each(|_| _ = next_way());
    dice.fall(next_way(), count)
}

/// As [`simulate`], and on the same dice, for a bot. `begin` is told the number of each turn as it begins.
pub fn simulate_bot<B: Bot>(
    space: &Space,
    bot: &mut B,
    seed: u64,
    turns: Range<u64>,
    mut begin: impl FnMut(&mut B, u64) -> Result<()>,
) -> Result<Vec<(u64, u64)>> {
    let (rules, mut counts) = (space.rules(), vec![0; space.scores().len()]);
    let source = DiceSource::new(rules.dice(), seed);
    for number in turns {
        begin(bot, number)?;
        let (mut turn, mut next_way) = (Turn::at(rules.all_tiles()), source.rolls(number));
        while !turn.over {
            match turn.awaiting() {
                None => turn.take_roll(space, rules.dice().fall(next_way(), bot.choose_dice(turn.open)?)),
                Some(roll) => turn.shut(bot.choose_tiles(turn.open, roll)?),
            }
        }
        counts[space.rank(rules.score(turn.open))] += 1;
    }
    Ok(made(space, counts))
}

/// The scores that were made, from a count for each possible one.
fn made(space: &Space, counts: impl IntoIterator<Item = u64>) -> Vec<(u64, u64)> {
    space.scores().iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect()
}
