//! The player without its window: events and elapsed time go in; pictures, sound and saves come out.

#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod access;
mod commands;
mod drawer;
mod drawing;
mod event;
mod feedback;
mod focus;
mod following;
mod hints;
mod hook;
mod journal;
mod keys;
mod lifecycle;
mod options;
#[cfg(target_family = "wasm")]
mod page;
mod panels;
mod peril;
mod pointer;
mod preferences;
mod reading;
mod rebinding;
mod save_files;
mod saving;
mod typing;

use std::task::Waker;

use drawing::Drawing;
pub use drawing::Stats;
pub use event::{Phase, Pointer, ShellEvent};
use feedback::Heard;
use following::Seen;
pub use hook::{Hook, Overlay};
pub use options::Options;
use pointer::Pointing;
use saving::Saving;
use wayfare_engine::{Bundle, Game, SaveError};

use crate::audio::{Mixer, Silent};
use crate::paint::{Icon, ShownText};
use crate::ui::{self, Command, Composed, Control, Painter, RIPPLE, Screen, Stage, View};
use crate::{PlayerError, Settings};

/// A game with its controls, menus, sound and saves. It reads no clock, and draws only when asked.
pub struct Shell {
    game: Game,
    view: View,
    painter: Painter,
    /// The screen as it is now: every public method that changes anything ends by composing it again.
    composed: Composed,
    drawing: Drawing,
    mixer: Mixer,
    saving: Saving,
    pointing: Pointing,
    seen: Seen,
    heard: Heard,
    hinting: hints::Hinting,
    /// Where the focus was in the scene, before a menu or a choice took it.
    scene_focus: Option<Command>,
    hook: Option<Box<dyn Hook>>,
    suspended: bool,
    covered: bool,
    audio_focus: bool,
    closed: bool,
}

impl Shell {
    /// Opens on the title screen; a game without one starts, or resumes its autosave.
    #[doc(hidden)]
    pub fn new(bundle: Bundle, options: Options) -> Result<Self, PlayerError> {
        Self::with_waker(bundle, options, Waker::noop().clone())
    }

    pub(crate) fn with_waker(bundle: Bundle, options: Options, waker: Waker) -> Result<Self, PlayerError> {
        let saving = Saving::open(&bundle, options.data_dir.as_deref(), waker.clone());
        let settings = saving.settings();
        let mut game = Game::new(bundle.clone(), options.seed.unwrap_or_else(crate::platform::random_seed));
        preferences::choose_language(&mut game, &settings, &options.languages);
        // This opening is never shown, so it wins nothing.
        game.take_events();
        game.set_achievements(saving.achievements());
        let mut painter = Painter::new(&game);
        let size = painter.natural_size(&game, &settings);
        let mut shell = Self {
            view: View { size, density: 1.0, settings, can_save: saving.possible(), ..View::default() },
            painter,
            composed: Composed::default(),
            drawing: Drawing::new(options.graphics, options.texture_limit),
            mixer: Mixer::new(bundle, options.sound.unwrap_or_else(|| Box::new(Silent))),
            pointing: Pointing::default(),
            seen: Seen::default(),
            heard: Heard::default(),
            hinting: hints::Hinting::default(),
            scene_focus: None,
            hook: options.hook,
            suspended: false,
            covered: false,
            audio_focus: true,
            closed: false,
            game,
            saving,
        };
        shell.apply_settings();
        if let Some(checkpoint) = &options.checkpoint {
            shell.game.take_events();
            shell.game.start_at(checkpoint).map_err(|refusal| PlayerError::Checkpoint(refusal.to_string()))?;
            shell.begin_play();
        } else if shell.game.story().presentation.title_screen.is_some() {
            shell.show_title();
        } else if !shell.load(None) {
            shell.new_game();
        }
        if let Some(hook) = &mut shell.hook {
            hook.start(waker);
        }
        shell.update();
        Ok(shell)
    }

