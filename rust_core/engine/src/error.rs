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
    #[error("there is not enough memory for a box this large: it needs {} MB more", bytes.div_ceil(1_000_000))]
    OutOfMemory { bytes: usize },
    /// The caller's own code ended the work: its watch said to stop, or its bot failed.
    #[error("stopped")]
    Stopped,
}

pub type Result<T> = std::result::Result<T, Error>;
