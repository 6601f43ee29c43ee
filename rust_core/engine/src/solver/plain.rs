//! The recurrence, one position at a time, in any kind of number.

use crate::table::{Position, Table};

/// A number that costs can be averaged in.
pub(crate) trait Cost: Clone + PartialOrd {
    /// The sum of `ways * cost`, divided by `all_ways`.
    fn mean<'a>(terms: impl Iterator<Item = (u32, &'a Self)>, all_ways: u32) -> Self
    where
        Self: 'a;
}

impl Cost for f64 {
    fn mean<'a>(terms: impl Iterator<Item = (u32, &'a Self)>, all_ways: u32) -> Self {
        terms.fold(0.0, |sum, (ways, cost)| sum + f64::from(ways) * cost) / f64::from(all_ways)
    }
}

pub(crate) fn lesser<C: PartialOrd>(a: C, b: C) -> C {
    std::hint::select_unpredictable(b < a, b, a)
}

/// The mean cost of rolling `dice` and playing on perfectly, where `stuck` is the cost of having no move
/// and `costs` is solved below `position`.
pub(crate) fn cost_of_rolling<C: Cost>(
    table: &Table,
    costs: &[C],
    position: Position,
    stuck: &C,
    dice: u8,
) -> C {
    let terms = table.outcomes(dice).map(|outcome| {
        let after = table.moves(position, outcome).map(|shut| &costs[(position ^ shut) as usize]);
        (outcome.ways(dice), after.reduce(lesser).unwrap_or(stuck))
    });
    C::mean(terms, table.rules().dice.ways())
}

/// Replaces the cost of ending in `position` by the cost of playing on from it.
pub(super) fn solve_position<C: Cost>(table: &Table, costs: &mut [C], position: Position) {
    let stuck = &costs[position as usize];
    let choices =
        table.dice_options(position).map(|dice| cost_of_rolling(table, costs, position, stuck, dice));
    if let Some(least) = choices.reduce(lesser) {
        costs[position as usize] = least;
    }
}
