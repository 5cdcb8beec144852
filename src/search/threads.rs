//! Works through a schedule on several threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::schedule::Schedule;
use super::searcher::Searcher;
use crate::base::error::{Error, Result};
use crate::rule::Rule;

/// A search has at most this many threads.
const MOST_THREADS: usize = 1024;
/// The caller is shown the schedule this often.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

struct Shared<'a> {
    schedule: Mutex<&'a mut Schedule>,
    is_stopping: AtomicBool,
}

/// Returns once the schedule is complete, or once `watch` has asked for a stop and each thread has finished its soup.
/// `watch` runs on the calling thread, and meanwhile no batch is taken in or handed out.
pub fn run(
    rule: &Rule,
    schedule: &mut Schedule,
    threads: usize,
    watch: &mut dyn FnMut(&Schedule) -> ControlFlow<()>,
) -> Result<()> {
    if threads > MOST_THREADS {
        return Err(Error::Limit(format!("{threads} threads are over the limit of {MOST_THREADS}")));
    }
    let shared = &Shared { schedule: Mutex::new(schedule), is_stopping: AtomicBool::new(false) };
    // Only failures are sent. The channel closes when the last thread has ended.
    let (sender, failures) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads {
            let own_sender = sender.clone();
            let work = move || shared.work(rule).or_else(|error| own_sender.send(error));
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, work) {
                shared.stop();
                return Err(Error::Limit(format!("the system cannot start {threads} threads: {cause}")));
            }
        }
        drop(sender);
        loop {
            match failures.recv_timeout(WATCH_INTERVAL) {
                Ok(error) => {
                    shared.stop();
                    return Err(error);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if watch(&shared.schedule()).is_break() {
                shared.stop();
            }
        }
    })
}

impl<'a> Shared<'a> {
    fn schedule(&self) -> MutexGuard<'_, &'a mut Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) {
        self.is_stopping.store(true, Ordering::Relaxed);
    }

    fn work(&self, rule: &Rule) -> Result<()> {
        let recipe = self.schedule().report().recipe().clone();
        let mut searcher = Searcher::new(rule, &recipe);
        let is_stopping = || self.is_stopping.load(Ordering::Relaxed);
        while !is_stopping() {
            let Some(batch) = self.schedule().claim(searcher.batch_size()) else { break };
            let report = searcher.search_until(&batch, &is_stopping);
            self.schedule().hand_in(report)?;
        }
        Ok(())
    }
}
