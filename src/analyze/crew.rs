//! Sharing tasks out among engines, each on a thread of its own.

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use crate::search::Engine;

/// The search recurses further than a thread's usual stack allows.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on each of `tasks`, and gives the results to `on_done` as they come, on this thread.
/// One engine needs no other thread, and so works where there are none.
pub(crate) fn share_out<T: Send, R: Send>(
    engines: &mut [Engine],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut Engine, &T) -> R + Sync,
    mut on_done: impl FnMut(T, R),
) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    if engines.len() > 1 {
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            for engine in engines.iter_mut() {
                let (sender, next, work) = (sender.clone(), &next, &work);
                let serve = move || {
                    while let Some(task) = next() {
                        let result = work(engine, &task);
                        _ = sender.send((task, result));
                    }
                };
                // A thread that the system refuses leaves its tasks to the others, or to this one.
                _ = (thread::Builder::new().stack_size(STACK_BYTES)).spawn_scoped(scope, serve);
            }
            drop(sender);
            for (task, result) in results {
                on_done(task, result);
            }
        });
    }
    if let Some(engine) = engines.first_mut() {
        while let Some(task) = next() {
            let result = work(engine, &task);
            on_done(task, result);
        }
    }
}
