//! When a round ends, and who has won it.

use crate::rules::Rules;

pub const MAX_PLAYERS: usize = 8;

/// Whether a round of `players` seats is over once the first of them have made `scores`.
pub fn round_is_over(rules: &Rules, players: usize, scores: &[u64]) -> bool {
    scores.len() >= players || scores.iter().any(|&score| wins_at_once(rules, score))
}

pub(crate) fn wins_at_once(rules: &Rules, score: u64) -> bool {
    rules.shut_wins && score == 0
}

/// The seats that hold the lowest score.
pub fn winners(scores: &[u64]) -> Vec<usize> {
    let lowest = scores.iter().min();
    (0..scores.len()).filter(|&seat| Some(&scores[seat]) == lowest).collect()
}
