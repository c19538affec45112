//! Keeps the screen on, on Windows, macOS and Linux. Each of them lets go by itself when the process ends.

use super::System;

pub struct Desktop {
    /// To the thread that talks to the session's bus, which may be slow to answer.
    #[cfg(target_os = "linux")]
    wishes: std::sync::mpsc::Sender<bool>,
    #[cfg(target_os = "macos")]
    caffeinate: Option<std::process::Child>,
}

impl Desktop {
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn new(app_id: String) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            wishes: {
                let (sender, wishes) = std::sync::mpsc::channel();
                // On a desktop without the service, the screen saver does as it likes.
                let _ = std::thread::Builder::new().name("screen saver".into()).spawn(move || inhibit(&app_id, wishes));
                sender
            },
            #[cfg(target_os = "macos")]
            caffeinate: None,
        }
    }
}

impl System for Desktop {
    #[cfg(target_os = "linux")]
    fn keep_awake(&mut self, awake: bool) {
        self.wishes.send(awake).ok();
    }

    #[cfg(windows)]
    #[allow(unsafe_code, reason = "Windows is called through C")]
    fn keep_awake(&mut self, awake: bool) {
        use windows_sys::Win32::System::Power::{ES_CONTINUOUS, ES_DISPLAY_REQUIRED, SetThreadExecutionState};
        // SAFETY: it takes only flags.
        unsafe { SetThreadExecutionState(ES_CONTINUOUS | if awake { ES_DISPLAY_REQUIRED } else { 0 }) };
    }

    #[cfg(target_os = "macos")]
    fn keep_awake(&mut self, awake: bool) {
        if let Some(mut caffeinate) = self.caffeinate.take() {
            caffeinate.kill().and_then(|()| caffeinate.wait()).ok();
        }
        if awake {
            let arguments = ["-d", "-w", &std::process::id().to_string()];
            self.caffeinate = std::process::Command::new("/usr/bin/caffeinate").args(arguments).spawn().ok();
        }
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
    fn keep_awake(&mut self, _: bool) {}
}

/// Follows `wishes`, which alternate and begin with true.
#[cfg(target_os = "linux")]
fn inhibit(app_id: &str, wishes: std::sync::mpsc::Receiver<bool>) -> zbus::Result<()> {
    const SERVICE: Option<&str> = Some("org.freedesktop.ScreenSaver");
    const PATH: &str = "/org/freedesktop/ScreenSaver";
    while wishes.recv().is_ok() {
        let bus = pollster::block_on(zbus::Connection::session())?;
        let reason = (app_id, "A game is playing");
        let answer = pollster::block_on(bus.call_method(SERVICE, PATH, SERVICE, "Inhibit", &reason))?;
        let cookie: u32 = answer.body().deserialize()?;
        wishes.recv().ok();
        pollster::block_on(bus.call_method(SERVICE, PATH, SERVICE, "UnInhibit", &cookie))?;
    }
    Ok(())
}
