//! A round: whose turn it is, when it ends, and who has won it.

use super::Turn;
use crate::error::{Error, Result};
use crate::rules::{Roll, Rules, Tiles};
use crate::words::in_words;

pub const MAX_PLAYERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each seat plays a whole turn.
    Turns,
    /// The seats take one roll and its move each, in rotation.
    Rolls,
}

/// Why a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    NoMove,
    BoxShut,
    /// Another seat won the round at once.
    CutOff,
}

/// What an action brought about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Rolled {
        seat: usize,
        roll: Roll,
        has_move: bool,
    },
    Shut {
        seat: usize,
        tiles: Tiles,
    },
    TurnEnded {
        seat: usize,
        score: u64,
        open: Tiles,
        why: Ending,
    },
    /// Another seat is now to roll.
    TurnPassed {
        seat: usize,
    },
    RoundEnded {
        winners: Vec<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub turn: Turn,
    pub score: Option<u64>,
}

/// The state machine behind every game. It is told each roll, so it knows nothing of the dice to come.
/// An action that is refused changes nothing.
///
/// ```
/// use shutbox_engine::play::{Event, Order, Round};
/// use shutbox_engine::rules;
///
/// let rules = rules!();
/// let mut round = Round::new(rules, Order::Rolls, 2).unwrap();
/// round.roll(rules.dice().roll(&[3, 4]).unwrap()).unwrap();
/// assert_eq!(round.shut(&[7]).unwrap().last(), Some(&Event::TurnPassed { seat: 1 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    order: Order,
    seats: Vec<Seat>,
    /// Whose turn it is or, after the end, whose it was.
    seat: usize,
}

impl Round {
    pub fn new(rules: Rules, order: Order, players: usize) -> Result<Self> {
        let fresh = Seat { turn: Turn::at(rules.all_tiles()), score: None };
        Self::resume(rules, order, vec![fresh; players.min(MAX_PLAYERS + 1)], 0)
    }

    /// A round that stands as another's [`Self::seats`] and [`Self::seat`] say.
    pub fn resume(rules: Rules, order: Order, seats: Vec<Seat>, seat: usize) -> Result<Self> {
        match seat < seats.len() && seats.len() <= MAX_PLAYERS {
            true => Ok(Self { rules, order, seats, seat }),
            false => {
                Err(Error::OutOfRange(format!("a round has 1 to {MAX_PLAYERS} seats, one of them to play")))
            }
        }
    }

