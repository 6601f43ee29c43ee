//! Playing many turns, roll by roll.

mod machine;
mod turn_dice;

use std::ops::Range;

use machine::Machine;
use turn_dice::DiceSource;

use crate::error::Result;
use crate::rules::Rules;
use crate::strategy::{Bot, Strategy};
use crate::table::Table;
use crate::work::Work;

/// Counts up to this are exact in a float.
pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
/// Bounds a machine's memory, and the time that it takes to write out.
const MAX_MACHINE_ENTRIES: u64 = 1 << 21;
/// Writing out one entry takes about as long as playing one roll without a machine.
const ROLLS_PER_TURN: u64 = 4;
/// Turns in one job for a thread, with and without a machine: a few milliseconds of work.
const JOB_WITH_MACHINE: u64 = 1 << 18;
const JOB_WITHOUT: u64 = 1 << 12;

/// Plays the turns with these numbers. Returns each score that was made, rising, and how often.
pub fn simulate(
    table: &Table,
    strategy: Strategy,
    seed: u64,
    turns: Range<u64>,
    work: Work,
) -> Result<Vec<(u64, u64)>> {
    let scores = table.scores();
    let source = DiceSource::new(table.rules().dice, seed);
    let total = turns.end.saturating_sub(turns.start);
    let worth = total.saturating_mul(ROLLS_PER_TURN).min(MAX_MACHINE_ENTRIES);
    let machine = Machine::new(table, strategy, worth as usize);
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
            Some(machine) => machine.play(&source, share.clone(), counts),
            None => share.for_each(|turn| counts[table.rank(play(table, strategy, source, turn))] += 1),
        });
    }
    let counts = (0..scores.len()).map(|rank| tallies.iter().map(|(_, counts)| counts[rank]).sum());
    Ok(scores.iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect())
}

fn play(table: &Table, strategy: Strategy, source: DiceSource, turn: u64) -> u64 {
    let (mut next_way, mut choices) = (source.rolls(turn), source.choices(turn));
    let mut position = table.full();
    while let Some(count) = strategy.dice(table, position) {
        let outcome = table.outcome(table.rules().dice.fall(next_way(), count));
        match strategy.pick(table, position, outcome, |moves| choices.below(moves)) {
            Some(shut) => position ^= shut,
            None => break,
        }
    }
    table.score(position)
}

/// The score that a bot makes with the dice that [`simulate`] gives to this turn.
pub fn play_turn(rules: &Rules, bot: &mut dyn Bot, seed: u64, turn: u64) -> Result<u64> {
    let mut next_way = DiceSource::new(rules.dice, seed).rolls(turn);
    let mut open = rules.tiles;
    while !open.is_empty() {
        let roll = rules.dice.fall(next_way(), bot.choose_dice(open)?);
        if rules.moves(open, roll).is_empty() {
            break;
        }
        open = open.without(bot.choose_tiles(open, roll)?);
    }
    Ok(rules.score(open))
}
