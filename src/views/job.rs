//! A running view, as its driver sees it.

use std::task::{Context, Poll, Waker};

use super::{Offer, Parameters, Report, Runner, View, view::Running};
use crate::{
    Result,
    work::{Command, Loan, Status},
};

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
    runner: Runner,
    result: Option<Result<Report>>,
    progress: f64,
}

impl Job {
    /// A job that has done nothing yet.
    pub fn new(view: &View, parameters: Parameters) -> Self {
        let runner = Runner::default();
        runner.mailbox.borrow_mut().span = 0.0..1.0;
        Self { running: (view.run)(parameters, runner.clone()), runner, result: None, progress: 0.0 }
    }

    fn poll(&mut self, command: Option<Command>) {
        self.runner.0.borrow_mut().command = command;
        if self.result.is_none()
            && let Poll::Ready(result) = self.running.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.result = Some(result.map(Report::without_empty_figures));
        }
    }

    /// Runs one task, or the view's own code up to its next pause.
    pub fn step(&mut self) -> Step {
        self.poll(None);
        match (self.result.take(), self.status()) {
            (Some(result), _) => Step::Done(result),
            (None, Status { queued: 0, unfinished: 1.., .. }) => Step::Waiting,
            (None, _) => Step::Working,
        }
    }

    /// The round in hand.
    pub fn status(&self) -> Status {
        self.runner.0.borrow().status
    }

    /// Gives away the next `count` tasks, if any are queued.
    pub fn lend(&mut self, count: usize, with_task: bool) -> Option<Loan> {
        if let Status { queued: 1.., lends: true, .. } = self.status() {
            self.poll(Some(Command::Lend { count, with_task }));
        }
        self.runner.0.borrow_mut().loan.take()
    }

    /// Takes in what an executor made of a loan.
    pub fn accept(&mut self, outputs: Vec<u8>) {
        self.poll(Some(Command::Accept(outputs)));
    }

    /// A report on the work so far, if there is a new one. If not, the view makes one at its next chance.
    pub fn preview(&mut self) -> Option<Report> {
        if self.runner.mailbox.borrow().preview.is_none() {
            self.expect_preview();
            if self.status().unfinished > 0 {
                self.poll(Some(Command::Peek));
            }
        }
        let mailbox = &mut *self.runner.mailbox.borrow_mut();
        mailbox.wants_preview = mailbox.preview.is_none();
        mailbox.preview.take()
    }

    /// Has the view make a preview at its first chance between rounds, for [`Job::preview`] to collect.
    pub fn expect_preview(&mut self) {
        self.runner.mailbox.borrow_mut().wants_preview = true;
    }

    /// What the view is doing, and how far it has come from 0 to 1. That never falls.
    pub fn progress(&mut self) -> (&'static str, f64) {
        let (mailbox, Status { round, inputs, unfinished, .. }) =
            (self.runner.mailbox.borrow(), self.status());
        let done =
            if round > mailbox.round { (inputs - unfinished) as f64 / inputs.max(1) as f64 } else { 0.0 };
        self.progress =
            self.progress.max(mailbox.span.start + done * (mailbox.span.end - mailbox.span.start));
        (mailbox.stage, self.progress)
    }

    /// The options found for parameters so far.
    pub fn offers(&self) -> Vec<Offer> {
        self.runner.mailbox.borrow().offers.clone()
    }
}