    /// Handles one event.
    #[doc(hidden)]
    pub fn send(&mut self, event: ShellEvent) {
        self.track_mouse(&event);
        if self.with_hook(|hook, shell| hook.intercept(&event, shell)) != Some(true) {
            self.note_device(&event);
            self.interrupt_binding(&event);
            match event {
                ShellEvent::Pointer(pointer, phase, at) => self.point(pointer, phase, at),
                ShellEvent::RightClick(at) => self.right_click(at),
                ShellEvent::Scroll(by) => self.wheel(by),
                ShellEvent::Key(key) => self.key(key),
                ShellEvent::Text(text) => self.receive_text(&text),
                ShellEvent::Composing(text) => self.receive_composing(text),
                ShellEvent::Pad(button) => self.pad(button),
                ShellEvent::PadHeld(button) => self.hold_pad(button),
                ShellEvent::Back => self.system_back(),
                other => self.lifecycle(other),
            }
        }
        self.update();
    }

    /// Lets `ms` milliseconds pass. Behind a menu the story stands still, and while suspended everything does.
    #[doc(hidden)]
    pub fn advance(&mut self, ms: u32) {
        self.pass(ms);
        self.update();
    }

    /// Like [`Self::advance`], for a caller that is about to send an event.
    pub(crate) fn pass(&mut self, ms: u32) {
        if !self.suspended && !self.covered {
            self.view.clock += u64::from(ms);
            if self.running() {
                self.game.advance(ms);
            } else {
                for toast in self.view.toasts.iter_mut().filter(|toast| !toast.is_urgent()) {
                    toast.until += u64::from(ms);
                }
            }
            self.hold();
        }
    }

    /// How many milliseconds may pass before anything changes by itself: 0 while something moves, and none for a
    /// still scene.
    #[doc(hidden)]
    pub fn next_wake(&self) -> Option<u32> {
        if self.suspended || self.covered {
            return None;
        }
        let view = &self.view;
        let toasts = view.shown_toasts().map(|toast| toast.until);
        let moments =
            [view.ripple.map(|_| view.clock), view.gained.as_ref().map(|gained| gained.1), self.pointing.next_moment()];
        let own = toasts.chain(moments.into_iter().flatten()).map(|at| at.saturating_sub(view.clock) as u32);
        let own = own.chain(view.drawer.is_sliding(view.clock).then_some(0));
        let own = own.chain(self.composed.cursor.and_then(|cursor| cursor.changes_in));
        let own = own.chain(self.hinting.next_wake());
        let trip = self.game.trip().filter(|trip| trip.left > 0.0);
        let story =
            [self.game.next_wake(), self.composed.changes_in, ui::words_change_in(&self.game, view), trip.map(|_| 100)];
        own.chain(story.into_iter().flatten().filter(|_| self.running())).chain(self.drawing.next_wake()).min()
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For a test that listens.
    #[doc(hidden)]
    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    /// Changes the game from outside, and shows the result.
    pub fn change_game<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let answer = change(&mut self.game);
        self.seen.art_stale = true;
        self.refresh();
        answer
    }

    /// Plays another game of the same bundle from now on, past any title screen or menu.
    #[doc(hidden)]
    pub fn play_instead(&mut self, game: Game) {
        self.game = game;
        self.game.set_achievements(self.saving.achievements());
        self.apply_settings();
        self.begin_play();
        self.refresh();
    }

    /// Goes on with new content and the same state. Gives what the state lost by it.
    #[doc(hidden)]
    pub fn reload(&mut self, bundle: Bundle) -> Result<Vec<String>, SaveError> {
        let notices = self.game.reload(bundle.clone())?;
        self.saving.change_bundle(bundle.clone());
        self.mixer.set_bundle(bundle.clone());
        self.drawing.change_bundle(bundle);
        self.repaint();
        self.view.coin = None;
        self.seen.art_stale = true;
        if matches!(self.view.screen(), Some(Screen::Map(_))) {
            self.close_screen();
        }
        self.refresh();
        Ok(notices)
    }

