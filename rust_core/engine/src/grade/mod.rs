//! Measuring players: exactly, by simulation, and against each other.

mod bot;
mod deals;
mod evaluate;
mod machine;
mod prefer;
mod simulate;
mod strategy;
mod survey;
mod total;

pub use bot::{Bot, GradedBot};
pub use deals::{Entrant, ROUND_PARTS, Tally, play_deals};
pub use evaluate::{Choice, Evaluation, Mistake, endings, evaluate, evaluate_bot};
pub use prefer::{Preference, Preferences};
pub use simulate::{MAX_GAMES, simulate, simulate_bot, simulated_roll};
pub use strategy::Strategy;
pub use survey::{DiceChoice, MoveChoice, Survey, survey};
pub use total::Totals;
