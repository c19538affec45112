//! A game in progress. It only puts calls in order: the parts own the state, and `run` changes it.

mod hints;
mod host;
mod input;
mod journal;
mod panels;
mod pointing;
mod saves;
mod status;
mod travel;
mod words;

pub use host::FlagValue;
pub use input::Input;
pub use travel::TravelService;
use wayfare_format::Start;

use crate::bundle::Bundle;
use crate::content::{Content, Pacing};
use crate::event::Event;
use crate::facts::Random;
use crate::query::Query;
use crate::refusal::Refusal;
use crate::run::{Parts, Run};
use crate::view::View;

/// A game in progress.
pub struct Game {
    content: Content,
    parts: Parts,
    seed: u64,
}

impl Game {
    /// A new game, run up to the first thing that takes time. `seed` decides every `random`.
    pub fn new(bundle: Bundle, seed: u64) -> Self {
        let mut game = Self { content: Content::new(bundle), parts: Parts::default(), seed };
        game.restart();
        game
    }

    /// Begins again, with the same seed. The language, the pacing and what a host registered stay.
    pub fn restart(&mut self) {
        self.begin(self.content.story().start.clone(), true);
    }

    /// Begins again from one of the game's `checkpoints`.
    pub fn start_at(&mut self, checkpoint: &str) -> Result<(), Refusal> {
        let story = self.content.story();
        let found = story.checkpoints.iter().find(|(id, _)| story[*id] == *checkpoint);
        self.begin(found.ok_or_else(|| Refusal::unknown("checkpoint", checkpoint))?.1.clone(), false);
        Ok(())
    }

    fn begin(&mut self, start: Start, with_intro: bool) {
        self.parts.reset(self.content.story(), Random(self.seed), 0);
        self.run().begin(&start, with_intro);
    }

    /// Lets `ms` milliseconds pass.
    pub fn advance(&mut self, ms: u32) {
        self.run().advance(ms);
    }

    /// Lets time pass until the game is at rest and the hero stands still, or it waits for the player. A trip or a
    /// background script does not hold it up.
    pub fn settle(&mut self) {
        self.run().settle();
    }

    /// Whether [`Self::settle`] would let no time pass.
    pub fn is_settled(&self) -> bool {
        self.query().is_settled()
    }

    /// How many milliseconds until the story next changes by itself; none if only input can change it.
    pub fn next_wake(&self) -> Option<u32> {
        self.query().next_wake()
    }

    /// What happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.parts.outbox.take()
    }

    /// The bundle that is being played.
    pub fn bundle(&self) -> &Bundle {
        self.content.bundle()
    }

    /// Shows texts, and plays voices, in this language from now on. A code that the game lacks finds the nearest of the
    /// same language, by script and then region: `zh-HK` finds `zh_TW`.
    pub fn set_language(&mut self, code: &str) -> Result<(), Refusal> {
        self.content.set_language(code)
    }

    /// The code of the language in use.
    pub fn language(&self) -> &str {
        self.content.language()
    }

    /// Sets how long the lines that begin from now on last.
    pub fn set_pacing(&mut self, pacing: Pacing) {
        self.content.set_pacing(pacing);
        if !pacing.wait_for_tap {
            self.parts.sequences.release_speech();
        }
    }

    /// Draws tweens at their ends, and leaves fidgets out. The story's timing stays the same.
    #[doc(hidden)]
    pub fn set_reduced_motion(&mut self, is_reduced: bool) {
        self.parts.stage.set_calm(is_reduced);
    }

    pub(crate) fn query(&self) -> Query<'_> {
        self.parts.query(&self.content)
    }

    fn view(&self) -> View<'_> {
        View(self.query())
    }

    fn run(&mut self) -> Run<'_> {
        self.parts.run(&self.content)
    }

    /// For the prover's reference search, which takes time and chance out of the game's hands.
    pub(crate) fn parts_mut(&mut self) -> (&Content, &mut Parts) {
        (&self.content, &mut self.parts)
    }
}
