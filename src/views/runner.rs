//! How a view hands out its work.
//!
//! A view is an `async fn` that prepares, awaits rounds of short indexed [`Task`]s, and summarises.
//! At each await it can be paused, previewed or dropped, and its tasks can be lent to other
//! workers. Outputs come back in the order of the inputs, so none of that changes the result.
//!
//! ```
//! # use riffle::{Result, stats::random::stream, views::*};
//! # use rand::RngExt;
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Toss { seed: u64 }
//!
//! impl Task for Toss {
//!     type Input = usize;
//!     type Output = bool;
//!     fn run(&self, index: usize) -> bool { stream(self.seed, &[index]).random() }
//! }
//!
//! async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
//!     let summarise = |tosses: &[bool]| {
//!         let heads = tosses.iter().filter(|&&head| head).count();
//!         Report { summary: format!("{heads} heads in {}.", tosses.len()), ..Report::default() }
//!     };
//!     let tosses = runner.previewed(&Toss { seed: parameters.seed() }, (0..100).collect(), &summarise).await;
//!     Ok(summarise(&tosses))
//! }
//! ```

use std::{cell::RefCell, ops::Range, rc::Rc, task::Poll};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Loan, Parameter, Report};

/// Work that any worker can do, best 1 to 20 ms of it. The value itself is what all tasks of a round
/// share, and is sent to each worker once. A Markov chain takes and returns its state.
pub trait Task: Serialize + DeserializeOwned + 'static {
    /// What is particular to one task: an index, a block of fish, a chain's state.
    type Input: Serialize + DeserializeOwned;
    /// What it gives back.
    type Output: Serialize + DeserializeOwned;
    /// Does one task.
    fn run(&self, input: Self::Input) -> Self::Output;
}

/// Runs a [`Loan`]'s inputs, and gives the bytes for [`super::Job::accept`].
pub type Executor = Box<dyn Fn(&[u8]) -> Vec<u8>>;

/// Makes an executor from an encoded [`Task`].
pub type Entry = fn(&[u8]) -> Executor;

/// The options that a view found for a parameter in the user's files.
#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    /// The parameter's name.
    pub parameter: &'static str,
    /// What can be chosen; for pairs, their names.
    pub options: Vec<String>,
    /// What the view takes if nothing is chosen; for pairs, a value for each name.
    pub guesses: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Parcel {
    first: usize,
    items: Vec<serde_bytes::ByteBuf>,
}

pub(super) enum Command {
    Lend { count: usize, with_task: bool },
    Accept(Vec<u8>),
    Preview,
}

/// What a view and its [`super::Job`] tell each other.
#[derive(Default)]
pub(super) struct Mailbox {
    pub command: Option<Command>,
    pub loan: Option<Loan>,
    pub wants_preview: bool,
    pub preview: Option<Report>,
    pub offers: Vec<Offer>,
    pub stage: &'static str,
    pub span: Range<f64>,
    pub round: usize,
    /// Tasks of the round in hand: all, those not begun, and those without an output.
    pub tasks: usize,
    pub queued: usize,
    pub unfinished: usize,
}

/// A view's handle on its job.
#[derive(Clone)]
pub struct Runner(pub(super) Rc<RefCell<Mailbox>>);

type Summarise<'a, Output> = &'a dyn Fn(&[Output]) -> Report;

impl Runner {
    /// Runs a task for each input, and gives their outputs in the same order.
    pub async fn round<T: Task>(&self, task: &T, inputs: Vec<T::Input>) -> Vec<T::Output> {
        Round::new(task, inputs, None).finish(self).await
    }

    /// Like [`Runner::round`], with previews made from the first outputs (at least one).
    pub async fn previewed<T: Task>(
        &self,
        task: &T,
        inputs: Vec<T::Input>,
        summarise: Summarise<'_, T::Output>,
    ) -> Vec<T::Output> {
        Round::new(task, inputs, Some(summarise)).finish(self).await
    }

    /// Names what happens next and the part of the progress bar, within 0 to 1, that the next round
    /// fills. It also pauses, so call it between long steps.
    pub async fn stage(&self, label: &'static str, span: Range<f64>) {
        {
            let mailbox = &mut *self.0.borrow_mut();
            (mailbox.stage, mailbox.span, mailbox.tasks) = (label, span, 0);
        }
        pause().await;
    }

    /// Gives a preview between rounds. `summarise` is called only if someone is waiting for one.
    pub fn preview(&self, summarise: &dyn Fn() -> Report) {
        if self.0.borrow().wants_preview {
            let report = summarise();
            let mailbox = &mut *self.0.borrow_mut();
            (mailbox.preview, mailbox.wants_preview) = (Some(report), false);
        }
    }

