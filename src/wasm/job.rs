//! Running a view in slices of time, and running the tasks that another instance lends.

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use wasm_bindgen::prelude::*;

use super::{now, report::PackedReport, to_js};
use crate::{
    Error,
    views::{self, File, Input, Job, Offer, Parameters, Step, Value},
    work::{Entry, Executor, Status},
};

/// A parameter as it crosses over: its text, or a file's name and bytes.
#[derive(Serialize, Deserialize)]
struct Given {
    name: String,
    text: String,
    bytes: Option<ByteBuf>,
}

#[derive(Serialize)]
struct Refusal {
    message: String,
    parameter: Option<String>,
}

impl From<Error> for Refusal {
    fn from(Error { message, parameter }: Error) -> Self {
        Self { message, parameter }
    }
}

#[derive(Default, Serialize)]
struct Slice {
    stage: &'static str,
    fraction: f64,
    status: Status,
    /// Tasks done here in this slice.
    steps: usize,
    waiting: bool,
    offers: Vec<Offer>,
    preview: Option<PackedReport>,
    report: Option<PackedReport>,
    refusal: Option<Refusal>,
}

/// The files and settings of a view's example.
#[wasm_bindgen]
pub fn example(view: &str) -> JsValue {
    let inputs =
        views::find(view).ok().and_then(|view| view.example).map(|example| example()).unwrap_or_default();
    let given = inputs.into_iter().map(|(name, input)| match input {
        Input::Text(text) => Given { name: name.into(), text, bytes: None },
        Input::File(file) => {
            Given { name: name.into(), text: file.name, bytes: Some(file.bytes.to_vec().into()) }
        }
    });
    to_js(&given.collect::<Vec<_>>())
}

/// A view at work in this instance.
#[wasm_bindgen]
pub struct Run {
    job: Result<Job, Error>,
    parameters: JsValue,
}

/// Grows the memory once for a job on files of so many bytes. The allocator would grow it in hundreds of
/// small steps, each of which is slow. Pages that are never used cost nothing.
fn make_room(file_bytes: usize) {
    const MOST: usize = 256 << 20;
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve(file_bytes.saturating_mul(24).min(MOST));
    std::hint::black_box(room);
}

fn describe(parameters: &Parameters) -> JsValue {
    let entries = parameters.values().iter().map(|(name, value)| {
        let value = match value {
            Value::Absent => JsValue::NULL,
            Value::Number(number) => (*number).into(),
            Value::Numbers(numbers) => to_js(numbers),
            Value::Toggle(is_on) => (*is_on).into(),
            Value::Text(text) | Value::File(File { name: text, .. }) => text.into(),
            Value::Texts(texts) => to_js(texts),
        };
        js_sys::Array::of2(&(*name).into(), &value)
    });
    entries.collect::<js_sys::Array>().into()
}

#[wasm_bindgen]
impl Run {
    /// Checks the parameters; a refusal comes with the first slice.
    #[wasm_bindgen(constructor)]
    pub fn new(view: &str, given: JsValue) -> Self {
        let given: Vec<Given> = serde_wasm_bindgen::from_value(given).unwrap_throw();
        make_room(given.iter().flat_map(|given| &given.bytes).map(|bytes| bytes.len()).sum());
        let names: Vec<String> = given.iter().map(|given| given.name.clone()).collect();
        let inputs = given.into_iter().map(|Given { text, bytes, .. }| match bytes {
            Some(bytes) => Input::File(File::new(text, bytes.into_vec())),
            None => Input::Text(text),
        });
        let inputs: Vec<_> = names.iter().map(String::as_str).zip(inputs).collect();
        match views::find(view).and_then(|view| Ok((view, Parameters::resolve(view, &inputs)?))) {
            Ok((view, parameters)) => {
                Self { parameters: describe(&parameters), job: Ok(Job::new(view, parameters)) }
            }
            Err(error) => Self { parameters: JsValue::NULL, job: Err(error) },
        }
    }

    /// The name and checked value of every parameter.
    #[wasm_bindgen(getter)]
    pub fn parameters(&self) -> JsValue {
        self.parameters.clone()
    }

    /// Works for about so many milliseconds. A driver with helpers names the round it knows of, to
    /// have the slice end as another begins and lend them their share.
    pub fn advance(&mut self, milliseconds: f64, wants_preview: bool, round: Option<usize>) -> JsValue {
        let mut slice = Slice::default();
        let job = match &mut self.job {
            Ok(job) => job,
            Err(error) => return to_js(&Slice { refusal: Some(error.clone().into()), ..slice }),
        };
        if wants_preview {
            job.expect_preview();
        }
        let deadline = now() + milliseconds;
        while round.is_none_or(|round| round == job.status().round) {
            match job.step() {
                Step::Working => slice.steps += 1,
                Step::Waiting => slice.waiting = true,
                Step::Done(Ok(report)) => slice.report = Some(report.into()),
                Step::Done(Err(error)) => slice.refusal = Some(error.into()),
            }
            let has_stopped = slice.waiting || slice.report.is_some() || slice.refusal.is_some();
            if has_stopped || now() >= deadline {
                break;
            }
        }
        if slice.report.is_some() || slice.refusal.is_some() {
            slice.offers = job.offers();
        } else if wants_preview {
            slice.preview = job.preview().map(Into::into);
        }
        ((slice.stage, slice.fraction), slice.status) = (job.progress(), job.status());
        to_js(&slice)
    }

    /// The next `count` tasks as `[task, inputs]`, or null. The task is `[entry, bytes]`, or null.
    pub fn lend(&mut self, count: usize, with_task: bool) -> JsValue {
        let Some(loan) = self.job.as_mut().ok().and_then(|job| job.lend(count, with_task)) else {
            return JsValue::NULL;
        };
        let task = loan.task.as_ref().map(|(entry, bytes)| (*entry as usize, Bytes::new(bytes)));
        to_js(&(task, Bytes::new(&loan.inputs)))
    }

    /// Takes in the outputs of lent tasks.
    pub fn accept(&mut self, outputs: Vec<u8>) {
        if let Ok(job) = &mut self.job {
            job.accept(outputs);
        }
    }
}

/// Runs the tasks of one round for another instance.
#[wasm_bindgen]
pub struct Borrower(Executor);

#[wasm_bindgen]
impl Borrower {
    /// From the task of [`Run::lend`].
    #[wasm_bindgen(constructor)]
    pub fn new(entry: usize, task: &[u8]) -> Self {
        // SAFETY: in WebAssembly a function pointer is an index into the module's table, the same in
        // every instance of it, and a call through any other index of the wrong type traps.
        Self(unsafe { std::mem::transmute::<usize, Entry>(entry) }(task))
    }

    /// The outputs for [`Run::accept`].
    pub fn run(&self, inputs: &[u8]) -> Vec<u8> {
        self.0(inputs)
    }
}
