//! Perfect play: the least mean cost of every position, and the choices that achieve it.
//!
//! Every goal is a cost on the final score, so one recurrence serves them all. Each file builds on those
//! before:
//!
//! 1. `fitting` and `space` number the positions and list the moves. Nothing after them knows a rule.
//! 2. `plain` states the recurrence. `one_row` and `two_rows` are its fast forms, tested against it. `run`
//!    and `padded` hold numbers for vector code.
//! 3. `values` holds its result, `policy` reads choices from that, and `choose` does so for many positions at
//!    once. `exact` turns it into fractions.
//! 4. `walk` follows a player through every turn that it can have, and `follow` is perfect play's fast form
//!    for it.
//! 5. `solution` puts these together for one goal. `graph` and `batch` solve many goals at once: `win_round`
//!    those of a round of players, and `win_match` those of a match of two.

mod batch;
mod choose;
mod costs;
mod ending;
mod exact;
mod fitting;
mod follow;
mod graph;
mod one_row;
mod padded;
mod plain;
mod policy;
mod run;
mod solution;
mod space;
mod two_rows;
mod values;
pub(crate) mod walk;
mod win_match;
mod win_round;

pub use exact::ExactValues;
pub use policy::{Policy, Ranked};
pub use solution::{Row, Solution};
pub(crate) use space::{At, Outcome};
pub use space::{Position, Space};
pub(crate) use values::Values;
pub use values::{Goal, TIE};
pub use walk::Endings;
pub use win_match::{MatchTerms, Standing, UNLIMITED, WinMatches};
pub use win_round::WinRounds;

#[cfg(test)]
mod tests;
