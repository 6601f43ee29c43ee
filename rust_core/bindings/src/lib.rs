//! `shutbox._core`: conversions, errors and the release of the GIL. The game itself is in the engine.

mod bots;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine;
mod convert;
mod episodes;
mod fields;
mod grading;
mod long_call;
mod preferences;
mod round;
mod rules;
mod solution;
mod win_matches;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;
    use shutbox_engine::{grade, play, rules, solve};

    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    #[pymodule_export]
    use crate::confine::confine;
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::fields::{boxes, fields};
    #[pymodule_export]
    use crate::grading::{
        distribution, evaluate, evaluate_bot, play_deals, simulate, simulate_bot, survey, totals,
        unpack_endings,
    };
    #[pymodule_export]
    use crate::preferences::Preferences;
    #[pymodule_export]
    use crate::round::Round;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::solution::{Solution, WinRounds};
    #[pymodule_export]
    use crate::win_matches::WinMatches;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_PLAYERS: usize = play::MAX_PLAYERS;
    #[pymodule_export]
    const MAX_GAMES: u64 = grade::MAX_GAMES;
    #[pymodule_export]
    const ROUND_PARTS: u32 = grade::ROUND_PARTS;
    #[pymodule_export]
    const TIE: f64 = solve::TIE;
    #[pymodule_export]
    const HIGHEST_TILE: u8 = rules::Tile::HIGHEST;
    #[pymodule_export]
    const BACK_ROW: u8 = rules::Tile::BACK;

    #[pyfunction]
    fn random_word(seed: u64, index: u64) -> u64 {
        play::SplitMix64::word(seed, index)
    }
}
