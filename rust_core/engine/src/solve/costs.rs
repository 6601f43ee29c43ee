//! Solving every position, in the fastest way that the rules allow.

use fearless_simd::Level;

use super::ending::Ending;
use super::padded::Padded;
use super::run::RUN_LEN;
use super::{Position, Space, one_row, plain, two_rows};
use crate::error::Result;
use crate::rules::Tiles;
use crate::work::{Work, push, zeros};

/// The least mean cost of every position. Every instruction set, which `level` picks, gives the same bits.
pub(super) fn solve(level: Level, space: &Space, ending: &Ending, work: Work) -> Result<Padded<f64>> {
    // A box smaller than a row of the vector form is padded with positions that nothing leads to.
    let len = space.positions().max(RUN_LEN);
    let mut padded = Padded::zeros(len)?;
    let costs = &mut padded[..len];
    ending.fill(space, &mut costs[..space.positions()]);

    let (rules, full) = (space.rules(), space.full());
    let stuck_at_once = costs[full as usize];
    if !rules.has_back_row() {
        let with_one_die = one_die_positions(space)?;
        // On one row these lead only to each other. The vector form knows nothing of them.
        plain::solve_each(space, costs, with_one_die[1..].iter().copied(), work)?;
        one_row::solve(level, space, costs, &with_one_die, ending.rises_with_score(), work)?;
    } else if rules.takes_any_sum() {
        two_rows::solve(level, space, costs, &one_die_positions(space)?, work)?;
    } else {
        plain::solve_each(space, costs, 1..=full, work)?;
    }
    // The fast forms take the full box for a position like any other. Nothing leads to it.
    if !rules.compulsory(rules.all_tiles()).is_empty() {
        costs[full as usize] = stuck_at_once;
        plain::solve_position(space, costs, full);
    }
    Ok(padded)
}

/// The shut box and the positions in which the one-die rule applies, rising. They are usually few, and since
/// clearing a column never undoes the rule, each is found by adding a column to another.
fn one_die_positions(space: &Space) -> Result<Vec<Position>> {
    let mut found: Vec<Tiles> = vec![Tiles::NONE];
    for column in space.columns() {
        let known = found.len();
        for open_set in column.open_sets().skip(1) {
            for index in 0..known {
                let open = found[index] | open_set;
                if space.rules().one_die_applies(open) {
                    push(&mut found, open)?;
                }
            }
        }
    }
    let mut positions = zeros(found.len())?;
    positions.iter_mut().zip(found).for_each(|(position, open)| *position = space.position(open));
    Ok(positions)
}
