//! Computed hints, as a player asks for them.

use wayfare_engine::Bundle;
use wayfare_player::{Command, Key, Screen};

use crate::games::Files;
use crate::rig::{Rig, assert_looks_like};

fn tower() -> Files {
    let game = "{
        id: 'tower', title: 'The Tower', start: { room: 'yard' }, autoHints: true,
        items: { key: { name: 'iron key' } },
    }";
    let yard = "{
        name: 'Yard', hotspots: { well: { name: 'well' }, door: { name: 'door' } },
        hints: [{ until: { has: 'key' }, lines: ['Something glints down there.'] }],
        on: [
            { verb: 'use', a: 'well', do: [{ gain: 'key' }] },
            { verb: 'look', a: 'door', do: [{ hint: true }] },
            { verb: 'use', a: 'key', b: 'door', do: [{ end: true }] },
        ],
    }";
    let layout = "{ hotspots: { well: { rect: [200, 220, 150, 70] }, door: { rect: [420, 160, 90, 130] } } }";
    Files::new().with("game.json5", game).with("rooms/yard.json5", yard).with("layout/yard.json5", layout)
}

/// Lets the frames pass that the hint asks for.
fn think(rig: &mut Rig) {
    assert_eq!(rig.screen(), Some(Screen::Hint));
    while rig.shows("Thinking") {
        assert_eq!(rig.next_wake(), Some(0));
        rig.advance(16);
    }
}

fn start(bundle: &Bundle) -> Rig {
    Rig::start(bundle).sized([800, 600]).idle()
}

#[test]
fn a_hint_begins_with_the_authors_and_tells_more_only_when_asked() {
    let mut rig = start(&tower().pack());
    rig.press(Command::Open(Screen::Hint));
    think(&mut rig);
    for line in ["something to do right here", "Think about this: well.", "Use well."] {
        assert!(rig.shows("Something glints") && !rig.shows(line), "{:?}", rig.words());
        rig.press(Command::TellMore);
        assert!(rig.shows(line), "{:?}", rig.words());
    }
    assert_looks_like("hint", &rig.picture().unwrap());
    rig.press(Command::Resume);
    rig.key(Key::Char('?'));
    think(&mut rig);
    assert!(rig.shows("Use well."), "what was told stays told");
    rig.press(Command::Resume);
    rig.act("use", "well");
    rig.begin("look", "door");
    while rig.screen().is_none() {
        let wake = rig.next_wake().unwrap();
        rig.advance(wake.max(16));
    }
    think(&mut rig);
    assert!(rig.shows("something to do right here") && !rig.shows("iron key"), "{:?}", rig.words());
}

#[test]
fn a_hint_is_in_the_players_language() {
    let entries = [("ui.hintThing", "Think about this: {name}.", "Denk an: {name}."), ("", "well", "Brunnen")];
    let entry = |(context, source, translated): (&str, &str, &str)| {
        let context = if context.is_empty() { String::new() } else { format!("msgctxt \"{context}\"\n") };
        format!("{context}msgid \"{source}\"\nmsgstr \"{translated}\"\n\n")
    };
    let mut rig = start(&tower().with("locales/de.po", entries.map(entry).concat()).pack());
    rig.change_game(|game| game.set_language("de")).unwrap();
    rig.press(Command::Open(Screen::Hint));
    think(&mut rig);
    rig.press(Command::TellMore);
    rig.press(Command::TellMore);
    assert!(rig.shows("Denk an: Brunnen."), "{:?}", rig.words());
}
