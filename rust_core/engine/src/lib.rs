//! Rules, exact solver, grading and simulation for Shut the Box.
//!
//! Each module depends only on those before it:
//!
//! - [`rules`] declares every field of the rules, and says what is legal.
//! - [`play`] plays a round, action by action.
//! - [`solve`] lays the rules out as a [`solve::Space`] of numbered positions, and finds perfect play in it.
//! - [`grade`] measures players against that.

mod error;
pub mod grade;
pub mod play;
pub mod rules;
pub mod solve;
mod words;
mod work;

pub use error::{Error, Result};
pub use work::Work;
