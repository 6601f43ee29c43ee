//! Grading a player exactly against perfect play for the lowest score.

use std::sync::Arc;

use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::solution::{Goal, Solution};
use crate::strategy::{Bot, Strategy};
use crate::table::Table;
use crate::tiles::Tiles;
use crate::walk::{Met, Player, walk};
use crate::work::Work;

/// Bounds the memory that a grade takes.
const MAX_MISTAKES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Dice { chosen: u8, best: u8 },
    Move { roll: Roll, chosen: Tiles, best: Tiles },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub open: Tiles,
    pub choice: Choice,
    /// The points lost, times the chance that a turn comes to this choice.
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub distribution: Vec<(u64, f64)>,
    /// Costliest first.
    pub mistakes: Vec<Mistake>,
}

pub fn evaluate(table: &Arc<Table>, mut strategy: Strategy, work: Work) -> Result<Evaluation> {
    grade(table, &mut strategy, work)
}

pub fn evaluate_bot(table: &Arc<Table>, mut bot: &mut dyn Bot, work: Work) -> Result<Evaluation> {
    grade(table, &mut bot, work)
}

fn grade(table: &Arc<Table>, player: &mut impl Player, work: Work) -> Result<Evaluation> {
    let perfect = Solution::new(table.clone(), Goal::Score, work)?;
    let policy = perfect.policy(work)?;
    let mut mistakes = Vec::new();
    let distribution = walk(table, player, table.full(), work, |met| {
        let (position, choice, cost) = match met {
            Met::Dice { position, dice: chosen, chance } => {
                let Some(best) = policy.dice_at(position).filter(|&best| best != chosen) else {
                    return Ok(());
                };
                let [cost, least] = [chosen, best].map(|dice| perfect.cost_of_rolling(position, dice));
                (position, Choice::Dice { chosen, best }, chance * perfect.loss(cost, least))
            }
            Met::Move { position, answer, chance } => {
                let outcome = table.outcome(answer.roll);
                let Some(best) = policy.move_at(position, outcome).filter(|&best| best != answer.shut) else {
                    return Ok(());
                };
                let [cost, least] = [answer.shut, best].map(|shut| perfect.cost(position ^ shut));
                let [chosen, best] = [answer.shut, best].map(|shut| table.tiles(shut));
                (
                    position,
                    Choice::Move { roll: answer.roll, chosen, best },
                    chance * perfect.loss(cost, least),
                )
            }
        };
        if cost > 0.0 {
            mistakes.push(Mistake { open: table.tiles(position), choice, cost });
        }
        if mistakes.len() > MAX_MISTAKES {
            return Err(Error::OutOfRange(format!(
                "this player makes over {MAX_MISTAKES} different mistakes on this box, too many to list: \
                 simulate it instead"
            )));
        }
        Ok(())
    })?;
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    Ok(Evaluation { distribution, mistakes })
}
