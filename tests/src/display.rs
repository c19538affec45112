//! A virtual X display, for what must run in a real window.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A process that is ended when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// An Xvfb server of our own.
pub struct Display {
    _server: Running,
    name: String,
}

impl Display {
    pub fn start() -> io::Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("it was piped")).read_line(&mut number)?;
        if number.trim().is_empty() {
            return Err(io::Error::other("Xvfb did not start"));
        }
        Ok(Self { _server: server, name: format!(":{}", number.trim()) })
    }

    /// A command whose windows open here.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }
}

/// Waits for another process to bring something about.
pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
