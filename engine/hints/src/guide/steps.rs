//! The steps of a playscript, made on the copy of a game.

use wayfare_engine::{Event, Game, Input as Tap};
use wayfare_format::{Millis, Point};

use crate::guidebook::Guidebook;
use crate::model::{LOST, RETRY, StepId, WON};
use crate::plan::pause;

/// How often the story may wake while one change is waited for.
const MOST_WAKES: usize = 20_000;

#[derive(Clone, PartialEq)]
pub(super) enum Step {
    Input(Tap),
    Travel(String),
    CloseTravel,
    Wait(u64),
}

impl Step {
    pub fn spelling(&self) -> String {
        match self {
            Self::Input(Tap::Act { verb, a, b: Some(b) }) => format!("do {verb} {a} {b}"),
            Self::Input(Tap::Act { verb, a, b: None }) => format!("do {verb} {a}"),
            Self::Input(Tap::Tap(Point { x, y })) => format!("tap {x} {y}"),
            Self::Input(Tap::TapTarget(id)) => format!("tap {id}"),
            Self::Input(Tap::Verb(id)) => format!("verb {id}"),
            Self::Input(Tap::Item(id)) => format!("item {id}"),
            Self::Input(Tap::Choose(index)) => format!("choose {}", index + 1),
            Self::Input(Tap::Type(text)) if text.is_empty() || text.ends_with(['&', '"', '\'']) => {
                format!("type \"{text}\"")
            }
            Self::Input(Tap::Type(text)) => format!("type {text}"),
            Self::Input(Tap::Switch(id)) => format!("switch {id}"),
            Self::Input(Tap::Go(id)) => format!("go {id}"),
            Self::Input(Tap::Press(id)) => format!("press {id}"),
            Self::Input(_) => "skip".into(),
            Self::Travel(id) => format!("travel {id}"),
            Self::CloseTravel => "travel-close".into(),
            Self::Wait(ms) => format!("wait {}", *ms as f64 / 1000.0),
        }
    }

    /// Runs on until the player can act again. Answers whether the game took the step.
    pub fn make(&self, game: &mut Game) -> bool {
        let mut is_taken = true;
        match self {
            Self::Input(tap) => is_taken = game.input(tap.clone()).is_ok(),
            // A refusal can move the story on too.
            Self::Travel(id) => _ = game.travel().travel(id, false),
            Self::CloseTravel => game.travel().close(),
            Self::Wait(ms) => game.advance(*ms as Millis),
        }
        game.settle();
        is_taken
    }
}

/// The stop that the game has come to since its events were last taken, if any.
pub(super) fn stop(game: &mut Game) -> Option<StepId> {
    let has_retried = game.take_events().contains(&Event::Retry);
    let is_lost = game.ending().is_some_and(|ending| ending.loss);
    has_retried.then_some(RETRY).or(game.ended().then_some(if is_lost { LOST } else { WON }))
}

/// Lets time pass until the model's state changes or the game stops resting. Gives how long that took, if it did.
pub(super) async fn pass_time(book: &Guidebook, game: &mut Game) -> Option<u64> {
    let (since, before) = (game.clock(), book.state(game));
    for wakes in 1..=MOST_WAKES {
        game.advance(game.next_wake().filter(|_| game.at_rest())?);
        let was_busy = !game.at_rest();
        game.settle();
        if was_busy || game.ended() || book.state(game) != before {
            return Some(game.clock() - since);
        }
        if wakes % 16 == 0 {
            pause().await;
        }
    }
    None
}
