//! How long work is run: on how many threads, in what memory, and who is told how far it has come.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Work<'a> {
    /// `None` for one on each core.
    pub threads: Option<usize>,
    /// Called often, on the calling thread, with the share that is done. `false` stops the work.
    pub watch: &'a dyn Fn(f64) -> bool,
}

impl Work<'_> {
    pub const UNWATCHED: Work<'static> = Work { threads: None, watch: &|_| true };

    pub(crate) fn report(&self, done: f64) -> Result<()> {
        if (self.watch)(done) { Ok(()) } else { Err(Error::Stopped) }
    }

    /// Threads for one piece of work, or just the calling thread if the work is too small to pay for them.
    ///
    /// Each piece of work starts its own threads: a shared pool would be dead in a forked process.
    pub(crate) fn crew(&self, large: bool) -> Crew {
        if !large {
            return Crew(None);
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or(cores, |threads| threads.min(cores));
        Crew((threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten())
    }
}

pub(crate) struct Crew(Option<ThreadPool>);

impl Crew {
    /// How many jobs to hand out between two reports.
    pub fn batch(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| 16 * pool.current_num_threads())
    }

    pub fn each<T: Send>(&self, jobs: &mut [T], run: impl Fn(&mut T) + Sync + Send) {
        match &self.0 {
            Some(pool) => pool.install(|| jobs.par_iter_mut().for_each(run)),
            None => jobs.iter_mut().for_each(run),
        }
    }
}

/// A list of zeros that may be too long for the memory at hand, which is then an error and not an abort.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { bytes: len * size_of::<T>() })
}

/// As [`zeros`], for any item.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes: len * size_of::<T>() })?;
    list.resize(len, item);
    Ok(list)
}

/// As `Vec::push`, for a list that may outgrow the memory at hand.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    list.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: size_of_val(list.as_slice()) })?;
    list.push(item);
    Ok(())
}
