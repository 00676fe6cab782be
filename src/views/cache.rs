//! Keeps the last few costly results, so that a file is read once per content and options.

use std::{any::Any, cell::RefCell, rc::Rc};

/// Enough for each step from a baseline and a mixture to their scores.
const KEPT: usize = 8;

thread_local! {
    static RECENT: RefCell<Vec<(u64, Rc<dyn Any>)>> = RefCell::default();
}

/// The value of this type that was kept under `key`, such as a [`super::Parameters::digest`].
pub fn get<T: 'static>(key: u64) -> Option<Rc<T>> {
    RECENT.with_borrow_mut(|recent| {
        let index = recent.iter().position(|(kept, value)| *kept == key && value.is::<T>())?;
        recent[index..].rotate_left(1);
        recent.last()?.1.clone().downcast().ok()
    })
}

/// Keeps `value`, in place of the one that has gone unused longest.
pub fn keep<T: 'static>(key: u64, value: T) -> Rc<T> {
    let value = Rc::new(value);
    RECENT.with_borrow_mut(|recent| {
        if recent.len() == KEPT {
            recent.remove(0);
        }
        recent.push((key, value.clone()));
    });
    value
}

/// Forgets everything, to free memory or to time a run from the file's bytes.
pub fn clear() {
    RECENT.take();
}
