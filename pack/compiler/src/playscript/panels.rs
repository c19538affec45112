//! What playscripts see of the panels.

use serde_json::{Value, json};
use wayfare_engine::Game;

use super::reading::unquoted;

fn listed<'a>(found: impl Iterator<Item = &'a str>) -> String {
    found.map(|it| format!("\"{it}\"")).reduce(|all, more| format!("{all}, {more}")).unwrap_or("none".into())
}

pub(super) fn expect_text(game: &Game, wanted: &str) -> Result<(), String> {
    let panels = game.panels();
    let texts = || panels.iter().flat_map(|panel| panel.root.texts());
    let is_it =
        |text: &str| [wanted, unquoted(wanted)].iter().any(|it| it.split_whitespace().eq(text.split_whitespace()));
    if texts().any(is_it) {
        Ok(())
    } else {
        Err(format!("expected a panel to show \"{wanted}\", found {}", listed(texts())))
    }
}

/// `claim` is an id, or `!` and one.
pub(super) fn expect_panel(game: &Game, claim: &str) -> Result<(), String> {
    let (id, wanted) = claim.strip_prefix('!').map_or((claim, true), |id| (id, false));
    let (story, panels) = (game.story(), game.panels());
    if story.panels.stack.iter().all(|panel| story[panel.id] != *id) {
        return Err(format!("unknown panel: \"{id}\""));
    }
    match (wanted, panels.iter().any(|panel| panel.id == id)) {
        (true, false) => Err(format!("expected the panel {id}, found {}", listed(panels.iter().map(|it| it.id)))),
        (false, true) => Err(format!("expected the panel {id} not to be shown, found that it is")),
        _ => Ok(()),
    }
}

/// None for a game without panels.
pub(super) fn state(game: &Game) -> Option<Value> {
    let shown = game.panels().into_iter().map(|panel| {
        let buttons = panel.root.buttons().map(|button| button.id).filter(|id| game.can_press(id));
        (panel.id, json!({ "texts": panel.root.texts().collect::<Value>(), "buttons": buttons.collect::<Value>() }))
    });
    (!game.story().panels.stack.is_empty()).then(|| shown.collect())
}