    /// Shows a short message for a few seconds.
    pub fn notify(&mut self, text: &str) {
        self.toast(text.to_owned(), None);
        self.refresh();
    }

    /// The screen that is open over the scene.
    #[doc(hidden)]
    pub fn screen(&self) -> Option<Screen> {
        self.view.screen()
    }

    /// What can be pressed, in the order that it is drawn. The room's targets are among them only while keys, a
    /// gamepad or a screen reader are in use, or hotspots are shown.
    #[doc(hidden)]
    pub fn controls(&self) -> &[Control] {
        &self.composed.controls
    }

    /// The control that Enter would press.
    #[doc(hidden)]
    pub fn focused(&self) -> Option<&Control> {
        self.reachable().find(|control| Some(&control.command) == self.view.focus.as_ref())
    }

    /// Every text on the screen; with a menu open, the menu's.
    #[doc(hidden)]
    pub fn texts(&self) -> &[ShownText] {
        &self.composed.texts
    }

    /// Where the room is on the surface.
    #[doc(hidden)]
    pub fn stage(&self) -> Stage {
        self.composed.stage
    }

    /// The player's preferences.
    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.view.settings
    }

    /// Whether the player has quit. The game is saved by then.
    #[doc(hidden)]
    pub fn closed(&self) -> bool {
        self.closed
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    /// Whether the picture has a cursor in it, so that the system's must be hidden.
    pub(crate) fn draws_cursor(&self) -> bool {
        self.composed.cursor.is_some()
    }

    fn running(&self) -> bool {
        self.view.playing && self.view.screens.is_empty() && !self.suspended
    }

    /// Whether the story is playing by itself, so that a tap or a key asks for the next line.
    fn speaking(&self) -> bool {
        self.running() && !self.game.at_rest() && self.game.choices().is_empty() && self.game.question().is_none()
    }

    fn with_hook<T>(&mut self, call: impl FnOnce(&mut dyn Hook, &mut Self) -> T) -> Option<T> {
        let mut hook = self.hook.take()?;
        let answer = call(&mut *hook, self);
        self.hook = Some(hook);
        Some(answer)
    }

    fn update(&mut self) {
        self.follow_story();
        self.work_on_hint();
        self.with_hook(|hook, shell| hook.update(shell));
        self.refresh();
    }

    fn refresh(&mut self) {
        self.follow_story();
        self.take_reports();
        let (now, view) = (self.view.clock, &mut self.view);
        view.toasts.retain(|toast| toast.until > now);
        view.gained.take_if(|(_, until)| *until <= now);
        view.ripple.take_if(|(_, since)| *since + RIPPLE <= now);
        self.compose();
        // All depend on where the controls now are, and all show.
        if self.settle_hover() | self.settle_focus() {
            self.compose();
        }
        if self.settle_drawer() {
            self.compose();
            if self.settle_hover() | self.settle_focus() {
                self.compose();
            }
        }
        self.follow_sound();
        self.sound_interface();
        for fault in self.load_ahead() {
            self.toast(fault.to_string(), Some(Icon::Warning));
            self.compose();
        }
    }

    fn compose(&mut self) {
        let Self { painter, game, view, hook, .. } = self;
        self.composed = painter.compose(game, view, |canvas, &stage, layout| {
            if let Some(hook) = hook {
                hook.draw(game, &mut Overlay { canvas, stage, safe: layout.safe, unit: layout.dp });
            }
        });
        if let Some(scroller) = self.composed.scroller {
            self.view.scroll = self.view.scroll.clamp(0.0, scroller.reach);
        }
    }

    /// Forgets every shaped text and drawn glyph.
    fn repaint(&mut self) {
        self.painter = Painter::new(&self.game);
        self.drawing.forget();
    }
}
