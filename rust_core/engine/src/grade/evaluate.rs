//! Grading a player exactly against perfect play.

use super::{GradedBot, Strategy};
use crate::error::{Error, Result};
use crate::rules::Roll;
use crate::solve::walk::{self, Met, Player, Sum};
use crate::solve::{At, Endings, Policy, Position, Space};
use crate::work::{Work, push};

/// Bounds the memory that a grade takes.
const MAX_MISTAKES: usize = 2_000_000;

/// A forfeit is a choice of 0 dice, or a move that leads to the position in which it was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Dice {
        chosen: u8,
        best: u8,
    },
    /// Each move is given by the position that it leads to.
    Move {
        roll: Roll,
        chosen: Position,
        best: Position,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub position: Position,
    pub choice: Choice,
    /// What it loses, in the goal's units, times the chance that a turn comes to this choice.
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub endings: Endings,
    pub forfeit_chance: f64,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// How many there are, listed or not, and the sum of their costs.
    pub mistake_count: usize,
    pub regret: f64,
    /// The part of `regret` that comes of rolling the wrong number of dice.
    pub dice_regret: f64,
    pub mean_rolls: f64,
}

/// Takes much less work than the strategy's whole grade.
pub fn endings(space: &Space, mut strategy: Strategy, work: Work) -> Result<Endings> {
    walk::walk(space, &mut strategy, space.full(), work, |_, _, _| Ok(()))
}

/// Lists the `keep` costliest mistakes, or else all.
pub fn evaluate(
    perfect: Policy,
    mut strategy: Strategy,
    keep: Option<usize>,
    work: Work,
) -> Result<Evaluation> {
    grade(perfect, &mut strategy, keep, work)
}

pub fn evaluate_bot(
    perfect: Policy,
    mut bot: &mut dyn GradedBot,
    keep: Option<usize>,
    work: Work,
) -> Result<Evaluation> {
    grade(perfect, &mut bot, keep, work)
}

fn grade(perfect: Policy, player: &mut impl Player, keep: Option<usize>, work: Work) -> Result<Evaluation> {
    let space = perfect.space();
    let (mut mistakes, mut mistake_count, mut regret) = (Vec::new(), 0, Sum::default());
    let (mut forfeits, mut dice_regret, mut rolls) = (Sum::default(), Sum::default(), Sum::default());
    let keep = keep.unwrap_or(usize::MAX);
    let cut = |mistakes: &mut Vec<Mistake>| {
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes.truncate(keep);
    };
    let endings = walk::walk(space, player, space.full(), work, |at, met, chance| {
        if met.is_forfeit(at) {
            forfeits.add(chance);
        } else if let Met::Dice(_) = met {
            rolls.add(chance);
        }
        let Some((choice, cost)) = judge(perfect, at, met).map(|(choice, loss)| (choice, chance * loss))
        else {
            return Ok(());
        };
        if cost > 0.0 {
            mistake_count += 1;
            regret.add(cost);
            if let Choice::Dice { chosen: 1.., .. } = choice {
                dice_regret.add(cost);
            }
            push(&mut mistakes, Mistake { position: at.position, choice, cost })?;
        }
        if mistakes.len() / 2 > keep {
            cut(&mut mistakes);
        }
        match mistakes.len().min(keep) <= MAX_MISTAKES {
            true => Ok(()),
            false => Err(Error::OutOfRange(format!(
                "this player makes over {MAX_MISTAKES} different mistakes on this box, too many to list: \
                 ask for only the costliest mistakes, or simulate it instead"
            ))),
        }
    })?;
    cut(&mut mistakes);
    let [forfeit_chance, regret, dice_regret, mean_rolls] =
        [forfeits, regret, dice_regret, rolls].map(|sum| sum.total());
    Ok(Evaluation { endings, forfeit_chance, mistakes, mistake_count, regret, dice_regret, mean_rolls })
}

/// The choice and what it loses, unless it is perfect play's own.
fn judge(perfect: Policy, at: &At, met: Met) -> Option<(Choice, f64)> {
    let (values, forfeit) = (perfect.values, met.is_forfeit(at).then(|| perfect.values.cost_of_forfeit()));
    let (choice, cost, least) = match met {
        Met::Dice(chosen) => {
            let best = perfect.dice_at(at).filter(|&best| best != chosen)?;
            let cost = forfeit.unwrap_or_else(|| values.cost_of_rolling(at, chosen));
            (Choice::Dice { chosen, best }, cost, values.cost_of_rolling(at, best))
        }
        Met::Move(answer) => {
            let (roll, chosen) = (answer.roll, answer.after);
            let best = perfect.move_at(at, at.space.outcome(roll)).filter(|&best| best != chosen)?;
            (Choice::Move { roll, chosen, best }, forfeit.unwrap_or(values.cost(chosen)), values.cost(best))
        }
    };
    Some((choice, values.loss(cost, least)))
}
