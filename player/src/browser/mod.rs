//! What the page in `web/page` calls. It takes the place of `window`: the page listens, fetches, stores and schedules,
//! and after each call asks for the [`Player::status`].

mod canvas;
mod content;
mod cursor;
mod input;
mod inspect;
mod loading;
mod outline;
mod workers;

use std::time::Duration;

use canvas::Canvas;
use content::Content;
use cursor::Cursors;
use js_sys::{Array, Uint8Array};
use loading::Loading;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::audio::relay;
use crate::platform::{self, Instant, files};
use crate::{Command, Insets, Options, Shell, ShellEvent, site};

/// If the page wakes later than asked by more than this, it was stopped, and the story skips that time.
const MOST_LATE: Duration = Duration::from_millis(500);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// A panic reaches the page as a trap that says nothing.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

/// A running game.
#[wasm_bindgen]
pub struct Player {
    /// Declared first, so that it is dropped before the device.
    canvas: Option<Canvas>,
    shell: Shell,
    loading: Loading,
    sound: relay::Sender,
    cursors: Cursors,
    /// The last that the page was given.
    outline: String,
    /// The moment up to which the shell has been told of time.
    told: Instant,
    /// When the shell asked to be woken.
    due: Option<Instant>,
    /// The story stands still, because a part of it has not arrived or cannot be drawn.
    is_waiting: bool,
}

#[wasm_bindgen]
impl Player {
    /// Call it once the stored files have been restored, and [`Content::lacks_to_start`] has nothing more to ask for.
    #[wasm_bindgen(constructor)]
    pub fn new(content: &Content, languages: Vec<String>, checkpoint: Option<String>) -> Result<Player, JsError> {
        let mut shell = Shell::new(content.bundle.clone(), Options { languages, checkpoint, ..Options::default() })?;
        // A page may enter fullscreen only in answer to a gesture.
        shell.note_fullscreen(false);
        Ok(Self {
            canvas: None,
            shell,
            loading: Loading::new(content.pieces.clone()),
            sound: relay::Sender::default(),
            cursors: Cursors::default(),
            outline: String::new(),
            told: Instant::now(),
            due: None,
            is_waiting: true,
        })
    }

    /// Lets the time pass that has passed in the browser.
    pub fn advance(&mut self) {
        let ms = self.elapsed(Instant::now());
        self.shell.advance(ms);
    }

    /// `insets` are the left, top, right and bottom edges that a notch hides. All is in the screen's own pixels.
    pub fn resize(&mut self, width: u32, height: u32, density: f32, insets: &[f32]) {
        if let &[left, top, right, bottom] = insets {
            self.send(ShellEvent::Insets(Insets { left, top, right, bottom }));
        }
        self.send(ShellEvent::Resized { size: [width, height], density });
    }