    /// A round of whole turns in which the first seats have made `scores`, and the next has `open` left.
    /// What the first seats left open is not known, so their boxes stand shut.
    pub fn after(rules: Rules, players: usize, scores: &[u64], open: Tiles) -> Result<Self> {
        check_scores(&rules, &rules.possible_scores(), players, scores)?;
        let mut round = Self::new(rules, Order::Turns, players)?;
        for (seat, &score) in round.seats.iter_mut().zip(scores) {
            *seat = Seat { turn: Turn::at(Tiles::NONE), score: Some(score) };
        }
        round.seat = scores.len();
        round.seats[round.seat].turn = Turn::at(open);
        round.settle(&mut Vec::new());
        Ok(round)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    pub fn turn(&self) -> Turn {
        self.seats[self.seat].turn
    }

    /// A turn that ends passes the dice on, unless it ends the round too.
    pub fn is_over(&self) -> bool {
        self.turn().over
    }

    /// The scores of the first seats. In rotation, seats finish in any order, so there are none until the
    /// end.
    pub fn scores(&self) -> Vec<u64> {
        match self.order == Order::Turns || self.is_over() {
            true => self.seats.iter().map_while(|seat| seat.score).collect(),
            false => Vec::new(),
        }
    }

    /// None until the end.
    pub fn winners(&self) -> Vec<usize> {
        if self.is_over() { winners(&self.scores()) } else { Vec::new() }
    }

    /// The open tiles of the seat that is to roll, or why nobody is.
    pub fn ready_to_roll(&self) -> Result<Tiles> {
        match self.running()? {
            Turn { roll: None, open, .. } => Ok(open),
            Turn { roll: Some(roll), .. } => Err(Error::IllegalMove(format!(
                "shut tiles for the roll of {} before rolling again",
                in_words(roll.faces(), "and")
            ))),
        }
    }

    pub fn roll(&mut self, roll: Roll) -> Result<Vec<Event>> {
        self.rules.check_dice(self.ready_to_roll()?, roll.count().into())?;
        let turn = &mut self.seats[self.seat].turn;
        turn.take_roll(&self.rules, roll);
        let mut events = vec![Event::Rolled { seat: self.seat, roll, has_move: !turn.over }];
        if turn.over {
            self.settle(&mut events);
        }
        Ok(events)
    }

    /// Shuts the tiles with these ids.
    pub fn shut(&mut self, ids: &[i64]) -> Result<Vec<Event>> {
        let Turn { open, roll, .. } = self.running()?;
        let roll = roll.ok_or_else(|| Error::IllegalMove("roll before shutting tiles".into()))?;
        let tiles = self.rules.check_move(open, roll, ids)?;
        self.seats[self.seat].turn.shut(tiles);
        let mut events = vec![Event::Shut { seat: self.seat, tiles }];
        self.settle(&mut events);
        Ok(events)
    }

    fn running(&self) -> Result<Turn> {
        if self.is_over() { Err(Error::IllegalMove("the game is over".into())) } else { Ok(self.turn()) }
    }

    /// Once a roll is done with: scores the turn if it is over, and passes the dice on if they are to be.
    fn settle(&mut self, events: &mut Vec<Event>) {
        let turn = self.turn();
        let mut decided = false;
        if turn.over {
            let why = if turn.open.is_empty() { Ending::BoxShut } else { Ending::NoMove };
            let score = self.end_turn(self.seat, why, events);
            decided = self.rules.wins_at_once(score);
        } else if self.order == Order::Turns {
            return;
        }
        let around = (1..=self.seats.len()).map(|step| (self.seat + step) % self.seats.len());
        let waiting: Vec<usize> = around.filter(|&seat| self.seats[seat].score.is_none()).collect();
        match waiting.first() {
            Some(&seat) if !decided => {
                events.extend((seat != self.seat).then_some(Event::TurnPassed { seat }));
                self.seat = seat;
            }
            _ => {
                // With whole turns, the seats that are cut off have not begun, and get no score.
                if self.order == Order::Rolls {
                    for seat in waiting {
                        self.end_turn(seat, Ending::CutOff, events);
                    }
                }
                events.push(Event::RoundEnded { winners: self.winners() });
            }
        }
    }

    fn end_turn(&mut self, seat: usize, why: Ending, events: &mut Vec<Event>) -> u64 {
        let open = self.seats[seat].turn.open;
        let score = self.rules.score(open);
        self.seats[seat].score = Some(score);
        events.push(Event::TurnEnded { seat, score, open, why });
        score
    }
}

/// Whether a round of whole turns for `players` seats is over once the first of them have made `scores`.
pub fn round_is_over(rules: &Rules, players: usize, scores: &[u64]) -> bool {
    scores.len() >= players || scores.iter().any(|&score| rules.wins_at_once(score))
}

/// Refuses the scores of the first seats unless each is among the `possible` ones, and a seat is still to
/// play.
pub(crate) fn check_scores(rules: &Rules, possible: &[u64], players: usize, scores: &[u64]) -> Result<()> {
    let problem = if let Some(score) = scores.iter().find(|score| possible.binary_search(score).is_err()) {
        format!("no turn can score {score} under these rules")
    } else if round_is_over(rules, players, scores) {
        format!("a round of {players} players with the scores {scores:?} is already over")
    } else {
        return Ok(());
    };
    Err(Error::OutOfRange(problem))
}

/// The seats that hold the lowest score.
pub fn winners(scores: &[u64]) -> Vec<usize> {
    let lowest = scores.iter().min();
    (0..scores.len()).filter(|&seat| Some(&scores[seat]) == lowest).collect()
}

#[cfg(test)]
mod tests;
