//! Holds back Ctrl-C and its kin while a file is half made.

use std::io;

/// Runs `work`, and only then lets a signal that came meanwhile end the program.
#[cfg(unix)]
pub fn deferred<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    let (is_over, pending) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        flag::register_conditional_default(signal, is_over.clone())?;
        flag::register_usize(signal, pending.clone(), signal as usize)?;
    }
    // With a handler, a write past `ulimit -f` fails as one to a full disk does.
    flag::register(SIGXFSZ, Arc::default())?;
    let outcome = work();
    is_over.store(true, Ordering::SeqCst);
    match pending.load(Ordering::SeqCst) {
        0 => outcome,
        signal => low_level::emulate_default_handler(signal as i32).and(outcome),
    }
}

#[cfg(not(unix))]
pub fn deferred<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    work()
}
