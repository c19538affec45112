//! What only Android's Java classes can do. What touches the window is for the main thread.

use jni::errors::Result;
use jni::objects::{Global, JObject, JValue};
use jni::{Env, jni_sig, jni_str};

/// `android.R.string.ok`
const STRING_OK: i32 = 0x0104_000a;
const STREAM_MUSIC: i32 = 3;
const AUDIOFOCUS_GAIN: i32 = 1;
const AUDIOFOCUS_REQUEST_GRANTED: i32 = 1;
/// `WindowInsets.Type.systemBars()`: the status, navigation and caption bars.
const SYSTEM_BARS: i32 = 0b111;
const SHOW_TRANSIENT_BARS_BY_SWIPE: i32 = 2;
/// Before API 30: `IMMERSIVE_STICKY`, the three `LAYOUT_` flags, `FULLSCREEN` and `HIDE_NAVIGATION`.
const IMMERSIVE_FLAGS: i32 = 0x1000 | 0x0700 | 0x0004 | 0x0002;

/// Calls a method, as in `call!(env, object, "name", "(I)V", 1)`.
macro_rules! call {
    ($env:expr, $object:expr, $name:literal, $signature:literal $(, $argument:expr)*) => {
        $env.call_method($object, jni_str!($name), jni_sig!($signature), &[$(JValue::from($argument)),*])
    };
}

/// Otherwise they set the ringer whenever the game is silent.
pub fn give_volume_keys_to_media(env: &mut Env, activity: &JObject) -> Result<()> {
    call!(env, activity, "setVolumeControlStream", "(I)V", STREAM_MUSIC)?.v()
}

pub fn hide_system_bars(env: &mut Env, activity: &JObject, api: i32) -> Result<()> {
    let window = call!(env, activity, "getWindow", "()Landroid/view/Window;")?.l()?;
    let view = call!(env, &window, "getDecorView", "()Landroid/view/View;")?.l()?;
    if api < 30 {
        return call!(env, &view, "setSystemUiVisibility", "(I)V", IMMERSIVE_FLAGS)?.v();
    }
    call!(env, &window, "setDecorFitsSystemWindows", "(Z)V", false)?;
    let bars = call!(env, &window, "getInsetsController", "()Landroid/view/WindowInsetsController;")?.l()?;
    call!(env, &bars, "setSystemBarsBehavior", "(I)V", SHOW_TRANSIENT_BARS_BY_SWIPE)?;
    call!(env, &bars, "hide", "(I)V", SYSTEM_BARS)?.v()
}

/// How far a notch reaches in from the left, top, right and bottom, in pixels.
pub fn cutout(env: &mut Env, activity: &JObject, api: i32) -> Result<[i32; 4]> {
    if api < 28 {
        return Ok([0; 4]);
    }
    let window = call!(env, activity, "getWindow", "()Landroid/view/Window;")?.l()?;
    let view = call!(env, &window, "getDecorView", "()Landroid/view/View;")?.l()?;
    let insets = call!(env, &view, "getRootWindowInsets", "()Landroid/view/WindowInsets;")?.l()?;
    if insets.is_null() {
        return Ok([0; 4]);
    }
    let cutout = call!(env, &insets, "getDisplayCutout", "()Landroid/view/DisplayCutout;")?.l()?;
    if cutout.is_null() {
        return Ok([0; 4]);
    }
    Ok([
        call!(env, &cutout, "getSafeInsetLeft", "()I")?.i()?,
        call!(env, &cutout, "getSafeInsetTop", "()I")?.i()?,
        call!(env, &cutout, "getSafeInsetRight", "()I")?.i()?,
        call!(env, &cutout, "getSafeInsetBottom", "()I")?.i()?,
    ])
}

/// Whether the game may sound; during a call it may not. Focus is held only while the window has the input, so no
/// listener is given, which would need a Java class.
pub fn request_audio_focus(env: &mut Env, activity: &JObject) -> Result<bool> {
    let (audio, listener) = (audio_manager(env, activity)?, JObject::null());
    let answer = call!(
        env,
        &audio,
        "requestAudioFocus",
        "(Landroid/media/AudioManager$OnAudioFocusChangeListener;II)I",
        &listener,
        STREAM_MUSIC,
        AUDIOFOCUS_GAIN
    );
    Ok(answer?.i()? == AUDIOFOCUS_REQUEST_GRANTED)
}

pub fn abandon_audio_focus(env: &mut Env, activity: &JObject) -> Result<i32> {
    let (audio, listener) = (audio_manager(env, activity)?, JObject::null());
    call!(env, &audio, "abandonAudioFocus", "(Landroid/media/AudioManager$OnAudioFocusChangeListener;)I", &listener)?
        .i()
}

/// Shows `text` in a dialog with an OK button.
pub fn show_dialog(env: &mut Env, activity: &JObject, text: &str) -> Result<Global<JObject<'static>>> {
    let class = jni_str!("android/app/AlertDialog$Builder");
    let builder = env.new_object(class, jni_sig!("(Landroid/content/Context;)V"), &[JValue::from(activity)])?;
    let (text, listener) = (env.new_string(text)?, JObject::null());
    call!(env, &builder, "setMessage", "(Ljava/lang/CharSequence;)Landroid/app/AlertDialog$Builder;", &text)?;
    call!(
        env,
        &builder,
        "setPositiveButton",
        "(ILandroid/content/DialogInterface$OnClickListener;)Landroid/app/AlertDialog$Builder;",
        STRING_OK,
        &listener
    )?;
    let dialog = call!(env, &builder, "show", "()Landroid/app/AlertDialog;")?.l()?;
    env.new_global_ref(dialog)
}

pub fn is_showing(env: &mut Env, dialog: &JObject) -> Result<bool> {
    call!(env, dialog, "isShowing", "()Z")?.z()
}

fn audio_manager<'local>(env: &mut Env<'local>, activity: &JObject) -> Result<JObject<'local>> {
    let name = env.new_string("audio")?;
    call!(env, activity, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;", &name)?.l()
}
