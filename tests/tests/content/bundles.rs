//! What goes into a bundle, and what does not.

use std::fs;

use wayfare_format::{Flow, Landing, Op, Room, Story};

use crate::draft::{Draft, everything};

fn room<'a>(story: &'a Story, id: &str) -> &'a Room {
    story.rooms.iter().find(|room| &story[room.id] == id).unwrap()
}

#[test]
fn the_same_content_gives_the_same_bytes_however_it_is_written() {
    let (game, bytes) = (everything(), everything().bytes());
    assert_eq!(game.bytes(), bytes);
    assert_eq!(game.edit(".json5", ".JSON").bytes(), bytes);
    assert_eq!(game.edit("'", "\"").edit(" },", "} /* a comment */ ,\r\n\t").bytes(), bytes);
    assert_eq!(game.edit("wait: 500", "wait: +5e2").edit("stack: 5", "'stack': 0x5").bytes(), bytes);
    assert_eq!(game.edit("kind: 'person', room", "kind: ['person',], refuse2: null, room").bytes(), bytes);

    let mut written = game.write();
    let hall = &game.files["rooms/hall.json5"];
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(hall.encode_utf16()).flat_map(u16::to_be_bytes).collect();
    fs::write(written.path("rooms/hall.json5"), utf16).unwrap();
    fs::write(written.path("rooms/.hall.json5.swp"), [0xff]).unwrap();
    written.packer.pack().write(written.path("again.wfb")).unwrap();
    assert_eq!(fs::read(written.path("again.wfb")).unwrap(), bytes);
}

#[test]
fn names_match_in_any_normal_form() {
    let game = Draft::new(
        "--- game.json5
        { id: 'a', title: 'A', start: { room: 'caf\u{e9}', inventory: ['cle\u{301}'] }, items: { cl\u{e9}: { name: 'key' } } }
        --- rooms/cafe\u{301}.json5
        { name: 'Cafe' }",
    );
    assert!(game.pack().bundle().is_some());
}

#[test]
fn unused_types_add_not_one_byte() {
    let with_pads = everything()
        .with(
            "--- room-types/pad.json5
            { name: 'Pad', decor: 'pad', music: 'jig', props: { a: { type: 'doodle' } }, onEnter: [{ set: 'padded' }] }
            --- layout/pad.json5
            { entries: { corner: [1, 1] } }
            --- art/pad.svg",
        )
        .edit("objectTypes: {", "objectTypes: { doodle: { img: 'pad', look: 'A doodle.' },")
        .edit("music: { waltz", "music: { jig: 'tone.ogg', waltz");
    assert_eq!(with_pads.bytes(), everything().bytes());
}

#[test]
fn a_location_costs_a_few_bytes_however_large_its_type() {
    let mut many = everything();
    for n in 0..100 {
        drop(many.files.insert(format!("rooms/g{n}.json5"), "{ type: 'grove' }".into()));
    }
    let (few, many) = (everything().bytes(), many.bytes());
    assert!(many.len() - few.len() < 100 * 50, "{} bytes", many.len() - few.len());
}

#[test]
fn a_location_replaces_and_removes_its_types_logic_by_id() {
    let bundle = everything().bundle();
    let story = bundle.story();
    let of_type = |id| &story[*room(story, id).logic.last().unwrap()];
    assert_eq!((of_type("west").rules.len(), of_type("west").looks.len()), (2, 1));
    assert_eq!((of_type("east").rules.len(), of_type("east").looks.len()), (1, 0));
}

#[test]
fn a_side_exit_meets_the_room_that_is_level_with_its_zone() {
    let landings = |game: Draft| {
        let bundle = game.bundle();
        let story = bundle.story();
        let landing = |op: &Op| match op {
            Op::Flow(Flow::Goto { room, at: Some(Landing::FloorNear(at)) }) => {
                (story[story[*room].id].to_owned(), at.x, at.y)
            }
            other => panic!("{other:?}"),
        };
        room(story, "west").exit_rules.iter().map(|rule| landing(&story[rule.block].ops[0])).collect::<Vec<_>>()
    };
    assert_eq!(landings(everything()), [("east".into(), 0.0, 140.0)]);
    assert_eq!(landings(everything().edit("[640, 100]", "[640, 241]")), []);
    assert_eq!(landings(everything().edit("[640, 100]", "[650, 100]")), []);
    let stacked = everything().with("--- rooms/above.json5\n{ type: 'grove', pos: [640, -160] }");
    assert_eq!(landings(stacked.edit("[640, 100]", "[640, 240]")), [("east".into(), 0.0, 0.0)]);
}

#[test]
fn a_mod_replaces_destinations_by_id_and_appends_hooks() {
    let bundle = everything()
        .with(
            "--- mod/mod.json5
            { id: 'more', travel: { reach: 10, carry: [], hooks: [{ id: 'last', hook: 'travel.unlock', cancel: true }],
              destinations: [{ id: 'io', name: 'Io', scene: 'yard' }, { id: 'earth', name: 'Terra', scene: 'yard' }] } }",
        )
        .bundle();
    let (story, travel) = (bundle.story(), &bundle.story().travel);
    let names: Vec<_> = travel.destinations.iter().map(|to| &story[to.name].source).collect();
    assert_eq!(names, ["Terra", "Moon", "Io"]);
    assert_eq!(travel.hooks.iter().map(|hook| &story[hook.id]).collect::<Vec<_>>(), ["free", "dark", "last"]);
    assert_eq!((travel.reach, travel.carry.len()), (400.0, 0));
}

#[test]
fn a_build_script_learns_every_file_that_was_read() {
    let game = everything();
    let mut written = game.write();
    let read: Vec<_> = written.packer.pack().files.iter().map(|file| file.canonicalize().unwrap()).collect();
    for name in game.files.keys() {
        assert!(read.contains(&written.path(name).canonicalize().unwrap()), "{name}");
    }
}

#[test]
fn packing_again_gives_what_a_new_packer_would() {
    let mut written = everything().write();
    let renamed = everything().edit("bright: 'lit'", "bright: 'lit', mode: 'mood'");
    let more = renamed.clone().with("--- rooms/attic.json5\n{ name: 'Attic', lok: {} }");
    for game in [everything(), everything().edit("Tick.", "Tack."), renamed, more.clone(), more.edit("Tick.", "Tack.")]
    {
        for (name, text) in game.files.iter().filter(|(name, _)| name.ends_with(".json5")) {
            fs::write(written.path(name), text).unwrap();
        }
        let again = written.packer.pack();
        again.write(written.path("again.wfb")).unwrap();
        assert!(fs::read(written.path("again.wfb")).unwrap() == game.bytes());
        assert_eq!(again.diagnostics, game.pack().diagnostics);
    }
}
