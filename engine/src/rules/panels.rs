//! Which panel has the player's input.

use wayfare_format::{ButtonId, Panel};

use super::{Context, Store, holds};

/// That a modal panel is shown, so that the player can do nothing in the room.
pub fn is_held_by_panel<'s, S: Store<'s>>(store: &mut S) -> S::Truth {
    let story = store.story();
    shows_modal(store, &story.panels.stack)
}

/// That a button is shown, is not greyed, and lies under no modal panel.
pub fn can_press<'s, S: Store<'s>>(store: &mut S, button: ButtonId) -> S::Truth {
    let panels = &store.story().panels;
    let is_ready = holds(store, &panels[button].when, Context::GAME);
    store.both(is_ready, |store| {
        let is_covered = shows_modal(store, &panels.stack[panels[button].panel.index() + 1..]);
        store.negate(is_covered)
    })
}

fn shows_modal<'s, S: Store<'s>>(store: &mut S, panels: &[Panel]) -> S::Truth {
    let modal = panels.iter().filter(|panel| panel.is_modal);
    store.any_of(modal, |store, panel| holds(store, &panel.root.when, Context::GAME))
}
