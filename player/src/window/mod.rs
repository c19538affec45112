//! The window: translates winit's events for the shell, shows its pictures, and sleeps in between.

mod app;
mod cursors;
mod drivers;
#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod gamepad;
mod ime;
mod placement;
mod safe_area;
mod surface;
mod system;
mod translate;

use std::sync::{Arc, Mutex, PoisonError};

pub use system::System;
use wayfare_engine::Bundle;
use winit::event_loop::{EventLoop, EventLoopProxy};

use crate::audio::Speakers;
use crate::{Options, PlayerError, Shell, ShellEvent, storage};

/// What wakes the player's event loop from outside it. Only a [`Remote`] makes one.
#[derive(Debug)]
pub struct Wake(Message);

#[derive(Debug)]
enum Message {
    /// Some thread has news, which the shell will find by itself.
    Look,
    Event(ShellEvent),
    #[cfg(not(any(target_os = "android", target_os = "ios")))]
    Access(accesskit_winit::WindowEvent),
}

#[cfg(not(any(target_os = "android", target_os = "ios")))]
impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self(Message::Access(event.window_event))
    }
}

/// Sends events to a running player from any thread: what a phone's shell learns and winit does not.
#[derive(Clone)]
pub struct Remote(Arc<Proxy>);

struct Proxy(Mutex<EventLoopProxy<Wake>>);

impl Proxy {
    fn post(&self, message: Message) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).send_event(Wake(message)).is_ok()
    }
}

impl std::task::Wake for Proxy {
    fn wake(self: Arc<Self>) {
        self.post(Message::Look);
    }
}

impl Remote {
    /// For the player that [`run_on`] will run on this loop.
    pub fn new(event_loop: &EventLoop<Wake>) -> Self {
        Self(Arc::new(Proxy(Mutex::new(event_loop.create_proxy()))))
    }

    /// False once the player has ended.
    pub fn send(&self, event: ShellEvent) -> bool {
        self.0.post(Message::Event(event))
    }
}

/// Plays a game in a window until it is closed. Call it once, on the main thread.
pub fn run(bundle: Bundle, options: Options) -> Result<(), PlayerError> {
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    run_on(event_loop, bundle, options)
}

/// Like [`run`], on an event loop that the caller has built, as Android's must be.
pub fn run_on(event_loop: EventLoop<Wake>, bundle: Bundle, options: Options) -> Result<(), PlayerError> {
    #[cfg(not(any(target_os = "android", target_os = "ios")))]
    let system = Box::new(system::Desktop::new(app_id(&bundle)));
    #[cfg(any(target_os = "android", target_os = "ios"))]
    let system = Box::new(());
    run_in(system, event_loop, bundle, options)
}

/// Like [`run_on`], for a shell that has its own way to the system.
pub fn run_in(
    system: Box<dyn System>,
    event_loop: EventLoop<Wake>,
    bundle: Bundle,
    mut options: Options,
) -> Result<(), PlayerError> {
    let remote = Remote::new(&event_loop);
    options.sound.get_or_insert_with(|| Box::new(Speakers::default()));
    if options.languages.is_empty() {
        options.languages = sys_locale::get_locales().collect();
    }
    let drivers =
        drivers::Drivers::new(options.graphics.choices(), storage::folder(options.data_dir.as_deref(), bundle.id()));
    let texture_limit = options.texture_limit;
    let shell = Shell::with_waker(bundle, options, remote.0.clone().into())?;
    #[cfg(not(any(target_os = "android", target_os = "ios")))]
    gamepad::listen(remote);
    let mut app = app::App::new(shell, system, drivers, texture_limit, event_loop.create_proxy());
    let ended = event_loop.run_app(&mut app);
    app.finish().and(ended.map_err(no_display))
}

/// What the system knows a game by: its `appId`, or one made from its id.
#[cfg(not(any(target_os = "android", target_os = "ios")))]
fn app_id(bundle: &Bundle) -> String {
    bundle.story().presentation.app_id.clone().unwrap_or_else(|| default_app_id(bundle.id()))
}

/// The app id of a game that gives none.
pub fn default_app_id(game_id: &str) -> String {
    let name = storage::safe_name(game_id);
    format!("wayfare.games.{}{name}", if name.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "g" })
}

/// winit's messages begin with a place in its own source, which means nothing to a player.
fn no_display(error: impl std::fmt::Display) -> PlayerError {
    let message = error.to_string();
    let cause =
        if message.starts_with("os error at") { message.split_once(": ").map(|(_, cause)| cause) } else { None };
    PlayerError::NoDisplay(cause.unwrap_or(&message).trim_end_matches('.').to_owned())
}
