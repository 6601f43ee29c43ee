//! A list with an item for each position, laid out for vector code.

use std::ops::{Deref, DerefMut};

use super::Position;
use super::run::RUN_LEN;
use crate::error::Result;
use crate::work::zeros;

const CACHE_LINE: usize = 64;

/// It begins on a cache line, and has a run of zeros on each side for the lanes that a move does not fit.
#[derive(Debug)]
pub(super) struct Padded<T> {
    buffer: Vec<T>,
    start: usize,
}

impl<T: bytemuck::Zeroable> Padded<T> {
    pub fn zeros(len: usize) -> Result<Self> {
        let buffer: Vec<T> = zeros(len + 2 * RUN_LEN + CACHE_LINE / size_of::<T>())?;
        let start = RUN_LEN + buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Ok(Self { buffer, start })
    }

    /// The items from a step before `first` on, where that is less than a run before position 0.
    #[inline(always)]
    pub fn run_after(&self, first: Position, step: Position) -> &[T] {
        &self.buffer[self.start + first as usize - step as usize..]
    }

    #[inline(always)]
    pub fn run_after_mut(&mut self, first: Position, step: Position) -> &mut [T] {
        &mut self.buffer[self.start + first as usize - step as usize..]
    }
}

impl<T> Deref for Padded<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.buffer[self.start..]
    }
}

impl<T> DerefMut for Padded<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start..]
    }
}
