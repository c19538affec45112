//! Starts the player in a `NativeActivity`, and turns what Android says into the player's lifecycle events.
//!
//! There is no Java: an APK can then be made without a dex compiler, and Gradle builds the very same shell.
#![cfg(target_os = "android")]
#![allow(unsafe_code, reason = "Android calls in, and is called, through C")]

mod activity;
mod asset;
mod java;
mod system;
#[cfg(feature = "without-ndk")]
mod without_ndk;

use std::error::Error;
use std::sync::Mutex;

use wayfare_engine::Bundle;
use wayfare_player::{Options, Remote, ShellEvent};
use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
use winit::platform::android::activity::AndroidApp;

/// The way to the player, and the events that came before there was one.
static MAILBOX: Mutex<(Option<Remote>, Vec<ShellEvent>)> = Mutex::new((None, Vec::new()));

fn post(events: impl IntoIterator<Item = ShellEvent>) {
    let Ok(mut mailbox) = MAILBOX.lock() else { return };
    let (player, waiting) = &mut *mailbox;
    waiting.extend(events);
    if let Some(player) = player {
        for event in waiting.drain(..) {
            player.send(event);
        }
    }
}

/// android-activity calls this on a thread of its own, and finishes the activity when it returns.
#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    if let Err(error) = play(app.clone()) {
        // Standard error goes to logcat.
        eprintln!("wayfare: {error}");
        system::show_error(&app, format!("The game cannot run: {error}"));
    }
}

fn play(app: AndroidApp) -> Result<(), Box<dyn Error>> {
    let bundle = Bundle::open(asset::Asset::open(&app, c"game.wfb")?)?;
    let mut options = Options::default();
    options.data_dir = app.internal_data_path();
    let system = Box::new(system::Android(app.clone()));
    let event_loop = EventLoop::with_user_event().with_android_app(app).build()?;
    MAILBOX.lock()?.0 = Some(Remote::new(&event_loop));
    post([]);
    Ok(wayfare_player::run_in(system, event_loop, bundle, options)?)
}
