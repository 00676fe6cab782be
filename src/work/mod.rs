//! Work in short tasks, which can be paused, dropped or lent to other workers.
//!
//! A long computation is an `async fn` that awaits rounds of [`Task`]s on some [`Workers`]. Outputs
//! come back in the order of the inputs, so who ran them never changes the result.
//!
//! ```
//! use rand::RngExt;
//! use riffle::{stats::random::stream, work::{Task, Workers, alone}};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Toss { seed: u64 }
//!
//! impl Task for Toss {
//!     type Input = usize;
//!     type Output = bool;
//!     fn run(&self, index: usize) -> bool { stream(self.seed, &[index]).random() }
//! }
//!
//! let tosses = alone(Workers::default().round(&Toss { seed: 1 }, (0..100).collect()));
//! assert!((35..65).contains(&tosses.into_iter().filter(|&head| head).count()));
//! ```

mod queue;
mod round;

use std::{
    cell::RefCell,
    rc::Rc,
    task::{Context, Poll, Waker},
};

pub use queue::Status;
pub(crate) use queue::{Command, Queue};
pub use round::{Entry, Executor, Loan, Shared};
use serde::{Serialize, de::DeserializeOwned};

/// Work that any worker can do, best 1 to 20 ms of it. The value itself is what all its inputs
/// share, and is sent to each worker once. A Markov chain takes and returns its state.
pub trait Task: Serialize + DeserializeOwned + 'static {
    /// What is particular to one task: an index, a block of fish, a chain's state.
    type Input: Serialize + DeserializeOwned;
    /// What it gives back.
    type Output: Serialize + DeserializeOwned;
    /// Whether mainly the views on users' files gain from lending it. riffle.js then does without the code.
    const IS_FOR_FILES: bool = false;
    /// Does one task.
    fn run(&self, input: Self::Input) -> Self::Output;
}

/// Whoever runs the tasks: this thread, and any others that a driver lends them to.
#[derive(Clone, Default)]
pub struct Workers(pub(crate) Rc<RefCell<Queue>>);

impl Workers {
    /// `task`, for any number of rounds.
    pub fn share<'a, T: Task>(&'a self, task: &'a T) -> Shared<'a, T> {
        Shared::new(self, task)
    }

    /// Runs `task` on each input, and gives the outputs in the same order.
    pub async fn round<T: Task>(&self, task: &T, inputs: Vec<T::Input>) -> Vec<T::Output> {
        self.share(task).round(inputs).await
    }

    /// Hands each output to `accept` in turn, so that they need not all be held.
    pub async fn each<T: Task>(&self, task: &T, inputs: Vec<T::Input>, accept: &mut dyn FnMut(T::Output)) {
        self.share(task).each(inputs, accept, &|| ()).await;
    }
}

/// Takes `work` to its end on this thread.
pub fn alone<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

/// Lets the driver in, between two long steps.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}
