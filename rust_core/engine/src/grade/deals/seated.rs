//! How a player at a tournament's table comes to its scores.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::seat_dice::SeatDice;
use crate::error::Result;
use crate::grade::Strategy;
use crate::grade::machine::Machine;
use crate::play::{MAX_PLAYERS, SplitMix64};
use crate::solve::{Space, Values, WinRounds};
use crate::work::Work;

/// Bounds the memory of the solutions that one player keeps for playing to win.
const MOST_VALUES: usize = 1 << 24;

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Plays(Strategy<'a>),
    ToWin(&'a WinRounds),
}

pub(super) struct Seated<'a> {
    entrant: Entrant<'a>,
    pub luck: SplitMix64,
    /// With a machine, its turn in a seat depends on nothing but the dice, and is played ahead.
    machine: Option<Machine>,
    /// For each seat, its machine's state and the faces that it has used.
    ahead: [(u32, u8); MAX_PLAYERS],
    /// For playing to win: by the seat, the best score so far and how many hold it.
    to_win_values: HashMap<(usize, Option<u64>, usize), Values>,
}

/// Plays every machine's turn in every seat, side by side, so that no look-up waits for another.
pub(super) fn play_ahead(players: &mut [Seated], seats: &mut [SeatDice]) {
    for player in players.iter_mut() {
        player.ahead = [(player.machine.as_ref().map_or(0, |machine| machine.start), 0); _];
    }
    let (mut most_used, mut going) = (0, true);
    while std::mem::take(&mut going) {
        seats.iter_mut().for_each(|seat| seat.draw_past(most_used));
        most_used += seats[0].dice.count();
        for Seated { machine, ahead, .. } in players.iter_mut() {
            let Some(machine) = machine else { continue };
            for ((state, used), seat) in ahead.iter_mut().zip(&*seats) {
                let (next, dice) = machine.after(*state, seat.way(*used));
                (*state, *used) = (next, *used + dice);
                going |= next >= machine.start;
            }
        }
    }
}

impl<'a> Seated<'a> {
    /// For so many `turns` in all.
    pub fn new(space: &Space, entrant: Entrant<'a>, turns: u64) -> Self {
        let machine = match entrant {
            Entrant::Plays(strategy) => Machine::new(space, strategy, turns),
            Entrant::ToWin(_) => None,
        };
        Self {
            entrant,
            luck: SplitMix64 { state: 0 },
            machine,
            ahead: [(0, 0); _],
            to_win_values: HashMap::new(),
        }
    }

    /// Its score in the seat after those, of `players`, that have made `scores`.
    #[inline(always)]
    pub fn score(
        &mut self,
        space: &Space,
        seat: &mut SeatDice,
        players: usize,
        scores: &[u64],
        work: Work,
    ) -> Result<u64> {
        match &self.machine {
            Some(machine) => Ok(space.scores()[(self.ahead[scores.len()].0 / machine.ways as u32) as usize]),
            None => self.play(space, seat, players, scores, work),
        }
    }

    fn play(
        &mut self,
        space: &Space,
        seat: &mut SeatDice,
        players: usize,
        scores: &[u64],
        work: Work,
    ) -> Result<u64> {
        let strategy = match self.entrant {
            Entrant::Plays(strategy) => strategy,
            Entrant::ToWin(rounds) => {
                if self.to_win_values.len() * space.positions() > MOST_VALUES {
                    self.to_win_values.clear();
                }
                let best = scores.iter().copied().min();
                let holders = scores.iter().filter(|&&score| Some(score) == best).count();
                Strategy::Perfect(rounds.policy(
                    match self.to_win_values.entry((scores.len(), best, holders)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(rounds.values(players, scores, work)?),
                    },
                ))
            }
        };
        let mut used = 0;
        let next_way = |count| {
            seat.draw_past(used);
            used += count;
            seat.way(used - count)
        };
        let draw = |moves| ((u128::from(self.luck.next_word()) * u128::from(moves)) >> u64::BITS) as u64;
        Ok(strategy.play(space, next_way, draw))
    }
}
