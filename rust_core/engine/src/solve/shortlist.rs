//! Every move of a small box, listed once, so that hundreds of solutions can be walked quickly.
//!
//! Each roll's moves are listed as the lowest-score policy ranks them. That leaves little of the tie rule
//! to apply: the move to make is the first that is tied for best. The loops hardly branch.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::plain::lesser;
use super::walk::{Answer, Player};
use super::{At, Policy, Position, Values};
use crate::error::Result;

/// No rules have more outcomes than this.
const MOST_ANSWERS: usize = 1 << u8::BITS;

/// What can follow one choice of dice in one position.
#[derive(Clone, Default)]
struct Throw {
    stuck_ways: u32,
    answers: Range<usize>,
    moves: Range<usize>,
}

pub(super) struct Shortlist {
    /// For each position: with one die, and with more.
    throws: Vec<[Throw; 2]>,
    /// For each roll that has a move: where its best move for the score leads, and its outcome.
    answers: Vec<(u16, u8)>,
    /// For each move that has rivals: where it leads, and its outcome.
    moves: Vec<(u16, u8)>,
}

impl Shortlist {
    /// The box must have at most 2^16 positions.
    pub fn new(lowest_score: &Values) -> Self {
        let (space, policy) = (&lowest_score.space, Policy { values: lowest_score, lowest_score: None });
        let mut list =
            Self { throws: vec![Default::default(); space.positions()], answers: vec![], moves: vec![] };
        for at in (1..=space.full()).map(|position| space.at(position)) {
            for dice in at.dice_options() {
                let (answers, moves, mut stuck_ways) = (list.answers.len(), list.moves.len(), 0);
                for (index, outcome) in (0..).zip(space.all_outcomes()).filter(|(_, one)| one.ways(dice) > 0)
                {
                    let ranked = policy.rank_moves(&at, outcome);
                    let mut listed = ranked.iter().map(|&(after, ..)| (after as u16, index));
                    if ranked.len() > 1 {
                        list.moves.extend(listed.clone());
                    }
                    match listed.next() {
                        Some(best) => list.answers.push(best),
                        None => stuck_ways += outcome.ways(dice),
                    }
                }
                list.throws[at.position as usize][usize::from(dice > 1)] = Throw {
                    stuck_ways,
                    answers: answers..list.answers.len(),
                    moves: moves..list.moves.len(),
                };
            }
        }
        list
    }

    /// Plays just as `policy` does.
    pub fn player<'a>(&'a self, policy: Policy<'a>) -> impl Player + 'a {
        Listed { list: self, policy, least: [0.0; MOST_ANSWERS], chosen: [0; MOST_ANSWERS] }
    }
}

struct Listed<'a> {
    list: &'a Shortlist,
    policy: Policy<'a>,
    /// For each outcome in the present position: the least cost after any move, and where the move made leads.
    least: [f64; MOST_ANSWERS],
    chosen: [u16; MOST_ANSWERS],
}

impl Player for Listed<'_> {
    fn dice(&mut self, at: &At) -> Result<u8> {
        self.policy.dice(at)
    }

    fn answer(&mut self, at: &At, dice: u8, mut give: impl FnMut(Answer) -> Result<()>) -> Result<u32> {
        let (values, throw) =
            (self.policy.values, &self.list.throws[at.position as usize][usize::from(dice > 1)]);
        let (answers, moves) =
            (&self.list.answers[throw.answers.clone()], &self.list.moves[throw.moves.clone()]);
        for &(after, index) in answers {
            (self.least[usize::from(index)], self.chosen[usize::from(index)]) = (f64::INFINITY, after);
        }
        for &(after, index) in moves {
            let least = &mut self.least[usize::from(index)];
            *least = lesser(*least, values.cost(after.into()));
        }
        for &(after, index) in moves.iter().rev() {
            let tied = values.tied(values.cost(after.into()), self.least[usize::from(index)]);
            let chosen = &mut self.chosen[usize::from(index)];
            *chosen = select_unpredictable(tied, after, *chosen);
        }
        for index in answers.iter().map(|&(_, index)| usize::from(index)) {
            give(Answer::to(&at.space.all_outcomes()[index], dice, Position::from(self.chosen[index])))?;
        }
        Ok(throw.stuck_ways)
    }
}
