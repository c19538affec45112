//! Writes down what the author plays, as a playscript under `tests/` that expects the same to happen again.

use std::path::PathBuf;
use std::time::Duration;

use wayfare_engine::{Event, Game, Input, TravelEvent};

use wayfare_compiler::Play;

use crate::terminal::Terminal;
use wayfare_compiler::output::write_atomically;

/// Two taps this close together are one double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(600);

pub(super) struct Recorder {
    folder: PathBuf,
    terminal: Terminal,
    recording: Option<Recording>,
    /// The target that the pointer was last pressed on. By the time the game has taken a tap, it may be gone.
    pub under_pointer: Option<String>,
    pub outcome: Option<Result<String, String>>,
}

struct Recording {
    file: PathBuf,
    lines: Vec<String>,
    /// Whether the last step has yet to come to rest.
    is_running: bool,
    /// Time played since the last step began or, if it has come to rest, since it did.
    elapsed: Duration,
    /// The game's clock when `elapsed` was last updated.
    clock: u64,
    /// Time passing could change the story, so waits are written down.
    is_timed: bool,
    /// The index of the first line that picked the current verb or item.
    pick: Option<usize>,
    /// The travel screen was closed and no trip began.
    has_closed: bool,
    expected: Vec<String>,
}

impl Recorder {
    pub fn new(folder: PathBuf, terminal: Terminal) -> Self {
        Self { folder, terminal, recording: None, under_pointer: None, outcome: None }
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.recording.iter().flat_map(|recording| &recording.lines)
    }

    /// Starts recording a game that has just begun.
    pub fn start(&mut self, checkpoint: Option<&str>, game: &Game) {
        let files = (1..).map(|number| self.folder.join("tests").join(format!("recorded-{number}.play")));
        let file =
            files.into_iter().find(|file| !file.exists() && !file.with_extension("save").exists()).unwrap_or_default();
        let lines = checkpoint.map(|id| format!("checkpoint {id}")).into_iter().collect();
        let (elapsed, clock, expected) = (Duration::ZERO, game.clock(), expectations(game));
        self.recording = Some(Recording {
            file,
            lines,
            is_running: true,
            elapsed,
            clock,
            is_timed: false,
            pick: None,
            has_closed: false,
            expected,
        });
    }

    pub fn start_here(&mut self, game: &Game) {
        self.start(None, game);
        let Some(recording) = &mut self.recording else { return };
        let save = recording.file.with_extension("save");
        recording.lines.push(format!("load {}", save.display()));
        if let Err(error) = write_atomically(&save, |file| file.write_all(&game.save())) {
            (self.recording, self.outcome) = (None, Some(Err(format!("Cannot write {}: {error}", save.display()))));
        }
    }

    /// Restarts any recording, because the game has begun again.
    pub fn began(&mut self, checkpoint: Option<&str>, game: &Game) {
        match checkpoint {
            Some(id) => self.write(format!("checkpoint {id}")),
            None if self.is_recording() => self.start(None, game),
            None => {}
        }
    }

    pub fn write(&mut self, step: String) {
        if let Some(recording) = &mut self.recording {
            recording.write(step);
        }
    }

    pub fn travelled(&mut self, destination: &str) {
        self.write(format!("travel {destination}"));
    }

    pub fn heard(&mut self, event: &Event) {
        match (&mut self.recording, event) {
            (Some(recording), Event::Travel(TravelEvent::Closed)) => recording.has_closed = !recording.is_running,
            (Some(recording), Event::End) => recording.lines.push("expect event end".into()),
            _ => {}
        }
    }

