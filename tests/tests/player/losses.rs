//! An ending that is a loss, and the way back from it.

use serde_json::{Value, json};
use wayfare_player::{Command, Screen, ShellEvent};
use wayfare_tests::generated::Documents;

use crate::rig::Rig;

/// Looking at the well gives a coin, and using it runs `commands`. A lit fuse ends the game after twenty seconds.
fn well(commands: Value) -> Rig {
    let game = json!({
        "items": { "coin": { "name": "coin" } },
        "endings": { "drowned": { "title": "You drowned.", "loss": true } },
        "scripts": [{ "id": "fuse", "while": "lit", "do": [{ "wait": 20_000 }, { "end": "drowned" }] }],
    });
    let rules = json!([{ "verb": "look", "a": "well", "do": [{ "gain": "coin" }] }, { "verb": "use", "a": "well", "do": commands }]);
    let rooms = json!({ "yard": { "hotspots": { "well": { "name": "well" } }, "on": rules } });
    let mut rig = Rig::start(&Documents::new(game, rooms).pack()).idle();
    rig.act("look", "well");
    rig
}

/// Whether the game goes on, with the coin, after a long wait.
fn is_safe(rig: &mut Rig) -> bool {
    for _ in 0..100 {
        rig.advance(1000);
    }
    rig.holds("coin") && rig.game().at_rest() && !rig.game().ended()
}

/// Puts the player to sleep, which saves, and starts another on what it saved.
fn resumed(rig: &mut Rig) -> Rig {
    rig.send(ShellEvent::Suspend);
    rig.flush();
    let successor = rig.successor();
    rig.send(ShellEvent::Resume);
    successor
}

#[test]
fn a_loss_is_shown_as_one_and_can_be_tried_again() {
    let mut rig = well(json!(["Aaah.", { "end": "drowned" }]));
    rig.act("use", "well");
    assert_eq!(rig.screen(), Some(Screen::Ending));
    assert!(rig.shows("Game over") && rig.shows("You drowned.") && !rig.shows("The End"), "{:?}", rig.words());
    rig.press(Command::TryAgain);
    assert!(rig.screen().is_none() && is_safe(&mut rig));
}

#[test]
fn no_autosave_is_made_on_the_way_to_a_loss() {
    let last_words = json!({ "choice": [{ "text": "Help!", "do": [] }, { "text": "Glub.", "do": [] }] });
    for before in [json!("Aaah, what a long way down."), last_words] {
        let mut rig = well(json!([before, { "end": "drowned" }]));
        rig.begin("use", "well");
        assert!(!rig.game().at_rest());
        assert!(is_safe(&mut resumed(&mut rig)));
    }
}

#[test]
fn a_menu_with_a_way_out_is_saved() {
    let options = json!([{ "text": "Stay.", "do": [] }, { "text": "Jump.", "do": [{ "end": "drowned" }] }]);
    let mut rig = well(json!([{ "choice": options }]));
    rig.begin("use", "well");
    assert_eq!(resumed(&mut rig).game().choices().len(), 2);
}

#[test]
fn a_second_try_begins_before_the_fuse_was_lit() {
    let mut rig = well(json!([{ "set": "lit" }]));
    rig.act("use", "well");
    rig.act("look", "well");
    assert!(is_safe(&mut resumed(&mut rig)));
    assert!(!is_safe(&mut rig));
    rig.press(Command::TryAgain);
    assert!(is_safe(&mut rig));
}
