//! The hook that puts the overlay's parts together, and hands each its events.

mod pages;

use std::path::PathBuf;
use std::task::Waker;

use wayfare_compiler::Packer;
use wayfare_engine::{Event, Game, Input};
use wayfare_player::{Hook, Insets, Key, Overlay, Phase, Screen, Shell, ShellEvent};

use crate::answers::Answers;
use crate::colors;
use crate::panel::{Action, Page, Panel};
use crate::placing::Placing;
use crate::recorder::Recorder;
use crate::reload::Reload;
use crate::sketch::Sketch;
use crate::terminal::Terminal;

/// Takes part in a running game on its author's behalf.
pub struct Author {
    reload: Reload,
    /// `None` while the overlay is closed.
    page: Option<Page>,
    is_behind_a_menu: bool,
    panel: Panel,
    sketch: Sketch,
    placing: Placing,
    answers: Answers,
    recorder: Recorder,
}

impl Author {
    /// `packer` packs the game in `folder` with `mods`. Changes under `saves` are ignored, since play makes them.
    pub fn new(
        packer: Packer,
        folder: PathBuf,
        mods: Vec<PathBuf>,
        saves: Option<PathBuf>,
        terminal: Terminal,
    ) -> Self {
        Self {
            recorder: Recorder::new(folder.clone(), terminal),
            placing: Placing::new(folder.clone(), mods.clone()),
            reload: Reload::new(packer, [vec![folder], mods].concat(), saves, terminal),
            page: None,
            is_behind_a_menu: false,
            panel: Panel::default(),
            sketch: Sketch::default(),
            answers: Answers::default(),
        }
    }

    fn open(&mut self, page: Option<Page>, shell: &mut Shell) {
        self.page = page;
        self.placing.let_go();
        self.panel.rewind();
        // The game makes way for the panel as it would for a notch, so nothing of the room is hidden.
        let insets = if page.is_some() { self.panel.insets() } else { Insets::default() };
        shell.send(ShellEvent::Insets(insets));
    }

    /// Skips whatever is being said, since a command can only begin at rest.
    fn run(&mut self, command: &str, shell: &mut Shell) {
        if shell.screen() == Some(Screen::Title) || shell.game().ended() {
            begin(shell, None);
        }
        shell.change_game(|game| (0..1000).all(|_| !game.at_rest() && game.input(Input::Skip).is_ok()));
        self.recorder.follow(shell.game());
        match shell.change_game(|game| wayfare_compiler::playscript::exec(game, command)) {
            Ok(()) => self.recorder.write(format!("exec {command}")),
            Err(refusal) => shell.notify(&format!("Not now: {refusal}")),
        }
    }

    fn perform(&mut self, action: Action, shell: &mut Shell) {
        match action {
            Action::Open(page) => self.open(Some(page), shell),
            Action::Draw(kind, id) => self.placing.begin(kind, id),
            Action::Undo => self.placing.undo(),
            Action::Redo => self.placing.redo(),
            Action::Run(command) => self.run(&command, shell),
            Action::Begin(checkpoint) => {
                begin(shell, checkpoint.as_deref());
                self.recorder.began(checkpoint.as_deref(), shell.game());
            }
            Action::Record(checkpoint) => {
                begin(shell, checkpoint.as_deref());
                self.recorder.start(checkpoint.as_deref(), shell.game());
            }
            Action::RecordFromHere => self.recorder.start_here(shell.game()),
            Action::StopRecording => self.recorder.stop(shell.game()),
        }
    }
}

/// Begins again with the seed that playscripts run with, so that what follows can be recorded.
fn begin(shell: &mut Shell, checkpoint: Option<&str>) {
    let mut game = Game::new(shell.game().bundle().clone(), 0);
    // Neither call can fail: the language and the checkpoint come from this bundle.
    let _ = game.set_language(shell.game().language());
    if let Some(checkpoint) = checkpoint {
        game.take_events();
        let _ = game.start_at(checkpoint);
    }
    shell.play_instead(game);
}

impl Hook for Author {
    fn start(&mut self, waker: Waker) {
        self.reload.start(waker);
    }

    fn update(&mut self, shell: &mut Shell) {
        if self.reload.update(shell) {
            self.sketch.forget_floor();
            self.placing.forget_files();
        }
        self.is_behind_a_menu = shell.screen().is_some();
        self.answers.follow(shell.game());
        self.answers.watch_flags(shell.game(), self.page == Some(Page::Story));
        self.recorder.follow(shell.game());
        if self.page.is_some() {
            self.placing.follow(shell.game());
            if self.panel.was_resized() {
                self.open(self.page, shell);
            }
        }
    }

    fn intercept(&mut self, event: &ShellEvent, shell: &mut Shell) -> bool {
        match *event {
            ShellEvent::Key(Key::Function(number @ 1..=4)) => {
                let page = Page::ALL[usize::from(number - 1)];
                self.open(Some(page).filter(|&page| self.page != Some(page)), shell);
                return true;
            }
            ShellEvent::Pointer(_, Phase::Down, at) if self.reload.fold(at) => return true,
            ShellEvent::Pointer(_, Phase::Down | Phase::Up, at) => {
                self.recorder.under_pointer = shell.game().target_at(shell.stage().room_point(at));
            }
            ShellEvent::Close => self.recorder.stop(shell.game()),
            _ => {}
        }
        let Some(page) = self.page else { return false };
        if !self.placing.is_dragging()
            && let Some(action) = self.panel.take(event)
        {
            if let Some(action) = action {
                self.perform(action, shell);
            }
            return true;
        }
        page == Page::Place && shell.screen().is_none() && self.placing.take(event, shell)
    }

    fn played(&mut self, input: &Input, game: &Game) {
        self.answers.played(input);
        self.recorder.played(input, game);
    }

    fn travelled(&mut self, destination: &str) {
        self.recorder.travelled(destination);
    }

    fn heard(&mut self, event: &Event) {
        self.answers.heard(event);
        self.recorder.heard(event);
        self.sketch.heard(event);
    }

    fn draw(&mut self, game: &Game, overlay: &mut Overlay) {
        self.panel.measure(overlay);
        self.placing.unit = overlay.unit;
        if let Some(page) = self.page {
            if !self.is_behind_a_menu {
                self.sketch.draw(game, overlay, &self.placing, page == Page::Place);
            }
            let rows = self.rows(page, game);
            self.panel.draw(overlay, page, rows);
        }
        self.reload.draw(overlay);
        if self.recorder.is_recording() && self.page.is_none() {
            let (safe, unit) = (overlay.safe, overlay.unit);
            overlay.text(
                "Recording (F4)",
                [safe.x + 10.0 * unit, safe.y + 8.0 * unit],
                14.0 * unit,
                safe.w,
                colors::FAULT,
            );
        }
    }
}
