//! Playing, action by action: one seat's [`Turn`], a [`Round`] of them, seeded dice, and episodes for
//! learning.

mod actions;
mod episode;
mod random;
mod round;
mod turn;

pub use actions::Action;
pub use episode::{Arena, Episode, Reward, Transition};
pub use random::SplitMix64;
pub(crate) use round::check_scores;
pub use round::{Ending, Event, MAX_PLAYERS, Order, Round, Seat, round_is_over, winners};
pub use turn::{Judge, Turn};
