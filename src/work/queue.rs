//! What a round and its driver tell each other.

use serde::Serialize;

use super::Loan;

/// Where the round in hand stands.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Status {
    /// It rises with each round.
    pub round: usize,
    /// It stays the same while rounds share one [`super::Task`].
    pub task: usize,
    /// The inputs of the round.
    pub inputs: usize,
    /// Those not begun.
    pub queued: usize,
    /// Whether those can be lent.
    pub lends: bool,
    /// Those without an output.
    pub unfinished: usize,
}

/// What a round does when next polled, in place of running a task.
pub enum Command {
    Lend { count: usize, with_task: bool },
    Accept(Vec<u8>),
    Peek,
}

#[derive(Default)]
pub struct Queue {
    pub status: Status,
    pub command: Option<Command>,
    pub loan: Option<Loan>,
    /// The tasks that have been shared.
    pub shared: usize,
}
