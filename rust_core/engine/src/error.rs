//! What can go wrong, one variant for each kind of failure.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The settings describe no game.
    #[error("{0}")]
    InvalidRules(String),
    /// A position, roll or move that these rules do not allow.
    #[error("{0}")]
    IllegalMove(String),
    /// A question outside what the solver covers.
    #[error("{0}")]
    OutOfRange(String),
    /// The caller's own code ended the work: its watch said to stop, or its bot failed.
    #[error("stopped")]
    Stopped,
}

pub type Result<T> = std::result::Result<T, Error>;

/// "1", "1 and 2", "1, 2 and 3", with `last` in place of "and".
pub(crate) fn in_words<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, start)) if !start.is_empty() => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}
