//! Every move of a small box, listed once, so that hundreds of solutions can be walked quickly.
//!
//! Each roll's moves are listed as the lowest-score policy ranks them. That leaves little of the tie rule
//! to apply: the move to make is the first that is tied for best. The loops hardly branch.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::error::Result;
use crate::policy::Policy;
use crate::solver::lesser;
use crate::table::{Position, Table};
use crate::walk::{Answer, Player, each_with_moves};

/// What can follow one choice of dice in one position.
#[derive(Clone, Default)]
struct Throw {
    stuck_ways: u32,
    answers: Range<usize>,
    moves: Range<usize>,
}

pub(crate) struct Shortlist {
    /// For each position: with one die, and with more.
    throws: Vec<[Throw; 2]>,
    /// One for each roll that has a move. Where there is a choice, the move is still to be settled.
    answers: Vec<Answer>,
    /// A move that has rivals, and which of its throw's answers it is a candidate for.
    moves: Vec<(u16, u8)>,
}

impl Shortlist {
    /// The box must have at most 16 tiles.
    pub fn new(lowest_score: Policy) -> Result<Self> {
        let table = lowest_score.table();
        let mut list =
            Self { throws: vec![Default::default(); table.positions()], answers: vec![], moves: vec![] };
        for position in 1..=table.full() {
            for dice in table.dice_options(position) {
                let (answers, moves) = (list.answers.len(), list.moves.len());
                let stuck_ways = each_with_moves(table, position, dice, |outcome| {
                    let (ranked, answer) =
                        (lowest_score.rank_moves(position, outcome), list.answers.len() - answers);
                    if ranked.len() > 1 {
                        list.moves.extend(ranked.iter().map(|&(shut, ..)| (shut as u16, answer as u8)));
                    }
                    list.answers.push(Answer::to(outcome, dice, ranked[0].0));
                    Ok(())
                })?;
                list.throws[position as usize][usize::from(dice > 1)] = Throw {
                    stuck_ways,
                    answers: answers..list.answers.len(),
                    moves: moves..list.moves.len(),
                };
            }
        }
        Ok(list)
    }

    /// Plays just as `policy` does.
    pub fn player<'a>(&'a self, policy: Policy<'a>) -> impl Player + 'a {
        Listed { list: self, policy, least: [0.0; 256] }
    }
}

struct Listed<'a> {
    list: &'a Shortlist,
    policy: Policy<'a>,
    least: [f64; 256],
}

impl Player for Listed<'_> {
    fn dice(&mut self, _: &Table, position: Position) -> Result<u8> {
        Ok(self.policy.dice_at(position).expect("a tile is open"))
    }

    fn answer(&mut self, _: &Table, at: Position, dice: u8, answers: &mut Vec<Answer>) -> Result<u32> {
        let (solution, throw) =
            (self.policy.solution(), &self.list.throws[at as usize][usize::from(dice > 1)]);
        let moves = self.list.moves[throw.moves.clone()].iter();
        let moves = moves.map(|&(shut, answer)| (Position::from(shut), usize::from(answer)));
        answers.extend_from_slice(&self.list.answers[throw.answers.clone()]);
        self.least[..answers.len()].fill(f64::INFINITY);
        for (shut, answer) in moves.clone() {
            self.least[answer] = lesser(self.least[answer], solution.cost(at ^ shut));
        }
        for (shut, answer) in moves.rev() {
            let tied = solution.tied(solution.cost(at ^ shut), self.least[answer]);
            answers[answer].shut = select_unpredictable(tied, shut, answers[answer].shut);
        }
        Ok(throw.stuck_ways)
    }
}
