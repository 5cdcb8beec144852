//! Runs `life` in a pseudo-terminal, and reads the screen back with a terminal emulator.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");

pub const COLUMNS: u16 = 80;
pub const ROWS: u16 = 24;
/// The rows of the screen above the two lines of status.
pub const BOARD_ROWS: usize = ROWS as usize - 2;

/// How long a test waits for a state before it fails. It is long, because a busy machine is no fault.
pub const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The time from one look at the screen to the next.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// What the program has printed.
pub struct Output {
    pub emulator: vt100::Parser,
    pub bytes: Vec<u8>,
}

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub keyboard: Box<dyn Write + Send>,
    pub output: Arc<Mutex<Output>>,
    pub folder: TempDir,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

/// Whether a condition comes to hold within [`LONGEST_WAIT`].
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > LONGEST_WAIT {
            return false;
        }
        thread::sleep(POLL_INTERVAL);
    }
    true
}

impl Terminal {
    /// Runs `life` in a folder that holds `file` as `a.rle`.
    pub fn start(arguments: &str, file: &str, no_color: &str) -> Self {
        let mut command = CommandBuilder::new(LIFE);
        command.args(arguments.split_whitespace());
        command.env("NO_COLOR", no_color);
        Self::spawn(command, file)
    }

    pub fn spawn(mut command: CommandBuilder, file: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.rle"), file).unwrap();
        let pty = native_pty_system().openpty(size(COLUMNS, ROWS)).unwrap();
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        let child = pty.slave.spawn_command(command).unwrap();
        let emulator = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        let output = Arc::new(Mutex::new(Output { emulator, bytes: Vec::new() }));
        let mut reader = pty.master.try_clone_reader().unwrap();
        let shared_output = output.clone();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut output = shared_output.lock().unwrap();
                output.emulator.process(&chunk[..count]);
                output.bytes.extend(&chunk[..count]);
            }
        });
        Self { child, keyboard: pty.master.take_writer().unwrap(), master: pty.master, output, folder }
    }

    pub fn paused(arguments: &str, file: &str) -> Self {
        let mut terminal = Self::start(arguments, file, "");
        terminal.sees("Generation").press("p").sees("Paused");
        terminal
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().emulator.screen().clone()
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        assert!(eventually(|| holds(self)), "never saw {what}:\n{}", self.screen().contents());
        self
    }

    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.screen().contents().contains(text))
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    /// Sends the program a signal, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn generation(&self) -> u64 {
        let text = self.screen().contents();
        text.split_once("Generation ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok()).unwrap_or(0)
    }

    pub fn board(&self) -> Vec<String> {
        self.screen().rows(0, COLUMNS).take(BOARD_ROWS).map(|row| row.trim_end().into()).collect()
    }

    pub fn shows_board(&mut self, board: &[String]) -> &mut Self {
        self.until("the board expected", |terminal| terminal.board() == board)
    }

    pub fn ends_restored(&mut self) {
        assert!(self.child.wait().unwrap().success());
        self.until("the main screen", |terminal| {
            !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor()
        });
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let fresh = native_pty_system().openpty(size(1, 1)).unwrap().master.get_termios().unwrap();
        assert_eq!(self.master.get_termios().unwrap().local_flags, fresh.local_flags);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
