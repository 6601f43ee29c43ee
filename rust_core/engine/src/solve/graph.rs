//! Every position's choices, written out once for the many goals that share them.
//!
//! Choices are listed in the order that settles a goal's ties: the best for the score first. Perfect play for
//! any goal then takes the first choice that is tied for best.

use std::ops::Range;

use super::plain::POSITIONS_PER_REPORT;
use super::{At, Values};
use crate::error::Result;
use crate::work::{Work, push};

/// A position. Playing to win covers only boxes whose positions all have such a number.
pub(super) type Node = u16;

/// A position's choices.
pub(super) struct Choices {
    /// The rank of its score among the possible scores.
    pub score: usize,
    throws: Range<u32>,
}

/// Rolling one number of dice in one position.
pub(super) struct Throw {
    /// The ways in which the dice can fall and leave no move.
    pub stuck_ways: f64,
    outcomes: Range<u32>,
}

/// An outcome that has a move.
struct Playable {
    ways: u16,
    moves: u16,
    first_move: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    pub positions: Vec<Choices>,
    /// The ways in which all the dice can fall.
    pub ways: f64,
    throws: Vec<Throw>,
    outcomes: Vec<Playable>,
    afters: Vec<Node>,
}

impl Graph {
    pub fn new(lowest_score: &Values, work: Work) -> Result<Self> {
        let space = &*lowest_score.space;
        let mut graph = Self { ways: space.rules().dice().ways().into(), ..Self::default() };
        let (mut counts, mut moves) = (Vec::new(), Vec::new());
        for at in (0..=space.full()).map(|position| space.at(position)) {
            if at.position % POSITIONS_PER_REPORT == 0 {
                work.report(0.0)?;
            }
            let first = graph.throws.len() as u32;
            rank(
                lowest_score,
                at.dice_options(),
                |dice| lowest_score.cost_of_rolling(&at, dice),
                &mut counts,
            );
            for &Ranked { choice: dice, .. } in &counts {
                graph.add_throw(lowest_score, &at, dice, &mut moves)?;
            }
            let throws = first..graph.throws.len() as u32;
            graph.positions.push(Choices { score: space.rank(at.score()), throws });
        }
        Ok(graph)
    }

    fn add_throw(&mut self, values: &Values, at: &At, dice: u8, moves: &mut Vec<Ranked<u32>>) -> Result<()> {
        let (first, mut stuck_ways) = (self.outcomes.len() as u32, 0.0);
        for outcome in at.space.outcomes(dice) {
            rank(values, at.afters(outcome), |after| values.cost(after), moves);
            let (ways, first_move) = (outcome.ways(dice) as u16, self.afters.len() as u32);
            if moves.is_empty() {
                stuck_ways += f64::from(ways);
                continue;
            }
            push(&mut self.outcomes, Playable { ways, moves: moves.len() as u16, first_move })?;
            moves.iter().try_for_each(|one| push(&mut self.afters, one.choice as Node))?;
        }
        self.throws.push(Throw { stuck_ways, outcomes: first..self.outcomes.len() as u32 });
        Ok(())
    }

    /// One for each number of dice that may be rolled: none for the shut box, and at most two.
    #[inline(always)]
    pub fn throws(&self, choices: &Choices) -> &[Throw] {
        &self.throws[choices.throws.start as usize..choices.throws.end as usize]
    }

    /// For each outcome that has a move, its ways and where its moves lead.
    #[inline(always)]
    pub fn outcomes(&self, throw: &Throw) -> impl Iterator<Item = (f64, &[Node])> {
        let outcomes = self.outcomes[throw.outcomes.start as usize..throw.outcomes.end as usize].iter();
        outcomes.map(|one| (one.ways.into(), &self.afters[one.first_move as usize..][..one.moves.into()]))
    }
}

#[derive(Clone, Copy)]
struct Ranked<T> {
    choice: T,
    cost: f64,
}

/// Fills `ranked` with the choices, the cheapest first. Those that are tied keep their order.
fn rank<T: Copy>(
    values: &Values,
    choices: impl Iterator<Item = T> + Clone,
    cost: impl Fn(T) -> f64,
    ranked: &mut Vec<Ranked<T>>,
) {
    ranked.clear();
    let several = choices.clone().nth(1).is_some();
    // An insertion sort: the lists are short, and `sort_by` would need "tied" to be transitive.
    for choice in choices {
        let (new, mut place) =
            (Ranked { choice, cost: if several { cost(choice) } else { 0.0 } }, ranked.len());
        ranked.push(new);
        while place > 0 && values.loss(ranked[place - 1].cost, new.cost) > 0.0 {
            ranked.swap(place - 1, place);
            place -= 1;
        }
    }
}
