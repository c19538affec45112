//! What the Xcode project in `project/` calls: the entry point, and the audio session's events.
//!
//! winit reports the rest of the lifecycle, and the safe area, by itself.
#![cfg(target_os = "ios")]
#![allow(unsafe_code, reason = "the shell calls in through C")]

use std::error::Error;
use std::ffi::{CStr, CString, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Mutex;

use wayfare_player::winit::event_loop::EventLoop;
use wayfare_player::{Options, PlayerError, Remote, ShellEvent, System};

static PLAYER: Mutex<Option<Remote>> = Mutex::new(None);

// In `SceneDelegate.m`. Both are for the main thread.
unsafe extern "C" {
    fn keepAwake(awake: bool);
    fn showError(text: *const c_char);
}

struct Ios;

impl System for Ios {
    fn keep_awake(&mut self, awake: bool) {
        // SAFETY: the player runs on the main thread.
        unsafe { keepAwake(awake) }
    }

    fn failed(&mut self, error: &PlayerError) {
        report(error);
    }
}

fn report(error: &dyn Error) {
    eprintln!("wayfare: {error}");
    let text = CString::new(format!("The game cannot run: {error}").replace('\0', " ")).unwrap_or_default();
    // SAFETY: this is the main thread, and the text is copied.
    unsafe { showError(text.as_ptr()) }
}

/// Plays the bundle, keeping saves in `data_dir`. Returns only if the game cannot start.
///
/// # Safety
/// Both are C strings, and this is the main thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_main(bundle: *const c_char, data_dir: *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    let [bundle, data_dir] = [bundle, data_dir].map(|path| unsafe { CStr::from_ptr(path) });
    let path = |path: &CStr| PathBuf::from(OsStr::from_bytes(path.to_bytes()));
    play(path(bundle), path(data_dir)).inspect_err(|error| report(&**error)).is_err().into()
}

/// An interruption of the audio session began (`false`) or ended.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_audio_focus(held: bool) {
    post(ShellEvent::AudioFocus(held));
}

/// The system's media server was restarted.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_sound_lost() {
    post(ShellEvent::SoundLost);
}

fn play(bundle: PathBuf, data_dir: PathBuf) -> Result<(), Box<dyn Error>> {
    let bundle = wayfare_player::open_bundle(&bundle)?;
    let mut options = Options::default();
    options.data_dir = Some(data_dir);
    let event_loop = EventLoop::with_user_event().build()?;
    *PLAYER.lock()? = Some(Remote::new(&event_loop));
    Ok(wayfare_player::run_in(Box::new(Ios), event_loop, bundle, options)?)
}

fn post(event: ShellEvent) {
    if let Ok(Some(player)) = PLAYER.lock().as_deref() {
        player.send(event);
    }
}
