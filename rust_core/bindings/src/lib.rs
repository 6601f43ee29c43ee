//! `shutbox._core`: conversions, errors and the release of the GIL. The game itself is in the engine.

mod convert;
mod episodes;
mod grading;
mod long_call;
mod rules;
mod solution;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;
    use shutbox_engine as engine;

    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::grading::{evaluate, evaluate_bot, play_turn, simulate};
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::solution::{Solution, WinRounds};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_PLAYERS: usize = engine::MAX_PLAYERS;
    #[pymodule_export]
    const MAX_GAMES: u64 = engine::MAX_GAMES;
    #[pymodule_export]
    const TIE: f64 = engine::TIE;
    #[pymodule_export]
    const HIGHEST_TILE: u8 = engine::Tiles::HIGHEST;

    #[pyfunction]
    fn winners(scores: Vec<u64>) -> Vec<usize> {
        engine::winners(&scores)
    }

    #[pyfunction]
    fn random_word(seed: u64, index: u64) -> u64 {
        engine::SplitMix64::word(seed, index)
    }
}
