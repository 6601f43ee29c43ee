//! A tournament's deals, for players that the engine can play itself.
//!
//! This is a tuned loop beside [`crate::play::Round`], and is tested against games that are played through it.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Strategy;
use crate::error::{Error, Result};
use crate::play::{MAX_PLAYERS, SplitMix64};
use crate::rules::{Dice, Tile};
use crate::solve::{Position, Space, Values, WinRounds};
use crate::work::{Work, zeros};

/// A round in this many parts can be shared among any number of winners without rounding.
pub const ROUND_PARTS: u32 = 840;
const DEALS_PER_REPORT: u64 = 1 << 8;
/// Bounds the memory of one player's notes, and of the solutions that are kept for playing to win.
const MOST_ENTRIES: usize = 1 << 24;

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Plays(Strategy<'a>),
    ToWin(&'a WinRounds),
}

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
    let outcomes = Outcomes::new(space);
    let players = entrants.iter().map(|&(entrant, _)| Seated::new(space, entrant));
    let mut players = players.collect::<Result<Vec<_>>>()?;
    let mut seats = vec![SeatDice::default(); size];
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
        let mut parts = [0; MAX_PLAYERS];
        for first in 0..size {
            let (mut scores, mut played) = ([0; MAX_PLAYERS], 0);
            let who = |seat: usize| if first + seat < size { first + seat } else { first + seat - size };
            while played < size {
                let player = &mut players[who(played)];
                scores[played] =
                    player.play(space, &outcomes, &mut seats[played], size, &scores[..played], work)?;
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

/// The outcome of each way in which one die, and all the dice, can fall.
struct Outcomes([Vec<u8>; 2]);

impl Outcomes {
    fn new(space: &Space) -> Self {
        let dice = space.rules().dice();
        Self(
            [1, dice.count()]
                .map(|count| dice.falls(count).map(|roll| space.outcome_index(roll) as u8).collect()),
        )
    }
}

/// A seat's dice in one deal. Every player in that seat meets the same faces, so they are drawn only once.
#[derive(Clone)]
struct SeatDice {
    generator: SplitMix64,
    /// From 0.
    faces: [u8; 4 * Tile::HIGHEST as usize],
    drawn: usize,
}

impl Default for SeatDice {
    fn default() -> Self {
        Self { generator: SplitMix64 { state: 0 }, faces: [0; _], drawn: 0 }
    }
}

impl SeatDice {
    fn restart(&mut self, state: u64) {
        (self.generator, self.drawn) = (SplitMix64 { state }, 0);
    }

    /// The way in which `count` dice fall after `used` have.
    #[inline(always)]
    fn way(&mut self, dice: Dice, used: usize, count: u8) -> usize {
        let end = used + usize::from(count);
        while self.drawn < end {
            for face in &mut self.faces[self.drawn..][..12] {
                *face = self.generator.below(dice.sides().into()) as u8;
            }
            self.drawn += 12;
        }
        self.faces[used..end]
            .iter()
            .rev()
            .fold(0, |way, &face| way * usize::from(dice.sides()) + usize::from(face))
    }
}

struct Seated<'a> {
    entrant: Entrant<'a>,
    luck: SplitMix64,
    /// What a strategy without luck has chosen so far, if the box is small enough to note it. For each
    /// position: its dice, then for each outcome one more than where it leads (the position itself, if nowhere).
    notes: Vec<u32>,
    /// For playing to win, by the seat, the best score so far and how many hold it.
    standings: HashMap<(usize, Option<u64>, usize), Values>,
}

impl<'a> Seated<'a> {
    fn new(space: &Space, entrant: Entrant<'a>) -> Result<Self> {
        let entries = space.positions() * (space.all_outcomes().len() + 1);
        let steady = matches!(entrant, Entrant::Plays(strategy) if !matches!(strategy, Strategy::AnyMove));
        let notes = zeros(if steady && entries <= MOST_ENTRIES { entries } else { 0 })?;
        Ok(Self { entrant, luck: SplitMix64 { state: 0 }, notes, standings: HashMap::new() })
    }

    /// Its score, after the first of `players` seats have made `scores`.
    #[inline(always)]
    fn play(
        &mut self,
        space: &Space,
        outcomes: &Outcomes,
        seat: &mut SeatDice,
        players: usize,
        scores: &[u64],
        work: Work,
    ) -> Result<u64> {
        let strategy = match self.entrant {
            Entrant::Plays(strategy) => strategy,
            Entrant::ToWin(rounds) => {
                if self.standings.len() * space.positions() > MOST_ENTRIES {
                    self.standings.clear();
                }
                let best = scores.iter().copied().min();
                let holders = scores.iter().filter(|&&score| Some(score) == best).count();
                Strategy::Perfect(rounds.policy(match self.standings.entry((scores.len(), best, holders)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(rounds.values(players, scores, work)?),
                }))
            }
        };
        let (notes, luck, width) = (&mut self.notes, &mut self.luck, space.all_outcomes().len() + 1);
        let (mut position, mut used) = (space.full(), 0);
        while position != 0 {
            let entry = position as usize * width;
            let count =
                noted(notes, entry, || strategy.dice_at(&space.at(position)).map_or(0, u32::from)) as u8;
            let way = seat.way(space.rules().dice(), used, count);
            let outcome = usize::from(outcomes.0[usize::from(count > 1)][way]);
            let after: Position = noted(notes, entry + 1 + outcome, || {
                let draw = |moves| ((u128::from(luck.next_word()) * u128::from(moves)) >> u64::BITS) as u64;
                strategy.pick(&space.at(position), &space.all_outcomes()[outcome], draw).unwrap_or(position)
                    + 1
            }) - 1;
            if after == position {
                break;
            }
            (position, used) = (after, used + usize::from(count));
        }
        Ok(space.at(position).score())
    }
}

/// What `work_out` gives, which is never 0, from the notes if they have room for it.
#[inline(always)]
fn noted(notes: &mut [u32], entry: usize, work_out: impl FnOnce() -> u32) -> u32 {
    match notes.get_mut(entry) {
        Some(note) if *note != 0 => *note,
        note => {
            let found = work_out();
            note.into_iter().for_each(|note| *note = found);
            found
        }
    }
}