    /// Hiding saves the game, and stops the story and the sound.
    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&mut self, is_visible: bool) {
        self.send(if is_visible { ShellEvent::Resume } else { ShellEvent::Suspend });
    }

    /// Losing the keyboard saves the game.
    pub fn blur(&mut self) {
        self.send(ShellEvent::Focus(false));
    }

    #[wasm_bindgen(js_name = noteFullscreen)]
    pub fn note_fullscreen(&mut self, is_on: bool) {
        self.shell.note_fullscreen(is_on);
    }

    /// The game as it is now, as a save file.
    pub fn save(&self) -> Vec<u8> {
        self.shell.game().save()
    }

    #[wasm_bindgen(js_name = openSave)]
    pub fn open_save(&mut self, bytes: &[u8]) {
        self.advance();
        self.shell.open_save(bytes);
    }

    /// As JSON: see [`site::words`].
    pub fn words(&self) -> String {
        site::words(self.shell.game()).to_string()
    }

    /// The sounds and then the cues for the mixer's worker, if there is anything to tell it. Call it before `status`.
    #[wasm_bindgen(js_name = takeSound, unchecked_return_type = "[[number, Uint8Array][], Uint8Array] | undefined")]
    pub fn take_sound(&mut self) -> Option<Array> {
        let parcel = self.sound.parcel(self.shell.mixer(), self.shell.game().bundle(), &self.loading.pieces)?;
        let sounds = parcel.sounds.iter().map(|(id, bytes)| Array::of2(&id.0.into(), &Uint8Array::from(&bytes[..])));
        Some(Array::of2(&sounds.collect::<Array>(), &Uint8Array::from(&parcel.cues[..])))
    }

    /// What the page should do next, as JSON: see `Status` in `web/page/types.d.ts`.
    pub fn status(&mut self) -> String {
        let cursor = self.cursors.follow(&self.shell, &self.loading.pieces);
        let needs = self.loading.needs(&self.shell, &self.sound);
        let is_waiting = needs.is_waiting || self.canvas.is_none();
        if std::mem::replace(&mut self.is_waiting, is_waiting) {
            self.told = Instant::now();
        }
        let wake = self.shell.next_wake().filter(|_| !is_waiting);
        self.due = wake.map(|ms| self.told + Duration::from_millis(ms.into()));
        let asks = self.shell.take_file_request().map(|it| if it == Command::OpenSave { "open" } else { "download" });
        let (game, view) = (self.shell.game(), self.shell.view());
        let status = json!({
            "wakeIn": self.due.map(|due| due.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0),
            "needsFrame": self.can_draw() && self.shell.needs_frame(),
            "isWaiting": needs.is_waiting,
            "fetch": needs.fetch,
            "title": game.text(game.story().presentation.title),
            "language": game.language(),
            "fullscreen": view.settings.fullscreen,
            "keepsAwake": self.shell.keeps_awake(),
            "cursor": cursor,
            "wantsKeyboard": self.shell.text_cursor().is_some() && (!view.answer.keys_shown || view.answer.taps > 0),
            "asks": asks,
        });
        status.to_string()
    }
}

impl Player {
    /// The whole milliseconds of play from the last call until `now`; the rest is kept for the next.
    fn elapsed(&mut self, now: Instant) -> u32 {
        if self.is_waiting {
            self.told = now;
        } else if let Some(due) = self.due.take() {
            self.told += now.saturating_duration_since(due).saturating_sub(MOST_LATE);
        }
        let ms = u32::try_from(now.saturating_duration_since(self.told).as_millis()).unwrap_or(u32::MAX);
        self.told += Duration::from_millis(ms.into());
        ms
    }

    fn send(&mut self, event: ShellEvent) {
        self.send_as_of(Instant::now(), event);
    }

    fn send_as_of(&mut self, moment: Instant, event: ShellEvent) {
        let ms = self.elapsed(moment);
        self.shell.pass(ms);
        self.shell.send(event);
    }

    /// Whether the screen can show what the shell has composed. Until then a press would hit what the player cannot see.
    fn can_draw(&self) -> bool {
        self.canvas.is_some() && self.shell.lacking_pages().is_empty() && self.loading.pieces.missed().is_empty()
    }
}

/// Hands over a file from the browser's database.
#[wasm_bindgen(js_name = restoreFile)]
pub fn restore_file(name: String, bytes: Vec<u8>, modified: f64) {
    files::restore(name, files::File { bytes, modified: platform::from_ms(modified) });
}

/// What the database must be told: each name with its bytes and date, or alone if its file is gone.
#[wasm_bindgen(js_name = takeFileChanges, unchecked_return_type = "([string, Uint8Array, number] | [string])[]")]
pub fn take_file_changes() -> Array {
    let change = |(name, file): (String, Option<files::File>)| match file {
        Some(it) => Array::of3(&name.into(), &Uint8Array::from(&it.bytes[..]), &platform::to_ms(it.modified).into()),
        None => Array::of1(&name.into()),
    };
    files::take_changes().into_iter().map(change).collect()
}
