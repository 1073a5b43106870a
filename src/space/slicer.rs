//! Coroutines for work that is done once, such as making a scene: it is plain `async` code, and each poll does a slice.

use std::future::poll_fn;
use std::ops::Range;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work that gives a `T` once it has been polled often enough.
pub(crate) type Sliced<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Counts operations, as a [`super::Budget`] does, and pauses its caller once for each slice of them.
#[derive(Debug, Default)]
pub(crate) struct Slicer {
    spent: usize,
}

impl Slicer {
    /// The operations that one poll stands for.
    pub const SLICE: usize = 1_000_000;

    /// Call after work of so many operations.
    pub fn spend(&mut self, operations: usize) -> impl Future<Output = ()> + Send {
        self.spent = self.spent.saturating_add(operations);
        poll_fn(|_| {
            let Some(rest) = self.spent.checked_sub(Self::SLICE) else { return Poll::Ready(()) };
            self.spent = rest;
            Poll::Pending
        })
    }

    /// Gives `job` the items up to `count` in order, which cost so much each. Each run starts at a multiple of eight.
    pub async fn each(&mut self, count: usize, cost: usize, job: &mut (dyn FnMut(Range<usize>) + Send)) {
        let run = Self::SLICE.div_ceil(cost).next_multiple_of(8);
        for first in (0..count).step_by(run) {
            let end = count.min(first + run);
            job(first..end);
            self.spend((end - first) * cost).await;
        }
    }
}

/// Does one slice, and gives the result if that was the last.
pub(crate) fn next_slice<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all slices.
pub(crate) fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = next_slice(work.as_mut()) {
            return result;
        }
    }
}
