//! How a view hands out its work, and tells of its progress.
//!
//! A view is an `async fn` that prepares, awaits rounds of [`Task`]s, and summarises.
//!
//! ```
//! # use riffle::{Result, stats::random::stream, views::*};
//! # use rand::RngExt;
//! # #[derive(serde::Serialize, serde::Deserialize)]
//! # struct Toss { seed: u64 }
//! # impl Task for Toss {
//! #     type Input = usize;
//! #     type Output = bool;
//! #     fn run(&self, index: usize) -> bool { stream(self.seed, &[index]).random() }
//! # }
//! async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
//!     let summarise = |tosses: &[bool]| {
//!         let heads = tosses.iter().filter(|&&head| head).count();
//!         Report { summary: format!("{heads} heads in {}.", tosses.len()), ..Report::default() }
//!     };
//!     let tosses = runner.previewed(&Toss { seed: parameters.seed() }, (0..100).collect(), &summarise).await;
//!     Ok(summarise(&tosses))
//! }
//! ```

use std::{
    cell::{Cell, RefCell},
    ops::{Deref, Range},
    rc::Rc,
};

use serde::Serialize;

use super::{Parameter, Report};
use crate::work::{Task, Workers, pause};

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

/// What a view and its [`super::Job`] tell each other.
#[derive(Default)]
pub(super) struct Mailbox {
    pub wants_preview: bool,
    pub preview: Option<Report>,
    pub offers: Vec<Offer>,
    pub stage: &'static str,
    pub span: Range<f64>,
    /// The last round before the stage began.
    pub round: usize,
}

/// A view's handle on its job, and on the [`Workers`].
#[derive(Clone, Default)]
pub struct Runner {
    pub(super) workers: Workers,
    pub(super) mailbox: Rc<RefCell<Mailbox>>,
}

impl Deref for Runner {
    type Target = Workers;

    fn deref(&self) -> &Workers {
        &self.workers
    }
}

impl Runner {
    /// Like [`Workers::round`], with previews made from the first outputs (at least one).
    pub async fn previewed<T: Task>(
        &self,
        task: &T,
        inputs: Vec<T::Input>,
        summarise: &dyn Fn(&[T::Output]) -> Report,
    ) -> Vec<T::Output> {
        let (outputs, is_new) = (RefCell::new(Vec::new()), Cell::new(false));
        let mut accept = |output| {
            outputs.borrow_mut().push(output);
            is_new.set(true);
        };
        let peek = || {
            if is_new.take() {
                self.preview(&|| summarise(&outputs.borrow()));
            }
        };
        self.share(task).each(inputs, &mut accept, &peek).await;
        outputs.into_inner()
    }

    /// Names what happens next and the part of the progress bar, within 0 to 1, that its rounds
    /// fill. It also pauses, so call it between long steps.
    pub async fn stage(&self, label: &'static str, span: Range<f64>) {
        {
            let mailbox = &mut *self.mailbox.borrow_mut();
            (mailbox.stage, mailbox.span, mailbox.round) = (label, span, self.0.borrow().status.round);
        }
        pause().await;
    }

    /// Gives a preview between rounds. `summarise` is called only if someone is waiting for one.
    pub fn preview(&self, summarise: &dyn Fn() -> Report) {
        if self.mailbox.borrow().wants_preview {
            let report = summarise();
            let mailbox = &mut *self.mailbox.borrow_mut();
            (mailbox.preview, mailbox.wants_preview) = (Some(report), false);
        }
    }

    /// Gives the form options for `parameter`. They reach it even if the view then fails, so offer
    /// before refusing an ambiguous file.
    pub fn offer(&self, parameter: &Parameter, options: Vec<String>, guesses: Vec<String>) {
        let offers = &mut self.mailbox.borrow_mut().offers;
        offers.retain(|offer| offer.parameter != parameter.name);
        offers.push(Offer { parameter: parameter.name, options, guesses });
    }
}
