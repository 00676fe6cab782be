//! A running view, as its driver sees it.

use std::{
    cell::RefCell,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use super::{
    Entry, Offer, Parameters, Report, Runner, View,
    runner::{Command, Mailbox},
    view::Running,
};
use crate::Result;

/// Tasks for another worker.
pub struct Loan {
    /// What the round's tasks share, for a worker that does not have it yet.
    pub task: Option<(Entry, Vec<u8>)>,
    /// For the executor that the task makes.
    pub inputs: Vec<u8>,
}

/// Where a job stands after a step.
pub enum Step {
    /// It has more to do here.
    Working,
    /// It needs the outputs of its loans.
    Waiting,
    /// It has ended, and must not be stepped again.
    Done(Result<Report>),
}

/// One run of a view. Dropping it cancels the run.
pub struct Job {
    running: Running,
    mailbox: Rc<RefCell<Mailbox>>,
    result: Option<Result<Report>>,
}

impl Job {
    /// A job that has done nothing yet.
    pub fn new(view: &View, parameters: Parameters) -> Self {
        let mailbox = Rc::new(RefCell::new(Mailbox { span: 0.0..1.0, ..Mailbox::default() }));
        Self { running: (view.run)(parameters, Runner(mailbox.clone())), mailbox, result: None }
    }

    fn poll(&mut self, command: Option<Command>) {
        self.mailbox.borrow_mut().command = command;
        if self.result.is_none()
            && let Poll::Ready(result) = self.running.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.result = Some(result.map(Report::without_empty_figures));
        }
    }

    /// Runs one task, or the view's own code up to its next pause.
    pub fn step(&mut self) -> Step {
        self.poll(None);
        let mailbox = self.mailbox.borrow();
        match self.result.take() {
            Some(result) => Step::Done(result),
            None if mailbox.queued == 0 && mailbox.unfinished > 0 => Step::Waiting,
            None => Step::Working,
        }
    }

    /// The number of the round in hand, and how many of its tasks have not been begun.
    pub fn queue(&self) -> (usize, usize) {
        let mailbox = self.mailbox.borrow();
        (mailbox.round, mailbox.queued)
    }

    /// Gives away the next `count` tasks, if any are queued.
    pub fn lend(&mut self, count: usize, with_task: bool) -> Option<Loan> {
        if self.queue().1 > 0 {
            self.poll(Some(Command::Lend { count, with_task }));
        }
        self.mailbox.borrow_mut().loan.take()
    }

    /// Takes in what an executor made of a loan.
    pub fn accept(&mut self, outputs: Vec<u8>) {
        self.poll(Some(Command::Accept(outputs)));
    }

    /// A report on the work so far, if there is a new one. If not, the view makes one at its next chance.
    pub fn preview(&mut self) -> Option<Report> {
        let asks_round = {
            let mailbox = &mut *self.mailbox.borrow_mut();
            mailbox.wants_preview = mailbox.preview.is_none();
            mailbox.wants_preview && mailbox.unfinished > 0
        };
        if asks_round {
            self.poll(Some(Command::Preview));
        }
        self.mailbox.borrow_mut().preview.take()
    }

    /// Has the view make a preview at its first chance between rounds, for [`Job::preview`] to collect.
    pub fn expect_preview(&mut self) {
        self.mailbox.borrow_mut().wants_preview = true;
    }

    /// What the view is doing, and how far it has come from 0 to 1.
    pub fn progress(&self) -> (&'static str, f64) {
        let Mailbox { stage, span, tasks, unfinished, .. } = &*self.mailbox.borrow();
        let done = (tasks - unfinished) as f64 / (*tasks).max(1) as f64;
        (stage, span.start + done * (span.end - span.start))
    }

    /// The options found for parameters so far.
    pub fn offers(&self) -> Vec<Offer> {
        self.mailbox.borrow().offers.clone()
    }
}
