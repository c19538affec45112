//! The activity's callbacks that winit does not pass on. They run on Android's main thread.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use jni::objects::JObject;
use jni::{Env, JavaVM};
use ndk_sys::{ANativeActivity, ANativeActivityCallbacks, ARect};
use wayfare_player::{Insets, ShellEvent};

use crate::{java, post};

const ASK_AGAIN: Duration = Duration::from_secs(2);

static ACTIVITY: AtomicPtr<ANativeActivity> = AtomicPtr::new(std::ptr::null_mut());
/// How often the window has gained or lost the input. It is locked while the audio focus is asked for or given up.
static FOCUS_CHANGES: Mutex<u64> = Mutex::new(0);
/// android-activity's own, which ours call in turn.
static INNER: OnceLock<ANativeActivityCallbacks> = OnceLock::new();

/// The entry point that the manifest names.
///
/// # Safety
/// Android calls it with a live activity.
#[unsafe(no_mangle)]
unsafe extern "C" fn wayfare_on_create(activity: *mut ANativeActivity, state: *mut c_void, state_size: usize) {
    if INNER.get().is_some() {
        end_process();
    }
    ACTIVITY.store(activity, Ordering::Release);
    // SAFETY: the arguments are passed on as they came, and nothing else uses the callbacks until this returns.
    unsafe {
        ndk_sys::ANativeActivity_onCreate(activity, state, state_size);
        let callbacks = &mut *(*activity).callbacks;
        INNER.get_or_init(|| *callbacks);
        callbacks.onWindowFocusChanged = Some(on_focus_changed);
        callbacks.onContentRectChanged = Some(on_layout_changed);
        callbacks.onDestroy = Some(on_destroy);
        with_java(activity, java::give_volume_keys_to_media);
    }
}

unsafe extern "C" fn on_focus_changed(activity: *mut ANativeActivity, focused: c_int) {
    // SAFETY: Android calls this with a live activity, as it would have called the inner callback.
    unsafe {
        if let Some(inner) = INNER.get().and_then(|inner| inner.onWindowFocusChanged) {
            inner(activity, focused);
        }
        let mut changes = FOCUS_CHANGES.lock().unwrap_or_else(PoisonError::into_inner);
        *changes += 1;
        post([ShellEvent::Covered(focused == 0)]);
        if focused == 0 {
            post([ShellEvent::AudioFocus(false)]);
            with_java(activity, java::abandon_audio_focus);
        } else {
            let api = (*activity).sdkVersion;
            with_java(activity, |env, activity| java::hide_system_bars(env, activity, api));
            if !ask_for_audio_focus() {
                let change = *changes;
                std::thread::spawn(move || keep_asking(change));
            }
            post_insets(activity);
        }
    }
}

fn ask_for_audio_focus() -> bool {
    let granted = with_activity(java::request_audio_focus).unwrap_or(true);
    post([ShellEvent::AudioFocus(granted)]);
    granted
}

/// Android refuses the audio focus during a call, and does not say when that is over. This ends when the window's own
/// focus next changes.
fn keep_asking(change: u64) {
    loop {
        std::thread::sleep(ASK_AGAIN);
        let changes = FOCUS_CHANGES.lock().unwrap_or_else(PoisonError::into_inner);
        if *changes != change || ask_for_audio_focus() {
            return;
        }
    }
}

/// Calls Java from any thread. It gives `None` after an exception.
pub fn with_activity<T>(call: impl FnOnce(&mut Env, &JObject) -> jni::errors::Result<T>) -> Option<T> {
    let activity = ACTIVITY.load(Ordering::Acquire);
    // SAFETY: once it is set, the activity lives as long as the process.
    (!activity.is_null()).then(|| unsafe { with_java(activity, call) })?
}

unsafe extern "C" fn on_layout_changed(activity: *mut ANativeActivity, rect: *const ARect) {
    // SAFETY: as above.
    unsafe {
        if let Some(inner) = INNER.get().and_then(|inner| inner.onContentRectChanged) {
            inner(activity, rect);
        }
        post_insets(activity);
    }
}

unsafe extern "C" fn on_destroy(_: *mut ANativeActivity) {
    end_process();
}

/// winit neither leaves its loop for a destroyed activity nor makes a second loop, so each activity gets a process.
/// The game was saved when its window went, and the next activity resumes from there.
fn end_process() -> ! {
    // SAFETY: always sound. Not `exit`, which would run the system's destructors under its own running threads.
    unsafe { libc::_exit(0) }
}

unsafe fn post_insets(activity: *mut ANativeActivity) {
    // SAFETY: the caller has a live activity.
    let cutout = unsafe {
        let api = (*activity).sdkVersion;
        with_java(activity, |env, activity| java::cutout(env, activity, api))
    };
    // Turning the phone over moves the notch to the other side with no callback, so both sides make room for it.
    post(cutout.map(|[left, top, right, bottom]| {
        let side = left.max(right) as f32;
        ShellEvent::Insets(Insets { left: side, top: top as f32, right: side, bottom: bottom as f32 })
    }));
}

/// A Java exception is logged, and the game goes on without what was asked for.
unsafe fn with_java<T>(
    activity: *mut ANativeActivity,
    call: impl FnOnce(&mut Env, &JObject) -> jni::errors::Result<T>,
) -> Option<T> {
    // SAFETY: the caller has a live activity, whose `clazz` is a global reference to its Java object.
    let (vm, object) = unsafe { (JavaVM::from_raw((*activity).vm.cast()), (*activity).clazz.cast()) };
    let outcome = vm.attach_current_thread(|env| {
        // SAFETY: as above.
        let activity = unsafe { env.as_cast_raw::<JObject>(&object) }?;
        call(env, &activity)
    });
    outcome.inspect_err(|error| eprintln!("wayfare: {error}")).ok()
}
