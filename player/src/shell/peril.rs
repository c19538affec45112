//! Looks ahead for a loss, so that neither the autosave nor a second try begins where one cannot be avoided.

use std::collections::VecDeque;

use wayfare_engine::{Game, Input};

use super::Shell;

/// How many milliseconds at rest a player who comes back must have before the game is lost by itself.
const GRACE: u32 = 60_000;
/// How many answers to menus are followed, and how many times the story may wake after each.
const MOST_ANSWERS: usize = 200;
const MOST_WAKES: usize = 10_000;

enum Fate {
    Safe,
    Lost,
    /// With what is left of the grace.
    Asks(u32),
}

impl Shell {
    /// A game that is about to be lost keeps its last autosave.
    pub(super) fn autosave_if_safe(&mut self) {
        self.seen.unsaved = false;
        if self.view.playing && !self.game.ended() && !is_doomed(&self.game) {
            self.seen.second_try = has_losses(&self.game).then(|| self.game.snapshot());
            self.autosave();
        }
    }
}

pub(super) fn has_losses(game: &Game) -> bool {
    game.story().endings.iter().any(|ending| ending.is_loss)
}

/// Whether the game ends without a win within the grace, if the player does nothing but answer its menus as best they can.
fn is_doomed(game: &Game) -> bool {
    // A game that marks no loss may still be in the middle of a scene that ends it too early.
    if !has_losses(game) && (game.at_rest() || game.story().objectives.is_empty()) {
        return false;
    }
    let mut trial = Game::new(game.bundle().clone(), 0);
    let mut open = VecDeque::from([(game.snapshot(), None, GRACE)]);
    for _ in 0..MOST_ANSWERS {
        let Some((snapshot, answer, grace)) = open.pop_front() else { break };
        trial.restore(&snapshot);
        if let Some(option) = answer {
            _ = trial.input(Input::Choose(option));
        }
        match fate(&mut trial, grace) {
            Fate::Safe => return false,
            Fate::Lost => {}
            Fate::Asks(grace) => {
                // The last option of a conversation leaves it.
                open.extend((0..trial.choices().len()).rev().map(|option| (trial.snapshot(), Some(option), grace)));
            }
        }
    }
    true
}

/// Lets the game run until it ends or asks, or the grace is over.
fn fate(game: &mut Game, mut grace: u32) -> Fate {
    for _ in 0..MOST_WAKES {
        if game.ended() {
            let is_unfinished = game.journal().iter().any(|goal| !goal.done && !goal.optional);
            return if is_unfinished || game.ending().is_some_and(|it| it.loss) { Fate::Lost } else { Fate::Safe };
        }
        if !game.choices().is_empty() {
            return Fate::Asks(grace);
        }
        match (game.at_rest(), game.next_wake()) {
            (false, Some(wake)) => game.advance(wake),
            // A line waits for a tap.
            (false, None) => _ = game.input(Input::NextLine),
            (true, Some(wake)) if wake <= grace => {
                grace -= wake;
                game.advance(wake);
            }
            (true, _) => break,
        }
    }
    Fate::Safe
}
