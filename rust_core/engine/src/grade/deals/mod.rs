//! A tournament's deals, for players that the engine can play itself.
//!
//! This is a tuned loop beside [`crate::play::Round`], and is tested against games that are played through
//! it.

mod seat_dice;
mod seated;

use std::collections::BTreeMap;
use std::ops::Range;

use self::seat_dice::SeatDice;
pub use self::seated::Entrant;
use self::seated::{Seated, play_ahead};
use crate::error::{Error, Result};
use crate::play::{MAX_PLAYERS, SplitMix64};
use crate::solve::Space;
use crate::work::Work;

/// A round in this many parts can be shared among any number of winners without rounding.
pub const ROUND_PARTS: u32 = 840;
const DEALS_PER_REPORT: u64 = 1 << 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many deals gave it each number of parts.
    pub parts: BTreeMap<u32, u64>,
    pub points: u128,
    pub turns: u64,
}

/// Plays each deal once for every rotation of the seats. Each entrant comes with its number in the whole
/// tournament, which seeds its luck.
pub fn play_deals(
    space: &Space,
    entrants: &[(Entrant, u64)],
    seed: u64,
    deals: Range<u64>,
    work: Work,
) -> Result<Vec<Tally>> {
    let size = entrants.len();
    if !(2..=MAX_PLAYERS).contains(&size) {
        return Err(Error::OutOfRange(format!("a deal has 2 to {MAX_PLAYERS} seats, not {size}")));
    }
    let turns = deals.end.saturating_sub(deals.start).saturating_mul(size as u64);
    let mut players: Vec<_> =
        entrants.iter().map(|&(entrant, _)| Seated::new(space, entrant, turns)).collect();
    let mut seats = vec![SeatDice::new(space.rules().dice()); size];
    let mut tallies = vec![Tally::default(); size];
    let mut counts = vec![vec![0u64; ROUND_PARTS as usize * size + 1]; size];

    for deal in deals.clone() {
        if (deal - deals.start).is_multiple_of(DEALS_PER_REPORT) {
            work.report((deal - deals.start) as f64 / (deals.end - deals.start) as f64)?;
        }
        let dice_seed = SplitMix64::word(seed, deal);
        (0..).zip(&mut seats).for_each(|(seat, dice)| dice.restart(SplitMix64::word(dice_seed, seat)));
        for (player, (_, number)) in players.iter_mut().zip(entrants) {
            player.luck = SplitMix64::skipping(SplitMix64::word(dice_seed, MAX_PLAYERS as u64 + number), 1);
        }
        play_ahead(&mut players, &mut seats);
        let mut parts = [0; MAX_PLAYERS];
        for first in 0..size {
            let (mut scores, mut played) = ([0; MAX_PLAYERS], 0);
            let who = |seat: usize| if first + seat < size { first + seat } else { first + seat - size };
            while played < size {
                let player = &mut players[who(played)];
                scores[played] = player.score(space, &mut seats[played], size, &scores[..played], work)?;
                played += 1;
                if space.rules().wins_at_once(scores[played - 1]) {
                    break;
                }
            }
            let lowest = scores[..played].iter().fold(u64::MAX, |lowest, &score| lowest.min(score));
            let share =
                ROUND_PARTS / scores[..played].iter().filter(|&&score| score == lowest).count() as u32;
            for (seat, &score) in scores[..played].iter().enumerate() {
                tallies[who(seat)].points += u128::from(score);
                tallies[who(seat)].turns += 1;
                parts[who(seat)] += share * u32::from(score == lowest);
            }
        }
        counts.iter_mut().zip(parts).for_each(|(counts, parts)| counts[parts as usize] += 1);
    }
    for (tally, counts) in tallies.iter_mut().zip(counts) {
        tally.parts = (0..).zip(counts).filter(|&(_, count)| count > 0).collect();
    }
    Ok(tallies)
}
