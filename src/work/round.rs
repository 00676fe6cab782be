//! One round of tasks, run here or lent out as bytes.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Command, Status, Task, Workers, pause};

/// Runs a [`Loan`]'s inputs, and gives the bytes of their outputs.
pub type Executor = Box<dyn Fn(&[u8]) -> Vec<u8>>;

/// Makes an executor from an encoded [`Task`].
pub type Entry = fn(&[u8]) -> Executor;

/// Tasks for another worker.
pub struct Loan {
    /// What the tasks share, for a worker that does not have it yet.
    pub task: Option<(Entry, Vec<u8>)>,
    /// For the executor that the task makes.
    pub inputs: Vec<u8>,
}

/// A task that workers keep from one round to the next.
pub struct Shared<'a, T> {
    workers: &'a Workers,
    task: &'a T,
    number: usize,
}

impl<'a, T: Task> Shared<'a, T> {
    pub(super) fn new(workers: &'a Workers, task: &'a T) -> Self {
        let queue = &mut *workers.0.borrow_mut();
        queue.shared += 1;
        Self { workers, task, number: queue.shared }
    }

    /// See [`Workers::round`].
    pub async fn round(&self, inputs: Vec<T::Input>) -> Vec<T::Output> {
        let mut outputs = Vec::with_capacity(inputs.len());
        self.each(inputs, &mut |output| outputs.push(output), &|| ()).await;
        outputs
    }

    /// See [`Workers::each`]. `peek` is called when the driver asks for a look at the work so far.
    pub async fn each(&self, inputs: Vec<T::Input>, accept: &mut dyn FnMut(T::Output), peek: &dyn Fn()) {
        let (count, early) = (inputs.len(), inputs.iter().map(|_| None).collect());
        let mut round = Round { task: self.task, inputs: inputs.into_iter(), early, accepted: 0, accept };
        let (round_number, lends) = (self.workers.0.borrow().status.round + 1, Round::<T>::LENDS);
        let status = Status {
            round: round_number,
            task: self.number,
            inputs: count,
            queued: count,
            lends,
            unfinished: count,
        };
        drive(self.workers, status, &mut round, peek).await;
    }
}

/// Each time it is polled, obeys the driver's command or else runs one task here.
async fn drive(workers: &Workers, mut status: Status, work: &mut dyn Work, peek: &dyn Fn()) {
    loop {
        workers.0.borrow_mut().status = status;
        if status.unfinished == 0 {
            return;
        }
        pause().await;
        let (command, first) = (workers.0.borrow_mut().command.take(), status.inputs - status.queued);
        match command {
            None if status.queued > 0 => {
                work.run(first);
                status.queued -= 1;
                status.unfinished -= 1;
            }
            None => {}
            Some(Command::Lend { count, with_task }) => {
                let items = (0..count.min(status.queued)).map(|_| work.encode_input().into()).collect();
                let parcel = Parcel { first, items };
                status.queued -= parcel.items.len();
                let task = with_task.then(|| work.encode_task());
                workers.0.borrow_mut().loan = Some(Loan { task, inputs: encode(&parcel) });
            }
            Some(Command::Accept(bytes)) => {
                let Parcel { first, items } = decode(&bytes);
                items.iter().zip(first..).for_each(|(output, index)| work.accept(index, output));
                status.unfinished -= items.len();
            }
            Some(Command::Peek) => peek(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Parcel {
    first: usize,
    items: Vec<serde_bytes::ByteBuf>,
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
    Box::new(move |inputs| execute(&|input| encode(&run(&task, decode(input))), inputs))
}

/// One copy of a task's code serves this worker and the others.
#[inline(never)]
fn run<T: Task>(task: &T, input: T::Input) -> T::Output {
    task.run(input)
}

/// A round without its types, so that [`drive`] is compiled once. Inputs are taken in order.
trait Work {
    fn run(&mut self, index: usize);
    fn encode_task(&self) -> (Entry, Vec<u8>);
    fn encode_input(&mut self) -> Vec<u8>;
    fn accept(&mut self, index: usize, output: &[u8]);
}

struct Round<'a, T: Task> {
    task: &'a T,
    inputs: std::vec::IntoIter<T::Input>,
    /// Outputs that wait for an earlier one.
    early: Vec<Option<T::Output>>,
    accepted: usize,
    accept: &'a mut dyn FnMut(T::Output),
}

impl<T: Task> Round<'_, T> {
    const LENDS: bool = !(crate::IS_LIGHT && T::IS_FOR_FILES);

    fn input(&mut self) -> T::Input {
        self.inputs.next().expect("each task is begun once")
    }

    fn store(&mut self, index: usize, output: T::Output) {
        self.early[index] = Some(output);
        while let Some(next) = self.early.get_mut(self.accepted).and_then(Option::take) {
            self.accepted += 1;
            (self.accept)(next);
        }
    }
}

impl<T: Task> Work for Round<'_, T> {
    fn run(&mut self, index: usize) {
        let output = run(self.task, self.input());
        self.store(index, output);
    }

    fn encode_task(&self) -> (Entry, Vec<u8>) {
        assert!(Self::LENDS);
        (enter::<T>, encode(self.task))
    }

    fn encode_input(&mut self) -> Vec<u8> {
        assert!(Self::LENDS);
        encode(&self.input())
    }

    fn accept(&mut self, index: usize, output: &[u8]) {
        assert!(Self::LENDS);
        self.store(index, decode(output));
    }
}
