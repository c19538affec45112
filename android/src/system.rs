//! Keeps the screen on, and shows why a game cannot run.

use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;

use wayfare_player::System;
use winit::platform::android::activity::{AndroidApp, InputStatus, WindowManagerFlags};

use crate::activity::with_activity;
use crate::java;

/// How often to look whether the dialog has been closed. To be told would need a Java class.
const POLL: Duration = Duration::from_millis(200);

pub struct Android(pub AndroidApp);

impl System for Android {
    fn keep_awake(&mut self, awake: bool) {
        let (flag, none) = (WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
        if awake { self.0.set_window_flags(flag, none) } else { self.0.set_window_flags(none, flag) }
    }
}

/// Returns when the player has closed the dialog, or if it cannot be shown.
pub fn show_error(app: &AndroidApp, text: String) {
    let (sender, made) = mpsc::channel();
    app.run_on_java_main_thread(Box::new(move || {
        if let Some(dialog) = with_activity(|env, activity| java::show_dialog(env, activity, &text)) {
            sender.send(dialog).ok();
        }
    }));
    let dialog = loop {
        match made.try_recv() {
            Ok(dialog) => break dialog,
            Err(TryRecvError::Empty) => pass_over_events(app),
            Err(TryRecvError::Disconnected) => return,
        }
    };
    while with_activity(|env, _| java::is_showing(env, &dialog)) == Some(true) {
        pass_over_events(app);
    }
}

/// Android's main thread waits until its events have been taken.
fn pass_over_events(app: &AndroidApp) {
    app.poll_events(Some(POLL), |_| {});
    if let Ok(mut input) = app.input_events_iter() {
        while input.next(|_| InputStatus::Unhandled) {}
    }
}
