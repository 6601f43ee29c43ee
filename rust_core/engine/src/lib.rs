//! Rules, exact solver, grading and simulation for Shut the Box.
//!
//! [`Rules`] says what is legal. A [`Table`] lists, for one set of rules, every roll with its moves.
//! Everything else works on that table and knows no rule of its own.

mod dice;
mod episode;
mod error;
mod evaluate;
mod fitting;
mod moves;
mod policy;
mod random;
mod round;
mod rules;
mod shortlist;
mod simulate;
mod solution;
mod solver;
mod strategy;
mod table;
mod tiles;
mod walk;
mod win_round;
mod work;

pub use dice::{Dice, Roll};
pub use episode::{Action, Arena, Episode, Reward, Transition};
pub use error::{Error, Result};
pub use evaluate::{Choice, Evaluation, Mistake, evaluate, evaluate_bot};
pub use policy::{Policy, Ranked};
pub use random::SplitMix64;
pub use round::{MAX_PLAYERS, round_is_over, winners};
pub use rules::{Matching, OneDie, OneDieWhen, Rules, Scoring, Settings};
pub use simulate::{MAX_GAMES, play_turn, simulate};
pub use solution::{Goal, Solution, TIE};
pub use solver::ExactValues;
pub use strategy::{Bot, Strategy};
pub use table::Table;
pub use tiles::Tiles;
pub use win_round::WinRounds;
pub use work::Work;
