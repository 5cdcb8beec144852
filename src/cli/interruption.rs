//! Holds back Ctrl-C and its kin while there is something to tidy: a half-made file, or a progress bar.

pub use platform::HeldSignals;

#[cfg(unix)]
mod platform {
    use std::ffi::c_int;
    use std::io;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{SigId, flag, low_level};

    /// Whether a signal ends the program at once. Handlers stay for good, so all of them must share this flag.
    static IS_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
    /// The number of the last signal that was held back, or 0.
    static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

    /// While this lives, signals wait. When it is dropped, one that came meanwhile ends the program as it would have.
    /// There must be only one at a time.
    pub struct HeldSignals {
        /// The handlers that must not outlive it.
        own_handlers: Vec<SigId>,
    }

    impl HeldSignals {
        /// Holds Ctrl-C alone, so that a long run that was told to outlive its terminal still does. A second
        /// Ctrl-C ends the program at once, in case the work is in a stretch that does not look for the first.
        pub fn ctrl_c() -> io::Result<Self> {
            let mut held = Self::hold(&[SIGINT])?;
            let was_pressed = Arc::new(AtomicBool::new(false));
            held.own_handlers.push(flag::register_conditional_default(SIGINT, Arc::clone(&was_pressed))?);
            held.own_handlers.push(flag::register(SIGINT, was_pressed)?);
            Ok(held)
        }

        /// Holds every signal that could end the program in the middle of a file.
        pub fn while_writing() -> io::Result<Self> {
            // With a handler, a write past `ulimit -f` fails as one to a full disk does.
            flag::register(SIGXFSZ, Arc::default())?;
            Self::hold(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM])
        }

        fn hold(signals: &[c_int]) -> io::Result<Self> {
            for &signal in signals {
                flag::register_conditional_default(signal, Arc::clone(&IS_RELEASED))?;
                flag::register_usize(signal, Arc::clone(&PENDING), signal as usize)?;
            }
            IS_RELEASED.store(false, Ordering::SeqCst);
            Ok(Self { own_handlers: Vec::new() })
        }

        /// Whether a signal is waiting.
        pub fn is_pending(&self) -> bool {
            PENDING.load(Ordering::SeqCst) != 0
        }
    }

    impl Drop for HeldSignals {
        fn drop(&mut self) {
            IS_RELEASED.store(true, Ordering::SeqCst);
            for &handler in &self.own_handlers {
                low_level::unregister(handler);
            }
            if self.is_pending() {
                // This fails only for a signal that it does not know.
                let _ = low_level::emulate_default_handler(PENDING.load(Ordering::SeqCst) as c_int);
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;

    /// There are no signals to hold on this system.
    pub struct HeldSignals(());

    impl HeldSignals {
        pub fn ctrl_c() -> io::Result<Self> {
            Ok(Self(()))
        }

        pub fn while_writing() -> io::Result<Self> {
            Ok(Self(()))
        }

        pub fn is_pending(&self) -> bool {
            false
        }
    }
}
