//! Following a player through every turn that it can have, weighing each by its chance.

use crate::dice::Roll;
use crate::error::Result;
use crate::strategy::{Bot, Strategy};
use crate::table::{Outcome, Position, Table};
use crate::work::Work;

const POSITIONS_PER_REPORT: u32 = 1 << 12;

/// A move, a roll that it answers, and in how many of the ways of the dice it is made.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub shut: Position,
    pub roll: Roll,
    pub ways: f64,
}

impl Answer {
    /// The answer to every roll of an outcome.
    pub fn to(outcome: &Outcome, dice: u8, shut: Position) -> Self {
        Self { shut, roll: outcome.roll_of(dice), ways: outcome.ways(dice).into() }
    }
}

/// What the walk needs to know of a player.
pub(crate) trait Player {
    /// The dice for a position that has a tile open.
    fn dice(&mut self, table: &Table, position: Position) -> Result<u8>;
    /// Fills an empty list with the moves that the player makes. Returns how many ways leave it no move.
    fn answer(&mut self, table: &Table, at: Position, dice: u8, answers: &mut Vec<Answer>) -> Result<u32>;
}

/// Visits the outcomes that have a move, and returns the ways of those that have none.
pub(crate) fn each_with_moves(
    table: &Table,
    at: Position,
    dice: u8,
    mut visit: impl FnMut(&Outcome) -> Result<()>,
) -> Result<u32> {
    let mut stuck_ways = 0;
    for outcome in table.outcomes(dice) {
        match table.moves(at, outcome).next() {
            Some(_) => visit(outcome)?,
            None => stuck_ways += outcome.ways(dice),
        }
    }
    Ok(stuck_ways)
}

impl Player for Strategy<'_> {
    fn dice(&mut self, table: &Table, position: Position) -> Result<u8> {
        Ok(Strategy::dice(self, table, position).expect("a tile is open"))
    }

    fn answer(&mut self, table: &Table, at: Position, dice: u8, answers: &mut Vec<Answer>) -> Result<u32> {
        each_with_moves(table, at, dice, |outcome| {
            let answer = |shut| Answer::to(outcome, dice, shut);
            if let Self::AnyMove = self {
                let ways = f64::from(outcome.ways(dice)) / table.moves(at, outcome).count() as f64;
                answers.extend(table.moves(at, outcome).map(|shut| Answer { ways, ..answer(shut) }));
            } else {
                answers.extend(self.pick(table, at, outcome, |_| 0).map(answer));
            }
            Ok(())
        })
    }
}

/// A bot sees the faces and may care about them, so it is asked about every way in which they can fall.
impl Player for &mut dyn Bot {
    fn dice(&mut self, table: &Table, position: Position) -> Result<u8> {
        self.choose_dice(table.tiles(position))
    }

    fn answer(&mut self, table: &Table, at: Position, dice: u8, answers: &mut Vec<Answer>) -> Result<u32> {
        let rules = table.rules();
        let falls = u32::from(rules.dice.sides()).pow(dice.into());
        let ways = f64::from(rules.dice.ways() / falls);
        each_with_moves(table, at, dice, |outcome| {
            let (key, first) = (rules.roll_key(outcome.roll), answers.len());
            let rolls = (0..falls).map(|way| rules.dice.fall(way, dice));
            for roll in rolls.filter(|&roll| rules.roll_key(roll) == key) {
                let shut = table.position(self.choose_tiles(table.tiles(at), roll)?);
                match answers[first..].iter_mut().find(|answer| answer.shut == shut) {
                    Some(answer) => answer.ways += ways,
                    None => answers.push(Answer { shut, roll, ways }),
                }
            }
            Ok(())
        })
    }
}

/// A choice that a player makes, and the chance that a turn comes to it.
pub(crate) enum Met {
    Dice { position: Position, dice: u8, chance: f64 },
    Move { position: Position, answer: Answer, chance: f64 },
}

/// Each final score that the player can reach from `start`, rising, with its chance.
pub(crate) fn walk(
    table: &Table,
    player: &mut impl Player,
    start: Position,
    work: Work,
    mut meet: impl FnMut(Met) -> Result<()>,
) -> Result<Vec<(u64, f64)>> {
    let scores = table.scores();
    let all_ways = f64::from(table.rules().dice.ways());
    let mut endings = vec![Sum::default(); scores.len()];
    let mut reached = vec![0.0; start as usize + 1];
    reached[start as usize] = 1.0;
    let mut answers = Vec::new();
    for position in (1..=start).rev() {
        if position % POSITIONS_PER_REPORT == 0 {
            work.report(1.0 - f64::from(position) / f64::from(start))?;
        }
        let chance = reached[position as usize];
        if chance == 0.0 {
            continue;
        }
        let dice = player.dice(table, position)?;
        meet(Met::Dice { position, dice, chance })?;
        answers.clear();
        let stuck_ways = player.answer(table, position, dice, &mut answers)?;
        let chance_of_a_way = chance / all_ways;
        for &answer in &answers {
            let chance = chance_of_a_way * answer.ways;
            reached[(position ^ answer.shut) as usize] += chance;
            meet(Met::Move { position, answer, chance })?;
        }
        endings[table.rank(table.score(position))].add(chance_of_a_way * f64::from(stuck_ways));
    }
    endings[0].add(reached[0]);
    Ok(scores
        .iter()
        .copied()
        .zip(endings.iter().map(Sum::total))
        .filter(|&(_, chance)| chance > 0.0)
        .collect())
}

/// Kahan's sum, which keeps millions of small chances accurate.
#[derive(Clone, Default)]
struct Sum {
    rounded: f64,
    excess: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        let (before, term) = (self.rounded, term - self.excess);
        self.rounded += term;
        self.excess = (self.rounded - before) - term;
    }

    fn total(&self) -> f64 {
        self.rounded
    }
}
