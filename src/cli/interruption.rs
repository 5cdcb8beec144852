//! Holds back Ctrl-C and its kin while there is something to tidy: a half-made file, a progress bar, or a search
//! whose report is not written yet.
//!
//! A signal that the program was started to ignore, as under `nohup`, gets no handler and so stays ignored.

pub use platform::{HeldSignals, on_request_to_end};

#[cfg(unix)]
mod platform {
    use std::ffi::c_int;
    use std::mem::MaybeUninit;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};
    use std::{io, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::{SigId, flag, low_level};

    /// The signals by which a user, a terminal or the system asks a program to end.
    const REQUESTS_TO_END: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

    /// Whether a signal ends the program at once. Handlers stay for good, so all of them must share this flag.
    static IS_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
    /// The number of the last signal that was held back, or 0.
    static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

    #[expect(unsafe_code, reason = "neither std nor signal-hook can read how a signal is handled")]
    fn is_ignored(signal: c_int) -> bool {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: Given no new action, the call only writes the present one to `action`, for which zeros are valid too.
        let action = unsafe {
            libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
            action.assume_init()
        };
        action.sa_sigaction == libc::SIG_IGN
    }

    fn heeded(signals: &[c_int]) -> impl Iterator<Item = c_int> {
        signals.iter().copied().filter(|&signal| !is_ignored(signal))
    }

    /// With a handler, a write past `ulimit -f` fails as one to a full disk does.
    fn survive_file_size_limit() -> io::Result<()> {
        flag::register(SIGXFSZ, Arc::default()).map(drop)
    }

    /// From now on no signal ends the program. Each request to end calls `tell`, on another thread.
    pub fn on_request_to_end(tell: impl Fn() + Send + 'static) -> io::Result<()> {
        survive_file_size_limit()?;
        let mut signals = Signals::new(heeded(&REQUESTS_TO_END))?;
        thread::spawn(move || signals.forever().for_each(|_| tell()));
        Ok(())
    }

    /// While this lives, signals wait. When it is dropped, one that came meanwhile ends the program as it would have.
    /// One that is made during the life of another leaves that to the other.
    pub struct HeldSignals {
        is_outermost: bool,
        /// The handlers that must not outlive it.
        own_handlers: Vec<SigId>,
    }

    impl HeldSignals {
        /// Holds Ctrl-C alone, so that a long run that was told to outlive its terminal still does. A second
        /// Ctrl-C ends the program at once, in case the work is in a stretch that does not look for the first.
        pub fn ctrl_c() -> io::Result<Self> {
            let mut held = Self::hold(&[SIGINT])?;
            if is_ignored(SIGINT) {
                return Ok(held);
            }
            let was_pressed = Arc::new(AtomicBool::new(false));
            held.own_handlers.push(flag::register_conditional_default(SIGINT, Arc::clone(&was_pressed))?);
            held.own_handlers.push(flag::register(SIGINT, was_pressed)?);
            Ok(held)
        }

        /// Holds every signal that could end the program in the middle of a file.
        pub fn while_writing() -> io::Result<Self> {
            survive_file_size_limit()?;
            Self::hold(&REQUESTS_TO_END)
        }

        fn hold(signals: &[c_int]) -> io::Result<Self> {
            if !IS_RELEASED.load(Ordering::SeqCst) {
                return Ok(Self { is_outermost: false, own_handlers: Vec::new() });
            }
            for signal in heeded(signals) {
                flag::register_conditional_default(signal, Arc::clone(&IS_RELEASED))?;
                flag::register_usize(signal, Arc::clone(&PENDING), signal as usize)?;
            }
            IS_RELEASED.store(false, Ordering::SeqCst);
            Ok(Self { is_outermost: true, own_handlers: Vec::new() })
        }

        /// Whether a signal is waiting.
        pub fn is_pending(&self) -> bool {
            PENDING.load(Ordering::SeqCst) != 0
        }
    }

    impl Drop for HeldSignals {
        fn drop(&mut self) {
            for &handler in &self.own_handlers {
                low_level::unregister(handler);
            }
            if !self.is_outermost {
                return;
            }
            IS_RELEASED.store(true, Ordering::SeqCst);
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

    /// There are no such requests on this system.
    pub fn on_request_to_end(_tell: impl Fn() + Send + 'static) -> io::Result<()> {
        Ok(())
    }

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
