//! Playscripts: a game played headless, a step at a time.

mod check;
mod expect;
mod json;
mod panels;
mod reading;
mod steps;

use std::path::Path;

pub(crate) use check::{Script, rooms_of_steps};
pub use reading::steps_of;
pub use steps::{compile, exec};
use wayfare_engine::{Bundle, Event, Game, TripRefusal};
use wayfare_hints::{Guide, Hint};

type Camera = dyn FnMut(&Game, &Path) -> Result<(), String> + Send;

/// A game driven by playscript steps, in simulated time, with no display or sound.
///
/// ```no_run
/// # use wayfare_compiler as wayfare_pack;
/// use wayfare_pack::{Packer, Play};
///
/// let packed = Packer::new("my-game").pack();
/// let mut play = Play::start(packed.bundle().expect("the game packs").clone(), 0);
/// assert_eq!(play.step("do use door").said(), ["It's locked."]);
/// assert_eq!(play.game().room(), "hall");
/// ```
pub struct Play {
    game: Game,
    last: Step,
    /// The events of the last step that was no `expect`.
    expected_of: Vec<Event>,
    camera: Option<Box<Camera>>,
    guide: Guide,
}

/// What came of one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Step {
    /// The step as written; `start` for the beginning of the game.
    pub text: String,
    /// Why a player could not make it, why an `expect` is false, or which loop was stopped.
    pub error: Option<String>,
    /// The answer to a `travel` step.
    pub result: Option<Result<(), TripRefusal>>,
    /// The answer to a `hint` step.
    #[doc(hidden)]
    pub hint: Option<Hint>,
    /// What a `load` had to drop.
    pub notices: Vec<String>,
    /// All that happened, in order.
    pub events: Vec<Event>,
}

impl Step {
    /// Whether it has no error.
    pub fn ok(&self) -> bool {
        self.error.is_none()
    }

    /// The lines that began during it.
    pub fn said(&self) -> Vec<&str> {
        said(&self.events)
    }
}

fn said(events: &[Event]) -> Vec<&str> {
    events.iter().filter_map(|event| if let Event::Say { text, .. } = event { Some(&**text) } else { None }).collect()
}

impl Play {
    /// A new game, run until it waits for the player.
    pub fn start(bundle: Bundle, seed: u64) -> Self {
        Self::of(Game::new(bundle, seed))
    }

    /// Goes on with a game that a host has set up, and runs it until it waits for the player.
    pub fn of(mut game: Game) -> Self {
        game.settle();
        let mut play =
            Self { game, last: Step::default(), expected_of: Vec::new(), camera: None, guide: Guide::default() };
        play.finish(Step { text: "start".into(), ..Step::default() });
        play
    }

    /// Has `shot` steps call `camera`. Without one they fail, since this crate has no renderer.
    pub fn on_shot(&mut self, camera: impl FnMut(&Game, &Path) -> Result<(), String> + Send + 'static) {
        self.camera = Some(Box::new(camera));
    }

    /// Makes one step, such as `do use key door`.
    pub fn step(&mut self, text: &str) -> &Step {
        let mut step = Step { text: text.trim().to_owned(), ..Step::default() };
        if let ("expect", claim) = reading::first_word(text) {
            self.keep_events();
            self.last = Step { error: self.expect(claim).err(), ..step };
        } else if step.text == "hint" {
            self.keep_events();
            match self.hint() {
                Ok(hint) => step.hint = Some(hint),
                Err(error) => step.error = Some(error),
            }
            self.last = step;
        } else {
            step.error = self.make(text.trim(), &mut step).err();
            self.finish(step);
        }
        &self.last
    }

    /// A step that does not play leaves the events of the last one that did to be expected.
    fn keep_events(&mut self) {
        self.expected_of.append(&mut self.last.events);
    }

    fn hint(&mut self) -> Result<Hint, String> {
        if self.game.ended() {
            return Err("the game has ended".into());
        }
        if !self.game.bundle().has_hints() {
            return Err("the game has no computed hints: set autoHints in game.json5, and heed any warning".into());
        }
        self.guide.hint(&mut self.game).map_err(|error| error.to_string())
    }

    fn finish(&mut self, mut step: Step) {
        step.events = self.game.take_events();
        let fault = |event: &Event| if let Event::Fault { message } = event { Some(message.clone()) } else { None };
        step.error = step.error.or_else(|| step.events.iter().find_map(fault));
        self.expected_of.clear();
        self.last = step;
    }

    /// Makes each step of a playscript. The error has the line of the first that fails, the step, and why.
    pub fn run(&mut self, script: &str) -> Result<(), String> {
        for step in steps_of(script.as_bytes()) {
            let (line, text) = step?;
            if let Some(error) = &self.step(&text).error {
                return Err(format!("line {line}: {text}: {error}"));
            }
        }
        Ok(())
    }

    /// The last step, or the start.
    pub fn last(&self) -> &Step {
        &self.last
    }

    /// The game, to look at.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to act on directly. What happens in it is reported with the next step.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
