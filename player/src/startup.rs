//! What a desktop program does when its game cannot start. One that was double-clicked has no terminal to say so in.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::PlayerError;

/// Prints `message`. If nobody reads standard error, it also goes into `error.log` and a box on the screen.
pub fn report(message: &str, data_dir: Option<&Path>) {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(io::stderr(), "error: {message}");
    if stderr_is_read() {
        return;
    }
    let program = env::current_exe().unwrap_or_default();
    let mut text = format!("The game cannot run: {message}");
    if let Some(log) = write_log(&format!("{}: {message}\n", program.display()), data_dir) {
        text += &format!("\n\nThis message is also in {}", log.display());
    }
    show(&program.file_stem().unwrap_or_default().to_string_lossy(), &text);
}

fn write_log(text: &str, data_dir: Option<&Path>) -> Option<PathBuf> {
    let folder = data_dir.map(Path::to_owned).or_else(|| Some(dirs::data_dir()?.join("wayfare")))?;
    let log = folder.join("error.log");
    fs::create_dir_all(folder).and_then(|()| fs::write(&log, text)).ok().map(|()| log)
}

/// A desktop's launcher gives its programs a socket, a log file or nothing.
#[cfg(unix)]
fn stderr_is_read() -> bool {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    let about = io::stderr().as_fd().try_clone_to_owned().and_then(|stderr| fs::File::from(stderr).metadata());
    io::stderr().is_terminal() || about.is_ok_and(|about| about.file_type().is_fifo())
}

/// A program without a console has no standard error, unless it was redirected.
#[cfg(windows)]
fn stderr_is_read() -> bool {
    use std::os::windows::io::AsRawHandle;
    !io::stderr().as_raw_handle().is_null()
}

/// With the first of the usual programs that is installed. The box outlives this process.
#[cfg(unix)]
fn show(title: &str, text: &str) {
    use std::process::{Command, Stdio};
    let alert = "display alert (item 1 of argv) message (item 2 of argv) as critical";
    let boxes: &[&[&str]] = if cfg!(target_os = "macos") {
        &[&["osascript", "-e", "on run argv", "-e", alert, "-e", "end run", "--", title, text]]
    } else {
        &[
            &["zenity", "--error", "--no-markup", "--title", title, "--text", text],
            &["kdialog", "--title", title, "--error", text],
            &["xmessage", "-center", "-title", title, "-xrm", "*message.wrap: word", "-geometry", "600x200", text],
        ]
    };
    for words in boxes {
        if Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).spawn().is_ok() {
            return;
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "Windows is called through C")]
fn show(title: &str, text: &str) {
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
    let [title, text] = [title, text].map(|words| words.encode_utf16().chain([0]).collect::<Vec<_>>());
    // On a thread of its own: this one may have a request to quit in its queue, which would close the box at once.
    let shown = std::thread::spawn(move || {
        // SAFETY: both strings end with a zero, and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) }
    });
    shown.join().ok();
}

/// wgpu's OpenGL cannot start on some Wayland displays where it can through XWayland. winit connects only once in a
/// process, so this starts the program again. It returns if that cannot help.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn retry_under_x11(error: &PlayerError) {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        if matches!(error, PlayerError::NoGraphics(_))
            && is_set("WAYLAND_DISPLAY")
            && is_set("DISPLAY")
            && let Ok(program) = env::current_exe()
        {
            let mut again = std::process::Command::new(program);
            let _ =
                again.args(env::args_os().skip(1)).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").exec();
        }
    }
}