    pub fn played(&mut self, input: &Input, game: &Game) {
        let Some(recording) = &mut self.recording else { return };
        let (step, target) = match input {
            Input::Act { verb, a, b } => {
                (format!("do {verb} {a} {}", b.as_deref().unwrap_or_default()).trim_end().into(), None)
            }
            Input::Tap(at) | Input::DoubleTap(at) => {
                (format!("tap {:.1} {:.1}", at.x, at.y), self.under_pointer.as_ref())
            }
            Input::TapTarget(id) | Input::DoubleTapTarget(id) => (String::new(), Some(id)),
            Input::RightClick(at) => (format!("rightclick {:.1} {:.1}", at.x, at.y), None),
            Input::RightClickTarget(id) => (format!("rightclick {id}"), None),
            Input::RightClickItem(id) => (format!("rightclick item {id}"), None),
            Input::Verb(id) => (format!("verb {id}"), None),
            Input::Item(id) => (format!("item {id}"), None),
            Input::Choose(index) => (format!("choose {}", index + 1), None),
            Input::Type(answer) => (format!("type \"{answer}\""), None),
            Input::Switch(id) => (format!("switch {id}"), None),
            Input::Press(id) => (format!("press {id}"), None),
            Input::Go(id) => (format!("go {id}"), None),
            Input::Cancel => return recording.lines.truncate(recording.pick.take().unwrap_or(usize::MAX)),
            // Skipping does not change the outcome, so it is not recorded.
            _ => return,
        };
        let is_double = matches!(input, Input::DoubleTap(_) | Input::DoubleTapTarget(_));
        let (last, is_quick) = (recording.lines.last().cloned().unwrap_or_default(), recording.elapsed < DOUBLE_TAP);
        match (target, last.strip_prefix("verb ").filter(|_| recording.pick.is_some())) {
            (Some(id), _) if is_double && is_quick && last == format!("tap {id}") => {
                recording.rewrite(format!("doubletap {id}"))
            }
            (Some(id), _) if is_double => recording.write(format!("doubletap {id}")),
            (Some(id), Some(verb)) if !verb.ends_with('&') => recording.rewrite(format!("do {verb} {id}")),
            (Some(id), _) => recording.write(format!("tap {id}")),
            (None, _) => recording.write(step),
        }
        let is_picked = game.verbs().iter().any(|verb| verb.picked) || game.bag().iter().any(|item| item.held);
        recording.pick = is_picked.then(|| recording.pick.unwrap_or(recording.lines.len() - 1));
    }

    pub fn follow(&mut self, game: &Game) {
        let Some(recording) = &mut self.recording else { return };
        let before = std::mem::replace(&mut recording.clock, game.clock());
        recording.elapsed += Duration::from_millis(game.clock().saturating_sub(before));
        let story = game.story();
        let mut logics = story.logics_of(game.room_index()).chain([&story.logic]);
        recording.is_timed |= game.trip().is_some() || logics.any(|logic| !logic.scripts.is_empty());
        if recording.is_running && (game.is_settled() || game.ended()) {
            (recording.is_running, recording.elapsed) = (false, Duration::ZERO);
            recording.expect(game);
        }
    }

    /// Writes the playscript, and runs it to see whether it really does the same.
    pub fn stop(&mut self, game: &Game) {
        let Some(mut recording) = self.recording.take() else { return };
        if !recording.is_running {
            recording.close_step();
            recording.expect(game);
        }
        let (name, text) =
            (recording.file.display(), format!("# Recorded in wayfare play.\n{}\n", recording.lines.join("\n")));
        let failure = Play::start(game.bundle().clone(), 0).run(&text).err();
        let outcome = match (write_atomically(&recording.file, |file| file.write_all(text.as_bytes())), failure) {
            (Err(error), _) => Err(format!("Cannot write {name}: {error}")),
            (Ok(()), Some(error)) => Err(format!("Saved {name}, but its replay fails at {error}")),
            (Ok(()), None) => Ok(format!("Saved {name}. It passes on replay.")),
        };
        (self.terminal.note)(outcome.as_ref().unwrap_or_else(|fault| fault));
        self.outcome = Some(outcome);
    }
}

impl Recording {
    /// Accounts for the time since the last step.
    fn close_step(&mut self) {
        let last = self.lines.last_mut().filter(|last| self.is_running && !last.starts_with("expect"));
        let is_cut_short = last.map(|last| last.push_str(" &")).is_some();
        if is_cut_short || (self.is_timed && self.elapsed.as_millis() >= 50) {
            self.lines.push(format!("wait {:.3}", self.elapsed.as_secs_f64()));
        }
        if std::mem::take(&mut self.has_closed) {
            self.lines.push("travel-close".into());
        }
    }

    fn write(&mut self, step: String) {
        self.close_step();
        self.lines.push(step);
        (self.is_running, self.elapsed, self.is_timed) = (true, Duration::ZERO, false);
    }

    /// Replaces the last step with a more complete one.
    fn rewrite(&mut self, step: String) {
        self.lines.pop();
        self.is_running = false;
        self.write(step);
    }

    /// Writes an `expect` for each fact that has become true since the last call.
    fn expect(&mut self, game: &Game) {
        let before = std::mem::replace(&mut self.expected, expectations(game));
        self.lines.extend(self.expected.iter().filter(|line| !before.contains(line)).cloned());
    }
}

fn expectations(game: &Game) -> Vec<String> {
    let quoted = |id: &str| serde_json::Value::from(id);
    let bag = game.bag().into_iter().map(|item| format!("expect {{ has: {} }}", quoted(&item.id)));
    let panel = game.modal_panel().map(|id| format!("expect panel {id}"));
    [format!("expect {{ room: {} }}", quoted(game.room()))].into_iter().chain(bag).chain(panel).collect()
}
