//! The activity's callbacks that winit does not pass on. They run on Android's main thread.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use jni::objects::JObject;
use jni::{Env, JavaVM};
use ndk_sys::{ANativeActivity, ANativeActivityCallbacks, ARect};
use wayfare_player::{Insets, ShellEvent};

use crate::{java, post};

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
        if focused == 0 {
            post([ShellEvent::AudioFocus(false)]);
            with_java(activity, java::abandon_audio_focus);
        } else {
            let api = (*activity).sdkVersion;
            with_java(activity, |env, activity| java::hide_system_bars(env, activity, api));
            post([ShellEvent::AudioFocus(with_java(activity, java::request_audio_focus).unwrap_or(true))]);
            post_insets(activity);
        }
    }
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