    /// Gives the form options for `parameter`. They reach it even if the view then fails, so offer
    /// before refusing an ambiguous file.
    pub fn offer(&self, parameter: &Parameter, options: Vec<String>, guesses: Vec<String>) {
        let offers = &mut self.0.borrow_mut().offers;
        offers.retain(|offer| offer.parameter != parameter.name);
        offers.push(Offer { parameter: parameter.name, options, guesses });
    }

    /// Each time the job polls, obeys its command or else runs one task here.
    async fn drive(&self, work: &mut dyn Work, tasks: usize) {
        {
            let mailbox = &mut *self.0.borrow_mut();
            mailbox.round += 1;
            (mailbox.tasks, mailbox.queued, mailbox.unfinished) = (tasks, tasks, tasks);
        }
        while self.0.borrow().unfinished > 0 {
            pause().await;
            let mailbox = &mut *self.0.borrow_mut();
            let first = tasks - mailbox.queued;
            match mailbox.command.take() {
                None if mailbox.queued > 0 => {
                    work.run(first);
                    mailbox.queued -= 1;
                    mailbox.unfinished -= 1;
                }
                None => {}
                Some(Command::Lend { count, with_task }) => {
                    let items =
                        (first..tasks).take(count).map(|index| work.encode_input(index).into()).collect();
                    let parcel = Parcel { first, items };
                    mailbox.queued -= parcel.items.len();
                    let task = with_task.then(|| work.encode_task());
                    mailbox.loan = Some(Loan { task, inputs: encode(&parcel) });
                }
                Some(Command::Accept(bytes)) => {
                    let Parcel { first, items } = decode(&bytes);
                    items.iter().zip(first..).for_each(|(output, index)| work.accept(index, output));
                    mailbox.unfinished -= items.len();
                }
                Some(Command::Preview) => {
                    if let Some(report) = work.preview() {
                        (mailbox.preview, mailbox.wants_preview) = (Some(report), false);
                    }
                }
            }
        }
    }
}

async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_allocvec(value).expect("tasks are plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("every worker runs the same build")
}

fn execute(run: &dyn Fn(&[u8]) -> Vec<u8>, inputs: &[u8]) -> Vec<u8> {
    let Parcel { first, items } = decode(inputs);
    encode(&Parcel { first, items: items.into_iter().map(|input| run(&input).into()).collect() })
}

fn enter<T: Task>(task: &[u8]) -> Executor {
    let task: T = decode(task);
    Box::new(move |inputs| execute(&|input| encode(&task.run(decode(input))), inputs))
}

/// A round without its types, so that [`Runner::drive`] is compiled once.
trait Work {
    fn run(&mut self, index: usize);
    fn encode_task(&self) -> (Entry, Vec<u8>);
    fn encode_input(&mut self, index: usize) -> Vec<u8>;
    fn accept(&mut self, index: usize, output: &[u8]);
    fn preview(&mut self) -> Option<Report>;
}

struct Round<'a, T: Task> {
    task: &'a T,
    inputs: Vec<Option<T::Input>>,
    /// Outputs that wait for an earlier one.
    early: Vec<Option<T::Output>>,
    outputs: Vec<T::Output>,
    summarise: Option<Summarise<'a, T::Output>>,
    previewed: usize,
}

impl<'a, T: Task> Round<'a, T> {
    fn new(task: &'a T, inputs: Vec<T::Input>, summarise: Option<Summarise<'a, T::Output>>) -> Self {
        let early = inputs.iter().map(|_| None).collect();
        let inputs = inputs.into_iter().map(Some).collect();
        Self { task, inputs, early, outputs: Vec::new(), summarise, previewed: 0 }
    }

    async fn finish(mut self, runner: &Runner) -> Vec<T::Output> {
        let tasks = self.inputs.len();
        runner.drive(&mut self, tasks).await;
        self.outputs
    }

    fn input(&mut self, index: usize) -> T::Input {
        self.inputs[index].take().expect("each task is begun once")
    }

    fn store(&mut self, index: usize, output: T::Output) {
        self.early[index] = Some(output);
        while let Some(next) = self.early.get_mut(self.outputs.len()).and_then(Option::take) {
            self.outputs.push(next);
        }
    }
}

impl<T: Task> Work for Round<'_, T> {
    fn run(&mut self, index: usize) {
        let output = self.task.run(self.input(index));
        self.store(index, output);
    }

    fn encode_task(&self) -> (Entry, Vec<u8>) {
        (enter::<T>, encode(self.task))
    }

    fn encode_input(&mut self, index: usize) -> Vec<u8> {
        encode(&self.input(index))
    }

    fn accept(&mut self, index: usize, output: &[u8]) {
        self.store(index, decode(output));
    }

    fn preview(&mut self) -> Option<Report> {
        let summarise = self.summarise.filter(|_| self.outputs.len() > self.previewed)?;
        self.previewed = self.outputs.len();
        Some(summarise(&self.outputs))
    }
}
